"""cosh x ≤ exp(x²/2), the heart of Hoeffding's inequality, with no power series."""

from ..algebra.prelude import *
from .analysis import exp_log, exp_sum, exp_tangent

cosh = define(x, (Exp(x) + Exp(-x)) / 2, "cosh({x})", r"\cosh({x})")


@theorem("cosh-loose", "cosh, with any constant above 1")
@given(range=And(x >= 0, c > 1))
@shows(cosh(x) <= Exp(c * x**2 / 2))
def cosh_loose(p: Proof) -> None:
    """The bound holds up to ln c, and cosh 2y ≤ cosh⁴ y carries it everywhere."""
    bounded = cosh(y) <= Exp(c * y**2 / 2)
    reach = p.have("ln c is positive", Ln(c) > 0)
    with p.show("near 0", ForAll(y, Implies(And(y >= 0, y <= Ln(c)), bounded))) as near:
        p.let(b, 1 - Exp(-y))
        fall = p.have("the tangent", And(b >= 0, b <= y, Exp(y) <= Exp(Ln(c))), exp_tangent(x=-y))
        p.calc("=", 1 + Exp(y) * b**2 / 2)
        p.calc("≤", 1 + c * y**2 / 2, fall, exp_log(x=c))
        p.calc("≤", Exp(c * y**2 / 2), exp_tangent)
    so_far = ForAll(y, Implies(And(y >= 0, y <= (n + 1) * Ln(c)), bounded))
    with p.induction("further and further", n, so_far, base=[near]) as every:
        p.let(b, cosh(y / 2))
        half = p.have("at y/2", And(0 < b, b <= Exp(c * y**2 / 8)), every.hypothesis(y / 2), reach)
        p.calc(
            "=",
            2 * cosh(y / 2) ** 2 - 1,
            exp_sum(x=y / 2, y=y / 2),
            exp_sum(x=-y / 2, y=-y / 2),
            why="double the angle",
        )
        p.calc("=", 2 * b**2 - 1)
        p.calc("≤", b**4, hint=[b**2 - 1])
        p.calc("≤", Exp(c * y**2 / 8) ** 4, half)
        p.calc("=", Exp(c * y**2 / 2))
    p.qed(every(Floor(x / Ln(c)), x), reach)


@theorem("cosh-bound", "cosh lies below a Gaussian", shows=cosh(x) <= Exp(x**2 / 2))
def cosh_bound(p: Proof) -> None:
    """If cosh x were larger, some constant above 1 would fail too."""
    with p.case(Eq(x, 0)):
        pass
    with p.otherwise():
        larger = p.suppose_not()
        logs = p.have("in logarithms", Ln(cosh(x)) > x**2 / 2, larger)
        p.let(c, Ln(cosh(x)) / x**2 + Rational(1, 2))
        between = p.have("a constant in between", And(c > 1, c * x**2 / 2 < Ln(cosh(x))), logs)
        for name, side in ("the loose bound at x", x), ("and at −x", -x):
            p.have(name, Implies(side >= 0, cosh(x) <= Exp(c * x**2 / 2)), cosh_loose(x=side))
        p.calc("<", Exp(Ln(cosh(x))), between, start=Exp(c * x**2 / 2))
        p.calc("=", cosh(x))
