"""The paper's letters: the library's, and its Greek ones."""

from sympy import symbols

from ..library.symbols import (
    A, B, C, a, b, c, d, eps, f, g, gamma, i, j, k, l, m, mu, n, r, s, t, u, v, w, x, y, z,
)  # fmt: skip

__all__ = [
    "A", "B", "C", "a", "alpha", "b", "c", "d", "delta", "eps", "f", "g", "gamma", "i", "j", "k", "l", "lam",
    "m", "mu", "n", "r", "s", "t", "u", "v", "w", "x", "y", "z",
]  # fmt: skip

alpha, delta, lam = symbols("alpha delta lambda")
