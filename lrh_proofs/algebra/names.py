"""The names that a proof gives to things. They are for the reader: the checker sees what they stand for."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from dataclasses import replace as amended
from functools import cached_property
from string import Formatter

from ..checker.errors import BadInput
from ..checker.printer import ATOM, POWER, QUANTIFIER, RELATION
from ..checker.terms import FORMULA, Term, make, replace, variable
from ..prover.formulas import tidied
from ..prover.tactics.matching import fitting, same
from .notation import Expression
from .translate import to_term
from .typeset import Named, typeset

COLUMN = variable("column_")


class Notion:
    """A formula or quantity that is written by a function, and shown in words or in notation of its own."""

    def __init__(self, function: Callable[..., Expression], text: str, latex: str | None) -> None:
        self.function, self.text, self.latex = function, text, latex or _in_latex(text)
        self.is_worded = latex is None
        self.about = inspect.cleandoc(function.__doc__ or "")
        defaults = {name: p.default for name, p in inspect.signature(function).parameters.items()}
        shown = dict.fromkeys(name for _, name, _, _ in Formatter().parse(text) if name)
        if inspect.Parameter.empty in defaults.values() or shown.keys() - defaults.keys():
            raise BadInput(
                f"each parameter of {function.__name__}, and each in {text!r}, needs a default letter"
            )
        self.letters = {name: to_term(defaults[name]) for name in shown}

    def __call__(self, *args: Expression, **named: Expression) -> Expression:
        return self.function(*args, **named)

    @cached_property
    def meaning(self) -> Term:
        return to_term(self.function())

    @cached_property
    def _holes(self) -> dict[Term, Term]:
        return {v: variable(f"{name}_notion_", v.sort) for name, v in self.letters.items()}

    def named(self, term: Term) -> Named | None:
        """A parameter that the text leaves out must have its default, so nothing is hidden."""
        if term.op != self.meaning.op:
            return None
        values = fitting(replace(self.meaning, self._holes), frozenset(self._holes.values()), term)
        if values is None:
            return None
        places = {name: f"{{{n}}}" for n, name in enumerate(self.letters)}
        text, latex = (_renumbered(template, places) for template in (self.text, self.latex))
        arguments = [values[hole] for hole in self._holes.values()]
        least = [QUANTIFIER if _stands_alone(self.text, name) else POWER for name in self.letters]
        return Named(text, latex, RELATION if term.sort == FORMULA else ATOM, arguments, least)


def notion(text: str, latex: str | None = None) -> Callable[[Callable[..., Expression]], Notion]:
    """Steps show what the function writes as `text`, in which {x} stands for its parameter x."""
    return lambda function: Notion(function, text, latex)


def _escaped(literal: str) -> str:
    return literal.replace("{", "{{").replace("}", "}}")


def _renumbered(template: str, places: Mapping[str, str]) -> str:
    pieces = Formatter().parse(template)
    return "".join(_escaped(literal) + places.get(name or "", "") for literal, name, _, _ in pieces)


def _in_latex(text: str) -> str:
    pieces = Formatter().parse(text)
    words = ((_escaped(rf"\text{{{literal}}}") * bool(literal), name) for literal, name, _, _ in pieces)
    return "".join(literal + (f"{{{name}}}" if name else "") for literal, name in words)


def _stands_alone(text: str, name: str) -> bool:
    before, _, after = f" {text} ".partition(f"{{{name}}}")
    return before[-1] in " (" and after[0] in " ,)"


@dataclass(frozen=True)
class Names:
    values: Mapping[Term, Term] = field(default_factory=dict)  # by abbreviation; none mentions another
    notions: tuple[Notion, ...] = ()

    def including(self, var: Term, value: Term) -> "Names":
        if var.op != "var" or var.sort != value.sort:
            raise BadInput(
                f"{typeset(var)} cannot stand for {typeset(value)}: it is not a variable of that kind"
            )
        return amended(self, values={**self.values, var: self.expanded(value)})

    def without(self, var: Term) -> "Names":
        return amended(self, values={v: value for v, value in self.values.items() if v is not var})

    def expanded(self, written: Term) -> Term:
        return replace(written, self.values)

    def folded(self, term: Term) -> Term:
        """With the abbreviations put in. For what nobody wrote, such as the conclusion of a lemma."""
        for var, value in reversed(list(self.values.items())):
            if value.op in ("num", "var"):
                continue
            if term.op == value.op and term.free == value.free and same(term, value):
                return var
            if term.sort > 0 and term.op == "lam" and value.sort == term.sort + 1:
                found = fitting(make("app", value, COLUMN), frozenset([COLUMN]), term)
                if found is not None:
                    return make("app", var, found[COLUMN])
        return make(term.op, *map(self.folded, term.args), data=term.data) if term.args else term

    def named(self, term: Term) -> Named | None:
        return next(filter(None, (notion.named(term) for notion in self.notions)), None)

    def show(self, written: Term, latex: bool = False) -> str:
        return typeset(tidied(written), latex, variable("d"), self.named)
