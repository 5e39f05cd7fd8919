"""`lrh turan`: the fewest edges of a graph with no independent set of a given size."""

import argparse
import json
from collections import Counter
from pathlib import Path

from ..checker.graphs import VERTICES
from ..graphs.exact import THEOREM
from ..graphs.export import export, files_of, turan_name
from ..graphs.turan import ENCODINGS, LARGEST, LISTED, PLAIN_BY_DEFAULT, chosen_encoding, turan
from ..quantities import whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-n", required=True, help="vertices, as in 40 or 1e9")
    parser.add_argument("-r", required=True, help="the size of independent set to rule out")
    parser.add_argument(
        "--encoding",
        choices=ENCODINGS,
        help=f"theorem serves any size; plain (the default to n = {PLAIN_BY_DEFAULT}) is a SAT proof; "
        f"chain is one up to n = {LARGEST} that assumes relabelling",
    )
    parser.add_argument(
        "--certificate", type=Path, metavar="PATH", help="save it; a name in .gz is compressed"
    )
    parser.add_argument(
        "--export", type=Path, metavar="DIR", help="prove it by SAT, and write DIMACS and LRAT"
    )
    parser.add_argument(
        "--time-limit", type=float, default=60, metavar="SECONDS", help="for the solver (default 60)"
    )
    parser.epilog = "Example: lrh turan -n 1e6 -r 5 --certificate turan.json.gz"


def question(args: argparse.Namespace) -> tuple[int, int, str]:
    n, r = whole("n", args.n, 1), whole("r", args.r, 2)
    return n, r, chosen_encoding(n, r, args.encoding, needs_sat=bool(args.export))


def outputs(args: argparse.Namespace) -> list[Path | None]:
    n, r, encoding = question(args)
    sizes = [n] if encoding == "plain" else range(r, min(n, LARGEST) + 1)
    names = [
        turan_name(size, r, encoding == "plain") for size in sizes if args.export and max(size, r) <= VERTICES
    ]
    return [args.certificate, *(path for name in names for path in files_of(name, args.export))]


def run(args: argparse.Namespace) -> int:
    result = turan(*question(args), time_limit=args.time_limit, progress=True)
    if args.certificate:
        result.save(args.certificate)
    exported = export(result.certificate, args.export) if args.export else []
    cliques = Counter(result.cliques)
    assumed = sorted(result.verdict.assumed)
    if args.json:
        answer = {
            "n": result.n,
            "r": result.r,
            "min_edges": result.min_edges,
            "cliques": list(cliques.elements()) if cliques.total() <= LISTED else None,
            "clique_sizes": [{"size": size, "count": count} for size, count in cliques.items()],
            "encoding": result.encoding,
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
    sizes = " and ".join(f"{count} of size {size}" for size, count in cliques.items())
    print(f"  attained by disjoint cliques: {sizes}")
    way = (
        f"Turán's theorem [{THEOREM}]" if result.encoding == "theorem" else f"the {result.encoding} encoding"
    )
    print(f"  status: {result.status}, by {way}")
    for assumption in assumed:
        print(f"  assumes {assumption.source}:\n    {assumption.statement}")
    if args.certificate:
        print(f"  certificate: {args.certificate} (check it with lrh audit)")
    if exported:
        print(f"  DIMACS and LRAT: {len(exported)} files in {args.export}")
    return 0
