"""The dependency graph. Its edges are the citations in the certificates, and its colours their statuses."""

import re
from collections.abc import Iterable
from textwrap import wrap

import networkx as nx

from ..catalogue.results import RESULTS
from ..checker.audit import manifest
from .addresses import address
from .markup import COLOURS, badge

# Nearly every proof cites these, so they would only add edges.
BASICS = {"lrh_proofs.library.sums", "lrh_proofs.library.analysis"}
HEADLINES = [
    *RESULTS,
    *[
        "closed-form",
        "reduction",
        "rank-bound",
        "thm-1.3-turan",
        "incoherent-exists",
        "hoeffding",
        "turan-theorem",
        "cauchy-schwarz",
        "angles",
    ],
    *["prop-4.1-short", "prop-4.3-improved", "prop-4.3-sharp-one", "prop-4.3-sharp-two", "recovery-entries"],
]
# Several results rest on each of these, so each has a graph of its own.
SHARED = ["incoherent-probability", "hoeffding", "rank-bound", "reduction-entries"]


def dependencies(ids: Iterable[str]) -> "nx.DiGraph[str]":
    """An edge from each of these claims to those that rest on it with none of the others in between."""
    whole = nx.DiGraph((used, id) for id, entry in manifest().items() for used in entry["uses"])
    whole.add_nodes_from(manifest())
    chosen = sorted(set(ids))
    graph = nx.DiGraph(
        (id, above) for id in chosen for above in sorted(nx.descendants(whole, id)) if above in chosen
    )
    graph.add_nodes_from(chosen)
    return nx.transitive_reduction(graph)


def support(id: str) -> set[str]:
    """A claim and those below it, down to any that has a graph of its own. The basics are left out."""
    found, waiting = {id}, [id]
    while waiting:
        for used in set(manifest()[waiting.pop()]["uses"]) - found:
            found.add(used)
            waiting += [used] * (used not in [*RESULTS, *SHARED])
    return {one for one in found if manifest()[one]["module"] not in BASICS}


def dependency_graph(ids: Iterable[str]) -> str:
    """Clickable SVG, for a page one folder below the book's root."""
    graph = dependencies(ids)
    drawing = nx.nx_agraph.to_agraph(graph.reverse())
    # Tall and narrow suits a page: many leaves under one claim are staggered, and long ids are folded.
    drawing = drawing.unflatten("-f -l 3")
    drawing.graph_attr.update(bgcolor="transparent", nodesep=0.1, ranksep=0.3)
    drawing.edge_attr.update(color="#888888", arrowsize=0.6, dir="back")
    drawing.node_attr.update(
        shape="box",
        style="filled,rounded",
        fontsize=10,
        height=0.25,
        width=0.3,
        margin="0.06,0.03",
        color="#555555",
    )
    for id in graph:
        entry = manifest()[id]
        drawing.get_node(id).attr.update(
            label=r"\n".join(wrap(id, 12, break_long_words=False)),
            fillcolor=COLOURS[entry["status"]],
            URL="../" + address(id),
            tooltip=f"{entry['title']} ({entry['status']})",
            fontname="Helvetica-Bold" if id in RESULTS else "Helvetica",
            penwidth=2.2 if id in RESULTS else 0.6,
        )
    svg = drawing.draw(format="svg", prog="dot").decode()
    # It shrinks to fit only as far as its labels stay legible, and then it scrolls.
    svg = re.sub(
        r'<svg width="(\d+)pt"', lambda tag: f'{tag[0]} style="min-width:{int(tag[1]) * 3 // 4}pt"', svg
    )
    shown = [status for status in COLOURS if any(manifest()[id]["status"] == status for id in graph)]
    legend = " ".join(map(badge, shown))
    return f'<div class="dependency-graph">{svg[svg.index("<svg") :]}</div><p class="legend">{legend}</p>'
