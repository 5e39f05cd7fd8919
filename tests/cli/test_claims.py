"""`lrh check` and `lrh show`."""

import json
import shlex

import z3

from lrh_proofs.checker.audit import manifest
from lrh_proofs.cli.main import main


def run(capsys, *args):
    return main(list(args)), *capsys.readouterr()


def test_check_reports_what_the_checker_found(capsys):
    code, out, _ = run(capsys, "check", "Proposition 11", "erratum-8", "thm-1.1", "--json")
    claims = json.loads(out)["claims"]
    assert code == 0
    assert [(c["id"], c["status"]) for c in claims] == [
        ("prop-4.3", "proved"),
        ("erratum-8", "refuted"),
        ("thm-1.1", "proved-from-facts"),
    ]
    assert "aligned" in claims[0]["uses"] and claims[0]["facts"] == []


def test_check_fails_on_an_outdated_certificate(capsys, monkeypatch):
    monkeypatch.setitem(manifest(), "cosine", manifest()["cosine"] | {"hash": "0"})
    code, _, err = run(capsys, "check", "cosine")
    assert code == 1 and err.startswith("FAILED cosine") and err.count("\n") == 1


def test_an_unknown_claim_is_bad_input(capsys):
    for command in "check", "show":
        code, out, err = run(capsys, command, "Theorem 99")
        assert (code, out, err.count("\n")) == (2, "", 1)


def test_show_opens_with_the_verdict_and_its_audit_command_works(capsys):
    code, out, _ = run(capsys, "show", "Proposition", "11")
    head = out[: out.index("Statement")]
    assert code == 0
    for words in "Not true as printed", "ε < 1", "(62)", "erratum-13", "Proposition 4.3", "nothing":
        assert words in head
    (command,) = (line.removeprefix("Audit") for line in head.splitlines() if line.startswith("Audit"))
    assert run(capsys, *shlex.split(command)[1:])[1].startswith("proved")


def test_show_names_what_is_borrowed(capsys):
    report = json.loads(run(capsys, "show", "polynomial-code", "--json")[1])
    assert report["status"] == report["assumed"][0]["kind"] == "cited"
    assert "Achievable" in report["definitions"]


def test_z3_reads_the_exported_steps(capsys):
    context = z3.Context()
    answers = z3.Z3_eval_smtlib2_string(
        context.ref(), run(capsys, "show", "remainders", "--smtlib")[1]
    ).split()
    assert len(answers) > 3 and set(answers) == {"unsat"}
