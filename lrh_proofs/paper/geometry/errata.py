"""Errata 8 to 14: exact counterexamples to the printed proofs of Propositions 4.1 and 4.3."""

from fractions import Fraction
from itertools import combinations_with_replacement

from ...algebra.prelude import *
from ...library.vectors import equal_lengths_cosine, nonzero
from .configurations import Columns, dimension, equiangular, with_products
from .construction import SETTING, inner, shifted
from .formulas import INTERFERENCE, LONGEST, MU, OVERLAP, PRINTED_MU, SHORTEST
from .instances import in_plane, two_features_recover
from .prop_4_3 import HYPOTHESES, PARTS

VECTORS, PROBES = shifted(C(m)), shifted(C(m + 1))
SPARSITY = {"sparsity": And(Nat(k), k >= 1), "accuracy": And(eps > 0, eps < 1)}
AS_PRINTED = SETTING | SPARSITY | {"mu": Eq(mu, PRINTED_MU)}
REPAIRED = SETTING | SPARSITY | {"mu": Eq(mu, MU)}
PAIR = {"pair": And(Index(i, m), Index(j, m), Ne(i, j))}


def instance(
    columns: Columns, shift: Expression, sparsity: int, accuracy: Expression, coherence: Expression
) -> dict[Expression, Expression]:
    values = {lam: shift, k: sparsity, eps: accuracy}
    return {
        d: dimension(columns),
        m: len(columns) - 2,
        **values,
        mu: coherence.subs(values),
        C: Table(columns),
    }


# Five unit vectors that share one coordinate, 7/25, so that all inner products are 49/625.
FIVE = [[Fraction(24 * (s == t) + 7 * (t == 5), 25) for t in range(6)] for s in range(5)]
ON_FIVE = instance(FIVE, 1, 2, Rational(1, 3), PRINTED_MU)


@refutation("erratum-8", "The printed μ does not give recovery")
@given(AS_PRINTED)
@fails(Recovers(VECTORS, PROBES, d, m, k, eps), at=ON_FIVE)
def erratum_8(p: Proof) -> None:
    """After (48) the paper takes μ = ε/(k(1 + λ²)). Then the error can be 392/625 at ε = 1/3.
    The repair is μ = ε/(k(1 + λ)²), as (49) already has it."""
    p.let(A, VECTORS)
    p.let(B, PROBES)
    p.let(z, Table([0, 1, 1]))
    p.have("features 1 and 2 mislead probe 0", Eq(readout(A, B, d, m, z, 0), Rational(392, 625)))
    with p.suppose("they do not recover", Recovers(A, B, d, m, k, eps)):
        p.qed(p[Recovers(A, B, d, m, k, eps)](z, 0))


@refutation("erratum-9", "Inequality (55) is reversed")
@given(AS_PRINTED)
@fails(All(i, m, dot(VECTORS(i), VECTORS(i), d) <= SHORTEST), at=ON_FIVE)
def erratum_9(p: Proof) -> None:
    """A squared length is 1348/625, above the printed 11/6.

    It lies within 2λμ of 1 + λ², and (56) needs the lower side, which is what the paper goes on to use.
    """


OBTUSE = with_products(4, dict.fromkeys([(0, 1), (0, 2), (1, 2)], Fraction(-2, 5)))
ON_OBTUSE = instance(OBTUSE, Rational(1, 10), 1, Rational(1, 2), MU) | {i: 0, j: 1}
BETWEEN = cos(VECTORS(i), VECTORS(j), d)


def obtuse_cosine(p: Proof) -> None:
    p.let(A, VECTORS)
    p.have("the lengths", And(*(Eq(inner(A(e), A(e)), Rational(93, 100)) for e in (i, j))))
    p.have("the inner product", Eq(inner(A(i), A(j)), Rational(-47, 100)))
    p.have("the cosine", And(nonzero(A(i), A(j)), Eq(cos(A(i), A(j), d), Rational(-47, 93))))


