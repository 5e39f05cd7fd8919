"""Shows one step: takes its goal apart, finds instances of its facts, and tries the cheapest way first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import replace as amended
from enum import IntEnum

from ...checker.errors import Invalid
from ...checker.normal import normal
from ...checker.terms import DEFINITIONS, TRUE, ZERO, Term, bind, make, replace, subterms
from ..clock import Clock, Unproved
from ..derivation import Derivation, by_logic, infer
from ..formulas import (
    EXISTENTIAL,
    RELATIONS,
    UNIVERSAL,
    ascending,
    conditions,
    conjuncts,
    is_plain,
    opened,
    unfolded,
)
from ..solver import Effort, derive
from ..theories import HOLE
from .context import Context, given, parts, restated
from .equality import alike, by_name, equations
from .instances import Instance, Scheme, Targets, giving, instances, triggered
from .matching import Values
from .rules import interchanged
from .searches import Searches, evident
from .signs import generalised

ROUNDS = 2  # of instances that nobody asked for; an equation found in one brings terms to the next
DEEPEST = 2  # lemmas that show the hypotheses of lemmas


class Care(IntEnum):
    EVIDENT = 0  # no search
    SOME = 1
    ALL = 2


@dataclass(frozen=True)
class Strategy:
    context: Context
    listed: tuple[Scheme, ...]  # the facts that the writer gave
    standing: tuple[Scheme, ...]  # the quantified hypotheses, assumptions and things obtained
    earlier: frozenset[Derivation]  # parts of the steps that are at hand but were not listed
    hints: Sequence[Term]
    effort: Effort
    unmet: list[tuple[Derivation, Term]]  # grows: hypotheses of listed facts that could not be shown
    depth: int = 0

    def show(self, goal: Term, care: Care = Care.ALL) -> Derivation | None:
        c = self.context
        if (found := c.recall(goal)) or not c.is_first_try(f"show {care} {len(self.listed)}", goal):
            return found
        if not goal.free and (found := _computed(goal)):
            return c.keep(found)
        if not is_plain(goal) and (found := self._by_logic(goal)):
            return c.keep(found)
        if _has_parts(goal):
            return c.keep(self._applied(goal, care) or self._in_parts(goal, care))
        return c.keep(self._identified(goal, care) or self._atomic(goal, care))

    def fitting(self, scheme: Scheme) -> Values:
        """The values at which a lemma's hypotheses look most like the facts at hand."""
        hypotheses = make("and", *conditions(scheme.known.formula)[0])
        found = instances(scheme, self._targets(TRUE)) if hypotheses.free & scheme.holes.keys() else []
        best = next((instance.values for instance in found if not instance.clause.quantifiers), None)
        return {v: best[hole] for v, hole in scheme.holes.items() if v in hypotheses.free} if best else {}

    def including(self, facts: Sequence[Derivation]) -> "Strategy":
        quantified = [Scheme(part) for fact in facts for part in parts(fact) if not is_plain(part.formula)]
        return amended(self, context=self.context.including(facts), standing=(*self.standing, *quantified))

    def _by_logic(self, goal: Term) -> Derivation | None:
        """A goal with quantifiers may stand whole in the facts, and is then best left closed."""
        whole = {t for t in subterms(normal(goal)) if t.op == "forall"}
        facts = [s.as_written for s in self.listed if whole & set(subterms(normal(s.as_written.formula)))]
        with suppress(Unproved):
            return (
                derive(goal, [], Clock(0), [*facts, *self.context.parts], sum_lemmas=False) if facts else None
            )
        return None

    def _identified(self, goal: Term, care: Care) -> Derivation | None:
        """In a case such as i = j or i = 0, the goal with the one put for the other."""
        for var, (value, equation) in equations(self.context).items():
            is_index = var.op == "var" and not value.args and self.context.recall(make("nat", var))
            if is_index and var in goal.free and var is not value:
                found = self.context.linear(goal) or self.show(
                    replace(goal, {var: value}), min(care, Care.SOME)
                )
                return found and by_logic(goal, found, interchanged(replace(goal, {var: HOLE}), equation))
        return None

    def _in_parts(self, goal: Term, care: Care) -> Derivation | None:
        if goal.op in DEFINITIONS:
            return restated(goal, self.show(unfolded(goal), care))
        if goal.op == "iff":
            both = make("and", make("implies", *goal.args), make("implies", *goal.args[::-1]))
            return restated(goal, self.show(both, care))
        if goal.op == "implies":
            assumed = infer("assume", goal.args[0])
            inner = amended(self.including([assumed]), listed=(*self.listed, Scheme(assumed)))
            found = inner.show(goal.args[1], care)
            return found and infer("discharge", found, goal.args[0])
        if goal.op in UNIVERSAL:
            beside = [scheme.known.formula for scheme in self.listed if not scheme.defaults]
            name = self.context.fresh(goal.name, goal.over, goal, *beside)
            found = self.show(opened(goal, name), care)
            return found and generalised(goal, name, found)
        # One lemma often gives several parts, so its hypotheses are shown once.
        shown = (
            list(self._as_written([], self._targets(goal), min(care, Care.SOME))) if not self.depth else []
        )
        for part in conjuncts(goal):
            if not (found := amended(self, context=self.context.including(shown)).show(part, care)):
                return None
            shown.append(found)
        return by_logic(goal, *shown[-len(conjuncts(goal)) :])

    def _targets(self, goal: Term) -> Targets:
        listed = [part for s in self.listed if not s.defaults for part in conjuncts(s.known.formula)]
        known = list(dict.fromkeys(listed + [part.formula for part in reversed(self.context.parts)]))
        named = [f for f in known if f.op == "eq" and f.args[0].op == "var" and f.args[0] in goal.free]
        targets = Targets([goal, *named], known, goal.free.union(*(f.free for f in known)))
        for formula in filter(is_plain, listed):
            targets.add(formula)
        return targets

    def _conclusion(self, instance: Instance, care: Care, whole: bool = False) -> Derivation | None:
        """With the hypotheses in front that could not be shown, or if it must be `whole`, not at all then."""
        is_listed = instance.scheme in self.listed
        others = tuple(s for s in self.listed if s is not instance.scheme or not s.defaults)
        inner = amended(self, listed=others, depth=self.depth + 1)
        if self.depth >= DEEPEST or not is_listed:
            inner = amended(inner, listed=(), standing=())
        shown, left = [], []
        for hypothesis in instance.hypotheses:
            if is_plain(hypothesis) and self.context.linear(make("not", hypothesis)):
                self.unmet.extend([(instance.scheme.known, hypothesis)] * (is_listed and whole))
                return None
            if found := inner.show(hypothesis, care):
                shown.append(found)
            elif whole:
                self.unmet.extend([(instance.scheme.known, hypothesis)] * is_listed)
                return None
            else:
                left.append(hypothesis)
        return instance.derivation(shown, left)

    def _applied(self, goal: Term, care: Care, targets: Targets | None = None) -> Derivation | None:
        """The goal is the conclusion of a fact, perhaps with equals for equals."""
        if goal.op == "and":
            return None
        candidates = [
            instance
            for scheme in (*self.listed, *self.standing)
            if _may_give(scheme, goal)
            for instance in (
                instances(scheme, targets or self._targets(goal)) if scheme.holes else giving(scheme, goal)
            )
        ]
        for instance in candidates:
            if any(normal(part) is normal(goal) for part in conjuncts(instance.conclusion)):
                effort = care if instance.scheme in self.listed else Care.EVIDENT
                if found := self._conclusion(instance, effort, whole=True):
                    return by_logic(goal, found)
        if goal.op in DEFINITIONS or goal.op in EXISTENTIAL:
            for instance in candidates:
                for part in (part for part in conjuncts(instance.conclusion) if part.op == goal.op):
                    links = alike(part, goal, lambda equation: self.show(equation, min(care, Care.SOME)))
                    if links and (found := self._conclusion(instance, care, whole=True)):
                        return by_logic(goal, found, *links)
        return None

    def _atomic(self, goal: Term, care: Care) -> Derivation | None:
        if found := evident(self.context, goal):
            return found
        targets = self._targets(goal)
        if found := self._applied(goal, care, targets):
            return found
        chosen = self._instances(targets)
        facts = [found for i in chosen if (found := self._conclusion(i, Care.EVIDENT))]
        facts += self._as_written(chosen, targets, Care.EVIDENT)
        facts = [by_name(self.context, goal, fact) for fact in facts]
        c = self.context.including(facts)
        if found := c.linear(goal):
            return found
        seen = set[Term]()
        for _ in range(ROUNDS):
            nearby = {i.conclusion: i for s in self.standing for i in triggered(s, targets)}
            new = (self._conclusion(i, Care.EVIDENT) for said, i in nearby.items() if said not in seen)
            c = c.including(filter(None, new))
            if found := c.linear(goal):
                return found
            seen |= nearby.keys()
            for said in nearby:
                if said.op == "eq":
                    targets.add(said)
        if found := evident(c, goal) or self._termwise(goal, care):
            return found
        if not care:
            return None
        conditional = [i for i in chosen if not all(map(self.context.recall, i.hypotheses))]

        def harder() -> list[Derivation]:
            shown = (self._conclusion(i, Care.SOME) for i in conditional)
            return [by_name(self.context, goal, found) for found in shown if found]

        search = Searches(c, goal, facts, self.hints, self.earlier)
        return next(filter(None, search.attempts(harder, self.effort if care is Care.ALL else None)), None)

    def _as_written(self, chosen: Sequence[Instance], targets: Targets, care: Care) -> Iterator[Derivation]:
        """A lemma also counts with its own letters, if they mean something here and evidently fit."""
        for scheme in self.listed:
            if scheme.holes and all(value.free <= targets.letters for value in scheme.defaults.values()):
                own = (Instance(scheme, c, scheme.completed({})) for c in scheme.clauses if not c.quantifiers)
                new = (i for i in own if i not in chosen and is_plain(i.conclusion))
                yield from filter(None, (self._conclusion(i, care, whole=True) for i in new))

    def _instances(self, targets: Targets) -> list[Instance]:
        """Those without variables come first, since their terms help to place the others."""
        chosen = []
        for scheme in sorted(self.listed, key=lambda s: (not is_plain(s.known.formula), bool(s.defaults))):
            for instance in instances(scheme, targets):
                chosen.append(instance)
                if is_plain(scheme.known.formula):
                    targets.add(instance.conclusion)
        return chosen

    def _termwise(self, goal: Term, care: Care) -> Derivation | None:
        """Two sums over the same range."""
        if goal.op not in RELATIONS:
            return None
        relation = ascending(goal)
        sums = [side for side in relation.args if side.op == "sum"]
        if not sums or any(
            s is not ZERO and (s.op != "sum" or normal(s.args[0]) is not normal(sums[0].args[0]))
            for s in relation.args
        ):
            return None
        n, bodies = sums[0].args[0], [ZERO if side is ZERO else side.args[1] for side in relation.args]
        each = self.show(make("all", n, make(relation.op, *bodies), data=sums[0].data), min(care, Care.SOME))
        return each and restated(goal, self.summed(each))

    def summed(self, each: Derivation) -> Derivation | None:
        """From ∀i < n: f ≤ g to Σ f ≤ Σ g. Likewise for ≥, =, < and >, and for several indices."""
        formula, c = each.formula, self.context
        n, body = formula.args
        if body.op == "all":
            index = c.fresh("row", 0, formula)
            row = opened(formula, index)
            assumed = infer("assume", row.args[0])
            one = by_logic(row.args[1], each, assumed, infer("specialise", formula, index))
            if not (total := self.including([assumed]).summed(one)):
                return None
            rows = make("all", *bind("all", index, n, total.formula).args, data=formula.data)
            return self.summed(generalised(rows, index, infer("discharge", total, row.args[0])))
        f, g = (make("lam", side, data=formula.data) for side in ascending(body).args)
        size = [self.show(make("nat", n), Care.SOME)]
        if is_strict := body.op in ("lt", "gt"):
            size.append(self.show(make("ge", n, make("num", data=1)), Care.SOME))
        pairs = [(f, g), (g, f)] if body.op == "eq" else [(f, g)]
        totals = []
        for low, high in pairs:
            law = c.law("sum-strict" if is_strict else "sum-monotone", f=low, g=high, n=n)
            order = each if body.op != "eq" or not law else self._weakened(each, law.formula.args[0].args[-1])
            totals.append(given(law, *size, order))
        return restated(
            make(body.op, *(make("sum", n, side, data=formula.data) for side in body.args)), *totals
        )

    def _weakened(self, each: Derivation, universal: Term) -> Derivation:
        index = self.context.fresh("term", 0, universal)
        return generalised(
            universal,
            index,
            by_logic(opened(universal, index), each, infer("specialise", each.formula, index)),
        )


def _may_give(scheme: Scheme, goal: Term) -> bool:
    kind = RELATIONS if goal.op in RELATIONS else (goal.op,)
    return any(part.op in kind for clause in scheme.clauses for part in conjuncts(clause.conclusion))


def _has_parts(goal: Term) -> bool:
    if goal.op in DEFINITIONS:
        return not is_plain(goal) and unfolded(goal).op not in EXISTENTIAL
    return goal.op in ("and", "implies", "iff", *UNIVERSAL)


def _computed(goal: Term) -> Derivation | None:
    with suppress(Invalid):
        return infer("compute", goal)
    return None
