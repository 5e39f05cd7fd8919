"""Turán's theorem: a graph with few edges has a large independent set."""

from ..algebra.prelude import *
from .conditions import off_diagonal
from .subsets import least_on_subset

binary = define(G, All(i, m, Binary(G(i), m)))
symmetric = define(G, All((i, j), m, Eq(G(i, j), G(j, i))))
loops = define((G, c), All(i, m, Eq(G(i, i), c)))
graph = define((G, m), And(binary(), symmetric(), loops(G, 0)), "{G} is a graph on {m} vertices")
LISTED = And(All(i, n, Index(f(i), m)), off_diagonal(Ne(f(i), f(j))))
listed = define((f, n, m), LISTED, "{f} lists {n} different numbers below {m}")
ALWAYS_AN_EDGE = ForAll(f, Implies(listed(f, r, m), Some((i, j), r, Eq(G(f(i), f(j)), 1))))
no_independent_set = define((G, r, m), ALWAYS_AN_EDGE, "no {r} of the {m} vertices of {G} are independent")
DENSE = {"sizes": And(Nat(m, r), r >= 1), "graph": graph(), "no independent set": no_independent_set()}
ENDS = Sum((i, j), m, G(i, j))  # twice the number of edges
size = define(S, Sum(j, m, S(j)))
# N is the graph with a loop at every vertex, so that vertices that are not joined are also different.
degree = define((S, i), Sum(j, m, S(j) * N(i, j)), "deg({i}, {S})")
degrees = define(S, Sum(i, m, S(i) * degree(S, i)), "degrees({S})")
members = define((f, n, S), All(i, n, And(Index(f(i), m), Eq(S(f(i)), 1))))
apart = define((f, n), off_diagonal(Eq(N(f(i), f(j)), 0)))
independent = define((f, n, S), And(members(), apart()), "{f} lists {n} independent members of {S}")
# Too few for n cliques: the degrees in a clique of x add up to x² ≥ (2a + 1)x − a(a + 1).
few_edges = define((S, n), degrees(S) < (2 * a + 1) * size(S) - n * a * (a + 1))
GREEDY = ForAll(S, Implies(And(Binary(S, m), few_edges(S, s - 1)), Exists(f, independent(f, s, S))))
greedy = define(s, GREEDY, "the greedy choice finds {s} vertices")
LOOPED = {"sizes": Nat(m, a, n), "binary": binary(N), "symmetric": symmetric(N), "loops": loops(N, 1)}
REST = Lambda(j, S(j) * (1 - N(l, j)))


@theorem("turan-removal", "Removing a vertex of least degree with its neighbours")
@given(LOOPED, set=Binary(S, m), few_edges=few_edges(S, n))
@given(least=And(Index(l, m), All(i, m, Implies(Eq(S(i), 1), degree(S, l) <= degree(S, i)))))
@shows(And(Binary(T, m), few_edges(T, n - 1)), where={T: REST})
def turan_removal(p: Proof) -> None:
    """If x is the least degree, x vertices go, and each takes at least x from the sum of the degrees."""
    p.let(x, degree(S, l))
    left = T(i) * degree(T, i) + S(i) * N(l, i) * x
    p.have("the rest is a set", Binary(T, m), p["set"](j), p["binary"](l, j))
    with p.show("each vertex", All(i, m, left <= S(i) * degree(S, i))) as each:
        p.sum("its degree falls", j, m, T(j) * N(i, j) <= S(j) * N(i, j))
    p.summed("add them up", each)
    with p.induction("the degree is whole", t, Implies(t <= m, Nat(Sum(j, t, S(j) * N(l, j))))) as whole:
        p.have("so is each term", Nat(S(t), N(l, t)), p["set"](t), p["binary"](l, t))
    gap = p.have("it is not between a and a + 1", Or(x <= a, x >= a + 1), whole(m))
    p.have("so its square is above the chord", x**2 >= (2 * a + 1) * x - a * (a + 1), gap)


