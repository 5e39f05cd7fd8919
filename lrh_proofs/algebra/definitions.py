"""A formula or a quantity that is written once, in letters, and used at other values."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cached_property
from string import Formatter

import sympy

from ..checker.errors import BadInput
from ..checker.printer import ATOM, POWER, QUANTIFIER, RELATION
from ..checker.terms import FORMULA, Term, replace, variable
from ..prover.tactics.matching import fitting
from .notation import Expression, by_keyword
from .translate import to_term
from .typeset import Named


def _put(formula: Expression, values: Mapping[Expression, Expression]) -> Expression:
    """As SymPy's `xreplace`, but an equation stays an equation, though its sides become the same."""
    if not formula.args:
        return values.get(formula, formula)
    args = [_put(arg, values) for arg in formula.args]
    if all(new is old for new, old in zip(args, formula.args, strict=True)):
        return formula
    is_equation = isinstance(formula, sympy.Eq | sympy.Ne)
    return formula.func(*args, evaluate=False) if is_equation else formula.func(*args)


class Definition:
    def __init__(self, parameters: Sequence[Expression], formula: Expression) -> None:
        self.parameters, self.formula = parameters, sympy.sympify(formula, strict=True)
        if not all(isinstance(letter, sympy.Symbol) for letter in parameters):
            raise BadInput("a definition begins with its parameters, which are letters")

    @cached_property
    def _letters(self) -> dict[str, Expression]:
        return {letter.name: letter for letter in (*self.formula.atoms(sympy.Symbol), *self.parameters)}

    def __call__(self, *values: Expression, **named: Expression) -> Expression:
        """Values for its parameters, in order, and for any letter by its name. The other letters stay."""
        if len(values) > len(self.parameters):
            raise BadInput(f"{len(values)} values are too many for the parameters {tuple(self.parameters)}")
        chosen = dict(zip(self.parameters, values, strict=False)) | by_keyword(self._letters, named)
        return _put(self.formula, {letter: sympy.sympify(x, strict=True) for letter, x in chosen.items()})


class Notion(Definition):
    """A definition that is shown in words, or in notation of its own."""

    home: Mapping[str, object]  # the globals of the module that defines it

    def __init__(
        self, parameters: Sequence[Expression], formula: Expression, text: str, latex: str, about: str
    ) -> None:
        super().__init__(parameters, formula)
        self.text, self.latex, self.is_worded, self.about = text, latex or _in_latex(text), not latex, about
        places = {name: name for _, name, _, _ in Formatter().parse(text) if name}
        self._shown = {name: letter for letter, name in by_keyword(self._letters, places).items()}

    @property
    def name(self) -> str:
        return next((name for name, value in self.home.items() if value is self), self.text)

    @cached_property
    def meaning(self) -> Term:
        return to_term(self.formula)

    @cached_property
    def _holes(self) -> dict[Term, Term]:
        letters = {name: to_term(letter) for name, letter in self._shown.items()}
        return {v: variable(f"{name}_notion_", v.sort) for name, v in letters.items()}

    def named(self, term: Term) -> Named | None:
        """A letter that the text leaves out must stand as it is, so nothing is hidden."""
        if term.op != self.meaning.op:
            return None
        values = fitting(replace(self.meaning, self._holes), frozenset(self._holes.values()), term)
        if values is None:
            return None
        places = {name: f"{{{n}}}" for n, name in enumerate(self._shown)}
        text, latex = (_renumbered(template, places) for template in (self.text, self.latex))
        arguments = [values[hole] for hole in self._holes.values()]
        least = [QUANTIFIER if _stands_alone(self.text, name) else POWER for name in self._shown]
        return Named(text, latex, RELATION if term.sort == FORMULA else ATOM, arguments, least)


def define(
    parameters: Expression | tuple[Expression, ...],
    formula: Expression,
    text: str = "",
    latex: str = "",
    about: str = "",
) -> Definition:
    """With a `text`, in which {x} stands for the letter x, steps show that in place of the formula."""
    letters = parameters if isinstance(parameters, tuple) else (parameters,)
    if not text:
        return Definition(letters, formula)
    notion, frame = Notion(letters, formula, text, latex, about), inspect.currentframe()
    notion.home = frame.f_back.f_globals if frame and frame.f_back else {}
    return notion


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
