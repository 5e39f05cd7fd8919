"""The statements on the upper side mean what the book says they mean."""

from fractions import Fraction
from itertools import combinations, product

import pytest
from sympy import Rational

from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.audit import manifest
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.library.coins import coin
from lrh_proofs.paper.symbols import d, m, mu
from lrh_proofs.paper.upper.lemma_2_2 import PROBABILITY


def test_the_numbers_below_a_power_of_two_list_every_outcome_once():
    for n in range(6):
        listed = [tuple(evaluate(to_term(coin(Rational(s), r))) for r in range(n)) for s in range(2**n)]
        assert sorted(listed) == list(product((-1, 1), repeat=n))


@pytest.mark.parametrize(
    ("rows", "columns", "level"), [(1, 3, 2), (4, 1, "1/2"), (4, 2, "1/2"), (4, 2, "3/4")]
)
def test_the_probability_in_lemma_2_2_is_the_share_of_incoherent_sign_matrices(rows, columns, level):
    good = [
        all(
            abs(sum(x * y for x, y in zip(u, v, strict=True))) < rows * Fraction(level)
            for u, v in combinations(C, 2)
        )
        for C in product(product((-1, 1), repeat=rows), repeat=columns)
    ]
    stated = PROBABILITY.xreplace({d: Rational(rows), m: Rational(columns), mu: Rational(level)})
    assert evaluate(to_term(stated)) == Fraction(sum(good), len(good))


def test_the_upper_bounds_assume_only_facts_about_the_exponential():
    for name in ("hoeffding", "lemma-2.2", "thm-1.1", "thm-1.2", "thm-1.2-order", "greedy-signs"):
        assert manifest()[name]["status"] == "proved-from-facts"
        assert set(manifest()[name]["facts"]) <= {"exp_log", "exp_sum", "exp_tangent"}
