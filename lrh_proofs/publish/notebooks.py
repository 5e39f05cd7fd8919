"""An executed page: which cells failed, its form for Sphinx, and the forms that a reader downloads."""

import json
import re
import textwrap
from collections.abc import Callable, Iterator
from copy import deepcopy
from html import unescape
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from . import openings
from .addresses import ROOT
from .chapters import Page

# Two more forms of an output, which only the book uses.
BOOK, ALT = "text/x-book+html", "text/x-alt"

# What only the book understands.
REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (
        r"^(`{3,})\{admonition\} ([^\n]*)\n:class: dropdown\n(.*?)^\1$",
        r"<details><summary>\2</summary>\n\n\3\n</details>",
    ),
    (r"^(`{3,})\{admonition\} ([^\n]*)\n(.*?)^\1$", r"**\2**\n\n\3"),
    (r"^(`{3,}|:{3,})\{(?:raw|div)\}[^\n]*\n(.*?)^\1$", r"\2"),
    (r"^\([\w-]+\)=\n", ""),
    # The other pages are not there, so a link to one becomes its text.
    (r"\[([^\[\]]+)\]\((?:[\w./-]+\.md)?(?:#[\w-]+)?\)", r"\1"),
    (r"\{(?:doc|ref)\}`([^`<]*?)(?: <[^>]*>)?`", r"\1"),
    (rf'<a [^>]*href="{ROOT}[^>]*>(.*?)</a>', r"\1"),
    (r'<span class="math">\\\((.*?)\\\)</span>', lambda found: f"${unescape(found[1])}$ "),
    (r' xlink:href="\.\./[^"]*"', ""),
]


def portable(markdown: str, folder: Path) -> str:
    """`folder` holds the page, and so is where its includes are looked for."""
    markdown = re.sub(
        r"(?m)^```\{include\} (\S+)\n```$",
        lambda found: (folder / found[1]).read_text(encoding="utf-8"),
        markdown,
    )
    for pattern, replacement in REWRITES:
        markdown = re.sub(pattern, replacement, markdown, flags=re.MULTILINE | re.DOTALL)
    return markdown


def failed_cells(notebook: NotebookNode, path: Path) -> Iterator[str]:
    """For each cell that raised: its page and line, the exception, the cell, and the traceback."""
    for cell, line in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        for error in (out for out in cell.get("outputs", []) if out.output_type == "error"):
            heading = f"{path}:{line}: this cell raised {error.ename}"
            yield "\n".join(
                [heading, textwrap.indent(cell.source, "    "), *(error.traceback[2:] or error.traceback)]
            )


def _after_title(notebook: NotebookNode, text: str) -> None:
    first = notebook.cells[0]
    first.source = re.sub(r"(?m)^# .*", lambda title: f"{title[0]}\n\n{text}".rstrip(), first.source, count=1)


def _results(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, NotebookNode]]:
    return ((cell, out) for cell in notebook.cells for out in cell.get("outputs", []) if "data" in out)


def for_sphinx(page: Page, executed: NotebookNode) -> str:
    """As JSON, which the book's configuration reads in place of a page."""
    notebook = deepcopy(executed)
    if opening := openings.results(page) + openings.how_to_run(page):
        block = f"```{{raw}} html\n{opening}\n```"
        if page.name == "index":  # the first page says first what the book is
            notebook.cells.append(new_markdown_cell(block))
            notebook.metadata.source_map.append(notebook.metadata.source_map[-1])
        else:
            _after_title(notebook, block)
    for cell, output in _results(notebook):
        if BOOK in output.data:
            output.data = {"text/html": output.data[BOOK]}
        elif alt := output.data.pop(ALT, None):
            image = cell.metadata.setdefault("mystnb", {}).setdefault("image", {})
            image["alt"] = f"{image.get('alt', '')} {alt}".strip()
    return json.dumps(notebook)


def for_jupyter(page: Page, executed: NotebookNode, folder: Path) -> str:
    """`folder` holds the book's sources, with their generated parts."""
    notebook = deepcopy(executed)
    del notebook.metadata["source_map"]
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"  # so that a page always gives the same file
        if cell.cell_type == "markdown":
            cell.source = portable(cell.source, (folder / page.name).parent)
        elif "hide-cell" in cell.metadata.get("tags", []):
            cell.metadata["jupyter"] = {"source_hidden": True, "outputs_hidden": True}
    _after_title(notebook, openings.for_notebook(page))
    for _, output in _results(notebook):
        output.data = {mime: form for mime, form in output.data.items() if mime not in (BOOK, ALT)}
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def write_downloads(page: Page, executed: NotebookNode, folder: Path, downloads: Path) -> None:
    (downloads / f"{page.name}.ipynb").write_text(for_jupyter(page, executed, folder), encoding="utf-8")
    (downloads / f"{page.name}.md").write_text(
        portable(page.text, (folder / page.name).parent), encoding="utf-8"
    )
