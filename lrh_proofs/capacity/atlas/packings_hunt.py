"""Search for a packing whose α is at most a goal that is known to be within reach.

Knowing the goal fixes the levels to work at, and shows early which candidates are not worth finishing.
"""

import time
from collections.abc import Mapping, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from ...recovery.arrays import Array
from .packings import Shape, distinct, log_uniform, room
from .packings_descent import alpha_of, finished, relax, unit_rows, wander
from .packings_known import optimal_lines
from .packings_starts import Symmetries, adapted_starts, complement, mutants, symmetric_starts

# ("cyclic", order), ("long", order), ("from", m, d) or ("complement", m, d): the last two adapt a packing.
Start = tuple[str, *tuple[int, ...]]
Scored = list[tuple[float, Array]]  # packings with their α, or an estimate of it
# How many hops in a row may fail, by the gap to the goal in units of `room`.
PATIENCE = [(0.001, 6), (0.005, 2), (0.015, 1), (np.inf, 0)]


def sources(m: int, d: int) -> dict[Start, float]:
    """The starts that adapt a nearby cell or its complement, with weights that favour the nearest."""
    weights: dict[Start, float] = {}
    for i in range(-3, 5):
        for j in range(-2, 3):
            if 1 < d + j < m + i:
                distance = abs(i) + abs(j) + abs(i - j)
                weights["from", m + i, d + j] = max(distance, 2) ** -1.5
                if abs(i) <= 1 >= abs(j):
                    weights["complement", m + i, m + i - d - j] = (2 + distance) ** -1.5
    return weights


def any_start(m: int, d: int, known: Mapping[Shape, Array], rng: np.random.Generator) -> Start:
    usable = {start: weight for start, weight in sources(m, d).items() if start[1:] in known}
    if usable and rng.random() < 0.4:
        weights = np.array(list(usable.values()))
        return list(usable)[rng.choice(len(usable), p=weights / weights.sum())]
    if rng.random() < 0.12:
        return "long", min(m, int(rng.integers(1, 7)))
    return "cyclic", min(m, int(rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 8, *rng.integers(7, 17, 2)])))


def _wandered(
    x: Array, goal: float, depth: float, vigour: float, steps: int, symmetries: Symmetries | None = None
) -> tuple[Array, Array]:
    """`wander` at `depth` below the goal. A vigour of 1 is the edge of chaos for a start with no symmetry."""
    gain = vigour * 0.4 / (depth + 0.02)
    return wander(unit_rows(x) * np.sqrt(1 - goal), goal - depth * room(goal), gain, steps, symmetries)


def _vigour(m: int, d: int, least: float, rng: np.random.Generator) -> float:
    """Crowded lines take more to dislodge."""
    return log_uniform(least, 0.8 * min(max(m / d, 1.7), 4), rng)


def _from_symmetry(m: int, d: int, order: int, length: int, goal: float, rng: np.random.Generator) -> Scored:
    """Try many actions of a cyclic group, and give more time and more copies to those that do best."""
    x, symmetries = symmetric_starts(m, d, order, 96 if order > 1 else 32, rng)
    depth = log_uniform(0.02, 0.2, rng) / length
    vigour = _vigour(m, d, 0.7, rng) * min(order, 4) ** 0.65
    found = []
    for steps, keep, copies, shake in (120, 32, 1, 0), (320, 8, 4, 0.3), (320, 32, 1, 0):
        x, energy = _wandered(x, goal, depth, vigour, steps * length, symmetries)
        best = np.argsort(energy)[:keep]
        found.append(x[best])
        best = best.repeat(copies)
        x, symmetries = x[best], symmetries and symmetries[best]
        x = x + rng.standard_normal(x.shape) * shake / np.sqrt(d)
    return _quenched(np.concatenate([found[0][:8], *found[1:]]), goal, depth, rng)


def _from_nearby(x: Array, goal: float, depth: float, rng: np.random.Generator) -> Scored:
    vigour = _vigour(x.shape[1], x.shape[2], 0.35, rng) * (rng.random() < 0.6)
    return _quenched(_wandered(x, goal, depth, vigour, 240 if vigour else 64)[0], goal, depth, rng)


