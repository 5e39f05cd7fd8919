"""Reads a formula from text. Python's parser gives the tree, and nothing in it is ever run."""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

import sympy

from ..checker.errors import BadInput
from .notation import NODES, Eq, Exp, Expression, Ln, Matrix, Nat, Ne, Vector

LONGEST = 2000  # characters
SPELLINGS = [
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("[·×]", "*"),
    (r"\^", "**"),
    ("(?<![<>=!])=(?!=)", "=="),
]
COMPARISONS = {ast.Lt: sympy.Lt, ast.LtE: sympy.Le, ast.Gt: sympy.Gt, ast.GtE: sympy.Ge}
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
BINDERS = {"sum": "sum", "all": "all", "any": "some"}
add, mul, inv = (NODES[op] for op in ("add", "mul", "inv"))


def _minus(x: Expression) -> Expression:
    return -x if x.is_Rational else mul(-1, x)


def _power(x: Expression, a: Expression) -> Expression:
    return Exp(a) if x is sympy.E else sympy.Pow(x, a, evaluate=False)


# Name: (the least and the most arguments, what it builds).
FUNCTIONS: dict[str, tuple[int, int, Callable[..., Expression]]] = {
    **{name: (1, 1, NODES[name]) for name in ("exp", "ln", "sqrt", "abs", "floor", "ceil")},
    **{name: (2, 2, NODES[name]) for name in ("max", "min", "implies")},
    "log": (1, 2, lambda x, base=None: Ln(x) if base is None else mul(Ln(x), inv(Ln(base)))),
    "cosh": (1, 1, lambda x: mul(add(Exp(x), Exp(_minus(x))), inv(2))),
    "sinh": (1, 1, lambda x: mul(add(Exp(x), _minus(Exp(_minus(x)))), inv(2))),
    "tanh": (1, 1, lambda x: mul(add(Exp(x), _minus(Exp(_minus(x)))), inv(add(Exp(x), Exp(_minus(x)))))),
    "nat": (1, 9, Nat),
    "dot": (3, 3, NODES["dot"]),
    "norm": (2, 2, NODES["norm"]),
}


