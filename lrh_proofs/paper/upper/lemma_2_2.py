"""Lemma 2.2: random sign matrices are incoherent. A probability is a share of the 2^(md) outcomes."""

from ...algebra.prelude import *
from ...library.coins import coin
from ...library.conditions import off_diagonal
from ...library.sign_vectors import RARE, SHAPE, clash, column, pair_clash, sign_column_length
from ...library.sums import pigeonhole, sum_term
from .formulas import DIMENSION, PAIRS, RISK, SOME_MATRIX

SIGNS = Lambda((j, r), coin(s, j * d + r) / Sqrt(d))
random_matrix = define(s, SIGNS, "matrix({s})", about="Entries ±1/√d whose signs are the binary digits of s.")
OUTCOMES = Power(2, m * d)
GOOD = Ind(Incoherent(random_matrix(s), d, m, mu))
PROBABILITY = Sum(s, OUTCOMES, GOOD) / OUTCOMES
TASK = {"sizes": And(Nat(d, m), m >= 2), "coherence": mu > 0}


@theorem("union-of-clashes", "Unit vectors are incoherent unless some pair clashes")
@given(size=Nat(m), lengths=All(i, m, Eq(dot(C(i), C(i), d), 1)))
@shows(Ind(Incoherent(C, d, m, mu)) >= 1 - Sum((i, j), m, Ind(j < i) * clash(C(i), C(j))))
def union_of_clashes(p: Proof) -> None:
    """One clash makes the count at least 1."""
    pair = Lambda((i, j), Ind(j < i) * clash(C(i), C(j)))
    p.write(n, Sum((i, j), m, pair(i, j)))
    with p.show("one pair of all", All((l, t), m, pair(l, t) <= n)):
        p.calc("≤", Sum(j, m, pair(l, j)), sum_term(f=Lambda(j, pair(l, j)), n=m))
        p.calc("≤", n, sum_term(f=Lambda(i, Sum(j, m, pair(i, j))), n=m, t=l))
    none = p.have("no clash", Implies(n < 1, off_diagonal(Abs(dot(C(i), C(j), d)) < mu, m)))
    p.qed(none, p.have("the count is not negative", n >= 0))


@theorem("incoherent-probability", "The union bound over all pairs of columns")
@given(SHAPE, size=Nat(m))
@shows(1 - RISK <= PROBABILITY)
def incoherent_probability(p: Proof) -> None:
    """Count the clashes by outcomes, and then by pairs."""
    event = Ind(j < i) * clash(column(s, i), column(s, j))
    with p.show("the number of pairs", Eq(Sum((i, j), m, Ind(j < i)), PAIRS)) as pairs:
        p.sum("below or above the diagonal", (i, j), m, Eq(Ind(j < i) + Ind(i < j), 1 - Ind(Eq(i, j))))
        p.sum("the diagonal", i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))
    with p.show("some pair is to blame", All(s, OUTCOMES, 1 - Sum((i, j), m, event) <= GOOD)) as blame:
        p.qed(union_of_clashes(C=random_matrix(s)), sign_column_length)
    union = p.summed("over all outcomes", blame)
    each = p.sum("each pair", (i, j), m, Sum(s, OUTCOMES, event) <= Ind(j < i) * OUTCOMES * RARE, pair_clash)
    p.have("the good outcomes", Sum(s, OUTCOMES, GOOD) >= OUTCOMES * (1 - RISK), union, each, pairs)


@theorem("lemma-2.2", "Lemma 2.2: random sign matrices are incoherent")
@given(TASK, risk=And(delta > 0, delta < 1), dimension=d >= DIMENSION)
@shows(1 - delta <= PROBABILITY)
def lemma_2_2(p: Proof) -> None:
    """Each pair of columns rarely clashes, and the dimension brings the union bound down to δ."""
    p.have("the exponent", Ln(m * (m - 1) / delta) <= d * mu**2 / 2, p["dimension"])
    p.have("the risk", RISK <= delta)
    p.have("the union bound", 1 - RISK <= PROBABILITY, incoherent_probability)


@theorem("incoherent-exists", "Incoherent matrices exist")
@given(TASK, dimension=d > SOME_MATRIX)
@shows(Exists(C, Incoherent(C, d, m, mu)))
def incoherent_exists(p: Proof) -> None:
    """The probability is positive, so some outcome is good."""
    p.have("the exponent", Ln(m * (m - 1)) < d * mu**2 / 2, p["dimension"])
    small = p.have("the risk", RISK < 1)
    union = p.have("the union bound", 1 - RISK <= PROBABILITY, incoherent_probability)
    p.have("a positive count", Sum(s, OUTCOMES, GOOD) > 0, union, small)
    good = p.obtain("a good outcome", [t], pigeonhole(f=Lambda(s, GOOD), g=Lambda(s, 0), n=OUTCOMES))
    p.qed(good, witness=[random_matrix(t)])
