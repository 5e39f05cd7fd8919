"""What `lrh audit` adds for certificates about matrices: their meaning in words, and `--matrices`.

It reads the checker's verdicts and changes none. The words and the comparison are outside the trusted base.
"""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from pathlib import Path

from ..capacity.meaning import Finding, findings
from ..checker import audit, command, proof
from ..checker.batch import Batch, Source
from ..checker.errors import BadInput, Invalid, printable, require
from ..checker.verdict import Verdict
from .file_options import OPTIONS, add_file_options, read_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--matrices",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="A, or A and B: also check that it is about these",
    )
    add_file_options(parser)


def found_in(batch: Batch, source: Source, verdict: Verdict) -> list[Finding]:
    if not any(word in verdict.proves for word in ("Recovers", "Achievable", "Classifies")):
        return []
    with audit.allowance():
        stated = proof.statement(batch.read(source))
    require(stated.digest == verdict.digest, f"{source} changed during the audit")
    return findings(stated)


def run(args: argparse.Namespace, plain: type[Batch]) -> int:
    pair = None
    if args.matrices:
        if len(args.matrices) > 2 or not args.paths:
            raise BadInput("write the certificate first, as in: lrh audit CERTIFICATE --matrices A [B]")
        args.A, args.B = [*args.matrices, None][:2]
        pair = read_files(args)
    elif any(getattr(args, name) for name in OPTIONS):
        raise BadInput("the options for reading files need --matrices")
    added: list[dict[str, object]] = []
    printing = not (args.json or args.quiet)

    def compare(batch: Batch, source: Source, found: list[Finding]) -> dict[str, object]:
        from ..capacity.matching import require_about  # numpy loads only for this

        assert pair
        try:
            with audit.allowance():
                terms = proof.read_terms(batch.read(source).get("terms")) if found else []
                tables = [term for term in terms if term.op == "table" and term.sort == 2]
                reason = require_about(found, tables, pair.A, pair.B if "B" in pair.sources else None)
        except Invalid as error:
            print(printable(f"MISMATCH {source}: {error}"), file=sys.stderr)
            return {"match": False, "reason": str(error)}
        if printing:
            print(f"    It is about these matrices. {reason}")
        return {"match": True, "reason": reason}

    def verdicts(batch: Batch) -> Iterator[tuple[Source, Verdict | str]]:
        for source, verdict in plain.verdicts(batch):
            yield source, verdict  # the command prints its own lines before this goes on
            added.append({})
            if isinstance(verdict, str) or not args.paths or (args.quiet and not (pair or args.json)):
                continue
            found = found_in(batch, source, verdict)
            words = ["On its assumptions: " * bool(verdict.assumed) + str(finding) for finding in found]
            if printing and words:
                print(*(f"    {line}" for line in words), sep="\n")
            added[-1] = {"words": words} | ({"matrices": compare(batch, source, found)} if pair else {})

    if pair and printing:
        print(pair)
    with redirect_stdout(output := io.StringIO()) if args.json else nullcontext():
        code = command.run(args, type("Telling", (plain,), {"verdicts": verdicts}))
    if args.json:
        reports = json.loads(output.getvalue())
        for report, more in zip(reports["certificates"], added, strict=True):
            report |= more
        print(json.dumps(reports, indent=1))
    matches = (more.get("matrices") for more in added)
    return 1 if any(isinstance(match, dict) and not match["match"] for match in matches) else code
