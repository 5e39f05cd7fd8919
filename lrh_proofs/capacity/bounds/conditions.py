"""Solves a claim's shipped statement for the number of features, so that no bound is stated a second time.

With numbers for its other variables, each condition of a bound is linear in m. Arithmetic is in integers.
Only what is too long to compute is rounded: exponentials down, since they count what a construction holds,
and powers of fractions up, since they count what an obstruction allows. Both stop far above the cap.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from math import comb, log2
from typing import NamedTuple

from ...checker.audit import claim_path, read
from ...checker.proof import statement
from ...checker.terms import Term, subterms, variable
from .integers import GUARD_BITS, exp_below, power_above

Numbers = Mapping[str, int | Fraction]  # for a claim's variables, by name
Linear = tuple[int, int, int]  # (a, b, c) stands for (a + b·x)/c, where c > 0 and x is the unknown
Code = Callable[[Numbers, int], Linear]  # its second argument is the ceiling, past which no size matters

DENIED = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
# Primality is left to `integers`, and to the checker once there is a certificate.
UNSOLVED = {"Achievable", "Recovers", "RankAtMost", "exists", "all", "some", "not"}


class Span(NamedTuple):
    """The natural numbers from `least` to `most`, or without end."""

    least: int
    most: int | None


class Condition(NamedTuple):
    relation: str  # "nat", or how the value compares with 0: "eq", "ge" or "gt"
    value: Code


def span(claim: str, numbers: Numbers, cap: int, unknown: str = "m") -> Span | None:
    """The values of the unknown at which a claim settles whether some matrices exist. None if there are none.

    The unknown is a variable, or an operator such as "ceil" that encloses m. The variable's other uses are
    then left out.
    """
    least, most = 0, None
    ceiling = _ceiling(numbers, cap)
    for relation, value in _conditions(claim, unknown):
        a, b, c = value(numbers, ceiling)
        a -= relation == "gt"
        if not b and (a < 0 or (relation == "eq" and a) or (relation == "nat" and a % c)):
            return None
        if b > 0:
            least = max(least, -(a // b))
        elif b < 0:
            most = a // -b if most is None else min(most, a // -b)
    return Span(least, most) if most is None or least <= most else None


def root(claim: str, numbers: Numbers, unknown: str) -> Fraction:
    """Where the one condition on an unknown, which need not be whole, becomes an equation."""
    values = (value(numbers, _ceiling(numbers, 0)) for _, value in _conditions(claim, unknown))
    (found,) = (Fraction(-a, b) for a, b, _ in values if b)
    return found


def _ceiling(numbers: Numbers, cap: int) -> int:
    return 4 << 2 * max(cap, int(numbers["d"])).bit_length()


def _demands(formula: Term, holds: bool) -> Iterator[tuple[str, tuple[Term, ...]]]:
    """The comparisons that make a formula true, or false, but for what it says of matrices."""
    if formula.op == "implies" and not holds:
        yield from _demands(formula.args[0], True)
        yield from _demands(formula.args[1], False)
    elif formula.op == "and" and holds:
        for part in formula.args:
            yield from _demands(part, True)
    elif formula.op not in UNSOLVED:
        yield formula.op if holds else DENIED[formula.op], formula.args


@cache
def _conditions(claim: str, unknown: str) -> list[Condition]:
    """A claim settles the question just where its hypotheses hold and no numbers meet its conclusion."""
    stated = statement(read(claim_path(claim)))
    (x,) = (t for t in subterms(stated) if unknown == (t.name if t.op == "var" else t.op))
    found = []
    for relation, sides in _demands(stated, False):
        if x.op != "var" and any(variable("m") in side.free and x not in subterms(side) for side in sides):
            continue
        codes = [_compile(side, x) for side in (sides[::-1] if relation in ("lt", "le") else sides)]
        relation = {"lt": "gt", "le": "ge"}.get(relation, relation)
        found.append(Condition(relation, codes[0] if relation == "nat" else _difference(*codes)))
    return found


def _difference(left: Code, right: Code) -> Code:
    return lambda *at: _add(left(*at), _mul((-1, 0, 1), right(*at)))


def _compile(term: Term, unknown: Term) -> Code:
    if term is unknown or term.op == "num":
        constant = (0, 1, 1) if term is unknown else _linear(term.value)
        return lambda numbers, ceiling: constant
    if term.op == "var":
        name = term.name
        return lambda numbers, ceiling: _linear(numbers[name])
    first, *others = (_compile(part, unknown) for part in term.args)
    if term.op not in ("add", "mul"):
        function = FUNCTIONS[term.op]
        return lambda numbers, top: function(top, *(_number(f(numbers, top)) for f in (first, *others)))
    combine = _add if term.op == "add" else _mul

    def folded(numbers: Numbers, ceiling: int) -> Linear:
        value = first(numbers, ceiling)
        for other in others:
            value = combine(value, other(numbers, ceiling))
        return value

    return folded


def _linear(x: int | Fraction) -> Linear:
    return x.numerator, 0, x.denominator


def _number(x: Linear) -> int | Fraction:
    a, b, c = x
    assert not b, "the condition is not linear"
    return a if c == 1 else Fraction(a, c)


def _add(x: Linear, y: Linear) -> Linear:
    return x[0] * y[2] + y[0] * x[2], x[1] * y[2] + y[1] * x[2], x[2] * y[2]


def _mul(x: Linear, y: Linear) -> Linear:
    assert not (x[1] and y[1]), "the condition is not linear"
    return x[0] * y[0], x[0] * y[1] + x[1] * y[0], x[2] * y[2]


def _power(ceiling: int, base: int | Fraction, exponent: int | Fraction) -> Linear:
    top, bottom, times = base.numerator, base.denominator, int(exponent)
    if times <= 2:
        return top**times, 0, bottom**times
    bits = int(times * (log2(top) - log2(bottom)))
    if bits > ceiling.bit_length():
        return ceiling, 0, 1
    if bottom == 1:
        return top**times, 0, 1
    top, bottom = power_above(Fraction(base), times, GUARD_BITS + abs(bits))
    return top, 0, bottom


FUNCTIONS: dict[str, Callable[..., Linear]] = {
    "inv": lambda _, x: _linear(1 / Fraction(x)),
    "binom": lambda _, n, k: (comb(int(n), int(k)), 0, 1),
    "pow": _power,
    "exp": lambda ceiling, x: _linear(exp_below(Fraction(x), ceiling)),
}
