"""Errata 1 to 3, on Theorem 1.3 and its proof. The theorem survives all three."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds, log_monotone
from ...library.conditions import subset
from ...library.selection import sparse_count
from ...library.sums import pigeonhole, sum_term
from ..framework.closed_form import closed_form, deviation
from ..probes.reduction import achievable_by_entries
from .formulas import GROWTH
from .turan_route import PRINTED, RATIO, SHARE, corollary_bound

M = symbols("M")
# The unit vector at the angle 2·arctan j.
FAN = Lambda((j, r), (Ind(Eq(r, 0)) * (1 - j**2) + Ind(Eq(r, 1)) * 2 * j) / (1 + j**2))
PRINTED_SETTING = {"sizes": And(Nat(m, k), k >= 2), **PRINTED}
REPAIRED_SETTING = PRINTED_SETTING | {"error": eps < 1}
GAP = {m: 200, k: 2, eps: Rational(3, 5)}


@theorem("plane-achievable", "With k = 2 and ε ≥ 1, two neurons hold any number of features")
@given(size=Nat(m), error=eps >= 1)
@shows(Achievable(2, m, 2, eps))
def plane_achievable(p: Proof) -> None:
    """Take unit vectors, no two parallel, and probes of half their length. The error is below 1/2 + 1/2."""
    p.exhibit({A: FAN, B: Lambda((j, r), A(j, r) / 2)})
    size = Abs(deviation(i, j, A, B, 2))
    with p.show("each entry", All((i, j), m, And(size <= HALF, Implies(Ne(i, j), size < HALF)))) as entries:
        p.let(x, ((1 + i * j) ** 2 - (i - j) ** 2) / (1 + i**2) / (1 + j**2))
        p.have("the cosine", Eq(dot(A(i), A(j), 2), x))
        p.have("never opposite", x > -1)
        with p.case(Eq(i, j)):
            p.have("unit length", Eq(x, 1))
        with p.otherwise():
            p.have("different slopes", And((i - j) ** 2 > 0, x < 1))
    with p.show("each support", ForAll(T, Implies(subset(T, 2), All(i, m, Sum(j, m, T(j) * size) < eps)))):
        p.let(f, Lambda(j, T(j) * (HALF - size)))
        p.use("count its features", sparse_count)
        each = p.have("each has slack", All(j, m, f(j) >= 0), entries(i, j), p[Binary(T, m)](j))
        with p.case(Sum(j, m, T(j)) > 1):
            p.obtain("a feature other than i", [l], pigeonhole(f=T, g=unit(i), n=m))
            p.calc("<", f(l), entries(i, l), start=0)
            p.calc("≤", Sum(j, m, f(j)), sum_term(f=f, n=m, t=l), each)
        with p.otherwise():
            p.summed("one feature errs by 1/2 at most", each)
    p.have("the worst case", Recovers(A, B, 2, m, 2, eps), closed_form(A=A, B=B, d=2, k=2))


LARGE_M = And(Nat(d), *PRINTED_SETTING.values(), m >= M, Achievable(d, m, k, eps))
BOUND_13 = ForAll((d, m, k), Implies(LARGE_M, d >= c * GROWTH))
omega_holds = define((c, M), BOUND_13, "(13) holds at the tolerance {eps} with the constant {c}, for m ≥ {M}")
# The weakest reading of Ω: for this ε some constant serves, at least from some m on.
OMEGA = Exists((c, M), And(c > 0, omega_holds()))


@theorem("omega-needs-small-error", "From ε = 1 on, no constant makes (13) true", given={"error": eps >= 1})
@shows(Not(OMEGA))
def omega_needs_small_error(p: Proof) -> None:
    """At k = 2 the bound grows like ln m, while two neurons are enough."""
    p.obtain("the constant", [c, M], p.suppose_not())
    far = 2 * Exp(Ln(2) / c)
    p.let(m, Ceil(Max(Max(M, 49), far)))
    p.have("many features", And(Nat(m), m >= M, m >= 49, m >= far))
    p.have("the theorem's hypothesis holds", And(Sqrt(m) >= 7, PRINTED["enough features"].subs(k, 2)))
    p.have("two neurons are enough", Achievable(2, m, 2, eps), plane_achievable)
    p.use("so the bound is at most 2", p[omega_holds()](2, m, 2))
    p.have("yet ln m is large", And(Ln(2) > 0, Ln(m / 2) >= Ln(2) / c), log_monotone(x=far / 2, y=m / 2))


@theorem("erratum-1", "Theorem 1.3 needs ε < 1", shows=Refuted(ForAll(eps, Implies(eps > 0, OMEGA))))
def erratum_1(p: Proof) -> None:
    """Refuted: that for every ε > 0, (13) holds with some constant c > 0 for all k ≥ 2 and all large m.

    At ε = 1 and k = 2, two neurons hold any number of features. At k = 1, (13) divides by ln 1 = 0.
    The repair is to assume k ≥ 2 and ε < 1, as `thm-1.3` does.
    """
    p.exhibit({eps: 1})
    p.have("no constant serves", Not(OMEGA), omega_needs_small_error(eps=eps))


@refutation("erratum-2", "The hypotheses of Theorem 1.3 do not give those of Corollary 3.2")
@given(REPAIRED_SETTING)
@fails(eps / k < (1 - eps) / 2, at=GAP)
def erratum_2(p: Proof) -> None:
    """Refuted: that the theorem's hypotheses give ε/k < (1 − ε)/2, which Corollary 3.2 needs in (26).

    This is a gap in the proof only. The paper's route stands for ε < k/(k + 2) (`thm-1.3-turan`), and a
    shorter route covers every ε < 1 (`thm-1.3`).
    """
    p.have("the theorem's hypothesis holds", PRINTED["enough features"])


@refutation("erratum-3", "The size of the submatrices is not a whole number", given=REPAIRED_SETTING)
@fails(Nat(SHARE), at=GAP)
def erratum_3(p: Proof) -> None:
    """Refuted: that r = m/(4k + 1), the size of the submatrices in (26), is a natural number.

    The repair is to round r up, and then to keep Turán's r − 1 in (28), as `thm-1.3-turan` does.
    """
    p.have("the theorem's hypothesis holds", PRINTED["enough features"])


# The paper's α stands where Corollary 3.2 has 1/16.
POSITIVE_LOGS = And(Nat(d), *REPAIRED_SETTING.values(), RATIO > 1, Achievable(d, m, k, eps))
BOUND_29 = ForAll((d, m, k, eps), Implies(POSITIVE_LOGS, d > 16 * alpha * corollary_bound(SHARE)))
holds_29 = define(alpha, BOUND_29, "(29) holds with the constant {alpha} where its logarithms are positive")


@theorem("bound-29-unbounded", "Outside the range of Corollary 3.2, (29) fails for every constant")
@shows(Refuted(Exists(alpha, And(alpha > 0, holds_29()))))
def bound_29_unbounded(p: Proof) -> None:
    """At k = 2 the denominator of (29) tends to 0 as ε rises to 2/3, while d = m is always enough."""
    p.obtain("the constant", [alpha], p.suppose_not())
    p.write(k, 2)
    p.let({m: 200, x: Min(1, alpha / 400), eps: 2 / (3 + x)})
    small = p.have("x is small", And(x > 0, x <= 1, 400 * x <= alpha))
    error = p.have("ε is just below 2/3", And(eps >= HALF, eps < 1, Eq(RATIO, 1 + x)), small)
    p.have("the theorem's hypothesis holds", And(Nat(m), Sqrt(m) >= 14, PRINTED["enough features"]))
    p.let(A, Lambda((j, r), Ind(Eq(r, j))))
    p.use("a neuron for each feature", achievable_by_entries(A=A, B=A, d=m, a=eps / k))
    p.use("so the right side is below m", p[holds_29()](m, m, k, eps))
    bottom = p.have("a small denominator", And(Ln(RATIO) > 0, Ln(RATIO) <= x), log_bounds(x=RATIO))
    top = p.have("a large numerator", Ln(SHARE) >= HALF, log_bounds(x=SHARE))
    p.let(y, alpha * Ln(SHARE) / Ln(RATIO))
    quotient = p.have("a large quotient", y >= m, bottom, top, small)
    p.calc("≥", y * (1 + x) ** 2, error, start=y * RATIO**2, why="yet the right side is large")
    p.calc("≥", y, quotient)
