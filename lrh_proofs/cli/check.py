"""`lrh check`: re-derive the claims and have the checker judge them."""

import argparse
import json
import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

from ..capacity.atlas.confirm import confirm
from ..catalogue.checking import Outcome, check, check_own
from ..catalogue.lookup import all_claims, claim
from ..catalogue.scripts import claims_in
from ..checker.errors import BadInput, Invalid
from ..checker.verdict import label


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids",
        nargs="*",
        metavar="ID",
        help="claims to check, or a FILE.py of your own; by default all the claims, and the atlas",
    )
    parser.add_argument("--deep", action="store_true", help="enumerate the atlas up to m = 32 and k = 6")
    parser.add_argument(
        "--write", action="store_true", help="renew the shipped certificates and the manifest"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print only failures and the count")


def _outcomes(args: argparse.Namespace) -> list[Outcome]:
    files = [Path(name) for name in dict.fromkeys(args.ids) if name.endswith(".py")]
    if files and args.write:
        raise BadInput("--write is for the shipped claims; `claim.save(path)` writes one of your own")
    named = list(dict.fromkeys(claim(name) for name in args.ids if not name.endswith(".py")))
    outcomes = check(named or all_claims(), args.write, not args.ids) if named or not files else []
    with redirect_stdout(sys.stderr):  # what a file prints is not the report
        return [*outcomes, *check_own(claims_in(files))]


def run(args: argparse.Namespace) -> int:
    outcomes, rows, labels = _outcomes(args), [], Counter[str]()
    for o in outcomes:
        assumed = sorted(o.verdict.assumed) if o.verdict else []
        rests_on = {"uses": o.entry["uses"], "facts": o.entry["facts"], "assumed": list(map(vars, assumed))}
        rows.append({"id": o.claim.id, "status": o.entry["status"], **rests_on, "reason": o.failure})
        labels[status := label(o.entry["status"], o.entry["facts"])] += 1
        if not o.verdict:
            print(f"FAILED {o.claim.id}: {o.failure}", file=sys.stderr)
        elif not (args.json or args.quiet):
            print(f"{status:<20}{o.claim.id:<31} {o.claim.title}")
            print("".join(f"    assuming {a}\n" for a in assumed if a.foreign), end="")
    failed = "failed" in labels
    lines = [f"{len(rows)} checked: " + ", ".join(f"{n} {status}" for status, n in labels.most_common())]
    cases = None
    if args.deep or not args.ids:
        try:
            cases = confirm(deep=args.deep)
            lines.append(f"atlas: {cases:,} cases (m, k, d) confirmed by enumeration")
        except Invalid as error:
            failed = True
            print(f"FAILED atlas: {error}", file=sys.stderr)
    print(json.dumps({"claims": rows, "atlas_cases": cases}, indent=1) if args.json else "\n".join(lines))
    return int(failed)
