"""Theorem A.1 and Corollary A.2: thresholds and monotone activations need as many neurons as recovery."""

from ...algebra.prelude import *
from ...library.analysis import power_monotone
from ...library.binomials import binomial_term
from ...library.conditions import subset
from ...library.near_identity import POWER, SQUARE, even_power, rank_bound_squares, rank_of_product
from ...library.ranks import rank_of_sum
from ...library.selection import sparse_count
from ...library.sums import largest_term
from ..framework.closed_form import SIZES
from ..lower.entry_bounds import entry, near_identity
from ..lower.formulas import ALON, THRESHOLD_BOUND, THRESHOLD_MU, THRESHOLD_SQUARE
from ..lower.rank_bound import rank_bound_middle
from ..lower.short_route import achievable_near_identity
from .criterion import (
    CLASSIFIES, GAIN, reading, separates, thresholds_gain, thresholds_recover, thresholds_separate,
)  # fmt: skip

PAIRS = {"sizes": Nat(d, m), "thresholds": Classifies(A, B, theta, d, m, 2)}
RANGE = {"sizes": SIZES, "range": And(k >= 2, k < Sqrt(m))}
THIRD, bias = Rational(1, 3), Vector("b")
MONOTONE = ForAll((x, y), Implies(x <= y, sigma(x) <= sigma(y)))
# Equation (34), with the probes W.
ACTIVATES = ForAll(z, Implies(subset(z), All(i, m, Iff(sigma(reading(z, W) + bias(i)) > 0, Eq(z(i), 1)))))
# At k = 2 all leaks in row i but the largest lie between θᵢ − gain and θᵢ/2. Move their midpoint to 0.
MIDPOINT = Lambda(i, (theta(i) - entry(i, i) + theta(i) / 2) / 2)
CENTRED = {f: MIDPOINT, D: Lambda((i, j), (entry(i, j) - f(i)) / (entry(i, i) - f(i)))}
ROW = 2 + m * Power(THIRD, 2 * t)


@theorem("thresholds-on-pairs", "What thresholds say of two active features")
@given(PAIRS, features=And(Index(i, m), Index(j, m), Index(l, m), Ne(j, l)))
@shows(Iff(entry(i, j) + entry(i, l) > theta(i), Or(Eq(i, j), Eq(i, l))))
def thresholds_on_pairs(p: Proof) -> None:
    """Switch features j and l on, and no others."""
    p.let(u, Lambda(s, Ind(Eq(s, j)) + Ind(Eq(s, l))))
    p.have("they form an input", subset(u, 2), sparse_count(T=u))
    p.use("its reading", p["thresholds"](u, i))


@theorem("thresholds-centred", "At k = 2, a centred row has two entries within 1, and the rest within 1/3")
@given(PAIRS, POWER, feature=Index(i, m))
@shows(And(Eq(D(i, i), 1), Sum(j, m, SQUARE) <= ROW), where=CENTRED)
def thresholds_centred(p: Proof) -> None:
    """Two leaks add up to θᵢ at most, so only the largest can exceed θᵢ/2. None pulls the gain down to θᵢ."""
    p.let({c: entry(i, i) - f(i), g: Lambda(j, Ind(Ne(j, i)) * entry(i, j))})
    p.have("a positive gain, scaled to 1", And(GAIN, c > 0, Eq(D(i, i), 1)), thresholds_gain(k=2))
    p.obtain("the largest leak", [l], largest_term(f=g, n=m))
    with p.show("each entry", All(j, m, SQUARE <= unit(i)(j) + unit(l)(j) + Power(THIRD, 2 * t))) as each:
        p.let(x, D(i, j))
        scaled = p.have("undo the scaling", Eq(c * x, entry(i, j) - f(i)))
        p.have("with i on", Or(Eq(j, i), entry(i, i) + entry(i, j) > theta(i)), thresholds_on_pairs(j=i, l=j))
        with p.case(And(Ne(j, i), Ne(j, l))):
            p.have("it is not the largest", entry(i, j) <= theta(i) / 2, thresholds_on_pairs)
            p.have("so it is small", Abs(x) <= THIRD, scaled)
            p.have("and so is its power", SQUARE <= Power(THIRD, 2 * t), even_power(x=D(i, j), y=THIRD))
        with p.case(Or(Eq(j, i), Eq(j, l))):
            p.let(u, Lambda(s, Ind(Eq(s, j))))
            p.have("feature j alone is an input", subset(u, 2), sparse_count(T=u))
            p.have("no leak exceeds the gain", entry(i, j) <= entry(i, i), p["thresholds"](u, i))
            p.have("so the entry is within 1", Abs(x) <= 1, scaled)
            p.have("and so is its power", SQUARE <= Power(1, 2 * t), even_power(x=D(i, j), y=1))
    p.summed("add them up", each)


