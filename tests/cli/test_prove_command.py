"""`lrh prove`, and the text that it reads."""

import json
import random
from fractions import Fraction

import pytest

from lrh_proofs.algebra.text import parse
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.terms import number, replace, variable
from lrh_proofs.cli.main import main


def run(capsys, *arguments):
    code = main(["prove", *map(str, arguments)])
    return code, *capsys.readouterr()


def test_a_proof_is_printed_saved_and_audits(capsys, tmp_path):
    code, out, _ = run(capsys, "x + 1/x >= 2", "--given", "x > 0", "--certificate", tmp_path / "a.json")
    assert code == 0 and out.startswith("proved: x > 0 → x + 1/x ≥ 2\n")
    assert main(["audit", str(tmp_path / "a.json")]) == 0


def test_a_refutation_and_no_verdict_exit_with_1(capsys, tmp_path):
    code, out, _ = run(capsys, "x + 1/x >= 2", "--json")
    assert code == 1 and json.loads(out)["counterexample"] == {"x": "-1"}
    code, out, _ = run(capsys, "sqrt(x) >= 0", "--time-limit", 1, "--certificate", tmp_path / "a.json")
    assert code == 1 and out.startswith("undecided") and not list(tmp_path.iterdir())


def test_a_users_file_is_not_replaced(capsys, tmp_path):
    (tmp_path / "mine").write_text("mine")
    assert run(capsys, "x^2 >= 0", "--certificate", tmp_path / "mine")[0] == 2
    assert (tmp_path / "mine").read_text() == "mine"


@pytest.mark.parametrize(
    "arguments",
    [
        ["e^x ≥ 1 + x"],
        ["0.1 + 0.2 = 0.3"],
        ["lambda^2 >= 0"],
        ["x*y <= 1", "--given", "0 <= x <= 1", "--given", "y <= 1 and not y < 0"],
        ["log(x, 2) <= x", "--given", "x > 0", "--using", "log-bounds"],
        ["sum(j for j in range(1, n + 1)) = n*(n + 1)/2", "--given", "nat(n)"],
        ["norm(u - t*v, d)^2 >= 0", "--given", "nat(d)"],
    ],
)
def test_ways_of_writing(capsys, arguments):
    assert run(capsys, *arguments)[0] == 0


def test_nothing_is_simplified_away(capsys):
    assert run(capsys, "x/x = 1", "--time-limit", 1)[1].startswith("undecided: x/x = 1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "cannot read"),
        ("2x >= 0", "every * in place"),
        ("x >= ", "cannot read"),
        ("x + 1", "must be a relation"),
        ("(x > 0) + 1 > 0", "not a well-formed formula"),
        ("sin(x) <= 1", "no function sin"),
        ("exp(x, y) > 0", "cannot take 2 arguments"),
        ("x < pi", "pi is not supported"),
        ("x > 1e999999", "exponent below 1000"),
        ("x > 0x10", "not a decimal number"),
        ("x.real > 0", "not part of a formula"),
        ("x > 'a'", "not part of a formula"),
        ("x > 0 & y > 0", "not part of a formula"),
        ("sum(j for j in x) > 0", "write a range"),
        ("norm(exp(u), d) >= 0", "takes vectors"),
        ("u[j] > u", "both"),
        ("x" + "+x" * 1000 + "> 0", "at most 2,000 characters"),
        ("-" * 1500 + "x > 0", "nested too deeply"),
        ("x\0 > 0", "cannot read"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_malformed_text_gets_one_line(capsys, text, words):
    code, out, err = run(capsys, "--", text)
    assert (code, out, err.count("\n")) == (2, "", 1) and words in err


def test_text_is_never_run(capsys, tmp_path):
    for text in f"open('{tmp_path}/made', 'w') > 0", f"__import__('os').mkdir('{tmp_path}/made') > 0":
        assert run(capsys, text)[0] == 2
    assert not list(tmp_path.iterdir())


def test_a_huge_number_is_not_worked_out(capsys):
    assert run(capsys, "9^9^9^9 < x^2", "--time-limit", 1)[0] in (1, 2)


def random_text(rng, depth):
    if not depth:
        return rng.choice(["x", "y", "F(2)", "F(3)"])
    a, b = (random_text(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [f"{a} + {b}", f"{a} - {b}", f"{a}*{b}", f"{a}/({b})", f"-{a}", f"({a})**2", f"max({a}, {b})"]
    )


@pytest.mark.parametrize("seed", range(40))
def test_text_has_the_value_that_python_gives_it(seed):
    text, values = random_text(random.Random(seed), 4), {"x": Fraction(5, 7), "y": Fraction(-11, 13)}
    term = to_term(parse(text.replace("F", "")))
    assert evaluate(replace(term, {variable(v): number(x) for v, x in values.items()})) == eval(
        text, {"F": Fraction}, values
    )
