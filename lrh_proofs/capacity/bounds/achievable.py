"""Constructions. Each chooses the parameters of a claim, whose statement then says how many features fit."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil, isqrt

from .conditions import root
from .integers import any_field, capped_power, exp_below, prime_field
from .results import Count, Result, Setting
from .small_cases import atlas_construction


def identity(at: Setting) -> Count | None:
    return at.fitting("one-neuron-each", "one neuron for each feature")


def without_limit(at: Setting) -> Count | None:
    return (
        at.fitting("no-neurons", "the output 0 is already within ε > 1")
        or at.fitting("one-neuron-for-all", "one neuron shared by all, as ε/k > 1/2")
        or at.fitting("two-neurons-for-all", "distinct directions in a plane, as ε/k = 1/2")
    )


def simplices(at: Setting) -> Count | None:
    """As many as fit of the smallest simplex that is accurate enough."""
    s = max(1, int(1 / at.alpha))
    return at.fitting("simplices", "simplices of dimension {s}, side by side", s=s, n=at.d // s)


def sign_vectors(at: Setting) -> Count | None:
    return at.fitting("greedy-signs", "random sign vectors, kept one at a time")


def _polynomials(at: Setting, field: Callable[[int], tuple[int, int]]) -> Count | None:
    """For each degree, take the fewest points that it needs, and then the largest field that fits."""
    if at.d < 3 or at.alpha >= Fraction(1, 2):
        return None
    top, bottom = at.alpha.as_integer_ratio()
    most, best = 0, dict[str, int]()
    # n(n − 2) < d bounds the degree; a degree past log2(cap) reaches the cap over any field.
    for r in range(min((isqrt(at.d) + 1) * 2 * top // bottom, at.cap.bit_length()), 0, -1):
        n = r * bottom // (2 * top) + 1
        room = (at.d - 1) // n + 1
        # Even a field of `room` elements would not do better, and lower degrees only lose.
        if best and capped_power(room + 1, r + 1, at.cap) <= most:
            break
        p, e = field(room)
        if n <= p**e + 1 and (words := capped_power(p**e, r + 1, at.cap)) > most:
            most, best = words, {"q": p**e, "n": n, "r": r} | ({"p": p, "e": e} if e > 1 else {})
    reason = "polynomials of degree ≤ {r} over the field of {q} elements, at {n} points"
    found = at.fitting("polynomial-code" if "e" in best else "prime-code", reason, **best) if best else None
    return found and replace(found, neurons=best["n"] * (best["q"] - 1) + 1)


def prime_polynomials(at: Setting) -> Count | None:
    return _polynomials(at, prime_field)


def polynomials(at: Setting) -> Count | None:
    return _polynomials(at, any_field)


def delsarte_goethals(at: Setting) -> Count | None:
    """The longest code that fits, of the highest order that is accurate enough."""
    if at.d < 16 or at.alpha >= Fraction(1, 2):
        return None
    h = (at.d.bit_length() - 1) // 2
    r = h - int(1 / at.mu).bit_length()
    name = "the Delsarte–Goethals code DG({j}, {r})" if r else "the Kerdock code of length 2^{j}"
    found = at.fitting("delsarte-goethals", name, h=h, j=2 * h, r=r)
    return found and replace(found, neurons=4**h)


def random_matrix(at: Setting) -> Count:
    """The paper's route. Its theorem bounds the logarithm of the number of ordered pairs."""
    pairs = ceil(exp_below(root("thm-1.2", at.numbers, "ln"), 4 << 2 * at.cap.bit_length())) - 1
    m = (1 + isqrt(1 + 4 * pairs)) // 2 if pairs >= 2 else 0
    return Count(m, "thm-1.2", "a random sign matrix with B = A", {})


# Of two that give the same count the earlier is named, so the better proved come first.
PROVED: list[Result] = [
    identity,
    without_limit,
    simplices,
    atlas_construction,
    prime_polynomials,
    sign_vectors,
]
BEST: list[Result] = [*PROVED, delsarte_goethals, polynomials]
PAPER: list[Result] = [identity, random_matrix]
