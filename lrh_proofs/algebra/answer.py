"""What `prove` returns."""

from dataclasses import dataclass, field
from pathlib import Path

import sympy

from ..checker.errors import BadInput
from ..checker.printer import show
from ..checker.reading import Json
from ..checker.terms import Term
from ..storage import save_certificate
from .display import as_markdown, escaped, inline
from .step import Step


@dataclass(frozen=True, repr=False)
class Answer:
    status: str  # as the checker judged the certificate, or else "undecided"
    term: Term
    reason: str
    notes: list[str] = field(default_factory=list)
    counterexample: dict[sympy.Symbol, sympy.Basic] | None = None  # by the caller's own symbols
    contradictory: bool = False  # the checker accepted a proof that the hypotheses cannot all hold
    certificate: Json | None = None
    broken: Step | None = None  # for a varied claim, the first step of its proof that fails

    @property
    def statement(self) -> str:
        """The statement as it was received, after whatever SymPy did to it."""
        return show(self.term)

    def save(self, path: str | Path, force: bool = False) -> None:
        """Write the certificate, for `lrh audit`."""
        if self.certificate is None:
            raise BadInput("an undecided statement has no certificate to save")
        save_certificate(path, self.certificate, force)

    def __bool__(self) -> bool:
        """So that `assert prove(…)` fails unless there is a proof."""
        return self.status in ("proved", "proved-from-facts")

    def __repr__(self) -> str:
        return "\n".join([f"{self.status}: {self.statement}", self.reason, *self.notes])

    def _repr_latex_(self) -> str:
        return rf"$\textbf{{{self.status}:}}\quad {inline(self.term)[1:]}"

    def _repr_markdown_(self) -> str:
        remarks = map(escaped, [self.reason, *self.notes])
        return "\n\n".join([f"**{self.status}**", as_markdown(self.term), *remarks])
