"""What lies under every step: it is placed in the tree, derived from what is at hand, and credited."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace as amended

from ..checker.errors import BadInput
from ..checker.normal import normal
from ..checker.terms import TRUE, Term, make, replace, subterms
from ..prover.clock import Clock, OutOfTime, Unproved
from ..prover.derivation import Derivation, by_logic, infer, substitute
from ..prover.formulas import conditions, counted, is_summable, joined, summed
from ..prover.solver import Effort
from ..prover.tactics.context import Context, parts
from ..prover.tactics.instances import Scheme
from ..prover.tactics.rules import LAWS
from .block import Block
from .facts import Fact, Statement, stated
from .failure import Obstacle, StepFailed, StepOutOfTime
from .names import Names
from .notation import Expression
from .reasons import Reason, Support
from .scope import Scope
from .step import Equations, Kind, Step
from .translate import to_term

SECONDS = 30  # of counted work for one step


class Elaborator:
    def __init__(
        self,
        given: Mapping[str, Term],
        goal: Term,
        laws: frozenset[str] = frozenset(LAWS),
        clock: Clock | None = None,
        effort: Effort = Effort.USUAL,
        names: Names | None = None,
        seconds: float = SECONDS,
    ) -> None:
        """Without a `clock` for the whole proof, each step has `seconds` of its own."""
        names = names or Names()
        self.root = Step(
            "the proof", "have", goal, names
        )  # its children are the steps, and its reasons end it
        self._clock, self._seconds = clock, seconds
        self._blocks = [root := Block(self.root, goal, names, Scope(Context(Clock(0), laws), effort))]
        self._sources: dict[Derivation, Reason] = {}
        self._given: dict[str, Fact] = {}
        if given:
            together = infer("assume", names.expanded(hypothesis(given)))
            root.closers.append(lambda known: infer("discharge", known, together.formula))
        for name, written in given.items():
            self._given[name] = Fact(infer("logic", names.expanded(written), [together]), written)
            root.scope = root.scope.granting(self._given[name].derivation)
            self._credit(self._given[name].derivation, Reason("hypothesis", name))

    @property
    def steps(self) -> list[Step]:
        return list(self.root.below())

    def finish(self) -> Derivation:
        block = self._block
        if block.result is None and (cases := self._cases()):
            self._conclude([], (), make("or", *(case.written.args[0] for case in cases)))
            self._settle(
                by_logic(block.goal, *filter(None, [block.result]), *(c.derivation for c in cases)), []
            )
        elif block.result is None:
            self._conclude(block.steps[-1:], (), also=[step.derivation for step in block.steps])
        return block.close(block.result or infer("logic", block.goal, []))

    @property
    def _block(self) -> Block:
        return self._blocks[-1]

    def _cases(self) -> list[Step]:
        block = self._block
        return [s for s in block.steps if s.kind == "case" and s.term.args[1] is block.goal]

    def _place(self, step: Step) -> None:
        parent = next(b.step for b in reversed(self._blocks) if b.step.name)
        if step.name:
            parent.children.append(step)
            step.number = f"{parent.number}.{len(parent.children)}".lstrip(".")

    def _line(
        self,
        name: str,
        kind: Kind,
        written: Term,
        variables: list[Term],
        values: Sequence[Term] = (),
        equations: Equations = (),
    ) -> Step:
        line = Step(name * bool(self._block.step.name), kind, written, self._block.names, equations)
        line.variables, line.values, line.derivation = variables, list(values), infer("logic", TRUE, [])
        self._place(line)
        return line

    def _credit(self, known: Derivation, reason: Reason) -> None:
        for node in (known, *parts(known)):
            self._sources.setdefault(node, reason)

    def _assumed(self, step: Step, facts: list[Fact]) -> list[Fact]:
        for known in dict.fromkeys(next(fact.derivation.premises()) for fact in facts) if step.name else []:
            self._credit(known, Reason("step", step.name, step.number))
        return facts

    def _keep(self, step: Step) -> Step:
        self._block.steps.append(step)
        if step.name:
            self._credit(step.derivation, Reason("step", step.name, step.number))
        return step

    @contextmanager
    def _open(
        self,
        name: str,
        kind: Kind,
        goal: Statement,
        eq: Equations = (),
        is_stated: bool = True,
        is_kept: bool = True,
    ) -> Iterator[Step]:
        outer, (written, labels) = self._block, stated(goal)
        step = Step(name, kind, written, outer.names, eq)
        step.parts = labels
        self._place(step)
        if written is TRUE and is_stated and self._clock is None:
            warnings.warn(f"SymPy reduced step {step.name} to True, so it says nothing", stacklevel=4)
        self._blocks.append(Block(step, written, outer.names, outer.scope))
        try:
            yield step
            if is_kept:  # under a node of its own, so that what cites it is told from what cites its reasons
                step.derivation = infer("logic", step.term, [self.finish()])
        except StepFailed as error:
            error.step = error.step or (step if step.name else None)
            raise
        finally:
            self._blocks.pop()
        if is_kept:
            outer.scope = outer.scope.after(self._keep(step).derivation)

    def _scheme(self, fact: Fact) -> Scheme:
        values = self._block.names.values
        spelled = {v: values[v] for v in fact.derivation.formula.free - fact.general if v in values}
        known = substitute(fact.derivation, spelled)
        general = fact.general.difference(*(value.free for value in spelled.values()))
        return Scheme(known, {v: values.get(v, v) for v in sorted(general, key=lambda v: v.name)})

    def _show(self, facts: Sequence[Fact], hint: Sequence[Expression], witness: Sequence[Expression]) -> None:
        """Facts may speak of the goal's own ∀ variables. A goal that stands whole in one is left whole."""
        block = self._block
        whole, outer = block.goal, block.scope
        if witness or not any(normal(whole) in subterms(normal(f.derivation.formula)) for f in facts):
            block.introduce([], unfold=False)
        for value in map(to_term, witness):
            block.step.variables.append(block.exhibit(value))
            block.step.values.append(value)
        self._conclude(facts, hint)
        if block.step.support:
            block.step.conclusion, block.step.support = whole, amended(block.step.support, scope=outer)

    def _apply(self, lemma: Fact, facts: Sequence[Fact]) -> Fact:
        block = self._block
        letters = block.scope.letters.union(block.names.values, *(b.goal.free for b in self._blocks))
        scheme = self._scheme(Fact(lemma.derivation, general=lemma.general - letters))
        strategy = block.scope.strategy([self._scheme(fact) for fact in facts], (), Clock(0))
        values = strategy.fitting(scheme)
        known = substitute(scheme.known, values)
        hypotheses, conclusion = conditions(known.formula)
        self._conclude(facts, (), block.names.folded(make("and", *hypotheses)), make("and", *hypotheses))
        self._settle(
            by_logic(conclusion, known, *filter(None, [block.result])),
            [known, *(f.derivation for f in facts)],
        )
        written = block.names.folded(replace(conditions(lemma.written)[1], values))
        return Fact(block.result or known, written, lemma.parts)

    def _total(self, each: Term) -> Term:
        if not is_summable(each):
            raise BadInput(
                f"only a relation for all indices can be summed, not {self._block.names.show(each)}"
            )
        total = summed(each)
        return make(total.op, *map(counted, total.args))

    def _add_up(self, each: Fact, facts: Sequence[Fact]) -> None:
        block, schemes = self._block, [self._scheme(fact) for fact in facts]
        total = block.scope.strategy(schemes, (), self._clock or Clock(self._seconds)).summed(
            self._scheme(each).known
        )
        if total is None:
            raise StepFailed(Obstacle(block.written, block.names, block.scope, schemes))
        block.step.method = "term by term"
        if normal(total.formula) is not normal(block.goal):
            self._conclude([Fact(total), *facts], ())
        self._settle(block.result or total, [scheme.known for scheme in schemes])

    def _conclude(
        self,
        facts: Sequence[Fact],
        hint: Sequence[Expression],
        written: Term | None = None,
        goal: Term | None = None,
        also: Sequence[Derivation] = (),
    ) -> None:
        """Show the block's goal, or another on the way to it."""
        block = self._block
        written, schemes = written or block.written, [self._scheme(fact) for fact in facts]
        hints = [block.names.expanded(to_term(h)) for h in hint]
        try:
            clock = self._clock or Clock(self._seconds)
            found = block.scope.derive(goal or block.names.expanded(written), schemes, hints, clock, also)
        except Unproved as error:
            failure = StepOutOfTime if isinstance(error, OutOfTime) else StepFailed
            raise failure(Obstacle(written, block.names, block.scope, schemes)) from None
        self._settle(found, [scheme.known for scheme in schemes])

    def _settle(self, found: Derivation, listed: Sequence[Derivation]) -> None:
        block = self._block
        block.result, block.step.conclusion = found, block.goal
        block.step.support = Support(found, listed, block.scope, self._sources)


def hypothesis(given: Mapping[str, Term]) -> Term:
    return joined("and", list(given.values()))
