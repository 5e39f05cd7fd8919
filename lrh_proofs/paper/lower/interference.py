"""Which features interfere: a probe tolerates few of them, and Turán's theorem forces many."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.subsets import part_of, subset_of_size
from ...library.sums import pigeonhole
from ...library.turan import graph, listed, no_independent_set, turan_theorem
from ..framework.closed_form import SIZES, recovery_sums
from .entry_bounds import entry

RECOVERY = {"sizes": SIZES, "sparsity": k >= 1, "recovers": Recovers(A, B, d, m, k, eps)}


def interferes(C: Expression, x: Expression, i: Expression = i, j: Expression = j) -> Expression:
    return And(Ne(i, j), Abs(C(i, j)) >= x)


def has_pair(C: Expression, x: Expression) -> Expression:
    """Two of the r features that f lists interfere."""
    return Some((i, j), r, And(Ne(i, j), Abs(C(f(i), f(j))) >= x))


of_sign = define(c, Lambda(j, Ind(And(Ne(i, j), c * entry(i, j) >= eps / k))))


@theorem("interference-of-one-sign", "Fewer than k features interfere with the same sign")
@given(RECOVERY, feature=Index(i, m), sign=Or(Eq(c, 1), Eq(c, -1)))
@shows(Sum(j, m, of_sign(c)(j)) < k)
def interference_of_one_sign(p: Proof) -> None:
    """Switch k of them on together, and probe i is wrong by at least k·ε/k."""
    p.let(S, of_sign(c))
    p.suppose_not()
    chosen = p.obtain("k of them", [T], part_of(k), subset_of_size(S=S))
    members, leak = (chosen["set"](j), chosen["inside"](j)), Sum(j, m, T(j) * entry(i, j))
    each = p.sum("each adds ε/k", j, m, c * T(j) * entry(i, j) >= T(j) * eps / k, *members)
    total = p.have("together they add ε", c * leak >= eps, each, eq=23)
    sparse = p.sum("they form an input", j, m, Eq(Ind(Ne(T(j), 0)), T(j)), chosen["set"](j))
    off = p.have("in which feature i is off", Eq(T(i), 0), chosen["set"](i), chosen["inside"](i))
    p.qed(total, p.have("yet the probe recovers", Abs(leak) < eps, recovery_sums, sparse, off))


@theorem("interference-is-rare", "Fewer than 2k features interfere with any one")
@given(RECOVERY)
@shows(All(i, m, Sum(j, m, Ind(interferes(entry, eps / k))) < 2 * k))
def interference_is_rare(p: Proof) -> None:
    """By the pigeonhole principle: among 2k, some k have the same sign."""
    p.fix(i)
    p.sum("each has a sign", j, m, Ind(interferes(entry, eps / k)) <= of_sign(1)(j) + of_sign(-1)(j))
    p.have("few are positive", Sum(j, m, of_sign(1)(j)) < k, interference_of_one_sign(c=1))
    p.have("few are negative", Sum(j, m, of_sign(-1)(j)) < k, interference_of_one_sign(c=-1))


@theorem("interference-graph", "If every r features hold an interfering pair, one row is crowded")
@given(sizes=And(Nat(m, k, r), r >= 1), rounding=(r - 1) * (4 * k + 1) < m)
@given(pairs=ForAll(f, Implies(listed(f, r), has_pair(C, x))))
@shows(Some(i, m, Sum(j, m, Ind(interferes(C, x))) > 2 * k))
def interference_graph(p: Proof) -> None:
    """Join two features if either interferes with the other, and count the edges by Turán's theorem.

    Once r is rounded up, (28) itself falls short of 2km edges. Turán's r − 1 in place of r makes up for that.
    """
    p.let(G, Lambda((i, j), Ind(Or(interferes(C, x), interferes(C, x, j, i)))))
    edges, loud = Sum((i, j), m, G(i, j)) / 2, Lambda((i, j), Ind(interferes(C, x)))
    p.have("the interference graph", graph(G))
    with p.show("no independent set", no_independent_set(G)):
        p.obtain("one feature of an interfering pair", [s], p["pairs"](f))
        p.obtain("the other", [t], And(Index(t, r), Ne(s, t), Abs(C(f(s), f(t))) >= x))
        different = p[off_diagonal(Ne(f(i), f(j)), r)](s, t)
        p.have("they are joined", Some(j, r, Eq(G(f(s), f(j)), 1)), different, witness=[t])
        p.exhibit(s)
    turan = p.have("Turán's theorem", And(edges >= 0, m**2 <= (r - 1) * (2 * edges + m)), turan_theorem(G=G))
    p.have("the paper's count", edges >= m**2 / (2 * r) - m / 2, turan, eq=28)
    many = p.have("the count with r − 1", edges > 2 * k * m, turan)
    entries = p.sum("each edge is an entry", (i, j), m, G(i, j) <= loud(i, j) + loud(j, i))
    p.have("so large entries are many", Sum((i, j), m, loud(i, j)) > Sum(i, m, 2 * k), many, entries)
    p.use("pigeonhole", pigeonhole(f=Lambda(i, Sum(j, m, loud(i, j))), g=Lambda(i, 2 * k), n=m))
