"""Local minimisation of the largest entry of |BAᵀ − I|. In these modules a feature is a row: A is m×d.

`relax` moves a whole batch of starts at once, in single precision, to lessen the squared excess of the
entries over a level, and `wander` moves them from one minimum to the next. `polish` takes one of them to
full precision by Newton's method. `spread` is L-BFGS on the same excess for one packing, which suits sizes
too large for the others.
"""

import time
from collections import deque
from collections.abc import Callable

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve, qr

from ...recovery.arrays import Array

SIDES = np.array([1.0, -1.0])[:, None, None]


def unit_rows(x: Array) -> Array:
    unit: Array = x / (np.linalg.norm(x, axis=-1, keepdims=True) + 1e-30)
    return unit


def coherence(lines: Array) -> float:
    """The largest |cosine| between two rows."""
    unit = lines / np.linalg.norm(lines, axis=1, keepdims=True)
    return float(np.abs(unit @ unit.T - np.eye(len(unit))).max())


def alpha_of(lines: Array) -> float:
    """The error per active feature when the probes are the best multiples of the rows themselves."""
    mu = coherence(lines)
    return mu / (1 + mu)


def excess(a: Array, b: Array, level: Array | float) -> Array:
    """For each pair in a batch, the signed amounts by which the entries of BAᵀ − I pass ±level."""
    error: Array = b @ np.ascontiguousarray(a.swapaxes(1, 2))
    error.reshape(len(a), -1)[:, :: a.shape[1] + 1] -= 1
    error -= error.clip(-level, level)
    return error


def relax(
    sides: Array,
    level: float,
    steps: int,
    momentum: float,
    heat: float,
    rng: np.random.Generator,
    symmetrise: Callable[[Array], Array] | None = None,
) -> tuple[Array, Array, Array]:
    """Heavy-ball descent under noise that cools from `heat` to 0.

    `sides` has shape (1, batch, m, d) for A = B and (2, batch, m, d) otherwise. Returns the new sides,
    their squared excess, and the level at which that would vanish, extrapolated to first order.
    """
    x = sides.astype(np.float32)
    m, d = x.shape[2:]
    level = float(level)
    # The curvature is at most 2(1 − level)·m/d for a tight frame, and far less when few lines touch.
    rate = max(1.1 * d / m / (1 - level), 1 / d)
    velocity, force = np.zeros_like(x), np.empty_like(x)
    # Windows of one buffer are random enough, and drawing numbers would cost more than the step.
    noise = rng.standard_normal(2 * x.size if heat else 0, dtype=np.float32)
    hot = int(0.8 * steps) if heat else 0
    for step in range(steps):
        over = excess(x[0], x[-1], level)
        np.matmul(over, x[0], out=force[-1])
        if len(x) == 2:
            np.matmul(over.swapaxes(1, 2), x[1], out=force[0])
        force *= rate * min(1, (step + 2) / 12)  # a start can be far from tight
        velocity *= momentum
        velocity -= force
        if step < hot and step % 8 == 0:
            start = rng.integers(x.size)
            velocity += noise[start : start + x.size].reshape(x.shape) * float(heat * (1 - 0.6 * step / hot))
            if symmetrise:
                x, velocity = symmetrise(x), symmetrise(velocity)
        x += velocity
    over = excess(x[0], x[-1], level).reshape(x.shape[1], -1)
    energy = np.vecdot(over, over).astype(float)
    estimate = level + energy / (np.abs(over).sum(axis=1) + 1e-30)
    return x, np.nan_to_num(energy, nan=np.inf), np.nan_to_num(estimate, nan=np.inf)


