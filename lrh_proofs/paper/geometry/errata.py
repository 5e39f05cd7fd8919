"""Errata 8 to 14: exact counterexamples to the printed proofs of Propositions 4.1 and 4.3."""

from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

from sympy import Rational, Symbol, false

from ...algebra import (
    Abs, All, And, Eq, Exists, ForAll, Implies, Incoherent, Ind, Index, Lambda, Nat, Ne, Not, Or, Proof,
    Recovers, Refuted, Table, cos, dot, norm, refutation, theorem,
)  # fmt: skip
from ..symbols import A, B, C, d, eps, gamma, i, j, k, l, lam, m, mu, n, r, x
from .construction import SETTING
from .formulas import INTERFERENCE, LONGEST, MU, OVERLAP, PRINTED_MU, SHORTEST
from .instances import equiangular, two_features_recover, with_products
from .prop_4_3 import HYPOTHESES, prop_4_3


def shifted(star: Any, C: Any = C, lam: Any = lam) -> Any:
    return Lambda(Symbol("l"), C(Symbol("l")) + lam * C(star))


def inner(s: Any, t: Any) -> Any:
    return dot(C(s), C(t), d)


VECTORS, PROBES = shifted(m), shifted(m + 1)

SPARSITY = {"sparsity": And(Nat(k), k >= 1), "accuracy": And(eps > 0, eps < 1)}
AS_PRINTED = SETTING | SPARSITY | {"mu": Eq(mu, PRINTED_MU)}
REPAIRED = SETTING | SPARSITY | {"mu": Eq(mu, MU)}
PAIR = {"pair": And(Index(i, m), Index(j, m), Ne(i, j))}


def instance(columns: Any, shift: Any, sparsity: int, accuracy: Any, coherence: Any) -> dict[Any, Any]:
    values = {lam: shift, k: sparsity, eps: accuracy}
    return {d: len(columns[0]), m: len(columns) - 2, **values, mu: coherence.subs(values), C: Table(columns)}


# Five unit vectors that share one coordinate, 7/25, so that all inner products are 49/625.
FIVE = [[Fraction(24 * (s == t) + 7 * (t == 5), 25) for t in range(6)] for s in range(5)]
ON_FIVE = instance(FIVE, 1, 2, Rational(1, 3), PRINTED_MU)


@refutation(
    "erratum-8",
    "The printed μ does not give recovery",
    given=AS_PRINTED,
    shows=Recovers(VECTORS, PROBES, d, m, k, eps),
    at=ON_FIVE,
)
def erratum_8(p: Proof) -> None:
    """After (48) the paper takes μ = ε/(k(1 + λ²)). Then the error can be 392/625 at ε = 1/3.
    The repair is μ = ε/(k(1 + λ)²), as (49) already has it."""
    recovers = Recovers(shifted(3, Table(FIVE), 1), shifted(4, Table(FIVE), 1), 6, 3, 2, Rational(1, 3))
    with p.show("features 1 and 2 mislead probe 0", Implies(recovers, false)) as suppose:
        p.qed(suppose.assumptions[0](Table([0, 1, 1]), 0))


@refutation(
    "erratum-9",
    "Inequality (55) is reversed",
    given=AS_PRINTED,
    shows=All(i, m, dot(VECTORS(i), VECTORS(i), d) <= SHORTEST),
    at=ON_FIVE,
)
def erratum_9(p: Proof) -> None:
    """A squared length is 1348/625, above the printed 11/6.

    It lies within 2λμ of 1 + λ², and (56) needs the lower side, which is what the paper goes on to use.
    """
    p.qed()


OBTUSE = with_products(4, dict.fromkeys([(0, 1), (0, 2), (1, 2)], Fraction(-2, 5)))
ON_OBTUSE = instance(OBTUSE, Rational(1, 10), 1, Rational(1, 2), MU) | {i: 0, j: 1}
BETWEEN = cos(VECTORS(i), VECTORS(j), d)


def obtuse_cosine(p: Proof) -> None:
    first, second = (shifted(2, Table(OBTUSE), Rational(1, 10))(s) for s in (0, 1))
    size = ON_OBTUSE[d]
    squares = p.have("lengths", And(*(Eq(dot(e, e, size), Rational(93, 100)) for e in (first, second))))
    product = p.have("inner product", Eq(dot(first, second, size), Rational(-47, 100)))
    p.have("cosine", Eq(cos(first, second, size), Rational(-47, 93)), squares, product)
    p.have("", And(norm(first, size) > 0, norm(second, size) > 0), squares)


