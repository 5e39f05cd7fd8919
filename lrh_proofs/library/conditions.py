"""Conditions that many statements share."""

from sympy import Basic

from ..algebra import All, And, Binary, Eq, Implies, Ne, Sparse, Sum, Vector, notion
from .symbols import A, d, i, j, k, m, n, r, w

T = Vector("T")


@notion("{T} is a set of at most {k} indices")
def subset(T: Basic = T, k: Basic = k) -> Basic:
    """T is a set of at most k of the naturals below m."""
    return And(Binary(T, m), Sparse(T, m, k))


def off_diagonal(condition: Basic, n: Basic | int = n) -> Basic:
    """It holds for all i ≠ j below n."""
    return All((i, j), n, Implies(Ne(i, j), condition))


@notion("A{w} = 0", "A {w} = 0")
def in_kernel(w: Basic = w) -> Basic:
    """The columns of A cancel with the weights w."""
    return All(r, d, Eq(Sum(j, m, w(j) * A(j, r)), 0))
