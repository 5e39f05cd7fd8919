"""The orthoplex bound and Levenshtein's, without A = B. Both come from the kernel of the squared entries."""

from typing import Any

from ...algebra import (
    Abs, All, And, Binom, Eq, Exists, Implies, Ind, Index, Lambda, Max, Nat, Ne, Or, Proof, RankAtMost, Sum,
    choice, dot, theorem,
)  # fmt: skip
from ...library.binomials import binomial_natural
from ...library.conditions import off_diagonal
from ...library.dependence import columns_dependent
from ...library.ranks import M, U, rank_of_power
from ...library.sums import largest_term, sum_term
from ...library.trace import trace_bound
from ..probes.reduction import P, in_kernel
from ..symbols import A, C, b, c, d, g, i, j, l, m, mu, r, s, t, w, x, y
from .bukh_cox import trace_weighted
from .kernel import X, kernel_basis

QUADRATICS = Binom(d + 1, 2)
UNIT = {"sizes": And(Nat(d, m), d >= 1), "rank": RankAtMost(C, m, d), "diagonal": All(i, m, Eq(C(i, i), 1))}
SQUARES = off_diagonal(C(i, j) ** 2 <= x, m)


@theorem(
    "largest-entry",
    "A matrix has a largest entry",
    given={"size": And(Nat(m), m >= 1)},
    shows=Exists((s, t), And(Index(s, m), Index(t, m), All((i, j), m, M(i, j) <= M(s, t)))),
)
def largest_entry(p: Proof) -> None:
    rows = All(i, m, Exists(t, And(Index(t, m), All(j, m, M(i, j) <= M(i, t)))))
    with p.show("each row has one", rows) as each:
        p.qed(p.obtain("", [l], largest_term(f=M(i), n=m)), witness=[l])
    best = p.obtain("all of them", [g], choice(rows), each)
    top = p.obtain("the largest of those", [l], largest_term(f=Lambda(i, M(i, g(i))), n=m))
    bound = p.have("", All((i, j), m, M(i, j) <= M(l, g(l))), best(i)[2](j), top[2](i))
    p.qed(bound, best(l)[0], best(l)[1], witness=[l, g(l)])


@theorem(
    "largest-square",
    "Entries below μ have squares at most some number below μ²",
    given={"sizes": And(Nat(m), m >= 2), "small": off_diagonal(Abs(C(i, j)) < mu, m)},
    shows=Exists(x, And(x >= 0, x < mu**2, SQUARES)),
)
def largest_square(p: Proof) -> None:
    square = Lambda((i, j), Ind(Ne(i, j)) * C(i, j) ** 2)
    top = p.obtain("the largest", [s, t], largest_entry(M=square))
    p.exhibit(square(s, t))
    positive = p.have("", mu > 0, p["small"](0, 1))
    below = p.have("it is below μ²", And(square(s, t) >= 0, square(s, t) < mu**2), p["small"](s, t), positive)
    p.qed(below, p.have("it bounds all", SQUARES.xreplace({x: square(s, t)}), top[4](i, j)))


def balances(w: Any) -> Any:
    """w lies in the kernel of C∘C."""
    return All(i, m, Eq(Sum(j, m, w(j) * C(i, j) ** 2), 0))


@theorem(
    "squares-kernel",
    "What the second factor of C∘C does not see, C∘C does not see",
    given={
        "sizes": Nat(m, c),
        "factors": All((i, j), m, Eq(C(i, j) ** 2, dot(U(i), A(j), c))),
        "kernel": in_kernel(w).xreplace({d: c}),
    },
    shows=balances(w),
)
def squares_kernel(p: Proof) -> None:
    p.fix(i)
    p.sum("", j, m, Eq(w(j) * C(i, j) ** 2, w(j) * dot(U(i), A(j), c)), p["factors"](i, j))
    p.sum("", r, c, Eq(U(i, r) * Sum(j, m, w(j) * A(j, r)), 0), p["kernel"](r))


