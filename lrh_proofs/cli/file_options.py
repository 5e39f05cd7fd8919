"""The options that say how to read matrix files. Declaring them imports no numpy."""

import argparse
from typing import TYPE_CHECKING

from ..storage import require_free

if TYPE_CHECKING:
    from ..recovery.files import Pair

OPTIONS = ("features", "labels", "a_tensor", "b_tensor", "a_features", "b_features")


def add_file_options(parser: argparse.ArgumentParser, roles: str = "AB") -> None:
    add = parser.add_argument_group(
        "reading files (.npy, .npz, .safetensors, text or an SAE's folder)"
    ).add_argument
    axes = ["rows", "columns"]
    add("--features", choices=axes, help="where the matrices have their features (default columns)")
    for role in roles:
        add(f"--{role.lower()}-tensor", metavar="NAME", help=f"the tensor to take as {role}")
        add(f"--{role.lower()}-features", choices=axes, help=f"where {role} has its features")
    add(
        "--labels",
        choices=["none", "header", "index", "both"],
        help="whether a text has a header row or an index column",
    )
    parser.set_defaults(B=None, b_tensor=None, b_features=None)


def read_files(args: argparse.Namespace) -> "Pair":
    from ..recovery.files import read_pair

    pair = read_pair(args.A, args.B, **{name: getattr(args, name) for name in OPTIONS})
    # Only now is it known which file of a folder is the input.
    require_free(filter(None, args.outputs(args)), inputs=[source.path for source in pair.sources.values()])
    return pair
