"""Statements laid out in lines. Every formula in them is printed by the checker."""

import re
from itertools import groupby
from math import inf

from ..checker.printer import show
from ..checker.terms import Term, instantiate, variable
from ..checker.verdict import Verdict
from ..prover.formulas import conjuncts

Line = tuple[int, str, list[Term]]  # depth, and words with a place for a list of terms
SHORT = 16  # characters; such conditions share a line
WIDE = 60  # characters; a longer formula is broken at its connectives
LONGEST_UNBROKEN = dict.fromkeys(["implies", "refuted", "forall", "exists"], WIDE) | {
    "and": 0,
    "iff": 2 * WIDE,
}
BRACKETED = r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"


def outline(formula: Term, depth: int = 0) -> list[Line]:
    """A long formula as an indented outline, with words for its outer connectives."""
    op = formula.op
    if len(show(formula)) <= LONGEST_UNBROKEN.get(op, inf) or not formula.args:
        return [(depth, "{}", [formula])]
    if op == "and":
        lines: list[Line] = []
        for short, group in groupby(conjuncts(formula), lambda part: len(show(part)) <= SHORT):
            parts = list(group)
            lines += [(depth, "{}", parts)] if short else [x for part in parts for x in outline(part, depth)]
        return lines
    if op == "implies":
        hypothesis, conclusion = (outline(part, depth + 1) for part in formula.args)
        return [(depth, "if" if depth else "If", []), *hypothesis, (depth, "then", []), *conclusion]
    if op == "iff":
        left, right = (outline(part, depth + 1) for part in formula.args)
        return [(depth, "it holds that", []), *left, (depth, "if and only if", []), *right]
    if op == "refuted":
        return [(depth, "It is false that", []), *outline(formula.args[0], depth + 1)]
    names = []
    while formula.op == op and all(v.name != formula.name for v in formula.free):
        names.append(variable(formula.name, formula.over))
        formula = instantiate(formula.args[0], names[-1])
    if not names:
        return [(depth, "{}", [formula])]
    words = "for all {}:" if op == "forall" else "there are {} with" if names[1:] else "there is {} with"
    return [(depth, words, names), *outline(formula, depth + 1)]


def as_text(formula: Term) -> str:
    return "\n".join(
        "    " * depth + words.format(", ".join(map(show, fs))) for depth, words, fs in outline(formula)
    )


def escaped(text: str) -> str:
    """Text that stays text in Markdown."""
    return re.sub(r"([\\`*_{}\[\]<>$|&#~!])", r"\\\1", text)


def prose(text: str) -> str:
    """A docstring as one paragraph of Markdown, in which only `code` keeps its meaning."""
    parts = re.split(r"(`[^`]+`)", " ".join(text.split()))
    return "".join(part if index % 2 else escaped(part) for index, part in enumerate(parts))


def _stretched(tex: str) -> str:
    """The brackets of ln, exp, min and max grow with a fraction inside them."""
    return re.sub(
        r"(\\operatorname\{(?:ln|exp|min|max)\})" + BRACKETED,
        lambda call: rf"{call[1]}\!\left({_stretched(call[2])}\right)" if r"\frac" in call[2] else call[0],
        tex,
    )


def inline(formula: Term) -> str:
    tex = _stretched(show(formula, latex=True).strip())
    tex = re.sub(r"\\left\\\|(\w)\\right\\\|", r"\\|\1\\|", tex)  # round one letter, these bars would shrink
    return rf"$\displaystyle {tex}$"


def as_markdown(formula: Term) -> str:
    lines: list[tuple[int, str]] = []
    whole = outline(formula)
    for position, (depth, words, terms) in enumerate(whole):
        text = words.format(", ".join(map(inline, terms)))
        first = bool(lines) and whole[position - 1][0] < depth
        last = position + 1 == len(whole) or whole[position + 1][0] < depth
        if first and last:  # a list of one joins the words that lead to it
            lines[-1] = (lines[-1][0], f"{lines[-1][1]}&ensp;{text}")
        else:
            lines.append((depth, text))
    return _tables_named("\n\n".join(("  " * (d - 1) + "- " if d else "") + text for d, text in lines))


def _tables_named(markdown: str) -> str:
    """The checker prints a long table as its size and hash. Say that once, under the statement."""
    for n, table in enumerate(
        dict.fromkeys(re.findall(r"\[\\text\{(table of [^}]*)\}\]", markdown)), start=1
    ):
        name = rf"\mathsf{{T{n}}}"
        markdown = markdown.replace(rf"[\text{{{table}}}]", name) + f"\n\nwhere ${name}$ is the {table}"
    return markdown


def reliance(verdict: Verdict) -> list[str]:
    """What a verdict takes on trust, in sentences."""
    facts = [f"Textbook facts: {', '.join(sorted(verdict.facts))}."] if verdict.facts else []
    return facts + [f"Assumed ({a.kind}): {a.source.rstrip('.')}." for a in sorted(verdict.assumed)]
