import math
import random
from fractions import Fraction
from itertools import product
from math import comb, inf

import mpmath
import pytest
import sympy

from lrh_proofs.capacity.bounds import achievable, features, impossible, integers, neurons, sparsity
from lrh_proofs.capacity.bounds.build import build
from lrh_proofs.capacity.bounds.quantities import readable
from lrh_proofs.capacity.bounds.results import Setting
from lrh_proofs.checker.errors import BadInput
from lrh_proofs.quantities import tolerance, whole
from lrh_proofs.recovery import worst_case

GRID = list(product((10**4, 10**5, 10**6, 10**7, 10**9), (2, 4, 8, 16, 32), ("0.1", "0.25", "0.5")))


def ends(bracket):
    return bracket.lower, bracket.upper


def mean_gap(route):
    brackets = [neurons(*point, route) for point in GRID]
    return math.prod(b.upper / b.lower for b in brackets) ** (1 / len(GRID))


def test_the_gap_on_the_grid():
    assert round(mean_gap("paper")) == 101
    assert 1 < mean_gap("best") < 1.47
    assert mean_gap("best") < mean_gap("proved") < 1.59


def test_known_values():
    assert ends(neurons(10**6, 10, "1/4", "paper")) == (869, 88420)
    assert ends(neurons(10**6, 10, "1/4")) == (1519, 3661)
    assert ends(neurons(10**7, 10, "1/4")) == (3100, 3661)
    assert ends(neurons(10**20, 10, "1/4")) == (11956, 26727)
    assert sparsity(24576, 768, "1/2").upper == 14
    # The 28 equiangular lines of R⁷ have error exactly 1/4, and the inequality is strict.
    assert neurons(28, 1, "1/4").lower == 8
    assert neurons(28, 1, "0.25000000000000000000000000000001").lower == 7


@pytest.mark.parametrize(
    ("m", "k", "eps", "d"),
    [
        (1, 1, "1/4", 1),
        (1, 5, 1, 1),
        (10**100, 1, 1, 1),
        (10**100, 1, "0.500001", 1),
        (10**100, 1, "1/2", 2),
        (10**100, 2, 1, 2),
        (2, 2, 1, 2),
        (50, 50, 1, 50),
        (50, 10**9, "1/2", 50),
        (50, 49, 1, 49),
        (10**100, 10**100, 1, 10**100),
        (10**100, 10**100 - 1, 1, 10**100 - 1),
        (10**100, 7, "1.000001", 0),
    ],
)
def test_edges_are_exact(m, k, eps, d):
    assert ends(neurons(m, k, eps)) == (d, d)


def test_edges_of_the_other_questions():
    for d, k, eps in ((0, 9, "11/10"), (1, 1, "0.51"), (2, 1, "1/2"), (2, 2, 1), (10**50, 2, 1)):
        assert ends(features(d, k, eps)) == (inf, inf)
    assert ends(features(0, 1, 1)) == (0, 0)
    assert ends(features(1, 2, 1)) == (1, 1)
    assert features(2, 2, "0.999").upper < inf
    assert ends(features(10**9, 2, "1/2")) == (10**20000, inf)
    assert ends(sparsity(10, 10, "0.01")) == ends(sparsity(10, 0, 2)) == (10, 10)
    assert ends(sparsity(100, 2, "0.1")) == ends(sparsity(1, 0, 1)) == (0, 0)


def settings(count):
    rng = random.Random(0)
    for _ in range(count):
        m = rng.randint(1, 10 ** rng.choice((1, 2, 3, 5, 9, 30, 100)))
        yield m, rng.randint(1, 10 ** rng.choice((0, 1, 1, 2, 6))), Fraction(rng.randint(1, 40), 40)


@pytest.mark.parametrize("route", ["best", "proved", "paper"])
def test_the_three_questions_agree(route):
    for m, k, eps in settings(120):
        lower, upper = ends(neurons(m, k, eps, route))
        assert 1 <= lower <= upper <= m
        assert features(upper - 1, k, eps, route).lower < m <= features(upper, k, eps, route).lower
        assert features(lower - 1, k, eps, route).upper < m <= features(lower, k, eps, route).upper
        if k <= m and route != "paper":
            assert sparsity(m, upper - 1, eps, route).lower < k <= sparsity(m, upper, eps, route).lower
            assert sparsity(m, lower - 1, eps, route).upper < k <= sparsity(m, lower, eps, route).upper


def test_no_construction_beats_an_obstruction():
    for d, k, eps in product(
        [*range(40), 64, 256, 1000], (1, 2, 3, 7, 20), ("1/10", "1/3", "1/2", "9/10", 1)
    ):
        lower, upper = ends(features(d, k, eps))
        assert lower <= upper


def test_the_best_power_is_found():
    for d, mu in product((2, 3, 7, 20, 90), (Fraction(n, 12) for n in range(1, 10))):
        sizes = []
        for t in range(1, 700):
            rank, x = comb(d + t - 1, t), mu ** (2 * t)
            if rank * x < 1:
                sizes.append(math.ceil(rank * (1 - x) / (1 - rank * x)) - 1)
                if rank > min(sizes):
                    break
        assert impossible.hadamard_power(Setting(d, 1, mu / (1 + mu), 10**200)).m == min(sizes)


