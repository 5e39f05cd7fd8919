"""Two neurons: no m features do better than m equally spaced lines, whatever the probes."""

from sympy import Le

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.sorting import SIGNS, angular_order, arranges, det, in_range, one_to_one, turning
from ...library.sums import largest_term
from ..lower.entry_bounds import MU, SCALED, unit_diagonal
from ..probes.reduction import close

W = Vector("W")
SIGN = Or(Eq(e, 1), Eq(e, -1))


@theorem("plane-term", "What one feature adds to the potential, from a line to its neighbour")
@given(probes=And(Eq(s * b, x * beta - y), Eq(s * c, x - y * gamma)), side=And(SIGN, e * x * y >= 0))
@given(weights=And(Implies(Eq(x, 0), Eq(a, 0)), Implies(Eq(y, 0), Eq(r, 0))))
@shows(e * s * (r**2 * c / y - a**2 * b / x) >= 2 * a * r - e * beta * a**2 - e * gamma * r**2)
def plane_term(p: Proof) -> None:
    """The ratios x/y and y/x have the sign e, so the inequality of the means removes them."""
    terms = []
    for name, reading, known, pole, weight, value in (
        ("the old term", s * b, x * beta - y, x, a, beta - y / x),
        ("the new term", s * c, x - y * gamma, y, r, x / y - gamma),
    ):
        term = e * weight**2 * t / pole
        with p.show(name, Eq(term.subs(t, reading), e * weight**2 * value)) as step:
            p.calc("=", term.subs(t, known), congruent(t, term, reading, known))
            with p.case(Eq(pole, 0)):
                p.have("it has no weight", Eq(weight, 0))
            with p.otherwise():
                p.calc("=", e * weight**2 * value, start=term.subs(t, known))
        terms.append(step)
    with p.show("the means", e * (r**2 * x / y + a**2 * y / x) >= 2 * a * r):
        with p.case(And(Ne(x, 0), Ne(y, 0))):
            sign = p.have("the sign", e / (x * y) >= 0, p["side"], hint=[1 / (x * y)])
            p.qed(p.have("times a square", e / (x * y) * (r * x - e * a * y) ** 2 >= 0, sign))
        with p.otherwise():
            p.qed(p["weights"])
    p.calc("=", e * r**2 * (x / y - gamma) - e * a**2 * (beta - y / x), *terms)


# Feature j has the vector (uⱼ, vⱼ) and the probe (f(j), g(j)): their readings, determinants and potentials.
PLANE = {
    C: Lambda((i, j), f(i) * u(j) + g(i) * v(j)),
    P: Lambda((i, j), det(i, j)),
    W: Lambda(i, Sum(l, m, F(i, l) ** 2 * C(i, l) / P(i, l))),
}
PROBED = {"gains": All(i, m, Eq(C(i, i), 1)), "others": off_diagonal(Abs(C(i, j)) < mu, m)}
near = define((i, j, mu), mu * (dot(F(i), F(i), m) + dot(F(j), F(j), m)) <= 2 * dot(F(i), F(j), m))
following = define(i, (i + 1) * Ind(i + 1 < m))  # i + 1, modulo m.
waves = define(
    mu,
    All(i, m, And(Eq(F(i, i), 0), dot(F(i), F(i), m) > 0, near(i, following(i), mu))),
    "F is a wave for {mu}",
    about="Vectors F(i) that are 0 at their own index, each at a cosine of μ or more from the next.",
)


@theorem("plane-apart", "Features that probes tell apart are not parallel")
@given(range=And(Index(i, m), Index(l, m), mu <= 1), **PROBED, parallel=Eq(P(i, l), 0))
@shows(Eq(i, l), where=PLANE)
def plane_apart(p: Proof) -> None:
    """Two parallel features would give C a minor of 0, but its diagonal dominates."""
    p.suppose_not()
    p.let(x, C(i, l))
    p.let(y, C(l, i))
    small = p.have("both are small", And(Abs(x) < 1, Abs(y) < 1), p["others"](i, l), p["others"](l, i))
    p.calc("=", C(i, i) * C(l, l), p["gains"](i), p["gains"](l), start=1)
    p.calc("=", x * y, p["parallel"], why="the minor is 0")
    p.calc("<", 1, small)


@theorem("plane-step", "The potential rises from each line to the next")
@given(range=And(Nat(m), Index(i, m), Index(j, m), Ne(i, j), mu <= 1), **PROBED)
@given(turn=And(SIGN, e * P(i, j) >= 0), neighbours=All(l, m, e * P(i, l) * P(j, l) >= 0))
@given(weights=And(Eq(F(i, i), 0), Eq(F(j, j), 0), dot(F(i), F(i), m) > 0, near(i, j)))
@shows(W(i) < W(j), where=PLANE)
def plane_step(p: Proof) -> None:
    """Write each feature in the basis of the two neighbours, and apply their probes."""
    p.write(beta, C(i, j))
    p.write(gamma, C(j, i))
    added = e * P(i, j) * (F(j, l) ** 2 * C(j, l) / P(j, l) - F(i, l) ** 2 * C(i, l) / P(i, l))
    least = 2 * F(i, l) * F(j, l) - e * beta * F(i, l) ** 2 - e * gamma * F(j, l) ** 2
    with p.show("what each feature adds", All(l, m, added >= least)) as terms:
        p.have("probe i on it", Eq(P(i, j) * C(i, l), P(i, l) * beta - P(j, l)), p["gains"](i))
        p.have("probe j on it", Eq(P(i, j) * C(j, l), P(i, l) - P(j, l) * gamma), p["gains"](j))
        for n in i, j:
            p.have(f"no pole at {n}", Implies(Eq(P(n, l), 0), Eq(F(n, l), 0)), plane_apart(i=n))
        values = {"s": P(i, j), "x": P(i, l), "y": P(j, l), "b": C(i, l), "c": C(j, l)}
        p.qed(plane_term(**values, beta=beta, gamma=gamma, a=F(i, l), r=F(j, l)), p["neighbours"](l))
    total = p.summed("all of them", terms)
    small = p.have(
        "the neighbours interfere little",
        And(e * beta < mu, e * gamma < mu),
        p["others"](i, j),
        p["others"](j, i),
    )
    own, other, both = dot(F(i), F(i), m), dot(F(j), F(j), m), dot(F(i), F(j), m)
    with p.show("so the rise is positive", e * P(i, j) * (W(j) - W(i)) > 0) as rise:
        p.calc("≥", 2 * both - e * beta * own - e * gamma * other, total)
        p.calc(">", 2 * both - mu * (own + other), small)
        p.calc("≥", 0)
    p.qed(rise, p[e * P(i, j) >= 0])


