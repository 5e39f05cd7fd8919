"""Basis pursuit: Theorem 1.1, where it fails as printed, and a matrix that only this decoder can read."""

from typing import Any

from sympy import Rational, false

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    Floor,
    ForAll,
    Implies,
    Ind,
    Index,
    Lambda,
    Ln,
    Max,
    Nat,
    Ne,
    Not,
    Proof,
    Recovers,
    Refuted,
    Sparse,
    Sum,
    Table,
    Vector,
    assumed,
    at,
    example,
    theorem,
    unit,
)
from ...library.analysis import log_bounds
from ...library.sums import pigeonhole
from ..framework.closed_form import sparse_sum
from ..framework.monotonicity import sum_cut
from ..probes.reduction import kernel_bound
from ..symbols import A, B, a, c, d, i, j, k, l, m, n, r, t, u, v, w, x, y, z

T, S = Vector("T"), Vector("S")


def neuron(z: Any, r: Any, A: Any = A, m: Any = m) -> Any:
    """Entry r of Az."""
    return Sum(j, m, at(z, j) * A(j, r))


def size(z: Any, m: Any = m) -> Any:
    return Sum(j, m, Abs(at(z, j)))


def pursuit_recovers(A: Any = A, d: Any = d, m: Any = m, k: Any = k) -> Any:
    """Equation (9): each k-sparse z is the only solution of least ℓ1 norm."""
    rival = And(
        Sparse(z, m, k), All(r, d, Eq(neuron(u, r, A, m), neuron(z, r, A, m))), size(u, m) <= size(z, m)
    )
    return ForAll((z, u), Implies(rival, All(j, m, Eq(u(j), z(j)))))


def pursuit_within(bound: Any) -> Any:
    return Exists((d, A), And(Nat(d), d <= bound, pursuit_recovers()))


RANGE = {"sizes": And(Nat(m, k), k >= 1), "sparse enough": 2 * k <= m}


GAUSSIAN = assumed(
    "cited",
    "Rudelson and Vershynin: 12k(2 + ln(m/k)) Gaussian measurements suffice",
    Implies(And(*RANGE.values()), pursuit_within(12 * k * (2 + Ln(m / k)))),
)


@theorem("thm-1.1", "Theorem 1.1: compressed sensing", given=RANGE, shows=pursuit_within(60 * k * Ln(m / k)))
def thm_1_1(p: Proof) -> None:
    """The cited bound is 12k(2 + ln(m/k)). For k ≤ m/2 the logarithm is at least 1/2, and absorbs the 2."""
    matrix = p.obtain("a Gaussian matrix, cited", [d, A], GAUSSIAN)
    ratio = p.have("the ratio", m / k >= 2)
    log = p.have("its logarithm", Ln(m / k) >= Rational(1, 2), ratio, log_bounds(x=m / k))
    bound = p.have("(10)", d <= 60 * k * Ln(m / k), log)
    p.qed(matrix, bound, witness=[d, A])


@example(of=thm_1_1, at={m: 10**6, k: 10})
def thm_1_1_example(p: Proof) -> None:
    p.qed()


def dependence(T: Any, d: Any) -> Any:
    """A nonzero vector that the first d neurons do not see, and that is 0 wherever T is not positive."""
    return Exists(
        (w, l),
        And(
            Index(l, m),
            Ne(w(l), 0),
            All(j, m, Implies(at(T, j) <= 0, Eq(w(j), 0))),
            All(r, d, Eq(neuron(w, r), 0)),
        ),
    )


def dependent(d: Any) -> Any:
    return ForAll(T, Implies(And(All(j, m, T(j) <= 1), Sum(j, m, T(j)) > d), dependence(T, d)))


