"""The bound of Bukh and Cox, which beats Welch's where m − d is small."""

from typing import Any

from sympy import symbols

from ...algebra import (
    Abs, All, And, Binom, Eq, Implies, Ind, Lambda, Nat, Proof, RankAtMost, Sqrt, Sum, dot, theorem,
)  # fmt: skip
from ...library.binomials import binomial_natural
from ...library.near_identity import rank_of_product
from ...library.ranks import M, V, rank_of_power, rank_scaled
from ...library.sums import pigeonhole, sum_term
from ...library.trace import trace_bound
from ...library.vectors import cauchy_schwarz
from ..probes.reduction import close, in_kernel
from ..symbols import A, C, a, c, d, f, i, j, l, m, r, s, t, x, y
from .kernel import ISOTROPIC, SPANNED, UNITS, U, kernel_frame, kernel_share

phi, q = symbols("phi q")


@theorem(
    "trace-weighted",
    "The trace against the rank, with weights",
    given={"sizes": Nat(m, q), "rank": RankAtMost(M, m, q), "weights": All(i, m, f(i) >= 0)},
    shows=Sum(i, m, f(i) * M(i, i)) ** 2 <= q * Sum((i, j), m, f(i) * f(j) * M(i, j) ** 2),
)
def trace_weighted(p: Proof) -> None:
    root = Lambda(i, Sqrt(f(i)))
    scaled = Lambda((i, j), root(i) * M(i, j) * root(j))
    squares = p.have("roots", All(i, m, Eq(root(i) ** 2, f(i))), p["weights"](i))
    bound = p.use("scale both sides", trace_bound(M=scaled, n=m, d=q), rank_scaled(f=root, g=root, n=m, d=q))
    trace = p.sum("trace", i, m, Eq(scaled(i, i), f(i) * M(i, i)), squares(i))
    size = p.sum("size", (i, j), m, Eq(scaled(i, j) ** 2, f(i) * f(j) * M(i, j) ** 2), squares(i), squares(j))
    p.qed(bound, trace, size)


# C holds the cosines of m directions in c dimensions, and f their lengths, in isotropic position.
COSINES = {
    "sizes": And(Nat(m, c), c >= 1),
    "rank": RankAtMost(C, m, c),
    "unit": All(i, m, And(f(i) >= 0, Eq(C(i, i), 1))),
    "isotropic": All(i, m, Eq(Sum(j, m, f(j) ** 2 * C(i, j) ** 2), 1)),
}
QUADRATICS = Binom(c + 1, 2)
LENGTH = Sum(i, m, f(i))
FIRST = Sum((i, j), m, f(i) * f(j) * Abs(C(i, j)))
SECOND = Sum((i, j), m, f(i) * f(j) * C(i, j) ** 2)
FOURTH = Sum((i, j), m, f(i) * f(j) * (C(i, j) ** 2 - phi**2) ** 2)


@theorem(
    "fourth-moment",
    "Squared cosines cannot all be near φ²",
    given=COSINES,
    shows=(1 - phi**2) ** 2 * LENGTH**2 <= QUADRATICS * FOURTH,
)
def fourth_moment(p: Proof) -> None:
    """By isotropy the constant 1 is a combination of the columns of C∘C, so C∘C − φ² has no larger rank."""
    squares = p.obtain("C∘C factors", [U, V], rank_of_power(M=C, n=m, d=c, t=2))
    shifted = Lambda((i, j), C(i, j) ** 2 - phi**2)
    with p.show("so does C∘C − φ²", RankAtMost(shifted, m, QUADRATICS)) as rank:
        p.exhibit(U, Lambda((j, r), V(j, r) - phi**2 * Sum(l, m, f(l) ** 2 * V(l, r))))
        p.fix(i, j)
        each = Eq(f(l) ** 2 * dot(U(i), V(l), QUADRATICS), f(l) ** 2 * C(i, l) ** 2)
        p.qed(p.sum("", l, m, each, squares(i, l)), p["isotropic"](i), squares(i, j))
    weights = p.have("weights", All(i, m, f(i) >= 0), p["unit"](i))
    natural = p.use("", binomial_natural(n=c + 1, k=2))
    bound = p.use("the trace bound", trace_weighted(M=shifted, q=QUADRATICS), rank, weights, natural)
    trace = p.sum("the trace", i, m, Eq(f(i) * shifted(i, i), (1 - phi**2) * f(i)), p["unit"](i))
    p.let(x, Sum(i, m, f(i) * shifted(i, i)))
    p.qed(bound, p.have("", Eq(x**2, (1 - phi**2) ** 2 * LENGTH**2), trace))


