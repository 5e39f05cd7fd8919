"""Lemma 3.1 and Corollary 3.2: Alon's bound on the rank of a matrix that is close to the identity."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds, log_monotone
from ...library.logarithms import log_chord, log_of_monomials
from ...library.near_identity import (
    LARGE_DIAGONAL, MONOMIALS, NEAR, ROOM, SCALED, SCALED_ENTRIES, STRICTLY_NEAR, UNIT, rank_bound,
    rank_bound_welch, rank_of_product, rank_positive, rank_rows_scaled,
)  # fmt: skip
from .formulas import ALON, BEST_POWER, COST, FROM_BEST_POWER, FROM_FIRST_POWER, GAIN, WEIGHT


@theorem("rank-bound-best-power", "The rank bound at the power ⌊s⌋, where μ^(2s) = 1/n")
@given(NEAR, range=And(mu > 0, mu < 1), weight=And(x >= mu**2, x < 1), power=Eq(2 * s * Ln(1 / mu), Ln(n)))
@shows((s - 1) * GAIN <= Ln(2) + (d - 1) * COST)
def rank_bound_best_power(p: Proof) -> None:
    """While nμ^(2t) ≥ 1, the rank bound asks for at least μ^(−2t)/2 monomials, and there are few."""
    p.use("there is a dimension", rank_positive)
    p.have("signs", And(x > 0, Ln(1 / mu) > 0, COST > 0))
    gains = p.have("each power gains", GAIN >= 0, log_monotone(x=mu**2, y=x))
    with p.case(s < 1):
        p.calc("≤", 0, gains)
        p.calc("≤", Ln(2) + (d - 1) * COST)
    with p.otherwise():
        p.let(t, Floor(s))
        p.have("a whole power", And(Nat(t), 1 <= t, s - 1 <= t, t <= s))
        tiny = Power(mu, 2 * t)
        logs = p.have("it is not too high", Ln(n * tiny) >= 0, p["power"])
        large = p.have("the off-diagonals dominate", n * tiny >= 1, logs, log_bounds(x=n * tiny))
        p.calc("≤", ROOM, rank_bound, start=n)
        bound = p.calc("≤", 2 * n * MONOMIALS * tiny, large)
        many = p.have("many monomials", And(2 * MONOMIALS * tiny >= 1, MONOMIALS > 0), bound)
        count = p.have("in logarithms", Ln(2 * MONOMIALS * tiny) >= 0, many)
        p.calc("≤", t * GAIN, start=(s - 1) * GAIN)
        p.calc("≤", Ln(2) + Ln(MONOMIALS) + t * Ln(x), count)
        p.calc("≤", Ln(2) + (d - 1) * COST, log_of_monomials, why="but few exist")


@theorem("rank-bound-middle", "Alon's lemma, with its end points")
@given(NEAR, range=And(mu > 0, n * mu**2 >= 1, mu <= HALF))
@shows(d >= ALON)
def rank_bound_middle(p: Proof) -> None:
    """The best power gives 4μ²(d − 1) ≥ s − 2, and the first gives 4μ²d ≥ 2. Add the two."""
    gain, cost, chord = GAIN.subs(x, WEIGHT), COST.subs(x, WEIGHT), 2 * WEIGHT * Ln(2)
    p.let(s, BEST_POWER)
    p.have("signs", And(Ln(1 / mu) > 0, Ln(2) > 0, d >= 1), rank_positive)
    with p.show("from the best power", FROM_BEST_POWER >= 0) as high:
        p.calc("=", (s - 1) * gain, start=(s - 1) * Ln(2), why="each power gains a factor of 2")
        p.calc("≤", Ln(2) + (d - 1) * cost, rank_bound_best_power(x=WEIGHT))
        p.calc("≤", Ln(2) + (d - 1) * chord, log_chord(x=WEIGHT), why="each dimension costs little")
    with p.show("from the first power", FROM_FIRST_POWER >= 0) as low:
        p.calc("≤", d * (1 + (n - 1) * mu**2), rank_bound_welch, start=n)
        p.calc("≤", 2 * d * n * mu**2)
    p.have("add the two", 8 * mu**2 * d >= s, high, low)


@theorem("rank-bound-log", "Alon's lemma for every μ up to 1/2")
@given(NEAR, range=And(mu > 0, mu <= HALF))
@shows(d >= Min(n / 2, ALON))
def rank_bound_log(p: Proof) -> None:
    """Below Alon's range the first power alone leaves half the rank."""
    with p.case(n * mu**2 <= 1):
        p.calc("≤", d * (1 + (n - 1) * mu**2), rank_bound_welch, start=n)
        p.calc("≤", 2 * d)
    with p.otherwise():
        p.have("Alon's range", d >= ALON, rank_bound_middle)


