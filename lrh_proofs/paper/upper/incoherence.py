"""From incoherent matrices to recovery: Theorem 1.2, and two ways to sharpen it."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds
from ...library.sign_vectors import RARE, SHAPE, clash, random_direction, sign_column_length, signs
from ...library.sums import pigeonhole, sum_term
from ..framework.closed_form import SIZES, deviation, recovers_by_entries
from .formulas import COHERENCE, NEEDED, SOME_MATRIX
from .lemma_2_2 import incoherent_exists

TASK = {"sizes": And(Nat(m, k), m >= 2, k >= 1), "tolerance": eps > 0}


@theorem("incoherent-recovers", "An incoherent matrix is its own probe")
@given(sizes=And(SIZES, k >= 1), coherence=And(mu > 0, k * mu <= eps), incoherent=Incoherent(A, d, m, mu))
@shows(Recovers(A, A, d, m, k, eps))
def incoherent_recovers(p: Proof) -> None:
    """Each probe reads its own feature exactly, and less than μ of each other."""
    p.have("AᵀA is near I", All((i, j), m, Abs(deviation(i, j, B=A)) < mu), p["incoherent"], eq=18)
    p.qed(recovers_by_entries(B=A))


@theorem("thm-1.2", "Theorem 1.2: the upper bound")
@given(TASK, dimension=And(Nat(d), d > NEEDED))
@shows(Exists(A, Recovers(A, A, d, m, k, eps)))
def thm_1_2(p: Proof) -> None:
    """Nearly orthogonal directions, each its own probe: k interferences below ε/k sum to less than ε."""
    p.let(mu, COHERENCE)
    budget = p.have("the budget", And(mu > 0, Eq(k * mu, eps)))
    inverse = p.have("its inverse", Eq(1 / mu, 1 / COHERENCE), budget)
    same = p.have("what Lemma 2.2 asks for", Eq(SOME_MATRIX, NEEDED), inverse)
    p.have("there is room for m vectors", d > SOME_MATRIX, same, eq=19)
    p.obtain("Lemma 2.2", [A], Incoherent(A, d, m, mu), incoherent_exists)
    p.exhibit(A)
    p.have("A is its own probe", Recovers(A, A, d, m, k, eps), incoherent_recovers, eq=16)


ORDER = (4 / eps**2 + 2) * k**2 * Ln(m)


@theorem("thm-1.2-order", "Theorem 1.2 as an order of growth, with its constant")
@given(TASK)
@shows(Exists(d, And(Nat(d), d <= ORDER, Achievable(d, m, k, eps))), eq=12)
def thm_1_2_order(p: Proof) -> None:
    """Take the first whole number that Theorem 1.2 allows."""
    fewer = p.have("m − 1 against m", And(0 <= Ln(m - 1), Ln(m - 1) <= Ln(m)))
    pairs = p.have("the number of pairs", And(0 <= Ln(m * (m - 1)), Ln(m * (m - 1)) <= 2 * Ln(m)), fewer)
    p.have("the bound", And(0 <= NEEDED, NEEDED <= 4 * k**2 * Ln(m) / eps**2), pairs)
    half = p.have("ln m is not small", And(Ln(m) >= Rational(1, 2), k**2 >= 1), log_bounds(x=m))
    p.have("rounding costs little", 2 * k**2 * Ln(m) >= 1, half)
    p.let(d, Floor(NEEDED) + 1)
    p.have("the dimension", And(Nat(d), d > NEEDED, d <= ORDER))
    p.obtain("Theorem 1.2", [A], Recovers(A, A, d, m, k, eps), thm_1_2)
    p.have("so d neurons are enough", Achievable(d, m, k, eps), witness=[A, A])
    p.exhibit(d)


coherence_at_most = define(
    (mu, A, d, m),
    All(
        (i, j),
        m,
        And(Implies(Eq(i, j), Eq(dot(A(i), A(j), d), 1)), Implies(Ne(i, j), Abs(dot(A(i), A(j), d)) <= mu)),
    ),
    "{A} has {m} unit columns in {d} dimensions with coherence at most {mu}",
    about="Unit columns whose inner products are at most μ in size.",
)

WEAKER = {B: 1 / (1 + mu) * A}


@theorem("rescaled-entries", "Weaker probes share the error between the diagonal and the rest")
@given(sizes=Nat(d, m), sign=mu >= 0, coherence=coherence_at_most())
@shows(All((i, j), m, Abs(deviation(i, j)) <= mu / (1 + mu)), where=WEAKER)
def rescaled_entries(p: Proof) -> None:
    """The diagonal falls to 1/(1 + μ), and the other entries shrink by that factor."""
    p.fix(i, j)
    p.qed(p["coherence"](i, j))


@theorem("rescaled-recovers", "With B = A/(1 + μ), any coherence below ε/(k − ε) is enough")
@given(sizes=And(SIZES, k >= 1), small=And(mu >= 0, mu * (k - eps) < eps), coherence=coherence_at_most())
@shows(Recovers(A, B, d, m, k, eps), where=WEAKER)
def rescaled_recovers(p: Proof) -> None:
    """Every entry of BᵀA − I is then below ε/k."""
    budget = p.have("the budget", mu / (1 + mu) < eps / k)
    with p.show("every entry", All((i, j), m, Abs(deviation(i, j)) < eps / k)):
        p.calc("≤", mu / (1 + mu), rescaled_entries(i, j))
        p.calc("<", eps / k, budget)
    p.qed(recovers_by_entries(mu=eps / k))


@theorem("greedy-incoherent", "Unit vectors chosen one at a time")
@given(SHAPE, few=And(Nat(m), m * RARE <= 1))
@shows(Exists(A, coherence_at_most()))
def greedy_incoherent(p: Proof) -> None:
    """On average a random sign vector clashes with fewer than one of the vectors so far."""
    none = p.have("no vector", Exists(A, coherence_at_most(m=0)), witness=[C])
    outcomes, clashes = Power(2, d), Lambda(s, Sum(j, n, clash(signs(s), C(j))))
    with p.induction(
        "one at a time", n, Implies(n <= m, Exists(A, coherence_at_most(m=n))), base=[none]
    ) as every:
        chosen = p.obtain("so far", [C], every.hypothesis)
        rare = Sum(s, outcomes, clash(signs(s), C(j))) <= outcomes * RARE
        mean = p.sum("each of them", j, n, rare, random_direction(u=C(j), n=d), chosen(j, j))
        few = p.have(
            "fewer clashes than outcomes",
            Sum(s, outcomes, clashes(s)) < outcomes,
            mean,
            p.have("they are few", n * RARE < 1),
        )
        p.obtain("an outcome with none", [t], pigeonhole(f=Lambda(s, 1), g=clashes, n=outcomes), few)
        p.let(u, signs(t))
        apart = p.have(
            "it is apart from each",
            All(i, n, Abs(dot(u, C(i), d)) < mu),
            sum_term(f=Lambda(j, clash(u, C(j))), t=i),
        )
        length = p.have("it has unit length", Eq(dot(u, u, d), 1), sign_column_length(s=t, j=0))
        p.exhibit(Lambda((j, r), Ind(j < n) * C(j, r) + Ind(j >= n) * u(r)))
        p.fix(i, j)
        with p.case(And(i < n, j < n), "two old vectors"):
            p.qed(chosen(i, j))
        with p.case(And(i >= n, j >= n), "the new one with itself"):
            p.qed(length)
        for old, new in (i, j), (j, i):
            with p.case(And(old < n, new >= n), "an old one and the new one"):
                p.qed(apart(old))
    p.qed(every(m))


LIMIT = eps / (k - eps)


@theorem("greedy-signs", "Half the dimension of Theorem 1.2")
@given(sizes=And(SIZES, m >= 1, k >= 1), tolerance=And(eps > 0, eps < k))
@given(dimension=2 * m < Exp(d * LIMIT**2 / 2))
@shows(Achievable(d, m, k, eps))
def greedy_signs(p: Proof) -> None:
    """Choose the vectors one at a time, with the least coherence that allows it, and weaken the probes."""
    p.let(a, LIMIT)
    limit = p.have("the limit on coherence", And(a > 0, Eq(a * (k - eps), eps)))
    room = p.have("in logarithms", And(0 < Ln(2 * m), Ln(2 * m) < d * LIMIT**2 / 2), p["dimension"])
    p.have("there is a coordinate", d > 0, room)
    p.let(mu, Sqrt(2 * Ln(2 * m) / d))
    root = p.have("a coherence that fits", And(mu > 0, Eq(d * mu**2 / 2, Ln(2 * m))))
    squares = p.have("compare the squares", mu**2 < a**2, root, room)
    p.have("it is below the limit", And(mu < a, mu * (k - eps) < eps), squares, limit)
    p.have("the vectors are few enough", m * RARE <= 1, root)
    p.obtain("one at a time", [A], coherence_at_most(), greedy_incoherent)
    p.let(B, WEAKER[B])
    p.qed(rescaled_recovers, witness=[A, B])
