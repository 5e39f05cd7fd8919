"""Equations (36) to (60): incoherent vectors, all shifted by the same long vector."""

from typing import Any

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Implies,
    Incoherent,
    Index,
    Lambda,
    Nat,
    Ne,
    Proof,
    Recovers,
    cos,
    dot,
    norm,
    theorem,
)  # fmt: skip
from ..framework.closed_form import deviation, error_expansion, error_on_support, sparse_sum_strict
from ..symbols import C, a, b, c, d, delta, eps, i, j, k, l, lam, m, mu, s, t, u, v, x, z
from .angles import cosine
from .formulas import DELTA, INTERFERENCE, LONGEST, OVERLAP, PROBE_COSINE, SHORTEST


def shifted(star: Any, C: Any = C, lam: Any = lam) -> Any:
    """Every column of C, plus λ times its column `star`."""
    return Lambda(l, C(l) + lam * C(star))


VECTORS, PROBES = shifted(m), shifted(m + 1)  # (36) and (37): the last two columns are a* and b*
SETTING = {"sizes": Nat(d, m), "shift": lam > 0, "incoherent": Incoherent(C, d, m + 2, mu)}


def inner(s: Any, t: Any) -> Any:
    return dot(C(s), C(t), d)


def gram(p: Proof, *pairs: tuple[Any, Any]) -> list[Any]:
    """What incoherence says of these pairs of columns."""
    unit, small = p["incoherent"][0], p["incoherent"][1]
    return [p.use("", unit(s) if s == t else small(s, t)) for s, t in pairs]


@theorem(
    "shifted-entries",
    "Equations (41) to (47): the entries of BᵀA − I",
    given=SETTING,
    shows=All((i, j), m, Abs(deviation(i, j, VECTORS, PROBES)) < INTERFERENCE),
)
def shifted_entries(p: Proof) -> None:
    """The paper writes = in (43) and (46), where only ≤ holds."""
    p.fix(i, j)
    reads, terms = dot(PROBES(i), VECTORS(j), d), [inner(i, m), inner(m + 1, j), inner(m + 1, m)]
    small = gram(p, (i, m), (m + 1, j), (m + 1, m))
    sizes = lam * Abs(terms[0]) + lam * Abs(terms[1]) + lam**2 * Abs(terms[2])
    p.have("(45)", Eq(reads, inner(i, j) + lam * terms[0] + lam * terms[1] + lam**2 * terms[2]))
    shift = p.have("(42)", Abs(reads - inner(i, j)) <= sizes)
    bounded = p.have("(43)", sizes <= INTERFERENCE - mu, *small)
    with p.show("own feature", Implies(Eq(i, j), Abs(reads - 1) < INTERFERENCE)) as own:
        unit = p.have("(41)", Eq(inner(i, j), 1), *gram(p, (i, i)))
        p.have("(44)", Abs(reads - 1) < INTERFERENCE, unit, shift, bounded, small[0])
    with p.show("another feature", Implies(Ne(i, j), Abs(reads) < INTERFERENCE)) as other:
        split = p.have("(46)", Abs(reads) <= Abs(inner(i, j)) + sizes, shift)
        p.have("(47)", Abs(reads) < INTERFERENCE, split, bounded, *gram(p, (i, j)))
    p.qed(own, other)


@theorem(
    "shifted-recovers",
    "Equations (38) to (48): the construction recovers",
    given=SETTING | {"sparsity": And(Nat(k), k >= 1), "small": k * INTERFERENCE <= eps},
    shows=Recovers(VECTORS, PROBES, d, m, k, eps),
)
def shifted_recovers(p: Proof) -> None:
    p.fix(z, i)
    row = Lambda(j, deviation(i, j, VECTORS, PROBES))
    entries = p.use("the entries", shifted_entries(i), p["incoherent"])
    p.use("(38)", error_expansion(A=VECTORS, B=PROBES))
    support = p.use("(39), (40)", error_on_support(A=VECTORS, B=PROBES))
    p.qed(support, p.use("(48)", sparse_sum_strict(f=row, mu=INTERFERENCE), entries))


def middling(vector: Any) -> Any:
    return And(dot(vector, vector, d) >= SHORTEST, dot(vector, vector, d) <= LONGEST)


@theorem(
    "shifted-lengths",
    "Equations (53) to (55): the squared lengths, from both sides",
    given=SETTING | {"indices": And(Index(i, m), Index(s, m + 2), s >= m)},
    shows=middling(shifted(s)(i)),
)
def shifted_lengths(p: Proof) -> None:
    """The paper bounds the length from above by what is its lower bound."""
    vector = shifted(s)(i)
    p.have(
        "(53), (54)", Eq(dot(vector, vector, d), inner(i, i) + 2 * lam * inner(i, s) + lam**2 * inner(s, s))
    )
    p.have("(55)", middling(vector), *gram(p, (i, i), (s, s), (i, s)))


@theorem(
    "root-between",
    "Bounds on a square, in numbers",
    given={"signs": And(a > 0, b > 0, x > 0), "square": And(x**2 >= a**2, x**2 <= b**2)},
    shows=And(x >= a, x <= b),
)
def root_between(p: Proof) -> None:
    p.qed()


def ratio_bounds(ratio: Any, top: Any) -> Any:
    """Bounds on top/s for s between a and b, from a bound x on the top."""
    return And(
        Implies(Abs(top) <= x, Abs(ratio) <= x / a),
        Implies(And(top >= x, x >= 0), ratio >= x / b),
        Implies(And(top >= x, x < 0), ratio >= x / a),
    )


