"""Compares sums of any length term by term."""

from functools import partial
from itertools import combinations

from ...checker.normal import normal, polynomial
from ...checker.terms import ZERO, Term, bind, instantiate, replace, variable
from ..derivation import Derivation, by_logic, infer
from ..formulas import in_range
from ..tactics.context import below, given
from ..tactics.rules import rule
from ..tactics.signs import for_each, natural
from ..theories import HOLE, lemma
from .case import Case, Found, Inequality, Prover, each
from .polynomials import add, atoms, divided, mul, sub

INDEX = variable("index_")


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
    summed = partial(of_nonnegative_terms, prover, case, limit, add(body, share), depth)
    found = each(summed, partial(prover.show, case, rest, goal.strict, depth), counted)
    return case.context.linear(goal.formula, *found) if found else None


def instances(case: Case, index: Term) -> list[Derivation]:
    """What the facts about all indices say of this one."""
    universals = [f for f in case.facts if f.op == "forall" and f.over == 0]
    laws = [(infer("specialise", f, index), infer("assume", f)) for f in universals]
    return [by_logic(law.formula.args[1], law, fact) for law, fact in laws]


def for_all_terms(prover: Prover, case: Case, limit: Term, formula: Term, depth: int) -> Found:
    """That a formula, which is written with INDEX, holds for each index below the limit."""
    index = case.fresh("j", formula, limit)
    formula, inside = replace(formula, {INDEX: index}), in_range(index, limit)

    def one_term(inner: Case) -> Found:
        return inner.knowing(
            instances(case, index), formula, partial(prover.prove, goal=formula, depth=depth)
        )

    one = case.supposing(inside, one_term)
    return one and for_each(index, limit, by_logic(formula, one, infer("assume", inside)))


def of_nonnegative_terms(prover: Prover, case: Case, limit: Term, body: Term, depth: int) -> Found:
    """0 ≤ Σ body."""
    size = natural(case.context, limit)
    every = size and for_all_terms(prover, case, limit, below(ZERO, body, False), depth)
    return given(
        lemma("sum-monotone", f=bind("lam", HOLE, ZERO), g=bind("lam", INDEX, body), n=limit), size, every
    )
