"""Conditions that many statements share."""

from sympy import Basic

from ..algebra.prelude import *

subset = define(
    (T, k),
    And(Binary(T, m), Sparse(T, m, k)),
    "{T} is a set of at most {k} indices",
    about="T is a set of at most k of the naturals below m.",
)


def off_diagonal(condition: Basic, n: Basic | int = n) -> Basic:
    """It holds for all i ≠ j below n."""
    return All((i, j), n, Implies(Ne(i, j), condition))


in_kernel = define(
    w,
    All(r, d, Eq(Sum(j, m, w(j) * A(j, r)), 0)),
    "A{w} = 0",
    "A {w} = 0",
    about="The columns of A cancel with the weights w.",
)
