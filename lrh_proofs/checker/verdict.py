"""What an accepted certificate shows, and what that rests on."""

from collections.abc import Collection
from dataclasses import dataclass

from .language import theory_file
from .terms import Term

GROUNDS = ("proved", "proved-from-facts", "argued", "cited")  # from the firmest down
OWN = {tuple(line.split()[:2]) for line in theory_file("assumptions").splitlines() if line[:1] != "#"}


@dataclass(frozen=True, order=True)
class Assumption:
    kind: str  # "argued" or "cited"
    source: str
    statement: str
    hash: str  # of the statement

    @property
    def foreign(self) -> bool:
        """Whether it is not among the project's own. Anyone can write any source, so that does not count."""
        return (self.hash, self.kind) not in OWN

    def __str__(self) -> str:
        return f"({self.kind}: {self.source}) {self.statement}"


@dataclass(frozen=True)
class Verdict:
    proves: str  # derived from the certificate's content, never copied from a label
    assumed: frozenset[Assumption] = frozenset()
    facts: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()  # hashes of the statements of other certificates that it rests on
    cites: frozenset[str] = frozenset()  # those, and any that it cites and does not need
    # For the kinds that prove a formula of the logic: the formula, its hash, and whether it is a refutation.
    statement: Term | None = None
    digest: str | None = None
    refutes: bool = False

    @property
    def grounds(self) -> str:
        """The status that a certificate inherits if it cites this one."""
        for kind in ("cited", "argued"):
            if any(assumption.kind == kind for assumption in self.assumed):
                return kind
        return "proved-from-facts" if self.facts else "proved"

    @property
    def status(self) -> str:
        return "refuted" if self.refutes and not self.assumed else self.grounds


def label(status: str, facts: Collection[str]) -> str:
    """A status as it is printed, which also says when a refutation rests on facts."""
    return "refuted-from-facts" if status == "refuted" and facts else status
