"""Where a proof is shown. The words are chosen once, and a medium only sets them: as text, or as Markdown."""

import re
import textwrap
from collections.abc import Sequence

from .definitions import Notion
from .display import escaped

Word = str | Notion  # the name of one of the checker's definitions, or a proof's own notion


class Medium:
    """Plain text."""

    latex = False

    def words(self, text: str) -> str:
        return text

    def math(self, formula: str) -> str:
        return formula

    def name(self, text: str) -> str:
        """Of a step or a hypothesis."""
        return self.words(text)

    def defined(self, word: Word, said: str) -> str:
        """Words that have a definition."""
        return said

    def symbol(self, word: Word, tex: str) -> str:
        """The same, inside a formula."""
        return tex

    def cite(self, kind: str, target: str, text: str) -> str:
        """A reference to a step, hypothesis, claim, fact, axiom or equation."""
        return f"{text} [{target}]" if kind == "claim" and text != target else self.words(text)

    def lines(self, items: Sequence[str]) -> str:
        """A list, in the middle of a sentence."""
        return "".join(f"\n  • {textwrap.indent(item.rstrip(), '    ')[4:]}" for item in items) + "\n"


class Markdown(Medium):
    latex = True

    def words(self, text: str) -> str:
        return escaped(text)

    def math(self, formula: str) -> str:
        return rf"$\displaystyle {formula.strip()}$"

    def name(self, text: str) -> str:
        return f"*{escaped(text)}*"

    def cite(self, kind: str, target: str, text: str) -> str:
        if kind == "claim":
            return f"{escaped(text)} (`{target}`)" if text != target else f"`{target}`"
        return self.name(text) if kind == "hypothesis" else escaped(text)

    def lines(self, items: Sequence[str]) -> str:
        return "\n" + "".join(f"\n- {textwrap.indent(item.rstrip(), '  ')[2:]}" for item in items) + "\n\n"


TEXT, MARKDOWN = Medium(), Markdown()


def listing(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if items[1:] else "".join(items)


def then(*pieces: str) -> str:
    """Words that follow each other. Every medium ends a list with a new line, where no space belongs."""
    return re.sub(r" (?=\n)|(?<=\n) (?=[^ •-])", "", " ".join(filter(None, pieces)))


def stopped(sentence: str, mark: str = ".") -> str:
    return sentence if sentence.endswith("\n") else sentence + mark


def capital(text: str) -> str:
    """Only a word takes a capital, and never a variable or a function."""
    is_word = re.match(r"(?!(?:ln|exp|cosh?|min|max|binom)\b)([a-z]{2,}\b(?!\()|a [a-z]{3})", text)
    return text[0].upper() + text[1:] if is_word else text