def wander(
    starts: Array, level: float, gain: float, steps: int, symmetrise: Callable[[Array], Array] | None = None
) -> tuple[Array, Array]:
    """Descent with A = B in which each entry remembers its excess, as in the method of multipliers.

    The remembered excess builds up to about `gain` times the present one. That buckles a poor minimum and
    spares a good one, so the path is chaotic until it meets one. Returns the point of least squared
    excess on each path after its first quarter, and that excess.
    """
    x = starts.astype(np.float32)
    count, m, d = x.shape
    level, identity = float(level), np.eye(m, dtype=np.float32)
    rate = 0.8 * d / m / (1 - level)
    memory, velocity = np.zeros((count, m, m), np.float32), np.zeros_like(x)
    best, least = x.copy(), np.full(count, np.inf)
    for step in range(steps):
        if symmetrise and step % 16 == 0:
            x = symmetrise(x)
        over = x @ x.mT.copy()
        over -= identity
        if step % 8 == 7 and 4 * step > steps:
            plain = (over - over.clip(-level, level)).reshape(count, -1)
            energy = np.vecdot(plain, plain)
            lower = energy < least
            best[lower], least[lower] = x[lower], energy[lower]
        over += memory
        over -= over.clip(-level, level)
        velocity *= 0.7
        velocity -= over @ x * (rate * min(1, (step + 2) / 12))
        x += velocity
        if step > 10:
            now = gain * (1.3 - 0.6 * step / steps)
            over *= 0.15 * now / (1 + now)
            memory *= 0.85
            memory += over
    return best, least


def spread(lines: Array, level: float, steps: int, deadline: float = np.inf) -> tuple[Array, float]:
    """L-BFGS on the squared excess of the |cosines| over a level, in the precision of `lines`.

    Returns unit rows, and the level at which the excess would vanish, extrapolated to first order.
    """

    def measured(x: Array) -> tuple[float, Array, Array]:
        lengths = np.sqrt(np.vecdot(x, x))[:, None]
        unit = x / lengths
        over = excess(unit[None], unit[None], level)[0]
        pull = over @ unit
        return float(np.vdot(over, over)) / 4, (pull - unit * np.vecdot(pull, unit)[:, None]) / lengths, over

    x, level = unit_rows(lines), float(level)
    energy, gradient, over = measured(x)
    history: deque[tuple[Array, Array, float]] = deque(
        maxlen=8
    )  # a step, its change of gradient, their product
    for _ in range(steps):
        if not energy or time.monotonic() > deadline:
            break
        step, weights = -gradient, []
        for s, y, sy in reversed(history):
            weights.append(np.vdot(s, step) / sy)
            step -= weights[-1] * y
        step *= history[-1][2] / np.vdot(history[-1][1], history[-1][1]) if history else 0.2
        for (s, y, sy), weight in zip(history, reversed(weights), strict=True):
            step += (weight - np.vdot(y, step) / sy) * s
        for _ in range(12):
            if (tried := measured(x + step))[0] < energy + 1e-4 * np.vdot(gradient, step):
                break
            step /= 2
        else:
            break
        if (sy := float(np.vdot(step, tried[1] - gradient))) > 1e-30:
            history.append((step, tried[1] - gradient, sy))
        x, (energy, gradient, over) = x + step, tried
    return unit_rows(x), level + 4 * energy / (float(np.abs(over).sum()) + 1e-30)


