"""The letters that proofs share. They carry no SymPy assumptions, so SymPy rewrites nothing by them."""

from sympy import symbols

from .notation import Matrix, Vector

d, m, k, n = symbols("d m k n")
i, j, l, r, s, t = symbols("i j l r s t")
a, b, c, e, h, q, x, y = symbols("a b c e h q x y")
alpha, beta, gamma, delta, eps, eta, lam, mu = symbols("alpha beta gamma delta epsilon eta lambda mu")
f, g, u, v, w, z, S, T = map(Vector, "fguvwzST")
theta, rho, sigma, tau = map(Vector, ["theta", "rho", "sigma", "tau"])
A, B, C, D, E, F, G, H, K, L, M, N, P, Q, U, V, W, X, Y = map(Matrix, "ABCDEFGHKLMNPQUVWXY")
