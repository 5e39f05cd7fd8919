"""`lrh show`: one claim, with the verdict first."""

import argparse
import json
import textwrap
from collections.abc import Iterator

from ..catalogue.lookup import claim
from ..catalogue.report import MEANINGS, Report, report
from ..checker.verdict import label
from ..prover.smtlib import smtlib


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id", nargs="+", metavar="ID", help="an id, or either numbering: prop-4.3, Proposition 11"
    )
    parser.add_argument(
        "--routine", action="store_true", help="also give the routine reasons: laws, axioms, natural sizes"
    )
    parser.add_argument(
        "--smtlib", action="store_true", help="print the arithmetic steps as SMT-LIB 2 queries"
    )


def _field(label: str, text: str) -> str:
    return textwrap.fill(
        text, 100, initial_indent=f"{label:<18}", subsequent_indent=" " * 18, break_on_hyphens=False
    )


def _lines(r: Report) -> Iterator[str]:
    yield f"{r['id']}: {r['title']}\n"
    if r["numbering"]:
        yield _field("Verdict", r["as_printed"] or "")
        yield _field("Hypotheses added", r["added"] or "none")
        broken = [f"{e['where']}: {e['fault']} ({e['id']}, a {e['kind']})" for e in r["errata"]] or ["none"]
        yield from (_field("Errata" * (n == 0), text) for n, text in enumerate(broken))
        yield _field("Numbering", "{manuscript} in the manuscript, {arxiv} on arXiv".format(**r["numbering"]))
    status = label(r["status"], r["facts"])
    yield _field("Status", f"{status}: {MEANINGS[status]}")
    assumed = [f"the textbook facts {', '.join(r['facts'])}"] * bool(r["facts"])
    assumed += ["({kind}: {source}) {statement}".format(**a) for a in r["assumed"]]
    yield from (_field("Assumed" * (n == 0), text) for n, text in enumerate(assumed or ["nothing"]))
    yield f"{'Audit':<18}{r['audit']}"
    sections = {
        "Statement" + ", for all values of its variables" * (r["status"] != "refuted"): r["said"],
        "Definitions (A(j) is column j; indices start at 0)": "\n".join(r["definitions"].values()),
        "Idea": textwrap.fill(r["about"], 96),
        "Proof": r["proof"],
        "The counterexample, worked out": r["counterexample"],
        "The statement, as the checker prints it": r["outline"],
        "Rests on": textwrap.fill(", ".join(r["uses"]), 96, break_on_hyphens=False),
        "Its hypotheses can be met": r["example"] and f"lrh show {r['example']}",
    }
    yield from (f"\n{title}\n{textwrap.indent(text, '    ')}" for title, text in sections.items() if text)


def run(args: argparse.Namespace) -> int:
    found = claim(" ".join(args.id))
    if args.smtlib:
        text = smtlib(found.certificate)
        print(json.dumps({"id": found.id, "smtlib": text}) if args.json else text)
    else:
        told = report(found, args.routine)
        print(json.dumps(told, indent=1) if args.json else "\n".join(_lines(told)))
    return 0
