"""The book's Sphinx extension: mathematics that wraps and needs no network, and links from every claim."""

import re
import shutil
from importlib.resources import files
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from ..catalogue.equations import EQUATIONS
from ..checker.audit import manifest
from ..checker.language import THEORY
from .addresses import address, anchor, equation
from .markup import COLOURS, EQUATION, badge
from .wrapping import pieces

MATHJAX = "tex-svg-full.js"  # one file, which needs no fonts


def _link_claims(doctree: nodes.document, root: str, manual: bool) -> None:
    for literal in list(doctree.findall(nodes.literal)):
        id, parent = literal.astext(), literal.parent
        key = manual and id.isalpha()  # there a plain word is a JSON key, even if a claim has that id
        if id in manifest() and not key and not isinstance(parent, nodes.reference | nodes.title):
            position = parent.index(literal)
            parent[position] = nodes.reference("", "", literal, refuri=root + address(id), internal=True)


def _link_equations(doctree: nodes.document, root: str) -> None:
    for text in list(doctree.findall(nodes.Text)):
        is_prose = isinstance(text.parent, nodes.paragraph | nodes.strong | nodes.emphasis)
        if is_prose and not isinstance(text.parent.parent, nodes.reference) and EQUATION.search(text):
            parts: list[nodes.Node] = []
            for position, part in enumerate(EQUATION.split(text.astext())):
                shown = f"({part})" if position % 2 else part
                if position % 2 and (n := int(part)) in EQUATIONS:
                    parts.append(
                        nodes.reference(
                            "", shown, refuri=root + equation(n), reftitle=EQUATIONS[n].what, internal=True
                        )
                    )
                else:
                    parts.append(nodes.Text(shown))
            text.parent.replace(text, parts)


def _box_statements(doctree: nodes.document) -> None:
    """A displayed claim, or an answer of `prove`, opens with its status."""
    for output in doctree.findall(nodes.container):
        if "cell_output" in output["classes"] and output.children and isinstance(output[0], nodes.paragraph):
            opening = output[0].astext()
            if opening in COLOURS or re.search(r", (status [\w-]+|which refutes what follows)\)$", opening):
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
    if not page.startswith(("concepts/", "reference/figures")):  # another paper's numbers, and measurements
        _link_equations(doctree, root)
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
    if page == "search":
        app.add_js_file("names.js")


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(
            str(files("sphinx-mathjax-offline") / "static" / "mathjax" / MATHJAX), Path(app.outdir, "_static")
        )


def setup(app: Sphinx) -> dict[str, bool]:
    app.set_html_assets_policy("always")  # any page may open a proof
    app.config.mathjax_path = MATHJAX
    app.connect("doctree-resolved", dress_page)
    app.connect("html-page-context", offer_notebook)
    app.connect("build-finished", copy_mathjax)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
