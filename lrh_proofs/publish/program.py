"""A claim's Python as a program that runs by itself: its proof, after just the lines that it needs."""

import ast
import inspect
import sys
import textwrap
from functools import cache
from importlib.util import resolve_name

from ..algebra.claims import Claim


@cache
def _parsed(module: str) -> tuple[list[str], list[ast.stmt]]:
    source = inspect.getsource(sys.modules[module])
    return source.splitlines(), ast.parse(source).body


@cache
def _mentioned(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


@cache
def _bound(statement: ast.stmt) -> set[str]:
    """The module's names that a statement other than an import sets or changes."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        return {name for target in statement.targets for name in _mentioned(target)}
    if isinstance(statement, ast.AugAssign | ast.AnnAssign):
        return _mentioned(statement.target)
    return {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _import(module: str, names: list[str]) -> str:
    line = f"from {module} import {', '.join(names)}"
    wrapped = textwrap.fill(", ".join(names), 100, initial_indent="    ", subsequent_indent="    ")
    return line if len(line) <= 100 else f"from {module} import (\n{wrapped},\n)"


def program(claim: Claim) -> str:
    """Other claims of its module are imported, and so is whatever reads a file beside it."""
    lines, body = _parsed(claim.module)
    known = vars(sys.modules[claim.module])
    name = next((name for name, value in known.items() if value is claim), None)
    kept = [next(s for s in body if claim.line <= (s.end_lineno or 0))]
    borrowed, needed = set[str](), set[str]()
    for statement in kept:  # which grows
        for used in sorted(_mentioned(statement) - needed):
            needed.add(used)
            setters = [s for s in body if used in _bound(s) and s not in kept]
            if any("__file__" in _mentioned(s) for s in setters) or isinstance(known.get(used), Claim):
                borrowed.update([used] * bool(setters))
            else:
                kept += setters
    imports = []
    for s in body:
        if isinstance(s, ast.Import | ast.ImportFrom):
            names = [
                ast.unparse(alias) for alias in s.names if (alias.asname or alias.name) in {*needed, "*"}
            ]
            if names and isinstance(s, ast.ImportFrom):
                imports.append(
                    _import(resolve_name("." * s.level + (s.module or ""), known["__package__"]), names)
                )
            elif names:
                imports.append(f"import {', '.join(names)}")
    imports += [_import(claim.module, sorted(borrowed))] if borrowed else []
    if name is None:  # it is made in a loop
        imports.append("from lrh_proofs.algebra.claims import READERS_CLAIMS")
        name = f"next(c for c in reversed(READERS_CLAIMS) if c.id == {claim.id!r})"
    text, after_function = "\n".join(imports) + "\n", False
    for s in sorted(kept, key=body.index):
        start = min(node.lineno for node in [s, *getattr(s, "decorator_list", [])])
        is_function = isinstance(s, ast.FunctionDef)
        text += "\n\n" * (is_function or after_function) or "\n" * (s is min(kept, key=body.index))
        text, after_function = text + "\n".join(lines[start - 1 : s.end_lineno]) + "\n", is_function
    return f"{text}\n\nprint({name}.status)\n"
