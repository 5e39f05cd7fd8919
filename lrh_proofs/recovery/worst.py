"""The worst-case recovery error, by its closed form."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..quantities import Quantity
from ..wording import between, few
from .arrays import Array, Matrix, as_problem, as_tolerance
from .rows import Rows, size
from .survey import Survey


@dataclass(frozen=True)
class Witness:
    """The input with z[support] = signs and zeros elsewhere, and the feature that it misleads."""

    feature: int
    support: tuple[int, ...]
    signs: tuple[int, ...]

    def vector(self, m: int) -> Array:
        z = np.zeros(m, int)
        z[list(self.support)] = self.signs
        return z


@dataclass(frozen=True)
class WorstCase:
    """lower ≤ the largest error ≤ upper. The witness errs by exactly `lower`."""

    lower: Fraction
    upper: Fraction
    witness: Witness
    holds: bool | None  # whether the error is strictly below eps; None if no eps was given

    def __repr__(self) -> str:
        w = self.witness
        active = few([f"z[{j}] = {sign:+}" for j, sign in zip(w.support, w.signs, strict=True)])
        verdict = {True: "Recovery holds. ", False: "Recovery fails. ", None: ""}[self.holds]
        error = between(self.lower, self.upper)
        return f"{verdict}The worst-case error is {error},\n  on feature {w.feature}, at {active}."


def error_survey(A: Array, B: Array, levels: Sequence[int], progress: bool = False) -> Survey:
    """Each feature's worst error at each of these increasing sparsities."""

    def errors(rows: Rows) -> Array:
        sizes = np.column_stack([abs(rows.gains - rows.unit), abs(rows.values[0])])
        return np.cumsum(np.sort(sizes, axis=1)[:, ::-1], axis=1)[:, np.array(levels) - 1]

    return Survey(A, B, levels[-1], [size], errors, levels, progress)


def worst_of(survey: Survey, eps: Fraction | None) -> WorstCase:
    feature, lower, upper = survey.maximum(eps)
    (row,) = survey.exactly(np.array([feature]))
    entries = dict(zip(row.columns[0][0].tolist(), row.values[0][0], strict=True))
    entries[feature] = row.gains[0] - row.unit
    support = sorted(sorted(entries, key=lambda j: -abs(entries[j]))[: survey.k])
    witness = Witness(feature, tuple(support), tuple(-1 if entries[j] < 0 else 1 for j in support))
    return WorstCase(lower, upper, witness, None if eps is None else upper < eps)


def worst_case(
    A: Matrix, B: Matrix | None, k: int, eps: Quantity | None = None, *, progress: bool = False
) -> WorstCase:
    """The largest ‖BᵀAz − z‖∞ over k-sparse z in [−1, 1]^m.

    It is the largest sum of k sizes in a row of BᵀA − I. The bounds are equal for integer and rational input.
    For floats they can differ when many rows of a large matrix tie, but never so that eps lies between them.

    >>> worst_case([[1, 0, 1], [0, 1, 1]], None, 2).upper
    Fraction(2, 1)
    """
    A, B, k = as_problem(A, B, k)
    tolerance = as_tolerance(eps)
    return worst_of(error_survey(A, B, [k], progress), tolerance)
