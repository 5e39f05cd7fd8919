"""Reads what a user hands to `prove`, and says clearly what is wrong with it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import inf

import sympy
from sympy.functions.elementary.piecewise import ExprCondPair

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.printer import GREEK, show
from ..checker.terms import FORMULA, REAL, SIGNATURES, Term, make, variable
from ..prover.clock import Clock
from ..prover.derivation import infer
from ..prover.tactics.context import Context
from ..prover.tactics.rules import LAWS
from ..prover.tactics.signs import positive
from .idioms import assumptions, counters, plain, real_powers
from .notation import NODES, Eq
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
    roles = [("the goal", goal), *(("a hypothesis", f) for f in _listed(given))]
    parts = [(role, _plain(e, role)) for role, e in (*roles, *(("a hint", h) for h in _listed(hint)))]
    expressions = [e for _, e in parts if isinstance(e, sympy.Basic)]
    symbols = sorted({s for e in expressions for s in e.atoms(sympy.Symbol)}, key=sympy.default_sort_key)
    names = _names(symbols)
    renamed = frozenset((s, name) for s, name in names.items() if name != s.name)
    whole = {s for s in symbols if s.is_integer}.union(*map(counters, expressions))

    def terms(is_positive: Callable[[sympy.Basic], bool]) -> list[Term]:
        powered = [real_powers(e, whole, is_positive) if isinstance(e, sympy.Basic) else e for _, e in parts]
        return [_of_sort(to_term(e, renamed), role) for e, (role, _) in zip(powered, parts, strict=True)]

    written = terms(lambda _: False)
    free = make("and", *written[: len(roles)]).free
    variables = {variable(names[s], getattr(s, "sort", REAL)): s for s in symbols}
    variables = {v: s for v, s in variables.items() if v in free}
    declared = [to_term(f, renamed) for v, s in variables.items() if not v.sort for f in assumptions(s)]
    for quantifier in (q for e in expressions for q in e.atoms(NODES["forall"], NODES["exists"])):
        if assumptions(bound := quantifier.args[0]):
            raise BadInput(
                f"a quantifier ranges over all reals, but {bound.name!r} carries SymPy assumptions: "
                "use a symbol without them, and put the condition inside"
            )
    notes = [note for v, s in variables.items() for note in _notes(s, v)]
    if any(real_powers(e, whole, lambda _: False) is not e for e in expressions):
        stated = [infer("assume", f) for f in (*declared, *written[1 : len(roles)])]
        context = Context(Clock(inf), frozenset(LAWS)).including(stated)
        written = terms(lambda base: bool(positive(context, to_term(base, renamed), search=False)))
        notes.append("A real power x^a is written exp(a·ln x), with a factor for x = 0 where that may occur.")
    stated_given = written[1 : len(roles)]
    hypotheses = [f for f in declared if f not in stated_given] + stated_given
    return Question(written[0], hypotheses, written[len(roles) :], variables, notes)


def _plain(expression: object, role: str) -> object:
    if expression is sympy.true or expression is sympy.false:
        raise BadInput(
            f"SymPy turned {role} into {expression} before prove saw it: use symbols without "
            "assumptions, as in symbols('x y'), or write Ge(a, b, evaluate=False)"
        )
    if not isinstance(expression, sympy.Basic):
        return expression
    if _has_constant(expression):
        raise BadInput(f"part of {role} is already True or False: write Eq and Ne for == and !=")
    return plain(expression)


def _of_sort(term: Term, role: str) -> Term:
    if term.sort != (REAL if role == "a hint" else FORMULA):
        wanted = "an expression such as x - y" if role == "a hint" else "a relation such as x**2 >= 0"
        raise BadInput(f"{role} must be {wanted}, but is {show(term)}")
    return term


def _has_constant(e: sympy.Basic) -> bool:
    """Whether True or False stands in it, other than as the last condition of a `Piecewise`, or in a set."""
    is_last = isinstance(e, ExprCondPair) and e.cond is sympy.true
    parts = e.args[:1] if is_last or isinstance(e, sympy.Contains) else e.args
    return e is sympy.true or e is sympy.false or any(map(_has_constant, parts))


def _listed(items: object) -> list[object]:
    if isinstance(items, Mapping):
        # Named hypotheses, or a solution from SymPy's `solve`.
        return [Eq(key, value) if isinstance(key, sympy.Symbol) else value for key, value in items.items()]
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
