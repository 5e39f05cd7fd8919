"""Fair coins by counting: the numbers below 2ⁿ list every outcome of n coins once, in their binary digits."""

from ..algebra.prelude import *
from .analysis import power_sum
from .sums import by_induction, sum_split

coin = define(
    (s, r),
    Power(-1, Floor(s / Power(2, r))),
    "coin({s}, {r})",
    about="−1 to the power of binary digit r of the outcome s.",
)
JOINED = s + c * Power(2, n)  # the first n coins fall as in s, and the others as in c


@theorem("sign-squared", "A power of −1 is a sign", given={"size": Nat(n)}, shows=Eq(Power(-1, n) ** 2, 1))
def sign_squared(p: Proof) -> None:
    """Each factor −1 leaves the square as it is."""
    by_induction(p, "every exponent", Eq(Power(-1, s) ** 2, 1))


@theorem("coin-early", "Later digits leave earlier coins alone")
@given(sizes=Nat(s, c, n, r), early=r < n)
@shows(Eq(coin(JOINED, r), coin(s, r)))
def coin_early(p: Proof) -> None:
    """They add an even number to the quotient by 2ʳ."""
    with p.show("parity", ForAll((a, b), Implies(Nat(a, b), Eq(Power(-1, a + 2 * b), Power(-1, a))))) as even:
        p.qed(sign_squared(n=b))
    place, rest = Power(2, r), Power(2, n - r - 1)
    factors = p.have("in factors", Eq(Power(2, n), 2 * place * rest), power_sum(x=2, m=r + 1, n=n - r - 1))
    p.let({a: Floor(s / place), b: c * rest})
    p.have("both are natural", Nat(a, b))
    split = p.have("divide", Eq(JOINED / place, s / place + 2 * b), factors)
    floor = p.have("an even number more", Eq(Floor(JOINED / place), a + 2 * b), split)
    p.qed(floor, even(a, b))


@theorem("coin-late", "Earlier digits leave later coins alone")
@given(sizes=Nat(s, c, n, r), early=s < Power(2, n))
@shows(Eq(coin(JOINED, n + r), coin(c, r)))
def coin_late(p: Proof) -> None:
    """They add less than 1 to c, which does not change its quotient by 2ʳ."""
    place, whole = Power(2, r), Power(2, n + r)
    p.let(a, Floor(c / place))
    bracket = p.have("divide c", And(Nat(a), a * place <= c, c < (a + 1) * place))
    room = p.have("in whole numbers", c + 1 <= (a + 1) * place, bracket)
    joined = p.have("multiply by 2ⁿ", And(a * whole <= JOINED, JOINED < (a + 1) * whole), bracket, room)
    p.have("divide", And(a <= JOINED / whole, JOINED / whole < a + 1), joined)


@theorem("outcomes-split", "An outcome of n + m coins is an outcome of n coins and one of m")
@given(sizes=Nat(n, m))
@shows(Eq(Sum(s, Power(2, n + m), f(s)), Sum(c, Power(2, m), Sum(s, Power(2, n), f(JOINED)))))
def outcomes_split(p: Proof) -> None:
    """Add up in rows of length 2ⁿ."""
    row = Power(2, n)
    with p.induction("row by row", t, Eq(Sum(s, row * t, f(s)), Sum(c, t, Sum(s, row, f(JOINED))))):
        p.qed(sum_split(m=row * t, n=row))
    length = congruent(x, Sum(s, x, f(s)), Power(2, n + m), row * Power(2, m))
    p.calc("=", Sum(s, row * Power(2, m), f(s)), length, power_sum(x=2, m=n, n=m))
