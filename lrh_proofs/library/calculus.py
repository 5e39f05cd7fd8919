"""Derivatives without limits: the rules that find them, and what their sign says of a function."""

from ..algebra.prelude import *
from .analysis import log_bounds

C, D, K = symbols("C D K")
START, END = symbols("t_0 t_1")  # of a step
# That of the tangent at the start of a step, when it is used at the end.
error = define((u, v, x, y), u(y) - u(x) - v(x) * (y - x))
near = define((u, v, x, y), And(Abs(error()) <= K * (y - x) ** 2, Abs(u(x)) <= K, Abs(v(x)) <= K))
STEP = And(a <= START, START <= b, a <= END, END <= b)
Derivative = define(
    (f, g, a, b),
    Exists(K, ForAll((START, END), Implies(STEP, near(f, g, START, END)))),
    "{f} has derivative {g} on [{a}, {b}]",
    about="Both are bounded there, and a tangent errs by at most a fixed multiple of the step's square.",
)
in_range = define((c, d), ForAll(t, Implies(And(a <= t, t <= b), And(c <= f(t), f(t) <= d))))
throughout = define(x, ForAll(t, Implies(And(a < t, t < b), x)))
SMOOTH = {"first": Derivative(f, g)}
BOTH = {"first": Derivative(f, g), "second": Derivative(u, v)}
AWAY = SMOOTH | {"floor": c > 0, "above": ForAll(t, Implies(And(a <= t, t <= b), f(t) >= c))}


@theorem("product-size", "The size of a product")
@given(first=Abs(x) <= a, second=Abs(y) <= b)
@shows(Abs(x * y) <= a * b)
def product_size(p: Proof) -> None:
    """Multiply the two bounds."""


def sized(p: Proof, name: str, left: Expression, right: Expression, a: Expression, b: Expression) -> None:
    p.use(name, product_size(x=left, y=right, a=a, b=b))


steepest = define(x, x * (1 + b - a))


@theorem("derivative-slope", "A function with a derivative has bounded slopes")
@given(range=And(a <= x, x <= b, a <= y, y <= b), near=near(f, g))
@shows(Abs(f(y) - f(x)) <= steepest(K) * Abs(y - x))
def derivative_slope(p: Proof) -> None:
    """The step is at most b − a, so its square is at most a multiple of it."""
    sized(p, "the tangent", g(x), y - x, K, Abs(y - x))
    p.have("the step", (y - x) ** 2 <= (b - a) * Abs(y - x))
    p.have("its error", K * (y - x) ** 2 <= K * (b - a) * Abs(y - x))


@theorem("derivative-constant", "The derivative of a constant", shows=Derivative(Lambda(t, c), Lambda(t, 0)))
def derivative_constant(p: Proof) -> None:
    """It is its own tangent."""
    p.exhibit(Abs(c))
    p.fix(x, y)


@theorem("derivative-identity", "The derivative of t", shows=Derivative(Lambda(t, t), Lambda(t, 1)))
def derivative_identity(p: Proof) -> None:
    """It is its own tangent."""
    p.exhibit(1 + Abs(a) + Abs(b))
    p.fix(x, y)


@theorem("derivative-sum", "The derivative of a sum")
@given(BOTH)
@shows(Derivative(Lambda(t, f(t) + u(t)), Lambda(t, g(t) + v(t))))
def derivative_sum(p: Proof) -> None:
    """The bounds add."""
    first, second = p.obtain("a bound for f", [C], p["first"]), p.obtain("a bound for u", [D], p["second"])
    p.exhibit(C + D)
    p.fix(x, y)
    p.use("f at x", first(x, y))
    p.use("u at x", second(x, y))


