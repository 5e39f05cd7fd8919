"""Obstructions. Each chooses the parameters of a claim, whose statement then limits the features."""

from collections.abc import Iterable
from fractions import Fraction
from math import exp, expm1, inf, isqrt, lgamma, log, log1p

from .conditions import span
from .integers import least
from .results import Count, Result, Setting
from .small_cases import atlas_obstruction

LARGEST_POWER = 2**32
RATE_BITS = 24  # of ρ: few, so that the checker can take high powers of it


def _ln(x: Fraction) -> float:
    return log1p(x - 1) if Fraction(1, 2) < x < 2 else log(x.numerator) - log(x.denominator)


def _promising_degrees(variables: int, rate: Fraction, cap: int, factor: int = 1) -> list[int]:
    """The t at which monomials in so many variables look fewest beside squared entries of factor·rate^(2t).

    This is a guess in floating point. A rank bound holds for every t.
    """
    if variables <= 1 or rate >= 1:
        return [1] * (variables == 1)
    fall = -2 * _ln(rate)

    def ln_rank(t: int) -> float:
        large = variables >= 2**40
        return (t * log(variables + t // 2) if large else lgamma(variables + t) - lgamma(variables)) - lgamma(
            t + 1
        )

    def ln_bound(t: int) -> float:
        entry = log(factor) - t * fall
        slack = ln_rank(t) + entry
        return ln_rank(t) + log(-expm1(entry)) - log1p(-exp(slack)) if slack < -1e-12 else inf

    best = least(lambda t: t >= 1 and inf > ln_bound(t) <= ln_bound(t + 1), LARGEST_POWER)
    return [
        t for t in (best - 1, best, best + 1) if 1 <= t < LARGEST_POWER - 1 and ln_rank(t) <= log(cap) + 1
    ]


def _fewest(counts: Iterable[Count | None]) -> Count | None:
    return min(filter(None, counts), key=lambda count: count.m, default=None)


def least_rank(n: int, mu: Fraction) -> tuple[int, int]:
    """The least d that the rank bound allows an n×n matrix with unit diagonal and other entries at most μ.

    Also the power t that rules out d − 1. Needs n ≥ 1 and μ > 0.
    """

    def excluding(d: int) -> int:
        spans = [
            (span("rank-bound", {"d": d, "mu": mu, "t": t}, n, "n"), t) for t in _promising_degrees(d, mu, n)
        ]
        size, t = min(((found.least, t) for found, t in spans if found), default=(n + 1, 0))
        return t * (size <= n) if d else 1

    d = least(lambda d: not excluding(d), n)
    return d, excluding(d - 1)


def no_neurons(at: Setting) -> Count | None:
    return at.allowed("some-neuron", "no neurons give the output 0")


def hadamard_power(at: Setting) -> Count | None:
    powers = _promising_degrees(at.d, at.mu, at.cap) if at.alpha < 1 else []
    return _fewest(
        at.allowed("rank-lower-bound", "the rank of the Hadamard power t = {t}", t=t) for t in powers
    )


def orthoplex(at: Setting) -> Count | None:
    return at.allowed("atlas-orthoplex", "the orthoplex bound", a=at.alpha)


def levenshtein(at: Setting) -> Count | None:
    """The bound is best at the shift 1/(d + 2), or at the nearest that its claim allows."""
    shift = max(Fraction(1, at.d + 2), at.mu**2 / 2) if at.alpha < 1 else 0
    return at.allowed("levenshtein-lower-bound", "Levenshtein's bound", b=shift)


def rate(mu: Fraction) -> Fraction:
    """The ρ < 1 with (ρ + 1/ρ)/2 = 1/μ, rounded up."""
    unit = 1 << 4 * RATE_BITS
    rho = mu * unit / (unit + isqrt(int((1 - mu**2) * unit**2)))
    scale = 1 << RATE_BITS + int(1 / rho).bit_length()
    return Fraction(-(-rho * scale // 1), scale)


def chebyshev(at: Setting) -> Count | None:
    if at.alpha >= Fraction(1, 2):
        return None
    rho, reason = rate(at.mu), "the rank of Chebyshev's polynomial of degree {t}"
    degrees = _promising_degrees(at.d + 1, rho, at.cap, factor=4)
    return _fewest(at.allowed("chebyshev-lower-bound", reason, t=t, rho=rho) for t in degrees)


def volume(at: Setting) -> Count | None:
    return at.allowed("volume-lower-bound", "the volume of a packing")


def turan_route(at: Setting) -> Count | None:
    """The paper's route. Its statement bounds the size of an independent set, which is one in 4k + 1."""

    def count(t: int) -> Count | None:
        found = span("turan-route", {**at.numbers, "t": t}, at.cap, "ceil")
        reason = "Turán's theorem, then the Hadamard power t = {t}"
        if found is None or found.most is not None:  # it must exclude every larger set too
            return None
        return Count((found.least - 1) * (4 * at.k + 1), "turan-route", reason, {"t": t})

    return _fewest(
        map(count, _promising_degrees(at.d, at.alpha / (1 - at.eps), at.cap) if at.eps < 1 else [])
    )


BEST: list[Result] = [
    no_neurons,
    hadamard_power,
    orthoplex,
    levenshtein,
    chebyshev,
    volume,
    atlas_obstruction,
]
PAPER: list[Result] = [no_neurons, turan_route]
