"""The one thing that a chain assumes: its written proof as a procedure, and its statement as a test."""

from collections.abc import Hashable

import networkx as nx


def greedy_order(graph: nx.Graph) -> list[Hashable]:
    """Number next the vertex whose adjacency to those already numbered is lexicographically least."""
    order: list[Hashable] = []
    left = list(graph)
    while left:
        order.append(min(left, key=lambda v: [graph.has_edge(v, u) for u in order]))
        left.remove(order[-1])
    return order


def rows_in_order(graph: nx.Graph, order: list[Hashable]) -> bool:
    """Whether each row v is lexicographically at most row v + 1 on the columns before v."""
    rows = [[graph.has_edge(v, u) for u in order] for v in order]
    return all(rows[v][:v] <= rows[v + 1][:v] for v in range(len(order) - 1))
