"""`lrh bounds`: given two of m, d and k, bracket the third. `decision` takes all three, and the search."""

import argparse
import json
import shlex
from math import inf
from pathlib import Path

from ..capacity.bounds import Bracket, Side, features, neurons, sparsity
from ..capacity.bounds.quantities import readable, scientific
from ..checker.errors import BadInput
from ..quantities import tolerance, whole
from ..storage import save_certificate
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
    is_cited = "cited" in (best.below.status, best.above.status)
    proved = answer(first, second, eps, "proved") if is_cited else best
    if (proved.lower, proved.upper) == (best.lower, best.upper):
        best = proved
    if args.certificate:
        from ..capacity.bounds.certificates import certificate

        save_certificate(args.certificate, certificate(proved, first, second, eps))
    if args.json:
        brackets = {asked: _as_json(best), "proved": _as_json(proved), "paper": _as_json(paper)}
        ends = {end: brackets["proved"][end] for end in ("lower", "upper")}
        written = {"certified": ends, "certificate": str(args.certificate)} if args.certificate else {}
        print(json.dumps({**given, "eps": str(eps), **brackets, **written}))
        return 0
    setting = ", ".join(f"{name} = {readable(value)}" for name, value in given.items())
    print(f"{title}, for {setting} and error below {eps}:", best, sep="\n")
    if proved is not best:
        print(f"\nWith no cited code: {proved!r}")
    print(f"\nBy the paper's own routes: {paper!r}")
    if args.certificate:
        path = shlex.quote(str(args.certificate))
        print(f"\nWrote a certificate that {proved.span}; check it with: lrh audit {path}")
    return 0
