"""The rank bound with Chebyshev's polynomials in place of powers."""

from sympy import Symbol

from ..algebra.prelude import *
from .near_identity import STRICTLY_NEAR, rank_positive
from .ranks import (
    has_rank, matrix, powers_bounded, rank_at_most, rank_of_equal, rank_of_polynomial, rank_of_power,
    rank_scaled,
)  # fmt: skip
from .sums import sum_cut, sum_split
from .trace import trace_bound

h, rho = Vector("h"), Symbol("rho")
expansion = define((f, u, t), ForAll(x, Eq(f(x), Sum(l, t + 1, u(l) * Power(x, l)))))
polynomial = define((f, t), Exists(u, expansion(f, u, t)), "deg {f} ≤ {t}", r"\deg {f} \le {t}")
NEXT = Lambda(x, 2 * x * g(x) - f(x))


@theorem("chebyshev-step", "Chebyshev's recurrence raises the degree by one")
@given(size=Nat(t), first=polynomial(f, t), second=polynomial(g, t + 1))
@shows(polynomial(h, t + 2), where={h: NEXT})
def chebyshev_step(p: Proof) -> None:
    """Shift the coefficients of g by one place, double them, and subtract those of f."""
    p.obtain("those of f", [u], p["first"])
    second = p.obtain("those of g", [v], p["second"])
    shifted, kept = Lambda(l, Ind(l >= 1) * v(l - 1) * Power(x, l)), Lambda(l, u(l) * Power(x, l))
    p.exhibit({w: Lambda(l, 2 * Ind(l >= 1) * v(l - 1) - Ind(l < t + 1) * u(l))})
    p.fix(x)
    with p.show("the shift", Eq(Sum(l, t + 3, shifted(l)), x * g(x))):
        p.sum("one more factor x", l, t + 2, Eq(shifted(l + 1), x * v(l) * Power(x, l)))
        p.qed(sum_split(f=shifted, m=1, n=t + 2), second(x))
    p.have("the rest", Eq(Sum(l, t + 3, Ind(l < t + 1) * kept(l)), f(x)), sum_cut(f=kept, d=t + 1, e=t + 3))


CENTRE = {"centre": Eq(2 * rho * y, 1 + rho**2)}
# At y = (ρ + 1/ρ)/2 the value is (ρᵗ + 1/ρᵗ)/2.
peak = define((f, t), Eq(2 * Power(rho, t) * f(y), 1 + Power(rho, t) ** 2))
ellipse = define((f, g), Eq(g(x) ** 2 - 2 * x * f(x) * g(x) + f(x) ** 2, 1 - x**2))
consecutive = define(
    (f, g, s),
    And(polynomial(f, s), polynomial(g, s + 1), peak(f, s), peak(g, s + 1), ForAll(x, ellipse(f, g))),
    "{f}, {g} is a Chebyshev pair of degree {s}",
    about="Like Tₛ and Tₛ₊₁ in their degrees, their values at y, and the invariant of their recurrence.",
)
SMALL = ForAll(x, Implies(Abs(x) < 1, f(x) ** 2 <= 1))


@theorem("chebyshev", "A polynomial that stays within 1 between −1 and 1, and is large outside")
@given(size=Nat(t), **CENTRE)
@shows(Exists(f, And(polynomial(f, t), peak(f, t), SMALL)))
def chebyshev(p: Proof) -> None:
    """The recurrence h = 2x·g − f keeps g² − 2x·f·g + f² at 1 − x², which confines f where |x| < 1."""
    with p.show("the first two", Exists((f, g), consecutive(f, g, 0))) as first:
        p.exhibit({f: Lambda(x, 1), g: Lambda(x, x)})
        p.have("a constant", polynomial(f, 0), witness=[f])
        p.have("a line", polynomial(g, 1), witness=[g])
    with p.induction("every degree", s, Exists((f, g), consecutive()), base=[first]) as every:
        p.obtain("the last two", [f, g], every.hypothesis)
        p.exhibit(g, {h: NEXT})
        p.have("the degree", polynomial(h, s + 2), chebyshev_step(f=f, g=g, t=s))
        with p.show("the value at y", peak(h, s + 2)):
            p.calc("=", 2 * rho * y * 2 * Power(rho, s + 1) * g(y) - rho**2 * 2 * Power(rho, s) * f(y))
            p.calc("=", (1 + rho**2) * (1 + Power(rho, s + 1) ** 2) - rho**2 * (1 + Power(rho, s) ** 2))
            p.calc("=", 1 + Power(rho, s + 2) ** 2)
        p.have("the invariant", ForAll(x, ellipse(g, h)))
    p.obtain("degree t", [f, g], every(t))
    p.exhibit(f)
    with p.show("it stays within 1", SMALL):
        square = p.have("complete the square", Eq((1 - x**2) * (1 - f(x) ** 2), (g(x) - x * f(x)) ** 2))
        p.have("the product", (1 - x**2) * (1 - f(x) ** 2) >= 0, square)
        p.have("its first factor", 1 - x**2 > 0)


