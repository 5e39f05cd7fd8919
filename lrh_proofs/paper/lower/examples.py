"""The hypotheses of the rank bounds and of Turán's theorem can be met."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.near_identity import rank_bound, rank_of_product
from ...library.turan import no_independent_set, turan_theorem
from .rank_bound import cor_3_2, lemma_3_1, rank_bound_large, rank_bound_log

# The simplex: 9 vectors in 8 dimensions with all inner products −1/8, in rational coordinates.
CORNERS = Lambda((j, r), Ind(Eq(j, r)) - Ind(Eq(j, 8)))
PROBES = Lambda((i, r), (9 * Ind(Eq(i, r)) - 1) / 8)
SIMPLEX = Lambda((i, j), dot(PROBES(i), CORNERS(j), 8))
SHAPE = {n: 9, d: 8}


def simplex_rank(p: Proof, M: Expression = D) -> None:
    p.have("a simplex has rank 8", RankAtMost(M, n, d), rank_of_product(A=CORNERS, B=PROBES, n=n, d=d))


@example(of=rank_bound, at=SHAPE | {D: SIMPLEX, mu: Rational(1, 8), t: 1})
def rank_bound_example(p: Proof) -> None:
    """The simplex in 8 dimensions, for which the bound is an equality."""
    simplex_rank(p)


@example(of=rank_bound_log, at=SHAPE | {D: SIMPLEX, mu: Rational(1, 8)})
def rank_bound_log_example(p: Proof) -> None:
    """The simplex in 8 dimensions, with the least μ that it allows."""
    simplex_rank(p)


@example(of=rank_bound_large, at=SHAPE | {D: SIMPLEX, mu: Rational(3, 4)})
def rank_bound_large_example(p: Proof) -> None:
    """The simplex in 8 dimensions, with μ above 1/2."""
    simplex_rank(p)


@example(of=lemma_3_1, at=SHAPE | {D: SIMPLEX, mu: Rational(2, 5)})
def lemma_3_1_example(p: Proof) -> None:
    """The simplex in 8 dimensions, with μ between 1/√9 and 1/2."""
    simplex_rank(p)


@example(of=cor_3_2, at=SHAPE | {C: SIMPLEX, gamma: Rational(1, 2), eps: Rational(1, 5)})
def cor_3_2_example(p: Proof) -> None:
    """The simplex in 8 dimensions, with ε/γ between 1/√9 and 1/2."""
    simplex_rank(p, C)


@example(of=turan_theorem, at={m: 3, r: 2, G: Lambda((i, j), 1 - Ind(Eq(i, j)))})
def turan_theorem_example(p: Proof) -> None:
    """A triangle, for which the bound is an equality."""
    with p.show("any two vertices are joined", no_independent_set()):
        different = p[off_diagonal(Ne(f(i), f(j)), r)](0, 1)
        p.have("the first has a neighbour", Some(j, r, Eq(G(f(0), f(j)), 1)), different, witness=[1])
        p.exhibit(0)
