"""cosh x ≤ exp(x²/2), the heart of Hoeffding's inequality, with no power series."""

from typing import Any

from sympy import Rational, false

from ...algebra import And, Eq, Exp, Floor, ForAll, Implies, Ln, Proof, theorem
from ...library.analysis import exp_log, exp_monotone, exp_positive, exp_sum, exp_tangent, log_bounds
from ..symbols import c, n, x, y


def cosh(x: Any) -> Any:
    return (Exp(x) + Exp(-x)) / 2


@theorem("exp-inverse", "The exponential of a negative", shows=Eq(Exp(x) * Exp(-x), 1))
def exp_inverse(p: Proof) -> None:
    p.qed(exp_sum(y=-x), exp_positive[1])


@theorem(
    "cosh-near-zero",
    "cosh near 0",
    given={"range": And(x >= 0, Exp(x) <= c)},
    shows=cosh(x) <= Exp(c * x**2 / 2),
)
def cosh_near_zero(p: Proof) -> None:
    fall = 1 - Exp(-x)
    small = p.have(
        "tangent", And(fall >= 0, fall <= x), exp_tangent(x=-x), exp_monotone(x=-x, y=0), exp_positive[1]
    )
    square = p.have("squared", fall**2 <= x**2, small)
    exact = p.have("cosh as a square", Eq(cosh(x), 1 + Exp(x) * fall**2 / 2), exp_inverse)
    bound = p.have("its size", Exp(x) * fall**2 <= c * x**2, square, exp_positive[0], hint=[x])
    p.qed(exact, bound, exp_tangent(x=c * x**2 / 2))


@theorem(
    "cosh-doubling",
    "A bound on cosh, at twice the argument",
    given={"half": cosh(x) <= Exp(y)},
    shows=cosh(2 * x) <= Exp(4 * y),
)
def cosh_doubling(p: Proof) -> None:
    """cosh 2x = 2 cosh² x − 1 ≤ cosh⁴ x."""
    p.let(c, cosh(x))
    sign = p.have("sign", c > 0, exp_positive[0], exp_positive(x=-x)[0])
    double = p.have(
        "double angle", Eq(cosh(2 * x), 2 * c**2 - 1), exp_sum(y=x), exp_sum(x=-x, y=-x), exp_inverse
    )
    square = p.have("squared", c**2 <= Exp(2 * y), sign, exp_sum(x=y))
    fourth = p.have("squared again", c**4 <= Exp(4 * y), square, exp_sum(x=2 * y, y=2 * y), hint=[c])
    p.qed(double, fourth, p.have("a square", 2 * c**2 - 1 <= c**4, hint=[c**2 - 1]))


@theorem(
    "cosh-loose",
    "cosh, with any constant above 1",
    given={"range": And(x >= 0, c > 1)},
    shows=cosh(x) <= Exp(c * x**2 / 2),
)
def cosh_loose(p: Proof) -> None:
    """The bound holds up to ln c, and doubling carries it everywhere."""
    reach = p.have("some reach", Ln(c) > 0, log_bounds(x=c))
    bounded = cosh(y) <= Exp(c * y**2 / 2)
    near = p.have(
        "near 0",
        ForAll(y, Implies(And(y >= 0, y <= Ln(c)), bounded)),
        cosh_near_zero(x=y),
        exp_monotone(x=y, y=Ln(c))[1],
        exp_log(x=c),
    )
    so_far = ForAll(y, Implies(And(y >= 0, y <= (n + 1) * Ln(c)), bounded))
    with p.induction("further and further", n, so_far, base=[near]) as every:
        half = p.use("at half", every.assumptions[1](y / 2), reach)
        p.use("doubled", cosh_doubling(x=y / 2, y=c * y**2 / 8), half)
    p.use("far enough", every(Floor(x / Ln(c)), x), reach)


@theorem("cosh-bound", "cosh lies below a Gaussian", shows=cosh(x) <= Exp(x**2 / 2))
def cosh_bound(p: Proof) -> None:
    """If cosh y were larger, some constant above 1 would fail too."""
    with p.show(
        "for positive arguments", ForAll(y, Implies(And(y > 0, cosh(y) > Exp(y**2 / 2)), false))
    ) as case:
        log = Ln(cosh(y))
        same = p.use("", exp_log(x=cosh(y)), exp_positive(x=y**2 / 2)[0])
        larger = p.have("in logarithms", log > y**2 / 2, same, exp_monotone(x=log, y=y**2 / 2)[1])
        p.let(c, log / y**2 + Rational(1, 2))
        between = p.have("a constant in between", And(c > 1, c * y**2 / 2 < log), larger)
        p.qed(p.use("", cosh_loose(x=y), between), exp_monotone(x=c * y**2 / 2, y=log)[0], between, same)
    zero = p.have("at 0", Implies(Eq(x, 0), cosh(x) <= Exp(x**2 / 2)), exp_positive[1])
    p.qed(case(x), case(-x), zero)
