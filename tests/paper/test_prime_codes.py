"""What the proof of the prime codes speaks of, against SymPy and plain arithmetic."""

from itertools import combinations

import pytest
from sympy import Rational, isprime

from lrh_proofs.algebra import Lambda
from lrh_proofs.algebra.letters import j, l, r, x
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker import limits
from lrh_proofs.checker.audit import manifest
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.terms import replace
from lrh_proofs.library.primes import prime, q, residue
from lrh_proofs.library.reed_solomon import digit, reading


def value(expression, values):
    return evaluate(replace(to_term(expression), {to_term(v): to_term(n) for v, n in values.items()}))


def test_the_condition_holds_of_the_primes_alone():
    for number in [*range(-2, 130), Rational(7, 2), 169, 289]:
        assert value(prime(), {q: number}) == (number == int(number) and isprime(number))


def test_a_large_prime_takes_little_of_the_checker_s_work():
    before = limits.allow(limits.WORK / 1000)
    try:
        assert value(prime(), {q: 99991})
    finally:
        limits.allow(before)


@pytest.mark.parametrize(("base", "degree"), [(2, 1), (3, 2), (5, 1)])
def test_the_words_agree_in_as_many_places_as_the_degree_and_no_more(base, degree):
    letter = residue(reading(Lambda(l, digit())))
    words = [
        [value(letter, {q: base, r: degree, j: word, x: place}) for place in range(base + 1)]
        for word in range(base ** (degree + 1))
    ]
    assert max(sum(a == b for a, b in zip(u, v, strict=True)) for u, v in combinations(words, 2)) == degree


def test_the_prime_codes_assume_nothing():
    assert manifest()["prime-code"]["status"] == "proved"
