"""Rows of C = BᵀA, each reduced to its diagonal entry and its k largest other entries.

`scan` does this in floating point with a proved radius, and `exact_rows` with no rounding. Neither holds C.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array, rounded
from .digits import Factor

# A view says what "largest" means. It moves a number by no more than its argument moves.
View = Callable[[Array], Array]
size: View = np.abs


def positive_part(x: Array) -> Array:
    return np.asarray(np.maximum(x, 0))


def negative_part(x: Array) -> Array:
    return np.asarray(np.maximum(-x, 0))


@dataclass(frozen=True)
class Rows:
    """An entry of C is within `radius` of its value/unit. The diagonal counts as 0 among `values`."""

    features: Array
    gains: Array
    columns: list[Array]  # for each view, rows × k, largest first
    values: list[Array]  # the signed entries at those columns
    radius: Array
    unit: int = 1


def column_norms(matrix: Array) -> Array:
    # The padding outweighs any squares that underflow.
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", matrix, matrix, dtype=np.float64) + 2.0**-1000))


class Rounded:
    """A and B in one floating-point type, with a bound on the error of each row of their product.

    With unit roundoff u, an entry passes through two conversions, one product and at most d − 1 sums, in any
    order, so it errs by at most γ·Σ|b||a| ≤ γ‖b‖‖a‖ with γ = (d+2)u/(1 − (d+2)u) (Higham's bound). For
    (d+2)u ≤ 1/64, 1.05(d+2)u exceeds γ with room for the rounding of the norms and of this formula. An
    underflow costs at most the least normal number η: η‖a‖₁ + η‖b‖₁ in conversions and 2dη afterwards.
    A row that might overflow has infinite radius.
    """

    def __init__(self, A: Array, B: Array, dtype: type[np.float32 | np.float64]) -> None:
        self.A = rounded(A, dtype)
        self.B = self.A if B is A else rounded(B, dtype)
        d, info = A.shape[0], np.finfo(dtype)
        growth = (d + 2) * float(info.eps) / 2
        with np.errstate(all="ignore"):
            longest, probes = column_norms(self.A).max(), column_norms(self.B)
            reach = probes * longest
            radius = 1.05 * growth * reach + 4 * d * float(info.tiny) * (1 + probes + longest)
        self.radius = np.where((reach < math.sqrt(info.max)) & (growth <= 1 / 64), radius, np.inf)

    def products(self, features: Array, k: int) -> Iterator[tuple[Array, Array, Array]]:
        """Blocks of (features, their gains, their rows with the diagonal zeroed), in one reused buffer."""
        d, m = self.A.shape
        # Tall enough to repay the packing of A by BLAS, and otherwise small enough to stay in cache.
        step = max(1, min(max(2 * d, 2**20 // m), 2**27 // (m * self.A.itemsize), 2**21 // k, len(features)))
        buffer = np.empty((step, m), self.A.dtype)
        for start in range(0, len(features), step):
            block = features[start : start + step]
            with np.errstate(all="ignore"):
                C = np.matmul(self.B[:, block].T, self.A, out=buffer[: len(block)])
            C[np.isinf(self.radius[block])] = 0
            diagonal = (np.arange(len(block)), block)
            gains = C[diagonal].astype(np.float64)
            C[diagonal] = 0
            yield block, gains, C


def largest_entries(C: Array, k: int, views: Sequence[View]) -> tuple[list[Array], list[Array]]:
    """For each view, the columns and values of the k largest entries of each row.

    A row is dealt into groups. Its k largest entries lie in the k groups with the largest extremes, so two
    vectorised passes leave only about √(km) entries to select from.
    """
    count, m = C.shape
    depth = max(1, math.isqrt(m // (2 * k)))
    groups = m // depth
    body = C[:, : depth * groups].reshape(count, depth, groups)
    highest, lowest = body.max(axis=1), body.min(axis=1)
    left_over = np.broadcast_to(np.arange(depth * groups, m), (count, m - depth * groups))
    columns, values = [], []
    for view in views:
        best = np.argpartition(np.maximum(view(highest), view(lowest)), -k, axis=1)[:, -k:]
        members = (best[:, None, :] + groups * np.arange(depth)[:, None]).reshape(count, -1)
        members = np.concatenate([members, left_over], axis=1)
        entries = np.take_along_axis(C, members, axis=1)
        kept = np.argpartition(view(entries), -k, axis=1)[:, -k:]
        where, what = ordered(*(np.take_along_axis(x, kept, axis=1) for x in (members, entries)), view=view)
        columns.append(where)
        values.append(what.astype(np.float64))
    return columns, values


def ordered(columns: Array, values: Array, *, view: View) -> tuple[Array, Array]:
    order = np.lexsort((columns, -view(values)), axis=1)
    return np.take_along_axis(columns, order, axis=1), np.take_along_axis(values, order, axis=1)


def scan(pair: Rounded, features: Array, k: int, views: Sequence[View]) -> Iterator[Rows]:
    for block, gains, C in pair.products(features, k):
        yield Rows(block, gains, *largest_entries(C, k, views), pair.radius[block])


def contenders(pair: Rounded, features: Array, k: int, views: Sequence[View]) -> Array:
    """The columns that can be on the diagonal or among the k largest of any of these rows."""
    m = pair.A.shape[1]
    if len(features) * k >= m:
        return np.arange(m)
    wanted = np.zeros(m, bool)
    wanted[features] = True
    for block, _, C in pair.products(features, k):
        for view in views:
            sizes = view(C)
            kth = np.partition(sizes, -k, axis=1)[:, -k]
            # Two radii, and a third for the rounding of this subtraction.
            wanted |= (sizes >= (kth - 3 * pair.radius[block])[:, None]).any(axis=0)
    return np.flatnonzero(wanted)


def exact_rows(
    A: Array, B: Array, features: Array, kept: Array, k: int, views: Sequence[View]
) -> Iterator[Rows]:
    """The same as `scan` in Python integers, looking only at the sorted columns `kept`."""
    factor = Factor(A if len(kept) == A.shape[1] else A[:, kept], len(features))
    for run in factor.blocks(len(features)):
        block = features[run]
        C = factor.times(B[:, block])
        each = np.arange(len(block))
        diagonal = (each, np.searchsorted(kept, block))
        gains = C.whole(diagonal)
        for part in C.parts:
            part[diagonal] = 0
        columns, values = [], []
        for view in views:
            best = C.through(view).largest(k)
            where, what = ordered(kept[best], C.whole((each[:, None], best)), view=view)
            columns.append(where)
            values.append(what)
        yield Rows(block, gains, columns, values, np.zeros(len(block)), C.unit)