def test_chebyshevs_bound_against_his_polynomials():
    """The count is what T_t(1/μ) itself gives at the best t, but for two roundings that only raise it."""
    for d, inverse in product((150, 700), (3, 5, 7)):
        sizes, before, peak = [], 1, inverse
        for t in range(1, 200):
            rank, x = comb(d + t, t), Fraction(1, peak**2)
            sizes += [math.floor(rank * (1 - x) / (1 - rank * x))] if rank * x < 1 else []
            before, peak = peak, 2 * inverse * peak - before
        found = impossible.chebyshev(Setting(d, 1, Fraction(1, inverse + 1), 10**400))
        assert min(sizes) <= found.m <= 1.02 * min(sizes)


def test_levenshteins_bound_has_its_classical_form():
    for d in range(3, 60):
        mu = Fraction(math.isqrt(10**4 * 3 // (2 * d + 4)), 100)
        classical = d * (d + 2) * (1 - mu**2) / (3 - (d + 2) * mu**2)
        assert impossible.levenshtein(Setting(d, 1, mu / (1 + mu), 10**9)).m == math.floor(classical)


def test_least_rank():
    for n, mu in product((1, 2, 28, 200), (Fraction(1, 9), Fraction(1, 3), Fraction(3, 5), Fraction(1))):
        d, t = impossible.least_rank(n, mu)
        assert comb(d + t - 2, t) * (1 + (n - 1) * mu ** (2 * t)) < n
        assert all(comb(d + t - 1, t) * (1 + (n - 1) * mu ** (2 * t)) >= n for t in range(1, 60))


def test_the_best_polynomial_code_is_found():
    fields = [q for q in range(2, 400) if len(sympy.factorint(q)) == 1]
    for d, alpha in product(range(3, 700, 17), (Fraction(1, n) for n in (3, 4, 7, 12, 25))):
        sizes = [
            q ** (r + 1)
            for q in fields
            for n in [min(q + 1, (d - 1) // (q - 1))]
            for r in range(1, n)
            if Fraction(r, 2 * n) < alpha
        ]
        found = achievable.polynomials(Setting(d, 1, alpha, 10**200))
        assert (found.m if found else None) == max(sizes, default=None)


@pytest.mark.parametrize(
    ("m", "k", "eps", "route", "claim"),
    [
        (40, 40, 1, "best", "one-neuron-each"),
        (90, 1, "0.6", "best", "one-neuron-for-all"),
        (90, 2, 1, "best", "two-neurons-for-all"),
        (100, 49, "1/2", "best", "simplices"),
        (28, 1, "0.2501", "best", "atlas-upper"),
        (1300, 5, "1/2", "best", "prime-code"),
        (4000, 7, "1/2", "best", "polynomial-code"),
        (2000, 4, "0.45", "best", "delsarte-goethals"),
        (2500, 2, "0.999", "best", "greedy-signs"),
        (500, 2, "0.9", "paper", "thm-1.2"),
    ],
)
def test_every_upper_bound_can_be_built(m, k, eps, route, claim):
    side = neurons(m, k, eps, route).above
    A, B = build(m, k, eps, route)
    assert side.claim == claim
    assert A.shape == (side.value, m)
    assert worst_case(A, B, k).upper < Fraction(eps)


def test_building_at_random_settings():
    rng = random.Random(1)
    for _ in range(40):
        m, k, eps = rng.randint(1, 150), rng.randint(1, 5), Fraction(rng.randint(1, 20), 20)
        A, B = build(m, k, eps)
        assert A.shape == (neurons(m, k, eps).upper, m)
        assert worst_case(A, B, k).upper < eps


def test_building_is_refused_when_there_is_nothing_or_too_much():
    with pytest.raises(BadInput, match="no matrices"):
        build(5, 1, 2)
    with pytest.raises(BadInput, match="entries"):
        build(10**100, 3, "1/2")


def test_exp_is_rounded_down_and_powers_up():
    rng = random.Random(2)
    for _ in range(100):
        x = Fraction(rng.randint(1, 10**6), rng.choice((997, 3500, 10**6, 10**12)))
        with mpmath.workdps(600):
            floor = int(mpmath.exp(mpmath.mpf(x.numerator) / x.denominator))
        assert 0 <= floor - int(integers.exp_below(x, 10**500)) <= floor // 10**130
        base, exponent = Fraction(rng.randint(1, 999), rng.randint(500, 999)), rng.randint(0, 300)
        exact = base**exponent
        assert 0 <= Fraction(*integers.power_above(base, exponent, 64)) - exact < (1 + exact) / 2**50


def test_primes_and_prime_powers():
    pseudoprimes = [2047, 3215031751, 341550071728321, 3825123056546413051]
    for n in [*range(2000), *pseudoprimes, *range(2**64 - 400, 2**64)]:
        assert integers.is_prime(n) == sympy.isprime(n)
    largest = 1
    for n in range(1, 3000):
        largest = n if len(sympy.factorint(n)) == 1 else largest
        assert pow(*integers.any_field(n)) == largest
    for n in (10**e for e in range(10, 130, 7)):
        p, e = integers.any_field(n)
        assert 0.8 * n < p**e <= n and sympy.isprime(p)


def test_numbers_as_people_type_them():
    for text in ("1e6", "1E+6", "1,000,000", "1_000_000", "10^6", "10**6", " 1000000 ", "0.1e7", 1e6):
        assert whole("m", text, 1) == 10**6
    assert whole("m", "1e100", 1) == whole("m", 1e100, 1) == 10**100
    assert {tolerance(text) for text in ("0.25", ".25", "1/4", "25e-2", "2^-2", 0.25)} == {Fraction(1, 4)}
    assert tolerance(0.1) == Fraction(1, 10)
    assert (readable(2**100), readable(2**100, up=True)) == ("1.26765e30", "1.26766e30")
