"""The independent checks of the closed forms: evaluate every input."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import comb

import numpy as np

from ..checker.errors import BadInput
from ..quantities import Quantity
from .arrays import Array, Matrix, as_problem, as_tolerance
from .digits import Digits, Factor
from .progress import progress_bar
from .sweep import Best, Sweep
from .thresholds import Thresholds
from .worst import Witness, WorstCase

LIMIT = 10**13  # evaluations, each of one probe on one input: some minutes


@dataclass(frozen=True, repr=False)
class EnumeratedWorstCase(WorstCase):
    count: int  # inputs evaluated, each by all m probes

    def __repr__(self) -> str:
        return f"{super().__repr__()}\nAll {self.count:,} inputs were evaluated."


@dataclass(frozen=True, repr=False)
class EnumeratedThresholds(Thresholds):
    count: int


def refuse_if_hopeless(m: int, k: int, binary: bool) -> int:
    """The number of inputs to evaluate, if that is within the limit."""
    inputs = comb(m, k) << (k - 1)
    if binary:
        inputs = term = 1
        for size in range(1, k + 1):
            term = term * (m - size + 1) // size
            inputs += term
    if inputs * m > LIMIT:
        count = f"{inputs:,}" if inputs < 10**24 else f"{Decimal(inputs):.2e}"
        raise BadInput(
            f"enumeration would need {count} inputs for each of {m:,} probes, past the limit of "
            f"{LIMIT:.0e} evaluations; the closed form gives the same answer without it"
        )
    return inputs


def row_blocks(A: Array, B: Array) -> Iterator[tuple[Digits, tuple[Array, Array]]]:
    """Exact blocks of rows of BᵀA, each with the place of its diagonal."""
    m = A.shape[1]
    factor = Factor(A, m)
    for run in factor.blocks(m):
        features = np.arange(m)[run]
        yield factor.times(B[:, run]), (np.arange(len(features)), features)


def exhaustive(
    A: Matrix, B: Matrix | None, k: int, eps: Quantity | None = None, *, progress: bool = False
) -> EnumeratedWorstCase:
    """The largest ‖BᵀAz − z‖∞ over all z with k entries ±1 and the rest 0, up to z → −z. Always exact.

    These are the corners of the k-sparse inputs in [−1, 1]^m, and the error is convex in z.

    >>> exhaustive([[1, 0, 1], [0, 1, 1]], None, 2).count
    6
    """
    A, B, k = as_problem(A, B, k)
    tolerance, m = as_tolerance(eps), A.shape[1]
    inputs = refuse_if_hopeless(m, k, binary=False)
    sweep, found = Sweep(m, k, signed=True), []
    with progress_bar(progress, inputs * m, "evaluations") as advance:
        for C, (each, features) in row_blocks(A, B):
            (best,) = sweep.best(C.minus_one((each, features)), np.zeros_like(each), advance)
            found.append(
                (Fraction(best.total, C.unit), Witness(int(features[best.row]), best.support, best.signs))
            )
    error, witness = max(found, key=lambda pair: pair[0])
    holds = None if tolerance is None else error < tolerance
    return EnumeratedWorstCase(error, error, witness, holds, sweep.count)


def exhaustive_thresholds(
    A: Matrix, B: Matrix | None, k: int, *, progress: bool = False
) -> EnumeratedThresholds:
    """`thresholds`, by evaluating every probe on every z in {0, 1}^m with at most k ones."""
    A, B, k = as_problem(A, B, k)
    m = A.shape[1]
    inputs = refuse_if_hopeless(m, k, binary=True)
    # For feature i, an input is a set of other features, with or without i itself.
    without = [Sweep(m - 1, size, signed=False) for size in range(1, min(k, m - 1) + 1)]
    beside, found = without[: k - 1], []
    with progress_bar(progress, (inputs - 2) * m, "evaluations") as advance:

        def extremes(entries: Digits, sweeps: list[Sweep], each: Array) -> list[Best]:
            nothing = [Best(row, 0, (), ()) for row in each]
            by_size = zip(nothing, *(sweep.best(entries, each, advance) for sweep in sweeps), strict=True)
            return [max(bests, key=lambda best: best.total) for bests in by_size]

        for C, (each, features) in row_blocks(A, B):
            off = np.arange(m) != features[:, None]
            others = [part[off].reshape(len(each), m - 1) for part in C.parts]
            highs = extremes(C.carried(others), without, each)
            lows = extremes(C.carried([-part for part in others]), beside, each)
            for i, gain, high, low in zip(
                features.tolist(), C.whole((each, features)), highs, lows, strict=True
            ):
                absent, present = ([j + (j >= i) for j in best.support] for best in (high, low))
                found.append((Fraction(gain - low.total - high.total, C.unit), i, [i, *present], absent))
    margin, feature, present, absent = min(found)
    count = 2 + sum(sweep.count for sweep in without + beside)
    separated = sum(row[0] > 0 for row in found)
    return EnumeratedThresholds(
        margin, margin, feature, tuple(sorted(present)), tuple(absent), separated, count
    )
