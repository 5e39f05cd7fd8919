"""Terms and formulas, their sorts, and substitution.

A sort is FORMULA, REAL, or n > 0 for a function of n reals: a vector has sort 1 and a matrix sort 2.
Functions are curried, so the matrix A applied to j is its column j. Bound variables are de Bruijn
indices; a binder keeps a name for printing only. Equal terms are one object, so `is` compares them.
"""

import gc
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from typing import cast
from weakref import ref

from . import limits
from .errors import Invalid, require

Rational = int | Fraction
Table = tuple["Rational | Table", ...]
# A number; a table; the name and sort of a variable or of a binder's variable; a bound one's index and sort.
Data = Rational | Table | tuple[str, int] | tuple[int, int] | None
# What a term evaluates to. A truth value is a `bool`, and a function is a table or is called.
Value = Rational | Table | Callable[[Rational], "Value"]
FORMULA, REAL = -1, 0

# Operator: (sorts of the arguments, sort of the result). Definitions add themselves.
SIGNATURES: dict[str, tuple[tuple[int, ...], int]] = {
    **dict.fromkeys(["inv", "sqrt", "floor", "exp", "ln"], ((REAL,), REAL)),
    **dict.fromkeys(["max", "pow", "binom"], ((REAL, REAL), REAL)),
    **dict.fromkeys(["eq", "le", "lt", "ge", "gt"], ((REAL, REAL), FORMULA)),
    **dict.fromkeys(["not", "refuted", "forall", "exists"], ((FORMULA,), FORMULA)),
    **dict.fromkeys(["implies", "iff"], ((FORMULA, FORMULA), FORMULA)),
    **dict.fromkeys(["all", "some"], ((REAL, FORMULA), FORMULA)),
    "sum": ((REAL, REAL), REAL),
    "ind": ((FORMULA,), REAL),
    "nat": ((REAL,), FORMULA),
}
VARIADIC = {"add": REAL, "mul": REAL, "and": FORMULA, "or": FORMULA}
# A binder binds in its last argument. `sum`, `all` and `some` range over the naturals below their first.
BINDERS = {"sum", "all", "some", "forall", "exists", "lam"}
NAME = re.compile("[A-Za-z][A-Za-z0-9_]{0,39}")
DEFINITIONS: dict[str, "Term"] = {}  # bodies, with the last parameter as bound variable 0


@dataclass(eq=False, init=False, repr=False, slots=True, weakref_slot=True)
class Term:
    """Made only by `make`, and never changed but for its memos."""

    op: str
    args: tuple["Term", ...]
    data: Data
    sort: int
    free: frozenset["Term"]  # named variables, and bound ones whose binder is outside
    size: int
    depth: int
    digest: str
    # The parts of `data`. A term has only those that fit its operator.
    name: str  # of a variable, or of a binder's variable
    over: int  # the sort of a binder's variable
    index: int  # of a bound variable
    value: Rational  # of a number
    entries: Table  # of a table
    # The memos of the normaliser and the evaluator.
    normal: "Term | None"
    negation: "Term | None"
    polynomial: dict[tuple["Term", ...], Rational] | None
    code: Callable[[tuple[Value, ...]], Value] | None


# Recent terms are kept with their memos, since most are made again. Older ones last only while in use.
_terms: dict[tuple[str, tuple[Term, ...], Data | str], Term] = {}
_older: dict[str, ref[Term]] = {}  # by digest
_swept = 0  # the work that had been done at the last sweep


def make(op: str, *args: Term, data: Data = None) -> Term:
    """The one constructor. It checks sorts, and applies a λ-term to its argument at once."""
    limits.spend(10 + len(args))
    # A file could make Python's hashes of its numbers collide, but not those of their spellings.
    if known := _terms.get(key := (op, args, _spell(data) if op in ("num", "table") else data)):
        return known
    if limits.spent > _swept + limits.KEPT:
        sweep()
    term = Term()
    size, depth, sorts, parts, digests = 1, 0, [], [], [op, "" if data is None else _spell(key[2])]
    for a in args:
        size, depth = size + a.size, a.depth if a.depth > depth else depth
        sorts.append(a.sort)
        parts.append(a.free)
        digests.append(a.digest)
    term.op, term.args, term.data = op, args, data
    term.normal = term.negation = term.polynomial = term.code = None
    term.sort = _sort(op, tuple(sorts)) if data is None else _read_data(term, tuple(sorts))
    if op == "app" and args[0].op == "lam":
        return instantiate(args[0].args[0], args[1])
    if op == "num":  # a long number counts as many symbols
        size += (term.value.numerator.bit_length() + term.value.denominator.bit_length()) ** 2 >> 17
    limits.within(depth + 1, limits.DEPTH, "a term is nested past {}")
    limits.within(size, limits.SIZE, "a term has more than {} symbols")
    if op in BINDERS:
        own = [v for v in parts[-1] if v.op == "bound" and v.index == 0]
        require(all(v.sort == term.over for v in own), "a bound variable is used at the wrong sort")
        parts[-1] = frozenset(shift(v, -1) if v.op == "bound" else v for v in parts[-1] if v not in own)
    if op in ("var", "bound"):
        parts = [frozenset([term])]
    free = parts[-1] if parts else frozenset()  # often all of them, and then it is shared
    term.free = free if all(map(free.issuperset, parts)) else free.union(*parts)
    limits.spend(150 + 3 * len(args) + 15 * len(term.free) + sum(map(len, parts)))
    term.size, term.depth, term.digest = size, depth + 1, sha256(" ".join(digests).encode()).hexdigest()
    _terms[key] = term = (term.digest in _older and _older[term.digest]()) or term
    return term


