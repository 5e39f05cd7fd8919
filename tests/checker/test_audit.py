"""The audit command as an auditor meets it: exit codes, damaged files, other ways of saving, and limits."""

import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from lrh_proofs.checker import audit, limits
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.terms import make
from lrh_proofs.cli.main import main

ROOT = Path(__file__).parents[2]
LEMMA = audit.claim_path("sum-triangle")


def run(capsys, *args):
    code = main(["audit", *map(str, args)])
    return code, *capsys.readouterr()


def proof(terms, steps, statement=-1):
    return {"format": 1, "kind": "proof", "statement": statement % len(terms), "terms": terms, "steps": steps}


def bare(folder, *args, flags=(), **options):
    command = [sys.executable, "-S", *flags, "-m", "lrh_proofs.checker", *map(str, args)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, **options)


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "lrh_proofs" / "checker", tmp_path / "lrh_proofs" / "checker")
    shutil.copy(ROOT / "lrh_proofs" / "__init__.py", tmp_path / "lrh_proofs")
    shutil.copytree(audit.SHIPPED / "claims", tmp_path / "certificates" / "claims")
    shutil.copy(audit.SHIPPED / "manifest.json", tmp_path / "certificates")
    return tmp_path


def test_the_checker_alone_audits_with_nothing_installed(clone):
    done = bare(clone, "certificates/claims/prop-4.3.json", "--json")
    (entry,) = json.loads(done.stdout)["certificates"]
    assert (done.returncode, entry["valid"], entry["status"], entry["claim"]) == (
        0,
        True,
        "proved",
        "prop-4.3",
    )


def test_a_damaged_lemma_fails_what_cites_it_even_under_optimisation(clone):
    lemma = clone / "certificates" / "claims" / "sum-monotone.json"
    lemma.write_text(lemma.read_text().replace('"assume"', '"compute"'))
    done = bare(clone, "certificates/claims/sum-triangle.json", flags=["-O"])
    assert done.returncode == 1
    assert "cited sum-monotone fails: step" in done.stderr


def test_a_true_statement_cannot_pose_as_another_claim(clone):
    claims = clone / "certificates" / "claims"
    shutil.copy(claims / "sum-count.json", claims / "sum-monotone.json")
    assert "the manifest pins" in bare(clone, claims / "sum-monotone.json").stderr
    assert "proves another statement" in bare(clone, claims / "sum-triangle.json").stderr


def test_citations_cannot_run_in_a_circle():
    circular = proof([["or"]], [["cite", make("or").digest]])
    with pytest.raises(Invalid, match="circle"):
        audit.Auditor(lambda digest: circular).check(circular)


def test_a_readers_copy_audits_from_any_folder_however_it_is_saved(tmp_path, capsys):
    content = json.loads(LEMMA.read_text())
    pretty = json.dumps(content, indent="\t", sort_keys=True)
    saved = {
        "crlf.json": pretty.replace("\n", "\r\n").encode(),
        "cr.json": pretty.replace("\n", "\r").encode(),
        "bom.json": pretty.encode("utf-8-sig"),
        "powershell.json": pretty.encode("utf-16"),
        "packed.json.gz": gzip.compress(pretty.encode()),
        "labelled.json": json.dumps(content | {"proves": "everything", "status": "cited"}).encode(),
    }
    for name, data in saved.items():
        (tmp_path / name).write_bytes(data)
    code, out, _ = run(capsys, tmp_path, "--json")
    entries = json.loads(out)["certificates"]
    assert (code, len(entries)) == (0, len(saved))
    assert {(e["proves"], e["status"]) for e in entries} == {(audit.audit_file(LEMMA).proves, "proved")}


