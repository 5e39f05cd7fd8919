"""Conditions that many statements share."""

from sympy import Basic

from ..algebra import All, And, Binary, Implies, Ne, Sparse, Vector, notion
from .symbols import i, j, k, m, n

T = Vector("T")


@notion("{T} is a set of at most {k} indices")
def subset(T: Basic = T, k: Basic = k) -> Basic:
    """T is a set of at most k of the naturals below m."""
    return And(Binary(T, m), Sparse(T, m, k))


def off_diagonal(condition: Basic, n: Basic | int = n) -> Basic:
    """It holds for all i ≠ j below n."""
    return All((i, j), n, Implies(Ne(i, j), condition))
