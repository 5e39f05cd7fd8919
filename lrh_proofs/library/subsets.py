"""Finite sets, as 0/1 vectors."""

from ..algebra.prelude import *
from .conditions import subset
from .sums import largest_term, pigeonhole

size = define(S, Sum(j, m, S(j)), "#{S}", r"\#{S}")
toggled = define((T, c, i), Lambda(j, T(j) + c * Ind(Eq(j, i))))  # c = 1 puts i in, and c = −1 takes it out.


def part_of(k: Expression, T: Expression = T) -> dict[str, Expression]:
    """T is a subset of S with k members."""
    return {"set": Binary(T, m), "inside": All(j, m, T(j) <= S(j)), "size": Eq(size(T), k)}


@theorem("least-on-subset", "A function has a least value on a finite set")
@given(size=Nat(m), set=Binary(S, m), not_empty=size(S) > 0)
@shows(Some(l, m, And(Eq(S(l), 1), All(i, m, Implies(Eq(S(i), 1), f(l) <= f(i))))))
def least_on_subset(p: Proof) -> None:
    """Score each member by how far it lies below one of them, plus 1, and take the best score."""
    p.obtain("a member", [t], pigeonhole(f=S, g=Lambda(j, 0), n=m))
    p.let(g, Lambda(j, S(j) * (f(t) + 1 - f(j))))
    p.obtain("the best score", [l], largest_term(f=g, n=m))
    p.have("it is a member", Eq(S(l), 1), p[All(i, m, g(i) <= g(l))](t), p["set"](t), p["set"](l))
    p.exhibit(l)


@theorem("subset-of-size", "A set has subsets of every smaller size")
@given(sizes=Nat(m, k), set=Binary(S, m), enough=k <= size(S))
@shows(Exists(T, And(*part_of(k).values())))
def subset_of_size(p: Proof) -> None:
    """Add members one at a time: while the subset is smaller than the set, one is left out."""
    exists = Exists(T, And(*part_of(s).values()))
    empty = p.have("the empty set", exists.subs(s, 0), p["set"], witness=[Lambda(j, 0)])
    with p.induction("every size", s, Implies(s <= k, exists), base=[empty]) as every:
        so_far = p.obtain("one smaller", [T], part_of(s), every.hypothesis)
        p.obtain("a member left out", [l], pigeonhole(f=S, g=T, n=m))
        p.have("it is new", And(Eq(S(l), 1), Eq(T(l), 0)), p["set"](l), so_far["set"](l))
        p.exhibit(toggled(T, 1, l))


@theorem("subset-part", "Part of a small set is a small set")
@given(size=Nat(m), set=subset(T), part=All(j, m, Or(Eq(S(j), 0), Eq(S(j), T(j)))))
@shows(subset(S))
def subset_part(p: Proof) -> None:
    """Each of its members is a member of the whole."""
    p.have("a set", Binary(S, m), p["part"], p[Binary(T, m)])
    p.sum("no larger", j, m, Ind(Ne(S(j), 0)) <= Ind(Ne(T(j), 0)), p["part"](j))


@theorem("subset-toggled", "A small set with one member more or less")
@given(sizes=And(Nat(m), Index(i, m)), set=subset(T), change=Eq(c, 1 - 2 * T(i)))
@shows(subset(S, k + c), where={S: toggled(T, c)})
def subset_toggled(p: Proof) -> None:
    """Only entry i changes, from 0 to 1 or from 1 to 0."""
    p.have("a set", Binary(S, m))
    p.sum("its size", j, m, Ind(Ne(S(j), 0)) <= Ind(Ne(T(j), 0)) + c * Ind(Eq(j, i)))
