"""Basis pursuit: when it succeeds, where Theorem 1.1 fails as printed, and a matrix that only it can read."""

from sympy import false

from ...algebra.prelude import *
from ...library.analysis import log_bounds
from ...library.dependence import columns_dependent, neuron
from ...library.lattice import size
from ...library.selection import sparse_sum
from ...library.sums import sum_cut, sum_term
from ..probes.reduction import kernel_bound

RIVAL = And(Sparse(z, m, k), All(r, d, Eq(neuron(u, r, A, m), neuron(z, r, A, m))), size(u, m) <= size(z, m))
pursuit_recovers = define(
    (A, d, m, k),
    ForAll((z, u), Implies(RIVAL, All(j, m, Eq(u(j), z(j))))),
    "basis pursuit with the {d}×{m} matrix {A} recovers every {k}-sparse input",
    about="Equation (9): each k-sparse z is the only solution of least ℓ1 norm.",
)

pursuit_within = define(x, Exists((d, A), And(Nat(d), d <= x, pursuit_recovers())))


@theorem("pursuit-needs-all", "For m ≤ 2k, basis pursuit needs a neuron for each feature")
@given(sizes=Nat(d, m, k), dense=And(k <= m, m <= 2 * k), recovers=pursuit_recovers())
@shows(d >= m)
def pursuit_needs_all(p: Proof) -> None:
    """Otherwise a kernel vector splits into two k-sparse inputs with the same image."""
    p.suppose_not()
    every = Lambda(j, Ind(j < m))
    whole = p.sum("all the columns", j, m, Eq(every(j), 1))
    kernel = p.obtain("a kernel vector", [w, l], columns_dependent(every), whole)
    p.let(u, Lambda(j, Ind(j < k) * w(j)))
    p.let(v, Lambda(j, (Ind(j < k) - 1) * w(j)))
    with p.show("both parts are sparse", And(Sparse(u, m, k), Sparse(v, m, k))) as sparse:
        early = p.sum("the first k entries", j, m, Ind(Ne(u(j), 0)) <= Ind(j < k))
        late = p.sum("the others", j, m, Ind(Ne(v(j), 0)) <= 1 - Ind(j < k))
        p.qed(early, late, sum_cut(f=Lambda(j, 1), d=k, e=m))
    same = p.have("they have one image", All(r, d, Eq(neuron(u), neuron(v))), kernel)
    p.have("but they differ", Ne(u(l), v(l)))
    for one, other in (u, v), (v, u):
        with p.suppose(f"{one} is the larger", size(one) <= size(other)):
            p.have(
                "the decoder confuses them", Eq(one(l), other(l)), p["recovers"](other, one, l), sparse, same
            )


printed = define(
    c,
    ForAll((m, k), Implies(And(Nat(m, k), k >= 1, k < m), pursuit_within(c * k * Ln(m / k)))),
    "basis pursuit needs at most {c}·k·ln(m/k) neurons whenever 1 ≤ k < m",
    about="Equation (10) with the constant c, and with no further condition on k.",
)


@theorem("erratum-15", "Theorem 1.1 fails for k near m, whatever the constant")
@shows(Refuted(Exists(c, printed())))
def erratum_15(p: Proof) -> None:
    """Refuted: that one constant in (10) serves for all k < m.

    At k = m − 1 the printed bound is at most the constant, while m neurons are needed. The paper has in mind
    a k far below m, and never uses this corner.
    """
    with p.show("no constant serves", ForAll(c, Implies(printed(), false))) as none:
        p.let(n, Floor(Abs(c)) + 1)
        p.have("a large k", And(Nat(n), n >= 1, n > c))
        p.obtain("the promised matrix", [d, A], p[printed()](n + 1, n))
        p.let(x, n * Ln((n + 1) / n))
        log = p.have(
            "the logarithm", And(0 <= Ln((n + 1) / n), Ln((n + 1) / n) <= 1 / n), log_bounds(x=(n + 1) / n)
        )
        share = p.have("it cancels the factor k", And(0 <= x, x <= 1), log)
        p.calc("≤", c * x, start=d, why="the printed bound")
        p.calc("≤", n * x, share)
        p.calc("≤", n, share)
        p.have("but it needs m rows", d >= n + 1, pursuit_needs_all(m=n + 1, k=n))
    p.qed(none)


on_support = define((v, m), Sum(j, m, Ind(Ne(z(j), 0)) * Abs(at(v, j))))

HIDDEN = And(Sparse(z, m, k), All(r, d, Eq(neuron(v, r, A, m), 0)), size(v, m) > 0)
null_space = define(
    (A, d, m, k),
    ForAll((z, v), Implies(HIDDEN, 2 * on_support(v, m) < size(v, m))),
    "no {k} entries hold half of a nonzero vector in the kernel of the {d}×{m} matrix {A}",
    about="The null-space property. The entries are those at which z is not 0.",
)


