"""Theorem 1.3 by the paper's own route: submatrices, Turán's theorem and the pigeonhole principle."""

from typing import Any

from sympy import false

from ...algebra import (
    Abs, Achievable, All, And, Ceil, Eq, Exists, Implies, Lambda, Ln, Nat, Not, Proof, RankAtMost, Sqrt,
    congruent, theorem,
)  # fmt: skip
from ...library.analysis import log_monotone, log_product
from ...library.conditions import off_diagonal
from ...library.logarithms import log_positive
from ...library.near_identity import POWER, rank_bound, rank_of_product, rank_rows_scaled
from ...library.ranks import rank_of_submatrix
from ...library.turan import listed
from ..framework.closed_form import recovery_entries
from ..symbols import A, B, a, d, eps, f, gamma, i, j, k, m, mu, n, r, x, y
from .interference import (
    GRAM, RECOVERY, entry, every_list_has_pair, has_pair, interference_graph, interference_is_rare,
)  # fmt: skip
from .rank_bound import cor_3_2
from .short_route import fraction_monotone

SUBMATRIX = Lambda((i, j), entry(f(i), f(j)))
SHARE = m / (4 * k + 1)
RATIO = k * (1 - eps) / eps
# The paper's ε > k^(3/2)·√5/√m.
PRINTED = {"features": m >= 1, "enough features": eps > Sqrt(5 * k**3) / Sqrt(m)}
# Corollary 3.2 needs ε/k < (1 − ε)/2, which the paper does not check.
COVERED = PRINTED | {"small error": eps < k / (k + 2)}


def corollary_bound(size: Any) -> Any:
    """The right side of (26), (27) and (29): Corollary 3.2 with γ = 1 − ε and ε/k for its ε."""
    return cor_3_2.shows.rhs.xreplace({gamma: 1 - eps, eps: eps / k, n: size})


@theorem(
    "quiet-submatrix",
    "The submatrix of features that do not interfere",
    given=RECOVERY | {"list": listed(f, r), "quiet": Not(has_pair(entry, f, eps / k))},
    shows=And(
        RankAtMost(SUBMATRIX, r, d),
        All(i, r, entry(f(i), f(i)) >= 1 - eps),
        off_diagonal(Abs(entry(f(i), f(j))) < eps / k, r),
    ),
)
def quiet_submatrix(p: Proof) -> None:
    rank = p.use("its rank", rank_of_submatrix(M=GRAM, n=r), rank_of_product(n=m))
    diagonal = p.have(
        "(21)",
        All(i, r, entry(f(i), f(i)) >= 1 - eps),
        p.use("", recovery_entries)(f(i), f(i)),
        p["list"][0](i),
    )
    p.qed(rank, diagonal, p.have("the others", off_diagonal(Abs(entry(f(i), f(j))) < eps / k, r), p["quiet"]))


@theorem(
    "turan-route-range",
    "The hypotheses of Corollary 3.2 hold for the submatrices",
    given={"sparsity": k >= 1, **COVERED, "size": r >= SHARE},
    shows=And(eps > 0, eps < 1, (1 - eps) / Sqrt(r) < eps / k, eps / k < (1 - eps) / 2),
)
def turan_route_range(p: Proof) -> None:
    root = p.have("", And(eps > 0, eps * Sqrt(m) > Sqrt(5 * k**3)))
    squared = p.have("square the hypothesis", eps**2 * m > 5 * k**3, root)
    wide = p.have("4k + 1 ≤ 5k", m <= 5 * k * r, p.have("", r > 0))
    large = p.have("so r is large", eps**2 * r > k**2, squared, wide)
    lower = p.have(
        "the lower end",
        (1 - eps) / Sqrt(r) < eps / k,
        p.have("", And(r > 0, eps * Sqrt(r) > k), large, root[0]),
        root[0],
    )
    upper = p.have("the upper end", And(eps < 1, eps / k < (1 - eps) / 2))
    p.qed(root[0], lower, upper)


@theorem(
    "turan-route-substitution",
    "Corollary 3.2's bound at γ = 1 − ε and x = ε/k",
    given={"given": And(k >= 1, eps > 0, Eq(x, eps / k), x < (1 - eps) / 2)},
    shows=Eq(cor_3_2.shows.rhs.xreplace({gamma: 1 - eps, eps: x, n: r}), corollary_bound(r)),
)
def bound_substituted(p: Proof) -> None:
    inverse = p.have("invert x", Eq(1 / x, k / eps))
    p.qed(inverse, p.use("the same logarithm", congruent(y, 1 / Ln(y), (1 - eps) / x, RATIO), inverse))


