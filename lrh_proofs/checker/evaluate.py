"""The exact value of a term without free variables.

Evaluation refuses whatever is unspecified or irrational, so a value that it returns is the true one.
Connectives stop at the first argument that decides them. A table is 0 outside its entries.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import cast

from . import limits
from .errors import Invalid, require
from .limits import bounded, spend
from .normal import is_natural
from .terms import DEFINITIONS, REAL, Rational, Table, Term, Value

Operation = Callable[[Rational, Rational], Rational]
Scope = tuple[Value, ...]  # the values of the bound variables, innermost first
Code = Callable[[Scope], Value]
Scalar = Callable[[Scope], Rational]  # the code of a real term or a formula; `make` has checked the sorts


class IntegerRow(tuple[int, ...]):
    """A row of a table with short integers only, whose inner products are cheap."""


def evaluate(term: Term) -> Rational:
    """The value of a real term, or the truth value of a formula."""
    require(not term.free, "a term with a free variable has no value")
    spend(3 * term.size)
    return cast(Rational, _code(term)(()))


def _inverse(x: Rational) -> Rational:
    require(x != 0, "division by zero")
    spend(30)
    return 1 / Fraction(x)


def _square_root(x: Rational) -> Rational:
    spend(50)
    root = Fraction(math.isqrt(abs(x.numerator)), math.isqrt(x.denominator))
    require(root * root == x, "a square root is not rational")
    return root


def _power(x: Rational, n: Rational) -> Rational:
    require(is_natural(n), "an exponent is not a natural number")
    bits = max(abs(x.numerator), x.denominator).bit_length() - 1
    limits.within(n * bits, limits.BITS, "a power passes {} bits")
    spend(30 + int(n).bit_length())
    power: Rational = x ** int(n)
    return power


def _binomial(n: Rational, k: Rational) -> Rational:
    require(is_natural(n) and is_natural(k), "a binomial coefficient needs natural numbers")
    bits = int(max(0, min(k, n - k))) * int(n).bit_length()
    limits.within(bits, limits.BITS, "a binomial coefficient passes {} bits")
    spend(30 + bits // 2)
    return math.comb(int(n), int(k))


def _apply(f: Value, x: Rational, sort: int) -> Value:
    if callable(f):
        return f(x)
    if not (isinstance(f, tuple) and 0 <= x < len(f) and x.denominator == 1):
        return () if sort else 0
    entry = f[int(x)]
    return entry if isinstance(entry, tuple) or type(f) is IntegerRow else bounded(entry)


def _rows(table: Table) -> Table:
    spend(2 * len(table))
    if isinstance(table[0], tuple):
        return tuple(map(_rows, cast(tuple[Table, ...], table)))
    short = all(type(x) is int and x.bit_length() < 256 for x in table)
    return IntegerRow(cast(tuple[int, ...], table)) if short else table


UNARY: dict[str, Callable[[Rational], Rational]] = {"inv": _inverse, "sqrt": _square_root, "ind": int}
UNARY |= {"floor": math.floor, "nat": is_natural, "not": operator.not_, "refuted": operator.not_}
BINARY: dict[str, Operation] = {"pow": _power, "binom": _binomial, "max": max, "iff": operator.eq}
BINARY |= {"eq": operator.eq, "le": operator.le, "lt": operator.lt, "ge": operator.ge, "gt": operator.gt}


def _fold(combine: Operation, total: Rational, values: Iterable[Rational]) -> Rational:
    for value in values:
        spend(1 if type(value) is int and type(total) is int else 15)
        total = bounded(combine(total, value))
    return total


def _code(term: Term) -> Code:
    term.code = term.code or _compile(term)
    return term.code


def _compile(term: Term) -> Code:
    op, size, sort = term.op, term.size, term.sort
    spend(200)
    codes = [_code(a) for a in term.args]
    parts = cast(list[Scalar], codes)
    if parts:
        first, last = parts[0], parts[-1]

    def over_range(env: Scope) -> Iterator[Rational]:
        for i in range(math.ceil(first(env))):
            spend(3 * size)
            yield last((i, *env))

    def defined(env: Scope) -> Value:
        values = [code(env) for code in codes]
        if op == "dot":
            u, v, d = values
            if isinstance(u, IntegerRow) and isinstance(v, IntegerRow) and cast(Rational, d) >= len(u):
                spend(len(u))
                return sum(map(operator.mul, u, v), 0)
        return run(_code(DEFINITIONS[op]), DEFINITIONS[op].size, tuple(reversed(values)))

    def run(code: Code, cost: int, env: Scope) -> Value:
        spend(3 * cost)
        return code(env)

    def refuse(env: Scope) -> Value:
        raise Invalid(f"'{op}' cannot be evaluated exactly")

    if op in DEFINITIONS:
        return defined
    if op in ("num", "table"):
        value = term.value if op == "num" else _rows(term.entries)
        return lambda env: value
    if op == "bound":
        index = term.index
        return lambda env: env[index] if sort else bounded(cast(Rational, env[index]))
    result = bounded if sort == REAL else bool
    if op in UNARY:
        return lambda env: result(UNARY[op](first(env)))
    if op in BINARY:
        return lambda env: result(BINARY[op](first(env), last(env)))
    code: dict[str, Code] = {
        "app": lambda env: _apply(codes[0](env), last(env), sort),
        "lam": lambda env: lambda x: run(codes[0], size, (x, *env)),
        "add": lambda env: _fold(operator.add, 0, [part(env) for part in parts]),
        "mul": lambda env: _fold(operator.mul, 1, [part(env) for part in parts]),
        "sum": lambda env: _fold(operator.add, 0, over_range(env)),
        "all": lambda env: all(over_range(env)),
        "some": lambda env: any(over_range(env)),
        "and": lambda env: all(part(env) for part in parts),
        "or": lambda env: any(part(env) for part in parts),
        "implies": lambda env: not first(env) or last(env),
    }
    return code.get(op, refuse)
