"""Turán's theorem: a graph with few edges has a large independent set."""

from ..algebra.prelude import *
from .conditions import off_diagonal
from .subsets import least_on_subset, size
from .sums import sum_natural


def adjacency(G: Expression, diagonal: int, m: Expression = m) -> dict[str, Expression]:
    return {
        "binary": All(i, m, Binary(G(i), m)),
        "symmetric": All((i, j), m, Eq(G(i, j), G(j, i))),
        "loops": All(i, m, Eq(G(i, i), diagonal)),
    }


graph = define((G, m), And(*adjacency(G, 0, m).values()), "{G} is a graph on {m} vertices")
listed = define(
    (f, n, m),
    And(All(i, n, Index(f(i), m)), off_diagonal(Ne(f(i), f(j)), n)),
    "{f} lists {n} different numbers below {m}",
)
no_independent_set = define(
    (G, r, m),
    ForAll(f, Implies(listed(f, r, m), Some((i, j), r, Eq(G(f(i), f(j)), 1)))),
    "no {r} of the {m} vertices of {G} are independent",
)
# N is the graph with a loop at every vertex, so that vertices that are not joined are also different.
degree = define((S, i), Sum(j, m, S(j) * N(i, j)), "deg({i}, {S})")
degrees = define(S, Sum(i, m, S(i) * degree(S, i)), "degrees({S})")
independent = define(
    (f, n, S),
    And(All(i, n, And(Index(f(i), m), Eq(S(f(i)), 1))), off_diagonal(Eq(N(f(i), f(j)), 0), n)),
    "{f} lists {n} independent members of {S}",
)
# Too few for n cliques: the degrees in a clique of x add up to x² ≥ (2a + 1)x − a(a + 1).
few_edges = define((S, n), degrees(S) < (2 * a + 1) * size(S) - n * a * (a + 1))
greedy = define(
    s,
    ForAll(S, Implies(And(Binary(S, m), few_edges(S, s)), Exists(f, independent(f, s + 1, S)))),
    "the greedy choice works for {s} cliques",
)
LOOPED = {"sizes": Nat(m, a, n), **adjacency(N, 1)}
REST = Lambda(j, S(j) * (1 - N(l, j)))


@theorem("turan-removal", "Removing a vertex of least degree with its neighbours")
@given(LOOPED, set=Binary(S, m))
@given(least=And(Index(l, m), All(i, m, Implies(Eq(S(i), 1), degree(S, l) <= degree(S, i)))))
@given(few_edges=few_edges(S, n + 1))
@shows(And(Binary(T, m), few_edges(T, n)), where={T: REST})
def turan_removal(p: Proof) -> None:
    """If x is the least degree, x vertices go, and each takes at least x from the sum of the degrees."""
    least, binary = degree(S, l), p["binary"]
    with p.show("the rest is a set", Binary(T, m)):
        p.qed(p["set"](j), binary(l, j))
    with p.show(
        "each vertex", All(i, m, T(i) * degree(T, i) + S(i) * N(l, i) * least <= S(i) * degree(S, i))
    ) as each:
        fewer = p.sum(
            "its degree falls",
            j,
            m,
            T(j) * N(i, j) <= S(j) * N(i, j),
            p["set"](j),
            binary(l, j),
            binary(i, j),
        )
        p.qed(fewer, p["set"](i), binary(l, i))
    lost = p.summed("add them up", each)
    with p.show("whole terms", All(j, m, Nat(S(j) * N(l, j)))) as terms:
        p.have("both factors are whole", Nat(S(j), N(l, j)), p["set"](j), binary(l, j))
    p.let(x, least)
    p.have("a whole degree", Nat(x), sum_natural(f=Lambda(j, S(j) * N(l, j)), n=m), terms)
    gap = p.have("it is not between a and a + 1", Or(x <= a, x >= a + 1))
    chord = p.have("so its square is above the chord", x**2 >= (2 * a + 1) * x - a * (a + 1), gap)
    p.have("still few edges", few_edges(T, n), lost, chord)


