"""A matrix that is close to the identity has large rank."""

from ..algebra.prelude import *
from .binomials import binomial_one
from .conditions import off_diagonal
from .ranks import rank_of_power, rank_scaled
from .sorting import largest_entry
from .trace import trace_bound

UNIT = {"sizes": And(Nat(n, d), n >= 1), "rank": RankAtMost(D, n, d), "diagonal": All(i, n, Eq(D(i, i), 1))}
NEAR = UNIT | {"others": off_diagonal(Abs(D(i, j)) <= mu)}
STRICTLY_NEAR = UNIT | {"others": off_diagonal(Abs(D(i, j)) < mu)}
POWER = {"power": And(Nat(t), t >= 1)}
MONOMIALS = Binom(d + t - 1, t)
ROW = 1 + (n - 1) * Power(mu, 2 * t)
ROOM = MONOMIALS * ROW
SQUARE = Power(D(i, j), t) ** 2
CEILING = Ind(Eq(i, j)) + (1 - Ind(Eq(i, j))) * Power(mu, 2 * t)
LARGE_DIAGONAL = {"diagonal": All(i, n, C(i, i) >= gamma), "others": off_diagonal(Abs(C(i, j)) < eps)}
SCALED = Lambda((i, j), C(i, j) / C(i, i))
SMALL = off_diagonal(Abs(D(i, j)) < eps / gamma)
SCALED_ENTRIES = {"rank": UNIT["rank"], "diagonal": UNIT["diagonal"], "others": SMALL}


@theorem("rank-of-product", "BᵀA has rank at most d")
@shows(RankAtMost(Lambda((i, j), dot(B(i), A(j), d)), n, d))
def rank_of_product(p: Proof) -> None:
    """It factors through d dimensions by its very definition."""
    p.exhibit(B, A)


@theorem("rank-positive", "A unit diagonal needs a dimension", given=UNIT, shows=d >= 1)
def rank_positive(p: Proof) -> None:
    """In no dimensions every inner product is 0, but the first entry is 1."""
    factors = p.obtain("the factors", [U, V], p["rank"])
    p.have("the first entry", Eq(dot(U(0), V(0), d), 1), factors(0, 0), p["diagonal"])


@theorem("even-power", "Even powers grow with the size of the base")
@given(POWER, size=Abs(x) <= y)
@shows(And(Power(x, t) ** 2 <= Power(y, 2 * t), Implies(Abs(x) < y, Power(x, t) ** 2 < Power(y, 2 * t))))
def even_power(p: Proof) -> None:
    """The sign drops out, and powers of a nonnegative number grow with it."""
    p.have("the sign drops out", Eq(Abs(Power(x, t)) ** 2, Power(Abs(x), 2 * t)))
    p.have("strictly", Implies(Abs(x) < y, Power(Abs(x), 2 * t) < Power(y, 2 * t)))


@theorem("rank-bound-squares", "The trace bound on an entrywise power", given=UNIT | POWER)
@shows(And(MONOMIALS >= 0, n**2 <= MONOMIALS * Sum((i, j), n, SQUARE)))
def rank_bound_squares(p: Proof) -> None:
    """The t-th power of each entry leaves the trace at n, and the rank at most the number of monomials."""
    p.let(P, Lambda((i, j), Power(D(i, j), t)))
    p.use("there is a dimension", rank_positive)
    p.have("its rank", RankAtMost(P, n, MONOMIALS), rank_of_power(M=D))
    p.sum("its trace", i, n, Eq(P(i, i), 1))
    p.use("trace against rank", trace_bound(M=P, d=MONOMIALS))


@theorem("rank-bound", "The rank bound", given=NEAR | POWER, shows=n <= ROOM)
def rank_bound(p: Proof) -> None:
    """Raising each entry to the power t shrinks the off-diagonals faster than it raises the rank."""
    with p.show("each squared entry", All((i, j), n, SQUARE <= CEILING)):
        with p.case(Ne(i, j)):
            p.have("off the diagonal", Power(mu, 2 * t) >= SQUARE, even_power)
        with p.otherwise():
            p.have("on it", Eq(Power(D(i, j), t), 1))
    p.sum("one 1 in each row", i, n, Eq(Sum(j, n, CEILING), ROW))
    total = p.sum("all the squares", (i, j), n, SQUARE <= CEILING)
    p.calc("≤", MONOMIALS * Sum((i, j), n, SQUARE), rank_bound_squares, start=n**2)
    p.calc("≤", MONOMIALS * n * ROW, total)


@theorem("rank-bound-strict", "The strict rank bound")
@given(STRICTLY_NEAR, POWER, pair=n >= 2)
@shows(n < ROOM)
def rank_bound_strict(p: Proof) -> None:
    """Apply the rank bound with the largest off-diagonal size, which is below μ."""
    p.let(C, Lambda((i, j), Ind(Ne(i, j)) * Abs(D(i, j))))
    p.obtain("the largest entry", [r, s], largest_entry(m=n))
    p.let(x, C(r, s))
    p.have("it is below μ", And(0 <= x, x < mu), p["others"](r, s), p["others"](0, 1))
    bound = p.use("the rank bound", rank_bound(mu=x))
    p.have("there is a monomial", MONOMIALS > 0, bound)
    p.have("μ leaves more room", ROW.subs(mu, x) < ROW)


@theorem("rank-bound-welch", "The rank bound at t = 1", given=NEAR, shows=n <= d * (1 + (n - 1) * mu**2))
def rank_bound_welch(p: Proof) -> None:
    """There are d monomials of degree 1. For a Gram matrix this is Welch's bound."""
    p.qed(rank_bound(t=1), binomial_one(n=d))


@theorem("rank-rows-scaled", "Dividing each row by its diagonal entry")
@given(rank=RankAtMost(C, n, d), **LARGE_DIAGONAL, sign=gamma > 0)
@shows(SCALED_ENTRIES, where={D: SCALED})
def rank_rows_scaled(p: Proof) -> None:
    """Scaling rows keeps the rank, and each divisor is at least γ."""
    p.have("the rank stays", UNIT["rank"], rank_scaled(M=C, f=Lambda(i, 1 / C(i, i)), g=Lambda(j, 1)))
    p.have("small entries", SMALL, p["diagonal"](i))
