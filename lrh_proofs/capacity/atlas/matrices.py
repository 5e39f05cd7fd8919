"""Integer matrices for upper certificates: from floating point, and back from a certificate."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

import numpy as np
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from ...checker import audit
from ...checker.errors import require
from ...checker.reading import items
from ...recovery.arrays import Array, fractions
from ...recovery.digits import exact_product
from .packings_descent import unit_rows

PLACES = 12  # of a bound that is not a short fraction
UNIT = 10**13  # of a rounded coordinate


@dataclass(frozen=True)
class Matrices:
    """Row j of `a` and of `b` are feature j's vector and probe. Entries are Python integers."""

    a: Array
    b: Array

    def product(self) -> Array:
        whole, unit = exact_product(self.a.T, self.b.T)
        return whole // unit

    @cached_property
    def fit(self) -> tuple[int, int]:
        """(scale, slack), with the least ratio such that every entry of BᵀA is within slack of scale·I."""
        product = self.product()
        gains = product.diagonal().copy()
        np.fill_diagonal(product, 0)
        slack = max(np.abs(product).max(), (gains.max() - gains.min() + 1) // 2)
        return gains.min() + slack, slack

    @property
    def bound(self) -> Fraction:
        scale, slack = self.fit
        exact = Fraction(slack, scale)
        return exact if exact.denominator < 10**6 else Fraction(math.ceil(exact * 10**PLACES), 10**PLACES)

    @property
    def is_rounded(self) -> bool:
        """Whether the entries are coordinates times UNIT, and not short integers."""
        return bool(np.abs(self.a).max() > UNIT // 100)

    def pair(self) -> tuple[Array, Array]:
        """A and B, exactly: d×m arrays of `Fraction`s with no entry of BᵀA − I above `bound`."""
        unit = UNIT if self.is_rounded else 1
        return fractions(self.a.T, unit), fractions(self.b.T * unit, self.fit[0])

    def lines(self) -> Array:
        """Unit vectors with about the same inner products, as a start for the search."""
        product = self.b.astype(float) @ self.a.astype(float).T
        values, vectors = np.linalg.eigh(product + product.T)
        d = self.a.shape[1]
        return unit_rows(vectors[:, -d:] * np.sqrt(np.abs(values[-d:])))


def stored(path: Path) -> Matrices:
    """The tables of an upper certificate. There is one if A = B."""
    rows = map(items, items(audit.read(path)["terms"]))
    tables = [np.array(row[1], dtype=object) for row in rows if row[0] == "table"]
    require(tables, f"{path}: the certificate holds no matrices")
    return Matrices(tables[0], tables[-1])


def rounded(a: Array, b: Array) -> Matrices:
    return Matrices(*(np.rint(x * UNIT).astype(np.int64).astype(object) for x in (a, b)))


def from_lines(lines: Array) -> Matrices:
    """Exact matrices if the inner products of the unit rows are short fractions, and rounded ones if not."""
    (m, d), gram = lines.shape, lines @ lines.T
    denominator = next((n for n in range(1, 4 * m) if np.abs(n * gram - np.rint(n * gram)).max() < 1e-7), 0)
    if denominator:
        whole = np.rint(denominator * gram).astype(int)
        reduced, sign, pivots = DomainMatrix.from_list(whole.tolist(), ZZ).rref_den()
        if len(pivots) == d:
            a = np.array([list(map(int, row)) for row in reduced.to_list()[:d]], dtype=object).T
            common = math.gcd(*a.ravel()) * (1 if sign > 0 else -1)
            return Matrices(a // common, whole[:, list(pivots)].astype(object))
    # The triangular form has the same inner products and shorter text.
    triangle = np.linalg.qr(lines.T).R.T
    return rounded(triangle, triangle)
