"""Lemma 3.1 and Corollary 3.2: a matrix that is close to the identity has large rank."""

from sympy import Rational

from ...algebra import (
    Abs,
    All,
    And,
    Binom,
    Eq,
    Fact,
    Floor,
    Implies,
    Ind,
    Lambda,
    Ln,
    Matrix,
    Min,
    Nat,
    Ne,
    Power,
    Proof,
    RankAtMost,
    Sqrt,
    Sum,
    dot,
    theorem,
)
from ...library.analysis import (
    log_bounds,
    log_exp,
    log_inverse,
    log_monotone,
    log_power,
    log_product,
    power_monotone,
    power_of_one,
    power_positive,
    power_size,
    power_strict,
    power_sum,
)
from ...library.binomials import binomial_natural, binomial_one, binomial_term
from ...library.conditions import off_diagonal
from ...library.ranks import U, V, rank_of_power, rank_scaled
from ...library.sums import sum_term
from ...library.trace import trace_bound
from ..symbols import A, B, C, d, eps, gamma, i, j, mu, n, s, t, x, y

D = Matrix("D")
HALF = Rational(1, 2)


UNIT = {"sizes": And(Nat(n, d), n >= 1), "rank": RankAtMost(D, n, d), "diagonal": All(i, n, Eq(D(i, i), 1))}
NEAR = UNIT | {"others": off_diagonal(Abs(D(i, j)) <= mu)}
STRICTLY_NEAR = UNIT | {"others": off_diagonal(Abs(D(i, j)) < mu)}
POWER = {"power": And(Nat(t), t >= 1)}
MONOMIALS = Binom(d + t - 1, t)
ROW = 1 + (n - 1) * Power(mu, 2 * t)
ROOM = MONOMIALS * ROW
ALON = Ln(n) / (16 * mu**2 * Ln(1 / mu))


@theorem(
    "rank-of-product", "BᵀA has rank at most d", shows=RankAtMost(Lambda((i, j), dot(B(i), A(j), d)), n, d)
)
def rank_of_product(p: Proof) -> None:
    p.exhibit(B, A)
    p.fix(i, j)


@theorem("rank-positive", "A unit diagonal needs a dimension", given=UNIT, shows=d >= 1)
def rank_positive(p: Proof) -> None:
    factors = p.obtain("factors", [U, V], p["rank"])
    p.qed(factors(0, 0), p["diagonal"](0))


@theorem(
    "even-power",
    "Even powers grow with the size of the base",
    given=POWER | {"size": Abs(x) <= y},
    shows=And(Power(x, t) ** 2 <= Power(y, 2 * t), Implies(Abs(x) < y, Power(x, t) ** 2 < Power(y, 2 * t))),
)
def even_power(p: Proof) -> None:
    square = p.have(
        "the sign drops out",
        Eq(Power(x, t) ** 2, Power(Abs(x), 2 * t)),
        power_size(n=t),
        power_sum(x=Abs(x), m=t, n=t),
    )
    p.qed(square, power_monotone(x=Abs(x), n=2 * t), power_strict(x=Abs(x), n=2 * t))


SQUARE = Power(D(i, j), t) ** 2
CEILING = Ind(Eq(i, j)) + (1 - Ind(Eq(i, j))) * Power(mu, 2 * t)


def ceilings(p: Proof) -> Fact:
    return p.sum("one 1 in each row", i, n, Eq(Sum(j, n, CEILING), ROW))


@theorem(
    "rank-bound-squares",
    "The trace bound on an entrywise power",
    given=UNIT | POWER,
    shows=And(MONOMIALS >= 0, n**2 <= MONOMIALS * Sum((i, j), n, SQUARE)),
)
def rank_bound_squares(p: Proof) -> None:
    """The t-th power of each entry leaves the trace at n, and the rank at most the number of monomials."""
    rank = p.use("its rank", rank_of_power(M=D), p.use("", rank_positive))
    count = p.use("", binomial_natural(n=d + t - 1, k=t))
    trace = p.sum("its trace", i, n, Eq(Power(D(i, i), t), 1), p["diagonal"](i), power_of_one(n=t))
    bound = p.use(
        "trace against rank", trace_bound(M=Lambda((i, j), Power(D(i, j), t)), d=MONOMIALS), rank, count
    )
    p.qed(bound, trace, count)


