"""A quadratic form that is not negative on short whole vectors is nearly so on all vectors."""

from ..algebra.prelude import *
from .lattice import K, moved, short, size, unit_step
from .primes import whole
from .selection import weighted_sum
from .sums import largest_term, sum_delta

quadratic = define((u, M), Sum((i, j), m, at(u, i) * M(i, j) * at(u, j)), "Q({u})", about="This is uᵀMu.")
FORM = {"size": And(Nat(m), m >= 1), "diagonal": All(j, m, Eq(M(j, j), a)), "norm": size(v) <= 1}
STANDS_IN = quadratic(moved(w, x)) <= quadratic(w + v) + a - quadratic(v)


@theorem("one-draw", "A signed unit vector can stand in for a vector of norm 1")
@given(FORM)
@shows(Exists((l, x), And(Index(l, m), whole(x), Abs(x) <= 1, STANDS_IN)))
def one_draw(p: Proof) -> None:
    """Step against the largest entry of the gradient at w. That gains at least what v does."""
    p.let(g, Lambda(i, Sum(j, m, (M(i, j) + M(j, i)) * w(j))))
    p.obtain("the steepest entry", [l], largest_term(f=Lambda(j, Abs(g(j))), n=m))
    with p.show("v gains no more", -Abs(g(l)) <= dot(v, g, m)) as gain:
        p.use("term by term", weighted_sum(T=g, w=v, x=Abs(g(l))))
    p.let(x, 1 - 2 * Ind(g(l) >= 0))
    sign = p.have("a sign against it", And(Or(Eq(x, 1), Eq(x, -1)), Eq(x**2, 1), Eq(x * g(l), -Abs(g(l)))))
    p.have("it is whole", And(whole(x), Abs(x) <= 1))
    p.exhibit(l, x)
    p.let(u, Lambda(j, Ind(Eq(j, l))))
    row = p.sum("the unit vector picks a column", i, m, Eq(u(i) * Sum(j, m, M(i, j) * u(j)), u(i) * M(i, l)))
    corner = p.have("and then the diagonal", Eq(quadratic(u), a), row, p["diagonal"](l))
    slope = p.have("and one entry of the gradient", Eq(dot(u, g, m), g(l)), sum_delta(f=g, n=m, t=l))
    p.calc("=", quadratic(w) + x * dot(u, g, m) + x**2 * quadratic(u), start=quadratic(moved(w, x)))
    p.calc("=", quadratic(w) + x * g(l) + x**2 * a, corner, slope)
    p.calc("≤", quadratic(w) + dot(v, g, m) + a, sign, gain)
    p.calc("=", quadratic(w + v) + a - quadratic(v))


@theorem("lattice-transfer", "A short whole vector can stand in for K times a vector of norm 1")
@given(FORM, draws=Nat(K))
@shows(Exists(u, And(short(u, K), quadratic(u) <= K * a + K * (K - 1) * quadratic(v))))
def lattice_transfer(p: Proof) -> None:
    """Replace the K copies of v in Kv by signed unit vectors, one at a time."""
    bound = K**2 * quadratic(v) + t * (a - quadratic(v))
    replaced = Exists(u, And(short(u, t), quadratic(u + (K - t) * v) <= bound))
    none = p.have("none replaced", replaced.subs(t, 0), witness=[Lambda(j, 0)])
    with p.induction("one at a time", t, replaced, base=[none]) as every:
        p.obtain("so far", [z], every.hypothesis)
        p.obtain("the next", [l, x], one_draw(w=z + (K - t - 1) * v))
        p.exhibit({u: moved(z, x)})
        p.have("it is short", short(u, t + 1), unit_step(u=z))
    p.obtain("all replaced", [u], every(K))
    p.exhibit(u)