@theorem(
    "orthoplex-balance",
    "The positive part of a kernel vector of C∘C, against its negative part",
    given=UNIT
    | {
        "squares": And(x >= 0, SQUARES),
        "kernel": balances(w),
        "heavier": And(Sum(j, m, w(j)) >= 0, Index(l, m), Ne(w(l), 0)),
    },
    shows=d * x >= 1,
)
def orthoplex_balance(p: Proof) -> None:
    """By the trace bound, ΣΣ wᵢwⱼCᵢⱼ² is large on the positive part. The sum across the parts cancels it."""
    plus, minus = Lambda(j, Max(w(j), 0)), Lambda(j, Max(w(j), 0) - w(j))
    mass, inside = Sum(j, m, plus(j)), Sum((i, j), m, plus(i) * plus(j) * C(i, j) ** 2)
    signs = p.have("signs", All(j, m, And(plus(j) >= 0, minus(j) >= 0)))
    weights = p.have("", All(i, m, plus(i) >= 0))
    bound = p.use("the trace bound", trace_weighted(M=C, f=plus, q=d), weights)
    trace = p.sum("the trace", i, m, Eq(plus(i) * C(i, i), plus(i)), p["diagonal"](i))
    across = plus(i) * minus(j) * C(i, j) ** 2 <= plus(i) * minus(j) * x
    with p.show("", All((i, j), m, across)) as pairs:
        p.let(y, plus(i) * minus(j))
        weight = p.have("", And(y >= 0, Implies(Eq(i, j), Eq(y, 0))))
        p.qed(p.have("", y * C(i, j) ** 2 <= y * x, weight, p["squares"][1](i, j)))
    zero = p.sum("", i, m, Eq(plus(i) * Sum(j, m, w(j) * C(i, j) ** 2), 0), p["kernel"](i))
    small = p.have("across the parts", inside <= x * mass * Sum(j, m, minus(j)), p.summed("", pairs), zero)
    own = [p.use("", sum_term(f=part, n=m, t=l), signs) for part in (plus, minus)]
    positive = p.have("there is a positive part", mass > 0, *own)
    p.let(s, mass), p.let(t, Sum(j, m, minus(j))), p.let(y, inside)
    squared = p.have("", s**2 <= d * y, bound, trace)
    heavier = p.have(
        "", And(y <= x * s * s, s > 0), p.have("", And(y <= x * s * t, t <= s, s > 0), small, positive)
    )
    p.qed(squared, heavier)


@theorem(
    "orthoplex",
    "The orthoplex bound holds without symmetry",
    given=UNIT | {"many": m > QUADRATICS, "squares": And(x >= 0, SQUARES)},
    shows=d * x >= 1,
)
def orthoplex(p: Proof) -> None:
    """C∘C has rank at most d(d + 1)/2, so it has a kernel."""
    natural = p.use("", binomial_natural(n=d + 1, k=2))
    p.obtain("C∘C factors", [U, A], rank_of_power(M=C, n=m, t=2))
    p.obtain("a dependence", [w, l], columns_dependent(d=QUADRATICS)(Lambda(j, 1)), natural)
    kernel = p.use("in the kernel", squares_kernel(c=QUADRATICS), natural)
    opposite = p.have("so is its opposite", balances(Lambda(j, -w(j))), kernel(i))
    p.qed(
        *(
            p.have("", Implies(sign * Sum(j, m, w(j)) >= 0, d * x >= 1), orthoplex_balance(w=sign * w), known)
            for sign, known in ((1, kernel), (-1, opposite))
        )
    )


def projects(P: Any) -> Any:
    """What is needed of the projection P on c dimensions of the kernel of C∘C."""
    return And(
        Eq(Sum(i, m, P(i, i)), c),
        Eq(Sum((i, j), m, P(i, j) ** 2), c),
        Sum((i, j), m, P(i, j)) >= 0,
        Eq(Sum((i, j), m, P(i, j) * C(i, j) ** 2), 0),
    )


