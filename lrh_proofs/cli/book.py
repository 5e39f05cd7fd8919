"""`lrh book`: build the book."""

import argparse
import json
from pathlib import Path

from ..publish.build import build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("book/_build/html"),
        metavar="DIR",
        help="default: %(default)s",
    )


def outputs(args: argparse.Namespace) -> list[Path]:
    """The build checks its folder itself, before it starts."""
    return []


def run(args: argparse.Namespace) -> int:
    first_page = build(args.output).resolve()
    print(json.dumps({"index": str(first_page)}) if args.json else f"Open {first_page.as_uri()}")
    return 0
