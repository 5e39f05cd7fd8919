"""The guesses of the search. Each turns an inequality into others that the cloud does not refute."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ...checker.normal import as_term, negation, normal, polynomial
from ...checker.terms import ONE, ZERO, Term, make, number
from ..derivation import by_logic
from ..formulas import negated
from ..tactics.context import below
from ..tactics.rules import rule
from ..theories import lemma
from . import bounds
from .bounds import Bound
from .case import Case, Found, Inequality, Prover, concluded
from .polynomials import (
    add,
    at,
    atoms,
    coefficients,
    common_measure,
    mul,
    nested,
    sub,
    times,
    transcendental,
    unknowns,
    value_of,
)
from .rewriting import HIGHEST, Laws, root_of

MOST_BOUNDS = 2  # that are tried for one atom
MOST_SPLITS = 2


def _slope(term: Term, atom: Term) -> Term:
    return at([times(n, weight) for n, weight in enumerate(coefficients(term, atom))][1:], atom)


def replaced(prover: Prover, case: Case, goal: Inequality, atom: Term, bound: Bound, depth: int) -> Found:
    """The goal is its value at the bound, plus the distance to the bound times a weight."""
    weights, value = coefficients(goal.term, atom), normal(bound.value())
    after, gap = at(weights, value), times(bound.side, sub(atom, value))
    weight = times(bound.side, at([at(weights[n:], value) for n in range(1, len(weights))], atom))
    is_sharp = goal.strict and not case.cloud.allows(after, True)  # the strictness must come from the bound
    if not all(case.cloud.allows(factor, is_sharp) for factor in (gap, weight)):
        return None

    def distance() -> Found:
        if not bound.proof:
            return prover.show(case, gap, is_sharp, 0)
        known = bound.proof(prover, case, depth)
        return known and case.context.linear(below(ZERO, gap, is_sharp), known)

    product, rest, whole = (
        "<" if sharp else "<=" for sharp in (is_sharp, goal.strict and not is_sharp, goal.strict)
    )
    law = rule(
        f"0 {product} x and 0 {product} c and 0 {rest} y => 0 {whole} y + c*x", x=gap, c=weight, y=after
    )
    return concluded(
        goal.formula,
        law,
        lambda: prover.prove(case, below(ZERO, after, goal.strict and not is_sharp), depth),
        distance,
        lambda: prover.show(case, weight, is_sharp, depth),
    )


def _first_valid(
    prover: Prover, case: Case, goal: Inequality, atom: Term, offers: Iterator[Bound], depth: int
) -> Iterator[Found]:
    valid = (bound for bound in offers if bounds.holds_with(case, goal.term, atom, bound).all())
    return (replaced(prover, case, goal, atom, bound, depth) for bound in islice(valid, MOST_BOUNDS))


def _offers(case: Case, term: Term, atom: Term) -> Iterator[Bound]:
    if side := case.cloud.sign(_slope(term, atom)):
        yield from bounds.by_sign(case, atom, side)
        yield from bounds.by_ratios(case, atom, atoms(term), side)
        yield from bounds.by_lemmas(case, term, atom, list(nested(term)), side)


def by_bounds(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    for atom in (a for a in atoms(goal.term) if a.op in ("exp", "ln") and a.free):
        yield from _first_valid(prover, case, goal, atom, _offers(case, goal.term, atom), depth - 1)


def by_digits(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    """A number such as ln 2 gives way to a fraction near it."""
    for atom in [a for a in atoms(goal.term) if not a.free][:1]:
        slope = _slope(goal.term, atom)
        if side := case.cloud.sign(slope):
            yield from _first_valid(prover, case, goal, atom, bounds.by_digits(case, atom, side), depth)
        else:
            yield case.split(below(ZERO, slope, False), goal.formula, lambda c: prover.show(c, *goal, depth))


def by_hypotheses(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    for atom in atoms(goal.term):
        if side := case.cloud.sign(_slope(goal.term, atom)):
            offers = (bound for bound in bounds.by_hypotheses(case, atom) if bound.side == side)
            yield from _first_valid(prover, case, goal, atom, offers, depth - 1)


def by_contraposition(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    """If the goal fails, so does a hypothesis with exp or ln in it."""
    for fact in (f for f in case.facts if transcendental(f) and f.free & goal.term.free):
        denial = make("not", goal.formula)
        found = case.without(fact).supposing(
            denial, partial(prover.prove, goal=negation(fact), depth=depth - 1)
        )
        yield concluded(goal.formula, found, partial(case.context.recall, fact)) if found else None


def by_comparison(prover: Prover, case: Case, goal: Inequality, atom: Term, depth: int) -> Found:
    """For a + b·T with T ≥ 0: where a and b have opposite signs, compare their powers or their logarithms."""
    rest, *middle, weight = coefficients(goal.term, atom)
    if any(w is not ZERO for w in middle) or rest is ZERO:
        return None
    part = normal(mul(weight, *[atom] * (len(middle) + 1)))
    root = root_of(atom)
    compare = partial(_powers, prover, root[0]) if root else partial(_logarithms, prover)

    def in_case(inner: Case) -> Found:
        for small, large in (rest, part), (part, rest):
            lead = weight if small is part else rest
            if inner.context.recall(below(lead, ZERO, True)) or inner.cloud.allows(negated(lead), not root):
                return compare(inner, times(-1, small), large, goal, depth)
        for lead in (w for w in (rest, weight) if not inner.cloud.allows(w, False)):
            return (
                inner.split(below(lead, ZERO, True), goal.formula, in_case)
                if inner.assuming(below(lead, ZERO, True)) is not inner
                else None
            )
        first = goal.strict and inner.cloud.allows(rest, True)
        second, power = goal.strict and not first, normal(mul(*[atom] * (len(middle) + 1)))
        kinds = ["<" if strict else "<=" for strict in (first, second, goal.strict)]
        law = rule(
            "0 {0} a and 0 {1} b and 0 {1} x => 0 {2} a + b*x".format(*kinds), a=rest, b=weight, x=power
        )
        signs = (rest, first), (weight, second), (power, second)
        return concluded(goal.formula, law, *(partial(prover.show, inner, *sign, depth) for sign in signs))

    return in_case(case)


def _powers(
    prover: Prover, q: int, case: Case, small: Term, large: Term, goal: Inequality, depth: int
) -> Found:
    law = lemma("power-monotone" if goal.strict else "power-strict", x=large, y=small, n=number(q))
    difference = sub(mul(*[large] * q), mul(*[small] * q))
    return concluded(
        goal.formula,
        law,
        partial(prover.show, case, difference, goal.strict, depth),
        partial(prover.show, case, large, False, depth),
    )


def _logarithms(prover: Prover, case: Case, small: Term, large: Term, goal: Inequality, depth: int) -> Found:
    laws = Laws(prover, case, depth)
    start = normal(sub(make("ln", large), make("ln", small)))
    apart, steps = laws.applied(start, expand=True)
    return concluded(
        goal.formula,
        lemma("log-monotone", x=large, y=small),
        lambda: laws.undone(steps, goal.strict, prover.show(case, apart, goal.strict, depth)),
        partial(prover.show, case, large, True, depth),
    )


def by_logarithms(prover: Prover, case: Case, goal: Inequality, depth: int, plain: bool) -> Iterator[Found]:
    """It is plain if each side is a product, of exponentials and a factor without them."""
    kinds = {tuple(a for a in m if transcendental(a)) for m in polynomial(goal.term)}
    if plain == (len(kinds) == 2 and all(a.op == "exp" for kind in kinds for a in kind)):
        found = [a for a in atoms(goal.term) if a.op == "exp" and a.free and not root_of(a)]
        apart = (a for a in found if sum(w is not ZERO for w in coefficients(goal.term, a)) == 2)
        for atom in islice(apart, 1):
            yield by_comparison(prover, case, goal, atom, depth)


def by_powers(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    for atom in [a for a in atoms(goal.term) if root_of(a)][:2]:
        yield by_comparison(prover, case, goal, atom, depth)


def by_exponentials(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    """A sum of whole multiples of logarithms is the logarithm of a product."""
    p = polynomial(goal.term)
    logs = {m: c for m, c in p.items() if any(a.op == "ln" and a.free for a in m)}
    rest = as_term({m: c for m, c in p.items() if m not in logs})
    if not logs or any(len(m) > 1 for m in logs):
        return
    unit = common_measure(list(logs.values()))
    exponents = {e for m in logs for a in nested(m[0]) if a.op == "exp" for e in polynomial(a.args[0])}
    if max(max(weight, -weight) for weight in logs.values()) > HIGHEST * unit or any(
        mul(*m).free and m not in exponents for m in polynomial(rest)
    ):
        return
    small = as_term({m: -c / unit for m, c in p.items() if c < 0})
    large = normal(add(times(1 / unit, goal.term), small))
    found = prover.show(case, sub(make("exp", large), make("exp", small)), goal.strict, depth - 1)
    order = found and by_logic(
        below(small, large, goal.strict), found, lemma("exp-monotone", x=large, y=small)
    )
    yield order and case.context.linear(goal.formula, order)


def by_new_variable(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    """A root of something linear in a variable takes that variable's place."""
    for atom, (q, radicand) in ((a, root) for a in nested(goal.term) if (root := root_of(a))):
        for var in (v for v in atoms(radicand) if v.op == "var"):
            rest, *weights = coefficients(radicand, var)
            if len(weights) > 1 or not value_of(weights[0]) or rest.free:
                continue

            def value(root: Term, q: int = q, rest: Term = rest, weight: Term = weights[0]) -> Term:
                return normal(mul(sub(mul(*[root] * q), rest), make("inv", weight)))

            power = Laws(prover, case, depth).root_power(atom)
            if equation := power and case.context.linear(make("eq", var, value(atom)), power):
                found = case.renamed(atom, value, equation, goal.formula, partial(prover.prove, depth=depth))
                yield found and concluded(
                    goal.formula, found, partial(prover.show, case, atom, atom.op == "exp", depth)
                )
            return


