"""Errata 1 to 3, on Theorem 1.3 and its proof. The theorem survives all three."""

from typing import Any

from sympy import Rational, false, symbols

from ...algebra import (
    Abs, Achievable, All, And, Ceil, Eq, Exists, Exp, ForAll, Implies, Ind, Lambda, Ln, Max, Min, Nat, Ne,
    Not, Proof, Recovers, Refuted, Sqrt, Sum, congruent, dot, refutation, theorem, unit,
)  # fmt: skip
from ...library.analysis import exp_positive, log_bounds, log_exp, log_monotone
from ...library.logarithms import log_positive
from ...library.sums import pigeonhole, sum_term
from ..framework.closed_form import EVERY_SUPPORT, T, closed_form, deviation
from ..symbols import A, B, alpha, c, d, eps, i, j, k, l, m, r, x, y
from .rank_bound import HALF
from .short_route import identity_achievable
from .turan_route import PRINTED, RATIO, SHARE, corollary_bound, growth, scale

start = symbols("M")
# The unit vector at the angle 2·arctan j.
FAN = Lambda((j, r), (Ind(Eq(r, 0)) * (1 - j**2) + Ind(Eq(r, 1)) * 2 * j) / (1 + j**2))
HALF_FAN = Lambda((j, r), FAN(j, r) / 2)
PRINTED_SETTING = {"sizes": And(Nat(m, k), k >= 2), **PRINTED}


@theorem(
    "plane-directions",
    "Unit vectors of the plane, no two of them parallel",
    given={"indices": And(i >= 0, j >= 0)},
    shows=And(Eq(dot(FAN(i), FAN(i), 2), 1), Implies(Ne(i, j), Abs(dot(FAN(i), FAN(j), 2)) < 1)),
)
def plane_directions(p: Proof) -> None:
    def cosine(i: Any, j: Any) -> Any:
        return ((1 + i * j) ** 2 - (i - j) ** 2) / (1 + i**2) / (1 + j**2)

    signs = p.have("", And(1 + i**2 > 0, 1 + j**2 > 0))
    value = p.have("the inner product", Eq(dot(FAN(i), FAN(j), 2), cosine(i, j)))
    apart = p.have("", Implies(Ne(i, j), (i - j) ** 2 > 0))
    below = p.have("not equal", Implies(Ne(i, j), cosine(i, j) < 1), apart, signs)
    above = p.have("not opposite", cosine(i, j) > -1, signs)
    one = p.have(
        "unit length",
        Eq(dot(FAN(i), FAN(i), 2), 1),
        p.have("", Eq(dot(FAN(i), FAN(i), 2), cosine(i, i))),
        signs[0],
    )
    p.qed(one, value, below, above)


@theorem(
    "half-probes",
    "Probes of half length on unit vectors that are not parallel",
    given={
        "sizes": Nat(d, m),
        "error": eps >= 1,
        "entries": All(
            (i, j), m, And(Abs(deviation(i, j)) <= HALF, Implies(Ne(i, j), Abs(deviation(i, j)) < HALF))
        ),
    },
    shows=Recovers(A, B, d, m, 2, eps),
)
def half_probes(p: Proof) -> None:
    """Of two active features at most one is the probe's own, so the error stays below 1/2 + 1/2."""
    with p.show("every support", EVERY_SUPPORT.xreplace({k: 2})) as every:
        binary, slack = every.assumptions[0], Lambda(j, T(j) * (HALF - Abs(deviation(i, j))))
        count = p.sum("", j, m, Eq(Ind(Ne(T(j), 0)), T(j)), binary(j))
        each = p.have("each feature has slack", All(j, m, slack(j) >= 0), binary(j), p["entries"](i, j)[0])
        with p.show(
            "with two features, one has some", Implies(Sum(j, m, T(j)) > 1, Sum(j, m, slack(j)) > 0)
        ) as two:
            p.obtain("a feature other than i", [l], pigeonhole(f=T, g=unit(i), n=m))
            some = p.have("", slack(l) > 0, binary(l), p["entries"](i, l)[1])
            p.qed(some, p.use("", sum_term(f=slack, n=m, t=l), each))
        p.qed(count, two, p.summed("", each))
    p.qed(every, closed_form(k=2))


