"""Two neurons: no m features do better than m equally spaced lines, whatever the probes."""

from typing import Any

from sympy import Rational, false, symbols

from ...algebra import (
    Abs, All, And, Eq, ForAll, Implies, Ind, Index, Lambda, Matrix, Nat, Ne, Not, Or, Proof, Sum, congruent,
    dot, theorem,
)  # fmt: skip
from ...library.conditions import off_diagonal
from ...library.sums import largest_term
from ..lower.entry_bounds import MU, SCALED, UNIT_GAIN, unit_diagonal
from ..probes.reduction import close
from ..symbols import A, a, b, c, d, f, g, gamma, i, j, l, m, mu, r, s, t, u, v, x, y
from .order import angular_order, arranged, det, rho, sigma, signs_keep_size, turning

F = Matrix("F")
beta, e = symbols("beta e")
SIGN = Or(Eq(e, 1), Eq(e, -1))
SIDE = And(SIGN, e * x * y >= 0)
WEIGHTS = And(Implies(Eq(x, 0), Eq(a, 0)), Implies(Eq(y, 0), Eq(r, 0)))


@theorem(
    "plane-term",
    "What one feature adds to the potential, from a line to its neighbour",
    given={
        "probes": And(Eq(s * b, x * beta - y), Eq(s * c, x - y * gamma)),
        "side": SIDE,
        "weights": WEIGHTS,
    },
    shows=e * s * (r**2 * c / y - a**2 * b / x) >= 2 * a * r - e * beta * a**2 - e * gamma * r**2,
)
def plane_term(p: Proof) -> None:
    old = p.use("the old term", weighted_quotient(t=e * s * b, b=e * beta, c=-e * y))
    new = p.use("the new term", weighted_quotient(t=e * s * c, a=r, x=y, b=-e * gamma, c=e * x))
    p.qed(old, new, p.use("their mean", reciprocal_mean))


@theorem(
    "weighted-quotient",
    "A quotient whose weight is 0 wherever its denominator is",
    given={"given": And(Eq(t, b * x + c), Implies(Eq(x, 0), Eq(a, 0)))},
    shows=Eq(a**2 * t / x, a**2 * (b + c / x)),
)
def weighted_quotient(p: Proof) -> None:
    p.qed()


@theorem(
    "reciprocal-mean",
    "The arithmetic and geometric means, with reciprocal weights",
    given={"side": SIDE, "weights": WEIGHTS},
    shows=e * (r**2 * x / y + a**2 * y / x) >= 2 * a * r,
)
def reciprocal_mean(p: Proof) -> None:
    p.let(s, 1 / x), p.let(t, 1 / y)
    goal = e * (r**2 * x * t + a**2 * y * s) >= 2 * a * r
    with p.show("neither is 0", Implies(And(Eq(x * s, 1), Eq(y * t, 1)), goal)) as both:
        sign = p.have("", e * s * t >= 0, hint=[s * t])
        p.qed(p.have("", e * s * t * (r * x - e * a * y) ** 2 >= 0, sign, hint=[r * x - e * a * y]))
    p.qed(p.have("in any case", goal, both))


def reading(i: Any, j: Any, f: Any = f, g: Any = g, u: Any = u, v: Any = v) -> Any:
    """What the probe (fᵢ, gᵢ) reads on the vector (uⱼ, vⱼ)."""
    return f(i) * u(j) + g(i) * v(j)


def probed(*vectors: Any) -> Any:
    return And(All(i, m, Eq(reading(i, i, *vectors), 1)), off_diagonal(Abs(reading(i, j, *vectors)) < mu, m))


def potential(i: Any) -> Any:
    return Sum(l, m, F(i, l) ** 2 * reading(i, l) / det(i, l))


def near(i: Any, j: Any, mu: Any = mu) -> Any:
    return mu * (dot(F(i), F(i), m) + dot(F(j), F(j), m)) <= 2 * dot(F(i), F(j), m)


