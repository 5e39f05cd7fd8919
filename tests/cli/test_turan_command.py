import json
import signal
import subprocess
import sys

import numpy as np
import pytest

from lrh_proofs.checker.audit import audit_file
from lrh_proofs.cli.main import main


@pytest.mark.parametrize(
    ("n", "r", "edges", "status"), [(7, 3, 9, "proved"), (40, 4, 247, "argued"), (20, 21, 0, "proved")]
)
def test_the_answer_and_its_certificate(n, r, edges, status, tmp_path, capsys):
    path, folder = tmp_path / "turan.json.gz", tmp_path / "formulas"
    assert main(f"turan -n {n} -r {r} --certificate {path} --export {folder} --json".split()) == 0
    out, err = capsys.readouterr()
    answer = json.loads(out)
    assert (answer["min_edges"], answer["status"], bool(answer["assumed"])) == (
        edges,
        status,
        status == "argued",
    )
    assert ("chain for r = 4" in err) == (status == "argued")
    assert sorted(answer["exported"]) == sorted(map(str, folder.iterdir()))
    assert audit_file(path).proves == answer["proves"]


def test_any_size_is_proved_with_a_certificate_that_states_the_number(tmp_path, capsys):
    path = tmp_path / "turan.json"
    assert main(f"turan -n 1e30 -r 1e10 --certificate {path} --json".split()) == 0
    answer, verdict = json.loads(capsys.readouterr().out), audit_file(path)
    assert (answer["status"], answer["encoding"], answer["cliques"]) == (verdict.status, "theorem", None)
    assert verdict.status == "proved" and str(answer["min_edges"]) in verdict.proves
    assert sum(each["size"] * each["count"] for each in answer["clique_sizes"]) == 10**30


def test_the_text_names_the_assumption(capsys):
    assert main(["turan", "-n", "7", "-r", "3", "--encoding", "chain"]) == 0
    out = capsys.readouterr().out
    assert "size 3: 9\n" in out and "argued" in out and "assumes relabelling" in out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("-n 101 -r 3 --encoding chain", 2),
        ("-n 1e301 -r 3", 2),
        ("-n 2.5 -r 3", 2),
        ("-n 20 -r 3 --encoding theorem --export formulas", 2),
        ("-n 5 -r 1", 2),
        ("-n -5 -r 3", 2),
        ("-n 90 -r 9 --encoding plain", 2),
        ("-n 14 -r 4 --encoding plain --time-limit 0", 1),
    ],
)
def test_no_answer_means_one_line_and_no_file(arguments, code, tmp_path, capsys):
    assert main(["turan", *arguments.split(), "--certificate", str(tmp_path / "turan.json")]) == code
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and not list(tmp_path.iterdir())


def test_an_interruption_keeps_the_old_file(tmp_path):
    path = tmp_path / "turan.json"
    path.write_text("old")
    command = [sys.executable, "-m", "lrh_proofs", "turan", "-n", "100", "-r", "30", "--certificate", path]
    command += ["--force", "--encoding", "chain"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stderr.read(1)  # the progress bar has begun
        process.send_signal(signal.SIGINT)
        err = process.stderr.read().decode()
    assert process.returncode == 130 and "Traceback" not in err
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_verify_explain(tmp_path, capsys):
    angles = np.arange(40) * np.pi / 40
    np.save(tmp_path / "A.npy", [np.cos(angles), np.sin(angles)])
    command = f"verify {tmp_path}/A.npy -k 2 --explain --explain-certificate {tmp_path}/set.json".split()
    assert main([*command, "--eps", "9/20", "--json"]) == 1
    run = json.loads(capsys.readouterr().out)["explain"]
    assert run["failed"] == [] and run["independent_set"]["maximum"] == 2
    assert run["witness"]["step"] == "pigeonhole" and run["witness"]["feature"] == run["feature"]
    assert audit_file(tmp_path / "set.json").proves.endswith("has size 2")

    assert main([*command, "--eps", "9/20"]) == 1
    assert "no matrices of this shape recover" in capsys.readouterr().out
    assert main(command) == 2
    assert "--eps" in capsys.readouterr().err


def test_verify_explain_claims_no_maximum_without_time(tmp_path, capsys):
    A = np.random.default_rng(0).normal(size=(8, 60))
    np.save(tmp_path / "A.npy", A / np.linalg.norm(A, axis=0))
    assert main(f"verify {tmp_path}/A.npy -k 2 --eps 0.45 --explain --explain-seconds 0 --json".split()) == 1
    found = json.loads(capsys.readouterr().out)["explain"]["independent_set"]
    assert found["maximum"] is None and found["lower"] < found["upper"]


def test_verify_explain_prints_an_error_of_thousands_of_digits(tmp_path):
    arguments = f"verify {tmp_path}/A.txt -k 1 --eps 0.5 --features columns --explain --json".split()
    (tmp_path / "A.txt").write_text("".join(f"1/{10**90 + row}\n" for row in range(40)))
    done = subprocess.run([sys.executable, "-m", "lrh_proofs", *arguments], capture_output=True)
    assert len(json.loads(done.stdout)["explain"]["witness"]["error"]) > 10_000
