"""Lemma 2.2: random sign matrices are incoherent. A probability is a share of the 2^(md) outcomes."""

from typing import Any

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    Exp,
    Implies,
    Incoherent,
    Ind,
    Lambda,
    Ln,
    Nat,
    Ne,
    Power,
    Proof,
    Sqrt,
    Sum,
    dot,
    theorem,
)
from ...library.analysis import (
    exp_log,
    exp_monotone,
    exp_positive,
    exp_sum,
    log_bounds,
)
from ...library.sums import pigeonhole, sum_term
from ..symbols import C, d, delta, i, j, l, m, mu, r, s, t, x, y
from .coins import coin, count_outcomes
from .directions import RARE, SHAPE, clash, column, pair_clash, sign_column_length


def random_matrix(s: Any) -> Any:
    """The d×m matrix of entries ±1/√d whose signs are the binary digits of s."""
    return Lambda((j, r), coin(s, j * d + r) / Sqrt(d))


OUTCOMES = Power(2, m * d)
GOOD = Ind(Incoherent(random_matrix(s), d, m, mu))
PROBABILITY = Sum(s, OUTCOMES, GOOD) / OUTCOMES


@theorem(
    "pairs",
    "The number of pairs",
    given={"size": Nat(m)},
    shows=Eq(Sum((i, j), m, Ind(j < i)), m * (m - 1) / 2),
)
def pairs(p: Proof) -> None:
    p.sum("below, on or above the diagonal", (i, j), m, Eq(Ind(j < i) + Ind(i < j), 1 - Ind(Eq(i, j))))
    p.sum("the diagonal", i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))


@theorem(
    "union-of-clashes",
    "Unit vectors are incoherent unless some pair clashes",
    given={"size": Nat(m), "lengths": All(i, m, Eq(dot(C(i), C(i), d), 1))},
    shows=Ind(Incoherent(C, d, m, mu)) >= 1 - Sum((i, j), m, Ind(j < i) * clash(C(i), C(j))),
)
def union_of_clashes(p: Proof) -> None:
    def pair(i: Any, j: Any) -> Any:
        return Ind(j < i) * clash(C(i), C(j))

    total = Sum((i, j), m, pair(i, j))
    signs = p.have("", All((i, j), m, pair(i, j) >= 0))
    with p.show("", All(i, m, Sum(j, m, pair(i, j)) >= 0)) as rows:
        p.summed("", p.use("", signs(i)))
    with p.show("one pair of all", All((l, t), m, pair(l, t) <= total)) as one:
        p.use("", sum_term(f=Lambda(j, pair(l, j)), n=m), p.use("", signs(l)))
        p.use("", sum_term(f=Lambda(i, Sum(j, m, pair(i, j))), n=m, t=l), rows)
    apart = All((i, j), m, Implies(Ne(i, j), Abs(dot(C(i), C(j), d)) < mu))
    with p.show("no clash", Implies(total < 1, apart)) as none:
        p.qed(p.use("", one(i, j)), p.use("", one(j, i)))
    p.qed(none, p.summed("", rows))


@theorem(
    "incoherent-probability",
    "The union bound over all pairs of columns",
    given=SHAPE | {"size": Nat(m)},
    shows=1 - m * (m - 1) * Exp(-d * mu**2 / 2) <= PROBABILITY,
)
def incoherent_probability(p: Proof) -> None:
    count_outcomes(p, m * d)
    event = Ind(j < i) * clash(column(s, i), column(s, j))
    with p.show("some pair is to blame", All(s, OUTCOMES, 1 - Sum((i, j), m, event) <= GOOD)) as blame:
        lengths = p.have("", All(i, m, Eq(dot(column(s, i), column(s, i), d), 1)), sign_column_length(j=i))
        p.use("", union_of_clashes(C=random_matrix(s)), lengths)
    union = p.summed("the union bound", blame)
    each = p.sum("each pair", (i, j), m, Sum(s, OUTCOMES, event) <= Ind(j < i) * OUTCOMES * RARE, pair_clash)
    share = 1 - m * (m - 1) * RARE / 2
    p.qed(p.have("the count", Sum(s, OUTCOMES, GOOD) >= OUTCOMES * share, union, each, pairs))


@theorem(
    "exp-of-log-bound",
    "Undoing a logarithm",
    given={"sign": x > 0},
    shows=And(Implies(y >= Ln(x), x * Exp(-y) <= 1), Implies(y > Ln(x), x * Exp(-y) < 1)),
)
def exp_of_log_bound(p: Proof) -> None:
    product = p.have("", Eq(x * Exp(-y), Exp(Ln(x) - y)), exp_log, exp_sum(x=Ln(x), y=-y))
    p.qed(product, exp_monotone(x=Ln(x) - y, y=0), exp_positive[1])


@theorem(
    "lemma-2.2",
    "Lemma 2.2: random sign matrices are incoherent",
    given={
        "sizes": And(Nat(d, m), m >= 2),
        "coherence": mu > 0,
        "risk": And(delta > 0, delta < 1),
        "dimension": d >= 2 * Ln(m * (m - 1) / delta) / mu**2,
    },
    shows=1 - delta <= PROBABILITY,
)
def lemma_2_2(p: Proof) -> None:
    """Outcome s gives the matrix whose signs are the md binary digits of s, so each matrix counts once."""
    odds, exponent = m * (m - 1) / delta, d * mu**2 / 2
    some = p.have("there is a pair", m * (m - 1) >= 2)
    many = p.have("the odds", odds > 1, some)
    enough = p.have("the exponent", exponent >= Ln(odds))
    positive = p.have("d is positive", d > 0, enough, many, log_bounds(x=odds))
    union = p.use("the union bound", incoherent_probability, positive)
    undone = p.use("undo the logarithm", exp_of_log_bound(x=odds, y=exponent)[0], many, enough)
    risk = p.have("the risk", m * (m - 1) * Exp(-exponent) <= delta, undone)
    p.qed(union, risk)


ENOUGH = {"sizes": And(Nat(d, m), m >= 2), "coherence": mu > 0, "dimension": d > 2 * Ln(m * (m - 1)) / mu**2}


@theorem(
    "incoherent-exists", "Incoherent matrices exist", given=ENOUGH, shows=Exists(C, Incoherent(C, d, m, mu))
)
def incoherent_exists(p: Proof) -> None:
    """The probability is positive, so some outcome is good."""
    count_outcomes(p, m * d)
    odds, exponent = m * (m - 1), d * mu**2 / 2
    many = p.have("", odds >= 2)
    enough = p.have("the exponent", exponent > Ln(odds))
    positive = p.have("some dimension", d >= 1, p.have("", d > 0, enough, many, log_bounds(x=odds)))
    union = p.use("the union bound", incoherent_probability, positive)
    small = p.use("the risk is below 1", exp_of_log_bound(x=odds, y=exponent)[1], many, enough)
    some = p.have("a positive count", Sum(s, OUTCOMES, GOOD) > 0, union, small)
    good = p.obtain("a good outcome", [t], pigeonhole(f=Lambda(s, GOOD), g=Lambda(s, 0), n=OUTCOMES), some)
    p.qed(good, witness=[random_matrix(t)])
