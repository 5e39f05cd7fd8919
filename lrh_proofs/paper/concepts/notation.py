"""The prelude for proofs about the second paper: its letters and definitions, over the usual ones."""

from ...algebra.prelude import *

softmax, odds, Differ, cov = map(defined, ["softmax", "odds", "Differ", "cov"])

gamma = Matrix("gamma")  # γ(y) is the unembedding vector of token y
lam, lam_0, lam_1 = map(Vector, ["lambda", "lambda_0", "lambda_1"])  # contexts
gamma_W, gamma_Z, lam_W = map(Vector, ["gamma_W", "gamma_Z", "lambda_W"])  # the directions of concepts
alpha_0, alpha_1, beta_0, beta_1 = symbols("alpha_0 alpha_1 beta_0 beta_1")
y_00, y_10, y_01, y_11 = symbols("y_00 y_10 y_01 y_11")  # y_wz is the token Y(W = w, Z = z)
Pr = define((lam, y), softmax(gamma, lam, d, n, y), "P({y} | {lam})", r"P({y} \mid {lam})")
ODDS = r"\operatorname{{odds}}({y} : {x} \mid {lam})"
Odds = define((lam, x, y), odds(gamma, lam, d, n, x, y), "odds({y} : {x} | {lam})", ODDS)
W_ON, W_OFF = Pr(lam, y_10) + Pr(lam, y_11), Pr(lam, y_00) + Pr(lam, y_01)
AMONG = "P(W = 1) / P(W = 0) among the four tokens."
odds_of_W = define(lam, W_ON / W_OFF, "odds(W | {lam})", r"\operatorname{{odds}}(W \mid {lam})", about=AMONG)
