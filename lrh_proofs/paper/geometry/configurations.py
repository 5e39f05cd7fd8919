"""Rational vectors: two features in the plane near the sharp bounds, and unit vectors with given angles."""

import math
from fractions import Fraction
from itertools import combinations

from sympy.solvers.diophantine.diophantine import sum_of_four_squares

Columns = list[list[Fraction]]


def near_sharp(eps: Fraction, gamma: Fraction, k: int, slack: float) -> tuple[Columns, Columns]:
    """Two mirror-image features of length γ, whose angle is about `slack` above the narrowest possible."""
    own = math.acos((1 - eps) / gamma**2) - slack / 2
    other = math.acos(eps / gamma**2) + slack / 2 if k == 1 else math.pi / 2

    def mirrored(angle: float) -> Columns:
        # A rational point of the circle.
        t = Fraction(math.tan(angle / 2)).limit_denominator(round(100 / slack))
        return [[gamma * (1 - t * t) / (1 + t * t), sign * gamma * 2 * t / (1 + t * t)] for sign in (1, -1)]

    return mirrored((other - own) / 2), mirrored((other + own) / 2)


def with_products(n: int, products: dict[tuple[int, int], Fraction]) -> Columns:
    """n rational unit vectors with these inner products, others 0. A row's sizes must sum to at most 1."""
    rows: Columns = []

    def add(weight: Fraction, signs: dict[int, int]) -> None:
        roots = sum_of_four_squares(weight.numerator * weight.denominator)
        for root in filter(None, roots):
            rows.append([Fraction(signs.get(s, 0) * int(root), weight.denominator) for s in range(n)])

    for (s, t), value in products.items():
        add(abs(value), {s: 1, t: 1 if value > 0 else -1})
    for s in range(n):
        add(1 - sum((row[s] ** 2 for row in rows), Fraction()), {s: 1})
    return [list(column) for column in zip(*rows, strict=True)]


def equiangular(n: int, product: Fraction) -> Columns:
    return with_products(n, dict.fromkeys(combinations(range(n), 2), product))


def worst_of_two(vectors: Columns, probes: Columns, k: int) -> Fraction:
    """The worst error with two features: a row's larger deviation, or both together."""
    readings = [[x * u + y * v for u, v in vectors] for x, y in probes]
    rows = [[abs(reading - (s == t)) for t, reading in enumerate(row)] for s, row in enumerate(readings)]
    return max(max(row) if k == 1 else sum(row, Fraction()) for row in rows)


def dimension(columns: Columns) -> int:
    return len(columns[0])
