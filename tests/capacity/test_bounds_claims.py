"""Each count of `lrh bounds` against the checker's own reading of the claim, at the very boundary."""

import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy

from lrh_proofs import claim
from lrh_proofs.algebra import Exp, Ln, Table
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.capacity.atlas import cell, cells, least_dimension
from lrh_proofs.capacity.bounds import achievable, impossible, neurons
from lrh_proofs.capacity.bounds.results import Setting
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.paper.upper import codes as code_claims
from lrh_proofs.paper.upper.incoherence import coherence_at_most
from lrh_proofs.recovery import codes

CAP = 10**60


def settings():
    rng = random.Random(0)
    for _ in range(60):
        d = rng.choice((1, 2, rng.randint(1, 40), rng.randint(1, 3000)))
        yield Setting(d, rng.choice((1, 1, 2, 2, 3, 9)), Fraction(rng.randint(1, 12), 12), CAP)
    yield from (Setting(7, 1, Fraction(1, 4), CAP), Setting(2, 2, Fraction(1), CAP))


def holds(formula, values):
    """By the checker's evaluator. It refuses exp and ln, which get 100 digits from mpmath instead."""
    formula = formula.xreplace({sympy.Symbol(name): sympy.Rational(x) for name, x in values.items()})
    for operator, function in ((Exp, mpmath.exp), (Ln, mpmath.log)):
        with mpmath.workdps(100):
            near = {
                a: sympy.Rational(str(function(mpmath.mpf(a.args[0].p) / a.args[0].q)))
                for a in formula.atoms(operator)
            }
        formula = formula.xreplace(near)
    return evaluate(to_term(formula))


def variables(at, count, m):
    return {**at.numbers, "m": m, **count.parameters}


@pytest.mark.parametrize(
    "result",
    [f for f in [*achievable.BEST, achievable.random_matrix] if f is not achievable.atlas_construction],
)
def test_a_construction_meets_its_claims_hypotheses_with_no_feature_to_spare(result):
    counts = [(at, count) for at in settings() if (count := result(at)) and count.m >= 2]
    assert len(counts) >= 5
    for at, count in counts:
        given = claim(count.claim).given.values()
        assert all(holds(formula, variables(at, count, count.m)) for formula in given)
        assert count.m >= CAP or not all(
            holds(formula, variables(at, count, count.m + 1)) for formula in given
        )


@pytest.mark.parametrize(
    "result",
    [
        impossible.hadamard_power,
        impossible.levenshtein,
        impossible.chebyshev,
        impossible.volume,
        impossible.turan_route,
    ],
)
def test_one_more_feature_contradicts_an_obstructions_claim(result):
    counts = [(at, count) for at in settings() if (count := result(at))]
    assert len(counts) >= 5
    for at, count in counts:
        stated = claim(count.claim)
        numeric = [f for f in stated.given.values() if type(f).__name__ not in ("Achievable", "Recovers")]
        assert len(numeric) == len(stated.given) - 1
        assert all(holds(formula, variables(at, count, count.m + 1)) for formula in numeric)
        assert not holds(stated.shows, variables(at, count, count.m + 1))
        assert not all(holds(formula, variables(at, count, count.m)) for formula in numeric) or holds(
            stated.shows, variables(at, count, count.m)
        )


def test_the_edges_name_claims_that_cover_them():
    below = neurons(1, 3, 1).below
    assert not holds(claim(below.claim).shows, {"d": below.value - 1})
    above = neurons(9, 3, "9/8").above
    given = claim(above.claim).given.values()
    assert all(holds(f, {"d": above.value, "m": 9, "k": 3, "epsilon": Fraction(9, 8)}) for f in given)


def test_each_side_has_the_status_of_its_claim():
    assert neurons(10**6, 10, "1/4").above.status == claim("prime-code").status == "proved"
    assert neurons(10**9, 10, "1/4").above.status == claim("polynomial-code").status == "cited"
    assert neurons(10**6, 10, "1/4", "paper").above.status == claim("thm-1.2").status == "proved-from-facts"
    assert neurons(5, 5, 1).above.status == "proved"
    assert neurons(5, 5, 2).below.status is None
    side = neurons(28, 1, "0.2501").above
    assert (side.value, side.claim, side.status) == (7, "atlas-upper", cell(28, 7).above.status)


def test_no_bracket_is_wider_than_the_atlas():
    for m in (5, 12, 20, 32):
        row = [c for c in cells() if c.m == m]
        for eps in (Fraction(n, 40) for n in range(1, 21)):
            lower, upper = least_dimension(row, 1, eps)
            found = neurons(m, 1, eps)
            assert lower <= found.lower <= found.upper <= upper


def test_built_codes_satisfy_the_cited_formulas():
    for q, n, r in ((2, 3, 1), (3, 4, 2), (4, 5, 1)):
        hot = codes.polynomial_code(q, n, r)[0][1:].reshape(n, q - 1, -1)
        words = Table(np.einsum("xvj,v->jx", hot, np.arange(1, q)).tolist())
        cited = code_claims.code(code_claims.POLYNOMIALS).xreplace({code_claims.W: words})
        assert holds(cited, {"q": q, "n": n, "r": r})
        assert not holds(
            code_claims.code(q ** (r + 1)).xreplace({code_claims.W: words}), {"q": q, "n": n, "r": r - 1}
        )
    # Every fifth word: the evaluator is slow on fractions, and test_codes.py has the whole code.
    vectors = Table(
        [[Fraction(x, 4) for x in word] for word in codes.delsarte_goethals(4, 0)[0].T[::5].tolist()]
    )
    assert holds(
        coherence_at_most(code_claims.COHERENCE, vectors, code_claims.LENGTH, code_claims.WORDS / 5),
        {"h": 2, "r": 0},
    )
