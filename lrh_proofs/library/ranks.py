"""The linear algebra of rank. A matrix has rank at most d if it factors through d dimensions."""

from ..algebra.prelude import *
from .analysis import power_product
from .binomials import binomial_edge, binomial_theorem, pascal, row
from .sums import sum_split

has_rank = define((M, d, n), RankAtMost(M, n, d), "rank {M} ≤ {d}", r"\operatorname{{rank}} {M} \le {d}")
matrix = define(x, Lambda((i, j), x))  # Its entry at (i, j) is x.
rank_at_most = define((x, d, n), has_rank(matrix(x), d, n))
# Each entrywise power has at most the rank that counts the monomials in d + 1 variables.
powers_bounded = define((x, d), ForAll(s, Implies(Nat(s), rank_at_most(Power(x, s), Binom(d + s, s)))))
term = define(l, A(l, i) * Power(M(i, j), l) * B(l, j))


@theorem("rank-scaled", "Scaling rows and columns does not raise the rank")
@given(rank=RankAtMost(M, n, d))
@shows(rank_at_most(f(i) * M(i, j) * g(j), d))
def rank_scaled(p: Proof) -> None:
    """Scale the two factors."""
    p.obtain("the factors", [U, V], p["rank"])
    p.exhibit({X: Lambda((i, r), f(i) * U(i, r)), Y: Lambda((j, r), g(j) * V(j, r))})


@theorem("rank-of-submatrix", "A principal submatrix has no larger rank")
@given(rank=RankAtMost(M, m, d), rows=All(i, n, Index(f(i), m)))
@shows(rank_at_most(M(f(i), f(j)), d))
def rank_of_submatrix(p: Proof) -> None:
    """Keep the same columns of both factors."""
    p.obtain("the factors", [U, V], p["rank"])
    p.exhibit({X: Lambda((i, r), U(f(i), r)), Y: Lambda((j, r), V(f(j), r))})


@theorem("rank-of-equal", "Equal matrices have equal ranks")
@given(rank=RankAtMost(M, n, d), same=All((i, j), n, Eq(N(i, j), M(i, j))), bound=Eq(e, d))
@shows(RankAtMost(N, n, e))
def rank_of_equal(p: Proof) -> None:
    """The same factors serve."""
    p.obtain("the factors", [U, V], p["rank"])
    p.exhibit(U, V)


@theorem("rank-of-sum", "Ranks add, at most")
@given(sizes=Nat(d, e), first=RankAtMost(M, n, d), second=RankAtMost(N, n, e))
@shows(rank_at_most(M(i, j) + N(i, j), d + e))
def rank_of_sum(p: Proof) -> None:
    """Put the two factorisations side by side."""
    first = p.obtain("the factors of M", [U, V], p["first"])
    second = p.obtain("the factors of N", [A, B], p["second"])
    joined = define((U, A), Lambda((i, r), Ind(r < d) * U(i, r) + Ind(r >= d) * A(i, r - d)))
    p.exhibit({X: joined(U, A), Y: joined(V, B)})
    p.fix(i, j)
    p.sum("the first d terms", r, d, Eq(X(i, r) * Y(j, r), U(i, r) * V(j, r)))
    p.sum("the other e", r, e, Eq(X(i, d + r) * Y(j, d + r), A(i, r) * B(j, r)))
    p.qed(sum_split(f=Lambda(r, X(i, r) * Y(j, r)), m=d, n=e), first(i, j), second(i, j))


@theorem("rank-of-polynomial", "The rank of a polynomial in a matrix's entries")
@given(sizes=Nat(d, t), powers=powers_bounded(M(i, j), d))
@shows(rank_at_most(Sum(l, t + 1, term(l)), Binom(d + t + 1, t)))
def rank_of_polynomial(p: Proof) -> None:
    """The ranks of the terms add up along a diagonal of Pascal's triangle."""
    scaled = rank_scaled(M=matrix(Power(M(i, j), l)), f=A(l), g=B(l), d=Binom(d + l, l))
    each = p.have("each term", ForAll(l, Implies(Nat(l), rank_at_most(term(l), Binom(d + l, l)))), scaled)
    so_far, old, new = Sum(l, q + 1, term(l)), Binom(d + q + 1, q), Binom(d + q + 1, q + 1)
    first = rank_of_equal(M=matrix(term(0)), d=Binom(d, 0)), each(0), pascal(n=d, k=0), pascal(n=d + 1, k=0)
    with p.induction("every degree", q, rank_at_most(so_far, old), base=first):
        added = rank_of_sum(M=matrix(so_far), N=matrix(term(q + 1)), d=old, e=new)
        p.have("add the next term", rank_at_most(so_far + term(q + 1), old + new), added, each(q + 1))
        p.have("Pascal's rule", Eq(Binom(d + q + 2, q + 1), old + new), pascal(n=d + q + 1, k=q))
        p.qed(rank_of_equal(M=matrix(so_far + term(q + 1)), d=old + new))


@theorem("rank-of-power", "The rank of an entrywise power")
@given(sizes=And(Nat(d, t), d >= 1), rank=RankAtMost(M, n, d))
@shows(rank_at_most(Power(M(i, j), t), Binom(d + t - 1, t)))
def rank_of_power(p: Proof) -> None:
    """By induction on d: the binomial theorem splits off the last coordinate."""
    p.obtain("the factors", [U, V], p["rank"])
    entry = define(e, dot(U(i), V(j), e))
    with p.show("one dimension", powers_bounded(entry(1), 0)) as first:
        p.have("one monomial", Eq(Binom(s, s), 1), binomial_edge(n=s, k=0))
        p.exhibit({X: Lambda((i, r), Power(U(i, 0), s)), Y: Lambda((j, r), Power(V(j, 0), s))})
        p.fix(i, j)
        p.calc("=", X(i, 0) * Y(j, 0), power_product(x=U(i, 0), y=V(j, 0), n=s))
        p.calc("=", dot(X(i), Y(j), Binom(s, s)), congruent(x, dot(X(i), Y(j), x), Binom(s, s), 1))
    with p.induction("every dimension", e, powers_bounded(entry(e + 1), e), base=[first]) as every:
        p.let({N: matrix(entry(e + 1)), Y: Lambda((l, j), Power(V(j, e + 1), s - l))})
        p.let(X, Lambda((l, i), Binom(s, l) * Power(U(i, e + 1), s - l)))
        polynomial, last = Sum(l, s + 1, term(l, M=N, A=X, B=Y)), U(i, e + 1) * V(j, e + 1)
        p.use("a polynomial in N", rank_of_polynomial(M=N, A=X, B=Y, d=e, t=s), every.hypothesis)
        with p.show("it is the power", All((i, j), n, Eq(Power(entry(e + 2), s), polynomial))):
            p.calc("=", row(s, x=N(i, j), y=last, i=l), binomial_theorem(x=N(i, j), y=last, n=s))
            p.calc("=", polynomial)
        size, power = Binom(e + s + 1, s), matrix(Power(entry(e + 2), s))
        p.use("so the same rank", rank_of_equal(M=matrix(polynomial), N=power, d=size, e=size))
    p.qed(rank_of_equal(M=matrix(Power(entry(d), t)), d=Binom(d + t - 1, t)), every(d - 1, t))
