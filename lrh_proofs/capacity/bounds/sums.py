"""Constructions side by side: the neurons add up, and so do the features. A spare neuron holds one more."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from .quantities import readable
from .results import Count, Part, Result, Setting
from .small_cases import LARGEST, atlas_block


def total(parts: Sequence[Part]) -> int:
    return sum(part.copies * part.block.m for part in parts)


@lru_cache(maxsize=256)
def knapsack(alpha: Fraction) -> tuple[Part | None, list[list[Part]]]:
    """The atlas's densest block, and the best blocks for each number of neurons below twice its own."""
    blocks = [Part(1, d, count) for d in range(1, LARGEST) if (count := atlas_block(d, alpha))]
    densest = max(blocks, key=lambda part: Fraction(part.block.m, part.d), default=None)
    best: list[list[Part]] = [[]]
    for room in range(1, 2 * densest.d if densest else 1):
        fitting = [[block, *best[room - block.d]] for block in blocks if block.d <= room]
        best.append(max([best[-1], *fitting], key=lambda parts: sum(p.block.m - p.d for p in parts)))
    return densest, best


def filling(room: int, alpha: Fraction) -> list[Part]:
    """Blocks of the atlas, and one feature for each neuron that they leave."""
    if not room:
        return []
    densest, best = knapsack(alpha)
    parts: list[Part] = []
    if densest:
        copies = max(0, room // densest.d - 1)
        rest = best[room - copies * densest.d]
        parts = [densest._replace(copies=copies + rest.count(densest)), *(p for p in rest if p != densest)]
    spare = room - sum(part.copies * part.d for part in parts)
    parts.append(Part(1, spare, Count(spare, "one-neuron-each", "one neuron for each feature", {})))
    return [part for part in parts if part.copies and part.d]


def codes(at: Setting, results: Sequence[Result], counts: Sequence[Count | None]) -> Iterator[Part]:
    """Each code that fits, and the one before it, which may do better with the neurons that it leaves."""
    for result, count in zip(results, counts, strict=True):
        if count and count.neurons:
            for code in (count, result(replace(at, d=count.neurons - 1))):
                if code and code.neurons:
                    yield Part(at.d // code.neurons, code.neurons, code)


def side_by_side(at: Setting, results: Sequence[Result], counts: Sequence[Count | None]) -> Count:
    """The best sum of blocks, given what each of the `results` counts by itself."""
    sums = [[code, *filling(at.d % code.d, at.alpha)] for code in codes(at, results, counts)]
    parts = max([filling(at.d, at.alpha), *sums], key=total)
    named = [f"{readable(part.copies)} × " * (part.copies > 1) + part.block.text for part in parts]
    return Count(total(parts), "achievable-sum", "side by side: " + "; ".join(named), {}, parts=tuple(parts))
