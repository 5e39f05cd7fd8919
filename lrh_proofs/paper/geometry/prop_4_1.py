"""Proposition 4.1: probes can be nearly orthogonal to their features, and features nearly parallel."""

from typing import Any

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    Implies,
    Incoherent,
    Ind,
    Lambda,
    Ln,
    Nat,
    Ne,
    Proof,
    Recovers,
    at,
    congruent,
    cos,
    dot,
    textbook,
    theorem,
)  # fmt: skip
from ...library.analysis import log_bounds, log_monotone, log_power
from ..framework.closed_form import deviation, recovers_by_entries
from ..symbols import A, B, C, a, b, c, d, delta, eps, i, j, k, l, lam, m, mu, r, u, v, x, y
from ..upper.incoherence import NEEDED
from ..upper.lemma_2_2 import incoherent_exists
from .construction import (
    PROBES,
    SETTING,
    VECTORS,
    middling_cosine,
    remainders,
    shifted_orthogonal,
    shifted_parallel,
    shifted_recovers,
)  # fmt: skip
from .formulas import DELTA, INTERFERENCE, LAMBDA, MU, SMALLEST_MU

CONSTANTS = And(eps > 0, eps < 1, delta > 0, delta < 1)
TASK = {"sizes": And(Nat(d, m), m >= 2), "sparsity": And(Nat(k), k >= 1), "constants": CONSTANTS}
POWER = 4  # (m + 2)(m + 1) < m⁴ from m = 2 on
NEURONS = incoherent_exists.given["dimension"].rhs.subs({Ln(m * (m - 1)): POWER * Ln(m), mu: SMALLEST_MU})


def angles(A: Any, B: Any, d: Any, slack: Any) -> Any:
    """(i), (ii) and (iii), to within `slack`."""
    return And(
        All(i, m, Abs(cos(A(i), B(i), d)) < slack),
        *(All((i, j), m, Implies(Ne(i, j), cos(M(i), M(j), d) > 1 - slack)) for M in (A, B)),
    )


def strange(A: Any, B: Any, d: Any, slack: Any) -> Any:
    return And(Recovers(A, B, d, m, k, eps), *angles(A, B, d, slack).args)


SLACK = delta + 2 * delta * eps / k


@theorem(
    "shifted-angles",
    "The construction's angles, where c = ε/k",
    given=SETTING | remainders.given,
    shows=angles(VECTORS, PROBES, d, delta + 2 * delta * c),
)
def shifted_angles(p: Proof) -> None:
    bounds, parts = p.use("(56), (60)", remainders), shifted_angles.shows.args
    lemmas = [shifted_orthogonal, shifted_parallel(s=m), shifted_parallel(s=m + 1)]
    steps = [p.use("", lemma, bounds[0], p.have("", Nat(m + 1))) for lemma in lemmas]
    first = p.have("(i)", parts[0], steps[0](i), bounds)
    p.qed(
        first,
        p.have("(ii)", parts[1], steps[1](i, j), bounds),
        p.have("(iii)", parts[2], steps[2](i, j), bounds),
    )


@theorem(
    "admissible-mu",
    "The admissible μ, against one that is free of λ",
    given={"constants": And(eps > 0, k > 0, lam > 0), "delta": Eq(delta, DELTA)},
    shows=And(SMALLEST_MU > 0, SMALLEST_MU <= MU),
)
def admissible_mu(p: Proof) -> None:
    stretch = p.have("(1 + λ)² ≤ 2(1 + λ²)", And(delta > 0, delta * (1 + lam) ** 2 <= 2), hint=[lam - 1])
    p.qed(p.have("", SMALLEST_MU > 0, stretch), p.have("", SMALLEST_MU <= MU, stretch))


@theorem(
    "enough-neurons",
    "Equation (49): the dimension that Lemma 2.2 needs for m + 2 vectors",
    given={
        "sizes": And(Nat(m), m >= 2),
        "coherence": And(a > 0, a <= mu),
        "dimension": d >= 2 * POWER * Ln(m) / a**2,
    },
    shows=d > 2 * Ln((m + 2) * (m + 1)) / mu**2,
)
def enough_neurons(p: Proof) -> None:
    pairs = (m + 2) * (m + 1)
    fewer = p.have("pairs", And(pairs > 1, pairs < m**POWER))
    logs = p.have(
        "logarithms",
        Ln(pairs) < POWER * Ln(m),
        fewer,
        log_monotone(x=pairs, y=m**POWER),
        log_power(x=m, n=POWER),
    )
    positive = p.have("", d > 0, p.have("", Ln(m) > 0, log_bounds(x=m)))
    p.qed(p.have("", d * mu**2 > 2 * Ln(pairs), logs, p.have("", d * mu**2 >= d * a**2, positive)))


@theorem(
    "prop-4.1",
    "Proposition 4.1: recovery allows strange angles",
    given=TASK | {"dimension": d >= NEURONS},
    shows=Exists((A, B), strange(A, B, d, SLACK)),
)
def prop_4_1(p: Proof) -> None:
    """Shift incoherent vectors by one long vector, and their copies as probes by another."""
    p.let(lam, LAMBDA)
    p.let(mu, MU)
    shift = p.have("λ", And(lam > 0, Eq(delta, DELTA)))
    small = p.have("μ is small enough", k * INTERFERENCE <= eps, shift[0])
    sizes = p.use("μ is not too small", admissible_mu, shift)
    room = p.use("(49)", enough_neurons(a=SMALLEST_MU), sizes)
    p.obtain("Lemma 2.2", [C], incoherent_exists(m=m + 2), room, sizes)
    p.exhibit(VECTORS, PROBES)  # (36), (37)
    recovers = p.use("(30)", shifted_recovers, shift[0], small)
    share = p.have("each feature's share of the error", And(Eq(INTERFERENCE, eps / k), eps / k < 1), shift[0])
    cosines = p.use("(i), (ii), (iii)", shifted_angles(c=eps / k), shift, sizes, share)
    p.qed(recovers, cosines)


