"""Errata 4 to 7: the printed proof of Theorem A.1, and the limits of its statement."""

from ...algebra.prelude import *
from ...library.binary_digits import binary_digit, digits, parity
from ...library.selection import sparse_count
from ...library.sums import sum_term
from ..framework.closed_form import SIZES
from ..lower.entry_bounds import entry
from ..lower.formulas import GROWTH
from ..lower.short_route import IDENTITY
from .criterion import reading
from .thm_a_1 import ACTIVATES, bias

INHIBITING = Lambda((i, r), (7 * Ind(Eq(r, i)) - 2) / 5)
ZEROS, ACTIVE = Lambda(i, 0), Sum(j, m, z(j))


@refutation("erratum-4", "Equations (69) and (70) ignore negative interference")
@given(sizes=And(SIZES, k >= 2), diagonal=All(j, m, Eq(entry(j, j), 1)))
@given(features=And(Index(i, m), Binary(T, m), Eq(T(i), 0), Eq(Sum(j, m, T(j)), 2 * k)))
@given({"(69)": All(j, m, Implies(Eq(T(j), 1), Abs(entry(i, j)) > 1 / k))})
@fails(
    Not(Classifies(A, B, theta, d, m, k)),
    at={d: 10, m: 10, k: 3, i: 9, T: Lambda(j, Ind(j < 6)), A: IDENTITY, B: INHIBITING, theta: ZEROS},
)
def erratum_4(p: Proof) -> None:
    """Refuted: that 2k entries above 1/k in size, in one row with unit diagonal, rule out thresholds.

    Entries of −2/5 at k = 3 meet (69), and the threshold 0 classifies. Negative entries do harm only when
    the feature is on, which leaves room for k − 1 of them. The repair is 1/(k − 1) in place of 1/k, by
    `thresholds-interference`.
    """
    with p.show(
        "it classifies, at every size",
        ForAll(n, Implies(Nat(n), Classifies(A, B, theta, n, n, k))),
        fix=[n, z, l],
    ) as every:
        active = Sum(j, n, z(j))
        column = p.sum("each feature's share", j, n, Eq(z(j) * dot(B(l), A(j), n), z(j) * B(l, j)))
        value = p.have("the reading", Eq(readout(A, B, n, n, z, l), (7 * z(l) - 2 * active) / 5), column)
        few = p.have("at most three are on", And(active >= 0, active <= k), sparse_count(T=z, m=n))
        p.qed(value, few, p[Binary(z, n)](l))
    p.use("so at this one", every(m))


STEP_71_SETTING = And(
    Nat(d, m, k, r),
    And(k >= 2, k < Sqrt(m), Eq(r * (4 * k + 1), m)),
    And(RankAtMost(C, r, d), All(i, r, Eq(C(i, i), 1))),
    d < alpha * k**2 * Ln(r) / Ln(k),
)
step_71 = define(
    alpha,
    ForAll((d, m, k, r, C), Implies(STEP_71_SETTING, Some((i, j), r, And(Ne(i, j), Abs(C(i, j)) >= 1 / k)))),
    "a rank below {alpha}·k²·ln r/ln k forces an entry of size 1/k, as (71) has it",
)

STEP_71 = Exists(alpha, And(alpha > 0, step_71()))


@refutation("erratum-5", "Equation (71) fails on part of k < √m, for every constant", shows=STEP_71, at={})
def erratum_5(p: Proof) -> None:
    """Refuted: that for some α > 0, a rank as in (71) forces an entry of size 1/k off the diagonal.

    Lemma 3.1 needs k ≥ 3 and m > k²(4k + 1) there. At m = k(4k + 1) the submatrix is k×k, so the identity has
    rank k < αk². The repair applies the rank bound to all m features: `thresholds-rank`, and at k = 2
    `thresholds-pairs`.
    """
    with p.suppose("suppose a constant serves", STEP_71):
        p.obtain("the constant", [alpha], p[STEP_71])
        p.let(k, Ceil(Max(2, 2 / alpha)))
        p.let(m, k * (4 * k + 1))
        p.let(C, Lambda((i, j), Ind(Eq(i, j))))
        large = p.have("k is large", And(Nat(k, m), k >= 2, alpha * k >= 2))
        p.have("but below √m", k < Sqrt(m), p.have("its square", And(k**2 < m, m > 0)))
        p.have("the identity has rank k", RankAtMost(C, k, k), witness=[C, C])
        p.have("which meets (71)", And(k < alpha * k**2, Ln(k) > 0), large)
        p.use("so it has a large entry, which it lacks", p[step_71()](k, m, k, k, C))


# The points (j, j²) of a parabola, from j = 1 on, and the normals of its tangents there.
PARABOLA = {
    A: Lambda((j, r), (1 - r) * (j + 1) + r * (j + 1) ** 2),
    B: Lambda((i, r), (1 - r) * 2 * (i + 1) - r),
    theta: Lambda(i, (i + 1) ** 2 - 1),
}


