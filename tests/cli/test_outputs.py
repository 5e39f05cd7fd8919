"""No command replaces a file that it did not write."""

import os
import shutil
import stat
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from lrh_proofs import BadInput, storage
from lrh_proofs.cli.main import main
from lrh_proofs.graphs.export import export
from lrh_proofs.graphs.turan import turan

# A command, a file that it writes, and the function that does its work.
WRITERS = [
    ("verify A.npy -k 1 --per-feature out.csv", "out.csv", "diagnose"),
    ("verify A.npy -k 1 --certificate out.json", "out.json", "read_files"),
    ("verify A.npy -k 1 --eps 99 --explain --explain-certificate out.json", "out.json", "read_files"),
    ("probes A.npy -o out.safetensors", "out.safetensors", "best_probes"),
    ("probes A.npy --certificate out.json.gz", "out.json.gz", "best_probes"),
    ("turan -n 5 -r 3 --certificate out.json", "out.json", "turan"),
    ("turan -n 5 -r 3 --export .", "plain-r3-n5.lrat", "turan"),
    ("turan -n 5 -r 3 --encoding chain --export .", "link-r3-n4.cnf", "turan"),
]


@pytest.fixture
def lrh(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.save("A.npy", [[1, 0, 2], [0, 1, 2]])
    return lambda command: (main(command.split()), capsys.readouterr().err)


@pytest.mark.parametrize(
    ("command", "name", "work"), [*WRITERS, ("concepts -o .", "probe.png", "load")], ids=str
)
def test_a_users_file_is_refused_before_the_work(lrh, monkeypatch, command, name, work):
    monkeypatch.delattr(import_module(f"lrh_proofs.cli.{command.split()[0]}"), work)
    Path(name).write_text("mine")
    code, said = lrh(command)
    assert code == 2 and said.count("\n") == 1 and name in said and "--force" in said
    assert Path(name).read_text() == "mine" and set(os.listdir()) == {"A.npy", name}


@pytest.mark.parametrize(("command", "name"), [row[:2] for row in WRITERS])
def test_force_replaces_it_and_the_command_may_then_run_again(lrh, command, name):
    Path(name).write_text("mine")
    assert lrh(f"{command} --force")[0] == 0 and Path(name).read_bytes() != b"mine"
    assert lrh(command)[0] == 0
    Path(name).write_bytes(Path(name).read_bytes() + b"my note")
    assert lrh(command)[0] == 2


def test_a_copy_a_read_only_file_and_another_commands_output_are_the_users(lrh):
    assert lrh("probes A.npy -o B.npy")[0] == 0
    shutil.copy("B.npy", "kept.npy")
    assert lrh("probes A.npy -o kept.npy")[0] == lrh("verify --per-feature B.npy A.npy -k 1")[0] == 2
    os.chmod("B.npy", 0o444)
    assert "read-only" in lrh("probes A.npy -o B.npy")[1]


def test_not_even_force_replaces_an_input(lrh):
    os.symlink("A.npy", "link.npy")
    assert "already an input" in lrh("probes A.npy -o link.npy --force")[1]
    assert "already an input or an output" in lrh("probes A.npy -o B.npy --certificate B.npy")[1]


def test_modes_links_and_pipes_are_kept(lrh):
    Path("real.csv").touch(0o600)
    os.symlink("real.csv", "link.csv")
    assert lrh("verify A.npy -k 1 --per-feature link.csv")[0] == 0
    assert Path("link.csv").is_symlink() and stat.S_IMODE(os.stat("real.csv").st_mode) == 0o600
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert lrh("verify A.npy -k 1 --per-feature pipe")[0] == 0 and Path("pipe").is_fifo()
    assert os.read(reader, 9999) == Path("real.csv").read_bytes() != b""
    os.close(reader)


def test_with_nowhere_to_keep_receipts_a_file_counts_as_the_users(lrh, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", os.path.abspath("A.npy"))
    assert [lrh("probes A.npy -o B.npy")[0] for _ in range(2)] == [0, 2]


@pytest.mark.parametrize(
    "command",
    [
        "verify {}.npy -k 1",
        "probes A.npy -o new/{}.npy",
        "turan -n 4 -r 3 --export {}",
        "atlas --dir {}",
        "audit {}",
        "concepts -o {}",
    ],
)
def test_a_name_too_long_gets_one_line(lrh, command):
    code, said = lrh(command.format("x" * 300))
    assert code == 2 and said.count("\n") == 1 and os.listdir() == ["A.npy"]


def test_the_longest_name_can_be_written(lrh):
    assert lrh(f"probes A.npy -o {'x' * 251}.npy")[0] == 0


def test_running_out_of_memory_is_not_a_failed_guarantee(lrh, monkeypatch):
    monkeypatch.setattr("lrh_proofs.cli.verify.diagnose", lambda *_, **__: np.empty(2**60, np.int8))
    code, said = lrh("verify A.npy -k 1 --eps 1/2")
    assert code == 2 and said.startswith("lrh: out of memory") and said.count("\n") == 1


def test_a_search_leaves_a_users_index_alone(lrh):
    Path("index.json").write_text('{"my": "notes"}')
    code, said = lrh("atlas --search -m 33 -d 2 --dir . --jobs 1 --rounds 1")
    assert code == 2 and "--force" in said and Path("index.json").read_text() == '{"my": "notes"}'


def test_python_calls_ask_for_force(lrh):
    result = turan(4, 3)
    for name, write in {
        "mine.json": lambda **force: result.save("mine.json", **force),
        "plain-r3-n4.lrat": lambda **force: export(result.certificate, ".", **force),
    }.items():
        Path(name).write_text("mine")
        with pytest.raises(BadInput, match="force=True"):
            write()
        assert Path(name).read_text() == "mine" and not Path("plain-r3-n4.cnf").exists()
        write(force=True)
        write()
        assert Path(name).read_text() != "mine"


def test_a_folder_is_renewed_unless_a_file_in_it_was_edited(lrh):
    source, site = Path("source"), Path("site")
    source.mkdir()
    (source / "index.html").write_text("built")
    storage.copy_folder(source, site)
    (site / "CNAME").write_text("mine")
    storage.require_free_folder(site)
    (source / "CNAME").write_text("built")
    with pytest.raises(BadInput, match="CNAME"):
        storage.copy_folder(source, site)
    (site / "index.html").write_text("edited")
    with pytest.raises(BadInput, match=r"index\.html"):
        storage.require_free_folder(site)
