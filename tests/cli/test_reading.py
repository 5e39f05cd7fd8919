"""Files that a reader could be tempted to guess at. Each verdict is compared with plain numpy."""

import csv
import json
import os
import threading
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from lrh_proofs.cli.main import main
from lrh_proofs.recovery.files import containers, read_pair

RNG = np.random.default_rng(0)
A, B = RNG.normal(size=(2, 4, 9))
D, M = np.zeros(4), np.zeros(9)
SAE = {"W_dec": A.T, "W_enc": B, "b_dec": D, "b_enc": M}


@pytest.fixture
def lrh(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command):
        code, printed = main(command.split()), capsys.readouterr()
        assert code != 2 or printed.err.count("\n") == 1
        return code, json.loads(
            printed.out
        ) if "--json" in command and code != 2 else printed.out + printed.err

    return run


def save(name, tensors, **config):
    Path(name).parent.mkdir(exist_ok=True)
    save_file({key: np.ascontiguousarray(x) for key, x in tensors.items()}, name)
    if config:
        Path(name).with_name("cfg.json").write_text(json.dumps(config))


@pytest.fixture
def reads(lrh):
    def reads(arguments, A, B):
        code, found = lrh(f"verify {arguments} -k 2 --json")
        assert code == 0, found
        error = np.sort(abs(B.T @ A - np.eye(A.shape[1])))[:, -2:].sum(axis=1).max()
        assert (found["d"], found["m"]) == A.shape
        assert float(Fraction(found["error"]["upper"])) == pytest.approx(error)
        return found

    return reads


@pytest.fixture
def stops(lrh):
    def stops(arguments, *causes):
        code, said = lrh(f"verify {arguments} -k 1")
        assert code == 2 and all(cause in said for cause in causes), said

    return stops


def test_the_biases_tell_a_turned_layout(reads, stops):
    save("turned.safetensors", SAE | {"W_dec": A, "W_enc": B.T})
    assert reads("turned.safetensors", A, B)["read"]["A"] == {"tensor": "W_dec", "features": "columns"}
    save("bare.safetensors", {"W_dec": A, "W_enc": B.T})
    stops("bare.safetensors", "--a-features")
    reads("bare.safetensors --a-features columns", A, B)
    reads("bare.safetensors --features columns", A, B)
    save("odd.safetensors", SAE | {"b_enc": np.zeros(7)})
    stops("odd.safetensors", "b_enc is 7")


def test_a_square_autoencoder_is_asked_about_unless_its_library_is_known(reads, stops):
    S, T = A[:, :4], B[:, :4]
    save("sae/sae_weights.safetensors", {"W_dec": S.T, "W_enc": T})
    stops("sae", "square", "--a-features")
    reads("sae --a-features rows --b-features columns", S, T)
    Path("sae/cfg.json").write_text('{"d_in": 4, "d_sae": 4}')
    reads("sae", S, T)


def test_scalings_are_folded_in(reads):
    r, norms = RNG.normal(size=9), np.linalg.norm(A, axis=0)
    save("gated.safetensors", SAE | {"r_mag": r, "b_gate": M, "b_mag": M})
    assert "exp(r_mag)" in str(reads("gated.safetensors", A, B * np.exp(r))["notes"])
    reads("gated.safetensors --a-tensor W_dec --b-tensor W_enc", A, B * np.exp(r))
    save("tuned.safetensors", SAE | {"finetuning_scaling_factor": r})
    reads("tuned.safetensors", A * r, B)
    save("sae/sae_weights.safetensors", SAE, architecture="topk", d_sae=9, rescale_acts_by_decoder_norm=True)
    for name in ("sae", "sae/sae_weights.safetensors", "sae sae"):
        reads(name, A / norms, B * norms)
    os.remove("sae/cfg.json")
    assert "no cfg.json" in str(reads("sae", A, B)["notes"])


@pytest.mark.parametrize(
    ("tensors", "config", "cause"),
    [
        ({"affine_skip_connection": np.eye(4)}, {}, "different spaces"),
        ({"W_skip": np.eye(4)}, {}, "different spaces"),
        ({}, {"transcode": True}, "different spaces"),
        ({}, {"architecture": "jumprelu_transcoder"}, "different spaces"),
        ({}, {"hf_hook_point_in": "mlp.in", "hf_hook_point_out": "mlp.out"}, "different spaces"),
        ({}, {"architecture": "matching_pursuit"}, "matching_pursuit"),
        ({"gain": M}, {}, "gain, of unknown meaning"),
        ({"W": A}, {}, "could be A"),
    ],
)
def test_what_is_not_understood_stops_the_command(reads, stops, tensors, config, cause):
    save("sae.safetensors", SAE | tensors, **config)
    stops("sae.safetensors", cause, "--a-tensor")
    assert "did not use" in str(reads("sae.safetensors --a-tensor W_dec", A, A)["notes"])


