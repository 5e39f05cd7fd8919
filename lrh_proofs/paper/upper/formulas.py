"""SymPy derives the dimensions of Lemma 2.2 and Theorem 1.2 from the union bound."""

from sympy import exp, log, solve

from ...algebra.prelude import *
from ...library.sign_vectors import RARE

PAIRS = m * (m - 1) / 2
RISK = PAIRS * RARE  # the union bound on the chance that some pair of columns clashes

# The risk falls as d grows, so Lemma 2.2 holds from the d at which it equals δ.
(_least,) = solve(RISK.replace(Exp, exp) - delta, d)
DIMENSION = _least.replace(log, Ln)
SOME_MATRIX = DIMENSION.subs(delta, 1)  # beyond it the risk is below 1

(COHERENCE,) = solve(k * mu - eps, mu)  # k interferences use up the error
NEEDED = SOME_MATRIX.subs(mu, COHERENCE)
