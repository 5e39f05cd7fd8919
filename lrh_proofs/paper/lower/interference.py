"""Which features interfere: a probe tolerates few of them, and Turán's theorem forces many."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.selection import sparse_count
from ...library.subsets import part_of, subset_of_size
from ...library.sums import pigeonhole
from ...library.turan import graph, listed, no_independent_set, turan_theorem
from ..framework.closed_form import SIZES
from .entry_bounds import entry

RECOVERY = {"sizes": SIZES, "sparsity": k >= 1, "recovers": Recovers(A, B, d, m, k, eps)}
interferes = define((i, j), And(Ne(i, j), Abs(C(i, j)) >= x))
# Two of the r features that f lists interfere.
has_pair = define((C, x), Some((i, j), r, And(Ne(i, j), Abs(C(f(i), f(j))) >= x)))
of_sign = define(c, Lambda(j, Ind(And(Ne(i, j), c * entry(i, j) >= eps / k))))
LOUD = Ind(And(Ne(i, j), Abs(entry(i, j)) >= eps / k))


@theorem("interference-of-one-sign", "Fewer than k features interfere with the same sign")
@given(RECOVERY, feature=Index(i, m), sign=Or(Eq(c, 1), Eq(c, -1)))
@shows(Sum(j, m, of_sign(c)(j)) < k)
def interference_of_one_sign(p: Proof) -> None:
    """Switch k of them on together, and probe i is wrong by at least k·ε/k."""
    p.let(S, of_sign(c))
    p.suppose_not()
    chosen = p.obtain("k of them", [T], part_of(k), subset_of_size(S=S))
    members, leak = (chosen["set"](j), chosen["inside"](j)), Sum(j, m, T(j) * entry(i, j))
    p.have("an input without i", And(Eq(T(i), 0), Input(T, m, k)), sparse_count, chosen["inside"](i))
    p.have("so the probe reads little", Abs(leak) < eps, p["recovers"](T, i), eq=22)
    each = p.sum("yet each adds ε/k", j, m, c * T(j) * entry(i, j) >= T(j) * eps / k, *members)
    p.have("together they add ε", c * leak >= eps, each, eq=23)


@theorem("interference-is-rare", "Fewer than 2k features interfere with any one", given=RECOVERY)
@shows(All(i, m, Sum(j, m, LOUD) < 2 * k))
def interference_is_rare(p: Proof) -> None:
    """By the pigeonhole principle: among 2k, some k have the same sign."""
    p.fix(i)
    p.sum("each has a sign", j, m, LOUD <= of_sign(1)(j) + of_sign(-1)(j))
    p.have("few are positive", Sum(j, m, of_sign(1)(j)) < k, interference_of_one_sign(c=1))
    p.have("few are negative", Sum(j, m, of_sign(-1)(j)) < k, interference_of_one_sign(c=-1))


@theorem("interference-graph", "If every r features hold an interfering pair, one row is crowded")
@given(sizes=And(Nat(m, k, r), r >= 1), rounding=(r - 1) * (4 * k + 1) < m)
@given(pairs=ForAll(f, Implies(listed(f, r), has_pair(C, x))))
@shows(Some(i, m, Sum(j, m, Ind(interferes(i, j))) > 2 * k))
def interference_graph(p: Proof) -> None:
    """Join two features if either interferes with the other, and count the edges by Turán's theorem.

    Once r is rounded up, (28) itself falls short of 2km edges. Turán's r − 1 in place of r makes up for that.
    """
    p.let(G, Lambda((i, j), Ind(Or(interferes(i, j), interferes(j, i)))))
    edges, loud = Sum((i, j), m, G(i, j)) / 2, Lambda((i, j), Ind(interferes(i, j)))
    p.have("the interference graph", graph(G))
    with p.show("no independent set", no_independent_set(G)):
        p.obtain("an interfering pair", [s, t], p["pairs"](f))
        p.have("they are joined", Eq(G(f(s), f(t)), 1), p[off_diagonal(Ne(f(i), f(j)), r)](s, t))
        p.exhibit(s, t)
    turan = p.have("Turán's theorem", And(edges >= 0, m**2 <= (r - 1) * (2 * edges + m)), turan_theorem(G=G))
    p.have("the paper's count", edges >= m**2 / (2 * r) - m / 2, turan, eq=28)
    many = p.have("the count with r − 1", edges > 2 * k * m, turan)
    entries = p.sum("each edge is an entry", (i, j), m, G(i, j) <= loud(i, j) + loud(j, i))
    p.have("so large entries are many", Sum((i, j), m, loud(i, j)) > 2 * k * m, many, entries)
    p.use("pigeonhole", pigeonhole(f=Lambda(i, Sum(j, m, loud(i, j))), g=Lambda(i, 2 * k), n=m))


@example(of=turan_theorem, at={m: 3, r: 2, G: Lambda((i, j), 1 - Ind(Eq(i, j)))})
def turan_theorem_example(p: Proof) -> None:
    """A triangle, for which the bound is an equality."""
    with p.show("any two vertices are joined", no_independent_set()):
        p.qed(p[off_diagonal(Ne(f(i), f(j)), r)](0, 1), witness=[0, 1])