@theorem(
    "rank-bound-entries",
    "The squared entries of an entrywise power",
    given=POWER | {"diagonal": UNIT["diagonal"], "others": NEAR["others"]},
    shows=All((i, j), n, SQUARE <= CEILING),
)
def rank_bound_entries(p: Proof) -> None:
    p.fix(i, j)
    on = p.have(
        "on the diagonal", Implies(Eq(i, j), Eq(Power(D(i, j), t), 1)), p["diagonal"](i), power_of_one(n=t)
    )
    off = p.have(
        "off it",
        Implies(Ne(i, j), Power(mu, 2 * t) >= SQUARE),
        p["others"](i, j),
        even_power(x=D(i, j), y=mu)[0],
    )
    p.qed(on, off)


@theorem("rank-bound", "The rank bound", given=NEAR | POWER, shows=n <= ROOM)
def rank_bound(p: Proof) -> None:
    """Raising each entry to the power t shrinks the off-diagonals faster than it raises the rank."""
    squares = p.use("trace against rank", rank_bound_squares)
    total = p.summed("add the squares", p.use("each square", rank_bound_entries))
    counted = p.have("count them", Sum((i, j), n, SQUARE) <= n * ROW, total, ceilings(p))
    p.qed(p.have("combine", n**2 <= n * ROOM, squares, counted))


@theorem(
    "rank-bound-strict",
    "The strict rank bound",
    given=STRICTLY_NEAR | POWER | {"pair": n >= 2},
    shows=n < ROOM,
)
def rank_bound_strict(p: Proof) -> None:
    """The same count, in which entry (0, 1) now leaves some slack."""
    slack = Lambda((i, j), CEILING - SQUARE)
    each = p.use("each square", rank_bound_entries, p.have("", NEAR["others"], p["others"](i, j)))
    with p.show("no row has negative slack", All(i, n, Sum(j, n, slack(i, j)) >= 0)) as rows:
        p.sum("", j, n, slack(i, j) >= 0, each(i, j))
    entry = p.have("one entry", slack(0, 1) > 0, p["others"](0, 1), even_power(x=D(0, 1), y=mu)[1])
    row = p.use("its row", sum_term(f=slack(0), t=1), p.have("", All(j, n, slack(0, j) >= 0), each(0, j)))
    total = p.use("all rows", sum_term(f=Lambda(i, Sum(j, n, slack(i, j))), t=0), rows)
    counted = p.have("count them", Sum((i, j), n, SQUARE) < n * ROW, entry, row, total, ceilings(p))
    p.qed(p.have("combine", n**2 < n * ROOM, p.use("trace against rank", rank_bound_squares), counted))


@theorem("rank-bound-welch", "The rank bound at t = 1", given=NEAR, shows=n <= d * (1 + (n - 1) * mu**2))
def rank_bound_welch(p: Proof) -> None:
    """For a Gram matrix this is Welch's bound."""
    p.qed(p.use("t = 1", rank_bound(t=1)), binomial_one(n=d))


@theorem(
    "rank-bound-small",
    "Entries up to 1/√n leave half the rank",
    given=NEAR | {"range": n * mu**2 <= 1},
    shows=d >= n / 2,
)
def rank_bound_small(p: Proof) -> None:
    p.qed(p.use("t = 1", rank_bound_welch), p.have("the bracket", 1 + (n - 1) * mu**2 <= 2))