@theorem("derivative-product", "The derivative of a product")
@given(BOTH)
@shows(Derivative(Lambda(t, f(t) * u(t)), Lambda(t, g(t) * u(t) + f(t) * v(t))))
def derivative_product(p: Proof) -> None:
    """The tangent errs by each factor's error times the other, and by the product of both changes."""
    first, second = p.obtain("a bound for f", [C], p["first"]), p.obtain("a bound for u", [D], p["second"])
    p.exhibit(2 * C * D + steepest(C) * steepest(D))
    p.fix(x, y)
    p.use("f at x", first(x, y))
    p.use("u at x", second(x, y))
    p.use("the change in f", derivative_slope(K=C))
    p.use("the change in u", derivative_slope(f=u, g=v, K=D))
    step = Abs(y - x)
    sized(p, "the error of f", error(f, g), u(x), C * (y - x) ** 2, D)
    sized(p, "the error of u", f(x), error(u, v), C, D * (y - x) ** 2)
    sized(p, "both changes", f(y) - f(x), u(y) - u(x), steepest(C) * step, steepest(D) * step)
    p.have("a square", Eq(steepest(C) * steepest(D) * step**2, steepest(C) * steepest(D) * (y - x) ** 2))
    sized(p, "the value", f(x), u(x), C, D)
    sized(p, "half of the slope", g(x), u(x), C, D)
    sized(p, "the other half", f(x), v(x), C, D)
    p.have("signs", And(C * D >= 0, steepest(C) * steepest(D) >= 0))


@theorem("chain-rule", "The chain rule")
@given(SMOOTH, range=in_range(c, d), outer=Derivative(u, v, c, d))
@shows(Derivative(Lambda(t, u(f(t))), Lambda(t, v(f(t)) * g(t))))
def chain_rule(p: Proof) -> None:
    """The tangent's error is that of u over the change in f, and that of f times the slope of u."""
    inner, outer = p.obtain("a bound for f", [C], p["first"]), p.obtain("a bound for u", [D], p["outer"])
    p.exhibit(D * (1 + C + steepest(C) ** 2))
    p.fix(x, y)
    change, most = f(y) - f(x), steepest(C) * Abs(y - x)
    p.use("f at x", inner(x, y))
    p.use("u at f(x)", outer(f(x), f(y)), p["range"])
    p.use("the change in f", derivative_slope(K=C))
    sized(p, "its square", change, change, most, most)
    p.have("a square", Eq(most**2, steepest(C) ** 2 * (y - x) ** 2))
    p.have("the change, squared", change**2 <= steepest(C) ** 2 * (y - x) ** 2)
    p.have("the error of u", D * change**2 <= D * steepest(C) ** 2 * (y - x) ** 2)
    sized(p, "the error of f", v(f(x)), error(f, g), D, C * (y - x) ** 2)
    sized(p, "the slope", v(f(x)), g(x), D, C)
    p.have("signs", And(D * C >= 0, D * steepest(C) ** 2 >= 0, D * (y - x) ** 2 >= 0))


def compose(p: Proof, value: Expression, slope: Expression, low: Expression) -> None:
    p.qed(chain_rule(u=value, v=slope, c=low, d=C))


@theorem("derivative-exp", "The derivative of an exponential")
@given(SMOOTH)
@shows(Derivative(Lambda(t, Exp(f(t))), Lambda(t, Exp(f(t)) * g(t))))
def derivative_exp(p: Proof) -> None:
    """The exponential lies above its tangents at both ends of a step."""
    bounded = p.obtain("a bound for f", [C], p["first"])
    p.have("the range of f", in_range(-C, C), bounded(t, t))
    itself, tangent, split = Lambda(t, Exp(t)), textbook("exp_tangent"), textbook("exp_sum")
    with p.show("exp itself", Derivative(itself, itself, -C, C)):
        p.exhibit(Exp(C))
        p.fix(x, y)
        p.have("the values", And(Exp(x) > 0, Exp(y) > 0, Exp(x) <= Exp(C), Exp(y) <= Exp(C)))
        p.have("at x", Exp(y) >= Exp(x) * (1 + y - x), tangent(x=y - x), split(x=x, y=y - x))
        p.have("at y", Exp(x) >= Exp(y) * (1 + x - y), tangent(x=x - y), split(x=y, y=x - y))
        with p.show("the slopes differ little", (Exp(y) - Exp(x)) * (y - x) <= Exp(C) * (y - x) ** 2):
            with p.case(x <= y):
                p.have("the change", Exp(y) - Exp(x) <= Exp(C) * (y - x))
            with p.otherwise():
                p.have("the change", Exp(x) - Exp(y) <= Exp(C) * (x - y))
    compose(p, itself, itself, -C)


