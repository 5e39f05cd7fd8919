"""Fewer features or more neurons never hurt, and one more neuron holds one more feature."""

from typing import Any

from sympy import symbols

from ...algebra import (
    Achievable,
    And,
    Eq,
    Exists,
    Ind,
    Lambda,
    Nat,
    Proof,
    Sum,
    textbook,
    theorem,
)
from ...library.sums import sum_split
from ..probes.reduction import SETTING, P, Q, achievable_by_entries, close, reduction_achievable
from ..symbols import A, B, a, d, eps, f, i, j, k, m, n, r

e = symbols("e")


@theorem(
    "sum-cut",
    "Terms that are 0 from some point on add nothing",
    given={"sizes": And(Nat(d, e), d <= e)},
    shows=Eq(Sum(r, e, Ind(r < d) * f(r)), Sum(r, d, f(r))),
)
def sum_cut(p: Proof) -> None:
    cut = Lambda(r, Ind(r < d) * f(r))
    p.use("split", sum_split(f=cut, m=d, n=e - d))
    p.sum("the first part", r, d, Eq(cut(r), f(r)))
    p.sum("the rest", r, e - d, Eq(cut(d + r), 0))


@theorem(
    "entries-monotone",
    "Small entries survive dropping features and adding neurons",
    given={"sizes": And(Nat(d, e, m, n), d <= e, n <= m), "entries": close(a)},
    shows=Exists((A, B), close(a, d=e, m=n)),
)
def entries_monotone(p: Proof) -> None:
    """The probes ignore the new neurons."""
    p.exhibit(A, Lambda((i, r), Ind(r < d) * B(i, r)))
    p.fix(i, j)
    p.qed(p.use("the same entry", sum_cut(f=Lambda(r, B(i, r) * A(j, r)))), p["entries"](i, j))


def bordered(M: Any) -> Any:
    """M with one more row and column, which are 0 but for a 1 in the corner."""
    return Lambda((j, r), Ind(j < m) * Ind(r < d) * M(j, r) + Ind(Eq(j, m)) * Ind(Eq(r, d)))


@theorem(
    "entries-extend",
    "Small entries survive one more feature with a neuron of its own",
    given={"sizes": And(Nat(d, m), a > 0), "entries": close(a)},
    shows=Exists((A, B), close(a, d=d + 1, m=m + 1)),
)
def entries_extend(p: Proof) -> None:
    p.exhibit(bordered(A), bordered(B))
    p.fix(i, j)
    term, old = Lambda(r, bordered(B)(i, r) * bordered(A)(j, r)), Ind(i < m) * Ind(j < m)
    rows = p.sum("the old neurons", r, d, Eq(term(r), old * B(i, r) * A(j, r)))
    corner = p.have("the new neuron", Eq(term(d), Ind(Eq(i, m)) * Ind(Eq(j, m))))
    both = p.use("", textbook("sum_step")(f=term, n=d))
    p.qed(rows, corner, both, p["entries"](i, j))


@theorem(
    "achievable-monotone",
    "d(m, k, ε) grows with m, and more neurons never hurt",
    given={
        "setting": SETTING,
        "sizes": And(Nat(e, n), d <= e, n <= m),
        "achievable": Achievable(d, m, k, eps),
    },
    shows=Achievable(e, n, k, eps),
)
def achievable_monotone(p: Proof) -> None:
    p.obtain("small entries", [A, B], reduction_achievable(a=eps / k))
    p.obtain("in the new shape", [P, Q], entries_monotone(a=eps / k))
    p.use("they suffice", achievable_by_entries(A=P, B=Q, d=e, m=n, a=eps / k))


@theorem(
    "achievable-extend",
    "d(m + 1, k, ε) ≤ d(m, k, ε) + 1",
    given={"setting": SETTING, "tolerance": eps > 0, "achievable": Achievable(d, m, k, eps)},
    shows=Achievable(d + 1, m + 1, k, eps),
)
def achievable_extend(p: Proof) -> None:
    p.obtain("small entries", [A, B], reduction_achievable(a=eps / k))
    p.obtain("in the new shape", [P, Q], entries_extend(a=eps / k))
    p.use("they suffice", achievable_by_entries(A=P, B=Q, d=d + 1, m=m + 1, a=eps / k))
