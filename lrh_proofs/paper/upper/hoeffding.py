"""Hoeffding's inequality for sums of random signs, as a count of outcomes."""

from typing import Any

from ...algebra import (
    Abs,
    Eq,
    Exp,
    Ind,
    Lambda,
    Nat,
    Power,
    Proof,
    Sum,
    congruent,
    dot,
    theorem,
)
from ...library.analysis import exp_positive, exp_sum, exp_tangent
from ..symbols import c, d, n, r, s, t, w, x
from .coins import coin, coin_early, coin_late, count_outcomes, outcomes_split
from .cosh import cosh_bound


def walk(s: Any, n: Any = n) -> Any:
    """The weights w, each with the sign of its coin, summed."""
    return Sum(r, n, w(r) * coin(s, r))


@theorem(
    "walk-step",
    "One more coin",
    given={"sizes": Nat(s, c, n), "outcome": s < Power(2, n)},
    shows=Eq(Exp(walk(s + c * Power(2, n), n + 1)), Exp(walk(s)) * Exp(w(n) * coin(c, 0))),
)
def walk_step(p: Proof) -> None:
    joined, last = s + c * Power(2, n), w(n) * coin(c, 0)
    early = p.sum("the first n coins", r, n, Eq(w(r) * coin(joined, r), w(r) * coin(s, r)), coin_early)
    late = p.use("the last coin", coin_late(r=0))
    total = p.have("together", Eq(walk(joined, n + 1), walk(s) + last), early, late)
    p.qed(
        p.use("", congruent(x, Exp(x), walk(joined, n + 1), walk(s) + last), total),
        exp_sum(x=walk(s), y=last),
    )


def moment(n: Any) -> Any:
    return Sum(s, Power(2, n), Exp(walk(s, n)))


@theorem(
    "walk-moment",
    "The exponential moment of a sum of random signs",
    given={"size": Nat(n)},
    shows=moment(n) <= Power(2, n) * Exp(dot(w, w, n) / 2),
)
def walk_moment(p: Proof) -> None:
    """Each coin multiplies the mean of the exponential by cosh of its weight."""
    with p.induction("coin by coin", d, moment(d) <= Power(2, d) * Exp(dot(w, w, d) / 2)) as every:
        longer, size = Lambda(s, Exp(walk(s, d + 1))), count_outcomes(p, d)
        split = p.use("by the last coin", outcomes_split(f=longer, n=d, m=1))
        factors = Eq(longer(s + c * Power(2, d)), Exp(walk(s, d)) * Exp(w(d) * coin(c, 0)))
        product = p.sum("independence", (c, s), (2, Power(2, d)), factors, walk_step(n=d), size)
        both = p.have("heads and tails", Eq(Sum(c, 2, Exp(w(d) * coin(c, 0))), Exp(w(d)) + Exp(-w(d))))
        step = p.have(
            "one factor more", Eq(moment(d + 1), moment(d) * (Exp(w(d)) + Exp(-w(d)))), split, product, both
        )
        signs = exp_positive(x=w(d))[0], exp_positive(x=-w(d))[0], exp_positive(x=dot(w, w, d) / 2)[0]
        bound = 2 * Power(2, d) * Exp(dot(w, w, d) / 2) * Exp(w(d) ** 2 / 2)
        bounded = p.have("cosh", moment(d + 1) <= bound, step, cosh_bound(x=w(d)), size[1], *signs)
        added = p.have(
            "exponents add",
            Eq(Exp(dot(w, w, d + 1) / 2), Exp(dot(w, w, d) / 2) * Exp(w(d) ** 2 / 2)),
            exp_sum(x=dot(w, w, d) / 2, y=w(d) ** 2 / 2),
        )
        p.qed(bounded, added)
    p.qed(every(n))


@theorem(
    "tail-by-exponentials",
    "Markov's inequality for one outcome",
    given={"level": t >= 0},
    shows=Ind(Abs(x) >= t) <= Exp(-(t**2)) * (Exp(t * x) + Exp(-t * x)),
)
def tail_by_exponentials(p: Proof) -> None:
    for sign in (1, -1):
        power = sign * t * x - t**2
        p.have(
            "one side",
            Ind(sign * x >= t) <= Exp(-(t**2)) * Exp(sign * t * x),
            exp_sum(x=-(t**2), y=sign * t * x),
            exp_tangent(x=power),
            exp_positive(x=power)[0],
        )


@theorem(
    "hoeffding",
    "Hoeffding's inequality",
    given={"size": Nat(n), "weights": Eq(dot(w, w, n), 1), "level": t >= 0},
    shows=Sum(s, Power(2, n), Ind(Abs(walk(s)) >= t)) <= 2 * Power(2, n) * Exp(-(t**2) / 2),
)
def hoeffding(p: Proof) -> None:
    """A unit vector's entries, with random signs, sum to t or more in size with probability ≤ 2exp(−t²/2)."""
    count, decay, size = Power(2, n), Exp(-(t**2)), count_outcomes(p, n)
    up, down = Exp(t * walk(s)), Exp(-t * walk(s))
    markov = p.sum(
        "Markov",
        s,
        count,
        Ind(Abs(walk(s)) >= t) <= decay * (up + down),
        tail_by_exponentials(x=walk(s)),
        size,
    )
    variance = p.have("", Eq(Exp(t**2 * dot(w, w, n) / 2), Exp(t**2 / 2)))
    moments = p.have(
        "the two moments",
        Sum(s, count, up + down) <= 2 * count * Exp(t**2 / 2),
        walk_moment(w=t * w),
        walk_moment(w=-t * w),
        variance,
    )
    p.qed(markov, moments, exp_sum(x=-(t**2), y=t**2 / 2), exp_positive(x=-(t**2))[0])
