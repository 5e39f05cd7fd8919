"""The certified table of Turán numbers, and the counting that the lower bound does with it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil

import networkx as nx

from ..checker import audit
from ..checker.errors import BadInput
from ..storage import Json
from .shipped import CHAIN_TO, chain_path
from .turan import LARGEST, turan, whole_number


@cache
def column(r: int, reach: int) -> dict[int, int]:
    """The fewest edges for each n from r to `reach`, from a chain that the checker has just accepted."""
    if reach == CHAIN_TO:
        certificate: Json = dict(audit.read(chain_path(r)))
        audit.check(certificate)
        if certificate.get("r") != r or len(certificate.get("links", ())) != reach - r + 1:
            raise BadInput(f"{chain_path(r)} is not the chain for r = {r} up to n = {reach}")
    else:
        certificate = turan(reach, r, "chain").certificate
    return {link["n"]: link["edges"] for link in certificate["links"]}


def fewest_edges(n: int, r: int) -> int:
    """T(n, r): from the shipped chains up to n = 32, and from a new chain up to n = 100."""
    n = whole_number(n, "n", 1, LARGEST)
    r = whole_number(r, "r", 2, LARGEST + 1)
    return 0 if r > n else column(r, CHAIN_TO if n <= CHAIN_TO else LARGEST)[n]


def paper_set_size(m: int, k: int) -> int:
    """The paper's r = m/(4k + 1), rounded up."""
    return ceil(Fraction(m, 4 * k + 1))


@dataclass(frozen=True)
class Pigeonhole:
    """What follows for m features if every r of them hold an interfering pair."""

    r: int
    printed_edges: Fraction  # the paper's (28): m²/(2r) − m/2
    edges: int  # the certified count
    row: int  # some row has at least this many interfering features


def pigeonhole(m: int, k: int) -> Pigeonhole:
    """The paper's count (28) and the step to a crowded row, at r = ⌈m/(4k + 1)⌉.

    >>> pigeonhole(32, 2)
    Pigeonhole(r=4, printed_edges=Fraction(112, 1), edges=155, row=5)
    """
    m, k = whole_number(m, "m", 1, LARGEST), whole_number(k, "k", 1, LARGEST)
    r = paper_set_size(m, k)
    if r < 2:
        raise BadInput(f"the step needs m > 4k + 1 = {4 * k + 1}: one feature alone holds no pair")
    edges = fewest_edges(m, r)
    return Pigeonhole(r, Fraction(m * m, 2 * r) - Fraction(m, 2), edges, ceil(Fraction(edges, m)))


def independent_size(n: int, out_degree: int) -> int:
    """A size of independent set that every digraph on n vertices with this largest out-degree has.

    Such a digraph has at most n·out_degree edges, so it has an independent r-set whenever T(n, r) is more.

    >>> independent_size(32, 3)
    5
    """
    n, out_degree = whole_number(n, "n", 1, LARGEST), whole_number(out_degree, "the out-degree", 0, LARGEST)
    size = 1
    while fewest_edges(n, size + 1) > n * out_degree:
        size += 1
    return size


def tight_digraph(n: int, out_degree: int) -> nx.DiGraph:
    """Out-degrees at most D and no independent set above ⌈n/(2D + 1)⌉.

    The vertices sit at round tables of 2D + 1 seats, and each points at the D on its left.
    """
    seats = 2 * whole_number(out_degree, "the out-degree", 0, LARGEST) + 1
    digraph = nx.empty_graph(n, nx.DiGraph)
    arcs = ((v, v - v % seats + (v + step) % seats) for v in range(n) for step in range(1, out_degree + 1))
    digraph.add_edges_from((u, v) for u, v in arcs if v < n)
    return digraph
