"""Global search for m lines in R^d with small coherence, and for pairs A ≠ B that do better.

Each round anneals a batch of starts: symmetric under a random cyclic group, adapted from a neighbouring
cell, or mutated from the best so far. The most promising go on to tighter levels, and the winners to Newton.
"""

from collections.abc import Callable, Mapping

import numpy as np
from threadpoolctl import threadpool_limits

from ...recovery.arrays import Array
from .packings_descent import alpha_of, finished, polish, relax, unit_rows
from .packings_known import optimal_lines
from .packings_starts import adapted_starts, complement, leading_factor, mutants, symmetric_starts

Shape = tuple[int, int]


def welch_alpha(m: int, d: int) -> float:
    mu = float(np.sqrt((m - d) / (d * (m - 1))))
    return mu / (1 + mu)


def neighbours(m: int, d: int) -> list[Shape]:
    """The cells whose packings make good starts for (m, d); the last has the complementary dimension."""
    steps = [(1, 0), (2, 0), (3, 0), (4, 0), (-1, 0), (-2, 0), (0, 1), (0, -1)]
    steps += [(1, 1), (2, 1), (2, 2), (-1, -1), (-2, -2), (0, m - 2 * d)]
    return [(m + i, d + j) for i, j in steps if 1 < d + j < m + i and (i, j) != (0, 0)]


def room(alpha: float) -> float:
    """The scale of the landscape near α, which shrinks at both ends of (0, 1/2)."""
    return alpha * max(1 - 2 * alpha, 0.02)


