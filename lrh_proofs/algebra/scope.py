"""What is at hand at one point of a proof, and how a step is derived from it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..checker.terms import Term
from ..prover.clock import Clock, Unproved
from ..prover.derivation import Derivation
from ..prover.formulas import is_plain
from ..prover.solver import Effort, derive
from ..prover.tactics.context import Context, parts
from ..prover.tactics.instances import Scheme
from ..prover.tactics.strategy import Strategy

TACTICS = 0.25  # of a step's clock. The solver alone gets the rest


@dataclass(frozen=True)
class Scope:
    context: Context
    effort: Effort
    granted: tuple[Derivation, ...] = ()  # the hypotheses, and what is said of things obtained
    assumed: tuple[Derivation, ...] = ()  # by the open blocks
    shown: tuple[Derivation, ...] = ()  # their earlier steps
    quantified: tuple[Scheme, ...] = ()  # among all these

    def _knowing(self, known: Derivation) -> "Scope":
        schemes = (Scheme(part) for part in parts(known) if not is_plain(part.formula))
        return replace(self, context=self.context.including([known]), quantified=(*self.quantified, *schemes))

    def granting(self, known: Derivation) -> "Scope":
        return replace(self._knowing(known), granted=(*self.granted, known))

    def assuming(self, known: Derivation) -> "Scope":
        return replace(self._knowing(known), assumed=(*self.assumed, known))

    def after(self, known: Derivation) -> "Scope":
        return replace(self._knowing(known), shown=(*self.shown, known))

    @property
    def premises(self) -> tuple[Derivation, ...]:
        return self.granted + self.assumed

    @property
    def letters(self) -> frozenset[Term]:
        return frozenset[Term]().union(*(known.formula.free for known in self.premises + self.shown))

    def strategy(self, listed: Sequence[Scheme], hints: Sequence[Term], clock: Clock) -> Strategy:
        earlier = frozenset(part for known in self.shown for part in parts(known))
        return Strategy(
            self.context.afresh(clock), tuple(listed), self.quantified, earlier, hints, self.effort, []
        )

    def derive(
        self,
        goal: Term,
        listed: Sequence[Scheme],
        hints: Sequence[Term],
        clock: Clock,
        also: Sequence[Derivation] = (),
    ) -> Derivation:
        """By the tactics, or else by the solver from the facts as they are written and those in `also`."""
        with suppress(Unproved):
            if found := self.strategy(listed, hints, clock.share(TACTICS)).show(goal):
                return found
        premises = list(dict.fromkeys([*also, *(scheme.as_written for scheme in listed), *self.assumed]))
        return derive(goal, premises, clock, self.granted, hints, self.context.knows_sums, self.effort)
