"""`lrh verify`: the worst-case recovery error of given matrices, and what is behind it."""

import argparse
import csv
import io
import shlex
from dataclasses import asdict, replace
from pathlib import Path

from ..capacity.diagnosis import Diagnosis, diagnose
from ..checker.errors import BadInput, require
from ..recovery.arrays import as_problem, as_tolerance
from ..recovery.enumeration import exhaustive, exhaustive_thresholds, refuse_if_hopeless
from ..recovery.thresholds import Thresholds, thresholds
from ..storage import save_certificate, write_whole
from ..wording import between, few, shown
from . import explain
from .file_options import add_file_options, read_files
from .matrices import (
    against_best,
    as_cell,
    heading,
    named,
    number,
    print_json,
    sparsity,
    what_was_read,
)

Names = list[str] | None  # of the features


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("A", type=Path, help="the representation vectors (the decoder), or one file with both matrices")
    add("B", type=Path, nargs="?", help="the probes (the encoder); by default A")
    add("-k", required=True, help="features active at once")
    add("--eps", help="require an error strictly below this, such as 0.25 or 1/4")
    add(
        "--threshold",
        action="store_true",
        help="require thresholds that classify binary features (Theorem A.1)",
    )
    add("--exhaustive", action="store_true", help="also evaluate every input, as a check of the closed form")
    add("--per-feature", type=Path, metavar="FILE", help="write each feature's gain and errors as CSV")
    add("--certificate", type=Path, metavar="PATH", help="save a proof of the result, for `lrh audit`")
    add_file_options(parser)
    explain.add_arguments(parser)
    parser.epilog = "Example: lrh verify sae.safetensors -k 32 --eps 1/2"


def outputs(args: argparse.Namespace) -> list[Path | None]:
    return [args.per_feature, args.certificate, args.explain_certificate]


def verdict(found: Diagnosis, names: Names) -> list[str]:
    shape, worst, setting = found.shape, found.worst, f"ε = {shown(found.eps)} at k = {found.k}"
    outcome = "HOLDS" if found.meets[:, -1].all() else "FAILS"
    opening = f"Recovery {outcome} for {setting}."
    if worst.holds is None:
        opening = f"No --eps was given. For reference, recovery {outcome.lower()} for {setting}."
    lines = [opening]
    if shape and shape.fault:
        needed, enough = shape.neurons_needed, shape.neurons_enough
        allowed = f"k ≤ {shape.largest_k} at best" if shape.largest_k else "not even k = 1"
        lines += {
            "shape": [
                "The shape is at fault: no matrices with this m and d meet it.",
                f"  It needs d ≥ {needed:,} (d = {enough:,} is enough); this d allows {allowed}.",
            ],
            "matrices": [
                f"The matrices are at fault, not the shape: others meet it with d = {enough:,}.",
                "  `lrh probes` tells whether better probes would do.",
            ],
            "open": [
                "Whether the shape or the matrices are at fault is not known:",
                f"  it needs d ≥ {needed:,}, and the best construction here has d = {enough:,}.",
            ],
        }[shape.fault]
    error = between(worst.lower, worst.upper)
    if worst.holds is not None and worst.lower == found.eps:
        error += ", which equals ε; the inequality is strict"
    elif worst.lower == worst.upper and 0 < abs(worst.lower - found.eps) * 10**5 < found.eps:
        error += (
            f", {'below' if worst.lower < found.eps else 'above'} ε by {shown(abs(worst.lower - found.eps))}"
        )
    feature, support, signs = worst.witness.feature, worst.witness.support, worst.witness.signs
    active = [f"z[{j}] = {sign:+}{named(names, j)}" for j, sign in zip(support, signs, strict=True)]
    return [
        *lines,
        "",
        f"Worst-case error   {error}",
        f"  on feature {feature}{named(names, feature)}, at {few(active)}",
        f"Best for the shape {between(*found.best)}{' (B = 0)' * (found.best[0] == 1)}; "
        + against_best(worst.lower, worst.upper, found.best),
    ]


def share(count: int, m: int) -> str:
    """Only none is 0%, and only all is 100%."""
    return f"{count / m:.0%}" if count in (0, m) else f"{min(max(count / m, 0.001), 0.999):.1%}"


def details(found: Diagnosis, names: Names) -> list[str]:
    shares = zip(found.levels, found.meets.sum(axis=0).tolist(), strict=True)
    pairs = [f"⟨b_{i}, a_{j}⟩ = {value:.4g}{named(names, i, j)}" for i, j, value in found.pairs]
    typical = found.typical
    lines = [
        "Features within ε  " + ", ".join(f"k={k}: {share(count, found.m)}" for k, count in shares),
        f"Diagonal gains     {found.gains.min():.4g} to {found.gains.max():.4g} (ideally 1)"
        + (f"; {typical.dead:,} of them 0" if typical.dead else ""),
        f"Worst pairs        {', '.join(pairs) or 'none: no feature interferes with another'}",
    ]
    if typical.dead < found.m:
        lines += [
            f"Typical error      {typical.error:.3g}, against a floor of {typical.floor:.3g} for this shape",
            "  beyond the paper: root mean square on random inputs, with gains scaled to 1",
        ]
    if found.cosines:
        lines += ["", f"Cosines against Proposition 4.3, with γ = {found.gamma:.4g}"]
        titles = {
            "i": "least cos(a_i, b_i)",
            "ii": "largest |cos(a_i, a_j)|",
            "iii": "largest |cos(b_i, b_j)|",
        }
        for c in found.cosines:
            bound = f"{'≥' if c.part == 'i' else '≤'} {c.bound:.4g}{' (vacuous)' * c.vacuous}"
            lines.append(f"  {f'({c.part})':6}{titles[c.part]:25}{c.value:.4f} {bound}")
    return lines


