"""A claim: a statement with named hypotheses, and the function that proves it."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path
from traceback import walk_stack
from typing import SupportsIndex

from ..checker.audit import Auditor, claim_id, shipped
from ..checker.errors import BadInput, Invalid
from ..checker.kernel import implies
from ..checker.printer import show
from ..checker.reading import Json
from ..checker.terms import Term
from ..checker.verdict import Verdict
from ..prover.derivation import Derivation, certificate, cite
from ..prover.tactics.rules import laws_before
from ..storage import save_certificate
from . import narrative
from .answer import Answer
from .definitions import Notion
from .display import as_markdown, as_text, escaped, inline, reliance
from .elaborator import hypothesis
from .facts import Fact, Statement, stated
from .failure import StepFailed
from .media import MARKDOWN, TEXT, Medium
from .names import Names
from .notation import And, Expression
from .proof import Proof
from .sharing import self_contained
from .step import Equations, Step, label, numbers
from .translate import to_sympy, to_term

Script = Callable[[Proof], None]
FAITHFUL = "<details><summary>As the checker prints it</summary>\n\n{}\n\n</details>"
CLAIMS: dict[str, "Claim"] = {}
READERS_CLAIMS: list["Claim"] = []  # all that were defined outside this package, replaced or not


class Steps(list[Step]):
    """A proof's steps, by position, by name or by the paper's equation number, as in steps["(68)"]."""

    def __init__(self, root: Step) -> None:
        super().__init__(root.below())
        self.root = root  # its children are the outermost steps, and its reasons end the proof

    def __getitem__(self, key: str | SupportsIndex | slice) -> Step:  # type: ignore[override]
        if not isinstance(key, str):
            return super().__getitem__(key)  # type: ignore[return-value]
        if step := next((step for step in self if key in (step.name, *map(label, step.equations))), None):
            return step
        raise BadInput(f"no step is called {key!r}; the steps are {', '.join(repr(s.name) for s in self)}")

    def __repr__(self) -> str:
        worked = "\n".join(map(str.rstrip, narrative.worked(self.root)))
        return f"{narrative.as_text(self.root)}\n\n{worked}".rstrip()

    def _repr_markdown_(self) -> str:
        return "\n\n".join([narrative.as_markdown(self.root).strip(), *narrative.worked(self.root, MARKDOWN)])


class Source(str):
    claim: "Claim"

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}```"


class Claim(Fact):
    """In another proof a claim is a fact: calling it instantiates it, and the certificate cites its hash."""

    def __init__(
        self,
        id: str,
        title: str,
        given: Mapping[str, Expression],
        shows: Statement,
        script: Script,
        where: Mapping[Expression, Expression] | None = None,
        eq: Equations = (),
        at: Mapping[Expression, Expression] | None = None,
    ) -> None:
        self.at = dict(at or {})  # the values of an example or a refutation
        self.id, self.title, self.script, self.where = id, title, script, dict(where or {})
        self._given, self._shows = dict(given), shows
        self.parts = tuple(shows) if isinstance(shows, Mapping) else ()
        self.equations = numbers(eq)  # of the paper, which this statement is
        self.about = inspect.cleandoc(script.__doc__ or "")
        # Of the module's statement that made it, which may be a loop or the call of a helper.
        self.line = next(
            (n for frame, n in walk_stack(inspect.currentframe()) if frame.f_code.co_name == "<module>"), 0
        )
        _register(self)

    @cached_property
    def names(self) -> Names:
        """The abbreviations in `where`, and the notions that the proof's module knows."""
        module = inspect.unwrap(self.script).__globals__
        names = Names(notions=tuple(value for value in module.values() if isinstance(value, Notion)))
        for var, value in self.where.items():
            names = names.including(to_term(var), to_term(value))
        return names

    @cached_property
    def as_written(self) -> tuple[dict[str, Term], Term]:
        """The hypotheses and the conclusion, with their abbreviations."""
        return {name: to_term(formula) for name, formula in self._given.items()}, stated(self._shows)[0]

    @cached_property
    def hypotheses(self) -> dict[str, Term]:
        return {name: self.names.expanded(written) for name, written in self.as_written[0].items()}

    @cached_property
    def given(self) -> dict[str, Expression]:
        return {name: to_sympy(term) for name, term in self.hypotheses.items()} if self.where else self._given

    @cached_property
    def shows(self) -> Expression:
        if self.where:
            return to_sympy(self.names.expanded(self.as_written[1]))
        return And(*self._shows.values()) if isinstance(self._shows, Mapping) else self._shows

    @cached_property
    def statement(self) -> Term:
        conclusion = self.names.expanded(self.as_written[1])
        return implies(hypothesis(self.hypotheses), conclusion) if self._given else conclusion

    @cached_property
    def derivation(self) -> Derivation:  # type: ignore[override]
        return cite(self.statement, self.id)

    @property
    def written(self) -> Term:  # type: ignore[override]
        return self.statement

    @property
    def general(self) -> frozenset[Term]:  # type: ignore[override]
        return self.statement.free

    @cached_property
    def _derived(self) -> tuple[Steps, Json]:
        proof = Proof(*self.as_written, laws_before(self.id), names=self.names)
        try:
            self.script(proof)
            theorem = proof.finish()
        except StepFailed as error:
            error.claim = self.id
            raise
        if theorem.formula is not self.statement:
            raise Invalid(f"{self.id}: the proof shows {show(theorem.formula)}, which is not the statement")
        asserted = [step.derivation for step in proof.steps if step.support]
        return Steps(proof.root), certificate(theorem, asserted)

    @property
    def is_derived(self) -> bool:
        """Whether its proof has already run in this process."""
        return "_derived" in vars(self)

    @property
    def steps(self) -> Steps:
        return self._derived[0]

    @property
    def certificate(self) -> Json:
        """Derived afresh from the proof's source."""
        return self._derived[1]

    @cached_property
    def verdict(self) -> Verdict:
        return _auditor.check(self.certificate)

    @property
    def status(self) -> str:
        return self.verdict.status

    def vary(
        self,
        shows: Statement | None = None,
        drop: Iterable[Expression | str] = (),
        add: Iterable[Expression] = (),
    ) -> Answer:
        """Does the claim survive with another conclusion, without some hypotheses, or with more?

        `drop` takes names and formulas. The answer is like that of `prove`, and its `broken` is the first
        step of this proof that fails, if any does.
        """
        # Its search for counterexamples draws on the catalogue and the atlas, which are built on claims.
        answer: Answer = import_module("lrh_proofs.variants.vary").vary(self, shows, drop, add)
        return answer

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
        source = Source(text[text.index("def ") :])
        source.claim = self
        return source

    def said(self, medium: Medium = TEXT) -> list[str]:
        """The statement in sentences, in the writer's notation."""
        where = {to_term(var): to_term(value) for var, value in self.where.items()}
        return narrative.statement(*self.as_written, where, self.names, medium)

    def __repr__(self) -> str:
        return "\n".join(
            [f"{self.id} ({self.status}): {self.title}", as_text(self.statement), *reliance(self.verdict)]
        )

    def _repr_latex_(self) -> str:
        return inline(self.statement)

    def _repr_markdown_(self) -> str:
        status = "which refutes what follows" if self.status == "refuted" else f"status `{self.status}`"
        heading = f"**{escaped(self.title)}** (`{self.id}`, {status})"
        faithful = FAITHFUL.format(as_markdown(self.statement))
        return "\n\n".join([heading, *self.said(MARKDOWN), *map(escaped, reliance(self.verdict)), faithful])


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
