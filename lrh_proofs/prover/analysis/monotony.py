"""Proves f(x) ≥ 0 from f(a) ≥ 0, where the derivative shows that f grows away from a."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from ...checker.normal import normal
from ...checker.terms import ONE, ZERO, Term, bind, make, number, replace
from ..derivation import by_logic, discharged, substitute
from ..formulas import conjuncts, opened
from ..tactics.context import below
from ..tactics.rules import rule
from ..tactics.signs import generalised
from ..theories import lemma
from .bounds import simple_near
from .case import Case, Found, Inequality, Prover, concluded, each
from .cloud import Cloud
from .derivatives import derivative, differentiated, is_smooth
from .polynomials import (
    add,
    atoms,
    coefficients,
    mul,
    nested,
    quotient,
    sub,
    times,
    transcendental,
    unknowns,
    zeros,
)

MOST_ANCHORS = 2  # that are tried for one function


def by_derivative(prover: Prover, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
    inside = {v for atom in transcendental(goal.term) for v in unknowns(atom) if v.op == "var"}
    for x in sorted(
        (v for v in inside if is_smooth(goal.term, v)), key=lambda v: (derivative(goal.term, v).size, v.name)
    ):
        for weight, f in _forms(case, goal.term, x):
            slope = derivative(f, x)
            anchors = [
                a for a in dict.fromkeys(_anchors(case, f, slope, x)) if _is_lowest(case, f, slope, x, a)
            ]
            for a in anchors[:MOST_ANCHORS]:
                found = _from_anchor(prover, case, Inequality(f, goal.strict), x, a, depth - 1)
                yield (
                    found
                    if weight is ONE or not found
                    else _scaled_back(prover, case, goal, weight, f, found, depth - 1)
                )


def _forms(case: Case, term: Term, x: Term) -> Iterator[tuple[Term, Term]]:
    """The term over a weight that leaves a logarithm bare, to be differentiated away; and as it is."""
    for atom in (a for a in atoms(term) if a.op == "ln" and x in a.free):
        weights = coefficients(term, atom)
        if len(weights) == 2 and x in weights[1].free and (sign := case.cloud.sign(weights[1])):
            weight = times(sign, weights[1])
            if case.cloud.allows(weight, True):
                yield weight, normal(add(times(sign, atom), quotient(weights[0], weight, case.cloud.sign)))
                break
    yield ONE, term


def _scaled_back(
    prover: Prover, case: Case, goal: Inequality, weight: Term, f: Term, found: Found, depth: int
) -> Found:
    less = "<" if goal.strict else "<="
    law = rule(f"c > 0 and 0 {less} x and y == c*x => 0 {less} y", c=weight, x=f, y=goal.term)
    same = make("eq", goal.term, mul(weight, f))
    return concluded(
        goal.formula,
        law,
        lambda: found,
        lambda: prover.show(case, weight, True, depth),
        lambda: prover.prove(case, same, depth),
    )


def _anchors(case: Case, f: Term, slope: Term, x: Term) -> Iterator[Term]:
    """Where a function in it is 0 or 1, where it is stationary, and the ends of its range."""
    functions = [atom for atom in transcendental(f) if x in atom.free]
    for atom in functions:
        yield from zeros(sub(atom.args[0], ONE if atom.op == "ln" else ZERO), x)
    yield from (ZERO, ONE)
    yield from zeros(slope, x)
    for fact in case.inequalities:
        yield from zeros(fact.term, x) if x in fact.term.free else ()
    for first, second in pairwise(functions):
        yield from zeros(sub(first.args[0], second.args[0]), x) if first.op == second.op else ()
    yield from (v for v in unknowns(f) if v is not x)


def _is_lowest(case: Case, f: Term, slope: Term, x: Term, a: Term) -> bool:
    cloud = case.cloud
    start = _moved(cloud, f, x, a, 0)(f)
    is_defined = np.isfinite(start.value).sum() >= 0.9 * np.isfinite(cloud(f).value).sum() > 0
    return bool(
        x not in a.free
        and is_defined
        and not start.is_negative.any()
        and cloud.allows(mul(sub(x, a), slope), False)
    )


def _moved(cloud: Cloud, term: Term, x: Term, a: Term, share: float) -> Cloud:
    """Each point with its x at that share of the way from a."""
    values = {v: cloud(v) for v in (*cloud.points, *unknowns(term))}
    start = cloud(a)
    return cloud.at(values | {x: start + cloud.constant(share) * (cloud(x) + -start) if share else start})


def _from_anchor(prover: Prover, case: Case, goal: Inequality, x: Term, a: Term, depth: int) -> Found:
    start = normal(replace(goal.term, {x: a}))
    is_steep = goal.strict and not case.cloud.allows(start, True)

    def on_side(side: int, inner: Case) -> Found:
        low, high = (a, x)[::side]
        growth = _growth(prover, inner, times(side, goal.term), x, low, high, is_steep, depth)
        first = growth and prover.prove(inner, below(ZERO, start, goal.strict and not is_steep), depth)
        return inner.context.linear(goal.formula, growth, first) if growth and first else None

    if side := case.cloud.sign(sub(x, a)):
        return on_side(side, case)
    return case.split(below(a, x, False), goal.formula, partial(on_side, 1), partial(on_side, -1))


def _growth(
    prover: Prover, case: Case, f: Term, x: Term, low: Term, high: Term, strict: bool, depth: int
) -> Found:
    """f(low) ≤ f(high), where one of the two ends is x itself."""
    a, slope = low if high is x else high, derivative(f, x)
    floors = {
        t.args[0]: _floor(case, t.args[0], x, a)
        for t in nested(f)
        if t.op in ("ln", "inv", "sqrt") and x in t.free
    }
    if not all(floors.values()):
        return None
    # The sign of the derivative is shown at x, from the facts that also hold all the way to a.
    ways = [_moved(case.cloud, f, x, a, share) for share in (1e-3, 0.5)]
    lost = [
        h for h in case.facts if x in h.free and (h.op == "nat" or any(w.where(h, False).any() for w in ways))
    ]
    rising = prover.show(case.without(*lost).assuming(below(low, high, True)), slope, strict, depth)
    if not rising:
        return None
    functions = {"f": bind("lam", x, f), "g": bind("lam", x, slope)}
    ends = {} if strict else {"c": low, "d": high}
    law = lemma("mean-value-strict" if strict else "mean-value", **functions, **ends, a=low, b=high)
    _, everywhere, order = law.formula.args[0].args
    t, used = case.fresh("t", law.formula), [h for h in rising.sequent.hypotheses if x in h.free]
    used.sort(key=lambda h: h.digest)
    between, there = opened(everywhere, t).args

    def carried_over(inner: Case) -> Found:
        moved = substitute(discharged(rising, used), {x: t})
        return concluded(
            there, moved, *(partial(prover.prove, inner, replace(h, {x: t}), depth) for h in used)
        )

    smooth = differentiated(f, x, low, high, lambda inner: floors[inner] or ZERO)
    needs = sorted(smooth.sequent.hypotheses, key=lambda h: h.digest)
    found = each(
        lambda: case.supposing(between, carried_over),
        *(partial(prover.prove, case, formula, max(depth, 1)) for formula in (*conjuncts(order), *needs)),
    )
    if not found:
        return None
    slopes = generalised(everywhere, t, found[0])
    return by_logic(law.formula.args[1], law, slopes, discharged(smooth, needs), *found[1:])


def _floor(case: Case, term: Term, x: Term, a: Term) -> Term | None:
    """Something positive that the term seems to stay above, between a and x."""
    ways = [_moved(case.cloud, term, x, a, share)(term) for share in (0, 0.1, 0.5, 0.9, 1)]
    least = float(np.nanmin([way.value for way in ways], initial=np.inf))
    start = normal(replace(term, {x: a}))
    constant = [number(simple_near(least / 2, least / 4))] if 1e-2 < least < 1e6 else []
    for floor in (start, term, *constant, normal(make("min", start, term))):
        if case.cloud.allows(floor, True) and not any(
            (way + -case.cloud(floor)).is_negative.any() for way in ways
        ):
            return floor
    return None
