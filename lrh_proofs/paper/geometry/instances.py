"""Exact instances: two features in the plane near the sharp bounds, and vectors with given angles."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from sympy import Rational
from sympy.solvers.diophantine.diophantine import sum_of_four_squares

from ...algebra import And, Exists, Proof, Recovers, Table, cos, example, theorem
from ..framework.closed_form import error_by_levels
from ..symbols import A, B, C, d, delta, eps, gamma, i, k, lam, m, z
from .formulas import SHARP_FOR_ONE, SHARP_FOR_TWO
from .prop_4_1 import prop_4_1_short
from .prop_4_3 import HYPOTHESES, prop_4_3

Columns = list[list[Fraction]]


def near_sharp(eps: Fraction, gamma: Fraction, k: int, slack: float) -> tuple[Columns, Columns]:
    """Two mirror-image features of length γ, whose angle is about `slack` above the narrowest possible."""
    own = math.acos((1 - eps) / gamma**2) - slack / 2
    other = math.acos(eps / gamma**2) + slack / 2 if k == 1 else math.pi / 2

    def mirrored(angle: float) -> Columns:
        # A rational point of the circle.
        t = Fraction(math.tan(angle / 2)).limit_denominator(round(100 / slack))
        return [[gamma * (1 - t * t) / (1 + t * t), sign * gamma * 2 * t / (1 + t * t)] for sign in (1, -1)]

    return mirrored((other - own) / 2), mirrored((other + own) / 2)


def with_products(n: int, products: dict[tuple[int, int], Fraction]) -> Columns:
    """n rational unit vectors with these inner products, others 0. A row's sizes must sum to at most 1."""
    rows: Columns = []

    def add(weight: Fraction, signs: dict[int, int]) -> None:
        roots = sum_of_four_squares(weight.numerator * weight.denominator)
        rows.extend(
            [Fraction(signs.get(s, 0) * int(root), weight.denominator) for s in range(n)]
            for root in roots
            if root
        )

    for (s, t), value in products.items():
        add(abs(value), {s: 1, t: 1 if value > 0 else -1})
    for s in range(n):
        add(1 - sum((row[s] ** 2 for row in rows), Fraction()), {s: 1})
    return [list(column) for column in zip(*rows, strict=True)]


def equiangular(n: int, product: Fraction) -> Columns:
    return with_products(n, dict.fromkeys(combinations(range(n), 2), product))


def two_features_recover(p: Proof, vectors: Sequence[Any], probes: Sequence[Any], k: int, eps: Any) -> Any:
    """Recovery in the plane, by evaluation: the worst error is a row's larger deviation, or both together."""
    rows = [
        [abs(b[0] * a[0] + b[1] * a[1] - (s == t)) for t, a in enumerate(vectors)]
        for s, b in enumerate(probes)
    ]
    worst = max(map(max if k == 1 else sum, rows))
    values = {"A": Table(vectors), "B": Table(probes), "a": 1, "b": 1, "d": 2, "m": 2, "k": k}
    errors = p.use("", error_by_levels(**values, bound=worst, level=Table([worst * (k == 1)] * 2)))
    with p.show("it recovers", Recovers(values["A"], values["B"], 2, 2, k, eps)) as recovers:
        p.qed(errors(z, i))
    return recovers


def approached(id: str, sparsity: int, bound: Any) -> Any:
    """The claim that at ε = 1/5 and γ = 1 a cosine comes within a millionth of the bound."""
    numbers = {d: 2, m: 2, k: sparsity, eps: Rational(1, 5), gamma: 1}
    near = cos(A(0), A(1), 2) > bound.subs(numbers) - Rational(1, 10**6)
    shows = Exists((A, B), And(HYPOTHESES["short"].subs(numbers), HYPOTHESES["recovers"].subs(numbers), near))

    @theorem(id, f"The sharp bound for k = {sparsity} is approached", shows=shows)
    def proof(p: Proof) -> None:
        vectors, probes = near_sharp(Fraction(1, 5), Fraction(1), sparsity, 5e-7)
        p.qed(
            two_features_recover(p, vectors, probes, sparsity, numbers[eps]),
            witness=[Table(vectors), Table(probes)],
        )

    return proof


sharp_one_approached = approached("prop-4.3-sharp-one-approached", 1, SHARP_FOR_ONE)
sharp_two_approached = approached("prop-4.3-sharp-two-approached", 2, SHARP_FOR_TWO)
PLANE = near_sharp(Fraction(1, 4), Fraction(1), 2, 0.2)


@example(
    of=prop_4_3, at={d: 2, m: 2, k: 2, eps: Rational(1, 4), gamma: 1, A: Table(PLANE[0]), B: Table(PLANE[1])}
)
def prop_4_3_example(p: Proof) -> None:
    two_features_recover(p, *PLANE, 2, Rational(1, 4))


THREE = equiangular(3, Fraction(1, 9))


@example(
    of=prop_4_1_short,
    at={d: len(THREE[0]), m: 3, k: 2, eps: Rational(1, 3), delta: Rational(1, 5), lam: 3, C: Table(THREE)},
)
def prop_4_1_short_example(p: Proof) -> None:
    p.qed()