def polish(lines: Array, give_up_above: float = 1.0) -> Array:
    """The nearby local minimum with A = B, as unit rows, by Mehrotra's primal-dual Newton method.

    The problem is to minimise the level subject to slack = level ∓ (XXᵀ − I) ≥ 0. It stops early once
    the minimum is seen to lie above `give_up_above`.
    """
    m = len(lines)
    # Rotating to triangular form removes the rotations from the unknowns.
    _, triangle, order = qr(unit_rows(lines.astype(float)).T, mode="economic", pivoting=True)
    best, least = triangle.T, alpha_of(triangle.T)
    x, level, damping = best * np.sqrt(1 - least), least + 1e-4, 1e-6
    slack = level - SIDES * (x @ x.T - np.eye(m))
    dual = 2 / slack / np.sum(1 / slack)
    for _ in range(80):
        gap = np.vdot(slack, dual) / 2
        if gap < 1e-14 or not damping < 1e6 or (gap < 1e-4 and level - 10 * gap > give_up_above):
            break
        residual = level - SIDES * (x @ x.T - np.eye(m)) - slack
        direction, damping = _newton_system(x, slack, dual, residual, damping)
        _, _, d_slack, d_dual = direction(np.zeros_like(slack))
        reached = (
            np.vdot(slack + _stride(slack, d_slack) * d_slack, dual + _stride(dual, d_dual) * d_dual) / 2
        )
        # Closing the gap faster than the curvature error would jam the slacks at zero.
        aim = max(gap * max((reached / gap) ** 2, 0.01), min(gap, np.vdot(np.abs(residual), dual)))
        d_x, d_level, d_slack, d_dual = direction(
            2 * aim / slack.size - d_slack * d_dual * (reached < gap / 2)
        )
        stride = min(_stride(slack, d_slack), 0.05 / (np.abs(d_x).max() + 1e-300))
        x, level, slack = x + stride * d_x, level + stride * d_level, slack + stride * d_slack
        dual = dual + _stride(dual, d_dual) * d_dual
        if (alpha := alpha_of(x)) < least:
            best, least = x, alpha
    return unit_rows(best[np.argsort(order)])


def finished(lines: Array, give_up_above: float) -> Array:
    """Newton runs out of steps in a long flat valley, so this polishes for as long as that gains."""
    for _ in range(6):
        before, lines = alpha_of(lines), polish(lines, give_up_above)
        if alpha_of(lines) > min(before - 1e-11, give_up_above + 1e-5):
            break
    return lines


def _stride(values: Array, change: Array) -> float:
    """The longest step, up to 1, that keeps the values safely positive."""
    return 0.99 / max(0.99, float((-change / values).max()))


def _newton_system(
    x: Array, slack: Array, dual: Array, residual: Array, damping: float
) -> tuple[Callable[[Array], tuple[Array, float, Array, Array]], float]:
    """Factor Newton's equations, damped until they are definite. Returns the map from the products
    slack·dual to aim for to the changes of (x, level, slack, dual), and the damping to try next."""
    m, d = x.shape
    rows, columns = np.tril_indices(m, 0, d)
    n, weight = len(rows), dual / slack
    both = weight[0] + weight[1]
    blocks = both[:, None, :, None] * x.T[None, :, :, None] * x[:, None, None, :]
    blocks[np.arange(m), :, np.arange(m), :] += (both[:, None, :] * x.T) @ x
    blocks[:, np.arange(d), :, np.arange(d)] += dual[0] - dual[1]
    free = rows * d + columns
    hessian = np.empty((n + 1, n + 1))
    hessian[:n, :n] = blocks.reshape(m * d, m * d).take(free, axis=0).take(free, axis=1)
    hessian[n, :n] = hessian[:n, n] = ((weight[1] - weight[0]) @ x)[rows, columns]
    hessian[n, n] = both.sum() / 2
    diagonal = hessian.diagonal() * (1 + 1e-14)
    while True:
        np.fill_diagonal(hessian, diagonal + damping)
        try:
            factor = cho_factor(hessian.T, lower=True, check_finite=False)
            break
        except LinAlgError:
            damping *= 8

    def direction(products: Array) -> tuple[Array, float, Array, Array]:
        pull = products / slack - weight * residual
        right = np.append(((pull[1] - pull[0]) @ x)[rows, columns], pull.sum() / 2 - 1)
        step = cho_solve(factor, right, check_finite=False)
        d_x = np.zeros_like(x)
        d_x[rows, columns] = step[:n]
        half = d_x @ x.T
        linear = step[n] - SIDES * (half + half.T)
        return d_x, step[n], linear + residual, pull - weight * linear - dual

    return direction, max(damping / 2, 1e-9)
