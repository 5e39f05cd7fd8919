"""SymPy derives the bounds of Lemma 3.1 and of Theorems 1.3 and A.1. The checker then proves them."""

from sympy import cancel, expand, expand_log, factor_terms, log, solve

from ...algebra.prelude import *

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

# Theorem 1.3. Entries within a of the identity are within a/(1 − a) at unit gain, and recovery gives a = ε/k.
UNIT_GAIN_MU = a / (1 - a)
MU = eps / cancel(eps / UNIT_GAIN_MU.subs(a, eps / k))
SHORTFALL = expand(eps / MU / k)  # 1/μ is k/ε times this, which grows with k

# Two estimates part k from ε. At k = 2 the squared shortfall lies above its tangent at ε = 0,
_square = SHORTFALL.subs(k, 2) ** 2
SQUARE_BELOW = (k / eps) ** 2 * (_square.subs(eps, 0) + eps * _square.diff(eps).subs(eps, 0))
# and ln(1/μ) ≤ ln k + ln(1/ε), whose second term may be multiplied by 2 ln k ≥ 1.
LOG_ABOVE = factor_terms(Ln(k) + 2 * Ln(k) * Ln(1 / eps))
BOUND = ALON.subs(Ln(1 / mu), LOG_ABOVE).subs(1 / mu**2, SQUARE_BELOW).subs(n, m)
RATE = BOUND / (k**2 * Ln(m) / Ln(k))

# Theorem A.1 is the case ε = 1, from k = 3 on. GROWTH stands inside the Ω of both theorems.
GROWTH = k**2 * Ln(m / k) / Ln(k)
THRESHOLD_MU = MU.subs(eps, 1)
THRESHOLD_SQUARE = (k * SHORTFALL.subs({eps: 1, k: 3})) ** 2
THRESHOLD_BOUND = ALON.subs(Ln(1 / mu), LOG_ABOVE.subs(Ln(1 / eps), 0)).subs(1 / mu**2, THRESHOLD_SQUARE)
THRESHOLD_BOUND = THRESHOLD_BOUND.subs(n, m / k)
