"""What the search box finds by name, ahead of Sphinx's search of the text. book.js does the matching."""

import json
from collections.abc import Iterator
from html import escape

from ..algebra.definitions import Notion
from ..algebra.names import Names
from ..algebra.wording import meaning
from ..catalogue.equations import EQUATIONS
from ..catalogue.results import RESULTS
from ..checker.audit import manifest
from ..checker.language import THEORY
from . import addresses
from .chapters import Page

Entry = tuple[str, str, str, list[str]]  # the kind, the title, the address, and the names that it answers to


def _entries(pages: list[Page], notions: list[Notion]) -> Iterator[Entry]:
    """Where two answer to one name, the earlier comes first."""
    for id, result in RESULTS.items():
        numbers = [result.manuscript, result.arxiv]
        names = numbers + [name.split()[1] for name in numbers]
        yield "result", f"{result.manuscript} ({result.arxiv} on arXiv)", addresses.opening(id), names
    for id, pin in manifest().items():
        short = [f"E{id.removeprefix('erratum-')}"] * id.startswith("erratum-")
        yield (
            "proof",
            pin["title"],
            addresses.address(id),
            [id, *short, *([RESULTS[id].arxiv] if id in RESULTS else [])],
        )
    for n, equation in EQUATIONS.items():
        yield (
            "equation",
            f"({n}): {equation.what}",
            addresses.equation(n),
            [f"({n})", f"equation {n}", str(n)],
        )
    for name, entry in THEORY.items():
        yield (
            entry.kind,
            f"{name}: {entry.note}",
            addresses.defined(name),
            [name, *(["Definition 2.1"] * (name == "Incoherent"))],
        )
    for notion in notions:
        yield "definition", meaning(notion, Names())[0], addresses.defined(notion), [notion.name]
    for page in pages:
        yield "chapter", page.title, f"{page.name}.html", []


def index(pages: list[Page], notions: list[Notion]) -> str:
    entries = [[kind, escape(title, quote=False), *rest] for kind, title, *rest in _entries(pages, notions)]
    return f"const lrhNames = {json.dumps(entries, ensure_ascii=False)};\n"
