"""A few rows of signs keep a share of the length of each of exponentially many vectors."""

from ..algebra.prelude import *
from .analysis import exp_sum
from .coins import coin, sign_squared
from .decay import BEND, HEIGHT, SLOPE, THETA, exp_below_parabola, parabola
from .dependence import neuron
from .hoeffding import over_outcomes, walk, walk_step
from .sums import largest_term, sum_term

W = Vector("W")
SHRINK = HEIGHT - SLOPE + 3 * BEND  # the parabola's mean, if Ey = 1 and Ey² = 3


def moments(n: Expression) -> dict[str, Expression]:
    return {
        "second": Eq(over_outcomes(walk(s, n) ** 2, n), Power(2, n) * dot(w, w, n)),
        "fourth": over_outcomes(walk(s, n) ** 4, n) <= 3 * Power(2, n) * dot(w, w, n) ** 2,
    }


@theorem("walk-moments", "The second and fourth moments of a sum of random signs")
@given(size=Nat(n))
@shows(moments(n))
def walk_moments(p: Proof) -> None:
    """The odd powers of the last step cancel between heads and tails."""
    power = define(e, over_outcomes(walk(s, d) ** e, d))
    with p.induction("coin by coin", d, And(*moments(d).values())):
        p.let({a: power(2), b: power(4), c: dot(w, w, d), y: Power(2, d), x: w(d) ** 2})
        steps = textbook("sum_step")(f=Lambda(r, w(r) ** 2), n=d), textbook("power_step")(x=2, n=d)
        longer = p.have("a new coin", And(Eq(dot(w, w, d + 1), c + x), Eq(Power(2, d + 1), 2 * y)), *steps)
        known = p.have("so far", And(Eq(a, y * c), b <= 3 * y * c**2, y > 0))
        with p.show("the second", moments(d + 1)["second"]):
            p.calc("=", 2 * power(2) + 2 * Power(2, d) * w(d) ** 2, walk_step(f=Lambda(x, x**2), n=d))
            p.calc("=", 2 * y * (c + x), known)
            p.calc("=", Power(2, d + 1) * dot(w, w, d + 1), longer)
        with p.show("the fourth", moments(d + 1)["fourth"]):
            expanded = 2 * power(4) + 12 * power(2) * w(d) ** 2 + 2 * Power(2, d) * w(d) ** 4
            p.calc("=", expanded, walk_step(f=Lambda(x, x**4), n=d))
            p.calc("=", 2 * b + 12 * a * x + 2 * y * x**2)
            p.calc("≤", 6 * y * (c + x) ** 2, known, hint=[x])
            p.calc("=", 3 * Power(2, d + 1) * dot(w, w, d + 1) ** 2, longer)


@theorem("one-row", "A random row of signs rarely misses a vector")
@given(size=Nat(m), nonzero=dot(w, w, m) > 0)
@shows(over_outcomes(Exp(-THETA * walk(s, m) ** 2 / dot(w, w, m)), m) <= SHRINK * Power(2, m))
def one_row(p: Proof) -> None:
    """The exponential lies below a parabola, whose mean needs only two moments."""
    length, share = dot(w, w, m), walk(s, m) ** 2 / dot(w, w, m)
    p.let({a: over_outcomes(walk(s, m) ** 2, m), b: over_outcomes(walk(s, m) ** 4, m), c: length})
    known = p.have("the moments", And(Eq(a, Power(2, m) * c), b <= 3 * Power(2, m) * c**2), walk_moments(n=m))
    scaled = p.have("scaled", And(Eq(a / c, Power(2, m)), b / c**2 <= 3 * Power(2, m)), known)
    p.calc("≤", over_outcomes(parabola(share), m), exp_below_parabola, why="the parabola")
    p.calc("=", HEIGHT * Power(2, m) - SLOPE * a / c + BEND * b / c**2)
    p.calc("≤", SHRINK * Power(2, m), scaled)


@theorem("below-average", "Some term is at most the mean")
@given(size=And(Nat(n), n >= 1), total=Sum(i, n, f(i)) <= n * x)
@shows(Some(i, n, f(i) <= x))
def below_average(p: Proof) -> None:
    """The least term is."""
    p.obtain("the least term", [l], largest_term(f=Lambda(i, -f(i))))
    p.sum("it is at most each", i, n, f(l) <= f(i))
    p.exhibit(l)


energy = define((u, A, d), Sum(r, d, neuron(u, r, A) ** 2), "energy({A}, {u}, {d})", about="‖Au‖² in d rows.")
LIKE_SIGNS = All(j, m, Eq(dot(A(j), A(j), d), d))
like_signs = define((A, d), LIKE_SIGNS, "the columns of {A} have squared length {d}")
WEIGHT = Ind(dot(U(i), U(i), m) > 0) * Exp(-THETA * energy(U(i), A, d) / dot(U(i), U(i), m))
weight = define((i, A, d), WEIGHT, "weight({i}, {A}, {d})")


