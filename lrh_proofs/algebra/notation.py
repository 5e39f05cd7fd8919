"""SymPy notation for what SymPy lacks: vectors of any dimension, finite sums and quantifiers.

Nothing here simplifies or reorders, so that the checker sees a formula as it was written.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias, TypeVar

import sympy
from sympy.logic.boolalg import Boolean

from ..checker import terms
from ..checker.errors import BadInput
from ..checker.language import THEORY
from ..checker.terms import BINDERS, FORMULA, SIGNATURES, VARIADIC, Rational, Term, make

Expression: TypeAlias = sympy.Basic  # a formula, a number, a vector or a matrix, as a proof writes it
Values: TypeAlias = Mapping[Expression, Expression]  # by letter
Entries: TypeAlias = "Rational | sympy.Rational | Iterable[Entries]"
Letter = TypeVar("Letter")
Value = TypeVar("Value")
KEYWORDS = {"lam": "lambda", "eps": "epsilon"}


def by_keyword(letters: Mapping[str, Letter], named: Mapping[str, Value]) -> dict[Letter, Value]:
    """Keyword arguments, by the letters that they name."""
    renamed = {name if name in letters else KEYWORDS.get(name, name): value for name, value in named.items()}
    if unknown := renamed.keys() - letters.keys():
        raise BadInput(f"no variable {', '.join(sorted(unknown))} among {', '.join(sorted(letters))}")
    return {letters[name]: value for name, value in renamed.items()}


class Applicable:
    """`A(j)` is column j of a matrix, and `A(j, r)` its coordinate r."""

    def __call__(self, *indices: Expression) -> Expression:
        return at(self, *indices)


class Vector(Applicable, sympy.Symbol):
    """A variable for a function of one number: a vector, a set or a function such as σ."""

    sort = 1


class Matrix(Vector):
    sort = 2


class Tensor(Vector):
    sort = 3


class Node(sympy.Basic):
    """An operator of the logic. A binder has its variable as first argument."""

    op: str

    def __new__(cls, *args: Expression) -> Expression:
        return sympy.Basic.__new__(cls, *(sympy.sympify(a, strict=True) for a in args))

    @property
    def free_symbols(self) -> set[sympy.Symbol]:
        symbols = set().union(*(a.free_symbols for a in self.args))
        return symbols - {self.args[0]} if self.op in BINDERS else symbols


class Quantity(Applicable, Node, sympy.Expr):
    is_commutative = True
    is_number = False


class Formula(Node, Boolean):
    pass


class Table(Applicable, sympy.AtomicExpr):
    """An explicit vector, or a matrix as a list of its columns. Entries are integers or fractions."""

    is_commutative = True
    is_number = False
    term: Term

    def __new__(cls, entries: "Entries | Term") -> Expression:
        table = super().__new__(cls)
        table.term = entries if isinstance(entries, Term) else make("table", data=_exact(entries))
        return table

    def _hashable_content(self) -> tuple[str]:
        return (self.term.digest,)

    def sort_key(self, order: str | None = None) -> object:
        return sympy.Symbol(self.term.digest).sort_key()


def _exact(entries: Entries) -> Rational | terms.Table:
    if isinstance(entries, Iterable) and not isinstance(entries, str):
        return tuple(map(_exact, entries))
    if isinstance(entries, str) or not hasattr(entries, "denominator"):
        raise BadInput(f"a table's entries must be integers or fractions, not {entries!r}")
    top, bottom = int(entries.numerator), int(entries.denominator)
    return top if bottom == 1 else Fraction(top, bottom)


_RESULTS = {op: result for op, (_, result) in SIGNATURES.items()} | VARIADIC | {"app": 0, "lam": 0}
NODES: dict[str, type[Node]] = {
    op: type(op, (Formula if result == FORMULA else Quantity,), {"op": op}) for op, result in _RESULTS.items()
}


def defined(name: str) -> Callable[..., Expression]:
    """The notation for a definition in the checker's theory."""
    if name not in THEORY or THEORY[name].kind != "definition":
        raise BadInput(f"the checker has no definition called {name!r}")
    return NODES[name]


def at(function: Expression, *indices: Expression) -> Expression:
    """An entry of any vector expression, such as `at(u + 2 * v, r)`."""
    for index in indices:
        function = NODES["app"](function, index)
    return function


def _binder(op: str) -> Callable[..., Expression]:
    def binder(variables: Expression | Sequence[Expression], *args: Expression) -> Expression:
        *limits, body = args
        variables = variables if isinstance(variables, tuple | list) else [variables]
        ranges = [n if isinstance(n, tuple) else (n,) * len(variables) for n in limits]
        for var, *limit in reversed(list(zip(variables, *ranges, strict=True))):
            body = NODES[op](var, *limit, body)
        return body

    return binder


# Sum(j, m, x) is the sum of x over the naturals j < m, and Sum((i, j), m, x) a double sum.
Sum, All, Some = map(_binder, ["sum", "all", "some"])
# ForAll(x, φ) ranges over all reals, vectors or matrices. Lambda((j, r), x) is a matrix given by a formula.
ForAll, Exists, Lambda = map(_binder, ["forall", "exists", "lam"])
And, Or, Not, Implies, Iff, Refuted = (NODES[op] for op in ("and", "or", "not", "implies", "iff", "refuted"))
Ind, Abs, Max, Min, Power, Binom = (NODES[op] for op in ("ind", "abs", "max", "min", "pow", "binom"))
Floor, Ceil, Exp, Ln, Sqrt = (NODES[op] for op in ("floor", "ceil", "exp", "ln", "sqrt"))
dot, norm, cos, readout = map(defined, ["dot", "norm", "cos", "readout"])
Sparse, Input, Recovers, Achievable = map(defined, ["Sparse", "Input", "Recovers", "Achievable"])
Incoherent, RankAtMost, Binary, Classifies = map(
    defined, ["Incoherent", "RankAtMost", "Binary", "Classifies"]
)


def Eq(left: Expression, right: Expression) -> Expression:
    return sympy.Eq(left, right, evaluate=False)


def Ne(left: Expression, right: Expression) -> Expression:
    return sympy.Ne(left, right, evaluate=False)


def Nat(*numbers: Expression) -> Expression:
    """Each is a natural number: 0, 1, 2, …"""
    formulas = [NODES["nat"](n) for n in numbers]
    return formulas[0] if len(formulas) == 1 else And(*formulas)


def Index(i: Expression, n: Expression) -> Expression:
    """i is a natural number below n."""
    return And(Nat(i), sympy.Lt(i, n))


def unit(i: Expression) -> Expression:
    """The basis vector eᵢ."""
    position = sympy.Symbol("position")
    return Lambda(position, Ind(Eq(position, i)))
