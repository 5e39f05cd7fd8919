"""Looks for m lines in R^d that are far enough apart. Floats only propose: integers decide."""

import time
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from threadpoolctl import threadpool_limits

from ...recovery.arrays import Array
from ...recovery.digits import exact_product
from ..atlas.packings_descent import alpha_of, coherence, spread, unit_rows
from ..atlas.packings_known import optimal_lines
from ..atlas.packings_starts import mutants

# Shares of the coherence to aim for. A low level first lets the lines settle evenly, as slow cooling does.
LEVELS = (0.7, 0.82, 0.9, 0.95, 0.98, 0.995, 0.9995)
STEPS = 150


def tied_matrix(lines: Array, alpha: Fraction) -> Array | None:
    """A d×m matrix A of short binary numbers with every entry of AᵀA − I below α, checked exactly."""
    reached = alpha_of(lines.astype(float))
    if reached >= alpha + 1e-15:
        return None
    scaled = unit_rows(lines.astype(float)).T * np.sqrt(1 - reached)
    for bits in (10, 14, 18, 24, 36, 52):
        A: Array = np.ldexp(np.rint(np.ldexp(scaled, bits)), -bits)
        product, unit = exact_product(A, A)
        np.fill_diagonal(product, product.diagonal() - unit)
        if abs(product).max() < alpha * unit:
            return A
    return None


def attempts(m: int, d: int, alpha: Fraction, seed: int, deadline: float) -> Iterator[Array | None]:
    """Each start gives a matrix or None. They go on until the deadline, unless the best lines are known."""
    if (optimal := optimal_lines(m, d)) is not None:
        yield tied_matrix(optimal, alpha)
        return
    rng, mu = np.random.default_rng([seed, m, d]), float(alpha / (1 - alpha))
    best: Array | None = None
    least, steps = (0.0, 0.0), STEPS
    while time.monotonic() < deadline:
        # Every other start, on average, shakes the best lines so far.
        if best is not None and rng.random() < 0.5:
            lines, levels = mutants(best[None], 1, rng)[0], LEVELS[rng.integers(4) :]
        else:
            lines, levels = rng.standard_normal((m, d)), LEVELS
        lines = lines.astype(np.float32)
        with threadpool_limits(1):
            for share in levels:
                lines, estimate = spread(lines, share * mu, steps, deadline)
                # The estimate rises with the level, so one well above μ will not come back.
                if coherence(lines) < mu or estimate > 1.002 * mu:
                    break
        yield tied_matrix(lines, alpha)
        if (score := (-share, estimate)) < least:
            best, least = lines, score
        steps = min(steps + STEPS // 5, 8 * STEPS)
