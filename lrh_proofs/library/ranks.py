"""The linear algebra of rank. A matrix has rank at most d if it factors through d dimensions."""

from typing import Any

from sympy import symbols

from ..algebra import (
    All,
    And,
    Binom,
    Eq,
    ForAll,
    Implies,
    Ind,
    Index,
    Lambda,
    Matrix,
    Nat,
    Power,
    Proof,
    RankAtMost,
    Sum,
    congruent,
    dot,
    theorem,
)
from .analysis import power_product
from .binomials import binomial_edge, binomial_natural, binomial_theorem, pascal
from .sums import sum_split
from .symbols import A, B, d, f, g, i, j, l, m, n, r, s, t, x

M, N, U, V = map(Matrix, "MNUV")
e, q = symbols("e q")


def rank_at_most(entry: Any, d: Any, n: Any = n) -> Any:
    """The n×n matrix with this entry at (i, j) has rank at most d."""
    return RankAtMost(Lambda((i, j), entry), n, d)


@theorem(
    "rank-scaled",
    "Scaling rows and columns does not raise the rank",
    given={"rank": RankAtMost(M, n, d)},
    shows=rank_at_most(f(i) * M(i, j) * g(j), d),
)
def rank_scaled(p: Proof) -> None:
    factors = p.obtain("factors", [U, V], p["rank"])
    p.exhibit(Lambda((i, r), f(i) * U(i, r)), Lambda((j, r), g(j) * V(j, r)))
    p.fix(i, j)
    p.qed(factors(i, j))


@theorem(
    "rank-of-submatrix",
    "A principal submatrix has no larger rank",
    given={"rank": RankAtMost(M, m, d), "rows": All(i, n, Index(f(i), m))},
    shows=rank_at_most(M(f(i), f(j)), d),
)
def rank_of_submatrix(p: Proof) -> None:
    factors = p.obtain("factors", [U, V], p["rank"])
    p.exhibit(Lambda((i, r), U(f(i), r)), Lambda((j, r), V(f(j), r)))
    p.fix(i, j)
    p.qed(factors(f(i), f(j)), p["rows"](i), p["rows"](j))


@theorem(
    "rank-of-equal",
    "Equal matrices have equal ranks",
    given={"rank": RankAtMost(M, n, d), "same": All((i, j), n, Eq(N(i, j), M(i, j))), "bound": Eq(e, d)},
    shows=RankAtMost(N, n, e),
)
def rank_of_equal(p: Proof) -> None:
    factors = p.obtain("factors", [U, V], p["rank"])
    p.exhibit(U, V)
    p.fix(i, j)
    p.qed(factors(i, j), p["same"](i, j))


@theorem(
    "rank-of-sum",
    "Ranks add, at most",
    given={"sizes": Nat(d, e), "first": RankAtMost(M, n, d), "second": RankAtMost(N, n, e)},
    shows=rank_at_most(M(i, j) + N(i, j), d + e),
)
def rank_of_sum(p: Proof) -> None:
    """Put the two factorisations side by side."""
    first = p.obtain("factors of M", [U, V], p["first"])
    second = p.obtain("factors of N", [A, B], p["second"])
    left, right = (
        Lambda((i, r), Ind(r < d) * X(i, r) + Ind(r >= d) * Y(i, r - d)) for X, Y in ((U, A), (V, B))
    )
    p.exhibit(left, right)
    p.fix(i, j)
    product = Lambda(r, left(i, r) * right(j, r))
    head = p.sum("the first d", r, d, Eq(product(r), U(i, r) * V(j, r)))
    tail = p.sum("the other e", r, e, Eq(product(d + r), A(i, r) * B(j, r)))
    p.qed(head, tail, sum_split(f=product, m=d, n=e), first(i, j), second(i, j))