@refutation(
    "erratum-10",
    "Inequality (59) needs a nonnegative numerator",
    given=REPAIRED | PAIR,
    shows=BETWEEN >= OVERLAP / LONGEST,
    at=ON_OBTUSE,
)
def erratum_10(p: Proof) -> None:
    """Refuted: (59), with the o(1) in its denominator read as 2λμ, from the largest squared length.

    Even with the repaired μ, a cosine is −47/93, below that bound. A negative numerator goes over the
    smallest denominator. It is negative only for k < ε/λ², so (60) stands. The smaller slips in
    (43), (44), (46) and (57) are errata 10a to 10d.
    """
    obtuse_cosine(p)


ON_BASIS = instance(equiangular(4, Fraction(0)), 1, 1, Rational(1, 3), MU)
SHIFT_SIZES = Abs(lam * inner(i, m)) + Abs(lam * inner(m + 1, i)) + Abs(lam**2 * inner(m + 1, m))
ENTRY = {"entry": And(Index(i, m), Abs(x) <= 1)}


@refutation(
    "erratum-10a",
    "Equation (43) is an inequality",
    given=REPAIRED | ENTRY,
    shows=Eq(Abs(x) * SHIFT_SIZES, Abs(x) * (INTERFERENCE - mu)),
    at=ON_BASIS | {i: 0, x: 1},
)
def erratum_10a(p: Proof) -> None:
    """On orthonormal vectors it reads 0 = 1/4. Here x is the input's entry i. Write ≤."""
    p.qed()


@refutation(
    "erratum-10b",
    "Inequality (44) is not strict",
    given=REPAIRED | ENTRY,
    shows=Abs(x) * (INTERFERENCE - mu) < Abs(x) * INTERFERENCE,
    at=ON_BASIS | {i: 0, x: 0},
)
def erratum_10b(p: Proof) -> None:
    """It reads 0 < 0 when feature i is off. Write ≤; (48) stays strict."""
    p.qed()


MIXED = with_products(4, {(0, 1): Fraction(1, 25), (0, 2): Fraction(-1, 25)})
ALL_SIZES = (
    Abs(inner(i, j)) + Abs(lam * inner(i, m)) + Abs(lam * inner(m + 1, j)) + Abs(lam**2 * inner(m + 1, m))
)


@refutation(
    "erratum-10c",
    "Equation (46) is an inequality",
    given=REPAIRED | PAIR,
    shows=Eq(Abs(dot(PROBES(i), VECTORS(j), d)), ALL_SIZES),
    at=instance(MIXED, 1, 1, Rational(1, 3), MU) | {i: 0, j: 1},
)
def erratum_10c(p: Proof) -> None:
    """Terms of opposite signs cancel, and it reads 0 = 2/25. Write ≤."""
    p.qed()


@refutation(
    "erratum-10d",
    "Equation (57) has stray bars",
    given=REPAIRED | PAIR,
    shows=Eq(BETWEEN, Abs(dot(VECTORS(i), VECTORS(j), d)) / norm(VECTORS(i), d) / norm(VECTORS(j), d)),
    at=ON_OBTUSE,
)
def erratum_10d(p: Proof) -> None:
    """The cosine can be negative. Drop the bars, as (58) does."""
    obtuse_cosine(p)


def leaning(count: Any) -> Any:
    """`count` unit vectors that share the coordinate 11/61."""
    return Lambda((l, r), Rational(60, 61) * Ind(Eq(r, l)) + Rational(11, 61) * Ind(Eq(r, count)))


def leans(C: Any, d: Any, count: Any) -> Any:
    return All(
        (i, j), count, Eq(dot(C(i), C(j), d), Rational(3600, 3721) * Ind(Eq(i, j)) + Rational(121, 3721))
    )


@theorem(
    "leaning-products",
    "Any number of unit vectors with all inner products 121/3721",
    given={"size": Nat(n)},
    shows=leans(leaning(n), n + 1, n),
)
def leaning_products(p: Proof) -> None:
    p.fix(i, j)


HALF, WIDTH = Rational(1, 2), Rational(1, 40)
COHERENCE = MU.subs({lam: 1, k: 2, eps: Rational(1, 3)})


FIRST_COSINE = cos(shifted(m, C, 1)(0), shifted(m + 1, C, 1)(0), d)


@theorem(
    "leaning-cosine",
    "Such vectors are incoherent, and keep the cosine away from δ",
    given={"sizes": And(Nat(m), m >= 1), "products": leans(C, d, m + 2)},
    shows=And(Incoherent(C, d, m + 2, COHERENCE), Eq(FIRST_COSINE, HALF + Rational(121, 3842))),
)
def leaning_cosine(p: Proof) -> None:
    incoherent = p.have("incoherent", Incoherent(C, d, m + 2, COHERENCE), p["products"])
    vector, probe = (shifted(star, C, 1)(0) for star in (m, m + 1))
    gram = [p.use("", p["products"](s, t)) for s, t in combinations_with_replacement([0, m, m + 1], 2)]
    values = [(vector, vector, 7684), (probe, probe, 7684), (vector, probe, 4084)]
    facts = [p.have("", Eq(dot(e, f, d), Rational(top, 3721)), *gram) for e, f, top in values]
    p.qed(incoherent, p.have("the cosine", leaning_cosine.shows.args[1], *facts))


