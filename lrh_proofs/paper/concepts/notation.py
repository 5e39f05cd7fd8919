"""The letters and definitions of the second paper."""

from ...algebra.prelude import *

softmax, odds, Differ, cov = map(defined, ["softmax", "odds", "Differ", "cov"])

gamma = Matrix("gamma")  # γ(y) is the unembedding vector of token y
lam, lam_0, lam_1 = map(Vector, ["lambda", "lambda_0", "lambda_1"])  # contexts
gamma_W, gamma_Z, lam_W = map(Vector, ["gamma_W", "gamma_Z", "lambda_W"])  # the directions of concepts
alpha_0, alpha_1, beta_0, beta_1 = symbols("alpha_0 alpha_1 beta_0 beta_1")
y_00, y_10, y_01, y_11 = symbols("y_00 y_10 y_01 y_11")  # y_wz is the token Y(W = w, Z = z)
