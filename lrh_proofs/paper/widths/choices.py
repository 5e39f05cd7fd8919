"""The best values for the free parameters of these bounds. Floating point picks them; the checker judges."""

import math
from collections.abc import Iterator
from fractions import Fraction

from ...algebra.prelude import *
from ...checker.terms import Term
from . import atlas_cells
from .corank_two import BOUNDS


def _short(x: float) -> Fraction:
    return Fraction(x).limit_denominator(10**8)


def waves(m: int) -> list[list[int]]:
    """|sin(π(i − l)/m)| to seven digits. The bound is stationary here, so it keeps fourteen."""
    return [[round(10**7 * math.sin(math.pi * abs(i - l) / m)) for l in range(m)] for i in range(m)]


def shifts(m: int, d: int) -> dict[str, Term | int | Fraction]:
    """The b and t of `levenshtein`. Up to the first b below, the limit μ² ≤ 2b is the one that binds."""
    rank = math.comb(d + 1, 2)
    c = m - rank
    binding = 1 / (1 + math.sqrt(rank * (m - 1) / c))
    b = _short(max(binding, (m / d - 1 - c / rank) / (m - 1 - c / rank)))
    return {"c": c, "b": b, "t": m * (1 - b) / rank}


def lemmas(m: int, d: int) -> Iterator[tuple[Claim, dict[str, Term | int | Fraction]]]:
    """The bounds worth trying on a cell, each with values for its variables other than m, d and a."""
    c = m - d
    if d == 2:
        yield atlas_cells.atlas_plane, {"F": Table(waves(m)).term}
    if m > math.comb(c + 1, 2):
        yield atlas_cells.atlas_bukh_cox, {"c": c, "phi": _short(1 / math.sqrt(c + 2))}
    if c == 2 and m in BOUNDS:
        yield BOUNDS[m], {}
    if d > 2 and m > math.comb(d + 1, 2):
        yield atlas_cells.atlas_orthoplex, {}
        yield atlas_cells.atlas_levenshtein, shifts(m, d)
