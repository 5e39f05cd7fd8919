from fractions import Fraction
from itertools import combinations, product
from math import ceil, comb

import dratify
import networkx as nx
import pytest

from lrh_proofs.checker import audit
from lrh_proofs.checker.errors import BadInput, Invalid, LrhError
from lrh_proofs.checker.graphs import plain_formula
from lrh_proofs.graphs import sat, shipped, table
from lrh_proofs.graphs.exact import theorem_certificate
from lrh_proofs.graphs.export import export
from lrh_proofs.graphs.independent import maximum_independent_set
from lrh_proofs.graphs.table import fewest_edges, independent_size, pigeonhole, tight_digraph
from lrh_proofs.graphs.turan import extremal_graph, refutation, turan


def turan_number(n, r):
    return sum(v // (r - 1) for v in range(n))


def independence(graph):
    return nx.max_weight_clique(nx.complement(nx.Graph(graph)), None)[1]


def test_against_every_graph_up_to_seven_vertices():
    graphs = [(len(graph), independence(graph), graph.size()) for graph in nx.graph_atlas_g()]
    for n, r, encoding in product(range(1, 8), range(2, 10), ("theorem", "plain", "chain")):
        result = turan(n, r, encoding)
        assert result.min_edges == min(edges for size, largest, edges in graphs if size == n and largest < r)
        assert result.status == ("argued" if encoding == "chain" and r <= n else "proved")
        assert (len(result.graph), result.graph.size()) == (n, result.min_edges)
        assert independence(result.graph) < r


@pytest.mark.parametrize(("n", "r"), [(11, 4), (32, 7), (1001, 2), (1001, 38), (101, 102), (5, 10**9)])
def test_the_theorem_is_the_default_past_the_plain_encoding(n, r):
    result = turan(n, r)
    assert (result.encoding, result.status, result.min_edges) == ("theorem", "proved", turan_number(n, r))
    assert sum(size * count for size, count in result.cliques.items()) == n
    assert n > 32 or r > n or result.min_edges == fewest_edges(n, r)


def test_the_theorem_serves_the_largest_sizes():
    result = turan(10**300, 10**100 + 1)
    assert result.status == "proved" and result.min_edges == 10**100 * comb(10**200, 2)
    assert str(result.min_edges) in result.verdict.proves


@pytest.mark.parametrize("edges", [246, 248])
def test_the_theorem_certifies_no_other_number(edges):
    with pytest.raises(Invalid):
        audit.check(theorem_certificate(40, 4, edges))


def test_the_extremal_graph_is_the_complement_of_that_in_networkx():
    for n, r in product(range(1, 14), range(2, 16)):
        assert nx.utils.graphs_equal(extremal_graph(n, r), nx.complement(nx.turan_graph(n, min(r - 1, n))))


def test_the_shipped_certificates_cover_their_range_in_under_two_megabytes():
    for n in range(2, 33):
        for r in range(2, n + 1):
            assert fewest_edges(n, r) == turan_number(n, r)
            if n <= 10:
                verdict = audit.audit_file(shipped.plain_path(n, r))
                assert verdict.status == "proved"
                assert (
                    f"{n} vertices with no independent set of size {r} is {turan_number(n, r)},"
                    in verdict.proves
                )
    files = list(shipped.FOLDER.iterdir())
    assert len(files) == 45 + 31 and sum(file.stat().st_size for file in files) < 2_000_000


def test_the_generator_names_the_shipped_files(monkeypatch):
    monkeypatch.setattr(shipped, "chain_certificate", lambda sizes, r: (sizes[-1], r))
    monkeypatch.setattr(shipped, "plain_certificate", lambda n, r: (n, r))
    made = dict(shipped.certificates())
    assert set(made) == set(shipped.FOLDER.iterdir())
    assert made[shipped.chain_path(5)] == (32, 5) and made[shipped.plain_path(9, 4)] == (9, 4)


def test_a_misplaced_chain_is_not_read_as_another(monkeypatch):
    monkeypatch.setattr(table, "chain_path", lambda r: shipped.chain_path(r + 1))
    with pytest.raises(BadInput, match="is not the chain for r = 30"):
        table.column.__wrapped__(30, 32)


@pytest.mark.parametrize("r", [2, 5, 100])
def test_a_hundred_vertices(r):
    assert fewest_edges(100, r) == turan_number(100, r)


def test_edges_are_counted_and_not_taken_from_the_formula_in_the_networkx_docstring():
    assert nx.complement(extremal_graph(12, 9)).size() == 62
    assert turan(12, 9).min_edges == 66 - 62


@pytest.mark.parametrize(
    "certificate",
    [
        *(lambda n=n, r=r: audit.read(shipped.plain_path(n, r)) for n, r in [(2, 2), (7, 3), (8, 4), (9, 7)]),
        *(lambda r=r: audit.read(shipped.chain_path(r)) for r in (2, 4, 28)),
        lambda: turan(3, 5).certificate,
        lambda: maximum_independent_set(nx.gnp_random_graph(40, 0.4, seed=0)).certificate,
    ],
)
def test_a_second_checker_accepts_the_exported_proofs(certificate, tmp_path):
    paths = export(certificate(), tmp_path)
    assert paths and set(paths) == set(tmp_path.iterdir())
    for cnf, lrat in zip(paths[::2], paths[1::2], strict=True):
        # dratify reads DRAT, which is LRAT without the numbers and the hints.
        lines = [line.split()[1:] for line in lrat.read_text().splitlines()]
        drat = "".join(" ".join(words[: words.index("0") + 1]) + "\n" for words in lines)
        assert dratify.check_proof(dratify.parse_dimacs(cnf.read_text()), drat, check_rat=False).ok


def test_the_second_checker_can_say_no(tmp_path):
    cnf, _ = export(turan(7, 3).certificate, tmp_path)
    assert not dratify.check_proof(dratify.parse_dimacs(cnf.read_text()), "0\n").ok


def test_only_valid_sat_certificates_are_exported(tmp_path, monkeypatch):
    with pytest.raises(Invalid):
        export({**turan(5, 3).certificate, "proof": []}, tmp_path)
    monkeypatch.setattr(audit, "check", lambda certificate: None)
    with pytest.raises(BadInput, match="only these kinds"):
        export({"kind": "proof"}, tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_count_and_the_pigeonhole_for_every_m_and_k():
    cases = [(m, k) for m in range(1, 33) for k in range(1, 9) if m > 4 * k + 1]
    assert len(cases) == 105
    for m, k in cases:
        step = pigeonhole(m, k)
        assert step.r == ceil(m / (4 * k + 1)) and step.edges == turan_number(m, step.r)
        assert step.edges >= step.printed_edges == Fraction(m * (m - step.r), 2 * step.r)
        assert step.row > 2 * k and step.edges > (step.row - 1) * m


def test_the_out_degree_form_follows_from_the_table_and_is_tight():
    for n, out_degree in product(range(1, 33), range(17)):
        size, digraph = ceil(n / (2 * out_degree + 1)), tight_digraph(n, out_degree)
        assert independent_size(n, out_degree) == size == independence(digraph)
        assert len(digraph) == n and max(d for _, d in digraph.out_degree) <= out_degree


def test_the_out_degree_form_on_every_digraph_with_four_vertices():
    for arcs in product((0, 1, 2), repeat=6):
        digraph = nx.empty_graph(4, nx.DiGraph)
        digraph.add_edges_from(
            p[:: 3 - 2 * a] for p, a in zip(combinations(range(4), 2), arcs, strict=True) if a
        )
        assert independence(digraph) >= independent_size(4, max(d for _, d in digraph.out_degree))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: turan(101, 3, "chain"), "the SAT encodings reach n = 100"),
        (lambda: turan(10**5000, 3), "past the limit"),
        (lambda: turan(10**4, 3).graph, "`cliques` describes it"),
        (lambda: turan(0, 3), "n must be"),
        (lambda: turan(5.0, 3), "n must be"),
        (lambda: turan(True, 3), "n must be"),
        (lambda: turan(5, 1), "every vertex is an independent set"),
        (lambda: turan(5, 0), "r must be"),
        (lambda: turan(5, 10**9, "plain"), "the SAT encodings reach"),
        (lambda: turan(5, 3, "fast"), "encoding"),
        (lambda: turan(5, 3, time_limit=float("nan")), "time limit"),
        (lambda: turan(100, 50, "plain"), "too large for the plain encoding"),
        (lambda: pigeonhole(9, 2), r"needs m > 4k \+ 1 = 9"),
        (lambda: independent_size(5, -1), "out-degree"),
        (lambda: tight_digraph(5, -1), "out-degree"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(BadInput, match=message):
        call()


def test_giving_up_is_an_error_and_not_an_answer(monkeypatch):
    with pytest.raises(sat.GaveUp, match="out of time"):
        turan(40, 3, "chain", time_limit=0)
    monkeypatch.setattr(sat, "PROOF_BYTES", 10_000)
    with pytest.raises(sat.GaveUp, match=r"undecided .* too long"):
        turan(16, 4, "plain")


def test_a_model_is_not_passed_off_as_a_proof():
    with pytest.raises(LrhError, match="found a model"):
        refutation(plain_formula(5, 3, 4), float("inf"))
