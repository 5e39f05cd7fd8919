"""Two ways to prove a variant: from the claim itself, and by the claim's own proof."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..algebra import Expression, Fact, Proof, Step
from ..algebra.failure import StepFailed
from ..algebra.translate import to_sympy
from ..checker.errors import LrhError
from ..checker.terms import TRUE
from ..prover.clock import Clock, Unproved
from ..prover.derivation import Derivation, infer
from ..prover.formulas import EXISTENTIAL, opened, unfolded, unused
from ..prover.tactics.rules import laws_before
from .edit import Variant

SECONDS = 12  # of counted work for one step of a replay. A shipped step needs a small part of it


def consequence(variant: Variant, clock: Clock) -> Derivation | None:
    """If both conclusions say that something exists, the same thing may serve."""
    claim = variant.claim
    with suppress(Unproved):
        p = Proof(variant.given, variant.shows, clock=clock, names=claim.names)
        if all(unfolded(f).op in EXISTENTIAL for f in (claim.as_written[1], variant.shows)):
            fact, old, new = p.use("", claim), unfolded(claim.as_written[1]), unfolded(variant.shows)
            while old.op in EXISTENTIAL and new.op in EXISTENTIAL and old.over == new.over:
                name = unused(old.name, old.over, [claim.statement, variant.statement, old, new])
                fact = p.obtain("", [name], fact)
                p.exhibit(name)
                old, new = unfolded(opened(old, name)), unfolded(opened(new, name))
            p.qed(fact)
        else:
            p.qed(claim)
        return p.finish()
    return None


class Dropped(Fact):
    """In place of a hypothesis that is gone. It says nothing, so the first step that needs it fails."""

    def __call__(self, *values: Expression, **named: Expression) -> Fact:
        return self

    def __getitem__(self, name: str | int) -> Fact:
        return self


class Replay(Proof):
    def __init__(self, variant: Variant) -> None:
        claim = variant.claim
        super().__init__(
            variant.given, variant.shows, laws_before(claim.id), names=claim.names, seconds=SECONDS
        )

    def __getitem__(self, key: str | Expression) -> Fact:
        try:
            return super().__getitem__(key)
        except LrhError:
            return Dropped(infer("logic", TRUE, []))


class Break(NamedTuple):
    step: Step  # its `goal` and `given` are as they stand in the variant
    explain: Callable[[], str]


def replayed(variant: Variant) -> Derivation | Break:
    p = Replay(variant)
    try:
        variant.claim.script(p)
        return p.finish()
    except StepFailed as failure:
        step, obstacle = failure.step or p.root, failure.obstacle
        step.goal, step.given = to_sympy(obstacle.goal), list(map(to_sympy, obstacle.known))
        failure.step = step
        return Break(step, failure.__str__)
    except (LrhError, IndexError) as error:  # the proof takes apart a formula that has changed its shape
        step, why = (p.steps or [p.root])[-1], str(error)
        return Break(step, lambda: f"{step.place}, or just after it: {why}.")
