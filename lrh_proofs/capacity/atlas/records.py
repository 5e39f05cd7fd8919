"""The shipped packings beside the published ones, and as plain coordinates.

`python -m lrh_proofs.capacity.atlas.records` writes those that are better to book/_static/packings.
"""

import csv
import math
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from ...checker.audit import SHIPPED
from ...storage import renew
from .matrices import UNIT, stored
from .table import cell

FOLDER = SHIPPED.parent / "book" / "_static" / "packings"
MARGIN = 1e-7  # of the coherence, within which two packings count as the same


@dataclass(frozen=True)
class Record:
    m: int
    d: int
    published: float  # the coherence: the largest |cosine| between two of the lines
    ours: float

    @property
    def file(self) -> Path:
        return FOLDER / f"{self.m}-{self.d}.txt"


def compared() -> list[Record]:
    """Every shipped cell that the published table lists."""
    lines = Path(__file__).with_name("best_known_packings.csv").read_text(encoding="utf-8").splitlines()
    return [
        Record(found.m, found.d, math.sqrt(1 - float(squared_sine)), float(found.upper / (1 - found.upper)))
        for m, d, squared_sine in csv.reader(line for line in lines if not line.startswith("#"))
        if (found := cell(int(m), int(d)))
    ]


def improvements() -> list[Record]:
    return sorted((r for r in compared() if r.ours < r.published - MARGIN), key=lambda r: (r.d, r.m))


def coordinates(m: int, d: int) -> str:
    """A cell's lines as unit vectors, one on each line of text."""
    found = cell(m, d)
    assert found
    matrices = stored(found.upper_certificate)
    rows = matrices.a.astype(float) / UNIT if matrices.is_rounded else matrices.lines()
    return "".join(" ".join(f"{x + 0:16.13f}" for x in row) + "\n" for row in rows.tolist())


def squared_coherence(text: str) -> Fraction:
    """Exactly, from such a text alone."""
    rows = [[int(x.replace(".", "")) for x in line.split()] for line in text.splitlines()]

    def dot(u: list[int], v: list[int]) -> int:
        return sum(x * y for x, y in zip(u, v, strict=True))

    return max(Fraction(dot(u, v) ** 2, dot(u, u) * dot(v, v)) for i, u in enumerate(rows) for v in rows[:i])


if __name__ == "__main__":
    for record in improvements():
        renew(record.file, coordinates(record.m, record.d).encode())