@theorem(
    "log-of-monomials",
    "The logarithm of the number of monomials",
    given={"sizes": And(Nat(d, t), d >= 1), "weight": And(x > 0, x < 1), "count": MONOMIALS > 0},
    shows=Ln(MONOMIALS) + t * Ln(x) <= (d - 1) * Ln(1 / (1 - x)),
)
def log_of_monomials(p: Proof) -> None:
    """One term of (x + (1 − x))^(d + t − 1) is at most 1."""
    heads, tails = Power(x, t), Power(1 - x, d - 1)
    signs = p.have("signs", And(heads > 0, tails > 0), power_positive(n=t), power_positive(x=1 - x, n=d - 1))
    term = p.have(
        "one term",
        MONOMIALS * heads * tails <= 1,
        binomial_term(n=d - 1, y=1 - x),
        power_of_one(n=d + t - 1),
    )
    p.qed(
        term,
        p.use("", log_bounds(x=MONOMIALS * heads * tails)[0], signs),
        p.use("", log_product(x=MONOMIALS * heads, y=tails), signs),
        p.use("", log_product(x=MONOMIALS, y=heads), signs),
        log_power(n=t),
        log_power(x=1 - x, n=d - 1),
        log_inverse(x=1 - x),
    )


@theorem(
    "log-positive",
    "The logarithm of a number above 1",
    given={"given": x >= 1},
    shows=And(Ln(x) >= 0, Implies(x > 1, Ln(x) > 0)),
)
def log_positive(p: Proof) -> None:
    p.qed(log_monotone(x=1, y=x), log_exp[1])


@theorem(
    "rank-bound-at-power",
    "The rank bound in logarithms",
    given=NEAR
    | POWER
    | {"range": mu > 0, "weight": And(x > 0, x < 1), "not too high": 2 * t * Ln(1 / mu) <= Ln(n)},
    shows=t * (Ln(x) + 2 * Ln(1 / mu)) <= Ln(2) + (d - 1) * Ln(1 / (1 - x)),
)
def rank_bound_at_power(p: Proof) -> None:
    """While nμ^(2t) ≥ 1, the rank bound asks for at least μ^(−2t)/2 monomials."""
    tiny = Power(mu, 2 * t)
    sign = p.use("", power_positive(x=mu, n=2 * t))
    log = p.have(
        "",
        Eq(Ln(tiny), -2 * t * Ln(1 / mu)),
        log_power(x=mu, n=2 * t),
        log_inverse(x=mu),
    )
    large = p.have(
        "the off-diagonals dominate",
        n * tiny >= 1,
        log,
        p.use("", log_product(x=n, y=tiny), sign),
        p.use("", log_bounds(x=n * tiny)[0], sign),
    )
    bound = p.use("the rank bound", rank_bound)
    count = p.have("", MONOMIALS > 0, bound, sign)
    many = p.have(
        "many monomials",
        2 * MONOMIALS * tiny >= 1,
        p.have("", n <= 2 * n * MONOMIALS * tiny, bound, large, sign, count),
    )
    logs = p.have(
        "in logarithms",
        Ln(2) + Ln(MONOMIALS) + Ln(tiny) >= 0,
        p.use("", log_positive(x=2 * MONOMIALS * tiny)[0], many),
        p.use("", log_product(x=2 * MONOMIALS, y=tiny), count, sign),
        p.use("", log_product(x=2, y=MONOMIALS), count),
    )
    p.qed(logs, log, p.use("few monomials", log_of_monomials, count, p.use("", rank_positive)))


@theorem(
    "rank-bound-best-power",
    "The rank bound at the power ⌊s⌋, where μ^(2s) = 1/n",
    given=NEAR
    | {
        "range": And(mu > 0, mu < 1),
        "weight": And(x >= mu**2, x < 1),
        "power": Eq(2 * s * Ln(1 / mu), Ln(n)),
    },
    shows=(s - 1) * (Ln(x) + 2 * Ln(1 / mu)) <= Ln(2) + (d - 1) * Ln(1 / (1 - x)),
)
def rank_bound_best_power(p: Proof) -> None:
    gain, cost = Ln(x) + 2 * Ln(1 / mu), Ln(2) + (d - 1) * Ln(1 / (1 - x))
    weight = p.have("", x > 0)
    fall = p.use("", log_positive(x=1 / mu)[0])
    gains = p.have(
        "each power gains",
        gain >= 0,
        log_monotone(x=mu**2, y=x)[1],
        log_product(x=mu, y=mu),
        log_inverse(x=mu),
    )
    costs = p.have(
        "",
        cost >= 0,
        log_positive(x=2)[0],
        p.use("", log_positive(x=1 / (1 - x))[0], weight),
        rank_positive,
    )
    with p.show("if there is a power to take", Implies(s >= 1, (s - 1) * gain <= cost)) as high:
        whole = p.have("", And(Nat(Floor(s)), Floor(s) >= 1, Floor(s) <= s, Floor(s) >= s - 1))
        p.qed(p.use("t = ⌊s⌋", rank_bound_at_power(t=Floor(s)), whole, fall, weight), whole, gains)
    p.qed(high, gains, costs)


