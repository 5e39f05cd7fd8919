import csv
import json
import shlex
import subprocess
import sys
from fractions import Fraction

import pytest

from lrh_proofs.capacity.atlas import Atlas, cell, matrices
from lrh_proofs.cli.main import main


@pytest.fixture
def atlas(capsys):
    def run(*arguments):
        assert main(["atlas", *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run


def test_the_table_needs_only_the_standard_library():
    script = "from lrh_proofs.cli.main import main; import sys; main(['atlas', '-m', '2-32', '--json']); "
    script += "sys.exit('sympy' in sys.modules or 'numpy' in sys.modules)"
    cells = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert len(cells["cells"]) == 496
    assert all(Fraction(c["lower"]) <= Fraction(c["upper"]) for c in cells["cells"])


def test_text_and_csv_round_outwards(atlas):
    rows = list(csv.DictReader(atlas("-m", "6..8", "-d", "3", "--csv").splitlines()))
    assert [row["m"] for row in rows] == ["6", "7", "8"]
    assert rows[0]["closed_form"] == "alpha = 1/(1 + √5)"
    for row in rows:
        c = cell(int(row["m"]), 3)
        assert Fraction(row["lower"]) <= c.lower and c.upper <= Fraction(row["upper"])
    assert "0.333333333  0.333333334  1/3" in atlas("-m", 3)


def test_one_cell_shows_commands_that_audit_it(atlas, capsys):
    text = atlas("-m", 28, "-d", 7, "-k", 2, "--eps", "0.5")
    assert "Settled at 1/4" in text and "is impossible" in text
    commands = [shlex.split(line)[2:] for line in text.splitlines() if "audit:" in line]
    assert len(commands) == 2
    for command in commands:
        assert main([*command, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["certificates"][0]["proves"] in text


@pytest.mark.parametrize("name", ["pair.npz", "pair.safetensors", "pair.txt", "pair.csv"])
@pytest.mark.parametrize(("m", "d"), [(12, 4), (28, 7), (3, 2), (2, 1), (32, 31)])
def test_a_cells_matrices_are_ready_for_verify(atlas, capsys, tmp_path, name, m, d):
    said = atlas("-m", m, "-d", d, "-o", tmp_path / name)
    assert main(["verify", str(tmp_path / name), "-k", "1", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    rounding = Fraction(1, 10**14) * ("rounded to float64" in said)
    assert (found["m"], found["d"]) == (m, d) and not (rounding and name.endswith(("txt", "csv")))
    assert cell(m, d).lower <= Fraction(found["error"]["upper"]) <= cell(m, d).upper + rounding


def test_the_best_error_needs_no_eps(atlas):
    assert "With k = 3 the best worst-case error is 3/4." in atlas("-m", 28, "-d", 7, "-k", 3)
    assert atlas("-m", 3, "-k", 2).splitlines()[-2:] == ["  3   1  1, as for B = 0", "  3   2  2/3"]
    (found,) = json.loads(atlas("-m", 12, "-d", 4, "-k", 2, "--json"))["cells"]
    assert Fraction(found["error"]["upper"]) == 2 * cell(12, 4).upper
    assert "error_upper" in atlas("-m", 12, "-k", 2, "--csv")


def test_the_table_of_dimensions(atlas):
    question = ["-m", "15-16", "-k", 2, "--eps", "0.51"]
    assert json.loads(atlas(*question, "--json"))["d"][1] == {"m": 16, "lower": 6, "upper": 6}
    assert atlas(*question, "--csv").splitlines()[::2] == ["m,lower,upper", "16,6,6"]
    assert atlas(*question).splitlines()[-1] == " 16  6"


def test_a_search_past_the_table_can_be_read_back(atlas, tmp_path):
    folder = tmp_path / "my results"
    found = json.loads(atlas("--search", "-m", 33, "-d", 31, "--dir", folder, "--json"))
    assert found["improved"] == [[33, 31]]
    assert "Settled at 1/22" in atlas("-m", 33, "-d", 31, "--dir", folder)
    assert "0 new or improved" in atlas("--search", "-m", 33, "-d", 31, "--dir", folder)


def test_the_atlas_is_made_again_from_nothing(atlas, tmp_path, monkeypatch, capsys):
    read, text = [], matrices.audit.read
    monkeypatch.setattr(matrices.audit, "read", lambda path: read.append(path) or text(path))
    arguments = ["--regenerate", "--dir", str(tmp_path), "-m", "7-8", "--jobs", "1", "--json"]
    assert main(["atlas", *arguments, "--time-limit", "0"]) == 1
    assert json.loads(capsys.readouterr().out)["matched"] == 0
    assert json.loads(atlas(*arguments, "-d", "3-4")) == {"matched": 4, "of": 4, "short": []}
    assert json.loads(atlas(*arguments)) == {"matched": 13, "of": 13, "short": []}
    tables = [path for path in read if path.parent.name == "upper"]
    assert tables and all(path.is_relative_to(tmp_path) for path in tables)
    for made in Atlas(tmp_path, shipped=False).cells():
        assert made.lower == cell(made.m, made.d).lower and made.upper <= cell(made.m, made.d).upper + 1e-7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-m 5 -d 5", "no such cell"),
        ("-m 999", "no such cell"),
        ("-m 9-3", "rising range"),
        ("-d x", "rising range"),
        ("--eps 1/2", "needs -k"),
        ("-m 5 -o x.npz", "one cell"),
        ("-m 5 -d 2 -o x.npy", "both A and B"),
        ("--search -m 5 -d 2 -o x.npz", "afterwards"),
        ("-k 0 --eps 1", "k"),
        ("-k 1 --eps 0", "positive"),
        ("--csv --json", "one of"),
        ("--regenerate", "needs --dir"),
        ("--regenerate --dir new -m 40", "no chosen cell is shipped"),
        ("--regenerate --dir new --time-limit -1", "time limit"),
        ("--search --time-limit 5", "needs --regenerate"),
        ("--seed 1", "need --search"),
        ("--dir absent", "no such folder"),
        ("--search -k 1 --eps 1", "takes no -k"),
        ("--search -m 5-999999999", "m ≤ 256"),
        ("--search -m 200 -d 100", "m·d ≤ 4096"),
        ("--search -m 5 -d 7", "no chosen cell"),
        ("--search -m 5 --rounds 0", "rounds"),
        ("--search -m 5 --jobs 9999", "limit"),
        ("--search -m 33 -d 3 --dir file/below", "cannot write"),
    ],
)
def test_bad_input_is_one_line(arguments, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(["atlas", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and message in err and err.count("\n") == 1