@theorem(
    "submatrix-interferes",
    "Equation (26): in few dimensions, any r features hold an interfering pair",
    given=RECOVERY
    | COVERED
    | {"size": And(Nat(r), r >= SHARE), "list": listed(f, r), "few dimensions": d < corollary_bound(r)},
    shows=has_pair(entry, f, eps / k),
)
def submatrix_interferes(p: Proof) -> None:
    with p.show("suppose not", Implies(Not(has_pair(entry, f, eps / k)), false)) as quiet:
        submatrix = p.use("the submatrix", quiet_submatrix)
        inside = p.use("the range", turan_route_range)
        rank = p.use(
            "Corollary 3.2",
            cor_3_2(C=SUBMATRIX, n=r, gamma=1 - eps, eps=eps / k),
            submatrix,
            inside,
            p.have("", r >= 1),
        )
        p.qed(rank, p.use("", bound_substituted(x=eps / k), inside))
    p.qed(quiet)


@theorem(
    "share-rounded-up",
    "The size of the submatrices",
    given={"sizes": And(Nat(m, k), m >= 1), "size": Eq(r, Ceil(SHARE))},
    shows=And(Nat(r), r >= 1, r >= SHARE, (r - 1) * (4 * k + 1) < m),
)
def rounded_up(p: Proof) -> None:
    sign = p.have("", SHARE > 0)
    whole = p.have("a whole number", And(Nat(r), r >= SHARE, r - 1 < SHARE), sign)
    p.qed(whole, p.have("", r >= 1, whole[0], whole[1], sign))


@theorem(
    "product-monotone",
    "Multiplying an inequality",
    given={"given": And(a >= 0, x <= y)},
    shows=a * x <= a * y,
)
def scale(p: Proof) -> None:
    p.qed()


@theorem(
    "thm-1.3-turan",
    "Theorem 1.3 by the paper's route",
    given=RECOVERY | COVERED,
    shows=d >= corollary_bound(SHARE),
)
def theorem_1_3_turan(p: Proof) -> None:
    """In fewer dimensions any r features hold an interfering pair, and then 2k interfere with one probe.

    This route needs ε < k/(k + 2), which the paper does not state. Any α below 1/16 gives the strict (29).
    """
    p.let(r, Ceil(SHARE))
    size = p.use("round up", rounded_up)
    with p.show("(27)", Implies(d < corollary_bound(r), false)) as too_few:
        with p.show("any r features hold a pair", every_list_has_pair(entry, eps / k)) as pairs:
            p.use("(26)", submatrix_interferes, size)
        crowded = p.use("(28)", interference_graph(C=GRAM, x=eps / k), pairs, size)
        p.qed(crowded, p.use("(23)", interference_is_rare))
    factor = corollary_bound(r) / Ln(r)
    inside = p.use("the range", turan_route_range, size)
    log = p.use("the logarithm is positive", log_positive(x=RATIO)[1], inside[0], inside[3])
    sign = p.have("so is the factor before ln r", factor >= 0, log, hint=[RATIO])
    grows = p.use("rounding up only helps", log_monotone(x=SHARE, y=r)[1], size)
    weaker = p.use("undo the rounding", scale(a=factor, x=Ln(SHARE), y=Ln(r)), sign, grows)
    p.have("(29)", d >= corollary_bound(SHARE), too_few, weaker)


@theorem(
    "turan-route",
    "The paper's route with the exact rank bound",
    given=RECOVERY | POWER | {"features": m >= 1, "error": eps < 1},
    shows=rank_bound.shows.xreplace({n: Ceil(SHARE), mu: eps / (k * (1 - eps))}),
)
def turan_route(p: Proof) -> None:
    """Some ⌈m/(4k + 1)⌉ features do not interfere, and their submatrix obeys the rank bound for every t."""
    count = Ceil(SHARE)
    size = p.use("round up", rounded_up(r=count))
    rare = p.use("(23)", interference_is_rare)
    quiet = And(listed(f, r), Not(has_pair(entry, f, eps / k))).xreplace({r: count})
    p.obtain(
        "features that do not interfere",
        [f],
        p.have("(28)", Exists(f, quiet), interference_graph(C=GRAM, x=eps / k, r=count), rare, size),
    )
    submatrix = p.use("their submatrix", quiet_submatrix(r=count))
    scaled = p.use(
        "scale its rows", rank_rows_scaled(C=SUBMATRIX, n=count, gamma=1 - eps, eps=eps / k), submatrix
    )
    unit = Lambda((i, j), entry(f(i), f(j)) / entry(f(i), f(i)))
    level = eps / (k * (1 - eps))
    others = p.have("", off_diagonal(Abs(unit(i, j)) <= level, count), scaled[2](i, j))
    p.use("the rank bound", rank_bound(D=unit, n=count, mu=level), scaled, others, size)


