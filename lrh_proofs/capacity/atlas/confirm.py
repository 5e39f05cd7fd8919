"""An independent check of the atlas: run the stored matrices on every extreme input."""

from fractions import Fraction

from ...checker.errors import require
from ...recovery import exhaustive
from .table import Cell, cells


def confirm_cell(cell: Cell, sparsities: range) -> None:
    """The enumerated error must respect both sides of the cell, for each k."""
    A, B = cell.matrices()
    for k in sparsities:
        error = exhaustive(A, B, k).upper
        require(
            min(Fraction(1), k * cell.lower) <= error <= k * cell.upper,
            f"the atlas at m = {cell.m}, d = {cell.d}: enumeration at k = {k} finds {float(error)}, "
            f"against the bounds {float(min(Fraction(1), k * cell.lower))} and {float(k * cell.upper)}",
        )


def confirm(deep: bool = False) -> int:
    """Confirm every (m, k, d) with m ≤ 12 and, if deep, with m ≤ 32 and k ≤ 6. Returns their number."""
    largest = 32 if deep else 12
    chosen = [cell for cell in cells() if cell.m <= largest]
    require(len(chosen) == largest * (largest - 1) // 2, f"the atlas lacks a cell with m ≤ {largest}")
    work = [(cell, range(1, 1 + (cell.m if cell.m <= 12 else 6))) for cell in chosen]
    for cell, sparsities in work:
        confirm_cell(cell, sparsities)
    return sum(len(sparsities) for _, sparsities in work)
