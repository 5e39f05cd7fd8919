"""Exact rational matrices for the small examples."""

from collections.abc import Collection
from fractions import Fraction

import sympy

from ..checker.errors import BadInput

Entry = int | float | str | Fraction
Vector = Collection[Entry]


def rational(value: Entry) -> sympy.Rational:
    """An integer, a fraction or a float, which is read as it is printed: 0.1 is 1/10."""
    try:
        return sympy.Rational(str(value))
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise BadInput(f"{value!r} is not a rational number") from error


def column(entries: Vector, size: int | None = None) -> sympy.Matrix:
    vector = sympy.Matrix([rational(entry) for entry in entries])
    if size is not None and len(vector) != size:
        raise BadInput(f"expected a vector of {size} entries, found {len(vector)}")
    return vector


def square(rows: Collection[Vector], size: int) -> sympy.Matrix:
    listed = rows.tolist() if hasattr(rows, "tolist") else list(rows)
    if len(listed) != size:
        raise BadInput(f"expected a matrix of {size} rows, found {len(listed)}")
    return sympy.Matrix.hstack(*(column(row, size) for row in listed)).T


def inverse(matrix: sympy.Matrix, name: str) -> sympy.Matrix:
    if matrix.det() == 0:
        raise BadInput(f"{name} has no inverse")
    return matrix.inv()
