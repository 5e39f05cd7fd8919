"""Long numbers as people read them."""

from decimal import MAX_EMAX, ROUND_CEILING, ROUND_FLOOR, Context
from math import inf

IN_FULL = 10**24  # smaller numbers are printed with every digit


def scientific(n: int, up: bool, digits: int) -> str:
    """n rounded up or down to so many significant digits."""
    context = Context(prec=digits, rounding=ROUND_CEILING if up else ROUND_FLOOR, Emax=MAX_EMAX)
    return f"{context.create_decimal(n).normalize(context):e}".replace("e+", "e")


def readable(n: int | float, up: bool = False) -> str:
    """In full up to 24 digits; past that, rounded in the direction that keeps a bound true."""
    if n == inf:
        return "∞"
    return f"{n:,}" if n < IN_FULL else scientific(int(n), up, 6)