def test_nothing_to_audit_is_never_success(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("")
    for path, reason in (tmp_path, "holds no certificates"), (tmp_path / "absent", "no such file"):
        code, out, err = run(capsys, LEMMA, path)
        assert (code, out, err.count("\n")) == (2, "", 1) and reason in err


TRUE = [["and"]]
DAMAGED = {
    "not a whole JSON file": LEMMA.read_text()[:500],
    "not a certificate": [],
    "newer than version 2": {"format": 3, "kind": "future"},
    "unknown format or kind": {"format": 1, "kind": "oracle"},
    "reading: unknown format": {"format": 2, "kind": "turan-plain"},
    "expected int, found bool": {"format": True, "kind": "proof"},
    "term 0: expected str, found float": proof([["num", 0.5]], []),
    "term 0: a number is not": proof([["num", "1/0"]], []),
    "term 0: a reference is not to an earlier": proof([["not", 0]], []),
    "term 0: it has the wrong form": proof([["var", "x"]], []),
    r"term 0: '\x1b[2J' is not an operator": proof([["\x1b[2J"]], []),
    "step 0 (unread): there is no such rule": proof(TRUE, [["implies", 0, 0]]),
    "step 0 (logic): the rule has the wrong number": proof(TRUE, [["logic", 0]]),
    "wrong number of arguments": proof(TRUE, [["logic", 0, [], 0]]),
    "step 0 (logic): a reference is not to an earlier": proof(TRUE, [["logic", 0, [0]]]),
    "step 0 (assume): a bound variable is outside": proof([["bound", 0, 0], ["nat", 0]], [["assume", 1]]),
    "step 0 (arithmetic): arithmetic needs a literal": proof(TRUE, [["arithmetic", [], []]]),
    "step 0 (arithmetic): expected a real term": proof(TRUE, [["arithmetic", [0], [["square", 0]]]]),
    "step 0 (arithmetic): a line is not": proof(TRUE, [["arithmetic", [0], [["plus", [0], []]]]]),
    "step 0 (cite): cited statement fails: it cites": proof(TRUE, [["cite", "f" * 64]]),
    "step 0 (logic): the formula does not follow": proof([["or"]], [["logic", 0, []]]),
    "hypotheses left over": proof([["or"]], [["assume", 0]]),
    "something other than the statement": proof([["and"], ["or"]], [["logic", 0, []]]),
}


@pytest.mark.parametrize("reason", DAMAGED)
def test_damage_gets_one_line_with_the_file_and_the_reason(reason, tmp_path, capsys):
    path, content = tmp_path / "damaged.json", DAMAGED[reason]
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    code, _, err = run(capsys, path)
    assert (code, err.count("\n")) == (1, 1)
    assert str(path) in err and reason in err


def test_text_from_a_file_stays_text(tmp_path, capsys):
    path = tmp_path / "a\nproved  \x1b[32m.json"
    path.write_text(json.dumps(proof([["or"]], [["borrow", "cited", "<b>{0}</b>", 0]])))
    code, out, err = run(capsys, path)
    assert (code, err.count("\n")) == (1, 1) and "\x1b" not in out + err and "<b>{0}</b>" in out
    assert [line.split()[0] for line in out.splitlines()] == ["cited", "⊥", "assuming", "1"]


def test_a_terminal_without_unicode_gets_escapes(clone):
    done = bare(clone, "certificates/claims/sum-count.json", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and r"\u2115" in done.stdout


def chain(start, op, links):
    return [*start, *([op, n, n] for n in range(len(start) - 1, len(start) - 1 + links))]


def normalising(terms):
    return proof([*terms, ["nat", len(terms) - 1]], [["logic", len(terms), []]])


def computing(terms):
    return normalising(terms) | {"steps": [["compute", len(terms)]]}


def pigeons(holes):
    """A tautology whose case analysis is exponential."""
    terms = [row for n in range(holes * (holes + 1)) for row in (["var", f"x{n}", 0], ["nat", 2 * n])]
    sits = [[2 * (pigeon * holes + hole) + 1 for hole in range(holes)] for pigeon in range(holes + 1)]
    first = len(terms)
    terms += [["or", *row] for row in sits]
    terms += [
        ["and", a[hole], b[hole]] for hole in range(holes) for n, a in enumerate(sits) for b in sits[:n]
    ]
    housed, shared = range(first, first + holes + 1), range(first + holes + 1, len(terms))
    terms += [["and", *housed], ["or", *shared], ["implies", len(terms), len(terms) + 1]]
    return proof(terms, [["logic", len(terms) - 1, []]])


VARIABLES = [["var", f"x{n}", 0] for n in range(30)]
HOSTILE = {
    "nested past the limit": lambda: proof([["and"], *(["not", n] for n in range(limits.DEPTH + 1))], []),
    "symbols": lambda: proof(chain([["var", "x", 0]], "add", 60), []),
    "digits": lambda: proof([["num", "9" * (limits.DIGITS + 1)]], []),
    "degree passes the limit": lambda: normalising(chain([["var", "x", 0]], "mul", 10)),
    "a product has more than": lambda: normalising(
        [*VARIABLES, ["add", *range(30)], ["num", 30], ["pow", 30, 31]]
    ),
    "a number grows past": lambda: computing(chain([["num", 10**30]], "mul", 14)),
    "a power passes": lambda: computing([["num", 10**9], ["pow", 0, 0]]),
    "a binomial coefficient passes": lambda: computing([["num", 10**9], ["num", 10**8], ["binom", 0, 1]]),
    "items": lambda: [0] * (limits.ITEMS + 1),
    "not a whole JSON file": lambda: "[" * 100_000,
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def test_files_past_a_limit_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    for number, build in enumerate(HOSTILE.values()):
        content = build()
        (tmp_path / f"{number}.json").write_text(content if isinstance(content, str) else json.dumps(content))
    with (tmp_path / "large.json").open("wb") as file:
        file.truncate(limits.BYTES + 1)
    (tmp_path / "packed.json.gz").write_bytes(gzip.compress(b" " * (limits.BYTES + 1), 1))
    done = bare(ROOT, tmp_path, preexec_fn=capped)
    reasons = [*HOSTILE, "the file is past the limit", "unpacks past the limit"]
    assert done.returncode == 1
    for line, reason in zip(done.stderr.splitlines(), reasons, strict=True):
        assert reason in line


@pytest.mark.parametrize(
    "certificate", [computing([["num", 10**30], ["sum", "i", 0, 0, 0]]), pigeons(11)], ids=["sum", "cases"]
)
def test_running_out_of_work_is_a_failure_that_spares_the_next_file(certificate, monkeypatch):
    monkeypatch.setattr(limits, "WORK", 2_000_000)
    with pytest.raises(Invalid, match="units of work"):
        audit.check(certificate)
    assert audit.check(pigeons(3)).status == "proved"


def test_what_is_no_ordinary_file_fails_and_is_not_passed_over(tmp_path, capsys):
    shutil.copy(LEMMA, tmp_path)
    os.mkfifo(tmp_path / "pipe.json")
    (tmp_path / "dangling.json").symlink_to(tmp_path / "absent")
    code, _, err = run(capsys, tmp_path, tmp_path / "pipe.json")
    assert (code, err.count("not an ordinary file")) == (1, 3)
    code, _, err = run(capsys, tmp_path / ("x" * 300))
    assert code == 2 and "too long" in err


@pytest.mark.parametrize("damage", [lambda packed: packed[:-4], lambda packed: packed + gzip.compress(b"")])
def test_a_packed_file_is_one_whole_stream(damage, tmp_path):
    (tmp_path / "lemma.json.gz").write_bytes(damage(gzip.compress(LEMMA.read_bytes())))
    with pytest.raises(Invalid, match="one whole gzip stream"):
        audit.audit_file(tmp_path / "lemma.json.gz")


@pytest.mark.parametrize("text", ["[]", '{"sum-count": 1}', '{"sum-count": {}}'])
def test_a_damaged_manifest_is_named(text, clone):
    (clone / "certificates" / "manifest.json").write_text(text)
    done = bare(clone, "certificates/claims/sum-count.json")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "manifest is damaged" in done.stderr


def test_running_out_of_memory_is_a_failure_that_spares_the_next_file(tmp_path):
    (tmp_path / "lists.json").write_text("[" + "[]," * 1_900_000 + "0]")
    done = bare(
        ROOT, tmp_path, LEMMA, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (120 * 2**20,) * 2)
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "out of memory" in done.stderr
    assert "1 proved" in done.stdout


def test_an_interrupted_check_can_be_run_again():
    auditor = audit.Auditor(Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        auditor.check_file(LEMMA)
    auditor.find = audit.shipped
    assert auditor.check_file(LEMMA).status == "proved"


STORED = sorted((Path(__file__).parent / "version-1").glob("*.json*"))


def test_certificates_stored_under_version_1_still_prove_the_same(capsys):
    """Permanent: never regenerate these files. They hold one certificate of each kind."""
    expected = (Path(__file__).parent / "version-1" / "verdicts.txt").read_text(encoding="utf-8").splitlines()
    verdicts = [audit.audit_file(path) for path in STORED]
    found = [
        f"{p.name} {v.status} {v.statement.digest if v.statement else v.proves}"
        for p, v in zip(STORED, verdicts, strict=True)
    ]
    assert found == expected
    assert {audit.read(path)["kind"] for path in STORED} >= {
        "proof",
        "turan-plain",
        "turan-chain",
        "independent-set",
    }
