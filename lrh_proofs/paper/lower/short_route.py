"""Theorem 1.3 by the short route: the reduction, then the rank bound on all m features at once."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds
from ...library.near_identity import POWER, ROOM, rank_bound_strict
from ..probes.reduction import SETTING, close, reduction_achievable
from .entry_bounds import SCALED, near_identity, unit_diagonal
from .formulas import ALON, BOUND, GROWTH, LOG_ABOVE, MU, RATE, SQUARE_BELOW, UNIT_GAIN_MU
from .rank_bound import rank_bound_large, rank_bound_log, rank_bound_middle

ACHIEVABLE = {"setting": SETTING, "achievable": Achievable(d, m, k, eps)}
RANGE = {"range": And(Nat(k), k >= 2, eps > 0, eps < 1, m >= 1)}
ALON_AT_M, LARGE = ALON.subs(n, m), rank_bound_large.shows.rhs.subs(n, m)
PRINTED_CONDITION = eps > k * Sqrt(5 * k) / Sqrt(m)


@theorem("some-neuron", "A feature needs a neuron", given=ACHIEVABLE | {"features": m >= 1}, shows=d >= 1)
def some_neuron(p: Proof) -> None:
    """The first probe has a positive gain, which an empty sum cannot give."""
    p.qed(p.obtain("the reduction", [A, B], close(1), reduction_achievable(a=1))(0, 0))


@theorem("achievable-near-identity", "Recovery gives a matrix of rank at most d that is near the identity")
@given(ACHIEVABLE, range=eps < k)
@shows(Exists(D, And(*near_identity(MU).values())))
def achievable_near_identity(p: Proof) -> None:
    """The reduction brings every entry of BᵀA − I below ε/k. Then divide each probe by its gain."""
    p.let(a, eps / k)
    p.have("the same μ", And(a < 1, Eq(UNIT_GAIN_MU, MU)))
    p.obtain("the reduction", [A, B], close(a), reduction_achievable)
    p.exhibit({D: SCALED})
    p.have("unit gain", near_identity(UNIT_GAIN_MU), unit_diagonal)


@theorem("rank-lower-bound", "The strict rank bound on all m features")
@given(ACHIEVABLE, range=And(eps < k, m >= 2), **POWER)
@shows(m < ROOM.subs({n: m, mu: MU}))
def rank_lower_bound(p: Proof) -> None:
    """After the reduction the rank bound applies to the whole matrix."""
    p.obtain("near the identity", [D], near_identity(MU), achievable_near_identity)
    p.use("the rank bound", rank_bound_strict(n=m, mu=MU))


@theorem("volume-lower-bound", "The volume bound on m")
@given(ACHIEVABLE, range=And(eps > 0, 2 * eps < k))
@shows(m <= Power(1 + 2 / (1 - MU), d))
def volume_lower_bound(p: Proof) -> None:
    """As the probes of unit gain see them, the features lie in the unit ball, more than 1 − μ apart."""
    p.write(mu, MU)
    near = p.obtain("near the identity", [D], near_identity(mu), achievable_near_identity)
    factors = p.obtain("its factors", [U, V], near["rank"])
    seen, gain, leak = Lambda((i, j), dot(U(i), V(j), d)), near["diagonal"], near["others"]
    p.have("in the ball", All((i, j), m, Abs(seen(i, j)) <= 1), factors(i, j), gain(i), leak(i, j))
    apart = All((j, l), m, Implies(Ne(j, l), Some(i, m, Abs(seen(i, j) - seen(i, l)) >= 1 - mu)))
    p.have("apart", apart, factors(j, j), factors(j, l), gain(j), leak(j, l), witness=[j])
    p.use("volume", textbook("packing_volume")(A=V, B=U, T=Lambda(l, 1), n=m, delta=1 - mu))


@theorem("short-route-small", "Alon's bound at μ = ε/(k − ε), in terms of k and ε")
@given(RANGE, entries=And(Eq(mu, MU), mu <= HALF))
@shows(ALON_AT_M >= BOUND)
def short_route_small(p: Proof) -> None:
    """1/μ is a little below k/ε. Estimate its square from below, and its logarithm from above."""
    inverse = p.have("the inverse", And(mu > 0, Eq(1 / mu, k / eps - 1)))
    signs = p.have("signs", And(Ln(k) >= HALF, Ln(1 / eps) >= 0, Ln(1 / mu) > 0), log_bounds(x=k))
    square = p.have("its square", 1 / mu**2 >= SQUARE_BELOW, inverse)
    p.calc("≤", Ln(k / eps), inverse, start=Ln(1 / mu), why="its logarithm")
    log = p.calc("≤", LOG_ABOVE, signs)
    p.calc("≥", SQUARE_BELOW * Ln(m) / Ln(1 / mu) / 16, square, start=ALON_AT_M, why="substitute both")
    p.calc("≥", BOUND, log)


@theorem("short-route-large", "The same estimate where μ is at least 1/2, which happens only at k = 2")
@given(RANGE, entries=And(Eq(mu, MU), mu >= HALF))
@shows(And(mu < 1, BOUND <= LARGE))
def short_route_large(p: Proof) -> None:
    """Bound each logarithm by its tangent at 1. The two sides then meet at (1 − ε)·ln m/(2ε)."""
    large = p.have("ε is large, so k is least", And(3 * eps >= k, Eq(k, 2)))
    p.let({x: 1 / (1 - mu), y: LOG_ABOVE})
    inverse = p.have("the cost", And(mu < 1, x >= 2, x - 1 <= eps / (1 - eps) / 2), large)
    cost = p.have("its logarithm", And(Ln(x) > 0, Ln(x) <= eps / (1 - eps) / 2), inverse, log_bounds)
    logs = p.have("tangents", And(Ln(k) >= HALF, Ln(1 / eps) >= 1 - eps), log_bounds(x=k), log_bounds(x=eps))
    factor = p.have("the factor of ln k", 1 + 2 * Ln(1 / eps) >= 1 / eps, logs, large)
    small = p.have("the denominator", And(y >= 1 / eps / 2, y > 0, 1 / y <= 2 * eps), factor, logs)
    p.calc("=", SQUARE_BELOW * Ln(m) / y / 16, start=BOUND)
    p.calc("≤", SQUARE_BELOW * Ln(m) * eps / 8, small)
    p.calc("=", (1 - eps) * Ln(m) / eps / 2, large)
    p.calc("≤", Ln(m) / Ln(x) / 4, cost)
    p.calc("=", LARGE)


@theorem("short-route", "The lower bound, with no condition on m")
@given(RANGE, sizes=Nat(d, m), achievable=Achievable(d, m, k, eps))
@shows(And(d >= Min(m / 2, BOUND), Implies(m * MU**2 > 1, d >= BOUND)))
def short_route(p: Proof) -> None:
    """The reduction gives an m×m matrix of rank at most d that is within μ = ε/(k − ε) of the identity."""
    p.write(mu, MU)
    p.obtain("the reduction", [D], near_identity(mu), achievable_near_identity)
    with p.case(mu >= HALF):
        p.have("in terms of k and ε", And(mu < 1, BOUND <= LARGE), short_route_large)
        p.have("beyond Alon's range", d >= LARGE, rank_bound_large(n=m))
    with p.otherwise():
        p.have("in terms of k and ε", ALON_AT_M >= BOUND, short_route_small)
        p.calc("≥", Min(m / 2, ALON_AT_M), rank_bound_log(n=m), start=d, why="any m")
        p.calc("≥", Min(m / 2, BOUND))
        p.have("many features", Implies(m * mu**2 > 1, d >= ALON_AT_M), rank_bound_middle(n=m))


@theorem("thm-1.3", "Theorem 1.3: the lower bound", given=short_route.given)
@shows(And(d >= Min(m / 2, BOUND), Implies(PRINTED_CONDITION, d >= RATE * GROWTH)))
def thm_1_3(p: Proof) -> None:
    """The short route needs no condition on m. The paper's condition puts μ above 1/√m, and so gives (13)."""
    p.have("for every m", d >= Min(m / 2, BOUND), short_route)
    with p.show("under the paper's condition", Implies(PRINTED_CONDITION, d >= RATE * GROWTH), eq=13):
        cleared = p.have("clear the roots", And(Sqrt(5 * k) >= 1, eps * Sqrt(m) > k - eps))
        inside = p.have("square, and μ is in Alon's range", m * MU**2 > 1, cleared)
        p.have("signs", And(Ln(k) > 0, Ln(1 / eps) > 0))
        p.calc("≥", BOUND, short_route, inside)
        p.calc("≥", RATE * GROWTH, why="ln m is at least ln(m/k)")
