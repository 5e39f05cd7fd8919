"""What the book says of Coq. It is read from the record of a run, so building the book needs no Coq."""

from collections import Counter

from ..algebra.display import as_markdown, escaped
from ..catalogue.lookup import claim
from ..catalogue.results import RESULTS
from ..checker.audit import manifest
from ..coq.project import STATED
from ..coq.record import STATEMENTS, definition, recorded
from .tables import Markdown

UNJUDGED = "This statement is not in the record of Coq's runs."


def acceptance(digest: str) -> str:
    """A sentence if a recorded run accepted the statement with this hash, and otherwise nothing."""
    if (hypotheses := recorded()["accepted"].get(digest)) is None:
        return ""
    return "Accepted by Coq" + f", under a hypothesis ({'; '.join(hypotheses)})" * bool(hypotheses) + "."


def _code(text: str) -> str:
    return f"```coq\n{text.strip()}\n```"


def part_of_statements(first: str, after: str = "") -> Markdown:
    """The sections of Statements.v from the title that starts with `first` to that with `after`."""
    text = STATEMENTS.read_text(encoding="utf-8")
    return Markdown(
        _code(text[text.index(f"(** * {first}") : text.index(f"(** * {after}") if after else None])
    )


def beside(id: str) -> Markdown:
    """A result as our checker reads it, and as Coq does."""
    statement, text = claim(id).statement, STATEMENTS.read_text(encoding="utf-8")
    accepted = acceptance(statement.digest)
    parts = [
        f"**{RESULTS[id].manuscript}**, `{id}`. {escaped(accepted or UNJUDGED)}",
        f":::{{div}} statement\n{as_markdown(statement)}\n:::",
        _code(definition(STATED[id], text)) * bool(accepted),
    ]
    return Markdown("\n\n".join(parts))


def recorded_run() -> Markdown:
    record = recorded()
    found = [record["accepted"].get(entry["hash"]) for entry in manifest().values()]
    counts = Counter("none" if hypotheses is None else bool(hypotheses) for hypotheses in found)
    return Markdown(
        f"On record, Coq {record['coq']} has accepted {len(record['accepted']):,} statements. "
        f"Of the {len(found)} claims, it accepted {counts[False]} outright and {counts[True]} under a "
        f"hypothesis, and {counts['none']} are not on record. `Print Assumptions` listed only:\n\n"
        + "\n".join(f"- `{axiom}`" for axiom in record["axioms"])
    )