def descend(
    starts: Array,
    target: float,
    depth: float,
    heat: float,
    rng: np.random.Generator,
    symmetrise: Callable[[Array], Array] | None = None,
) -> tuple[Array, Array]:
    """Race the starts at levels that rise from `depth` below `target`, in units of `room`.

    Returns the finalists and their estimated α, best first.
    """
    unit = room(target)
    noise = heat * unit * np.sqrt(depth / starts.shape[-1])
    x = unit_rows(starts) * np.sqrt(1 - target)
    with np.errstate(all="ignore"):  # a start that diverges gets infinite energy and drops out
        x, _, _ = relax(x, target - depth * unit, 260 if heat else 60, 0.85, noise, rng, symmetrise)
        x, energy, _ = relax(x, target - min(depth, 0.025) * unit, 70, 0.88, 0, rng)
        x = x[:, distinct(energy, max(4, len(energy) // 4))]
        x, energy, estimate = relax(x, target - min(depth, 0.006) * unit, 150, 0.94, 0, rng)
        x, estimate = x[:, distinct(energy, 4)], np.sort(estimate)[:4]
        if estimate[0] < target + 0.004 * unit:
            x, _, estimate = relax(x, min(target, estimate[0]) - 0.001 * unit, 300, 0.97, 0, rng)
    order = np.argsort(estimate)[: np.isfinite(estimate).sum()]
    return x[:, order], estimate[order]


def distinct(energy: Array, count: int) -> Array:
    """The indices of the lowest energies, with copies of one minimum put last."""
    order = np.argsort(energy)
    repeated = np.append(False, np.diff(energy[order]) < 2e-4 * energy[order][1:])
    return order[np.argsort(repeated, kind="stable")][:count]


def _batch_size(m: int) -> int:
    return int(np.clip(36_000 // m**2, 8, 96))


def log_uniform(low: float, high: float, rng: np.random.Generator) -> float:
    return float(low * (high / low) ** rng.random())


def search_lines(
    m: int, d: int, known: Mapping[Shape, Array], rounds: int, rng: np.random.Generator
) -> Array:
    """The best packing found in so many rounds, as unit rows. It is no worse than `known[m, d]`."""
    near = [known[shape] for shape in neighbours(m, d) if shape in known]
    sources = [complement(x) if x.shape == (m, m - d) and abs(m - 2 * d) > 1 else x for x in near]
    count = _batch_size(m)
    if (m, d) in known:
        best = known[m, d]
    else:
        x = unit_rows(rng.standard_normal((1, 4, m, d)))
        x, _, estimate = relax(x * np.sqrt(0.5), welch_alpha(m, d), 100, 0.7, 0, rng)
        best = polish(x[0, np.argmin(estimate)])
    seen = [alpha_of(best)]
    pool: list[tuple[float, Array]] = []  # the finalists of this cycle of eight rounds
    for turn in range(rounds):
        target, symmetrise = alpha_of(best), None
        if target < welch_alpha(m, d) + 1e-13:
            break
        depth, heat = log_uniform(0.01, 0.3, rng), float(rng.choice([0, 0.2, 0.5]))
        if turn % 8 == 0 and sources:
            starts = adapted_starts(m, d, sources, count, rng)
        elif turn % 8 in (5, 6) and pool:
            starts = mutants(np.stack([x for _, x in sorted(pool, key=lambda pair: pair[0])[:4]]), count, rng)
        elif turn % 8 == 7:
            starts, depth, pool = mutants(best[None], count, rng), log_uniform(0.001, 0.1, rng), []
        else:
            order = min(m, int(rng.choice([1, 1, 2, 3, 3, 3, 4, 4, 5, 6, 7, int(rng.integers(2, m + 1))])))
            starts, symmetrise = symmetric_starts(m, d, order, count, rng)
            depth, heat = (
                log_uniform(0.05, 0.4, rng),
                log_uniform(0.1, 0.4, rng) * min(d, 10 if order > 1 else 6),
            )
        (finalists,), estimates = descend(starts[None], target, depth, heat, rng, symmetrise)
        for lines, estimate in zip(finalists[:3], estimates, strict=False):
            pool.append((estimate, lines))
            if estimate < alpha_of(best) + 3e-4 * room(target) and np.abs(seen - estimate).min() > 4e-7:
                seen.append(estimate)
                best = min(best, finished(lines, alpha_of(best)), key=alpha_of)
    return best


def search_pairs(lines: Array, rounds: int, rng: np.random.Generator) -> tuple[float, Array]:
    """The same search with A and B free. Returns the least max |BAᵀ − I| found, and the stacked (A, B).

    Half the rounds pull the two sides apart from `lines`, and half start them at random.
    """
    m, d = lines.shape
    target, count = alpha_of(lines), _batch_size(m)
    best = np.stack([lines, lines]) * np.sqrt(1 - target)
    for turn in range(rounds):
        centres = rng.standard_normal((count, m, d)) if turn % 2 else mutants(lines[None], count, rng)
        apart = unit_rows(rng.standard_normal(centres.shape)) * rng.uniform(0, 0.7, (count, 1, 1))
        starts = np.stack([unit_rows(centres) + apart, unit_rows(centres) - apart])
        heat = log_uniform(0.03, 0.3, rng) * min(d, 6) if turn % 4 else 0
        target = pair_error(best)
        x, estimates = descend(starts, target, log_uniform(0.01, 0.3, rng), heat, rng)
        if len(estimates) and estimates[0] < target - 1e-6:
            x, estimate = x[:, :1], estimates[0]
            for gap in (3e-4, 1e-4, 3e-5, 1e-5, 3e-6):
                x, _, (estimate,) = relax(x, estimate - gap * room(target), 1000, 0.985, 0, rng)
            best = min(best, x[:, 0].astype(float), key=pair_error)
    return pair_error(best), best


def pair_error(sides: Array) -> float:
    return float(np.abs(sides[1] @ sides[0].T - np.eye(sides.shape[1])).max())


def search_cell(
    m: int, d: int, known: Mapping[Shape, Array], rounds: int, seed: int
) -> tuple[Array, Array | None]:
    """The best lines for one cell, and a stacked pair (A, B) if one does better than they do.

    The result depends on the arguments alone, so any process may compute it.
    """
    if (optimal := optimal_lines(m, d)) is not None:
        return optimal, None
    rng = np.random.default_rng([seed, m, d])
    with threadpool_limits(1):
        lines = search_lines(m, d, known, rounds, rng)
        error, pair = search_pairs(lines, rounds // 8, rng)
        if error < alpha_of(lines) - 1e-9:
            # An apparent win is most often a packing that the search with A = B missed.
            product = pair[1] @ pair[0].T
            start = leading_factor(product + product.T, d)
            (finalists,), _ = descend(np.stack([pair[0], pair[1], start])[None], error, 0.01, 0, rng)
            lines = min([lines, *map(polish, finalists)], key=alpha_of)
    return lines, pair if error < alpha_of(lines) - 1e-9 else None
