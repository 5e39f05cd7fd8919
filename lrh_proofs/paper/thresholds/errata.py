"""Errata 4 to 7: the printed proof of Theorem A.1, and the limits of its statement."""

from typing import Any

from sympy import Integer, false

from ...algebra import (
    Abs,
    All,
    And,
    Binary,
    Classifies,
    Eq,
    Exists,
    Exp,
    Floor,
    ForAll,
    Implies,
    Ind,
    Index,
    Lambda,
    Ln,
    Max,
    Nat,
    Ne,
    Not,
    Or,
    Power,
    Proof,
    RankAtMost,
    Some,
    Sqrt,
    Sum,
    congruent,
    dot,
    readout,
    refutation,
    textbook,
    theorem,
)
from ...library.analysis import exp_positive, log_exp, log_monotone, power_natural, power_positive, power_sum
from ...library.selection import sparse_count
from ...library.sums import sum_natural, sum_split, sum_term
from ..framework.closed_form import SIZES, T
from ..lower.entry_bounds import entry
from ..lower.short_route import IDENTITY, fraction_monotone, log_from_two
from ..symbols import A, B, C, a, alpha, c, d, i, j, k, l, m, n, r, s, x, y, z
from .criterion import theta
from .thm_a_1 import ACTIVATES, GROWTH, W, bias, sigma

INHIBITING = Lambda((i, r), (7 * Ind(Eq(r, i)) - 2) / 5)
ZEROS = Lambda(i, 0)


@theorem(
    "inhibition-classifies",
    "Probes that every other feature inhibits by 2/5 classify at k = 3",
    given={"size": Nat(m)},
    shows=Classifies(IDENTITY, INHIBITING, ZEROS, m, m, 3),
)
def inhibition_classifies(p: Proof) -> None:
    binary, *_ = p.fix(z, i)
    active = Sum(j, m, z(j))
    column = p.sum("", j, m, Eq(z(j) * dot(INHIBITING(i), IDENTITY(j), m), z(j) * INHIBITING(i, j)))
    reading = p.have(
        "the reading", Eq(readout(IDENTITY, INHIBITING, m, m, z, i), (7 * z(i) - 2 * active) / 5), column
    )
    p.qed(
        reading,
        p.have(
            "at most three",
            And(active >= 0, active <= 3),
            p.use("", sparse_count(T=z)),
            p.sum("", j, m, z(j) >= 0, binary(j)),
        ),
        binary(i),
    )


@refutation(
    "erratum-4",
    "Equations (69) and (70) ignore negative interference",
    given={
        "sizes": And(SIZES, k >= 2),
        "diagonal": All(j, m, Eq(entry(j, j), 1)),
        "features": And(Index(i, m), Binary(T, m), Eq(T(i), 0), Eq(Sum(j, m, T(j)), 2 * k)),
        "(69)": All(j, m, Implies(Eq(T(j), 1), Abs(entry(i, j)) > 1 / k)),
    },
    shows=Not(Classifies(A, B, theta, d, m, k)),
    at={d: 10, m: 10, k: 3, i: 9, T: Lambda(j, Ind(j < 6)), A: IDENTITY, B: INHIBITING, theta: ZEROS},
)
def erratum_4(p: Proof) -> None:
    """Refuted: that 2k entries above 1/k in size, in one row with unit diagonal, rule out thresholds.

    Entries of −2/5 at k = 3 meet (69), and the threshold 0 classifies. Negative entries do harm only when
    the feature is on, which leaves room for k − 1 of them. The repair is 1/(k − 1) in place of 1/k, by
    `thresholds-interference`.
    """
    p.use("it classifies", inhibition_classifies(m=10))


@theorem(
    "natural-above",
    "Some natural number exceeds any number",
    shows=Exists(l, And(Nat(l), l >= 2, l > x, l > y)),
)
def natural_above(p: Proof) -> None:
    p.qed(witness=[Floor(Max(Max(x, y), 0)) + 2])


