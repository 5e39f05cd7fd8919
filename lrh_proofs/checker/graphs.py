"""Certificates about independent sets. Each formula is rebuilt here, and none is read from a file."""

from collections.abc import Callable
from hashlib import sha256
from itertools import combinations
from math import comb

from .errors import require, within_part
from .limits import spend
from .lrat import Formula, counter_size, replay
from .reading import Json, fields, items, typed
from .verdict import Assumption, Verdict

VERTICES = 2000

_RELABELLING = (
    "the vertices of any graph can be numbered so that, for each v, row v of the adjacency matrix is "
    "lexicographically at most row v + 1 on the columns before v"
)
RELABELLING = Assumption(
    "argued",
    "relabelling, proved in the book's chapter on Turán's theorem",
    _RELABELLING,
    sha256(_RELABELLING.encode()).hexdigest(),
)


def edge_variables(formula: Formula, n: int, first: int) -> dict[tuple[int, int], int]:
    """A variable for each pair of vertices that meets the first `first`, listed under both orders."""
    edge = {}
    for u in range(first):
        for v in range(u + 1, n):
            edge[u, v] = edge[v, u] = formula.fresh()
    return edge


def plain_formula(n: int, r: int, edges: int) -> Formula:
    """Satisfiable exactly when a graph with n vertices and at most `edges` edges has no independent r-set."""
    formula = Formula(comb(n, r) * comb(r, 2) + 2 * n * n + counter_size(comb(n, 2), edges))
    edge = edge_variables(formula, n, n)
    for group in combinations(range(n), r):
        formula.clauses.append([edge[pair] for pair in combinations(group, 2)])
    formula.at_most([edge[pair] for pair in combinations(range(n), 2)], edges)
    return formula


def link_formula(n: int, r: int, degree: int) -> Formula:
    """Satisfiable, by RELABELLING, if a graph with n vertices, none of degree above `degree`, has no
    independent r-set. It says only what the refutation needs, which is all in the first r columns."""
    formula = Formula(r * (12 * n + counter_size(n - 1, degree)))
    edge = edge_variables(formula, n, r)
    formula.clauses.append([edge[pair] for pair in combinations(range(r), 2)])
    for u in range(r):
        formula.at_most([edge[u, v] for v in range(n) if v != u], degree)
    for v in range(n - 1):
        columns = range(min(v, r))
        formula.in_order([edge[v, u] for u in columns], [edge[v + 1, u] for u in columns])
    return formula


def independent_formula(rows: list[str], cliques: list[list[int]], size: int) -> Formula:
    """Satisfiable exactly when the graph has an independent set of this size, given cliques that
    partition its vertices: such a set meets `size` of them. Variable v + 1 puts v in the set."""
    edges = sum(row.count("1") for row in rows)
    formula = Formula(2 * edges + 2 * len(rows) + counter_size(len(cliques), len(cliques) - size))
    chosen = [formula.fresh() for _ in rows]
    missed = [formula.fresh() for _ in cliques]
    for v, row in enumerate(rows):
        formula.clauses += [[-chosen[u], -chosen[v]] for u in range(v) if row[u] == "1"]
    for clique, variable in zip(cliques, missed, strict=True):
        formula.clauses.append([variable, *(chosen[v] for v in clique)])
    formula.at_most(missed, len(cliques) - size)
    return formula


def integer(value: object, name: str, least: int, most: int) -> int:
    require(
        type(value) is int and least <= value <= most, f"{name} must be an integer from {least} to {most}"
    )
    return typed(value, int)


def listed(value: object, name: str, most: int) -> list[object]:
    require(type(value) is list and len(value) <= most, f"{name} must be a list of length at most {most}")
    spend(10 * len(items(value)))
    return items(value)


def attained_edges(case: Json, n: int, r: int) -> int:
    """The edges of the witness: fewer than r disjoint cliques, so that any r vertices have two in one."""
    sizes = [integer(size, "a clique's size", 1, n) for size in listed(case.get("cliques"), "cliques", r - 1)]
    require(sum(sizes) == n, f"the cliques have {sum(sizes)} vertices, not {n}")
    edges = integer(case.get("edges"), "edges", 0, comb(n, 2))
    found = sum(comb(size, 2) for size in sizes)
    require(found == edges, f"the cliques have {found} edges, not {edges}")
    return edges


