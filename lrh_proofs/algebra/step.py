"""A step of a proof, as a reader sees it and can put it to `prove` again."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ..checker.normal import normal
from ..checker.printer import show
from ..checker.terms import Term, subterms
from ..prover.derivation import Derivation
from ..prover.formulas import conjuncts
from .facts import Fact
from .translate import to_sympy


class Step(Fact):
    """A named step: `goal` follows from `given`. Both are SymPy formulas, ready for `prove`."""

    def __init__(self, name: str, depth: int, term: Term) -> None:
        self.name, self.depth, self.term = name, depth, term  # depth counts the blocks around it
        self.conclusion = term  # without the leading ∀, if the premises speak of its variables
        self.premises: list[Term] = []
        self.assumptions: list[Fact] = []  # inside its block: what the block assumes

    @cached_property
    def goal(self) -> Any:
        return to_sympy(self.conclusion)

    @cached_property
    def given(self) -> list[Any]:
        return [to_sympy(premise) for premise in self.premises]

    def __repr__(self) -> str:
        return f"{self.name}: {show(self.term)}"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {show(self.term, latex=True)}$"


def premises(goal: Term, facts: Sequence[Fact], scope: Sequence[Derivation], found: Derivation) -> list[Term]:
    """What a reader needs beside a goal: the listed facts, what the solver took from the scope to reach
    `found`, and whatever else the scope says without quantifiers about the same variables."""
    while found.rule == "witness":
        found = found.arguments[0]
    listed = [fact.derivation.formula for fact in facts]
    used = [part for known in scope if known in found.arguments[1] for part in conjuncts(known.formula)]
    parts = [part for known in scope for part in conjuncts(known.formula)]
    plain = [f for f in parts if all(t.op != "forall" for t in subterms(normal(f)))]
    mentioned = goal.free.union(*(f.free for f in listed))
    while linked := [f.free for f in used if f.free & mentioned and f.free - mentioned]:
        mentioned = mentioned.union(*linked)
    mentioned = mentioned.union(*(f.free for f in plain if f.op == "eq" and f.args[0] in mentioned))
    return list(dict.fromkeys([*(f for f in parts if f.free <= mentioned and f in used + plain), *listed]))
