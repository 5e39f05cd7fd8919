"""The schedule that makes the atlas again from nothing: passes of the search, each with more effort.

No shipped matrix is read. The shipped bounds only say which cells need another pass.
"""

import time
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat

from .packings import Shape
from .search import search
from .table import Atlas

MATCH = Fraction(1, 10**7)
# (rounds, hops) for each pass. Quick ones come first, since a good cell is the best start for its neighbours.
PASSES = [(1, 0), (1, 0), (2, 0), (4, 0), (8, 0), (8, 0), (8, 40), (16, 80)]
LATER = (32, 200)


def regenerate(
    atlas: Atlas,
    shapes: Sequence[Shape],
    deadline: float = float("inf"),
    seed: int = 0,
    cores: int | None = None,
    scheduler: str | None = None,
) -> Iterator[set[Shape]]:
    """Yields the cells that are still short of the shipped ones: at first, and after each cell's search."""
    shipped = Atlas()
    goals = {shape: bound.value + MATCH for shape in shapes if (bound := shipped.bound("upper", *shape))}
    short = {shape for shape in goals if not (own := atlas.cell(*shape)) or own.upper > goals[shape]}
    # A run that resumes must not repeat the random starts of the one before.
    seed += (len(goals) - len(short)) << 20
    yield short
    for turn, (rounds, hops) in enumerate(chain(PASSES, repeat(LATER))):
        if not short or time.monotonic() >= deadline:
            return
        for outcome in search(atlas, sorted(short), rounds, seed + (turn << 40), cores, scheduler, hops):
            if outcome.after <= goals[outcome.m, outcome.d]:
                short.remove((outcome.m, outcome.d))
            yield short
            if time.monotonic() >= deadline:
                return
