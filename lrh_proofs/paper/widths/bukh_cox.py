"""The bound of Bukh and Cox, which beats Welch's where m − d is small."""

from ...algebra.prelude import *
from ...library.conditions import in_kernel
from ...library.kernels import ISOTROPIC, SPANNED, UNITS, kernel_frame
from ...library.ranks import rank_of_power
from ...library.sums import pigeonhole, sum_term
from ...library.trace import trace_weighted
from ...library.vectors import cauchy_schwarz
from ..probes.reduction import close, kernel_share

phi, L, M_1, M_2, M_4 = symbols("phi L M_1 M_2 M_4")
# C holds the cosines of m directions in c dimensions, and f their lengths, in isotropic position.
COSINES = {
    "sizes": And(Nat(m, c), c >= 1),
    "rank": RankAtMost(C, m, c),
    "unit": All(i, m, And(f(i) >= 0, Eq(C(i, i), 1))),
    "isotropic": All(i, m, Eq(Sum(j, m, f(j) ** 2 * C(i, j) ** 2), 1)),
}
BOUNDED = All((i, j), m, And(C(i, j) ** 2 <= 1, Eq(C(i, j), C(j, i))))
QUADRATICS, LENGTH, WEIGHT = Binom(c + 1, 2), Sum(i, m, f(i)), f(i) * f(j)
moment = define(x, Sum((i, j), m, WEIGHT * x))
FIRST, SECOND, FOURTH = moment(Abs(C(i, j))), moment(C(i, j) ** 2), moment((C(i, j) ** 2 - phi**2) ** 2)
EXCESS = phi**2 - (1 - phi) ** 2 / QUADRATICS
ANGLE, MOMENT = And(phi > 0, QUADRATICS > 0, EXCESS >= 0), m * (1 + c * EXCESS)
FRAME = {"sizes": And(Nat(d, m, c), c >= 1, d + c <= m), "angle": ANGLE}
GRAM = {C: Lambda((i, j), dot(U(i), U(j), c))}


@theorem("fourth-moment", "Squared cosines cannot all be near φ²")
@given(COSINES)
@shows((1 - phi**2) ** 2 * LENGTH**2 <= QUADRATICS * FOURTH)
def fourth_moment(p: Proof) -> None:
    """By isotropy the constant 1 is a combination of the columns of C∘C, so C∘C − φ² has no larger rank."""
    squares = p.obtain("C∘C factors", [U, V], rank_of_power(M=C, n=m, d=c, t=2))
    p.write(q, QUADRATICS)
    p.let(M, Lambda((i, j), C(i, j) ** 2 - phi**2))
    with p.show("so does M", RankAtMost(M, m, q)):
        p.exhibit(U, Lambda((j, r), V(j, r) - phi**2 * Sum(l, m, f(l) ** 2 * V(l, r))))
        p.fix(i, j)
        p.sum("the combination", l, m, Eq(f(l) ** 2 * dot(U(i), V(l), q), (f(l) * C(i, l)) ** 2), squares)
    trace = p.sum("its trace", i, m, Eq(f(i) * M(i, i), (1 - phi**2) * f(i)), p["unit"](i))
    p.calc("=", Sum(i, m, f(i) * M(i, i)) ** 2, trace)
    p.calc("≤", q * FOURTH, trace_weighted(M=M, q=q))


@theorem("first-moment", "The first moment of the cosines of an isotropic frame")
@given(COSINES, cosines=BOUNDED, total=Eq(dot(f, f, m), c), angle=ANGLE)
@shows(2 * phi * FIRST <= MOMENT)
def first_moment(p: Proof) -> None:
    """A quartic lies above |t| on [−1, 1]. It adds a small second moment, and takes off a large fourth."""
    square, gap = C(i, j) ** 2, C(i, j) ** 2 - 2 * phi * Abs(C(i, j)) + phi**2
    above = All((i, j), m, WEIGHT * (square - phi**2) ** 2 <= WEIGHT * (1 + phi) ** 2 * gap)
    with p.show("the quartic", above) as pairs:
        p.let({t: Abs(C(i, j)), s: WEIGHT * (t - phi) ** 2})
        factors = p.have("the factors", And(s >= 0, t <= 1, (t + phi) ** 2 <= (1 + phi) ** 2), p["cosines"])
        p.calc("=", s * (t + phi) ** 2)
        p.calc("≤", s * (1 + phi) ** 2, factors)
    fourth = p.use("the fourth moment is large", fourth_moment)
    p.let({L: LENGTH**2, M_1: FIRST, M_2: SECOND, M_4: FOURTH})
    with p.show("the quartic, in all", M_4 <= (1 + phi) ** 2 * (M_2 - 2 * phi * M_1 + phi**2 * L)) as quartic:
        p.summed("over all pairs", pairs)
    with p.show("the second moment is small", M_2 <= m):
        mean = 2 * WEIGHT * square <= f(j) ** 2 * square + f(i) ** 2 * C(j, i) ** 2
        p.sum("the means", (i, j), m, mean, p["cosines"](i, j), hint=[(f(i) - f(j)) * C(i, j)])
        p.summed("isotropy", p["isotropic"])
    short = p.have("the lengths are small", L <= m * c, cauchy_schwarz(u=f, v=Lambda(i, 1), d=m))
    p.let(r, M_2 + EXCESS * L - 2 * phi * M_1)
    slack = p.have("together", (1 + phi) ** 2 * r >= 0, fourth, quartic)
    p.qed(p.have("divide", r >= 0, slack), short, p["angle"])


