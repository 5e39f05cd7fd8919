"""Errata 8 to 14: exact counterexamples to the printed proofs of Propositions 4.1 and 4.3."""

from fractions import Fraction
from itertools import combinations_with_replacement

from ...algebra.notation import Values
from ...algebra.prelude import *
from ...library.vectors import equal_lengths_cosine, nonzero
from .configurations import Columns, dimension, equiangular, with_products
from .construction import SETTING, inner, shifted
from .formulas import INTERFERENCE, LONGEST, MU, OVERLAP, PRINTED_MU, SHORTEST
from .instances import in_plane, two_features_recover
from .prop_4_3 import HYPOTHESES, PARTS

VECTORS, PROBES = shifted(C(m)), shifted(C(m + 1))
TASK = SETTING | {"sparsity": And(Nat(k), k >= 1), "accuracy": And(eps > 0, eps < 1)}
AS_PRINTED, REPAIRED = TASK | {"mu": Eq(mu, PRINTED_MU)}, TASK | {"mu": Eq(mu, MU)}
PAIR, FIRST_PAIR = {"pair": And(Index(i, m), Index(j, m), Ne(i, j))}, {i: 0, j: 1}
ENTRY = {"entry": And(Index(i, m), Abs(x) <= 1)}
THIRD, QUARTER = Rational(1, 3), Rational(1, 4)


def instance(columns: Columns, values: Values, formula: Expression = MU) -> dict[Expression, Expression]:
    return {d: dimension(columns), m: len(columns) - 2, **values, mu: formula.subs(values), C: Table(columns)}


# Five unit vectors that share one coordinate, 7/25, so that all inner products are 49/625.
FIVE = [[Fraction(24 * (s == t) + 7 * (t == 5), 25) for t in range(6)] for s in range(5)]
ON_FIVE = instance(FIVE, {lam: 1, k: 2, eps: THIRD}, PRINTED_MU)
OBTUSE = with_products(4, dict.fromkeys([(0, 1), (0, 2), (1, 2)], Fraction(-2, 5)))
ON_OBTUSE = instance(OBTUSE, {lam: Rational(1, 10), k: 1, eps: HALF}) | FIRST_PAIR
ON_BASIS = instance(equiangular(4, Fraction(0)), {lam: 1, k: 1, eps: THIRD})
MIXED = with_products(4, {(0, 1): Fraction(1, 25), (0, 2): Fraction(-1, 25)})
ON_MIXED = instance(MIXED, {lam: 1, k: 1, eps: THIRD}) | FIRST_PAIR
BETWEEN, LENGTHS = cos(VECTORS(i), VECTORS(j), d), norm(VECTORS(i), d) * norm(VECTORS(j), d)
CROSS_TERMS = lam * inner(C(i), C(m)), lam * inner(C(m + 1), C(j)), lam**2 * inner(C(m + 1), C(m))
cross_sizes = define(j, sum(map(Abs, CROSS_TERMS)))


@refutation("erratum-8", "The printed μ does not give recovery", given=AS_PRINTED)
@fails(Recovers(VECTORS, PROBES, d, m, k, eps), at=ON_FIVE)
def erratum_8(p: Proof) -> None:
    """After (48) the paper takes μ = ε/(k(1 + λ²)). Then the error can be 392/625 at ε = 1/3.
    The repair is μ = ε/(k(1 + λ)²), as (49) already has it."""
    p.let({A: VECTORS, B: PROBES, z: Table([0, 1, 1])})
    p.have("features 1 and 2 mislead probe 0", Eq(readout(A, B, d, m, z, 0), Rational(392, 625)))
    with p.suppose("they do not recover", Recovers(A, B, d, m, k, eps)):
        p.qed(p[Recovers(A, B, d, m, k, eps)](z, 0))


