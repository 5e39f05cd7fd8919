"""`lrh bounds`: given two of m, d and k, bracket the third. `decision` takes all three, and the search."""

import argparse
import json
from math import inf
from pathlib import Path

from ..capacity.bounds import Bracket, Side, features, neurons, sparsity
from ..capacity.bounds.quantities import readable, scientific
from ..checker.errors import BadInput
from ..quantities import tolerance, whole
from . import decision

QUESTIONS = {
    "d": (neurons, "Neurons needed"),
    "m": (features, "Features that fit"),
    "k": (sparsity, "Features that may be active at once"),
}
LONGEST_INTEGER = 10**4000  # Python's own JSON reader refuses integers of more than 4,300 digits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-m", help="features, such as 24576, 1e6 or 2^20")
    parser.add_argument("-d", help="neurons")
    parser.add_argument("-k", help="features active at once")
    parser.add_argument(
        "--eps", required=True, help="the error stays strictly below this, such as 0.25 or 1/4"
    )
    parser.add_argument("--certificate", type=Path, metavar="PATH", help="save a proof, for `lrh audit`")
    decision.add_arguments(parser)
    parser.epilog = (
        "Examples: lrh bounds -m 1e6 -k 10 --eps 1/4;  lrh bounds -m 100 -d 15 -k 2 --eps 1/2 -o pair.npz"
    )


def outputs(args: argparse.Namespace) -> list[Path | None]:
    return [args.output, args.certificate]


def _number(value: int | float, up: bool) -> int | float | str | None:
    if value == inf:
        return None
    return value if value < LONGEST_INTEGER else scientific(int(value), up, 20)


def _as_json(bracket: Bracket) -> dict[str, object]:
    def why(side: Side) -> dict[str, str | None]:
        return {"claim": side.claim, "status": side.status, "reason": side.reason}

    return {
        "lower": _number(bracket.lower, up=False),
        "upper": _number(bracket.upper, up=True),
        "unlimited": bracket.lower == inf,
        "lower_by": why(bracket.below),
        "upper_by": why(bracket.above),
    }


def run(args: argparse.Namespace) -> int:
    given = {n: whole(n, text, int(n != "d")) for n in "mdk" if (text := getattr(args, n)) is not None}
    if len(given) == 3 or args.search:
        return decision.run(args, given, _as_json)
    decision.refuse_options(args)
    if len(given) != 2:
        raise BadInput("give two or all of -m, -d and -k, as in: lrh bounds -m 1e6 -k 10 --eps 1/4")
    (asked,) = QUESTIONS.keys() - given.keys()
    answer, title = QUESTIONS[asked]
    eps = tolerance(args.eps)
    first, second = given.values()
    best, paper = answer(first, second, eps, "best"), answer(first, second, eps, "paper")
    if args.json:
        print(json.dumps({**given, "eps": str(eps), asked: _as_json(best), "paper": _as_json(paper)}))
        return 0
    setting = ", ".join(f"{name} = {readable(value)}" for name, value in given.items())
    print(f"{title}, for {setting} and error below {eps}:", best, sep="\n")
    print(f"\nBy the paper's own routes: {paper!r}")
    return 0