@theorem(
    "rank-of-polynomial",
    "The rank of a polynomial in a matrix's entries",
    given={
        "sizes": Nat(d, t),
        "powers": ForAll(s, Implies(Nat(s), rank_at_most(Power(M(i, j), s), Binom(d + s, s)))),
    },
    shows=rank_at_most(Sum(l, t + 1, A(l, i) * Power(M(i, j), l) * B(l, j)), Binom(d + t + 1, t)),
)
def rank_of_polynomial(p: Proof) -> None:
    """The ranks of the terms add up along a diagonal of Pascal's triangle."""

    def term(l: Any) -> Any:
        return A(l, i) * Power(M(i, j), l) * B(l, j)

    def up_to(q: Any) -> Any:
        return Lambda((i, j), Sum(l, q + 1, term(l)))

    def one_term(l: Any) -> Any:
        power = Lambda((i, j), Power(M(i, j), l))
        return p.use(
            "one term", rank_scaled(M=power, f=A(l), g=B(l), d=Binom(d + l, l)), p.use("", p["powers"](l))
        )

    first = p.use(
        "degree 0",
        rank_of_equal(M=Lambda((i, j), term(0)), N=up_to(0), d=Binom(d, 0), e=Binom(d + 1, 0)),
        one_term(0),
        pascal(n=d, k=0)[0],
        pascal(n=d + 1, k=0)[0],
    )
    with p.induction("every degree", q, RankAtMost(up_to(q), n, Binom(d + q + 1, q)), base=[first]) as every:
        old, new = Binom(d + q + 1, q), Binom(d + q + 1, q + 1)
        sizes = p.have(
            "", Nat(old, new), binomial_natural(n=d + q + 1, k=q), binomial_natural(n=d + q + 1, k=q + 1)
        )
        both = p.use(
            "add it",
            rank_of_sum(M=up_to(q), N=Lambda((i, j), term(q + 1)), d=old, e=new),
            one_term(q + 1),
            sizes,
        )
        p.use(
            "Pascal",
            rank_of_equal(
                M=Lambda((i, j), up_to(q)(i, j) + term(q + 1)),
                N=up_to(q + 1),
                d=old + new,
                e=Binom(d + q + 2, q + 1),
            ),
            both,
            pascal(n=d + q + 1, k=q)[2],
        )
    p.use("degree t", every(t))


@theorem(
    "rank-of-power",
    "The rank of an entrywise power",
    given={"sizes": And(Nat(d, t), d >= 1), "rank": RankAtMost(M, n, d)},
    shows=rank_at_most(Power(M(i, j), t), Binom(d + t - 1, t)),
)
def rank_of_power(p: Proof) -> None:
    """By induction on d: the binomial theorem splits off the last coordinate."""
    factors = p.obtain("factors", [U, V], p["rank"])

    def gram(d: Any) -> Any:
        return dot(U(i), V(j), d)

    def powers(e: Any) -> Any:
        return ForAll(s, Implies(Nat(s), rank_at_most(Power(gram(e + 1), s), Binom(e + s, s))))

    with p.show("one dimension", powers(0)) as first:
        p.exhibit(Lambda((i, r), Power(U(i, 0), s)), Lambda((j, r), Power(V(j, 0), s)))
        p.fix(i, j)
        one = p.use("", binomial_edge(n=s, k=0)[1])
        p.qed(one, congruent(x, Sum(r, x, 1), Binom(s, s), 1), power_product(x=U(i, 0), y=V(j, 0), n=s))
    with p.induction("every dimension", e, powers(e), base=[first]) as every:
        left = Lambda((l, i), Binom(s, l) * Power(U(i, e + 1), s - l))
        right = Lambda((l, j), Power(V(j, e + 1), s - l))
        term, last = left(l, i) * Power(gram(e + 1), l) * right(l, j), U(i, e + 1) * V(j, e + 1)
        low = p.use(
            "a polynomial",
            rank_of_polynomial(M=Lambda((i, j), gram(e + 1)), A=left, B=right, d=e, t=s),
            every.assumptions[1],
        )
        with p.show(
            "the binomial theorem", All((i, j), n, Eq(Power(gram(e + 2), s), Sum(l, s + 1, term)))
        ) as same:
            split = p.have("", Eq(gram(e + 2), gram(e + 1) + last))
            each = p.sum(
                "",
                l,
                s + 1,
                Eq(Binom(s, l) * Power(gram(e + 1), l) * Power(last, s - l), term),
                power_product(x=U(i, e + 1), y=V(j, e + 1), n=s - l),
            )
            p.qed(
                each,
                p.use("", binomial_theorem(x=gram(e + 1), y=last, n=s)),
                p.use("", congruent(x, Power(x, s), gram(e + 2), gram(e + 1) + last), split),
            )
        size = Binom(e + s + 1, s)
        p.use(
            "",
            rank_of_equal(
                M=Lambda((i, j), Sum(l, s + 1, term)), N=Lambda((i, j), Power(gram(e + 2), s)), d=size, e=size
            ),
            low,
            same,
        )
    size = Binom(d + t - 1, t)
    same = p.have("", All((i, j), n, Eq(Power(M(i, j), t), Power(gram(d), t))), factors(i, j))
    p.use(
        "",
        rank_of_equal(
            M=Lambda((i, j), Power(gram(d), t)), N=Lambda((i, j), Power(M(i, j), t)), d=size, e=size
        ),
        p.use("", every(d - 1, t)),
        same,
    )
