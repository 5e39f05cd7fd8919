"""The rank lemma and the paper's route: what they rest on, and their statements against brute force."""

from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import sympy
from sympy import Rational

from lrh_proofs import claim, worst_case
from lrh_proofs.algebra import Ln, Proof, Table
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.library.near_identity import D
from lrh_proofs.library.turan import G
from lrh_proofs.paper.lower.errata import FAN
from lrh_proofs.paper.lower.formulas import ALON, BOUND
from lrh_proofs.paper.lower.turan_route import CONSTANT
from lrh_proofs.paper.symbols import d, eps, k, m, mu, n, r, t
from lrh_proofs.prover.clock import Unproved

EXPONENTIAL = {"exp_sum", "exp_tangent", "exp_log"}


def holds(formula, values):
    return evaluate(to_term(formula.xreplace({name: sympy.sympify(v) for name, v in values.items()})))


@pytest.mark.parametrize("id", ["rank-bound", "rank-bound-strict", "turan-theorem", "turan-route"])
def test_the_exact_results_assume_nothing(id):
    assert claim(id).status == "proved"


@pytest.mark.parametrize(
    "id",
    ["lemma-3.1", "cor-3.2", "rank-bound-log", "rank-bound-large", "thm-1.3-turan", "thm-1.3-turan-omega"],
)
def test_the_logarithmic_results_assume_only_the_exponential(id):
    assert claim(id).status == "proved-from-facts"
    assert claim(id).verdict.facts == EXPONENTIAL
    assert claim(f"{id}-example").status == "proved"


@pytest.mark.parametrize("id", ["erratum-1", "erratum-2", "erratum-3", "bound-29-unbounded"])
def test_errata_are_refuted(id):
    assert claim(id).status == "refuted"


def test_the_steps_of_the_route_come_in_the_order_of_the_paper():
    assert [n for step in claim("thm-1.3-turan").steps for n in step.equations] == [27, 29]


def test_the_bounds_are_those_that_sympy_derives():
    assert claim("lemma-3.1").shows.rhs == ALON == Ln(n) / (16 * mu**2 * Ln(1 / mu))
    assert claim("thm-1.3").shows.has(BOUND)


def test_the_constant_in_omega_depends_on_the_error_alone():
    assert CONSTANT.free_symbols == {eps}


@pytest.mark.parametrize("seed", range(20))
def test_the_rank_bound_holds_for_random_matrices_that_are_not_symmetric(seed):
    rng = np.random.default_rng(seed)
    size, rank = int(rng.integers(1, 9)), int(rng.integers(1, 7))
    A = 10 * rng.choice([-3, -2, -1, 1, 2, 3], (rank, size))
    C = (A + rng.integers(-4, 5, A.shape)).T @ A
    rows = [[Fraction(int(entry), int(row[i])) for entry in row] for i, row in enumerate(C)]
    largest = max((abs(x) for i, row in enumerate(rows) for j, x in enumerate(row) if i != j), default=0)
    values = {D: Table(rows), n: size, d: int(np.linalg.matrix_rank(C)), mu: largest}
    bound = claim("rank-bound")
    assert holds(bound.given["diagonal"], values) and holds(bound.given["others"], values)
    assert all(holds(bound.shows, values | {t: power}) for power in (1, 2, 3))


def test_the_rank_bound_is_tight_for_the_28_lines():
    lines = {n: 28, d: 7, mu: Rational(1, 3), t: 1}
    assert holds(claim("rank-bound").shows, lines)
    assert not holds(claim("rank-bound-strict").shows, lines)


def test_turan_holds_for_every_graph_on_five_vertices_or_fewer_and_is_tight():
    theorem, tight = claim("turan-theorem"), 0
    for graph in (g for g in nx.graph_atlas_g() if 1 <= len(g) <= 5):
        independent = max(map(len, nx.find_cliques(nx.complement(graph))))
        values = {G: Table(nx.to_numpy_array(graph, dtype=int).tolist()), m: len(graph), r: independent + 1}
        assert holds(theorem.given["graph"], values) and holds(theorem.shows, values)
        tight += holds(sympy.Eq(*theorem.shows.args, evaluate=False), values)
    assert tight == 10  # unions of equal cliques: one for each divisor of 1, …, 5


def test_the_fan_of_erratum_1_has_error_below_one():
    A = np.array([[Fraction(evaluate(to_term(FAN(j, row)))) for j in range(12)] for row in range(2)])
    assert all(A[0, i] * A[1, j] != A[0, j] * A[1, i] for i, j in combinations(range(12), 2))
    assert Fraction(99, 100) < worst_case(A, A / 2, 2).upper < 1


@pytest.mark.parametrize(
    ("id", "name", "weaker"),
    [
        ("rank-bound-strict", "pair", n >= 1),
        ("turan-route-range", "small error", eps < 1),
        ("interference-graph", "rounding", (r - 1) * (4 * k - 1) < m),
    ],
)
def test_a_proof_fails_once_a_hypothesis_is_too_weak(id, name, weaker):
    original = claim(id)
    proof = Proof(original.hypotheses | {name: to_term(weaker)}, to_term(original.shows))
    with pytest.raises(Unproved):
        original.script(proof)
        proof.finish()