@theorem("below-root", "k against √m", given={"given": And(k >= 0, k**2 < m)}, shows=k < Sqrt(m))
def below_root(p: Proof) -> None:
    p.qed(p.have("", m >= 0))


STEP_71 = Exists(
    alpha,
    And(
        alpha > 0,
        ForAll(
            (d, m, k, r, C),
            Implies(
                And(
                    Nat(d, m, k, r),
                    And(k >= 2, k < Sqrt(m), Eq(r * (4 * k + 1), m)),
                    And(RankAtMost(C, r, d), All(i, r, Eq(C(i, i), 1))),
                    d < alpha * k**2 * Ln(r) / Ln(k),
                ),
                Some((i, j), r, And(Ne(i, j), Abs(C(i, j)) >= 1 / k)),
            ),
        ),
    ),
)


@refutation("erratum-5", "Equation (71) fails on part of k < √m, for every constant", shows=STEP_71, at={})
def erratum_5(p: Proof) -> None:
    """Refuted: that for some α > 0, a rank as in (71) forces an entry of size 1/k off the diagonal.

    Lemma 3.1 needs k ≥ 3 and m > k²(4k + 1) there. At m = k(4k + 1) the submatrix is k×k, so the identity has
    rank k < αk². The repair applies the rank bound to all m features, `thresholds-rank`, and volume at k = 2,
    `thresholds-volume`.
    """
    with p.show("any constant fails", Implies(STEP_71, false)) as fails:
        step = p.obtain("the constant", [alpha], fails.assumptions[0])
        p.obtain("a large k", [n], natural_above(x=1 / alpha, y=0))
        features, identity = n * (4 * n + 1), Lambda((i, j), Ind(Eq(i, j)))
        allowed = p.use("k < √m", below_root(k=n, m=features))
        rank = p.have("the identity has rank k", RankAtMost(identity, n, n), witness=[IDENTITY, IDENTITY])
        small = p.have("its rank meets (71)", n < alpha * n**2, p.have("", alpha * n > 1))
        cancels = p.have("", Ln(n) > 0, log_from_two(x=n))
        whole = p.have("", Nat(features))
        conditions = whole, allowed, rank, small, cancels
        p.use("a large entry, which it lacks", step[1](n, features, n, n, identity), *conditions)


# The points (j, j²) of a parabola, from j = 1 on, and the normals of its tangents there.
PARABOLA = Lambda((j, r), (1 - r) * (j + 1) + r * (j + 1) ** 2)
NORMALS = Lambda((i, r), (1 - r) * 2 * (i + 1) - r)
TANGENTS = Lambda(i, (i + 1) ** 2 - 1)


@theorem(
    "parabola-classifies",
    "At k = 1, two neurons classify any number of features",
    given={"size": Nat(m)},
    shows=Classifies(PARABOLA, NORMALS, TANGENTS, 2, m, 1),
)
def parabola_classifies(p: Proof) -> None:
    """Probe i reads (i + 1)² − (i − j)² on feature j."""
    binary, *_ = p.fix(z, i)
    active, distance = Sum(j, m, z(j)), Sum(j, m, z(j) * (i - j) ** 2)
    reading = p.have(
        "the reading", Eq(readout(PARABOLA, NORMALS, 2, m, z, i), (i + 1) ** 2 * active - distance)
    )
    one = p.have(
        "one feature at most",
        And(active >= 0, active <= 1),
        p.use("", sparse_count(T=z)),
        p.sum("", j, m, z(j) >= 0, binary(j)),
    )
    others = Lambda(j, z(j) - Ind(Eq(j, i)) * z(i))
    with p.show("feature i on", Implies(Eq(z(i), 1), And(Eq(active, 1), Eq(distance, 0)))) as on:
        signs = p.have("", All(j, m, others(j) >= 0), binary(j))
        alone = p.have("it is alone", All(l, m, others(l) <= 0), sum_term(f=others, n=m, t=l), signs, one)
        p.qed(p.sum("", j, m, Eq(z(j) * (i - j) ** 2, 0), alone(j), binary(j)), p.summed("", signs), one)
    with p.show("feature i off", Implies(Eq(z(i), 0), distance >= active)) as off:
        p.sum("the others are 1 away", j, m, z(j) * (i - j) ** 2 >= z(j), binary(j))
    p.qed(reading, one, on, off, binary(i), p.have("", TANGENTS(i) * active <= TANGENTS(i), one))


