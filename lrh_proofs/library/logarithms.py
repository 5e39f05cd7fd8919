"""Estimates with logarithms."""

from ..algebra.prelude import *
from .analysis import log_bounds
from .binomials import binomial_term

MONOMIALS = Binom(d + t - 1, t)


@theorem("log-chord", "The logarithm lies above its chord from 1/2 to 1")
@given(given=And(x >= 0, x <= HALF))
@shows(Ln(1 / (1 - x)) <= 2 * x * Ln(2))
def log_chord(p: Proof) -> None:
    """The tangent at 1 − x passes above the logarithm at 1 and at 1/2. Take a weighted mean."""
    p.have("at 1", -Ln(1 - x) <= 1 / (1 - x) - 1, log_bounds(x=1 - x))
    p.have("at 1/2", -Ln(1 - x) - Ln(2) <= 1 / (1 - x) / 2 - 1, log_bounds(x=2 * (1 - x)))


@theorem("log-of-monomials", "The logarithm of the number of monomials")
@given(sizes=And(Nat(d, t), d >= 1), weight=And(x > 0, x < 1), count=MONOMIALS > 0)
@shows(Ln(MONOMIALS) + t * Ln(x) <= (d - 1) * Ln(1 / (1 - x)))
def log_of_monomials(p: Proof) -> None:
    """One term of (x + (1 − x))^(d + t − 1) is at most 1. Take logarithms."""
    term = MONOMIALS * Power(x, t) * Power(1 - x, d - 1)
    p.have("one term", term <= 1, binomial_term(n=d - 1, y=1 - x))
    p.calc("=", Ln(term), start=Ln(MONOMIALS) + t * Ln(x) - (d - 1) * Ln(1 / (1 - x)))


@theorem("log-below-digits", "A logarithm is at most the number of binary digits")
@given(range=And(Nat(n), x > 0, x <= Power(2, n)))
@shows(Ln(x) <= n)
def log_below_digits(p: Proof) -> None:
    """The logarithm increases, and ln 2 ≤ 1."""
    p.calc("≤", Ln(Power(2, n)))
    p.calc("≤", n, log_bounds(x=2))
