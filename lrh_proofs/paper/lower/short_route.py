"""Theorem 1.3 by the short route: the reduction, then the rank bound on all m features at once."""

from typing import Any

from sympy import cancel

from ...algebra import (
    Achievable, And, Eq, Exists, Implies, Ind, Lambda, Ln, Min, Nat, Power, Proof, Sqrt, congruent, theorem,
)  # fmt: skip
from ...library.analysis import log_bounds, log_inverse, log_monotone, log_product
from ...library.near_identity import NEAR, ROOM, STRICTLY_NEAR, D, rank_bound_strict
from ..probes.reduction import SETTING, achievable_by_entries, close, reduction_achievable
from ..symbols import A, B, a, b, d, eps, i, j, k, m, mu, n, r, t, x, y
from . import entry_bounds
from .entry_bounds import SCALED, unit_diagonal, volume_entries
from .formulas import ALON
from .rank_bound import HALF, rank_bound_large, rank_bound_log, rank_bound_middle

# The reduction gives entries below a = ε/k, so μ = a/(1 − a) = ε/(k − ε).
MU = eps / cancel(eps / entry_bounds.MU.subs(a, eps / k))
IDENTITY = Lambda((j, r), Ind(Eq(r, j)))
ACHIEVABLE = {"setting": SETTING, "achievable": Achievable(d, m, k, eps)}


@theorem(
    "identity-achievable",
    "A neuron for each feature",
    given={"sizes": And(Nat(m, k), k >= 1), "tolerance": eps > 0},
    shows=Achievable(m, m, k, eps),
)
def identity_achievable(p: Proof) -> None:
    exact = p.have("no deviation", close(eps / k, IDENTITY, IDENTITY, m))
    p.use("recovery", achievable_by_entries(A=IDENTITY, B=IDENTITY, d=m, a=eps / k), exact)


@theorem("some-neuron", "A feature needs a neuron", given=ACHIEVABLE | {"features": m >= 1}, shows=d >= 1)
def some_neuron(p: Proof) -> None:
    found = p.obtain("small entries", [A, B], reduction_achievable(a=1))
    p.qed(found(0, 0))


def near_identity(bound: Any) -> Any:
    """D is m×m, of rank at most d, with unit diagonal and other entries below the bound."""
    parts = (STRICTLY_NEAR[name] for name in ("rank", "diagonal", "others"))
    return And(*parts).xreplace({n: m, mu: bound})


@theorem(
    "achievable-near-identity",
    "Recovery gives a matrix of rank at most d that is within ε/(k − ε) of the identity",
    given=ACHIEVABLE | {"range": eps < k},
    shows=Exists(D, near_identity(MU)),
)
def achievable_near_identity(p: Proof) -> None:
    p.let(a, eps / k)
    scale = p.have("the same μ", And(a < 1, Eq(entry_bounds.MU, MU)))
    p.obtain("the reduction", [A, B], reduction_achievable)
    unit = p.use("unit gain", unit_diagonal, scale)
    others = p.have(
        "the other entries", near_identity(MU).args[2].xreplace({D: SCALED}), unit[2](i, j), scale
    )
    p.qed(unit, others, witness=[SCALED])


@theorem(
    "rank-lower-bound",
    "The strict rank bound on all m features",
    given=ACHIEVABLE | {"range": And(eps < k, m >= 2), "power": And(Nat(t), t >= 1)},
    shows=m < ROOM.subs({n: m, mu: MU}),
)
def rank_lower_bound(p: Proof) -> None:
    p.obtain("near the identity", [D], achievable_near_identity)
    p.use("the rank bound", rank_bound_strict(n=m, mu=MU))


@theorem(
    "volume-lower-bound",
    "The volume bound on m",
    given=ACHIEVABLE | {"range": And(eps > 0, 2 * eps < k)},
    shows=m <= Power(1 + 2 / (1 - MU), d),
)
def volume_lower_bound(p: Proof) -> None:
    p.let(a, eps / k)
    scale = p.have("the same μ", And(a > 0, a < HALF, Eq(entry_bounds.MU, MU)))
    p.obtain("the reduction", [A, B], reduction_achievable)
    same = congruent(x, Power(1 + 2 / (1 - x), d), entry_bounds.MU, MU)
    p.qed(p.use("volume", volume_entries, scale), p.use("", same, scale))


