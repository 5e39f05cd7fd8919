"""The best probes for a representation, bracketed from both sides."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..checker.errors import BadInput
from ..quantities import Quantity
from .arrays import Array, Matrix, as_matrix, as_option, fractions, integers, rounded
from .chebyshev import Search
from .kernel import exact_kernel, peak_share
from .linear import PRIMES, independent_columns, solve
from .whitening import Whitening, distance_to_kernel, whiten
from .worst import worst_case

GAP = 1e-3
TIGHTEST = 1e-9
TIME_LIMIT = 60.0
EXACT_KERNEL = 192  # dimensions, beyond which a kernel vector is enclosed where it can be, not written out
TINY = 400  # entries, up to which a rational matrix is worth a try at exactly optimal probes


@dataclass(frozen=True)
class BestProbes:
    """lower ≤ α(A) ≤ upper. Over all B, the least worst-case error at sparsity k is min(1, k·α(A))."""

    lower: Fraction
    upper: Fraction
    probes: Array  # a d×m matrix B with no entry of BᵀA − I larger than `upper`
    kernel: Array | None  # w with Aw = 0 and ‖w‖∞/‖w‖₁ ≥ lower; None if lower is 0
    kernel_distance: float  # 0 if `kernel` is exact; otherwise such a w lies this close to it
    converged: bool  # whether the gap was reached, or α is known to be 0

    @property
    def independent(self) -> bool:
        """Whether α is exactly 0. A kernel vector would have ‖w‖∞/‖w‖₁ ≥ 1/m."""
        return bool(self.upper * self.probes.shape[1] < 1)


def lower_side(A: Array, frame: Whitening, w: Array, gap: float) -> tuple[Fraction, Array | None, float]:
    """A proved lower bound from the approximate kernel vector w, with the vector that shows it."""
    if not w.any():
        return Fraction(0), None, 0.0
    w = w / abs(w).max()
    # A few columns that cancel, such as a repeated one, are cheap to confirm exactly at any size.
    if len(A) > EXACT_KERNEL and np.count_nonzero(abs(w) > 1e-12) > 4:
        distance = distance_to_kernel(frame, w)
        if distance < 1:
            spread, off = Fraction(math.fsum(abs(w))) * (1 + Fraction(1, 2**50)), Fraction(distance)
            lower = (1 - off) / (spread + off * (math.isqrt(len(w)) + 1))
            if lower * spread > 1 - max(gap, 1e-6) / 4:
                return lower, w, distance
    exact = exact_kernel(A, frame.Q, w, gap / 4)
    return (Fraction(0) if exact is None else peak_share(exact)), exact, 0.0


def left_inverse(A: Array) -> Iterator[Array]:
    """B with BᵀA = I exactly, if the columns are independent."""
    (whole, unit), m = integers(A), A.shape[1]
    rows = independent_columns(whole.T, PRIMES[0])
    if len(rows) == m:
        X, q = solve(whole[rows].T, np.eye(m, dtype=object))
        B = fractions(np.zeros(A.shape, int))
        B[rows] = fractions(X * unit, q)
        yield B


def versions(A: Array, B: Array, tidy: bool, floats: bool) -> Iterator[Array]:
    """Ways to write down the probes that were found, the most convenient first."""
    if not floats and A.shape[1] <= min(len(A), 32):
        yield from left_inverse(A)
    if tidy and not floats:
        yield np.array([[Fraction(x).limit_denominator(10**5) for x in row] for row in B], object)
    nearest = rounded(B)
    yield nearest if np.isfinite(nearest).all() else np.zeros(B.shape)
    if B.dtype == object and not floats:
        yield B


def best_probes(
    A: Matrix,
    gap: Quantity = GAP,
    time_limit: float = TIME_LIMIT,
    *,
    floats: bool = False,
    progress: bool = False,
) -> BestProbes:
    """Bracket α(A), the largest ‖w‖∞/‖w‖₁ with Aw = 0, which is also the least max |BᵀA − I| over all B.

    The search ends when upper ≤ (1 + gap)·lower or after `time_limit` seconds. The bracket is always true.
    The probes are `Fraction`s where that is tidier or needed, unless `floats` is set.

    >>> best_probes([[1, 0, 1], [0, 1, 1]]).upper
    Fraction(1, 3)
    """
    began, A, allowed = time.thread_time(), as_matrix(A, "A"), as_option(gap, "the gap")
    if not TIGHTEST * 0.999 <= allowed <= 1:
        raise BadInput(f"the gap must be between {TIGHTEST:g} and 1, but it is {gap}")
    if not time_limit >= 0:
        raise BadInput(f"the time limit must be at least 0 seconds, but it is {time_limit}")
    if not A.any():
        return BestProbes(
            Fraction(1), Fraction(1), np.zeros(A.shape), np.eye(1, A.shape[1], dtype=object)[0], 0, True
        )
    frame = whiten(A)
    search = Search(frame.Q, progress)
    # Proving the bounds afterwards takes about as long as the start did.
    search.deadline = began + time_limit - (time.thread_time() - began)
    tidy = A.size <= TINY and A.dtype.kind != "f"
    if search.lower:
        search.close(TIGHTEST / 100 if tidy else 0.7 * float(allowed))
    lower, kernel, distance = lower_side(A, frame, search.kernel, float(allowed))
    goal, tried = lower * (1 + allowed), []
    for B in versions(A, frame.probes(search.Y), tidy, floats):
        tried.append((worst_case(A, B, 1, goal or None, progress=progress).upper, B))
        if tried[-1][0] <= goal:
            break
    upper, B = min([*tried, (Fraction(1), np.zeros(A.shape))], key=lambda pair: pair[0])
    return BestProbes(lower, upper, B, kernel, distance, upper <= goal or upper * A.shape[1] < 1)
