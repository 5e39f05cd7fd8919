"""What `lrh verify` and `lrh probes` share: options for matrix files, and printing exact numbers."""

import argparse
import json
import math
import sys
from collections.abc import Mapping
from fractions import Fraction

from ..checker.errors import BadInput
from ..recovery.files import LABELS, Pair, parse_number, read_pair
from ..storage import require_free

OUTSIDE_THE_MODEL = "An autoencoder's biases and activation are outside this linear model, and are ignored."


def add_file_options(parser: argparse.ArgumentParser, roles: str = "AB") -> None:
    add = parser.add_argument_group(
        "reading files (.npy, .npz, .safetensors, text or an SAE's folder)"
    ).add_argument
    axes = ["rows", "columns"]
    add("--features", choices=axes, help="where the matrices have their features (default columns)")
    for role in roles:
        add(f"--{role.lower()}-tensor", metavar="NAME", help=f"the tensor to take as {role}")
        add(f"--{role.lower()}-features", choices=axes, help=f"where {role} has its features")
    add("--labels", choices=LABELS, help="whether a text has a header row or an index column")
    parser.set_defaults(B=None, b_tensor=None, b_features=None)


def read_files(args: argparse.Namespace) -> Pair:
    options = ("features", "labels", "a_tensor", "b_tensor", "a_features", "b_features")
    pair = read_pair(args.A, args.B, **{name: getattr(args, name) for name in options})
    # Only now is it known which file of a folder is the input.
    require_free(filter(None, args.outputs(args)), inputs=[source.path for source in pair.sources.values()])
    return pair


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
