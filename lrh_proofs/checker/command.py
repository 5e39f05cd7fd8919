"""The audit command, shared by `lrh audit` and `python -m lrh_proofs.checker`."""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

from . import audit
from .batch import Batch, Source, certificate_files
from .errors import BadInput, printable
from .reading import Json
from .verdict import Assumption, Verdict, label


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="certificates, or folders of them")
    add("-q", "--quiet", action="store_true", help="print only failures, foreign assumptions and the count")
    add("--allow", action="append", default=[], metavar="HASH", help="accept the assumption with this hash")
    add("--allow-assumptions", action="store_true", help="accept every assumption, whoever made it")


def report(source: Source, verdict: Verdict | str) -> Json:
    if isinstance(verdict, str):
        return {"path": str(source), "valid": False, "proves": None, "reason": verdict}
    return {
        "path": str(source),
        "valid": True,
        "proves": verdict.proves,
        "status": verdict.status,
        "grounds": verdict.grounds,
        "claim": verdict.digest and audit.claim_id(verdict.digest),
        "facts": sorted(verdict.facts),
        "assumed": [vars(a) | {"foreign": a.foreign} for a in sorted(verdict.assumed)],
    }


def run(args: argparse.Namespace, batch: type[Batch] = Batch) -> int:
    if not all(re.fullmatch("[0-9a-f]{32,64}", digest) for digest in args.allow):
        raise BadInput("--allow takes the hash of an assumption as the audit prints it: 32 to 64 digits")

    def refused(a: Assumption) -> bool:
        return a.foreign and not (args.allow_assumptions or a.hash.startswith(tuple(args.allow)))

    files = [file for path in args.paths or [audit.SHIPPED] for file in certificate_files(path)]
    reports, counts, doubtful = [], Counter[str](), 0
    for source, verdict in batch(files).verdicts():
        reports.append(report(source, verdict))
        counts["FAILED" if isinstance(verdict, str) else label(verdict.status, verdict.facts)] += 1
        if isinstance(verdict, str):
            print(printable(f"FAILED {source}: {verdict}"), file=sys.stderr)
            continue
        if not (args.json or args.quiet):
            lines = [f"{label(verdict.status, verdict.facts)}  {source}", f"    {verdict.proves}"]
            lines += [f"    from the facts {', '.join(sorted(verdict.facts))}"] * bool(verdict.facts)
            lines += [f"    assuming {assumption}" for assumption in sorted(verdict.assumed)]
            print("\n".join(map(printable, lines)))
        foreign = list(filter(refused, sorted(verdict.assumed)))
        doubtful += bool(foreign)
        for a in foreign:
            advice = f"which is not an assumption of this project; --allow {a.hash[:32]} accepts it"
            print(printable(f"FOREIGN {source}: it assumes {a}, {advice}"), file=sys.stderr)
    summary = f"{len(reports)} audited: " + ", ".join(f"{n} {status}" for status, n in counts.most_common())
    summary += f"; {doubtful} with a foreign assumption" * bool(doubtful)
    print(json.dumps({"certificates": reports}, indent=1) if args.json else summary)
    return 1 if counts["FAILED"] or doubtful else 0
