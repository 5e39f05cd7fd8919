"""Hoeffding's inequality for sums of random signs, as a count of outcomes."""

from ..algebra.prelude import *
from .analysis import exp_sum, exp_tangent
from .coins import JOINED, coin, coin_early, coin_late, outcomes_split
from .cosh import cosh, cosh_bound

walk = define((s, n, w), Sum(r, n, w(r) * coin(s, r)), "walk({s}, {n})")
over_outcomes = define((x, n), Sum(s, Power(2, n), x))
moment = define(n, over_outcomes(Exp(walk())))
BOTH_WAYS = over_outcomes(f(walk() + w(n)) + f(walk() - w(n)))


@theorem("walk-step", "One more coin")
@given(size=Nat(n))
@shows(Eq(over_outcomes(f(walk(s, n + 1)), n + 1), BOTH_WAYS))
def walk_step(p: Proof) -> None:
    """The last coin falls either way, whatever the others show."""
    moved, longer = walk() + w(n) * coin(c, 0), Lambda(s, f(walk(s, n + 1)))
    with p.show("the last step", All((c, s), (2, Power(2, n)), Eq(longer(JOINED), f(moved)))) as last:
        early = p.sum("the first n coins", r, n, Eq(w(r) * coin(JOINED, r), w(r) * coin(s, r)), coin_early)
        p.have("with the last coin", Eq(walk(JOINED, n + 1), moved), early, coin_late(r=0))
    p.have("the two sides", And(Eq(coin(0, 0), 1), Eq(coin(1, 0), -1)))
    p.calc("=", Sum(c, 2, over_outcomes(longer(JOINED))), outcomes_split(f=longer, m=1))
    p.calc("=", Sum(c, 2, over_outcomes(f(moved))), last)
    p.calc("=", over_outcomes(f(moved.subs(c, 0)) + f(moved.subs(c, 1))))
    p.calc("=", BOTH_WAYS, why="heads and tails")


@theorem("walk-moment", "The exponential moment of a sum of random signs")
@given(size=Nat(n))
@shows(moment(n) <= Power(2, n) * Exp(dot(w, w, n) / 2))
def walk_moment(p: Proof) -> None:
    """Each coin multiplies the mean of the exponential by cosh of its weight."""
    with p.induction("coin by coin", d, moment(d) <= Power(2, d) * Exp(dot(w, w, d) / 2)) as every:
        both = Exp(walk(s, d) + w(d)) + Exp(walk(s, d) - w(d))
        factor = p.sum("heads and tails", s, Power(2, d), Eq(both, 2 * Exp(walk(s, d)) * cosh(w(d))))
        p.calc("=", 2 * moment(d) * cosh(w(d)), walk_step(f=Lambda(x, Exp(x)), n=d), factor)
        p.calc("≤", 2 * moment(d) * Exp(w(d) ** 2 / 2), cosh_bound(x=w(d)))
        p.calc("≤", 2 * Power(2, d) * Exp(dot(w, w, d) / 2) * Exp(w(d) ** 2 / 2), every.hypothesis)
        p.calc("=", 2 * Power(2, d) * Exp(dot(w, w, d + 1) / 2), exp_sum(x=dot(w, w, d) / 2, y=w(d) ** 2 / 2))
        p.calc("=", Power(2, d + 1) * Exp(dot(w, w, d + 1) / 2), textbook("power_step")(x=2, n=d))


@theorem("hoeffding", "Hoeffding's inequality")
@given(size=Nat(n), weights=Eq(dot(w, w, n), 1), level=t >= 0)
@shows(over_outcomes(Ind(Abs(walk()) >= t)) <= 2 * Power(2, n) * Exp(-(t**2) / 2))
def hoeffding(p: Proof) -> None:
    """Markov's inequality for the exponential: a walk that reaches t has exp(t·walk − t²) ≥ 1."""
    decay, both = Exp(-(t**2)), Exp(t * x) + Exp(-t * x)
    with p.show("Markov", ForAll(x, Ind(Abs(x) >= t) <= decay * both)) as markov:
        for name, side in ("above", x), ("below", -x):
            p.have(name, Ind(side >= t) <= decay * Exp(t * side), exp_tangent(x=t * side - t**2))
    p.calc("≤", over_outcomes(decay * both.subs(x, walk())), markov)
    moments = walk_moment(w=t * w), walk_moment(w=-t * w)
    p.calc("≤", decay * 2 * Power(2, n) * Exp(t**2 * dot(w, w, n) / 2), *moments)
    p.calc("=", 2 * Power(2, n) * Exp(-(t**2) / 2), exp_sum(x=-(t**2), y=t**2 / 2))
