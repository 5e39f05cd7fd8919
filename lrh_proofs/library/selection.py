"""The k largest positive terms of a list, and the level that separates them from the rest."""

from typing import Any

from ..algebra import (
    Abs,
    All,
    And,
    Binary,
    Eq,
    Exists,
    Implies,
    Ind,
    Lambda,
    Max,
    Nat,
    Ne,
    Or,
    Proof,
    Sum,
    Vector,
    theorem,
)
from .conditions import subset
from .sums import largest_term, sum_term
from .symbols import f, j, k, l, m, s, t

T = Vector("T")


def cut(T: Any, t: Any, size: Any) -> Any:
    """T holds the terms above the level t and none below it. It is full, unless the level is 0."""
    return And(
        t >= 0,
        All(j, m, Or(And(Eq(T(j), 1), f(j) >= t), And(Eq(T(j), 0), f(j) <= t))),
        Sum(j, m, T(j)) <= size,
        Implies(t > 0, Sum(j, m, T(j)) >= size),
    )


def some_cut(size: Any) -> Any:
    return Exists((T, t), cut(T, t, size))


@theorem(
    "level-exists",
    "Some level has k terms above it, or all the positive ones",
    given={"sizes": And(Nat(m, k), m >= 1)},
    shows=some_cut(k),
)
def level_exists(p: Proof) -> None:
    """Take the largest term that is left, k times."""
    high = Sum(l, m, Abs(f(l)))
    above = p.have("a level above all", All(j, m, f(j) <= high), sum_term(f=Lambda(l, Abs(f(l))), n=m, t=j))
    none = p.have("take none", some_cut(0), above, witness=[Lambda(l, 0), high])
    with p.induction("take one more", s, some_cut(s), base=[none]) as every:
        so_far = p.obtain("so far", [T, t], every.assumptions[1])
        left = Lambda(j, (1 - T(j)) * f(j))
        best = p.obtain("the largest that is left", [l], largest_term(f=left, n=m))
        with p.show("it is not positive", Implies(left(l) <= 0, some_cut(s + 1))) as stop:
            p.exhibit(T, 0)
            p.have("level 0", cut(T, 0, s).args[1], so_far[1](j), best[2](j))
        with p.show("it is positive", Implies(left(l) > 0, some_cut(s + 1))) as take:
            more = Lambda(j, T(j) + Ind(Eq(j, l)))
            p.exhibit(more, f(l))
            p.have("it was left out", And(Eq(T(l), 0), f(l) > 0, f(l) <= t), so_far[1](l))
            p.have("it is the new level", cut(more, f(l), s).args[1], p.steps[-1], so_far[1](j), best[2](j))
        p.qed(stop, take)
    p.use("k terms", every(k))


@theorem(
    "sparse-count",
    "The size of a set is the sum of its indicator",
    given={"size": Nat(m), "set": Binary(T, m)},
    shows=Eq(Sum(j, m, Ind(Ne(T(j), 0))), Sum(j, m, T(j))),
)
def sparse_count(p: Proof) -> None:
    p.sum("each member counts once", j, m, Eq(Ind(Ne(T(j), 0)), T(j)), p["set"])


@theorem(
    "largest-terms",
    "The bound by a level is attained",
    given={"sizes": And(Nat(m, k), m >= 1)},
    shows=Exists(
        (T, t),
        And(
            subset(T),
            t >= 0,
            k * t + Sum(j, m, Max(f(j) - t, 0)) <= Sum(j, m, T(j) * f(j)),
        ),
    ),
)
def largest_terms(p: Proof) -> None:
    """The converse of `sparse-sum`: T holds the k largest positive terms, and t is the least of them."""
    found = p.obtain("the level", [T, t], level_exists)
    p.exhibit(T, t)
    binary = p.have("a set", Binary(T, m), found[1])
    excess = p.sum("the excess", j, m, Eq(Max(f(j) - t, 0), T(j) * (f(j) - t)), found[1](j))
    p.qed(binary, p.use("its size", sparse_count, binary), excess)
