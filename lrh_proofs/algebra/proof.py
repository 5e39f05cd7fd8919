"""The language of proofs: named steps, in blocks that fix variables and make assumptions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.terms import ONE, TRUE, ZERO, Term, bind, make, replace
from ..prover.derivation import by_logic, cut, infer, substitute
from ..prover.formulas import EXISTENTIAL, RELATIONS, conditions
from ..prover.solver import name_counterexample
from .block import denial
from .elaborator import Elaborator
from .facts import Fact, Statement, stated
from .notation import Expression, Values
from .step import Equations, Kind, Step
from .translate import to_term

SIGNS = {"=": "eq", "<": "lt", ">": "gt", "<=": "le", ">=": "ge", "≤": "le", "≥": "ge"}
Several = Expression | tuple[Expression, ...]


class Proof(Elaborator):
    """Every step may use the hypotheses, the open blocks' assumptions and their earlier steps."""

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

    def exhibit(self, *values: Expression | Values) -> None:
        """Give values for the ∃ of what remains to be shown, or a counterexample to a negated ∀.

        The letters of a dictionary are abbreviations for their values from here on.
        """
        block, shown, terms = self._block, list[Term](), list[Term]()
        for group in values:
            for letter, value in group.items() if isinstance(group, Mapping) else [(group, group)]:
                shown.append(name := to_term(letter))
                terms.append(term := to_term(value))
                if name is not term:
                    block.names = block.names.including(name, block.take_name(name, term))
        if terms:
            bound = [block.exhibit(name) for name in shown]
            letters = [var if name is x else name for var, name, x in zip(bound, shown, terms, strict=True)]
            self._line("take", "take", TRUE, letters, terms)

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

    def let(self, var: Expression | Values, value: Expression | None = None, eq: Equations = ()) -> Step:
        """A new number, of which the equation is known. For a vector or a matrix, the same as `write`.

        A dictionary names several things in turn.
        """
        values = var if isinstance(var, Mapping) else {var: value}
        if all(to_term(name).sort for name in values):
            return self.write(values, eq=eq)
        if len(values) > 1:
            return [self.let(name, meaning, eq) for name, meaning in values.items()].pop()
        letter, written = map(to_term, next(iter(values.items())))
        exists = bind("exists", letter, make("eq", letter, written))
        whole, number = map(self._block.names.expanded, (exists, written))
        known = infer("logic", whole, [infer("specialise", make("not", whole), number)])
        found = self._block.obtain([letter], Fact(known, exists))
        line = self._line("let", "let", found.written, [letter], [written], eq)
        line.derivation = found.derivation
        return self._keep(line)

    def write(self, var: Expression | Values, value: Expression | None = None, eq: Equations = ()) -> Step:
        """An abbreviation, or several in one line. Steps show the name, and the prover sees the value."""
        block, line = self._block, self._line("let", "write", TRUE, [], [], eq)
        for name, meaning in var.items() if isinstance(var, Mapping) else [(var, value)]:
            line.variables.append(letter := to_term(name))
            line.values.append(written := block.take_name(letter, to_term(meaning)))
            block.names = block.names.including(letter, written)
        return line
