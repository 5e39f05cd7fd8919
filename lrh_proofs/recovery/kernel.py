"""From a vector that A nearly annihilates to one that it annihilates exactly."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from .arrays import Array, integers
from .budget import Budget
from .digits import exact_product
from .linear import PRIMES, independent_columns, solve

GRID = 720720 * 2**10  # divisible by every small denominator, so that a tidy vector stays tidy


def peak_share(w: Array) -> Fraction:
    """‖w‖∞/‖w‖₁ of an integer vector."""
    return Fraction(int(abs(w).max()), int(abs(w).sum()) or 1)


def completed(A: Array, w: Array, columns: Array, prime: int) -> Array | None:
    """Keep the integers w except on the first basis among `columns`, and solve for those. Checked exactly."""
    whole, unit = integers(A[:, columns])
    chosen = independent_columns(whole, prime)
    basis, w = columns[chosen], w.copy()
    w[basis] = 0
    kept = np.flatnonzero(w)
    if not len(kept):
        return None
    image, image_unit = exact_product(w[kept, None], A[:, kept].T)
    common = math.gcd(image_unit, *(image.ravel() * unit))
    matrix, right, q = whole[:, chosen], -image * unit // common, 1
    x = np.zeros((0, 1), object)
    if rows := independent_columns(matrix.T, prime):
        x, q = solve(matrix[rows], right[rows])
    if (matrix @ x != q * right).any():
        return None
    w *= q * (image_unit // common)
    w[basis] = x[:, 0]
    return np.asarray(w // math.gcd(*w))


def exact_kernel(A: Array, Q: Array, estimate: Array, loss: float, budget: Budget) -> Array | None:
    """Python integers w with Aw = 0 whose peak share is, if possible, within `loss` of the estimate's."""
    sizes = abs(estimate) / abs(estimate).max()
    w = np.rint(np.copysign(sizes, estimate) * GRID).astype(np.int64).astype(object)
    order = np.argsort(-sizes, kind="stable")

    def attempts() -> Iterator[tuple[Array, Array, int]]:
        support = order[sizes[order] > 1e-7]
        yield np.where(sizes > 1e-7, w, 0), support[: 2 * len(A)], PRIMES[0]
        if not budget.allows(30 * len(A) * A.size):
            return
        # The largest entries can sit on columns that are nearly dependent, and are then a poor basis.
        from scipy.linalg import qr

        steady = qr(Q.T * (sizes + 1e-3), mode="r", pivoting=True)[1]
        yield w, steady[: 2 * len(A)], PRIMES[1]
        if budget.allows(100 * len(A) * A.size):
            yield w, steady, PRIMES[2]

    best = None
    for attempt in attempts():
        found = completed(A, *attempt)
        if found is not None and (best is None or peak_share(found) > peak_share(best)):
            best = found
        if best is not None and (peak_share(best) >= (1 - loss) / sizes.sum() or attempt[2] != PRIMES[0]):
            break
    return best