def following(i: Any) -> Any:
    """i + 1, modulo m."""
    return (i + 1) * Ind(i + 1 < m)


def waves(mu: Any) -> Any:
    """Vectors F(i) that are 0 at their own index, each at a cosine of μ or more from the next."""
    return All(i, m, And(Eq(F(i, i), 0), dot(F(i), F(i), m) > 0, near(i, following(i), mu)))


@theorem(
    "plane-apart",
    "Features that probes tell apart are not parallel",
    given={"range": And(Index(i, m), Index(l, m), mu <= 1), "probed": probed(), "parallel": Eq(det(i, l), 0)},
    shows=Eq(i, l),
)
def plane_apart(p: Proof) -> None:
    gains, others = p["probed"][0], p["probed"][1]
    p.let(x, reading(i, l)), p.let(y, reading(l, i))
    minor = p.have("the minor is 0", Eq(reading(i, i) * reading(l, l), x * y))
    p.qed(
        p.use("", product_below_one),
        p.have("", Eq(x * y, 1), minor, gains(i), gains(l)),
        others(i, l),
        others(l, i),
    )


@theorem("product-below-one", "Two numbers below 1 in size", shows=Or(x * y < 1, Abs(x) >= 1, Abs(y) >= 1))
def product_below_one(p: Proof) -> None:
    p.qed()


@theorem(
    "plane-step",
    "The potential rises from each line to the next",
    given={
        "range": And(Nat(m), Index(i, m), Index(j, m), Ne(i, j), mu <= 1),
        "probed": probed(),
        "neighbours": And(SIGN, e * det(i, j) >= 0, All(l, m, e * det(i, l) * det(j, l) >= 0)),
        "weights": And(Eq(F(i, i), 0), Eq(F(j, j), 0), dot(F(i), F(i), m) > 0, near(i, j)),
    },
    shows=potential(i) < potential(j),
)
def plane_step(p: Proof) -> None:
    """Write each feature in the basis of the two neighbours, and apply their probes."""
    gains, others = p["probed"][0], p["probed"][1]
    forward, back = reading(i, j), reading(j, i)
    term = plane_term(
        s=det(i, j),
        x=det(i, l),
        y=det(j, l),
        b=reading(i, l),
        c=reading(j, l),
        beta=forward,
        gamma=back,
        a=F(i, l),
        r=F(j, l),
    )
    with p.show("each feature", All(l, m, term.formula.args[1])) as terms:
        first = p.have("", Eq(det(i, j) * reading(i, l), det(i, l) * forward - det(j, l)), gains(i))
        second = p.have("", Eq(det(i, j) * reading(j, l), det(i, l) - det(j, l) * back), gains(j))
        zeros = [p.have("", Implies(Eq(det(n, l), 0), Eq(F(n, l), 0)), plane_apart(i=n)) for n in (i, j)]
        p.use("", term, first, second, *zeros, p["neighbours"][2](l))
    rise = plane_rise(
        s=det(i, j),
        t=potential(j) - potential(i),
        beta=forward,
        gamma=back,
        x=dot(F(i), F(i), m),
        y=dot(F(j), F(j), m),
        c=dot(F(i), F(j), m),
    )
    p.use("it rises", rise, p.summed("all of them", terms), p.use("", others(i, j)), p.use("", others(j, i)))


@theorem(
    "plane-rise",
    "The rise of the potential, in numbers",
    given={
        "rise": And(SIGN, e * s >= 0, e * s * t >= 2 * c - e * beta * x - e * gamma * y),
        "probes": And(Abs(beta) < mu, Abs(gamma) < mu),
        "weights": And(x > 0, y >= 0, mu * (x + y) <= 2 * c),
    },
    shows=t > 0,
)
def plane_rise(p: Proof) -> None:
    small = p.have("", And(e * beta < mu, e * gamma < mu))
    p.qed(p.have("", e * s * t > 0, small))


