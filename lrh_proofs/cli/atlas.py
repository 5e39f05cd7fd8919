"""`lrh atlas`: the certified table of α(m, d), one cell with its evidence, or a search for better cells."""

import argparse
import csv
import json
import re
import shlex
import sys
from fractions import Fraction
from itertools import groupby
from math import inf
from pathlib import Path

from ..capacity.atlas import Atlas, Cell, least_dimension
from ..capacity.atlas.forms import decimal
from ..capacity.atlas.report import evidence, record
from ..checker.errors import BadInput
from ..quantities import deadline_after, tolerance, whole
from ..storage import Json
from ..wording import few

Rows = list[Json]
SEARCH_OPTIONS = {"rounds": 1, "seed": 0, "jobs": 1}  # and the least value of each


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-m", help="features: a number, or a range such as 5-12")
    parser.add_argument("-d", help="neurons: a number or a range")
    parser.add_argument("-k", help="features active at once: prints the best error, or with --eps d(m, k, ε)")
    parser.add_argument("--eps", help="the error stays strictly below this, such as 0.25 or 1/4")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="save one cell's A and B: .npz, .safetensors or text",
    )
    parser.add_argument("--csv", action="store_true", help="print CSV")
    parser.add_argument("--dir", type=Path, help="a folder of your own results, laid over the shipped ones")
    group = parser.add_argument_group("search")
    group.add_argument("--search", action="store_true", help="look for better matrices in the chosen cells")
    group.add_argument(
        "--regenerate", action="store_true", help="make the shipped cells again from nothing, in --dir"
    )
    group.add_argument("--time-limit", type=float, metavar="S", help="of --regenerate (default: none)")
    group.add_argument("--rounds", help="batches of starts for each cell (default 32)")
    group.add_argument("--seed", help="default 0")
    group.add_argument("--jobs", help="local processes (default: one for each core)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    parser.epilog = (
        "Examples: lrh atlas -m 28 -d 7;  lrh atlas -k 2 --eps 1/2;  lrh atlas --search -m 33 -d 3-8"
    )


def outputs(args: argparse.Namespace) -> list[Path | None]:
    """A search checks its folder's index itself, before it starts."""
    return [args.output]


def _span(name: str, text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|–|\.\.|:)\s*([0-9]{1,9})\s*)?", text)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        raise BadInput(f"-{name} takes a positive number or a rising range such as 5-12, not {text[:40]!r}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _print_csv(rows: Rows) -> None:
    writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


def _for_csv(cell: Cell, k: int | None = None) -> Json:
    """Decimals, and a labelled closed form, because a spreadsheet reads 1/4 as a date."""
    form = cell.closed_form and f"alpha = {cell.closed_form}"
    sides = {"lower": decimal(cell.lower, False, 12), "upper": decimal(cell.upper, True, 12)}
    if k:
        lower, upper = cell.best_error(k)
        sides |= {"error_lower": decimal(lower, False, 12), "error_upper": decimal(upper, True, 12)}
    return record(cell) | sides | {"closed_form": form}


def _print_table(chosen: list[Cell]) -> None:
    print("lower ≤ α(m, d) ≤ upper. The best worst-case error with k active features is min(1, k·α).\n")
    print(f"{'m':>3} {'d':>3}  {'lower':11}  {'upper':11}  {'settled at':18}  {'status':17}  lower side by")
    for c in chosen:
        sides = f"{decimal(c.lower, False)}  {decimal(c.upper, True)}"
        form = c.closed_form or ("within 1e-9" if c.settled else "")
        print(f"{c.m:3} {c.d:3}  {sides}  {form:18}  {c.status:17}  {c.lower_reason}")
    print(f"\n{len(chosen)} cells, {sum(c.settled for c in chosen)} settled. For one: lrh atlas -m M -d D")


def _print_cell(c: Cell, sides: Json) -> None:
    print(c)
    print("The best worst-case error with k active features is min(1, k·α).")
    for side, reason in (("lower", c.lower_reason), ("upper", c.upper_reason)):
        print(f"\n{side.capitalize()} side, by {reason}: {sides[side]['status']}")
        print(f"  proves: {sides[side]['proves']}\n  cites:  {', '.join(sides[side]['cites'])}")
        print(f"  audit:  lrh audit {shlex.quote(sides[side]['path'])}")


