"""Verdicts against the checker, and their matrices against `worst_case`."""

import json
import random
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from lrh_proofs import BadInput, decide, worst_case
from lrh_proofs.capacity.atlas import cell
from lrh_proofs.capacity.bounds import best_error, features, neurons
from lrh_proofs.capacity.bounds.derive import Deriver
from lrh_proofs.capacity.decision import narrowed, search
from lrh_proofs.checker.audit import check
from lrh_proofs.checker.terms import make
from lrh_proofs.cli.main import main
from lrh_proofs.prover.derivation import certificate

FOREVER = float("inf")


def confirm(answer):
    goal = Deriver(answer.k, answer.eps).achievable(answer.d, answer.m)
    assert check(answer.certificate()).statement is (goal if answer else make("not", goal))
    if answer and 0 < answer.d and answer.m <= 200:
        A, B = answer.matrices()
        assert A.shape == (answer.d, answer.m) and worst_case(A, B, answer.k, answer.eps).holds


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ((28, 7, 2, "1/2"), "impossible"),
        ((28, 7, 2, "0.5001"), "possible"),
        ((3, 2, 1, Fraction(1, 3) + Fraction(1, 10**30)), "possible"),  # no float is near enough
        ((33, 10, 2, "1/2"), "possible"),
        ((40, 10, 2, "1/2"), "possible"),
        ((40, 8, 2, "1/2"), "impossible"),
        ((100, 11, 2, "1/2"), "impossible"),
        ((40, 2, 1, "0.4993"), "possible"),
        ((40, 2, 1, "0.4992"), "impossible"),
        ((600, 3, 2, "1/2"), "impossible"),
        ((5, 0, 1, 1), "impossible"),
        ((5, 0, 1, 2), "possible"),
        ((5, 9, 7, "1/100"), "possible"),
        ((5, 4, 7, 1), "impossible"),
        ((90, 2, 2, 1), "possible"),
        ((10**6, 1000, 10, "1/4"), "impossible"),
        ((10**6, 4000, 10, "1/4"), "possible"),
        ((61**4 + 1, 3662, 10, "1/4"), "possible"),
    ],
    ids=str,
)
def test_a_verdict_has_its_evidence(question, verdict):
    answer = decide(*question, FOREVER)
    assert answer.verdict == verdict and len(repr(answer).splitlines()) == 2
    confirm(answer)


def test_a_verdict_that_the_checker_cannot_evaluate_has_no_certificate(monkeypatch):
    monkeypatch.setattr("lrh_proofs.checker.limits.WORK", 10**6)
    with pytest.raises(BadInput, match="no certificate"):
        decide(10**30, 10**29, 10**6, "1/4").certificate()


def test_random_verdicts_have_their_evidence():
    rng = random.Random(0)
    for _ in range(40):
        m, k, eps = rng.randint(1, 60), rng.randint(1, 4), Fraction(rng.randint(1, 20), 20)
        answer = decide(m, rng.randint(1, m), k, eps, 0)
        if answer.verdict != "open":
            confirm(answer)


def test_open_is_no_verdict():
    inside = cell(20, 8)
    for question in (
        (20, 8, 1, (inside.lower + inside.upper) / 2),
        (400, 20, 2, "1/2"),
        (10**6, 3600, 10, "1/4"),
    ):
        answer = decide(*question, 0)
        assert answer.verdict == "open" and answer.neurons.lower <= answer.d < answer.neurons.upper
        for use in (bool, type(answer).matrices, type(answer).certificate):
            with pytest.raises(BadInput, match="open"):
                use(answer)


def test_lines_that_only_tie_are_not_accepted():
    lines = np.array([[1, 0], [0.5, 0.75**0.5], [-0.5, 0.75**0.5]])
    assert search.tied_matrix(lines, Fraction(1, 3)) is None
    assert search.tied_matrix(lines, Fraction(1, 3) + Fraction(1, 10**12)) is not None


def test_the_search_narrows_both_sides(monkeypatch):
    attempts = search.attempts
    monkeypatch.setattr(
        search, "attempts", lambda *given: (A for A, _ in zip(attempts(*given), range(3), strict=False))
    )
    answer = narrowed(64, 2, "1/2", FOREVER)
    assert 10 <= answer.neurons.lower <= answer.d == answer.neurons.upper <= 12 < neurons(64, 2, "1/2").upper
    confirm(answer)


