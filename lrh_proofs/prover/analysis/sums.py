"""Sums of any length: compared term by term, and related by the Cauchy–Schwarz inequality."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product

from ...checker.normal import normal, polynomial
from ...checker.terms import ONE, ZERO, Term, bind, instantiate, make, replace, variable
from ..derivation import by_logic, infer
from ..formulas import in_range, numbers_in
from ..tactics.context import below, given
from ..tactics.rules import rule
from ..tactics.signs import for_each, natural, sign
from ..theories import HOLE, lemma
from .case import Case, Found, Inequality, Prover, each
from .polynomials import add, atoms, div, divided, factors, mul, sub, times

INDEX = variable("index_")
MOST_PAIRS = 10  # of vectors


def termwise(prover: Prover, case: Case, goal: Inequality, depth: int) -> Found:
    """Perhaps after taking off hypotheses on sums, as with multipliers."""
    if not _is_linear(goal.term):
        return None
    others = [
        fact for fact in case.inequalities if _is_linear(fact.term) and len(polynomial(fact.term)) == 2
    ][:6]
    for chosen in (pick for size in range(3) for pick in combinations(others, size)):
        rest = normal(sub(goal.term, add(*(fact.term for fact in chosen))))
        if found := _summed(prover, case, Inequality(rest, goal.strict), depth):
            return case.context.linear(goal.formula, found)
    return None


def _is_linear(term: Term) -> bool:
    """In its sums, of which it has some."""
    return max(sum(a.op == "sum" for a in m) for m in (*polynomial(term), ())) == 1


def _summed(prover: Prover, case: Case, goal: Inequality, depth: int) -> Found:
    """Writes the goal as Σ body + rest, and shows the sign of each."""
    sums = [atom for atom in atoms(goal.term) if atom.op == "sum"]
    if not sums:
        return None
    limit, rest, body, share = sums[0].args[0], goal.term, ZERO, ZERO
    for total in (s for s in sums if s.args[0] is limit):
        rest, weight = divided(rest, total)
        body = add(body, mul(weight, instantiate(total.args[1], INDEX)))
    if limit in atoms(rest):  # a multiple of the range is a sum of constants
        rest, share = divided(rest, limit)

    def counted() -> Found:
        count = given(lemma("sum-count", n=limit), natural(case.context, limit))
        return count and given(rule("x == y => c*x == c*y", c=share, x=count.formula.args[0], y=limit), count)

    if not case.cloud.allows(rest, goal.strict):
        return None
    total = partial(_of_nonnegative_terms, prover, case, limit, add(body, share), depth)
    found = each(total, partial(prover.show, case, rest, goal.strict, depth), counted)
    return case.context.linear(goal.formula, *found) if found else None


def _of_nonnegative_terms(prover: Prover, case: Case, limit: Term, body: Term, depth: int) -> Found:
    """0 ≤ Σ body, where the body is written with INDEX."""
    index = case.fresh("j", body, limit)
    body, inside = normal(replace(body, {INDEX: index})), in_range(index, limit)
    formula = below(ZERO, body, False)
    universals = [f for f in case.facts if f.op == "forall" and f.over == 0]
    instances = [given(infer("specialise", f, index), infer("assume", f)) for f in universals]

    def one_term(inner: Case) -> Found:
        return inner.knowing(
            [i for i in instances if i], formula, partial(prover.prove, goal=formula, depth=depth)
        )

    if not (size := natural(case.context, limit)) or not (one := case.supposing(inside, one_term)):
        return None
    every = for_each(index, limit, by_logic(formula, one, infer("assume", inside)))
    return given(
        lemma("sum-monotone", f=bind("lam", HOLE, ZERO), g=bind("lam", index, body), n=limit), size, every
    )


def _vectors(terms: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """The entry and the length of each vector that is squared or is a factor in a sum, as written."""
    for t in terms:
        if t.op in ("dot", "norm", "cos"):
            yield from ((normal(make("app", v, INDEX)), t.args[-1]) for v in t.args[:-1])
        elif t.op == "sum":
            parts = [
                f
                for f, n in factors(normal(instantiate(t.args[1], INDEX)))[1]
                if INDEX in f.free
                for _ in range(n)
            ]
            if len(parts) == 1 and parts[0].op == "max":
                parts += [ONE]
            if len(parts) > 1:
                half = len(parts) // 2
                yield from ((normal(mul(*side)), t.args[0]) for side in (parts[:half], parts[half:]))
            elif parts:
                yield from ((parts[0], t.args[0]), (ONE, t.args[0]))


def _jensen(prover: Prover, case: Case, total: Term, centre: Term) -> Iterator[Found]:
    """A weighted sum of exp or ln lies on one side of the same sum of its tangents at a given point."""
    body = normal(instantiate(total.args[1], INDEX))
    for atom in (a for a in atoms(body) if a.op == centre.op and INDEX in a.free):
        x, a = atom.args[0], centre.args[0]
        gap = (
            sub(atom, mul(centre, add(ONE, sub(x, a))))
            if atom.op == "exp"
            else sub(add(centre, div(x, a)), add(ONE, atom))
        )
        yield _of_nonnegative_terms(prover, case, total.args[0], mul(divided(body, atom)[1], gap), 1)


def _geometric(case: Case, total: Term) -> Iterator[Found]:
    for atom in atoms(instantiate(total.args[1], INDEX)):
        if (
            atom.op == "pow"
            and INDEX not in atom.args[0].free
            and INDEX not in (first := normal(sub(atom.args[1], INDEX))).free
        ):
            sizes = (natural(case.context, n) for n in (first, total.args[0]))
            yield given(lemma("geometric-sum", x=atom.args[0], m=first, n=total.args[0]), *sizes)


def sum_facts(prover: Prover, case: Case, formulas: Sequence[Term]) -> Iterator[Found]:
    """What holds of the sums in these formulas, whatever their terms are."""
    terms = [t for f in formulas for t in numbers_in(f)]
    vectors, c = list(dict.fromkeys(_vectors(terms))), case.context
    for entry, limit in vectors:
        yield given(lemma("sum-squares", f=bind("lam", INDEX, entry), n=limit), natural(c, limit))
        if entry.op == "max":  # |x|² = x²
            difference = sub(mul(entry, entry), mul(entry.args[0], entry.args[0]))
            for side in (1, -1):
                yield _of_nonnegative_terms(prover, case, limit, times(side, difference), 0)
    pairs = [(u, v, n) for (u, n), (v, m) in combinations(vectors, 2) if n is m]
    for u, v, limit in pairs[:MOST_PAIRS]:
        values = {"u": bind("lam", INDEX, u), "v": bind("lam", INDEX, v), "d": limit}
        yield given(lemma("cauchy-schwarz", **values), natural(c, limit))
    functions = [t for t in terms if t.op in ("exp", "ln")]
    for total, centre in product((t for t in terms if t.op == "sum"), functions):
        yield from _jensen(prover, case, total, centre)
    for t in terms:
        if t.op in ("sum", "dot", "norm", "cos"):
            limit = t.args[0 if t.op == "sum" else -1]
            yield given(lemma("sum-count", n=limit), natural(c, limit))
        if t.op == "sum":
            yield (found := sign(c, t)) and found.proof
            yield from _geometric(case, t)
