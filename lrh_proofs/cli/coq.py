"""`lrh coq`: write certificates as a Coq project, and have Coq judge them."""

import argparse
import json
import os
import shlex
import shutil
import sys
from pathlib import Path

from tqdm import tqdm

from ..checker.audit import SHIPPED, claim_id, claim_path
from ..checker.batch import certificate_files
from ..checker.errors import BadInput, printable
from ..coq import record, running
from ..coq.project import STATED, Project, path_of
from ..coq.running import Outcome
from ..coq.theorems import Theorem
from ..storage import require_free_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="certificates, or folders of them; by default the shipped ones",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="where to write the project"
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=int,
        default=os.cpu_count() or 1,
        metavar="N",
        help="files to compile at once; by default one for each core",
    )
    parser.add_argument(
        "--timeout",
        type=int,
        default=600,
        metavar="SECONDS",
        help="for one certificate; default: %(default)s",
    )
    parser.add_argument(
        "--record",
        action="store_true",
        help="renew the ten statements, and the book's record of what Coq accepted",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print only refusals and the count")


def outputs(args: argparse.Namespace) -> list[Path]:
    """The names of the files are not known yet, so `run` checks the folder."""
    return []


def _report(theorem: Theorem, outcome: Outcome) -> dict[str, object]:
    return {
        "name": theorem.name,
        "accepted": outcome.accepted,
        "axioms": outcome.axioms,
        "hypotheses": [h.source for h in theorem.hypotheses.values()],
        "statement": theorem.statement or None,
        "hash": theorem.digest or None,
        "claim": claim_id(theorem.digest),
        "path": theorem.origin,
        "file": None if theorem.fault else path_of(theorem),
        "reason": outcome.reason,
    }


def _lines(theorem: Theorem, outcome: Outcome) -> list[str]:
    lines = [f"accepted  {theorem.name}" + f" : {theorem.result}" * bool(theorem.result)]
    lines += [f"    {line}" for line in theorem.statement.splitlines() if theorem.digest]
    return [*lines, f"    axioms: {', '.join(axiom.rpartition('.')[2] for axiom in outcome.axioms)}"]


def _summary(project: Project, outcomes: list[Outcome], version: str | None, folder: Path) -> str:
    accepted = [t for t, outcome in zip(project.asked, outcomes, strict=True) if outcome.accepted]
    conditional = sum(bool(t.hypotheses) for t in accepted)
    lines = [f"Left out: {project.graphs} about graphs, which are not of kind proof."] * bool(project.graphs)
    if version is None:
        commands = f"cd {shlex.quote(str(folder))} && coq_makefile -f _CoqProject -o Makefile && make"
        lines += [f"Wrote the project to {folder}. Nothing is checked, since coqc is not on the PATH."]
        lines += [
            "Install Coq 8.16 (on Debian: apt install coq). Then run this command again, or:",
            f"    {commands}",
        ]
    else:
        lines += [f"Coq {version} accepted {len(accepted)} of {len(outcomes)}"]
        lines[-1] += (
            f", {conditional} with a hypothesis" * bool(conditional) + f". The project is in {folder}."
        )
    return "\n".join(map(printable, lines))


def run(args: argparse.Namespace) -> int:
    if args.jobs < 1 or not 1 <= args.timeout <= 10**6:
        raise BadInput("--jobs must be at least 1, and --timeout between 1 and 1,000,000")
    version = running.version() if shutil.which("coqc") else None
    if args.record and version is None:
        raise BadInput("--record needs Coq, and coqc is not on the PATH")
    paths = [file for path in args.paths or [SHIPPED] for file in certificate_files(path)]
    require_free_folder(args.output)
    if args.record:
        record.renew_statements()
        paths += map(claim_path, STATED)
    project = Project(paths)
    if not project.asked:
        raise BadInput(
            "there is no certificate of kind proof among these; those about graphs are not for Coq"
        )
    outcomes = running.write(project, args.output)
    if version is not None:
        with tqdm(
            total=len(project.files()),
            unit=" files",
            mininterval=0.5 if sys.stderr.isatty() else 10,
            delay=0.5,
        ) as bar:
            outcomes |= running.judge(project, args.output, args.jobs, args.timeout, bar.update)
        if args.record:
            record.renew_record(project.asked, outcomes, version, afresh=not args.paths)

    judged = [(theorem, outcomes[theorem.name]) for theorem in project.asked]
    for theorem, outcome in judged:
        if outcome.accepted is False:
            print(printable(f"REFUSED {theorem.origin}: {outcome.reason}"), file=sys.stderr)
        elif outcome.accepted and not (args.json or args.quiet):
            print("\n".join(map(printable, _lines(theorem, outcome))))
    summary = _summary(project, [outcome for _, outcome in judged], version, args.output)
    print(summary, file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(json.dumps({"coq": version, "theorems": [_report(*pair) for pair in judged]}, indent=1))
    return int(any(outcome.accepted is False for _, outcome in judged))
