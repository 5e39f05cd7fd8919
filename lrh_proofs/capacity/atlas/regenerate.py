"""Makes the atlas again from nothing, in passes over the cells that are still short of the shipped ones.

No shipped matrix is read. The shipped bounds are the goals, and `schedule.txt` says which starts to favour.
"""

import time
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from .matrices import from_lines, stored
from .packings import Shape
from .packings_hunt import Start, hunt, sources
from .search import offer_matrices
from .table import Atlas
from .workers import on_workers

MATCH = Fraction(1, 10**7)
ROUNDING = 1e-10  # more than a certificate's bound adds to the α of its lines
PASS, MOST_TURNS = 150, 8  # attempts in a pass, and for one cell: a gain soon reaches the cell's neighbours


def schedule() -> dict[Shape, list[Start]]:
    """The starts that each hard cell favours."""
    favoured: dict[Shape, list[Start]] = {}
    for line in Path(__file__).with_name("schedule.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            cell, starts = line.split(":")
            m, d = map(int, cell.split())
            favoured[m, d] = [(kind, *map(int, rest)) for kind, *rest in map(str.split, starts.split(","))]
    return favoured


def regenerate(
    atlas: Atlas,
    shapes: Sequence[Shape],
    deadline: float = float("inf"),
    seed: int = 0,
    cores: int | None = None,
    scheduler: str | None = None,
) -> Iterator[set[Shape]]:
    """Yields the cells that are still short of the shipped ones: at first, and after each cell's search.

    Every cell of a pass starts from the atlas as it was before it, so the workers do not matter.
    """
    shipped, favoured = Atlas(), schedule()
    goals = {shape: bound.value + MATCH for shape in shapes if (bound := shipped.bound("upper", *shape))}
    made = {(cell.m, cell.d): cell for cell in atlas.cells()}
    known = {shape: stored(cell.upper_certificate).lines() for shape, cell in made.items()}
    short = {shape for shape in goals if shape not in made or made[shape].upper > goals[shape]}
    # A run that resumes must not repeat the random starts of the one before, even if that gained nothing.
    seed, turn = time.time_ns() if made else seed, 0
    yield short
    while short and time.monotonic() < deadline:
        atlas.folders[-1].save_index()  # fails now, not after the work, if the folder cannot be written
        turns = range(turn, turn := turn + min(MOST_TURNS, 1 + PASS // len(short)))
        jobs, until = {}, time.time() + deadline - time.monotonic()  # a clock that other machines share
        for shape in sorted(short):
            wanted = {start[1:] for start in sources(*shape)}
            near = {other: lines for other, lines in known.items() if other in wanted}
            goal = float(goals[shape]) - ROUNDING
            jobs[shape] = (*shape, goal, near, favoured.get(shape, []), turns, seed, until)
        try:
            for shape, lines in on_workers(hunt, jobs, cores, scheduler):
                if lines is not None:
                    known[shape], matrices = lines, from_lines(lines)
                    offer_matrices(atlas, matrices)
                    if matrices.bound <= goals[shape]:
                        short.remove(shape)
                yield short
                if time.monotonic() >= deadline:
                    return
        finally:
            atlas.folders[-1].save_index()