def parse(text: str) -> Expression:
    """Nothing is simplified, except that arithmetic on plain numbers is carried out.

    >>> print(parse("0 < x <= 1/2 or x^2 = 0.25"))
    (0 < x ∧ x ≤ 1/2) ∨ x^2 = 1/4
    """
    if len(text) > LONGEST:
        raise BadInput(f"a formula may have at most {LONGEST:,} characters")
    source = " ".join(text.split())
    for pattern, plain in SPELLINGS:
        source = re.sub(pattern, plain, source)
    source = re.sub(r"\blambda\b", "λ", source)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
        return Reader(source).read(tree)
    except SyntaxError:
        raise BadInput(
            f"cannot read {text!r}: write a formula such as 2*x + sqrt(y) >= x^2, with every * in place"
        ) from None
    except (RecursionError, MemoryError):
        raise BadInput("the formula is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"cannot read {text!r}: {error}") from None


class Reader:
    def __init__(self, source: str) -> None:
        self.source = source

    def read(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(int() | float() as value) if not isinstance(value, bool):
                return self._number(ast.get_source_segment(self.source, node) or "")
            case ast.Name("e" | "E"):
                return sympy.E
            case ast.Name("pi" | "π" | "oo" | "inf" as name):
                raise BadInput(f"{name} is not supported: use a letter, and say what is known of it")
            case ast.Name(name):
                return sympy.Symbol(_spelled(name))
            case ast.Subscript(ast.Name(name), index):
                indices = index.elts if isinstance(index, ast.Tuple) else [index]
                if len(indices) in (1, 2):
                    return (Vector, Matrix)[len(indices) - 1](_spelled(name))(*map(self.read, indices))
            case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Not() as sign, inner):
                x = self.read(inner)
                return (
                    NODES["not"](x)
                    if isinstance(sign, ast.Not)
                    else _minus(x)
                    if isinstance(sign, ast.USub)
                    else x
                )
            case ast.BoolOp(kind, parts):
                return NODES["and" if isinstance(kind, ast.And) else "or"](*map(self.read, parts))
            case ast.BinOp(left, ast.Pow(), right):
                return _power(self.read(left), self.read(right))
            case ast.BinOp(left, kind, right) if type(kind) in ARITHMETIC:
                return self._arithmetic(kind, self.read(left), self.read(right))
            case ast.Compare(first, kinds, rest) if all(
                type(k) in (*COMPARISONS, ast.Eq, ast.NotEq) for k in kinds
            ):
                sides = pairwise(map(self.read, [first, *rest]))
                links = [_relation(kind, *pair) for kind, pair in zip(kinds, sides, strict=True)]
                return NODES["and"](*links) if links[1:] else links[0]
            case ast.Call(ast.Name(name), [ast.GeneratorExp(body, [loop])], []) if name in BINDERS:
                return self._ranging(BINDERS[name], body, loop)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
        raise BadInput(f"{ast.get_source_segment(self.source, node)!r} is not part of a formula")

    def _number(self, text: str) -> Expression:
        if not re.fullmatch(r"[\d_]*\.?\d*([eE][-+]?\d{1,3})?", text):
            raise BadInput(f"{text} is not a decimal number with an exponent below 1000")
        return sympy.Rational(Fraction(text))

    def _arithmetic(self, kind: ast.operator, x: Expression, y: Expression) -> Expression:
        if x.is_Rational and y.is_Rational and (y != 0 or not isinstance(kind, ast.Div)):
            return ARITHMETIC[type(kind)](x, y)
        if isinstance(kind, ast.Add | ast.Sub):
            return add(x, y if isinstance(kind, ast.Add) else _minus(y))
        return mul(x, y) if isinstance(kind, ast.Mult) else inv(y) if x == 1 else mul(x, inv(y))

    def _ranging(self, op: str, body: ast.expr, loop: ast.comprehension) -> Expression:
        match loop:
            case ast.comprehension(ast.Name(name), ast.Call(ast.Name("range"), [*first, end], []), []) if (
                len(first) < 2 and name not in "eE"
            ):
                index, inner, limit = sympy.Symbol(_spelled(name)), self.read(body), self.read(end)
                for start in map(self.read, first):
                    inner, limit = inner.xreplace({index: add(index, start)}), add(limit, _minus(start))
                return NODES[op](index, limit, inner)
        raise BadInput("write a range as in sum(u[j] for j in range(n)) or range(1, n + 1)")

    def _call(self, name: str, arguments: list[ast.expr]) -> Expression:
        if name.lower() not in FUNCTIONS:
            raise BadInput(
                f"there is no function {name}: use {', '.join(FUNCTIONS)}, or write * for a product"
            )
        least, most, build = FUNCTIONS[name.lower()]
        if not least <= len(arguments) <= most:
            raise BadInput(f"{name} cannot take {len(arguments)} arguments")
        values = [self.read(argument) for argument in arguments]
        if name.lower() in ("dot", "norm"):
            values[:-1] = map(_as_vector, values[:-1], [name] * 2)
        return build(*values)


def _as_vector(e: Expression, function: str) -> Expression:
    """In an argument of dot or norm, a letter is a vector, unless a later factor multiplies it."""
    if e.is_Symbol:
        return Vector(e.name)
    if isinstance(e, add):
        return sympy.Add(*(_as_vector(part, function) for part in e.args))
    if isinstance(e, mul):
        *scalars, last = sorted(e.args, key=lambda part: not isinstance(part, inv))
        return sympy.Mul(*scalars, _as_vector(last, function))
    raise BadInput(f"{function} takes vectors, such as u or u - t*v, and then their length")


def _spelled(name: str) -> str:
    return "lambda" if name == "λ" else name


def _relation(kind: ast.cmpop, x: Expression, y: Expression) -> Expression:
    if isinstance(kind, ast.Eq | ast.NotEq):
        return (Eq if isinstance(kind, ast.Eq) else Ne)(x, y)
    return COMPARISONS[type(kind)](x, y, evaluate=False)
