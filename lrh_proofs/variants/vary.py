"""`Claim.vary`: a proof of the changed claim, or a counterexample, or else the first step that breaks."""

from contextlib import suppress
from dataclasses import replace as amended

from ..algebra import Claim, Proof
from ..algebra.answer import Answer
from ..algebra.claims import find
from ..algebra.display import reliance
from ..algebra.facts import Fact, Statement
from ..algebra.prove import prove
from ..algebra.sharing import self_contained
from ..algebra.translate import to_sympy
from ..checker.audit import Auditor
from ..checker.errors import Invalid
from ..checker.terms import make, replace
from ..prover.clock import Clock, OutOfTime, Unproved
from ..prover.derivation import Derivation, certificate
from .candidates import Values, candidates, stored
from .closed import Judge, is_open_ended
from .edit import Several, Variant, edited
from .replay import Break, consequence, replayed

CONSEQUENCE, SEARCH, PROVE = 2, 6, 2  # seconds of counted work


def vary(claim: Claim, shows: Statement | None = None, drop: Several = (), add: Several = ()) -> Answer:
    return decided(edited(claim, shows, drop, add))


def decided(variant: Variant) -> Answer:
    id = variant.claim.id
    if theorem := consequence(variant, Clock(CONSEQUENCE)):
        return _accepted(variant, theorem, f"It follows from {id}.")
    failure = replayed(variant)
    if not isinstance(failure, Break):
        return _accepted(variant, failure, f"The proof of {id} goes through unchanged.")
    if found := counterexample(variant):
        values, refutation = found
        listed = ", ".join(
            f"{variant.claim.names.show(v)} = {variant.claim.names.show(x)}" for v, x in values.items()
        )
        return _accepted(
            variant,
            refutation,
            f"It is false {f'at {listed}' if listed else 'as it stands'}.",
            failure,
            values,
        )
    if not is_open_ended(variant.statement):
        given = [to_sympy(part) for part in variant.denial[:-1]]
        answer = prove(variant.claim.names.expanded(variant.shows), given, time_limit=PROVE)
        if answer.status != "undecided":
            return amended(answer, notes=[*answer.notes, _named(failure)], broken=failure.step)
    doubt = "That does not make the variant false: no counterexample was found, and another proof may do."
    return Answer(
        "undecided",
        variant.statement,
        f"The proof of {id} breaks at {failure.explain()}",
        [doubt],
        broken=failure.step,
    )


def counterexample(variant: Variant) -> tuple[Values, Derivation] | None:
    judge = Judge(stored(variant.claim), Clock(SEARCH))
    with suppress(OutOfTime):
        for values in candidates(variant):
            denial = make("and", *(replace(part, values) for part in variant.denial))
            with suppress(Invalid, Unproved):
                if promise := judge.promise(denial):
                    p = Proof({}, variant.refutation)
                    p.exhibit(*(values[v] for v in variant.variables))
                    p.qed(Fact(promise()))
                    return {v: values[v] for v in variant.variables}, p.finish()
            judge.clock.check(0)
    return None


def _named(failure: Break) -> str:
    return f"The claim's own proof breaks at {failure.step.place}."


def _accepted(
    variant: Variant,
    theorem: Derivation,
    reason: str,
    failure: Break | None = None,
    values: Values | None = None,
) -> Answer:
    """The checker gives the status."""
    written = self_contained(certificate(theorem), find)
    verdict = Auditor().check(written)
    if verdict.statement is not (variant.statement if values is None else variant.refutation):
        raise Invalid("the certificate is for another statement")
    return Answer(
        verdict.status,
        variant.statement,
        reason,
        [*([_named(failure)] if failure else []), *reliance(verdict)],
        None if values is None else {to_sympy(v): to_sympy(x) for v, x in values.items()},
        certificate=dict(written),
        broken=failure.step if failure else None,
    )
