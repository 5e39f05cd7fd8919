"""Turán's theorem: a graph with few edges has a large independent set."""

from typing import Any

from sympy import false

from ..algebra import (
    All, And, Binary, Eq, Exists, ForAll, Implies, Ind, Index, Lambda, Matrix, Nat, Ne, Or, Proof, Some, Sum,
    congruent, theorem,
)  # fmt: skip
from .conditions import off_diagonal
from .subsets import S, least_on_subset, list_append, size
from .symbols import f, g, i, j, l, m, n, r, s, x
from .trace import one_more_square

G, N = Matrix("G"), Matrix("N")


def graph(G: Any, diagonal: int) -> Any:
    """G is a symmetric 0/1 matrix with this number all along its diagonal."""
    return And(
        All(i, m, Binary(G(i), m)), All((i, j), m, Eq(G(i, j), G(j, i))), All(i, m, Eq(G(i, i), diagonal))
    )


def listed(f: Any, n: Any) -> Any:
    """f lists n different naturals below m."""
    return And(All(i, n, Index(f(i), m)), off_diagonal(Ne(f(i), f(j)), n))


# N is the graph with a loop at every vertex, so that vertices that are not joined are also different.
LOOPED = {"size": Nat(m), "graph": graph(N, 1)}
REST = Lambda(j, S(j) * (1 - N(l, j)))


def degree(S: Any, i: Any) -> Any:
    return Sum(j, m, S(j) * N(i, j))


def degrees(S: Any) -> Any:
    return Sum(i, m, S(i) * degree(S, i))


def independent(f: Any, n: Any, S: Any) -> Any:
    """f lists n members of S, and no two of them are joined."""
    return And(All(i, n, And(Index(f(i), m), Eq(S(f(i)), 1))), off_diagonal(Eq(N(f(i), f(j)), 0), n))


@theorem(
    "turan-step",
    "Removing a vertex of least degree with its neighbours",
    given=LOOPED
    | {
        "set": Binary(S, m),
        "vertex": Index(l, m),
        "least": All(i, m, Implies(Eq(S(i), 1), degree(S, l) <= degree(S, i))),
        "few edges": And(s >= 0, (s + 1) * degrees(S) < size(S) ** 2),
    },
    shows=And(Binary(REST, m), s * degrees(REST) < size(REST) ** 2),
)
def turan_step(p: Proof) -> None:
    """If δ is the least degree, δ vertices go, and each takes at least δ from the sum of the degrees."""
    least, binary = degree(S, l), p["graph"][0]
    with p.show("the rest is a set", Binary(REST, m)) as rest:
        p.qed(p["set"](j), binary(l, j))
    with p.show(
        "each vertex", All(i, m, REST(i) * degree(REST, i) + S(i) * N(l, i) * least <= S(i) * degree(S, i))
    ) as each:
        fewer = p.sum(
            "its degree falls",
            j,
            m,
            REST(j) * N(i, j) <= S(j) * N(i, j),
            p["set"](j),
            binary(l, j),
            binary(i, j),
        )
        p.qed(fewer, p["least"](i), p["set"](i), binary(l, i))
    lost = p.summed("δ² is lost", each)
    sign = p.sum("sign", (i, j), m, REST(i) * REST(j) * N(i, j) >= 0, rest(i), rest(j), binary(i, j))
    p.qed(
        rest,
        p.have(
            "still few edges",
            s * degrees(REST) < size(REST) ** 2,
            lost,
            sign,
            one_more_square(n=s, a=size(REST), x=degrees(REST), b=least, y=least**2),
        ),
    )


@theorem(
    "independent-grows",
    "A vertex joins an independent set of its non-neighbours",
    given=LOOPED
    | {
        "set": Binary(S, m),
        "vertex": And(Index(l, m), Eq(S(l), 1)),
        "length": Nat(n),
        "list": independent(f, n, REST),
    },
    shows=Exists(g, independent(g, n + 1, S)),
)
def independent_grows(p: Proof) -> None:
    longer = p.obtain("append it", [g], list_append(x=l))
    with p.show(
        "the old entries",
        All(r, n, And(Index(g(r), m), Eq(S(g(r)), 1), Eq(N(g(n), g(r)), 0), Eq(N(g(r), g(n)), 0))),
    ) as old:
        entry, same = p.use("", p["list"][0](r)), p.use("", longer[0](r))
        apart = p.have(
            "",
            And(Eq(S(f(r)), 1), Eq(N(l, f(r)), 0), Eq(N(f(r), l), 0)),
            entry,
            p["set"](f(r)),
            p["graph"][0](l, f(r)),
            p["graph"][1](l, f(r)),
        )
        p.qed(entry, apart, same)
    p.exhibit(g)
    members = p.have(
        "members",
        independent(g, n + 1, S).args[0],
        old(i),
        congruent(x, Nat(g(x)), i, n),
        congruent(x, Nat(x), g(n), l),
    )
    pairs = p.have(
        "the old pairs", off_diagonal(Eq(N(g(i), g(j)), 0), n), p["list"][1](i, j), longer[0](i), longer[0](j)
    )
    p.qed(
        members,
        p.have("no two are joined", independent(g, n + 1, S).args[1], pairs(i, j), old(i)[4], old(j)[3]),
    )