POLYNOMIALS = Binom(d + t, t)


@theorem("rank-of-entrywise", "The rank of a polynomial, applied to each entry")
@given(sizes=And(Nat(d, t), d >= 1), rank=has_rank(M, d), degree=polynomial())
@shows(rank_at_most(f(M(i, j)), POLYNOMIALS))
def rank_of_entrywise(p: Proof) -> None:
    """It is a sum of entrywise powers, whose ranks add up to the number of monomials up to degree t."""
    coefficients = p.obtain("the coefficients", [u], p["degree"])
    with p.show("each power", powers_bounded(M(i, j), d - 1)):
        p.use("its rank", rank_of_power(t=s))
    total = Sum(l, t + 1, u(l) * Power(M(i, j), l))
    terms = rank_of_polynomial(M=M, A=Lambda((l, i), u(l)), B=Lambda((l, j), 1), d=d - 1)
    p.have("their sum", rank_at_most(total, POLYNOMIALS), terms)
    p.have("the same entries", All((i, j), n, Eq(f(M(i, j)), total)), coefficients(M(i, j)))
    p.qed(rank_of_equal(M=matrix(total), N=matrix(f(M(i, j))), d=POLYNOMIALS, e=POLYNOMIALS))


DEGREE = {"degree": Nat(t), "rate": And(rho > 0, mu * (1 + rho**2) <= 2 * rho)}
ROOM = POLYNOMIALS * (1 + 4 * (n - 1) * Power(rho, 2 * t))


@theorem("rank-bound-chebyshev", "The rank bound with Chebyshev's polynomials")
@given(STRICTLY_NEAR, DEGREE)
@shows(n <= ROOM)
def rank_bound_chebyshev(p: Proof) -> None:
    """Apply T_t(x/μ) to each entry, in place of xᵗ. For small μ, ρ can be about μ/2, which gains 4ᵗ⁻¹."""
    p.let(y, (1 + rho**2) / (2 * rho))
    scale = p.have("the scale", And(y > 0, mu * y <= 1, CENTRE["centre"]))
    p.obtain("Chebyshev's polynomial", [f], chebyshev(t=t, y=y, rho=rho))
    p.let({M: matrix(y * D(i, j)), P: matrix(f(M(i, j))), c: f(y)})
    p.use("there is a dimension", rank_positive)
    p.have("scaling keeps the rank", has_rank(M, d), rank_scaled(M=D, f=Lambda(i, y), g=Lambda(j, 1)))
    p.have("the rank of P", has_rank(P, POLYNOMIALS), rank_of_entrywise(M=M, f=f))
    own = p.have("its diagonal", All(i, n, Eq(P(i, i), c)), congruent(x, f(y * x), D(i, i), 1))
    ceiling = 1 + Ind(Eq(i, j)) * (c**2 - 1)
    with p.show("each squared entry", All((i, j), n, P(i, j) ** 2 <= ceiling)) as each:
        with p.case(Eq(i, j)):
            p.qed(own(i))
        with p.otherwise():
            p.have("it is scaled below 1", Abs(M(i, j)) < 1, p["others"](i, j), scale)
            p.have("so f is small there", P(i, j) ** 2 <= 1, p[SMALL](M(i, j)))
    p.sum("one peak in each row", i, n, Eq(Sum(j, n, ceiling), c**2 + n - 1))
    squares = p.sum("all the squares", (i, j), n, P(i, j) ** 2 <= ceiling, each)
    total = p.have("their total", Sum((i, j), n, P(i, j) ** 2) <= n * (c**2 + n - 1), squares)
    trace = p.sum("the trace", i, n, Eq(P(i, i), c), own)
    with p.show("the peak is high", 1 <= 4 * Power(rho, 2 * t) * c**2) as high:
        p.have("its value", 2 * Power(rho, t) * c >= 1)
    p.calc("=", Sum(i, n, P(i, i)) ** 2, trace, start=n**2 * c**2)
    p.calc("≤", POLYNOMIALS * Sum((i, j), n, P(i, j) ** 2), trace_bound(M=P, d=POLYNOMIALS))
    p.calc("≤", POLYNOMIALS * n * (c**2 + n - 1), total)
    p.calc("≤", n * c**2 * ROOM, high)
    p.have("divide by this", n * c**2 > 0, high)
    p.have("together", n * c**2 * (ROOM - n) >= 0)
