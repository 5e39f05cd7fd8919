"""SymPy derives the parameters and bounds of Propositions 4.1 and 4.3. The checker then proves them."""

from sympy import ImmutableMatrix, collect, expand, factor, limit, numer, solve, sqrt

from ...algebra.prelude import *

# The construction (36), (37), as combinations of incoherent unit vectors.
c_i, c_j, a_star, b_star = BASIS = symbols("c_i c_j a_star b_star")
a_i, a_j, b_i = c_i + lam * a_star, c_j + lam * a_star, c_i + lam * b_star


def extreme(u: Expression, v: Expression, sign: int) -> Expression:
    """⟨u, v⟩ if every two distinct basis vectors have the inner product sign·μ."""
    return expand(sum(u.coeff(e) * v.coeff(f) * (1 if e == f else sign * mu) for e in BASIS for f in BASIS))


def positive_root(equation: Expression, unknown: Expression) -> Expression:
    roots = solve(equation, unknown, check=False, simplify=False)
    (root,) = (root for root in roots if not root.could_extract_minus_sign())
    return root


SHORTEST, LONGEST = extreme(a_i, a_i, -1), extreme(a_i, a_i, 1)  # squared lengths, (55) repaired
INTERFERENCE = factor(extreme(b_i, a_j, 1))  # (47)
PROBE_COSINE = collect(extreme(a_i, b_i, 1), mu) / SHORTEST  # (52)
OVERLAP = collect(extreme(a_i, a_j, -1), mu)  # the numerator of (59)

# λ makes the probe's cosine δ when μ vanishes, and μ makes k interfering features cost ε.
DELTA = PROBE_COSINE.subs(mu, 0)
LAMBDA = sqrt(expand(positive_root(1 / DELTA - 1 / delta, lam) ** 2))
MU = factor(positive_root(k * INTERFERENCE - eps, mu))
PRINTED_MU = eps / (k * (1 + lam**2))

# δ(1 + λ)² is largest where its derivative vanishes, so this μ is admissible for every λ.
_stretch = DELTA * INTERFERENCE / mu
SMALLEST_MU = eps * delta / (k * _stretch.subs(lam, positive_root(numer(factor(_stretch.diff(lam))), lam)))


def remainders() -> dict[str, Expression]:
    """The formulas behind each o(1) of Proposition 4.1, at the admissible μ."""
    gaps = {"(i)": PROBE_COSINE - DELTA, "(ii), (iii)": 1 - DELTA - OVERLAP / LONGEST}
    return {part: factor(gap.subs(mu, MU)) for part, gap in gaps.items()}


# Proposition 4.3. By (21) a probe reads more than 1 − ε of its own feature and less than ε of another.
OWN, OTHER = (1 - eps) / gamma**2, eps / gamma**2
# Three unit vectors with cosines x, y and c have a Gram determinant that is not negative.
GRAM = expand(ImmutableMatrix([[1, c, x], [c, 1, y], [x, y, 1]]).det())
_centre = solve(GRAM.diff(c), c)[0]
_spread = GRAM.subs(c, _centre)  # a function of x times a function of y
WIDEST = _centre + sqrt(_spread.subs(y, 0) * _spread.subs(x, 0))  # its larger root in c, as in (67)

IMPROVED = OTHER / OWN + WIDEST.subs({x: OWN, y: 0})
SHARP_FOR_ONE = WIDEST.subs({x: OWN, y: OTHER}, simultaneous=True)
SHARP_FOR_TWO = WIDEST.subs({x: OWN, y: 0})
PRINTED = eps * gamma**2 / (1 - eps) + sqrt(1 - (1 - eps) ** 2 / gamma**4)


def clean_limit(bound: Expression) -> Expression:
    """The limit as ε → 0 and γ → 1."""
    return limit(limit(bound, eps, 0, "+"), gamma, 1, "+")
