"""`lrh audit` says what a matrix certificate shows, and whether it is about given files."""

import json
from pathlib import Path

import numpy as np
import pytest

from lrh_proofs.capacity.atlas import cell
from lrh_proofs.capacity.meaning import findings
from lrh_proofs.checker.terms import make, number, variable
from lrh_proofs.cli.main import main

A, B = np.random.default_rng(0).normal(size=(2, 3, 5))


@pytest.fixture
def lrh(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    nudged = A.copy()
    nudged[1, 2] = np.nextafter(nudged[1, 2], 9)
    for name, matrix in {"A": A, "B": B, "rows": A.T, "nudged": nudged, "fewer": A[:, :4]}.items():
        np.save(name, matrix)

    def run(command, *paths):
        words = command.split()
        code, printed = main([words[0], *map(str, paths), *words[1:]]), capsys.readouterr()
        return code, json.loads(printed.out) if "--json" in command else printed.out + printed.err

    return run


def test_a_failing_matrix_is_said_to_fail(lrh):
    lrh("verify A.npy B.npy -k 2 --eps 1/2 --threshold --certificate c.json")
    code, said = lrh("audit c.json")
    assert code == 0 and "Recovery FAILS for these 3 × 5" in said and "DO NOT EXIST" in said
    error = np.sort(abs(B.T @ A - np.eye(5)))[:, -2:].sum(axis=1).max()
    (report,) = lrh("audit c.json --json")[1]["certificates"]
    assert f"{error:.6g}" in report["words"][0] and len(report["words"]) == 3
    assert "FAILS" not in lrh("audit c.json -q")[1]


def test_a_certificate_is_tied_to_every_entry(lrh):
    lrh("verify A.npy B.npy -k 1 --eps 99 --certificate c.json")
    code, said = lrh("audit c.json --matrices A.npy B.npy")
    assert code == 0 and "Recovery HOLDS" in said and "Every entry of A and B" in said
    assert lrh("audit c.json --matrices rows.npy B.npy --a-features rows")[0] == 0
    others = {
        "nudged.npy B.npy": "feature 2's at coordinate 1",
        "B.npy A.npy": "of A",
        "A.npy": "taken to be A",
        "fewer.npy": "3 × 4",
    }
    for files, cause in others.items():
        code, said = lrh(f"audit c.json -q --matrices {files}")
        assert code == 1 and "MISMATCH" in said and cause in said
    code, found = lrh("audit c.json --json --matrices B.npy")
    assert (
        code == 1 and found["certificates"][0]["valid"] and not found["certificates"][0]["matrices"]["match"]
    )


def test_a_scaled_table_is_compared_too(lrh):
    np.save("big.npy", big := np.random.default_rng(1).normal(size=(8, 40)).astype(np.float32))
    np.save("double.npy", 2 * big)
    lrh("verify big.npy -k 1 --certificate c.json")
    assert [lrh(f"audit c.json --matrices {name}.npy")[0] for name in ("big", "double")] == [0, 1]


@pytest.mark.parametrize("matrix", [A, np.eye(3), np.array([[1, 0, 0], [0, 1, 0]])])
def test_a_certificate_of_probes(lrh, matrix):
    np.save("M.npy", matrix)
    lrh("probes M.npy -o P.csv --certificate c.json")
    assert "errs by at most" in lrh("audit c.json")[1]
    assert [lrh(f"audit c.json --matrices {x}")[0] for x in ("M.npy", "M.npy P.csv", "B.npy")] == [0, 0, 1]


@pytest.mark.parametrize("name", ["pair.npz", "pair.txt"])
def test_matrices_that_were_handed_over(lrh, name):
    for m, d in ((5, 3), (28, 7), (4, 3), (3, 2)):
        lrh(f"atlas -m {m} -d {d} -o {name}")
        assert lrh(f"audit --matrices {name}", cell(m, d).upper_certificate)[0] == 0
    assert "nothing of particular" in lrh(f"audit --matrices {name}", cell(3, 2).lower_certificate)[1]
    assert "not the matrix" in lrh("audit --matrices A.npy", cell(5, 3).upper_certificate)[1]
    lrh(f"bounds -m 12 -d 6 -k 2 --eps 1/2 -o b-{name} --certificate c.json")
    code, said = lrh(f"audit c.json --matrices b-{name}")
    assert code == 0 and "POSSIBLE: some 6 × 12" in said


def test_the_right_tables_at_a_wrong_scale_are_refused(lrh):
    lrh("bounds -m 12 -d 6 -k 2 --eps 1/2 -o b.npz --certificate c.json")
    lrh("atlas -m 12 -d 6 -o a.npz")
    for name, certificate in (("b", "c.json"), ("a", cell(12, 6).upper_certificate)):
        pair = np.load(f"{name}.npz")
        np.savez("scaled", A=pair["A"], B=2 * pair["B"])
        assert "miss its bound" in lrh("audit --matrices scaled.npz", certificate)[1]
    lrh("bounds -m 3 -d 2 -k 1 --eps 2 -o zero.npz --certificate cited.json")
    assert "holds no matrices" in lrh("audit cited.json --matrices zero.npz")[1]


def test_only_exact_forms_get_words():
    table, (d, m, k, eps) = make("table", data=((1,),)), map(number, (1, 1, 1, 2))
    recovers = make("Recovers", table, table, d, m, k, eps)
    assert [found.kind for found in findings(make("and", recovers, make("not", recovers)))] == [
        "holds",
        "fails",
    ]
    open_table = make("Recovers", variable("A", 2), table, d, m, k, eps)
    negative = make("Recovers", table, table, d, number(-1), k, eps)
    for other in (make("implies", recovers, recovers), make("or", recovers, recovers), open_table, negative):
        assert not findings(other)


def test_bad_use_gets_one_line(lrh):
    Path("c.json").write_text("{}")
    for command in ("--matrices A.npy c.json", "c.json --features rows", "c.json --matrices absent.npy"):
        code, said = lrh(f"audit {command}")
        assert code == 2 and said.count("\n") == 1
    assert lrh("audit c.json --matrices A.npy")[0] == 1


def test_verify_and_probes_compare_with_the_best_of_the_shape(lrh):
    angles = np.pi * np.arange(5) / 5 + [0, 0.01, 0, 0, 0]
    np.save("five.npy", [np.cos(angles), np.sin(angles)])
    assert "0.447213 and 0.447214; this is 1.002 to 1.003 times" in lrh("probes five.npy --gap 1e-6")[1]
    assert lrh("verify five.npy -k 2 --json")[1]["best"]["upper"] == str(2 * cell(5, 2).upper)
    lrh("atlas -m 28 -d 7 -o lines.txt")
    assert "Best for the shape 1/2; this attains it" in lrh("verify lines.txt -k 2")[1]
    assert "a neuron for each" in lrh("verify rows.npy --features columns -k 1")[1]