@theorem("rank-bound-large", "The rank is logarithmic for every μ below 1")
@given(NEAR, range=And(mu >= HALF, mu < 1))
@shows(d >= Ln(n) / (4 * Ln(1 / (1 - mu))))
def rank_bound_large(p: Proof) -> None:
    """Beyond Alon's range the same powers serve, with the weight x = μ."""
    cost = COST.subs(x, mu)
    p.let(s, BEST_POWER)
    p.have("signs", And(Ln(1 / mu) > 0, cost > 0, d >= 1), rank_positive)
    small = p.have("both constants are at most the cost", And(Ln(1 / mu) <= cost, Ln(2) <= cost))
    p.calc("≤", 2 * (Ln(1 / mu) + Ln(2) + (d - 1) * cost), rank_bound_best_power(x=mu), start=Ln(n))
    p.calc("≤", 4 * d * cost, small)


@theorem("lemma-3.1", "Lemma 3.1: Alon's rank lemma")
@given(STRICTLY_NEAR, range=And(1 / Sqrt(n) < mu, mu < HALF))
@shows(d >= ALON)
def lemma_3_1(p: Proof) -> None:
    """A matrix with unit diagonal and small other entries has large rank. The constant in Ω is 1/16."""
    p.have("clear the root, and square", And(mu > 0, mu * Sqrt(n) > 1, n * mu**2 >= 1))
    p.have("Alon's bound", d >= ALON, rank_bound_middle, eq=24)


@theorem("cor-3.2", "Corollary 3.2: the rank lemma for any large diagonal")
@given(sizes=UNIT["sizes"], rank=RankAtMost(C, n, d), **LARGE_DIAGONAL)
@given(range=And(gamma > 0, gamma <= 1, gamma / Sqrt(n) < eps, eps < gamma / 2))
@shows(d >= ALON.xreplace({mu: eps / gamma}))
def cor_3_2(p: Proof) -> None:
    """Divide each row by its diagonal entry, and apply Lemma 3.1 with μ = ε/γ."""
    p.let(D, SCALED)
    p.have("scale the rows", SCALED_ENTRIES, rank_rows_scaled)
    p.have("Alon's range", And(eps > 0, 1 / Sqrt(n) < eps / gamma, eps / gamma < HALF))
    p.have("Alon's bound", cor_3_2.shows, lemma_3_1(mu=eps / gamma), eq=25)


# The simplex: 9 vectors in 8 dimensions with all inner products −1/8, in rational coordinates.
CORNERS = Lambda((j, r), Ind(Eq(j, r)) - Ind(Eq(j, 8)))
PROBES = Lambda((i, r), (9 * Ind(Eq(i, r)) - 1) / 8)
SIMPLEX = Lambda((i, j), dot(PROBES(i), CORNERS(j), 8))
SHAPE = {n: 9, d: 8, D: SIMPLEX}


@example(of=rank_bound, at=SHAPE | {mu: Rational(1, 8), t: 1})
@example(of=rank_bound_log, at=SHAPE | {mu: Rational(1, 8)})
@example(of=rank_bound_large, at=SHAPE | {mu: Rational(3, 4)})
@example(of=lemma_3_1, at=SHAPE | {mu: Rational(2, 5)})
def simplex(p: Proof) -> None:
    """The simplex in 8 dimensions. It allows any μ from 1/8 on, and there meets Welch's bound exactly."""
    p.have("a simplex has rank 8", RankAtMost(D, n, d), rank_of_product(A=CORNERS, B=PROBES, n=n, d=d))


@example(of=cor_3_2, at={n: 9, d: 8, C: SIMPLEX, gamma: HALF, eps: Rational(1, 5)})
def cor_3_2_example(p: Proof) -> None:
    """The simplex in 8 dimensions, with ε/γ between 1/√9 and 1/2."""
    p.have("a simplex has rank 8", RankAtMost(C, n, d), rank_of_product(A=CORNERS, B=PROBES, n=n, d=d))
