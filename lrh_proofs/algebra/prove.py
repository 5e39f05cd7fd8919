"""Proves or refutes a statement written in SymPy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace as amended
from functools import partial
from itertools import islice
from math import inf
from numbers import Real
from typing import TypeAlias

# Loaded now, since the time limit must not interrupt the import of a native library.
import clarabel  # noqa: F401
import highspy  # noqa: F401
import sympy
from sympy.core.assumptions import check_assumptions

from ..checker.audit import check
from ..checker.errors import BadInput, Invalid
from ..checker.normal import normal
from ..checker.printer import show
from ..checker.reading import Json
from ..checker.terms import FALSE, ZERO, Term, bind, make, replace, subterms, variable
from ..prover.alarm import within
from ..prover.clock import Clock, OutOfTime, Unproved
from ..prover.derivation import Derivation, certificate, infer
from ..prover.enclosure import settled
from ..prover.examples import PLAIN_TRIES, Values, examples
from ..prover.formulas import opened
from ..prover.grounding import expanded
from ..prover.solver import Effort
from .answer import Answer
from .claims import find
from .display import reliance
from .facts import Fact
from .methods import Methods
from .proof import Proof
from .question import Question, read
from .sharing import self_contained
from .translate import to_sympy

Several: TypeAlias = sympy.Basic | Iterable[sympy.Basic]
Method: TypeAlias = Callable[[Term, Clock], Derivation]
TRIES = 600  # at a counterexample
TRY = 2000  # operations, for one of them


def prove(
    goal: sympy.Basic | Term,
    given: Several = (),
    hint: Several = (),
    time_limit: float = 10,
    using: Fact | Iterable[Fact] = (),
) -> Answer:
    """Decide whether `goal` holds for all real values of its symbols that satisfy `given`.

    SymPy's assumptions on a symbol become hypotheses.
    `hint` lists expressions whose squares may help. `time_limit` is in seconds of CPU time.
    `using` lists claims, textbook facts and their instances, which the proof may cite.

    >>> from sympy.abc import x
    >>> prove(x + 1 / x >= 2, given=[x > 0]).status
    'proved'
    >>> prove(x + 1 / x >= 2).counterexample
    {x: -1}
    """
    if isinstance(time_limit, bool) or not isinstance(time_limit, Real) or not 0 < time_limit < inf:
        raise BadInput(f"time_limit must be a positive number of seconds, not {time_limit!r}")
    clock = Clock(float(time_limit))
    try:
        attempt = Attempt(read(goal, given, hint), clock, _lemmas(using))
    except RecursionError:
        raise BadInput("the statement is nested too deeply") from None
    except Invalid as error:
        raise BadInput(f"the statement is too large: {error}") from None
    within(clock.left(), attempt.run)
    return attempt.answer


def _lemmas(using: object) -> list[Fact]:
    listed = list(using) if isinstance(using, Iterable) and not isinstance(using, str) else [using]
    for fact in listed:
        if not isinstance(fact, Fact):
            found = type(fact).__name__
            raise BadInput(f"using takes claims and facts, not a {found}: hypotheses go in given")
        if fact.derivation.sequent.hypotheses:
            raise BadInput("a fact in using holds only inside its own proof: put its formula in given")
    return [fact for fact in listed if isinstance(fact, Fact)]


class Attempt:
    """Takes turns between proving and refuting. `answer` is the best so far, whenever it is interrupted."""

    def __init__(self, question: Question, clock: Clock, using: Sequence[Fact] = ()) -> None:
        self.question, self.clock, self.methods = question, clock, Methods(question, using)
        late = f"Neither a proof nor a counterexample was found within the time limit of {clock.seconds:g} s."
        self.answer = Answer("undecided", question.statement, late, question.notes)
        self.universal = question.statement
        for var in reversed(question.symbols):
            self.universal = bind("forall", var, self.universal)
        self.variables, body = list(question.symbols), question.goal
        while body.op == "forall" and all(v.name != body.name for v in self.variables):
            self.variables.append(variable(body.name, body.over))
            body = opened(body, self.variables[-1])
        self.denial = make("and", *question.given, make("not", body))
        self.rejected: list[Values] = []

    def run(self) -> None:
        try:
            self.decide()
        except Invalid as error:
            self.explain(f"The search stopped at a limit of the checker: {error}.")

    def explain(self, reason: str) -> None:
        self.answer = amended(self.answer, reason=reason)

    def decide(self) -> None:
        tries = examples(self.denial, self.variables)
        if self.refute(islice(tries, PLAIN_TRIES // 4), self.clock.share(0.1)):
            return
        # The tactics settle at once what is evident. If it is not, they do best on algebra and on lemmas.
        ops = {t.op for t in subterms(normal(self.question.statement))}
        is_analytic = bool(ops & {"exp", "ln", "pow"})
        methods, counters = self.methods, self.methods.counters()
        if self.attempt(methods.derive, 0.01 if is_analytic and not methods.using else 0.05):
            return
        early = 4 if is_analytic or "sum" in ops else 2 * PLAIN_TRIES  # in plain algebra a try is cheap
        if self.refute(islice(tries, early), self.clock.share(0.2)):
            return
        plan: list[tuple[Method, float]] = [
            *((partial(methods.induct, n, is_quick=True), 0.02) for n in counters),
            (methods.analyse, 0.4 if is_analytic else 0.15),
            *((partial(methods.induct, n, is_quick=False), 0.3) for n in counters),
        ]
        if any(self.attempt(method, share) for method, share in plan):
            return
        if self.refute(islice(tries, 4 * PLAIN_TRIES), self.clock.share(0.25)):
            return
        if doubts := " ".join(self.doubts(self.clock.share(0.2))):
            self.explain(doubts)
        finished = True
        try:
            return self.proved(partial(methods.derive, effort=Effort.THOROUGH), 0.7)
        except Unproved as error:
            finished = not isinstance(error, OutOfTime)
        if not self.refute(islice(tries, TRIES), self.clock.share(0.9)) and not doubts and finished:
            self.explain(self.advice())

    def attempt(self, method: Method, share: float) -> bool:
        with suppress(Unproved, Invalid):  # another method may stay within the checker's limits
            self.proved(method, share)
        return self.answer.status != "undecided"

    def written(self, theorem: Derivation) -> Json:
        """Its certificate, which carries any lemma of the reader's own."""
        return self_contained(certificate(theorem), find) if self.methods.using else certificate(theorem)

    def accept(
        self,
        theorem: Derivation,
        statement: Term,
        reason: str,
        counterexample: dict[sympy.Symbol, sympy.Basic] | None = None,
    ) -> None:
        """The one way to a status other than `undecided`."""
        written = self.written(theorem)
        verdict = check(written)
        if verdict.statement is not statement:
            raise Invalid("the certificate is for another statement")
        # The checker says `refuted` of any "it is false that …", even one that was asked for.
        status = verdict.grounds if statement is self.question.statement else verdict.status
        notes = [*self.question.notes, *reliance(verdict)]
        self.answer = amended(
            self.answer,
            status=status,
            certificate=written,
            reason=reason,
            notes=notes,
            counterexample=counterexample,
        )

    def proved(self, method: Method, share: float) -> None:
        question = self.question
        self.accept(
            method(question.goal, self.clock.share(share)),
            question.statement,
            "The checker accepted a proof.",
        )
        if question.given and self.example(question.hypothesis) is None:
            with suppress(Unproved, Invalid):
                check(self.written(method(FALSE, self.clock.share(0.3))))
                vacuous = "The hypotheses are contradictory, so any goal follows from them."
                self.answer = amended(self.answer, reason=vacuous, contradictory=True)
                return
        if remarks := [f"{doubt} The proof holds whatever value it then has." for doubt in self.gaps()]:
            self.answer = amended(self.answer, notes=[*self.answer.notes, *remarks])

    def example(self, formula: Term) -> Values | None:
        tries = islice(examples(formula, list(self.question.symbols)), PLAIN_TRIES // 2)
        return next((values for values in tries if values is not None), None)

    def refute(self, tries: Iterator[Values | None], clock: Clock) -> bool:
        for values in tries:
            if values is not None and values not in self.rejected and self.is_as_declared(values):
                try:
                    self.refute_at(values)
                    return True
                except (Unproved, Invalid):
                    self.rejected.append(values)
            clock.spend(TRY)
            if clock.left() <= 0 or len(self.rejected) > 5:
                break
        return False

    def is_as_declared(self, values: Values) -> bool:
        """Some assumptions, such as `prime`, are no hypotheses. A point that breaks them refutes nothing."""
        return all(
            v.sort or check_assumptions(to_sympy(values[v]), against=symbol) is not False
            for v, symbol in self.question.symbols.items()
        )

    def refute_at(self, values: Values) -> None:
        statement, clock = make("refuted", self.universal), self.clock.share(0.4)
        proof = Proof({}, statement, clock=clock)
        free = list(self.question.symbols)
        proof.exhibit(*(values[v] for v in free))
        facts, goal = list(settled(replace(self.denial, values), clock)), replace(self.question.goal, values)
        for var in self.variables[len(free) :]:
            facts.append(infer("specialise", goal, values[var]))
            goal = opened(goal, values[var])
        proof.qed(*map(Fact, facts))
        found = {self.question.symbols.get(v, to_sympy(v)): to_sympy(x) for v, x in values.items()}
        where = f"at {_listed(values)}" if values else "as it stands"
        self.accept(proof.finish(), statement, f"It is false {where}.", counterexample=found)

    def domains(self) -> Iterator[tuple[Term, str, str]]:
        """For each partial operation: when it is undefined, that in words, and the cure."""
        for t in subterms(expanded(self.question.statement)):
            if t.op not in ("inv", "sqrt", "ln", "pow") or any(v.op != "var" for v in t.free):
                continue
            x, text = t.args[-1], show(t.args[-1])
            if t.op == "inv":
                yield make("eq", x, ZERO), f"The denominator {text} may be zero", f"{text} ≠ 0"
            elif t.op == "sqrt":
                yield make("lt", x, ZERO), f"The root's argument {text} may be negative", f"{text} ≥ 0"
            elif t.op == "ln":
                yield make("le", x, ZERO), f"The logarithm's argument {text} may be 0 or less", f"{text} > 0"
            elif x.free:
                yield make("not", make("nat", x)), f"The exponent {text} may not be natural", f"Nat({text})"

    def gaps(self) -> Iterator[str]:
        for undefined, words, _ in self.domains():
            if undefined.free and self.example(make("and", *self.question.given, undefined)) is not None:
                yield f"{words}."

    def doubts(self, clock: Clock) -> Iterator[str]:
        for undefined, words, cure in self.domains():
            try:
                self.methods.derive(make("not", undefined), clock)
            except OutOfTime:
                return
            except Unproved:
                yield f"{words}, and then nothing is known of the value: add {cure} to given."

    def advice(self) -> str:
        ops = {t.op for t in subterms(expanded(self.question.statement))}
        if "binom" in ops:
            return "No proof was found. Little is known here of binomials: list a lemma in using."
        if ops & {"exp", "ln", "sum"}:
            return (
                "No proof or counterexample was found. List a lemma in using, or prove a smaller step first."
            )
        return (
            "No proof or rational counterexample was found. Try hint=[…] with expressions that vanish "
            "where equality holds, or prove a smaller step first and add it to given."
        )


def _listed(values: Values) -> str:
    return ", ".join(f"{show(var)} = {show(value)}" for var, value in values.items())
