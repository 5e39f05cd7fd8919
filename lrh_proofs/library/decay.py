"""A parabola that lies just above a decaying exponential, and logarithms of numbers to any precision."""

from ..algebra.prelude import *
from .analysis import exp_sum, exp_tangent, log_bounds, log_monotone

BELOW = Implies(Power(b, n) <= x, n * (1 - 1 / b) <= Ln(x))
ABOVE = Implies(x <= Power(b, n), Ln(x) <= n * (b - 1))


@theorem("log-by-powers", "A logarithm, between powers of a number near 1")
@given(given=And(Nat(n), b > 0, x > 0))
@shows({"below": BELOW, "above": ABOVE})
def log_by_powers(p: Proof) -> None:
    """The tangent bounds on ln b are close when b is near 1, and the power multiplies them by n."""
    power = p.have("the power", Eq(Ln(Power(b, n)), n * Ln(b)))
    bounds = p.have("tangents", And(n * (1 - 1 / b) <= n * Ln(b), n * Ln(b) <= n * (b - 1)), log_bounds(x=b))
    p.qed(power, bounds, log_monotone(y=Power(b, n)), log_monotone(x=Power(b, n), y=x))


@theorem("exp-convex", "The exponential lies below its chords")
@given(between=And(0 <= t, t <= 1))
@shows(Exp((1 - t) * a + t * b) <= (1 - t) * Exp(a) + t * Exp(b))
def exp_convex(p: Proof) -> None:
    """The tangent at the point between passes below both ends. Take their weighted mean."""
    p.let(x, (1 - t) * a + t * b)
    left, right = (
        p.have(f"at {end}", Exp(x) * (1 + end - x) <= Exp(end), exp_tangent(x=end - x), exp_sum(y=end - x))
        for end in (a, b)
    )
    p.calc("=", Exp(x))
    p.calc("=", (1 - t) * Exp(x) * (1 + a - x) + t * Exp(x) * (1 + b - x))
    p.calc("≤", (1 - t) * Exp(a) + t * Exp(b), left, right)


FALL, STEPS = Rational(20, 21), 8  # exp(−θy) falls by this factor, this many times in each unit of y
THETA = STEPS * Ln(1 / FALL)
HEIGHT, SLOPE, BEND = Rational("1.0002"), Rational("0.339"), Rational("0.0364")
SAG = BEND / (2 * STEPS) ** 2  # how far the parabola falls below its chord over one step
FAR = 40  # steps, after which the exponential is below the parabola's lowest point
# It nearly meets exp(−θy) at 0 and nearly touches it at 3, which is best if Ey = 1 and Ey² = 3.
parabola = define(y, HEIGHT - SLOPE * y + BEND * y**2)


@theorem("exp-below-parabola", "A parabola just above exp(−θy)")
@given(sign=y >= 0)
@shows(Exp(-THETA * y) <= parabola(y))
def exp_below_parabola(p: Proof) -> None:
    """Compare them at the multiples of 1/8. In between, the parabola sags only a little below its chord."""
    lowered = parabola(i / STEPS) - SAG
    table = p.have("the first points, by computation", All(i, FAR, Power(FALL, i) <= lowered))
    with p.show("every point", ForAll(i, Implies(Nat(i), Exp(-THETA * i / STEPS) <= lowered))) as grid:
        power = p.have("a power", Eq(Exp(-THETA * i / STEPS), Power(FALL, i)))
        with p.case(i < FAR):
            p.qed(power, table(i))
        with p.otherwise():
            p.calc("≤", Exp(-THETA * FAR / STEPS))
            p.calc("=", Power(FALL, FAR))
            p.calc("≤", lowered, hint=[i - STEPS * SLOPE / (2 * BEND)])
    p.let(n, Floor(STEPS * y))
    p.write(t, STEPS * y - n)
    between = p.have("y lies between two points", And(Nat(n), 0 <= t, t <= 1))
    left, right = -THETA * n / STEPS, -THETA * (n + 1) / STEPS
    p.calc("≤", (1 - t) * Exp(left) + t * Exp(right), exp_convex(a=left, b=right, t=t), between)
    p.calc("≤", (1 - t) * lowered.subs(i, n) + t * lowered.subs(i, n + 1), grid(n), grid(n + 1), between)
    p.calc("≤", parabola(y), hint=[2 * t - 1])
