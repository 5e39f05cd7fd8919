"""`lrh concepts`: the second paper's four experiments on a language model."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from ..checker.errors import BadInput
from ..concepts import DEFAULT_MODEL, FIGURE_FILES, experiments
from ..concepts.experiments import GENDER, LANGUAGE, MIN_PAIRS, Results
from ..concepts.model import load
from ..concepts.pairs import read_concepts
from ..storage import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "model",
        nargs="?",
        default=DEFAULT_MODEL,
        metavar="MODEL",
        help="hub id or folder (default: %(default)s)",
    )
    add("--pairs", type=Path, metavar="FILE", help="your own pairs: CSV with the columns concept, from, to")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="for the figures and results (default: concepts-MODEL)",
    )
    add("--revision", help="a branch, tag or commit of the model on the hub (default: main)")
    add("--seed", type=int, default=0, help="of the random pairs (default: 0)")


def outputs(args: argparse.Namespace) -> list[Path]:
    return [_folder(args) / name for name in (*FIGURE_FILES, "results.json")]


def run(args: argparse.Namespace) -> int:
    if args.seed < 0:
        raise BadInput("--seed must not be negative")
    concepts = read_concepts(args.pairs) if args.pairs else None
    folder = _folder(args)
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    model = load(args.model, args.revision)
    print(f"Running the four experiments on {args.model}", file=sys.stderr)
    results = experiments.run(model, concepts, args.seed)

    # Imported only now: `load` has seen that matplotlib is there.
    from ..concepts.figures import write_figures

    write_whole(folder / "results.json", json.dumps(results, ensure_ascii=False).encode() + b"\n")
    write_figures(results, folder)
    if args.json:
        print(json.dumps({**results, "figures": [str(folder / name) for name in FIGURE_FILES]}))
    else:
        text = f"{report(results)}\n\nWrote {', '.join(FIGURE_FILES)} and results.json in {folder}"
        # A redirected stdout on Windows cannot encode the ⇒ in a concept's name.
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding))
    return 0


def _folder(args: argparse.Namespace) -> Path:
    """By default named for the inputs, so that a run on other inputs overwrites nothing."""
    parts = ["concepts", Path(args.model).name, args.pairs.stem if args.pairs else ""]
    return Path(args.output or re.sub(r"[^\w.-]", "_", "-".join(filter(None, parts))))


def report(results: Results) -> str:
    """The table of concepts, then a few lines for each experiment."""
    revision = f" at revision {results['revision']}" if results["revision"] else ""
    heading = (
        f"{results['model']}{revision}\n{results['vocabulary']:,} tokens in {results['dimension']} dimensions"
    )
    return "\n".join([heading, "", *_table(results), "", *_findings(results)])


def _table(results: Results) -> list[str]:
    rows = results["concepts"]
    name, family = (max(7, *(len(row[key]) for row in rows)) for key in ("name", "family"))
    lines = [f"{'concept':{name}}  {'family':{family}}  pairs  dropped    AUC  steering"]
    for row in rows:
        scores = "too few" if row["auc"] is None else f"{row['auc']:.3f}  {_times(row['steering_ratio']):>8}"
        lines.append(
            f"{row['name']:{name}}  {row['family']:{family}}  {row['pairs']:5}  {row['dropped']:7}  {scores}"
        )
    total = results["pairs"] + results["dropped"]
    lines.append(f"Dropped {results['dropped']} of {total} pairs for not being two single tokens.")
    if any(row["auc"] is None for row in rows):
        lines.append(f"A score needs {MIN_PAIRS} pairs, each sharing no word with some other pair.")
    return lines


def _findings(results: Results) -> list[str]:
    controls, cosine, probe, steering = (results[key] for key in ("controls", "cosine", "probe", "steering"))
    lines = [
        f"1. Pairs against random pairs, leave-one-out: median AUC {_number(results['median_auc'])}",
        f"   random 'concepts': {controls['random_auc']:.3f}"
        f" ({controls['random_auc_in_sample']:.3f} without leave-one-out)",
        f"   the same words, wrongly paired: {_number(controls['mismatched_auc'])}",
        f"   cosine between pairs of a concept: {_number(results['median_pair_cosine'])} (1 is parallel)",
        f"2. Mean cosine size between families: Euclidean {_number(cosine['euclidean'])},"
        f" causal {_number(cosine['causal'])}",
        "   between random 'concepts': Euclidean {euclidean:.3f}, causal {causal:.3f}".format(
            **controls["random_cosine"]
        ),
        f"3. Probe {LANGUAGE} on French and Spanish contexts: AUC {_number(probe['auc'])}",
    ]
    if off_target := probe["off_target_auc"]:
        furthest = max(off_target, key=lambda name: abs(off_target[name] - 0.5))
        lines.append(
            f"   off target (0.5 is chance): {GENDER} {_number(off_target.get(GENDER))};"
            f" at worst {furthest} {off_target[furthest]:.3f}"
        )
    lines.append(
        f"4. Steering, own pairs against unrelated: median {_times(results['median_steering_ratio'])}"
    )
    if steering:
        lines += [
            f"   {GENDER} at c = {steering['c']}: log queen/king {steering['target']:+.2f},"
            f" log King/king {steering['off_target']:+.2f}, ratio {_times(steering['ratio'])}",
            f"   along the plain direction, with no inverse covariance: {_times(steering['plain_ratio'])}",
        ]
    return lines


def _number(value: float | None) -> str:
    return "none" if value is None else f"{value:.3f}"


def _times(value: float | None) -> str:
    return "none" if value is None else f"{value:.1f}x"
