"""Binomial coefficients, from Pascal's triangle."""

from typing import Any

from ..algebra import (
    All,
    And,
    Binom,
    Eq,
    ForAll,
    Implies,
    Lambda,
    Nat,
    Power,
    Proof,
    Sum,
    textbook,
    theorem,
)
from .analysis import power_monotone
from .sums import sum_split, sum_term
from .symbols import i, j, k, n, s, t, x, y

pascal = textbook("pascal")


@theorem(
    "binomial-edge",
    "The edge of Pascal's triangle",
    given={"sizes": Nat(n, k)},
    shows=And(Eq(Binom(n, n + k + 1), 0), Eq(Binom(n, n), 1)),
)
def binomial_edge(p: Proof) -> None:
    def beyond(n: Any) -> Any:
        return ForAll(j, Implies(Nat(j), Eq(Binom(n, n + j + 1), 0)))

    with p.show("the first row", beyond(0)) as first:
        p.qed(pascal(n=0, k=j))
    with p.induction("beyond the edge", s, beyond(s), base=[first]) as zero:
        p.qed(pascal(n=s, k=s + j + 1), zero.assumptions[1](j), zero.assumptions[1](j + 1))
    with p.induction("on the edge", s, Eq(Binom(s, s), 1), base=[pascal(n=0, k=0)]) as one:
        p.qed(pascal(n=s, k=s), zero(s, 0))
    p.qed(zero(n, k), one(n))


@theorem(
    "binomial-natural",
    "Binomial coefficients are natural",
    given={"sizes": Nat(n, k)},
    shows=Nat(Binom(n, k)),
)
def binomial_natural(p: Proof) -> None:
    def row(n: Any) -> Any:
        return ForAll(j, Implies(Nat(j), Nat(Binom(n, j))))

    with p.show("the first row", row(0)) as first:
        p.qed(pascal(n=0, k=0)[0], pascal(n=0, k=j - 1)[1])
    with p.induction("every row", s, row(s), base=[first]) as every:
        above = every.assumptions[1]
        p.qed(pascal(n=s + 1, k=0)[0], pascal(n=s, k=j - 1)[2], above(j), above(j - 1))
    p.use("row n", every(n, k))


@theorem("binomial-one", "Choosing one", given={"size": Nat(n)}, shows=Eq(Binom(n, 1), n))
def binomial_one(p: Proof) -> None:
    with p.induction("every row", s, Eq(Binom(s, 1), s), base=[pascal(n=0, k=0)]) as every:
        p.qed(pascal(n=s, k=0))
    p.qed(every(n))


def term(n: Any, i: Any) -> Any:
    return Binom(n, i) * Power(x, i) * Power(y, n - i)


@theorem(
    "binomial-theorem",
    "The binomial theorem",
    given={"size": Nat(n)},
    shows=Eq(Power(x + y, n), Sum(i, n + 1, term(n, i))),
)
def binomial_theorem(p: Proof) -> None:
    with p.induction(
        "every exponent", s, Eq(Power(x + y, s), Sum(i, s + 1, term(s, i))), base=[pascal(n=0, k=0)]
    ) as every:
        each = p.sum(
            "Pascal",
            i,
            s,
            Eq(term(s + 1, i + 1), x * term(s, i) + y * term(s, i + 1)),
            pascal(n=s, k=i)[2],
            textbook("power_step")(n=i),
            textbook("power_step")(x=y, n=s - i - 1),
        )
        old = p.have(
            "row s",
            Eq(Sum(i, s + 1, term(s, i)), Power(y, s) + Sum(i, s, term(s, i + 1))),
            sum_split(f=Lambda(i, term(s, i)), m=1, n=s),
            pascal(n=s, k=0)[0],
        )
        new = p.have(
            "row s + 1",
            Eq(
                Sum(i, s + 2, term(s + 1, i)),
                y * Power(y, s) + Sum(i, s, term(s + 1, i + 1)) + x * term(s, s),
            ),
            sum_split(f=Lambda(i, term(s + 1, i)), m=1, n=s + 1),
            pascal(n=s + 1, k=0)[0],
            binomial_edge(n=s, k=0)[1],
            binomial_edge(n=s + 1, k=0)[1],
        )
        p.qed(each, old, new)
    p.qed(every(n))


@theorem(
    "binomial-term",
    "One term of the binomial theorem",
    given={"sizes": Nat(n, t), "signs": And(x >= 0, y >= 0)},
    shows=Binom(n + t, t) * Power(x, t) * Power(y, n) <= Power(x + y, n + t),
)
def binomial_term(p: Proof) -> None:
    signs = p.have(
        "no term is negative",
        All(i, n + t + 1, term(n + t, i) >= 0),
        binomial_natural(n=n + t, k=i),
        power_monotone(y=x, n=i)[0],
        power_monotone(x=y, n=n + t - i)[0],
    )
    one = p.use("term t", sum_term(f=Lambda(i, term(n + t, i)), n=n + t + 1), signs)
    p.qed(one, p.use("their sum", binomial_theorem(n=n + t)))
