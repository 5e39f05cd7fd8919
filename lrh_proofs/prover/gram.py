"""Finds which squares a certificate needs, from Gram matrices computed in floating point.

A tight inequality makes the matrices singular, so that rounding them would break them. Their ranges are
rational, though: restrict each to its range and solve again, until there is room to round.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

import clarabel
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import qr

from ..checker.terms import Rational
from .arithmetic import Product
from .clock import OPERATIONS, Clock
from .cone import largest
from .ring import Packed, Rewriting, combine, multiply

Floats = NDArray[np.float64]
MOST_RESTRICTIONS = 5
NEGLIGIBLE = 1e-7  # an eigenvalue, when they average 1


@dataclass(frozen=True)
class Block:
    """A product of hypotheses, to be multiplied by a sum of squares of combinations of `basis`."""

    factors: Product
    p: Packed
    basis: list[Packed]
    strict: bool = False  # then the basis is just 1

    def entries(self, rewriting: Rewriting) -> dict[tuple[int, int], Packed]:
        """What each entry of the Gram matrix multiplies, in the order of Clarabel's triangles."""
        return {
            (i, j): rewriting.remainder(multiply(self.p, multiply(self.basis[i], self.basis[j])))
            for j in range(len(self.basis))
            for i in range(j + 1)
        }


def useful_squares(blocks: list[Block], rewriting: Rewriting, clock: Clock) -> list[tuple[Block, Packed]]:
    """Polynomials whose squares, times their blocks' products, should cancel with nonnegative weights."""
    for _ in range(MOST_RESTRICTIONS):
        if not any(block.strict for block in blocks) or not (solved := _solve(blocks, rewriting, clock)):
            return []
        restricted = [_restricted(block, *pair) for block, pair in zip(blocks, solved, strict=True)]
        if all(new is old for new, old in zip(restricted, blocks, strict=True)):
            pairs = zip(blocks, solved, strict=True)
            return [(block, root) for block, (gram, _) in pairs for root in _roots(block.basis, gram)]
        blocks = [block for block in restricted if block.basis]
    return []


def _solve(blocks: Sequence[Block], rewriting: Rewriting, clock: Clock) -> list[tuple[Floats, Floats]]:
    """Gram matrices of the largest rank under which the blocks cancel, each with its dual."""
    rows: dict[int | None, int] = {None: 0}  # row 0 fixes the total trace
    cells, column = list[tuple[int, int, float]](), 0
    for block in blocks:
        clock.check(2 * len(block.p) * sum(map(len, block.basis)) ** 2)
        scale = largest(block.p)
        for (i, j), p in block.entries(rewriting).items():
            weight = 1 if i == j else 2**0.5
            cells += [
                (rows.setdefault(m, len(rows)), column, weight * float(c / scale)) for m, c in p.items()
            ]
            cells += [(0, column, 1.0)] * (i == j)
            column += 1
    at, columns, values = zip(*cells, strict=True)
    equations = sparse.csc_matrix((values, (at, columns)), shape=(len(rows), column))
    sizes = [len(block.basis) for block in blocks]
    target = np.zeros(len(rows) + column)
    target[0] = sum(sizes)
    cones = [clarabel.PSDTriangleConeT(n) if n > 1 else clarabel.NonnegativeConeT(1) for n in sizes]
    settings = clarabel.DefaultSettings()
    iteration = 100 + 2 * len(cells) + sum(n**6 for n in sizes) // 100_000  # its cost in operations
    settings.verbose, settings.max_threads = False, 1
    settings.max_iter = int(min(clock.left() * OPERATIONS / iteration + 1, 60))
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix((column, column)),
        np.zeros(column),
        sparse.vstack([equations, -sparse.identity(column)], format="csc"),
        target,
        [clarabel.ZeroConeT(len(rows)), *cones],
        settings,
    ).solve()
    clock.check(iteration * solution.iterations)
    primal, dual = (np.array(v[len(rows) :]) for v in (solution.s, solution.z))
    if not np.abs(equations @ primal - target[: len(rows)]).max() < 1e-5:
        return []
    cuts = np.cumsum([n * (n + 1) // 2 for n in sizes])[:-1]
    triangles = zip(sizes, np.split(primal, cuts), np.split(dual, cuts), strict=True)
    return [(_symmetric(n, x), _symmetric(n, z)) for n, x, z in triangles]


def _symmetric(n: int, triangle: Floats) -> Floats:
    lower = np.zeros((n, n))
    lower[np.tril_indices(n)] = triangle
    off = np.tril(lower, -1) / 2**0.5
    return off + off.T + np.diag(np.diag(lower))


def _restricted(block: Block, gram: Floats, dual: Floats) -> Block:
    """The block on a rational basis of its Gram matrix's range."""
    values, vectors = np.linalg.eigh(gram)
    kept = values > np.maximum(NEGLIGIBLE, 100 * np.einsum("ij,ik,kj->j", vectors, dual, vectors))
    if kept.all():
        return block
    if not kept.any():
        return replace(block, basis=[])
    span = vectors[:, kept].T
    pivots = np.sort(qr(span, pivoting=True)[2][: len(span)])
    error = min(max(3 * (abs(values[~kept]).max() / values[kept].min()) ** 0.5, 1e-6), 2e-2)
    echelon = np.linalg.solve(span[:, pivots], span)
    return replace(block, basis=[_mixed([_nearby(x, error) for x in row], block.basis) for row in echelon])


def _nearby(x: float, error: float) -> Fraction:
    return next(r for n in range(30) if abs((r := Fraction(x).limit_denominator(2**n)) - x) <= error)


def _mixed(weights: Sequence[Rational], basis: list[Packed]) -> Packed:
    return combine(zip(weights, basis, strict=True))


def _roots(basis: list[Packed], gram: Floats) -> list[Packed]:
    """Rounded Cholesky factors of a little less than the matrix, and binomials to make up the rest."""
    roots = basis + [combine([(1, p), (sign, q)]) for p, q in combinations(basis, 2) for sign in (1, -1)]
    if len(basis) > 1:
        room = np.linalg.eigvalsh(gram)[0] / 2
        for factor in np.linalg.cholesky(gram - room * np.eye(len(basis))).T:
            scale = 2 * len(basis) * np.abs(factor).max() / room
            roots.append(_mixed([round(x * scale) for x in factor.tolist()], basis))
    return [root for root in roots if root]
