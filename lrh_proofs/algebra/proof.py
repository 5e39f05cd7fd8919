"""The language of proofs: named steps, in blocks that fix variables and make assumptions."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace as amended

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.normal import normal
from ..checker.terms import ONE, TRUE, ZERO, Term, bind, make, replace, subterms
from ..prover.clock import Clock, OutOfTime, Unproved
from ..prover.derivation import Derivation, by_logic, cut, infer, substitute
from ..prover.formulas import EXISTENTIAL, RELATIONS, conditions, counted, is_summable, summed
from ..prover.solver import Effort, name_counterexample
from ..prover.tactics.context import Context, parts
from ..prover.tactics.instances import Scheme
from ..prover.tactics.rules import LAWS
from .block import Block, denial
from .facts import Fact, Statement, stated
from .failure import Obstacle, StepFailed, StepOutOfTime
from .names import Names
from .notation import Expression
from .reasons import Reason, Support
from .scope import Scope
from .step import Equations, Kind, Step
from .translate import to_term

__all__ = ["Proof", "Step", "hypothesis", "is_summable"]
SECONDS = 30  # of counted work for one step
SIGNS = {"=": "eq", "<": "lt", ">": "gt", "<=": "le", ">=": "ge", "≤": "le", "≥": "ge"}
Several = Expression | tuple[Expression, ...]


class Proof:
    """Every step may use the hypotheses, the open blocks' assumptions and their earlier steps."""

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

    def __getitem__(self, key: str | Expression) -> Fact:
        """The hypothesis of that name, or a formula that is known here."""
        if not isinstance(key, str):
            written = to_term(key)
            if known := self._block.scope.context.recall(self._block.names.expanded(written)):
                return Fact(known, written)
            raise BadInput(f"{self._block.names.show(written)} is not among the facts at hand")
        if key not in self._given:
            raise BadInput(f"no hypothesis is called {key!r}; there are {', '.join(self._given) or 'none'}")
        return self._given[key]

    # Steps.

    def have(
        self,
        name: str,
        goal: Statement,
        *facts: Fact,
        eq: Equations = (),
        hint: Sequence[Expression] = (),
        witness: Sequence[Expression] = (),
    ) -> Step:
        """One step. `hint` lists expressions whose squares help, and `witness` values for a goal's ∃."""
        with self._open(name, "have", goal, eq) as step:
            self._show(facts, hint, witness)
        return step

    def use(self, name: str, lemma: Fact, *facts: Fact, eq: Equations = ()) -> Step:
        """The conclusion of a lemma's instance, with its hypotheses shown from the facts."""
        with self._open(name, "have", TRUE, eq, is_stated=False) as step:
            fact = self._apply(lemma, facts)
            step.written = self._block.written = fact.written
            step.parts, step.conclusion = fact.parts, fact.derivation.formula
        return step

    def calc(
        self,
        sign: str,
        value: Expression,
        *facts: Fact,
        why: str = "",
        start: Expression | None = None,
        eq: Equations = (),
        hint: Sequence[Expression] = (),
    ) -> Step:
        """The next link of a chain such as a ≤ b < c. It begins at `start`, or at one side of the goal."""
        block = self._block
        if sign not in SIGNS:
            raise BadInput(f"a chain's signs are =, <, <=, > and >=, not {sign!r}")
        last = next((step for step in reversed(block.steps) if step.method == "chain"), None)
        if start is None and last is None and block.written.op not in RELATIONS:
            raise BadInput("the goal is no comparison, so say where the chain begins, with start=…")
        # Python turns 0 < x into x > 0, so a chain that points against its goal begins at the right.
        end = int(SIGNS[sign][0] + block.written.op[0] in ("lg", "gl"))
        left = (
            to_term(start) if start is not None else last.written.args[1] if last else block.written.args[end]
        )
        kind: Kind = "link" if start is None and last and last is block.steps[-1] else "have"
        with self._open(
            why or ("" if eq else "calculation"), kind, make(SIGNS[sign], left, to_term(value)), eq
        ) as step:
            step.method = "chain"
            self._conclude(facts, hint)
        return step

    def sum(
        self,
        name: str,
        index: Several,
        limit: Several,
        relation: Expression,
        *facts: Fact,
        eq: Equations = (),
        hint: Sequence[Expression] = (),
    ) -> Step:
        """Show a relation for each index below the limit, and add them all up."""
        indices = index if isinstance(index, tuple) else (index,)
        limits = limit if isinstance(limit, tuple) else (limit,) * len(indices)
        each = to_term(relation)
        for var, n in reversed(list(zip(indices, limits, strict=True))):
            each = bind("all", to_term(var), to_term(n), each)
        with self._open(name, "have", self._total(each), eq) as step:
            self._add_up(self.have("", each, *facts, hint=hint), facts)
        return step

    def summed(self, name: str, each: Fact, eq: Equations = ()) -> Step:
        """From ∀i < n: f ≤ g to Σ f ≤ Σ g. Likewise for ≥, =, < and >, and for several indices."""
        with self._open(name, "have", self._total(each.written), eq) as step:
            self._add_up(each, [each])
        return step

    def similarly(
        self, name: str, step: Step, swaps: Mapping[Expression, Expression], *facts: Fact, eq: Equations = ()
    ) -> Step:
        """The argument of an earlier step again, with other values for some variables."""
        names, values = self._block.names, {to_term(v): to_term(x) for v, x in swaps.items()}
        outside = {
            known for known, r in self._sources.items() if not f"{r.number}.".startswith(f"{step.number}.")
        }
        general = cut(step.derivation, outside)
        if any(v not in general.formula.free for v in values):
            raise BadInput(
                f"only variables that step {step.name} speaks of can be swapped, and no abbreviations"
            )
        instance = substitute(general, {v: names.expanded(x) for v, x in values.items()})
        term = replace(step.term, {v: names.expanded(x) for v, x in values.items()})
        with self._open(name, "have", names.folded(term), eq) as again:
            needs = conditions(instance.formula)[0][
                : len(conditions(general.formula)[0]) - len(conditions(term)[0])
            ]
            self._conclude(facts, (), make("and", *needs))
            self._block.result = by_logic(term, instance, *filter(None, [self._block.result]))
            again.like, again.variables, again.values = step, list(values), list(values.values())
            again.parts, again.conclusion = step.parts, term
        return again

    # Blocks.

    @contextmanager
    def show(
        self, name: str, goal: Statement, fix: Sequence[Expression] = (), eq: Equations = ()
    ) -> Iterator[Step]:
        """A block that fixes the goal's ∀ variables, named by `fix` if given, and assumes its hypotheses."""
        with self._open(name, "have", goal, eq) as step:
            step.assumptions = self.fix(*fix)
            yield step

    @contextmanager
    def case(self, condition: Expression, name: str = "case", eq: Equations = ()) -> Iterator[Step]:
        """A block that shows what remains of the goal, under a condition. The cases must cover everything."""
        with self._open(name, "case", implies(to_term(condition), self._block.written), eq) as step:
            step.assumptions = self._assumed(step, self._block.assume())
            yield step

    @contextmanager
    def otherwise(self, name: str = "otherwise", eq: Equations = ()) -> Iterator[Step]:
        """The case that the earlier ones leave."""
        left = [denial(step.written.args[0]) for step in self._cases()]
        if not left:
            raise BadInput("`otherwise` needs a case before it")
        with self.case(make("and", *left) if left[1:] else left[0], name, eq) as step:
            yield step

    @contextmanager
    def suppose(self, name: str, formula: Expression, eq: Equations = ()) -> Iterator[Step]:
        """A block that assumes a formula and reaches a contradiction. It shows the opposite."""
        with self._open(name, "suppose", denial(to_term(formula)), eq) as step:
            step.assumptions = self._assumed(step, self._block.deny())
            yield step

    @contextmanager
    def induction(
        self, name: str, n: Expression, formula: Expression, base: Sequence[Fact] = (), eq: Equations = ()
    ) -> Iterator[Step]:
        """Shows the formula for every natural n. The block goes from n to n + 1; `base` serves n = 0."""
        var, written = to_term(n), to_term(formula)
        natural, following = make("nat", var), replace(written, {var: make("add", var, ONE)})
        with self._open(name, "induction", bind("forall", var, implies(natural, written)), eq) as every:
            with self._open("base", "have", replace(written, {var: ZERO}), is_stated=False) as start:
                self._show(base, (), ())
            body = self._block.names.without(var).expanded(written)
            with self.show(
                "step", bind("forall", var, implies(make("and", natural, written), following))
            ) as step:
                step.method, every.assumptions = "induction", step.assumptions
                every.hypothesis = Fact(by_logic(body, *(f.derivation for f in step.assumptions)), written)
                yield every
            rules = [infer("induction", body, var), start.derivation, step.derivation]
            known = infer("logic", every.term, [*rules, name_counterexample(every.term, var)])
            every.variables = [var]
            self._settle(infer("witness", known, every.term, var), [])

    def qed(self, *facts: Fact, hint: Sequence[Expression] = (), witness: Sequence[Expression] = ()) -> None:
        """End the block from these facts, and its steps. Without this, it ends from its steps alone."""
        self.exhibit(*witness)
        self._conclude(facts, hint)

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

    # Lines that name things. The names last to the end of the block.

    def fix(self, *variables: Expression) -> list[Fact]:
        """Fix the ∀ variables of what remains to be shown, and assume its hypotheses, which it returns."""
        fixed, assumed = self._block.introduce([to_term(v) for v in variables], unfold=True)
        if fixed or assumed:
            line = self._line(
                "fix" if fixed else "assume", "fix", make("and", *(f.written for f in assumed)), fixed
            )
            self._assumed(line, assumed)
        return assumed

    def suppose_not(self, eq: Equations = ()) -> Fact:
        """Suppose that what remains to be shown is false. A contradiction then remains."""
        written, assumed = denial(self._block.written), self._block.deny()
        line = self._line("suppose not", "fix", written, [], equations=eq)
        line.method = "contradiction"
        self._assumed(line, assumed)
        return self[written]

    def exhibit(self, *values: Expression, names: Sequence[Expression] = ()) -> None:
        """Give values for the ∃ of what remains to be shown, or a counterexample to a negated ∀.

        Each of the `names` is an abbreviation for its value from here on.
        """
        block, terms = self._block, [to_term(value) for value in values]
        for letter, term in zip(map(to_term, names), terms, strict=False):
            block.names = block.names.including(letter, block.take_name(letter, term))
        if terms:
            shown = [*map(to_term, names), *terms[len(names) :]]
            self._line("take", "take", TRUE, [block.exhibit(term) for term in shown], terms)

    def obtain(
        self,
        name: str,
        variables: Sequence[Expression],
        source: Fact | Statement,
        *facts: Fact,
        eq: Equations = (),
    ) -> Step:
        """Name things that exist: by a fact or a lemma's instance, or with a property, as the facts show."""
        letters = [to_term(v) for v in variables]
        with self._open(name, "obtain", TRUE, eq, is_stated=False, is_kept=False) as step:
            if isinstance(source, Fact):
                exists = self._apply(source, facts)
            else:
                written, step.parts = stated(source)
                is_quantified = written.op in EXISTENTIAL and letters[0] not in written.free
                for var in [] if is_quantified else reversed(letters):
                    written = bind("exists", var, written)
                self._block.written = written
                self._conclude(facts, ())
                exists = Fact(self.finish(), written)
        found = self._block.obtain(letters, exists)
        step.derivation, step.written, step.names = found.derivation, found.written, self._block.names
        step.variables, step.conclusion = letters, found.derivation.formula
        return self._keep(step)

    def let(self, var: Expression, value: Expression, eq: Equations = ()) -> Step:
        """A new number, of which the equation is known. For a vector or a matrix, the same as `write`."""
        letter, written = to_term(var), to_term(value)
        if letter.sort:
            return self.write(letter, written, eq)
        exists = bind("exists", letter, make("eq", letter, written))
        whole, number = map(self._block.names.expanded, (exists, written))
        known = infer("logic", whole, [infer("specialise", make("not", whole), number)])
        found = self._block.obtain([letter], Fact(known, exists))
        line = self._line("let", "let", found.written, [letter], [written], eq)
        line.derivation = found.derivation
        return self._keep(line)

    def write(self, var: Expression, value: Expression, eq: Equations = ()) -> Step:
        """An abbreviation. Steps show the name, and the prover sees the value."""
        block, letter = self._block, to_term(var)
        written = block.take_name(letter, to_term(value))
        line = self._line("let", "write", TRUE, [letter], [written], eq)
        block.names = block.names.including(letter, written)
        return line

    # The elaborator.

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
    return make("and", *given.values()) if len(given) > 1 else next(iter(given.values()))