def _best_error(cell: Cell, k: int) -> str:
    lower, upper = cell.best_error(k)
    if lower == upper:
        return "1, as for B = 0" if lower == 1 else str(lower)
    return f"between {decimal(lower, False)} and {decimal(upper, True)}"


def _save(cell: Cell, path: Path) -> str:
    from ..recovery.arrays import rounded
    from ..recovery.files import holds_fractions, write_matrices

    A, B = exact = cell.matrices()
    if not holds_fractions(path, 2):
        A, B = rounded(A), rounded(B)
    write_matrices(path, {"A": A, "B": B})
    kept = (exact[0] == A).all() and (exact[1] == B).all()
    how = "exactly" if kept else "rounded to float64 (a .txt or .csv keeps them exact)"
    return f"Wrote A and B, each {cell.d} × {cell.m}, to {path}, {how}."


def _print_dimensions(rows: Rows, k: int, eps: Fraction) -> None:
    print(f"The fewest neurons for m features, {k} active, with error below {eps}:\n\n  m  d(m, k, ε)")
    for row in rows:
        print(f"{row['m']:3}  {row['lower']}" + f" to {row['upper']}" * (row["lower"] != row["upper"]))


def _show(args: argparse.Namespace, atlas: Atlas, ms: range | None, ds: range | None) -> None:
    active = None if args.k is None else whole("k", args.k, 1)
    question = (active, tolerance(args.eps)) if active and args.eps is not None else None
    shapes = [(m, d) for m, d in atlas.shapes() if not ms or m in ms]
    row = [cell for m, d in shapes if (question or not ds or d in ds) and (cell := atlas.cell(m, d))]
    chosen = [cell for cell in row if not ds or cell.d in ds]
    if not chosen:
        raise BadInput(
            "the atlas has no such cell. It ships 1 ≤ d < m ≤ 32 (α is 0 for d ≥ m); "
            "add --search to go further, or use lrh bounds"
        )
    single = ms and ds and len(ms) == len(ds) == 1
    data: Json = {"cells": [record(cell) for cell in chosen]}
    if args.output and not single:
        raise BadInput("-o saves one cell: give one m and one d")
    saved = args.output and _save(chosen[0], args.output)
    if active:
        data["k"] = active
        for entry, cell in zip(data["cells"], chosen, strict=True):
            entry["error"] = dict(zip(("lower", "upper"), map(str, cell.best_error(active)), strict=True))
    if single and not args.csv:
        data["evidence"] = evidence(chosen[0])
    if question:
        k, eps = question
        brackets = ((m, least_dimension(list(group), k, eps)) for m, group in groupby(row, lambda c: c.m))
        data |= {"eps": str(eps), "d": [{"m": m, "lower": a, "upper": b} for m, (a, b) in brackets]}
        for entry, cell in zip(data["cells"], chosen, strict=True):
            entry["achievable"] = cell.achievable(k, eps)
    if args.json:
        print(json.dumps(data))
    elif args.csv:
        _print_csv(data["d"] if question else [_for_csv(cell, active) for cell in chosen])
    elif single:
        _print_cell(chosen[0], data["evidence"])
        if active:
            print(f"\nWith k = {active} the best worst-case error is {_best_error(chosen[0], active)}.")
        if question:
            answer = {True: "achievable", False: "impossible", None: "left open"}[
                chosen[0].achievable(k, eps)
            ]
            print(f"An error below {eps} with k = {k} is {answer}.")
    elif question:
        _print_dimensions(data["d"], k, eps)
    elif active:
        print(f"The best worst-case error with k = {active}:\n\n  m   d  error")
        print(*(f"{c.m:3} {c.d:3}  {_best_error(c, active)}" for c in chosen), sep="\n")
    else:
        _print_table(chosen)
    if saved:
        print(saved, file=sys.stderr if args.json or args.csv else sys.stdout)


def _search_options(args: argparse.Namespace) -> dict[str, int]:
    given = {n: whole(n, text, least) for n, least in SEARCH_OPTIONS.items() if (text := getattr(args, n))}
    if given.get("jobs", 1) > 1024:
        raise BadInput("--jobs is past the limit of 1,024")
    return given


