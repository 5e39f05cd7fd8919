"""A statement as ordinary Coq. Readable.v checks `arranged`, and Coq's conversion checks `proposition`."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import groupby

from ..checker.errors import require
from ..checker.reading import at, typed
from .trees import BINDERS, DEFINED, PRIMITIVES, Data, Tree, dimensions, listed

ATOM, APPLIED, POWER, NEGATED, PRODUCT, SUM, RELATION, NOT, LOOSE = 0, 10, 30, 35, 40, 50, 70, 75, 200
# Operator: (Coq's symbol, its level, the levels of its left and right sides).
INFIX = {
    "add": ("+", SUM, SUM, SUM - 1),
    "sub": ("-", SUM, SUM, SUM - 1),
    "mul": ("*", PRODUCT, PRODUCT, POWER),
    "div": ("/", PRODUCT, PRODUCT, POWER),
    "raise": ("^", POWER, APPLIED, ATOM),
    **{op: (s, RELATION, SUM, SUM) for op, s in {"eq": "=", "ne": "<>", "le": "<=", "lt": "<"}.items()},
    **{op: (s, RELATION, SUM, SUM) for op, s in {"ge": ">=", "gt": ">"}.items()},
    "iff": ("<->", LOOSE, NOT, NOT),
}
CONNECTIVES = {"and": ("/\\", 80, "True"), "or": ("\\/", 85, "~ True")}
RENAMED = {
    **{"max": "Rmax", "min": "Rmin", "abs": "Rabs", "cos": "cosine"},
    **{"pow": "power", "ind": "indicator", "nat": "natural"},
}
KEYWORDS = {
    *("Axiom", "CoFixpoint", "Definition", "Fixpoint", "Hypothesis", "Parameter", "Prop", "SProp", "Set"),
    *("Theorem", "Type", "Variable", "as", "at", "by", "cofix", "else", "end", "exists", "exists2", "fix"),
    *("for", "forall", "fun", "if", "in", "let", "match", "mod", "return", "then", "using", "where", "with"),
}
# A variable must not hide a name that a statement may use.
RESERVED = {*KEYWORDS, *DEFINED, *PRIMITIVES, *RENAMED.values(), "R", "Vector", "Matrix", "True", "index"}
RESERVED |= {"table1", "table2", "table3"}
RANGED = ("sum", "all", "some")
WIDTH = 90


def _integer(n: int) -> Tree:
    return Tree("num", data=Fraction(n))


def _flat(tree: Tree, op: str) -> list[Tree]:
    return [part for a in tree.args for part in _flat(a, op)] if tree.op == op else [tree]


def _from_left(op: str, parts: Sequence[Tree], unit: int) -> Tree:
    return reduce(lambda a, b: Tree(op, (a, b)), parts) if parts else _integer(unit)


def _is_negation(tree: Tree) -> bool:
    return tree.op == "mul" and tree.args[0].data == -1


def _is_raised(tree: Tree) -> bool:
    """Whether this is a power that Trees.v reads as Coq's own `^`."""
    return tree.op == "pow" and len(tree.args) == 2 and tree.args[1].data in range(1, 33)


def _fraction(factors: Iterable[Tree]) -> Tree:
    negative, above, below = False, list[Tree](), list[Tree]()
    for f in factors:
        if isinstance(f.data, Fraction):
            negative ^= f.data < 0
            above += [_integer(abs(f.data.numerator))] * (abs(f.data.numerator) != 1)
            below += [_integer(f.data.denominator)] * (f.data.denominator != 1)
        elif f.op == "inv":
            below += map(arranged, _flat(Tree("mul", f.args), "mul"))
        elif _is_raised(f) and f.args[0].op == "inv":
            below.append(arranged(Tree("pow", (*f.args[0].args, f.args[1]))))
        else:
            above.append(arranged(f))
    size = _from_left("mul", above, 1)
    if below:
        size = Tree("mul", (size, Tree("inv", (_from_left("mul", below, 1),))))
    return Tree("mul", (_integer(-1), size)) if negative else size


def arranged(tree: Tree) -> Tree:
    """The same statement with one bar to a fraction, signs in front, and hypotheses one by one."""
    if tree.op in ("num", "mul", "inv") or (_is_raised(tree) and tree.args[0].op == "inv"):
        return _fraction(_flat(tree, "mul"))
    if tree.op == "add":
        return _from_left("add", [*map(arranged, _flat(tree, "add"))], 0)
    if tree.op in CONNECTIVES:
        parts = tuple(map(arranged, _flat(tree, tree.op)))
        return parts[0] if len(parts) == 1 else Tree(tree.op, parts)
    if tree.op == "implies" and len(tree.args) == 2:
        premises = reversed(_flat(tree.args[0], "and"))
        return reduce(lambda rest, h: Tree("implies", (arranged(h), rest)), premises, arranged(tree.args[1]))
    return Tree(tree.op, tuple(map(arranged, tree.args)), tree.data)


def free_variables(tree: Tree) -> list[tuple[str, int]]:
    """Matrices first, and then by name."""
    return sorted({t.variable for t in tree.parts() if t.op == "var"}, key=lambda v: (-v[1], v[0]))


def _lines(pieces: Iterable[str], indent: str = "") -> str:
    """The pieces side by side where they fit. One of several lines stands by itself."""
    lines: list[str] = []
    for piece in pieces:
        if lines and "\n" not in lines[-1] + piece and len(lines[-1] + piece) < WIDTH:
            lines[-1] += " " + piece
        else:
            lines.append(piece)
    return "\n".join(lines).replace("\n", "\n" + indent)


