"""The reduction and the threshold results: what they rest on, and their statements against other solvers."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from scipy.optimize import linprog

from lrh_proofs import claim
from lrh_proofs.algebra import Ln, Table
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.library.near_identity import D
from lrh_proofs.paper.lower import formulas
from lrh_proofs.paper.symbols import A, B, d, eps, f, i
from lrh_proofs.paper.thresholds.criterion import theta
from lrh_proofs.paper.thresholds.thm_a_1 import CENTRED

EXP = {"exp_log", "exp_sum", "exp_tangent"}
FACTS = {
    "reduction": set(),
    "reduction-sparsity": set(),
    "kernel-bound": set(),
    "gordan": set(),
    "rank-lower-bound": set(),
    "threshold-criterion": set(),
    "thresholds-pairs": set(),
    "thresholds-force": set(),
    "thresholds-converse": set(),
    "volume-lower-bound": {"packing_volume"},
    "thm-1.3": EXP,
    "thm-a.1": EXP,
    "cor-a.2": EXP,
}


@pytest.mark.parametrize("name", FACTS)
def test_it_rests_on_these_facts_alone(name):
    verdict = claim(name).verdict
    assert verdict.status == ("proved-from-facts" if FACTS[name] else "proved")
    assert set(verdict.facts) == FACTS[name]


@pytest.mark.parametrize("number", [4, 5, 6, 7])
def test_the_errata_are_refuted(number):
    assert claim(f"erratum-{number}").status == "refuted"


def test_the_constants_are_those_in_the_book():
    assert sympy.simplify(formulas.RATE - (1 - eps) / (16 * eps**2 * (1 + 2 * Ln(1 / eps)))) == 0
    assert claim("thm-a.1").shows.rhs == formulas.GROWTH / 36


def with_line_kernel(seed):
    """A matrix whose kernel is one line, so that α is that line's largest share."""
    rng = np.random.default_rng(seed)
    w = rng.integers(1, 4, size=6) * rng.choice([-1, 1], size=6)
    return np.column_stack([np.eye(5), -w[:5] / w[5]]), abs(w).max() / abs(w).sum()


def inputs(m, k, values):
    return np.array([z for z in product(values, repeat=m) if np.count_nonzero(z) <= k])


def least_slack(rows, targets):
    """The least s with rows·b − s ≤ targets for some b."""
    cost = [0] * rows.shape[1] + [1]
    bounds = [(None, None)] * rows.shape[1] + [(-1, None)]
    return linprog(cost, np.column_stack([rows, -np.ones(len(rows))]), targets, bounds=bounds).fun


@pytest.mark.parametrize("seed, k", list(product(range(3), [1, 2, 3, 6])))
def test_a_linear_program_over_all_inputs_finds_the_error_of_the_reduction(seed, k):
    A, alpha = with_line_kernel(seed)
    Z = inputs(6, k, (-1, 0, 1))
    best = max(least_slack(Z @ A.T, Z[:, i]) for i in range(6))
    assert best == pytest.approx(min(1, k * alpha))


def test_thresholds_exist_between_the_two_bounds_on_alpha():
    outcomes = set()
    for seed, k in product(range(6), [1, 2, 3, 4, 5]):
        A, alpha = with_line_kernel(seed)
        Z = inputs(6, k, (0, 1))
        X = np.column_stack([Z @ A.T, np.ones(len(Z))])
        exist = all(least_slack(X * (1 - 2 * Z[:, [i]]), np.zeros(len(Z))) < -0.5 for i in range(6))
        assert alpha < 1 / k if exist else alpha >= 1 / (2 * k)
        outcomes.add(exist)
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", range(10))
def test_a_centred_row_that_classifies_pairs_has_one_large_leak_at_most(seed):
    """Rows are drawn until one classifies, by brute force over all inputs."""
    rng, Z = np.random.default_rng(seed), inputs(4, 2, (0, 1))
    while True:
        row, threshold = np.array([12, *rng.integers(-12, 13, 3)]), int(rng.integers(12))
        if ((Z @ row > threshold) == Z[:, 0]).all():
            break
    values = {
        A: Table([[int(x)] for x in row]),
        B: Table([[1]]),
        theta: Table([[threshold]])(0),
        d: sympy.S.One,
    }
    centred = CENTRED[D].xreplace({f(i): CENTRED[f](i)})
    entries = [evaluate(to_term(centred(0, column).xreplace(values))) for column in range(4)]
    *rest, largest = sorted(map(abs, entries[1:]))
    assert entries[0] == 1 and largest <= 1 and max(rest) <= Fraction(1, 3)
