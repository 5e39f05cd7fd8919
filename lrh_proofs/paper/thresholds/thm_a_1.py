"""Theorem A.1 and Corollary A.2: thresholds and monotone activations need as many neurons as recovery."""

from ...algebra.prelude import *
from ...library.analysis import power_product
from ...library.binomials import binomial_term
from ...library.conditions import subset
from ...library.near_identity import POWER, SQUARE, even_power, rank_bound_squares, rank_of_product
from ...library.ranks import rank_of_sum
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
THIRD = Rational(1, 3)


@theorem("thresholds-on-pairs", "What thresholds say of two active features")
@given(PAIRS, features=And(Index(i, m), Index(j, m), Index(l, m), Ne(j, l)))
@shows(Iff(entry(i, j) + entry(i, l) > theta(i), Or(Eq(i, j), Eq(i, l))))
def thresholds_on_pairs(p: Proof) -> None:
    """Switch features j and l on, and no others."""
    p.let(u, Lambda(s, Ind(Eq(s, j)) + Ind(Eq(s, l))))
    two = p.sum("two features", s, m, Eq(Ind(Ne(u(s), 0)), u(s)))
    p.have("they form an input", subset(u, 2), two)
    p.use("its reading", p["thresholds"](u, i))


# Apart from the largest, the leaks in row i lie between θᵢ − gain and θᵢ/2. Move their midpoint to 0.
MIDPOINT = Lambda(i, (theta(i) - entry(i, i) + theta(i) / 2) / 2)
CENTRED = {f: MIDPOINT, D: Lambda((i, j), (entry(i, j) - f(i)) / (entry(i, i) - f(i)))}
ROW = 2 + m * Power(THIRD, 2 * t)


@theorem(
    "thresholds-centred", "At k = 2, a centred row has two entries of size up to 1, and the rest within 1/3"
)
@given(PAIRS, POWER, feature=Index(i, m))
@shows(And(Eq(D(i, i), 1), Sum(j, m, SQUARE) <= ROW), where=CENTRED)
def thresholds_centred(p: Proof) -> None:
    """Two leaks add up to θᵢ at most, so only the largest can exceed θᵢ/2. None pulls the gain down to θᵢ."""
    p.have("the gain", GAIN, thresholds_gain(k=2))
    p.let(c, entry(i, i) - f(i))
    p.have("a unit diagonal", And(c > 0, Eq(D(i, i), 1)))
    p.let(g, Lambda(j, Ind(Ne(j, i)) * entry(i, j)))
    top = p.obtain(
        "the largest leak",
        [l],
        {"place": Index(l, m), "largest": All(j, m, g(j) <= g(l))},
        largest_term(f=g, n=m),
    )
    with p.show(
        "each entry", All(j, m, SQUARE <= Ind(Eq(j, i)) + Ind(Eq(j, l)) + Power(THIRD, 2 * t))
    ) as each:
        p.let(x, D(i, j))
        scaled = p.have("undo the scaling", Eq(c * x, entry(i, j) - f(i)))
        p.have(
            "with feature i on",
            Implies(Ne(j, i), entry(i, i) + entry(i, j) > theta(i)),
            thresholds_on_pairs(j=i, l=j),
        )
        with p.case(And(Ne(j, i), Ne(j, l))):
            p.have(
                "it is not the largest", entry(i, j) <= theta(i) / 2, top["largest"](j), thresholds_on_pairs
            )
            small = p.have("so it is small", Abs(x) <= THIRD, scaled)
            p.have("its power", SQUARE <= Power(THIRD, 2 * t), even_power(x=D(i, j), y=THIRD), small)
        with p.otherwise():
            p.let(u, Lambda(s, Ind(Eq(s, j))))
            one = p.sum("feature j alone", s, m, Eq(Ind(Ne(u(s), 0)), u(s)))
            p.have("it is an input", subset(u, 2), one)
            p.have("no leak exceeds the gain", entry(i, j) <= entry(i, i), p["thresholds"](u, i))
            small = p.have("so the entry is within 1", Abs(x) <= 1, scaled)
            p.have("and so is its power", SQUARE <= Power(1, 2 * t), even_power(x=D(i, j), y=1), small)
    p.summed("add them up", each)


@theorem("thresholds-pairs", "The rank bound for thresholds at k = 2")
@given(PAIRS, POWER, features=m >= 1)
@shows(m <= Binom(d + t, t) * ROW)
def thresholds_pairs(p: Proof) -> None:
    """Centring the rows adds 1 to the rank. The trace bound then allows one large leak in each row."""
    p.let(f, CENTRED[f])
    p.let(D, CENTRED[D])
    with p.show("its rank", RankAtMost(D, m, d + 1)):
        p.let(g, Lambda(i, 1 / (entry(i, i) - f(i))))
        p.let(M, Lambda((i, j), g(i) * entry(i, j)))
        p.let(N, Lambda((i, j), -g(i) * f(i)))
        p.have("the scaled rows", RankAtMost(M, m, d), rank_of_product(B=Lambda((i, r), g(i) * B(i, r)), n=m))
        p.have("the shifts", RankAtMost(N, m, 1), witness=[N, Lambda((j, r), 1)])
        p.qed(rank_of_sum(M=M, N=N, n=m, e=1))
    rows = p.have("each row", All(i, m, And(Eq(D(i, i), 1), Sum(j, m, SQUARE) <= ROW)), thresholds_centred)
    total = p.sum("all the squares", i, m, Sum(j, m, SQUARE) <= ROW, rows(i))
    trace = p.use("trace against rank", rank_bound_squares(D=D, n=m, d=d + 1))
    p.have("put them together", m**2 <= Binom(d + t, t) * m * ROW, trace, total)


