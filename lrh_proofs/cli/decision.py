"""`lrh bounds` with all four numbers, or with `--search`: a verdict, its matrices and its certificate."""

import argparse
import json
import shlex
from collections.abc import Callable
from pathlib import Path

from ..capacity.bounds import Bracket, best_error
from ..capacity.decision import Decision, decide, narrowed
from ..capacity.decision.verdicts import MOST_FEATURES, TIME_LIMIT
from ..checker.errors import BadInput
from ..storage import save_certificate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        f"with all of -m, -d and -k, or --search (it takes m ≤ {MOST_FEATURES})"
    ).add_argument
    add("--search", action="store_true", help="with -m and -k: look for matrices with fewer neurons")
    add("-o", "--output", type=Path, metavar="FILE", help="save A and B: .npz, .safetensors or text")
    add("--time-limit", type=float, metavar="S", help=f"seconds to search (default {TIME_LIMIT:g})")
    add("--seed", type=int, help="of the search (default 0)")


def refuse_options(args: argparse.Namespace) -> None:
    if any(value is not None for value in (args.output, args.time_limit, args.seed)):
        raise BadInput("-o, --time-limit and --seed need all of -m, -d and -k, or --search")


def save(answer: Decision, args: argparse.Namespace) -> dict[str, str]:
    """Whatever evidence the verdict has. All of it is made before any is written."""
    pair = answer.matrices() if args.output and answer.verdict == "possible" else None
    certificate = answer.certificate() if args.certificate and answer.by else None
    written = {}
    if pair:
        from ..recovery.files import write_matrices

        write_matrices(args.output, dict(zip("AB", pair, strict=True)))
        written["output"] = str(args.output)
    if certificate:
        save_certificate(args.certificate, certificate)
        written["certificate"] = str(args.certificate)
    return written


def run(
    args: argparse.Namespace, given: dict[str, int], as_json: Callable[[Bracket], dict[str, object]]
) -> int:
    if args.output:
        from ..recovery.files import holds_fractions

        holds_fractions(args.output, 2)
    seconds, seed = TIME_LIMIT if args.time_limit is None else args.time_limit, args.seed or 0
    if len(given) == 3:
        answer = decide(given["m"], given["d"], given["k"], args.eps, seconds, seed=seed, progress=True)
    elif given.keys() == {"m", "k"}:
        answer = narrowed(given["m"], given["k"], args.eps, seconds, seed=seed, progress=True)
    else:
        raise BadInput("--search needs -m and -k")
    written, by = save(answer, args), answer.by
    if args.json:
        data: dict[str, object] = {
            **given,
            "eps": str(answer.eps),
            "output": None,
            "certificate": None,
            **written,
        }
        if "d" in given:
            error = dict(
                zip(("lower", "upper"), map(str, best_error(answer.m, answer.d, answer.k)), strict=True)
            )
            why = by and {"claim": by.claim, "status": by.status, "reason": by.reason}
            data |= {"verdict": answer.verdict, "by": why, "neurons": as_json(answer.neurons), "error": error}
        else:
            data["d"] = as_json(answer.neurons)
        print(json.dumps(data))
        return 0
    title = f"Neurons needed, for m = {answer.m}, k = {answer.k} and error below {answer.eps}:"
    print(repr(answer) if "d" in given else f"{title}\n{answer.neurons!r}")
    file, proof = (shlex.quote(written.get(key, "")) for key in ("output", "certificate"))
    if "output" in written:
        print(f"Wrote A and B; check them with: lrh verify {file} -k {answer.k} --eps {answer.eps}")
    if "certificate" in written:
        print(f"Wrote a certificate; check it with: lrh audit {proof}")
    for key in ("output", "certificate"):
        if getattr(args, key) and key not in written:
            print(f"Did not write {getattr(args, key)}, since the answer is {answer.verdict}.")
    return 0
