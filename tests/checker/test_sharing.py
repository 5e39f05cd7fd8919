"""Lemmas that are not shipped: carried in one file, or in the files beside it."""

import json
import subprocess
import sys

import pytest

from lrh_proofs.algebra import assumed, theorem
from lrh_proofs.algebra.letters import x
from lrh_proofs.checker import audit, limits
from lrh_proofs.checker.errors import BadInput, Invalid
from lrh_proofs.checker.terms import ZERO, make, number
from lrh_proofs.cli import audit as parallel
from lrh_proofs.cli.main import main
from lrh_proofs.publish.standalone import NAME, standalone


def positive(n):
    """The hash of 0 < n."""
    return make("lt", ZERO, number(n)).digest


def lemma(n, *cites, first=(), needs=True):
    steps = [*first, *(["cite", positive(c)] for c in cites)]
    steps += [["logic", 2, list(range(len(steps))) if needs else []]]
    terms = [["num", 0], ["num", n], ["lt", 0, 1]]
    return {"format": 1, "kind": "proof", "statement": 2, "terms": terms, "steps": steps}


def carrying(certificate, lemmas):
    return certificate | {"format": 2, "lemmas": {positive(n): one for n, one in lemmas.items()}}


@pytest.fixture(params=["one process", "a pool"])
def audited(request, tmp_path, capsys, monkeypatch):
    if request.param == "a pool":
        monkeypatch.setattr(parallel, "PARALLEL_FROM", 1)
        monkeypatch.setattr(parallel.os, "cpu_count", lambda: 2)

    def run(*certificates):
        for position, certificate in enumerate(certificates):
            (tmp_path / f"{position}.json").write_text(json.dumps(certificate))
        code, (out, err) = main(["audit", str(tmp_path), "--json"]), capsys.readouterr()
        return code, [entry.get("status") for entry in json.loads(out)["certificates"]], err

    return run


FACT, BORROWED = [["axiom", "exp_sum"]], [["borrow", "argued", "trust me", 2]]


def test_files_cite_each_other_in_any_order_and_pass_on_what_they_rest_on(audited):
    files = lemma(1, 2), lemma(2, 3), lemma(3, first=FACT), lemma(4, 3, needs=False)
    assert audited(*files) == (0, ["proved-from-facts"] * 3 + ["proved"], "")


def test_a_foreign_assumption_is_passed_on(audited):
    borrowed = lemma(-1, first=BORROWED)
    code, statuses, err = audited(lemma(-2, -1), borrowed, carrying(lemma(-3, -1), {-1: borrowed}))
    assert (code, statuses, err.count("trust me) 0 < -1")) == (1, ["argued"] * 3, 3)


@pytest.mark.parametrize("needs", [True, False])
def test_a_false_lemma_fails_the_file_that_cites_it(needs, audited):
    code, statuses, err = audited(lemma(1, -1, needs=needs), lemma(-1))
    assert (code, statuses) == (1, [None, None]) and "0.json: cited statement fails: step 0 (logic)" in err


def test_a_cycle_among_files_gets_one_line_for_each(audited):
    code, statuses, err = audited(lemma(-1, -2), lemma(-2, -1), lemma(-3, -3), lemma(5))
    assert (code, statuses) == (1, [None, None, None, "proved"])
    assert [line.split(": ", 1)[1] for line in err.splitlines()] == ["the citations run in a circle"] * 3


def test_a_file_that_only_repeats_a_lemma_does_not_hide_its_proof(audited):
    assert audited(lemma(1, 1), lemma(1)) == (0, ["proved"] * 2, "")


def test_a_missing_lemma_is_named(audited):
    assert (
        f"{positive(2)[:16]}', which is not among the shipped statements or the files"
        in audited(lemma(1, 2))[2]
    )


def test_a_statement_with_a_loose_variable_is_not_offered(audited):
    loose = {"format": 1, "kind": "proof", "statement": 1, "terms": [["bound", 0, 0], ["nat", 0]]}
    steps = [["cite", make("nat", make("bound", data=(0, 0))).digest]]
    assert audited(loose | {"steps": steps})[:2] == (1, [None])