def padded(vector: Any, first: Any, second: Any) -> Any:
    """A vector of d coordinates, with two more."""
    return Lambda(r, Ind(r < d) * at(vector, r) + Ind(Eq(r, d)) * first + Ind(Eq(r, d + 1)) * second)


@theorem(
    "padded-product",
    "Inner products with two more coordinates",
    given={"size": Nat(d)},
    shows=Eq(dot(padded(u, a, b), padded(v, x, y), d + 2), dot(u, v, d) + a * x + b * y),
)
def padded_product(p: Proof) -> None:
    product = Lambda(r, padded(u, a, b)(r) * padded(v, x, y)(r))
    old = p.sum("the old coordinates", r, d, Eq(product(r), u(r) * v(r)))
    new = [p.have("a new one", Eq(product(d + n), value)) for n, value in enumerate([a * x, b * y])]
    p.qed(old, *new, *(textbook("sum_step")(f=product, n=d + n) for n in (0, 1)))


SHORT_VECTORS, SHORT_PROBES = Lambda(l, padded(C(l), lam, 0)), Lambda(l, padded(C(l), 0, lam))


@theorem(
    "prop-4.1-short",
    "A shorter construction, with no o(1)",
    given={
        "sizes": And(Nat(d, m, k), k >= 1),
        "constants": CONSTANTS,
        "incoherent": Incoherent(C, d, m, eps / k),
        "shift": lam**2 >= 2 / delta - 1,
    },
    shows=strange(SHORT_VECTORS, SHORT_PROBES, d + 2, delta),
)
def prop_4_1_short(p: Proof) -> None:
    """Give the vectors and the probes one new coordinate each. BᵀA does not change, whatever δ is."""
    tails = {SHORT_VECTORS: (lam, 0), SHORT_PROBES: (0, lam)}

    def product(M: Any, s: Any, N: Any, t: Any) -> Any:
        return p.use(
            "", padded_product(u=C(s), v=C(t), **dict(zip("abxy", tails[M] + tails[N], strict=True)))
        )

    def cosine(M: Any, N: Any, t: Any, top: Any, part: int) -> Any:
        lengths = [product(M, i, M, i), product(N, t, N, t), p.use("", unit(i)), p.use("", unit(t))]
        bounds = middling_cosine(u=M(i), v=N(t), d=d + 2, a=1 + lam**2, b=1 + lam**2, x=top)
        return p.use(
            "cosine", bounds[part], product(M, i, N, t), *lengths, *([] if t == i else [small(i, t), spread])
        )

    unit, small = p["incoherent"][0], p["incoherent"][1]
    parts = prop_4_1_short.shows.args
    spread = p.have("sizes", And(eps / k > 0, eps / k < 1, lam**2 > 1, 2 / (1 + lam**2) <= delta))
    with p.show(
        "BᵀA = CᵀC", All((i, j), m, Abs(deviation(i, j, SHORT_VECTORS, SHORT_PROBES, d + 2)) < eps / k)
    ) as entries:
        same = product(SHORT_PROBES, i, SHORT_VECTORS, j)
        p.qed(
            same,
            p.have("", Abs(dot(C(i), C(j), d) - Ind(Eq(i, j))) < eps / k, unit(i), small(i, j), spread[0]),
        )
    p.use("(30)", recovers_by_entries(A=SHORT_VECTORS, B=SHORT_PROBES, d=d + 2, mu=eps / k), entries)
    with p.show("(i)", parts[1]):
        p.qed(cosine(SHORT_VECTORS, SHORT_PROBES, i, 1, 0), spread[3])
    for name, M, part in ("(ii)", SHORT_VECTORS, parts[2]), ("(iii)", SHORT_PROBES, parts[3]):
        with p.show(name, part):
            p.qed(cosine(M, M, j, lam**2 - eps / k, 1), spread)


@theorem(
    "prop-4.1-exact",
    "Proposition 4.1 with no o(1), in two neurons more than Theorem 1.2",
    given=TASK | {"dimension": d > NEEDED},
    shows=Exists((A, B), strange(A, B, d + 2, delta)),
)
def prop_4_1_exact(p: Proof) -> None:
    """So the proposition holds however its o(1) is read, and its constant need not depend on δ."""
    coherence = p.have("the coherence", eps / k > 0)
    p.let(mu, eps / k)
    inverse = p.have("its inverse", Eq(1 / mu, k / eps), coherence)
    room = p.have("(19)", d > 2 * Ln(m * (m - 1)) / mu**2, inverse)
    found = p.obtain("Lemma 2.2", [C], incoherent_exists, room, coherence)
    incoherent = p.use("at μ = ε/k", congruent(x, Incoherent(C, d, m, x), mu, eps / k), found)
    p.let(lam, 2 / delta)
    long = p.have("a long shift", lam**2 >= 2 / delta - 1, hint=[lam - 1])
    p.exhibit(SHORT_VECTORS, SHORT_PROBES)
    p.qed(p.use("the shorter construction", prop_4_1_short, found, incoherent, long))
