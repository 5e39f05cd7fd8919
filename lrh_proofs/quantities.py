"""Numbers as people type them."""

import re
import time
from fractions import Fraction

from .checker.errors import BadInput

DIGITS = 300
Quantity = int | float | str | Fraction


def exact(name: str, given: Quantity) -> Fraction:
    """A float stands for the decimal that Python prints for it, so that 0.1 is 1/10."""
    too_long = BadInput(f"{name} is past the limit: numerator and denominator are at most 10^{DIGITS}")
    if isinstance(given, int | Fraction):
        value = Fraction(given)
    else:
        text = str(given).strip()
        if len(text) > 4 * DIGITS or re.search(r"(e|\^|\*\*)[-+]?[0_]*[1-9][\d_]{4}", text, re.IGNORECASE):
            raise too_long
        if name != "eps" and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
            text = text.replace(",", "")
        power = re.fullmatch(r"(\d{1,9})(?:\^|\*\*)([-+]?\d+)", text)
        try:
            value = Fraction(power[1]) ** int(power[2]) if power else Fraction(text)
        except (ValueError, ZeroDivisionError):
            examples = "0.25, 1/4 or 1e-2" if name == "eps" else "4096, 1e6 or 2^20"
            raise BadInput(f"{name} must be a number such as {examples}, not {text[:40]!r}") from None
    if max(abs(value.numerator), value.denominator) > 10**DIGITS:
        raise too_long
    return value


def whole(name: str, given: Quantity, least: int) -> int:
    value = exact(name, given)
    if value.denominator != 1 or value < least:
        raise BadInput(f"{name} must be a whole number, at least {least}, not {value}")
    return int(value.numerator)


def tolerance(given: Quantity) -> Fraction:
    value = exact("eps", given)
    if value <= 0:
        raise BadInput(f"eps must be positive, since the error has to be strictly below it, not {value}")
    return value


def deadline_after(seconds: float) -> float:
    """On the clock of `time.monotonic`."""
    if not seconds >= 0:
        raise BadInput(f"the time limit must be at least 0 seconds, but it is {seconds}")
    return time.monotonic() + seconds
