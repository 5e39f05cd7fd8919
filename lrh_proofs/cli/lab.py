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
    parser.add_argument("--port", type=int, help="passed to JupyterLab")
    for option in "--no-browser", "--allow-root":
        parser.add_argument(
            option,
            dest="passed",
            action="append_const",
            const=option,
            default=[],
            help="passed to JupyterLab",
        )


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
        options = args.passed + [f"--port={args.port}"] * (args.port is not None)
        os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", notebooks[0].name, *options])
    return 0
