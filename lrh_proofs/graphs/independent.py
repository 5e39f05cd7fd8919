"""A maximum independent set by SAT, with a certificate that none is larger."""

import time
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx
from networkx.algorithms.clique import MaxWeightClique

from ..checker import audit
from ..checker.errors import BadInput, LrhError
from ..checker.graphs import independent_formula
from ..checker.verdict import Verdict
from ..storage import Json, save_certificate
from .sat import GaveUp, deadline_after, solve

LARGEST = 500
RECOLOURINGS = 20


@dataclass(frozen=True)
class IndependentSet:
    """These vertices are independent, and no independent set has more than `upper`. Both are checked."""

    vertices: tuple[Hashable, ...]
    upper: int
    cross_checked: bool  # networkx's own search finished, with the same maximum
    verdict: Verdict = field(repr=False)
    certificate: Json = field(repr=False)

    @property
    def lower(self) -> int:
        return len(self.vertices)

    @property
    def is_maximum(self) -> bool:
        return self.lower == self.upper

    def save(self, path: str | Path, force: bool = False) -> None:
        save_certificate(path, self.certificate, force)


def clique_partition(graph: nx.Graph, deadline: float) -> list[list[int]]:
    """Few cliques that hold each vertex once. Each clique fewer shortens the proof a great deal."""
    complement = nx.complement(graph)
    order = sorted(graph, key=graph.degree)
    for turn in range(RECOLOURINGS):
        colours = nx.greedy_color(complement, lambda *_, order=order: order)
        cliques = [sorted(clique) for clique in nx.utils.groups(colours).values()]
        if time.thread_time() > deadline:
            break
        # Colouring again, class by class in any order, never takes more colours.
        classes = sorted(cliques, key=len, reverse=True) if turn % 2 else reversed(cliques)
        order = [v for clique in classes for v in clique]
    return cliques


def extended(graph: nx.Graph, chosen: list[int]) -> list[int]:
    """Add vertices to an independent set while any fits, the one that rules out the fewest first."""
    chosen, free = list(chosen), set(graph).difference(chosen, *(graph[v] for v in chosen))
    neighbours = {v: free.intersection(graph[v]) for v in free}
    while free:
        chosen.append(min(sorted(free), key=lambda v: len(neighbours[v] & free)))
        free -= neighbours[chosen[-1]] | {chosen[-1]}
    return sorted(chosen)


class TimedClique(MaxWeightClique):
    """The search behind `networkx.max_weight_clique`, which has no time limit of its own."""

    deadline: float

    def expand(self, *state: object) -> None:
        if time.thread_time() > self.deadline:
            raise GaveUp("networkx ran out of time")
        super().expand(*state)


def networkx_maximum(graph: nx.Graph, deadline: float) -> int:
    total = 0
    for component in nx.connected_components(graph):
        search = TimedClique(nx.complement(graph.subgraph(component).copy()), None)
        search.deadline = deadline
        search.find_max_weight_clique()
        total += len(search.incumbent_nodes)
    return total


def maximum_independent_set(graph: nx.Graph, time_limit: float = 20) -> IndependentSet:
    """A largest set of vertices with no edge inside, or bounds on its size if the search runs out of time.

    >>> found = maximum_independent_set(nx.petersen_graph())
    >>> found.lower, found.upper, found.cross_checked
    (4, 4, True)
    """
    if len(graph) > LARGEST:
        raise BadInput(f"the graph has {len(graph):,} vertices, past the limit of {LARGEST}")
    if nx.number_of_selfloops(graph):
        raise BadInput("the graph has an edge from a vertex to itself")
    deadline, names = deadline_after(time_limit), list(graph)
    graph = nx.convert_node_labels_to_integers(nx.Graph(graph))
    rows = ["".join("01"[graph.has_edge(u, v)] for u in range(v)) for v in range(len(names))]
    cliques, chosen = clique_partition(graph, deadline), extended(graph, [])
    # No set meets more cliques than there are, and that takes no search.
    upper = len(cliques)
    proof = solve(independent_formula(rows, cliques, upper + 1)).proof
    # Climb from below. If that stalls, spend the last third of the time coming down from above.
    for climbing, until in ((True, time.thread_time() + time_limit * 2 / 3), (False, deadline)):
        with suppress(GaveUp):
            while len(chosen) < upper:
                size = len(chosen) + 1 if climbing else upper
                answer = solve(independent_formula(rows, cliques, size), min(until, deadline))
                if answer.model is None:
                    upper, proof = size - 1, answer.proof
                else:
                    chosen = extended(graph, [v for v in graph if v + 1 in answer.model])
    cross_checked = False
    if len(chosen) == upper:
        with suppress(GaveUp, RecursionError):  # networkx recurses once for each vertex of the set
            if (theirs := networkx_maximum(graph, deadline)) != upper:
                raise LrhError(f"networkx finds a maximum of {theirs}, and the SAT solver {upper}")
            cross_checked = True
    certificate = {
        "format": 1,
        "kind": "independent-set",
        "graph": rows,
        "independent": chosen,
        "cliques": cliques,
        "at_most": upper,
        "proof": proof,
    }
    vertices = tuple(names[v] for v in chosen)
    return IndependentSet(vertices, upper, cross_checked, audit.check(certificate), certificate)
