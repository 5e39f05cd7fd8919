"""The letters that the proofs share. They carry no SymPy assumptions, so SymPy rewrites nothing by them."""

from sympy import symbols

from ..algebra import Matrix, Vector

d, m, k, n = symbols("d m k n")
i, j, l, r, s, t = symbols("i j l r s t")
a, b, c, x, y = symbols("a b c x y")
gamma, eps, mu = symbols("gamma epsilon mu")
A, B, C = map(Matrix, "ABC")
f, g, u, v, w, z = map(Vector, "fguvwz")
