"""Random sign vectors of unit length, and how rarely two of them are close."""

from ..algebra.prelude import *
from .analysis import power_sum
from .coins import coin, coin_early, coin_late, outcomes_split, sign_squared
from .hoeffding import hoeffding, over_outcomes, walk
from .sums import sum_cut

# Column j of the random matrix in outcome s has d coins of its own, scaled to unit length.
column = define((s, j), Lambda(r, coin(s, j * d + r) / Sqrt(d)), "column({s}, {j})")
signs = define(s, column(s, 0), "signs({s})", about="The first d coins of outcome s, scaled to unit length.")
clash = define((u, v), Ind(Abs(dot(u, v, d)) >= mu))
RARE = 2 * Exp(-d * mu**2 / 2)  # bounds the probability of one clash
SHAPE = {"dimension": And(Nat(d), d >= 1), "coherence": mu > 0}


@theorem("sign-column-length", "Every column has unit length")
@given(dimension=SHAPE["dimension"], sizes=Nat(s, j))
@shows(Eq(dot(column(), column(), d), 1))
def sign_column_length(p: Proof) -> None:
    """Each of its d entries has the square 1/d."""
    p.sum("d signs", r, d, Eq(coin(s, j * d + r) ** 2, 1), sign_squared)


@theorem("random-direction", "A random sign vector rarely clashes with a fixed unit vector")
@given(SHAPE, coins=And(Nat(n), d <= n), length=Eq(dot(u, u, d), 1))
@shows(over_outcomes(clash(signs(), u)) <= Power(2, n) * RARE)
def random_direction(p: Proof) -> None:
    """Hoeffding's inequality, with weight 0 on the coins past the first d."""
    level, far = mu * Sqrt(d), Ind(Abs(walk()) >= mu * Sqrt(d))
    p.let(w, Lambda(r, Ind(r < d) * u(r)))
    squares = p.sum("the squares", r, n, Eq(w(r) ** 2, Ind(r < d) * u(r) ** 2))
    p.have("unit weights", Eq(dot(w, w, n), 1), squares, sum_cut(f=Lambda(r, u(r) ** 2), e=n))
    with p.show("a clash is a long walk", All(s, Power(2, n), clash(signs(), u) <= far)) as long:
        p.let(x, walk())
        p.have("the product", Eq(dot(signs(), u, d), x / Sqrt(d)), sum_cut(f=Lambda(r, u(r) * coin()), e=n))
    p.calc("≤", over_outcomes(far), long)
    p.calc("≤", 2 * Power(2, n) * Exp(-(level**2) / 2), hoeffding(t=level))
    p.calc("=", Power(2, n) * RARE)


@theorem("pair-clash", "Two columns of a random sign matrix rarely clash")
@given(SHAPE, pair=And(Nat(m), Index(i, m), Index(j, i)))
@shows(over_outcomes(clash(column(s, i), column(s, j)), m * d) <= Power(2, m * d) * RARE)
def pair_clash(p: Proof) -> None:
    """However the columns before i fall, column i is a fresh random sign vector."""
    early, late = i * d, (m - i) * d
    event, fresh = Lambda(s, clash(column(s, i), column(s, j))), clash(signs(c), column(s, j))
    joined, both = s + c * Power(2, early), (Power(2, early), Power(2, late))
    p.have("j ends before i begins, and i fits", And(j * d + d <= early, Nat(late), d <= late))
    with p.show("independence", All((s, c), both, Eq(event(joined), fresh))) as same:
        product = Eq(coin(joined, i * d + r) * coin(joined, j * d + r), coin(c, r) * coin(s, j * d + r))
        p.sum("coin by coin", r, d, product, coin_late(n=early), coin_early(n=early, r=j * d + r))
    p.calc("=", Sum((s, c), both, event(joined)), outcomes_split(f=event, n=early, m=late))
    p.calc("=", Sum((s, c), both, fresh), same)
    rare = random_direction(u=column(s, j), n=late)
    p.calc("≤", over_outcomes(Power(2, late) * RARE, early), rare, sign_column_length)
    p.calc("=", Power(2, m * d) * RARE, power_sum(x=2, m=early, n=late))
