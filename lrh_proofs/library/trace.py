"""The trace of a matrix is small unless its rank or its entries are large."""

from ..algebra.prelude import *
from .ranks import rank_scaled
from .vectors import cauchy_schwarz


@theorem("one-more-square", "The inductive step of Cauchy–Schwarz")
@given(given=And(n >= 0, x >= 0, a**2 <= n * x, b**2 <= y))
@shows((a + b) ** 2 <= (n + 1) * (x + y))
def one_more_square(p: Proof) -> None:
    """The square of a − nb bounds the cross term."""
    with p.case(n > 0):
        p.have("the cross term", 2 * a * b <= x + n * b**2, hint=[a - n * b])
    with p.otherwise():
        p.have("a vanishes", Eq(a, 0))


# (tr M)² ≤ d·‖M‖².
trace_bounded = define((M, d), Sum(i, n, M(i, i)) ** 2 <= d * Sum((i, j), n, M(i, j) ** 2))


@theorem("trace-step", "One more column, orthogonal to the others")
@given(sizes=Nat(n, d), so_far=trace_bounded(M, d), orthogonal=All(j, n, Eq(Sum(i, n, u(i) * M(i, j)), 0)))
@shows(trace_bounded(N, d + 1), where={N: Lambda((i, j), M(i, j) + u(i) * v(j))})
def trace_step(p: Proof) -> None:
    """The traces add, and by Pythagoras so do the squared sizes."""
    trace, size, added = Sum(i, n, M(i, i)), Sum((i, j), n, M(i, j) ** 2), dot(u, u, n) * dot(v, v, n)
    across = p.sum("the cross terms vanish", j, n, Eq(v(j) * Sum(i, n, u(i) * M(i, j)), 0), p["orthogonal"])
    p.calc("=", (trace + dot(u, v, n)) ** 2)
    p.calc(
        "≤",
        (d + 1) * (size + added),
        one_more_square(n=d, a=trace, x=size, b=dot(u, v, n), y=added),
        cauchy_schwarz(d=n),
    )
    p.calc("=", (d + 1) * Sum((i, j), n, N(i, j) ** 2), across)


product = define((A, B, d), Lambda((i, j), dot(A(i), B(j), d)))


@theorem("trace-bound", "The trace against the rank")
@given(sizes=Nat(n, d), rank=RankAtMost(M, n, d))
@shows(trace_bounded(M, d))
def trace_bound(p: Proof) -> None:
    """(tr M)² ≤ rank(M)·‖M‖², by induction on the rank with one step of Gram–Schmidt."""
    with p.induction("every product", s, ForAll((A, B), trace_bounded(product(A, B, s), s))) as every:
        p.let(u, Lambda(i, A(i, s)))
        p.let(f, Lambda(t, Sum(l, n, u(l) * A(l, t)) / dot(u, u, n)))
        p.let(W, Lambda((i, r), A(i, r) - f(r) * u(i)))
        p.let(v, Lambda(j, B(j, s) + dot(f, B(j), s)))
        p.let(N, product(W, B, s))
        with p.show("W is orthogonal to u", All(r, s, Eq(Sum(i, n, u(i) * W(i, r)), 0))) as across:
            p.qed(cauchy_schwarz(u=u, v=Lambda(i, A(i, r)), d=n))
        with p.show("so is N", All(j, n, Eq(Sum(i, n, u(i) * N(i, j)), 0))):
            p.sum("column by column", r, s, Eq(B(j, r) * Sum(i, n, u(i) * W(i, r)), 0), across)
        p.have("N is a shorter product", trace_bounded(N, s), every.hypothesis(W, B))
        p.use("add the last column", trace_step(M=N, u=u, v=v, d=s))
        entry, whole = N(i, j) + u(i) * v(j), product(A, B, s + 1)
        p.sum("the same trace", i, n, Eq(whole(i, i), entry.subs(j, i)))
        p.sum("the same size", (i, j), n, Eq(whole(i, j) ** 2, entry**2))
    factors = p.obtain("the factors", [A, B], p["rank"])
    p.sum("the trace of their product", i, n, Eq(M(i, i), dot(A(i), B(i), d)), factors)
    p.sum("its size", (i, j), n, Eq(M(i, j) ** 2, dot(A(i), B(j), d) ** 2), factors)
    p.qed(every(d, A, B))


@theorem("trace-weighted", "The trace against the rank, with weights")
@given(sizes=Nat(m, q), rank=RankAtMost(M, m, q), weights=All(i, m, f(i) >= 0))
@shows(Sum(i, m, f(i) * M(i, i)) ** 2 <= q * Sum((i, j), m, f(i) * f(j) * M(i, j) ** 2))
def trace_weighted(p: Proof) -> None:
    """Scale the rows and the columns by the roots of the weights."""
    p.let(g, Lambda(i, Sqrt(f(i))))
    p.let(C, Lambda((i, j), g(i) * M(i, j) * g(j)))
    squares = p.have("the roots", All(i, m, Eq(g(i) ** 2, f(i))), p["weights"](i))
    p.have("scaling keeps the rank", RankAtMost(C, m, q), rank_scaled(f=g, g=g, n=m, d=q))
    p.have(
        "the trace bound",
        Sum(i, m, C(i, i)) ** 2 <= q * Sum((i, j), m, C(i, j) ** 2),
        trace_bound(M=C, n=m, d=q),
    )
    p.sum("the trace", i, m, Eq(C(i, i), f(i) * M(i, i)), squares(i))
    p.sum("the squares", (i, j), m, Eq(C(i, j) ** 2, f(i) * f(j) * M(i, j) ** 2), squares(i), squares(j))
