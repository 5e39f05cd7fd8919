"""`lrh turan`: the fewest edges of a graph with no independent set of a given size."""

import argparse
import json
from collections import Counter
from pathlib import Path

from ..graphs.export import export, files_of, turan_name
from ..graphs.turan import LARGEST, PLAIN_BY_DEFAULT, is_plain, turan, witness


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-n", type=int, required=True, help=f"vertices, at most {LARGEST}")
    parser.add_argument("-r", type=int, required=True, help="the size of independent set to rule out")
    parser.add_argument(
        "--encoding",
        choices=["plain", "chain"],
        help=f"plain (the default to n = {PLAIN_BY_DEFAULT}) assumes nothing; chain assumes relabelling",
    )
    parser.add_argument(
        "--certificate", type=Path, metavar="PATH", help="save it; a name in .gz is compressed"
    )
    parser.add_argument(
        "--export", type=Path, metavar="DIR", help="write the formulas and proofs as DIMACS and LRAT"
    )
    parser.add_argument(
        "--time-limit", type=float, default=60, metavar="SECONDS", help="for the solver (default 60)"
    )
    parser.epilog = "Example: lrh turan -n 100 -r 5 --certificate turan.json.gz"


def outputs(args: argparse.Namespace) -> list[Path | None]:
    plain = is_plain(args.n, args.r, args.encoding)
    sizes = [args.n] if plain else range(max(args.r, 1), min(args.n, LARGEST) + 1)
    names = [turan_name(n, args.r, plain) for n in sizes if args.export]
    return [args.certificate, *(path for name in names for path in files_of(name, args.export))]


def run(args: argparse.Namespace) -> int:
    result = turan(args.n, args.r, args.encoding, time_limit=args.time_limit, progress=True)
    if args.certificate:
        result.save(args.certificate)
    exported = export(result.certificate, args.export) if args.export else []
    cliques: list[int] = witness(result.n, result.r)["cliques"]
    assumed = sorted(result.verdict.assumed)
    encoding = result.certificate["kind"].removeprefix("turan-")
    if args.json:
        answer = {
            "n": result.n,
            "r": result.r,
            "min_edges": result.min_edges,
            "cliques": cliques,
            "encoding": encoding,
            "status": result.status,
            "proves": result.verdict.proves,
            "assumed": [vars(assumption) for assumption in assumed],
            "certificate": args.certificate and str(args.certificate),
            "exported": [str(path) for path in exported],
        }
        print(json.dumps(answer))
        return 0
    print(
        f"Fewest edges on {result.n} vertices with no independent set of size {result.r}: {result.min_edges}"
    )
    sizes = " and ".join(f"{count} of size {size}" for size, count in Counter(cliques).items())
    print(f"  attained by disjoint cliques: {sizes}")
    print(f"  status: {result.status}, by the {encoding} encoding")
    for assumption in assumed:
        print(f"  assumes {assumption.source}:\n    {assumption.statement}")
    if args.certificate:
        print(f"  certificate: {args.certificate} (check it with lrh audit)")
    if exported:
        print(f"  DIMACS and LRAT: {len(exported)} files in {args.export}")
    return 0
