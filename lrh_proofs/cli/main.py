"""The `lrh` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`.

One that writes files also has `outputs(args)`, their paths. It gets `--force`, and the paths are checked
before it runs.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from .. import __version__
from ..checker.errors import BadInput, exit_code
from ..storage import require_free, writing_as

COMMANDS = {
    "check": "re-derive and check the claims, or those in a file of your own",
    "show": "a claim's verdict, statement, steps and what it rests on",
    "find": "the claims whose id, title or statement has these words",
    "prove": "prove or refute an inequality",
    "audit": "check certificates; by default the shipped ones",
    "coq": "have Coq judge certificates; by default the shipped ones",
    "verify": "the worst-case recovery error of given matrices",
    "probes": "the best probes for a given representation",
    "bounds": "given two of m, d and k, bracket the third; given all, decide",
    "turan": "the fewest edges of a graph with no independent set of a given size",
    "atlas": "the certified table of small cases",
    "concepts": "the second paper's experiments on a language model",
    "book": "build the book",
    "lab": "open a copy of the book's chapters in JupyterLab",
}


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lrh",
        description="Checked proofs about the linear representation hypothesis.",
        epilog="Exit codes: 0 success, 1 a claim, certificate or guarantee failed, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"lrh-proofs {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, description=job)
        # Only the chosen command is imported, so that `--help` and `audit` start at once.
        if argv[:1] == [name]:
            module = import_module(f"{__package__}.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print only JSON on stdout")
            command.set_defaults(run=module.run, outputs=lambda _: [], force=False)
            if hasattr(module, "outputs"):
                command.add_argument(
                    "--force", action="store_true", help="replace files that this command did not write"
                )
                command.set_defaults(outputs=module.outputs)
    return parser.parse_args(argv)


def run(args: argparse.Namespace) -> int:
    """Exit 1 means that a guarantee failed, so the machine's limits must not end in a traceback."""
    try:
        with writing_as(f"lrh {args.command}", args.force):
            outputs = list(filter(None, args.outputs(args)))
            paths = [value for value in vars(args).values() if isinstance(value, Path)]
            require_free(outputs, inputs=[path for path in paths if not any(path is x for x in outputs)])
            return int(args.run(args))
    except MemoryError as error:
        raise BadInput("out of memory" + f": {error}" * bool(str(error))) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from None


def main(argv: list[str] | None = None) -> int:
    return exit_code(lambda: run(parse(sys.argv[1:] if argv is None else argv)))
