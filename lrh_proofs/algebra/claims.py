"""A claim: a statement with named hypotheses, and the function that proves it."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from ..checker.audit import Auditor, claim_id, shipped
from ..checker.errors import BadInput, Invalid
from ..checker.kernel import implies
from ..checker.printer import show
from ..checker.reading import Json
from ..checker.terms import Term
from ..checker.verdict import Verdict
from ..prover.clock import Unproved
from ..prover.derivation import Derivation, certificate, cite
from ..storage import save_certificate
from .display import as_markdown, as_text, escaped, inline, reliance
from .facts import Fact
from .notation import And, Exists, ForAll, Implies, Refuted
from .proof import Proof, Step, hypothesis
from .sharing import self_contained
from .translate import to_term

Script = Callable[[Proof], None]
CLAIMS: dict[str, "Claim"] = {}
READERS_CLAIMS: list["Claim"] = []  # all that were defined outside this package, replaced or not


class Steps(list[Step]):
    """A proof's steps, by position or by name."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if step := next((step for step in self if step.name == key), None):
            return step
        raise BadInput(f"no step is called {key!r}; the steps are {', '.join(repr(s.name) for s in self)}")

    def __repr__(self) -> str:
        return "\n".join("    " * step.depth + repr(step) for step in self)

    def _repr_markdown_(self) -> str:
        depths = accumulate((step.depth for step in self), lambda above, depth: min(depth, above + 1))
        return "\n".join(
            f"{'  ' * depth}- *{escaped(step.name)}*: {inline(step.term)}"
            for depth, step in zip(depths, self, strict=True)
        )


class Source(str):
    def _repr_markdown_(self) -> str:
        return f"```python\n{self}```"


class Claim(Fact):
    """In another proof a claim is a fact: calling it instantiates it, and the certificate cites its hash."""

    def __init__(self, id: str, title: str, given: Mapping[str, Any], shows: Any, script: Script) -> None:
        self.id, self.title, self.given, self.shows, self.script = id, title, dict(given), shows, script
        self.about = inspect.cleandoc(script.__doc__ or "")
        self.sum_lemmas = True  # off for the claims that prove those lemmas
        _register(self)

    @cached_property
    def hypotheses(self) -> dict[str, Term]:
        return {name: to_term(formula) for name, formula in self.given.items()}

    @cached_property
    def statement(self) -> Term:
        return (
            implies(hypothesis(self.hypotheses), to_term(self.shows)) if self.given else to_term(self.shows)
        )

    @cached_property
    def derivation(self) -> Derivation:  # type: ignore[override]
        return cite(self.statement)

    @cached_property
    def _derived(self) -> tuple[Steps, dict[str, Any]]:
        proof = Proof(self.hypotheses, to_term(self.shows), self.sum_lemmas)
        try:
            self.script(proof)
            theorem = proof.finish()
        except Unproved as error:
            raise Unproved(f"{self.id}: {error}") from None
        if theorem.formula is not self.statement:
            raise Invalid(f"{self.id}: the proof shows {show(theorem.formula)}, which is not the statement")
        return Steps(proof.steps), certificate(theorem, [step.derivation for step in proof.steps])

    @property
    def steps(self) -> Steps:
        return self._derived[0]

    @property
    def certificate(self) -> dict[str, Any]:
        """Derived afresh from the proof's source."""
        return self._derived[1]

    @cached_property
    def verdict(self) -> Verdict:
        return _auditor.check(self.certificate)

    @property
    def status(self) -> str:
        return self.verdict.status

    def save(self, path: str | Path, force: bool = False) -> None:
        """Write one file that `lrh audit` accepts anywhere: it carries the lemmas that are not shipped."""
        save_certificate(path, self_contained(self.certificate, find), force)

    @property
    def module(self) -> str:
        return str(inspect.unwrap(self.script).__module__)

    @property
    def source(self) -> Source:
        """The proof as it is written."""
        text = inspect.getsource(self.script)
        return Source(text[text.index("def ") :])

    def __repr__(self) -> str:
        return "\n".join(
            [f"{self.id} ({self.status}): {self.title}", as_text(self.statement), *reliance(self.verdict)]
        )

    def _repr_latex_(self) -> str:
        return inline(self.statement)

    def _repr_markdown_(self) -> str:
        heading = f"**{escaped(self.title)}** (`{self.id}`, status `{self.status}`)"
        return "\n\n".join([heading, as_markdown(self.statement), *map(escaped, reliance(self.verdict))])


def _register(claim: Claim) -> None:
    """A reader may define an id again, as by re-running a cell. A shipped claim always keeps its id."""
    taken = claim.id in CLAIMS and CLAIMS[claim.id] not in READERS_CLAIMS
    if not claim.module.startswith("lrh_proofs."):
        READERS_CLAIMS.append(claim)
        # A statement may now have another proof.
        _auditor.cited = {digest: known for digest, known in _auditor.cited.items() if claim_id(digest)}
    elif taken:
        raise BadInput(f"there are two claims called {claim.id}")
    if not taken:
        CLAIMS[claim.id] = claim


def find(digest: str) -> Json:
    """The shipped certificate of a statement, or a fresh one if it is a claim that is not shipped."""
    for claim in [] if claim_id(digest) else [*CLAIMS.values(), *reversed(READERS_CLAIMS)]:
        try:
            found = claim.statement.digest == digest
        except BadInput:  # a statement that cannot be read is no other claim's fault
            continue
        if found:
            return claim.certificate
    return shipped(digest)


_auditor = Auditor(find)


def theorem(
    id: str, title: str, *, given: Mapping[str, Any] | None = None, shows: Any
) -> Callable[[Script], Claim]:
    return lambda script: Claim(id, title, given or {}, shows, script)


def _at_values(script: Script, values: Mapping[Any, Any]) -> Script:
    def with_values(p: Proof) -> None:
        p.exhibit(*values.values())
        script(p)

    with_values.__doc__, with_values.__wrapped__ = script.__doc__, script  # type: ignore[attr-defined]
    return with_values


def _require_values(formula: Any) -> Any:
    if missing := sorted(v.name for v in to_term(formula).free):
        raise BadInput(f"no value is given for {', '.join(missing)}")
    return formula


def refutation(
    id: str, title: str, *, given: Mapping[str, Any] | None = None, shows: Any, at: Mapping[Any, Any]
) -> Callable[[Script], Claim]:
    """The claim that a statement is false. Its proof shows that the values `at` are a counterexample."""
    false = ForAll(list(at), Implies(And(*given.values()), shows) if given else shows)
    return lambda script: Claim(id, title, {}, _require_values(Refuted(false)), _at_values(script, at))


def example(of: Claim, *, at: Mapping[Any, Any]) -> Callable[[Script], Claim]:
    """The claim that another's hypotheses can all hold. Its proof shows that they do at the values `at`."""

    def build(script: Script) -> Claim:
        shows = _require_values(Exists(list(at), And(*of.given.values())))
        return Claim(
            f"{of.id}-example", f"The hypotheses of {of.id} can be met", {}, shows, _at_values(script, at)
        )

    return build