@refutation("erratum-9", "Inequality (55) is reversed", given=AS_PRINTED)
@fails(All(i, m, inner(VECTORS(i), VECTORS(i)) <= SHORTEST), at=ON_FIVE)
def erratum_9(p: Proof) -> None:
    """A squared length is 1348/625, above the printed 11/6.

    It lies within 2λμ of 1 + λ², and (56) needs the lower side, which is what the paper goes on to use."""


def obtuse_cosine(p: Proof) -> None:
    p.let(A, VECTORS)
    p.have("the lengths", And(*(Eq(inner(A(e), A(e)), Rational(93, 100)) for e in (i, j))))
    p.have("the inner product", Eq(inner(A(i), A(j)), Rational(-47, 100)))
    p.have("the cosine", And(nonzero(A(i), A(j)), Eq(cos(A(i), A(j), d), Rational(-47, 93))))


@refutation("erratum-10", "Inequality (59) needs a nonnegative numerator", given=REPAIRED | PAIR)
@fails(BETWEEN >= OVERLAP / LONGEST, at=ON_OBTUSE)
def erratum_10(p: Proof) -> None:
    """Refuted: (59), with the o(1) in its denominator read as 2λμ, from the largest squared length.

    Even with the repaired μ, a cosine is −47/93, below that bound. A negative numerator goes over the
    smallest denominator. It is negative only for k < ε/λ², so (60) stands. The smaller slips in
    (43), (44), (46) and (57) are errata 10a to 10d."""
    obtuse_cosine(p)


@refutation("erratum-10a", "Equation (43) is an inequality", given=REPAIRED | ENTRY)
@fails(Eq(Abs(x) * cross_sizes(i), Abs(x) * (INTERFERENCE - mu)), at=ON_BASIS | {i: 0, x: 1})
def erratum_10a(p: Proof) -> None:
    """On orthonormal vectors it reads 0 = 1/4. Here x is the input's entry i. Write ≤."""


@refutation("erratum-10b", "Inequality (44) is not strict", given=REPAIRED | ENTRY)
@fails(Abs(x) * (INTERFERENCE - mu) < Abs(x) * INTERFERENCE, at=ON_BASIS | {i: 0, x: 0})
def erratum_10b(p: Proof) -> None:
    """It reads 0 < 0 when feature i is off. Write ≤; (48) stays strict."""


@refutation("erratum-10c", "Equation (46) is an inequality", given=REPAIRED | PAIR)
@fails(Eq(Abs(inner(PROBES(i), VECTORS(j))), Abs(inner(C(i), C(j))) + cross_sizes(j)), at=ON_MIXED)
def erratum_10c(p: Proof) -> None:
    """Terms of opposite signs cancel, and it reads 0 = 2/25. Write ≤."""


@refutation("erratum-10d", "Equation (57) has stray bars", given=REPAIRED | PAIR)
@fails(Eq(BETWEEN, Abs(inner(VECTORS(i), VECTORS(j))) / LENGTHS), at=ON_OBTUSE)
def erratum_10d(p: Proof) -> None:
    """The cosine can be negative. Drop the bars, as (58) does."""
    obtuse_cosine(p)


INCOHERENT = Incoherent(C, d, m + 2, MU.subs({lam: 1, k: 2, eps: THIRD}))
NEAR = cos(VECTORS(0), PROBES(0), d).subs(lam, 1) < HALF + Rational(1, 40)
EVENTUALLY = ForAll((m, d, C), Implies(And(Nat(m, d), m > n, INCOHERENT), NEAR))


