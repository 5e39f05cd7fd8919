"""Constructions: each gives a number of features that do fit in d neurons, for ε ≤ 1."""

from fractions import Fraction
from math import isqrt

from .integers import capped_power, exp_below, prime_power_at_most
from .results import Count, Result, Setting
from .small_cases import atlas_construction


def identity(at: Setting) -> Count:
    return Count(at.d, "one-neuron-each", "one neuron for each feature", {})


def without_limit(at: Setting) -> Count | None:
    if at.d >= 1 and at.alpha > Fraction(1, 2):
        return Count(at.cap, "one-neuron-for-all", "one neuron shared by all, as ε/k > 1/2", {})
    if at.d >= 2 and at.alpha == Fraction(1, 2):
        return Count(at.cap, "two-neurons-for-all", "distinct directions in a plane, as ε/k = 1/2", {})
    return None


def simplices(at: Setting) -> Count:
    """s dimensions hold s + 1 features with error 1/(s + 1); use as many such blocks as fit."""
    s = int(1 / at.alpha)
    return Count(at.d + at.d // s, "simplices", "simplices of dimension {s}, side by side", {"s": s})


def sign_vectors(at: Setting) -> Count | None:
    """2m < exp(dμ²/2). Choosing the vectors one at a time needs about half the d of Lemma 2.2."""
    if at.d == 0 or at.alpha >= Fraction(1, 2):
        return None
    m = exp_below(at.d * at.mu**2 / 2, 2 * at.cap) // 2
    return Count(m, "greedy-signs", "random sign vectors, kept one at a time", {})


def polynomials(at: Setting) -> Count | None:
    """q^(r+1) features in dimension n(q − 1) + 1, if n ≤ q + 1 and r/(2n) < ε/k."""
    if at.d < 3 or at.alpha >= Fraction(1, 2):
        return None
    top, bottom = at.alpha.as_integer_ratio()
    best = None
    # n(n − 2) < d bounds the degree; a degree past log2(cap) reaches the cap over any field.
    for r in range(min((isqrt(at.d) + 1) * 2 * top // bottom, at.cap.bit_length()), 0, -1):
        n = r * bottom // (2 * top) + 1
        room = (at.d - 1) // n + 1
        # Even a field of `room` elements would not do better, and lower degrees only lose.
        if best and capped_power(room + 1, r + 1, at.cap) <= best.m:
            break
        q = prime_power_at_most(room)
        if n <= q + 1 and (m := capped_power(q, r + 1, at.cap)) > (best.m if best else 0):
            reason = "polynomials of degree ≤ {r} over the field of {q} elements, at {n} points"
            best = Count(m, "polynomial-code", reason, {"q": q, "n": n, "r": r}, n * (q - 1) + 1)
    return best


def delsarte_goethals(at: Setting) -> Count | None:
    """2^((j−1)(r+1)+j) features in dimension 2^j, for even j ≥ 4 and r < j/2, if 2^(r − j/2) < μ."""
    if at.d < 16 or at.alpha >= Fraction(1, 2):
        return None
    half = (at.d.bit_length() - 1) // 2
    j, r = 2 * half, half - int(1 / at.mu).bit_length()
    if r < 0:
        return None
    name = "the Delsarte–Goethals code DG({j}, {r})" if r else "the Kerdock code of length 2^{j}"
    return Count(
        capped_power(2, (j - 1) * (r + 1) + j, at.cap), "delsarte-goethals", name, {"j": j, "r": r}, 2**j
    )


def random_matrix(at: Setting) -> Count:
    """The paper's route: d > 2k² ln(m(m − 1))/ε²."""
    pairs = exp_below(at.d * at.alpha**2 / 2, 4 << 2 * at.cap.bit_length()) if at.d else 0
    m = (1 + isqrt(1 + 4 * pairs)) // 2 if pairs >= 2 else 0
    return Count(m, "thm-1.2", "a random sign matrix with B = A", {})


# Of two that give the same count the earlier is named, so the better proved come first.
BEST: list[Result] = [
    identity,
    without_limit,
    simplices,
    atlas_construction,
    sign_vectors,
    delsarte_goethals,
    polynomials,
]
PAPER: list[Result] = [identity, random_matrix]