@theorem(
    "plane-achievable",
    "With k = 2 and ε ≥ 1, two neurons hold any number of features",
    given={"size": Nat(m), "error": eps >= 1},
    shows=Achievable(2, m, 2, eps),
)
def plane_achievable(p: Proof) -> None:
    size = Abs(deviation(i, j, FAN, HALF_FAN, 2))
    with p.show("entries", All((i, j), m, And(size <= HALF, Implies(Ne(i, j), size < HALF)))) as entries:
        p.let(x, dot(FAN(i), FAN(j), 2))
        directions = p.use("", plane_directions)
        own = p.have(
            "", Implies(Eq(i, j), Eq(x, 1)), directions[0], congruent(y, dot(FAN(i), FAN(y), 2), i, j)
        )
        p.qed(own, directions[1])
    p.qed(p.use("recovery", half_probes(A=FAN, B=HALF_FAN, d=2), entries), witness=[FAN, HALF_FAN])


def omega_holds(c: Any, start: Any) -> Any:
    given = And(Nat(d), *PRINTED_SETTING.values(), m >= start, Achievable(d, m, k, eps))
    return ForAll((d, m, k), Implies(given, d >= c * growth()))


# The weakest reading of Ω: for this ε some constant serves, at least from some m on.
OMEGA = Exists((c, start), And(c > 0, omega_holds(c, start)))


@theorem(
    "omega-needs-small-error",
    "From ε = 1 on, no constant makes (13) true",
    given={"error": eps >= 1},
    shows=Not(OMEGA),
)
def omega_needs_small_error(p: Proof) -> None:
    """At k = 2 the bound grows like ln m, while two neurons are enough."""
    with p.show("suppose one does", Implies(OMEGA, false)) as absurd:
        constant = p.obtain("the constant", [c, start], absurd.assumptions[0])
        far = 2 * Exp(Ln(2) / c)
        p.let(x, Ceil(Max(Max(start, 49), far)))
        large = p.have("many features", And(Nat(x), x >= start, x >= 49, x >= far))
        allowed = p.have(
            "the hypothesis holds",
            PRINTED["enough features"].xreplace({m: x, k: 2}),
            p.have("", Sqrt(x) >= 7, large[2]),
        )
        bound = p.use(
            "(13) at d = 2", constant[1](2, x, 2), large, allowed, p.use("", plane_achievable(m=x), large)
        )
        log = p.have(
            "yet ln m is large",
            Ln(x / 2) >= Ln(2) / c,
            p.use("", log_monotone(x=far / 2, y=x / 2)[1], large, exp_positive(x=Ln(2) / c)),
            log_exp(x=Ln(2) / c)[0],
        )
        p.qed(bound, log, log_positive(x=2)[1])
    p.qed(absurd)


@theorem("erratum-1", "Theorem 1.3 needs ε < 1", shows=Refuted(ForAll(eps, Implies(eps > 0, OMEGA))))
def erratum_1(p: Proof) -> None:
    """Refuted: that for every ε > 0, (13) holds with some constant c > 0 for all k ≥ 2 and all large m.

    At ε = 1 and k = 2, two neurons hold any number of features. At k = 1, (13) divides by ln 1 = 0.
    The repair is to assume k ≥ 2 and ε < 1, as `thm-1.3` does.
    """
    p.exhibit(1)
    p.qed(p.use("ε = 1", omega_needs_small_error(eps=1)))


GAP = {m: 200, k: 2, eps: Rational(3, 5)}
REPAIRED_SETTING = PRINTED_SETTING | {"error": eps < 1}