def sweep() -> None:
    """Let unused terms go. Wherever this is interrupted, each term is still in one of the two tables."""
    global _swept, _older
    _older = {d: old for d, old in _older.items() if old()} | {t.digest: ref(t) for t in _terms.values()}
    _swept = limits.spent
    for forget in _terms.clear, shift.cache_clear, instantiate.cache_clear, gc.collect:
        forget()


def _spell(data: Data | str) -> str:
    if data is None or isinstance(data, str):
        return data or ""
    if isinstance(data, tuple):
        return f"({','.join(map(_spell, data))})"
    return f"{data.numerator:x}/{data.denominator:x}"


def _read_data(term: Term, sorts: tuple[int, ...]) -> int:
    """Give a new term the parts of its data, and return its sort."""
    op = term.op
    if op == "num":
        term.value = cast(Rational, term.data)
        return REAL
    if op == "table":
        term.entries = cast(Table, term.data)
        return _dimensions(term.entries)
    if op == "bound":
        term.index, sort = cast(tuple[int, int], term.data)
        return sort
    if op in BINDERS or op == "var":
        term.name, sort = cast(tuple[str, int], term.data)
        # A variable must not print like an operator or a definition.
        if not NAME.fullmatch(term.name) or term.name in SIGNATURES:
            raise Invalid(f"{term.name[:40]!a} cannot be the name of a variable")
        require(0 <= sort <= (4 if op in ("var", "forall", "exists") else 0), "a variable has a bad sort")
        if op == "var":
            return sort
        term.over = sort
    return _sort(op, sorts)


def _sort(op: str, found: tuple[int, ...]) -> int:
    if op == "app" and len(found) == 2 and found[0] > 0 and found[1] == REAL:
        return found[0] - 1
    if op == "lam" and len(found) == 1 and found[0] >= REAL:
        return found[0] + 1
    if op in VARIADIC and found.count(VARIADIC[op]) == len(found):
        return VARIADIC[op]
    if op in SIGNATURES and found == SIGNATURES[op][0]:
        return SIGNATURES[op][1]
    raise Invalid(f"{op[:40]!a} is not an operator on arguments of sorts {found[:9]}")


def _dimensions(data: Rational | Table) -> int:
    if not isinstance(data, tuple):
        return 0
    inner = {_dimensions(entry) for entry in data}
    require(len(inner) == 1, "a table is empty or mixes numbers with rows")
    return inner.pop() + 1


def number(value: Rational) -> Term:
    return make("num", data=limits.bounded(value))


def variable(name: str, sort: int = REAL) -> Term:
    return make("var", data=(name, sort))


@lru_cache(2**10)
def bound(index: int, sort: int = REAL) -> Term:
    return make("bound", data=(index, sort))


def replace(term: Term, values: Mapping[Term, Term]) -> Term:
    """Put terms for free variables, all at once. Nothing is captured, since binders have no names."""
    return term if values.keys().isdisjoint(term.free) else _replaced(term, dict(values), set(values))


def _replaced(term: Term, done: dict[Term, Term], variables: set[Term]) -> Term:
    """`done` has the variables' values, and gains each subterm's."""
    if term not in done:
        limits.spend(10 + 4 * len(term.free) + 2 * len(term.args))
        outer = term.args[:-1] if term.op in BINDERS else term.args
        args = [a if variables.isdisjoint(a.free) else _replaced(a, done, variables) for a in outer]
        if term.op in BINDERS:
            inside = {shift(v, 1): shift(done[v], 1) for v in variables & term.free}
            args.append(replace(term.args[-1], inside))
        done[term] = make(term.op, *args, data=term.data)
    return done[term]


@lru_cache(2**16)
def shift(term: Term, by: int) -> Term:
    """The same term, moved under `by` more binders."""
    return replace(term, {v: bound(v.index + by, v.sort) for v in term.free if v.op == "bound"})


@lru_cache(2**14)
def instantiate(body: Term, *values: Term) -> Term:
    """Remove the binders around `body`, putting `values` for their variables, outermost first."""
    n = len(values)
    loose = [(v, v.index) for v in body.free if v.op == "bound"]
    return replace(body, {v: values[n - 1 - i] if i < n else bound(i - n, v.sort) for v, i in loose})


def abstract(body: Term, variables: Sequence[Term]) -> Term:
    """The inverse of `instantiate`."""
    n = len(variables)
    return replace(shift(body, n), {v: bound(n - 1 - i, v.sort) for i, v in enumerate(variables)})


def bind(op: str, var: Term, *args: Term) -> Term:
    """A binder over the named variable `var`."""
    return make(op, *args[:-1], abstract(args[-1], [var]), data=var.data)


def subterms(term: Term) -> list[Term]:
    """Each distinct subterm once, every one after its arguments."""
    seen: dict[Term, None] = {}

    def visit(t: Term) -> None:
        if t not in seen:
            for a in t.args:
                visit(a)
            seen[t] = None

    visit(term)
    return list(seen)


ZERO, ONE, MINUS_ONE = number(0), number(1), number(-1)
TRUE = make("and")
FALSE = make("not", TRUE)