@theorem("turan-greedy", "The greedy independent set")
@given(LOOPED, few_edges=few_edges(Lambda(j, 1), n))
@shows(Exists(f, independent(f, n + 1, Lambda(j, 1))))
def turan_greedy(p: Proof) -> None:
    """Take a vertex of least degree, remove it with its neighbours, and repeat."""

    def least_degree() -> None:
        p.have("no degree is negative", All(i, m, degree(S, i) >= 0))
        edges = p.sum("nor is their sum", i, m, S(i) * degree(S, i) >= 0)
        p.have("so S is not empty", size(S) > 0, edges)
        p.obtain("a vertex of least degree", [l], least_on_subset(f=Lambda(i, degree(S, i))))

    with p.show("one vertex", greedy(0)) as first:
        least_degree()
        p.exhibit(Lambda(i, l))
    with p.induction("every length", s, greedy(s), base=[first]) as every:
        least_degree()
        p.let(T, REST)
        rest = p.have("remove it", And(Binary(T, m), few_edges(T, s)), turan_removal(n=s))
        p.obtain("a list in the rest", [f], independent(f, s + 1, T), every.hypothesis(T), rest)
        apart = And(Index(f(i), m), Eq(S(f(i)), 1), Eq(N(l, f(i)), 0), Eq(N(f(i), l), 0))
        old = p.have(
            "none is joined to it", All(i, s + 1, apart), p["binary"](l, f(i)), p["symmetric"](l, f(i))
        )
        longer = And(All(i, s + 1, Eq(g(i), f(i))), Eq(g(s + 1), l))
        p.obtain(
            "append it",
            [g],
            p.have(
                "a longer list", Exists(g, longer), witness=[Lambda(i, Ind(i <= s) * f(i) + Ind(i > s) * l)]
            ),
        )
        p.exhibit(g)
        with p.show("all are members", All(i, s + 2, And(Index(g(i), m), Eq(S(g(i)), 1)))):
            with p.case(i < s + 1):
                p.qed(old(i), p.have("an old entry", Eq(g(i), f(i))))
            with p.otherwise():
                p.have("the new entry", Eq(g(i), l))
        with p.show("no two are joined", off_diagonal(Eq(N(g(i), g(j)), 0), s + 2)):
            with p.case(And(i <= s, j <= s)):
                p.qed(p.have("two old entries", And(Eq(g(i), f(i)), Eq(g(j), f(j)), Eq(N(f(i), f(j)), 0))))
            for new, other in (i, j), (j, i):
                with p.case(new > s):
                    p.qed(old(other), p.have("one is new", And(Eq(g(new), l), Eq(g(other), f(other)))))
    p.qed(every(n, Lambda(j, 1)))


DENSE = {"sizes": And(Nat(m, r), r >= 1), "graph": graph(), "no independent set": no_independent_set()}
ENDS = Sum((i, j), m, G(i, j))  # twice the number of edges


@theorem("turan-edges", "Turán's bound, in whole numbers")
@given(DENSE, clique_size=Nat(a))
@shows(ENDS >= a * (2 * m - (r - 1) * (a + 1)))
def turan_edges(p: Proof) -> None:
    """With fewer edges the greedy choice finds r independent vertices. The best a is ⌊m/(r − 1)⌋."""
    p.suppose_not()
    simple = p.have("a graph", adjacency(G, 0))
    p.let(N, Lambda((i, j), G(i, j) + Ind(Eq(i, j))))
    p.have("a loop at each vertex", adjacency(N, 1), simple)
    loops = p.sum("m loops", i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))
    p.let(S, Lambda(j, 1))
    p.obtain("an independent list", [f], independent(f, r, S), turan_greedy(N=N, n=r - 1), loops)
    apart = And(Eq(G(f(i), f(j)), 0), Implies(Ne(i, j), Ne(f(i), f(j))))
    none = p.have(
        "no two are equal or joined",
        All((i, j), r, apart),
        simple["binary"](f(i), f(j)),
        simple["loops"](f(i)),
    )
    p.have("so it lists r vertices", listed(f, r), none)
    p.obtain("yet one has a neighbour in it", [s], p["no independent set"](f))
    p.obtain("its neighbour", [l], Some(j, r, Eq(G(f(s), f(j)), 1)))
    p.qed(none(s, l))


@theorem("turan-theorem", "Turán's theorem", given=DENSE, shows=m**2 <= (r - 1) * (ENDS + m))
def turan_theorem(p: Proof) -> None:
    """Without r independent vertices there are m²/(2(r − 1)) − m/2 edges or more. Σ counts each twice."""
    with p.case(r >= 2):
        p.let(a, Floor(m / (r - 1)))
        p.let(x, m - (r - 1) * a)
        remainder = p.have("divide with remainder", And(Nat(a), 0 <= x, x <= r - 1))
        p.calc("≤", m**2 + x * (r - 1 - x), remainder)
        p.calc("=", (r - 1) * (a * (2 * m - (r - 1) * (a + 1)) + m))
        p.calc("≤", (r - 1) * (ENDS + m), turan_edges)
    with p.otherwise():
        p.have("no vertex is allowed", Eq(r, 1))
        most = p.sum("at most m² entries", (i, j), m, G(i, j) <= 1)
        p.qed(most, p.have("yet twice as many", ENDS >= 2 * m**2, turan_edges(a=m)))