@theorem(
    "columns-dependent",
    "Any d + 1 vectors in d dimensions are dependent",
    given={"sizes": Nat(d, m)},
    shows=dependent(d),
)
def columns_dependent(p: Proof) -> None:
    """Two dependences of the earlier rows, one of which avoids a column of the other, cancel in the next."""
    with p.show("no rows", dependent(0)) as start:
        p.obtain("a column", [i], pigeonhole(f=T, g=Lambda(j, 0), n=m))
        p.qed(witness=[unit(i), i])
    with p.induction("row by row", n, dependent(n), base=[start]) as every:
        earlier, bounded = every.assumptions[1], every.assumptions[2]
        first = p.obtain("one dependence", [u, i], earlier(T))
        fewer = Lambda(j, T(j) - Ind(Eq(j, i)))
        allowed = p.have("", And(All(j, m, fewer(j) <= 1), Sum(j, m, fewer(j)) > n), bounded)
        second = p.obtain("another, without its column", [v, t], earlier(fewer), allowed)
        avoids = p.use("", second[3](i), bounded(i))
        with p.show("the second will do", Implies(Eq(neuron(v, n), 0), dependence(T, n + 1))) as lucky:
            inside = p.have("", All(j, m, Implies(T(j) <= 0, Eq(v(j), 0))), second[3](j))
            p.qed(inside, p.have("", All(r, n + 1, Eq(neuron(v, r), 0)), second[4](r)), witness=[v, t])
        with p.show("or a combination", Implies(Ne(neuron(v, n), 0), dependence(T, n + 1))) as combined:
            p.let(x, neuron(v, n)), p.let(y, neuron(u, n))
            mix = x * u - y * v
            inside = p.have("", All(j, m, Implies(T(j) <= 0, Eq(at(mix, j), 0))), first[3](j), second[3](j))
            unseen = p.have("", All(r, n + 1, Eq(neuron(mix, r), 0)), first[4](r), second[4](r))
            p.qed(inside, unseen, p.have("", Ne(at(mix, i), 0), avoids), witness=[mix, i])
        p.qed(lucky, combined)
    p.qed(p.use("", every(d)))


@theorem(
    "pursuit-needs-all",
    "For m ≤ 2k, basis pursuit needs a neuron for each feature",
    given={"sizes": Nat(d, m, k), "dense": And(k <= m, m <= 2 * k), "recovers": pursuit_recovers()},
    shows=d >= m,
)
def pursuit_needs_all(p: Proof) -> None:
    """Otherwise a kernel vector splits into two k-sparse inputs with the same image."""
    with p.show("too few", Implies(d < m, false)):
        every = Lambda(j, Ind(j < m))
        whole = p.sum("", j, m, Eq(every(j), 1))
        kernel = p.obtain("a kernel vector", [w, l], columns_dependent(every), whole)
        early, late = Lambda(j, Ind(j < k) * w(j)), Lambda(j, (Ind(j < k) - 1) * w(j))
        count = p.use("", sum_cut(f=Lambda(j, 1), d=k, e=m))
        sparse = p.have(
            "both halves are sparse",
            And(Sparse(early, m, k), Sparse(late, m, k)),
            p.sum("", j, m, Ind(Ne(early(j), 0)) <= Ind(j < k)),
            p.sum("", j, m, Ind(Ne(late(j), 0)) <= 1 - Ind(j < k)),
            count,
        )
        facts = sparse, kernel[4], p.have("", Ne(early(l), late(l)))
        p.qed(
            p.have("one is the larger", size(early) > size(late), p["recovers"](late, early, l), *facts),
            p.have("and so is the other", size(late) > size(early), p["recovers"](early, late, l), *facts),
        )


@theorem(
    "share-below",
    "A share of a number",
    given={"given": And(x >= 0, x <= 1, n >= 0, c <= n)},
    shows=c * x <= n,
)
def share_below(p: Proof) -> None:
    p.qed(p.have("", c * x <= n * x), p.have("", n * x <= n))


@theorem(
    "erratum-15",
    "Theorem 1.1 fails for k near m, whatever the constant",
    shows=Refuted(
        Exists(c, ForAll((m, k), Implies(And(Nat(m, k), k >= 1, k < m), pursuit_within(c * k * Ln(m / k)))))
    ),
)
def erratum_15(p: Proof) -> None:
    """Refuted: that one constant in (10) serves for all k < m.

    At k = m − 1 the printed bound is at most the constant, while m neurons are needed. The paper has in mind
    a k far below m, and never uses this corner.
    """
    printed = ForAll((m, k), Implies(And(Nat(m, k), k >= 1, k < m), pursuit_within(c * k * Ln(m / k))))
    with p.show("no constant serves", ForAll(c, Implies(printed, false))) as none:
        p.obtain(
            "a large k", [n], p.have("", Exists(x, And(Nat(x), x >= 1, x > c)), witness=[Floor(Abs(c)) + 1])
        )
        matrix = p.obtain("the promised matrix", [d, A], none.assumptions[0](n + 1, n))
        ratio = (n + 1) / n
        log = p.have(
            "", And(Ln(ratio) >= 0, Ln(ratio) <= 1 / n), log_bounds(x=ratio), p.have("", Eq(ratio, 1 + 1 / n))
        )
        share = p.have("", And(n * Ln(ratio) >= 0, n * Ln(ratio) <= 1), log)
        bound = p.use("the printed bound", share_below(x=n * Ln(ratio)), share)
        p.qed(bound, p.use("but it needs m rows", pursuit_needs_all(m=n + 1, k=n), matrix))
    p.qed(none)


