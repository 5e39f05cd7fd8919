"""Natural powers, and the exponential and logarithm from their three textbook facts."""

from ..algebra import Abs, And, Eq, Exp, Implies, Ln, Nat, Power, Proof, textbook, theorem
from .sums import by_induction
from .symbols import m, n, s, x, y

exp_sum, exp_tangent, exp_log = map(textbook, ["exp_sum", "exp_tangent", "exp_log"])


@theorem(
    "power-positive",
    "Powers of a positive number",
    given={"given": And(Nat(n), x > 0)},
    shows=Power(x, n) > 0,
)
def power_positive(p: Proof) -> None:
    by_induction(p, "every exponent", Power(x, s) > 0)


@theorem(
    "power-monotone",
    "Powers grow with the base",
    given={"given": And(Nat(n), x >= 0, x <= y)},
    shows=And(Power(x, n) >= 0, Power(x, n) <= Power(y, n)),
)
def power_monotone(p: Proof) -> None:
    by_induction(p, "every exponent", And(Power(x, s) >= 0, Power(x, s) <= Power(y, s)))


@theorem(
    "power-strict",
    "Powers grow strictly with the base",
    given={"given": And(Nat(n), n >= 1, x >= 0, x < y)},
    shows=Power(x, n) < Power(y, n),
)
def power_strict(p: Proof) -> None:
    p.qed(
        power_monotone(n=n - 1),
        power_positive(x=y, n=n - 1),
        *(textbook("power_step")(x=b, n=n - 1) for b in (x, y)),
    )


@theorem(
    "power-product",
    "The power of a product",
    given={"given": Nat(n)},
    shows=Eq(Power(x * y, n), Power(x, n) * Power(y, n)),
)
def power_product(p: Proof) -> None:
    by_induction(p, "every exponent", Eq(Power(x * y, s), Power(x, s) * Power(y, s)))


@theorem(
    "power-sum",
    "Exponents add",
    given={"given": Nat(m, n)},
    shows=Eq(Power(x, m + n), Power(x, m) * Power(x, n)),
)
def power_sum(p: Proof) -> None:
    by_induction(p, "every exponent", Eq(Power(x, m + s), Power(x, m) * Power(x, s)))


@theorem("power-of-one", "Powers of 1", given={"given": Nat(n)}, shows=Eq(Power(1, n), 1))
def power_of_one(p: Proof) -> None:
    by_induction(p, "every exponent", Eq(Power(1, s), 1))


@theorem(
    "power-size", "The size of a power", given={"given": Nat(n)}, shows=Eq(Abs(Power(x, n)), Power(Abs(x), n))
)
def power_size(p: Proof) -> None:
    by_induction(p, "every exponent", Eq(Abs(Power(x, s)), Power(Abs(x), s)))


@theorem("power-natural", "Powers of a natural number", given={"given": Nat(m, n)}, shows=Nat(Power(m, n)))
def power_natural(p: Proof) -> None:
    with p.induction("every exponent", s, Nat(Power(m, s))) as every:
        p.qed(textbook("natural_closure")(n=Power(m, s)))
    p.qed(every(n))


@theorem("exp-positive", "The exponential is positive, and 1 at 0", shows=And(Exp(x) > 0, Eq(Exp(0), 1)))
def exp_positive(p: Proof) -> None:
    one = p.have("at zero", Eq(Exp(0), 1), exp_sum(x=0, y=0), exp_tangent(x=0))
    p.qed(one, exp_sum(y=-x), exp_tangent, exp_tangent(x=-x))


@theorem(
    "exp-monotone",
    "The exponential increases",
    shows=And(Implies(x < y, Exp(x) < Exp(y)), Implies(x <= y, Exp(x) <= Exp(y))),
)
def exp_monotone(p: Proof) -> None:
    p.qed(exp_sum(y=y - x), exp_tangent(x=y - x), exp_positive)


@theorem("log-exp", "The logarithm of an exponential", shows=And(Eq(Ln(Exp(x)), x), Eq(Ln(1), 0)))
def log_exp(p: Proof) -> None:
    def inverse(value: object, power: object) -> None:
        log = Ln(power)
        facts = (
            exp_log(x=power),
            exp_positive(x=value),
            exp_monotone(x=value, y=log),
            exp_monotone(x=log, y=value),
        )
        p.have("both have the same exponential", Eq(log, value), *facts)

    inverse(x, Exp(x))
    inverse(0, 1)


@theorem(
    "log-monotone",
    "The logarithm increases",
    given={"given": x > 0},
    shows=And(Implies(x < y, Ln(x) < Ln(y)), Implies(x <= y, Ln(x) <= Ln(y))),
)
def log_monotone(p: Proof) -> None:
    p.qed(exp_log, exp_log(x=y), exp_monotone(x=Ln(y), y=Ln(x)))


@theorem(
    "log-product",
    "The logarithm of a product",
    given={"given": And(x > 0, y > 0)},
    shows=Eq(Ln(x * y), Ln(x) + Ln(y)),
)
def log_product(p: Proof) -> None:
    total = Ln(x) + Ln(y)
    product = p.have("exponentiate", Eq(Exp(total), x * y), exp_sum(x=Ln(x), y=Ln(y)), exp_log, exp_log(x=y))
    p.qed(product, log_exp(x=total))


@theorem("log-inverse", "The logarithm of an inverse", given={"given": x > 0}, shows=Eq(Ln(1 / x), -Ln(x)))
def log_inverse(p: Proof) -> None:
    p.qed(log_product(y=1 / x), log_exp[1])


@theorem(
    "log-bounds",
    "The logarithm between two tangents",
    given={"given": x > 0},
    shows=And(Ln(x) <= x - 1, Ln(x) >= 1 - 1 / x),
)
def log_bounds(p: Proof) -> None:
    p.qed(exp_log, exp_tangent(x=Ln(x)), exp_log(x=1 / x), exp_tangent(x=Ln(1 / x)), log_inverse)


@theorem(
    "log-power",
    "The logarithm of a power",
    given={"given": And(Nat(n), x > 0)},
    shows=Eq(Ln(Power(x, n)), n * Ln(x)),
)
def log_power(p: Proof) -> None:
    with p.induction("every exponent", s, Eq(Ln(Power(x, s)), s * Ln(x)), base=[log_exp[1]]) as every:
        step = p.have("one more factor", Eq(Ln(Power(x, s + 1)), Ln(x * Power(x, s))))
        p.qed(step, log_product(y=Power(x, s)), power_positive(n=s))
    p.qed(every(n))
