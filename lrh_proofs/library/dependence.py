"""More vectors than dimensions are linearly dependent."""

from ..algebra.prelude import *
from .sums import pigeonhole

neuron = define((z, r, A, m), Sum(j, m, at(z, j) * A(j, r)), "({A}{z})({r})", about="Entry r of Az.")
inside = define((w, T), All(j, m, Implies(at(T, j) <= 0, Eq(at(w, j), 0))))
unseen = define((w, d), All(r, d, Eq(neuron(w), 0)))
dependence = define(
    (T, d),
    Exists((w, l), And(Index(l, m), Ne(w(l), 0), inside(w, T), unseen(w, d))),
    "the columns in {T} are dependent in {d} rows",
    about="A nonzero vector that the first d rows of A do not see, and that is 0 wherever T is not positive.",
)
dependent = define(d, ForAll(T, Implies(And(All(j, m, T(j) <= 1), Sum(j, m, T(j)) > d), dependence(T, d))))


@theorem("columns-dependent", "Any d + 1 vectors in d dimensions are dependent")
@given(sizes=Nat(d, m))
@shows(dependent(d))
def columns_dependent(p: Proof) -> None:
    """Two dependences of the earlier rows, one of which avoids a column of the other, cancel in the next."""
    with p.show("no rows", dependent(0)) as start:
        p.obtain("a column", [i], pigeonhole(f=T, g=Lambda(j, 0), n=m))
        p.qed(witness=[Lambda(j, Ind(Eq(j, i))), i])
    with p.induction("row by row", n, dependent(n), base=[start]) as every:
        p.obtain("one dependence", [u, i], every.hypothesis(T))
        fewer = T - unit(i)
        allowed = p.have(
            "enough other columns", And(All(j, m, at(fewer, j) <= 1), Sum(j, m, at(fewer, j)) > n)
        )
        p.obtain("another, without its column", [v, t], every.hypothesis(fewer), allowed)
        p.have("it avoids that column", And(Eq(v(i), 0), inside(v)), p[inside(v, fewer)])
        with p.case(Eq(neuron(v, n), 0), "the second will do"):
            p.qed(p.have("no row sees it", unseen(v, n + 1), p[unseen(v, n)](r)), witness=[v, t])
        with p.otherwise("a combination will do"):
            p.let(x, neuron(v, n))
            p.let(y, neuron(u, n))
            p.let(z, x * u - y * v)
            p.have("it lies in T", inside(z), p[inside(u)](j), p[inside(v)](j))
            p.have("no row sees it", unseen(z, n + 1), p[unseen(u, n)](r), p[unseen(v, n)](r))
            p.qed(p.have("it is not 0", Ne(z(i), 0)), witness=[z, i])
    p.qed(every(d))
