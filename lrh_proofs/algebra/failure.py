"""Says why a step failed, in the writer's notation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..checker.errors import Invalid
from ..checker.terms import FALSE, Term, make, replace
from ..prover.clock import Clock, OutOfTime, Unproved
from ..prover.derivation import in_order
from ..prover.examples import Values, examples
from ..prover.formulas import UNIVERSAL, conjuncts, domain_conditions, is_plain, opened, unused
from ..prover.grounding import Grounding, expanded
from ..prover.numeric import UNDEFINED, condition, function
from ..prover.tactics.instances import Scheme
from ..prover.tactics.strategy import Care
from .names import Names
from .scope import Scope
from .step import Step

ROUNDING = 1e-9
TRIES = 80  # at a counterexample
SECONDS = 1  # of counted work, for finding what is missing


@dataclass(frozen=True)
class Obstacle:
    """A goal that could not be shown. The explanation is worked out only if someone reads it."""

    written: Term
    names: Names
    scope: Scope
    listed: Sequence[Scheme]

    @property
    def goal(self) -> Term:
        return self.names.expanded(self.written)

    @cached_property
    def known(self) -> list[Term]:
        at_hand = [*self.scope.premises, *self.scope.shown]
        return list(dict.fromkeys(part for known in at_hand for part in conjuncts(known.formula)))

    @cached_property
    def counterexample(self) -> Values | None:
        """Values at which all that is known holds and the goal fails. It is computed, and not certified."""
        return _failing(self.goal, self.known) if self.goal is not FALSE else None

    def explanation(self) -> Iterator[str]:
        if self.written is FALSE:
            yield "Nothing at hand is contradictory. If you wrote a relation, SymPy reduced it to False."
        elif self.counterexample is not None:
            yield f"It is false {self._at(self.counterexample)}."
        missing = list(dict.fromkeys(self._missing()))
        yield from missing
        if self.counterexample is None and not missing and self.written is not FALSE:
            plain = [f for f in self.known if is_plain(f)]
            if len(plain) < len(self.known) and (values := _failing(self.goal, plain)):
                yield f"Without the facts that have a quantifier it fails {self._at(values)}."
                yield "List the instance that it needs."
            else:
                yield "No counterexample was found: list a lemma, split the step, or give a hint."

    def _at(self, values: Values) -> str:
        shown = sorted(values.keys() & self.goal.free or values.keys(), key=lambda v: v.name)
        shown += sorted(values.keys() - shown, key=lambda v: v.name)
        listed = ", ".join(f"{self.names.show(v)} = {self.names.show(values[v])}" for v in shown)
        return f"at {listed}" if listed else "as it stands"

    def _missing(self) -> Iterator[str]:
        strategy = self.scope.strategy(self.listed, (), Clock(SECONDS))
        with suppress(Unproved):
            for needed, why in domain_conditions(self.goal):
                if not strategy.show(needed, Care.SOME):
                    yield f"Nothing at hand gives {self._show(needed)}, which {why} needs."
            strategy.show(self.goal, Care.SOME)
        for fact, hypothesis in strategy.unmet[:3]:
            source = next((node.label for node in in_order([fact]) if node.label), "A listed fact")
            yield f"{source} needs {self._show(hypothesis)}, which could not be shown."

    def _show(self, term: Term) -> str:
        return self.names.show(self.names.folded(term))


def _failing(goal: Term, known: Sequence[Term]) -> Values | None:
    while goal.op in UNIVERSAL:
        goal = opened(goal, unused(goal.name, goal.over, [goal, *known]))
    denial = make("and", *known, make("not", goal))
    with suppress(Invalid):
        tries = islice(examples(denial, sorted(denial.free, key=lambda v: v.name)), TRIES)
        return next((at for at in tries if at is not None and not _is_tie(replace(goal, at))), None)
    return None


def _is_tie(closed: Term) -> bool:
    """Rounding may be all that separates two sides with a root or a logarithm in them."""
    comparisons = condition(Grounding(expanded(closed), {}).formula).comparisons()
    try:
        return any(isinstance(gap := function(c.gap)({}), float) and abs(gap) < ROUNDING for c in comparisons)
    except UNDEFINED:
        return True


class StepFailed(Unproved):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle
        self.claim = ""
        self.step: Step | None = None  # the innermost with a name. None at the end of the proof

    def __str__(self) -> str:
        late = " within the limit on work" * isinstance(self, OutOfTime)
        heading = f"cannot show {self.obstacle.names.show(self.obstacle.written)}{late}."
        return " ".join(
            [
                ": ".join(filter(None, [self.claim, self.step.place if self.step else "", heading])),
                *self.obstacle.explanation(),
            ]
        )


class StepOutOfTime(StepFailed, OutOfTime):
    pass