@theorem("thresholds-pairs", "The rank bound for thresholds at k = 2")
@given(PAIRS, POWER, features=m >= 1)
@shows(m <= Binom(d + t, t) * ROW)
def thresholds_pairs(p: Proof) -> None:
    """Centring the rows adds 1 to the rank. The trace bound then allows one large leak in each row."""
    p.let(CENTRED | {g: Lambda(i, 1 / (entry(i, i) - f(i)))})
    p.let({M: Lambda((i, j), g(i) * entry(i, j)), N: Lambda((i, j), -g(i) * f(i))})
    p.have("the scaled rows", RankAtMost(M, m, d), rank_of_product(B=Lambda((i, r), g(i) * B(i, r)), n=m))
    p.have("the shifts", RankAtMost(N, m, 1), witness=[N, Lambda((j, r), 1)])
    p.have("their sum", RankAtMost(D, m, d + 1), rank_of_sum(M=M, N=N, n=m, e=1))
    rows = p.have("each row", All(i, m, And(Eq(D(i, i), 1), Sum(j, m, SQUARE) <= ROW)), thresholds_centred)
    p.sum("all the squares", i, m, Sum(j, m, SQUARE) <= ROW, rows(i))
    p.use("trace against rank", rank_bound_squares(D=D, n=m, d=d + 1))


@theorem("thresholds-rank", "From k = 3 on, the rank bound applies to all m features")
@given(CLASSIFIES, range=And(k >= 3, k**2 < m), entries=Eq(mu, THRESHOLD_MU))
@shows(d >= ALON.subs(n, m), eq=71)
def thresholds_rank(p: Proof) -> None:
    """Thresholds give recovery with an error below 1, so the reduction applies with ε = 1."""
    p.obtain("probes with an error below 1", [P], Recovers(A, P, d, m, k, 1), thresholds_recover)
    p.have("so the shape is achievable", Achievable(d, m, k, 1), witness=[A, P])
    p.obtain("the reduction", [D], near_identity(THRESHOLD_MU), achievable_near_identity(eps=1))
    p.have("Alon's range", And(mu <= HALF, m * mu**2 >= 1, d >= ALON.subs(n, m)), rank_bound_middle(n=m))


@theorem("thm-a.1", "Theorem A.1: the lower bound for thresholds")
@given(RANGE, thresholds=CLASSIFIES["thresholds"])
@shows(d >= THRESHOLD_BOUND, eq=33)
def thm_a_1(p: Proof) -> None:
    """From k = 3 on, thresholds give recovery that Alon's bound limits. At k = 2, centre the rows first."""
    p.have("m exceeds k²", And(k**2 < m, k < m, Ln(k) > 0))
    with p.case(k >= 3):
        p.let(mu, THRESHOLD_MU)
        square = p.have("its inverse", And(mu > 0, Eq(1 / mu, k - 1), 1 / mu**2 >= THRESHOLD_SQUARE))
        log = p.have("its logarithm", And(Ln(1 / mu) > 0, Ln(1 / mu) <= Ln(k)))
        p.calc("≥", ALON.subs(n, m), thresholds_rank)
        p.calc("≥", THRESHOLD_SQUARE * Ln(m) / Ln(1 / mu) / 16, square)
        p.calc("≥", THRESHOLD_SQUARE * Ln(m) / Ln(k) / 16, log)
        p.calc("≥", THRESHOLD_BOUND)
    with p.otherwise():
        two = p.have("pairs are classified", And(Eq(k, 2), PAIRS["thresholds"]))
        p.have("a gain needs a neuron", And(entry(0, 0) > 0, d >= 1), thresholds_gain(i=0))
        p.let({x: Binom(2 * d, d), y: Power(THIRD, 2 * d)})
        bound = p.have("the rank bound at t = d", m <= x * (2 + m * y), thresholds_pairs(t=d))
        few = p.have("few monomials", x <= Power(2, 2 * d), binomial_term(n=d, t=d, x=1, y=1))
        p.have("likewise", x * y <= Power(2 * THIRD, 2 * d), binomial_term(n=d, t=d, x=THIRD, y=THIRD))
        little = p.have("and d ≥ 1", x * y <= (2 * THIRD) ** 2, power_monotone(x=2 * THIRD, y=1, n=2 * d - 2))
        count = p.have("so m is at most 4·4ᵈ", m / k <= 2 * Power(2, 2 * d), bound, few, little, two)
        p.calc("≤", Ln(2 * Power(2, 2 * d)), count, start=Ln(m / k), why="in logarithms")
        logs = p.calc("≤", 3 * d * Ln(k), two)
        p.have("divide by ln k", Ln(m / k) / Ln(k) <= 3 * d, logs)


@theorem("cor-a.2", "Corollary A.2: the lower bound for a bias and a monotone activation")
@given(RANGE, monotone=MONOTONE, activates=ACTIVATES)
@shows(thm_a_1.shows)
def cor_a_2(p: Proof) -> None:
    """A monotone σ fires above some level of the reading, so a threshold does the same job."""
    with p.show("a reading that fires is the larger", separates(W)):
        on, off = reading(z, W) + bias(i), reading(w, W) + bias(i)
        p.have("z fires", And(sigma(on) > 0, sigma(off) <= 0), p["activates"](z, i), p["activates"](w, i))
        p.qed(p["monotone"](on, off))
    p.obtain("so thresholds exist", [theta], Classifies(A, W, theta, d, m, k), thresholds_separate(B=W))
    p.have("Theorem A.1", d >= THRESHOLD_BOUND, thm_a_1(B=W), eq=35)