@theorem("plane-sorted", "The bound in the plane, for features in angular order")
@given(range=And(Nat(m), m >= 2, mu <= 1), **PROBED, order=turning(u, v))
@shows(Not(waves(mu)), where=PLANE)
def plane_sorted(p: Proof) -> None:
    """A potential cannot rise all the way round."""
    wave, order = p.suppose_not(), p["order"]
    p.obtain("the highest potential", [s], largest_term(f=W, n=m))
    ways = Or(And(Eq(t, s + 1), Eq(e, 1)), And(Eq(t, 0), Eq(s + 1, m), Eq(e, -1)))
    onward = Exists((t, e), And(Index(t, m), ways))
    p.obtain(
        "the next line",
        [t, e],
        p.have("there is one", onward, witness=[following(s), 2 * Ind(s + 1 < m) - 1]),
    )
    with p.show("none lies between", All(l, m, e * P(s, l) * P(t, l) >= 0)):
        for case, first, second in (
            (And(Eq(e, 1), l <= s), (l, s), (l, t)),
            (And(Eq(e, 1), l >= s + 1), (s, l), (t, l)),
            (Eq(e, -1), (l, s), (t, l)),
        ):
            with p.case(case):
                places = p.have("its place", And(Le(*first), Le(*second)))
                sides = p.have(
                    "its sides", And(P(*first) >= 0, P(*second) >= 0), places, order(*first), order(*second)
                )
                p.calc("=", P(*first) * P(*second))
                p.calc("≥", 0, sides)
    with p.show("the turn has the sign e", e * P(s, t) >= 0):
        for sign, pair in (1, (s, t)), (-1, (t, s)):
            with p.case(Eq(e, sign)):
                p.calc("=", P(*pair))
                p.calc("≥", 0, p.have("the order", Le(*pair)), order(*pair))
    same = p.have("it follows s", Eq(t, following(s)))
    p.have("their weights are near", near(s, t), wave(s), same, congruent(x, near(s, x), t, following(s)))
    p.have("the potential rises", W(s) < W(t), plane_step(i=s, j=t), wave(s), wave(t))
    p.have("but it was highest", W(t) <= W(s), p[All(i, m, W(i) <= W(s))](t))


WAVES = {"range": And(Nat(m), m >= 2, a <= Rational(1, 2)), "waves": waves(MU)}


@theorem("plane", "The bound in the plane", given=WAVES, shows=Not(close(a, d=2)))
def plane(p: Proof) -> None:
    """Sort the features by angle. With F(i, l) = |sin(π(i − l)/m)|, this says that μ(m, 2) ≥ cos(π/m)."""
    p.suppose_not()
    p.write(mu, MU)
    p.let(D, SCALED.xreplace({d: 2}))
    gains, others = (part.xreplace({C: D}) for part in PROBED.values())
    p.have("give the probes unit gain", And(RankAtMost(D, m, 2), gains, others), unit_diagonal(d=2))
    factors = p.obtain("its factors", [U, V], p[RankAtMost(D, m, 2)])
    p.let(w, Lambda(j, V(j, 0)))
    p.let(z, Lambda(j, V(j, 1)))
    p.obtain("sort the features", [rho, sigma], arranges(w, z), angular_order(u=w, v=z))
    for name, M, coordinate in (u, V, 0), (v, V, 1), (f, U, 0), (g, U, 1):
        p.let(name, Lambda(l, sigma(l) * M(rho(l), coordinate)))
    p.let(C, PLANE[C])
    inside, signs = p[in_range(rho)], p[SIGNS]
    with p.show(
        "each probe follows its feature", All((i, j), m, Eq(C(i, j), sigma(i) * sigma(j) * D(rho(i), rho(j))))
    ) as same:
        p.qed(p.use("in the old order", factors(rho(i), rho(j)), inside(i), inside(j)))
    with p.show("the gains stay", PROBED["gains"]):
        p.qed(same(i, i), signs(i), p.use("in the old order", p[gains](rho(i)), inside(i)))
    with p.show("so do the other sizes", PROBED["others"]):
        p.let(x, D(rho(i), rho(j)))
        p.calc("=", Abs(sigma(i) * sigma(j) * x), same(i, j))
        p.calc("=", Abs(x), signs(i), signs(j))
        p.calc("<", mu, p[others](rho(i), rho(j)), inside(i), inside(j), p[one_to_one(rho)](i, j))
    p.have("μ is at most 1", mu <= 1)
    p.have("the features are in order", turning(u, v))
    p.use("the potential", plane_sorted(f=f, g=g, u=u, v=v, mu=mu))
