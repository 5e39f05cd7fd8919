"""Polynomial and rational bounds on exp and ln. `prove` reads its bounds from the last four statements."""

from collections.abc import Callable
from math import factorial

from ..algebra.prelude import *
from ..algebra.translate import to_sympy, to_term
from ..checker.normal import normal
from ..checker.terms import replace
from ..prover.analysis.derivatives import derivative, differentiated
from ..prover.derivation import discharged
from .analysis import exp_sum, exp_tangent, log_bounds
from .calculus import Derivative, mean_value


def increasing(p: Proof, value: Expression, low: Expression, high: Expression, *facts: Fact) -> None:
    """That a function of t is no smaller at `high` than at `low`. The facts give the sign of its derivative.

    What stands under ln or below a fraction bar must increase too.
    """
    term, var, start = normal(to_term(value)), to_term(t), to_term(low)
    rules = differentiated(term, var, start, to_term(high), lambda inner: replace(inner, {var: start}))
    p.let(f, Lambda(t, value))
    p.let(g, Lambda(t, to_sympy(derivative(term, var))))
    p.have("differentiate", Derivative(f, g, low, high), Fact(discharged(rules)))
    p.have("the derivative's sign", ForAll(t, Implies(And(low < t, t < high), g(t) >= 0)), *facts)
    p.have("it increases", f(low) <= f(high), mean_value(f=f, g=g, a=low, b=high, c=low, d=high))


def taylor(degree: int, at: Expression) -> Expression:
    return sum(at**k / factorial(k) for k in range(degree + 1))


def beyond(side: int, value: Expression, bound: Expression) -> Expression:
    return value >= bound if side > 0 else value <= bound


def taylor_bound(degree: int, before: Fact) -> Claim:
    """One of odd degree is a lower bound everywhere. One of even degree is an upper bound left of 0."""
    rest, side = Exp(t) - taylor(degree, t), 1 if degree % 2 else -1
    right = Implies(x >= 0, Exp(x) >= taylor(degree, x))
    left = Implies(x <= 0, beyond(side, Exp(x), taylor(degree, x)))
    shows = Exp(x) >= taylor(degree, x) if degree % 2 else {"right": right, "left": left}

    @theorem(f"exp-taylor-{degree}", f"The exponential's Taylor polynomial of degree {degree}", shows=shows)
    def bound(p: Proof) -> None:
        """The remainder is 0 at 0, and its derivative is the remainder of one degree less."""
        with p.show("on the right", right):
            increasing(p, rest, 0, x, before(x=t))
        with p.show("on the left", left):
            increasing(p, -side * rest, x, 0, before(x=t))

    return bound


exp_taylor_2 = taylor_bound(2, exp_tangent)
exp_taylor_3 = taylor_bound(3, exp_taylor_2)
exp_taylor_4 = taylor_bound(4, exp_taylor_3)
exp_taylor_5 = taylor_bound(5, exp_taylor_4)
# Each with the side of it on which ln lies, from 1 on. Three are Padé approximants.
LOG_ABOVE_ONE: dict[str, tuple[int, Callable[[Expression], Expression]]] = {
    "first": (1, lambda w: 2 * (w - 1) / (w + 1)),
    "mean": (-1, lambda w: (w - 1 / w) / 2),
    "second": (-1, lambda w: (w - 1) * (w + 5) / (2 * w + 1) / 2),
    "third": (1, lambda w: 3 * (w**2 - 1) / (w**2 + 4 * w + 1)),
}


@theorem("log-rational", "Rational bounds on the logarithm")
@given(range=x >= 1)
@shows({name: beyond(side, Ln(x), bound(x)) for name, (side, bound) in LOG_ABOVE_ONE.items()})
def log_rational(p: Proof) -> None:
    """Each difference is 0 at 1, and its derivative is a power of t − 1 over a positive denominator."""
    for name, (side, bound) in LOG_ABOVE_ONE.items():
        with p.show(f"the {name} bound", beyond(side, Ln(x), bound(x))):
            increasing(p, side * (Ln(t) - bound(t)), 1, x)


STEP = x - a
# For each bound near a: the degree, the lemma at 0, how it is moved, and where it holds.
MOVED: dict[str, tuple[int, Fact, str, Expression | None]] = {
    "tangent": (1, exp_tangent, "below", None),
    "inverse tangent": (1, exp_tangent, "inverse", STEP < 1),
    "second, right": (2, exp_taylor_2["right"], "below", STEP >= 0),
    "second, left": (2, exp_taylor_2["left"], "above", STEP <= 0),
    "inverse second": (2, exp_taylor_2["right"], "inverse", STEP <= 0),
    "third": (3, exp_taylor_3, "below", None),
    "inverse third": (3, exp_taylor_3, "inverse", taylor(3, -STEP) > 0),
    "fourth, left": (4, exp_taylor_4["left"], "above", STEP <= 0),
    "fifth": (5, exp_taylor_5, "below", None),
    "inverse fifth": (5, exp_taylor_5, "inverse", taylor(5, -STEP) > 0),
}


