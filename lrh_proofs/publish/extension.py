"""The book's Sphinx extension: mathematics that wraps and needs no network, and links from every claim."""

import os
import re
import shutil
from importlib.resources import files
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..checker.audit import manifest
from ..checker.language import THEORY
from .addresses import address, anchor
from .graph import COLOURS, badge
from .wrapping import pieces

MATHJAX = "tex-svg-full.js"  # one file, which needs no fonts


def _link_claims(doctree: nodes.document, root: str, manual: bool) -> None:
    for literal in list(doctree.findall(nodes.literal)):
        id, parent = literal.astext(), literal.parent
        key = manual and id.isalpha()  # there a plain word is a JSON key, even if a claim has that id
        if id in manifest() and not key and not isinstance(parent, nodes.reference | nodes.title):
            position = parent.index(literal)
            parent[position] = nodes.reference("", "", literal, refuri=root + address(id), internal=True)
            if "".join(n.astext() for n in parent[position + 1 : position + 2]).startswith(", status"):
                certificate = nodes.reference(
                    "", "certificate", refuri=f"{root}certificates/claims/{id}.json"
                )
                parent.insert(position + 1, [nodes.Text(", "), certificate])


def _box_statements(doctree: nodes.document) -> None:
    """A displayed claim, or an answer of `prove`, opens with its status."""
    for output in doctree.findall(nodes.container):
        if "cell_output" in output["classes"] and output.children and isinstance(output[0], nodes.paragraph):
            opening = output[0].astext()
            if opening in COLOURS or ", certificate, status " in opening:
                output["classes"].append("statement")


def _theory_links(opening: str, names: list[str], root: str) -> nodes.paragraph:
    paragraph = nodes.paragraph("", opening, classes=["footing"])
    for name in names:
        paragraph += nodes.reference("", name, refuri=f"{root}audit/trust.html#{anchor(name)}")
        paragraph += nodes.Text("." if name == names[-1] else ", ")
    return paragraph


def _link_theory(doctree: nodes.document, root: str) -> None:
    """From each statement to its textbook facts, and to the definitions of its words."""
    for box in list(doctree.findall(lambda n: isinstance(n, nodes.Element) and "statement" in n["classes"])):
        for position, line in enumerate(box):
            if found := re.fullmatch(r"(Textbook facts: )(.*)\.", line.astext()):
                box[position] = _theory_links(found[1], found[2].split(", "), root)
        if words := sorted(set(re.findall(r"\\operatorname\{(\w+)\}", box.astext())) & _definitions()):
            box += _theory_links("Definitions: ", words, root)


def _definitions() -> set[str]:
    return {name for name, entry in THEORY.items() if entry.kind == "definition"}


def _wrap(formula: nodes.math) -> None:
    """Let a line break inside a long formula, but not between any formula and its punctuation."""
    parts = [nodes.math(piece, piece) for piece in pieces(formula.astext())]
    parent, after = formula.parent, formula.parent.index(formula) + 1
    text = parent[after] if after < len(parent) else None
    if isinstance(text, nodes.Text) and (marks := re.match(r"[.,;:?)]+", text)):
        parts[-1] = nodes.inline("", "", parts[-1], nodes.Text(marks[0]), classes=["nowrap"])
        parent[after] = nodes.Text(text[marks.end() :])
    formula.replace_self(parts)


def dress_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    root, manual = "../" * page.count("/"), page.startswith("reference/")
    _link_claims(doctree, root, manual)
    _box_statements(doctree)
    _link_theory(doctree, root)
    marked = nodes.strong if manual else nodes.strong | nodes.literal
    for word in list(doctree.findall(lambda n: isinstance(n, marked))):
        if word.astext().lower() in COLOURS:
            word.replace_self(nodes.raw("", badge(word.astext().lower()), format="html"))
    for formula in list(doctree.findall(nodes.math)):
        _wrap(formula)


def offer_notebook(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    """The theme offers one only beside a button for some cloud service."""
    context["ipynb_source"] = f"{page}.ipynb"


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(
            str(files("sphinx-mathjax-offline") / "static" / "mathjax" / MATHJAX), Path(app.outdir, "_static")
        )


def allow_parallel_pages(app: Sphinx, *_: object) -> None:
    """These two do not say that they are safe. They are idle: no page is numbered, and there is no PDF."""
    for name in app.extensions.keys() & {"sphinx_multitoc_numbering", "sphinx_jupyterbook_latex"}:
        app.extensions[name].parallel_read_safe = True


def announce_pages(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    _progress(f"Running {len(pages)} pages, a dot for each ")


def _progress(text: str) -> None:
    """Straight to the terminal, since pages run in forked processes and Sphinx's own output is held back."""
    os.write(2, text.encode())


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-before-read-docs", allow_parallel_pages)
    app.connect("env-before-read-docs", announce_pages)
    app.connect("doctree-read", lambda *_: _progress("."))
    app.connect("env-updated", lambda *_: _progress("\n"))
    app.config.mathjax_path = MATHJAX
    app.connect("doctree-resolved", dress_page)
    app.connect("html-page-context", offer_notebook)
    app.connect("build-finished", copy_mathjax)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