EVENTUALLY = ForAll(
    (m, d, C), Implies(And(Nat(m, d), m > n, Incoherent(C, d, m + 2, COHERENCE)), FIRST_COSINE < HALF + WIDTH)
)


@theorem(
    "erratum-11",
    "The construction's o(1) need not vanish as m grows",
    shows=Refuted(Exists(n, And(Nat(n), EVENTUALLY))),
)
def erratum_11(p: Proof) -> None:
    """Refuted: that at k = 2, ε = 1/3 and δ = 1/2, the cosine in (56) is below δ + 1/40 from some m on.

    The paper does not say what its o(1) tends with, and this reads it as m. The cosine can be δ + 121/3842
    for every m. Read as k, the proof is right: the o(1) is at most 2δε/k. The proposition itself holds under
    either reading, by `prop-4.1-exact`.
    """
    with p.show("no n is large enough", ForAll(n, Implies(Nat(n), Not(EVENTUALLY)))):
        columns, sizes = leaning(n + 3), p.have("", Nat(n + 1, n + 3, n + 4))
        products = p.use("", leaning_products(n=n + 3), sizes)
        actual = p.use("at m = n + 1", leaning_cosine(C=columns, d=n + 4, m=n + 1), products, sizes)
        p.qed(actual, sizes, witness=[n + 1, n + 4, columns])


ANY_ACCURACY = HYPOTHESES | {"constants": And(eps > 0, gamma >= 1)}
HALVES = [[Fraction(s == t, 2) for t in range(2)] for s in range(2)]
OPPOSITE = [[-entry for entry in column] for column in HALVES]


def in_plane(vectors: Any, probes: Any, accuracy: Any) -> dict[Any, Any]:
    return {d: 2, m: 2, k: 1, eps: accuracy, gamma: 1, A: Table(vectors), B: Table(probes)}


@refutation(
    "erratum-12",
    "Proposition 4.3 needs ε < 1",
    given=ANY_ACCURACY,
    shows=prop_4_3.shows.args[0],
    at=in_plane(HALVES, OPPOSITE, Rational(3, 2)),
)
def erratum_12(p: Proof) -> None:
    """At ε = 3/2 and γ = 1, A = I/2 and B = −A recover, and (i) reads −1 ≥ −1/2. Add the hypothesis ε < 1."""
    two_features_recover(p, HALVES, OPPOSITE, 1, Rational(3, 2))


SKEW = [[1, 0], [Fraction(3, 20), Fraction(4, 5)]], [[Fraction(4, 5), Fraction(3, 20)], [0, 1]]


@refutation(
    "erratum-13",
    "Inequality (62) loses a factor 1 − ε",
    given=HYPOTHESES | PAIR,
    shows=cos(B(i), A(j), d) < eps * gamma**2 / (1 - eps),
    at=in_plane(*SKEW, Rational(1, 4)) | {i: 0, j: 1},
)
def erratum_13(p: Proof) -> None:
    """A cosine is 96/265, above the printed 1/3. The lengths give εγ²/(1 − ε)².

    The proposition survives by another route.
    """
    vectors, probes = map(Table, SKEW)
    two_features_recover(p, *SKEW, 1, Rational(1, 4))
    p.have("cosine", Eq(cos(probes(0), vectors(1), 2), Rational(96, 265)))
    with p.show("short", HYPOTHESES["short"].subs({d: 2, m: 2, gamma: 1, A: vectors, B: probes})):
        for s in (0, 1):
            p.have("", And(norm(vectors(s), 2) <= 1, norm(probes(s), 2) <= 1))
        p.have("", Or(Eq(i, 0), Eq(i, 1)))


def along(s: Any) -> Any:
    return cos(A(s), B(s), d)


def across(s: Any) -> Any:
    return A(s) / norm(A(s), d) - along(s) * B(s) / norm(B(s), d)


IDENTITY = [[1, 0], [0, 1]]


@refutation(
    "erratum-14",
    "Equation (65) fails with the printed (64)",
    given=HYPOTHESES | PAIR,
    shows=Eq(cos(A(i), A(j), d), along(i) * along(j) + dot(across(i), across(j), d)),
    at=in_plane(IDENTITY, IDENTITY, Rational(1, 4)) | {i: 0, j: 1},
)
def erratum_14(p: Proof) -> None:
    """A slip of an index. With each vector split along its own probe, A = B = I makes (65) read 0 = 1.

    Split both along probe i. The second coefficient can then be negative, which (67) allows for. The sentence
    after (67) should bound its size.
    """
    two_features_recover(p, IDENTITY, IDENTITY, 1, Rational(1, 4))
