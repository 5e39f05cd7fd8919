"""Finds shipped claims by the words of their ids, titles and statements. It derives nothing."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import accumulate

from ..checker.audit import claim_path, manifest, read
from ..checker.errors import BadInput
from ..checker.printer import GREEK, show_statement
from ..checker.proof import statement
from .lookup import resolve

# What a reader would type for a symbol.
SPELLED = {letter: f" {name} " for name, letter in GREEK.items()} | {
    "√": " sqrt ",
    "Σ": " sum ",
    "‖": " norm ",
    "⟨": " dot inner product ",
    "⌊": " floor ",
    "⌈": " ceil ",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "·": "*",
    "–": "-",
    "−": "-",
    "’": "'",
}


@dataclass(frozen=True)
class Match:
    id: str
    title: str
    status: str  # this and the facts as the manifest has them
    facts: list[str]
    statement: str


def _plain(text: str) -> str:
    """In small letters, without accents, and with symbols spelled out."""
    letters = unicodedata.normalize("NFKD", text.translate(str.maketrans(SPELLED))).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c))


def search(query: str) -> list[Match]:
    """The claims in which every word starts a word. First the one that the query names, then those that
    match by id, by title, and by statement.

    >>> search("Proposition 11")[0].id
    'prop-4.3'
    """
    if not (words := _plain(query).split()):
        raise BadInput("give a word to look for")
    patterns = [re.compile("(?<![a-z])" * word[0].isalpha() + re.escape(word)) for word in words]
    named, ranked = resolve(query), []
    for id, pin in manifest().items():
        stated = show_statement(statement(read(claim_path(id))))
        match = Match(id, pin["title"], pin["status"], pin["facts"], stated)
        texts = accumulate(map(_plain, [f"{id} ", f"{match.title} ", match.statement]))
        holds = [id == named, *(all(pattern.search(text) for pattern in patterns) for text in texts)]
        if any(holds):
            ranked.append((holds.index(True), len(id), id, match))
    return [row[-1] for row in sorted(ranked)]
