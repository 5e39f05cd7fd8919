"""The audit command, shared by `lrh audit` and `python -m lrh_proofs.checker`."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from stat import S_ISDIR
from typing import Any

from .audit import ARCHIVE, SHIPPED, Auditor, archived, claim_id, read
from .errors import BadInput, Invalid, printable
from .verdict import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="certificates, or folders of them"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print only failures and the count")


def certificate_files(path: Path) -> list[Path]:
    try:
        if not S_ISDIR(path.stat().st_mode):
            return [path]
        found = [p for pattern in ("*.json", "*.json.gz") for p in path.rglob(pattern) if not p.is_dir()]
    except (OSError, RecursionError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', 'the folders nest too deep').lower()}") from None
    if files := sorted(p for p in found if p.name not in ("manifest.json", "index.json")):
        return files
    raise BadInput(f"{path}: the folder holds no certificates (.json or .json.gz)")


def entries(path: Path) -> list[tuple[str, Callable[[Auditor], Verdict]]]:
    """The name of each certificate in a file, and how to check it. Only an archive holds more than one."""
    with suppress(Invalid):
        if path.name == ARCHIVE and (retired := archived(read(path))) is not None:
            check = Auditor.check_archived
            return [(f"{path}#{d[:16]}", partial(check, digest=d, certificate=c)) for d, c in retired.items()]
    return [(str(path), partial(Auditor.check_file, path=path))]


def report(auditor: Auditor, path: str, check: Callable[[Auditor], Verdict]) -> dict[str, Any]:
    try:
        verdict = check(auditor)
    except (Invalid, MemoryError) as error:
        return {"path": path, "valid": False, "proves": None, "reason": str(error) or "out of memory"}
    return {
        "path": path,
        "valid": True,
        "proves": verdict.proves,
        "status": verdict.status,
        "claim": verdict.statement and claim_id(verdict.statement.digest),
        "facts": sorted(verdict.facts),
        "assumed": [vars(assumption) for assumption in sorted(verdict.assumed)],
    }


def run(args: argparse.Namespace) -> int:
    files = [file for path in args.paths or [SHIPPED] for file in certificate_files(path)]
    auditor, reports = Auditor(), []
    for file, check in (entry for path in files for entry in entries(path)):
        reports.append(entry := report(auditor, file, check))
        if not entry["valid"]:
            print(printable(f"FAILED {file}: {entry['reason']}"), file=sys.stderr)
        elif not (args.json or args.quiet):
            lines = [f"{entry['status']}  {file}", f"    {entry['proves']}"]
            lines += [f"    from the facts {', '.join(entry['facts'])}"] * bool(entry["facts"])
            lines += ["    assuming ({kind}: {source}) {statement}".format(**a) for a in entry["assumed"]]
            print("\n".join(map(printable, lines)))
    counts = Counter(entry.get("status", "FAILED") for entry in reports)
    summary = f"{len(reports)} audited: " + ", ".join(f"{n} {status}" for status, n in counts.most_common())
    print(json.dumps({"certificates": reports}, indent=1) if args.json else summary)
    return 1 if counts["FAILED"] else 0
