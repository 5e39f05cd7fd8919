"""cosh x ≤ exp(x²/2), the heart of Hoeffding's inequality."""

from ..algebra.prelude import *
from .calculus import Derivative as Derivative  # so that the steps show it in words
from .taylor import increasing

cosh = define(x, (Exp(x) + Exp(-x)) / 2, "cosh({x})", r"\cosh({x})")
sinh = define(x, (Exp(x) - Exp(-x)) / 2, "sinh({x})", r"\sinh({x})")


@theorem("cosh-bound", "cosh lies below a Gaussian", shows=cosh(x) <= Exp(x**2 / 2))
def cosh_bound(p: Proof) -> None:
    """Differentiate twice: tanh y ≤ y, so exp(−y²/2)·cosh y falls from 1 on either side of 0."""
    with p.show("the slope", ForAll(y, Implies(y >= 0, sinh(y) <= y * cosh(y)))) as slope:
        increasing(p, t * cosh(t) - sinh(t), 0, y)
    with p.show("right of 0", ForAll(y, Implies(y >= 0, cosh(y) <= Exp(y**2 / 2)))) as right:
        increasing(p, -Exp(-(t**2) / 2) * cosh(t), 0, y, slope(t))
    for side in x, -x:
        with p.case(side >= 0):
            p.qed(right(side))