@theorem("erratum-11", "The construction's o(1) need not vanish as m grows")
@shows(Refuted(Exists(n, And(Nat(n), EVENTUALLY))))
def erratum_11(p: Proof) -> None:
    """Refuted: that at k = 2, ε = 1/3 and δ = 1/2, the cosine in (56) is below δ + 1/40 from some m on.

    The paper does not say what its o(1) tends with, and this reads it as m. The cosine can be δ + 121/3842
    for every m. Read as k, the proof is right: the o(1) is at most 2δε/k. The proposition itself holds under
    either reading, by `prop-4.1-exact`."""
    share = Rational(121, 3721)
    product, square = (1 - share) * Ind(Eq(s, t)) + share, 2 + 2 * share
    with p.show("no n is large enough", ForAll(n, Implies(Nat(n), Not(EVENTUALLY)))):
        p.exhibit({m: n + 1, d: n + 4})
        p.exhibit({C: Lambda((l, r), (60 * Ind(Eq(r, l)) + 11 * Ind(Eq(r, n + 3))) / 61)})
        lean = p.have("all lean on one coordinate", All((s, t), m + 2, Eq(inner(C(s), C(t)), product)))
        p.have("they are incoherent", INCOHERENT, lean)
        p.let({u: C(0) + C(m), v: C(0) + C(m + 1)})
        pairs = combinations_with_replacement([0, m, m + 1], 2)
        parts = p.have("their parts", And(*(Eq(inner(C(s), C(t)), 1 if s == t else share) for s, t in pairs)))
        p.have("the lengths", And(*(Eq(inner(e, e), square) for e in (u, v))), parts)
        p.have("the inner product", Eq(inner(u, v), 1 + 3 * share), parts)
        cosine = equal_lengths_cosine(u=u, v=v, c=square)
        p.have("the cosine", Eq(cos(u, v, d), HALF + Rational(121, 3842)), cosine)


IDENTITY = FIRST, SECOND = equiangular(2, Fraction(0))
OPPOSITE = [[x / 2 for x in column] for column in IDENTITY], [[-x / 2 for x in column] for column in IDENTITY]
SKEW = [FIRST, [Fraction(3, 20), Fraction(4, 5)]], [[Fraction(4, 5), Fraction(3, 20)], SECOND]
along = define(s, cos(A(s), B(s), d))
across = define(s, A(s) / norm(A(s), d) - along(s) * B(s) / norm(B(s), d))
SPLIT = Eq(cos(A(i), A(j), d), along(i) * along(j) + inner(across(i), across(j)))


@refutation("erratum-12", "Proposition 4.3 needs ε < 1")
@given(HYPOTHESES | {"constants": And(eps > 0, gamma >= 1)})
@fails(PARTS["aligned"], at=in_plane(OPPOSITE, 1, Rational(3, 2)))
def erratum_12(p: Proof) -> None:
    """At ε = 3/2 and γ = 1, A = I/2 and B = −A recover, and (i) reads −1 ≥ −1/2. Add the hypothesis ε < 1."""
    two_features_recover(p, OPPOSITE, 1, Rational(3, 2))


@refutation("erratum-13", "Inequality (62) loses a factor 1 − ε", given=HYPOTHESES | PAIR)
@fails(cos(B(i), A(j), d) < eps * gamma**2 / (1 - eps), at=in_plane(SKEW, 1, QUARTER) | FIRST_PAIR)
def erratum_13(p: Proof) -> None:
    """A cosine is 96/265, above the printed 1/3. The lengths give εγ²/(1 − ε)².

    The proposition survives by another route."""
    two_features_recover(p, SKEW, 1, QUARTER)
    p.have("the cosine", Eq(cos(B(i), A(j), d), Rational(96, 265)))
    squares = p.have("the squared lengths", All(l, m, And(*(inner(M(l), M(l)) <= 1 for M in (A, B)))))
    with p.show("all four are short", HYPOTHESES["short"], fix=[l]):
        p.qed(squares(l))


@refutation("erratum-14", "Equation (65) fails with the printed (64)", given=HYPOTHESES | PAIR)
@fails(SPLIT, at=in_plane((IDENTITY, IDENTITY), 1, QUARTER) | FIRST_PAIR)
def erratum_14(p: Proof) -> None:
    """A slip of an index. With each vector split along its own probe, A = B = I makes (65) read 0 = 1.

    Split both along probe i. The second coefficient can then be negative, which (67) allows for. The sentence
    after (67) should bound its size."""
    two_features_recover(p, (IDENTITY, IDENTITY), 1, QUARTER)
