import pickle
import zipfile
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from lrh_proofs import BadInput
from lrh_proofs.recovery.arrays import fractions
from lrh_proofs.recovery.files import containers, read_pair, write_matrices

CLEAN = [[Fraction(1, 10), -2, 3], [4, Fraction(1, 2), 0]]
A, B = np.arange(6.0).reshape(2, 3), np.arange(6.0).reshape(2, 3) / -4


@pytest.fixture
def read(tmp_path):
    def read(content, name="m.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_pair(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "0.1,-2,3\n4,0.5,0",
        "\ufeff0.1; -2; 3\r\n4; .5; 0\r\n",
        "0.1\t-2\t3\r4\t5e-1\t0\r",
        "# by hand\n\n 1/10   −2  +3 # first\n\n4\t1/2 0.\n",
        "0.1,\t-2,\t3,\n4,\t0.5,\t0,\n,,,\n",
        ',"0.1","-2","3"\n,"4","0.5","0"\n',
        "cat,dog,happy\n0.1,-2,3\n4,0.5,0\n",
        ",0,1,2\n0,0.1,-2,3\n1,4,0.5,0\n",
        "\t0\t1\t2\n0\t0.1\t-2\t3\n1\t4\t0.5\t0\n",
        '"","V1","V2","V3"\n"1",0.1,-2,3\n"2",4,0.5,0\n',
        '"V1" "V2" "V3"\n"1" 0.1 -2 3\n"2" 4 0.5 0\n',
        '"V1"\t"V2"\t"V3"\n"1"\t0.1\t-2\t3\n"2"\t4\t0.5\t0\n',
        "     0    1  2\n0  0.1 -2.0  3\n1  4.0  0.5  0\n",
        ",17,204,311\n0,0.1,-2,3\n1,4,0.5,0\n",
        "\ta\tb\tc\n,\t0.1\t-2\t3\n# 1\t4\t0.5\t0\n",
        "x 0.1 -2 3\ny 4 0.5 0\n",
        "sep=;\n0.1;-2;3\n4;0.5;0\n",
        "```csv\n0.1,-2,3\n4,0.5,0\n```\n",
        "A =\n0.1 -2 3\n4 0.5 0\n",
    ],
)
def test_text_as_people_write_it(read, text):
    pair = read(text)
    assert fractions(pair.A).tolist() == CLEAN and pair.B is pair.A


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("0,1,2\n0.1,-2,3\n4,0.5,0", "header"),
        ("0,0.1,-2,3\n1,4,0.5,0", "index"),
        ("id,a,b,c\n1,0.1,-2,3\n2,4,0.5,0", "both"),
    ],
)
def test_numeric_labels_are_asked_about(read, text, labels):
    with pytest.raises(BadInput, match=f"--labels {labels}"):
        read(text)
    pair = read(text, labels=labels)
    assert fractions(pair.A).tolist() == CLEAN and "as labels" in pair.notes[0]


def test_an_empty_column_is_not_dropped_silently(read):
    assert "empty column" in read("5,6,1,\n7,8,1,").notes[0]


def test_a_comment_with_numbers_is_not_dropped_silently(read):
    assert "comment with digits on line 2" in read("1,0,1\n#5,5,5\n0,1,1").notes[0]
    assert "comment with digits on line 1" in read("1,0,1 # was 2\n0,1,1").notes[0]


def test_counting_can_be_data(read):
    assert read("0 1\n1 0", labels="none").A.tolist() == [[0, 1], [1, 0]]
    assert read("1 2 3\n2 5 6").A.shape == (2, 3)


