"""Generated parts of pages: the list of claims, the theory, and what each result rests on."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from ..algebra.claims import Claim
from ..algebra.definitions import Notion
from ..algebra.display import as_markdown, escaped, inline
from ..algebra.names import Names
from ..catalogue.lookup import all_claims
from ..catalogue.report import rests_on
from ..catalogue.results import RESULTS
from ..checker.audit import manifest
from ..checker.language import THEORY
from ..checker.terms import make
from . import standalone, wheel
from .addresses import anchor
from .graph import HEADLINES, SHARED, dependency_graph, support
from .markup import badge, claim_link, link, tag
from .markup import prose as html_prose
from .proofs import definition

PARTS = {  # by the folders of the proofs
    "framework": "The framework",
    "upper": "The upper bound",
    "lower": "The lower bound",
    "geometry": "Geometry",
    "thresholds": "Thresholds",
    "probes": "The best probes",
    "widths": "Small cases",
    "bounds": "The bounds, in numbers",
    "examples": "Examples in superposition",
    "concepts": "Concepts",
    "library": "General mathematics",
}


def _facts(names: Iterable[str]) -> str:
    return ", ".join(f"[{escaped(name)}](#{anchor(name)})" for name in sorted(names))


def _ids(ids: list[str]) -> str:
    return ", ".join(f"`{id}`" for id in ids)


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
            parts += [
                f"({anchor(name)})=\n`{name}`. {escaped(entry.note)}",
                f":::{{div}} formula\n{inline(entry.body)}\n:::",
            ]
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
            _raw(dependency_graph(drawn)),
            f"Continued under: {'; '.join(further)}." * bool(further),
        ]
    return "\n\n".join(parts)


def _raw(html: str) -> str:
    return f"```{{raw}} html\n{html}\n```"


@cache
def notions() -> dict[Notion, Names]:
    """The proofs' own words, each with the others that its module knows."""
    found = {notion: claim.names for claim in all_claims() for notion in claim.names.notions}
    return {notion: Names(notions=found[notion].notions) for notion in sorted(found, key=anchor)}


def definitions() -> Iterator[tuple[str, str]]:
    """What opens in place of each defined word, axiom and fact."""
    yield from ((anchor(name), definition(name, Names())) for name in THEORY)
    yield from ((anchor(notion), definition(notion, names)) for notion, names in notions().items())


def _words() -> str:
    return _raw(
        "".join(tag("div", definition(n, names), "entry", id=anchor(n)) for n, names in notions().items())
    )


def _claims() -> str:
    """By subject, and within one in the order of their source."""

    def row(claim: Claim) -> str:
        status = manifest()[claim.id]["status"]
        standing = "by a counterexample" if status == "refuted" else badge(status)
        return tag("li", f"{claim_link(claim.id)} {tag('code', claim.id)} {standing}")

    def part(claim: Claim) -> str:
        return next((key for key in PARTS if f".{key}." in claim.module), "library")

    text = []
    ordered = sorted(all_claims(), key=lambda c: (list(PARTS).index(part(c)), c.module))
    for key, claims in groupby(ordered, part):
        lists = [
            tag(
                "p",
                html_prose((sys.modules[module].__doc__ or "").split("\n")[0], key != "concepts"),
                "subject",
            )
            + tag("ul", "".join(map(row, group)), "claims")
            for module, group in groupby(claims, lambda c: c.module)
        ]
        text += [f"## {PARTS[key]}", _raw("".join(lists))]
    return "\n\n".join(text)


def _download(name: str) -> str:
    return _raw(tag("p", link(f"Download {name}", name, "button", download=name)))


def write_ledger(folder: Path) -> None:
    """Write the fragments that the pages in the book's `audit` folder include. It derives nothing."""
    fragments = {f"{kind}s": _theory(kind, folder / "facts") for kind in ("definition", "axiom", "fact")}
    fragments |= {
        "claims": _claims(),
        "claims/words": _words(),
        "foundations": _foundations(),
        "overview": _raw(dependency_graph(HEADLINES)),
        "checker": _download(standalone.NAME),
        "package": f"{_download(wheel.NAME)}\n\n```console\n$ python3 -m venv lrh && . lrh/bin/activate\n"
        f'$ pip install "./{wheel.NAME}[lab]"\n$ lrh lab\n```',
    }
    for name, text in fragments.items():
        (folder / f"{name}.generated").write_text(text + "\n", encoding="utf-8")
