"""The search for probes, in floating point: for each feature i, the y that minimises ‖Qy − e_i‖∞.

Only the worst feature decides α. So an interior-point method solves the few that may be worst, which raises
the lower bound, and Douglas–Rachford steps on all the others at once merely push them under it.
"""

import time

import numpy as np

from .arrays import Array
from .progress import progress_bar
from .rows import Rounded, scan, size

PAIRS = 32  # of the nearest columns, tried as kernel vectors


class Search:
    """Row i of Y errs by errors[i], and `kernel` shows that some probe must err by `lower`."""

    def __init__(self, Q: Array, progress: bool, until: float = np.inf) -> None:
        """The first pass over all pairs of features stops at the time `until`."""
        self.Q, (m, _) = Q, Q.shape
        self.lower, self.kernel, self.deadline = 0.0, np.zeros(m), np.inf
        whitened = Q.T.astype(np.float32) if m > 4096 else Q.T
        gains = np.einsum("ij,ij->i", Q, Q)
        # A row that is not reached keeps the bound of Cauchy–Schwarz. Short rows tend to be the worst.
        strongest, rivals = np.sqrt(gains * gains.max()), np.full(m, -1)
        with progress_bar(progress, m, "features") as advance:
            for rows in scan(Rounded(whitened, whitened, whitened.dtype.type), np.argsort(gains), 1, [size]):
                strongest[rows.features], rivals[rows.features] = rows.values[0][:, 0], rows.columns[0][:, 0]
                advance(len(rows.features))
                if time.monotonic() >= until:
                    break
        seen = np.flatnonzero(rivals >= 0)
        # Least squares, each probe scaled so that its shortfall equals its strongest interference.
        scales = np.divide(1, gains + abs(strongest), out=np.zeros(m), where=gains > 1e-30)
        self.Y, self.errors = Q * scales[:, None], 1 - gains * scales
        nearest = seen[np.argsort((gains + gains[rivals] - 2 * abs(strongest))[seen])[:PAIRS]]
        worst = seen[np.argsort(-self.errors[seen])[:PAIRS]]
        pairs = np.concatenate([nearest, worst])
        differences = self.units(pairs) - np.sign(strongest[pairs, None]) * self.units(rivals[pairs])
        self.offer_kernels(np.vstack([self.units(worst), differences]))

    def units(self, features: Array) -> Array:
        return np.equal.outer(features, np.arange(len(self.Q))).astype(np.float64)

    def offer_kernels(self, vectors: Array) -> None:
        projected = vectors - vectors @ self.Q @ self.Q.T
        sizes = abs(projected)
        real = sizes.sum(axis=1) > 1e-6 * abs(vectors).sum(axis=1)  # not just the rounding of the projection
        shares = np.divide(sizes.max(axis=1), sizes.sum(axis=1), out=np.zeros(len(sizes)), where=real)
        if shares.max() > self.lower:
            self.lower, self.kernel = float(shares.max()), projected[shares.argmax()]

    def offer_probes(self, features: Array, Y: Array, residuals: Array) -> None:
        errors = abs(residuals).max(axis=1)
        better = errors < self.errors[features]
        self.Y[features[better]], self.errors[features[better]] = Y[better], errors[better]

    def late(self) -> bool:
        return time.monotonic() >= self.deadline

    def unfinished(self, gap: float) -> Array:
        """The features that keep the bracket open, worst first."""
        features = np.flatnonzero(self.errors > self.lower * (1 + gap))
        return np.asarray(features[np.argsort(-self.errors[features])])

    def interior_point(self, features: Array, gap: float) -> None:
        """Mehrotra's method on: minimise t with ±(Qy − e_i) ≤ t. Axis 1 of slacks and duals is that sign."""
        Q, (m, r), sign = self.Q, self.Q.shape, np.array([[1.0], [-1.0]])
        y, t = self.Y[features], 1.5 * self.errors[features]
        slacks = t[:, None, None] - sign * (y @ Q.T - self.units(features))[:, None]
        duals = np.full_like(slacks, 1 / (2 * m))

        def newton(target: Array) -> tuple[Array, Array, Array, Array, Array]:
            """The step toward slacks·duals = target, and how far the slacks and the duals can take it."""
            wanted = target / slacks
            right = np.column_stack([(wanted[:, 1] - wanted[:, 0]) @ Q, wanted.sum(axis=(1, 2)) - 1])
            step = np.linalg.solve(normal, right[..., None])[..., 0]
            more_slack = step[:, r, None, None] - sign * (step[:, :r] @ Q.T)[:, None]
            more_dual = wanted - duals - weights * more_slack
            primal, dual = (
                0.99 / np.maximum(0.99, -(change / now).min(axis=(1, 2), keepdims=True))
                for change, now in ((more_slack, slacks), (more_dual, duals))
            )
            return step[:, :r], more_slack, more_dual, primal, dual

        for _ in range(50):
            if self.late() or not len(features):
                break
            weights = duals / slacks
            both = weights.sum(axis=1)
            scaled, normal = Q * np.sqrt(both)[:, :, None], np.empty((len(y), r + 1, r + 1))
            normal[:, :r, :r] = scaled.transpose(0, 2, 1) @ scaled
            normal[:, r, :r] = normal[:, :r, r] = (weights[:, 1] - weights[:, 0]) @ Q
            normal[:, r, r] = both.sum(axis=1)
            normal[:, range(r + 1), range(r + 1)] *= 1 + 1e-14  # an optimum that is not unique is singular
            _, more_slack, more_dual, primal, dual = newton(np.zeros_like(slacks))
            now = (slacks * duals).mean(axis=(1, 2), keepdims=True)
            soon = ((slacks + primal * more_slack) * (duals + dual * more_dual)).mean(
                axis=(1, 2), keepdims=True
            )
            step, more_slack, more_dual, primal, dual = newton(soon**3 / now**2 - more_slack * more_dual)
            y, slacks, duals = y + primal[:, 0] * step, slacks + primal * more_slack, duals + dual * more_dual
            self.offer_probes(features, y, y @ Q.T - self.units(features))
            self.offer_kernels(duals[:, 1] - duals[:, 0])
            going = (self.errors[features] > self.lower * (1 + gap)) & (m * now.ravel() > 1e-15)
            features, y, slacks, duals = features[going], y[going], slacks[going], duals[going]

    def push_down(self, features: Array, gap: float, steps: int) -> None:
        """Douglas–Rachford between the residuals that probes can have and a cube just inside the target."""
        Q = self.Q.astype(np.float32)
        edge = np.float32(self.lower * (1 + gap / 2))
        point = (self.Y[features] @ self.Q.T - self.units(features)).astype(np.float32)
        for step in range(1, steps + 1):
            inside = np.clip(point, -edge, edge)
            point -= inside
            y = (inside - point) @ Q + Q[features]
            reached = y @ Q.T
            reached[np.arange(len(features)), features] -= 1
            point += reached
            late = self.late()
            if step % 5 == 0 or late:
                better = abs(reached).max(axis=1) < self.errors[features]
                self.offer_probes(
                    features[better], y[better], y[better] @ self.Q.T - self.units(features[better])
                )
                going = self.errors[features] > self.lower * (1 + gap)
                features, point = features[going], point[going]
                if late or not len(features):
                    break

    def close(self, gap: float) -> None:
        """Alternate the two methods, with growing effort, until no feature is left or the time is up."""
        m, r = self.Q.shape
        solved, effort = np.zeros(m, bool), 1

        def pending() -> Array:
            features = self.unfinished(gap)
            return np.asarray(features[~solved[features]])

        while len(features := pending()[:effort]) and not self.late():
            for batch in np.array_split(features, -(-len(features) // max(1, 2**19 // self.Q.size))):
                if not self.late():
                    self.interior_point(batch[self.errors[batch] > self.lower * (1 + gap)], gap / 2)
            solved[features] = True
            features, run = pending(), max(64, 2**17 // m) if m <= 4096 else 256
            for start in range(0, len(features), run):
                if not self.late():
                    self.push_down(features[start : start + run], gap, min(20 * effort, 4 * r))
            effort *= 4
