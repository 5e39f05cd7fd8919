"""Theorem A.1 and Corollary A.2: thresholds and monotone activations need as many neurons as recovery."""

from ...algebra import (
    Abs, Achievable, All, And, Binary, Classifies, Eq, Exists, ForAll, Iff, Implies, Ind, Index, Lambda, Ln,
    Matrix, Nat, Ne, Or, Power, Proof, Some, Sqrt, Sum, Vector, congruent, readout, textbook, theorem,
)  # fmt: skip
from ...library.analysis import log_bounds, log_monotone, log_power
from ...library.conditions import off_diagonal, subset
from ...library.near_identity import D
from ...library.sums import largest_term, sum_term
from ..framework.closed_form import SIZES, T
from ..lower.entry_bounds import SCALED, UNIT_GAIN, entry
from ..lower.formulas import ALON
from ..lower.rank_bound import HALF, rank_bound_middle
from ..lower.short_route import achievable_near_identity, fraction_monotone, log_from_two, log_quotient
from ..probes.reduction import P
from ..symbols import A, B, d, i, j, k, l, m, mu, n, s, w, x, y, z
from .criterion import (
    CLASSIFIES, SEPARATES, theta, thresholds_gain, thresholds_interference, thresholds_recover,
    thresholds_separate,
)  # fmt: skip

G = Matrix("G")


@theorem(
    "matching-half",
    "If no vertex has two neighbours, half of the vertices are independent",
    given={
        "size": Nat(m),
        "graph": All((j, l), m, And(Or(Eq(G(j, l), 0), Eq(G(j, l), 1)), Eq(G(j, l), G(l, j)))),
        "degrees": All((j, l, s), m, Implies(And(Eq(G(j, l), 1), Eq(G(j, s), 1)), Eq(l, s))),
    },
    shows=Exists(
        T,
        And(
            Binary(T, m),
            m <= 2 * Sum(j, m, T(j)),
            off_diagonal(Implies(And(Eq(T(i), 1), Eq(T(j), 1)), Eq(G(i, j), 0)), m),
        ),
    ),
)
def matching_half(p: Proof) -> None:
    """Keep each vertex that has no earlier neighbour."""
    earlier = Lambda((j, l), Ind(l < j) * G(j, l))
    kept = Lambda(j, Ind(Sum(l, m, earlier(j, l)) < 1))
    p.exhibit(kept)
    with p.show("one neighbour at most", All(j, m, Sum(l, m, G(j, l)) <= 1)) as degree:
        most = p.obtain("the neighbour", [s], largest_term(f=G(j), n=m))
        p.sum(
            "no other",
            l,
            m,
            G(j, l) <= Ind(Eq(l, s)),
            most[2](l),
            p["graph"](j, l),
            p["graph"](j, s),
            p["degrees"](j, l, s),
        )
    once = p.sum("each edge once", (j, l), m, earlier(j, l) + earlier(l, j) <= G(j, l), p["graph"](j, l))
    signs = p.have("", All((j, l), m, earlier(j, l) >= 0), p["graph"](j, l))
    with p.show(
        "an earlier neighbour counts", All((j, s), m, earlier(j, s) <= Sum(l, m, earlier(j, l)))
    ) as counts:
        p.use("", sum_term(f=earlier(j), n=m, t=s), signs(j))
    dropped = p.sum("dropped vertices", j, m, 1 - kept(j) <= Sum(l, m, earlier(j, l)), counts(j, j))
    half = p.have("half are kept", m <= 2 * Sum(j, m, kept(j)), p.summed("", degree), once, dropped)
    apart = off_diagonal(Implies(And(Eq(kept(i), 1), Eq(kept(j), 1)), Eq(G(i, j), 0)), m)
    independent = p.have("independent", apart, counts(i, j), counts(j, i), p["graph"](i, j))
    p.qed(p.have("a set", Binary(kept, m)), half, independent)


PAIRS = {"sizes": Nat(d, m), "thresholds": Classifies(A, B, theta, d, m, 2)}


@theorem(
    "thresholds-on-pairs",
    "What thresholds say of two active features",
    given=PAIRS | {"features": And(Index(i, m), Index(j, m), Index(l, m), Ne(j, l))},
    shows=Iff(entry(i, j) + entry(i, l) > theta(i), Or(Eq(i, j), Eq(i, l))),
)
def thresholds_on_pairs(p: Proof) -> None:
    pair = Lambda(s, Ind(Eq(s, j)) + Ind(Eq(s, l)))
    two = p.sum("two features", s, m, Eq(Ind(Ne(pair(s), 0)), pair(s)))
    both = p.use("their reading", p["thresholds"](pair, i), p.have("an input", subset(pair, 2), two))
    p.qed(both)