@refutation("erratum-10", "Inequality (59) needs a nonnegative numerator")
@given(REPAIRED, PAIR)
@fails(BETWEEN >= OVERLAP / LONGEST, at=ON_OBTUSE)
def erratum_10(p: Proof) -> None:
    """Refuted: (59), with the o(1) in its denominator read as 2λμ, from the largest squared length.

    Even with the repaired μ, a cosine is −47/93, below that bound. A negative numerator goes over the
    smallest denominator. It is negative only for k < ε/λ², so (60) stands. The smaller slips in
    (43), (44), (46) and (57) are errata 10a to 10d.
    """
    obtuse_cosine(p)


ON_BASIS = instance(equiangular(4, Fraction(0)), 1, 1, Rational(1, 3), MU)
SHIFT_SIZES = (
    Abs(lam * inner(C(i), C(m))) + Abs(lam * inner(C(m + 1), C(i))) + Abs(lam**2 * inner(C(m + 1), C(m)))
)
ENTRY = {"entry": And(Index(i, m), Abs(x) <= 1)}


@refutation("erratum-10a", "Equation (43) is an inequality")
@given(REPAIRED, ENTRY)
@fails(Eq(Abs(x) * SHIFT_SIZES, Abs(x) * (INTERFERENCE - mu)), at=ON_BASIS | {i: 0, x: 1})
def erratum_10a(p: Proof) -> None:
    """On orthonormal vectors it reads 0 = 1/4. Here x is the input's entry i. Write ≤."""


@refutation("erratum-10b", "Inequality (44) is not strict")
@given(REPAIRED, ENTRY)
@fails(Abs(x) * (INTERFERENCE - mu) < Abs(x) * INTERFERENCE, at=ON_BASIS | {i: 0, x: 0})
def erratum_10b(p: Proof) -> None:
    """It reads 0 < 0 when feature i is off. Write ≤; (48) stays strict."""


MIXED = with_products(4, {(0, 1): Fraction(1, 25), (0, 2): Fraction(-1, 25)})
ALL_SIZES = (
    Abs(inner(C(i), C(j)))
    + Abs(lam * inner(C(i), C(m)))
    + Abs(lam * inner(C(m + 1), C(j)))
    + Abs(lam**2 * inner(C(m + 1), C(m)))
)


@refutation("erratum-10c", "Equation (46) is an inequality")
@given(REPAIRED, PAIR)
@fails(
    Eq(Abs(dot(PROBES(i), VECTORS(j), d)), ALL_SIZES),
    at=instance(MIXED, 1, 1, Rational(1, 3), MU) | {i: 0, j: 1},
)
def erratum_10c(p: Proof) -> None:
    """Terms of opposite signs cancel, and it reads 0 = 2/25. Write ≤."""


@refutation("erratum-10d", "Equation (57) has stray bars")
@given(REPAIRED, PAIR)
@fails(
    Eq(BETWEEN, Abs(dot(VECTORS(i), VECTORS(j), d)) / norm(VECTORS(i), d) / norm(VECTORS(j), d)), at=ON_OBTUSE
)
def erratum_10d(p: Proof) -> None:
    """The cosine can be negative. Drop the bars, as (58) does."""
    obtuse_cosine(p)


HALF, WIDTH = Rational(1, 2), Rational(1, 40)
COHERENCE = MU.subs({lam: 1, k: 2, eps: Rational(1, 3)})
FIRST_COSINE = cos(VECTORS(0), PROBES(0), d).subs(lam, 1)
EVENTUALLY = ForAll(
    (m, d, C), Implies(And(Nat(m, d), m > n, Incoherent(C, d, m + 2, COHERENCE)), FIRST_COSINE < HALF + WIDTH)
)


