"""The book's pages as notebooks, and which of them speaks of which claim."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode

from ..catalogue.lookup import resolve
from ..catalogue.results import ERRATA, RESULTS
from ..checker.audit import manifest
from ..checker.errors import Invalid

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# These pages mention claims as examples or in lists, and explain none.
ABOUT_THE_BOOK = ("index", "audit/", "errata/", "reference/", "framework/notation")


@dataclass
class Page:
    name: str  # such as lower/turan
    text: str

    @cached_property
    def notebook(self) -> NotebookNode:
        if tag := re.search(r"tags\W.*(skip-execution|raises-exception)", self.text):
            raise Invalid(f"{self.name}.md: a cell tagged {tag[1]} could hide a failure")
        notebook: NotebookNode = read_myst_markdown_notebook(self.text, add_source_map=True)
        notebook.metadata = NotebookNode(
            kernelspec=KERNEL,
            language_info={"name": "python", "pygments_lexer": "ipython3"},
            source_map=notebook.metadata.source_map,
        )
        return notebook

    @property
    def title(self) -> str:
        return next(iter(re.findall(r"(?m)^# (.*)", self.text)), self.name)

    @cached_property
    def code(self) -> list[str]:
        return [cell.source for cell in self.notebook.cells if cell.cell_type == "code"]

    def syntax(self) -> Iterator[ast.AST]:
        for source in self.code:
            with suppress(SyntaxError):  # running the cell reports it
                yield from ast.walk(ast.parse(source))

    @cached_property
    def opened(self) -> set[str]:
        """The claims whose proofs its cells may look into, as far as their text tells."""
        if not re.search(r'\.(steps|certificate|vary|save)\b|"show"', "\n".join(self.code)):
            return set()
        constants = (node.value for node in self.syntax() if isinstance(node, ast.Constant))
        return {resolve(text) for text in constants if isinstance(text, str)} & manifest().keys()


def read_pages(folder: Path) -> list[Page]:
    """In the order of the table of contents."""
    names = re.findall(r"(?m)^[ -]*(?:root|file): (\S+)", (folder / "_toc.yml").read_text(encoding="utf-8"))
    return [Page(name, (folder / f"{name}.md").read_text(encoding="utf-8")) for name in names]


@dataclass(frozen=True)
class Home:
    page: Page
    explains: bool  # or else it only explains something that rests on the claim


def homes(pages: list[Page]) -> dict[str, Home]:
    """The chapter for each claim: one that names it, or else one that names a claim near it."""
    chapters = {page.name: page for page in pages if not page.name.startswith(ABOUT_THE_BOOK)}
    named = {name: Counter(re.findall(r'["`]([\w.-]+)["`]', page.text)) for name, page in chapters.items()}
    modules = Counter(
        (manifest()[id]["module"], name) for name in chapters for id in named[name] if id in manifest()
    )
    found: dict[str, Home] = {}
    for id, entry in manifest().items():
        weights = {
            name: (id in named[name], modules[entry["module"], name], named[name][id]) for name in chapters
        }
        best = RESULTS[id].chapter if id in RESULTS else max(chapters, key=weights.__getitem__, default="")
        if best in chapters and (id in RESULTS or id in named[best]):
            found[id] = Home(chapters[best], True)
        elif best in chapters and any(weights[best]) and ".library." not in entry["module"]:
            found[id] = Home(chapters[best], False)
    users = {id: [user for user, entry in manifest().items() if id in entry["uses"]] for id in manifest()}

    def below(id: str) -> list[str]:
        """What it cites, its example and variations, and the errata that it repairs."""
        repaired = [f"erratum-{n}" for n, erratum in ERRATA.items() if erratum.repaired_in == id]
        return [*manifest()[id]["uses"], *(one for one in manifest() if one.startswith(f"{id}-")), *repaired]

    def beside(id: str) -> list[str]:
        kin = [one for one, entry in manifest().items() if entry["module"] == manifest()[id]["module"]]
        return [*below(id), *kin, *users[id] * (".library." not in manifest()[id]["module"])]

    for neighbours in below, beside:
        waiting = list(found)
        for id in waiting:  # which grows, so the nearest comes first
            for near in (one for one in neighbours(id) if one not in found):
                found[near] = Home(found[id].page, False)
                waiting.append(near)
    # What no chapter reaches is in the library for `prove` to use.
    manual = [Home(page, False) for page in pages if page.name == "reference/prove"]
    return {id: home for id in manifest() for home in manual} | found
