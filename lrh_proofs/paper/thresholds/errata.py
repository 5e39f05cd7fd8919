"""Errata 4 to 7: the printed proof of Theorem A.1, and the limits of its statement."""

from ...algebra.prelude import *
from ...library.analysis import log_monotone
from ...library.binary_digits import binary_digit, digits, parity
from ...library.selection import sparse_count
from ...library.sums import sum_term
from ..framework.closed_form import SIZES
from ..lower.entry_bounds import entry
from ..lower.formulas import GROWTH
from .criterion import reading
from .thm_a_1 import ACTIVATES, bias

IDENTITY, INHIBITING = Lambda((j, r), Ind(Eq(r, j))), Lambda((i, r), (7 * Ind(Eq(r, i)) - 2) / 5)
CROWDED = {d: 10, m: 10, k: 3, i: 9, T: Lambda(j, Ind(j < 6))}
ZEROS, ACTIVE = Lambda(i, 0), Sum(j, m, z(j))


@refutation("erratum-4", "Equations (69) and (70) ignore negative interference")
@given(sizes=And(SIZES, k >= 2), diagonal=All(j, m, Eq(entry(j, j), 1)))
@given(features=And(Index(i, m), Binary(T, m), Eq(T(i), 0), Eq(Sum(j, m, T(j)), 2 * k)))
@given({"(69)": All(j, m, Implies(Eq(T(j), 1), Abs(entry(i, j)) > 1 / k))})
@fails(Not(Classifies(A, B, theta, d, m, k)), at=CROWDED | {A: IDENTITY, B: INHIBITING, theta: ZEROS})
def erratum_4(p: Proof) -> None:
    """Refuted: that 2k entries above 1/k in size, in one row with unit diagonal, rule out thresholds.

    Entries of −2/5 at k = 3 meet (69), and the threshold 0 classifies. Negative entries do harm only when
    the feature is on, which leaves room for k − 1 of them. The repair is 1/(k − 1) in place of 1/k, by
    `thresholds-interference`.
    """
    active, classifies = Sum(j, n, z(j)), ForAll(n, Implies(Nat(n), Classifies(A, B, theta, n, n, k)))
    with p.show("it classifies, at every size", classifies, fix=[n, z, l]) as every:
        column = p.sum("each feature's share", j, n, Eq(z(j) * dot(B(l), A(j), n), z(j) * B(l, j)))
        p.have("the reading", Eq(readout(A, B, n, n, z, l), (7 * z(l) - 2 * active) / 5), column)
        p.have("at most three are on", And(active >= 0, active <= k), sparse_count(T=z, m=n))
    p.use("so at this one", every(m))


BLOCK = And(k >= 2, k < Sqrt(m), Eq(r * (4 * k + 1), m)), And(RankAtMost(C, r, d), All(i, r, Eq(C(i, i), 1)))
LOW_RANK = And(Nat(d, m, k, r), *BLOCK, d < alpha * k**2 * Ln(r) / Ln(k))
STEP_71 = ForAll((d, m, k, r, C), Implies(LOW_RANK, Some((i, j), r, And(Ne(i, j), Abs(C(i, j)) >= 1 / k))))
step_71 = define(alpha, STEP_71, "a rank below {alpha}·k²·ln r/ln k forces an entry of size 1/k, as in (71)")


@refutation("erratum-5", "Equation (71) fails on part of k < √m, for every constant")
@fails(Exists(alpha, And(alpha > 0, step_71())), at={})
def erratum_5(p: Proof) -> None:
    """Refuted: that for some α > 0, a rank as in (71) forces an entry of size 1/k off the diagonal.

    Lemma 3.1 needs k ≥ 3 and m > k²(4k + 1) there. At m = k(4k + 1) the submatrix is k×k, so the identity has
    rank k < αk². The repair applies the rank bound to all m features: `thresholds-rank`, and at k = 2
    `thresholds-pairs`.
    """
    p.obtain("the constant", [alpha], p.suppose_not())
    p.let({k: Ceil(Max(2, 2 / alpha)), m: k * (4 * k + 1), C: Lambda((i, j), Ind(Eq(i, j)))})
    large = p.have("k is large, but below √m", And(Nat(k, m), k >= 2, alpha * k >= 2, k**2 < m, k < Sqrt(m)))
    p.have("the identity has rank k", RankAtMost(C, k, k), witness=[C, C])
    p.have("which meets (71)", And(k < alpha * k**2, Ln(k) > 0), large)
    p.use("so it has a large entry, which it lacks", p[step_71()](k, m, k, k, C))


AT_ONE = And(Nat(d, m), m >= n, Classifies(A, B, theta, d, m, 1))
GROWS = ForAll((d, m, A, B, theta), Implies(AT_ONE, d >= c * Ln(m)))
grows_at_one = define((c, n), GROWS, "at k = 1, thresholds for m ≥ {n} features need d ≥ {c}·ln m")
# The points (j, j²) of a parabola, from j = 1 on, and the normals of its tangents there.
POINTS, NORMALS = (1 - r) * (j + 1) + r * (j + 1) ** 2, (1 - r) * 2 * (i + 1) - r
PARABOLA = {A: Lambda((j, r), POINTS), B: Lambda((i, r), NORMALS), theta: Lambda(i, (i + 1) ** 2 - 1)}


