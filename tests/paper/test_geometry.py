"""Propositions 4.1 and 4.3 against numpy, and the steps that a reader is told to change."""

from fractions import Fraction

import numpy as np
import pytest
from sympy import Rational, oo, simplify, sqrt

from lrh_proofs import claim, prove, worst_case
from lrh_proofs.paper.geometry import formulas
from lrh_proofs.paper.geometry.configurations import near_sharp, with_products
from lrh_proofs.paper.symbols import delta, eps, gamma, k, lam


def cosines(M, N):
    M, N = (X / np.linalg.norm(X, axis=0) for X in (M, N))
    return M.T @ N


def test_the_printed_mu_is_refuted_in_its_own_step():
    step = claim("prop-4.1").steps["μ is small enough"]
    assert prove(step.goal, given=step.given).status == "proved"
    printed = [fact.subs(formulas.MU, eps / (k * (1 + lam**2))) for fact in step.given]
    answer = prove(step.goal, given=printed)
    assert answer.status == "refuted"
    assert not step.goal.subs(answer.counterexample).simplify()


def test_sympy_derives_the_papers_parameters_and_limits():
    assert simplify(formulas.LAMBDA - sqrt(1 / delta - 1)) == 0
    assert simplify(formulas.MU - eps / (k * (1 + lam) ** 2)) == 0
    assert [r.limit(k, oo) for r in formulas.remainders().values()] == [0, 0]
    bounds = [
        formulas.OWN,
        formulas.PRINTED,
        formulas.IMPROVED,
        formulas.SHARP_FOR_ONE,
        formulas.SHARP_FOR_TWO,
    ]
    assert [formulas.clean_limit(bound) for bound in bounds] == [1, 0, 0, 0, 0]


@pytest.mark.parametrize("seed", range(20))
def test_the_construction_does_what_proposition_4_1_says(seed):
    rng = np.random.default_rng(seed)
    m, sparsity, (accuracy, slack) = 3, int(rng.integers(1, 4)), rng.uniform(0.05, 0.95, 2)
    shift = float(formulas.LAMBDA.subs(delta, slack))
    coherence = float(formulas.MU.subs({eps: accuracy, k: sparsity, lam: shift}))
    signs = np.triu(rng.choice([-1, 1], (m + 2, m + 2)), 1)
    C = np.linalg.cholesky(np.eye(m + 2) + min(0.999 * coherence, 0.24) * (signs + signs.T)).T
    A, B = C[:, :m] + shift * C[:, [m]], C[:, :m] + shift * C[:, [m + 1]]
    slack += 2 * slack * accuracy / sparsity
    assert worst_case(A, B, sparsity).upper < accuracy
    assert abs(np.diag(cosines(A, B))).max() < slack
    assert min(cosines(A, A).min(), cosines(B, B).min()) > 1 - slack


@pytest.mark.parametrize(("sparsity", "bound"), [(1, formulas.SHARP_FOR_ONE), (2, formulas.SHARP_FOR_TWO)])
@pytest.mark.parametrize(("accuracy", "length"), [("1/10", "1"), ("2/5", "1"), ("1/4", "3/2")])
def test_the_sharp_bounds_are_approached_from_below(sparsity, bound, accuracy, length):
    accuracy, length = Fraction(accuracy), Fraction(length)
    A, B = (np.array(columns).T for columns in near_sharp(accuracy, length, sparsity, 1e-7))
    assert set((A * A).sum(axis=0)) == set((B * B).sum(axis=0)) == {length**2}
    assert worst_case(A, B, sparsity).upper < accuracy
    assert 0 < bound.subs({eps: accuracy, gamma: length}) - A[:, 0] @ A[:, 1] / length**2 < Rational(1, 10**7)


def test_vectors_with_given_products():
    C = np.array(with_products(3, {(0, 1): Fraction(-2, 7), (1, 2): Fraction(1, 3)}))
    assert (21 * C @ C.T).tolist() == [[21, -6, 0], [-6, 21, 7], [0, 7, 21]]
