"""The worst case over all sparse inputs, read off the entries of BᵀA − I."""

from typing import Any

from sympy import symbols

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    ForAll,
    Iff,
    Implies,
    Ind,
    Index,
    Input,
    Lambda,
    Max,
    Nat,
    Ne,
    Proof,
    Recovers,
    Sparse,
    Sum,
    Vector,
    at,
    dot,
    readout,
    theorem,
    unit,
)  # fmt: skip
from ...library.conditions import subset
from ...library.sums import largest_term, sum_triangle
from ..symbols import A, B, a, alpha, b, d, eps, f, i, j, k, l, m, mu, t, z

T, level = Vector("T"), Vector("level")
bound = symbols("bound")
SIZES = Nat(d, m, k)


def deviation(i: Any, j: Any, A: Any = A, B: Any = B, d: Any = d) -> Any:
    """Entry (i, j) of BᵀA − I."""
    return dot(at(B, i), at(A, j), d) - Ind(Eq(i, j))


def error(z: Any, i: Any, A: Any = A, B: Any = B, d: Any = d, m: Any = m) -> Any:
    """The size of the error in feature i on the input z."""
    return Abs(readout(A, B, d, m, z, i) - at(z, i))


def error_at_most(bound: Any, A: Any = A, B: Any = B, d: Any = d, m: Any = m, k: Any = k) -> Any:
    return ForAll(z, Implies(Input(z, m, k), All(i, m, error(z, i, A, B, d, m) <= bound)))


@theorem(
    "error-expansion",
    "Equations (15), (17) and (38): the error is linear in the input",
    given={"sizes": Nat(d, m), "feature": Index(i, m)},
    shows=Eq(readout(A, B, d, m, z, i) - z(i), Sum(j, m, z(j) * deviation(i, j))),
)
def error_expansion(p: Proof) -> None:
    p.qed()


@theorem(
    "error-on-support",
    "Equations (39) and (40): the error is at most the deviations on the support",
    given={"sizes": Nat(d, m), "feature": Index(i, m), "bounded": All(j, m, Abs(z(j)) <= 1)},
    shows=error(z, i) <= Sum(j, m, Ind(Ne(z(j), 0)) * Abs(deviation(i, j))),
)
def error_on_support(p: Proof) -> None:
    term = z(j) * deviation(i, j)
    triangle = p.have(
        "(39)", error(z, i) <= Sum(j, m, Abs(term)), error_expansion, sum_triangle(f=Lambda(j, term), n=m)
    )
    p.qed(triangle, p.sum("(40)", j, m, Abs(term) <= Ind(Ne(z(j), 0)) * Abs(deviation(i, j)), p["bounded"]))


def vertex(f: Any) -> Any:
    """The input with support T and the signs of f."""
    return Lambda(l, T(l) * (2 * Ind(f(l) >= 0) - 1))


@theorem(
    "error-at-vertex",
    "On each support, signs that match the deviations attain the bound",
    given={"sizes": SIZES, "feature": Index(i, m), "support": subset(T)},
    shows=And(
        Input(vertex(lambda l: deviation(i, l)), m, k),
        Eq(error(vertex(lambda l: deviation(i, l)), i), Sum(j, m, T(j) * Abs(deviation(i, j)))),
    ),
)
def error_at_vertex(p: Proof) -> None:
    worst, size = vertex(lambda l: deviation(i, l)), T(j) * Abs(deviation(i, j))
    same = p.sum("same support", j, m, Ind(Ne(worst(j), 0)) <= Ind(Ne(T(j), 0)), p["support"])
    allowed = p.have("an input", Input(worst, m, k), same, p["support"])
    aligned = p.sum("no cancellation", j, m, Eq(worst(j) * deviation(i, j), size), p["support"])
    positive = p.sum("sign", j, m, size >= 0, p["support"])
    p.qed(
        allowed,
        p.have(
            "its error", Eq(error(worst, i), Sum(j, m, size)), aligned, positive, error_expansion(z=worst)
        ),
    )


EVERY_SUPPORT = ForAll(T, Implies(subset(T), All(i, m, Sum(j, m, T(j) * Abs(deviation(i, j))) < eps)))


@theorem(
    "closed-form",
    "The worst case in closed form",
    given={"sizes": SIZES},
    shows=Iff(Recovers(A, B, d, m, k, eps), EVERY_SUPPORT),
)
def closed_form(p: Proof) -> None:
    """The worst error is the largest sum of k sizes within one row of BᵀA − I."""
    with p.show("necessary", Implies(Recovers(A, B, d, m, k, eps), EVERY_SUPPORT)) as necessary:
        worst = vertex(lambda l: deviation(i, l))
        attained = p.use("the vertex", error_at_vertex, *necessary.assumptions[1:3])
        p.qed(attained, necessary.assumptions[0](worst, i))
    with p.show("sufficient", Implies(EVERY_SUPPORT, Recovers(A, B, d, m, k, eps))) as sufficient:
        support = Lambda(l, Ind(Ne(z(l), 0)))
        same = p.sum("count the support", j, m, Ind(Ne(support(j), 0)) <= Ind(Ne(z(j), 0)))
        small = p.use("its deviations", sufficient.assumptions[0](support, i), same)
        p.qed(small, error_on_support)


