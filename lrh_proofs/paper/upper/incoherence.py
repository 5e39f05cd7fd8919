"""From incoherent matrices to recovery: Theorem 1.2, and two ways to sharpen it."""

from typing import Any

from sympy import Rational

from ...algebra import (
    Abs,
    Achievable,
    All,
    And,
    Eq,
    Exists,
    Exp,
    Floor,
    Implies,
    Incoherent,
    Ind,
    Lambda,
    Ln,
    Nat,
    Ne,
    Power,
    Proof,
    Recovers,
    Sqrt,
    Sum,
    dot,
    theorem,
)
from ...library.analysis import exp_positive, log_bounds, log_exp, log_monotone, log_product
from ...library.sums import pigeonhole, sum_term
from ..framework.closed_form import SIZES, deviation, recovers_by_entries
from ..symbols import A, C, a, d, eps, i, j, k, m, mu, n, r, s, t, u
from .coins import count_outcomes
from .directions import RARE, SHAPE, clash, column, random_direction, sign_column_length
from .lemma_2_2 import exp_of_log_bound, incoherent_exists

NEEDED = 2 * k**2 * Ln(m * (m - 1)) / eps**2
TASK = {"sizes": And(Nat(m, k), m >= 2, k >= 1), "tolerance": eps > 0}


@theorem(
    "incoherent-recovers",
    "Equations (17) and (18): an incoherent matrix is its own probe",
    given={
        "sizes": And(SIZES, k >= 1),
        "coherence": And(mu > 0, k * mu <= eps),
        "incoherent": Incoherent(A, d, m, mu),
    },
    shows=Recovers(A, A, d, m, k, eps),
)
def incoherent_recovers(p: Proof) -> None:
    lengths, angles = p["incoherent"][0], p["incoherent"][1]
    entries = p.have(
        "AᵀA is near I", All((i, j), m, Abs(deviation(i, j, B=A)) < mu), lengths(i), angles(i, j)
    )
    p.use("(18)", recovers_by_entries(B=A), entries)


@theorem(
    "thm-1.2",
    "Theorem 1.2: the upper bound",
    given=TASK | {"dimension": And(Nat(d), d > NEEDED)},
    shows=Exists(A, Recovers(A, A, d, m, k, eps)),
)
def thm_1_2(p: Proof) -> None:
    """Nearly orthogonal directions, each its own probe: k interferences below ε/k sum to less than ε."""
    p.let(mu, eps / k)
    budget = p.have("the budget", And(mu > 0, Eq(k * mu, eps)))
    inverse = p.have("1/μ", Eq(1 / mu, k / eps), budget)
    room = p.have("(19)", d > 2 * Ln(m * (m - 1)) / mu**2, inverse)
    matrix = p.obtain("Lemma 2.2", [C], incoherent_exists, budget, room)
    recovers = p.use("(16)", incoherent_recovers(A=C), matrix, budget)
    p.qed(recovers, witness=[C])


@theorem(
    "thm-1.2-order",
    "Equation (12), with its constant",
    given=TASK,
    shows=Exists(d, And(Nat(d), d <= (4 / eps**2 + 2) * k**2 * Ln(m), Achievable(d, m, k, eps))),
)
def thm_1_2_order(p: Proof) -> None:
    """Take the first whole number that Theorem 1.2 allows."""
    log, first = Ln(m * (m - 1)), Floor(NEEDED) + 1
    pairs = p.have(
        "ln m(m − 1) ≤ 2 ln m",
        And(log >= 0, log <= 2 * Ln(m)),
        log_product(x=m, y=m - 1),
        log_monotone(x=m - 1, y=m)[1],
        log_bounds(x=m - 1)[1],
    )
    needed = p.have("", And(NEEDED >= 0, 4 * k**2 * Ln(m) / eps**2 >= NEEDED), pairs, hint=[k / eps])
    rounding = p.have(
        "rounding costs little",
        2 * k**2 * Ln(m) >= 1,
        p.have("", Ln(m) >= Rational(1, 2), log_bounds(x=m)[1]),
        p.have("", k**2 >= 1),
    )
    size = p.have(
        "the dimension",
        And(Nat(first), first > NEEDED, first <= (4 / eps**2 + 2) * k**2 * Ln(m)),
        needed,
        rounding,
    )
    matrix = p.obtain("Theorem 1.2", [C], thm_1_2(d=first), size)
    p.qed(size, p.have("", Achievable(first, m, k, eps), matrix, witness=[C, C]), witness=[first])


def coherence_at_most(mu: Any, A: Any = A, d: Any = d, m: Any = m) -> Any:
    """Unit columns whose inner products are at most μ in size."""
    product = dot(A(i), A(j), d)
    return All((i, j), m, And(Implies(Eq(i, j), Eq(product, 1)), Implies(Ne(i, j), Abs(product) <= mu)))


@theorem(
    "rescaled-entries",
    "Weaker probes share the error between the diagonal and the rest",
    given={"sizes": Nat(d, m), "sign": mu >= 0, "coherence": coherence_at_most(mu)},
    shows=All((i, j), m, Abs(deviation(i, j, B=1 / (1 + mu) * A)) <= mu / (1 + mu)),
)
def rescaled_entries(p: Proof) -> None:
    p.fix(i, j)
    p.qed(p.use("", p["coherence"](i, j)))


