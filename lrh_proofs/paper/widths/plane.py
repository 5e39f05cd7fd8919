"""Two neurons: no m features do better than m equally spaced lines, whatever the probes."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.sorting import SIGNS, angular_order, arranged, arranges, det, in_range, one_to_one, turning
from ...library.sums import largest_term
from ..lower.entry_bounds import MU, SCALED, unit_diagonal
from ..probes.reduction import close

W = Vector("W")
SIGN = Or(Eq(e, 1), Eq(e, -1))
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
WAVES = {"range": And(Nat(m), m >= 2, a <= HALF), "waves": waves(MU)}


@theorem("plane-term", "What one feature adds to the potential, from a line to its neighbour")
@given(probes=And(Eq(s * b, x * beta - y), Eq(s * c, x - y * gamma)), side=And(SIGN, e * x * y >= 0))
@given(weights=And(Implies(Eq(x, 0), Eq(a, 0)), Implies(Eq(y, 0), Eq(r, 0))))
@shows(e * s * (r**2 * c / y - a**2 * b / x) >= 2 * a * r - e * beta * a**2 - e * gamma * r**2)
def plane_term(p: Proof) -> None:
    """The ratios x/y and y/x have the sign e, so the inequality of the means removes them."""
    old, new = define(t, e * a**2 * t / x), define(t, e * r**2 * t / y)
    probes = congruent(t, old(), s * b, x * beta - y), congruent(t, new(), s * c, x - y * gamma)
    first = p.have("the old term", Eq(old(x * beta - y), e * a**2 * (beta - y / x)), p["weights"])
    second = p.have("the new term", Eq(new(x - y * gamma), e * r**2 * (x / y - gamma)), p["weights"])
    with p.show("the means", e * (r**2 * x / y + a**2 * y / x) >= 2 * a * r):
        with p.case(And(Ne(x, 0), Ne(y, 0))):
            sign = p.have("the sign", e / (x * y) >= 0, p["side"], hint=[1 / (x * y)])
            p.have("times a square", e / (x * y) * (r * x - e * a * y) ** 2 >= 0, sign)
        with p.otherwise():
            p.qed(p["weights"])
    p.calc("=", e * r**2 * (x / y - gamma) - e * a**2 * (beta - y / x), *probes, first, second)


@theorem("plane-apart", "Features that probes tell apart are not parallel")
@given(range=And(Index(i, m), Index(l, m), mu <= 1), **PROBED, parallel=Eq(P(i, l), 0))
@shows(Eq(i, l), where=PLANE)
def plane_apart(p: Proof) -> None:
    """Two parallel features would give C a minor of 0, but its diagonal dominates."""
    p.suppose_not()
    p.let({x: C(i, l), y: C(l, i)})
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
    small = p.have("the neighbours interfere little", And(e * beta < mu, e * gamma < mu), p["others"])
    own, other, both = dot(F(i), F(i), m), dot(F(j), F(j), m), dot(F(i), F(j), m)
    with p.show("so the rise is positive", e * P(i, j) * (W(j) - W(i)) > 0):
        p.calc("≥", 2 * both - e * beta * own - e * gamma * other, total)
        p.calc(">", 2 * both - mu * (own + other), small)
    with p.suppose("so the potential does not fall", W(j) <= W(i)):
        p.have("the product", e * P(i, j) * (W(i) - W(j)) >= 0)


@theorem("plane-sorted", "The bound in the plane, for features in angular order")
@given(range=And(Nat(m), m >= 2, mu <= 1), **PROBED, order=turning(u, v))
@shows(Not(waves(mu)), where=PLANE)
def plane_sorted(p: Proof) -> None:
    """A potential cannot rise all the way round."""
    wave, order = p.suppose_not(), p["order"]
    side = define((n, x), And(Implies(l <= n, x <= 0), Implies(l >= n, x >= 0)))
    p.obtain("the highest potential", [s], largest_term(f=W, n=m))
    for name, case, after, sign in ("a line follows", s + 1 < m, s + 1, 1), ("it is last", s + 1 >= m, 0, -1):
        with p.case(case, name):
            p.let(t, after)
            with p.show("none lies between", All(l, m, sign * P(s, l) * P(t, l) >= 0)):
                p.let({x: P(s, l), y: P(t, l)})
                for line, value in (s, x), (t, y):
                    p.have(f"its side of {line}", side(line, value), order(l, line), order(line, l))
                p.calc("=", sign * x * y)
            p.have("the turn", And(Index(t, m), Ne(s, t), sign * P(s, t) >= 0), order(s, t), order(t, s))
            same = p.have("t follows s", Eq(t, following(s))), congruent(x, near(s, x), t, following(s))
            p.have("their weights are near", near(s, t), wave(s), *same)
            p.have("yet the potential rises", W(s) < W(t), plane_step(i=s, j=t, e=sign), wave(s), wave(t))


@theorem("plane", "The bound in the plane", given=WAVES, shows=Not(close(a, d=2)))
def plane(p: Proof) -> None:
    """Sort the features by angle. With F(i, l) = |sin(π(i − l)/m)|, this says that μ(m, 2) ≥ cos(π/m)."""
    p.suppose_not()
    p.write(mu, MU)
    p.let(D, SCALED.xreplace({d: 2}))
    gains, others = (part.xreplace({C: D}) for part in PROBED.values())
    p.have("give the probes unit gain", And(RankAtMost(D, m, 2), gains, others), unit_diagonal(d=2))
    factors = p.obtain("its factors", [X, Y], p[RankAtMost(D, m, 2)])
    p.let({w: Lambda(j, Y(j, 0)), z: Lambda(j, Y(j, 1))})
    p.obtain("sort the features", [rho, sigma], arranges(w, z), angular_order(u=w, v=z))
    p.let({u: arranged(w), v: arranged(z)})
    p.let({f: arranged(Lambda(j, X(j, 0))), g: arranged(Lambda(j, X(j, 1))), C: PLANE[C]})
    inside, signs, old = p[in_range(rho)], p[SIGNS], D(rho(i), rho(j))
    carried = All((i, j), m, Eq(C(i, j), sigma(i) * sigma(j) * old))
    same = p.have("each probe follows its feature", carried, factors(rho(i), rho(j)), inside(i), inside(j))
    p.have("the gains stay", PROBED["gains"], same(i, i), signs(i), p[gains](rho(i)), inside(i))
    with p.show("so do the other sizes", PROBED["others"]):
        p.have("they stay distinct", Ne(rho(i), rho(j)), p[one_to_one(rho)](i, j))
        p.let(x, old)
        p.calc("=", Abs(sigma(i) * sigma(j) * x), same(i, j))
        p.calc("=", Abs(x), signs(i), signs(j))
        p.calc("<", mu, p[others](rho(i), rho(j)), inside(i), inside(j))
    p.use("the potential", plane_sorted(f=f, g=g, u=u, v=v, mu=mu))