@theorem(
    "ratio-between",
    "Bounds on a ratio, in numbers",
    given={"between": And(a > 0, s >= a, s <= b), "ratio": Eq(c * s, t)},
    shows=ratio_bounds(c, t),
)
def ratio_between(p: Proof) -> None:
    for name, part in zip(["size", "nonnegative top", "negative top"], ratio_bounds(c, t).args, strict=True):
        p.have(name, part)


@theorem(
    "middling-cosine",
    "The cosine of two vectors whose squared lengths lie between a and b",
    given={
        "size": Nat(d),
        "lengths": And(a > 0, *(And(dot(e, e, d) >= a, dot(e, e, d) <= b) for e in (u, v))),
    },
    shows=ratio_bounds(cos(u, v, d), dot(u, v, d)),
)
def middling_cosine(p: Proof) -> None:
    product = norm(u, d) * norm(v, d)
    positive = p.have("lengths", And(norm(u, d) > 0, norm(v, d) > 0))
    squared = p.have("", And(product**2 >= a**2, product**2 <= b**2))
    between = p.use("their product", root_between(x=product), squared, p.have("", product > 0, positive))
    p.qed(ratio_between(c=cos(u, v, d), s=product, t=dot(u, v, d)), between, p.use("", cosine[0], positive))


SMALL = {"small": SHORTEST > 0}


@theorem(
    "shifted-orthogonal",
    "Equations (50) to (52): each vector against its probe",
    given=SETTING | SMALL,
    shows=All(i, m, Abs(cos(VECTORS(i), PROBES(i), d)) <= PROBE_COSINE),
)
def shifted_orthogonal(p: Proof) -> None:
    p.fix(i)
    top = PROBE_COSINE * SHORTEST
    terms = [inner(i, i), lam * inner(i, m + 1), lam * inner(m, i), lam**2 * inner(m, m + 1)]
    reads = Abs(dot(VECTORS(i), PROBES(i), d))
    split = p.have("(51)", reads <= sum(map(Abs, terms)))
    small = gram(p, (i, i), (i, m + 1), (m, i), (m, m + 1))
    sizes = [
        p.have("", Abs(term) <= most, fact)
        for term, most, fact in zip(terms, [1, lam * mu, lam * mu, lam**2 * mu], small, strict=True)
    ]
    bounded = p.have("(52)", reads <= top, split, *sizes)
    lengths = [p.use("", shifted_lengths(s=star), p["incoherent"]) for star in (m, m + 1)]
    p.use(
        "(50)", middling_cosine(u=VECTORS(i), v=PROBES(i), a=SHORTEST, b=LONGEST, x=top)[0], bounded, *lengths
    )


def close(cosine: Any) -> Any:
    """(59), with the case that the paper leaves out."""
    return And(
        Implies(OVERLAP >= 0, cosine >= OVERLAP / LONGEST), Implies(OVERLAP < 0, cosine >= OVERLAP / SHORTEST)
    )


@theorem(
    "shifted-parallel",
    "Equations (57) to (59): two vectors with the same shift",
    given=SETTING | SMALL | {"star": And(Index(s, m + 2), s >= m)},
    shows=All((i, j), m, Implies(Ne(i, j), close(cos(shifted(s)(i), shifted(s)(j), d)))),
)
def shifted_parallel(p: Proof) -> None:
    """A negative numerator needs the smallest denominator, not the largest."""
    p.fix(i, j)
    first, second = shifted(s)(i), shifted(s)(j)
    terms = inner(i, j) + lam * inner(i, s) + lam * inner(s, j) + lam**2 * inner(s, s)
    p.have("(57), (58)", Eq(dot(first, second, d), terms))
    overlap = p.have(
        "the numerator", dot(first, second, d) >= OVERLAP, *gram(p, (i, j), (i, s), (s, j), (s, s))
    )
    lengths = [p.use("", shifted_lengths(i=index), p["incoherent"]) for index in (i, j)]
    ratio = p.use("", middling_cosine(u=first, v=second, a=SHORTEST, b=LONGEST, x=OVERLAP), *lengths)
    p.have("(59)", close(cos(first, second, d)), ratio, overlap)


@theorem(
    "remainders",
    "Equations (56) and (60): each o(1) is at most 2δε/k",
    given={"constants": And(lam > 0, mu > 0, c < 1), "delta": Eq(delta, DELTA), "mu": Eq(INTERFERENCE, c)},
    shows=And(
        SHORTEST > 0,
        PROBE_COSINE < delta + 2 * delta * c,
        OVERLAP / LONGEST > 1 - delta - 2 * delta * c,
        OVERLAP / SHORTEST > 1 - delta - 2 * delta * c,
    ),
)
def remainders(p: Proof) -> None:
    """Here c stands for ε/k."""
    positive = p.have("lengths", SHORTEST > 0, p.have("", mu < 1), hint=[lam - 1])
    cubic = p.have(
        "",
        2 * lam * (1 + 2 * c) < ((1 + lam) ** 2 + 1) / DELTA,
        p.have("", 6 * lam < 2 + 2 * lam + 3 * lam**2),
    )
    p.have("(56)", remainders.shows.args[1], positive, cubic)
    p.have("(60)", remainders.shows.args[2])
    quartic = p.have("", 4 * c * lam < (1 + 2 * lam + 2 * lam**2) / DELTA + 2 * lam**3, hint=[lam - 1])
    p.have("(60), for a negative numerator", remainders.shows.args[3], positive, quartic)