@pytest.mark.parametrize("text", ["B\n5 6\nA:\n3 4\n", "# A\n3,4\n\n# B\n5,6"])
def test_one_text_with_both_matrices(read, text):
    pair = read(text)
    assert (pair.A.tolist(), pair.B.tolist()) == ([[3, 4]], [[5, 6]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,nan\n2,3", "line 1, value 2: 'nan' is NaN"),
        ("nan,nan\n2,3", "NaN"),
        ("1 -inf", "infinity"),
        ("1,2,3\n4,5", "ragged rows: line 2"),
        ("1,,3\n4,5,6", "missing"),
        ("1\t\t3\n\t5\t6", "missing"),
        ("1 (1+2j)", "complex"),
        ("0,5;1,5\n2,5;3,5", "decimal comma"),
        ("0,5\t1,5\n2,5\t3,5", "decimal comma"),
        ("0,5 1,5\n2,5 3,5", "decimal comma"),
        ("My matrix\n1,2,3\n4,5,6", "title"),
        ("[[1, 2],\n [3, 4]]", "bracket"),
        ("1 1/0", "divides by zero"),
        ("1 1e99999", "past the limit"),
        ('"x,1,2\ny,3,4', "never closed"),
        (",0.5,1\n0.5,1,2", "missing"),
        ("1 2x", "not a number"),
        ("3,4\n#DIV/0!,2", "spreadsheet error"),
        (",Unnamed: 0,a,b\n0,0,5,6\n1,1,7,8", "delete one"),
        ("A\n1 2\nB\n1 2\nA\n1 2", "second matrix A"),
        ("1 2\nA\n1 2\nB\n1 2", "stands before"),
        ("5 2\n3 4\n5 6", "--features rows"),
        ("# nothing\n", "no numbers"),
        ("", "empty"),
        ("1," + "2" * 200_000, "line 1"),
        ("1,2".encode("utf-16"), "not UTF-8"),
        (pickle.dumps(A), "pickle"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text_names_its_cause(read, content, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        read(content)
    assert "m.csv" in str(caught.value) and "\n" not in str(caught.value)


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, np.float32, np.float64])
@pytest.mark.parametrize(
    "tensors",
    [
        {"A": A, "B": B},
        {"W_dec": A.T, "W_enc": B, "b_enc": B[0]},
        {"W_dec": A.T, "encoder.weight": B.T},
        {"decoder.weight": A, "encoder.weight": B.T},
    ],
)
def test_layouts(tmp_path, tensors, dtype):
    save_file({n: np.ascontiguousarray(x, dtype) for n, x in tensors.items()}, tmp_path / "sae.safetensors")
    np.savez_compressed(tmp_path / "sae.npz", **tensors)
    for name in ("sae.safetensors", "sae.npz"):
        pair = read_pair(tmp_path / name)
        assert np.array_equal(pair.A, A) and np.array_equal(pair.B, B)
        assert pair.autoencoder == ("A" not in tensors)


def test_a_second_file_replaces_the_probes(tmp_path):
    np.savez(tmp_path / "sae.npz", W_dec=A.T, W_enc=A)
    np.save(tmp_path / "B.npy", B.T.astype(">f8"))
    assert np.array_equal(read_pair(tmp_path / "sae.npz", tmp_path / "B.npy", "rows").B, B)


@pytest.mark.parametrize("suffix", [".npy", ".npz", ".safetensors", ".csv", ".tsv", ".txt"])
def test_written_matrices_come_back_exactly(tmp_path, suffix):
    matrix = np.array([[0, 1, 2], [1, 0.1, -5e-324]])
    write_matrices(tmp_path / f"m{suffix}", {"A": matrix})
    assert (fractions(read_pair(tmp_path / f"m{suffix}").A) == fractions(matrix)).all()


@pytest.mark.parametrize("suffix", [".npy", ".npz", ".safetensors"])
def test_every_truncation_is_named(tmp_path, read, suffix):
    write_matrices(tmp_path / f"whole{suffix}", {"A": A})
    content = (tmp_path / f"whole{suffix}").read_bytes()
    for length in range(1, len(content), 3):
        with pytest.raises(BadInput, match="truncated"):
            read(content[:length], f"cut{suffix}")


def test_other_bad_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(containers, "TEXT_BYTES", 3)
    np.save("objects.npy", np.array([[Fraction(1)]]))
    np.savez("objects.npz", A=np.array([[Fraction(1)]]))
    np.save("complex.npy", A * 1j)
    np.savez("unnamed.npz", A, B)
    np.savez("twice.npz", A=A, W_dec=A.T)
    np.savez("encoder.npz", W_enc=A)
    save_file({"A": A.astype(ml_dtypes.float8_e4m3fn)}, "eight.safetensors")
    (tmp_path / "long.txt").write_text("1 2 3")
    for name, member in {"sae.pt": "sae/data.pkl", "book.xlsx": "[Content_Types].xml"}.items():
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr(member, "")
    causes = {
        "objects.npy": "pickle",
        "objects.npz": "pickle",
        "sae.pt": "pickle",
        "complex.npy": "complex",
        "unnamed.npz": "--a-tensor",
        "twice.npz": "could be A",
        "encoder.npz": "only W_enc",
        "eight.safetensors": "16 bits",
        "book.xlsx": "spreadsheet",
        "long.txt": "limited to",
        "absent.npy": "No such file",
        ".": "directory",
    }
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=cause):
            read_pair(name)
