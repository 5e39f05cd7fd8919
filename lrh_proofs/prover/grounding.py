"""Turns a formula about vectors into one about their entries, once its sizes and indices are fixed."""

import math
from collections.abc import Mapping
from fractions import Fraction

from ..checker.errors import require
from ..checker.evaluate import evaluate
from ..checker.terms import (
    DEFINITIONS,
    ZERO,
    Rational,
    Table,
    Term,
    instantiate,
    make,
    number,
    replace,
    subterms,
    variable,
)
from .numeric import OPERATIONS, Point

UNROLLED = {"sum": "add", "all": "and", "some": "or"}
LONGEST = 12  # range or vector


def expanded(term: Term) -> Term:
    """With the definitions unfolded, but for |x| and min."""
    if term.op in DEFINITIONS and term.op not in OPERATIONS:
        return expanded(instantiate(DEFINITIONS[term.op], *term.args))
    return make(term.op, *map(expanded, term.args), data=term.data) if term.args else term


def sizes(formula: Term) -> list[Term]:
    """The variables in the ranges and indices of an expanded formula."""
    places = [t.args[t.op == "app"] for t in subterms(formula) if t.op in UNROLLED or t.op == "app"]
    return list(dict.fromkeys(v for t in places for v in subterms(t) if v.op == "var" and v.sort == 0))


class Grounding:
    """Raises `Invalid` if a range or an index has no value, or too large a one."""

    def __init__(self, formula: Term, fixed: Mapping[Term, int]) -> None:
        self.entries: dict[tuple[Term, tuple[int, ...]], Term] = {}
        self.formula = self._ground(replace(formula, {v: number(n) for v, n in fixed.items()}))

    def _ground(self, term: Term) -> Term:
        if term.op in UNROLLED:
            length = math.ceil(evaluate(term.args[0]))
            require(length <= LONGEST, "the range is too long")
            parts = (self._ground(instantiate(term.args[1], number(i))) for i in range(length))
            return make(UNROLLED[term.op], *parts)
        if term.op == "app":
            return self._entry(term) if term.free else number(evaluate(term))
        if term.op in ("forall", "exists") or not term.args:
            return term
        return make(term.op, *map(self._ground, term.args))

    def _entry(self, term: Term) -> Term:
        indices: list[Rational] = []
        while term.op == "app":
            term, indices = term.args[0], [evaluate(term.args[1]), *indices]
        if any(i not in range(LONGEST) for i in indices):
            return ZERO
        return self.entries.setdefault((term, tuple(map(int, indices))), variable(f"r{len(self.entries)}__"))

    def table(self, vector: Term, point: Point) -> Term:
        values = {at: point.get(var, 0) for (head, at), var in self.entries.items() if head is vector}
        shape = [1 + max((at[axis] for at in values), default=0) for axis in range(vector.sort)]

        def rows(at: tuple[int, ...]) -> Rational | Table:
            if len(at) == len(shape):
                return number(Fraction(values.get(at, 0))).value
            return tuple(rows((*at, i)) for i in range(shape[len(at)]))

        return make("table", data=rows(()))
