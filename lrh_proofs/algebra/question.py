"""Reads what a user hands to `prove`, and says clearly what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import sympy
from sympy.functions.elementary.piecewise import ExprCondPair

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.printer import GREEK, show
from ..checker.terms import FORMULA, REAL, SIGNATURES, Term, make, variable
from .idioms import assumptions, plain
from .notation import NODES
from .translate import to_term

SPELLED = {letter: name for name, letter in GREEK.items()}
RESERVED = re.compile(r"hole_|(index|r)\d+_+|w_[0-9a-f]{6}")  # the prover's own variables


@dataclass(frozen=True)
class Question:
    goal: Term
    given: list[Term]
    hints: list[Term]
    symbols: dict[Term, sympy.Symbol]  # the user's symbol for each free variable, in order of name
    notes: list[str]

    @property
    def hypothesis(self) -> Term:
        return self.given[0] if len(self.given) == 1 else make("and", *self.given)

    @property
    def statement(self) -> Term:
        return implies(self.hypothesis, self.goal) if self.given else self.goal


def read(goal: object, given: object, hint: object) -> Question:
    given, hint = _listed(given), _listed(hint)
    expressions = [e for e in (goal, *given, *hint) if isinstance(e, sympy.Basic)]
    symbols = sorted({s for e in expressions for s in e.atoms(sympy.Symbol)}, key=sympy.default_sort_key)
    names = _names(symbols)
    renamed = frozenset((s, name) for s, name in names.items() if name != s.name)

    def term(expression: object, role: str, sort: int) -> Term:
        if expression is sympy.true or expression is sympy.false:
            raise BadInput(
                f"SymPy turned {role} into {expression} before prove saw it: use symbols without "
                "assumptions, as in symbols('x y'), or write Ge(a, b, evaluate=False)"
            )
        if isinstance(expression, sympy.Basic):
            if _has_constant(expression):
                raise BadInput(f"part of {role} is already True or False: write Eq and Ne for == and !=")
            expression = plain(expression)
        found = to_term(expression, renamed)
        if found.sort != sort:
            wanted = "a relation such as x**2 >= 0" if sort == FORMULA else "an expression such as x - y"
            raise BadInput(f"{role} must be {wanted}, but is {show(found)}")
        return found

    formulas = [term(goal, "the goal", FORMULA), *(term(f, "a hypothesis", FORMULA) for f in given)]
    free = make("and", *formulas).free
    variables = {variable(names[s], getattr(s, "sort", REAL)): s for s in symbols}
    variables = {v: s for v, s in variables.items() if v in free}
    declared = [to_term(f, renamed) for v, s in variables.items() if not v.sort for f in assumptions(s)]
    hypotheses = [f for f in declared if f not in formulas[1:]] + formulas[1:]
    for quantifier in (q for e in expressions for q in e.atoms(NODES["forall"], NODES["exists"])):
        if assumptions(bound := quantifier.args[0]):
            raise BadInput(
                f"a quantifier ranges over all reals, but {bound.name!r} carries SymPy assumptions: "
                "use a symbol without them, and put the condition inside"
            )
    notes = [note for v, s in variables.items() for note in _notes(s, v)]
    return Question(formulas[0], hypotheses, [term(h, "a hint", REAL) for h in hint], variables, notes)


def _has_constant(e: sympy.Basic) -> bool:
    """Whether True or False stands in it, other than as the last condition of a `Piecewise`."""
    parts = e.args[:1] if isinstance(e, ExprCondPair) and e.cond is sympy.true else e.args
    return e is sympy.true or e is sympy.false or any(map(_has_constant, parts))


def _listed(items: object) -> list[object]:
    if isinstance(items, Mapping):
        return list(items.values())
    if isinstance(items, set | frozenset):
        return sorted(items, key=str)
    if isinstance(items, Iterable) and not isinstance(items, str):
        return list(items)
    return [] if items is None else [items]


def _spelled(name: str) -> str:
    """A name that the checker accepts, and that prints as much like this one as it can."""
    name = re.sub("(?<=[^_₀-₉])(?=[₀-₉])", "_", name).replace("\\var", "").replace("'", "_prime")
    letters = (SPELLED.get(c, c) for c in unicodedata.normalize("NFKD", name))
    name = "_".join(re.findall("[A-Za-z0-9]+", "".join(letters)))[:32] or "v"
    return f"{name}_" if name in SIGNATURES else name if name[0].isalpha() else f"v_{name}"


def _names(symbols: list[sympy.Symbol]) -> dict[sympy.Symbol, str]:
    def is_plain(name: str) -> bool:
        legal = re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,39}", name)
        return bool(legal) and name not in SIGNATURES and not RESERVED.fullmatch(name)

    names: dict[sympy.Symbol, str] = {}
    for symbol in sorted(symbols, key=lambda s: not is_plain(s.name)):
        if any(s.name == symbol.name and type(s) is type(symbol) is sympy.Symbol for s in names):
            raise BadInput(
                f"two symbols with different assumptions are both called {symbol.name!r}: make it once"
            )
        name = base = symbol.name if is_plain(symbol.name) else _spelled(symbol.name)
        count = 1
        while name in names.values() or not is_plain(name):
            count += 1
            name = f"{base[:32]}_{count}"
        names[symbol] = name
    return names


def _notes(symbol: sympy.Symbol, var: Term) -> Iterable[str]:
    if symbol.name not in (var.name, show(var)):
        yield f"The symbol {symbol.name!r} is written {show(var)} here."
    for kind in ("prime", "composite", "irrational"):
        if getattr(symbol, f"is_{kind}"):
            yield f"That {show(var)} is {kind} cannot be stated here, so no proof uses it."
