"""The search for values that make a formula true. What it finds is only a proposal to the checker."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from ..checker.errors import Invalid
from ..checker.terms import Term, number, replace
from .descent import descend
from .formulas import conjuncts
from .grounding import LONGEST, Grounding, expanded, sizes
from .numeric import Point, condition
from .points import EXTREME, SMALL, Constraints
from .scatter import is_rounding, scatter

Values = dict[Term, Term]
PLAIN_TRIES = 40  # before those that optimise, or allow a defined variable to be irrational
SWEEP = (3, 5, 8)  # the lengths at which many points are drawn early


def examples(formula: Term, variables: Sequence[Term]) -> Iterator[Values | None]:
    """The outcome of each try, without end. Early tries use the smallest numbers."""
    formula, random = expanded(formula), Random(0)
    shape = sizes(formula)
    on_shape = [condition(f) for f in conjuncts(formula) if f.free <= set(shape) and not sizes(f) and f.free]
    grounded: dict[tuple[int, ...], tuple[Grounding, Constraints] | None] = {}
    sweep = SWEEP if len(shape) == 1 else SWEEP[:1]
    for turn in count():
        is_scattered = 0 <= (place := turn - PLAIN_TRIES // 4) < len(sweep) or (shape and turn % 24 == 18)
        for _ in range(200):
            fixed = {v: random.randint(0, min(2 + turn // 25, 4)) for v in shape}
            if is_scattered and len(shape) == 1:
                fixed = {shape[0]: sweep[place] if place < len(sweep) else random.randint(1, LONGEST)}
            if all(c.holds(fixed) for c in on_shape):
                break
        if (key := tuple(fixed.values())) not in grounded:
            grounded[key] = _grounded(formula, fixed)
        if (problem := grounded[key]) is None:
            yield None
            continue
        grounding, constraints = problem
        if is_scattered:
            point = scatter(constraints, grounding.formula)
        elif turn >= PLAIN_TRIES and turn % 12 == 0:
            point = descend(constraints, random)
        elif turn >= PLAIN_TRIES // 4 and turn % 3 == 1:
            point = constraints.guess(random, EXTREME, irrational=False)
        else:
            variety = random.randint(3, min(3 + turn // 2, len(SMALL)))
            point = constraints.guess(random, SMALL[:variety], irrational=turn >= 3 * PLAIN_TRIES)
        if point is None or is_rounding(grounding.formula, point):
            yield None
        else:  # the simpler point may be a tie, which the checker cannot always settle
            for found in (constraints.simplified(point), point):
                if not is_rounding(grounding.formula, found):
                    yield _values(found | fixed, variables, grounding, constraints)


def _grounded(formula: Term, fixed: dict[Term, int]) -> tuple[Grounding, Constraints] | None:
    try:
        grounding = Grounding(formula, fixed)
    except Invalid:
        return None
    constraints = Constraints(grounding.formula)
    return (grounding, constraints) if constraints.possible else None


def _values(
    point: Point, variables: Sequence[Term], grounding: Grounding, constraints: Constraints
) -> Values | None:
    if any(isinstance(point.get(entry), float) for entry in grounding.entries.values()):
        return None
    known: Values = {}
    for var, x in point.items():  # in the order in which they were chosen
        known[var] = replace(constraints.definitions[var], known) if isinstance(x, float) else number(x)
    return {v: grounding.table(v, point) if v.sort else known.get(v, number(0)) for v in variables}
