"""Bounds on α(A) that never form BᵀA, for when there is no time to."""

import math
from fractions import Fraction

import numpy as np

from .arrays import Array, rounded
from .rows import Rounded, column_norms


def welch_floor(m: int, d: int) -> Fraction:
    """Welch's bound, rounded down. It holds for every d×m matrix."""
    mu = Fraction(math.isqrt(max(m - d, 0) * 10**24 // (d * max(m - 1, 1))), 10**12)
    return mu / (1 + mu)


def probes_by_length(A: Array) -> tuple[Fraction, Array]:
    """A proved bound on the entries of BᵀA − I, and B, where each probe is a multiple of its own vector.

    By Cauchy–Schwarz probe i reads at most ‖bᵢ‖·max‖aⱼ‖ of another feature. It falls short by as much.
    """
    with np.errstate(all="ignore"):
        F = rounded(A)
        lengths = column_norms(F)
        B = F / (lengths * (lengths + lengths.max()))
        # One radius covers a gain's rounding, and four that of two norms and their product.
        slack = 4 * Rounded(F, B, np.float64).radius + 2.0**-50
        errors = np.maximum(abs(np.einsum("ij,ij->j", B, F) - 1), column_norms(B) * lengths.max()) + slack
    return (Fraction(errors.max()), B) if errors.max() < 1 else (Fraction(1), np.zeros(A.shape))
