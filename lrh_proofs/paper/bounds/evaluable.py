"""Three bounds for any size. The checker can evaluate their conditions, and each is linear in m."""

from ...algebra.prelude import *
from ...library.analysis import exp_sum, exp_tangent
from ...library.chebyshev import DEGREE, ROOM, rank_bound_chebyshev
from ..lower.entry_bounds import near_identity
from ..lower.formulas import MU
from ..lower.short_route import ACHIEVABLE, achievable_near_identity
from ..upper.incoherence import greedy_signs
from ..widths.atlas_cells import atlas_levenshtein
from ..widths.squares import QUADRATICS, spread

RANGE = {"range": And(eps < k, m >= 2)}


@theorem("chebyshev-lower-bound", "The rank bound with Chebyshev's polynomials, on all m features")
@given(ACHIEVABLE, RANGE, DEGREE)
@shows(m <= ROOM.subs(n, m), where={mu: MU})
def chebyshev_lower_bound(p: Proof) -> None:
    """After the reduction the bound applies to the whole matrix."""
    p.obtain("near the identity", [D], near_identity(mu), achievable_near_identity)
    p.use("the rank bound", rank_bound_chebyshev(n=m, mu=mu))


WEIGHT = (1 - b) ** 2 / QUADRATICS + (2 * b - mu**2) / d - b**2


@theorem("levenshtein-lower-bound", "Levenshtein's bound on m")
@given(ACHIEVABLE, RANGE, size=And(d >= 1, QUADRATICS > 0, m >= QUADRATICS))
@given(shift=And(mu**2 <= 2 * b, b <= 1))
@shows(m * WEIGHT <= 1 - mu**2, where={mu: MU})
def levenshtein_lower_bound(p: Proof) -> None:
    """Take the best shift t of the diagonal. At b = 1/(d + 2) it says m(3 − (d + 2)μ²) ≤ d(d + 2)(1 − μ²)."""
    p.let({a: eps / k, y: 1 / QUADRATICS, x: (a / (1 - a)) ** 2})
    p.let({c: m - QUADRATICS, t: m * (1 - b) * y})
    same = p.have("the same μ", And(a < 1, eps <= k * a, Eq(a / (1 - a), mu)))
    p.have("its square", Eq(x, mu**2), same)
    p.have("the signs", And(b >= 0, t >= 0, Nat(c), Eq(y * QUADRATICS, 1)))
    with p.suppose("Levenshtein's bound", spread(x) < c * t**2):
        p.have("then no matrices exist", Not(Achievable(d, m, k, eps)), atlas_levenshtein(a=a, b=b, c=c, t=t))
    weight = (1 - b) ** 2 * y + (2 * b - x) / d - b**2
    shift = p.have("the terms in t", Eq(m * (1 - b - t) ** 2 - c * t**2, m * (1 - b) ** 2 * (1 - m * y)))
    p.have("collect the terms", m * (1 - x - m * weight) >= 0, shift)


GROWTH = d * MU**2 / 2
SQUARES = And(Nat(n), f(0) <= 1 + x / Power(2, n), All(s, n, And(f(s) >= 0, f(s + 1) <= f(s) ** 2)))


@theorem("exp-by-squaring", "Lower bounds on the exponential, by squaring")
@given(squares=SQUARES)
@shows(f(n) <= Exp(x))
def exp_by_squaring(p: Proof) -> None:
    """Start on the tangent at x/2ⁿ. Each squaring doubles the exponent, and may round down."""
    p.let(y, x / Power(2, n))
    below = Implies(s <= n, f(s) <= Exp(Power(2, s) * y))
    with p.induction("every squaring", s, below, base=[exp_tangent(x=y)]) as every:
        half = Power(2, s) * y
        p.have("so far", And(0 <= f(s), f(s) <= Exp(half)))
        p.calc("≤", f(s) ** 2)
        p.calc("≤", Exp(half) ** 2)
        p.calc("=", Exp(2 * half), exp_sum(x=half, y=half))
        p.calc("=", Exp(Power(2, s + 1) * y))
    p.have("all n of them", Eq(Power(2, n) * y, x))
    p.qed(every(n))


@theorem("greedy-signs-squared", "Sign vectors, with the exponential bounded by squaring")
@given({name: greedy_signs.given[name] for name in ("sizes", "tolerance")}, squares=SQUARES)
@given(dimension=2 * m < f(n))
@shows(Achievable(d, m, k, eps), where={x: GROWTH})
def greedy_signs_squared(p: Proof) -> None:
    """The checker cannot evaluate exp, but it can check a table of squares."""
    p.have("the table ends below it", f(n) <= Exp(x), exp_by_squaring(x=x))
    p.qed(greedy_signs)
