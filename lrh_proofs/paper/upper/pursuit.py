"""Basis pursuit: when it succeeds, where Theorem 1.1 fails as printed, and a matrix that only it can read."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds
from ...library.dependence import columns_dependent, neuron
from ...library.lattice import size
from ...library.selection import active
from ...library.sums import sum_cut, sum_term
from ..probes.reduction import kernel_bound

RIVAL = And(Sparse(z, m, k), All(r, d, Eq(neuron(u), neuron(z))), size(u) <= size(z))
pursuit_recovers = define(
    (A, d, m, k),
    ForAll((z, u), Implies(RIVAL, All(j, m, Eq(u(j), z(j))))),
    "basis pursuit with the {d}×{m} matrix {A} recovers every {k}-sparse input",
    about="Equation (9): each k-sparse z is the only solution of least ℓ1 norm.",
)
pursuit_within = define(x, Exists((d, A), And(Nat(d), d <= x, pursuit_recovers())))
printed = define(
    c,
    ForAll((m, k), Implies(And(Nat(m, k), k >= 1, k < m), pursuit_within(c * k * Ln(m / k)))),
    "basis pursuit needs at most {c}·k·ln(m/k) neurons whenever 1 ≤ k < m",
    about="Equation (10) with the constant c, and with no further condition on k.",
)
on_support = define((v, m), Sum(j, m, active * Abs(at(v, j))))
HIDDEN = And(Sparse(z, m, k), All(r, d, Eq(neuron(v), 0)), size(v) > 0)
null_space = define(
    (A, d, m, k),
    ForAll((z, v), Implies(HIDDEN, 2 * on_support(v) < size(v))),
    "no {k} entries hold half of a nonzero vector in the kernel of the {d}×{m} matrix {A}",
    about="The null-space property. The entries are those at which z is not 0.",
)
GAP = Table([[-2] * 9] + [[9 * (row == column) for row in range(9)] for column in range(9)])
DECODERS = {"pursuit": pursuit_recovers(A, 9, 10, 3), "linear": ForAll(B, Not(Recovers(A, B, 9, 10, 3, 1)))}


@theorem("pursuit-needs-all", "For m ≤ 2k, basis pursuit needs a neuron for each feature")
@given(sizes=Nat(d, m, k), dense=And(k <= m, m <= 2 * k), recovers=pursuit_recovers())
@shows(d >= m)
def pursuit_needs_all(p: Proof) -> None:
    """Otherwise a kernel vector splits into two k-sparse inputs with the same image."""
    p.suppose_not()
    p.sum("all the columns", j, m, Eq(Ind(j < m), 1))
    kernel = p.obtain("a kernel vector", [w, l], columns_dependent(Lambda(j, Ind(j < m))))
    p.let({u: Lambda(j, Ind(j < k) * w(j)), v: Lambda(j, (Ind(j < k) - 1) * w(j))})
    p.sum("u holds the first k entries", j, m, Ind(Ne(u(j), 0)) <= Ind(j < k))
    p.sum("and v the others", j, m, Ind(Ne(v(j), 0)) <= 1 - Ind(j < k))
    p.have("both are sparse", And(Sparse(u, m, k), Sparse(v, m, k)), sum_cut(f=Lambda(j, 1), d=k, e=m))
    p.have("they have one image", All(r, d, Eq(neuron(u), neuron(v))), kernel)
    for one, other in (u, v), (v, u):
        with p.suppose(f"{one} is the larger", size(one) <= size(other)):
            p.have("the decoder confuses them", Eq(one(l), other(l)), p["recovers"](other, one, l))


@theorem("erratum-15", "Theorem 1.1 fails for k near m, whatever the constant")
@shows(Refuted(Exists(c, printed())))
def erratum_15(p: Proof) -> None:
    """Refuted: that one constant in (10) serves for all k < m.

    At k = m − 1 the printed bound is at most the constant, while m neurons are needed. The paper has in mind
    a k far below m, and never uses this corner.
    """
    p.obtain("a constant", [c], p.suppose_not())
    p.let(n, Floor(Abs(c)) + 1)
    p.obtain("the promised matrix", [d, A], p[printed()](n + 1, n))
    p.let(x, n * Ln((n + 1) / n))
    share = p.have("the logarithm cancels the factor k", And(0 <= x, x <= 1), log_bounds(x=(n + 1) / n))
    p.calc("≤", c * x, start=d, why="the printed bound")
    p.calc("≤", n, share)
    p.have("but it needs m rows", d >= n + 1, pursuit_needs_all(m=n + 1, k=n))


@theorem("null-space-property", "Basis pursuit succeeds if no k entries hold half of a kernel vector")
@given(size=Nat(m), spread=null_space())
@shows(pursuit_recovers())
def null_space_property(p: Proof) -> None:
    """A rival differs from z by a kernel vector, and so gains more off the support than it loses on it."""
    p.fix(z, u, i)
    p.let(v, u - z)
    p.sum("entry by entry", j, m, Abs(u(j)) >= Abs(z(j)) + Abs(v(j)) - 2 * active * Abs(v(j)))
    with p.suppose("so v vanishes", size(v) > 0):
        p.have("the support holds under half", 2 * on_support(v) < size(v), p["spread"](z, v))
    p.have("and so does each entry", Abs(v(i)) <= size(v), sum_term(f=Lambda(j, Abs(v(j))), n=m, t=i))


@theorem("decoder-gap", "Basis pursuit is exact where no linear decoder beats the output 0")
@shows(DECODERS, where={A: GAP})
def decoder_gap(p: Proof) -> None:
    """The kernel vector (9, 2, …, 2) has size 27. Three entries hold 13, under half; one holds a third."""
    first, later = Ind(Eq(j, 0)), Ind(Eq(j, r + 1))
    matrix = p.have("the matrix", All((j, r), (10, 9), Eq(A(j, r), 9 * later - 2 * first)))
    with p.show("the null-space property", null_space(A, 9, 10, 3)):
        p.let(t, Abs(v(0)) / 9)
        with p.show("each row reads 0", All(r, 9, Eq(9 * v(r + 1), 2 * v(0)))) as rows:
            p.sum("entry by entry", j, 10, Eq(v(j) * A(j, r), v(j) * (9 * later - 2 * first)), matrix(j, r))
        line = p.have("the sizes", All(j, 10, Eq(Abs(v(j)), (2 + 7 * first) * t)), rows(j - 1))
        part = p.sum("on the support", j, 10, active * Abs(v(j)) <= (2 * active + 7 * first) * t, line)
        few = p.have("it holds little", t * Sum(j, 10, 2 * active + 7 * first) <= 13 * t, p[Sparse(z, 10, 3)])
        whole = p.have("of the whole", Eq(size(v, 10), 27 * t), p.summed("in all", line))
        p.qed(part, few, whole)
    p.have("the nonlinear decoder", DECODERS["pursuit"], null_space_property(A=A, d=9, m=10, k=3))
    p.let(w, Table([9] + [2] * 9))
    p.have("every linear decoder", DECODERS["linear"], kernel_bound(w=w, d=9, m=10, i=0, a=Rational(1, 3)))
