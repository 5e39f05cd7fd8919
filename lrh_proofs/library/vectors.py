"""Inner products, lengths and cosines in any dimension."""

from ..algebra.prelude import *

LENGTHS = norm(u, d) * norm(v, d)


def nonzero(*vectors: Expression) -> Expression:
    return And(*(norm(vector, d) > 0 for vector in vectors))


@theorem("cauchy-schwarz", "The Cauchy–Schwarz inequality")
@given(size=Nat(d))
@shows(dot(u, v, d) ** 2 <= dot(u, u, d) * dot(v, v, d))
def cauchy_schwarz(p: Proof) -> None:
    """By Lagrange's identity, the difference of the two sides is half a sum of squares."""
    p.sum("Lagrange's sum", (r, s), d, (u(r) * v(s) - u(s) * v(r)) ** 2 >= 0)


@theorem("cauchy-schwarz-lengths", "An inner product is at most the product of the lengths")
@given(size=Nat(d))
@shows(Abs(dot(u, v, d)) <= LENGTHS)
def cauchy_schwarz_lengths(p: Proof) -> None:
    """Take roots in the Cauchy–Schwarz inequality."""
    p.have("the squares", dot(u, v, d) ** 2 <= LENGTHS**2, cauchy_schwarz)


@theorem("cosine", "A cosine is an inner product over the lengths")
@given(size=Nat(d), nonzero=nonzero(u, v))
@shows({"product": Eq(cos(u, v, d) * LENGTHS, dot(u, v, d)), "size": Abs(cos(u, v, d)) <= 1})
def cosine(p: Proof) -> None:
    """Multiply out the definition. Cauchy–Schwarz then bounds it."""
    p.qed(cauchy_schwarz_lengths)


@theorem("lengths-between", "Squared lengths between a and b give a product of lengths between a and b")
@given(size=Nat(d), lengths=And(a > 0, *(And(a <= dot(e, e, d), dot(e, e, d) <= b) for e in (u, v))))
@shows(And(nonzero(u, v), a <= LENGTHS, LENGTHS <= b))
def lengths_between(p: Proof) -> None:
    """Compare the squares."""
    p.have("the squares", And(a**2 <= LENGTHS**2, LENGTHS**2 <= b**2))


@theorem("cosine-size", "The size of a cosine")
@given(nonzero=nonzero(u, v))
@shows(Eq(Abs(cos(u, v, d)), Abs(dot(u, v, d)) / LENGTHS))
def cosine_size(p: Proof) -> None:
    """The lengths are positive, so they leave the absolute value."""


@theorem("equal-lengths-cosine", "The cosine between two vectors of the same length")
@given(given=And(Nat(d), c > 0, Eq(dot(u, u, d), c), Eq(dot(v, v, d), c)))
@shows(Eq(cos(u, v, d), dot(u, v, d) / c))
def equal_lengths_cosine(p: Proof) -> None:
    """The two lengths multiply to the square of either."""
    p.have("the lengths", Eq(LENGTHS, c), lengths_between(a=c, b=c))
