"""Equals for equals, inside a logarithm, a range or a defined word."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from math import exp, isclose, log, prod, sqrt

from ...checker.normal import normal
from ...checker.terms import Term, make, replace
from ..derivation import Derivation, by_logic
from ..formulas import is_closed
from ..theories import HOLE
from .context import Context
from .matching import same
from .rules import interchanged

Prove = Callable[[Term], Derivation | None]
VALUES: dict[str, Callable[[float], float]] = {"inv": lambda x: 1 / x, "sqrt": sqrt, "ln": log, "exp": exp}
FUNCTIONS = ("inv", "sqrt", "ln", "exp", "floor", "ceil", "pow", "binom", "abs", "max", "min", "app", "sum")


def equations(c: Context) -> dict[Term, tuple[Term, Derivation]]:
    """The known equations, by their left sides."""
    known = [part for part in c.parts if part.formula.op == "eq"]
    return {e.formula.args[0]: (e.formula.args[1], e) for e in known if e.formula.args[0].op != "num"}


def by_name(c: Context, goal: Term, fact: Derivation) -> Derivation:
    """The fact with x for its value, if the goal says x and never that value."""
    for var, (value, equation) in equations(c).items():
        is_wanted = var.op == "var" and var in goal.free and value.args and _holed(goal, value) is goal
        if is_wanted and (around := _holed(fact.formula, value)) is not fact.formula:
            fact = by_logic(replace(around, {HOLE: var}), fact, interchanged(around, equation))
    return fact


def _holed(term: Term, value: Term) -> Term:
    if term.op == value.op and term.free == value.free and same(term, value):
        return HOLE
    if not term.args or not value.free <= term.free:
        return term
    return make(term.op, *(_holed(a, value) for a in term.args), data=term.data)


def _differences(
    a: Term, b: Term, at: Callable[[Term], Term], top: bool = True
) -> list[tuple[Term, Term, Term]] | None:
    """The pairs of numbers in which two terms differ, each in surroundings where earlier ones are changed."""
    if same(a, b):
        return []
    if not top and a.sort == b.sort == 0 and is_closed(a) and is_closed(b):
        return [(a, b, at(HOLE))]
    if a.op != b.op or len(a.args) != len(b.args) or not a.args or a.sort != b.sort:
        return None
    found = []
    for n, (x, y) in enumerate(zip(a.args, b.args, strict=True)):

        def inside(t: Term, n: int = n) -> Term:
            return at(make(a.op, *b.args[:n], t, *a.args[n + 1 :], data=a.data))

        if x.sort != y.sort or (inner := _differences(x, y, inside, top=False)) is None:
            return None
        found += inner
    return found


def alike(a: Term, b: Term, prove: Prove) -> list[Derivation] | None:
    """What shows by logic, or by adding up, that two formulas or terms are the same, part by part."""
    links = []
    for x, y, around in _differences(a, b, lambda t: t) or []:
        if not (equal := prove(make("eq", x, y))):
            return None
        links.append(interchanged(around, equal))
    return links or None


def same_values(c: Context, terms: Sequence[Term], prove: Prove) -> Iterator[Derivation]:
    """f(x) = f(y), wherever x and y agree at a trial point and `prove` then shows them equal."""
    known = {normal(x): normal(y) for x, (y, _) in equations(c).items()}
    distinct = {normal(t): t for t in terms if t.op in FUNCTIONS}
    values = {t: _trial(key, known, set()) for key, t in distinct.items()}
    for a, b in combinations(values, 2):
        if a.op == b.op and isclose(values[a], values[b]):
            yield from alike(a, b, prove) or []


def _trial(term: Term, known: Mapping[Term, Term], above: set[Term]) -> float:
    """A normal form's value at a fixed point, with the known equations used where they can be."""
    if term in known and term not in above:
        return _trial(known[term], known, above | {term})
    if term.op == "num":
        return float(term.value) if term.size < 2 and -1e100 < term.value < 1e100 else 0.5
    args = [_trial(a, known, above) for a in term.args]
    try:
        if term.op in ("add", "mul"):
            return sum(args) if term.op == "add" else prod(args)
        if term.op in VALUES:
            return VALUES[term.op](args[0])
    except (ArithmeticError, ValueError):
        pass
    if not args:
        return 0.3 + int(term.digest[:8], 16) / 2**33
    return 0.3 + sum((n + 1.37) * x for n, x in enumerate(args, len(term.op))) % 0.61
