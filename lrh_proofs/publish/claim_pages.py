"""A page for each claim, written by the process that derived it.

Sphinx would take longer over these than over all the rest, so they borrow the frame of one of its pages.
"""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import NamedTuple

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..algebra.claims import Claim
from ..algebra.media import listing
from ..catalogue.equations import tied
from ..catalogue.results import ERRATA, RESULTS
from ..checker import audit
from ..checker.errors import require
from ..storage import certificate_bytes
from . import addresses, proofs, standalone
from .addresses import CLAIMS, WORDS, address, rooted
from .chapters import Home
from .markup import claim_link, folded, link, prose, tag
from .openings import verdict
from .program import program

CHAPTER = "<!--chapter-->"  # filled in last, so that a page does not depend on the chapters


class Written(NamedTuple):
    page: str
    lemma: str  # what opens in place of a citation
    equations: dict[str, str]
    certificate: str


def written(claim: Claim) -> Written:
    """Derives the claim, unless this process has. The build has the shipped certificates audited."""
    pin, stale = audit.manifest()[claim.id], f"{claim.id} is out of date: run `lrh check --write`"
    if claim.certificate != audit.read(audit.claim_path(claim.id)):
        fresh = audit.check(claim.certificate)
        require((fresh.status, sorted(fresh.facts)) == (pin["status"], pin["facts"]), stale)
    require(tied(claim) == pin.get("equations", {}), stale)
    proof = proofs.proof(claim, anchors=True)
    return Written(
        _page(claim, proof),
        proofs.lemma(claim, re.sub(r' id="step-[\d-]+"', "", proof)),
        {n: proofs.equation_step(claim, int(n)) for n in tied(claim)},
        certificate_bytes("", claim.certificate).decode(),
    )


def python(claim: Claim) -> str:
    return tag(
        "div", highlight(program(claim), PythonLexer(), HtmlFormatter()), "highlight-python notranslate"
    )


def _standing(id: str) -> str:
    """Its part in the paper: a result, an erratum, or a repair."""
    text = verdict(id) if id in RESULTS else ""
    if erratum := ERRATA.get(number := id.removeprefix("erratum-")):
        name = link(f"<strong>Erratum {number}</strong>", addresses.erratum(number))
        text += tag("p", f"{name}, a {erratum.kind}. {prose(f'In {erratum.where}, {erratum.fault}')}.")
        text += tag(
            "p",
            f"<strong>Repair:</strong> {prose(erratum.repair)}. "
            f"It is proved in “{claim_link(erratum.repaired_in)}”.",
        )
    repairs = [
        link(f"erratum {n}", address(f"erratum-{n}")) for n, e in ERRATA.items() if e.repaired_in == id
    ]
    return text + tag("p", f"This proves the repair of {listing(repairs)}.") * bool(repairs)


def _place(id: str, home: Home | None) -> str:
    if home is None:
        return link("All claims", "audit/claims.html")
    chapter = addresses.opening(id) if id in RESULTS else f"{home.page.name}.html"
    return (
        f"{'Explained in' if home.explains else 'See the chapter'} {link(escape(home.page.title), chapter)}"
    )


def _page(claim: Claim, proof: str) -> str:
    id, manifest = claim.id, audit.manifest()
    has_blocks = any(step.children for step in claim.steps)
    fold = tag("button", "Fold the sub-proofs", "button fold", type="button") * has_blocks
    saved = link(f"{id}.json", f"certificates/claims/{id}.json", download=f"{id}.json")
    checker = link(standalone.NAME, standalone.NAME, download=standalone.NAME)
    install = link("package", "audit/downloads.html")
    users = [tag("li", claim_link(user)) for user in manifest if id in manifest[user]["uses"]]
    example = f"{id}-example"
    parts = [
        tag("h1", prose(claim.title, proofs.is_numbered(claim))),
        tag("p", f"{tag('code', id)} · {CHAPTER}", "place"),
        _standing(id),
        proofs.statement(claim),
        tag("p", f"Its hypotheses can be met: {link('an example', address(example))}.", "place")
        * (example in manifest),
        tag("h2", ("Counterexample" if manifest[id]["status"] == "refuted" else "Proof") + fold, id="proof"),
        proofs.idea(claim),
        proof,
        folded(
            "The Python",
            tag("p", f"Paste it into a notebook or a file, with the {install} installed.") + python(claim),
            "python",
        ),
        tag("h2", "Check it yourself", id="check"),
        tag(
            "p",
            f"The run that wrote these steps also wrote the certificate. Save {saved} and the checker, "
            f"{checker}, in one folder. Then, with Python 3.11 or later:",
        ),
        tag(
            "div",
            tag("div", tag("pre", f"python {standalone.NAME} {id}.json"), "highlight"),
            "highlight-text notranslate",
        ),
        (tag("h2", "Cited by", id="cited-by") + tag("ul", "".join(users))) * bool(users),
    ]
    return tag("section", "".join(parts), "claim-page")


def loadable(content: str) -> str:
    """As a script, which is all that a page on a disk may load. book.js receives it."""
    return f"lrhLoaded({json.dumps(content, ensure_ascii=False)})\n"


def write_parts(site: Path, parts: Iterable[tuple[str, str]]) -> None:
    """The pieces that open in place."""
    (site / "parts").mkdir(exist_ok=True)
    for key, html in parts:
        (site / "parts" / f"{key}.js").write_text(loadable(html), encoding="utf-8")


def write_pages(site: Path, claims: Mapping[str, Written], homes: Mapping[str, Home]) -> None:
    frame = (site / f"{WORDS}.html").read_text(encoding="utf-8")
    own = [  # what belongs to the page that lends its frame
        r'<div id="jb-print-docs-body".*?(?=<div id="searchbox")',
        r'<footer class="prev-next-footer.*?</footer>',
        r'<div class="dropdown dropdown-download-buttons">.*?</ul>\s*</div>',
        r'<link rel="(?:next|prev)"[^>]*>',
    ]
    frame = re.sub("|".join(own), "", frame, flags=re.DOTALL)
    frame = frame.replace(
        'class="current reference internal" href="#"',
        f'class="reference internal" href="{Path(WORDS).name}.html"',
    )
    frame = frame.replace("toctree-l2 current active", "toctree-l2")
    head, middle, tail = re.split(
        r'(?s)(?<=<title>).*?(?= &#8212;)|(?<=<article class="bd-article">).*(?=</article>)', frame
    )
    for id, one in claims.items():
        page = one.page.replace(CHAPTER, _place(id, homes.get(id)))
        text = head + escape(audit.manifest()[id]["title"]) + middle + rooted(page, WORDS) + tail
        (site / CLAIMS / f"{id}.html").write_text(text, encoding="utf-8")
        (site / "certificates" / "claims" / f"{id}.json").write_text(one.certificate, encoding="utf-8")
    write_parts(site, ((id, one.lemma) for id, one in claims.items()))
    table = site / "errata" / "equations.html"
    shown = {(id, n): html for id, one in claims.items() for n, html in one.equations.items()}
    text = re.sub(
        r"<!--(\S+) shows (\d+)-->", lambda gap: shown[gap[1], gap[2]], table.read_text(encoding="utf-8")
    )
    table.write_text(rooted(text, "errata/equations"), encoding="utf-8")
