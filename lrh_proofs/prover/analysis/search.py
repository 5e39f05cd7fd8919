"""Shows an inequality: first by steps that cannot hurt, and then by guesses, in ever longer rows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from ...checker.normal import normal, polynomial
from ...checker.terms import FALSE, ZERO, Term
from ..clock import Clock, Unproved
from ..derivation import Derivation, by_logic, infer
from ..enclosure import compared
from ..solver import Effort
from ..tactics.context import below, given
from ..tactics.rules import rule
from ..tactics.signs import sign
from ..theories import lemma
from . import moves
from .algebra import by_algebra, in_one_atom
from .case import Case, Found, Inequality, concluded
from .monotony import by_derivative
from .opening import opened
from .polynomials import (
    at,
    atoms,
    coefficients,
    cofactor,
    divided,
    factors,
    nested,
    times,
    transcendental,
    unknowns,
    value_of,
    without_denominator,
)
from .rewriting import Laws, reduced, root_of
from .sums import sum_facts
from .termwise import termwise

DEEPEST = 6  # guesses in a row
Key = tuple[Case, Term, object]


def analyse(goal: Term, premises: Sequence[Derivation], clock: Clock) -> Derivation:
    """Raises `Unproved`."""
    search, nothing = Search(), Case((), clock)
    written = [goal, *(known.formula for known in premises)]

    def deepening(case: Case) -> Found:
        return next(filter(None, (search.prove(case, goal, depth) for depth in range(DEEPEST + 1))), None)

    def prepared(case: Case) -> Found:
        naturals = [f for f in case.facts if f.op == "nat"]
        known = [given(lemma("natural_sign", n=f.args[0]), infer("assume", f)) for f in naturals]
        known += [
            lemma("integer_part", x=t.args[0]) for f in written for t in nested(normal(f)) if t.op == "floor"
        ]
        known += sum_facts(search, case, written)
        return case.knowing(list(filter(None, known)), goal, deepening)

    with np.errstate(all="ignore"), suppress(RecursionError):
        if found := nothing.knowing(premises, goal, prepared):
            return found
    raise Unproved("no proof was found")


class Search:
    def __init__(self) -> None:
        self.proved: dict[Key, Derivation] = {}
        self.tried: dict[Key, int] = {}  # to what depth. A goal that is being worked on counts as tried

    def _remembered(self, key: Key, depth: int, attempt: "partial[Found]") -> Found:
        if key not in self.proved and self.tried.get(key, -1) < depth:
            key[0].clock.check(300 + 10 * key[1].size)
            self.tried[key] = depth
            if found := attempt():
                self.proved[key] = found
        return self.proved.get(key)

    def prove(self, case: Case, goal: Term, depth: int) -> Found:
        whole = normal(goal)
        if FALSE in case.facts:
            return by_logic(goal, infer("assume", FALSE))
        found = case.context.linear(goal) or self._remembered(
            (case, whole, "prove"), depth, partial(opened, self, case, whole, depth)
        )
        return found and by_logic(goal, found)

    def show(self, case: Case, term: Term, strict: bool, depth: int) -> Found:
        goal = Inequality(normal(term), strict)
        return self._remembered((case, *goal), depth, partial(self._show, case, goal, depth))

    def solve(self, case: Case, goal: Term, effort: Effort = Effort.QUICK) -> Found:
        return self._remembered((case, goal, effort), 0, partial(by_algebra, case, goal, effort))

    def _show(self, case: Case, goal: Inequality, depth: int) -> Found:
        if value_of(goal.term) is not None:
            return case.context.recall(goal.formula)
        if not case.cloud.size:
            return self.prove(case, goal.formula, depth)
        is_plausible = case.cloud.allows(*goal)
        has_sums = any(
            atom.op == "sum" for atom in nested(goal.term)
        )  # the cloud does not know how they are related
        if not is_plausible and not has_sums:
            return None
        if found := (is_plausible and self._evident(case, goal)) or termwise(self, case, goal, depth):
            return found
        # Clearing a denominator such as 1 + exp(x) would mix the variables, so differentiate first.
        is_mixed = depth and any(atom.op == "inv" and transcendental(atom) for atom in atoms(goal.term))
        if found := next(filter(None, by_derivative(self, case, goal, depth) if is_mixed else ()), None):
            return found
        for outcome in self._simplified(case, goal, depth):
            return outcome
        attempts = (
            self._guesses(case, goal, depth) if is_plausible else moves.by_powers(self, case, goal, depth)
        )
        return next(filter(None, attempts), None)

    def _evident(self, case: Case, goal: Inequality) -> Found:
        if found := case.context.linear(goal.formula):
            return found
        parts = goal.term.args if goal.term.op == "add" else [goal.term]
        shape = all(case.cloud.allows(part, False) for part in parts) and sign(case.context, goal.term)
        return case.context.linear(goal.formula, shape.proof) if shape else None

    def _simplified(self, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
        """The outcome of the first step that applies, among those that lose nothing."""
        term, laws = goal.term, Laws(self, case, depth)
        simpler, steps = laws.applied(term, expand=False)
        if steps:
            yield laws.undone(steps, goal.strict, self.show(case, simpler, goal.strict, depth))
        for atom in atoms(term):
            if atom.op == "inv":
                yield self._cleared(case, goal, atom, depth)
            elif (root := root_of(atom)) and len(coefficients(term, atom)) > root[0]:
                yield self._reduced(case, goal, atom, root[0], depth)
        content, parts = factors(term)
        if len(parts) > 1 or parts[0][1] > 1:
            yield self._factored(case, goal, depth)
        elif abs(content) != 1:
            found = self.show(case, times(1 / abs(content), term), goal.strict, depth)
            yield found and case.context.linear(goal.formula, found)

    def _reduced(self, case: Case, goal: Inequality, root: Term, q: int, depth: int) -> Found:
        lower = self.show(case, reduced(goal.term, root), goal.strict, depth)
        if not lower or not (power := Laws(self, case, depth).root_power(root)):
            return None
        weight = at(coefficients(goal.term, root)[q:], root)
        law = rule("x == y => c*x == c*y", c=weight, x=power.formula.args[0], y=power.formula.args[1])
        return case.context.linear(goal.formula, lower, by_logic(law.formula.args[1], law, power))

    def _cleared(self, case: Case, goal: Inequality, inverse: Term, depth: int) -> Found:
        bottom = inverse.args[0]
        if not (side := case.cloud.sign(bottom)):
            return self._either_sign(case, goal, bottom, depth)
        less, (rest, weight) = "<" if goal.strict else "<=", divided(goal.term, inverse)
        text = f"x > 0 and 0 {less} x*a + b" if side > 0 else f"x < 0 and x*a + b {less} 0"
        law = rule(f"{text} => 0 {less} a + inv(x)*b", x=bottom, a=rest, b=weight)
        after = times(side, without_denominator(goal.term, inverse))
        return concluded(
            goal.formula,
            law,
            partial(self.show, case, after, goal.strict, depth),
            partial(self.show, case, times(side, bottom), True, depth),
        )

    def _either_sign(self, case: Case, goal: Inequality, term: Term, depth: int) -> Found:
        return case.split(
            below(ZERO, term, False), goal.formula, lambda inner: self.show(inner, *goal, depth)
        )

    def _factored(self, case: Case, goal: Inequality, depth: int) -> Found:
        parts, less = factors(goal.term)[1], "<" if goal.strict else "<="
        if square := next((f for f, n in parts if n > 1 and not goal.strict), None):
            rest = cofactor(goal.term, square, 2)
            law = rule("0 <= y => 0 <= x*x*y", x=square, y=rest)
            return concluded(goal.formula, law, partial(self.show, case, rest, False, depth))
        for factor, _ in parts:
            if side := case.cloud.sign(factor):
                x, y = times(side, factor), times(side, cofactor(goal.term, factor))
                law = rule(f"0 {less} x and 0 {less} y => 0 {less} x*y", x=x, y=y)
                found = concluded(
                    goal.formula, law, *(partial(self.show, case, t, goal.strict, depth) for t in (y, x))
                )
                return found or (None if transcendental(goal.term) else self.solve(case, goal.formula))
        return self._either_sign(case, goal, parts[0][0], depth)

    def _guesses(self, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
        term, here = goal.term, (self, case, goal, depth)
        if not term.free:
            yield self._closed(case, goal)
        outer = [atom for atom in atoms(term) if not root_of(atom)]
        functions = [a for a in transcendental(term) if not root_of(a) and any(a in nested(b) for b in outer)]
        laws = Laws(self, case, depth)
        apart, steps = laws.applied(term, expand=True)

        def expanded() -> Found:
            return laws.undone(steps, goal.strict, self.show(case, apart, goal.strict, depth))

        if steps and (not functions or len(nested(apart)) < len(nested(term))):
            yield expanded()
        yield from (
            self._with_functions(case, goal, depth) if functions else self._algebraic(case, goal, depth)
        )
        yield from moves.by_logarithms(*here, plain=True)
        for move in (moves.by_exponentials, moves.by_bounds, moves.by_hypotheses) if depth else ():
            yield from move(*here)
        if steps:
            yield expanded()
        elif depth and functions:
            yield from moves.by_new_variable(*here)
            yield from by_derivative(*here)
            yield from moves.by_logarithms(self, case, goal, depth - 1, plain=False)
            yield from moves.by_powers(self, case, goal, depth - 1)
        if depth:
            yield from moves.by_contraposition(*here)
        if depth > 1 and (not steps or len(functions) == 1):
            yield from moves.by_cases(*here)

    def _algebraic(self, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
        here = self, case, goal, depth
        if roots := [atom for atom in nested(goal.term) if root_of(atom)]:
            yield from moves.by_new_variable(*here) if roots[1:] and len(unknowns(goal.term)) == 1 else ()
            yield from moves.by_powers(*here)
            yield from moves.by_new_variable(*here)
        yield in_one_atom(self, case, goal)
        yield self.solve(case, goal.formula)
        if not roots:
            yield from moves.by_digits(*here)
            if depth or not any(map(transcendental, case.facts)):
                yield self.solve(case, goal.formula, Effort.THOROUGH)

    def _with_functions(self, case: Case, goal: Inequality, depth: int) -> Iterator[Found]:
        """Algebra alone may do, if an exponential is squared or a hypothesis speaks of it."""
        yield in_one_atom(self, case, goal)
        is_curved = any(sum(a.op in ("exp", "ln") for a in m) > 1 for m in polynomial(goal.term))
        if depth > 1 and (is_curved or any(map(transcendental, case.facts))):
            yield self.solve(case, goal.formula)

    def _closed(self, case: Case, goal: Inequality) -> Found:
        found = compared(ZERO, goal.term, case.clock)
        return found and case.context.linear(goal.formula, found)
