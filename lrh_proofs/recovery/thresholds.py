"""Whether a threshold on each probe tells binary features apart, as Theorem A.1 supposes."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..wording import between, few
from .arrays import Array, Matrix, as_problem
from .rows import Rows, negative_part, positive_part
from .survey import Survey


@dataclass(frozen=True)
class Thresholds:
    """A probe's margin is its least reading with its feature present, less its greatest with it absent."""

    lower: Fraction  # bounds on the least margin
    upper: Fraction
    feature: int  # a probe whose margin is exactly `upper`,
    present: tuple[int, ...]  # between these two sets of active features
    absent: tuple[int, ...]
    separated: int  # how many features have a threshold

    @property
    def holds(self) -> bool:
        return self.lower > 0

    def __repr__(self) -> str:
        present, absent = (few(list(map(str, active))) for active in (self.present, self.absent))
        return (
            f"Thresholds {'exist' if self.holds else 'do not exist'}: {self.separated:,} features have one.\n"
            f"The least margin is {between(self.lower, self.upper)}: "
            f"probe {self.feature} on {{{present}}} against {{{absent}}}."
        )


def thresholds(A: Matrix, B: Matrix | None, k: int, *, progress: bool = False) -> Thresholds:
    """Decide whether some t has (BᵀAz)_i > t_i exactly when z_i = 1, for all k-sparse z in {0, 1}^m.

    It does iff in each row of BᵀA the k largest positive and the k − 1 largest negative sizes off the
    diagonal sum to less than the diagonal entry.
    """
    A, B, k = as_problem(A, B, k)

    def overlap(rows: Rows) -> Array:
        raised, lowered = positive_part(rows.values[0]), negative_part(rows.values[1][:, : k - 1])
        return np.asarray(raised.sum(axis=1) + lowered.sum(axis=1) - rows.gains)[:, None]

    survey = Survey(A, B, k, [positive_part, negative_part], overlap, [2 * k], progress)
    separated = int(survey.below(Fraction(0)).sum())
    feature, least, most = survey.maximum(Fraction(0))
    (row,) = survey.exactly(np.array([feature]))
    absent = row.columns[0][0][row.values[0][0] > 0].tolist()
    present = [feature, *row.columns[1][0][row.values[1][0] < 0][: k - 1].tolist()]
    return Thresholds(-most, -least, feature, tuple(sorted(present)), tuple(sorted(absent)), separated)
