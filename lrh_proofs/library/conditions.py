"""Conditions that many statements share."""

from ..algebra.prelude import *

subset = define((T, k), And(Binary(T, m), Sparse(T, m, k)), "{T} is a set of at most {k} indices")
off_diagonal = define((x, n), All((i, j), n, Implies(Ne(i, j), x)))  # x holds for all i ≠ j below n.
in_kernel = define(w, All(r, d, Eq(Sum(j, m, w(j) * A(j, r)), 0)), "A{w} = 0", "A {w} = 0")