def by_cases(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    """Cut the range where a bound stops being good enough, or where a sign changes."""
    functions = [a for a in atoms(goal.term) if a.op in ("exp", "ln") and a.free]
    letters = unknowns(goal.term)
    cuts, turns = [], []
    for atom in functions:
        inner = atom.args[0]
        turns += [_slope(goal.term, atom), normal(sub(inner, ONE)) if atom.op == "ln" else inner]
        if len(letters) == 1 or not transcendental(inner):
            masks = [
                bounds.holds_with(case, goal.term, atom, bound) for bound in _offers(case, goal.term, atom)
            ]
            if not any(mask.all() for mask in masks):
                cuts += [
                    bounds.threshold(case, letters[0] if len(letters) == 1 else inner, mask) for mask in masks
                ]
    conditions = [
        below(ZERO, t, False)
        for t in dict.fromkeys(turns)
        if not transcendental(t) and not case.cloud.sign(t)
    ]
    conditions[:0] = [
        below(ZERO, n, True) for n in letters if n in case.region.naturals and not case.cloud.allows(n, True)
    ]
    best = [cut for _, cut in sorted(filter(None, cuts), key=lambda cut: -cut[0])]
    for condition in (conditions[:MOST_SPLITS] + best)[:MOST_SPLITS]:
        yield case.split(condition, goal.formula, partial(prover.prove, goal=goal.formula, depth=depth - 1))
