"""Turán's number exactly: disjoint cliques of nearly equal sizes attain the bound, for every m and r."""

from ..algebra.prelude import *
from .conditions import off_diagonal
from .primes import division
from .sums import pigeonhole
from .turan import ENDS, graph, no_independent_set, turan_edges

DIVISOR = {"divisor": And(Nat(q), q >= 1)}
quotient = define(n, Floor(n / q))
remainder = define((n, q), n - q * Floor(n / q), "({n} mod {q})", r"({n} \bmod {q})")


@theorem("division-next", "The quotient of the next number")
@given(DIVISOR, number=Nat(n))
@shows(Eq(quotient(n + 1), quotient(n) + Ind(Eq(remainder(n), q - 1))))
def division_next(p: Proof) -> None:
    """The quotient goes up just when the remainder was as large as it can be."""
    p.let({a: quotient(n), x: remainder(n)})
    p.have("divide n", And(Nat(a), Index(x, q), Eq(n, q * a + x)), division(x=n))
    with p.case(Eq(x, q - 1)):
        p.have("a multiple of q", Eq((n + 1) / q, a + 1))
    with p.otherwise():
        room = p.have("there is room", x + 1 < q)
        p.have("below the next multiple", And(a <= (n + 1) / q, (n + 1) / q < a + 1), room)


class_size = define((n, l), Sum(j, n, Ind(Eq(remainder(j), l))))
agree = define((i, j), Ind(Eq(remainder(i), remainder(j))))
pairs = define(n, Sum((i, j), n, agree(i, j)))


@theorem("residue-class", "How many numbers below m leave a given remainder")
@given(DIVISOR, size=Nat(m), **{"class": Index(l, q)})
@shows(Eq(class_size(m, l), quotient(m) + Ind(l < remainder(m))))
def residue_class(p: Proof) -> None:
    """Each full round of q numbers holds one, and the last round holds one if it gets that far."""
    with p.induction("every size", n, Eq(class_size(n, l), quotient(n) + Ind(l < remainder(n)))):
        p.let({x: remainder(n), y: remainder(n + 1), c: Ind(Eq(x, q - 1))})
        p.have("divide n", Index(x, q), division(x=n))
        step = p.have("the next quotient", Eq(quotient(n + 1), quotient(n) + c), division_next)
        following = p.have("the next remainder", Eq(y, x + 1 - q * c), step)
        gaps = p.have("whole numbers are 1 apart", And(l <= q - 1, Or(l <= x, l >= x + 1)))
        p.have("what n adds", Eq(Ind(l < x) + Ind(Eq(x, l)), c + Ind(l < y)), following, gaps)


# Twice the edges of q cliques with n vertices in all, each of size a or a + 1.
clique_ends = define((n, a, q), a * (2 * n - q * (a + 1)))


@theorem("residue-pairs", "How many pairs below m leave the same remainder")
@given(DIVISOR, size=Nat(m))
@shows(Eq(pairs(m), m + clique_ends(m, quotient(m))))
def residue_pairs(p: Proof) -> None:
    """The number n pairs with itself, and in both orders with ⌊n/q⌋ smaller numbers."""
    with p.induction("every size", n, Eq(pairs(n), n + clique_ends(n, quotient(n)))) as every:
        p.have("divide n", Index(remainder(n), q), division(x=n))
        like = class_size(n, remainder(n))
        smaller = p.have("the smaller ones", Eq(like, quotient(n)), residue_class(m=n, l=remainder(n)))
        p.calc("=", pairs(n) + 2 * like + 1, start=pairs(n + 1))
        p.calc("=", n + 1 + clique_ends(n + 1, quotient(n)), smaller, every.hypothesis)
        p.calc("=", n + 1 + clique_ends(n + 1, quotient(n + 1)), division_next)


@theorem("two-in-a-box", "Of more than q things in q boxes, two share a box")
@given(sizes=And(Nat(q, r), r > q), boxes=All(i, r, Index(g(i), q)))
@shows(Some((i, j), r, And(Ne(i, j), Eq(g(i), g(j)))))
def two_in_a_box(p: Proof) -> None:
    """Count the things box by box: some box holds more than one."""
    p.sum("each is in one box", i, r, Eq(Sum(l, q, Ind(Eq(l, g(i)))), 1), p["boxes"](i))
    p.obtain("a crowded box", [l], pigeonhole(f=Lambda(l, Sum(i, r, Ind(Eq(l, g(i))))), g=Lambda(l, 1), n=q))
    p.let(u, Lambda(i, Ind(Eq(l, g(i)))))
    p.obtain("one thing in it", [s], pigeonhole(f=u, g=Lambda(i, 0), n=r))
    p.obtain("another", [t], pigeonhole(f=u, g=unit(s), n=r))
    p.have("they share it", Some(j, r, And(Ne(s, j), Eq(g(s), g(j)))), witness=[t])
    p.exhibit(s)


ALLOWED = And(graph(), no_independent_set())
FEWEST = {
    "none has fewer": ForAll(G, Implies(ALLOWED, ENDS >= 2 * e)),
    "one has that many": Exists(G, And(ALLOWED, Eq(ENDS, 2 * e))),
}


@theorem("turan-number", "The fewest edges of a graph on m vertices with no r independent ones")
@given(sizes=And(Nat(m, r), r >= 2), clique_size=Eq(a, Floor(m / (r - 1))))
@given(edges=Eq(2 * e, clique_ends(m, a, r - 1)))
@shows(FEWEST)
def turan_number(p: Proof) -> None:
    """By the greedy choice no graph has fewer. Join the numbers that agree modulo r − 1 to get that many."""
    p.write(q, r - 1)
    p.have("the size is whole", And(Nat(q), Nat(a)))
    p.have("none has fewer", FEWEST["none has fewer"], turan_edges)
    with p.show("one has that many", FEWEST["one has that many"]):
        p.exhibit({G: Lambda((i, j), Ind(And(Ne(i, j), Eq(remainder(i), remainder(j)))))})
        p.have("it is a graph", graph())
        with p.show("any r vertices hold an edge", no_independent_set()):
            p.let(g, Lambda(i, remainder(f(i))))
            p.have("their remainders", All(i, r, Index(g(i), q)), division(x=f(i), q=q))
            p.obtain("one of two that agree", [s], two_in_a_box(g=g, q=q))
            p.obtain("the other", [t], And(Index(t, r), Ne(s, t), Eq(g(s), g(t))))
            different = p[off_diagonal(Ne(f(i), f(j)), r)](s, t)
            p.have("they are joined", Some(j, r, Eq(G(f(s), f(j)), 1)), different, witness=[t])
            p.exhibit(s)
        with p.show("its edges", Eq(ENDS, 2 * e)):
            total = p.sum("pair by pair", (i, j), m, Eq(G(i, j), agree(i, j) - Ind(Eq(i, j))))
            loops = p.sum("a vertex pairs with itself", i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))
            p.calc("=", pairs(m) - m, total, loops)
            p.calc("=", clique_ends(m, quotient(m)), residue_pairs(q=q))
            p.calc("=", 2 * e)
