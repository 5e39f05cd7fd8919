"""The best probes for a representation, bracketed from both sides."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..checker.errors import BadInput
from ..quantities import Quantity
from ..wording import between
from .arrays import Array, Matrix, as_matrix, as_option, fractions, integers, rounded
from .budget import Budget
from .chebyshev import Search
from .kernel import exact_kernel, peak_share
from .lengths import probes_by_length, welch_floor
from .linear import PRIMES, independent_columns, solve
from .rows import Rounded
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
    kernel: Array | None  # w with Aw = 0 and ‖w‖∞/‖w‖₁ ≥ lower; None if lower is 0 or the shape's
    kernel_distance: float  # 0 if `kernel` is exact; otherwise such a w lies this close to it
    converged: bool  # whether the gap was reached, or α is known to be 0
    seconds_needed: int | None = (
        None  # to form BᵀA, if there was no time to; `upper` is then from lengths alone
    )

    def __repr__(self) -> str:
        d, m = self.probes.shape
        alpha = "0" if self.independent else between(self.lower, self.upper)
        lines = [f"α(A) is {alpha}, for m = {m:,} features in d = {d:,} dimensions."]
        lines += ["The best probes err by min(1, kα) with k features active."]
        return "\n".join(lines + ["The search stopped before it reached the gap."] * (not self.converged))

    @property
    def independent(self) -> bool:
        """Whether α is exactly 0. A kernel vector would have ‖w‖∞/‖w‖₁ ≥ 1/m."""
        return bool(self.upper * self.probes.shape[1] < 1)


def lower_side(
    A: Array, frame: Whitening, w: Array, gap: float, budget: Budget, eliminate: bool
) -> tuple[Fraction, Array | None, float]:
    """A proved lower bound from the approximate kernel vector w, with the vector that shows it."""
    if not w.any():
        return Fraction(0), None, 0.0
    w = w / abs(w).max()
    # A few columns that cancel, such as a repeated one, are cheap to confirm exactly at any size.
    few = np.count_nonzero(abs(w) > 1e-12) <= 4
    if len(A) > EXACT_KERNEL and not few:
        distance = distance_to_kernel(frame, w)
        if distance < 1:
            spread, off = Fraction(math.fsum(abs(w))) * (1 + Fraction(1, 2**50)), Fraction(distance)
            lower = (1 - off) / (spread + off * (math.isqrt(len(w)) + 1))
            if lower * spread > 1 - max(gap, 1e-6) / 4:
                return lower, w, distance
    exact = exact_kernel(A, frame.Q, w, gap / 4, budget) if eliminate or few else None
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


def narrow(A: Array, gap: Fraction) -> bool:
    """Whether probes in float32, which are checked twice as fast, are worth a try."""
    return A.dtype == np.float32 and A.shape[1] > 4096 and gap >= 1e-4


def versions(A: Array, B: Array, tidy: bool, floats: bool, gap: Fraction) -> Iterator[Array]:
    """Ways to write down the probes that were found, the most convenient first."""
    if not floats and A.shape[1] <= min(len(A), 32):
        yield from left_inverse(A)
    if tidy and not floats:
        yield np.array([[Fraction(x).limit_denominator(10**5) for x in row] for row in B], object)
    nearest = rounded(B)
    if narrow(A, gap):
        with np.errstate(over="ignore"):
            short = nearest.astype(np.float32)
        if Rounded(A, short, np.float32).radius.max() < gap / 4:
            nearest = short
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

    The search ends when upper ≤ (1 + gap)·lower or in time to return after about `time_limit` seconds by
    the clock. The bracket is always true.
    The probes are `Fraction`s where that is tidier or needed, unless `floats` is set.

    >>> best_probes([[1, 0, 1], [0, 1, 1]]).upper
    Fraction(1, 3)
    """
    budget, A, allowed = Budget(time_limit), as_matrix(A, "A"), as_option(gap, "the gap")
    if not TIGHTEST * 0.999 <= allowed <= 1:
        raise BadInput(f"the gap must be between {TIGHTEST:g} and 1, but it is {gap}")
    if not A.any():
        return BestProbes(
            Fraction(1), Fraction(1), np.zeros(A.shape), np.eye(1, A.shape[1], dtype=object)[0], 0, True
        )
    d, m = A.shape
    # In float32 multiplications: to whiten A and prove a lower side, and to form one product BᵀA.
    groundwork, product = (14 * m + 40 * d) * d * d, m * m * (d + 40)
    proof = product * (1 if narrow(A, allowed) else 2)
    complete, tidy = budget.allows(groundwork + product + proof), A.size <= TINY and A.dtype.kind != "f"
    lower, kernel, distance = Fraction(0), None, 0.0
    if not complete:
        upper, B = probes_by_length(A)
    if budget.allows(groundwork):
        frame = whiten(A)
        # An exact kernel vector needs elimination on long integers. Dependent rows leave no other proof.
        elimination, afterwards = 600 * d**3, groundwork / 2 + proof * complete
        eliminate = d <= EXACT_KERNEL or budget.allows(afterwards + elimination)
        end = budget.deadline - budget.seconds(
            afterwards + elimination * (eliminate and frame.T.shape != (d, d))
        )
        search = Search(frame.Q, progress, math.inf if complete else (time.monotonic() + end) / 2)
        search.deadline = end
        if search.lower:
            search.close(TIGHTEST / 100 if tidy else 0.7 * float(allowed))
        lower, kernel, distance = lower_side(A, frame, search.kernel, float(allowed), budget, eliminate)
    if m * d > 10**5 and lower < welch_floor(m, d):  # smaller ones keep their vector, for a certificate
        lower, kernel, distance = welch_floor(m, d), None, 0.0
    if not complete:
        needed = math.ceil(1.2 * budget.seconds(groundwork + product + proof))
        return BestProbes(lower, upper, B, kernel, distance, upper <= lower * (1 + allowed), needed)
    goal, tried = lower * (1 + allowed), []
    for B in versions(A, frame.probes(search.Y), tidy, floats, allowed):
        tried.append((worst_case(A, B, 1, goal or None, progress=progress).upper, B))
        if tried[-1][0] <= goal:
            break
    upper, B = min([*tried, (Fraction(1), np.zeros(A.shape))], key=lambda pair: pair[0])
    B = rounded(B) if B.dtype == np.float32 else B
    return BestProbes(lower, upper, B, kernel, distance, upper <= goal or upper * A.shape[1] < 1)
