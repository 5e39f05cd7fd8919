"""A certificate's terms, read from the specification alone and written as the data of Trees.v.

Only what could not be written down safely is refused here. Sorts, scopes and references are for Coq to judge.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256

from ..checker import limits
from ..checker.errors import Invalid, require, within_part
from ..checker.reading import at, items, typed

Data = Fraction | int | str | tuple["Data", ...] | None
BINDERS = {"sum": "Sum", "all": "All", "some": "Any", "lam": "Lam", "forall": "Every", "exists": "Exist"}
PRIMITIVES = {
    *("app", "add", "mul", "inv", "sqrt", "floor", "exp", "ln", "max", "pow", "binom", "ind"),
    *("eq", "le", "lt", "ge", "gt", "nat", "not", "refuted", "and", "or", "implies", "iff"),
}
DEFINED = {
    *("abs", "min", "ceil", "dot", "norm", "cos", "Sparse", "Input", "readout", "Recovers", "Achievable"),
    *("Incoherent", "RankAtMost", "Binary", "Classifies", "softmax", "odds", "Differ", "image", "form"),
    *("Identity", "cov"),
}
TAKEN = {*PRIMITIVES, *BINDERS, *DEFINED} - {"app", "add", "mul", "and", "or", "lam"}
NUMBER = re.compile(rf"-?[0-9]{{1,{limits.DIGITS}}}(/[1-9][0-9]{{0,{limits.DIGITS - 1}}})?")
LONGEST_LIST = 200  # Coq reads a list by recursion, so a long one is written in pieces


@dataclass(frozen=True, eq=False)
class Tree:
    op: str
    args: tuple["Tree", ...] = ()
    data: Data = None

    @cached_property
    def digest(self) -> str:
        parts = [self.op, _spelled(self.data), *(a.digest for a in self.args)]
        return sha256(" ".join(parts).encode()).hexdigest()

    @property
    def variable(self) -> tuple[str, int]:
        """The name and sort of a variable, or of a binder's."""
        name, sort = typed(self.data, tuple)
        return name, sort

    def parts(self) -> Iterator["Tree"]:
        yield self
        for a in self.args:
            yield from a.parts()


@dataclass(frozen=True)
class Row:
    op: str
    data: Data
    positions: Sequence[int] = ()


def _spelled(data: Data) -> str:
    if isinstance(data, tuple):
        return f"({','.join(map(_spelled, data))})"
    return data or "" if data is None or isinstance(data, str) else f"{data.numerator:x}/{data.denominator:x}"


def position(value: object) -> int:
    require(0 <= (found := typed(value, int)) < limits.ITEMS, "a reference is not to an entry")
    return found


def _number(value: object) -> Fraction:
    if type(value) is int:
        return Fraction(value)
    require(
        NUMBER.fullmatch(text := typed(value, str)), 'a number is not an integer or a fraction like "3/7"'
    )
    return Fraction(text)


def _table(value: object, levels: int) -> Data:
    return tuple(_table(e, levels - 1) for e in value) if type(value) is list and levels else _number(value)


def _variable(name: object, sort: object) -> tuple[str, int]:
    named = re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,39}", text := typed(name, str)) and text not in TAKEN
    require(named, f"{text[:40]!a} cannot be the name of a variable")
    require(typed(sort, int) in range(5), "a variable has a bad sort")
    return text, typed(sort, int)


def _row(row: object) -> Row:
    match items(row):
        case ["num", value]:
            return Row("num", _number(value))
        case ["table", list(entries)]:
            return Row("table", _table(entries, 3))
        case ["var", name, sort]:
            return Row("var", _variable(name, sort))
        case ["bound", index, sort]:
            return Row("bound", (at(range(limits.DEPTH), index), at(range(5), sort)))
        case [str(op), name, sort, *args] if op in BINDERS:
            return Row(op, _variable(name, sort), [*map(position, args)])
        case [str(op), *args] if op in PRIMITIVES or op in DEFINED:
            return Row(op, None, [*map(position, args)])
    raise Invalid("it has the wrong form")


def read_rows(written: object) -> list[Row]:
    """Coq writes every term out, so a few rows that double each other must not reach it."""
    rows, sizes, depths = list[Row](), list[int](), list[int]()
    for i, entry in enumerate(items(written)):
        with within_part(f"term {i}"):
            rows.append(row := _row(entry))
            sizes.append(1 + sum(sizes[p] for p in row.positions if p < i))
            depths.append(1 + max((depths[p] for p in row.positions if p < i), default=0))
            limits.within(sizes[i], limits.SIZE, "a term has more than {} symbols")
            limits.within(depths[i], limits.DEPTH, "a term is nested past {}")
    return rows


def tree_at(rows: Sequence[Row], reference: object, before: int | None = None) -> Tree:
    row = rows[i := at(range(len(rows) if before is None else before), reference)]
    return Tree(row.op, tuple(tree_at(rows, p, i) for p in row.positions), row.data)


def listed(entries: Iterable[object], separator: str = "; ") -> str:
    texts = [*map(str, entries)]
    pieces = [f"[{separator.join(texts[i : i + LONGEST_LIST])}]" for i in range(0, len(texts), LONGEST_LIST)]
    return f"({' ++ '.join(pieces)})" if len(pieces) > 1 else pieces[0] if pieces else "[]"


def dimensions(table: Data) -> int:
    return 1 + dimensions(table[0] if table else None) if isinstance(table, tuple) else 0


def _rationals(data: Data) -> str:
    if isinstance(data, tuple):
        return listed(map(_rationals, data))
    q = typed(data, Fraction)  # Coq reads long numbers twice as fast in hexadecimal
    return " # ".join(str(n) if abs(n) < 2**20 else hex(n) for n in (q.numerator, q.denominator))


def _operator(op: str, data: Data) -> str:
    match op, data:
        case "num", _:
            return f"(_num ({_rationals(data)}))"
        case "table", _:
            return f"(_table{dimensions(data)} {_rationals(data)})"
        case "var", (name, sort):
            return f'(_var "{name}" {sort})'
        case "bound", (index, sort):
            return f"(_bound {index} {sort})"
        case "forall" | "exists", (name, sort):
            return f'(_binder ({BINDERS[op]} {sort}) "{name}" {sort})'
        case _, (name, sort):
            return f'(_binder {BINDERS[op]} "{name}" {sort})'
    return f"_{op}" if op in PRIMITIVES else f'(_defined "{op}")'


def row_data(row: Row) -> str:
    return f"Row {_operator(row.op, row.data)} {listed(row.positions)}"


def tree_data(tree: Tree) -> str:
    return f"Node {_operator(tree.op, tree.data)} {listed(map(tree_data, tree.args))}"