@theorem(
    "thresholds-rows",
    "At k = 2 and unit gain, no entry exceeds 1, and no two others in a row add up to 1",
    given=PAIRS | {"features": And(Index(i, m), Index(j, m), Index(l, m))},
    shows=And(
        Eq(SCALED(i, i), 1),
        Abs(SCALED(i, j)) <= 1,
        Implies(And(Ne(i, j), Ne(i, l), Ne(j, l)), SCALED(i, j) + SCALED(i, l) < 1),
    ),
)
def thresholds_rows(p: Proof) -> None:
    gain = p.use("the gain", thresholds_gain(k=2))
    pair = Lambda(s, Ind(Eq(s, i)) + Ind(Eq(s, j)))
    with p.show("one other feature", Implies(Ne(i, j), Abs(entry(i, j)) < entry(i, i))) as one:
        two = p.sum("two features", s, m, Eq(Ind(Ne(pair(s), 0)), pair(s)))
        p.qed(p.use("", thresholds_interference(T=pair, k=2), p.have("an input", subset(pair, 2), two)), gain)
    size = p.have("no entry exceeds the gain", Abs(entry(i, j)) <= entry(i, i), one, gain)
    inverse = p.have("", And(1 / entry(i, i) > 0, Eq(SCALED(i, i), 1)), gain)
    within = p.have("at unit gain", Abs(SCALED(i, j)) <= 1, size, inverse)
    others = And(Ne(i, j), Ne(i, l), Ne(j, l))
    two = p.have(
        "two other features",
        Implies(others, entry(i, j) + entry(i, l) < entry(i, i)),
        thresholds_on_pairs,
        gain,
    )
    p.qed(
        inverse,
        within,
        p.have("at unit gain, too", Implies(others, SCALED(i, j) + SCALED(i, l) < 1), two, inverse),
    )


@theorem("thresholds-volume", "At k = 2, thresholds need m ≤ 2·5^d", given=PAIRS, shows=m <= 2 * Power(5, d))
def thresholds_volume(p: Proof) -> None:
    """Each feature has at most one twin, which its probe reads at over 1/2. The others are 1/2 apart."""
    twins = Lambda((j, l), Ind(And(Ne(j, l), SCALED(j, l) > HALF, SCALED(l, j) > HALF)))
    _, graph, degrees = (formula.xreplace({G: twins}) for formula in matching_half.given.values())
    symmetric = p.have("twins are mutual", graph)
    single = p.have("one twin at most", degrees, thresholds_rows(i=j, j=l, l=s)[2])
    half = p.obtain("half have no twin among them", [T], matching_half(G=twins), symmetric, single)
    inside = p.have("in the ball", All((i, j), m, Abs(SCALED(i, j)) <= 1), thresholds_rows(l=j)[1])
    gap = Some(i, m, Abs(SCALED(i, j) - SCALED(i, l)) >= HALF)
    with p.show("apart", All((j, l), m, Implies(And(Eq(T(j), 1), Eq(T(l), 1), Ne(j, l)), gap))) as apart:
        ways = [
            p.have("", Implies(SCALED(a, b) <= HALF, gap), thresholds_rows(i=a, j=a, l=a)[0], witness=[a])
            for a, b in ((j, l), (l, j))
        ]
        p.qed(*ways, half[2](j, l))
    p.qed(p.use("volume", textbook("packing_volume")(B=UNIT_GAIN, n=m, delta=HALF), inside, apart))


# From k = 3 on, μ = 1/(k − 1) has 1/μ² ≥ (2k/3)² and ln(1/μ) ≤ ln k. Alon's bound then gives the constant.
GROWTH = k**2 * Ln(m / k) / Ln(k)
BOUND = ALON.subs(Ln(1 / mu), Ln(k)).subs(1 / mu**2, (2 * k / 3) ** 2).subs(n, m / k)
RATE = BOUND / GROWTH
RANGE = {"range": And(k >= 2, k < Sqrt(m))}


@theorem(
    "thresholds-rank",
    "Equation (71), repaired: from k = 3 on, the rank bound applies to all m features",
    given=CLASSIFIES | {"range": And(k >= 3, k**2 < m), "entries": Eq(mu, 1 / (k - 1))},
    shows=d >= ALON.subs(n, m),
)
def thresholds_rank(p: Proof) -> None:
    p.obtain("probes with an error below 1", [P], thresholds_recover)
    achievable = p.have("so the shape is achievable", Achievable(d, m, k, 1), witness=[A, P])
    near = p.obtain("the reduction", [D], achievable_near_identity(eps=1), achievable)
    weak = p.have("its other entries", off_diagonal(Abs(D(i, j)) <= mu, m), near[2](i, j))
    wide = p.have("μ is in range", And(mu > 0, mu <= HALF, m * mu**2 >= 1))
    p.use("(71)", rank_bound_middle(n=m), weak, wide)


