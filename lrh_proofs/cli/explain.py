"""`lrh verify --explain`: the lower-bound argument, step by step, on the given matrices."""

import argparse
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from ..recovery.arrays import Array

if TYPE_CHECKING:
    from ..capacity.explanation import Explanation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the lower-bound proof, run on these matrices")
    group.add_argument(
        "--explain", action="store_true", help="follow it to an input that breaks recovery; needs --eps"
    )
    group.add_argument(
        "--explain-seconds",
        type=float,
        default=20,
        metavar="S",
        help="time to search for a maximum independent set (default 20)",
    )
    group.add_argument(
        "--explain-certificate", type=Path, metavar="PATH", help="with --explain, save that set's certificate"
    )


def as_json(run: "Explanation") -> dict[str, object]:
    found, breaking = run.independent, run.breaking
    return {
        "r": run.r,
        "hypotheses": [vars(hypothesis) for hypothesis in run.hypotheses],
        "failed": run.failed,
        "forecast": run.forecast and vars(run.forecast),
        "edges": run.graph.number_of_edges(),
        "independent_set": {
            "features": found.vertices,
            "lower": found.lower,
            "upper": found.upper,
            "maximum": found.lower if found.is_maximum else None,
            "cross_checked": found.cross_checked,
            "status": found.verdict.status,
        },
        "rank_bound": run.on_set and vars(run.on_set),
        "forced_edges": run.forced_edges,
        "feature": run.feature,
        "interferers": run.interferers,
        "witness": breaking and {**vars(breaking.witness), "step": breaking.step, "error": breaking.error},
    }


def report(
    A: Array, B: Array, k: int, eps: Fraction | None, args: argparse.Namespace
) -> tuple[dict[str, object], str]:
    """The explanation as data for JSON, with exact numbers still fractions, and as text."""
    from ..capacity.explain import explain  # networkx and the solver load only when they are asked for

    run = explain(A, B, k, eps, args.explain_seconds)
    if args.explain_certificate:
        run.independent.save(args.explain_certificate)
    return as_json(run), str(run)