@theorem("null-space-property", "Basis pursuit succeeds if no k entries hold half of a kernel vector")
@given(size=Nat(m), spread=null_space())
@shows(pursuit_recovers())
def null_space_property(p: Proof) -> None:
    """A rival differs from z by a kernel vector, and so gains more off the support than it loses on it."""
    p.fix(z, u, i)
    p.let(v, u - z)
    unseen = p.have("v is in the kernel", All(r, d, Eq(neuron(v), 0)))
    gain = p.sum(
        "entry by entry", j, m, Abs(u(j)) >= Abs(z(j)) + Abs(v(j)) - 2 * Ind(Ne(z(j), 0)) * Abs(v(j))
    )
    with p.suppose("so v vanishes", size(v) > 0) as none:
        p.qed(
            gain,
            p.have("the support holds under half", 2 * on_support(v) < size(v), p["spread"](z, v), unseen),
        )
    p.qed(
        none,
        p.have("and so does each entry", Abs(v(i)) <= size(v), sum_term(f=Lambda(j, Abs(v(j))), n=m, t=i)),
    )


@theorem("pursuit-on-a-line", "Basis pursuit succeeds if no k entries hold half of the kernel vector")
@given(sizes=And(Nat(d, k), Ne(w(0), 0), t >= 0))
@given(matrix=All((j, r), (d + 1, d), Eq(A(j, r), w(0) * Ind(Eq(j, r + 1)) - w(r + 1) * Ind(Eq(j, 0)))))
@given(spread=2 * (k * t + Sum(j, d + 1, Max(Abs(w(j)) - t, 0))) < size(w, d + 1))
@shows(pursuit_recovers(m=d + 1))
def pursuit_on_a_line(p: Proof) -> None:
    """The kernel is the line through w, and scaling w does not change the share that k entries hold."""
    with p.show("the null-space property", null_space(m=d + 1)):
        p.let(a, v(0) / w(0))
        start = p.have("the first entry", Eq(v(0), a * w(0)))
        with p.show("v lies on the line", All(l, d + 1, Eq(v(l), a * w(l)))) as line:
            with p.case(l >= 1):
                entry = w(0) * Ind(Eq(j, l)) - w(l) * Ind(Eq(j, 0))
                row = p.sum(
                    "row l − 1", j, d + 1, Eq(v(j) * A(j, l - 1), v(j) * entry), p["matrix"](j, l - 1)
                )
                unseen = p[All(r, d, Eq(neuron(v, m=d + 1), 0))](l - 1)
                p.qed(p.have("it reads 0", Eq(w(0) * v(l), w(l) * v(0)), row, unseen), start)
            with p.otherwise():
                p.qed(start)
        sizes = p.have("the sizes scale", All(j, d + 1, Eq(Abs(v(j)), Abs(a) * Abs(w(j)))), line)
        whole = p.summed("in all", sizes)
        part = p.sum(
            "on the support",
            j,
            d + 1,
            Eq(Ind(Ne(z(j), 0)) * Abs(v(j)), Ind(Ne(z(j), 0)) * Abs(a) * Abs(w(j))),
            sizes,
        )
        little = p.have(
            "the support holds little of w",
            2 * on_support(w, d + 1) < size(w, d + 1),
            sparse_sum(f=Lambda(j, Abs(w(j))), m=d + 1),
        )
        p.qed(whole, part, little, p.have("the scale is not 0", Abs(a) > 0, whole))
    p.qed(null_space_property(m=d + 1))


GAP = Table([[-2] * 9] + [[9 * (row == column) for row in range(9)] for column in range(9)])
DECODERS = {"pursuit": pursuit_recovers(A, 9, 10, 3), "linear": ForAll(B, Not(Recovers(A, B, 9, 10, 3, 1)))}


@theorem(
    "decoder-gap", "A matrix that basis pursuit reads exactly, and no linear decoder better than the output 0"
)
@shows(DECODERS, where={A: GAP})
def decoder_gap(p: Proof) -> None:
    """The kernel vector (9, 2, …, 2) has size 27. Three entries hold 13, under half; one holds a third."""
    p.let(w, Table([9] + [2] * 9))
    p.have("the nonlinear decoder", DECODERS["pursuit"], pursuit_on_a_line(A=A, w=w, d=9, k=3, t=2))
    with p.show("every linear decoder", DECODERS["linear"]):
        p.qed(kernel_bound(A=A, w=w, d=9, m=10, i=0, k=3, eps=1, a=Rational(1, 3)))
