"""`lrh prove`: prove or refute a statement that is typed in the shell."""

import argparse
import json
from collections import Counter
from pathlib import Path

from sympy import Symbol

from ..algebra.prove import prove
from ..algebra.text import parse
from ..catalogue.lookup import claim
from ..checker.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("goal", help="a formula, which is parsed and never run")
    for option, metavar, job in (
        ("--given", "FORMULA", "a hypothesis"),
        ("--using", "ID", "a claim that the proof may cite"),
        ("--hint", "EXPRESSION", "something whose square may help"),
    ):
        parser.add_argument(
            option, action="append", default=[], metavar=metavar, help=f"{job}; may be repeated"
        )
    parser.add_argument(
        "--time-limit", type=float, default=10, metavar="SECONDS", help="of CPU time (default 10)"
    )
    parser.add_argument(
        "--certificate", type=Path, metavar="PATH", help="save it; a name in .gz is compressed"
    )
    parser.epilog = 'Example: lrh prove "ln(1 + x) >= x - x^2/2" --given "x >= 0"'


def outputs(args: argparse.Namespace) -> list[Path | None]:
    return [args.certificate]


def run(args: argparse.Namespace) -> int:
    goal, given, hints = parse(args.goal), list(map(parse, args.given)), list(map(parse, args.hint))
    names = Counter(symbol.name for symbol in set().union(*(f.atoms(Symbol) for f in (goal, *given, *hints))))
    if twice := sorted(name for name, count in names.items() if count > 1):
        raise BadInput(f"{twice[0]} is used both with an index and without one, or as a vector and a number")
    answer = prove(goal, given, hints, args.time_limit, [claim(id) for id in args.using])
    saved = args.certificate if answer.certificate else None
    if saved:
        answer.save(saved)
    if args.json:
        values = answer.counterexample
        fields = {
            name: getattr(answer, name)
            for name in ("status", "statement", "reason", "notes", "contradictory")
        }
        fields["counterexample"] = None if values is None else {str(v): str(x) for v, x in values.items()}
        print(json.dumps(fields | {"certificate": saved and str(saved)}))
    else:
        print(answer)
        if args.certificate:
            print(f"Wrote {saved}." if saved else "There is no certificate to write.")
    return 0 if answer.status not in ("refuted", "undecided") else 1