@pytest.mark.parametrize(
    ("k", "eps"), [(2, "1/2"), (3, "1/2"), (2, "1/4"), (1, "0.4"), (1, "0.3"), (9, "1/2")]
)
def test_one_more_neuron_holds_one_more_feature(k, eps):
    counts = [features(d, k, eps).lower for d in range(300)]
    assert all(more > fewer for fewer, more in pairwise(counts))
    assert all(counts[2 * d] >= 2 * counts[d] for d in range(32))


def test_there_is_no_jump_past_the_atlas():
    assert neurons(33, 2, "1/2").upper <= neurons(32, 2, "1/2").upper + 1 == 10


def test_a_sum_is_derived_from_its_parts():
    derive = Deriver(2, Fraction(1, 4))
    for m in (33, 40, 50, 82):
        side = neurons(m, 2, "1/4").above
        verdict = check(certificate(derive.construction(side, side.value, m)))
        assert (
            side.parts
            and verdict.statement is derive.achievable(side.value, m)
            and verdict.status == side.status
        )


def test_the_best_error_of_a_shape():
    assert best_error(5, 9, 3) == (0, 0) and best_error(5, 0) == best_error(99, 3, 50) == (1, 1)
    assert best_error(12, 4, 2) == cell(12, 4).best_error(2)
    for m, d in ((33, 9), (40, 39), (100, 30), (24576, 768)):
        lower, upper = best_error(m, d)
        assert neurons(m, 1, upper).upper <= d < neurons(m, 1, lower).lower


@pytest.fixture
def lrh(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command):
        code, printed = main(command.split()), capsys.readouterr()
        return code, json.loads(printed.out) if "--json" in command else printed.out + printed.err

    return run


@pytest.mark.parametrize("name", ["pair.npz", "pair.safetensors", "pair.csv"])
@pytest.mark.parametrize("shape", ["-m 12 -d 6", "-m 40 -d 11", "-m 3 -d 5", "-m 4 -d 4"])
def test_the_command_hands_over_what_verify_reads(lrh, shape, name):
    code, found = lrh(f"bounds {shape} -k 2 --eps 1/2 -o {name} --certificate c.json --time-limit inf --json")
    assert (code, found["verdict"], found["output"]) == (0, "possible", name)
    code, checked = lrh(f"verify {name} -k 2 --eps 1/2 --json")
    assert (code, checked["m"], checked["d"]) == (0, found["m"], found["d"]) and lrh("audit c.json")[0] == 0


def test_the_command_writes_only_what_the_verdict_has(lrh, tmp_path):
    said = lrh("bounds -m 400 -d 20 -k 2 --eps 1/2 -o p.npz --certificate c.json --time-limit 0")[1]
    assert said.startswith("open") and "≤ d ≤" in said and not list(tmp_path.iterdir())
    said = lrh("bounds -m 28 -d 7 -k 2 --eps 1/2 -o p.npz --certificate c.json")[1]
    assert "Did not write p.npz" in said and [p.name for p in tmp_path.iterdir()] == ["c.json"]
    assert lrh("bounds -m 40 -k 2 --eps 1/2 --search --time-limit 0 --json")[1]["d"]["upper"] <= 16


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-m 9 -k 2 --eps 1/2 -o p.npz", "need all of"),
        ("-m 9 -d 2 --eps 1/2 --search", "needs -m and -k"),
        ("-m 501 -k 2 --eps 1/2 --search", "m ≤ 500"),
        ("-m 9 -d 6 -k 2 --eps 1/2 -o p.npy", "both A and B"),
        ("-m 9 -d 6 -k 2 --eps 1/2 --time-limit nan", "time limit"),
        ("-m 9 -d 6 -k 2 --eps 1/2 --seed -1", "seed"),
        ("-m 1e5 -d 300 -k 1 --eps 1/2 -o p.npz", "handed over up to"),
        ("-m 3 -d 2 -k 1 --eps 0.33333333333333333333334 -o p.npz", "would round"),
    ],
)
def test_bad_input_gets_one_line(lrh, tmp_path, arguments, cause):
    code, said = lrh(f"bounds {arguments}")
    assert code == 2 and cause in said and said.count("\n") == 1 and not list(tmp_path.iterdir())
