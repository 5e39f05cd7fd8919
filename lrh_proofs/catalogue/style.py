"""What keeps a shipped proof readable, as far as a program can tell."""

import ast
import re
from collections.abc import Iterator

from ..algebra.claims import Claim
from ..algebra.narrative import sentence
from ..checker.terms import TRUE

LONGEST_STEP = 160  # characters: about a printed line
LITTER = ("↦", "⊤", "(0 + ", "table of")


def faults(claim: Claim) -> Iterator[str]:
    if not claim.about:
        yield "no docstring gives its idea"
    for step in claim.steps:
        text, where = sentence(step), f"step {step.number} ({step.name})"
        if (length := max(map(len, text.split("\n")))) > LONGEST_STEP:
            yield f"{where} has {length} characters in a line"
        if step.kind != "take":
            yield from (f"{where} shows {litter!r}" for litter in LITTER if litter in text)
        if step.written is TRUE and step.support:
            yield f"{where} says nothing"
        if re.fullmatch(r"[\d(), ]+", step.name) and not step.equations:
            yield f"{where} has an equation number for its name: give it as eq=…"


def source_faults(source: str) -> Iterator[str]:
    """Of a whole module of proofs, so that its helpers count too."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(attr="args"):
                yield f"line {node.lineno} takes a formula apart with .args"
            case ast.Call(func=ast.Attribute(value=ast.Name(id="p")), args=[ast.Constant(value=""), *_]):
                yield f"line {node.lineno} has a step without a name"
            case ast.Subscript(slice=ast.Constant(value=int()) | ast.Slice() | ast.UnaryOp()):
                yield f"line {node.lineno} picks a part by its position"
            case ast.Name(id="Any"):
                yield f"line {node.lineno} has Any for a type"
