"""What a referee wants to know of one claim."""

import shlex
from pathlib import Path
from typing import TypedDict

from ..algebra.claims import Claim
from ..algebra.display import as_text
from ..algebra.narrative import as_text as proof_as_text
from ..algebra.narrative import sentence, worked
from ..algebra.step import Step
from ..algebra.wording import as_formula, meaning
from ..checker.audit import claim_id, claim_path, manifest
from ..checker.language import THEORY
from ..checker.printer import show
from ..checker.terms import make, subterms
from ..prover.formulas import tidied
from .results import ERRATA, RESULTS

MEANINGS = {
    "proved": "by the checker's rules alone",
    "proved-from-facts": "by the checker's rules and the textbook facts listed",
    "argued": "given a link that the book proves in prose",
    "cited": "given a result of another paper",
    "refuted": "the checker refutes what the statement spells out, and no more",
    "refuted-from-facts": "the checker refutes what the statement spells out, by the textbook facts listed",
}


class StepReport(TypedDict):
    number: str
    name: str
    depth: int
    kind: str
    goal: str  # the text that a reader sees
    equations: list[int]
    by: list[str]  # the names of steps and hypotheses, and the ids of claims


class Report(TypedDict):
    id: str
    title: str
    status: str
    numbering: dict[str, str] | None  # this and the next two, for the paper's results only
    as_printed: str | None
    added: str | None
    errata: list[dict[str, str]]
    facts: list[str]
    assumed: list[dict[str, str]]
    audit: str
    about: str
    statement: str
    outline: str
    said: str  # the statement in the writer's notation
    definitions: dict[str, str]
    steps: list[StepReport]
    proof: str
    counterexample: str  # for a refutation, the two sides that disagree
    uses: list[str]
    example: str | None


def rests_on(id: str) -> list[str]:
    """Every claim that this one cites, directly or not."""
    found = list(manifest()[id]["uses"])
    for name in found:
        found += [used for used in manifest()[name]["uses"] if used not in found]
    return sorted(found)


def definitions(claim: Claim) -> dict[str, str]:
    """The defined words in a statement, and those in their definitions."""
    names = [t.op for t in subterms(claim.statement)]
    found: dict[str, str] = {}
    for name in names:
        if name in THEORY and name not in (*found, "abs", "min", "ceil"):
            entry = THEORY[name]
            found[name] = f"{show(make(name, *entry.parameters))}  means  {show(entry.body)}"
            names += [t.op for t in subterms(entry.body)]
    return found


def notions(claim: Claim) -> dict[str, str]:
    """The proof's own words that it uses, with their meanings."""
    given, shows = claim.as_written
    written = [*given.values(), shows, *(t for step in claim.steps for t in (step.written, *step.values))]
    parts = subterms(make("and", *map(as_formula, map(tidied, written))))
    return {
        notion.name: "  means  ".join(meaning(notion, claim.names)).rstrip()
        for notion in claim.names.notions
        if any(map(notion.named, parts))
    }


def audit_command(id: str) -> str:
    path = claim_path(id)
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return f"lrh audit {shlex.quote(str(shown))}"


def _step(step: Step) -> StepReport:
    return {
        "number": step.number,
        "name": step.name,
        "depth": step.depth,
        "kind": step.kind,
        "goal": " ".join(sentence(step).split()),
        "equations": list(step.equations),
        "by": step.by,
    }


def report(claim: Claim, routine: bool = False) -> Report:
    """With `routine`, the proof also gives the reasons that a paper would not."""
    verdict, result = claim.verdict, RESULTS.get(claim.id)
    example = f"{claim.id}-example"
    repair = [
        f"The repair is proved in {e.repaired_in}." for n, e in ERRATA.items() if claim.id == f"erratum-{n}"
    ]
    return {
        "id": claim.id,
        "title": claim.title,
        "status": verdict.status,
        "numbering": {"manuscript": result.manuscript, "arxiv": result.arxiv} if result else None,
        "as_printed": result.as_printed if result else None,
        "added": result.added if result else None,
        "errata": [{"id": f"erratum-{n}", **vars(ERRATA[n])} for n in (result.errata if result else ())],
        "facts": sorted(verdict.facts),
        "assumed": [vars(assumption) for assumption in sorted(verdict.assumed)],
        "audit": audit_command(claim.id),
        "about": " ".join(claim.about.split() + repair),
        "statement": verdict.proves,
        "outline": as_text(claim.statement),
        "said": "\n".join(map(str.rstrip, claim.said())),
        "definitions": definitions(claim) | notions(claim),
        "steps": [_step(step) for step in claim.steps],
        "proof": proof_as_text(claim.steps.root, routine),
        "counterexample": "\n".join(map(str.rstrip, worked(claim.steps.root))),
        "uses": sorted(claim_id(digest) or digest for digest in verdict.uses),
        "example": example if example in manifest() else None,
    }