@theorem("turan-greedy", "The greedy independent set")
@given(LOOPED, few_edges=few_edges(Lambda(j, 1), n))
@shows(Exists(f, independent(f, n + 1, Lambda(j, 1))))
def turan_greedy(p: Proof) -> None:
    """Take a vertex of least degree, remove it with its neighbours, and repeat."""
    first = p.have("the empty list", greedy(0), witness=[Lambda(i, 0)])
    with p.induction("every length", s, greedy(s), base=[first]) as every:
        p.have("no degree is negative", All(i, m, degree(S, i) >= 0))
        edges = p.sum("nor is their sum", i, m, S(i) * degree(S, i) >= 0)
        p.have("so S is not empty", size(S) > 0, edges)
        p.obtain("a vertex of least degree", [l], least_on_subset(f=Lambda(i, degree(S, i))))
        p.let(T, REST)
        rest = p.have("remove it", And(Binary(T, m), few_edges(T, s - 1)), turan_removal(n=s))
        p.obtain("a list in the rest", [f], independent(f, s, T), every.hypothesis(T), rest)
        far = And(Index(f(i), m), Eq(S(f(i)), 1), Eq(N(l, f(i)), 0), Eq(N(f(i), l), 0))
        old = p.have("none is joined to it", All(i, s, far))
        longer = All(i, s + 1, Or(And(i < s, Eq(g(i), f(i))), And(Eq(i, s), Eq(g(i), l))))
        exists = p.have("append it", Exists(g, longer), witness=[Lambda(j, l + Ind(j < s) * (f(j) - l))])
        new = p.obtain("the longer list", [g], exists)
        p.exhibit(g)
        p.have("all are members", members(g, s + 1), old(i), new(i))
        p.have("no two are joined", apart(g, s + 1), old(i), old(j), new(i), new(j), p[apart(f, s)](i, j))
    p.qed(every(n + 1, Lambda(j, 1)))


@theorem("turan-edges", "Turán's bound, in whole numbers")
@given(DENSE, clique_size=Nat(a))
@shows(ENDS >= a * (2 * m - (r - 1) * (a + 1)))
def turan_edges(p: Proof) -> None:
    """With fewer edges the greedy choice finds r independent vertices. The best a is ⌊m/(r − 1)⌋."""
    p.suppose_not()
    p.let({N: Lambda((i, j), G(i, j) + Ind(Eq(i, j))), S: Lambda(j, 1)})
    p.have("a loop at each vertex", And(binary(N), symmetric(N), loops(N, 1)), p[binary()], p[loops(G, 0)])
    p.sum("m loops", i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))
    p.obtain("an independent list", [f], independent(f, r, S), turan_greedy(N=N, n=r - 1))
    none = All((i, j), r, And(Eq(G(f(i), f(j)), 0), Implies(Ne(i, j), Ne(f(i), f(j)))))
    p.have("no two are equal or joined", none, p[binary()](f(i), f(j)), p[loops(G, 0)](f(i)))
    p.obtain("yet one has a neighbour in it", [s], p["no independent set"](f))
    p.obtain("its neighbour", [l], Some(j, r, Eq(G(f(s), f(j)), 1)))


@theorem("turan-theorem", "Turán's theorem", given=DENSE, shows=m**2 <= (r - 1) * (ENDS + m))
def turan_theorem(p: Proof) -> None:
    """Without r independent vertices there are m²/(2(r − 1)) − m/2 edges or more. Σ counts each twice."""
    with p.case(r >= 2):
        p.let({a: Floor(m / (r - 1)), x: m - (r - 1) * a})
        remainder = p.have("divide with remainder", And(Nat(a), 0 <= x, x <= r - 1))
        p.calc("≤", m**2 + x * (r - 1 - x), remainder)
        p.calc("=", (r - 1) * (a * (2 * m - (r - 1) * (a + 1)) + m))
        p.calc("≤", (r - 1) * (ENDS + m), turan_edges)
    with p.otherwise():
        p.sum("at most m² entries", (i, j), m, G(i, j) <= 1)
        p.have("yet with r = 1 twice as many", ENDS >= 2 * m**2, turan_edges(a=m))
