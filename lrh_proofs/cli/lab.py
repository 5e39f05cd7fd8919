"""`lrh lab`: the chapters, live."""

import argparse
import json
import os
import sys
from pathlib import Path

from ..publish.build import NEEDS, require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("lrh-chapters"),
        metavar="DIR",
        help="default: %(default)s",
    )
    parser.add_argument("--copy-only", action="store_true", help="write the notebooks, and start nothing")


def run(args: argparse.Namespace) -> int:
    starts = not (args.copy_only or args.json)
    require_extra("lab", ["jupyterlab"] * starts + NEEDS)
    from ..publish.lab import copy_chapters

    notebooks = copy_chapters(args.folder)
    report = {"folder": str(args.folder.resolve()), "notebooks": [path.name for path in notebooks]}
    print(
        json.dumps(report) if args.json else f"{len(notebooks)} chapters are in {report['folder']}",
        flush=True,
    )
    if starts:
        os.chdir(args.folder)
        os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # so that the cells run in this Python
        os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", notebooks[0].name])
    return 0
