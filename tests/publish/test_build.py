"""The build is strict, on a one-page book with the real configuration. tests/site looks at the real book."""

import os
import shutil
import subprocess
import sys

import nbformat
import networkx as nx
import pytest

from lrh_proofs import BadInput
from lrh_proofs.catalogue.report import rests_on
from lrh_proofs.catalogue.results import RESULTS
from lrh_proofs.checker.audit import manifest
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.publish import build, graph


def one_page(tmp_path, cell):
    source = tmp_path / "source"
    source.mkdir()
    shutil.copy(build.SOURCE / "_config.yml", source)
    (source / "_toc.yml").write_text("format: jb-book\nroot: index\n")
    head = "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python 3}\n---\n"
    (source / "index.md").write_text(f"{head}# A page\n\n```{{code-cell}} ipython3\n{cell}\n```\n")
    return source


@pytest.mark.parametrize(("cell", "builds"), [("assert 2 + 2 == 4", True), ("assert 2 + 2 == 5", False)])
def test_a_false_cell_fails_the_build(cell, builds, tmp_path):
    script = "import sys, pathlib, lrh_proofs.publish.build as b; b.build(*map(pathlib.Path, sys.argv[1:]))"
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "site", one_page(tmp_path, cell)],
        capture_output=True,
        text=True,
    )
    assert (done.returncode == 0) == (tmp_path / "site" / "index.html").exists() == builds, done.stderr
    if builds:
        assert (done.stdout, done.stderr) == ("", "Running 1 pages, a dot for each .\n")
    else:
        page = tmp_path / "source" / "index.md"
        assert f"{page}:7: this cell raised AssertionError\n    {cell}\n" in done.stderr
        assert "\x1b" not in done.stderr


def test_a_broken_link_is_named_with_its_page(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    source = one_page(tmp_path, "")
    (source / "index.md").write_text("# A page\n\nSee [there](nowhere.md).\n")
    with pytest.raises(Invalid, match=f"{source}/index.md.*nowhere"):
        build.build(tmp_path / "site", source)


def test_a_cell_that_kills_its_process_fails_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    with pytest.raises(Invalid, match="index: its process died"):
        build.build(tmp_path / "site", one_page(tmp_path, "import os; os._exit(0)"))


def test_a_page_keeps_its_outputs_in_order_and_describes_its_figure(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    cell = (
        "import matplotlib.pyplot as plt\nprint(6 * 7)\nplt.subplots()[1].set(xlabel='k', ylabel='d')\n7 * 8"
    )
    html = build.build(tmp_path / "site", one_page(tmp_path, cell)).read_text(encoding="utf-8")
    notebook = nbformat.read(tmp_path / "site" / "_sources" / "index.ipynb", 4)
    nbformat.validate(notebook)
    printed, returned, figure = notebook.cells[-1].outputs
    assert (printed.text, returned.data["text/plain"]) == ("42\n", "56") and "image/svg+xml" in figure.data
    assert 'alt="A plot of d against k."' in html and "lrh lab" in notebook.cells[0].source


@pytest.mark.parametrize("tag", ["skip-execution", "raises-exception"])
def test_a_cell_cannot_opt_out(tag, tmp_path):
    with pytest.raises(Invalid, match=tag):
        build.build(tmp_path / "site", one_page(tmp_path, f":tags: [{tag}]\nassert False"))


def test_other_files_are_never_written_over(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for output in tmp_path, tmp_path / "index.html":
        with pytest.raises(BadInput, match=r"holds other files|not a folder"):
            build.build(output)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "NEEDS", ["not_installed"])
    with pytest.raises(BadInput, match=r"\.\[book\]"):
        build.build(tmp_path)


def test_the_graph_has_a_path_just_where_one_claim_rests_on_another():
    drawn = graph.dependencies(graph.HEADLINES)
    for id in drawn:
        assert nx.ancestors(drawn, id) == set(rests_on(id)) & set(graph.HEADLINES)


def test_the_graphs_of_a_result_together_hold_all_that_it_rests_on():
    for id in RESULTS:
        drawn = graph.support(id)
        while more := set().union(*map(graph.support, drawn & {*RESULTS, *graph.SHARED})) - drawn:
            drawn |= more
        assert drawn - {id} == {one for one in rests_on(id) if manifest()[one]["module"] not in graph.BASICS}