@theorem(
    "cosine-quartic",
    "A quartic that lies above |t| on [−1, 1] and touches it at φ and 1",
    given={"given": And(t**2 <= 1, phi >= 0, x >= 0, y >= 0)},
    shows=x * y * (t**2 - phi**2) ** 2 <= x * y * (1 + phi) ** 2 * (t**2 - 2 * phi * Abs(t) + phi**2),
)
def cosine_quartic(p: Proof) -> None:
    size = Abs(t)
    basic = p.have("", And(size >= 0, size <= 1, Eq(size**2, t**2)))
    near = p.have("", x * y * ((1 + phi) ** 2 - (size + phi) ** 2) >= 0, basic)
    p.let(s, x * y * ((1 + phi) ** 2 - (size + phi) ** 2))
    p.qed(basic[2], p.have("", s * (size - phi) ** 2 >= 0, near, hint=[size - phi]))


def excess(q: Any) -> Any:
    return phi**2 - (1 - phi) ** 2 / q


@theorem(
    "first-moment",
    "The first moment of the cosines of an isotropic frame",
    given=COSINES
    | {
        "cosines": All((i, j), m, And(C(i, j) ** 2 <= 1, Eq(C(i, j), C(j, i)))),
        "total": Eq(dot(f, f, m), c),
        "angle": And(phi > 0, QUADRATICS > 0, excess(QUADRATICS) >= 0),
    },
    shows=2 * phi * FIRST <= m * (1 + c * excess(QUADRATICS)),
)
def first_moment(p: Proof) -> None:
    fourth = p.use("the fourth moment", fourth_moment)
    each = cosine_quartic(t=C(i, j), x=f(i), y=f(j))
    with p.show("", All((i, j), m, each.formula.args[1])) as pairs:
        p.use("", each, p["cosines"](i, j), p["unit"](i), p["unit"](j))
    quartic = p.summed("the quartic", pairs)
    mean = 2 * f(i) * f(j) * C(i, j) ** 2 <= f(j) ** 2 * C(i, j) ** 2 + f(i) ** 2 * C(j, i) ** 2
    means = p.sum("", (i, j), m, mean, p["cosines"](i, j)[1], hint=[(f(i) - f(j)) * C(i, j)])
    second = p.have("the second moment", SECOND <= m, means, p.summed("", p["isotropic"]))
    length = p.have("the lengths", LENGTH**2 <= m * c, cauchy_schwarz(u=f, v=Lambda(i, 1), d=m))
    p.use(
        "together",
        moments(x=FIRST, y=SECOND, t=FOURTH, s=LENGTH**2, q=QUADRATICS),
        fourth,
        quartic,
        second,
        length,
    )


@theorem(
    "moments",
    "The first moment from the second and the fourth, in numbers",
    given={
        "angle": And(phi > 0, q > 0, excess(q) >= 0),
        "fourth": And((1 - phi**2) ** 2 * s <= q * t, t <= (1 + phi) ** 2 * (y - 2 * phi * x + phi**2 * s)),
        "sizes": And(y <= m, s <= m * c),
    },
    shows=2 * phi * x <= m * (1 + c * excess(q)),
)
def moments(p: Proof) -> None:
    divided = p.have("", (1 - phi**2) ** 2 * s / q <= t)
    p.let(r, y + excess(q) * s - 2 * phi * x)
    scaled = p.have("", (1 + phi) ** 2 * r >= 0, divided)
    p.qed(p.have("", r >= 0, scaled), p.have("", excess(q) * s <= excess(q) * m * c))


def cosine(i: Any, j: Any) -> Any:
    return dot(U(i), U(j), c)