@theorem("one-more-row", "Some further row of signs shrinks the total weight")
@given(sizes=Nat(d, m, n), signs=like_signs())
@shows(Exists(B, And(like_signs(B, d + 1), Sum(i, n, weight(i, B, d + 1)) <= SHRINK * Sum(i, n, weight()))))
def one_more_row(p: Proof) -> None:
    """A random row does so on average, since it multiplies each weight by its own factor."""
    length = dot(U(i), U(i), m)
    p.let({W: Lambda(i, weight()), F: Lambda((i, s), Exp(-THETA * walk(s, m, U(i)) ** 2 / length))})
    shrinks = W(i) * over_outcomes(F(i, s), m) <= W(i) * SHRINK * Power(2, m)
    with p.show("on average", All(i, n, shrinks)) as mean:
        with p.case(length > 0):
            p.use("one vector", one_row(w=U(i)))
        with p.otherwise():
            p.have("it has no weight", Eq(W(i), 0))
    after, bound = Lambda(s, Sum(i, n, W(i) * F(i, s))), SHRINK * Sum(i, n, W(i))
    total = p.summed("for all the vectors", mean)
    p.obtain("a good row", [t], below_average(f=after, n=Power(2, m), x=bound), total)
    p.exhibit({B: Lambda((j, r), Ind(r < d) * A(j, r) + Ind(r >= d) * coin(t, j))})
    with p.show("it is made of signs", like_signs(B, d + 1)):
        old = p.sum("the old rows", r, d, Eq(B(j, r) ** 2, A(j, r) ** 2))
        new = p.have("the new row", Eq(B(j, d) ** 2, 1), sign_squared)
        p.qed(old, new, p["signs"](j), textbook("sum_step")(f=Lambda(r, B(j, r) ** 2), n=d))
    with p.show("the new weights", All(i, n, Eq(weight(i, B, d + 1), W(i) * F(i, t)))) as weights:
        before, gain = energy(U(i)), walk(t, m, U(i)) ** 2
        old = p.sum("the old rows", r, d, Eq(neuron(U(i), r, B) ** 2, neuron(U(i), r) ** 2))
        new = p.have("the new row", Eq(neuron(U(i), d, B) ** 2, gain))
        last = textbook("sum_step")(f=Lambda(r, neuron(U(i), r, B) ** 2), n=d)
        p.have("together", Eq(energy(U(i), B, d + 1), before + gain), old, new, last)
        p.use("the exponent", congruent(x, Exp(-THETA * x / length), energy(U(i), B, d + 1), before + gain))
        p.qed(exp_sum(x=-THETA * before / length, y=-THETA * gain / length))
    p.summed("add them", weights)


@theorem("sign-rows", "Rows of signs that keep a share c of the length of each of n vectors")
@given(sizes=And(Nat(d, m, n), n >= 1), rows=Ln(n) <= d * (Ln(1 / SHRINK) - THETA * c))
@shows(Exists(A, And(like_signs(), All(i, n, energy(U(i)) >= c * d * dot(U(i), U(i), m)))))
def sign_rows(p: Proof) -> None:
    """Each row shrinks the total weight. In the end no single weight can be large."""
    light = Exists(A, And(like_signs(A, t), Sum(i, n, weight(i, A, t)) <= n * Power(SHRINK, t)))
    with p.show("no rows", light.subs(t, 0)) as none:
        p.exhibit(U)
        p.sum("each weight is at most 1", i, n, weight(i, U, 0) <= 1)
    with p.induction("row by row", t, light, base=[none]) as every:
        p.obtain("so far", [A], every.hypothesis)
        p.obtain("one more", [B], one_more_row(d=t))
        p.exhibit(B)
    p.obtain("all the rows", [A], every(d))
    p.exhibit(A)
    with p.show("every vector", All(l, n, energy(U(l)) >= c * d * dot(U(l), U(l), m))):
        length = dot(U(l), U(l), m)
        with p.case(length > 0):
            p.let(x, energy(U(l)) / length)
            p.calc("=", weight(l), start=Exp(-THETA * x))
            p.calc("≤", Sum(i, n, weight()), sum_term(f=Lambda(i, weight()), t=l))
            p.calc("≤", n * Power(SHRINK, d))
            order = p.have("the logarithm increases", Ln(Exp(-THETA * x)) <= Ln(n * Power(SHRINK, d)))
            logs = p.have("in logarithms", -THETA * x <= Ln(n) + d * Ln(SHRINK), order)
            p.have("its share", x >= c * d, logs, p["rows"])
        with p.otherwise():
            p.have("both sides", And(Eq(length, 0), energy(U(l)) >= 0))