def test_carried_lemmas_are_checked_in_any_order_and_only_for_their_own_file(audited):
    whole = carrying(lemma(1, 2), {2: lemma(2, 3), 3: lemma(3, first=FACT)})
    assert audited(whole, lemma(4, 3))[:2] == (1, ["proved-from-facts", None])


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (
            carrying(lemma(-1, -2), {-2: lemma(2)}),
            f"lemma '{positive(-2)[:16]}' fails: it proves another statement",
        ),
        (carrying(lemma(-1, -2), {-2: lemma(-2, -3), -3: lemma(-3, -2)}), "the citations run in a circle"),
        (carrying(lemma(-1, -1), {-1: lemma(-1, -1)}), "the citations run in a circle"),
        (carrying(lemma(1), {-2: lemma(-2)}), "does not follow"),
        (carrying(lemma(-1, -2), {-2: lemma(-2) | {"steps": [["assume", 2]]}}), "hypotheses left over"),
        (carrying(lemma(1, 2), {2: lemma(2)}) | {"format": 1}, "not among the shipped"),
        (carrying(lemma(1), {2: []}), "expected dict"),
    ],
)
def test_a_bad_carried_lemma_gets_one_line(certificate, reason, audited):
    code, _, err = audited(certificate)
    assert (code, err.count("\n")) == (1, 1) and reason in err


def test_carried_lemmas_share_their_files_work(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 100_000)
    assert audit.check(carrying(lemma(1), {2: lemma(2)})).status == "proved"
    with pytest.raises(Invalid, match="units of work"):
        audit.check(carrying(lemma(1), {n: lemma(n) for n in range(2, 500)}))


def test_a_long_chain_of_citations_is_refused_in_one_line():
    chain = {positive(n): lemma(n, n + 1) for n in range(1, 3000)}
    with pytest.raises(Invalid, match="nested past the limit"):
        audit.Auditor(chain.__getitem__).check(lemma(1, 2))


def test_a_killed_process_fails_the_audit(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(parallel, "PARALLEL_FROM", 1)
    monkeypatch.setattr(parallel.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(parallel, "_begin", sys.exit)
    assert (
        main(["audit", str(audit.claim_path("sum-count"))]) == 1 and "was killed" in capsys.readouterr().err
    )


@pytest.fixture
def notebook():

    def cell(id, above, *facts):
        return theorem(id, id, shows=x**4 > -above)(
            lambda p: [p.use("known", fact) for fact in facts] and None
        )

    return cell


def test_a_saved_claim_carries_its_lemmas_and_the_one_file_checker_audits_it(notebook, tmp_path):
    first = notebook("first", 101)
    notebook("third", 103, notebook("second", 102, first), first).save(tmp_path / "third.json")
    first.save(tmp_path / "first.json.gz")
    saved = audit.read(tmp_path / "third.json")
    assert (saved["format"], len(saved["lemmas"]), audit.read(tmp_path / "first.json.gz")["format"]) == (
        2,
        2,
        1,
    )

    (tmp_path / NAME).write_bytes(standalone())
    (tmp_path / "shipped.json").write_bytes(audit.claim_path("sum-triangle").read_bytes())
    (tmp_path / "false.json").write_text(json.dumps(lemma(-1)))

    def plain_python(*files):
        command = [sys.executable, "-I", "-S", NAME, "-q", *files]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout

    assert plain_python("third.json", "shipped.json") == (0, "2 audited: 2 proved\n")
    assert plain_python("false.json") == (1, "1 audited: 1 FAILED\n")
    assert plain_python("absent.json") == (2, "")


def test_saving_never_replaces_a_users_file(notebook, tmp_path):
    (tmp_path / "notes.json").write_text("mine")
    with pytest.raises(BadInput, match="will not replace"):
        notebook("first", 101).save(tmp_path / "notes.json")


def test_a_cell_may_be_run_again(notebook):
    trusting = notebook("first", 101, assumed("argued", "for now", x**4 >= 0))
    assert notebook("second", 102, trusting).status == "argued"
    mended = notebook("first", 101)
    assert notebook("second", 102, mended).status == "proved"
    notebook("first", 100)  # what cites the earlier statement still has its proof
    assert notebook("second", 102, mended).status == "proved"


def test_a_readers_claim_never_takes_a_shipped_claims_place(notebook):
    from lrh_proofs import claim

    shipped = claim("sum-count")
    assert notebook("sum-count", 104).status == "proved" and claim("sum-count") is shipped
