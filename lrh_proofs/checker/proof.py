"""Certificates of kind `proof`: a table of terms, then steps that each apply one rule of the kernel."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, cast

from . import kernel, limits
from .errors import Invalid, require
from .kernel import Sequent
from .printer import show_statement
from .terms import BINDERS, Rational, Term, make
from .verdict import Assumption, Verdict

# Rule: what follows its name in a step. A capital letter is a list of what the small letter is:
# t is a term and s an earlier step, both by position; w is a word; L is the lines of `arithmetic`.
RULES = {
    "assume": "t",
    "discharge": "st",
    "axiom": "w",
    "borrow": "wwt",
    "substitute": "sTT",
    "specialise": "tt",
    "witness": "stt",
    "induction": "tt",
    "choice": "t",
    "indicator": "t",
    "compute": "t",
    "logic": "tS",
    "arithmetic": "TL",
    "cite": "w",
}
NUMBER = re.compile(rf"-?[0-9]{{1,{limits.DIGITS}}}(/[1-9][0-9]{{0,{limits.DIGITS - 1}}})?")


def typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise Invalid(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


def _at(items: Any, position: Any) -> Any:
    require(0 <= typed(position, int) < len(items), "a reference is not to an earlier entry")
    return items[position]


def _rational(value: Any) -> Rational:
    limits.spend(15 if type(value) is int else 50)
    if type(value) is int:
        return limits.bounded(value)
    written = NUMBER.fullmatch(typed(value, str))
    require(written, f'a number is not an integer or a fraction like "3/7" of at most {limits.DIGITS} digits')
    return limits.bounded(Fraction(value))


def _table(value: Any, levels: int) -> Any:
    nested = type(value) is list and levels > 0
    return tuple(_table(entry, levels - 1) for entry in value) if nested else _rational(value)


def read_terms(rows: Any) -> list[Term]:
    terms: list[Term] = []
    for position, row in enumerate(typed(rows, list)):
        try:
            match typed(row, list):
                case ["num", value]:
                    term = make("num", data=_rational(value))
                case ["table", list(value)]:
                    term = make("table", data=_table(value, 3))
                case ["var", name, sort]:
                    term = make("var", data=(typed(name, str), typed(sort, int)))
                case ["bound", index, sort]:
                    term = make("bound", data=(_at(range(limits.DEPTH), index), _at(range(5), sort)))
                case [str(op), name, sort, *args] if op in BINDERS:
                    term = make(op, *(_at(terms, a) for a in args), data=(typed(name, str), typed(sort, int)))
                case [str(op), *args] if op not in {"num", "table", "var", "bound", *BINDERS}:
                    term = make(op, *(_at(terms, a) for a in args))
                case _:
                    raise Invalid("it has the wrong form")
        except Invalid as error:
            raise Invalid(f"term {position}: {error}") from None
        terms.append(term)
    return terms


def read_step(row: Any, terms: list[Term], steps: list[Sequent]) -> tuple[str, list[Any]]:
    """The name of a step's rule, and its arguments."""

    def term(position: Any) -> Term:
        found: Term = _at(terms, position)
        require(all(v.op == "var" for v in found.free), "a bound variable is outside its binder")
        limits.spend(10 + len(found.free))
        return found

    def line(value: Any, earlier: range) -> tuple[Any, ...]:
        match value:
            case ["square", t]:
                return "square", real(t)
            case ["times", i, j]:
                return "times", _at(earlier, i), _at(earlier, j)
            case ["plus", list(weights), list(lines)] if len(weights) == len(lines):
                return "plus", [(real(w), _at(earlier, i)) for w, i in zip(weights, lines, strict=True)]
        raise Invalid("a line is not a square, a product or a sum")

    def real(position: Any) -> Term:
        require(term(position).sort == 0, "expected a real term")
        return term(position)

    def argument(kind: str, value: Any) -> Any:
        if kind == "L":
            require(row[1], "arithmetic needs a literal")
            return [line(v, range(len(row[1]) + i)) for i, v in enumerate(typed(value, list))]
        if kind.isupper():
            return [argument(kind.lower(), v) for v in typed(value, list)]
        return term(value) if kind == "t" else _at(steps, value) if kind == "s" else typed(value, str)

    require(typed(row, list) and typed(row[0], str) in RULES, "there is no such rule")
    require(len(row) == 1 + len(RULES[row[0]]), "the rule has the wrong number of arguments")
    return row[0], [argument(kind, value) for kind, value in zip(RULES[row[0]], row[1:], strict=True)]


def replay(certificate: dict[str, Any], resolve: Callable[[str], Verdict]) -> list[Sequent]:
    """Every step's sequent. `resolve` gives the checked verdict of the statement with a given hash."""

    def cite(digest: str) -> Sequent:
        verdict = resolve(digest)
        statement = cast(Term, verdict.statement)
        return Sequent(statement, rests_on=frozenset([statement, *verdict.facts, *verdict.assumed]))

    terms, steps = read_terms(certificate.get("terms")), list[Sequent]()
    for position, row in enumerate(typed(certificate.get("steps"), list)):
        rule = "unread"
        try:
            rule, arguments = read_step(row, terms, steps)
            steps.append((cite if rule == "cite" else getattr(kernel, rule))(*arguments))
        except Invalid as error:
            raise Invalid(f"step {position} ({rule}): {error}") from None
    require(steps, "step 0: there are no steps")
    last = f"step {len(steps) - 1} (the last)"
    require(not steps[-1].hypotheses, f"{last}: the proof stops with hypotheses left over")
    claimed = _at(terms, certificate.get("statement"))
    require(steps[-1].formula is claimed, f"{last}: it proves something other than the statement")
    return steps


def check_proof(certificate: dict[str, Any], resolve: Callable[[str], Verdict]) -> Verdict:
    theorem = replay(certificate, resolve)[-1]
    return Verdict(
        proves=show_statement(theorem.formula),
        assumed=frozenset(a for a in theorem.rests_on if isinstance(a, Assumption)),
        facts=frozenset(name for name in theorem.rests_on if isinstance(name, str)),
        uses=frozenset(t.digest for t in theorem.rests_on if isinstance(t, Term)),
        statement=theorem.formula,
    )
