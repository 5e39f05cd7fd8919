"""The trace of a matrix is small unless its rank or its entries are large."""

from ..algebra.prelude import *
from .ranks import rank_scaled
from .vectors import cauchy_schwarz

trace_bounded = define((M, d), Sum(i, n, M(i, i)) ** 2 <= d * Sum((i, j), n, M(i, j) ** 2))
product = define((A, B, d), Lambda((i, j), dot(A(i), B(j), d)))


@theorem("trace-step", "One more column, orthogonal to the others")
@given(sizes=Nat(n, d), so_far=trace_bounded(M, d), orthogonal=All(j, n, Eq(Sum(i, n, u(i) * M(i, j)), 0)))
@shows(trace_bounded(N, d + 1), where={N: Lambda((i, j), M(i, j) + u(i) * v(j))})
def trace_step(p: Proof) -> None:
    """The traces add, and by Pythagoras so do the squared sizes."""
    p.let({a: Sum(i, n, M(i, i)), b: dot(u, v, n), x: Sum((i, j), n, M(i, j) ** 2)})
    old = p.have("so far", And(a**2 <= d * x, x >= 0))
    cross = p.have("the cross term", 2 * a * b <= x + d * b**2, old, hint=[a - d * b])
    across = p.sum("the columns are orthogonal", j, n, Eq(v(j) * Sum(i, n, u(i) * M(i, j)), 0))
    p.calc("=", (a + b) ** 2)
    p.calc("≤", (d + 1) * (x + b**2), old, cross)
    p.calc("≤", (d + 1) * (x + dot(u, u, n) * dot(v, v, n)), cauchy_schwarz(d=n))
    p.calc("=", (d + 1) * Sum((i, j), n, N(i, j) ** 2), across)


@theorem("trace-bound", "The trace against the rank")
@given(sizes=Nat(n, d), rank=RankAtMost(M, n, d))
@shows(trace_bounded(M, d))
def trace_bound(p: Proof) -> None:
    """(tr M)² ≤ rank(M)·‖M‖², by induction on the rank with one step of Gram–Schmidt."""
    with p.induction("every product", s, ForAll((A, B), trace_bounded(product(A, B, s), s))) as every:
        p.let({u: Lambda(i, A(i, s)), f: Lambda(t, Sum(l, n, u(l) * A(l, t)) / dot(u, u, n))})
        p.let({W: Lambda((i, r), A(i, r) - f(r) * u(i)), v: Lambda(j, B(j, s) + dot(f, B(j), s))})
        p.let(N, product(W, B, s))
        with p.show("W is orthogonal to u", All(r, s, Eq(Sum(i, n, u(i) * W(i, r)), 0))) as across:
            p.qed(cauchy_schwarz(u=u, v=Lambda(i, A(i, r)), d=n))
        with p.show("so is N", All(j, n, Eq(Sum(i, n, u(i) * N(i, j)), 0))):
            p.sum("column by column", r, s, Eq(B(j, r) * Sum(i, n, u(i) * W(i, r)), 0), across)
        p.have("the product in two parts", All((i, j), n, Eq(dot(A(i), B(j), s + 1), N(i, j) + u(i) * v(j))))
        p.use("add the last column", trace_step(M=N, u=u, v=v, d=s), every.hypothesis(W, B))
    factors = p.obtain("the factors", [A, B], p["rank"])
    p.sum("the trace of their product", i, n, Eq(M(i, i), dot(A(i), B(i), d)), factors)
    p.sum("its size", (i, j), n, Eq(M(i, j) ** 2, dot(A(i), B(j), d) ** 2), factors)


@theorem("trace-weighted", "The trace against the rank, with weights")
@given(sizes=Nat(m, q), rank=RankAtMost(M, m, q), weights=All(i, m, f(i) >= 0))
@shows(Sum(i, m, f(i) * M(i, i)) ** 2 <= q * Sum((i, j), m, f(i) * f(j) * M(i, j) ** 2))
def trace_weighted(p: Proof) -> None:
    """Scale the rows and the columns by the roots of the weights."""
    p.let({g: Lambda(i, Sqrt(f(i))), C: Lambda((i, j), g(i) * M(i, j) * g(j))})
    squares = p.have("the roots", All(i, m, Eq(g(i) ** 2, f(i))), p["weights"](i))
    p.have("scaling keeps the rank", RankAtMost(C, m, q), rank_scaled(f=g, g=g, n=m, d=q))
    p.use("the trace bound", trace_bound(M=C, n=m, d=q))
    p.sum("the trace", i, m, Eq(C(i, i), f(i) * M(i, i)), squares(i))
    p.sum("the squares", (i, j), m, Eq(C(i, j) ** 2, f(i) * f(j) * M(i, j) ** 2), squares(i), squares(j))
