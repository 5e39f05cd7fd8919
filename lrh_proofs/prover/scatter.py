"""Finds points at any scale, and in small regions: draw many, breed the best, then round."""

from fractions import Fraction
from math import inf

import numpy as np

from ..checker.normal import conjuncts, normal
from ..checker.terms import Term, make, replace
from . import formulas
from .analysis.case import inequality
from .analysis.cloud import Cloud, Region
from .analysis.polynomials import solved, sub, times, transcendental, unknowns
from .clock import Clock
from .numeric import Number, Point
from .points import Constraints
from .problem import opposite


def scatter(constraints: Constraints, formula: Term) -> dict[Term, Number] | None:
    """The formula is a conjunction, and its last part is the hardest to satisfy."""
    with np.errstate(all="ignore"):
        free = _without_equations(formula)
        cloud, order = _points(free), sorted(constraints.variables, key=lambda v: v not in free.free)
        sizes = sum(abs(np.log(abs(cloud(v).value) + (cloud(v).value == 0))) for v in order if v in free.free)
        for row in np.argsort(sizes + np.zeros(cloud.size), kind="stable")[:3]:
            values = {v: float(cloud(v).value[row]) for v in constraints.variables}
            for digits in (1, 2, 3, 6, 9):
                wanted: dict[Term, list[Number]] = {v: [_rounded(x, digits)] for v, x in values.items()}
                if (point := constraints.build(order, wanted.__getitem__, irrational=True)) is not None:
                    return point
    return None


def is_rounding(formula: Term, point: Point) -> bool:
    """The point is not an ordinary one, and only rounding in exp or ln may have put it inside."""
    doubtful = [f for f in conjuncts(normal(formula)) if transcendental(f)]
    if not doubtful or all(x == 0 or 0.05 <= max(x, -x) <= 12 for x in point.values()):
        return False
    with np.errstate(all="ignore"):
        nowhere = Cloud({}, 1, Clock(inf))
        cloud = nowhere.at({v: nowhere.constant(Fraction(x)) for v, x in point.items()})
        is_equation = (f.op == "le" and opposite(f) in doubtful for f in doubtful)
        return not all(tied or cloud.where(f).all() for f, tied in zip(doubtful, is_equation, strict=True))


def _rounded(x: float, digits: int) -> Fraction:
    return Fraction(f"{x:.{digits}g}")


def _without_equations(formula: Term) -> Term:
    """With one variable solved for in each, since no random point would satisfy them."""
    parts = formulas.conjuncts(formula)
    for equation in (part for part in parts if part.op == "eq"):
        gap = normal(sub(*equation.args))
        for var in (v for v in unknowns(gap) if v.op == "var"):
            if value := solved(gap, var):
                return _without_equations(
                    make("and", *(replace(f, {var: value}) for f in parts if f is not equation))
                )
    return formula


def _points(formula: Term) -> Cloud:
    clock = Clock(inf)  # its work is bounded, and the caller counts tries
    cloud = Region(conjuncts(normal(formula)), clock).sample(None)
    if cloud.size or not formula.args or not (last := inequality(normal(formula.args[-1]))):
        return cloud
    region = Region([part for f in formula.args[:-1] for part in conjuncts(normal(f))], clock)
    best = region.lowest(region.sample(None), times(-1, last.term))
    return best.only(best(last.term).is_positive, best.size)