@theorem(
    "thresholds-estimate",
    "Alon's bound at μ = 1/(k − 1), in terms of k",
    given={"range": And(k >= 3, k < m), "entries": Eq(mu, 1 / (k - 1))},
    shows=ALON.subs(n, m) >= BOUND,
)
def thresholds_estimate(p: Proof) -> None:
    inverse = p.have("1/μ", And(mu > 0, Eq(1 / mu, k - 1)))
    log = p.have(
        "its logarithm",
        And(Ln(1 / mu) > 0, Ln(1 / mu) <= Ln(k)),
        inverse,
        log_from_two(x=1 / mu),
        log_monotone(x=1 / mu, y=k),
    )
    fewer = p.have(
        "ln(m/k)",
        And(Ln(m / k) >= 0, Ln(m / k) <= Ln(m)),
        log_quotient(x=m, y=k),
        log_from_two(x=k),
        log_monotone(x=k, y=m),
    )
    top, larger = (2 * k / 3) ** 2 * Ln(m / k), Ln(m) / mu**2
    square = p.have("the square", (2 * k / 3) ** 2 <= 1 / mu**2, inverse)
    tops = p.have("the numerators", And(top >= 0, top <= larger), square, fewer)
    p.qed(p.use("the fractions", fraction_monotone(a=top, b=larger, x=Ln(k), y=Ln(1 / mu)), tops, log))


@theorem(
    "thm-a.1",
    "Theorem A.1: the lower bound for thresholds",
    given={"sizes": SIZES} | RANGE | {"thresholds": CLASSIFIES["thresholds"]},
    shows=d >= RATE * GROWTH,
)
def thm_a_1(p: Proof) -> None:
    """Thresholds give recovery with an error below 1, which the rank bound limits. At k = 2, volume does."""
    many = p.have("m exceeds k²", And(k**2 < m, k < m))
    with p.show("from k = 3 on", Implies(k >= 3, d >= BOUND)) as large:
        p.let(mu, 1 / (k - 1))
        rank = p.use("the rank bound", thresholds_rank, many)
        p.qed(rank, p.use("(33)", thresholds_estimate, many))
    with p.show("k = 2", Implies(Eq(k, 2), d >= BOUND)) as two:
        pairs = p.use("pairs are classified", congruent(x, Classifies(A, B, theta, d, m, x), k, 2))
        volume = p.use("volume", thresholds_volume, pairs)
        counted = p.use("take logarithms", log_monotone(x=m / k, y=Power(5, d))[1], many, volume)
        logs = p.have("bring down d", Ln(m / k) <= d * Ln(5), volume, counted, log_power(x=5, n=d))
        linear = p.have("ln 5 ≤ 4", Ln(m / k) <= 4 * d, logs, log_bounds(x=5))
        inverse = p.have("ln 2 ≥ 1/2", And(1 / Ln(k) > 0, 1 / Ln(k) <= 2), log_from_two(x=k))
        p.qed(p.have("divide by ln k", Ln(m / k) / Ln(k) <= 8 * d, linear, inverse))
    p.qed(large, two)


W, bias, sigma = Matrix("W"), Vector("b"), Vector("sigma")
MONOTONE = ForAll((x, y), Implies(x <= y, sigma(x) <= sigma(y)))
# Equation (34).
ACTIVATES = ForAll(
    z, Implies(subset(z), All(i, m, Iff(sigma(readout(A, W, d, m, z, i) + bias(i)) > 0, Eq(z(i), 1))))
)


@theorem(
    "activation-thresholds",
    "A bias and a monotone activation do no more than a threshold",
    given={"sizes": SIZES, "monotone": MONOTONE, "activates": ACTIVATES},
    shows=Exists(theta, Classifies(A, W, theta, d, m, k)),
)
def activation_thresholds(p: Proof) -> None:
    """A reading that fires exceeds every reading that does not."""
    with p.show("the probes separate", SEPARATES.xreplace({B: W})) as separate:
        on, off = (readout(A, W, d, m, each, i) + bias(i) for each in (z, w))
        p.qed(p["activates"](z, i), p["activates"](w, i), p["monotone"](on, off))
    p.qed(separate, p.use("so thresholds exist", thresholds_separate(B=W)))


@theorem(
    "cor-a.2",
    "Corollary A.2: the lower bound for a bias and a monotone activation",
    given={"sizes": SIZES} | RANGE | {"monotone": MONOTONE, "activates": ACTIVATES},
    shows=thm_a_1.shows,
)
def cor_a_2(p: Proof) -> None:
    """A monotone σ fires above some level of the reading, so a threshold does the same job."""
    p.obtain("thresholds", [theta], activation_thresholds)
    p.use("(35)", thm_a_1(B=W))
