"""Finds points in thin sets, which guessing misses: optimise in floating point, then round."""

import warnings
from contextlib import suppress
from fractions import Fraction
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from ..checker.terms import Term, make
from .numeric import UNDEFINED, Condition, Number, Point, function
from .points import SMALL, Constraints, roundings


def descend(constraints: Constraints, random: Random) -> dict[Term, Number] | None:
    """One try, from a random start."""
    variables = constraints.variables
    case = [c for c in _case(constraints.whole, random) if c.kind in ("eq", "le", "lt")]
    equal = np.array([c.kind == "eq" for c in case])
    # SLSQP cannot solve more equations than it has unknowns, and SciPy 1.17 corrupts memory if asked to.
    if not case or not variables or equal.sum() > len(variables):
        return None
    gaps = [function(c.gap, False) for c in case]
    # Room in a weak inequality helps the rounding, but there may be none to have.
    roomy = np.array([c.kind == "lt" for c in case]) | (random.random() < 0.5)

    def values(x: NDArray[np.float64]) -> NDArray[np.float64]:
        point = dict(zip(variables, x.tolist(), strict=False))
        try:
            return np.array([gap(point) for gap in gaps], float)
        except UNDEFINED:
            return np.full(len(gaps), -1e6)

    scale, least = random.choice([1, 1, 3, 30]), random.choice([0, 0, -1])
    conditions = [{"type": "ineq", "fun": lambda x: (values(x) - x[-1] * roomy)[~equal]}] * (not equal.all())
    conditions += [{"type": "eq", "fun": lambda x: values(x)[equal]}] * bool(equal.any())
    with warnings.catch_warnings(action="ignore"):
        best = minimize(  # the last coordinate is the room
            lambda x: -x[-1],
            [*(scale * random.uniform(least, 1) for _ in variables), -1.0],
            method="SLSQP",
            jac="3-point",
            bounds=[(-1e9, 1e9)] * len(variables) + [(None, 1)],
            constraints=conditions,
            options={"maxiter": 60, "ftol": 1e-15},
        ).x
    if not np.isfinite(best).all() or best[-1] < -1e-6:
        return None
    rounded = {v: list[Number](roundings(x)) for v, x in zip(variables, best.tolist(), strict=False)}
    bases = [(c, base) for c in constraints.equations if (base := _point_on(c, random))]
    for skipped in range(10):
        order = random.sample(variables, len(variables))
        order.sort(key=lambda v: (v in constraints.definitions, v not in constraints.naturals))
        wanted = {v: xs[min(skipped, len(xs) - 1) :] for v, xs in rounded.items()}
        for equation, base in bases:
            for var, value in _chord(equation, base, {v: xs[0] for v, xs in wanted.items()}).items():
                wanted[var] = [value, *wanted[var]]
        if point := constraints.build(order, wanted.__getitem__, irrational=True):
            return point
    return None


def _point_on(equation: Condition, random: Random) -> dict[Term, Number] | None:
    surface = Constraints(make("eq", *equation.sides))
    return next(
        filter(None, (surface.guess(random, SMALL[: 3 + n], irrational=False) for n in range(10))), None
    )


def _chord(equation: Condition, base: Point, near: Point) -> dict[Term, Number]:
    """A line from a rational point of a quadric meets it again at a rational point, here close to `near`."""

    def along(t: Number) -> dict[Term, Number]:
        return {v: x + t * (near[v] - x) for v, x in base.items()}

    with suppress(*UNDEFINED):
        ahead, behind = (function(equation.gap)(along(t)) for t in (1, -1))
        if (
            ahead
            and not isinstance(ahead + behind, float)
            and equation.holds(point := along(Fraction(behind - ahead) / Fraction(behind + ahead)))
        ):
            return point
    return {}


def _case(condition: Condition, random: Random) -> list[Condition]:
    """Comparisons that together imply the condition."""
    if condition.kind == "or" and condition.parts:
        return _case(random.choice(condition.parts), random)
    if condition.kind == "ne":
        return [Condition("lt", condition.free, sides=condition.sides[:: random.choice([1, -1])])]
    return [c for part in condition.parts for c in _case(part, random)] if condition.parts else [condition]
