"""The book's own medium: HTML in which a lemma, a step or a defined word opens where it stands."""

import re
from collections.abc import Sequence
from html import escape

from ..algebra.media import Medium, Word
from ..catalogue.equations import EQUATIONS
from ..checker.audit import manifest
from . import addresses
from .addresses import ROOT, address, anchor
from .wrapping import pieces

COLOURS = {
    "proved": "#a6dba0",
    "proved-from-facts": "#b3dcf2",
    "argued": "#fee08b",
    "cited": "#d9c2e9",
    "refuted": "#f8b9b0",
    "undecided": "#dddddd",
}
EQUATION = re.compile(r"(?<![\w)\]⁰-₟¹²³√])\(([1-9]\d?)\)")  # and not the o(1) of a function


def tag(name: str, content: str, kind: str = "", **attributes: str) -> str:
    """`content` is HTML already. An underscore in an attribute's name stands for a hyphen."""
    pairs = ({"class": kind} if kind else {}) | {key.replace("_", "-"): x for key, x in attributes.items()}
    return f"<{name}{_attributes(pairs)}>{content}</{name}>"


def _attributes(pairs: dict[str, str]) -> str:
    return "".join(f' {key}="{escape(value)}"' for key, value in pairs.items())


def link(content: str, target: str, kind: str = "", **attributes: str) -> str:
    return tag("a", content, kind, href=ROOT + target, **attributes)


def folded(summary: str, content: str, kind: str = "aside") -> str:
    return tag("details", tag("summary", summary) + content, kind)


def badge(status: str) -> str:
    return tag("span", status, "status", style=f"background:{COLOURS[status]}")


def claim_link(id: str, step: str = "") -> str:
    return link(escape(manifest()[id]["title"]), address(id, step))


def equation_link(number: int) -> str:
    return link(f"({number})", addresses.equation(number), "equation", title=EQUATIONS[number].what)


def prose(text: str, numbered: bool = True) -> str:
    """A docstring, with links for its `ids`, and for its equation numbers if they are the paper's."""

    def piece(part: str, is_code: int) -> str:
        if is_code:
            code = tag("code", escape(part))
            return link(code, address(part)) if part in manifest() else code
        return EQUATION.sub(
            lambda found: equation_link(n) if numbered and (n := int(found[1])) in EQUATIONS else found[0],
            escape(part, quote=False),
        )

    parts = re.split(r"`([^`]+)`", " ".join(text.split()))
    return "".join(piece(part, index % 2) for index, part in enumerate(parts))


def unbroken(html: str) -> str:
    """No line breaks between a formula and its punctuation."""
    return re.sub(
        r'<span class="math">[^<]*</span>(?:[.,;:]|-[a-z]+)', r'<span class="nowrap">\g<0></span>', html
    )


class Html(Medium):
    """For the proof of the claim with this id."""

    latex = True

    def __init__(self, id: str = "") -> None:
        self.id = id

    def words(self, text: str) -> str:
        return escape(text, quote=False)

    def math(self, formula: str) -> str:
        parts = pieces(rf"\displaystyle {formula.strip()}")
        return "".join(tag("span", rf"\({self.words(part)}\)", "math") for part in parts)

    def name(self, text: str) -> str:
        return tag("span", self.words(text), "name")

    def defined(self, word: Word, said: str) -> str:
        return link(said, addresses.defined(word), "word", data_opens=anchor(word))

    def symbol(self, word: Word, tex: str) -> str:
        return rf"\class{{word opens-{anchor(word)}}}{{{tex}}}"

    def cite(self, kind: str, target: str, text: str) -> str:
        if kind == "step":
            return link(text, address(self.id, target), data_step=target)
        if kind == "hypothesis":
            return link(self.name(text), address(self.id), data_hypothesis=target)
        if kind == "claim" and target in manifest():
            return link(self.words(text), address(target), "lemma", data_opens=target)
        if kind in ("fact", "axiom") and target.isidentifier():
            return link(self.words(text), addresses.defined(target), data_opens=anchor(target))
        return self.words(text)

    def lines(self, items: Sequence[str]) -> str:
        return tag("ul", "".join(tag("li", item) for item in items)) + "\n"
