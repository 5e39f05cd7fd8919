"""Finds the multipliers behind the lower bounds for m − d = 2, by linear programming.

python -m lrh_proofs.capacity.multipliers
"""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np
from scipy.optimize import linprog

from ..checker.errors import require
from ..paper.widths.products import MULTIPLIERS, Constraint, Product, constraints, images
from ..recovery.arrays import Array
from ..storage import renew

# By m: the degree of the products, and a bound that they reach.
TARGETS = {
    5: (2, "0.309016994374"),
    7: (3, "0.222520933956"),
    8: (2, "0.1906"),
    10: (2, "0.1521"),
}
Terms = list[tuple[int, Product]]  # a polynomial in the determinants


def _terms(constraint: Constraint, m: int, a: Fraction) -> Terms:
    """The polynomial that the constraint compares with 0, with integer coefficients."""

    def det(*pairs: tuple[int, int]) -> Product:
        return tuple(("det", *sorted(pair)) for pair in pairs)

    match constraint:
        case ("share", i, j):
            return [(a.numerator - a.denominator * (l == i), det((l, j))) for l in range(m) if l != j]
        case ("plucker", i, j, k, l):
            return [(1, det((i, k), (j, l))), (-1, det((i, j), (k, l))), (-1, det((i, l), (j, k)))]
    return [(1, (constraint,))]


def _representatives(m: int, degree: int) -> list[Product]:
    """One product from each orbit. The monomials come first."""
    linear = [c for c in constraints(m) if c[0] != "plucker"]
    dets = [c for c in linear if c[0] == "det"]
    candidates = [
        *combinations_with_replacement(dets, degree),
        *combinations_with_replacement(linear, degree),
    ]
    for rest in combinations_with_replacement(dets, degree - 2):
        candidates += [(*rest, c) for c in constraints(m) if c[0] == "plucker"]
    seen: set[Product] = set()
    found = []
    for candidate in candidates:
        if candidate not in seen:
            found.append(candidate)
            seen.update(images(candidate, m))
    return found


def _refined(matrix: Array, target: Array, free: Array) -> Array:
    """Maximise x₀ subject to matrix·x = target, with x ≥ 0 unless free. Each round gains five digits."""
    x, cost = np.zeros(matrix.shape[1], dtype=object), -np.eye(1, matrix.shape[1])[0]
    for zoom in (1, 10**5, 10**10, 10**15):
        least = np.where(free, -1e3, np.maximum(-1e3, (-zoom * x).astype(float)))
        residual = (zoom * (target - matrix @ x)).astype(float)
        bounds = [(low, 1e3) for low in least]
        step = linprog(cost, A_eq=matrix.astype(float), b_eq=residual, bounds=bounds).x
        x = x + np.array([Fraction(v) / zoom for v in step])
    return x


def multipliers(m: int, degree: int, a: Fraction) -> list[tuple[int, Product]] | None:
    """Weighted products that cancel (Σ pᵢⱼ)^degree over the symmetries, or None if a is too large."""
    products = _representatives(m, degree)
    monomials = [p for p in products if all(c[0] == "det" for c in p)]
    orbit = {image: n for n, monomial in enumerate(monomials) for image in images(monomial, m)}
    terms = cache(lambda constraint: _terms(constraint, m, a))

    def expanded(factors: list[Terms]) -> list[int]:
        total: Counter[int] = Counter()
        for parts in product(*factors):
            total[orbit[tuple(sorted(det for _, dets in parts for det in dets))]] += prod(c for c, _ in parts)
        return [total[n] for n in range(len(monomials))]

    power = expanded([[(1, (c,)) for c in constraints(m) if c[0] == "det"]] * degree)
    columns = np.array([power, *(expanded([terms(c) for c in p]) for p in products)], dtype=object).T
    scales = np.array([Fraction(1, max(map(abs, column)) or 1) for column in columns.T])
    free = np.array([True, *(p[-1][0] == "plucker" for p in products)])
    # The weights of the inequalities add up to 1, and that of the power is as large as it can be.
    matrix = np.vstack([columns * scales, (~free).astype(int).astype(object)])
    x = _refined(matrix, np.array([0] * len(monomials) + [1], dtype=object), free) * scales
    if x[0] <= 0:
        return None
    # Round to integers. The power is scaled down to weight 1, so that the monomials can absorb the error.
    unit = 10 ** len(str(2 * abs(columns).sum(axis=1).max()))
    weights = np.array([1, *(round(v / x[0] * unit) for v in x[1:])], dtype=object)
    weights[~free & (weights < 0)] = 0
    weights[1 : 1 + len(monomials)] -= columns @ weights
    if (weights[~free] < 0).any():
        return None
    return [(weight, p) for weight, p in zip(weights[1:], products, strict=True) if weight]


if __name__ == "__main__":
    found = {
        m: {"a": a, "degree": degree, "products": multipliers(m, degree, Fraction(a))}
        for m, (degree, a) in TARGETS.items()
    }
    require(all(entry["products"] for entry in found.values()), "a target is out of reach")
    renew(MULTIPLIERS, (json.dumps(found, separators=(",", ":")) + "\n").encode())
