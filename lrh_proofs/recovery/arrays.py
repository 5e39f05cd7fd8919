"""What counts as a matrix, and the ways between its exact entries and floating point.

A matrix is a numpy array of integers, of float32 or float64, or of objects that know their exact
`as_integer_ratio`. A float stands for the binary number that it is.
"""

import math
import numbers
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..checker.errors import BadInput
from ..quantities import Quantity, exact, whole

Array = NDArray[Any]  # of integers, floats or exact objects
Number = int | float | Fraction
Matrix = ArrayLike | Sequence[Sequence[Number]]


def as_matrix(given: Matrix, name: str) -> Array:
    """Check a d×m matrix of finite real numbers. No entry is rounded."""
    # numpy would round a list that mixes floats with long integers.
    matrix = np.array(given, dtype=object) if isinstance(given, list | tuple) else np.asarray(given)
    if matrix.ndim == 1 and matrix.dtype == object and any(np.ndim(row) for row in matrix):
        raise BadInput(f"{name} has ragged rows: they differ in length")
    if matrix.ndim != 2:
        raise BadInput(f"{name} must be a matrix with two axes, but its shape is {matrix.shape}")
    if matrix.size == 0:
        raise BadInput(f"{name} is empty: its shape is {matrix.shape}")
    if matrix.dtype.kind == "c":
        raise BadInput(f"{name} holds complex numbers; the model is real")
    if matrix.dtype.kind in "biu":
        return matrix.astype(np.int8) if matrix.dtype == bool else matrix
    if np.can_cast(matrix.dtype, np.float64):
        matrix = matrix.astype(np.float32 if matrix.itemsize <= 4 else np.float64, copy=False)
        if not np.isfinite(matrix).all():
            row, column = np.argwhere(~np.isfinite(matrix))[0]
            what = "NaN" if np.isnan(matrix[row, column]) else "infinity"
            raise BadInput(f"{name} holds {what} at row {row}, column {column}")
        return matrix
    if matrix.dtype.kind not in "fO":
        raise BadInput(f"{name} must hold numbers, but its type is {matrix.dtype}")
    kinds = set(map(type, matrix.flat))
    if kinds <= {float, np.float64}:
        return as_matrix(matrix.astype(np.float64), name)
    if kinds <= {int, Fraction} or (kinds == {Decimal} and all(map(Decimal.is_finite, matrix.flat))):
        return matrix
    return np.array([[as_fraction(x, f"an entry of {name}") for x in row] for row in matrix], dtype=object)


def as_fraction(number: object, name: str) -> Fraction:
    if isinstance(number, numbers.Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if not hasattr(number, "as_integer_ratio"):
        what = "complex" if isinstance(number, complex) else f"a {type(number).__name__}"
        raise BadInput(f"{name} is {what}; write an integer, a float or a Fraction")
    try:
        return Fraction(*number.as_integer_ratio())
    except ValueError:
        raise BadInput(f"{name} is NaN") from None
    except OverflowError:
        raise BadInput(f"{name} is infinity") from None


def as_option(number: Quantity, name: str) -> Fraction:
    """Also from text such as "1/2"."""
    return exact(name, number) if isinstance(number, str) else as_fraction(number, name)


def as_problem(A: Matrix, B: Matrix | None, k: int | str) -> tuple[Array, Array, int]:
    """Check A, B and k. B = None means B = A, and no input has more than m active features."""
    k = whole("k", k, 1) if isinstance(k, str) else k
    if isinstance(k, bool) or not isinstance(k, numbers.Integral) or k < 1:
        raise BadInput(f"k must be a whole number, at least 1, but it is {k!r}")
    given, A = A, as_matrix(A, "A")
    B = A if B is None or B is given else as_matrix(B, "B")
    if A.shape != B.shape:
        hint = "; one of them may be transposed" if A.shape == B.shape[::-1] else ""
        raise BadInput(f"mismatched shapes: A is {A.shape} and B is {B.shape}, but both must be d×m{hint}")
    return A, B, min(int(k), A.shape[1])


def as_tolerance(eps: Quantity | None) -> Fraction | None:
    """0.1 could mean 1/10 or its binary value. The smaller counts, so that an error of either fails."""
    if eps is None:
        return None
    tolerance = as_option(eps, "eps")
    if tolerance <= 0:
        raise BadInput(f"eps must be positive, but it is {eps}")
    return min(tolerance, Fraction(str(eps))) if isinstance(eps, float | np.floating) else tolerance


def nearest_float(number: Number) -> float:
    """Like `float`, but a number that is too large becomes infinite."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def rounded(matrix: Array, dtype: DTypeLike = np.float64) -> Array:
    """Each entry to the nearest float, which may be infinite."""
    try:
        return matrix.astype(dtype, copy=False)
    except OverflowError:
        return np.array([nearest_float(x) for x in matrix.flat], dtype=dtype).reshape(matrix.shape)


def integers(matrix: Array) -> tuple[Array, int]:
    """Python integers N and a positive `unit` with matrix = N/unit."""
    if matrix.dtype.kind in "iu":
        return matrix.astype(object), 1
    ratios = [x.as_integer_ratio() for x in matrix.ravel().tolist()]
    unit = math.lcm(*{below for _, below in ratios})
    numerators = np.array([above * (unit // below) for above, below in ratios], dtype=object)
    return numerators.reshape(matrix.shape), unit


def fractions(matrix: Array, unit: int = 1) -> Array:
    """matrix/unit, as an array of `Fraction`."""
    entries = [Fraction(x) / unit for x in matrix.ravel().tolist()]
    return np.array(entries, dtype=object).reshape(matrix.shape)


def normalised(matrix: Array, dtype: DTypeLike = np.float64) -> tuple[Array, Array]:
    """Floats F and exponents e with column j ≈ F[:, j]·2^e[j] and F of size about 1, at any magnitude."""
    if matrix.dtype != object:
        floats = matrix.astype(dtype)
        exponents = np.frexp(np.maximum(floats.max(axis=0), -floats.min(axis=0)))[1]
        return np.ldexp(floats, -exponents, out=floats), exponents
    columns, shifts = [], []
    for column in matrix.T:
        ratios = [x.as_integer_ratio() for x in column]
        shift = max((p.bit_length() - q.bit_length() for p, q in ratios if p), default=0)
        columns.append([(p << max(-shift, 0)) / (q << max(shift, 0)) for p, q in ratios])
        shifts.append(shift)
    return np.array(columns, dtype).T, np.array(shifts)