def range_above(p: Proof) -> None:
    bounded = p.obtain("a bound for f", [C], p["first"])
    p.have("the range of f", in_range(c, C), bounded(t, t), p["above"](t))


@theorem("derivative-log", "The derivative of a logarithm")
@given(AWAY)
@shows(Derivative(Lambda(t, Ln(f(t))), Lambda(t, g(t) / f(t))))
def derivative_log(p: Proof) -> None:
    """The logarithm lies below its tangents at both ends of a step."""
    range_above(p)
    value, slope = Lambda(t, Ln(t)), Lambda(t, 1 / t)
    with p.show("ln itself", Derivative(value, slope, c, C)):
        p.exhibit(C + 1 / c + 1 / c**2)
        p.fix(x, y)
        p.have("the inverses", And(1 / x > 0, 1 / y > 0, 1 / x <= 1 / c, 1 / y <= 1 / c, 1 / c**2 > 0))
        p.use("the value", log_bounds)
        p.have("at x", Ln(y) - Ln(x) <= (y - x) / x, log_bounds(x=y / x))
        p.have("at y", Ln(y) - Ln(x) >= (y - x) / y, log_bounds(x=x / y))
        p.have("the slopes differ", Eq((y - x) / x - (y - x) / y, (y - x) ** 2 / x / y))
        p.have("the product of the inverses", 1 / x / y <= 1 / c**2)
        p.have("so they differ by little", (y - x) ** 2 * (1 / c**2 - 1 / x / y) >= 0)
        p.have("signs", (C + 1 / c) * (y - x) ** 2 >= 0)
    compose(p, value, slope, c)


@theorem("derivative-inverse", "The derivative of an inverse")
@given(AWAY)
@shows(Derivative(Lambda(t, 1 / f(t)), Lambda(t, -g(t) / f(t) ** 2)))
def derivative_inverse(p: Proof) -> None:
    """The tangent of 1/t errs by (y − x)²/(x²y)."""
    range_above(p)
    value, slope = Lambda(t, 1 / t), Lambda(t, -1 / t**2)
    with p.show("1/t itself", Derivative(value, slope, c, C)):
        p.exhibit(1 / c + 1 / c**2 + 1 / c**3)
        p.fix(x, y)
        p.have("the inverses", And(1 / x > 0, 1 / y > 0, 1 / x <= 1 / c, 1 / y <= 1 / c, 1 / c**3 > 0))
        p.have("their powers", And(1 / x**2 > 0, 1 / x**2 <= 1 / c**2, 1 / x**2 / y <= 1 / c**3))
        p.have("the error", Eq(error(value, slope), (y - x) ** 2 / x**2 / y))
        p.have("it is small", (y - x) ** 2 * (1 / c**3 - 1 / x**2 / y) >= 0)
        p.have("signs", And((y - x) ** 2 / x**2 / y >= 0, (1 / c + 1 / c**2) * (y - x) ** 2 >= 0))
    compose(p, value, slope, c)