@theorem(
    "log-chord",
    "The logarithm lies above its chord from 1/2 to 1",
    given={"given": And(x >= 0, x <= HALF)},
    shows=Ln(1 / (1 - x)) <= 2 * x * Ln(2),
)
def log_chord(p: Proof) -> None:
    y = 1 - x
    at_one = p.have("tangent at 1", -Ln(y) <= 1 / y - 1, log_bounds(x=y)[1])
    at_half = p.have(
        "tangent at 1/2",
        -Ln(y) - Ln(2) <= 1 / y / 2 - 1,
        log_bounds(x=2 * y)[1],
        log_product(x=2, y=y),
    )
    mixed = p.have("their weighted mean", -Ln(y) <= 2 * x * Ln(2), at_one, at_half)
    p.qed(mixed, log_inverse(x=y))


@theorem(
    "rank-bound-middle",
    "Alon's lemma, with its end points",
    given=NEAR | {"range": And(mu > 0, n * mu**2 >= 1, mu <= HALF)},
    shows=d >= ALON,
)
def rank_bound_middle(p: Proof) -> None:
    """The best power gives 4μ²d ≥ s − 2, and the first gives 4μ²d ≥ 2. Add the two."""
    fall = p.use("", log_positive(x=1 / mu)[1])
    two = p.use("", log_positive(x=2)[1])
    p.let(s, Ln(n) / (2 * Ln(1 / mu)))
    best = p.use("the best power", rank_bound_best_power(x=2 * mu**2), fall)
    gain = p.have(
        "each power gains a factor of 2",
        Eq(Ln(2 * mu**2) + 2 * Ln(1 / mu), Ln(2)),
        log_product(x=2, y=mu**2),
        log_product(x=mu, y=mu),
        log_inverse(x=mu),
    )
    cost = p.have(
        "each dimension costs little",
        (d - 1) * Ln(1 / (1 - 2 * mu**2)) <= 4 * mu**2 * (d - 1) * Ln(2),
        log_chord(x=2 * mu**2),
        rank_positive,
    )
    high = p.have(
        "from the best power",
        4 * mu**2 * (d - 1) >= s - 2,
        p.have("", (s - 2) * Ln(2) <= 4 * mu**2 * (d - 1) * Ln(2), best, gain, cost),
        two,
    )
    low = p.have(
        "from the first power",
        4 * mu**2 * d >= 2,
        p.have("", n <= 2 * d * n * mu**2, rank_bound_welch),
    )
    p.qed(p.have("add the two", 8 * mu**2 * d >= s, high, low), fall)


@theorem(
    "rank-bound-log",
    "Alon's lemma for every μ up to 1/2",
    given=NEAR | {"range": And(mu > 0, mu <= HALF)},
    shows=d >= Min(n / 2, ALON),
)
def rank_bound_log(p: Proof) -> None:
    p.have("small entries", Implies(n * mu**2 <= 1, d >= n / 2), rank_bound_small)
    p.have("the rest", Implies(n * mu**2 >= 1, d >= ALON), rank_bound_middle)


