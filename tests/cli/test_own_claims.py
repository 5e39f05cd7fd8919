"""`lrh check FILE.py` and `lrh find`."""

import json
import sys

import pytest

from lrh_proofs.cli.main import main

HEAD = "from sympy.abc import x\nfrom lrh_proofs.algebra import assumed, theorem\n"


def claim(id, shows, body="pass"):
    return f"@theorem({id!r}, 'A title', shows={shows})\ndef {id}(p):\n    {body}\n"


@pytest.fixture
def lrh(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments, **files):
        for name, source in files.items():
            (tmp_path / f"{name}.py").write_text(source)
        return main(list(arguments)), *capsys.readouterr()

    return run


def test_a_file_is_checked_with_the_lemmas_that_it_imports(lrh):
    files = {
        "own_lemmas": HEAD + claim("one", "x**6 > -201"),
        "mine": HEAD
        + "from own_lemmas import one\nprint('hi')\n"
        + claim("two", "x**6 > -202", "p.use('a', one)"),
    }
    code, out, _ = lrh("check", "own_lemmas.py", "mine.py", "--json", **files)
    rows = [(row["id"], row["status"], row["uses"]) for row in json.loads(out)["claims"]]
    assert (code, rows) == (0, [("one", "proved", []), ("two", "proved", ["one"])])


def test_each_claim_gets_its_own_verdict(lrh):
    source = HEAD + claim("false", "x > 0") + claim("slip", "x**2 > -203", "p.hav('a', x > 0)")
    source += claim("trusting", "x > 7", "p.use('a', assumed('argued', 'a hunch', x > 7))")
    code, out, err = lrh("check", "mine.py", mine=source)
    assert code == 1 and "3 checked: 2 failed, 1 argued" in out and "(argued: a hunch) ∀x: x > 7" in out
    assert err.startswith("FAILED false: ") and "FAILED slip: mine.py, line 8: AttributeError" in err


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("\n1 / 0", "fails on import: mine.py, line 2: ZeroDivisionError"),
        ("def f(:", "fails on import: SyntaxError"),
        ("import no_such_module", "line 1: ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        ("raise ValueError('two\\nlines')", "two lines"),
        ("x = 1", "defines no claim"),
        (HEAD + claim("one", "x**2 > -1") + claim("one", "x**2 > -2"), "two claims called one"),
    ],
)
def test_a_file_that_cannot_be_checked_gets_one_line(source, reason, lrh):
    code, out, err = lrh("check", "mine.py", mine=source)
    assert (code, out, err.count("\n")) == (2, "", 1) and reason in err


def test_a_missing_file_and_writing_are_refused(lrh):
    assert lrh("check", "absent.py")[::2] == (2, "lrh: absent.py: there is no such file\n")
    assert "--write is for the shipped claims" in lrh("check", "--write", "mine.py", mine="")[2]


def test_find(lrh):
    def found(*words):
        return json.loads(lrh("find", *words, "--json")[1])["claims"]

    assert found("Proposition", "11")[0]["id"] == "prop-4.3"
    assert found("CAUCHY–Schwarz")[0]["id"] == "cauchy-schwarz"
    assert "turan-theorem" in [match["id"] for match in found("Turán")]
    both = found("incoherent", "sqrt")
    assert both and all("√" in match["statement"] or "sqrt" in match["id"] for match in both)
    assert lrh("find", "(.*[") == (0, "no claim has all those words\n", "")
    assert lrh("find", " ")[0] == 2
