"""What a step really follows from, read off its derivation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ..checker.language import THEORY
from ..checker.terms import Term
from ..prover.derivation import Derivation, in_order
from ..prover.formulas import conjuncts, is_plain
from ..prover.tactics.rules import LAWS
from .scope import Scope

# A law is a claim of the library that the prover applied unasked. A fact is a textbook fact or an assumption.
Kind = Literal["step", "hypothesis", "claim", "fact", "law", "axiom"]
KINDS: tuple[Kind, ...] = ("step", "hypothesis", "claim", "fact", "law")


class Reason(NamedTuple):
    kind: Kind
    name: str  # of the step or hypothesis, or the id of the claim
    number: str = ""  # of a step


@dataclass(frozen=True)
class Support:
    """How one goal was reached."""

    found: Derivation
    listed: Sequence[Derivation]
    scope: Scope
    sources: Mapping[Derivation, Reason]  # the proof's hypotheses and steps, and each of their conjuncts

    @cached_property
    def _used(self) -> list[Derivation]:
        return in_order([self.found], self.sources)

    def reasons(self, but: str) -> list[Reason]:
        """`but` is the number of the step itself, which may be its own only conjunct."""
        asked = {node.label for node in in_order(self.listed, self.sources)}
        found = (self.sources.get(node) or _outside(node, asked) for node in self._used)
        distinct = dict.fromkeys(r for r in found if r and (r.kind != "step" or r.number != but))
        return sorted(
            distinct, key=lambda r: (KINDS.index(r.kind), [int(n) for n in r.number.split(".") if n])
        )

    @cached_property
    def routine(self) -> set[Reason]:
        """The laws, and the steps and hypotheses of which it uses only that something is natural."""
        used = [(self.sources[node], conjuncts(node.formula)) for node in self._used if node in self.sources]
        telling = {reason for reason, parts in used if any(part.op != "nat" for part in parts)}
        return {reason for reason, _ in used} - telling | {r for r in self.reasons("") if r.kind == "law"}

    @cached_property
    def axioms(self) -> list[Reason]:
        names = {node.arguments[0] for node in self._used if node.rule == "axiom"}
        return [Reason("axiom", name) for name in THEORY if name in names and THEORY[name].kind == "axiom"]

    def premises(self, goal: Term) -> list[Term]:
        """What a reader needs beside the goal: what it came from, and whatever else the hypotheses say
        without quantifiers about the same variables."""
        at_hand = [part for known in self.scope.premises for part in conjuncts(known.formula)]
        used = [part for node in self._used if node in self.sources for part in conjuncts(node.formula)]
        lemmas = [
            node.formula for node in self._used if node.rule == "substitute" and next(node.premises()).label
        ]
        lemmas += [
            known.formula for known in self.listed if known in self._used and known not in self.sources
        ]
        mentioned = goal.free.union(*(f.free for f in used))
        mentioned = mentioned.union(*(f.free for f in at_hand if f.op == "eq" and f.args[0] in mentioned))
        beside = [f for f in at_hand if f in used or (is_plain(f) and f.free <= mentioned)]
        return list(dict.fromkeys([*beside, *used, *lemmas]))


def _outside(node: Derivation, asked: set[str]) -> Reason | None:
    if node.rule == "cite":
        return Reason("law" if node.label in LAWS and node.label not in asked else "claim", node.label)
    if node.rule == "axiom" and THEORY[str(node.arguments[0])].kind == "fact":
        return Reason("fact", str(node.arguments[0]))
    return Reason("fact", str(node.arguments[1])) if node.rule == "borrow" else None
