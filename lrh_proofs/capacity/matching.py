"""Whether a checked certificate is about given matrices."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..checker.errors import require
from ..checker.evaluate import evaluate
from ..checker.terms import Term
from ..recovery import worst_case
from ..recovery.arrays import Array, fractions
from .meaning import Finding

ROUNDING = Fraction(1, 2**50)  # relative to the largest entry: more than float64 loses


def entries(matrix: Term, d: int, m: int) -> Array:
    """The d×m matrix that a closed term stands for. A table is 0 outside its entries."""

    def at(f: object, index: int, default: object) -> object:
        return f(index) if callable(f) else f[index] if isinstance(f, tuple) and index < len(f) else default

    value = evaluate(matrix)
    columns = (at(value, j, ()) for j in range(m))
    return np.array([[at(column, r, 0) for r in range(d)] for column in columns], object).T


def require_equal(name: str, stated: Array, given: Array) -> None:
    if len(different := np.argwhere(stated != fractions(given))):
        r, j = different[0]
        require(False, f"{len(different):,} entries of {name} differ, first feature {j}'s at coordinate {r}")


def is_multiple(table: Array, given: Array) -> bool:
    """Whether the file holds the table up to scale, and up to rounding if it holds floats."""
    exact, peak = fractions(given), np.unravel_index(abs(table).argmax(), table.shape)
    scale = exact[peak] / table[peak] if table[peak] else 0
    return bool(abs(exact - scale * table).max() <= abs(exact[peak]) * ROUNDING * (given.dtype.kind == "f"))


def about_witnesses(finding: Finding, tables: Sequence[Term], A: Array, B: Array) -> str:
    """It states only that matrices exist. So the files must be its tables, and must do what it says."""
    require(tables, "it holds no matrices: it cites a construction")
    for name, table, given in (("A", tables[0], A), ("B", tables[-1], B)):
        require(is_multiple(entries(table, *A.shape), given), f"{name} is not the matrix that it holds")
    bound = finding.value("x")
    if finding.kind == "possible":
        k = int(finding.value("k"))
        require(k and bound > 0 and worst_case(A, B, k, bound).holds, "the files miss its bound")
    elif (excess := worst_case(fractions(A), fractions(B), 1).upper - bound) > 0:
        require(excess < 1e-12 and A.dtype.kind == "f", "the files miss its bound")
        return f"The files hold its matrices in floats, whose rounding adds {float(excess):.1g} to the bound."
    return "The files hold its matrices, and meet its bound."


def require_about(found: Sequence[Finding], tables: Sequence[Term], A: Array, B: Array | None) -> str:
    """Says what agrees, or raises `Invalid`. No B means B = A, except where the proof supplies the probes."""
    particular = [finding for finding in found if "A" in finding.parts]
    chosen = particular or [finding for finding in found if finding.kind in ("possible", "upper")]
    require(chosen, "it states nothing of particular matrices")
    for finding in chosen:
        d, m = (int(finding.value(name)) for name in "dm")
        require((d, m) == A.shape, "it is about {} × {} matrices, and A is {} × {}".format(d, m, *A.shape))
    if not particular:
        return about_witnesses(chosen[0], tables, A, A if B is None else B)
    compared: dict[tuple[str, Term], Array] = {}
    for finding in particular:
        compared["A", finding.parts["A"]] = A
        if "B" in finding.parts and (B is not None or finding.kind != "attained"):
            compared["B" if B is not None else "B (taken to be A)", finding.parts["B"]] = (
                A if B is None else B
            )
    for (name, term), given in compared.items():
        require_equal(name, entries(term, *A.shape), given)
    names = " and ".join(dict.fromkeys(name for name, _ in compared))
    return f"Every entry of {names} is the same in the files."
