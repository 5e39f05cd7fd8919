import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from lrh_proofs.capacity.bounds import features
from lrh_proofs.cli.main import main


@pytest.fixture
def lrh(capsys):
    def run(line):
        code = main(["bounds", *line.split()])
        return code, *capsys.readouterr()

    return run


def test_json_for_each_question(lrh):
    answer = json.loads(lrh("-m 1e6 -k 10 --eps 0.25 --json")[1])
    assert (answer["m"], answer["k"], answer["eps"]) == (10**6, 10, "1/4")
    assert (answer["d"]["lower"], answer["d"]["upper"]) == (1519, 3661)
    assert (answer["paper"]["lower"], answer["paper"]["upper"]) == (869, 88420)
    assert answer["d"]["upper_by"]["claim"] == "prime-code"
    assert json.loads(lrh("-d 3661 -k 10 --eps 1/4 --json")[1])["m"]["lower"] == 61**4
    assert json.loads(lrh("-m 24576 -d 768 --eps 1/2 --json")[1])["k"]["upper"] == 14


def test_a_cited_code_comes_with_the_proved_bracket(lrh):
    assert "no cited code" not in lrh("-m 1e6 -k 10 --eps 1/4")[1]
    out = lrh("-m 1e9 -k 10 --eps 1/4")[1]
    assert "4,281 ≤ d ≤ 6,481" in out and "With no cited code: 4,281 ≤ d ≤ 6,643" in out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("-m 1e9 -k 10 --eps 1/4", ["at least 4281 neurons", "some 6643 ×"]),
        ("-d 4096 -k 16 --eps 1/4", ["some 4096 × 13168", "AT MOST"]),
        ("-m 24576 -d 768 --eps 1/2", ["at k = 12", "AT MOST 14 of"]),
    ],
)
def test_a_certificate_proves_the_certified_bracket(lrh, line, words, tmp_path, capsys):
    path = tmp_path / "proof.json"
    answer = json.loads(lrh(f"{line} --json --certificate {path}")[1])
    assert answer["certified"] == {end: answer["proved"][end] for end in ("lower", "upper")}
    assert main(["audit", str(path)]) == 0
    said = capsys.readouterr().out
    assert said.startswith("proved ") and all(word in said for word in words)
    assert set(map(str, answer["certified"].values())) <= set(re.findall(r"\d+", said))


@pytest.mark.parametrize(
    "line", ["-d 1e9 -k 2 --eps 1/2", "-m 1e100 -k 1 --eps 0.4999", "-m 1e60 -k 1e12 --eps 1/2"]
)
def test_a_certificate_past_the_checkers_limits_is_refused(lrh, line, tmp_path):
    code, out, err = lrh(f"{line} --certificate {tmp_path / 'proof.json'}")
    assert (code, out) == (2, "") and "no certificate" in err and not list(tmp_path.iterdir())


def test_no_limit_is_told_apart_from_no_bound(lrh):
    unlimited = json.loads(lrh("-d 2 -k 2 --eps 1 --json")[1])["m"]
    assert (unlimited["lower"], unlimited["upper"], unlimited["unlimited"]) == (None, None, True)
    vast = json.loads(lrh("-d 1e9 -k 2 --eps 1/2 --json")[1])["m"]
    assert (vast["lower"], vast["upper"], vast["unlimited"]) == ("1e20000", None, False)
    assert "m has no limit" in lrh("-d 2 -k 2 --eps 1")[1]
    assert "m ≥ 1e20000" in lrh("-d 1e9 -k 2 --eps 1/2")[1]


def test_long_numbers_are_rounded_outward(lrh):
    exact = features(50000, 2, "1/2")
    printed = json.loads(lrh("-d 50000 -k 2 --eps 1/2 --json")[1])["m"]
    assert printed["lower"] == exact.lower
    assert 1 <= Fraction(printed["upper"]) / exact.upper < 1 + Fraction(1, 10**18)


def test_text(lrh):
    code, out, _ = lrh("-m 1e6 -k 10 --eps 1/4")
    assert code == 0
    assert "1,519 ≤ d ≤ 3,661" in out
    assert "869 ≤ d ≤ 88,420" in out
    assert "d = 99\n" in lrh("-m 100 -k 49 --eps 1/2")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-m 10 --eps 1", "two or all"),
        ("-m 0 -k 2 --eps 1", "m must be a whole number, at least 1"),
        ("-m 10 -k 2.5 --eps 1", "k must be a whole number"),
        ("-m 10 -d -1 --eps 1", "d must be a whole number, at least 0"),
        ("-m ten -k 2 --eps 1", "m must be a number"),
        ("-m 10 -k 2 --eps 0", "eps must be positive"),
        ("-m 10 -k 2 --eps 1/0", "eps must be a number"),
        ("-m 10 -k 2 --eps nan", "eps must be a number"),
        ("-m 10 -k 2 --eps 1,250", "eps must be a number"),
        ("-m 1e301 -k 2 --eps 1", "past the limit"),
        ("-m 1e999999999 -k 2 --eps 1", "past the limit"),
        ("-m 9^999999999 -k 2 --eps 1", "past the limit"),
        ("-m 10 -k 2 --eps 1e-999999999", "past the limit"),
    ],
)
def test_bad_input_gets_one_line(lrh, line, message):
    code, out, err = lrh(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_the_command_loads_neither_sympy_nor_numpy():
    script = (
        "import sys; from lrh_proofs.cli.main import main; main('bounds -m 20 -k 2 --eps 0.5'.split());"
        "sys.exit(len({'sympy', 'numpy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