def moved(way: str, bound: Expression) -> Expression:
    if way == "inverse":
        return Exp(x) <= Exp(a) / bound
    return beyond(1 if way == "below" else -1, Exp(x), Exp(a) * bound)


def exp_bound(name: str) -> Expression:
    degree, _, way, where = MOVED[name]
    bound = moved(way, taylor(degree, -STEP if way == "inverse" else STEP))
    return bound if where is None else Implies(where, bound)


@theorem("exp-shift", "Moving a bound on the exponential")
@shows(
    {
        "below": Implies(Exp(STEP) >= c, moved("below", c)),
        "above": Implies(Exp(STEP) <= c, moved("above", c)),
        "inverse": Implies(And(c > 0, Exp(-STEP) >= c), moved("inverse", c)),
    }
)
def exp_shift(p: Proof) -> None:
    """Multiply by exp(a), or by exp(x)."""
    p.have("forwards", Eq(Exp(x), Exp(a) * Exp(STEP)), exp_sum(x=a, y=STEP))
    p.have("backwards", Eq(Exp(a), Exp(x) * Exp(-STEP)), exp_sum(x=x, y=-STEP))


@theorem("exp-near", "The exponential near a point", shows={name: exp_bound(name) for name in MOVED})
def exp_near(p: Proof) -> None:
    """Move a Taylor bound from 0 to a. One at a − x bounds the inverse."""
    for name, (degree, at_zero, way, _) in MOVED.items():
        step = -STEP if way == "inverse" else STEP
        with p.show(name, exp_bound(name)):
            p.use("at 0", at_zero(x=step))
            p.use("moved", exp_shift[way](c=taylor(degree, step)))


LOG_NEAR = {
    "tangent": Ln(x) <= Ln(a) + x / a - 1,
    "inverse tangent": Ln(x) >= Ln(a) + 1 - a / x,
    **{
        f"{name}, {where}": Implies(order, beyond(turn * side, Ln(x), Ln(a) + turn * bound(ratio)))
        for name, (side, bound) in LOG_ABOVE_ONE.items()
        for where, order, turn, ratio in (("right", x >= a, 1, x / a), ("left", x <= a, -1, a / x))
    },
}


@theorem("log-near", "The logarithm near a point", given={"signs": And(x > 0, a > 0)}, shows=LOG_NEAR)
def log_near(p: Proof) -> None:
    """Bound the logarithm of x/a, or of a/x."""
    for name, bound in LOG_NEAR.items():
        ratio = a / x if "inverse" in name or "left" in name else x / a
        kind, _, _ = name.partition(",")
        lemma = log_bounds if "tangent" in name else log_rational[kind]
        p.have(name, bound, lemma(x=ratio))


BETWEEN = And(a < b, a <= x, x <= b)


def chord(function: Expression) -> Expression:
    return ((b - x) * function(a) + (x - a) * function(b)) / (b - a)


@theorem("exp-below-chord", "The exponential is convex", given={"order": BETWEEN}, shows=Exp(x) <= chord(Exp))
def exp_below_chord(p: Proof) -> None:
    """Both ends of the chord lie above the tangent at x."""
    p.have("the left end", (b - x) * Exp(a) >= (b - x) * Exp(x) * (1 + a - x), exp_near["tangent"](x=a, a=x))
    p.have("the right end", (x - a) * Exp(b) >= (x - a) * Exp(x) * (1 + b - x), exp_near["tangent"](x=b, a=x))


@theorem("log-above-chord", "The logarithm is concave")
@given(sign=a > 0, order=BETWEEN)
@shows(Ln(x) >= chord(Ln))
def log_above_chord(p: Proof) -> None:
    """Both ends of the chord lie below the tangent at x."""
    p.have("the left end", (b - x) * Ln(a) <= (b - x) * (Ln(x) + a / x - 1), log_near["tangent"](x=a, a=x))
    p.have("the right end", (x - a) * Ln(b) <= (x - a) * (Ln(x) + b / x - 1), log_near["tangent"](x=b, a=x))
    p.have("add them", (b - x) * Ln(a) + (x - a) * Ln(b) <= (b - a) * Ln(x))
