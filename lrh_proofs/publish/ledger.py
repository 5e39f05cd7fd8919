"""Generated pages: every claim as the checker reads its certificate, and what each result rests on."""

import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from ..algebra.claims import Claim
from ..algebra.display import as_markdown, escaped, inline, prose
from ..catalogue.lookup import all_claims
from ..catalogue.report import rests_on
from ..catalogue.results import RESULTS
from ..checker.audit import audit_file, claim_path, manifest
from ..checker.errors import require
from ..checker.language import THEORY
from ..checker.terms import make
from .addresses import PACKAGE, anchor, page_of
from .coq import acceptance
from .graph import HEADLINES, SHARED, dependency_graph, support
from .tables import table


def _facts(names: Iterable[str]) -> str:
    return ", ".join(f"[{escaped(name)}](#{anchor(name)})" for name in sorted(names))


def _ids(ids: list[str]) -> str:
    return ", ".join(f"`{id}`" for id in ids)


def _entry(claim: Claim) -> str:
    verdict = audit_file(claim_path(claim.id))
    pinned = manifest()[claim.id]
    require(
        verdict.statement is claim.statement and verdict.status == pinned["status"],
        f"{claim.id} is out of date",
    )
    users = sorted(id for id, entry in manifest().items() if claim.id in entry["uses"])
    parts = [
        f"(claim-{claim.id.replace('.', '-')})=\n## {escaped(claim.title)}",
        f"`{claim.id}`, status **{verdict.status}**",
        prose(claim.about),
        f":::{{div}} statement\n{as_markdown(claim.statement)}\n:::",
        pinned["uses"] and f"Cites {_ids(pinned['uses'])}.",
        users and f"Cited by {_ids(users)}.",
        verdict.facts and f"Textbook facts: {_facts(verdict.facts)}.",
        acceptance(claim.statement.digest),
        *(f"Assumed ({a.kind}): {escaped(a.source)}." for a in sorted(verdict.assumed)),
    ]
    return "\n\n".join(part for part in parts if part)


def _theory(kind: str, notes: Path) -> str:
    """The definitions, axioms or facts, as the checker prints them."""
    parts = []
    for name, entry in THEORY.items():
        if entry.kind == kind == "fact":
            users = sorted(id for id in RESULTS if id in manifest() and name in manifest()[id]["facts"])
            parts += [f"({anchor(name)})=\n### {escaped(name)}", escaped(entry.note)]
            parts += [
                f":::{{div}} statement\n{as_markdown(entry.body)}\n:::",
                (notes / f"{name}.md").read_text(encoding="utf-8"),
            ]
            parts += [f"Of the paper's results, these rest on it: {_ids(users)}."] * bool(users)
        elif entry.kind == kind == "definition":
            parts += [
                f"({anchor(name)})=\n{inline(make(name, *entry.parameters))}. {escaped(entry.note)}",
                f":::{{div}} formula\n{inline(entry.body)}\n:::",
            ]
        elif entry.kind == kind:
            parts += [f"`{name}`. {escaped(entry.note)}", f":::{{div}} formula\n{inline(entry.body)}\n:::"]
    return "\n\n".join(parts)


def _foundations() -> str:
    titles = {id: result.manuscript for id, result in RESULTS.items()}
    titles |= {id: escaped(manifest()[id]["title"]) for id in SHARED}
    parts = []
    for id, title in titles.items():
        entry, below, drawn = manifest()[id], rests_on(id), support(id)
        further = [
            f"[{titles[one]}](#below-{one.replace('.', '-')})" for one in titles if one in drawn - {id}
        ]
        facts = _facts(entry["facts"]) or "none"
        parts += [
            f"(below-{id.replace('.', '-')})=\n## {title}",
            f"`{id}`, status **{entry['status']}**. Claims below it: {len(below)}. Textbook facts: {facts}.",
            f"```{{raw}} html\n{dependency_graph(drawn)}\n```",
            f"Continued under: {'; '.join(further)}." * bool(further),
        ]
    return "\n\n".join(parts)


def write_ledger(folder: Path) -> None:
    """Write the generated pages and fragments under the book's `audit` folder."""
    unshipped = [claim.id for claim in all_claims() if claim.id not in manifest()]
    require(not unshipped, f"no certificate is shipped for {', '.join(unshipped)}: run `lrh check --write`")
    (folder / "claims").mkdir()
    rows = []
    for module, group in groupby(sorted(all_claims(), key=lambda c: c.module), lambda c: c.module):
        entries, name = list(map(_entry, group)), escaped(PACKAGE.sub("", module).replace(".", " / "))
        about = prose((sys.modules[module].__doc__ or "").strip().split("\n")[0])
        text = "\n\n".join([f"# {name}", about, *entries])
        (folder / "claims" / f"{page_of(module)}.md").write_text(text + "\n", encoding="utf-8")
        rows.append([f"[{name}](claims/{page_of(module)}.md)", about, len(entries)])
    fragments = {f"{kind}s": _theory(kind, folder / "facts") for kind in ("definition", "axiom", "fact")}
    fragments |= {
        "files": table(["File", "What it proves", "Claims"], rows),
        "foundations": _foundations(),
        "overview": f"```{{raw}} html\n{dependency_graph(HEADLINES)}\n```",
    }
    for name, text in fragments.items():
        (folder / f"{name}.generated").write_text(text + "\n", encoding="utf-8")
