"""The fewest edges of a graph with no independent set of a given size, with a certificate."""

import numbers
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from math import inf
from pathlib import Path

import networkx as nx

from ..checker import audit
from ..checker.errors import BadInput, Invalid, LrhError
from ..checker.graphs import VERTICES, link_formula, plain_formula
from ..checker.lrat import Formula
from ..checker.verdict import Verdict
from ..quantities import DIGITS
from ..storage import Json, save_certificate
from .exact import clique_sizes, edge_count, theorem_certificate
from .sat import GaveUp, deadline_after, solve

ENCODINGS = ("theorem", "plain", "chain")
LARGEST = 100  # for the SAT encodings
LISTED = 10**6  # vertices and edges of a graph that is built, or cliques in a list
PLAIN_BY_DEFAULT = 10


@dataclass(frozen=True)
class Turan:
    """A certificate that the checker has accepted, and its verdict."""

    n: int
    r: int
    min_edges: int
    verdict: Verdict = field(repr=False)
    certificate: Json = field(repr=False)
    encoding: str

    @property
    def status(self) -> str:
        return self.verdict.status

    @property
    def graph(self) -> nx.Graph:
        """A graph that attains `min_edges`."""
        if self.n + self.min_edges > LISTED:
            raise BadInput(f"the graph has over {LISTED:,} vertices and edges; `cliques` describes it")
        return extremal_graph(self.n, self.r)

    @property
    def cliques(self) -> dict[int, int]:
        """How many disjoint cliques of each size make up that graph."""
        return clique_sizes(self.n, self.r)

    def save(self, path: str | Path, force: bool = False) -> None:
        save_certificate(path, self.certificate, force)


def extremal_graph(n: int, r: int) -> nx.Graph:
    """The complement of Turán's graph: r − 1 disjoint cliques, as equal as they can be."""
    graph, start = nx.empty_graph(n), 0
    for size in Counter(clique_sizes(n, r)).elements():
        graph.add_edges_from(combinations(range(start, start + size), 2))
        start += size
    return graph


def witness(n: int, r: int) -> Json:
    return {"n": n, "edges": edge_count(n, r), "cliques": list(Counter(clique_sizes(n, r)).elements())}


def refutation(formula: Formula, deadline: float) -> list[str]:
    proof = solve(formula, deadline).proof
    if proof is None:
        raise LrhError("the solver found a model of a formula that should have none")
    return proof


def plain_certificate(n: int, r: int, deadline: float = inf) -> Json:
    """Refute one edge fewer than the witness has, with a clause for every r-set."""
    case = witness(n, r)
    try:
        formula = plain_formula(n, r, case["edges"] - 1)
    except Invalid as error:
        raise BadInput(
            f"n = {n}, r = {r} is too large for the plain encoding ({error}); use the chain"
        ) from None
    return {"format": 1, "kind": "turan-plain", "r": r, **case, "proof": refutation(formula, deadline)}


def chain_certificate(sizes: Iterable[int], r: int, deadline: float = inf) -> Json:
    """One link for each of the sizes r, r + 1, …, where the link before bounds every degree."""
    links, before = [], 0
    for n in sizes:
        case = witness(n, r)
        degree = case["edges"] - 1 - before
        links.append({**case, "degree": degree, "proof": refutation(link_formula(n, r, degree), deadline)})
        before = case["edges"]
    return {"format": 1, "kind": "turan-chain", "r": r, "links": links}


def whole_number(value: object, name: str, least: int, most: float = inf) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        limit = f"to {most}" if most < inf else "on"
        raise BadInput(f"{name} must be a whole number from {least} {limit}, not {value!r}")
    return int(value)


def chosen_encoding(n: int, r: int, encoding: str | None, needs_sat: bool = False) -> str:
    """For r > n a chain would have no links, and the plain proof that no count is below 0 is one line."""
    if encoding not in (None, *ENCODINGS):
        raise BadInput(f"the encoding must be one of {', '.join(ENCODINGS)}, not {encoding!r}")
    if encoding is None and needs_sat:
        encoding = "plain" if n <= PLAIN_BY_DEFAULT else "chain"
    elif encoding is None:
        is_small = n <= PLAIN_BY_DEFAULT or n < r
        encoding = "plain" if is_small and n <= LARGEST and r <= VERTICES else "theorem"
    if needs_sat and encoding == "theorem":
        raise BadInput("the theorem uses no SAT formula, so there is none to export: choose plain or chain")
    return "plain" if encoding == "chain" and r > n else encoding


def turan(
    n: int, r: int, encoding: str | None = None, *, time_limit: float = 60, progress: bool = False
) -> Turan:
    """The fewest edges of a graph on n vertices with no independent set of size r, checked.

    "theorem" cites Turán's theorem, at any size. "plain" is a SAT proof that assumes nothing, and the default
    up to n = 10. The SAT "chain" reaches n = 100, and assumes that vertices can be relabelled. Raises
    `GaveUp` if the solver needs over `time_limit` seconds.

    >>> result = turan(10**6, 3)
    >>> result.min_edges, result.status
    (249999500000, 'proved')
    """
    if any(isinstance(size, int) and abs(size) > 10**DIGITS for size in (n, r)):
        raise BadInput(f"n and r are past the limit of 10^{DIGITS}")
    n = whole_number(n, "n", 1)
    if r == 1:
        raise BadInput("r must be at least 2: every vertex is an independent set of size 1")
    r = whole_number(r, "r", 2)
    encoding, deadline = chosen_encoding(n, r, encoding), deadline_after(time_limit)
    if encoding == "theorem":
        edges = edge_count(n, r)
        certificate = theorem_certificate(n, r, edges)
    elif n > LARGEST or r > VERTICES:
        raise BadInput(f"the SAT encodings reach n = {LARGEST} and r = {VERTICES}; the theorem goes further")
    elif encoding == "plain":
        try:
            certificate = plain_certificate(n, r, deadline)
        except GaveUp as error:
            raise GaveUp(f"undecided by the plain encoding: {error}; the chain reaches further") from None
        edges = certificate["edges"]
    else:
        from tqdm import tqdm  # slower to import than a plain case is to prove

        with tqdm(
            range(r, n + 1), f"chain for r = {r}", leave=False, unit="link", disable=not progress
        ) as sizes:
            certificate = chain_certificate(sizes, r, deadline)
        edges = certificate["links"][-1]["edges"]
    return Turan(n, r, edges, audit.check(certificate), certificate, encoding)
