"""Exact matrix products at the speed of floating point.

Each factor is cut into limbs so short that a float64 product of two limb matrices has no rounding: every
partial sum is an integer below 2^53, in whatever order it is added. The result is an array of long integers,
held as one int64 array for each digit, which numpy can compare and select from without leaving C.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import EllipsisType

import numpy as np

from .arrays import Array, integers

SMALL = 4000  # multiplications, below which Python's integers cost less than cutting limbs
MOST_LIMBS = 128  # a part adds at most this many products of 53 bits, so int64 holds it
Index = tuple[Array, Array] | Array | list[int] | EllipsisType


@dataclass(frozen=True)
class Digits:
    """The array Σ parts[p]·2^(width·(last − p))/unit. Only parts[0] is signed; the others are digits."""

    parts: list[Array]
    width: int
    unit: int

    def carried(self, parts: list[Array]) -> "Digits":
        """Take over `parts`, which may be any integers, and bring them into range."""
        for p in range(len(parts) - 1, 0, -1):
            parts[p - 1] += parts[p] >> self.width
            parts[p] &= (1 << self.width) - 1
        return Digits(parts, self.width, self.unit)

    def like(self, whole: Array) -> "Digits":
        """Python integers as digits of the same width and unit."""
        lower = []
        for _ in range((int(abs(whole).max()).bit_length() - self.width) // self.width):
            lower.append((whole & ((1 << self.width) - 1)).astype(np.int64))
            whole = whole >> self.width
        return Digits([whole.astype(np.int64), *reversed(lower)], self.width, self.unit)

    def minus_one(self, where: Index) -> "Digits":
        """Subtract 1 from the chosen numbers, taking over the parts."""
        one = self.like(np.array([self.unit], object)).parts
        parts = [np.zeros_like(self.parts[0]) for _ in range(len(one) - len(self.parts))] + self.parts
        for part, digit in zip(reversed(parts), reversed(one), strict=False):
            part[where] -= digit[0]
        return self.carried(parts)

    def through(self, view: Callable[[Array], Array]) -> "Digits":
        """Apply a function that multiplies each number by a factor depending only on its sign."""
        when_positive, when_negative = view(np.array([1, -1]))
        factor = np.where(self.parts[0] < 0, -when_negative, when_positive)
        return self.carried([part * factor for part in self.parts])

    def largest(self, k: int) -> Array:
        """The columns of the k largest numbers in each row, in no order."""
        key = self.parts[0]
        for part in self.parts[1:]:
            # Only numbers that tie with the k-th so far are still open; the next digit orders them.
            kth = np.partition(key, -k, axis=1)[:, -k, None]
            key = (np.sign(key - kth) << self.width) + part
        return np.argpartition(key, -k, axis=1)[:, -k:]

    def whole(self, where: Index = ...) -> Array:
        """The numerators of the chosen numbers, as Python integers."""
        total: Array = self.parts[0][where].astype(object)
        for part in self.parts[1:]:
            total = (total << self.width) + part[where].astype(object)
        return total


def limbs(matrix: Array, width: int) -> tuple[list[Array | None], int] | None:
    """Cut into float64 integers below 2^width, leading limb first, with the unit that divides them.

    A limb of zeros is None. So is the result, if there would be too many limbs.
    """
    unit = 1
    if matrix.dtype == object:
        matrix, unit = integers(matrix)
    size = max(abs(np.asarray(end).item()) for end in (matrix.max(), matrix.min()))
    if matrix.dtype.kind != "f" and size >= 2**53:
        count = -(-size.bit_length() // width)
        if count > MOST_LIMBS:
            return None
        sizes, signs = np.abs(matrix.astype(object)), np.where(matrix < 0, -1.0, 1.0)
        pieces = ((sizes >> (width * p)) & ((1 << width) - 1) for p in reversed(range(count)))
        return [piece.astype(np.float64) * signs for piece in pieces], unit
    rest, exponent = matrix.astype(np.float64), int(np.frexp(float(size))[1])
    cut: list[Array | None] = []
    while not cut or exponent > 0 or rest.any():
        exponent -= width
        limb = np.ldexp(rest, -exponent)
        rest -= np.ldexp(np.trunc(limb, out=limb), exponent)
        cut.append(limb if not cut or limb.any() else None)
    return (cut, unit << -exponent) if len(cut) <= MOST_LIMBS else None


class Factor:
    """The right factor A of products BᵀA, cut into limbs once."""

    def __init__(self, A: Array, rows: int) -> None:
        self.A = A
        self.width = (53 - A.shape[0].bit_length()) // 2
        self.cut = limbs(A, self.width) if A.size * rows > SMALL else None

    def blocks(self, rows: int) -> list[slice]:
        """Runs of rows whose product takes some tens of megabytes."""
        step = max(1, 2**21 // (self.A.shape[1] * (len(self.cut[0]) if self.cut else MOST_LIMBS)))
        return [slice(start, start + step) for start in range(0, rows, step)]

    def times(self, B: Array) -> Digits:
        left = self.cut and limbs(B, self.width)
        if not self.cut or not left:
            (probes, probe_unit), (features, feature_unit) = integers(B), integers(self.A)
            return Digits([], self.width, probe_unit * feature_unit).like(probes.T @ features)
        shape = (B.shape[1], self.A.shape[1])
        parts = [np.zeros(shape, np.int64) for _ in range(len(left[0]) + len(self.cut[0]) - 1)]
        for p, b in enumerate(left[0]):
            for q, a in enumerate(self.cut[0]):
                if a is not None and b is not None:
                    parts[p + q] += (b.T @ a).astype(np.int64)
        return Digits([], self.width, left[1] * self.cut[1]).carried(parts)


def exact_product(A: Array, B: Array) -> tuple[Array, int]:
    """Python integers N and `unit` with BᵀA = N/unit."""
    product = Factor(A, B.shape[1]).times(B)
    return product.whole(), product.unit
