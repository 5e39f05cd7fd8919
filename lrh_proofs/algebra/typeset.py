"""The steps of a proof in the paper's notation."""

from ..checker.printer import show
from ..checker.terms import Term


def typeset(term: Term, latex: bool = False, dimension: Term | None = None) -> str:
    return show(term, latex)