@theorem(
    "turan-greedy",
    "The greedy independent set",
    given=LOOPED | {"length": Nat(n), "few edges": n * Sum((i, j), m, N(i, j)) < m**2},
    shows=Exists(f, independent(f, n + 1, Lambda(j, 1))),
)
def turan_greedy(p: Proof) -> None:
    """Take a vertex of least degree, remove it with its neighbours, and repeat."""

    def greedy(s: Any) -> Any:
        return ForAll(
            S, Implies(And(Binary(S, m), s * degrees(S) < size(S) ** 2), Exists(f, independent(f, s + 1, S)))
        )

    def least_degree(binary: Any) -> Any:
        count = p.sum("", j, m, S(j) >= 0, binary(j))
        edges = p.sum("", (i, j), m, S(i) * S(j) * N(i, j) >= 0, binary(i), binary(j), p["graph"][0](i, j))
        return p.obtain(
            "a vertex of least degree", [l], least_on_subset(f=Lambda(i, degree(S, i))), count, edges
        )

    with p.show("one vertex", greedy(0)) as first:
        least_degree(first.assumptions[0])
        p.qed(witness=[Lambda(i, l)])
    with p.induction("every length", s, greedy(s), base=[first]) as every:
        least_degree(every.assumptions[2])
        rest = p.use("remove it", turan_step)
        p.obtain("a list in the rest", [f], every.assumptions[1](REST), rest)
        p.use("add it", independent_grows(n=s + 1))
    with p.show("", Binary(Lambda(j, 1), m)) as everything:
        p.qed()
    p.use("all vertices", every(n, Lambda(j, 1)), everything)


@theorem(
    "turan-theorem",
    "Turán's theorem",
    given={
        "sizes": And(Nat(m, r), r >= 1),
        "graph": graph(G, 0),
        "no independent set": ForAll(f, Implies(listed(f, r), Some((i, j), r, Eq(G(f(i), f(j)), 1)))),
    },
    shows=m**2 <= (r - 1) * (Sum((i, j), m, G(i, j)) + m),
)
def turan_theorem(p: Proof) -> None:
    """Without r independent vertices there are m²/(2(r − 1)) − m/2 edges or more. Σ counts each twice."""
    looped = Lambda((i, j), G(i, j) + Ind(Eq(i, j)))
    loops = p.sum("a loop at each vertex", i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))
    with p.show("suppose fewer", Implies((r - 1) * (Sum((i, j), m, G(i, j)) + m) < m**2, false)) as fewer:
        with p.show("", All((i, j), m, Or(Eq(looped(i, j), 0), Eq(looped(i, j), 1)))) as binary:
            p.qed(p["graph"][0](i, j), p["graph"][2](i))
        symmetric = p.have("", graph(looped, 1).args[1], p["graph"][1](i, j))
        diagonal = p.have("", graph(looped, 1).args[2], p["graph"][2](i))
        found = p.obtain(
            "an independent list", [f], turan_greedy(N=looped, n=r - 1), binary, symmetric, diagonal, loops
        )
        apart = p.have(
            "no two are equal or joined",
            off_diagonal(And(Ne(f(i), f(j)), Eq(G(f(i), f(j)), 0)), r),
            found[1](i, j),
            found[0](i),
            found[0](j),
            p["graph"][0](f(i), f(j)),
        )
        different = p.have("", listed(f, r).args[1], apart(i, j))
        inside = p.have("", listed(f, r).args[0], found[0](i))
        joined = p.use("yet two are joined", p["no independent set"](f), different, inside)
        none = p.have("", All((i, j), r, Eq(G(f(i), f(j)), 0)), apart(i, j), inside(i), p["graph"][2](f(i)))
        p.qed(joined, none)
    p.qed(fewer)