@theorem("derivative-root", "The derivative of a square root")
@given(AWAY)
@shows(Derivative(Lambda(t, Sqrt(f(t))), Lambda(t, g(t) / Sqrt(f(t)) / 2)))
def derivative_root(p: Proof) -> None:
    """The tangent of √t errs by (√y − √x)²/(2√x)."""
    range_above(p)
    value, slope = Lambda(t, Sqrt(t)), Lambda(t, 1 / Sqrt(t) / 2)
    least, change = Sqrt(c), Sqrt(y) - Sqrt(x)
    with p.show("√t itself", Derivative(value, slope, c, C)):
        p.exhibit(Sqrt(C) + 1 / least + 1 / least / c)
        p.fix(x, y)
        p.have("the roots", And(least > 0, least <= Sqrt(x), least <= Sqrt(y), Sqrt(x) <= Sqrt(C)))
        p.have("the slope", And(1 / Sqrt(x) > 0, 1 / Sqrt(x) <= 1 / least, 1 / least / c > 0))
        p.have("the error", Eq(error(value, slope), -(change**2) / Sqrt(x) / 2))
        p.have("the step", Eq((y - x) ** 2, change**2 * (Sqrt(y) + Sqrt(x)) ** 2))
        p.have("its second factor", (Sqrt(y) + Sqrt(x)) ** 2 >= c)
        p.have("its first factor", change**2 * c <= (y - x) ** 2, hint=[change])
        p.have("the change", change**2 <= (y - x) ** 2 / c)
        sized(p, "the error is small", change**2, 1 / Sqrt(x), (y - x) ** 2 / c, 1 / least)
        p.have("signs", And(change**2 / Sqrt(x) >= 0, (Sqrt(C) + 1 / least) * (y - x) ** 2 >= 0))
    compose(p, value, slope, c)


@theorem("small-steps", "Losses of second order add up to nothing")
@given(order=And(a <= b, C >= 0))
@given(steps=ForAll((x, y), Implies(And(a <= x, x < y, y <= b), f(y) >= f(x) - C * (y - x) ** 2)))
@shows(f(a) <= f(b))
def small_steps(p: Proof) -> None:
    """In n equal steps f loses at most C(b − a)²/n, and n may be as large as we like."""
    p.suppose_not()
    p.have("the ends differ", a < b)
    loss = f(a) - f(b)
    p.let(n, Floor(C * (b - a) ** 2 / loss) + 1)
    p.have("n is large", And(Nat(n), n >= 1, n * loss > C * (b - a) ** 2))
    p.let(h, (b - a) / n)
    p.have("n steps reach b", And(h > 0, Eq(a + n * h, b)))
    with p.induction("s steps", s, Implies(s <= n, f(a + s * h) >= f(a) - s * C * h**2)) as every:
        p.qed(p["steps"](a + s * h, a + (s + 1) * h))
    p.have("all n steps", loss <= n * C * h**2, every(n))
    p.have("times n", n * loss <= C * (n * h) ** 2)


@theorem("mean-value", "A function whose derivative is not negative increases")
@given(SMOOTH, slope=throughout(g(t) >= 0), order=And(a <= c, c <= d, d <= b))
@shows(f(c) <= f(d))
def mean_value(p: Proof) -> None:
    """The tangent at the middle of a step shows that the step loses only to second order."""
    bounded, middle = p.obtain("a bound for f", [C], p["first"]), (x + y) / 2
    p.have("its sign", C >= 0, bounded(c, c))
    step = Implies(And(c <= x, x < y, y <= d), f(y) >= f(x) - C / 2 * (y - x) ** 2)
    with p.show("one step", ForAll((x, y), step)):
        p.use("back from the middle", bounded(middle, x))
        p.use("on from the middle", bounded(middle, y))
        p.have("the tangent rises", g(middle) * (y - x) >= 0, p["slope"](middle))
    p.qed(small_steps(a=c, b=d, C=C / 2))


@theorem("mean-value-strict", "A function whose derivative is positive increases strictly")
@given(SMOOTH, slope=throughout(g(t) > 0), order=a < b)
@shows(f(a) < f(b))
def mean_value_strict(p: Proof) -> None:
    """It never falls, and it rises over a short step from the middle."""
    bounded, middle = p.obtain("a bound for f", [C], p["first"]), (a + b) / 2
    p.have("the slope in the middle", And(g(middle) > 0, C > 0), p["slope"](middle), bounded(middle, middle))
    p.let(h, Min((b - a) / 2, g(middle) / C / 2))
    p.have("the step is short", And(h > 0, middle + h <= b, C * h < g(middle)))
    p.use("its tangent", bounded(middle, middle + h))
    p.have("the tangent rises by more than it errs", C * h**2 < g(middle) * h)
    p.have("no slope is negative", throughout(g(t) >= 0), p["slope"])
    p.use("before the step", mean_value(c=a, d=middle))
    p.use("after it", mean_value(c=middle + h, d=b))