def fewest_edges(n: int, r: int, edges: int) -> str:
    # Every edge of a digraph's underlying graph leaves a vertex, and some vertex has its share.
    return (
        f"the fewest edges of a graph on {n} vertices with no independent set of size {r} is {edges}, "
        f"so a digraph with no such set has out-degree at least {-(-edges // n)} at some vertex"
    )


def check_plain(certificate: Json) -> Verdict:
    with within_part("step statement"):
        n = integer(certificate.get("n"), "n", 1, VERTICES)
        r = integer(certificate.get("r"), "r", 2, VERTICES)
    with within_part("step witness"):
        edges = attained_edges(certificate, n, r)
    with within_part("step refutation"):
        replay(plain_formula(n, r, edges - 1), certificate.get("proof"))
    return Verdict(fewest_edges(n, r, edges))


def check_chain(certificate: Json) -> Verdict:
    with within_part("step statement"):
        r = integer(certificate.get("r"), "r", 2, VERTICES)
        links = listed(certificate.get("links"), "links", VERTICES - r + 1)
        require(links, "there are no links")
    table = [0]  # the fewest edges on r − 1 vertices, then on r, and so on
    for n, entry in enumerate(links, r):
        with within_part(f"step n = {n}"):
            require(type(entry) is dict, "a link must be an object")
            link = fields(entry)
            found = integer(link.get("n"), "n", 1, VERTICES)
            require(found == n, f"the links do not join: this one is for n = {found}")
            edges = attained_edges(link, n, r)
            # Take a counterexample, with at most edges − 1 edges. Without any one vertex it still has
            # no independent r-set, so at least table[-1] edges remain. That bounds the vertex's degree.
            follows = edges - 1 - table[-1]
            degree = integer(link.get("degree"), "degree", 0, n)
            require(degree == follows, f"the case before bounds degrees by {follows}, not {degree}")
            replay(link_formula(n, r, degree), link.get("proof"))
            table.append(edges)
    proves = fewest_edges(r + len(links) - 1, r, table[-1])
    if len(links) > 1:
        proves += f"; from {r} vertices up, the fewest edges are {', '.join(map(str, table[1:]))}"
    return Verdict(proves, assumed=frozenset([RELABELLING]))


def vertices(value: object, name: str, n: int) -> list[int]:
    found = [integer(v, "a vertex", 0, n - 1) for v in listed(value, name, n)]
    require(found == sorted(set(found)), f"{name} must be in increasing order")
    return found


def check_independent_set(certificate: Json) -> Verdict:
    with within_part("step graph"):
        written = listed(certificate.get("graph"), "graph", VERTICES)
        n = len(written)
        spend(3 * n * n)
        for v, row in enumerate(written):
            valid = type(row) is str and len(row) == v and set(row) <= {"0", "1"}
            require(valid, f"row {v} must be a string of {v} zeros and ones")
        rows = [typed(row, str) for row in written]
    with within_part("step independent set"):
        chosen = vertices(certificate.get("independent"), "the set", n)
        require(all(rows[v][u] == "0" for u, v in combinations(chosen, 2)), "it holds an edge")
    with within_part("step cliques"):
        cliques = [
            vertices(clique, "a clique", n) for clique in listed(certificate.get("cliques"), "cliques", n)
        ]
        covered = sorted(v for clique in cliques for v in clique)
        require(covered == list(range(n)), "they must hold each vertex once")
        for clique in cliques:
            require(all(rows[v][u] == "1" for u, v in combinations(clique, 2)), "one lacks an edge")
    with within_part("step refutation"):
        most = integer(certificate.get("at_most"), "at_most", len(chosen), n)
        replay(independent_formula(rows, cliques, most + 1), certificate.get("proof"))
    bits = "".join(rows)
    size = most if most == len(chosen) else f"at least {len(chosen)} and at most {most}"
    return Verdict(
        f"the largest independent set of the given graph ({n} vertices, {bits.count('1')} edges, "
        f"SHA-256 {sha256(bits.encode()).hexdigest()}) has size {size}"
    )


KINDS: dict[str, Callable[[Json], Verdict]] = {
    "turan-plain": check_plain,
    "turan-chain": check_chain,
    "independent-set": check_independent_set,
}
