"""Sums of a few terms of a list, and the level that separates its k largest terms from the rest."""

from ..algebra.prelude import *
from .conditions import subset
from .sums import largest_term, sum_term

active = Ind(Ne(z(j), 0))
SIDE = Or(And(Eq(T(j), 1), f(j) >= t), And(Eq(T(j), 0), f(j) <= t))
separates = define((T, t), All(j, m, SIDE), "{T} holds the terms above {t} and none below")
COUNT = Sum(j, m, T(j))  # In a cut, T has s members, or fewer if the level is 0.
cut = define(s, Exists((T, t), And(t >= 0, separates(), COUNT <= s, Implies(t > 0, COUNT >= s))))


@theorem("weighted-sum", "A weighted sum of bounded terms")
@given(size=Nat(m), bounded=All(l, m, Abs(T(l)) <= x))
@shows(Abs(Sum(l, m, w(l) * T(l))) <= x * Sum(l, m, Abs(w(l))))
def weighted_sum(p: Proof) -> None:
    """Bound each term from both sides."""
    p.sum("from above", l, m, w(l) * T(l) <= x * Abs(w(l)), p["bounded"])
    p.sum("from below", l, m, -w(l) * T(l) <= x * Abs(w(l)), p["bounded"])


@theorem("sparse-sum", "A sum over at most k terms, against a level")
@given(sizes=Nat(m), sparse=Sparse(z, m, k), level=t >= 0)
@shows(Sum(j, m, active * f(j)) <= k * t + Sum(j, m, Max(f(j) - t, 0)))
def sparse_sum(p: Proof) -> None:
    """Each term is at most the level, plus its excess over the level."""
    p.sum("split each term at the level", j, m, active * f(j) <= active * t + Max(f(j) - t, 0))


@theorem("sparse-sum-strict", "At most k terms below μ sum to less than kμ")
@given(sizes=And(Nat(m), m >= 1, k > 0), sparse=Sparse(z, m, k), terms=All(j, m, Abs(f(j)) < mu))
@shows(Sum(j, m, active * Abs(f(j))) < k * mu)
def sparse_sum_strict(p: Proof) -> None:
    """Compare each term with the largest, which keeps the bound strict even if there is no term."""
    p.obtain("the largest term", [l], largest_term(f=Lambda(j, Abs(f(j))), n=m))
    p.sum("none is larger", j, m, active * Abs(f(j)) <= active * Abs(f(l)))
    p.have("there are at most k", Sum(j, m, active) * Abs(f(l)) < k * mu, p["terms"](l))


@theorem("sparse-count", "The size of a set is the sum of its indicator")
@given(size=Nat(m), set=Binary(T, m))
@shows(Eq(Sum(j, m, Ind(Ne(T(j), 0))), Sum(j, m, T(j))))
def sparse_count(p: Proof) -> None:
    """An entry that is not 0 is 1."""
    p.sum("each member counts once", j, m, Eq(Ind(Ne(T(j), 0)), T(j)), p["set"])


@theorem("largest-terms", "The bound by a level is attained")
@given(sizes=And(Nat(m, k), m >= 1))
@shows(Exists((T, t), And(subset(T), t >= 0, k * t + Sum(j, m, Max(f(j) - t, 0)) <= Sum(j, m, T(j) * f(j)))))
def largest_terms(p: Proof) -> None:
    """Take the largest positive term that is left, k times. The level t is the last one taken."""
    high = Sum(l, m, Abs(f(l)))
    above = p.have("a level above all", All(j, m, f(j) <= high), sum_term(f=Lambda(l, Abs(f(l))), n=m, t=j))
    none = p.have("take none", cut(0), above, witness=[Lambda(r, 0), high])
    with p.induction("take one more", s, cut(s), base=[none]) as every:
        p.obtain("those so far", [T, t], every.hypothesis)
        p.obtain("the largest that is left", [l], largest_term(f=Lambda(j, (1 - T(j)) * f(j)), n=m))
        with p.case((1 - T(l)) * f(l) <= 0, "the level drops to 0"):
            p.exhibit(T, 0)
        with p.otherwise():
            p.exhibit({u: Lambda(j, T(j) + Ind(Eq(j, l)))}, f(l))
            new = p.have("it was left out", And(Eq(T(l), 0), f(l) > 0, f(l) <= t), p[separates()](l))
            p.have("it is the new level", separates(u, f(l)), new, p[separates()](j))
            p.have("one more member", Eq(Sum(j, m, u(j)), COUNT + 1))
    p.obtain("take k", [T, t], every(k))
    p.exhibit(T, t)
    p.use("they form a set, of this size", sparse_count, p[separates()])
    p.sum("only they exceed t", j, m, Eq(Max(f(j) - t, 0), T(j) * (f(j) - t)), p[separates()](j))
