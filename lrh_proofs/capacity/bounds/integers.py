"""Integer arithmetic for the bounds. Whatever is rounded is rounded in a stated direction."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import isqrt, log

GUARD_BITS = 512
SMALL_PRIMES = [p for p in range(2, 256) if all(p % f for f in range(2, isqrt(p) + 1))]
# Miller–Rabin with the first twelve primes as bases makes no mistake below 2^64.
PRIME_LIMIT = 2**64


def least(holds: Callable[[int], bool], top: int) -> int:
    """The least n in [0, top] with `holds(n)`, for a predicate that stays true once true; else `top`.

    Monotone or not, `holds` was seen to be true at the answer (unless `top`) and false just before it.
    """
    false, true = -1, top
    while true - false > 1:
        middle = isqrt((false + 1) * true) if true > 4 * (false + 1) else (false + true) // 2
        false, true = (false, middle) if holds(middle) else (middle, true)
    return true


def capped_power(base: int, exponent: int, cap: int) -> int:
    """min(base^exponent, cap), without computing a power far past the cap."""
    if (base.bit_length() - 1) * exponent > cap.bit_length():
        return cap
    return min(int(base**exponent), cap)


def power_above(base: Fraction, exponent: int, bits: int) -> tuple[int, int]:
    """Numerator and denominator of base^exponent: exact if short, else rounded up to `bits` binary places."""
    top, bottom = base.as_integer_ratio()
    if exponent * bottom.bit_length() <= 4 * bits:
        return top**exponent, bottom**exponent
    power = 1 << bits
    for digit in f"{exponent:b}":
        power = -(-(power * power) >> bits)
        if digit == "1":
            power = -(-power * top // bottom)
    return power, 1 << bits


def exp_below(x: Fraction, cap: int) -> Fraction:
    """exp(x) for x ≥ 0, rounded down to about 130 digits, and at most `cap`."""
    if x > cap.bit_length():
        return Fraction(cap)
    halvings = int(x).bit_length() + 24
    small = (x.numerator << GUARD_BITS) // (x.denominator << halvings)
    total, term, order = 0, 1 << GUARD_BITS, 0
    while term:
        order += 1
        total, term = total + term, (term * small >> GUARD_BITS) // order
    for _ in range(halvings):
        total = total * total >> GUARD_BITS
    return Fraction(min(total, cap << GUARD_BITS), 1 << GUARD_BITS)


def is_prime(n: int) -> bool:
    """Exact for n < PRIME_LIMIT."""
    if n < 256 or any(n % p == 0 for p in SMALL_PRIMES):
        return n in SMALL_PRIMES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(
        pow(base, odd, n) == 1 or any(pow(base, odd << s, n) == n - 1 for s in range(twos))
        for base in SMALL_PRIMES[:12]
    )


@lru_cache(maxsize=4096)
def prime_at_most(n: int) -> int:
    return next(p for p in range(n, 0, -1) if p == 1 or is_prime(p))


def prime_field(n: int) -> tuple[int, int]:
    """The largest prime up to n and below 2^64, as its own first power."""
    return prime_at_most(min(n, PRIME_LIMIT)), 1


@lru_cache(maxsize=4096)
def any_field(n: int) -> tuple[int, int]:
    """The largest p^e ≤ n with p < 256, or with p < 2^64 and e = 1, 2 or 4, as (p, e). It may be 1.

    That is every prime power below 257³, and it needs no primality test that could be wrong.
    """
    roots = {1: n, 2: isqrt(n), 4: isqrt(isqrt(n))}
    fields = [(prime_at_most(min(root, PRIME_LIMIT)), e) for e, root in roots.items()]
    for p in SMALL_PRIMES:
        e = max(0, int(log(n, p)) - 1)  # a guess from below, finished exactly
        while p ** (e + 1) <= n:
            e += 1
        fields.append((p, e))
    return max(fields, key=lambda field: int(field[0] ** field[1]))