AT_ONE = Exists(
    (c, n),
    And(
        c > 0,
        ForAll(
            (d, m, A, B, theta),
            Implies(And(Nat(d, m), m >= n, Classifies(A, B, theta, d, m, 1)), d >= c * Ln(m)),
        ),
    ),
)


@refutation("erratum-6", "Theorem A.1 and Corollary A.2 need k ≥ 2", shows=AT_ONE, at={})
def erratum_6(p: Proof) -> None:
    """Refuted: that at k = 1 thresholds need d ≥ c·ln m, for some c > 0 and all large m.

    As printed, (33) divides by log 1 = 0, so this reads k²/log k as a positive constant. A line cuts any
    point of a circle or a parabola off from the rest, so d = 2 serves every m. A threshold is a bias with
    σ(x) = x, so the corollary fails too. The repair is k ≥ 2: `thm-a.1` and `cor-a.2`.
    """
    with p.show("any constant fails", Implies(AT_ONE, false)) as fails:
        bound = p.obtain("the constants", [c, n], fails.assumptions[0])
        p.obtain("a large m", [s], natural_above(x=Exp(2 / c), y=n))
        two = p.use("two neurons classify", parabola_classifies(m=s))
        need = p.use("the bound", bound[1](2, s, PARABOLA, NORMALS, TANGENTS), two)
        log = p.have(
            "ln m is large",
            Ln(s) > 2 / c,
            log_monotone(x=Exp(2 / c), y=s),
            log_exp(x=2 / c),
            exp_positive(x=2 / c),
        )
        p.qed(need, log)


def digits(n: Any, start: Any = 0) -> Any:
    """The number whose n binary digits are the entries of z from `start` on."""
    return Sum(j, n, z(start + j) * Power(2, j))


def parity(x: Any) -> Any:
    """⌊x⌋ mod 2."""
    return Floor(x) - 2 * Floor(x / 2)


@theorem(
    "binary-range",
    "n binary digits make a natural number below 2ⁿ",
    given={"size": Nat(n), "digits": Binary(z, n)},
    shows=And(Nat(digits(n)), digits(n) < Power(2, n)),
)
def binary_range(p: Proof) -> None:
    with p.induction("every length", s, Implies(s <= n, digits(s) < Power(2, s))) as every:
        p.qed(p["digits"](s), power_positive(x=2, n=s))
    whole = p.have(
        "",
        All(j, n, Nat(z(j) * Power(2, j))),
        p["digits"](j),
        power_natural(m=2, n=j),
        textbook("natural_closure")(m=z(j), n=Power(2, j)),
    )
    p.qed(every(n), p.use("whole", sum_natural(f=Lambda(j, z(j) * Power(2, j))), whole))


@theorem(
    "parity-digit",
    "⌊x⌋ mod 2 is the last digit before the point",
    given={"given": And(Nat(n), Or(Eq(a, 0), Eq(a, 1)), x >= 2 * n + a, x < 2 * n + a + 1)},
    shows=Eq(parity(x), a),
)
def parity_digit(p: Proof) -> None:
    p.have("", Eq(Floor(x / 2), n))
    p.have("", Implies(Eq(a, 0), Eq(Floor(x), 2 * n)))
    p.have("", Implies(Eq(a, 1), Eq(Floor(x), 2 * n + 1)))