@theorem(
    "rescaled-recovers",
    "With B = A/(1 + μ), any coherence below ε/(k − ε) is enough",
    given={
        "sizes": And(SIZES, k >= 1),
        "small": And(mu >= 0, mu * (k - eps) < eps),
        "coherence": coherence_at_most(mu),
    },
    shows=Recovers(A, 1 / (1 + mu) * A, d, m, k, eps),
)
def rescaled_recovers(p: Proof) -> None:
    probes = 1 / (1 + mu) * A
    entries = p.use("every entry", rescaled_entries, p["coherence"])
    budget = p.have("the budget", mu / (1 + mu) < eps / k, p.have("", k * mu / (1 + mu) < eps))
    close = p.have("", All((i, j), m, Abs(deviation(i, j, B=probes)) < eps / k), entries(i, j), budget)
    p.use("k entries", recovers_by_entries(B=probes, mu=eps / k), close)


@theorem(
    "room-for-one-more",
    "Few unit vectors leave room for another",
    given=SHAPE | {"few": And(Nat(n), n * RARE < 1), "lengths": All(j, n, Eq(dot(C(j), C(j), d), 1))},
    shows=Exists(u, And(Eq(dot(u, u, d), 1), All(j, n, Abs(dot(u, C(j), d)) < mu))),
)
def room_for_one_more(p: Proof) -> None:
    """On average a random sign vector clashes with fewer than one of them."""
    count_outcomes(p, d)
    count = Power(2, d)
    clashes = Lambda(s, Sum(j, n, clash(column(s, 0), C(j))))
    mean = p.sum(
        "each vector",
        j,
        n,
        Sum(s, count, clash(column(s, 0), C(j))) <= count * RARE,
        random_direction(u=C(j), n=d),
        p["lengths"](j),
    )
    few = p.have("fewer clashes than outcomes", Sum(s, count, clashes(s)) < Sum(s, count, 1), mean)
    p.obtain("an outcome with none", [t], pigeonhole(f=Lambda(s, 1), g=clashes, n=count), few)
    with p.show("apart from each", All(i, n, Abs(dot(column(t, 0), C(i), d)) < mu)) as apart:
        p.use("", sum_term(f=Lambda(j, clash(column(t, 0), C(j))), t=i))
    p.qed(apart, p.use("", sign_column_length(s=t, j=0)), witness=[column(t, 0)])


@theorem(
    "greedy-incoherent",
    "Unit vectors chosen one at a time",
    given=SHAPE | {"few": And(Nat(m), m * RARE <= 1)},
    shows=Exists(A, coherence_at_most(mu)),
)
def greedy_incoherent(p: Proof) -> None:
    """Each new vector has to avoid m others, where a whole random matrix has to avoid m² clashes."""
    none = p.have("", Exists(A, coherence_at_most(mu, m=0)), witness=[C])
    with p.induction(
        "one at a time", n, Implies(n <= m, Exists(A, coherence_at_most(mu, m=n))), base=[none]
    ) as every:
        chosen = p.obtain("so far", [C], every.assumptions[1])
        lengths = p.have("", All(j, n, Eq(dot(C(j), C(j), d), 1)), chosen(j, j))
        few = p.have("", n * RARE < 1, exp_positive(x=-d * mu**2 / 2)[0])
        new = p.obtain("the next", [u], room_for_one_more, lengths, few)
        p.exhibit(Lambda((j, r), Ind(j < n) * C(j, r) + Ind(j >= n) * u(r)))
        p.fix(i, j)
        p.qed(chosen(i, j), new[1](i), new[1](j))
    p.use("", every(m))


@theorem(
    "greedy-signs",
    "Half the dimension of Theorem 1.2",
    given={
        "sizes": And(SIZES, m >= 1, k >= 1),
        "tolerance": And(eps > 0, eps < k),
        "dimension": 2 * m < Exp(d * (eps / (k - eps)) ** 2 / 2),
    },
    shows=Achievable(d, m, k, eps),
)
def greedy_signs(p: Proof) -> None:
    p.let(a, eps / (k - eps))
    limit = p.have("the limit on coherence", And(a > 0, Eq(a * (k - eps), eps)))
    log = Ln(2 * m)
    exponent = d * (eps / (k - eps)) ** 2 / 2
    room = p.have(
        "in logarithms",
        log < d * a**2 / 2,
        p.have("", log < exponent, log_monotone(x=2 * m, y=Exp(exponent))[0], log_exp(x=exponent)[0]),
    )
    positive = p.have("", log > 0, log_bounds(x=2 * m)[1])
    some = p.have("", d >= 1, p.have("", d > 0, room, positive))
    p.let(mu, Sqrt(2 * log / d))
    root = p.have("a coherence that fits", And(mu > 0, Eq(d * mu**2 / 2, log)), positive, some)
    below = p.have("it is below the limit", mu < a, p.have("", mu**2 < a**2, root, room, some), limit[0])
    few = p.use("", exp_of_log_bound(x=2 * m, y=d * mu**2 / 2)[0], root)
    matrix = p.obtain("one at a time", [C], greedy_incoherent, few, root[0], some)
    recovers = p.use("rescale", rescaled_recovers(A=C), matrix, root[0], below, limit)
    p.qed(recovers, witness=[C, 1 / (1 + mu) * C])
