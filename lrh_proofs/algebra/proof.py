"""The language of proofs: named steps, in blocks that fix variables and make assumptions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.normal import normal
from ..checker.printer import show
from ..checker.terms import DEFINITIONS, ONE, ZERO, Term, bind, make, replace, subterms, variable
from ..prover import theories
from ..prover.clock import Clock, Unproved
from ..prover.derivation import Derivation, infer
from ..prover.formulas import conditions, conjuncts, opened, unfolded
from ..prover.solver import Effort, derive, name_counterexample
from .facts import Fact
from .step import Step, premises
from .translate import to_term

__all__ = ["Proof", "Step", "hypothesis", "is_summable"]
SECONDS = 30  # of counted work for one step


@dataclass
class Block:
    goal: Term
    closers: list[Callable[[Derivation], Derivation]] = field(default_factory=list)  # back to the first goal
    assumptions: list[Derivation] = field(default_factory=list)
    passive: list[Derivation] = field(default_factory=list)  # in scope, but with quantifiers left closed
    steps: list[Step] = field(default_factory=list)
    result: Derivation | None = None
    premises: list[Term] = field(default_factory=list)  # from which `result` shows the goal


class Proof:
    """Every step may use the hypotheses and the open blocks' assumptions. Other facts are listed."""

    def __init__(
        self,
        given: Mapping[str, Term],
        goal: Term,
        sum_lemmas: bool = True,
        clock: Clock | None = None,
        effort: Effort = Effort.USUAL,
    ) -> None:
        """Without a `clock` for the whole proof, each step has its own."""
        self.steps: list[Step] = []
        self._sum_lemmas, self._clock, self._effort = sum_lemmas, clock, effort
        self._blocks = [root := Block(goal)]
        self._given: dict[str, Fact] = {}
        if given:
            together = infer("assume", hypothesis(given))
            root.closers.append(lambda known: infer("discharge", known, together.formula))
            self._given = {name: Fact(infer("logic", term, [together])) for name, term in given.items()}
            root.passive = [fact.derivation for fact in self._given.values()]

    def __getitem__(self, name: str) -> Fact:
        """The hypothesis of that name."""
        if name not in self._given:
            raise BadInput(f"no hypothesis is called {name!r}; there are {', '.join(self._given) or 'none'}")
        return self._given[name]

    def have(
        self, name: str, goal: Any, *facts: Fact, hint: Sequence[Any] = (), witness: Sequence[Any] = ()
    ) -> Step:
        """One step. `hint` lists expressions whose squares help, and `witness` values for a goal's ∃."""
        term, outer = to_term(goal), self._scope()
        with self._block(name, term) as step:
            # A quantified goal that stands whole in a fact is best left whole.
            if witness or not any(normal(term) in subterms(normal(f.derivation.formula)) for f in facts):
                self._introduce([], unfold=False)
            inner, scope = self._blocks[-1].goal, self._scope()
            self.exhibit(*witness)
            self._blocks[-1].result = found = self._derive(self._blocks[-1].goal, facts, hint)
        fixed = inner.free.union(*(k.formula.free for k in scope if k not in outer)) - term.free
        is_open = any(fixed & fact.derivation.formula.free for fact in facts)
        step.conclusion = inner if is_open else term
        step.premises = premises(step.conclusion, facts, scope if is_open else outer, found)
        return step

    def use(self, name: str, lemma: Fact, *facts: Fact) -> Step:
        """The conclusion of a lemma's instance, with its hypotheses shown from the facts."""
        hypotheses, conclusion = conditions(lemma.derivation.formula)
        shown = self._derive(make("and", *hypotheses), facts, ())
        step = self._record(name, infer("logic", conclusion, [lemma.derivation, shown]))
        step.premises = premises(conclusion, [lemma, *facts], self._scope(), shown)
        return step

    @contextmanager
    def show(self, name: str, goal: Any, fix: Sequence[Any] = ()) -> Iterator[Step]:
        """A block that fixes the goal's ∀ variables, named by `fix` if given, and assumes its hypotheses."""
        with self._block(name, to_term(goal)) as step:
            step.assumptions = self.fix(*fix)
            yield step

    def fix(self, *variables: Any) -> list[Fact]:
        """Fix the ∀ variables of what remains to be shown, and assume its hypotheses, which it returns."""
        return self._introduce([to_term(v) for v in variables], unfold=True)

    def exhibit(self, *values: Any) -> None:
        """Give values for the ∃ of what remains to be shown, or a counterexample to a negated ∀."""
        block = self._blocks[-1]
        for value in map(to_term, values):
            goal = unfolded(block.goal)
            if goal.op in ("not", "refuted") and (universal := unfolded(goal.args[0])).op in (
                "all",
                "forall",
            ):
                inner = make("not", opened(universal, value))
            elif goal.op in ("exists", "some"):
                universal, inner = make("not", goal), opened(goal, value)
            else:
                raise BadInput(f"there is no ∃ to give a value for in {show(goal)}")
            self._reduce(inner, infer("specialise", universal, value))

    def obtain(self, name: str, variables: Sequence[Any], lemma: Fact, *facts: Fact) -> Step:
        """Name the things that exist by a fact or a lemma's instance. They last to the end of the block."""
        block, known = self._blocks[-1], self.use("", lemma, *facts).derivation
        block.steps.pop()
        for var in map(to_term, variables):
            self._require_new(var, known.formula)
            if (exists := unfolded(known.formula)).op not in ("exists", "some"):
                raise BadInput(f"there is no ∃ to obtain {var.name} from in {show(exists)}")
            denial = make("not", exists)
            known = infer("logic", opened(exists, var), [known, name_counterexample(denial, var)])
            block.closers.append(_forget(denial, var))
        block.passive.append(known)
        step = self._record(name, known)
        step.premises = [known.formula]  # naming the things assumes this of them
        return step

    def let(self, var: Any, value: Any) -> Step:
        """A name for a number, to the end of the block."""
        var, value = to_term(var), to_term(value)
        exists = bind("exists", var, make("eq", var, value))
        known = infer("logic", exists, [infer("specialise", make("not", exists), value)])
        return self.obtain("let", [var], Fact(known))

    def sum(
        self, name: str, index: Any, limit: Any, relation: Any, *facts: Fact, hint: Sequence[Any] = ()
    ) -> Step:
        """Show a relation for each index below the limit, and add them all up."""
        indices = index if isinstance(index, tuple) else (index,)
        limits = limit if isinstance(limit, tuple) else (limit,) * len(indices)
        each = to_term(relation)
        for var, n in reversed(list(zip(indices, limits, strict=True))):
            each = bind("all", to_term(var), to_term(n), each)
        return self.summed(name, self.have("", each, *facts, hint=hint))

    def summed(self, name: str, each: Fact) -> Step:
        """From ∀i < n: f ≤ g to Σ f ≤ Σ g. Likewise for ≥, =, < and >, and for several indices."""
        if not is_summable(formula := each.derivation.formula):
            raise BadInput(f"only a relation for all indices in a range can be summed, not {show(formula)}")
        if formula.args[1].op == "all":
            index = variable(f"index{len(self._blocks)}__")
            inner = bind("all", index, formula.args[0], _summed(opened(formula, index).args[1]))
            with self.show("", make("all", *inner.args, data=formula.data), [index]) as rows:
                self.summed("", self.use("", each(index)))
            return self.summed(name, rows)
        op, n = formula.args[1].op, formula.args[0]
        f, g = (make("lam", side, data=formula.data) for side in formula.args[1].args)
        pairs = [(f, g), (g, f)] if op == "eq" else [(f, g)] if op in ("le", "lt") else [(g, f)]
        rule = "sum-strict" if op in ("lt", "gt") else "sum-monotone"
        lemmas = [Fact(theories.lemma(rule, f=low, g=high, n=n)) for low, high in pairs]
        step = self.have(name, _summed(formula), each, *lemmas)
        plumbing = [lemma.derivation.formula for lemma in lemmas]
        step.premises = [f for f in step.premises if f not in plumbing]
        return step

    @contextmanager
    def induction(self, name: str, n: Any, formula: Any, base: Sequence[Fact] = ()) -> Iterator[Step]:
        """Shows the formula for every natural n. The block goes from n to n + 1; `base` serves n = 0."""
        var, body = to_term(n), to_term(formula)
        natural, following = make("nat", var), replace(body, {var: make("add", var, ONE)})
        start = self.have("base", replace(body, {var: ZERO}), *base)
        result = Step(name, len(self._blocks) - 1, bind("forall", var, implies(natural, body)))
        with self.show("step", bind("forall", var, implies(make("and", natural, body), following))) as step:
            result.assumptions = step.assumptions
            yield result
        rules = [infer("induction", body, var), start.derivation, step.derivation]
        known = infer("logic", result.term, [*rules, name_counterexample(result.term, var)])
        result.derivation = infer("witness", known, result.term, var)
        result.premises = [start.term, step.term]
        self._keep(result)

    def qed(self, *facts: Fact, hint: Sequence[Any] = (), witness: Sequence[Any] = ()) -> None:
        """End the block from these facts. Without this, it ends from its last step, or else from all."""
        self.exhibit(*witness)
        self._conclude(facts, hint)

    def finish(self) -> Derivation:
        block = self._blocks[-1]
        last = [step for step in block.steps[-1:] if normal(step.term) is normal(block.goal)]
        known = block.result or self._conclude(last or block.steps, ())
        for closer in reversed(block.closers):
            known = closer(known)
        return known

    def _conclude(self, facts: Sequence[Fact], hint: Sequence[Any]) -> Derivation:
        block = self._blocks[-1]
        block.result = self._derive(block.goal, facts, hint)
        block.premises = premises(block.goal, facts, self._scope(), block.result)
        return block.result

    @contextmanager
    def _block(self, name: str, goal: Term) -> Iterator[Step]:
        step = Step(name, len(self._blocks) - 1, goal)
        self.steps += [step] * bool(name)
        self._blocks.append(Block(goal))
        try:
            yield step
            step.derivation = self.finish()
            step.conclusion, step.premises = self._blocks[-1].goal, self._blocks[-1].premises
        except Unproved as error:
            raise type(error)(f"step {name or show(goal)}: {error}") from None
        finally:
            self._blocks.pop()
        self._blocks[-1].steps.append(step)

    def _introduce(self, fix: Sequence[Term], unfold: bool) -> list[Fact]:
        """Open the goal's leading ∀ and →. Without `unfold`, stop at a definition or a name in use."""
        block, names, assumed = self._blocks[-1], list(fix), list[Fact]()
        while True:
            goal = unfolded(block.goal) if unfold and block.goal.op in DEFINITIONS else block.goal
            if not goal.free and not unfold:  # evaluation may settle it whole
                return assumed
            if block.goal.op == "implies":
                assumption = infer("assume", goal.args[0])
                block.closers.append(_discharge(goal.args[0]))
                block.goal = goal.args[1]
                block.assumptions.append(assumption)
                assumed += [Fact(infer("logic", part, [assumption])) for part in conjuncts(goal.args[0])]
            elif goal.op in ("all", "forall"):
                var = names.pop(0) if names else variable(goal.name, goal.over)
                if not unfold and self._is_taken(var, goal):
                    return assumed
                self._require_new(var, goal)
                block.closers.append(_forget(goal, var))
                self._reduce(opened(goal, var), name_counterexample(goal, var))
            else:
                return assumed

    def _reduce(self, goal: Term, link: Derivation) -> None:
        """Replace the block's goal by one from which, with `link`, it follows by logic."""
        block = self._blocks[-1]
        outer, block.goal = block.goal, goal
        block.closers.append(lambda known: infer("logic", outer, [known, link]))

    def _is_taken(self, var: Term, formula: Term) -> bool:
        scope = [formula, self._blocks[-1].goal, *(known.formula for known in self._scope())]
        return any(v.name == var.name for f in scope for v in f.free)

    def _require_new(self, var: Term, formula: Term) -> None:
        if self._is_taken(var, formula):
            raise BadInput(f"the variable {var.name} is in use here: choose another")

    def _derive(self, goal: Term, facts: Sequence[Fact], hint: Sequence[Any]) -> Derivation:
        listed = [fact.derivation for fact in facts] + [a for b in self._blocks for a in b.assumptions]
        context = [known for block in self._blocks for known in block.passive]
        clock, hints = self._clock or Clock(SECONDS), [to_term(h) for h in hint]
        try:
            return derive(goal, listed, clock, context, hints, self._sum_lemmas, self._effort)
        except Unproved as error:
            raise type(error)(f"cannot show {show(goal)}; {error}") from None

    def _scope(self) -> list[Derivation]:
        return [known for block in self._blocks for known in block.passive + block.assumptions]

    def _record(self, name: str, known: Derivation) -> Step:
        step = Step(name, len(self._blocks) - 1, known.formula)
        step.derivation = known
        return self._keep(step)

    def _keep(self, step: Step) -> Step:
        self.steps += [step] * bool(step.name)
        self._blocks[-1].steps.append(step)
        return step


def hypothesis(given: Mapping[str, Term]) -> Term:
    return make("and", *given.values()) if len(given) > 1 else next(iter(given.values()))


def is_summable(formula: Term) -> bool:
    inner = formula.args[1] if formula.op == "all" else ZERO
    return inner.op in ("eq", "le", "lt", "ge", "gt") or (inner.op == "all" and is_summable(inner))


def _summed(formula: Term) -> Term:
    if formula.op != "all":
        return formula
    relation = _summed(formula.args[1])
    return make(
        relation.op, *(make("sum", formula.args[0], side, data=formula.data) for side in relation.args)
    )


def _forget(universal: Term, var: Term) -> Callable[[Derivation], Derivation]:
    return lambda known: infer("witness", known, universal, var)


def _discharge(assumption: Term) -> Callable[[Derivation], Derivation]:
    return lambda known: infer("discharge", known, assumption)
