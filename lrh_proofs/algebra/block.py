"""One block of a proof: what remains to be shown in it, and the way back from that to its first goal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..checker.errors import BadInput
from ..checker.normal import negation
from ..checker.terms import DEFINITIONS, FALSE, Term, make, replace, variable
from ..prover.derivation import Derivation, infer
from ..prover.formulas import EXISTENTIAL, UNIVERSAL, conjuncts, joined, opened, unfolded
from ..prover.solver import name_counterexample
from .facts import Fact
from .names import Names
from .scope import Scope
from .step import Step


@dataclass
class Block:
    step: Step
    written: Term  # what remains to be shown
    names: Names
    scope: Scope
    steps: list[Step] = field(default_factory=list)  # those that assert something
    closers: list[Callable[[Derivation], Derivation]] = field(default_factory=list)
    result: Derivation | None = None

    @property
    def goal(self) -> Term:
        return self.names.expanded(self.written)

    def close(self, known: Derivation) -> Derivation:
        for closer in reversed(self.closers):
            known = closer(known)
        return known

    def reduce(self, written: Term, *links: Derivation) -> None:
        """Replace the goal by one from which, with the links, it follows by logic."""
        outer, self.written = self.goal, written
        self.closers.append(lambda known: infer("logic", outer, [known, *links]))

    def assume(self) -> list[Fact]:
        """Move the goal's hypothesis into the scope, and return its conjuncts."""
        written, self.written = self.written.args
        assumption = infer("assume", self.names.expanded(written))
        self.closers.append(lambda known: infer("discharge", known, assumption.formula))
        self.scope = self.scope.assuming(assumption)
        return [Fact(infer("logic", self.names.expanded(f), [assumption]), f) for f in conjuncts(written)]

    def deny(self) -> list[Fact]:
        """Suppose that the goal is false."""
        self.reduce(make("implies", denial(self.written), FALSE))
        return self.assume()

    def introduce(self, chosen: Sequence[Term], unfold: bool) -> tuple[list[Term], list[Fact]]:
        """Open the goal's leading ∀ and →. Without `unfold`, stop at a definition or a name in use."""
        names, fixed, assumed = list(chosen), list[Term](), list[Fact]()
        while unfold or self.goal.free:  # evaluation may settle a goal without variables whole
            goal = unfolded(self.written) if unfold and self.written.op in DEFINITIONS else self.written
            if self.written.op == "implies":
                assumed += self.assume()
            elif goal.op in UNIVERSAL:
                var = names.pop(0) if names else variable(goal.name, goal.over)
                if not unfold and (self.is_taken(var) or var in self.names.values):
                    break
                goal = self.take_name(var, goal)
                universal = self.names.expanded(goal)
                self.closers.append(_forget(universal, var))
                self.reduce(opened(goal, var), name_counterexample(universal, var))
                fixed.append(var)
            else:
                break
        return fixed, assumed

    def exhibit(self, value: Term) -> Term:
        """Give a value for the goal's ∃, or a counterexample to its negated ∀. Returns the variable."""
        ranges, goal = _after_ranges(self.written)
        if goal.op in ("not", "refuted") and (binder := unfolded(goal.args[0])).op in UNIVERSAL:
            universal, inner = binder, make("not", opened(binder, value))
        elif goal.op in EXISTENTIAL:
            binder, universal, inner = goal, make("not", goal), opened(goal, value)
        else:
            raise BadInput(f"there is no ∃ to give a value for in {self.names.show(goal)}")
        self.reduce(
            joined("and", [*ranges, inner]),
            infer("specialise", *map(self.names.expanded, (universal, value))),
        )
        return variable(binder.name, binder.over)

    def obtain(self, variables: Sequence[Term], fact: Fact) -> Fact:
        """Name what exists by the fact, and return what it says of them."""
        known, written = fact.derivation, fact.written
        for var in variables:
            ranges, written = _after_ranges(self.take_name(var, written))
            if written.op not in EXISTENTIAL:
                raise BadInput(f"there is no ∃ to obtain {var.name} from in {self.names.show(written)}")
            beside, exists = _after_ranges(known.formula)
            known = infer(
                "logic",
                joined("and", [*beside, opened(exists, var)]),
                [known, name_counterexample(make("not", exists), var)],
            )
            self.closers.append(_forget(make("not", exists), var))
            written = joined("and", [*ranges, opened(written, var)])
        self.scope = self.scope.granting(known)
        return Fact(known, written)

    def is_taken(self, var: Term, *beside: Term) -> bool:
        formulas = [self.goal, *beside, *(known.formula for known in self.scope.premises)]
        return any(v.name == var.name for f in formulas for v in f.free)

    def take_name(self, var: Term, written: Term) -> Term:
        """Make way for a new variable. An abbreviation of that name ends, and is spelled out in `written`."""
        if self.is_taken(var, self.names.expanded(written), *self.names.values.values()):
            raise BadInput(f"the variable {var.name} is in use here: choose another")
        old = {var: self.names.values.get(var, var)}
        self.written, self.names = replace(self.written, old), self.names.without(var)
        return replace(written, old)


def _after_ranges(formula: Term) -> tuple[list[Term], Term]:
    """Opening ∃i < n leaves the range of i in front of the next ∃."""
    formula = unfolded(formula)
    if formula.op != "and" or unfolded(conjuncts(formula)[-1]).op not in EXISTENTIAL:
        return [], formula
    *ranges, last = conjuncts(formula)
    return ranges, unfolded(last)


def denial(formula: Term) -> Term:
    if formula.op == "refuted":
        return formula.args[0]
    turned = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}.get(formula.op)
    return make(turned, *formula.args) if turned else negation(formula)


def _forget(universal: Term, var: Term) -> Callable[[Derivation], Derivation]:
    return lambda known: infer("witness", known, universal, var)