@theorem("parabola-classifies", "At k = 1, two neurons classify any number of features")
@given(size=Nat(m))
@shows(Classifies(A, B, theta, 2, m, 1), where=PARABOLA)
def parabola_classifies(p: Proof) -> None:
    """Probe i reads (i + 1)² − (i − j)² on feature j."""
    binary, *_ = p.fix(z, i)
    distance = z(j) * (i - j) ** 2
    p.have("the reading", Eq(readout(A, B, 2, m, z, i), (i + 1) ** 2 * ACTIVE - Sum(j, m, distance)))
    one = p.have("one feature at most", And(ACTIVE >= 0, ACTIVE <= 1), sparse_count(T=z))
    with p.case(Eq(z(i), 1)):
        p.let(f, Lambda(j, z(j) - Ind(Eq(j, i)) * z(i)))
        signs = p.have("the other features", All(j, m, f(j) >= 0), binary(j))
        alone = p.have("all are off", All(l, m, f(l) <= 0), sum_term(f=f, n=m, t=l), signs, one)
        p.sum("no distance", j, m, Eq(distance, 0), alone(j), binary(j))
        p.have("feature i is on", Eq(ACTIVE, 1), p.summed("their sum", signs), one)
    with p.otherwise():
        p.have("feature i is off", Eq(z(i), 0), binary(i))
        p.sum("the others are 1 away", j, m, distance >= z(j), binary(j))
        p.have("below the threshold", theta(i) * ACTIVE <= theta(i), one)


@refutation("erratum-6", "Theorem A.1 and Corollary A.2 need k ≥ 2")
@fails(Exists((c, n), And(c > 0, grows_at_one())), at={})
def erratum_6(p: Proof) -> None:
    """Refuted: that at k = 1 thresholds need d ≥ c·ln m, for some c > 0 and all large m.

    As printed, (33) divides by log 1 = 0, so this reads k²/log k as a positive constant. A line cuts any
    point of a circle or a parabola off from the rest, so d = 2 serves every m. A threshold is a bias with
    σ(x) = x, so the corollary fails too. The repair is k ≥ 2: `thm-a.1` and `cor-a.2`.
    """
    p.obtain("the constants", [c, n], p.suppose_not())
    p.let({m: Ceil(Max(Exp(3 / c), n))} | PARABOLA)
    p.have("m is large", And(Nat(m), m >= n, m >= Exp(3 / c)))
    p.have("two neurons classify", Classifies(A, B, theta, 2, m, 1), parabola_classifies)
    p.use("so the bound is at most 2", p[grows_at_one()](2, m, A, B, theta))
    p.have("yet ln m is large", Ln(m) >= 3 / c, log_monotone(x=Exp(3 / c), y=m))


ACTIVATED = And(SIZES, k >= 2, k >= n, k < Sqrt(m), ACTIVATES)
BOUND_35 = ForAll((d, m, k, A, W, bias, sigma), Implies(ACTIVATED, d >= c * GROWTH))
any_activation = define((c, n), BOUND_35, "(35) holds for any activation, with the constant {c}, for k ≥ {n}")


@refutation("erratum-7", "The activation function must be monotone, for every constant")
@fails(Exists((c, n), And(c > 0, any_activation())), at={})
def erratum_7(p: Proof) -> None:
    """Refuted: (35) for any activation function, for some c > 0 and all large k, as the summary has it.

    One neuron holds all m features as the binary digits of a number, and σ(x) = ⌊x⌋ mod 2 reads them. The
    repair is to say monotone, as Corollary A.2 itself does: `cor-a.2`.
    """
    p.obtain("the constants", [c, n], p.suppose_not())
    p.let({k: Ceil(Max(Max(2, n), 2 / c)), m: k**3})
    large = p.have("k is large, below √m", And(Nat(k, m), k >= 2, k >= n, c * k >= 2, k**2 < m, k < Sqrt(m)))
    logs = p.have("m/k is k²", And(Eq(m / k, k**2), Eq(Ln(m / k), Ln(k**2)), Ln(k) > 0))
    p.have("so the bound is large", And(Eq(c * GROWTH, 2 * c * k**2), 2 * c * k**2 > 1), logs, large)
    p.let({A: Lambda((j, r), Power(2, j)), W: Lambda((i, r), 1 / Power(2, i))})
    p.let({bias: ZEROS, sigma: Lambda(x, parity(x))})
    with p.show("yet one neuron decodes", ACTIVATES.subs(d, 1)):
        p.use("the reading", congruent(x, sigma(x), reading(z, W, d=1), digits(m) / Power(2, i)))
        p.have("digit i", Eq(sigma(digits(m) / Power(2, i)), z(i)), binary_digit)
    p.use("so the bound is at most 1", p[any_activation()](1, m, k, A, W, bias, sigma))
