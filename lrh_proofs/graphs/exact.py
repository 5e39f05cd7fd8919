"""Turán's number at any size: cite the theorem, put in the numbers, and have its hypotheses evaluated."""

from math import comb

from ..checker import audit
from ..checker.errors import Invalid
from ..checker.terms import number, variable
from ..prover.derivation import by_logic, certificate, cite, infer, substitute
from ..storage import Json

THEOREM = "turan-number"


def clique_sizes(n: int, r: int) -> dict[int, int]:
    """How many cliques of each size there are, if n vertices are split as evenly as can be into r − 1."""
    size, larger = divmod(n, r - 1)
    counts = {size: r - 1 - larger, size + 1: larger}
    return {size: count for size, count in counts.items() if size and count}


def edge_count(n: int, r: int) -> int:
    return sum(count * comb(size, 2) for size, count in clique_sizes(n, r).items())


def theorem_certificate(n: int, r: int, edges: int) -> Json:
    """No graph on n vertices without r independent ones has fewer edges, and one has that many."""
    theorem = audit.audit_file(audit.claim_path(THEOREM)).statement
    if theorem is None:
        raise Invalid(f"the shipped certificate of {THEOREM} proves no formula")
    values = {"m": n, "r": r, "a": n // (r - 1), "e": edges}
    instance = substitute(cite(theorem), {variable(name): number(value) for name, value in values.items()})
    hypotheses, conclusion = instance.formula.args
    return certificate(by_logic(conclusion, instance, infer("compute", hypotheses)))
