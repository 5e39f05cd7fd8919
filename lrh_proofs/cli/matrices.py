"""What `lrh verify` and `lrh probes` share: options for matrix files, and printing exact numbers."""

import argparse
import json
import math
import sys
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from typing import Any

from ..checker.errors import BadInput
from ..recovery.files import Pair
from ..recovery.text import LABELS, parse_number


def add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading files (.npy, .npz, .safetensors or text)")
    group.add_argument(
        "--features",
        choices=["rows", "columns"],
        help="where a bare matrix has its features (default columns)",
    )
    group.add_argument("--labels", choices=LABELS, help="whether a text has a header row or an index column")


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
    d, m = pair.A.shape
    lines = [f"Read m = {m:,} features in d = {d:,} dimensions" + "".join(f"; {x}" for x in pair.notes) + "."]
    if pair.autoencoder:
        lines.append("An autoencoder's biases and activation are outside this linear model, and are ignored.")
    return lines


def decimal(x: Fraction, rounding: str = ROUND_HALF_EVEN) -> str:
    context = Context(prec=6, rounding=rounding)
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


def print_json(data: dict[str, Any]) -> None:
    """Fractions become strings. Floats that are not finite become null, since JSON has no name for them."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, float) and not math.isfinite(value):
            return None
        return str(value) if isinstance(value, Fraction) else value

    sys.set_int_max_str_digits(0)  # an exact answer can be longer than Python prints by default
    print(json.dumps(plain(data)))
