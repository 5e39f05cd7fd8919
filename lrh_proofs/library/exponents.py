"""Natural powers: as exponentials, and added up."""

from ..algebra.prelude import *
from .analysis import exp_log, exp_sum


@theorem("exp-multiple", "A power of an exponential")
@given(exponent=Nat(n))
@shows(Eq(Power(Exp(x), n), Exp(n * x)))
def exp_multiple(p: Proof) -> None:
    """Each factor adds x to the exponent."""
    with p.induction("every exponent", s, Eq(Power(Exp(x), s), Exp(s * x))):
        p.qed(exp_sum(x=s * x, y=x))


@theorem("power-as-exp", "A power of a positive number is an exponential")
@given(given=And(Nat(n), x > 0))
@shows(Eq(Power(x, n), Exp(n * Ln(x))))
def power_as_exp(p: Proof) -> None:
    """The number is the exponential of its logarithm."""
    p.use("the base", exp_log)
    p.qed(exp_multiple(x=Ln(x)))


@theorem("power-of-zero", "Powers of 0", given={"exponent": Nat(n)}, shows=Eq(Power(0, n), Ind(n <= 0)))
def power_of_zero(p: Proof) -> None:
    """Every power but the empty one has a factor 0."""
    with p.induction("every exponent", s, Eq(Power(0, s), Ind(s <= 0))):
        pass


telescoped = define(y, Eq((1 - x) * Sum(j, y, Power(x, j + m)), Power(x, m) - Power(x, y + m)))


@theorem("geometric-sum", "The geometric sum", given={"exponents": Nat(m, n)}, shows=telescoped(n))
def geometric_sum(p: Proof) -> None:
    """Times 1 − x, each term cancels against the next."""
    with p.induction("every length", s, telescoped(s)):
        p.qed(textbook("power_step")(n=s + m))