def threshold_lines(found: Thresholds, m: int, names: Names) -> list[str]:
    margin = between(found.lower, found.upper)
    present, absent = (
        "{" + few([f"{j}{named(names, j)}" for j in active]) + "}" for active in (found.present, found.absent)
    )
    return [
        "",
        f"Thresholds (Theorem A.1) {'EXIST' if found.holds else 'DO NOT EXIST'} for these probes: "
        f"{found.separated:,} of {m:,} features have one.",
        f"  The least margin is {margin}: probe {found.feature}{named(names, found.feature)} "
        f"on {present} against {absent}.",
    ]


def per_feature_csv(found: Diagnosis, names: Names) -> str:
    levels = [f"{what}_k{k}" for what in ("error", "meets") for k in found.levels]
    rows: list[list[object]] = [["feature", "gain", "rival", "interference", *levels]]
    rows[0] += ["name", "rival_name"] if names else []
    columns = (found.gains, found.rivals, found.interference, found.errors, found.meets.astype(int))
    for i, (gain, rival, value, errors, meets) in enumerate(zip(*(c.tolist() for c in columns), strict=True)):
        labels = [as_cell(names[i]), as_cell(names[rival]) if value else ""] if names else []
        rows.append([i, gain, rival if value else "", value, *errors, *meets, *labels])
    text = io.StringIO()
    # Names are quoted, so that no other separator in one can start a cell.
    csv.writer(
        text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC if names else csv.QUOTE_MINIMAL
    ).writerows(rows)
    return text.getvalue()


def as_json(found: Diagnosis) -> dict[str, object]:
    counts = zip(found.levels, found.meets.sum(axis=0).tolist(), strict=True)
    return {
        "error": {"lower": found.worst.lower, "upper": found.worst.upper},
        "best": dict(zip(("lower", "upper"), found.best, strict=True)),
        "witness": asdict(found.worst.witness),
        "shape": found.shape and asdict(found.shape),
        "within_eps": [{"k": k, "eps": found.eps, "features": n, "share": n / found.m} for k, n in counts],
        "gains": {"least": float(found.gains.min()), "greatest": float(found.gains.max())},
        "worst_pairs": [{"probe": i, "feature": j, "interference": x} for i, j, x in found.pairs],
        "typical": asdict(found.typical),
        "gamma": found.gamma,
        "cosines": [asdict(cosine) for cosine in found.cosines],
    }


def run(args: argparse.Namespace) -> int:
    asked = sparsity(args.k)
    eps = None if args.eps is None else as_tolerance(number("--eps", args.eps))
    if args.explain_certificate and not args.explain:
        raise BadInput("--explain-certificate needs --explain")
    pair = read_files(args)
    A, B, k = as_problem(pair.A, pair.B, asked)
    m, names = A.shape[1], pair.names
    if args.exhaustive:
        for binary in {False, args.threshold}:
            refuse_if_hopeless(m, k, binary)
    data: dict[str, object] = {**what_was_read(pair), "k": asked, "eps": eps}
    closing: list[str] = []
    if args.explain:
        data["explain"], text = explain.report(A, B, k, eps, args)
        closing += ["", text]

    if args.certificate:
        from ..capacity.certify import certify_worst_case  # SymPy loads only for this

        save_certificate(args.certificate, certify_worst_case(A, B, k, eps, args.threshold))
        closing += ["", f"Wrote a certificate; check it with: lrh audit {shlex.quote(str(args.certificate))}"]

    found = diagnose(A, B, k, eps, progress=True)
    guarantees, extra = [] if eps is None else [found.worst.holds], []
    if args.exhaustive:
        counted = exhaustive(A, B, k, eps, progress=True)
        require(
            found.worst.lower <= counted.lower <= found.worst.upper, "enumeration contradicts the closed form"
        )
        found, data["exhaustive"] = replace(found, worst=counted), {"count": counted.count}
        extra += ["", f"Enumeration of all {counted.count:,} inputs (supports × signs, up to z → −z) agrees."]
    if args.threshold:
        margins = thresholds(A, B, k, progress=True)
        guarantees.append(margins.holds)
        extra += threshold_lines(margins, m, names)
        data["threshold"] = about_margins = {"holds": margins.holds, **asdict(margins)}
        if args.exhaustive:
            binary_inputs = exhaustive_thresholds(A, B, k, progress=True)
            require(
                margins.lower <= binary_inputs.lower <= margins.upper,
                "enumeration contradicts the closed form",
            )
            about_margins["count"] = binary_inputs.count
            extra.append(f"  Enumeration of all {binary_inputs.count:,} binary inputs agrees.")
    if args.per_feature:
        write_whole(args.per_feature, per_feature_csv(found, names).encode(errors="replace"))
        extra += ["", f"Wrote {args.per_feature}."]

    if args.json:
        print_json({**data, "holds": all(guarantees) if guarantees else None, **as_json(found)})
    else:
        remarks = ["No probes were given, so B = A."] * (B is A)
        remarks += [f"At most m features can be active, so k is {k}."] * (asked > m)
        body = [*verdict(found, names), *details(found, names), *extra, *closing]
        print(*heading(pair), *remarks, "", *body, sep="\n")
    return 0 if all(guarantees) else 1
