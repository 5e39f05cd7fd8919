"""Exact linear algebra on integer matrices, by FLINT."""

from typing import cast

import numpy as np

from .arrays import Array

PRIMES = (1048573, 1048571, 1048559)


def independent_columns(matrix: Array, prime: int) -> list[int]:
    """The leftmost basis of the columns modulo the prime.

    They are independent over the rationals too, and fall short of the rank only if the prime divides a minor.
    """
    from flint import nmod_mat  # slow to load, and `lrh verify` does without it

    echelon, rank = nmod_mat(len(matrix), matrix.shape[1], (matrix % prime).ravel().tolist(), prime).rref()
    columns: list[int] = []
    for j in range(matrix.shape[1]):
        if len(columns) < rank and echelon[len(columns), j]:
            columns.append(j)
    return columns


def solve(matrix: Array, right: Array) -> tuple[Array, int]:
    """Integers X and q > 0 with matrix·X = q·right, for an invertible matrix."""
    from flint import fmpq_mat, fmpz_mat

    X, q = cast(fmpq_mat, fmpz_mat(matrix.tolist()).solve(fmpz_mat(right.tolist()))).numer_denom()
    return np.array([int(x) for x in X.entries()], object).reshape(right.shape), int(q)