@refutation(
    "erratum-2",
    "The hypotheses of Theorem 1.3 do not give those of Corollary 3.2",
    given=REPAIRED_SETTING,
    shows=eps / k < (1 - eps) / 2,
    at=GAP,
)
def erratum_2(p: Proof) -> None:
    """Refuted: that the theorem's hypotheses give ε/k < (1 − ε)/2, which Corollary 3.2 needs in (26).

    This is a gap in the proof only. The paper's route stands for ε < k/(k + 2) (`thm-1.3-turan`), and a
    shorter route covers every ε < 1 (`thm-1.3`).
    """
    p.have("the theorem's hypothesis holds", PRINTED["enough features"].xreplace(GAP))


@refutation(
    "erratum-3",
    "The size of the submatrices is not a whole number",
    given=REPAIRED_SETTING,
    shows=Nat(SHARE),
    at=GAP,
)
def erratum_3(p: Proof) -> None:
    """Refuted: that r = m/(4k + 1), the size of the submatrices in (26), is a natural number.

    The repair is to round r up, and then to keep Turán's r − 1 in (28), as `thm-1.3-turan` does.
    """
    p.have("the theorem's hypothesis holds", PRINTED["enough features"].xreplace(GAP))


# The paper's α stands where Corollary 3.2 has 1/16.
PRINTED_29 = ForAll(
    (d, m, k, eps),
    Implies(
        And(Nat(d), *REPAIRED_SETTING.values(), RATIO > 1, Achievable(d, m, k, eps)),
        d > 16 * alpha * corollary_bound(SHARE),
    ),
)


AT_200 = {m: 200, k: 2}


@theorem(
    "bound-29-large",
    "The right side of (29) just below ε = 2/3",
    given={"given": And(RATIO.xreplace(AT_200) > 1, 400 * (RATIO.xreplace(AT_200) - 1) <= alpha)},
    shows=(16 * alpha * corollary_bound(SHARE)).xreplace(AT_200) >= 200,
)
def bound_29_large(p: Proof) -> None:
    ratio, top = RATIO.xreplace(AT_200), Ln(SHARE.xreplace(AT_200))
    bottom = p.have(
        "a small denominator",
        And(Ln(ratio) > 0, Ln(ratio) <= alpha / 400),
        log_positive(x=ratio)[1],
        log_bounds(x=ratio)[0],
    )
    quotient = p.have(
        "a large quotient", alpha * top / Ln(ratio) >= 200, bottom, log_bounds(x=top.args[0])[1]
    )
    square = p.use("", scale(a=ratio, x=1, y=ratio))
    p.qed(quotient, p.use("", scale(a=alpha * top / Ln(ratio), x=1, y=ratio**2), quotient, square))


@theorem(
    "bound-29-unbounded",
    "Outside the range of Corollary 3.2, (29) fails for every constant",
    shows=Refuted(Exists(alpha, And(alpha > 0, PRINTED_29))),
)
def bound_29_unbounded(p: Proof) -> None:
    """At k = 2 the denominator of (29) tends to 0 as ε rises to 2/3, while d = m is always enough."""
    with p.show("suppose one serves", Implies(Exists(alpha, And(alpha > 0, PRINTED_29)), false)) as absurd:
        constant = p.obtain("the constant", [alpha], absurd.assumptions[0])
        p.let(x, Min(1, alpha / 400))
        small = p.have("", And(x > 0, x <= 1, 400 * x <= alpha))
        p.let(y, 2 / (3 + x))
        near = GAP | {eps: y}
        ratio = RATIO.xreplace(near)
        error = p.have("ε just below 2/3", And(y >= HALF, y < 1), small)
        value = p.have("", Eq(ratio, 1 + x), small, error)
        allowed = p.have("the theorem's hypothesis holds", PRINTED["enough features"].xreplace(near), error)
        bound = p.use(
            "(29) at d = m",
            constant[1](200, 200, 2, y),
            allowed,
            error,
            value,
            small,
            p.use("", identity_achievable(m=200, k=2, eps=y), error),
        )
        p.qed(bound, p.use("yet its right side is large", bound_29_large(eps=y), small, error, value))
    p.qed(absurd)
