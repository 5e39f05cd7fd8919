"""What the project keeps of Coq's work: the ten statements, and which statements a run accepted."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from textwrap import indent
from typing import TypedDict

from ..checker.audit import claim_path
from ..checker.errors import require
from ..storage import renew
from .project import STATED, THEORIES, Project
from .running import Outcome
from .theorems import Theorem

RECORD = Path(__file__).parent / "accepted.json"
STATEMENTS = THEORIES / "Statements.v"


class Record(TypedDict):
    coq: str  # its version
    axioms: list[str]
    accepted: dict[str, list[str]]  # by the hash of a statement, the hypotheses that its theorem had


@cache
def recorded() -> Record:
    record: Record = json.loads(RECORD.read_bytes())
    return record


def definition(name: str, text: str) -> str:
    """The definition of this name in the text of a Coq file."""
    found = re.search(rf"^Definition {name} .*?\.$", text, re.MULTILINE | re.DOTALL)
    return found[0] if found else ""


def current_statements() -> str:
    """Statements.v, with the ten results as the shipped certificates now state them."""
    text = STATEMENTS.read_text(encoding="utf-8")
    for theorem in Project([*map(claim_path, STATED)]).asked:
        require(not theorem.fault, f"{theorem.origin}: {theorem.fault}")
        if theorem.digest:
            renewed = f"Definition {theorem.result} : Prop :=\n{indent(theorem.statement, '  ')}."
            text = text.replace(definition(theorem.result, text), renewed)
    return text


def renew_statements() -> None:
    renew(STATEMENTS, current_statements().encode())


def renew_record(
    theorems: Iterable[Theorem], outcomes: Mapping[str, Outcome], version: str, afresh: bool
) -> None:
    """Enter a run's verdicts. Unless `afresh`, other statements keep those of earlier runs."""
    record = Record(coq=version, axioms=[], accepted={}) if afresh else recorded()
    judged = [(t, outcomes[t.name]) for t in theorems if t.digest]
    refused = {t.digest for t, outcome in judged if not outcome.accepted}
    accepted = {
        digest: hypotheses for digest, hypotheses in record["accepted"].items() if digest not in refused
    }
    accepted |= {
        t.digest: [h.source for h in t.hypotheses.values()] for t, outcome in judged if outcome.accepted
    }
    axioms = sorted({*record["axioms"], *(axiom for _, o in judged if o.accepted for axiom in o.axioms)})
    renewed = Record(coq=version, axioms=axioms, accepted=accepted)
    renew(RECORD, json.dumps(renewed, indent=1, sort_keys=True, ensure_ascii=False).encode() + b"\n")
    recorded.cache_clear()
