"""From incoherent matrices to recovery: Theorem 1.2, and two ways to sharpen it."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds
from ...library.sign_vectors import RARE, SHAPE, clash, random_direction, sign_column_length, signs
from ...library.sums import pigeonhole, sum_term
from ..framework.closed_form import SIZES, deviation, recovers_by_entries
from .formulas import COHERENCE, NEEDED, SOME_MATRIX
from .lemma_2_2 import incoherent_exists

TASK = {"sizes": And(Nat(m, k), m >= 2, k >= 1), "tolerance": eps > 0}
ORDER, LIMIT = (4 / eps**2 + 2) * k**2 * Ln(m), eps / (k - eps)
OVERLAP, WEAKER = dot(A(i), A(j), d), {B: 1 / (1 + mu) * A}
coherence_at_most = define(
    (mu, A, d, m),
    All((i, j), m, And(Implies(Eq(i, j), Eq(OVERLAP, 1)), Implies(Ne(i, j), Abs(OVERLAP) <= mu))),
    "{A} has {m} unit columns in {d} dimensions with coherence at most {mu}",
)


@theorem("thm-1.2", "Theorem 1.2: the upper bound")
@given(TASK, dimension=And(Nat(d), d > NEEDED))
@shows(Exists(A, Recovers(A, A, d, m, k, eps)))
def thm_1_2(p: Proof) -> None:
    """Nearly orthogonal directions, each its own probe: k interferences below ε/k sum to less than ε."""
    p.write(mu, COHERENCE)
    p.have("there is room for m vectors", d > SOME_MATRIX, p["dimension"], eq=19)
    incoherent = p.obtain("Lemma 2.2", [A], Incoherent(A, d, m, mu), incoherent_exists)
    p.exhibit(A)
    p.have("AᵀA is near I", All((i, j), m, Abs(deviation(i, j, B=A)) < mu), incoherent, eq=18)
    p.have("A is its own probe", Recovers(A, A, d, m, k, eps), recovers_by_entries(B=A), eq=16)


@theorem("thm-1.2-order", "Theorem 1.2 as an order of growth, with its constant")
@given(TASK)
@shows(Exists(d, And(Nat(d), d <= ORDER, Achievable(d, m, k, eps))), eq=12)
def thm_1_2_order(p: Proof) -> None:
    """Take the first whole number that Theorem 1.2 allows."""
    p.have("m − 1 against m", And(0 <= Ln(m - 1), Ln(m - 1) <= Ln(m)))
    p.have("the number of pairs", And(0 <= Ln(m * (m - 1)), Ln(m * (m - 1)) <= 2 * Ln(m)))
    half = p.have("ln m is not small", And(Ln(m) >= HALF, k**2 >= 1), log_bounds(x=m))
    p.have("rounding costs little", 2 * k**2 * Ln(m) >= 1, half)
    p.let(d, Floor(NEEDED) + 1)
    p.have("the dimension", And(Nat(d), d > NEEDED, d <= ORDER))
    p.obtain("Theorem 1.2", [A], thm_1_2)
    p.have("so d neurons are enough", Achievable(d, m, k, eps), witness=[A, A])
    p.exhibit(d)


@theorem("rescaled-entries", "Weaker probes share the error between the diagonal and the rest")
@given(sizes=Nat(d, m), sign=mu >= 0, coherence=coherence_at_most())
@shows(All((i, j), m, Abs(deviation(i, j)) <= mu / (1 + mu)), where=WEAKER)
def rescaled_entries(p: Proof) -> None:
    """The diagonal falls to 1/(1 + μ), and the other entries shrink by that factor."""


@theorem("rescaled-recovers", "With B = A/(1 + μ), any coherence below ε/(k − ε) is enough")
@given(sizes=And(SIZES, k >= 1), small=And(mu >= 0, mu * (k - eps) < eps), coherence=coherence_at_most())
@shows(Recovers(A, B, d, m, k, eps), where=WEAKER)
def rescaled_recovers(p: Proof) -> None:
    """Every entry of BᵀA − I is then below ε/k."""
    p.use("every entry", rescaled_entries)
    p.have("the budget", mu / (1 + mu) < eps / k)
    p.qed(recovers_by_entries(mu=eps / k))


@theorem("greedy-incoherent", "Unit vectors chosen one at a time")
@given(SHAPE, few=And(Nat(m), m * RARE <= 1))
@shows(Exists(A, coherence_at_most()))
def greedy_incoherent(p: Proof) -> None:
    """On average a random sign vector clashes with fewer than one of the vectors so far."""
    none = p.have("no vector", Exists(A, coherence_at_most(m=0)), witness=[C])
    outcomes, clashes = Power(2, d), Lambda(s, Sum(j, n, clash(signs(s), C(j))))
    so_far = Implies(n <= m, Exists(A, coherence_at_most(m=n)))
    with p.induction("one at a time", n, so_far, base=[none]) as every:
        chosen = p.obtain("so far", [C], every.hypothesis)
        rare = Sum(s, outcomes, clash(signs(s), C(j))) <= outcomes * RARE
        mean = p.sum("each of them", j, n, rare, random_direction(u=C(j), n=d), chosen(j, j))
        few = p.have("they are few", And(n * RARE < m * RARE, n * RARE < 1))
        p.have("fewer clashes than outcomes", Sum(s, outcomes, clashes(s)) < outcomes, mean, few)
        p.obtain("an outcome with none", [t], pigeonhole(f=Lambda(s, 1), g=clashes, n=outcomes))
        p.let(u, signs(t))
        each = sum_term(f=Lambda(j, clash(u, C(j))), t=i)
        apart = p.have("it is apart from each", All(i, n, Abs(dot(u, C(i), d)) < mu), each)
        length = p.have("it has unit length", Eq(dot(u, u, d), 1), sign_column_length(s=t, j=0))
        p.exhibit(Lambda((j, r), Ind(j < n) * C(j, r) + Ind(j >= n) * u(r)))
        p.fix(i, j)
        for old, new in (i, j), (j, i):
            with p.case(And(old < n, new >= n), "an old vector and the new one"):
                p.qed(apart(old))
        with p.case(And(i < n, j < n), "two old vectors"):
            p.qed(chosen(i, j))
        with p.case(And(i >= n, j >= n), "the new one with itself"):
            p.qed(length)


@theorem("greedy-signs", "Half the dimension of Theorem 1.2")
@given(sizes=And(SIZES, m >= 1, k >= 1), tolerance=And(eps > 0, eps < k))
@given(dimension=2 * m < Exp(d * LIMIT**2 / 2))
@shows(Achievable(d, m, k, eps))
def greedy_signs(p: Proof) -> None:
    """Choose the vectors one at a time, with the least coherence that allows it, and weaken the probes."""
    p.let(a, LIMIT)
    room = p.have("in logarithms", And(0 < Ln(2 * m), Ln(2 * m) < d * LIMIT**2 / 2), p["dimension"])
    p.have("there is a coordinate", d > 0, room)
    p.let(mu, Sqrt(2 * Ln(2 * m) / d))
    p.have("the vectors are few enough", m * RARE <= 1)
    squares = p.have("compare the squares", mu**2 < a**2, room)
    p.have("μ is below the limit", And(mu < a, mu * (k - eps) < eps), squares)
    p.obtain("one at a time", [A], greedy_incoherent)
    p.let(B, WEAKER[B])
    p.qed(rescaled_recovers, witness=[A, B])
