"""The certificate of a bracket, for every kind of side."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from lrh_proofs.capacity.bounds import features, impossible, neurons, sparsity
from lrh_proofs.capacity.bounds.certificates import certificate
from lrh_proofs.checker.audit import check, manifest
from lrh_proofs.checker.errors import BadInput
from lrh_proofs.checker.proof import statement

CASES = [
    (neurons, 5, 2, "3/2", {"no-neurons"}),
    (neurons, 90, 1, "0.6", {"some-neuron", "one-neuron-for-all"}),
    (neurons, 28, 1, "0.2501", {"atlas-upper"}),
    (neurons, 100, 49, "1/2", {"rank-lower-bound", "simplices"}),
    (neurons, 10**7, 10, "1/4", {"levenshtein-lower-bound", "prime-code"}),
    (neurons, 10**100, 2, "1/2", {"chebyshev-lower-bound", "greedy-signs"}),
    (features, 0, 1, "1", {"some-neuron", "one-neuron-each"}),
    (features, 2, 2, "1", {"two-neurons-for-all"}),
    (features, 2, 2, "0.999", set()),
    (features, 100, 1, "1/11", {"atlas-orthoplex"}),
    (features, 4096, 16, "1/4", {"achievable-sum"}),
    (sparsity, 24576, 768, "1/2", {"prime-code"}),
    (sparsity, 100, 2, "0.1", set()),
    (sparsity, 10, 10, "0.01", {"one-neuron-each"}),
    (sparsity, 10, 0, "2", {"no-neurons"}),
]


@pytest.mark.parametrize(("question", "first", "second", "eps", "claims"), CASES)
def test_every_kind_of_side_is_certified(question, first, second, eps, claims):
    found = question(first, second, eps, "proved")
    assert claims <= {found.below.claim, found.above.claim}
    assert check(certificate(found, first, second, Fraction(eps))).status in ("proved", "proved-from-facts")


def test_small_brackets_at_random():
    rng = random.Random(0)
    for question in [neurons, features, sparsity] * 6:
        first, second, eps = rng.randint(1, 60), rng.randint(1, 6), Fraction(rng.randint(1, 12), 12)
        assert check(certificate(question(first, second, eps, "proved"), first, second, eps)).proves


@pytest.mark.parametrize(("end", "step"), [("below", 1), ("above", -1)])
def test_a_bracket_that_is_too_narrow_by_one_gets_no_certificate(end, step):
    found = neurons(10**12, 10, "1/4")
    side = getattr(found, end)
    with pytest.raises(BadInput, match="no certificate"):
        certificate(
            replace(found, **{end: replace(side, value=side.value + step)}), 10**12, 10, Fraction(1, 4)
        )


@pytest.mark.parametrize("digits", [4, 6, 9, 12])
def test_the_shipped_brackets_are_the_commands(digits):
    written = certificate(neurons(10**digits, 10, "1/4", "proved"), 10**digits, 10, Fraction(1, 4))
    pin = manifest()[f"neurons-for-1e{digits}"]
    assert (pin["hash"], pin["status"]) == (statement(written).digest, "proved")


def test_the_rate_is_rounded_up():
    for mu in (Fraction(1, 10**30), Fraction(1, 39), Fraction(3, 5), 1 - Fraction(1, 10**9)):
        rho, less = impossible.rate(mu), impossible.rate(mu) * (1 - Fraction(1, 10**6))
        assert 2 * less / (1 + less**2) < mu <= 2 * rho / (1 + rho**2)
