"""Theorem 1.3 by the paper's own route: submatrices, Turán's theorem and the pigeonhole principle."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.near_identity import POWER, SCALED, rank_bound, rank_of_product, rank_rows_scaled
from ...library.ranks import rank_of_submatrix
from ...library.turan import listed
from ..framework.closed_form import recovery_entries
from .entry_bounds import entry, near_identity
from .formulas import GROWTH
from .interference import RECOVERY, has_pair, interference_graph, interference_is_rare
from .rank_bound import cor_3_2

GRAM, SUBMATRIX = Lambda((i, j), entry(i, j)), Lambda((i, j), entry(f(i), f(j)))
SHARE, RATIO = m / (4 * k + 1), k * (1 - eps) / eps
# The paper's ε > k^(3/2)·√5/√m.
PRINTED = {"features": m >= 1, "enough features": eps > Sqrt(5 * k**3) / Sqrt(m)}
# Corollary 3.2 needs ε/k < (1 − ε)/2, which the paper does not check.
COVERED = PRINTED | {"small error": eps < k / (k + 2)}
PAIR = has_pair(GRAM, eps / k)
SMALL = off_diagonal(Abs(C(i, j)) < eps / k, r)
QUIET = {"rank": RankAtMost(C, r, d), "diagonal": All(i, r, C(i, i) >= 1 - eps), "others": SMALL}
IN_RANGE = And(eps > 0, eps < 1, (1 - eps) / Sqrt(r) < eps / k, eps / k < (1 - eps) / 2)
# The right side of (26), (27) and (29): Corollary 3.2 with γ = 1 − ε and ε/k for its ε.
corollary_bound = define(x, cor_3_2.shows.rhs.xreplace({gamma: 1 - eps, eps: eps / k, n: x}))
# Simpler quantities that bound the two logarithms of (29), each in the safe direction.
TOP, BOTTOM = Ln(m / k) / 2, Ln(k) * Ln(2 / eps) / Ln(2)
CONSTANT = corollary_bound(SHARE).xreplace({Ln(SHARE): TOP, Ln(RATIO): BOTTOM}) / GROWTH


@theorem("quiet-submatrix", "The submatrix of features that do not interfere")
@given(RECOVERY, list=listed(f, r), quiet=Not(PAIR))
@shows(QUIET, where={C: SUBMATRIX})
def quiet_submatrix(p: Proof) -> None:
    """It inherits the rank and the large diagonal of BᵀA."""
    p.let(D, GRAM)
    p.have("its rank", QUIET["rank"], rank_of_submatrix(M=D, n=r), rank_of_product(n=m))
    p.have("its diagonal", QUIET["diagonal"], recovery_entries(f(i), f(i)))


@theorem("turan-route-range", "The hypotheses of Corollary 3.2 hold for the submatrices")
@given(sparsity=k >= 1, **COVERED, size=r >= SHARE)
@shows({"range": IN_RANGE, "many features": eps**2 * m > 5 * k**3})
def turan_route_range(p: Proof) -> None:
    """Square the paper's hypothesis, and use 4k + 1 ≤ 5k."""
    cleared = p.have("clear the root", And(eps > 0, r > 0, eps * Sqrt(m) > Sqrt(5 * k**3)))
    squared = p.have("square", eps**2 * m > 5 * k**3, cleared)
    wide = p.have("the submatrices are wide", m <= 5 * k * r)
    large = p.have("so r is large", eps**2 * r > k**2, squared, wide)
    root = p.have("take roots", eps * Sqrt(r) > k, large)
    p.have("the lower end", (1 - eps) / Sqrt(r) < eps / k, root)


@theorem("submatrix-interferes", "In few dimensions, any r features hold an interfering pair")
@given(RECOVERY, COVERED, size=And(Nat(r), r >= SHARE), list=listed(f, r))
@given(few_dimensions=d < corollary_bound(r))
@shows(PAIR, eq=26)
def submatrix_interferes(p: Proof) -> None:
    """Otherwise Corollary 3.2 gives their submatrix a rank above d."""
    p.suppose_not()
    p.let({C: SUBMATRIX, x: eps / k})
    p.have("the submatrix", QUIET, quiet_submatrix)
    p.have("the range", And(IN_RANGE, r > 0, Eq((1 - eps) / x, RATIO)), turan_route_range)
    p.use("Corollary 3.2", cor_3_2(C=C, n=r, gamma=1 - eps, eps=x))
    p.have("that is", d >= corollary_bound(r), congruent(y, y**2 * Ln(r) / Ln(y), (1 - eps) / x, RATIO))


