"""Packings that are known to be optimal, as unit rows."""

import math

import numpy as np

from ...recovery.arrays import Array
from ...recovery.constructions import lines_28
from .packings_descent import unit_rows


def from_signs(signs: Array, d: int) -> Array | None:
    """Lines with Gram matrix I + μ·signs, if the least eigenvalue of `signs` leaves rank d."""
    values, vectors = np.linalg.eigh(signs)
    if np.sum(values > values[0] + 1e-9) != d:
        return None
    return unit_rows(vectors[:, -d:] * np.sqrt(values[-d:] - values[0]))


def paley_signs(q: int) -> Array | None:
    """Paley's symmetric conference matrix of order q + 1, for q ≡ 1 mod 4 a prime or a prime's square."""
    p = math.isqrt(q) if math.isqrt(q) ** 2 == q else q
    if q % 4 != 1 or p < 3 or any(p % n == 0 for n in range(2, p)):
        return None
    # An element is x + y√r for a non-square r, and it is a square just when its norm is one modulo p.
    character = np.full(p, -1)
    character[np.arange(p) ** 2 % p] = 1
    character[0], r = 0, int(np.argmin(character))
    y, x = np.divmod(np.arange(q), p)
    x, y = x[:, None] - x, y[:, None] - y
    signs = 1 - np.eye(q + 1)
    signs[1:, 1:] = character[(x if q == p else x * x - r * y * y) % p]
    return signs


def equiangular_signs(m: int) -> list[Array]:
    """Sign patterns of equiangular tight frames of m lines, each with that of its complement."""
    found = [1 - np.eye(m), paley_signs(m - 1)]
    if m == 16:  # the rook's graph on a 4×4 board
        line = 1 - np.eye(4)
        found.append(1 - np.eye(16) - 2 * (np.kron(line, np.eye(4)) + np.kron(np.eye(4), line)))
    if m == 28:
        A = lines_28()[0]
        found.append(A.T @ A - 3 * np.eye(28))
    return [sign * signs for signs in found if signs is not None for sign in (1, -1)]


def optimal_lines(m: int, d: int) -> Array | None:
    """A regular polygon, an equiangular tight frame (a simplex is one) or a packing of Bukh and Cox."""
    if d == 2:
        angles = np.pi * np.arange(m) / m
        return np.column_stack([np.cos(angles), np.sin(angles)])
    patterns = equiangular_signs(m)
    # Bukh and Cox repeat each of the c(c+1)/2 equiangular lines of R^c equally often in the kernel.
    n = math.comb(m - d + 1, 2)
    if m - d in (2, 3, 7) and m % n == 0:
        blocks = np.ones((m // n, m // n))
        patterns += [np.eye(m) - np.kron(signs + np.eye(n), blocks) for signs in equiangular_signs(n)]
    return next((lines for signs in patterns if (lines := from_signs(signs, d)) is not None), None)
