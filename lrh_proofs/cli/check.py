"""`lrh check`: re-derive the claims and have the checker judge them."""

import argparse
import json
import sys
from collections import Counter

from ..capacity.atlas.confirm import confirm
from ..catalogue.checking import check
from ..catalogue.lookup import all_claims, claim
from ..checker.errors import Invalid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="claims to check; by default all, and the atlas")
    parser.add_argument("--deep", action="store_true", help="enumerate the atlas up to m = 32 and k = 6")
    parser.add_argument(
        "--write", action="store_true", help="renew the shipped certificates and the manifest"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print only failures and the count")


def run(args: argparse.Namespace) -> int:
    claims = list(dict.fromkeys(map(claim, args.ids))) or all_claims()
    outcomes = check(claims, write=args.write, everything=not args.ids)
    rows = [
        {"id": o.claim.id, **{key: o.entry[key] for key in ("status", "uses", "facts")}, "reason": o.failure}
        for o in outcomes
    ]
    for outcome in outcomes:
        if outcome.failure:
            print(f"FAILED {outcome.claim.id}: {outcome.failure}", file=sys.stderr)
        elif not (args.json or args.quiet):
            print(f"{outcome.entry['status']:<18}{outcome.claim.id:<32}{outcome.claim.title}")
    failed = any(outcome.failure for outcome in outcomes)
    counts = Counter(row["status"] for row in rows).most_common()
    lines = [f"{len(rows)} checked: " + ", ".join(f"{n} {status}" for status, n in counts)]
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
