"""Finite sets, as 0/1 vectors, and lists of their members."""

from typing import Any

from ..algebra import (
    All,
    And,
    Binary,
    Eq,
    Exists,
    Implies,
    Ind,
    Lambda,
    Nat,
    Proof,
    Some,
    Sum,
    Vector,
    theorem,
    unit,
)
from .sums import largest_term, pigeonhole
from .symbols import f, g, i, j, k, l, m, n, s, t, x

S, T = Vector("S"), Vector("T")


def size(S: Any) -> Any:
    return Sum(j, m, S(j))


@theorem(
    "least-on-subset",
    "A function has a least value on a finite set",
    given={"size": Nat(m), "set": Binary(S, m), "not empty": size(S) > 0},
    shows=Some(l, m, And(Eq(S(l), 1), All(i, m, Implies(Eq(S(i), 1), f(l) <= f(i))))),
)
def least_on_subset(p: Proof) -> None:
    member = p.obtain("a member", [t], pigeonhole(f=S, g=Lambda(j, 0), n=m))
    merit = Lambda(j, S(j) * (f(t) + 1 - f(j)))
    best = p.obtain("the best", [l], largest_term(f=merit, n=m))
    inside = p.have("it is a member", Eq(S(l), 1), member, best[2](t), p["set"](t), p["set"](l))
    p.qed(
        inside,
        p.have("it is least", All(i, m, Implies(Eq(S(i), 1), f(l) <= f(i))), inside, best[2](i)),
        witness=[l],
    )


def part_of(T: Any, k: Any) -> Any:
    """T is a subset of S with k members."""
    return And(Binary(T, m), All(j, m, T(j) <= S(j)), Eq(size(T), k))


@theorem(
    "subset-of-size",
    "A set has subsets of every smaller size",
    given={"sizes": Nat(m, k), "set": Binary(S, m), "enough": k <= size(S)},
    shows=Exists(T, part_of(T, k)),
)
def subset_of_size(p: Proof) -> None:
    nothing = Lambda(j, 0)
    with p.show("", Binary(nothing, m)) as is_set:
        p.qed()
    empty = p.have("the empty set", Exists(T, part_of(T, 0)), is_set, p["set"], witness=[nothing])
    with p.induction("every size", s, Implies(s <= k, Exists(T, part_of(T, s))), base=[empty]) as every:
        so_far = p.obtain("one smaller", [T], every.assumptions[1])
        p.obtain("a member left out", [l], pigeonhole(f=S, g=T, n=m))
        new = p.have("", And(Eq(S(l), 1), Eq(T(l), 0)), p["set"](l), so_far[0](l))
        more = Lambda(j, T(j) + unit(l)(j))
        p.exhibit(more)
        inside = p.have("inside S", All(j, m, more(j) <= S(j)), so_far[1](j), new)
        p.qed(p.have("a set", Binary(more, m), so_far[0], new), inside)
    p.use("size k", every(k))


@theorem(
    "list-append", "A list with one more entry", shows=Exists(g, And(All(i, n, Eq(g(i), f(i))), Eq(g(n), x)))
)
def list_append(p: Proof) -> None:
    p.qed(witness=[Lambda(i, Ind(i < n) * f(i) + Ind(i >= n) * x)])
