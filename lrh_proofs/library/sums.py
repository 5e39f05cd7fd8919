"""Finite sums. The prover applies the first five lemmas on its own."""

from ..algebra.prelude import *

picked = define(n, Sum(i, n, Ind(Eq(i, t)) * f(i)))
picks = define(n, And(Implies(t < n, Eq(picked(), f(t))), Implies(t >= n, Eq(picked(), 0))))
has_largest = define(n, Some(j, n, All(i, n, f(i) <= f(j))))
NATURAL = {"given": Nat(n)}


def by_induction(p: Proof, name: str, formula: Expression, *facts: Fact) -> None:
    """Show the goal from a formula in s, whose inductive step needs only the facts, at s = n."""
    with p.induction(name, s, formula) as every:
        p.qed(every.hypothesis, *facts)


@theorem("sum-monotone", "Sums respect ≤")
@given(given=And(Nat(n), All(i, n, f(i) <= g(i))))
@shows(Sum(i, n, f(i)) <= Sum(i, n, g(i)))
def sum_monotone(p: Proof) -> None:
    """Each further term keeps the order."""
    by_induction(p, "every length", Implies(s <= n, Sum(i, s, f(i)) <= Sum(i, s, g(i))), p["given"])


@theorem("sum-strict", "Sums with at least one term respect <")
@given(given=And(Nat(n), n >= 1, All(i, n, f(i) < g(i))))
@shows(Sum(i, n, f(i)) < Sum(i, n, g(i)))
def sum_strict(p: Proof) -> None:
    """The last term makes the difference."""
    p.calc("=", Sum(i, n - 1, f(i)) + f(n - 1), textbook("sum_step")(n=n - 1))
    p.calc("<", Sum(i, n - 1, g(i)) + g(n - 1), sum_monotone(n=n - 1), p["given"])
    p.calc("=", Sum(i, n, g(i)), textbook("sum_step")(f=g, n=n - 1))


@theorem("sum-count", "A sum of ones", given=NATURAL, shows=Eq(Sum(i, n, 1), n))
def sum_count(p: Proof) -> None:
    """Each term adds 1."""
    by_induction(p, "every length", Eq(Sum(i, s, 1), s))


@theorem("sum-squares", "A sum of squares is not negative", given=NATURAL, shows=Sum(i, n, f(i) ** 2) >= 0)
def sum_squares(p: Proof) -> None:
    """No term lowers the sum."""
    by_induction(p, "every length", Sum(i, s, f(i) ** 2) >= 0)


@theorem("sum-delta", "[i = t] picks one term of a sum", given={"given": Nat(n, t)}, shows=picks(n))
def sum_delta(p: Proof) -> None:
    """The sum is 0 until it reaches t, and no later term changes it."""
    by_induction(p, "every length", picks(s))


@theorem("sum-term", "No term of a nonnegative sum exceeds it")
@given(size=Nat(n), index=Index(t, n), signs=All(i, n, f(i) >= 0))
@shows(f(t) <= Sum(i, n, f(i)))
def sum_term(p: Proof) -> None:
    """Replace every other term by 0."""
    p.sum("drop the others", i, n, Ind(Eq(i, t)) * f(i) <= f(i), p["signs"])


@theorem("sum-triangle", "The triangle inequality for a sum")
@given(size=Nat(n))
@shows(Abs(Sum(i, n, f(i))) <= Sum(i, n, Abs(f(i))))
def sum_triangle(p: Proof) -> None:
    """Each term and its negative are at most its size."""
    p.sum("above", i, n, f(i) <= Abs(f(i)))
    p.sum("below", i, n, -f(i) <= Abs(f(i)))


@theorem("pigeonhole", "If one sum exceeds another, so does one of its terms")
@given(size=Nat(n), larger=Sum(i, n, f(i)) > Sum(i, n, g(i)))
@shows(Some(i, n, f(i) > g(i)))
def pigeonhole(p: Proof) -> None:
    """Otherwise the sums would be in the other order, term by term."""
    p.qed(sum_monotone)


@theorem("sum-split", "A sum in two parts")
@given(given=Nat(m, n))
@shows(Eq(Sum(i, m + n, f(i)), Sum(i, m, f(i)) + Sum(j, n, f(m + j))))
def sum_split(p: Proof) -> None:
    """Add the terms of the second part one at a time."""
    by_induction(p, "every length", Eq(Sum(i, m + s, f(i)), Sum(i, m, f(i)) + Sum(j, s, f(m + j))))


@theorem("sum-cut", "Terms that are 0 from some point on add nothing")
@given(sizes=And(Nat(d, e), d <= e))
@shows(Eq(Sum(r, e, Ind(r < d) * f(r)), Sum(r, d, f(r))))
def sum_cut(p: Proof) -> None:
    """Split the sum at d."""
    cut = Lambda(r, Ind(r < d) * f(r))
    p.sum("the first part", r, d, Eq(cut(r), f(r)))
    p.sum("the rest", r, e - d, Eq(cut(d + r), 0))
    p.qed(sum_split(f=cut, m=d, n=e - d))


@theorem("largest-term", "Finitely many numbers have a largest")
@given(size=And(Nat(n), n >= 1))
@shows(has_largest(n))
def largest_term(p: Proof) -> None:
    """Compare each new number with the largest so far."""
    first = p.have("one number", has_largest(1), witness=[0])
    with p.induction("every length", s, has_largest(s + 1), base=[first]) as every:
        so_far = p.obtain("the largest so far", [l], every.hypothesis)
        with p.case(f(s + 1) <= f(l), "it stays"):
            p.qed(so_far, witness=[l])
        with p.otherwise("it is beaten"):
            p.qed(so_far, witness=[s + 1])
