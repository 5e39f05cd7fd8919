"""More vectors than dimensions are linearly dependent."""

from ..algebra.prelude import *
from .sums import pigeonhole

neuron = define((z, r, A, m), Sum(j, m, at(z, j) * A(j, r)), "({A}{z})({r})", about="Entry r of Az.")
inside = define((w, T), All(j, m, Implies(at(T, j) <= 0, Eq(at(w, j), 0))))
unseen = define((w, d), All(r, d, Eq(neuron(w), 0)))
DEPENDENCE = Exists((w, l), And(Index(l, m), Ne(w(l), 0), inside(w, T), unseen(w, d)))
dependence = define((T, d), DEPENDENCE, "the columns in {T} are dependent in {d} rows")
dependent = define(d, ForAll(T, Implies(And(All(j, m, T(j) <= 1), Sum(j, m, T(j)) > d), dependence(T, d))))


@theorem("columns-dependent", "Any d + 1 vectors in d dimensions are dependent")
@given(sizes=Nat(d, m))
@shows(dependent(d))
def columns_dependent(p: Proof) -> None:
    """Two dependences of the earlier rows, one of which avoids a column of the other, cancel in the next."""
    with p.show("no rows", dependent(0)) as start:
        p.obtain("a column", [i], pigeonhole(f=T, g=Lambda(j, 0), n=m))
        p.exhibit(Lambda(j, Ind(Eq(j, i))), i)
    with p.induction("row by row", n, dependent(n), base=[start]) as every:
        p.obtain("one dependence", [u, i], every.hypothesis(T))
        p.let(S, T - unit(i))
        p.obtain("another, without its column", [v, t], every.hypothesis(S))
        p.have("it avoids that column", And(Eq(v(i), 0), inside(v)), p[inside(v, S)])
        with p.case(Eq(neuron(v, n), 0), "the second will do"):
            p.exhibit(v, t)
        with p.otherwise("a combination will do"):
            p.let({x: neuron(v, n), y: neuron(u, n)})
            p.exhibit({z: x * u - y * v}, i)
            p.have("no row sees it", unseen(z, n + 1), p[unseen(u, n)](r), p[unseen(v, n)](r))