@theorem(
    "squares-projection",
    "The projection on the kernel of C∘C",
    given={"sizes": And(Nat(d, m, c), d >= 1, QUADRATICS + c <= m), "rank": RankAtMost(C, m, d)},
    shows=Exists(P, projects(P)),
)
def squares_projection(p: Proof) -> None:
    natural = p.use("", binomial_natural(n=d + 1, k=2))
    p.obtain("C∘C factors", [U, A], rank_of_power(M=C, n=m, t=2))
    found = p.obtain("a basis", [X], kernel_basis(d=QUADRATICS), natural)
    p.exhibit(Lambda((i, j), Sum(s, c, X(s, i) * X(s, j))))
    p.sum("the trace", s, c, Eq(dot(X(s), X(s), m), 1), found[1](s, s))
    with p.show("", All(s, c, Eq(Sum(t, c, dot(X(s), X(t), m) ** 2), 1))) as rows:
        p.sum("", t, c, Eq(dot(X(s), X(t), m) ** 2, Ind(Eq(s, t))), found[1](s, t))
    p.summed("the size", rows)
    p.sum("the total", s, c, Sum(i, m, X(s, i)) ** 2 >= 0)
    with p.show("", All(s, c, Eq(Sum((i, j), m, X(s, i) * X(s, j) * C(i, j) ** 2), 0))) as forms:
        kernel = p.use("", squares_kernel(c=QUADRATICS, w=X(s)), found[0](s), natural)
        p.sum("", i, m, Eq(X(s, i) * Sum(j, m, X(s, j) * C(i, j) ** 2), 0), kernel(i))
    p.summed("orthogonal to C∘C", forms)


def spread(x: Any) -> Any:
    """An upper bound on the squared size of C∘C − bJ − tI, where J is all ones."""
    return m * (1 - b - t) ** 2 + m * (m - 1) * b**2 - (2 * b - x) * (m**2 / d - m)


SHIFTS = And(Nat(c), QUADRATICS + c <= m, t >= 0, b >= 0)


@theorem(
    "levenshtein",
    "Levenshtein's bound without symmetry",
    given=UNIT | {"shifts": SHIFTS, "squares": And(x <= 2 * b, SQUARES)},
    shows=c * t**2 <= spread(x),
)
def levenshtein(p: Proof) -> None:
    """On c dimensions the form C∘C − bJ − tI is at most −t, so its entries cannot all be small."""
    shifted = C(i, j) ** 2 - b - t * Ind(Eq(i, j))
    size, total = Sum((i, j), m, shifted**2), Sum((i, j), m, C(i, j) ** 2)
    found = p.obtain("the projection", [P], squares_projection)
    square = p.sum("", (i, j), m, (shifted + t * P(i, j)) ** 2 >= 0, hint=[shifted + t * P(i, j)])
    with p.show("", All(i, m, Eq(Sum(j, m, Ind(Eq(i, j)) * P(i, j)), P(i, i)))) as rows:
        pass
    p.let(y, size)
    large = p.have("the entries are large", c * t**2 <= y, square, p.summed("", rows), found)
    chord = b**2 - (2 * b - x) * C(i, j) ** 2 + Ind(Eq(i, j)) * ((1 - b - t) ** 2 - b**2 + 2 * b - x)
    with p.show("a chord of the square", All((i, j), m, shifted**2 <= chord)) as chords:
        own = p.have("", Implies(Eq(i, j), Eq(C(i, j), 1)), p["diagonal"](i))
        p.use("", square_chord(y=C(i, j), s=Ind(Eq(i, j))), own, p["squares"][1](i, j))
    with p.show("", All(i, m, Eq(Sum(j, m, Ind(Eq(i, j))), 1))) as ones:
        pass
    count = p.have(
        "", And(Eq(Sum((i, j), m, Ind(Eq(i, j))), m), Eq(Sum((i, j), m, 1), m**2)), p.summed("", ones)
    )
    trace = p.sum("", i, m, Eq(C(i, i), 1), p["diagonal"](i))
    welch = p.have(
        "the trace bound", m**2 / d <= total, p.have("", m**2 <= d * total, trace_bound(M=C, n=m), trace)
    )
    bound = m * (1 - b - t) ** 2 + m * (m - 1) * b**2 - (2 * b - x) * (total - m)
    small = p.have("the entries are small", y <= bound, p.summed("", chords), count)
    p.qed(large, small, p.have("", (2 * b - x) * (total - m**2 / d) >= 0, welch))


@theorem(
    "square-chord",
    "The square of one entry of C∘C − bJ − tI",
    given={"given": Or(And(Eq(s, 1), Eq(y, 1)), And(Eq(s, 0), y**2 <= x))},
    shows=(y**2 - b - t * s) ** 2 <= b**2 - (2 * b - x) * y**2 + s * ((1 - b - t) ** 2 - b**2 + 2 * b - x),
)
def square_chord(p: Proof) -> None:
    p.qed()
