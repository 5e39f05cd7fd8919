"""The hypotheses of the rank bounds and of Turán's theorem can be met."""

from sympy import Rational

from ...algebra import Eq, Fact, Ind, Lambda, Proof, Some, dot, example
from ...library.near_identity import D, rank_bound, rank_of_product
from ...library.turan import G, turan_theorem
from ..symbols import C, d, eps, f, gamma, i, j, m, mu, n, r, t
from .rank_bound import cor_3_2, lemma_3_1, rank_bound_large, rank_bound_log

# The simplex: 9 vectors in 8 dimensions with all inner products −1/8, in rational coordinates.
CORNERS = Lambda((j, r), Ind(Eq(j, r)) - Ind(Eq(j, 8)))
PROBES = Lambda((i, r), (9 * Ind(Eq(i, r)) - 1) / 8)
SIMPLEX = Lambda((i, j), dot(PROBES(i), CORNERS(j), 8))
SHAPE = {n: 9, d: 8}


def simplex_rank(p: Proof) -> Fact:
    return p.use("a simplex has rank 8", rank_of_product(A=CORNERS, B=PROBES, n=9, d=8))


@example(of=rank_bound, at=SHAPE | {D: SIMPLEX, mu: Rational(1, 8), t: 1})
def rank_bound_example(p: Proof) -> None:
    """Here the bound is an equality."""
    simplex_rank(p)


@example(of=rank_bound_log, at=SHAPE | {D: SIMPLEX, mu: Rational(1, 8)})
def rank_bound_log_example(p: Proof) -> None:
    simplex_rank(p)


@example(of=rank_bound_large, at=SHAPE | {D: SIMPLEX, mu: Rational(3, 4)})
def rank_bound_large_example(p: Proof) -> None:
    simplex_rank(p)


@example(of=lemma_3_1, at=SHAPE | {D: SIMPLEX, mu: Rational(2, 5)})
def lemma_3_1_example(p: Proof) -> None:
    simplex_rank(p)


@example(of=cor_3_2, at=SHAPE | {C: SIMPLEX, gamma: Rational(1, 2), eps: Rational(1, 5)})
def cor_3_2_example(p: Proof) -> None:
    simplex_rank(p)


@example(of=turan_theorem, at={m: 3, r: 2, G: Lambda((i, j), 1 - Ind(Eq(i, j)))})
def turan_theorem_example(p: Proof) -> None:
    """A triangle, for which the bound is an equality."""
    triangle = Lambda((i, j), 1 - Ind(Eq(i, j)))
    with p.show(
        "any two vertices are joined",
        turan_theorem.given["no independent set"].xreplace({m: 3, r: 2, G: triangle}),
    ) as joined:
        different = p.use("", joined.assumptions[1](0, 1))
        p.qed(p.have("", Some(j, 2, Eq(triangle(f(0), f(j)), 1)), different, witness=[1]), witness=[0])
