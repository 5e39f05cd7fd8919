"""Gordan's alternative, the form of linear programming duality that strict inequalities need."""

from typing import Any

from ..algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    ForAll,
    Implies,
    Ind,
    Lambda,
    Matrix,
    Nat,
    Or,
    Proof,
    Sum,
    dot,
    theorem,
)
from .sums import sum_term
from .symbols import d, j, l, n, r, s, u, v, w, x

V = Matrix("V")


def ahead(v: Any, n: Any, V: Any = V) -> Any:
    """The first n vectors all have a positive inner product with v."""
    return All(j, n, dot(V(j), v, d) > 0)


def balanced(u: Any, n: Any, V: Any = V) -> Any:
    """The weights u, nonnegative and not all 0, make the first n vectors cancel."""
    return And(All(j, n, u(j) >= 0), Sum(j, n, u(j)) > 0, All(r, d, Eq(Sum(j, n, u(j) * V(j, r)), 0)))


def alternative(n: Any, V: Any = V) -> Any:
    return Or(Exists(v, ahead(v, n, V)), Exists(u, balanced(u, n, V)))


@theorem(
    "gordan-append",
    "A last vector that cancels a combination of the others",
    given={
        "sizes": Nat(d, n),
        "weights": And(All(j, n, w(j) >= 0), x >= 0, Sum(j, n, w(j)) + x > 0),
        "cancels": All(r, d, Eq(Sum(j, n, w(j) * V(j, r)) + x * V(n, r), 0)),
    },
    shows=Exists(u, balanced(u, n + 1)),
)
def gordan_append(p: Proof) -> None:
    longer = Lambda(j, Ind(j < n) * w(j) + Ind(j >= n) * x)
    p.exhibit(longer)
    signs, _, cancels = balanced(longer, n + 1).args
    total = p.sum("the same weights", j, n, Eq(longer(j), w(j)))
    with p.show("they cancel", cancels) as zero:
        p.qed(p.sum("the same terms", j, n, Eq(longer(j) * V(j, r), w(j) * V(j, r))), p["cancels"](r))
    positive = p.have("not all 0", Sum(j, n + 1, longer(j)) > 0, total)
    p.qed(p.have("signs", signs, p["weights"][0](j)), positive, zero)


@theorem(
    "gordan-tilt",
    "A direction that only misses the last vector by a tie can be tilted towards it",
    given={"sizes": Nat(d, n), "ahead": ahead(w, n), "tie": dot(V(n), w, d) >= 0},
    shows=alternative(n + 1),
)
def gordan_tilt(p: Proof) -> None:
    square = dot(V(n), V(n), d)
    with p.show("the last vector is 0", Implies(square <= 0, alternative(n + 1))) as zero:
        with p.show("every coordinate is", All(r, d, Eq(V(n, r), 0))) as coordinates:
            p.qed(p.use("", sum_term(f=Lambda(l, V(n, l) ** 2), n=d, t=r)))
        p.use("it cancels alone", gordan_append(w=Lambda(l, 0), x=1), coordinates)
    with p.show("it is not", Implies(square > 0, Exists(v, ahead(v, n + 1)))) as tilted:
        ratio = Lambda(l, Abs(dot(V(l), V(n), d)) / dot(V(l), w, d))
        signs = p.have("", All(l, n, ratio(l) >= 0), p["ahead"](l))
        p.let(x, 1 + Sum(l, n, ratio(l)))
        large = p.have("a long step", x >= 1, p.summed("", signs))
        p.exhibit(Lambda(r, x * w(r) + V(n, r)))
        p.fix(j)
        with p.show("the others", Implies(j < n, x * dot(V(j), w, d) + dot(V(j), V(n), d) > 0)) as others:
            term = p.use("", sum_term(f=ratio, t=j), signs)
            p.qed(p.have("", x > ratio(j), term), p["ahead"](j))
        p.qed(others, large)
    p.qed(zero, tilted)


@theorem(
    "gordan",
    "Gordan's alternative: vectors lie in an open half-space, or a nonnegative combination of them is 0",
    given={"sizes": Nat(d, n)},
    shows=alternative(n),
)
def gordan(p: Proof) -> None:
    """By induction. If w serves all but the last vector, slide the others along it to w's normal plane."""
    with p.show("no vectors", ForAll(V, alternative(0))) as start:
        p.have("", Exists(v, ahead(v, 0)), witness=[Lambda(r, 0)])
    with p.induction("one more vector", s, ForAll(V, alternative(s)), base=[start]) as every:
        p.fix(V)
        shorter, goal = every.assumptions[1], alternative(s + 1)
        with p.show("the others cancel", Implies(Exists(u, balanced(u, s)), goal)) as cancel:
            found = p.obtain("their weights", [u], cancel.assumptions[0])
            p.use("", gordan_append(n=s, w=u, x=0), found)
        with p.show("the others lie ahead", Implies(Exists(v, ahead(v, s)), goal)) as lead:
            first = p.obtain("of w", [w], lead.assumptions[0])
            behind = -dot(V(s), w, d)
            W = Lambda((j, r), dot(V(j), w, d) * V(s, r) + behind * V(j, r))
            with p.show(
                "the projections cancel", Implies(And(behind > 0, Exists(u, balanced(u, s, W))), goal)
            ) as one:
                found = p.obtain("their weights", [u], one.assumptions[1])
                weight = Sum(j, s, u(j) * dot(V(j), w, d))
                last = p.sum("", j, s, u(j) * dot(V(j), w, d) >= 0, found[0](j), first(j))
                signs = p.have("", All(j, s, behind * u(j) >= 0), found[0](j))
                p.use(
                    "so do the vectors", gordan_append(n=s, w=Lambda(j, behind * u(j)), x=weight), last, signs
                )
            with p.show("the projections lie ahead", Implies(Exists(v, ahead(v, s, W)), goal)) as two:
                p.obtain("of v", [v], two.assumptions[0])
                mixed = Lambda(r, behind * v(r) + dot(V(s), v, d) * w(r))
                p.use("tilt a mix of v and w", gordan_tilt(n=s, w=mixed))
            p.qed(gordan_tilt(n=s), one, two, shorter(W))
        p.qed(cancel, lead, shorter(V))
    p.use("n vectors", every(n)(V))