@theorem(
    "recovery-entries",
    "Equation (21): recovery bounds every entry of BᵀA − I",
    given={"sizes": SIZES, "sparsity": k >= 1, "recovers": Recovers(A, B, d, m, k, eps)},
    shows=All((i, j), m, Abs(deviation(i, j)) < eps),
)
def recovery_entries(p: Proof) -> None:
    p.fix(i, j)
    one = p.sum("one feature", l, m, Eq(Ind(Ne(unit(j)(l), 0)), Ind(Eq(l, j))))
    allowed = p.have("a basis vector is an input", Input(unit(j), m, k), one)
    p.qed(p.use("(21)", p["recovers"](unit(j), i), allowed))


@theorem(
    "recovery-pairs",
    "With two active features, a probe's deviations add",
    given={"sizes": SIZES, "sparsity": k >= 2, "recovers": Recovers(A, B, d, m, k, eps)},
    shows=All((i, j), m, Implies(Ne(i, j), Abs(deviation(i, i)) + Abs(deviation(i, j)) < eps)),
)
def recovery_pairs(p: Proof) -> None:
    p.fix(i, j)
    pair = unit(i) + unit(j)
    both = Lambda(l, unit(i)(l) + unit(j)(l))
    two = p.sum("two features", l, m, Eq(Ind(Ne(both(l), 0)), both(l)))
    every = p.have("closed form", EVERY_SUPPORT, closed_form)
    p.qed(p.use("their sum", every(pair, i), p.have("a support", subset(pair), two)))


@theorem(
    "recovery-sums",
    "Equation (22): features other than i interfere with it by less than ε in all",
    given={
        "sizes": SIZES,
        "recovers": Recovers(A, B, d, m, k, eps),
        "support": subset(T),
        "feature": And(Index(i, m), Eq(T(i), 0)),
    },
    shows=Abs(Sum(j, m, T(j) * dot(B(i), A(j), d))) < eps,
)
def recovery_sums(p: Proof) -> None:
    p.qed(p.use("(22)", p["recovers"](T, i), p["support"]))


@theorem(
    "sparse-sum",
    "A sum over at most k terms, against a level",
    given={"sizes": Nat(m), "sparse": Sparse(z, m, k), "level": t >= 0},
    shows=Sum(j, m, Ind(Ne(z(j), 0)) * f(j)) <= k * t + Sum(j, m, Max(f(j) - t, 0)),
)
def sparse_sum(p: Proof) -> None:
    on = Ind(Ne(z(j), 0))
    p.sum("each term", j, m, on * f(j) <= on * t + Max(f(j) - t, 0))


def scaled_deviation(i: Any, j: Any) -> Any:
    """The deviation of a·A and b·B, with the scales outside, so that A and B can be integer tables."""
    return a * b * dot(B(i), A(j), d) - Ind(Eq(i, j))


@theorem(
    "error-by-levels",
    "A bound on the worst error that can be evaluated",
    given={
        "sizes": SIZES,
        "rows": All(
            i,
            m,
            And(
                level(i) >= 0,
                k * level(i) + Sum(j, m, Max(Abs(scaled_deviation(i, j)) - level(i), 0)) <= bound,
            ),
        ),
    },
    shows=error_at_most(bound, a * A, b * B),
)
def error_by_levels(p: Proof) -> None:
    """With each row's k-th largest size as its level, the bound is the worst error itself."""
    p.fix(z, i)
    sizes = Lambda(j, Abs(scaled_deviation(i, j)))
    p.qed(p.use("support", error_on_support(A=a * A, B=b * B)), sparse_sum(f=sizes, t=level(i)), p["rows"](i))


@theorem(
    "error-by-entries",
    "If no entry of BᵀA − I exceeds α, no error exceeds kα",
    given={"sizes": SIZES, "entries": All((i, j), m, Abs(deviation(i, j)) <= alpha)},
    shows=error_at_most(k * alpha),
)
def error_by_entries(p: Proof) -> None:
    p.fix(z, i)
    on = Ind(Ne(z(j), 0))
    each = p.sum("each active feature", j, m, on * Abs(deviation(i, j)) <= on * alpha, p["entries"](i, j))
    sign = p.have("sign", alpha >= 0, p["entries"](i, i))
    p.qed(
        p.use("support", error_on_support),
        each,
        p.have("at most k", Sum(j, m, on) * alpha <= k * alpha, sign),
    )


@theorem(
    "sparse-sum-strict",
    "At most k terms below μ sum to less than kμ",
    given={
        "sizes": And(Nat(m), m >= 1, k > 0),
        "sparse": Sparse(z, m, k),
        "terms": All(j, m, Abs(f(j)) < mu),
    },
    shows=Sum(j, m, Ind(Ne(z(j), 0)) * Abs(f(j))) < k * mu,
)
def sparse_sum_strict(p: Proof) -> None:
    on, size = Ind(Ne(z(j), 0)), Lambda(j, Abs(f(j)))
    largest = p.obtain("the largest term", [l], largest_term(f=size, n=m))
    each = p.sum("each active feature", j, m, on * size(j) <= on * size(l), largest[2](j))
    p.qed(each, p.have("at most k", Sum(j, m, on) * size(l) < k * mu, p["terms"](l)))


@theorem(
    "recovers-by-entries",
    "Entries of BᵀA − I below ε/k give recovery",
    given={
        "sizes": SIZES,
        "sparsity": k >= 1,
        "entries": All((i, j), m, Abs(deviation(i, j)) < mu),
        "small": k * mu <= eps,
    },
    shows=Recovers(A, B, d, m, k, eps),
)
def recovers_by_entries(p: Proof) -> None:
    p.fix(z, i)
    row = p.use("row i", p["entries"](i))
    total = p.use("k entries", sparse_sum_strict(f=Lambda(j, deviation(i, j))), row)
    p.qed(p.use("support", error_on_support), total)
