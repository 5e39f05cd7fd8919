"""Random sign vectors of unit length, and how rarely two of them are close."""

from typing import Any

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exp,
    Implies,
    Ind,
    Index,
    Lambda,
    Nat,
    Power,
    Proof,
    Sqrt,
    Sum,
    dot,
    textbook,
    theorem,
)
from ...library.analysis import power_sum
from ..framework.monotonicity import sum_cut
from ..symbols import c, d, i, j, m, mu, n, r, s, u, x
from .coins import coin, coin_early, coin_late, coin_sign, count_outcomes, outcomes_split
from .hoeffding import hoeffding


def column(s: Any, j: Any) -> Any:
    """Column j of the random matrix in outcome s: d coins of its own, scaled to unit length."""
    return Lambda(r, coin(s, j * d + r) / Sqrt(d))


def clash(u: Any, v: Any) -> Any:
    return Ind(Abs(dot(u, v, d)) >= mu)


RARE = 2 * Exp(-d * mu**2 / 2)  # bounds the probability of one clash
SHAPE = {"dimension": And(Nat(d), d >= 1), "coherence": mu > 0}


@theorem(
    "sign-column-length",
    "Every column has unit length",
    given={"dimension": SHAPE["dimension"], "sizes": Nat(s, j)},
    shows=Eq(dot(column(s, j), column(s, j), d), 1),
)
def sign_column_length(p: Proof) -> None:
    squares = p.sum("d signs", r, d, Eq(coin(s, j * d + r) ** 2, 1), coin_sign(r=j * d + r))
    p.qed(squares, p.have("the scale", Eq(d / Sqrt(d) ** 2, 1)))


@theorem(
    "random-direction",
    "A random sign vector rarely clashes with a fixed unit vector",
    given=SHAPE | {"coins": And(Nat(n), d <= n), "length": Eq(dot(u, u, d), 1)},
    shows=Sum(s, Power(2, n), clash(column(s, 0), u)) <= Power(2, n) * RARE,
)
def random_direction(p: Proof) -> None:
    """Hoeffding's inequality, with weight 0 on the coins past the first d."""
    count_outcomes(p, n)
    weights, level = Lambda(r, Ind(r < d) * u(r)), mu * Sqrt(d)
    squares = p.sum("", r, n, Eq(weights(r) ** 2, Ind(r < d) * u(r) ** 2))
    length = p.have(
        "unit weights", Eq(dot(weights, weights, n), 1), squares, sum_cut(f=Lambda(r, u(r) ** 2), e=n)
    )
    tail = p.use("Hoeffding", hoeffding(w=weights, t=level), length)
    large = Ind(Abs(Sum(r, n, weights(r) * coin(s, r))) >= level)
    cut = sum_cut(f=Lambda(r, u(r) * coin(s, r)), e=n)
    scale = p.have("", Implies(Abs(x / Sqrt(d)) >= mu, Abs(x) >= level))
    events = p.sum(
        "a clash is a large sum",
        s,
        Power(2, n),
        clash(column(s, 0), u) <= large,
        cut,
        scale(x=Sum(r, d, u(r) * coin(s, r))),
    )
    p.qed(tail, events, p.have("the exponent", Eq(Exp(-(level**2) / 2), Exp(-d * mu**2 / 2))))


@theorem(
    "columns-independent",
    "Two columns use different coins",
    given={"sizes": Nat(s, c, d, i), "earlier": Index(j, i), "outcome": s < Power(2, i * d)},
    shows=Eq(
        dot(column(s + c * Power(2, i * d), i), column(s + c * Power(2, i * d), j), d),
        dot(column(c, 0), column(s, j), d),
    ),
)
def columns_independent(p: Proof) -> None:
    joined = s + c * Power(2, i * d)
    before = p.have("column j ends first", j * d + d <= i * d, p.have("", j + 1 <= i))
    product = Eq(coin(joined, i * d + r) * coin(joined, j * d + r), coin(c, r) * coin(s, j * d + r))
    with p.show("coin by coin", All(r, d, product)) as each:
        p.use("column i", coin_late(n=i * d))
        p.use("column j", coin_early(n=i * d, r=j * d + r), before)
    p.summed("summed", each)


@theorem(
    "pair-clash",
    "Two columns of a random sign matrix rarely clash",
    given=SHAPE | {"pair": And(Nat(m), Index(i, m), Index(j, i))},
    shows=Sum(s, Power(2, m * d), clash(column(s, i), column(s, j))) <= Power(2, m * d) * RARE,
)
def pair_clash(p: Proof) -> None:
    """However the columns before i fall, column i is a fresh random sign vector."""
    early, late = i * d, m * d - i * d
    p.obtain(
        "",
        [],
        p.have(
            "coins for column i",
            And(Nat(late), d <= late),
            p.have("", And(Nat(m - i), i + 1 <= m)),
            textbook("natural_closure")(m=m - i, n=d),
        ),
    )
    count_outcomes(p, early), count_outcomes(p, late)
    event = Lambda(s, clash(column(s, i), column(s, j)))
    fresh = clash(column(c, 0), column(s, j))
    split = p.use("split the coins at column i", outcomes_split(f=event, n=early, m=late))
    both = (Power(2, early), Power(2, late))
    same = p.sum("independence", (s, c), both, Eq(event(s + c * both[0]), fresh), columns_independent)
    rare = p.sum(
        "given the earlier columns",
        s,
        both[0],
        Sum(c, both[1], fresh) <= both[1] * RARE,
        random_direction(u=column(s, j), n=late),
        sign_column_length,
    )
    p.qed(split, same, rare, p.use("", power_sum(x=2, m=early, n=late)))
