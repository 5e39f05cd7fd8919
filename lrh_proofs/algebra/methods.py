"""The ways in which `prove` looks for a proof."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..checker.kernel import implies
from ..checker.normal import normal
from ..checker.terms import Term, make, subterms
from ..prover.analysis.search import analyse
from ..prover.clock import Clock, Unproved
from ..prover.derivation import Derivation, by_logic, infer
from ..prover.formulas import conjuncts, is_summable, opened
from ..prover.grounding import expanded
from ..prover.solver import Effort
from ..prover.tactics.instances import Scheme, Targets, instances
from ..prover.tactics.signs import generalised
from .facts import Fact
from .proof import Proof
from .question import Question


@dataclass(frozen=True)
class Methods:
    """Each shows that the question's hypotheses imply a goal, or raises `Unproved`."""

    question: Question
    using: Sequence[Fact]

    def derive(self, goal: Term, clock: Clock, effort: Effort = Effort.QUICK) -> Derivation:
        """As one step of a claim."""
        given = {str(i): formula for i, formula in enumerate(self.question.given)}
        proof = Proof(given, goal, clock=clock, effort=effort)
        facts = [proof[name] for name in given]
        if any(t.op == "sum" for t in subterms(normal(goal))):
            for each in [fact for fact in facts if is_summable(fact.derivation.formula)]:
                with suppress(Unproved):  # a range may not be known to be natural
                    facts.append(proof.summed("", each))
        if not facts or normal(facts[-1].derivation.formula) is not normal(goal):
            facts = [proof.have("", goal, *facts, *self.using, hint=self.question.hints)]
        proof.qed(facts[-1])
        return proof.finish()

    def analyse(self, goal: Term, clock: Clock) -> Derivation:
        """By the search that bounds functions and differentiates."""
        question = self.question
        targets = Targets([goal], question.given, question.statement.free)
        schemes = [
            Scheme(f.derivation, {v: v for v in sorted(f.general, key=lambda v: v.name)}) for f in self.using
        ]
        lemmas = [i.derivation([], i.hypotheses) for scheme in schemes for i in instances(scheme, targets)]
        found = analyse(goal, [infer("assume", question.hypothesis)] * bool(question.given) + lemmas, clock)
        return infer("discharge", found, question.hypothesis) if question.given else found

    def counters(self) -> list[Term]:
        """The natural variables that are the range of a sum or an exponent in the goal."""
        places = [
            t.args[t.op == "pow"] for t in subterms(expanded(self.question.goal)) if t.op in ("sum", "pow")
        ]
        stated = conjuncts(make("and", *self.question.given))
        return [
            n
            for n in self.question.symbols
            if not n.sort and make("nat", n) in stated and any(n in t.free for t in places)
        ]

    def induct(self, n: Term, goal: Term, clock: Clock, is_quick: bool) -> Derivation:
        """On a variable that a hypothesis calls natural."""

        def shown(formula: Term) -> Derivation:
            if not is_quick:
                return analyse(formula, [], clock)
            proof = Proof({}, formula, clock=clock, effort=Effort.QUICK)
            return proof.have("", formula).derivation

        statement = implies(self.question.hypothesis, goal)
        law = infer("induction", statement, n)
        base, every, _ = law.formula.args[0].args
        return by_logic(statement, law, shown(base), generalised(every, n, shown(opened(every, n))))