@theorem("no-gain", "A step that gains nothing", given={"given": And(x > 0, Abs(a) * x <= 0)}, shows=Eq(a, 0))
def no_gain(p: Proof) -> None:
    p.qed()


@theorem(
    "pursuit-on-a-line",
    "Basis pursuit succeeds if no k entries hold half of the kernel vector",
    given={
        "sizes": And(Nat(d, k), Ne(w(0), 0), t >= 0),
        "matrix": All((j, r), (d + 1, d), Eq(A(j, r), w(0) * Ind(Eq(j, r + 1)) - w(r + 1) * Ind(Eq(j, 0)))),
        "spread": 2 * (k * t + Sum(j, d + 1, Max(Abs(w(j)) - t, 0))) < size(w, d + 1),
    },
    shows=pursuit_recovers(m=d + 1),
)
def pursuit_on_a_line(p: Proof) -> None:
    """The kernel is the line through w. Along it the norm gains more off the support than it loses on it."""
    same = p.fix(z, u, i)[1]
    p.let(a, (u(0) - z(0)) / w(0))
    start = p.have("", Eq(u(0), z(0) + a * w(0)))
    with p.show("the rival lies on the line", All(l, d + 1, Eq(u(l), z(l) + a * w(l)))) as line:
        with p.show("", Implies(l >= 1, Eq(u(l), z(l) + a * w(l)))) as later:
            row = p.have("", Index(l - 1, d))
            entry = w(0) * Ind(Eq(j, l)) - w(l) * Ind(Eq(j, 0))
            sums = p.sum(
                "",
                j,
                d + 1,
                Eq((u(j) - z(j)) * A(j, l - 1), (u(j) - z(j)) * entry),
                p["matrix"](j, l - 1),
                row,
            )
            cross = p.have(
                "", Eq(w(0) * (u(l) - z(l)), w(l) * (u(0) - z(0))), sums, p.use("", same(l - 1), row)
            )
            p.qed(cross, start)
        p.qed(later, start)
    on = Ind(Ne(z(j), 0)) * Abs(w(j))
    gain = p.sum("entry by entry", j, d + 1, Abs(u(j)) >= Abs(z(j)) + Abs(a) * (Abs(w(j)) - 2 * on), line(j))
    support = p.use("the support holds little", sparse_sum(f=Lambda(j, Abs(w(j))), m=d + 1))
    margin = size(w, d + 1) - 2 * Sum(j, d + 1, on)
    still = p.use(
        "", no_gain(x=margin), p.have("", margin > 0, support), p.have("", Abs(a) * margin <= 0, gain)
    )
    p.qed(still, p.use("", line(i)))


KERNEL = Table([9] + [2] * 9)
GAP = Table([[-2] * 9] + [[9 * (row == column) for row in range(9)] for column in range(9)])


@theorem(
    "decoder-gap",
    "A matrix that basis pursuit reads exactly, and no linear decoder better than the output 0",
    shows=And(pursuit_recovers(GAP, 9, 10, 3), ForAll(B, Not(Recovers(GAP, B, 9, 10, 3, 1)))),
)
def decoder_gap(p: Proof) -> None:
    """The kernel vector (9, 2, …, 2) has size 27. Three entries hold 13, under half; one holds a third."""
    pursuit = p.use("basis pursuit", pursuit_on_a_line(A=GAP, w=KERNEL, d=9, k=3, t=2))
    with p.show("every linear decoder", ForAll(B, Not(Recovers(GAP, B, 9, 10, 3, 1)))) as linear:
        p.use("", kernel_bound(A=GAP, w=KERNEL, d=9, m=10, i=0, k=3, eps=1, a=Rational(1, 3)))
    p.qed(pursuit, linear)
