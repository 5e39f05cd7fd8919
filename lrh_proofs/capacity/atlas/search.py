"""Improves cells of the atlas. Workers only propose matrices: this process checks and stores them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from ...checker.errors import BadInput
from ...recovery.arrays import Array
from .certificates import lower_certificate, upper_certificate
from .matrices import Matrices, from_lines, rounded, stored
from .packings import Shape, neighbours, search_cell
from .table import Atlas
from .workers import on_workers

MOST_FEATURES, MOST_ENTRIES = 256, 4096  # Newton's method holds (m·d)² numbers


@dataclass(frozen=True)
class Outcome:
    m: int
    d: int
    before: Fraction | None
    after: Fraction
    unequal: bool  # whether a pair A ≠ B beat every packing found


def offer_matrices(atlas: Atlas, matrices: Matrices) -> bool:
    """Store the matrices if they are better, with a lower certificate if the cell has none."""
    m, d = matrices.a.shape
    old = atlas.bound("upper", m, d)
    if not atlas.bound("lower", m, d):
        atlas.offer("lower", m, d, lower_certificate(m, d))
    return (not old or matrices.bound < old.value) and atlas.offer("upper", m, d, upper_certificate(matrices))


def search(
    atlas: Atlas,
    shapes: Sequence[Shape],
    rounds: int = 32,
    seed: int = 0,
    cores: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Outcome]:
    """Search each cell (m, d), and yield its outcome once that is on disk.

    Every cell starts from the atlas as it was at the call, so the workers' number and order do not matter.
    """
    for m, d in shapes:
        if not 1 <= d < m <= MOST_FEATURES or m * d > MOST_ENTRIES:
            limit = f"1 ≤ d < m ≤ {MOST_FEATURES} and m·d ≤ {MOST_ENTRIES}"
            raise BadInput(f"the search takes {limit}, not m = {m}, d = {d}")

    @cache
    def lines(shape: Shape) -> Array | None:
        bound = atlas.bound("upper", *shape)
        return stored(bound.path).lines() if bound else None

    jobs = {}
    for shape in shapes:
        if (cell := atlas.cell(*shape)) and cell.settled:
            yield Outcome(*shape, cell.upper, cell.upper, False)
        else:
            known = {near: x for near in [shape, *neighbours(*shape)] if (x := lines(near)) is not None}
            jobs[shape] = (*shape, known, rounds, seed)
    if not jobs:
        return
    atlas.folders[-1].save_index()  # fails now, not after the work, if the folder cannot be written
    try:
        for (m, d), (found, pair) in on_workers(search_cell, jobs, cores, scheduler):
            old = atlas.bound("upper", m, d)
            matrices = from_lines(found) if pair is None else rounded(pair[0], pair[1])
            before = old.value if old else None
            # A gain in the last digit is rounding, and not worth a new file.
            worthwhile = before is None or matrices.bound < before - Fraction(1, 10**11)
            if not atlas.cell(m, d) or worthwhile:
                offer_matrices(atlas, matrices)
            after = matrices.bound if before is None or worthwhile else before
            yield Outcome(m, d, before, after, pair is not None)
    finally:
        atlas.folders[-1].save_index()