@theorem(
    "frame-cosines",
    "The cosines of an isotropic frame",
    given={"sizes": Nat(m, c), "units": UNITS, "isotropic": ISOTROPIC},
    shows=And(
        All(i, m, Eq(Sum(j, m, f(j) ** 2 * cosine(i, j) ** 2), 1)),
        All((i, j), m, cosine(i, j) ** 2 <= 1),
        Eq(dot(f, f, m), c),
    ),
)
def frame_cosines(p: Proof) -> None:
    rows, bounded, total = frame_cosines.shows.args
    with p.show("rows", rows) as each:
        with p.show(
            "", All(s, c, Eq(U(i, s) * Sum(j, m, f(j) ** 2 * U(j, s) * cosine(i, j)), U(i, s) ** 2))
        ) as terms:
            entry = Sum(j, m, f(j) ** 2 * U(j, s) * U(j, t))
            row = p.sum("", t, c, Eq(entry * U(i, t), Ind(Eq(s, t)) * U(i, t)), p["isotropic"](s, t))
            p.qed(p.have("", Eq(Sum(t, c, entry * U(i, t)), U(i, s)), row))
        p.qed(p.summed("", terms), p["units"](i))
    small = p.have("sizes", bounded, cauchy_schwarz(u=U(i), v=U(j), d=c), p["units"](i), p["units"](j))
    trace = p.sum("", s, c, Eq(Sum(j, m, f(j) ** 2 * U(j, s) ** 2), 1), p["isotropic"](s, s))
    lengths = p.sum("", j, m, Eq(f(j) ** 2 * cosine(j, j), f(j) ** 2), p["units"](j))
    p.qed(each, small, p.have("the trace", total, trace, lengths))


@theorem(
    "frame-share",
    "Small entries of BᵀA − I force a large first moment on the kernel",
    given={
        "sizes": Nat(d, m, c),
        "entries": close(a),
        "units": UNITS,
        "kernel": SPANNED,
        "size": dot(f, f, m) > 0,
    },
    shows=dot(f, f, m) < a * Sum((i, j), m, f(i) * f(j) * Abs(cosine(i, j))),
)
def frame_share(p: Proof) -> None:
    """Each row of the projection on the kernel lies in the kernel."""
    row = Lambda(j, f(i) * f(j) * cosine(i, j))
    slack = Lambda(i, a * Sum(j, m, f(i) * f(j) * Abs(cosine(i, j))) - f(i) ** 2)
    with p.show("each row", All(i, m, And(slack(i) >= 0, Implies(f(i) ** 2 > 0, slack(i) > 0)))) as rows:
        with p.show("in the kernel", in_kernel(row)) as kernel:
            p.sum("", s, c, Eq(f(i) * U(i, s) * Sum(j, m, f(j) * U(j, s) * A(j, r)), 0), p["kernel"](s, r))
        share = p.use("its share", kernel_share(w=row), kernel)
        with p.show("", All(j, m, Eq(Abs(row(j)), f(i) * f(j) * Abs(cosine(i, j))))) as sizes:
            p.use("", size_scaled(x=f(i) * f(j), y=cosine(i, j)), p["units"](i)[0], p["units"](j)[0])
        own = p.have("its own entry", Eq(row(i), f(i) ** 2), p["units"](i))
        mass = p.have("", Eq(a * Sum(j, m, Abs(row(j))), slack(i) + f(i) ** 2), p.summed("", sizes))
        p.qed(share, own, mass)
    p.obtain("a row that is not 0", [l], pigeonhole(f=Lambda(i, f(i) ** 2), g=Lambda(i, 0), n=m))
    signs = p.have("", All(i, m, slack(i) >= 0), rows(i)[0])
    p.qed(rows(l), p.use("", sum_term(f=slack, n=m, t=l), signs))


@theorem(
    "size-scaled",
    "A factor that is not negative leaves |·|",
    given={"sign": x >= 0},
    shows=Eq(Abs(x * y), x * Abs(y)),
)
def size_scaled(p: Proof) -> None:
    p.qed()


FRAME = {
    "sizes": And(Nat(d, m, c), c >= 1, d + c <= m),
    "angle": And(phi > 0, QUADRATICS > 0, excess(QUADRATICS) >= 0),
}
MOMENT = m * (1 + c * excess(QUADRATICS))


@theorem(
    "bukh-cox",
    "The bound of Bukh and Cox",
    given=FRAME | {"entries": close(a)},
    shows=2 * phi * c < a * MOMENT,
)
def bukh_cox(p: Proof) -> None:
    """With c = m − d and φ = 1/√(c + 2), this says that a > c(c + 1)/(m((c − 1)√(c + 2) + 2))."""
    p.obtain("the kernel", [f, U], kernel_frame)
    cosines = p.use("its cosines", frame_cosines)
    large = p.use("the first moment is large", frame_share, cosines[2])
    rank = p.use("rank", rank_of_product(A=U, B=U, n=m, d=c))
    small = p.use("and it is small", first_moment(C=Lambda((i, j), cosine(i, j))), cosines, rank)
    p.qed(large, small, cosines[2], p.have("", a > 0, p["entries"](0, 0)))