def test_companions_must_fit(stops):
    save("a/sae.safetensors", SAE, d_sae=10)
    stops("a", "d_sae in cfg.json is 10")
    Path("a/cfg.json").write_text("[")
    stops("a", "not a JSON object")
    save("b/sae.safetensors", SAE | {"b_enc": A})
    stops("b", "should be a vector")
    save("c/sae.safetensors", SAE | {"r_mag": M + 1e9})
    stops("c", "exp(r_mag)", "infinity")
    save("d/sae.safetensors", {"W_enc": B}, rescale_acts_by_decoder_norm=True)
    stops("c/sae.safetensors d", "no decoder")


def test_not_even_force_replaces_the_weights_in_a_folder(lrh):
    save("sae/sae.safetensors", SAE)
    assert "already an input" in lrh("probes sae -o sae/sae.safetensors --force")[1]


def test_a_toy_models_bias_is_not_its_probes(reads, stops):
    for name, W, b in (("columns", A, M), ("rows", A.T, M), ("tall", A, M[:, None])):
        np.savez(name, W=W, b=b)
        reads(f"{name}.npz", A, A)
    np.savez("layer", W=A, b=D)
    stops("layer.npz", "--features")


def test_any_model_needs_no_export(lrh, reads, stops):
    save("model.safetensors", {"mlp.up.weight": B.T, "mlp.down.weight": A, "mlp.up.bias": M, "embed": A.T})
    stops("model.safetensors", "mlp.down.weight", "--a-tensor")
    stops("model.safetensors --a-tensor mlp.down", "no such tensor", "mlp.down.weight")
    both = "model.safetensors --a-tensor mlp.down.weight --b-tensor mlp.up.weight"
    reads(both, A, B)
    reads(f"{both} --a-features columns --b-features rows", A, B)
    stops(f"{both} --features columns", "mismatched shapes", "--b-features")
    reads("model.safetensors --a-tensor embed --features rows", A, A)
    assert "rows of B = mlp.up.weight" in lrh(f"verify {both} -k 1")[1].splitlines()[0]


def test_no_option_is_ignored(lrh, reads, stops):
    np.savez("rows.npz", A=A.T)
    reads("rows.npz --features rows", A, A)
    assert lrh("probes rows.npz --features rows --json")[1]["m"] == 9
    assert "fewer features than dimensions" in lrh("probes rows.npz")[1]
    save("sae.safetensors", SAE)
    stops("sae.safetensors --features columns", "no effect")
    stops("rows.npz --labels header", "--labels is for text")
    stops("rows.npz --b-features rows", "there is no B")


def test_the_first_line_says_which_axis(lrh):
    np.save("wide.npy", RNG.normal(size=(6, 64)))
    first = lrh("verify wide.npy -k 2 --eps 1/4")[1].splitlines()[0]
    assert "columns" in first and "--features rows" in first


def test_a_row_may_start_with_a_hash(lrh):
    Path("t.csv").write_text(",n0,n1,n2\nthe,1.0,0.0,0.0\nC#,0.0,1.0,0.0\n#include,1.0,0.0,0.0\ndog,0,0,1\n")
    code, found = lrh("verify t.csv --features rows -k 2 --eps 1/4 --json")
    assert (code, found["error"]["lower"], found["names"]) == (1, "1", ["the", "C#", "#include", "dog"])
    assert "'#include'" in lrh("verify t.csv --features rows -k 2")[1]


@pytest.mark.parametrize(
    ("text", "options", "labels", "shape"),
    [
        ("feature,n0,n1\n17,1.0,0.0\n204,0.0,1.0\n311,0.5,0.5", "--features rows", "both", (2, 3)),
        ("311,1,0\n17,0,1\n204,1,1", "--features rows", "index", (2, 3)),
        ("0.0,0.5\n1.0,0.25\n2.0,0.5\n3.0,0.75", "--features rows", "index", (1, 4)),
        ("1,2,3,4\n1,0.5,0,0.3\n0,0.5,1,0.7", "", "header", (2, 4)),
        ("1,2,3,4\n1,0,1,1\n0,1,1,-1", "", "header", (2, 4)),
        ("the,1990,cat\n1,0.5,0\n0,0.5,1", "", "header", (2, 3)),
        ("the,1,0.5,0\n1990,0,0.5,1", "", "index", (2, 3)),
        ("# decoder\n1 0 1 0 1\n0 1 1 1 0\n# encoder\n1 0 0 1 1\n0 1 1 0 0", "", "none", (4, 5)),
    ],
)
def test_what_may_be_labels_is_asked_about(lrh, stops, text, options, labels, shape):
    Path("t.csv").write_text(text)
    stops(f"t.csv {options}", "--labels", labels)
    found = lrh(f"probes t.csv {options} --labels {labels} --json")[1]
    assert (found["d"], found["m"]) == shape


