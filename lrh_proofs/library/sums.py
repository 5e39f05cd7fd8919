"""Finite sums. The prover applies the first five lemmas on its own."""

from collections.abc import Callable

from ..algebra import Abs, All, And, Claim, Eq, Implies, Ind, Index, Nat, Proof, Some, Sum, textbook, theorem
from ..algebra.claims import Script
from .symbols import f, g, i, j, l, m, n, s, t

PICKED = Sum(i, n, Ind(Eq(i, t)) * f(i))
SUM_LEMMAS = {
    "sum-monotone": (And(Nat(n), All(i, n, f(i) <= g(i))), Sum(i, n, f(i)) <= Sum(i, n, g(i))),
    "sum-strict": (And(Nat(n), n >= 1, All(i, n, f(i) < g(i))), Sum(i, n, f(i)) < Sum(i, n, g(i))),
    "sum-count": (Nat(n), Eq(Sum(i, n, 1), n)),
    "sum-squares": (Nat(n), Sum(i, n, f(i) ** 2) >= 0),
    "sum-delta": (Nat(n, t), And(Implies(t < n, Eq(PICKED, f(t))), Implies(t >= n, Eq(PICKED, 0)))),
}


def basic(id: str, title: str) -> Callable[[Script], Claim]:
    def build(script: Script) -> Claim:
        given, shows = SUM_LEMMAS[id]
        return Claim(id, title, {"given": given}, shows, script)

    return build


def by_induction(p: Proof, name: str, formula: object) -> None:
    """Show the goal from a formula in s, whose inductive step needs no help, at s = n."""
    with p.induction(name, s, formula) as every:
        pass
    p.qed(every(n))


@basic("sum-monotone", "Sums respect ≤")
def sum_monotone(p: Proof) -> None:
    with p.induction("every length", s, Implies(s <= n, Sum(i, s, f(i)) <= Sum(i, s, g(i)))) as every:
        p.qed(p["given"][1](s))
    p.qed(every(n))


@basic("sum-strict", "Sums with at least one term respect <")
def sum_strict(p: Proof) -> None:
    p.qed(
        sum_monotone(n=n - 1), p["given"], textbook("sum_step")(n=n - 1), textbook("sum_step")(f=g, n=n - 1)
    )


@basic("sum-count", "A sum of ones")
def sum_count(p: Proof) -> None:
    by_induction(p, "every length", Eq(Sum(i, s, 1), s))


@basic("sum-squares", "A sum of squares is not negative")
def sum_squares(p: Proof) -> None:
    by_induction(p, "every length", Sum(i, s, f(i) ** 2) >= 0)


@basic("sum-delta", "[i = t] picks one term of a sum")
def sum_delta(p: Proof) -> None:
    picked = Sum(i, s, Ind(Eq(i, t)) * f(i))
    by_induction(p, "every length", And(Implies(t < s, Eq(picked, f(t))), Implies(t >= s, Eq(picked, 0))))


@theorem(
    "sum-term",
    "No term of a nonnegative sum exceeds it",
    given={"size": Nat(n), "index": Index(t, n), "signs": All(i, n, f(i) >= 0)},
    shows=f(t) <= Sum(i, n, f(i)),
)
def sum_term(p: Proof) -> None:
    p.sum("drop the others", i, n, Ind(Eq(i, t)) * f(i) <= f(i), p["signs"])


@theorem(
    "sum-triangle",
    "The triangle inequality for a sum",
    given={"size": Nat(n)},
    shows=Abs(Sum(i, n, f(i))) <= Sum(i, n, Abs(f(i))),
)
def sum_triangle(p: Proof) -> None:
    p.sum("above", i, n, f(i) <= Abs(f(i)))
    p.sum("below", i, n, -f(i) <= Abs(f(i)))


@theorem(
    "pigeonhole",
    "If one sum exceeds another, so does one of its terms",
    given={"size": Nat(n), "larger": Sum(i, n, f(i)) > Sum(i, n, g(i))},
    shows=Some(i, n, f(i) > g(i)),
)
def pigeonhole(p: Proof) -> None:
    p.qed(sum_monotone)


@theorem(
    "sum-natural",
    "A sum of natural numbers is natural",
    given={"size": Nat(n), "terms": All(i, n, Nat(f(i)))},
    shows=Nat(Sum(i, n, f(i))),
)
def sum_natural(p: Proof) -> None:
    with p.induction("every length", s, Implies(s <= n, Nat(Sum(i, s, f(i))))) as every:
        p.qed(p["terms"](s), textbook("natural_closure")(m=Sum(i, s, f(i)), n=f(s)))
    p.qed(every(n))


@theorem(
    "sum-split",
    "A sum in two parts",
    given={"given": Nat(m, n)},
    shows=Eq(Sum(i, m + n, f(i)), Sum(i, m, f(i)) + Sum(j, n, f(m + j))),
)
def sum_split(p: Proof) -> None:
    by_induction(p, "every length", Eq(Sum(i, m + s, f(i)), Sum(i, m, f(i)) + Sum(j, s, f(m + j))))


@theorem(
    "largest-term",
    "Finitely many numbers have a largest",
    given={"size": And(Nat(n), n >= 1)},
    shows=Some(j, n, All(i, n, f(i) <= f(j))),
)
def largest_term(p: Proof) -> None:
    def largest(length: object) -> object:
        return Some(j, length, All(i, length, f(i) <= f(j)))

    first = p.have("one number", largest(1), witness=[0])
    with p.induction("every length", s, largest(s + 1), base=[first]) as every:
        so_far = p.obtain("the largest so far", [l], every.assumptions[1])
        stays = p.have("it stays", Implies(f(s + 1) <= f(l), largest(s + 2)), so_far, witness=[l])
        beaten = p.have("it is beaten", Implies(f(s + 1) > f(l), largest(s + 2)), so_far, witness=[s + 1])
        p.qed(stays, beaten)
    p.use("length n", every(n - 1))
