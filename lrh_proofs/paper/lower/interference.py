"""Which features interfere: a probe tolerates few of them, and Turán's theorem forces many."""

from typing import Any

from sympy import false

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    ForAll,
    Implies,
    Ind,
    Index,
    Lambda,
    Nat,
    Ne,
    Or,
    Proof,
    Recovers,
    Some,
    Sum,
    dot,
    theorem,
)
from ...library.subsets import T, subset_of_size
from ...library.sums import pigeonhole
from ...library.turan import graph, listed, turan_theorem
from ..framework.closed_form import SIZES, recovery_sums
from ..symbols import A, B, C, c, d, eps, f, i, j, k, m, r, s, t, x

GRAM = Lambda((i, j), dot(B(i), A(j), d))
RECOVERY = {"sizes": SIZES, "sparsity": k >= 1, "recovers": Recovers(A, B, d, m, k, eps)}


def entry(i: Any, j: Any) -> Any:
    return dot(B(i), A(j), d)


def interfering(C: Any, i: Any, level: Any) -> Any:
    """How many other entries of row i have at least this size."""
    return Sum(j, m, Ind(And(Ne(i, j), Abs(C(i, j)) >= level)))


def has_pair(C: Any, f: Any, level: Any) -> Any:
    """Two of the r features that f lists interfere."""
    return Some((i, j), r, And(Ne(i, j), Abs(C(f(i), f(j))) >= level))


def every_list_has_pair(C: Any, level: Any) -> Any:
    return ForAll(f, Implies(listed(f, r), has_pair(C, f, level)))


def of_sign(sign: Any) -> Any:
    return Lambda(j, Ind(And(Ne(i, j), sign * entry(i, j) >= eps / k)))


@theorem(
    "interference-of-one-sign",
    "Equation (23): fewer than k features interfere with the same sign",
    given=RECOVERY | {"feature": Index(i, m), "sign": Or(Eq(c, 1), Eq(c, -1))},
    shows=Sum(j, m, Ind(And(Ne(i, j), c * entry(i, j) >= eps / k))) < k,
)
def interference_of_one_sign(p: Proof) -> None:
    """Switch k of them on together, and probe i is wrong by at least k·ε/k."""
    same = of_sign(c)
    with p.show("suppose k do", Implies(Sum(j, m, same(j)) >= k, false)) as too_many:
        chosen = p.obtain("k of them", [T], subset_of_size(S=same))
        member = chosen[0](j), chosen[1](j)
        each = p.sum("each adds ε/k", j, m, c * T(j) * entry(i, j) >= T(j) * eps / k, *member)
        large = p.have(
            "(23)",
            Abs(Sum(j, m, T(j) * entry(i, j))) >= eps,
            p.have("", c * Sum(j, m, T(j) * entry(i, j)) >= eps, each),
        )
        sparse = p.sum("", j, m, Eq(Ind(Ne(T(j), 0)), T(j)), chosen[0](j))
        p.qed(large, p.use("(22)", recovery_sums, sparse, chosen[0](i), chosen[1](i)))
    p.qed(too_many)


@theorem(
    "interference-is-rare",
    "Fewer than 2k features interfere with any one",
    given=RECOVERY,
    shows=All(i, m, interfering(entry, i, eps / k) < 2 * k),
)
def interference_is_rare(p: Proof) -> None:
    """By the pigeonhole principle: among 2k, some k have the same sign."""
    p.fix(i)
    loud = Ind(And(Ne(i, j), Abs(entry(i, j)) >= eps / k))
    p.sum("each has a sign", j, m, loud <= of_sign(1)(j) + of_sign(-1)(j))
    p.use("few are positive", interference_of_one_sign(c=1))
    p.use("few are negative", interference_of_one_sign(c=-1))


@theorem(
    "interference-graph",
    "Equation (28): if every r features hold an interfering pair, one row is crowded",
    given={
        "sizes": And(Nat(m, k, r), r >= 1),
        "rounding": (r - 1) * (4 * k + 1) < m,
        "pairs": every_list_has_pair(C, x),
    },
    shows=Some(i, m, interfering(C, i, x) > 2 * k),
)
def interference_graph(p: Proof) -> None:
    """Join two features if either interferes with the other, and count the edges by Turán's theorem.

    Once r is rounded up, (28) itself falls short of 2km edges. Turán's r − 1 in place of r makes up for that.
    """
    G = Lambda((i, j), Ind(And(Ne(i, j), Or(Abs(C(i, j)) >= x, Abs(C(j, i)) >= x))))
    edges = Sum((i, j), m, G(i, j)) / 2
    symmetric, loopless = graph(G, 0).args[1:]
    simple = p.have("the interference graph", graph(G, 0), p.have("", symmetric), p.have("", loopless))
    with p.show(
        "no independent set", ForAll(f, Implies(listed(f, r), Some((i, j), r, Eq(G(f(i), f(j)), 1))))
    ) as dense:
        row = p.obtain("", [s], p["pairs"](f))
        p.obtain("an interfering pair", [t], row[2])
        p.qed(
            p.have("", Some(j, r, Eq(G(f(s), f(j)), 1)), dense.assumptions[1](s, t), witness=[t]), witness=[s]
        )
    turan = p.use("Turán", turan_theorem(G=G), simple, dense)
    sign = p.sum("", (i, j), m, G(i, j) >= 0)
    p.have("(28)", edges >= m**2 / (2 * r) - m / 2, turan, sign)
    many = p.have("(28) with r − 1", edges > 2 * k * m, turan, sign)
    loud = Lambda((i, j), Ind(And(Ne(i, j), Abs(C(i, j)) >= x)))
    entries = p.sum("each edge is an entry", (i, j), m, G(i, j) <= loud(i, j) + loud(j, i))
    p.use("pigeonhole", pigeonhole(f=Lambda(i, interfering(C, i, x)), g=Lambda(i, 2 * k), n=m), many, entries)
