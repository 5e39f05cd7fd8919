"""Numbers as text. A decimal means exactly that decimal."""

import re
from decimal import Decimal
from fractions import Fraction

from ...checker.errors import BadInput

DECIMAL = r"[+-]?(?:\d{1,2000}(?:\.\d{0,2000})?|\.\d{1,2000})(?:[eE][+-]?0*\d{1,3})?"
NUMBER = re.compile(rf"{DECIMAL}(?:/{DECIMAL})?", re.ASCII)


def plain(cell: str) -> str:
    return cell.strip().replace("−", "-")


def complaint(cell: str) -> str:
    """Why this is not a number."""
    word, shown = cell.lower().lstrip("+-"), repr(cell[:30])
    if not cell:
        return "a value is missing"
    if word in ("nan", "na", "n/a"):
        return f"{shown} is NaN, not a number"
    if word in ("inf", "infinity", "∞"):
        return f"{shown} is infinity"
    if re.fullmatch(r"\(?[\d.e+\- ]*[ij]\)?", word):
        return f"{shown} is a complex number; the model is real"
    if re.fullmatch(r"[\d.]*,[\d.,e+-]+", word):
        return f"{shown} has a decimal comma or a thousands separator; write numbers like 1234.5"
    if re.fullmatch(r"[\d./e+-]+(\s+[\d./e+-]+)+", word):
        return f"{shown} is several numbers: use one kind of separator, and points, not decimal commas"
    if re.fullmatch(r"\d+\.?\d*(e[+-]?\d+)?", word, re.ASCII):
        return f"{shown} is past the limit of 2,000 digits or an exponent of 999"
    if re.search(r"[\[\]{}]", word):
        return f"{shown} has a bracket; write one row on each line, with no brackets"
    return f"{shown} is not a number such as 3, -0.25, 1e-3 or 1/3"


def parse_number(cell: str) -> Fraction:
    if not NUMBER.fullmatch(cell):
        raise BadInput(complaint(cell))
    above, _, below = cell.partition("/")
    if below and not Decimal(below):
        raise BadInput(f"{cell[:30]!r} divides by zero")
    return Fraction(Decimal(above)) / Fraction(Decimal(below or 1))
