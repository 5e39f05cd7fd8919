"""The runs of the solver that one comparison gets: few premises first, then more, and more laws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ...checker.normal import normal
from ...checker.terms import ZERO, Term
from ..clock import Clock, Unproved
from ..derivation import Derivation
from ..formulas import ORDERS, ascending, conditions, is_plain
from ..solver import Effort, derive
from .abstraction import in_numbers
from .context import Context, about, parts, restated
from .equality import same_values
from .laws import laws, logarithms, monotone, terms_of
from .order import ordered
from .signs import natural, nonzero

ASIDE, QUICK, USUAL = 0.04, 0.2, 3.0  # nominal seconds for one run: on a lemma's hypothesis, and on a step
MONOTONE = [{"sqrt"}, {"ln"}, {"exp"}, {"pow"}]
Attempts = Iterator[Derivation | None]


def evident(c: Context, goal: Term, search: bool = False) -> Derivation | None:
    """By signs, monotonicity and adding up."""
    if goal.op == "nat":
        return natural(c, goal.args[0])
    if goal.op in ORDERS:
        order = ascending(goal)
        return restated(goal, ordered(c, order.args[0], order.args[1], order.op == "lt", search))
    if goal.op == "not" and goal.args[0].op == "eq" and goal.args[0].args[1] is ZERO:
        return c.linear(goal) or nonzero(c, goal.args[0].args[0])
    return c.linear(goal)


class Searches:
    def __init__(
        self,
        c: Context,
        goal: Term,
        facts: list[Derivation],
        hints: Sequence[Term],
        earlier: frozenset[Derivation],
    ) -> None:
        self.c, self.goal, self.facts, self.hints, self.earlier = c, goal, facts, hints, earlier
        self.tried = set[tuple[Effort, frozenset[Term]]]()
        self.seconds = QUICK

    @property
    def stated(self) -> list[Term]:
        return [self.goal, *(p.formula for fact in self.facts for p in parts(fact) if is_plain(p.formula))]

    def attempts(self, harder: Callable[[], list[Derivation]], effort: Effort | None) -> Attempts:
        """`harder` works at the facts' hypotheses. Without an `effort`, the goal is a side condition."""
        self.seconds = QUICK if effort else ASIDE
        if more := [fact for fact in harder() if all(fact.formula is not old.formula for old in self.facts)]:
            ends = {conditions(fact.formula)[1] for fact in more}
            self.facts = [fact for fact in self.facts if conditions(fact.formula)[1] not in ends] + more
            self.c = self.c.including(more)
            yield evident(self.c, self.goal)
        known = self.laws()
        yield self.c.linear(self.goal, *known)
        if self.goal.op in ORDERS and {side.op for side in self.goal.args} in MONOTONE:
            yield evident(self.c, self.goal, search=True)
        yield from self.solve(known, unlisted=not self.facts)
        yield from self.solve(known)
        yield evident(self.c, self.goal, search=True)
        around = [part.formula for part in self.c.relevant(self.stated, wide=True)]
        if effort:
            yield from self.solve(known := known + monotone(self.c, self.stated))
        yield from self.solve(known, wide=True)
        if effort and any(t.op in ("ln", "exp") for t in terms_of(self.stated + around)):
            logs = [*known, *laws(self.c, around), *logarithms(self.c, self.stated)]
            yield from self.solve(logs, wide=True)
        if effort is Effort.USUAL:
            self.seconds = USUAL
            yield from self.solve(known, unlisted=not self.facts, effort=effort)

    def laws(self) -> list[Derivation]:
        def equal(equation: Term) -> Derivation | None:
            return self.c.linear(equation, *known) or self.c.search(equation, *laws(self.c, [equation]))

        known = laws(self.c, self.stated)
        return known + list(same_values(self.c, terms_of(self.stated), equal))

    def solve(
        self,
        known: list[Derivation],
        unlisted: bool = True,
        wide: bool = False,
        effort: Effort = Effort.QUICK,
    ) -> Attempts:
        """Without `unlisted`, an earlier step counts only if it is listed, or bounds a single quantity."""
        near = self.c.relevant([*self.stated, *self.hints], wide)
        near = [p for p in near if unlisted or p not in self.earlier or len(about([p.formula])) == 1]
        listed = [part for fact in self.facts for part in parts(fact)]
        premises = {normal(p.formula): p for p in [*known, *near, *listed]}
        if (problem := (effort, frozenset(premises))) in self.tried:
            return
        self.tried.add(problem)

        def search(goal: Term, premises: list[Derivation], hints: list[Term]) -> Derivation:
            clock = Clock(min(self.seconds, self.c.clock.left()), self.c.clock)
            return derive(goal, premises, clock, (), hints, self.c.knows_sums, effort)

        plain = [p for p in premises.values() if is_plain(p.formula)]
        with suppress(Unproved):
            yield in_numbers(self.goal, plain, self.hints, search) if is_plain(self.goal) else None
        with suppress(Unproved):
            yield search(self.goal, list(premises.values()), list(self.hints))