def test_octave_text_holds_both_matrices(reads, stops):
    def block(name, matrix):
        rows = "\n".join(" " + " ".join(map(str, row)) for row in matrix)
        return f"# name: {name}\n# type: matrix\n# rows: 4\n# columns: 9\n{rows}\n\n\n"

    text = "# Created by Octave 9.2.0\n" + block("A", A) + block("B", B)
    Path("two.txt").write_text(text)
    reads("two.txt", A, B)
    for old, new, cause in (("matrix", "sparse matrix", "sparse"), ("rows: 4", "rows: 5", "declares 5 rows")):
        Path("two.txt").write_text(text.replace(old, new))
        stops("two.txt", cause)


def test_names_stay_text(lrh):
    names = ["=SUM(A1)", "<b>x</b>", " the", "C#", "1990", "a;b, c", '"', "\n", "\x1b[2J"]
    with open("named.csv", "w", newline="") as file:
        csv.writer(file).writerows([["", *names], *([n, *row] for n, row in enumerate(A.tolist()))])
    with open("turned.csv", "w", newline="") as file:
        csv.writer(file).writerows([["", *range(4)], *zip(names, *A.tolist(), strict=True)])
    for arguments in ("named.csv", "turned.csv --features rows"):
        found = lrh(f"verify {arguments} -k 1 --json --per-feature out.csv")[1]
        assert (found["m"], found["d"], found["names"]) == (9, 4, names)
        assert "\x1b" not in lrh(f"verify {arguments} -k 9 --threshold")[1]
    with open("out.csv", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["'=SUM(A1)", *names[1:]]


def test_features_in_another_order_are_refused(stops):
    Path("A.csv").write_text("x,y,z\n1,0,1\n0,1,1")
    Path("B.csv").write_text("y,x,z\n0.0,1,1\n1,0,1")
    stops("A.csv B.csv", "different orders")


@pytest.mark.parametrize("name", ["B.npy", "B.npz", "B.safetensors", "B.csv", "B.txt"])
@pytest.mark.parametrize(
    "given", ["A.npy --features rows", "A.npy --features columns", "A.csv --features rows --labels both"]
)
def test_probes_read_back_under_the_same_options(lrh, stops, given, name):
    square = np.triu(A[:, :4], 1) + np.eye(4)
    np.save("A.npy", square)
    np.savetxt("A.csv", np.c_[10:14, square], delimiter=",", header="id,a,b,c,d", comments="")
    stops("A.npy", "square and not symmetric")
    path, options = given.split(" ", 1)
    assert lrh(f"probes {given} -o {name}")[0] == 0
    assert lrh(f"verify {path} {name} {options} -k 1 --eps 1e-9")[0] == 0


@pytest.mark.parametrize("name", ["big.txt", "big.npy", "big.npz", "big.safetensors"])
def test_a_pipe_is_read_whole(lrh, stops, monkeypatch, name):
    big = RNG.normal(size=(20, 50))
    (
        np.savetxt("big.txt", big),
        np.save("big", big),
        np.savez("big", A=big),
        save("big.safetensors", {"A": big}),
    )
    os.mkfifo("pipe")

    def feed():
        threading.Thread(target=Path("pipe").write_bytes, args=[Path(name).read_bytes()], daemon=True).start()

    feed()
    assert np.array_equal(read_pair("pipe").A.astype(float), big)
    monkeypatch.setattr(containers, "PIPE_BYTES", 100)
    feed()
    stops("pipe", "a pipe is limited")


def test_a_second_array_in_one_npy_is_not_dropped(stops):
    with open("two.npy", "wb") as file:
        np.save(file, A), np.save(file, B)
    stops("two.npy", "more after its first array")


def test_matrices_are_not_blamed_for_an_eps_that_nobody_gave(lrh):
    np.save("A.npy", A)
    assert "at fault" not in lrh("verify A.npy -k 1")[1]
    assert "The matrices are at fault" in lrh("verify A.npy -k 1 --eps 1/2")[1]