def _quenched(x: Array, goal: float, depth: float, rng: np.random.Generator) -> Scored:
    """The best few, after descent at levels that rise to just under the goal."""
    unit = room(goal)
    x, energy, _ = relax(x[None], goal - min(depth, 0.025) * unit, 60, 0.88, 0, rng)
    level = goal - min(depth, 0.005) * unit
    x, _, estimate = relax(x[:, distinct(energy, 12)], level, 160, 0.95, 0, rng)
    if estimate.min() < goal + 0.002 * unit:
        x = x[:, distinct(estimate - level, 6)]
        x, _, estimate = relax(x, goal - min(depth, 0.0007) * unit, 450, 0.98, 0, rng)
    return [(estimate[i], x[0, i]) for i in np.argsort(estimate)[:4] if np.isfinite(estimate[i])]


def attempt(
    m: int, d: int, goal: float, start: Start, known: Mapping[Shape, Array], rng: np.random.Generator
) -> Scored:
    """Descend from one batch of starts, and hop from its best minima for as long as that pays.

    Returns the best few, best first. A score at or under the goal is exact.
    """
    match start:
        case (kind, n, dimension):
            lines = complement(known[n, dimension]) if kind == "complement" else known[n, dimension]
            starts = adapted_starts(m, d, [lines], 48, rng)
            found = _from_nearby(starts, goal, log_uniform(0.01, 0.3, rng), rng)
        case (kind, order):
            found = _from_symmetry(m, d, order, 5 if kind == "long" else 1, goal, rng)
    unit, gap, failures = room(goal), np.inf, 0
    pool: Scored = []
    seen = [np.inf]
    while True:
        for rank, (score, lines) in enumerate(found):
            if np.abs(np.subtract(seen, score)).min() < 1e-6 * unit:
                continue
            seen.append(score)
            # This near the goal, the estimates err by more than the minima differ.
            if score < goal or (rank < 2 and score < goal + min(gap + 3e-4, 1e-3) * unit):
                lines = finished(lines, goal + min(gap + 1e-4, 1e-3) * unit)
                if (score := alpha_of(lines)) <= goal:
                    return [(score, lines)]
            if all(abs(score - other) > 1e-8 for other, _ in pool):
                pool = sorted([*pool, (score, lines)], key=lambda pair: pair[0])[:4]
        if not pool:  # every start diverged
            return pool
        gap, before = (pool[0][0] - goal) / unit, gap
        failures = 0 if gap < 0.97 * before else failures + 1
        if failures >= next(hops for most, hops in PATIENCE if gap < most):
            return pool
        depth = log_uniform(0.01, 0.3, rng) if gap > 0.001 else log_uniform(0.001, 0.1, rng)
        found = _from_nearby(mutants(np.stack([x for _, x in pool]), 32, rng), goal, depth, rng)


def hunt(
    m: int,
    d: int,
    goal: float,
    known: Mapping[Shape, Array],
    favoured: Sequence[Start],
    turns: range,
    seed: int,
    until: float = np.inf,
) -> Array | None:
    """The best lines from one attempt a turn, or None if they gain nothing on `known[m, d]`.

    Three turns in four take a favoured start. It stops at the goal, or once `time.time()` is past `until`.
    """
    if (optimal := optimal_lines(m, d)) is not None:
        return optimal
    rng = np.random.default_rng([seed, m, d, turns.start])
    best, least = None, alpha_of(known[m, d]) if (m, d) in known else 1.0
    usable = [start for start in favoured if start[0] in ("cyclic", "long") or start[1:] in known]
    with threadpool_limits(1), np.errstate(all="ignore"):  # a start that diverges drops out
        for turn in turns:
            if usable and turn % 4 < 3:
                start = usable[(turn - turn // 4) % len(usable)]
            else:
                start = any_start(m, d, known, rng)
            for score, lines in attempt(m, d, goal, start, known, rng)[:1]:
                if score <= goal:
                    return lines
                if score < least - 1e-9 and alpha_of(lines := finished(lines, least)) < least:
                    best, least = lines, alpha_of(lines)
            if least <= goal or time.time() > until:
                break
    return best
