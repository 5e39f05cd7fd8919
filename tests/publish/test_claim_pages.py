"""What a claim's page is made from. tests/site opens the pages themselves."""

import ast
import builtins
import json
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest

from lrh_proofs import claim
from lrh_proofs.algebra import claims
from lrh_proofs.catalogue.lookup import all_claims
from lrh_proofs.catalogue.results import RESULTS
from lrh_proofs.checker.audit import manifest
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.cli.main import main
from lrh_proofs.publish import claim_pages, kept, markup, proofs, wheel
from lrh_proofs.publish.addresses import step_anchor
from lrh_proofs.publish.build import SOURCE
from lrh_proofs.publish.chapters import homes, read_pages
from lrh_proofs.publish.program import program


def test_a_page_has_every_step_and_every_lemma_that_it_cites():
    shown = claim("prop-4.1")
    page = claim_pages.written(shown).page
    assert all(f'id="{step_anchor(step.number)}"' in page for step in shown.steps)
    assert all(f'data-opens="{id}"' in page for id in manifest()[shown.id]["uses"])


def test_a_stale_manifest_fails_the_page(monkeypatch):
    monkeypatch.setitem(manifest(), "sum-count", manifest()["sum-count"] | {"equations": {"1": ""}})
    with pytest.raises(Invalid, match="sum-count is out of date"):
        claim_pages.written(claim("sum-count"))


@pytest.mark.parametrize(
    "changed", ["package/proof.py", "package/new/data.json", "shipped/manifest.json", "kept"]
)
def test_kept_pages_are_dropped_when_anything_changes(changed, tmp_path, monkeypatch):
    for name in "package/proof.py", "shipped/manifest.json":
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(kept, "PACKAGE", tmp_path / "package")
    monkeypatch.setattr(kept, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr(kept, "_path", lambda: tmp_path / "kept")
    pages = {"one": claim_pages.Written("page", "lemma", {"1": "x"}, "{}")}
    kept.keep(kept.key(), pages)
    assert kept.recalled(kept.key()) == pages
    (tmp_path / changed).parent.mkdir(exist_ok=True)
    with (tmp_path / changed).open("a") as file:
        file.write(" ")
    assert kept.recalled(kept.key()) == {}


def test_a_borrowed_result_is_printed_in_full():
    borrows = claim("delsarte-goethals")
    (assumption,) = borrows.verdict.assumed
    assert proofs.faithful(assumption.statement) in proofs.statement(borrows)


def test_prose_stays_text_and_only_an_equations_number_is_a_link():
    html = markup.prose("<b> (55), o(1), (99) and `prop-4.1`")
    assert html.startswith("&lt;b&gt;") and html.count("<a ") == 2 and "o(1), (99)" in html


def test_every_claim_has_a_chapter():
    found = homes(read_pages(SOURCE))
    assert found.keys() == manifest().keys()
    assert all(
        ".library." in manifest()[id]["module"] for id in found if found[id].page.name == "reference/prove"
    )
    assert all(found[id].page.name == result.chapter for id, result in RESULTS.items())


def test_no_program_uses_a_name_that_it_does_not_define():
    for one in all_claims():
        nodes = list(ast.walk(ast.parse(program(one))))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        known = {node.id for node in names if not isinstance(node.ctx, ast.Load)} | set(dir(builtins))
        known |= {getattr(node, key, None) for node in nodes for key in ("name", "asname", "arg")}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                home, prelude = vars(sys.modules[one.module]), vars(sys.modules[node.module])
                known |= {name for name, value in prelude.items() if home.get(name) is value}
        assert {node.id for node in names} <= known - {"__file__"}, one.id


def test_every_program_states_its_claim(monkeypatch):
    for one in all_claims():
        monkeypatch.setattr(claims, "READERS_CLAIMS", [])
        exec(program(one).rpartition("print(")[0], {"__name__": "__main__"})
        assert any(made.statement is one.statement for made in claims.READERS_CLAIMS), one.id


@pytest.mark.parametrize("id", ["prop-4.1", "erratum-9", "lemma-3.1-example", "measurement-without-sign"])
def test_the_python_runs_when_pasted(id, tmp_path):
    (tmp_path / "pasted.py").write_text(program(claim(id)), encoding="utf-8")
    done = subprocess.run([sys.executable, tmp_path / "pasted.py"], capture_output=True, text=True)
    assert done.stdout == f"{manifest()[id]['status']}\n", done.stderr


def test_the_sites_wheel_audits_its_own_certificates(tmp_path):
    zipfile.ZipFile(BytesIO(wheel.wheel())).extractall(tmp_path)
    command = [
        sys.executable,
        "-E",
        "-S",
        "-m",
        "lrh_proofs.checker",
        "lrh_proofs/certificates/claims/prop-4.3.json",
    ]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.startswith("proved")
    assert (tmp_path / "lrh_proofs" / "book" / "index.md").exists()


def test_the_lab_keeps_a_readers_changes(tmp_path, capsys):
    assert main(["lab", str(tmp_path), "--json"]) == 0
    first, second, *_ = (tmp_path / name for name in json.loads(capsys.readouterr().out)["notebooks"])
    original = second.read_bytes()
    first.write_text("mine")
    second.unlink()
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert (first.read_text(), second.read_bytes()) == ("mine", original)