def _regenerate(args: argparse.Namespace, ms: range | None, ds: range | None) -> int:
    from tqdm import tqdm

    from ..capacity.atlas.regenerate import regenerate

    if not args.dir or any((args.search, args.k, args.output, args.csv, args.rounds)):
        raise BadInput("--regenerate needs --dir, and takes no --search, -k, -o, --csv or --rounds")
    deadline = deadline_after(inf if args.time_limit is None else args.time_limit)
    shapes = [(m, d) for m, d in Atlas().shapes() if (not ms or m in ms) and (not ds or d in ds)]
    if not shapes:
        raise BadInput("no chosen cell is shipped: the atlas has 1 ≤ d < m ≤ 32")
    given, atlas = _search_options(args), Atlas(args.dir, shipped=False)
    with tqdm(total=len(shapes), desc="matched", unit=" cells", delay=0.5, miniters=0) as bar:
        for short in regenerate(
            atlas, shapes, deadline, given.get("seed", 0), given.get("jobs"), args.scheduler
        ):
            bar.update(len(shapes) - len(short) - bar.n)
    if args.json:
        print(json.dumps({"matched": len(shapes) - len(short), "of": len(shapes), "short": sorted(short)}))
    else:
        print(
            f"{len(shapes) - len(short)} of {len(shapes)} cells in {args.dir} match the shipped ones to 1e-7."
        )
        if short:
            print(f"Still short: {few([f'({m}, {d})' for m, d in sorted(short)])}. Run it again to go on.")
    return 1 if short else 0


def _search(args: argparse.Namespace, atlas: Atlas, ms: range | None, ds: range | None) -> None:
    from tqdm import tqdm

    from ..capacity.atlas.search import MOST_FEATURES, search

    given = _search_options(args)
    ms, ds = ms or range(2, 33), ds or range(1, MOST_FEATURES)
    if ms[-1] > MOST_FEATURES:
        raise BadInput(f"the search takes m ≤ {MOST_FEATURES}, not {ms[-1]}")
    shapes = [(m, d) for m in ms for d in range(ds[0], min(ds[-1] + 1, m))]
    if not shapes:
        raise BadInput("no chosen cell has d < m, and α is 0 for d ≥ m")
    outcomes = search(
        atlas, shapes, given.get("rounds", 32), given.get("seed", 0), given.get("jobs"), args.scheduler
    )
    improved = []
    for o in tqdm(outcomes, total=len(shapes), unit=" cells", delay=0.5):
        if o.after != o.before:
            improved.append([o.m, o.d])
            was = f"was {decimal(o.before, True, 12)}" if o.before else "new"
            note = ", with A ≠ B" * o.unequal
            tqdm.write(f"α({o.m}, {o.d}) ≤ {decimal(o.after, True, 12)} ({was}{note})", sys.stderr)
    chosen = [cell for shape in shapes if (cell := atlas.cell(*shape))]
    if args.json:
        print(json.dumps({"cells": [record(cell) for cell in chosen], "improved": sorted(improved)}))
    elif args.csv:
        _print_csv([_for_csv(cell) for cell in chosen])
    else:
        _print_table(chosen)
        print(f"{len(improved)} new or improved" + f", in {atlas.folders[-1].path}" * bool(improved))


def run(args: argparse.Namespace) -> int:
    if args.json and args.csv:
        raise BadInput("choose one of --json and --csv")
    if args.search and args.output:
        raise BadInput("--search writes to --dir; save a cell with -o afterwards")
    if args.k is None and args.eps is not None:
        raise BadInput("--eps needs -k, as in: lrh atlas -k 2 --eps 1/2")
    if args.search and args.k is not None:
        raise BadInput("--search takes no -k or --eps: the same matrices are best for every k")
    searching = args.search or args.regenerate
    if args.time_limit is not None and not args.regenerate:
        raise BadInput("--time-limit needs --regenerate; --rounds sets the length of a search")
    if not searching and any(getattr(args, name) is not None for name in [*SEARCH_OPTIONS, "scheduler"]):
        raise BadInput("--rounds, --seed, --jobs and --scheduler need --search")
    if args.dir and not args.dir.is_dir() and (args.dir.exists() or not searching):
        raise BadInput(f"{args.dir}: no such folder")
    if args.regenerate:
        return _regenerate(args, _span("m", args.m), _span("d", args.d))
    (_search if args.search else _show)(args, Atlas(args.dir), _span("m", args.m), _span("d", args.d))
    return 0