@theorem("thresholds-rank", "From k = 3 on, the rank bound applies to all m features")
@given(CLASSIFIES, range=And(k >= 3, k**2 < m), entries=Eq(mu, THRESHOLD_MU))
@shows(d >= ALON.subs(n, m), eq=71)
def thresholds_rank(p: Proof) -> None:
    """Thresholds give recovery with an error below 1, so the reduction applies with ε = 1."""
    p.obtain("probes with an error below 1", [P], Recovers(A, P, d, m, k, 1), thresholds_recover)
    p.have("so the shape is achievable", Achievable(d, m, k, 1), witness=[A, P])
    p.obtain("the reduction", [D], near_identity(THRESHOLD_MU), achievable_near_identity(eps=1))
    p.have("Alon's range", And(mu > 0, mu <= HALF, m * mu**2 >= 1))
    p.qed(rank_bound_middle(n=m))


RANGE = {"sizes": SIZES, "range": And(k >= 2, k < Sqrt(m))}


@theorem("thm-a.1", "Theorem A.1: the lower bound for thresholds")
@given(RANGE, thresholds=CLASSIFIES["thresholds"])
@shows(d >= THRESHOLD_BOUND, eq=33)
def thm_a_1(p: Proof) -> None:
    """From k = 3 on, thresholds give recovery that Alon's bound limits. At k = 2, centre the rows first."""
    p.have("m exceeds k²", And(k**2 < m, k < m))
    p.have("signs", And(Ln(k) > 0, Ln(m / k) >= 0))
    with p.case(k >= 3):
        p.let(mu, THRESHOLD_MU)
        inverse = p.have("the inverse", And(mu > 0, Eq(1 / mu, k - 1)))
        square = p.have("its square", 1 / mu**2 >= THRESHOLD_SQUARE, inverse)
        log = p.have("its logarithm", And(Ln(1 / mu) > 0, Ln(1 / mu) <= Ln(k)), inverse)
        p.calc("≥", ALON.subs(n, m), thresholds_rank)
        p.calc("≥", THRESHOLD_SQUARE * Ln(m) / Ln(1 / mu) / 16, square)
        p.calc("≥", THRESHOLD_SQUARE * Ln(m) / Ln(k) / 16, log)
        p.calc("≥", THRESHOLD_BOUND)
    with p.otherwise():
        two = p.have("two active features", Eq(k, 2))
        p.have(
            "pairs are classified", PAIRS["thresholds"], congruent(x, Classifies(A, B, theta, d, m, x), k, 2)
        )
        gain = p.have("the first probe has a gain", entry(0, 0) > 0, thresholds_gain(i=0))
        p.have("so there is a neuron", d >= 1, gain)
        ratio = 4 * THIRD**2
        p.let(x, Power(4, d))
        p.let(y, Power(THIRD, 2 * d))
        with p.show("few monomials", Binom(2 * d, d) <= x) as few:
            p.calc("≤", Power(2, 2 * d), binomial_term(n=d, t=d, x=1, y=1))
            p.calc("=", Power(4, d), power_product(x=2, y=2, n=d))
        rest = p.have("powers of 4/9 fall", Power(ratio, d - 1) <= 1)
        with p.show("the small entries cost little", x * y <= ratio) as little:
            p.calc("=", x * Power(THIRD**2, d), power_product(x=THIRD, y=THIRD, n=d))
            p.calc("=", Power(ratio, d), power_product(x=4, y=THIRD**2, n=d))
            p.calc("≤", ratio, rest)
        bound = p.have("the rank bound at t = d", m <= x * (2 + m * y), thresholds_pairs(t=d), few)
        count = p.have("so m is at most 4·4ᵈ", m / k <= 2 * x, bound, little, two)
        p.calc("≤", Ln(2 * Power(4, d)), count, start=Ln(m / k))
        logs = p.calc("≤", 3 * d * Ln(k), two)
        p.qed(p.have("divide by ln k", Ln(m / k) / Ln(k) <= 3 * d, logs), two)


W, bias, sigma = Matrix("W"), Vector("b"), Vector("sigma")
MONOTONE = ForAll((x, y), Implies(x <= y, sigma(x) <= sigma(y)))
# Equation (34).
ACTIVATES = ForAll(z, Implies(subset(z), All(i, m, Iff(sigma(reading(z, W) + bias(i)) > 0, Eq(z(i), 1)))))


@theorem("activation-thresholds", "A bias and a monotone activation do no more than a threshold")
@given(sizes=SIZES, monotone=MONOTONE, activates=ACTIVATES)
@shows(Exists(theta, Classifies(A, W, theta, d, m, k)))
def activation_thresholds(p: Proof) -> None:
    """A reading that fires exceeds every reading that does not."""
    with p.show("the probes separate", separates(W)) as separate:
        on, off = reading(z, W) + bias(i), reading(w, W) + bias(i)
        p.have("one reading fires", sigma(on) > 0, p["activates"](z, i))
        p.have("the other does not", sigma(off) <= 0, p["activates"](w, i))
        p.qed(p["monotone"](on, off))
    p.qed(separate, p.use("so thresholds exist", thresholds_separate(B=W)))


@theorem("cor-a.2", "Corollary A.2: the lower bound for a bias and a monotone activation")
@given(RANGE, monotone=MONOTONE, activates=ACTIVATES)
@shows(thm_a_1.shows)
def cor_a_2(p: Proof) -> None:
    """A monotone σ fires above some level of the reading, so a threshold does the same job."""
    p.obtain("thresholds", [theta], Classifies(A, W, theta, d, m, k), activation_thresholds)
    p.have("Theorem A.1", d >= THRESHOLD_BOUND, thm_a_1(B=W), eq=35)
