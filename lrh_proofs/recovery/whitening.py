"""A change of basis T that makes the rows of A orthonormal. It changes no error, since B absorbs it."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .arrays import Array, fractions, integers, normalised
from .digits import exact_product
from .linear import PRIMES, independent_columns

EXACT = 2**17  # entries, up to which an ill-conditioned matrix is whitened in exact arithmetic
WELL = 1e-8  # a ratio of squared singular values at which float64 loses nothing that matters
RESOLVED = 1e-12  # and one below which it is mostly rounding


@dataclass(frozen=True)
class Whitening:
    """Q ≈ F·T has orthonormal columns, where F ≈ Aᵀ·diag(2^−exponents). T holds floats or `Fraction`s."""

    F: Array
    exponents: Array
    T: Array
    Q: Array

    def probes(self, Y: Array) -> Array:
        """B with BᵀA ≈ Y·Qᵀ, in floats if they can hold it."""
        if self.T.dtype != object and abs(self.exponents).max() < 900:
            return np.asarray(np.ldexp(self.T @ Y.T, -self.exponents[:, None]))
        return np.asarray(fractions(*exact_product(Y.T, self.T.T)) * powers(-self.exponents)[:, None])


def powers(exponents: Array) -> Array:
    return np.array([Fraction(2) ** e for e in exponents.tolist()], object)


def whiten(A: Array) -> Whitening:
    F, exponents = normalised(A.T)
    values, vectors = np.linalg.eigh(F.T @ F)
    if values[0] <= WELL * values[-1] and A.size <= EXACT:
        return whiten_exactly(A, F, exponents)
    T = vectors / np.sqrt(np.maximum(values, RESOLVED * values[-1]))
    Q = F @ T
    if values[0] < RESOLVED * values[-1]:
        # A second round sees singular values down to 10^-10, such as centring in float32 leaves.
        values, vectors = np.linalg.eigh(Q.T @ Q)
        T = T @ (vectors[:, values > WELL] / np.sqrt(values[values > WELL]))
        Q = F @ T
    again = np.linalg.inv(np.linalg.cholesky(Q.T @ Q)).T
    return Whitening(F, exponents, T @ again, Q @ again)


def whiten_exactly(A: Array, F: Array, exponents: Array) -> Whitening:
    """Drop the dependent rows. Then each round, multiplied out exactly, uncovers six more decimal digits."""
    rows = max((independent_columns(integers(A)[0].T, prime) for prime in PRIMES[:2]), key=len)
    rows = rows or [int(abs(F).max(axis=0).argmax())]
    scaled, scaled_unit = integers(fractions(A) * powers(-exponents)[:, None])
    Q, T, T_unit = F[:, rows], np.eye(len(A), dtype=int)[:, rows], 1
    while abs(Q.T @ Q - np.eye(len(rows))).max() > 1e-12:
        values, vectors = np.linalg.eigh(Q.T @ Q)
        T, unit = exact_product(vectors / np.sqrt(np.maximum(values, RESOLVED * values[-1])), T.T)
        T_unit *= unit
        product, unit = exact_product(T, scaled)
        Q = (product / (unit * scaled_unit * T_unit)).astype(np.float64)
    return Whitening(F, exponents, fractions(T, T_unit), Q)


def distance_to_kernel(frame: Whitening, w: Array) -> float:
    """A proved bound on the Euclidean distance from w to the kernel of A; infinite if none is found.

    With G the exact product of T and the scaled A, the distance is at most ‖Gw‖/σ_min(G). The computed G is
    within `blur` of it in norm, and every inner product errs by at most γ times the product of the norms.
    """
    (m, d), norm = frame.F.shape, np.linalg.norm
    if frame.T.dtype == object or frame.T.shape != (d, d):
        return math.inf
    G, gamma = frame.F @ frame.T, (m + d + 2) * 2.0**-52
    blur = (d + 2) * 2.0**-52 * norm(frame.F) * norm(frame.T)
    if blur + norm(G.T @ G - np.eye(d)) + gamma * norm(G) ** 2 > 1 / 4:
        return math.inf
    # Now σ_min ≥ 3/4, and the factor 2 also covers the rounding of these norms.
    return 2 * float(norm(w @ G) + (gamma * norm(G) + blur) * norm(w))