@theorem("parabola-classifies", "At k = 1, two neurons classify any number of features")
@given(size=Nat(m))
@shows(Classifies(A, B, theta, 2, m, 1), where=PARABOLA)
def parabola_classifies(p: Proof) -> None:
    """Probe i reads (i + 1)² − (i − j)² on feature j."""
    binary, *_ = p.fix(z, i)
    distance = Sum(j, m, z(j) * (i - j) ** 2)
    value = p.have("the reading", Eq(readout(A, B, 2, m, z, i), (i + 1) ** 2 * ACTIVE - distance))
    one = p.have("one feature at most", And(ACTIVE >= 0, ACTIVE <= 1), sparse_count(T=z))
    with p.case(Eq(z(i), 1)):
        p.let(f, Lambda(j, z(j) - Ind(Eq(j, i)) * z(i)))
        signs = p.have("the other features", All(j, m, f(j) >= 0), binary(j))
        alone = p.have("all are off", All(l, m, f(l) <= 0), sum_term(f=f, n=m, t=l), signs, one)
        near = p.sum("no distance", j, m, Eq(z(j) * (i - j) ** 2, 0), alone(j), binary(j))
        p.qed(value, near, p.have("feature i is on", Eq(ACTIVE, 1), p.summed("their sum", signs), one))
    with p.otherwise():
        p.have("feature i is off", Eq(z(i), 0), binary(i))
        far = p.sum("the others are 1 away", j, m, z(j) * (i - j) ** 2 >= z(j), binary(j))
        p.qed(value, far, p.have("below the threshold", theta(i) * ACTIVE <= theta(i), one))


GROWS_AT_ONE_SETTING = And(Nat(d, m), m >= n, Classifies(A, B, theta, d, m, 1))
grows_at_one = define(
    (c, n),
    ForAll((d, m, A, B, theta), Implies(GROWS_AT_ONE_SETTING, d >= c * Ln(m))),
    "at k = 1, thresholds for m ≥ {n} features need d ≥ {c}·ln m",
)

AT_ONE = Exists((c, n), And(c > 0, grows_at_one()))


@refutation("erratum-6", "Theorem A.1 and Corollary A.2 need k ≥ 2", shows=AT_ONE, at={})
def erratum_6(p: Proof) -> None:
    """Refuted: that at k = 1 thresholds need d ≥ c·ln m, for some c > 0 and all large m.

    As printed, (33) divides by log 1 = 0, so this reads k²/log k as a positive constant. A line cuts any
    point of a circle or a parabola off from the rest, so d = 2 serves every m. A threshold is a bias with
    σ(x) = x, so the corollary fails too. The repair is k ≥ 2: `thm-a.1` and `cor-a.2`.
    """
    with p.suppose("suppose a constant serves", AT_ONE):
        p.obtain("the constants", [c, n], p[AT_ONE])
        p.let(m, Ceil(Max(Exp(3 / c), n)))
        large = p.have("m is large", And(Nat(m), m >= n, m >= Exp(3 / c)))
        for letter, value in PARABOLA.items():
            p.let(letter, value)
        p.have("two neurons classify", Classifies(A, B, theta, 2, m, 1), parabola_classifies)
        need = p.use("so the bound is at most 2", p[grows_at_one()](2, m, A, B, theta))
        p.calc("≥", Ln(Exp(3 / c)), large, start=Ln(m), why="yet ln m is large")
        p.qed(need, p.calc("=", 3 / c))


ANY_ACTIVATION_SETTING = And(SIZES, k >= 2, k >= n, k < Sqrt(m), ACTIVATES)
any_activation = define(
    (c, n),
    ForAll((d, m, k, A, W, bias, sigma), Implies(ANY_ACTIVATION_SETTING, d >= c * GROWTH)),
    "(35) holds for any activation function, with the constant {c}, for k ≥ {n}",
)

ANY_ACTIVATION = Exists((c, n), And(c > 0, any_activation()))


@refutation("erratum-7", "The activation function must be monotone, for every constant")
@fails(ANY_ACTIVATION, at={})
def erratum_7(p: Proof) -> None:
    """Refuted: (35) for any activation function, for some c > 0 and all large k, as the summary has it.

    One neuron holds all m features as the binary digits of a number, and σ(x) = ⌊x⌋ mod 2 reads them. The
    repair is to say monotone, as Corollary A.2 itself does: `cor-a.2`.
    """
    with p.suppose("suppose a constant serves", ANY_ACTIVATION):
        p.obtain("the constants", [c, n], p[ANY_ACTIVATION])
        p.let(k, Ceil(Max(Max(2, n), 2 / c)))
        p.let(m, k**3)
        large = p.have("k is large", And(Nat(k, m), k >= 2, k >= n, c * k >= 2))
        p.have("but below √m", k < Sqrt(m), p.have("its square", And(k**2 < m, m > 0)))
        p.write(d, 1)
        p.let(A, Lambda((j, r), Power(2, j)))
        p.let(W, Lambda((i, r), 1 / Power(2, i)))
        p.let(bias, ZEROS)
        p.let(sigma, Lambda(x, parity(x)))
        with p.show("one neuron decodes", ACTIVATES):
            same = p.use("the reading", congruent(x, sigma(x), reading(z, W), digits(m) / Power(2, i)))
            p.qed(
                same,
                p.have("digit i", Eq(sigma(digits(m) / Power(2, i)), z(i)), binary_digit),
                p[Binary(z, m)](i),
            )
        need = p.use("so the bound is at most 1", p[any_activation()](d, m, k, A, W, bias, sigma))
        p.calc("=", Ln(k**2), start=Ln(m / k))
        logs = p.calc("=", 2 * Ln(k))
        p.have("the denominator", Ln(k) > 0)
        p.calc("=", 2 * c * k**2, logs, start=c * GROWTH, why="yet it is large")
        p.qed(need, p.calc(">", 1, large))