# Estimates that part k from ε in Alon's bound. Putting them into it gives the constant of the theorem.
SQUARE_BELOW = k**2 * (1 - eps) / eps**2
LOG_ABOVE = Ln(k) * (1 + 2 * Ln(1 / eps))
BOUND = ALON.subs(Ln(1 / mu), LOG_ABOVE).subs(1 / mu**2, SQUARE_BELOW).subs(n, m)
RATE = BOUND / (k**2 * Ln(m) / Ln(k))
RANGE = {"range": And(Nat(k), k >= 2, eps > 0, eps < 1, m >= 1)}


@theorem(
    "log-from-two",
    "Logarithms from 2 on",
    given={"given": x >= 2},
    shows=Ln(x) >= HALF,
)
def log_from_two(p: Proof) -> None:
    p.qed(log_bounds)


@theorem("log-of-inverse", "A tangent below ln(1/x)", given={"given": x > 0}, shows=Ln(1 / x) >= 1 - x)
def log_of_inverse(p: Proof) -> None:
    p.qed(log_bounds, log_inverse)


@theorem(
    "log-quotient",
    "The logarithm of a quotient",
    given={"given": And(x > 0, y > 0)},
    shows=Eq(Ln(x / y), Ln(x) - Ln(y)),
)
def log_quotient(p: Proof) -> None:
    p.qed(log_product(y=1 / y), log_inverse(x=y))


@theorem(
    "fraction-monotone",
    "A fraction grows with its numerator and falls with its denominator",
    given={"given": And(a >= 0, a <= b, y > 0, y <= x)},
    shows=a / x <= b / y,
)
def fraction_monotone(p: Proof) -> None:
    p.qed(p.have("the inverses", And(1 / x > 0, 1 / x <= 1 / y)))


@theorem(
    "short-route-small",
    "Alon's bound at μ = ε/(k − ε), in terms of k and ε",
    given=RANGE | {"entries": And(Eq(mu, MU), mu <= HALF)},
    shows=ALON.subs(n, m) >= BOUND,
)
def short_route_small(p: Proof) -> None:
    inverse = p.have("1/μ", And(mu > 0, Eq(1 / mu, k / eps - 1)))
    signs = p.have("signs", And(Ln(m) >= 0, Ln(1 / eps) >= 0), log_bounds(x=m), log_of_inverse(x=eps))
    below = p.use("1/μ is below k/ε", log_monotone(x=1 / mu, y=k / eps)[1], inverse)
    split = p.have("its logarithm", Ln(1 / mu) <= Ln(k) + Ln(1 / eps), below, log_product(x=k, y=1 / eps))
    log = p.have("with ln k as a factor", Ln(1 / mu) <= LOG_ABOVE, split, signs, log_from_two(x=k))
    positive = p.use("", log_from_two(x=1 / mu), inverse)
    square = p.have("the square", And(SQUARE_BELOW >= 0, (k / eps - 1) ** 2 >= SQUARE_BELOW))
    top, larger = SQUARE_BELOW * Ln(m), Ln(m) / mu**2
    tops = p.have("the numerators", And(top >= 0, top <= larger), square, inverse, signs)
    compare = fraction_monotone(a=top, b=larger, x=LOG_ABOVE, y=Ln(1 / mu))
    p.qed(p.use("the fractions", compare, tops, log, positive), signs, log_from_two(x=k))


LARGE = rank_bound_large.shows.rhs.subs(n, m)


@theorem(
    "short-route-large",
    "The same estimate where μ is at least 1/2, which happens only at k = 2",
    given=RANGE | {"entries": And(Eq(mu, MU), mu >= HALF)},
    shows=And(mu < 1, BOUND <= LARGE),
)
def short_route_large(p: Proof) -> None:
    cleared = p.have("ε is large", 3 * eps >= k)
    two = p.have("k = 2", Eq(k, 2), cleared)
    value = p.have("μ", And(mu < 1, Eq(mu * (2 - eps), eps)), two)
    inverse = p.have("1/(1 − μ)", And(1 / (1 - mu) >= 2, 1 / (1 - mu) - 1 <= eps / (1 - eps) / 2), value)
    log = Ln(1 / (1 - mu))
    tangents = log_bounds(x=1 / (1 - mu)), log_from_two(x=1 / (1 - mu))
    above = p.have("its logarithm", And(log > 0, log <= eps / (1 - eps) / 2), inverse, *tangents)
    tangent = p.use("ln(1/ε)", log_of_inverse(x=eps))
    product = p.have("", 1 + 2 * Ln(1 / eps) >= 1 / eps, tangent, two, cleared)
    below = p.have("the denominator", 1 / eps / 2 <= LOG_ABOVE, product, log_from_two(x=k))
    sign = p.have("sign", Ln(m) >= 0, log_bounds(x=m))
    top = SQUARE_BELOW * Ln(m)
    between = (1 - eps) * Ln(m) / eps / 2
    left = p.use(
        "", fraction_monotone(a=top, b=top, x=LOG_ABOVE, y=1 / eps / 2), below, p.have("", top >= 0, sign)
    )
    first = p.have("the left side", between >= BOUND, left, two, tangent, log_from_two(x=k))
    reciprocal = p.have("", 1 / log >= 2 * (1 - eps) / eps, above)
    p.qed(value, first, p.have("the right side", between <= LARGE, reciprocal, sign))