@theorem("frame-cosines", "The cosines of an isotropic frame")
@given(sizes=Nat(m, c), units=UNITS, isotropic=ISOTROPIC)
@shows(And(COSINES["isotropic"], BOUNDED, Eq(dot(f, f, m), c)), where=GRAM)
def frame_cosines(p: Proof) -> None:
    """The frame acts as the identity. Apply that to one of its directions, and take its trace."""
    moved, entry = Sum(j, m, f(j) ** 2 * U(j, s) * C(i, j)), Sum(j, m, f(j) ** 2 * U(j, s) * U(j, t))
    with p.show("the rows", COSINES["isotropic"]):
        with p.show("the frame fixes uᵢ", All(s, c, Eq(moved, U(i, s)))) as fixed:
            p.sum("by isotropy", t, c, Eq(entry * U(i, t), Ind(Eq(s, t)) * U(i, t)), p["isotropic"](s, t))
        p.qed(p.sum("multiply by uᵢ", s, c, Eq(U(i, s) * moved, U(i, s) ** 2), fixed(s)), p["units"](i))
    p.have("the sizes", BOUNDED, cauchy_schwarz(u=U(i), v=U(j), d=c), p["units"](i), p["units"](j))
    p.sum("the trace", s, c, Eq(Sum(j, m, f(j) ** 2 * U(j, s) ** 2), 1), p["isotropic"](s, s))
    p.sum("is the sum of the squared lengths", j, m, Eq(f(j) ** 2 * C(j, j), f(j) ** 2), p["units"](j))


@theorem("frame-share", "Small entries of BᵀA − I force a large first moment on the kernel")
@given(sizes=Nat(d, m, c), entries=close(a), units=UNITS, kernel=SPANNED, size=dot(f, f, m) > 0)
@shows(dot(f, f, m) < a * FIRST, where=GRAM)
def frame_share(p: Proof) -> None:
    """Each row of the projection on the kernel lies in the kernel, so its own entry has a small share."""
    p.let(g, Lambda(i, a * Sum(j, m, WEIGHT * Abs(C(i, j))) - f(i) ** 2))
    with p.show("each row has slack", All(i, m, And(g(i) >= 0, Implies(f(i) ** 2 > 0, g(i) > 0)))) as rows:
        p.let(w, Lambda(j, WEIGHT * C(i, j)))
        with p.show("it is in the kernel", in_kernel(w)):
            each = Eq(f(i) * U(i, s) * Sum(j, m, f(j) * U(j, s) * A(j, r)), 0)
            p.sum("each coordinate is", s, c, each, p["kernel"](s, r))
        share = p.use("its share", kernel_share(w=w))
        mass = p.sum("its ℓ₁ norm", j, m, Eq(a * Abs(w(j)), a * WEIGHT * Abs(C(i, j))), p["units"])
        p.qed(share, mass, p.have("its own entry", Eq(w(i), f(i) ** 2), p["units"](i)))
    p.obtain("a row that is not 0", [l], pigeonhole(f=Lambda(i, f(i) ** 2), g=Lambda(i, 0), n=m))
    p.have("its slack counts", And(0 < g(l), g(l) <= Sum(i, m, g(i))), sum_term(f=g, n=m, t=l), rows)


@theorem("bukh-cox", "The bound of Bukh and Cox")
@given(FRAME, entries=close(a))
@shows(2 * phi * c < a * MOMENT)
def bukh_cox(p: Proof) -> None:
    """The kernel's first moment is both large and small. With c = m − d, the best φ is 1/√(c + 2)."""
    p.obtain("the kernel's frame", [f, U], kernel_frame)
    p.let(C, GRAM[C])
    p.use("its cosines", frame_cosines)
    p.have("their rank", COSINES["rank"], witness=[U, U])
    p.let(M_1, FIRST)
    large = p.have("the first moment is large", c < a * M_1, frame_share)
    small = p.have("and it is small", 2 * phi * M_1 <= MOMENT, first_moment(C=C))
    p.qed(large, small, p.have("a is positive", a > 0, p["entries"](0, 0)))
