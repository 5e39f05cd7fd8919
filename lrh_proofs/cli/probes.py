"""`lrh probes`: the best probes for a given representation."""

import argparse
import math
import shlex
import sys
import time
from decimal import ROUND_CEILING
from fractions import Fraction
from pathlib import Path

from ..capacity.bounds import best_error
from ..recovery.files import holds_fractions, write_matrices
from ..recovery.probes import GAP, TIME_LIMIT, BestProbes, best_probes
from ..storage import save_certificate
from ..wording import between, decimal, shown
from .file_options import add_file_options, read_files
from .matrices import (
    against_best,
    heading,
    number,
    print_json,
    sparsity,
    what_was_read,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("A", type=Path, help="the representation vectors, or an autoencoder, whose decoder is used")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="B",
        help="save the probes: .npy, .npz, .safetensors, .csv or .txt",
    )
    add("-k", help="also give the least possible error with this many features active")
    add("--gap", default=str(GAP), help=f"relative width of the bracket to aim for (default {GAP})")
    add(
        "--time-limit",
        type=float,
        default=TIME_LIMIT,
        metavar="S",
        help=f"seconds for the whole run, or inf (default {TIME_LIMIT:g}); the bracket is always true",
    )
    add("--certificate", type=Path, metavar="PATH", help="save a proof of the bracket, for `lrh audit`")
    add_file_options(parser, "A")
    parser.epilog = "Example: lrh probes A.npy -o B.npy"


def outputs(args: argparse.Namespace) -> list[Path | None]:
    return [args.output, args.certificate]


def least_error(found: BestProbes, k: int) -> tuple[Fraction, Fraction]:
    return min(Fraction(1), k * found.lower), min(Fraction(1), k * found.upper * (not found.independent))


def report(found: BestProbes, k: int | None) -> list[str]:
    d, m = found.probes.shape
    if found.independent:
        rounding = f"; those found are off by {decimal(found.upper, ROUND_CEILING)}, from rounding" * bool(
            found.upper
        )
        return [f"α(A) is 0: the columns are independent, so some probes make no error at any k{rounding}."]
    lines = [
        f"α(A) is {between(found.lower, found.upper)}.",
        f"The best α of any {d:,} × {m:,} matrix is {between(*(least := best_error(m, d)))}; "
        f"{against_best(found.lower, found.upper, least)}.",
        "With k features active, no probes err by less than min(1, kα).",
    ]
    useful = min(m, math.ceil(1 / found.upper) - 1)
    if useful:
        lines.append(
            f"For k ≤ {useful}, the probes found err by at most k × {decimal(found.upper, ROUND_CEILING)}."
        )
    if found.lower:
        lines.append(f"For k ≥ {math.ceil(1 / found.lower)}, nothing beats B = 0, whose error is 1.")
    if k is not None:
        best = between(*least_error(found, k)) + (": nothing beats B = 0" if k * found.lower >= 1 else "")
        lines.append(f"At k = {k} the least possible error is {best}.")
    if found.seconds_needed:
        lines.append(
            "There was no time to form BᵀA, so the upper side rests on the vectors' lengths alone. "
            f"Forming it needs a --time-limit of about {found.seconds_needed:,}."
        )
    elif not found.converged:
        gap = f" of {shown(found.upper / found.lower - 1)}" if found.lower else ""
        lines.append(
            f"The search stopped with a relative gap{gap}, at its time limit or at the limit of float64."
        )
    return lines


def run(args: argparse.Namespace) -> int:
    began = time.monotonic()
    gap, k = number("--gap", args.gap), None if args.k is None else sparsity(args.k)
    floats = args.output is not None and not holds_fractions(args.output)
    pair = read_files(args)
    if args.certificate:
        from ..capacity import certify  # SymPy loads only for this

        certify.refuse_large_probes(pair.A)
    left = max(args.time_limit - (time.monotonic() - began), 0) if args.time_limit > 0 else args.time_limit
    found = best_probes(pair.A, gap, left, floats=floats, progress=True)
    sys.set_int_max_str_digits(0)  # a kernel vector's entries are determinants
    written = []
    if args.output:
        axis = args.features or "columns"  # as `lrh verify` will read it under the same options
        B = found.probes.T if axis == "rows" else found.probes
        write_matrices(args.output, {"B": B}, args.labels)
        written.append(f"Wrote B to {args.output}, {B.shape[0]} × {B.shape[1]} with features in {axis}.")
    if args.certificate:
        save_certificate(args.certificate, certify.certify_probes(pair.A, found))
        written.append(f"Wrote a certificate; check it with: lrh audit {shlex.quote(str(args.certificate))}")
    if not args.json:
        print(*heading(pair), "", *report(found, k), *written, sep="\n")
        return 0
    kernel = None
    if found.kernel is not None:
        support = found.kernel.nonzero()[0].tolist()
        values = [Fraction(x) for x in found.kernel[support]]
        kernel = {"support": support, "values": values, "distance": found.kernel_distance}
    alpha = {"lower": found.lower, "upper": found.upper}
    data = {
        **what_was_read(pair),
        "alpha": alpha,
        "converged": found.converged,
        "independent": found.independent,
    }
    data["best"] = dict(zip(alpha, best_error(*pair.A.shape[::-1]), strict=True))
    at_k = {} if k is None else {"k": k, "error": dict(zip(alpha, least_error(found, k), strict=True))}
    print_json({**data, **at_k, "kernel": kernel, "seconds_needed": found.seconds_needed})
    return 0