@theorem("erratum-11", "The construction's o(1) need not vanish as m grows")
@shows(Refuted(Exists(n, And(Nat(n), EVENTUALLY))))
def erratum_11(p: Proof) -> None:
    """Refuted: that at k = 2, ε = 1/3 and δ = 1/2, the cosine in (56) is below δ + 1/40 from some m on.

    The paper does not say what its o(1) tends with, and this reads it as m. The cosine can be δ + 121/3842
    for every m. Read as k, the proof is right: the o(1) is at most 2δε/k. The proposition itself holds under
    either reading, by `prop-4.1-exact`.
    """
    with p.show("no n is large enough", ForAll(n, Implies(Nat(n), Not(EVENTUALLY)))):
        p.exhibit({m: n + 1, d: n + 4})
        p.exhibit({C: Lambda((l, r), (60 * Ind(Eq(r, l)) + 11 * Ind(Eq(r, n + 3))) / 61)})
        share = Rational(121, 3721)
        with p.show(
            "all lean on one coordinate",
            All((s, t), m + 2, Eq(inner(C(s), C(t)), (1 - share) * Ind(Eq(s, t)) + share)),
        ) as products:
            p.qed()
        p.have("they are incoherent", Incoherent(C, d, m + 2, COHERENCE), products)
        p.let(u, C(0) + C(m))
        p.let(v, C(0) + C(m + 1))
        pairs = combinations_with_replacement([0, m, m + 1], 2)
        gram = [
            p.have(
                "their parts",
                And(*(Eq(inner(C(s), C(t)), 1 if s == t else share) for s, t in pairs)),
                products,
            )
        ]
        p.have("the lengths", And(*(Eq(inner(e, e), 2 + 2 * share) for e in (u, v))), *gram)
        p.have("the inner product", Eq(inner(u, v), 1 + 3 * share), *gram)
        p.have(
            "the cosine",
            Eq(cos(u, v, d), HALF + Rational(121, 3842)),
            equal_lengths_cosine(u=u, v=v, c=2 + 2 * share),
        )


ANY_ACCURACY = HYPOTHESES | {"constants": And(eps > 0, gamma >= 1)}
IDENTITY = equiangular(2, Fraction(0))
HALVES = [[entry / 2 for entry in column] for column in IDENTITY]
OPPOSITE = [[-entry for entry in column] for column in HALVES]


@refutation("erratum-12", "Proposition 4.3 needs ε < 1")
@given(ANY_ACCURACY)
@fails(PARTS["aligned"], at=in_plane((HALVES, OPPOSITE), 1, Rational(3, 2)))
def erratum_12(p: Proof) -> None:
    """At ε = 3/2 and γ = 1, A = I/2 and B = −A recover, and (i) reads −1 ≥ −1/2. Add the hypothesis ε < 1."""
    two_features_recover(p, (HALVES, OPPOSITE), 1, Rational(3, 2))


FIRST, SECOND = IDENTITY
SKEW = [FIRST, [Fraction(3, 20), Fraction(4, 5)]], [[Fraction(4, 5), Fraction(3, 20)], SECOND]


@refutation("erratum-13", "Inequality (62) loses a factor 1 − ε")
@given(HYPOTHESES, PAIR)
@fails(cos(B(i), A(j), d) < eps * gamma**2 / (1 - eps), at=in_plane(SKEW, 1, Rational(1, 4)) | {i: 0, j: 1})
def erratum_13(p: Proof) -> None:
    """A cosine is 96/265, above the printed 1/3. The lengths give εγ²/(1 − ε)².

    The proposition survives by another route.
    """
    two_features_recover(p, SKEW, 1, Rational(1, 4))
    p.have("the cosine", Eq(cos(B(i), A(j), d), Rational(96, 265)))
    with p.show("all four are short", HYPOTHESES["short"], fix=[l]):
        for column in 0, 1:
            p.have(f"feature {column}", And(norm(A(column), d) <= 1, norm(B(column), d) <= 1))
        p.have("there is no other", Or(Eq(l, 0), Eq(l, 1)))


along = define(s, cos(A(s), B(s), d))
across = define(s, A(s) / norm(A(s), d) - along(s) * B(s) / norm(B(s), d))


@refutation("erratum-14", "Equation (65) fails with the printed (64)")
@given(HYPOTHESES, PAIR)
@fails(
    Eq(cos(A(i), A(j), d), along(i) * along(j) + dot(across(i), across(j), d)),
    at=in_plane((IDENTITY, IDENTITY), 1, Rational(1, 4)) | {i: 0, j: 1},
)
def erratum_14(p: Proof) -> None:
    """A slip of an index. With each vector split along its own probe, A = B = I makes (65) read 0 = 1.

    Split both along probe i. The second coefficient can then be negative, which (67) allows for. The sentence
    after (67) should bound its size.
    """
    two_features_recover(p, (IDENTITY, IDENTITY), 1, Rational(1, 4))