def growth(m: Any = m, k: Any = k) -> Any:
    """What stands inside the Ω of (13)."""
    return k**2 * Ln(m / k) / Ln(k)


# Each logarithm of (29), and the simpler quantity that bounds it in the safe direction.
SIMPLER = {Ln(SHARE): Ln(m / k) / 2, Ln(RATIO): Ln(k) * Ln(2 / eps) / Ln(2)}
CONSTANT = corollary_bound(SHARE).xreplace(SIMPLER) / growth()


@theorem(
    "turan-route-numerator",
    "The numerator of (29), against ln(m/k)",
    given={"sparsity": k >= 1, **COVERED},
    shows=And(Ln(m / k) >= 0, Ln(SHARE) >= SIMPLER[Ln(SHARE)]),
)
def numerator_simplified(p: Proof) -> None:
    root = p.have("", And(eps > 0, eps * Sqrt(m) > Sqrt(5 * k**3)))
    squared = p.have("square the hypothesis", eps**2 * m > 5 * k**3, root)
    small = p.have("", 5 * eps**2 <= k**2, p.have("", 3 * eps <= k), root[0])
    large = p.have("m is large", m >= 25 * k, squared, small)
    square = p.have("so r² ≥ m/k", m / k <= SHARE**2, p.have("", m * k >= (4 * k + 1) ** 2, large))
    logs = p.use("in logarithms", log_monotone(x=m / k, y=SHARE**2)[1], square)
    p.qed(logs, p.use("", log_product(x=SHARE, y=SHARE)), p.use("", log_positive(x=m / k)[0], large))


@theorem(
    "turan-route-denominator",
    "The denominator of (29), against ln k",
    given={"sparsity": k >= 2, "error": And(eps > 0, eps / k < (1 - eps) / 2)},
    shows=And(Ln(RATIO) > 0, Ln(RATIO) <= SIMPLER[Ln(RATIO)]),
)
def denominator_simplified(p: Proof) -> None:
    """ln(k/ε) = ln k + ln(1/ε), and ln k/ln 2 ≥ 1 may multiply the second term."""
    error = p.have("", And(eps < 1, RATIO > 2))
    split = p.have(
        "split it",
        Ln(RATIO) <= Ln(k) + Ln(1 / eps),
        p.use("", log_monotone(x=RATIO, y=k / eps)[1], error),
        log_product(x=k, y=1 / eps),
    )
    signs = p.have(
        "signs",
        And(Ln(2) > 0, Ln(k) >= Ln(2), Ln(1 / eps) >= 0),
        log_positive(x=2)[1],
        log_monotone(x=2, y=k)[1],
        p.use("", log_positive(x=1 / eps)[0], error),
    )
    bound = p.have(
        "merge again", Ln(RATIO) <= SIMPLER[Ln(RATIO)], split, signs, p.use("", log_product(x=2, y=1 / eps))
    )
    p.qed(bound, p.use("", log_positive(x=RATIO)[1], error))


@theorem(
    "thm-1.3-turan-omega",
    "Theorem 1.3 by the paper's route, with the constant in its Ω",
    given={"sizes": RECOVERY["sizes"], "sparsity": k >= 2, "achievable": Achievable(d, m, k, eps), **COVERED},
    shows=d >= CONSTANT * growth(),
)
def theorem_1_3_turan_omega(p: Proof) -> None:
    """The factor in front of k²·ln(m/k)/ln k depends on ε alone."""
    inside = p.use("the range", turan_route_range(r=SHARE))
    top = p.use("the numerator", numerator_simplified, inside)
    bottom = p.use("the denominator", denominator_simplified, inside)
    exact, simple = Ln(SHARE) / Ln(RATIO), SIMPLER[Ln(SHARE)] / SIMPLER[Ln(RATIO)]
    fraction = fraction_monotone(a=SIMPLER[Ln(SHARE)], b=Ln(SHARE), x=SIMPLER[Ln(RATIO)], y=Ln(RATIO))
    logs = [p.use("", log_positive(x=above_one)[1], inside[0], inside[1]) for above_one in (2, k, 2 / eps)]
    quotient = p.have("their quotient", exact >= simple, p.use("", fraction, top, bottom), *logs)
    sign = p.have("", RATIO**2 >= 0, hint=[RATIO])
    scaled = p.use("", scale(a=RATIO**2, x=simple, y=exact), quotient, sign)
    p.obtain("matrices that recover", [A, B], p["achievable"])
    p.have("(13), (20)", d >= CONSTANT * growth(), p.use("(29)", theorem_1_3_turan), scaled)