@theorem(
    "short-route",
    "The lower bound, with no condition on m",
    given=RANGE | {"sizes": Nat(d, m), "achievable": Achievable(d, m, k, eps)},
    shows=And(d >= Min(m / 2, BOUND), Implies(m * MU**2 > 1, d >= BOUND)),
)
def short_route(p: Proof) -> None:
    """The reduction gives an m×m matrix of rank at most d that is within μ = ε/(k − ε) of the identity."""
    p.let(mu, MU)
    sign = p.have("μ is positive", mu > 0)
    near = p.obtain("the reduction", [D], achievable_near_identity)
    weak = p.have("its other entries", NEAR["others"].subs(n, m), near[2](i, j))
    with p.show("large μ", Implies(mu >= HALF, d >= BOUND)) as large:
        estimate = p.use("in k and ε", short_route_large)
        p.qed(estimate, p.use("the rank bound", rank_bound_large(n=m), weak, estimate))
    with p.show("small μ", Implies(mu < HALF, d >= Min(m / 2, BOUND))) as small:
        estimate = p.use("in k and ε", short_route_small)
        p.qed(estimate, p.use("the rank bound", rank_bound_log(n=m), weak, sign))
    with p.show("small μ, many features", Implies(And(mu < HALF, m * MU**2 > 1), d >= BOUND)) as many:
        alon = p.use("Alon's bound", rank_bound_middle(n=m), weak, sign, p.have("", m * mu**2 > 1))
        p.qed(p.use("in k and ε", short_route_small), alon)
    p.qed(large, small, many)


PRINTED_CONDITION = eps > k * Sqrt(5 * k) / Sqrt(m)


@theorem(
    "printed-condition",
    "The paper's condition on ε puts μ above 1/√m",
    given=RANGE | {"condition": PRINTED_CONDITION},
    shows=m * MU**2 > 1,
)
def printed_condition(p: Proof) -> None:
    roots = p.have("the roots", And(Sqrt(m) > 0, Sqrt(5 * k) >= 1))
    cleared = p.have("cleared", eps * Sqrt(m) > k - eps, roots)
    p.qed(p.have("squared", eps**2 * m > (k - eps) ** 2, cleared))


@theorem(
    "thm-1.3",
    "Theorem 1.3: the lower bound",
    given=short_route.given,
    shows=And(
        d >= Min(m / 2, BOUND),
        Implies(PRINTED_CONDITION, d >= RATE * k**2 * Ln(m / k) / Ln(k)),
    ),
)
def thm_1_3(p: Proof) -> None:
    """The first inequality needs no condition on m. The second is (13), with its constant written out."""
    bounds = p.use("the short route", short_route)
    factor = RATE * k**2 / Ln(k)
    with p.show("(13)", Implies(PRINTED_CONDITION, d >= factor * Ln(m / k))) as printed:
        inside = p.use("μ is in range", printed_condition)
        log = p.use("ln k", log_from_two(x=k))
        rate = p.have("the constant is positive", RATE > 0, p.use("ln(1/ε)", log_of_inverse(x=eps)))
        growth = p.have("so is the growth in k", k**2 / Ln(k) >= 0, log)
        sign = p.have("and so is their product", factor >= 0, rate, growth)
        fewer = p.have("ln(m/k) is at most ln m", Ln(m / k) <= Ln(m), log_quotient(x=m, y=k), log)
        weaker = p.have("the printed bound is weaker", factor * Ln(m / k) <= BOUND, sign, fewer)
        p.qed(bounds, inside, weaker)
    p.qed(bounds, printed)