@theorem(
    "plane-sorted",
    "The bound in the plane, for features in angular order",
    given={
        "range": And(Nat(m), m >= 2, mu <= 1),
        "probed": probed(),
        "order": turning(u, v),
        "waves": waves(mu),
    },
    shows=false,
)
def plane_sorted(p: Proof) -> None:
    """A potential cannot rise all the way round."""
    top = p.obtain("the highest potential", [s], largest_term(f=Lambda(i, potential(i)), n=m))
    order = p["order"]
    for name, case, next, sign in (("not the last", s + 1 < m, s + 1, 1), ("the last", s + 1 >= m, 0, -1)):
        with p.show(name, Implies(case, false)):
            with p.show("no line between", All(l, m, sign * det(s, l) * det(next, l) >= 0)) as between:
                p.let(x, det(s, l)), p.let(y, det(next, l))
                sides = Or(And(x >= 0, sign * y >= 0), And(x <= 0, sign * y <= 0))
                p.qed(p.have("", sides, order(s, l), order(l, s), order(next, l), order(l, next)))
            turn = p.have("", sign * det(s, next) >= 0, order(s, next), order(next, s))
            same = congruent(t, near(s, t), following(s), next)
            wave = p.use("", p["waves"](s))
            weights = (
                p.have("", near(s, next), wave[2], p.use("", same)),
                wave[0],
                wave[1],
                p.use("", p["waves"](next)[0]),
            )
            rises = p.use("it rises", plane_step(i=s, j=next, e=sign), between, turn, *weights)
            p.qed(rises, p.use("", top[2](next)))


@theorem(
    "plane-probed",
    "The bound in the plane, for probes of unit gain",
    given={"range": And(Nat(m), m >= 2, mu <= 1), "probed": probed(), "waves": waves(mu)},
    shows=false,
)
def plane_probed(p: Proof) -> None:
    """Sort the features by angle, and let each probe follow its feature."""
    order = p.obtain("sort them", [rho, sigma], angular_order)
    moved = {name: arranged(vector) for name, vector in zip("fguv", (f, g, u, v), strict=True)}
    gains, others = probed(*moved.values()).args
    with p.show("the same gains", gains) as same:
        p.qed(p.use("", p["probed"][0](rho(i)), order[0](i)), order[3](i))
    with p.show("the same sizes", others) as small:
        size = p.use("", p["probed"][1](rho(i), rho(j)), order[0](i), order[0](j), order[1](i, j))
        signs = signs_keep_size(s=sigma(i), t=sigma(j), x=reading(rho(i), rho(j)))
        p.qed(size, p.use("", signs, order[3](i), order[3](j)))
    p.use("", plane_sorted(**moved), same, small)


WAVES = {"range": And(Nat(m), m >= 2, a <= Rational(1, 2)), "waves": waves(MU)}


@theorem("plane", "The bound in the plane", given=WAVES, shows=Not(close(a, d=2)))
def plane(p: Proof) -> None:
    """With F(i, l) = |sin(π(i − l)/m)|, this says that μ(m, 2) ≥ cos(π/m)."""
    with p.show("otherwise", Implies(close(a, d=2), false)):
        unit = p.use("unit gain", unit_diagonal(d=2))
        vectors = [Lambda(j, M(j, r).xreplace({d: 2})) for M in (UNIT_GAIN, A) for r in (0, 1)]
        gains, others = probed(*vectors).xreplace({mu: MU}).args
        with p.show(
            "in coordinates", ForAll((i, j), Eq(SCALED(i, j).xreplace({d: 2}), reading(i, j, *vectors)))
        ) as plain:
            pass
        same = p.have("gains", gains, unit[1](i), plain(i, i))
        with p.show("other entries", others) as small:
            p.qed(p.use("", unit[2](i, j)), plain(i, j))
        p.use(
            "",
            plane_probed(mu=MU, **dict(zip("fguv", vectors, strict=True))),
            same,
            small,
            p.have("", MU <= 1),
        )