@theorem(
    "rank-bound-large",
    "The rank is logarithmic for every μ below 1",
    given=NEAR | {"range": And(mu >= HALF, mu < 1)},
    shows=d >= Ln(n) / (4 * Ln(1 / (1 - mu))),
)
def rank_bound_large(p: Proof) -> None:
    """Beyond Alon's range the same powers serve, with the weight x = μ."""
    cost = Ln(1 / (1 - mu))
    fall = p.use("", log_positive(x=1 / mu)[1])
    p.let(s, Ln(n) / (2 * Ln(1 / mu)))
    power = p.have("", Eq(2 * s * Ln(1 / mu), Ln(n)), fall)
    best = p.use("the best power", rank_bound_best_power(x=mu), power)
    gain = p.have("", Ln(n) / 2 <= Ln(1 / mu) + Ln(2) + (d - 1) * cost, best, power, log_inverse(x=mu))
    small = p.have(
        "both constants are at most the cost",
        And(Ln(1 / mu) <= cost, Ln(2) <= cost),
        log_monotone(x=1 / mu, y=1 / (1 - mu))[1],
        log_monotone(x=2, y=1 / (1 - mu))[1],
    )
    sign = p.have("", cost > 0, small, fall)
    p.qed(p.have("absorb them", Ln(n) <= 4 * d * cost, gain, small, sign, rank_positive), sign)


@theorem(
    "lemma-3.1",
    "Lemma 3.1: Alon's rank lemma",
    given=STRICTLY_NEAR | {"range": And(1 / Sqrt(n) < mu, mu < HALF)},
    shows=d >= ALON,
)
def lemma_3_1(p: Proof) -> None:
    """A matrix with unit diagonal and small other entries has large rank. The constant in Ω is 1/16."""
    cleared = p.have("clear the root", And(mu > 0, mu * Sqrt(n) > 1))
    inside = p.have("the range", And(mu > 0, n * mu**2 >= 1), cleared)
    entries = p.have("the other entries", off_diagonal(Abs(D(i, j)) <= mu), p["others"](i, j))
    p.use("(24)", rank_bound_middle, inside, entries)


LARGE_DIAGONAL = {"diagonal": All(i, n, C(i, i) >= gamma), "others": off_diagonal(Abs(C(i, j)) < eps)}
SCALED_ALON = ALON.xreplace({mu: eps / gamma})
SCALED = Lambda((i, j), C(i, j) / C(i, i))


@theorem(
    "rank-rows-scaled",
    "Dividing each row by its diagonal entry",
    given={"rank": RankAtMost(C, n, d), **LARGE_DIAGONAL, "sign": gamma > 0},
    shows=And(
        RankAtMost(SCALED, n, d),
        All(i, n, Eq(SCALED(i, i), 1)),
        off_diagonal(Abs(SCALED(i, j)) < eps / gamma),
    ),
)
def rank_rows_scaled(p: Proof) -> None:
    p.use("the rank stays", rank_scaled(M=C, f=Lambda(i, 1 / C(i, i)), g=Lambda(j, 1)))
    p.have("unit diagonal", All(i, n, Eq(SCALED(i, i), 1)), p["diagonal"](i))
    p.have(
        "small entries", off_diagonal(Abs(SCALED(i, j)) < eps / gamma), p["diagonal"](i), p["others"](i, j)
    )


@theorem(
    "cor-3.2",
    "Corollary 3.2: the rank lemma for any large diagonal",
    given={
        "sizes": UNIT["sizes"],
        "rank": RankAtMost(C, n, d),
        **LARGE_DIAGONAL,
        "range": And(gamma > 0, gamma <= 1, gamma / Sqrt(n) < eps, eps < gamma / 2),
    },
    shows=d >= SCALED_ALON,
)
def cor_3_2(p: Proof) -> None:
    """Divide each row by its diagonal entry, and apply Lemma 3.1 with μ = ε/γ."""
    scaled = p.use("scale the rows", rank_rows_scaled)
    sign = p.have("ε is positive", eps > 0)
    inside = p.have("the range", And(1 / Sqrt(n) < eps / gamma, eps / gamma < HALF))
    alon = p.use("Lemma 3.1", lemma_3_1(D=SCALED, mu=eps / gamma), scaled, inside)
    log = p.use("the logarithm is positive", log_positive(x=gamma / eps)[1], sign)
    p.have("(25)", d >= SCALED_ALON, alon, log, sign)
