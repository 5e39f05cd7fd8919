"""SymPy derives the bound of Lemma 3.1 from the rank bound. The checker then proves it."""

from sympy import expand, expand_log, log, solve

from ...algebra import Ln
from ..symbols import d, mu, n, s, x

# In logarithms the rank bound at the power ⌊s⌋ says (s − 1)·GAIN ≤ ln 2 + (d − 1)·COST, for any weight x.
GAIN, COST = Ln(x) + 2 * Ln(1 / mu), Ln(1 / (1 - x))
(BEST_POWER,) = solve(2 * s * Ln(1 / mu) - Ln(n), s)  # where n·μ^(2s) = 1
WEIGHT, CHORD = 2 * mu**2, 2 * x * log(2)  # up to x = 1/2 the cost is below its chord

# Each of these is not negative.
_gain = expand_log(GAIN.replace(Ln, log).subs(x, WEIGHT), force=True)
FROM_BEST_POWER = expand((log(2) + (d - 1) * CHORD.subs(x, WEIGHT) - (s - 1) * _gain) / log(2))
FROM_FIRST_POWER = expand(2 * (d * 2 * n * mu**2 - n) / n)  # since 1 + (n − 1)μ² ≤ 2nμ²

# So is their sum, and it stays so without its negative term in μ alone.
_total = FROM_BEST_POWER + FROM_FIRST_POWER
(_least,) = solve(_total - _total.subs({d: 0, s: 0}), d)
ALON = _least.subs(s, BEST_POWER)
