"""All that can be tested without Coq. The rest is in with_coq/."""

import json
import re

import pytest

from lrh_proofs.checker import audit, evaluate, kernel, normal, proof, terms
from lrh_proofs.coq import record, trees
from lrh_proofs.coq.project import STATED, THEORIES, Project
from lrh_proofs.coq.running import Outcome
from lrh_proofs.coq.theorems import Theorem
from lrh_proofs.publish import coq as pages


@pytest.fixture(autouse=True)
def without_coq(monkeypatch):
    monkeypatch.setenv("PATH", "")


def test_the_library_is_short_and_assumes_nothing():
    text = "".join(path.read_text() for path in THEORIES.glob("*.v"))
    assert len(text.splitlines()) - len(record.STATEMENTS.read_text().splitlines()) <= 2500
    assert not re.search(r"\b(Admitted|admit|Axioms?|Parameters?|Conjecture|Unset)\b", text)
    assert re.findall(r"Require.*", record.STATEMENTS.read_text()) == ["Require Import Reals."]


def test_the_operators_are_those_of_the_format():
    assert trees.DEFINED == set(terms.DEFINITIONS) and trees.TAKEN == set(terms.SIGNATURES)


def test_every_claim_is_written_under_the_hash_that_the_manifest_pins():
    project = Project([*map(audit.claim_path, audit.manifest())])
    assert not [t.fault for t in project.asked if t.fault]
    assert [t.digest for t in project.asked if t.digest] == [e["hash"] for e in audit.manifest().values()]
    for theorem in project.asked:
        if id := audit.claim_id(theorem.digest):
            entry = audit.manifest()[id]
            conditional = entry["status"] in ("cited", "argued") or "packing_volume" in entry["facts"]
            assert bool(theorem.hypotheses) == conditional


def test_the_ten_statements_and_their_record_are_current():
    """If not, run `lrh coq --record -q -o build/coq`."""
    assert record.current_statements() == record.STATEMENTS.read_text(encoding="utf-8")
    assert all(audit.manifest()[id]["hash"] in record.recorded()["accepted"] for id in STATED)


def test_the_checker_is_not_consulted(coq, monkeypatch):
    for module in kernel, normal, evaluate, proof, terms:
        for name, value in vars(module).items():
            if getattr(value, "__module__", None) == module.__name__:
                monkeypatch.setattr(module, name, None)
    monkeypatch.setattr(audit, "Auditor", None)
    code, theorems, _ = coq({}, audit.claim_path("thm-1.3"))
    assert code == 0 and list(theorems) == ["thm_1_3", "thm_1_3_nat"]


def test_without_coq_it_writes_the_project_and_claims_nothing(coq, square, tmp_path):
    code, theorems, err = coq({"square": square, "false": square | {"statement": 4}})
    assert code == 0 and [t["accepted"] for t in theorems.values()] == [None, None]
    assert theorems["square"]["statement"] == "forall x : R,\n0 <= x * x"
    assert "Nothing is checked" in err and "coq_makefile -f _CoqProject" in err
    listed = (tmp_path / "out" / "_CoqProject").read_text().splitlines()[1:]
    assert "proofs/square.v" in listed and all((tmp_path / "out" / path).exists() for path in listed)
    assert coq({"square": square})[0] == 0


def doubling(n):
    return [["num", 1], *(["add", i, i] for i in range(n))]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 3}, "unknown format"),
        ({"kind": "poem"}, "unknown format or kind"),
        ({"terms": [["var", 'x" 0)]. Axiom a : False', 0]]}, "cannot be the name"),
        ({"terms": [["var", "dot", 0]]}, "cannot be the name"),
        ({"terms": [["var", "x", 5]]}, "bad sort"),
        ({"terms": [["num", "1/0"]]}, "not an integer or a fraction"),
        ({"terms": [["unknown"]]}, "wrong form"),
        ({"terms": [["not", -1]]}, "a reference"),
        ({"terms": doubling(60)}, "200,000 symbols"),
        ({"terms": [["num", 1], *(["inv", i] for i in range(101))]}, "nested past"),
        ({"terms": [["bound", 0, 0], ["nat", 0]], "statement": 1}, "the statement"),
        ({"terms": [["forall", "x", 0]], "statement": 0}, "wrong number of arguments"),
        ({"statement": 6}, "the statement"),
        ({"steps": [["logic", "3]. Admitted", []]]}, "expected int"),
        ({"steps": [["axiom", 'x". Admitted. "']]}, "wrong form"),
        ({"steps": [["borrow", "proved", "me", 3]]}, "wrong form"),
        ({"steps": [["borrow", "cited", "two\nlines", 3]]}, "one short printable line"),
        ({"steps": [["cite", "0" * 64]]}, "neither shipped nor given"),
    ],
)
def test_what_cannot_be_written_is_refused(change, reason, coq, square, tmp_path):
    code, theorems, err = coq({"bad": square | change, "good": square})
    assert code == 1 and theorems["bad"]["accepted"] is False and reason in theorems["bad"]["reason"]
    assert "REFUSED" in err and [p.name for p in (tmp_path / "out" / "proofs").iterdir()] == ["good.v"]


