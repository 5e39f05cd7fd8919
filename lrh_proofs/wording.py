"""Exact numbers in a few characters."""

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction


def decimal(x: Fraction, rounding: str = ROUND_HALF_EVEN, digits: int = 6) -> str:
    context = Context(prec=digits, rounding=rounding)
    short = context.divide(x.numerator, x.denominator).normalize(context)
    return f"{short:f}" if -5 < short.adjusted() < 6 else f"{short:e}"


def shown(x: Fraction) -> str:
    """A short number exactly, and a long one to six digits."""
    if Fraction(decimal(x)) == x and x.denominator > 16:
        return decimal(x)
    return str(x) if max(abs(x.numerator), x.denominator) < 10**6 else f"about {decimal(x)}"


def between(lower: Fraction, upper: Fraction) -> str:
    if lower == upper:
        return shown(lower)
    return f"between {decimal(lower, ROUND_FLOOR)} and {decimal(upper, ROUND_CEILING)}"


def few(items: list[str]) -> str:
    return ", ".join(items[:5]) + (f" and {len(items) - 5} more" if len(items) > 5 else "")
