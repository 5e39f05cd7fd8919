"""Whether given matrices meet the guarantee and, beyond yes or no, why not."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..checker.errors import BadInput
from ..quantities import Quantity
from ..recovery.arrays import Array, Matrix, as_problem, as_tolerance, nearest_float, normalised
from ..recovery.worst import WorstCase, error_survey, worst_of
from ..wording import shown
from .bounds import best_error, neurons, sparsity

REFERENCE = Fraction(1, 2)  # stands in for ε when none is given: below it, rounding recovers binary features


@dataclass(frozen=True)
class Shape:
    """What `lrh bounds` says of all dictionaries with this m and d."""

    fault: str | None  # "shape", "matrices" or "open"; None if these matrices meet ε
    neurons_needed: int
    neurons_enough: int
    largest_k: int  # none of this shape meets ε at a larger k


@dataclass(frozen=True)
class Typical:
    """Root-mean-square error on random supports and signs, with each probe scaled to unit gain."""

    error: float
    floor: float
    dead: int  # features with gain 0, which are left out


@dataclass(frozen=True)
class Cosine:
    part: str  # of Proposition 4.3
    value: float
    bound: float
    vacuous: bool


@dataclass(frozen=True)
class Diagnosis:
    m: int
    d: int
    k: int
    eps: Fraction  # as given, or REFERENCE
    worst: WorstCase
    shape: Shape | None  # None if ε has more digits than `lrh bounds` takes
    best: tuple[Fraction, Fraction]  # bounds on the least worst-case error of any matrices of this shape
    levels: list[int]  # 1, 2, 4, …, k
    errors: Array  # features × levels, in floating point
    meets: Array  # features × levels, decided exactly
    gains: Array
    rivals: Array  # the other feature that each probe reads most strongly,
    interference: Array  # and how strongly
    pairs: list[tuple[int, int, float]]  # the worst of those, as (probe, feature, interference)
    typical: Typical
    gamma: float | None  # these two only if recovery holds with ε < 1
    cosines: list[Cosine]

    def __repr__(self) -> str:
        within = f"{self.meets[:, -1].sum():,} of {self.m:,} features are within ε = {shown(self.eps)}"
        lines = [f"m = {self.m:,}, d = {self.d:,}, k = {self.k}: {within}.", repr(self.worst)]
        return "\n".join(
            lines + ([f"At fault: {self.shape.fault}."] if self.shape and self.shape.fault else [])
        )


def shape_of(m: int, d: int, k: int, eps: Fraction, holds: bool, asked: bool) -> Shape | None:
    try:
        needed, allowed = neurons(m, k, eps), sparsity(m, d, eps)
    except BadInput:
        return None
    fault = None if holds else "shape" if d < needed.lower else "matrices" if d >= needed.upper else "open"
    if not asked and fault != "shape":  # matrices are not to blame for missing an ε that nobody asked of them
        fault = None
    return Shape(fault, int(needed.lower), int(needed.upper), int(allowed.upper))


def typical_error(A: Array, B: Array, k: int, alive: Array) -> Typical:
    """With unit gains, a random input gives mean square error k‖C − I‖_F²/m².

    A matrix of trace m and rank d has ‖C‖_F² ≥ m²/d, which puts the floor at k(m − d)/(dm).
    """
    (d, count), m = A.shape, int(alive.sum())
    if not m:
        return Typical(math.nan, math.nan, count)
    dtype = np.float32 if count > 4096 and np.result_type(A, B) == np.float32 else np.float64
    (F, exponents), (G, _) = (normalised(M if m == count else M[:, alive], dtype) for M in (A, B))
    with np.errstate(all="ignore"):
        np.ldexp(F, exponents - exponents.max(), out=F)
        G /= np.einsum("ij,ij->j", G, F)
        # The d×d route cancels badly near perfect recovery, which needs m close to d.
        squares = (
            np.linalg.norm(G.T @ F - np.eye(m)) ** 2
            if m <= 2 * d
            else np.sum((F @ F.T) * (G @ G.T), dtype=float) - m
        )
    error = math.sqrt(min(k, m) * max(squares, 0)) / m if np.isfinite(squares) else math.inf
    return Typical(error, math.sqrt(min(k, m) * max(m - d, 0) / (d * m)), count - m)


def geometry(A: Array, B: Array, eps: float) -> tuple[float, list[Cosine]]:
    """γ, and the cosines beside the bounds of Proposition 4.3. Recovery implies that no column is zero."""
    directions, gamma = [], np.float64(1)
    with np.errstate(all="ignore"):
        for M in (A,) if B is A else (A, B):
            F, exponents = normalised(M)
            lengths = np.linalg.norm(F, axis=0)
            directions.append(F / lengths)
            gamma = max(gamma, np.ldexp(lengths, exponents).max())
        aligned = float((1 - eps) / gamma**2)
        apart = float(eps * gamma**2 / np.float64(1 - eps)) + math.sqrt(1 - aligned**2)
    closest = [float(abs(error_survey(U, U, [1]).strongest).max()) for U in directions]
    least = float(np.einsum("ij,ij->j", directions[0], directions[-1]).min())
    return float(gamma), [
        Cosine("i", least, aligned, False),
        Cosine("ii", closest[0], apart, apart >= 1),
        Cosine("iii", closest[-1], apart, apart >= 1),
    ]


def worst_pairs(rivals: Array, interference: Array, symmetric: bool) -> list[tuple[int, int, float]]:
    pairs: list[tuple[int, int, float]] = []
    for i in np.argsort(-abs(interference), kind="stable")[:6].tolist():
        j = int(rivals[i])
        if interference[i] and not (symmetric and any(pair[:2] == (j, i) for pair in pairs)):
            pairs.append((i, j, float(interference[i])))
    return pairs[:3]


def diagnose(
    A: Matrix, B: Matrix | None, k: int, eps: Quantity | None = None, *, progress: bool = False
) -> Diagnosis:
    """Everything that `lrh verify` prints, from one pass over BᵀA."""
    A, B, k = as_problem(A, B, k)
    (d, m), asked = A.shape, as_tolerance(eps)
    tolerance = asked or REFERENCE
    levels = [*(2**n for n in range((k - 1).bit_length())), k]
    survey = error_survey(A, B, levels, progress)
    # Rows that could overflow have no estimate yet.
    survey.sharpen(lambda: np.isinf(survey.upper[:, 0]))
    meets, worst = survey.below(tolerance), worst_of(survey, asked)
    holds = bool(meets[:, -1].all())
    gamma, cosines = geometry(A, B, nearest_float(tolerance)) if holds and tolerance < 1 else (None, [])
    return Diagnosis(
        m=m,
        d=d,
        k=k,
        eps=tolerance,
        worst=worst,
        shape=shape_of(m, d, k, tolerance, holds, asked is not None),
        best=best_error(m, d, k),
        levels=levels,
        errors=survey.estimate,
        meets=meets,
        gains=survey.gains,
        rivals=survey.rivals,
        interference=survey.strongest,
        pairs=worst_pairs(survey.rivals, survey.strongest, B is A),
        typical=typical_error(A, B, k, survey.gains != 0),
        gamma=gamma,
        cosines=cosines,
    )
