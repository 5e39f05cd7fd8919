"""What an accepted certificate shows, and what that rests on."""

from dataclasses import dataclass

from .terms import Term

GROUNDS = ("proved", "proved-from-facts", "argued", "cited")  # from the firmest down


@dataclass(frozen=True, order=True)
class Assumption:
    kind: str  # "argued" or "cited"
    source: str
    statement: str


@dataclass(frozen=True)
class Verdict:
    proves: str  # derived from the certificate's content, never copied from a label
    assumed: frozenset[Assumption] = frozenset()
    facts: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()  # hashes of the statements cited directly
    statement: Term | None = None  # for the kinds that prove a formula of the logic

    @property
    def digest(self) -> str | None:
        return self.statement.digest if self.statement else None

    @property
    def grounds(self) -> str:
        """The status that a certificate inherits if it cites this one."""
        for kind in ("cited", "argued"):
            if any(assumption.kind == kind for assumption in self.assumed):
                return kind
        return "proved-from-facts" if self.facts else "proved"

    @property
    def status(self) -> str:
        refutes = self.statement is not None and self.statement.op == "refuted"
        return "refuted" if refutes and not self.assumed else self.grounds
