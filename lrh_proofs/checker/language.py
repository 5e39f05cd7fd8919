"""Reads the definitions, axioms and textbook facts in `theory/`, which are written in Python's syntax.

The files are parsed and never run. No certificate passes through here, so none can add to them.
"""

import ast
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from .errors import require
from .terms import DEFINITIONS, MINUS_ONE, SIGNATURES, Term, abstract, bind, make, number, variable

SORTS = {"Real": 0, "Vector": 1, "Matrix": 2}
COMPARISONS = {"Eq": "eq", "NotEq": "eq", "Lt": "lt", "Gt": "gt", "LtE": "le", "GtE": "ge"}


@dataclass(frozen=True)
class Entry:
    kind: str  # "definition", "axiom" or "fact"
    parameters: tuple[Term, ...]
    body: Term
    note: str


def _term(node: ast.AST, scope: dict[str, Term]) -> Term:
    def read(child: ast.AST) -> Term:
        return _term(child, scope)

    match node:
        case ast.Constant(int(value)):
            return number(value)
        case ast.Name(name):
            return scope[name]
        case ast.List([condition]):
            return make("ind", read(condition))
        case ast.UnaryOp(ast.Not(), operand):
            return make("not", read(operand))
        case ast.UnaryOp(ast.USub(), operand):
            return make("mul", MINUS_ONE, read(operand))
        case ast.BoolOp(op, values):
            return make(type(op).__name__.lower(), *map(read, values))
        case ast.BinOp(left, ast.Sub(), right):
            return make("add", read(left), make("mul", MINUS_ONE, read(right)))
        case ast.BinOp(left, ast.Div(), right):
            return make("mul", read(left), make("inv", read(right)))
        case ast.BinOp(left, op, right):
            name = {"Add": "add", "Mult": "mul", "Pow": "pow"}[type(op).__name__]
            return make(name, read(left), read(right))
        case ast.Compare(left, [op], [right]):
            relation = make(COMPARISONS[type(op).__name__], read(left), read(right))
            return make("not", relation) if isinstance(op, ast.NotEq) else relation
        case ast.Lambda(ast.arguments(args=[ast.arg(name)]), body):
            return bind("lam", variable(name), _term(body, scope | {name: variable(name)}))
        case ast.Call(
            ast.Name(kind), [ast.GeneratorExp(body, [ast.comprehension(ast.Name(name), over, [])])]
        ):
            var = variable(name, SORTS[over.id] if isinstance(over, ast.Name) else 0)
            inside = _term(body, scope | {name: var})
            match over:
                case ast.Name():
                    return bind({"all": "forall", "any": "exists"}[kind], var, inside)
                case ast.Call(ast.Name("range"), [limit]):
                    return bind({"all": "all", "any": "some", "sum": "sum"}[kind], var, read(limit), inside)
        case ast.Call(ast.Name(name), args) if name in scope:
            return reduce(lambda f, x: make("app", f, read(x)), args, scope[name])
        case ast.Call(ast.Name(name), args):
            return make(name, *map(read, args))
    raise SyntaxError(f"not part of the logic: {ast.unparse(node)}")


def theory_file(name: str) -> str:
    return (Path(__file__).parent / "theory" / f"{name}.txt").read_text(encoding="utf-8")


def _entry(kind: str, node: ast.stmt) -> tuple[str, Entry]:
    match node:
        case ast.FunctionDef(name, ast.arguments(args=parameters), [*_, ast.Return(ast.expr() as body)]):
            sorts = {p.arg: SORTS[ast.unparse(p.annotation) if p.annotation else "Real"] for p in parameters}
            scope = {parameter: variable(parameter, sort) for parameter, sort in sorts.items()}
            return name, Entry(kind, tuple(scope.values()), _term(body, scope), ast.get_docstring(node) or "")
    raise SyntaxError(f"not a definition, an axiom or a fact: {ast.unparse(node)}")


def _load() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for kind in "definition", "axiom", "fact":
        for node in ast.parse(theory_file(f"{kind}s")).body:
            name, entry = _entry(kind, node)
            require(name not in entries and name not in SIGNATURES, f"{name} is declared twice")
            entries[name] = entry
            if kind == "definition":
                SIGNATURES[name] = (tuple(p.sort for p in entry.parameters), entry.body.sort)
                DEFINITIONS[name] = abstract(entry.body, entry.parameters)
    return entries


THEORY = _load()
