"""The trace of a matrix is small unless its rank or its entries are large."""

from typing import Any

from ..algebra import (
    All,
    And,
    Eq,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Nat,
    Proof,
    RankAtMost,
    Sum,
    dot,
    theorem,
)
from .ranks import M, N, U, V
from .symbols import a, b, c, d, i, j, l, n, r, s, u, v, x, y
from .vectors import cauchy_schwarz


@theorem(
    "one-more-square",
    "The inductive step of Cauchy–Schwarz",
    given={"given": And(n >= 0, x >= 0, a**2 <= n * x, b**2 <= y)},
    shows=(a + b) ** 2 <= (n + 1) * (x + y),
)
def one_more_square(p: Proof) -> None:
    some = p.have("n > 0", Implies(n > 0, 2 * a * b <= x + n * b**2), hint=[a - n * b])
    none = p.have("n = 0", Implies(Eq(n, 0), Eq(a, 0)))
    p.qed(some, none)


def trace_bounded(entry: Any, d: Any) -> Any:
    """(tr M)² ≤ d·‖M‖², for the matrix with the entries entry(i, j)."""
    return Sum(i, n, entry(i, i)) ** 2 <= d * Sum((i, j), n, entry(i, j) ** 2)


@theorem(
    "projection",
    "Projection on a line",
    given={"size": Nat(n)},
    shows=Exists(c, ForAll(v, Eq(c * dot(u, u, n) * dot(u, v, n), dot(u, v, n)))),
)
def projection(p: Proof) -> None:
    p.exhibit(1 / dot(u, u, n))
    p.fix(v)
    p.qed(p.have("", Implies(Eq(dot(u, u, n), 0), Eq(dot(u, v, n), 0)), cauchy_schwarz(d=n)))


@theorem(
    "trace-of-equal",
    "Equal matrices have equal traces and sizes",
    given={"size": Nat(n), "bound": trace_bounded(M, d), "same": All((i, j), n, Eq(N(i, j), M(i, j)))},
    shows=trace_bounded(N, d),
)
def trace_of_equal(p: Proof) -> None:
    p.sum("traces", i, n, Eq(N(i, i), M(i, i)), p["same"](i, i))
    p.sum("sizes", (i, j), n, Eq(N(i, j) ** 2, M(i, j) ** 2), p["same"](i, j))


@theorem(
    "trace-step",
    "One more column, orthogonal to the others",
    given={
        "sizes": Nat(n, d),
        "so far": trace_bounded(M, d),
        "orthogonal": All(j, n, Eq(Sum(i, n, u(i) * M(i, j)), 0)),
    },
    shows=trace_bounded(lambda i, j: M(i, j) + u(i) * v(j), d + 1),
)
def trace_step(p: Proof) -> None:
    across = p.sum("Pythagoras", j, n, Eq(v(j) * Sum(i, n, u(i) * M(i, j)), 0), p["orthogonal"](j))
    sign = p.sum("sign", (i, j), n, M(i, j) ** 2 >= 0)
    step = one_more_square(
        n=d,
        a=Sum(i, n, M(i, i)),
        x=Sum((i, j), n, M(i, j) ** 2),
        b=dot(u, v, n),
        y=dot(u, u, n) * dot(v, v, n),
    )
    p.qed(across, p.use("add the two", step, sign, cauchy_schwarz(d=n)))


@theorem(
    "trace-bound",
    "The trace against the rank",
    given={"sizes": Nat(n, d), "rank": RankAtMost(M, n, d)},
    shows=trace_bounded(M, d),
)
def trace_bound(p: Proof) -> None:
    """(tr M)² ≤ rank(M)·‖M‖², by induction on the rank with one step of Gram–Schmidt."""

    def product(U: Any, V: Any, d: Any) -> Any:
        return lambda i, j: dot(U(i), V(j), d)

    with p.show("rank 0", ForAll((U, V), trace_bounded(product(U, V, 0), 0))) as first:
        p.qed(p.sum("", i, n, Eq(dot(U(i), V(i), 0), 0)))
    with p.induction(
        "every rank", s, ForAll((U, V), trace_bounded(product(U, V, s), s)), base=[first]
    ) as every:
        last = Lambda(i, U(i, s))
        line = p.obtain("the last column", [c], projection(u=last))
        share = Lambda(r, c * Sum(l, n, U(l, s) * U(l, r)))
        rest = Lambda((i, r), U(i, r) - share(r) * last(i))
        partner = Lambda(j, V(j, s) + dot(share, V(j), s))
        smaller = product(rest, V, s)
        with p.show(
            "the rest is orthogonal to it", All(j, n, Eq(Sum(i, n, last(i) * smaller(i, j)), 0))
        ) as orthogonal:
            p.sum("", r, s, Eq(V(j, r) * Sum(i, n, last(i) * rest(i, r)), 0), line(Lambda(i, U(i, r))))
        grown = p.use(
            "one more",
            trace_step(M=Lambda((i, j), smaller(i, j)), u=last, v=partner, d=s),
            every.assumptions[1](rest, V),
            orthogonal,
        )
        p.use(
            "",
            trace_of_equal(
                M=Lambda((i, j), smaller(i, j) + last(i) * partner(j)),
                N=Lambda((i, j), product(U, V, s + 1)(i, j)),
                d=s + 1,
            ),
            grown,
        )
    factors = p.obtain("factors", [U, V], p["rank"])
    p.use(
        "", trace_of_equal(M=Lambda((i, j), product(U, V, d)(i, j)), N=M), p.use("", every(d, U, V)), factors
    )