@theorem(
    "binary-digit",
    "One number holds any number of binary digits",
    given={"sizes": And(Nat(m), Index(i, m)), "digits": Binary(z, m)},
    shows=Eq(parity(digits(m) / Power(2, i)), z(i)),
)
def binary_digit(p: Proof) -> None:
    term, rest, place = Lambda(j, z(j) * Power(2, j)), m - i - 1, Power(2, i)
    high = digits(rest, i + 1)
    shifted = p.sum(
        "the high digits",
        j,
        rest,
        Eq(term(i + 1 + j), 2 * place * z(i + 1 + j) * Power(2, j)),
        power_sum(x=2, m=i + 1, n=j),
    )
    split = p.have(
        "three parts",
        Eq(digits(m), digits(i) + place * (z(i) + 2 * high)),
        shifted,
        sum_split(f=term, m=i + 1, n=rest),
    )
    low = p.use("the low part", binary_range(n=i), p.have("", Binary(z, i), p["digits"]))
    later = Lambda(j, z(i + 1 + j))
    whole = p.use(
        "the high part",
        binary_range(z=later, n=rest)[0],
        p.have("", All(j, rest, Or(Eq(later(j), 0), Eq(later(j), 1))), p["digits"](i + 1 + j)),
    )
    value = digits(m) / place
    between = p.have(
        "shift the point", And(value >= 2 * high + z(i), value < 2 * high + z(i) + 1), split, low
    )
    p.use("read the digit", parity_digit(x=value, n=high, a=z(i)), between, whole, p["digits"](i))


@theorem(
    "exceeds-one",
    "ck² against 1",
    given={"given": And(c > 0, k > 1 / c, k >= 1, x >= 1)},
    shows=c * k**2 * x > 1,
)
def exceeds_one(p: Proof) -> None:
    p.qed(p.have("", c * k > 1), p.have("", k * x >= 1))


ANY_ACTIVATION = Exists(
    (c, n),
    And(
        c > 0,
        ForAll(
            (d, m, k, A, W, bias, sigma),
            Implies(And(SIZES, k >= 2, k >= n, k < Sqrt(m), ACTIVATES), d >= c * GROWTH),
        ),
    ),
)


@refutation(
    "erratum-7", "The activation function must be monotone, for every constant", shows=ANY_ACTIVATION, at={}
)
def erratum_7(p: Proof) -> None:
    """Refuted: (35) for any activation function, for some c > 0 and all large k, as the summary has it.

    One neuron holds all m features as the binary digits of a number, and σ(x) = ⌊x⌋ mod 2 reads them. The
    repair is to say monotone, as Corollary A.2 itself does: `cor-a.2`.
    """
    with p.show("any constant fails", Implies(ANY_ACTIVATION, false)) as fails:
        bound = p.obtain("the constants", [c, n], fails.assumptions[0])
        p.obtain("a large k", [s], natural_above(x=1 / c, y=n))
        p.obtain("a larger m", [l], natural_above(x=s**2, y=0))
        size = p.have("m/k is at least k", l / s >= s, p.use("", fraction_monotone(a=s**2, b=l, x=s, y=s)))
        one = {d: Integer(1), m: l, k: s, A: Lambda((j, r), Power(2, j)), W: Lambda((i, r), 1 / Power(2, i))}
        one |= {bias: ZEROS, sigma: Lambda(x, parity(x))}
        with p.show("one neuron decodes", ACTIVATES.xreplace(one)) as decodes:
            value = readout(one[A], one[W], 1, l, z, i)
            same = p.use("", congruent(x, parity(x), value, digits(l) / Power(2, i)))
            p.qed(same, p.use("digit i", binary_digit(m=l)), decodes.assumptions[0](i))
        allowed = p.use("k < √m", below_root(k=s, m=l))
        need = p.use("the bound", bound[1](*one.values()), allowed, decodes)
        logs = p.have("", Ln(l / s) / Ln(s) >= 1, size, log_monotone(x=s, y=l / s), log_from_two(x=s))
        p.qed(need, p.use("but it exceeds 1", exceeds_one(k=s, x=Ln(l / s) / Ln(s)), logs))