@theorem("quiet-features", "Some ⌈m/(4k + 1)⌉ features do not interfere")
@given(RECOVERY, features=m >= 1, size=Eq(r, Ceil(SHARE)))
@shows(And(Nat(r), r >= 1, r >= SHARE, Exists(f, And(listed(f, r), Not(PAIR)))))
def quiet_features(p: Proof) -> None:
    """If any r features held an interfering pair, then 2k would interfere with one probe."""
    p.have("r is rounded up", And(Nat(r), r >= SHARE, r >= 1, (r - 1) * (4 * k + 1) < m))
    p.let(C, GRAM)
    with p.suppose("suppose any r hold a pair", ForAll(f, Implies(listed(f, r), PAIR))):
        p.obtain("a crowded row", [s], interference_graph(C=C, x=eps / k))
        p.use("which no probe tolerates", interference_is_rare(s))


@theorem("thm-1.3-turan", "Theorem 1.3 by the paper's route", given=RECOVERY | COVERED)
@shows(d >= corollary_bound(SHARE))
def theorem_1_3_turan(p: Proof) -> None:
    """In fewer dimensions any r features hold an interfering pair, yet by Turán's theorem some r do not.

    This route needs ε < k/(k + 2), which the paper does not state. Any α below 1/16 gives the strict (29).
    """
    p.let(r, Ceil(SHARE))
    p.have("the size of the submatrices", And(Nat(r), r >= SHARE), quiet_features)
    with p.suppose("suppose the dimensions are few", d < corollary_bound(r), eq=27):
        p.obtain("features that do not interfere", [f], And(listed(f, r), Not(PAIR)), quiet_features)
        p.have("yet two of them do", PAIR, submatrix_interferes)
    inside = p.have("the range", IN_RANGE, turan_route_range)
    p.have("the denominator is positive", And(RATIO > 2, Ln(RATIO) > 0), inside)
    p.calc("≥", corollary_bound(r))
    p.calc("≥", corollary_bound(SHARE), why="undo the rounding", eq=29)


@theorem("turan-route", "The paper's route with the exact rank bound")
@given(RECOVERY, POWER, features=m >= 1, error=eps < 1)
@shows(rank_bound.shows.subs(n, r), where={r: Ceil(SHARE), mu: eps / (k * (1 - eps))})
def turan_route(p: Proof) -> None:
    """Some ⌈m/(4k + 1)⌉ features do not interfere, and their submatrix obeys the rank bound for every t."""
    p.have("the size of the submatrix", And(Nat(r), r >= 1), quiet_features(r=r))
    p.obtain("features that do not interfere", [f], And(listed(f, r), Not(PAIR)), quiet_features(r=r))
    p.let({C: SUBMATRIX, D: SCALED})
    p.have("their submatrix", QUIET, quiet_submatrix(r=r))
    p.have("scale its rows", near_identity(mu, r), rank_rows_scaled(C=C, n=r, gamma=1 - eps, eps=eps / k))
    p.use("the rank bound", rank_bound(D=D, n=r, mu=mu))


@theorem("thm-1.3-turan-omega", "Theorem 1.3 by the paper's route, with the constant in its Ω")
@given(sizes=RECOVERY["sizes"], sparsity=k >= 2, achievable=Achievable(d, m, k, eps), **COVERED)
@shows(d >= CONSTANT * GROWTH, eq=20)
def theorem_1_3_turan_omega(p: Proof) -> None:
    """Estimate both logarithms of (29). The factor in front of k²·ln(m/k)/ln k then depends on ε alone."""
    inside = p.use("the range", turan_route_range(r=SHARE))
    large = p.have("ε is small, so m is large", And(5 * eps**2 <= k**2, m >= 25 * k), inside["many features"])
    wide = p.have("against 4k + 1", m * k >= (4 * k + 1) ** 2, large)
    square = p.have("so r² ≥ m/k", And(1 <= m / k, m / k <= SHARE**2), wide, large)
    logs = p.have("in logarithms", And(0 <= Ln(m / k), Ln(m / k) <= Ln(SHARE**2)), square)
    top = p.have("the numerator", And(0 <= TOP, TOP <= Ln(SHARE)), logs)
    ratio = p.have("the ratio", And(RATIO > 2, RATIO <= k / eps), inside["range"])
    signs = p.have("signs", And(Ln(RATIO) > 0, Ln(2) > 0, Ln(k) >= Ln(2), Ln(1 / eps) > 0, Ln(2 / eps) > 0))
    with p.show("the denominator", Ln(RATIO) <= BOTTOM) as bottom:
        p.calc("≤", Ln(k / eps), ratio)
        p.calc("≤", Ln(k) * (Ln(2) + Ln(1 / eps)) / Ln(2), signs)
        p.calc("=", BOTTOM)
    p.obtain("matrices that recover", [A, B], p["achievable"])
    p.let({x: BOTTOM, y: RATIO**2 / 16})
    p.calc("≥", corollary_bound(SHARE), theorem_1_3_turan)
    p.calc("=", y * Ln(SHARE) / Ln(RATIO))
    p.calc("≥", y * TOP / x, top, bottom)
    p.calc("=", CONSTANT * GROWTH)
