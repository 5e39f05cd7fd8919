"""The fewest edges of a graph with no independent set of a given size, with a certificate."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx

from ..checker import audit
from ..checker.errors import BadInput, Invalid, LrhError
from ..checker.graphs import VERTICES, link_formula, plain_formula
from ..checker.lrat import Formula
from ..checker.verdict import Verdict
from ..storage import Json, save_certificate
from .sat import GaveUp, deadline_after, solve

LARGEST = 100
PLAIN_BY_DEFAULT = 10


@dataclass(frozen=True)
class Turan:
    """A certificate that the checker has accepted, and its verdict."""

    n: int
    r: int
    min_edges: int
    verdict: Verdict = field(repr=False)
    certificate: Json = field(repr=False)

    @property
    def status(self) -> str:
        return self.verdict.status

    @property
    def graph(self) -> nx.Graph:
        """A graph that attains `min_edges`."""
        return extremal_graph(self.n, self.r)

    def save(self, path: str | Path, force: bool = False) -> None:
        save_certificate(path, self.certificate, force)


def extremal_graph(n: int, r: int) -> nx.Graph:
    """The complement of Turán's graph: r − 1 disjoint cliques, as equal as they can be."""
    return nx.complement(nx.turan_graph(n, min(r - 1, n)))


def witness(n: int, r: int) -> Json:
    graph = extremal_graph(n, r)
    cliques = [len(clique) for clique in nx.connected_components(graph)]
    return {"n": n, "edges": graph.number_of_edges(), "cliques": cliques}


def refutation(formula: Formula, deadline: float) -> list[str]:
    proof = solve(formula, deadline).proof
    if proof is None:
        raise LrhError("the solver found a model of a formula that should have none")
    return proof


def plain_certificate(n: int, r: int, deadline: float = float("inf")) -> Json:
    """Refute one edge fewer than the witness has, with a clause for every r-set."""
    case = witness(n, r)
    try:
        formula = plain_formula(n, r, case["edges"] - 1)
    except Invalid as error:
        raise BadInput(
            f"n = {n}, r = {r} is too large for the plain encoding ({error}); use the chain"
        ) from None
    return {"format": 1, "kind": "turan-plain", "r": r, **case, "proof": refutation(formula, deadline)}


def chain_certificate(sizes: Iterable[int], r: int, deadline: float = float("inf")) -> Json:
    """One link for each of the sizes r, r + 1, …, where the link before bounds every degree."""
    links, before = [], 0
    for n in sizes:
        case = witness(n, r)
        degree = case["edges"] - 1 - before
        links.append({**case, "degree": degree, "proof": refutation(link_formula(n, r, degree), deadline)})
        before = case["edges"]
    return {"format": 1, "kind": "turan-chain", "r": r, "links": links}


def whole_number(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise BadInput(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def is_plain(n: int, r: int, encoding: str | None) -> bool:
    """For r > n a chain would have no links, and the plain proof that no count is below 0 is one line."""
    return r > n or encoding == "plain" or (encoding is None and n <= PLAIN_BY_DEFAULT)


def turan(
    n: int, r: int, encoding: str | None = None, *, time_limit: float = 60, progress: bool = False
) -> Turan:
    """The fewest edges of a graph on n vertices with no independent set of size r, checked.

    The "plain" encoding assumes nothing, and is the default up to n = 10. The "chain" reaches n = 100 and
    assumes that vertices can be relabelled. Raises `GaveUp` if the solver needs over `time_limit` seconds.

    >>> result = turan(7, 3)
    >>> result.min_edges, result.status
    (9, 'proved')
    """
    n = whole_number(n, "n", 1, LARGEST)
    if r == 1:
        raise BadInput("r must be at least 2: every vertex is an independent set of size 1")
    r = whole_number(r, "r", 2, VERTICES)
    if encoding not in (None, "plain", "chain"):
        raise BadInput(f"the encoding must be 'plain' or 'chain', not {encoding!r}")
    deadline = deadline_after(time_limit)
    if is_plain(n, r, encoding):
        try:
            certificate = case = plain_certificate(n, r, deadline)
        except GaveUp as error:
            raise GaveUp(f"undecided by the plain encoding: {error}; the chain reaches further") from None
    else:
        from tqdm import tqdm  # slower to import than a plain case is to prove

        with tqdm(
            range(r, n + 1), f"chain for r = {r}", leave=False, unit="link", disable=not progress
        ) as sizes:
            certificate = chain_certificate(sizes, r, deadline)
        case = certificate["links"][-1]
    return Turan(n, r, case["edges"], audit.check(certificate), certificate)
