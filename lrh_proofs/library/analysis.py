"""Natural powers, and the exponential and logarithm from their three textbook facts."""

from ..algebra.prelude import *
from .sums import NATURAL, by_induction

exp_sum, exp_tangent, exp_log = map(textbook, ["exp_sum", "exp_tangent", "exp_log"])


@theorem("power-positive", "Powers of a positive number")
@given(given=And(Nat(n), x > 0))
@shows(Power(x, n) > 0)
def power_positive(p: Proof) -> None:
    """Each factor keeps the sign."""
    by_induction(p, "every exponent", Power(x, s) > 0)


@theorem("power-monotone", "Powers grow with the base")
@given(given=And(Nat(n), x >= 0, x <= y))
@shows(And(Power(x, n) >= 0, Power(x, n) <= Power(y, n)))
def power_monotone(p: Proof) -> None:
    """Multiply the inequality by x ≤ y, once for each factor."""
    by_induction(p, "every exponent", And(Power(x, s) >= 0, Power(x, s) <= Power(y, s)))


@theorem("power-strict", "Powers grow strictly with the base")
@given(given=And(Nat(n), n >= 1, x >= 0, x < y))
@shows(Power(x, n) < Power(y, n))
def power_strict(p: Proof) -> None:
    """The last factor makes the difference."""
    p.calc("=", x * Power(x, n - 1), textbook("power_step")(n=n - 1))
    p.calc("<", y * Power(y, n - 1), power_monotone(n=n - 1), power_positive(x=y, n=n - 1))
    p.calc("=", Power(y, n), textbook("power_step")(x=y, n=n - 1))


@theorem("power-product", "The power of a product", given=NATURAL)
@shows(Eq(Power(x * y, n), Power(x, n) * Power(y, n)))
def power_product(p: Proof) -> None:
    """Each factor xy gives one x and one y."""
    by_induction(p, "every exponent", Eq(Power(x * y, s), Power(x, s) * Power(y, s)))


@theorem("power-sum", "Exponents add")
@given(given=Nat(m, n))
@shows(Eq(Power(x, m + n), Power(x, m) * Power(x, n)))
def power_sum(p: Proof) -> None:
    """Multiply by the last n factors one at a time."""
    by_induction(p, "every exponent", Eq(Power(x, m + s), Power(x, m) * Power(x, s)))


@theorem("power-of-one", "Powers of 1", given=NATURAL, shows=Eq(Power(1, n), 1))
def power_of_one(p: Proof) -> None:
    """A factor 1 changes nothing."""
    by_induction(p, "every exponent", Eq(Power(1, s), 1))


@theorem("power-size", "The size of a power", given=NATURAL, shows=Eq(Abs(Power(x, n)), Power(Abs(x), n)))
def power_size(p: Proof) -> None:
    """The size of a product is the product of the sizes."""
    by_induction(p, "every exponent", Eq(Abs(Power(x, s)), Power(Abs(x), s)))


@theorem("power-natural", "Powers of a natural number", given={"given": Nat(m, n)}, shows=Nat(Power(m, n)))
def power_natural(p: Proof) -> None:
    """Products of natural numbers are natural."""
    by_induction(p, "every exponent", Nat(Power(m, s)))


@theorem("exp-positive", "The exponential is positive, and 1 at 0", shows=And(Exp(x) > 0, Eq(Exp(0), 1)))
def exp_positive(p: Proof) -> None:
    """exp x · exp(−x) = 1, and one of the two is at least 1."""
    one = p.have("at zero", Eq(Exp(0), 1), exp_sum(x=0, y=0), exp_tangent(x=0))
    p.qed(one, exp_sum(y=-x), exp_tangent, exp_tangent(x=-x))


@theorem("exp-monotone", "The exponential increases")
@shows(And(Implies(x < y, Exp(x) < Exp(y)), Implies(x <= y, Exp(x) <= Exp(y))))
def exp_monotone(p: Proof) -> None:
    """exp y = exp x · exp(y − x), and the tangent puts the last factor above 1."""
    p.qed(exp_sum(y=y - x), exp_tangent(x=y - x), exp_positive)


@theorem("log-exp", "The logarithm of an exponential", shows=And(Eq(Ln(Exp(x)), x), Eq(Ln(1), 0)))
def log_exp(p: Proof) -> None:
    """Both sides have the same exponential, and the exponential increases."""
    for name, value, power in ("ln exp x", x, Exp(x)), ("ln 1", 0, 1):
        increasing = exp_monotone(x=value, y=Ln(power)), exp_monotone(x=Ln(power), y=value)
        p.have(name, Eq(Ln(power), value), exp_log(x=power), exp_positive, *increasing)


@theorem("log-monotone", "The logarithm increases")
@given(given=x > 0)
@shows(And(Implies(x < y, Ln(x) < Ln(y)), Implies(x <= y, Ln(x) <= Ln(y))))
def log_monotone(p: Proof) -> None:
    """Otherwise the exponential would turn x and y around."""
    p.qed(exp_log, exp_log(x=y), exp_monotone(x=Ln(y), y=Ln(x)))


@theorem("log-product", "The logarithm of a product")
@given(given=And(x > 0, y > 0))
@shows(Eq(Ln(x * y), Ln(x) + Ln(y)))
def log_product(p: Proof) -> None:
    """The sum of the logarithms has the exponential xy."""
    p.have("exponentiate", Eq(Exp(Ln(x) + Ln(y)), x * y), exp_sum(x=Ln(x), y=Ln(y)), exp_log, exp_log(x=y))
    p.qed(log_exp(x=Ln(x) + Ln(y)))


@theorem("log-inverse", "The logarithm of an inverse", given={"given": x > 0}, shows=Eq(Ln(1 / x), -Ln(x)))
def log_inverse(p: Proof) -> None:
    """The logarithms of x and 1/x add up to that of 1."""
    p.qed(log_product(y=1 / x), log_exp)


@theorem("log-bounds", "The logarithm between two tangents")
@given(given=x > 0)
@shows(And(Ln(x) <= x - 1, Ln(x) >= 1 - 1 / x))
def log_bounds(p: Proof) -> None:
    """Take the exponential's tangent at ln x, and at ln(1/x)."""
    p.have("above", Ln(x) <= x - 1, exp_log, exp_tangent(x=Ln(x)))
    p.have("below", Ln(1 / x) <= 1 / x - 1, exp_log(x=1 / x), exp_tangent(x=Ln(1 / x)))


@theorem("log-power", "The logarithm of a power")
@given(given=And(Nat(n), x > 0))
@shows(Eq(Ln(Power(x, n)), n * Ln(x)))
def log_power(p: Proof) -> None:
    """Each factor adds ln x."""
    with p.induction("every exponent", s, Eq(Ln(Power(x, s)), s * Ln(x)), base=[log_exp]):
        p.calc("=", Ln(x * Power(x, s)))
