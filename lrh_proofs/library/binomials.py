"""Binomial coefficients, from Pascal's triangle."""

from ..algebra.prelude import *
from .sums import sum_split, sum_term

pascal, power_step = textbook("pascal"), textbook("power_step")
SIZES = {"sizes": Nat(n, k)}
term = define((n, i), Binom(n, i) * Power(x, i) * Power(y, n - i))
row = define(n, Sum(i, n + 1, term(n, i)))


@theorem("binomial-edge", "The edge of Pascal's triangle", given=SIZES)
@shows(And(Eq(Binom(n, n + k + 1), 0), Eq(Binom(n, n), 1)))
def binomial_edge(p: Proof) -> None:
    """Pascal's rule adds two zeros beyond the edge, and a 1 and a 0 on it."""
    beyond = ForAll(j, Implies(Nat(j), Eq(Binom(s, s + j + 1), 0)))
    with p.induction("beyond the edge", s, beyond, base=[pascal(n=0)]) as zero:
        p.qed(pascal(n=s, k=s + j + 1), zero.hypothesis(j), zero.hypothesis(j + 1))
    with p.induction("on the edge", s, Eq(Binom(s, s), 1), base=[pascal(n=0, k=0)]):
        p.qed(pascal(n=s, k=s), zero(s, 0))


@theorem("binomial-natural", "Binomial coefficients are natural", given=SIZES, shows=Nat(Binom(n, k)))
def binomial_natural(p: Proof) -> None:
    """Each row of Pascal's triangle is made of sums from the row above."""
    natural = ForAll(j, Implies(Nat(j), Nat(Binom(s, j))))
    with p.show("the first row", natural.subs(s, 0)) as first:
        p.qed(pascal(n=0, k=0), pascal(n=0, k=j - 1))
    with p.induction("every row", s, natural, base=[first]) as every:
        with p.case(Eq(j, 0)):
            p.qed(pascal(n=s + 1, k=0))
        with p.otherwise():
            p.qed(pascal(n=s, k=j - 1), every.hypothesis(j), every.hypothesis(j - 1))


@theorem("binomial-one", "Choosing one", given={"size": Nat(n)}, shows=Eq(Binom(n, 1), n))
def binomial_one(p: Proof) -> None:
    """Each row adds 1."""
    with p.induction("every row", s, Eq(Binom(s, 1), s), base=[pascal(n=0, k=0)]):
        p.qed(pascal(n=s, k=0))


@theorem("binomial-theorem", "The binomial theorem", given={"size": Nat(n)}, shows=Eq(Power(x + y, n), row()))
def binomial_theorem(p: Proof) -> None:
    """Multiply by x + y, and collect like terms by Pascal's rule."""
    with p.induction("every exponent", s, Eq(Power(x + y, s), row(s)), base=[pascal(n=0, k=0)]):
        inner, rule = term(s + 1, i + 1), x * term(s, i) + y * term(s, i + 1)
        p.sum("Pascal's rule", i, s, Eq(inner, rule), pascal(n=s, k=i), power_step(x=y, n=s - i - 1))
        ends = pascal(n=s, k=0), pascal(n=s + 1, k=0), binomial_edge(n=s, k=0), binomial_edge(n=s + 1, k=0)
        old, new = (sum_split(f=Lambda(i, term(t, i)), m=1, n=t) for t in (s, s + 1))
        p.have("row s", Eq(row(s), Power(y, s) + Sum(i, s, term(s, i + 1))), old, *ends)
        p.have("row s + 1", Eq(row(s + 1), y * Power(y, s) + Sum(i, s, inner) + x * term(s, s)), new, *ends)


@theorem("binomial-term", "One term of the binomial theorem")
@given(sizes=Nat(n, t), signs=And(x >= 0, y >= 0))
@shows(Binom(n + t, t) * Power(x, t) * Power(y, n) <= Power(x + y, n + t))
def binomial_term(p: Proof) -> None:
    """The other terms are not negative."""
    p.calc("≤", row(n + t), sum_term(f=Lambda(i, term(n + t, i)), n=n + t + 1))
    p.calc("=", Power(x + y, n + t), binomial_theorem(n=n + t))
