"""The lemmas behind the certificates of `lrh verify` and `lrh probes`.

Their hypotheses are closed once A, B and a few vectors are tables, so the checker evaluates them. The
matrices appear as a·A and b·B, which lets the tables be integers.
"""

from typing import Any

from sympy import false

from ...algebra import (
    Abs,
    All,
    And,
    Binary,
    Classifies,
    Eq,
    ForAll,
    Iff,
    Implies,
    Ind,
    Index,
    Input,
    Max,
    Nat,
    Ne,
    Not,
    Or,
    Proof,
    Recovers,
    Sum,
    Vector,
    dot,
    readout,
    theorem,
)
from ...library.conditions import subset
from ..probes.reduction import kernel_bound
from ..symbols import A, B, a, alpha, b, d, eps, i, j, k, l, m, u, v, w, z
from .closed_form import SIZES, bound, error, error_by_entries, error_by_levels, scaled_deviation

cut, up, down = Vector("t"), Vector("up"), Vector("down")


@theorem(
    "worst-case-attained",
    "The worst error of given matrices, from levels and one input",
    given={
        **error_by_levels.given,
        "witness": And(Input(w, m, k), Index(l, m), error(w, l, a * A, b * B) >= bound),
    },
    shows=Iff(Recovers(a * A, b * B, d, m, k, eps), bound < eps),
)
def worst_case_attained(p: Proof) -> None:
    """The levels bound every error, and the input w reaches that bound."""
    recovers = Recovers(a * A, b * B, d, m, k, eps)
    errors = p.use("no error is larger", error_by_levels, p["rows"])
    with p.show("sufficient", Implies(bound < eps, recovers)):
        p.qed(errors(z, i))
    with p.show("necessary", Implies(recovers, bound < eps)) as necessary:
        p.qed(necessary.assumptions[0](w, l), p["witness"])


def reading(i: Any, j: Any) -> Any:
    """Entry (i, j) of BᵀA, for the scaled matrices."""
    return a * b * dot(B(i), A(j), d)


def top(count: Any, level: Any, sign: int) -> Any:
    """At least any sum of `count` entries of row i off the diagonal, taken with this sign."""
    return count * level + Sum(j, m, Ind(Ne(j, i)) * Max(sign * reading(i, j) - level, 0))


@theorem(
    "thresholds-by-levels",
    "Thresholds that classify, in a form that can be evaluated",
    given={
        "sizes": SIZES,
        "rows": All(
            i,
            m,
            And(
                up(i) >= 0,
                down(i) >= 0,
                top(k, up(i), 1) <= cut(i),
                cut(i) < reading(i, i) - top(k - 1, down(i), -1),
            ),
        ),
    },
    shows=Classifies(a * A, b * B, cut, d, m, k),
)
def thresholds_by_levels(p: Proof) -> None:
    """Without feature i, k others raise its probe; with it, only k − 1 others can lower it."""
    p.fix(z, i)
    row, other = p.use("row i", p["rows"](i)), Ind(Ne(j, i)) * z(j)
    binary = p.have("binary", Binary(z, m))
    own = p.have("its own value", Or(Eq(z(i), 0), Eq(z(i), 1)), binary)
    count = p.sum("count", j, m, Eq(other, Ind(Ne(z(j), 0)) - Ind(Eq(j, i)) * z(j)), binary)
    few = p.have("the other active features", Sum(j, m, other) <= k - z(i), count)
    parts = p.sum(
        "", j, m, Eq(other * reading(i, j), z(j) * reading(i, j) - Ind(Eq(j, i)) * z(j) * reading(i, j))
    )
    noise = Sum(j, m, other * reading(i, j))
    total = p.have(
        "signal and interference", Eq(readout(a * A, b * B, d, m, z, i), z(i) * reading(i, i) + noise), parts
    )
    bounds = []
    for name, level, sign in (("raised", up(i), 1), ("lowered", down(i), -1)):
        excess = Ind(Ne(j, i)) * Max(sign * reading(i, j) - level, 0)
        each = p.sum("", j, m, sign * other * reading(i, j) <= other * level + excess, binary)
        bounds.append(p.have(name, sign * noise <= top(k - z(i), level, sign), each, few, row))
    p.qed(own, total, row, *bounds)


@theorem(
    "thresholds-fail",
    "Two inputs that no threshold tells apart",
    given={
        "inputs": And(subset(u), subset(v), Index(i, m), Eq(u(i), 1), Eq(v(i), 0)),
        "overlap": readout(A, B, d, m, u, i) <= readout(A, B, d, m, v, i),
    },
    shows=Not(Classifies(A, B, cut, d, m, k)),
)
def thresholds_fail(p: Proof) -> None:
    with p.show("", Implies(Classifies(A, B, cut, d, m, k), false)) as suppose:
        p.qed(suppose.assumptions[0](u, i), suppose.assumptions[0](v, i), p["inputs"])


def attained(alpha: Any, A: Any, B: Any, d: Any = d, m: Any = m) -> Any:
    """These probes err by at most kα, whatever k is."""
    return ForAll((k, eps), Implies(And(Nat(k), k * alpha < eps), Recovers(A, B, d, m, k, eps)))


def unbeaten(alpha: Any, A: Any, d: Any = d, m: Any = m) -> Any:
    """No probes err by less than min(1, kα), whatever k is."""
    allowed = And(Nat(k), k >= 1, eps <= 1, eps <= k * alpha)
    return ForAll((B, k, eps), Implies(allowed, Not(Recovers(A, B, d, m, k, eps))))


@theorem(
    "probes-upper",
    "One matrix of probes serves every sparsity",
    given={"sizes": Nat(d, m), "entries": All((i, j), m, Abs(scaled_deviation(i, j)) <= alpha)},
    shows=attained(alpha, a * A, b * B),
)
def probes_upper(p: Proof) -> None:
    p.fix(k, eps, z, i)
    errors = p.use("at most kα", error_by_entries(A=a * A, B=b * B), p["entries"])
    p.qed(errors(z, i))


@theorem(
    "probes-lower", "One kernel vector bounds all probes", given=kernel_bound.given, shows=unbeaten(a, A)
)
def probes_lower(p: Proof) -> None:
    p.fix(B, k, eps)
    p.use("the kernel vector", kernel_bound, p["kernel"])
