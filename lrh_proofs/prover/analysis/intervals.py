"""Proves a polynomial in one atom positive: cuts its range until all Bernstein weights are positive."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import comb

from ...checker.normal import minus, polynomial
from ...checker.terms import ZERO, Rational, Term, make, number
from ..clock import Clock
from ..derivation import Derivation
from ..ring import Packed, Relation, Ring, contradiction, plus, times

MOST_PIECES = 60
End = Fraction | None  # None for no end


def _shifted(weights: Sequence[Rational], start: Rational, step: Rational) -> list[Fraction]:
    """The coefficients of p(start + step·t)."""
    n = len(weights)
    return [
        Fraction(step**i * sum(comb(j, i) * weights[j] * start ** (j - i) for j in range(i, n)))
        for i in range(n)
    ]


def _bernstein(weights: Sequence[Rational], low: Fraction, high: Fraction) -> list[Fraction]:
    n, scaled = len(weights) - 1, _shifted(weights, low, high - low)
    return [
        sum((scaled[j] * comb(i, j) / comb(n, j) for j in range(i + 1)), Fraction(0)) for i in range(n + 1)
    ]


def _piece(
    term: Term, weights: Sequence[Rational], atom: Term, low: End, high: End, is_first: bool
) -> Derivation | None:
    """The term less its least weight is a positive combination of products of the distances to the ends."""
    n = len(weights) - 1
    if low is not None and high is not None:
        found = _bernstein(weights, low, high)
        least = min(found)
        products = {(i, n - i): (w - least) * comb(n, i) / (high - low) ** n for i, w in enumerate(found)}
    elif (end := high if low is None else low) is not None:
        least, *rest = _shifted(weights, end, -1 if low is None else 1)
        products = {(0, i) if low is None else (i, 0): w for i, w in enumerate(rest, 1)}
    else:
        return None
    if least <= 0 or min(products.values()) < 0:
        return None
    ring = Ring([polynomial(atom)])

    def given(op: str, a: Term, b: Term) -> Relation:
        return Relation(op, ring.pack(minus(polynomial(b), polynomial(a))), ("given", make(op, a, b)))

    above, below = (
        given("le" if is_first else "lt", number(low or 0), atom),
        given("le", atom, number(high or 0)),
    )
    summands: list[tuple[Packed, Relation]] = [
        ({0: w}, reduce(times, [above] * i + [below] * j)) for (i, j), w in products.items() if w
    ]
    return contradiction(ring, plus([({0: 1}, given("le", term, ZERO)), *summands]))


def pieces(
    term: Term, weights: Sequence[Rational], atom: Term, low: End, high: End, clock: Clock
) -> list[Derivation] | None:
    """With low ≤ atom ≤ high, these give by logic that the term, with these coefficients, is positive."""
    waiting, found = [(low, high)], []
    for _ in range(MOST_PIECES):
        a, b = waiting.pop()
        clock.check(30 * len(weights) ** 2)
        if proof := _piece(term, weights, atom, a, b, a == low):
            found.append(proof)
        else:
            if a is not None:
                cut = a + max(abs(a), Fraction(1)) if b is None else (a + b) / 2
            else:
                cut = Fraction(0) if b is None else b - max(abs(b), Fraction(1))
            waiting += [(cut, b), (a, cut)]
        if not waiting:
            return found
    return None