def test_a_file_that_is_not_json_is_refused(coq):
    assert "not a whole JSON file" in coq({"cut": '{"format": 1'})[1]["cut"]["reason"]


def test_lemmas_are_found_by_hash_in_the_certificate_or_beside_it(coq, square, citing):
    digest = citing["steps"][0][1]
    carrying = citing | {"format": 2, "lemmas": {digest: square}}
    assert coq({"citing": citing, "square": square})[0] == coq({"carrying": carrying})[0] == 0
    for lemma, reason in (square | {"statement": 4}, "another statement"), (citing, "circle"):
        assert reason in coq({"bad": carrying | {"lemmas": {digest: lemma}}})[1]["bad"]["reason"]


def test_a_shipped_claim_must_state_what_the_manifest_pins(coq, monkeypatch):
    monkeypatch.setitem(audit.manifest(), "thm-1.2", audit.manifest()["thm-1.2"] | {"hash": "0"})
    assert "filed under" in coq({}, audit.claim_path("thm-1.2"))[1]["thm_1_2"]["reason"]


def test_only_a_shipped_result_is_held_to_the_statement_in_the_library(coq, tmp_path):
    shipped = audit.read(audit.claim_path("thm-1.2"))
    borrowed = shipped | {"steps": [["borrow", "cited", "the paper", shipped["statement"]]]}
    theorems = coq({"thm-1.2": borrowed}, audit.claim_path("thm-1.2"))[1]
    assert list(theorems) == ["thm_1_2", "thm_1_2_2", "thm_1_2_2_nat"]
    held = ["Statements.theorem_1_2" in (tmp_path / "out" / t["file"]).read_text() for t in theorems.values()]
    assert held == [False, True, True] and theorems["thm_1_2"]["hypotheses"] == ["cited: the paper"]


def test_names_are_distinct_and_valid(coq, square):
    theorems = coq(dict.fromkeys(["a b", "A-b", "3", "fun", "é"], square))[1]
    assert list(theorems) == ["a_b", "A_b_2", "certificate_3", "certificate_fun", "certificate_"]


def test_bad_requests(coq, square, tmp_path):
    graph = next((audit.SHIPPED / "turan").glob("*.gz"))
    for more in [graph], [tmp_path / "missing"], ["-j", 0], ["--timeout", 0], ["--record"]:
        assert coq({}, *more)[0] == 2 and not (tmp_path / "out").exists()
    assert "Left out: 1 about graphs" in coq({"square": square}, graph)[2]
    (tmp_path / "out" / "proofs" / "square.v").write_text("my own work")
    assert coq({"square": square})[0] == 2
    assert (tmp_path / "out" / "proofs" / "square.v").read_text() == "my own work"


def test_the_book_says_accepted_only_of_what_a_run_accepted(monkeypatch, tmp_path, request):
    monkeypatch.setattr(record, "RECORD", tmp_path / "accepted.json")
    request.addfinalizer(record.recorded.cache_clear)
    one, two = (Theorem(id, "", audit.manifest()[id]["hash"]) for id in ("thm-1.2", "thm-1.3"))
    yes, no = Outcome(True, None, ("classic",)), Outcome(False)

    record.renew_record([one, two], {one.name: yes, two.name: no}, "8.16.1", afresh=True)
    assert "Accepted by Coq." in pages.beside("thm-1.2") and "theorem_1_2 : Prop" in pages.beside("thm-1.2")
    assert "Accepted" not in pages.beside("thm-1.3") and pages.acceptance(two.digest) == ""
    assert "1 outright and 0 under" in pages.recorded_run()

    record.renew_record([two], {two.name: yes}, "8.16.1", afresh=False)
    assert set(json.loads(record.RECORD.read_text())["accepted"]) == {one.digest, two.digest}
    record.renew_record([one], {one.name: no}, "8.16.1", afresh=False)
    assert set(record.recorded()["accepted"]) == {two.digest}
