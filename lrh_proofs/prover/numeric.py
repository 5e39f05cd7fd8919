"""Quick values of terms at a point, to guide a search. Fractions stay exact, and roots turn into floats."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce

from ..checker.terms import DEFINITIONS, MINUS_ONE, Term, instantiate, make

Number = int | Fraction | float
Point = Mapping[Term, Number]
Function = Callable[[Point], Number]
UNDEFINED = (ArithmeticError, ValueError)  # what a function raises outside its domain
TIE = 1e-12  # floats this close, for their size, may be equal
OPPOSITE = {"eq": "ne", "le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "nat": "not nat"}


def _root(x: Number) -> Number:
    if not isinstance(x, float):
        root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return root
    return math.sqrt(x)


def _exponential(x: Number) -> Number:
    if not -600 <= x <= 600:
        raise OverflowError
    return math.exp(x) if x else 1


def _logarithm(x: Number) -> Number:
    return math.log(x) if x != 1 else 0


def _natural(x: Number) -> int:
    if x != int(x) or not 0 <= x <= 5000:
        raise ValueError
    return int(x)


OPERATIONS: dict[str, Callable[..., Number]] = {
    "add": lambda *xs: sum(xs),
    "mul": lambda *xs: reduce(operator.mul, xs) if xs else 1,
    "inv": lambda x: 1 / x if isinstance(x, float) else 1 / Fraction(x),
    "pow": lambda x, n: x ** _natural(n),
    "binom": lambda n, k: math.comb(_natural(n), _natural(k)),
    "sqrt": _root,
    "floor": math.floor,
    "max": max,
    "min": min,
    "abs": abs,
    "exp": _exponential,
    "ln": _logarithm,
}


@lru_cache(2**12)
def function(term: Term, exact: bool = True) -> Function:
    """For a real term without sums or vectors."""
    if term.op == "var":
        return operator.itemgetter(term)
    if term.op == "num":
        value = term.value if exact or not -1e300 <= term.value <= 1e300 else float(term.value)
        return lambda point: value
    if term.op == "ind":
        inner = condition(term.args[0])
        return lambda point: int(inner.holds(point))
    if term.op not in OPERATIONS:
        return function(instantiate(DEFINITIONS[term.op], *term.args), exact)
    operation, parts = OPERATIONS[term.op], [function(a, exact) for a in term.args]
    return lambda point: operation(*[part(point) for part in parts])


@dataclass(frozen=True, eq=False)
class Condition:
    """A formula with its negations pushed inside. A comparison with an undefined side fails."""

    kind: str  # "and", "or", "eq", "ne", "le", "lt", "nat", "not nat", or "unknown" for a quantifier
    free: frozenset[Term]
    parts: tuple["Condition", ...] = ()
    sides: tuple[Term, ...] = ()

    @property
    def gap(self) -> Term:
        """The right side less the left."""
        return make("add", self.sides[1], make("mul", MINUS_ONE, self.sides[0]))

    def holds(self, point: Point) -> bool:
        if not self.sides:
            return (all if self.kind == "and" else any)(part.holds(point) for part in self.parts)
        try:
            if len(self.sides) == 1:
                x = function(self.sides[0])(point)
                return bool(x >= 0 and x == int(x)) == (self.kind == "nat")
            left, right = function(self.sides[0])(point), function(self.sides[1])(point)
            gap = right - left
            if isinstance(gap, float) and abs(gap) <= TIE * (math.fabs(left) + math.fabs(right)):
                gap = 0
        except UNDEFINED:
            return False
        return bool(getattr(operator, self.kind)(0, gap))

    def comparisons(self) -> Iterator["Condition"]:
        if len(self.sides) == 2:
            yield self
        for part in self.parts:
            yield from part.comparisons()


def condition(formula: Term, true: bool = True) -> Condition:
    """The condition that a formula is true, or that it is false."""
    op, args = formula.op, formula.args
    if op in ("not", "refuted"):
        return condition(args[0], not true)
    if op == "implies":
        return condition(make("or", make("not", args[0]), args[1]), true)
    if op == "iff":
        return condition(make("and", make("implies", *args), make("implies", *args[::-1])), true)
    if op in ("and", "or"):
        kind, parts = "and" if (op == "and") == true else "or", [condition(a, true) for a in args]
        flat = tuple(q for p in parts for q in (p.parts if p.kind == kind else [p]))
        return flat[0] if len(flat) == 1 else Condition(kind, formula.free, flat)
    if op not in OPPOSITE:
        return Condition("unknown", frozenset())
    kind = op if true else OPPOSITE[op]
    if kind in ("ge", "gt"):
        kind, args = "l" + kind[1], args[::-1]
    return Condition(kind, formula.free, sides=args)


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator and size strictly between two others."""
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -simplest_between(-high, -low)
    whole = math.floor(low)
    if whole + 1 < high:
        return Fraction(whole + 1)
    if low == whole:
        return whole + Fraction(1, math.floor(1 / (high - whole)) + 1)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))
