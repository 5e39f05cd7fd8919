"""`lrh find`: the shipped claims that match some words."""

import argparse
import json

from ..catalogue.search import search
from ..checker.verdict import label


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="each must occur: rank, Turan, sqrt, 4.3")


def run(args: argparse.Namespace) -> int:
    found = search(" ".join(args.words))
    if args.json:
        print(json.dumps({"claims": [vars(match) for match in found]}, indent=1))
        return 0
    for match in found:
        print(f"{match.id} ({label(match.status, match.facts)}): {match.title}\n    {match.statement}")
    print(
        f"{len(found)} found; `lrh show ID` gives a claim's proof"
        if found
        else "no claim has all those words"
    )
    return 0
