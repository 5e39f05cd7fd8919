"""What a page is given after its title: the results that it is about, and how to run it."""

import re
from html import escape

from ..algebra.claims import FAITHFUL
from ..algebra.display import as_markdown, escaped
from ..algebra.media import MARKDOWN, listing
from ..catalogue.lookup import claim
from ..catalogue.results import ERRATA, RESULTS
from .addresses import address
from .chapters import Page
from .markup import link, prose, tag
from .proofs import statement

RUN = (
    "To run this notebook, install `lrh-proofs` with its `lab` extra and choose *Run All Cells*. "
    "`lrh lab` opens every chapter."
)
CHANGES = (
    "Lines marked `# change me` are there to be changed. An `assert` checks what the text says of the values "
    "shown, so if one fails on yours, the text is not true of them."
)


def _results(page: Page) -> list[str]:
    return [id for id, result in RESULTS.items() if result.chapter == page.name]


def verdict(id: str) -> str:
    result = RESULTS[id]
    numbering = f"<strong>{result.manuscript}</strong> in the manuscript, {result.arxiv} on arXiv."
    judged = prose(re.sub(r"prop-[\w.-]+\w", r"`\g<0>`", result.as_printed))
    added = f" Added: {escape(result.added)}." * bool(result.added)
    errata = [
        link(n, address(f"erratum-{n}"), title=f"{ERRATA[n].where}: {ERRATA[n].fault}") for n in result.errata
    ]
    listed = f" {'Errata' if errata[1:] else 'Erratum'} {listing(errata)}." * bool(errata)
    return tag("p", numbering) + tag("p", f"<strong>Verdict.</strong> {judged}{added}{listed}")


def results(page: Page) -> str:
    cards = []
    for id in _results(page):
        opens = link("Open the checked proof", address(id), "button", data_opens=id, data_only="proof")
        links = tag(
            "div", f"{opens} {link('Its own page, with the certificate and the Python', address(id))}", "says"
        )
        cards.append(
            tag("div", verdict(id) + statement(claim(id)) + links, "result", id=id.replace(".", "-"))
        )
    return "".join(cards)


def how_to_run(page: Page) -> str:
    notebook = link(
        "download its notebook",
        f"_sources/{page.name}.ipynb",
        download=f"{page.name.replace('/', '-')}.ipynb",
    )
    install = link("install the package", "audit/downloads.html")
    run = f"To run this page, {install} and type <code>lrh lab</code>, or {notebook}."
    return tag("p", run, "how-to-run") * bool(page.code)


def for_notebook(page: Page) -> str:
    parts = [RUN] * bool(page.code) + [CHANGES] * any("# change me" in cell for cell in page.code)
    for id in _results(page):
        result = RESULTS[id]
        parts += [
            f"**{result.manuscript}** in the manuscript, {result.arxiv} on arXiv.",
            f"**Verdict.** {escaped(result.as_printed)}",
            *claim(id).said(MARKDOWN),
            FAITHFUL.format(as_markdown(claim(id).statement)),
            f'Its proof is `claim("{id}").steps`.',
        ]
    return "\n\n".join(parts)
