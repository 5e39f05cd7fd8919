"""Fair coins by counting: the numbers below 2ⁿ list every outcome of n coins once, in their binary digits."""

from typing import Any

from ...algebra import And, Eq, Fact, Floor, Nat, Power, Proof, Sum, congruent, theorem
from ...library.analysis import power_natural, power_positive, power_sum
from ...library.sums import sum_split
from ..symbols import a, b, c, f, m, n, r, s, t, x, y


def coin(s: Any, r: Any) -> Any:
    """Coin r in outcome s: +1 if binary digit r of s is 0, and −1 if it is 1."""
    return Power(-1, Floor(s / Power(2, r)))


@theorem(
    "outcomes",
    "The number of outcomes of n coins",
    given={"size": Nat(n)},
    shows=And(Nat(Power(2, n)), Power(2, n) > 0),
)
def outcomes(p: Proof) -> None:
    p.qed(power_natural(m=2), power_positive(x=2))


def count_outcomes(p: Proof, n: Any) -> Fact:
    """Keep in scope that 2ⁿ is a positive natural number, as sums over the outcomes need."""
    return p.obtain("", [], outcomes(n=n))


@theorem(
    "floor-unique",
    "The floor is the natural number just below",
    given={"range": And(Nat(n), n <= x, x < n + 1)},
    shows=Eq(Floor(x), n),
)
def floor_unique(p: Proof) -> None:
    p.qed()


@theorem(
    "floor-of-quotient",
    "A remainder does not change a later quotient",
    given={"sizes": And(Nat(c, n), n > 0), "remainder": And(x >= 0, x < 1), "quotient": Eq(y * n, c + x)},
    shows=Eq(Floor(y), Floor(c / n)),
)
def floor_of_quotient(p: Proof) -> None:
    q = Floor(c / n)
    bracket = p.have("division", And(Nat(q), q * n <= c, c < q * n + n))
    whole = p.have("in whole numbers", c + 1 <= q * n + n, bracket)
    p.use("the same quotient", floor_unique(x=y, n=q), bracket, whole)


@theorem(
    "sign-powers",
    "Powers of −1",
    given={"sizes": Nat(m, n)},
    shows=And(Eq(Power(-1, n) ** 2, 1), Eq(Power(-1, m + 2 * n), Power(-1, m))),
)
def sign_powers(p: Proof) -> None:
    with p.induction("every exponent", s, Eq(Power(-1, s) ** 2, 1)) as every:
        pass
    p.qed(p.use("", every(n)), p.use("", power_sum(x=-1)), p.use("", power_sum(x=-1, m=m + n)))


@theorem("coin-sign", "A coin shows +1 or −1", given={"sizes": Nat(s, r)}, shows=Eq(coin(s, r) ** 2, 1))
def coin_sign(p: Proof) -> None:
    p.use("a power of −1", sign_powers(m=0, n=Floor(s / Power(2, r)))[0], outcomes(n=r)[1])


JOINED = s + c * Power(2, n)  # the first n coins fall as in s, and the others as in c


@theorem(
    "coin-early",
    "Later digits leave earlier coins alone",
    given={"sizes": Nat(s, c, n, r), "early": r < n},
    shows=Eq(coin(JOINED, r), coin(s, r)),
)
def coin_early(p: Proof) -> None:
    place, rest = Power(2, r), Power(2, n - r - 1)
    sizes = p.use("", outcomes(n=r)), p.use("", outcomes(n=n - r - 1))
    split = p.have(
        "2ⁿ in factors", Eq(Power(2, n), 2 * place * rest), p.use("", power_sum(x=2, m=r + 1, n=n - r - 1))
    )
    quotient = p.have("divide", Eq(JOINED / place, s / place + 2 * c * rest), split, sizes[0])
    even = Floor(s / place) + 2 * c * rest
    below = p.have(
        "",
        And(Nat(Floor(s / place)), Floor(s / place) <= s / place, s / place < Floor(s / place) + 1),
        sizes[0],
    )
    floor = p.use("an even number more", floor_unique(x=JOINED / place, n=even), quotient, below, sizes[1])
    same = p.use("the same sign", sign_powers(m=Floor(s / place), n=c * rest)[1], below, sizes[1])
    p.qed(same, p.use("", congruent(x, Power(-1, x), Floor(JOINED / place), even), floor))


@theorem(
    "coin-late",
    "Earlier digits leave later coins alone",
    given={"sizes": Nat(s, c, n, r), "early": s < Power(2, n)},
    shows=Eq(coin(JOINED, n + r), coin(c, r)),
)
def coin_late(p: Proof) -> None:
    quotient, remainder = JOINED / Power(2, n + r), s / Power(2, n)
    sizes = p.use("", outcomes), p.use("", outcomes(n=r)), p.use("", outcomes(n=n + r)[1])
    factors = p.use("", power_sum(x=2, m=n, n=r))
    scaled = p.have("", Eq(quotient * Power(2, r) * Power(2, n), JOINED), factors, sizes[2])
    divided = p.have("divide", Eq(quotient * Power(2, r), c + remainder), scaled, sizes[0][1])
    small = p.have("a remainder", And(remainder >= 0, remainder < 1), sizes[0][1])
    floor = p.use(
        "the same floor", floor_of_quotient(y=quotient, x=remainder, n=Power(2, r)), divided, small, sizes[1]
    )
    p.use("", congruent(x, Power(-1, x), Floor(quotient), Floor(c / Power(2, r))), floor)


@theorem(
    "sum-in-rows",
    "A sum in rows of equal length",
    given={"sizes": Nat(a, b)},
    shows=Eq(Sum(s, a * b, f(s)), Sum(c, b, Sum(s, a, f(s + c * a)))),
)
def sum_in_rows(p: Proof) -> None:
    with p.induction("row by row", t, Eq(Sum(s, a * t, f(s)), Sum(c, t, Sum(s, a, f(s + c * a))))) as every:
        p.qed(p.use("one more row", sum_split(m=a * t, n=a)))
    p.qed(every(b))


@theorem(
    "outcomes-split",
    "An outcome of n + m coins is an outcome of n coins and one of m",
    given={"sizes": Nat(n, m)},
    shows=Eq(Sum(s, Power(2, n + m), f(s)), Sum(c, Power(2, m), Sum(s, Power(2, n), f(JOINED)))),
)
def outcomes_split(p: Proof) -> None:
    rows = p.use("in rows", sum_in_rows(a=Power(2, n), b=Power(2, m)), outcomes, outcomes(n=m))
    length = congruent(x, Sum(s, x, f(s)), Power(2, n + m), Power(2, n) * Power(2, m))
    p.qed(rows, p.use("their number", length, power_sum(x=2, m=n, n=m)))
