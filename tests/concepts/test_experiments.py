"""The experiments and the command, on a made-up model whose concepts are planted. No torch is needed."""

import io
import json
import sys
from dataclasses import replace

import numpy as np
import pytest

from lrh_proofs.cli import concepts as command
from lrh_proofs.cli.main import main
from lrh_proofs.concepts import DEFAULT_MODEL, experiments, stored_results
from lrh_proofs.concepts.figures import FIGURES, write_figures
from lrh_proofs.concepts.model import LanguageModel
from lrh_proofs.concepts.pairs import Concept, read_concepts

D = 24
CERTAIN = pytest.approx(1, abs=0.01)  # a random pair may hold a planted word


def planted(name, start, count=10, family=None):
    return Concept(name, family or name, tuple((f"w{start + i}", f"w{start + 10 + i}") for i in range(count)))


@pytest.fixture(autouse=True)
def fewer_random_pairs(monkeypatch):
    monkeypatch.setattr(experiments, "RANDOM_PAIRS", 1000)


@pytest.fixture(scope="module")
def model():
    """Words 10 to 19 are words 0 to 9 moved along one axis, and 30 to 39 are 20 to 29 moved along another."""
    rng = np.random.default_rng(0)
    table = rng.normal(size=(3000, D))
    for axis, start in enumerate((0, 20)):
        table[start + 10 : start + 20] = table[start : start + 10] + 8 * np.eye(D)[axis]
    words = {f"w{i}": i for i in range(len(table))} | {"W0": 0}
    skewed = table @ (np.eye(D) + 1)
    return LanguageModel(
        "planted", None, skewed, np.zeros(3000), words.get, str, lambda x: np.ones((len(x), D))
    )


def test_planted_concepts_are_found_and_random_ones_are_not(model):
    results = experiments.run(model, [planted("a", 0), planted("b", 20)])
    assert [row["auc"] for row in results["concepts"]] == [CERTAIN, CERTAIN]
    assert results["median_pair_cosine"] == 1
    assert results["cosine"]["euclidean"] > 0.9 and results["cosine"]["causal"] < 0.05
    assert results["median_steering_ratio"] > 20
    assert results["controls"]["random_auc"] == pytest.approx(0.5, abs=0.04)
    assert results["controls"]["random_auc_in_sample"] > 0.7


def test_causal_results_do_not_depend_on_the_basis(model):
    concepts = [planted("a", 0), planted("noise", 100)]
    moved = replace(model, unembedding=model.unembedding @ np.random.default_rng(1).normal(size=(D, D)) + 5)
    before, after = (experiments.run(one, concepts) for one in (model, moved))
    assert before["concepts"][1]["projections"] == pytest.approx(
        after["concepts"][1]["projections"], abs=2e-4
    )
    assert before["cosine"]["causal"] == pytest.approx(after["cosine"]["causal"], abs=2e-4)
    assert before["cosine"]["euclidean"] != pytest.approx(after["cosine"]["euclidean"], abs=0.01)


def test_dropped_pairs_are_counted_and_too_few_get_no_score(model):
    lost = (("w0", "two tokens"), ("w0", "W0"), ("W0", "w10"))
    concepts = [
        Concept("four", "x", planted("", 0, 4).pairs + lost),
        planted("five", 20, 5),
        Concept("one word throughout", "y", tuple(("w0", f"w{i}") for i in range(1, 9))),
        Concept("none", "z", lost[:1]),
    ]
    results = experiments.run(model, concepts)
    found = [(row["pairs"], row["dropped"], row["auc"]) for row in results["concepts"]]
    assert found == [(4, 3, None), (5, 0, CERTAIN), (8, 0, None), (0, 1, None)]
    assert results["dropped"] == 4
    assert results["concepts"][0]["dropped_pairs"] == [list(pair) for pair in lost]
    assert results["cosine"] == {"euclidean": None, "causal": None}


def test_steering_never_sees_the_words_it_is_judged_on(model):
    words = dict.fromkeys(word for concept in read_concepts() for pair in concept.pairs for word in pair)
    tokens = {word: 100 + i for i, word in enumerate(words)}
    table = model.unembedding.copy()
    table[tokens["queen"]] = table[tokens["king"]] + 1
    found = experiments.run(replace(model, unembedding=table, token=tokens.get), [planted("a", 0)])[
        "steering"
    ]

    pairs = next(concept.pairs for concept in read_concepts() if concept.name == experiments.GENDER)
    mean = np.mean([table[tokens[b]] - table[tokens[a]] for a, b in pairs if a != "king"], axis=0)
    vector = np.linalg.solve(np.cov(table.T, bias=True), mean)
    assert found["target"] == pytest.approx(0.4 * vector.sum() / np.sqrt(vector @ mean), abs=1e-4)


@pytest.mark.parametrize("count", [10, 2])
def test_command_prints_and_writes(model, monkeypatch, tmp_path, capsys, count):
    monkeypatch.setattr(command, "load", lambda name, revision: model)
    monkeypatch.chdir(tmp_path)
    name = r"$\oops{$ 性別"  # neither TeX nor in the font
    rows = "".join(f"{name},{a},{b}\n" for a, b in planted("", 0, count).pairs)
    (tmp_path / "mine.csv").write_text("concept,from,to\n" + rows, encoding="utf-8")
    assert main(["concepts", "some/model", "--pairs", "mine.csv", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    (row,) = printed["concepts"]
    assert (row["name"], row["pairs"], row["auc"]) == (name, count, CERTAIN if count == 10 else None)
    assert {path.name for path in (tmp_path / "concepts-model-mine").iterdir()} == {*FIGURES, "results.json"}
    assert ("too few" in command.report(printed)) == (count == 2)


def test_the_table_survives_an_ascii_terminal(model, monkeypatch, tmp_path):
    monkeypatch.setattr(command, "load", lambda name, revision: model)
    monkeypatch.setattr(sys, "stdout", terminal := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert main(["concepts", "-o", str(tmp_path)]) == 0
    assert b"Dropped 751 of 751" in terminal.buffer.getvalue()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "'models' extra"), (["--seed", "-1"], "negative"), (["-o", __file__ + "/out"], "not a folder")],
)
def test_command_refuses_in_one_line(monkeypatch, capsys, arguments, message):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert main(["concepts", *arguments]) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and message in err


def test_stored_results_are_of_the_shipped_pairs_and_can_be_drawn(tmp_path):
    results = stored_results()
    assert results["model"] == DEFAULT_MODEL and len(results["revision"]) == 40
    listed = [(row["name"], row["pairs"] + row["dropped"]) for row in results["concepts"]]
    assert listed == [(concept.name, len(concept.pairs)) for concept in read_concepts()]
    assert f"Dropped {results['dropped']} of" in command.report(results)
    write_figures(results, tmp_path)
    assert all((tmp_path / name).stat().st_size > 20_000 for name in FIGURES)
