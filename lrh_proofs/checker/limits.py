"""Limits that keep a stranger's certificate from exhausting the machine."""

from fractions import Fraction

from .errors import Invalid

BYTES = 64 * 2**20  # of a file, packed or unpacked
ITEMS = 4_000_000  # brackets, commas and colons in a file, since each costs memory when it is parsed
DIGITS = 4000  # of a number written in a file
BITS = 200_000  # of a number computed from it
DEPTH = 100  # nesting of a term
SIZE = 200_000  # symbols in a term, written out
DEGREE = 200
WORK = 200_000_000  # per certificate; a unit is roughly a tenth of a microsecond, or five bytes
KEPT = 100_000_000  # units of work, after which the terms that are no longer used are let go

spent, _most = 0, float("inf")


def allow(units: float) -> float:
    """Set the work that is left, and return what was left before."""
    global _most
    before, _most = _most - spent, spent + units
    return before


def spend(units: int) -> None:
    global spent
    spent += units
    if spent > _most:
        raise Invalid(f"checking needs more than the limit of {WORK:,} units of work")


def within(value: int | Fraction, limit: int, reason: str) -> None:
    if value > limit:
        raise Invalid(reason.format(f"the limit of {limit:,}"))


def bounded(x: int | Fraction) -> int | Fraction:
    """Charge for a computed number, and keep integers as `int`, which is much faster."""
    if type(x) is int and x.bit_length() < 256:
        return x
    bits = x.numerator.bit_length() + x.denominator.bit_length()
    if bits > 256:
        within(bits, BITS, "a number grows past {} bits")
        spend(bits * bits >> 15)
    return x.numerator if x.denominator == 1 else x
