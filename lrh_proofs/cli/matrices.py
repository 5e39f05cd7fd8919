"""What `lrh verify` and `lrh probes` share: options for matrix files, and printing exact numbers."""

import json
import math
import sys
from collections.abc import Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction

from ..checker.errors import BadInput
from ..recovery.files import Pair, parse_number
from ..wording import decimal

OUTSIDE_THE_MODEL = "An autoencoder's biases and activation are outside this linear model, and are ignored."


def number(option: str, text: str) -> Fraction:
    try:
        return parse_number(text.strip())
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None


def sparsity(text: str) -> int:
    k = number("-k", text)
    if k < 1 or k.denominator != 1:
        raise BadInput(f"k must be a whole number, at least 1, but it is {text}")
    return int(k)


def heading(pair: Pair) -> list[str]:
    return [repr(pair)] + [OUTSIDE_THE_MODEL] * pair.autoencoder


def what_was_read(pair: Pair) -> dict[str, object]:
    d, m = pair.A.shape
    sources = {role: {"tensor": s.tensor or None, "features": s.axis} for role, s in pair.sources.items()}
    return {"m": m, "d": d, "read": sources, "names": pair.names, "notes": heading(pair)[1:] + pair.notes}


def named(names: list[str] | None, *features: int) -> str:
    """The names in brackets, if the file has any. Control characters are shown, not obeyed."""
    return f" ({', '.join(repr(names[i][:40]) for i in features)})" if names and features else ""


def as_cell(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" * name.lstrip().startswith(("=", "+", "-", "@")) + name


def against_best(lower: Fraction, upper: Fraction, best: tuple[Fraction, Fraction]) -> str:
    """How an error in this bracket compares with the least possible for the shape."""
    if upper <= best[0]:
        return "this attains it"
    if not best[0]:
        return "there is a neuron for each feature"
    least, most = (
        decimal(*x, digits=4)
        for x in ((max(lower / best[1], Fraction(1)), ROUND_FLOOR), (upper / best[0], ROUND_CEILING))
    )
    return f"this is {least} times that" if least == most else f"this is {least} to {most} times that"


def print_json(data: Mapping[str, object]) -> None:
    """Fractions become strings. Floats that are not finite become null, since JSON has no name for them."""

    def plain(value: object) -> object:
        if isinstance(value, Mapping):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, float) and not math.isfinite(value):
            return None
        return str(value) if isinstance(value, Fraction) else value

    sys.set_int_max_str_digits(0)  # an exact answer can be longer than Python prints by default
    print(json.dumps(plain(data)))
