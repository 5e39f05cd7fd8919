"""Batches of starting points for the packing search."""

from collections.abc import Callable

import numpy as np

from ...recovery.arrays import Array
from .packings_descent import unit_rows


def leading_factor(grams: Array, d: int) -> Array:
    """Rows whose Gram matrix projects on the d leading eigenvectors."""
    vectors: Array = np.linalg.eigh(grams)[1]
    return vectors[..., -d:]


def signed_permutation(m: int, order: int, rng: np.random.Generator) -> Array:
    """A random signed permutation matrix P with P^order = ±I, most of whose cycles have full length."""
    twist = -1 if order % 2 == 0 and rng.random() < 0.35 else 1
    # A cycle of n lines closes with a sign s such that s^(order/n) is the twist.
    short = [
        (n, s) for n in range(1, order) for s in (1, -1) if order % n == 0 and s ** (order // n) == twist
    ]
    cycles = [(order, twist)] * max(1, m // order + 1 - int(rng.geometric(min(0.75, order / 6))))
    while left := m - sum(n for n, _ in cycles):
        fitting = [cycle for cycle in short or [(order, twist)] if cycle[0] <= left]
        if not fitting:
            return signed_permutation(m, order, rng)
        cycles.append(fitting[max(rng.integers(len(fitting), size=2))])
    matrix, at = np.zeros((m, m), np.float32), 0
    for n, sign in cycles:
        matrix[at + np.arange(n), at + (np.arange(n) + 1) % n] = 1
        matrix[at] *= sign
        at += n
    return matrix


def symmetric_starts(
    m: int, d: int, order: int, count: int, rng: np.random.Generator
) -> tuple[Array, Callable[[Array], Array] | None]:
    """Starts X with PX = XR for a signed permutation P and a rotation R, and the projection on such X.

    A symmetry divides the number of unknowns by its order, and most record packings have one.
    """
    moves = np.stack([signed_permutation(m, order, rng) for _ in range(count)])

    def average(x: Array, right: Array) -> Array:
        total = x
        for _ in range(order - 1):
            total = x + moves @ total @ right
        return total / order

    grams = rng.standard_normal((count, m, m), dtype=np.float32)
    x = leading_factor(average(grams + grams.mT, moves.mT.copy()), d)
    turns = x.mT @ moves.mT @ x
    # There is no such R where the cut at d splits a plane of rotation.
    whole = np.abs(turns @ turns.mT - np.eye(d)).max(axis=(1, 2)) < 1e-3
    whole &= np.linalg.norm(x, axis=2).min(axis=1) > 1e-3
    if not whole.any():
        return rng.standard_normal(x.shape), None
    moves, turns = moves[whole], turns[whole]
    return x[whole], lambda y: average(y, turns)


def adapted_starts(m: int, d: int, sources: list[Array], count: int, rng: np.random.Generator) -> Array:
    """Starts made from other packings by deleting or adding lines and changing the dimension."""
    grams = 0.003 * rng.standard_normal((count, m, m))
    for gram in grams:
        lines = sources[rng.integers(len(sources))]
        n, dimension = lines.shape
        if n < m and dimension >= d:
            lines = np.vstack([lines, unit_rows(rng.standard_normal((m - n, dimension)))])
        lines = lines[rng.permutation(len(lines))[:m]]
        kept = len(lines)
        gram[:kept, :kept] += lines @ lines.T
        gram[kept:] += np.eye(m)[kept:] + 0.1 * rng.standard_normal((m - kept, m))
        if (n, dimension) == (m, m - d) and abs(dimension - d) > 1:
            gram *= -1  # the orthogonal complement
    return leading_factor(grams, d)


def mutants(parents: Array, count: int, rng: np.random.Generator) -> Array:
    """Copies of the parents with a few lines drawn afresh, and all of them shaken."""
    x = unit_rows(parents[rng.integers(len(parents), size=count)])
    _, m, d = x.shape
    fresh = unit_rows(rng.standard_normal(x.shape))
    redrawn = rng.random((count, m, 1)) < rng.uniform(0, 3 / m, (count, 1, 1))
    shake = rng.uniform(0, 0.7, (count, 1, 1)) ** 2 * min(1, 3 * d / m)
    return np.where(redrawn, fresh, x + shake * fresh)