def _fresh(name: str, taken: Sequence[str]) -> str:
    while name in RESERVED or name in taken:
        name += "'"
    return name


def _declared(variables: Iterable[tuple[str, int]]) -> str:
    types = ["R", "Vector", "Matrix", "R -> Matrix", "R -> R -> Matrix"]
    groups = [
        f"{' '.join(n for n, _ in group)} : {types[s]}" for s, group in groupby(variables, lambda v: v[1])
    ]
    return groups[0] if len(groups) == 1 else " ".join(f"({group})" for group in groups)


def _entries(data: Data) -> str:
    if isinstance(data, tuple):
        return _lines(listed(map(_entries, data), ";\t").split("\t"), " ")
    return str(data).replace("/", " / ")


class _Writer:
    """`scope` has the names of the bound variables, innermost first."""

    def __init__(self, tree: Tree) -> None:
        self.free: dict[tuple[str, int], str] = {}
        for variable in free_variables(tree):
            self.free[variable] = _fresh(variable[0], [*self.free.values()])

    def part(self, t: Tree, level: int, scope: tuple[str, ...]) -> str:
        found, text = self.form(t, scope)
        return text if found <= level else "(" + text.replace("\n", "\n ") + ")"

    def arrows(self, t: Tree, scope: tuple[str, ...]) -> list[str]:
        """Each premise with its arrow, and then the conclusion."""
        pieces = []
        while t.op == "implies" and len(t.args) == 2:
            pieces.append(self.part(t.args[0], LOOSE - 1, scope) + " ->")
            t = t.args[1]
        return [*pieces, self.part(t, LOOSE - (t.op == "iff"), scope)]

    def bound(self, t: Tree, scope: tuple[str, ...]) -> tuple[list[tuple[str, int]], Tree, tuple[str, ...]]:
        """A binder's variable and those of its like just inside it, then their body and its scope."""
        variables, first = list[tuple[str, int]](), t
        while not variables or (t.op == first.op and len(t.args) == 1):
            require(len(t.args) == 1 + (t.op in RANGED), f"'{t.op}' has the wrong number of arguments")
            variables.append((_fresh(t.variable[0], [*self.free.values(), *scope]), t.variable[1]))
            t, scope = t.args[-1], (variables[-1][0], *scope)
        return variables, t, scope

    def binder(self, t: Tree, scope: tuple[str, ...]) -> tuple[int, str]:
        variables, body, inside = self.bound(t, scope)
        names = " ".join(name for name, _ in variables)
        limit = self.part(t.args[0], ATOM, scope) if t.op in RANGED else ""
        match t.op:
            case "lam":
                pieces = [f"fun {names} =>", self.part(body, LOOSE, inside)]
            case "sum":
                function = _lines([f"(fun {names} =>", self.part(body, LOOSE, inside) + ")"], "   ")
                return APPLIED, _lines([f"sum {limit}", function], "  ")
            case "all":
                pieces = [f"forall {names}, index {names} {limit} ->", *self.arrows(body, inside)]
            case "some":
                pieces = [
                    f"exists {names}, index {names} {limit} /\\",
                    self.part(body, CONNECTIVES["and"][1], inside),
                ]
            case _:
                pieces = [f"{t.op} {_declared(variables)},", *self.arrows(body, inside)]
        return LOOSE, _lines(pieces, "  ")

    def form(self, t: Tree, scope: tuple[str, ...]) -> tuple[int, str]:
        op, args = t.op, t.args
        match op, args:
            case "num", _:
                return ATOM, str(t.data)
            case "table", _:
                return APPLIED, f"table{dimensions(t.data)} {_entries(t.data)}"
            case "var", _:
                return ATOM, self.free[t.variable]
            case "bound", _:
                return ATOM, at(scope, typed(t.data, tuple)[0])
            case _ if op in BINDERS:
                return self.binder(t, scope)
            case "and" | "or", _:
                link, level, empty = CONNECTIVES[op]
                parts = [self.part(a, level - 1, scope) for a in args] or [empty]
                return level, _lines([*(f"{part} {link}" for part in parts[:-1]), parts[-1]])
            case "implies", [_, _]:
                return LOOSE, _lines(self.arrows(t, scope))
            case "app", [f, x]:
                return APPLIED, f"{self.part(f, APPLIED, scope)} {self.part(x, ATOM, scope)}"
            case "not", [Tree("eq", sides)]:
                op, args = "ne", sides
            case "not" | "refuted", [f]:
                return NOT, f"~ {self.part(f, APPLIED, scope)}"
            case "mul", [_, x] if _is_negation(t):
                return NEGATED, f"- {self.part(x, APPLIED, scope)}"
            case "mul", [x, Tree("inv", [y])]:
                op, args = "div", (x, y)
            case "add", [x, y] if _is_negation(y):
                op, args = "sub", (x, y.args[1])
            case "pow", _ if _is_raised(t):
                op = "raise"
        if op in INFIX and len(args) == 2:
            symbol, level, left, right = INFIX[op]
            return level, _lines(
                [f"{self.part(args[0], left, scope)} {symbol}", self.part(args[1], right, scope)], "  "
            )
        return APPLIED, _lines([RENAMED.get(op, op), *(self.part(a, ATOM, scope) for a in args)], "  ")


def proposition(tree: Tree) -> str:
    """An arranged tree, for all values of its free variables."""
    writer = _Writer(tree)
    *premises, conclusion = writer.arrows(tree, ())
    variables = [(name, sort) for (_, sort), name in writer.free.items()]
    opening = [f"forall {_declared(variables)},"] if variables else []
    return "\n".join([*opening, *filter(None, [_lines(premises)]), conclusion])
