import json
import os
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from distributed import LocalCluster

from lrh_proofs.capacity.atlas import Atlas, cell, table
from lrh_proofs.capacity.atlas.certificates import upper_certificate
from lrh_proofs.capacity.atlas.matrices import from_lines
from lrh_proofs.capacity.atlas.packings_descent import unit_rows
from lrh_proofs.capacity.atlas.search import search
from lrh_proofs.capacity.atlas.workers import on_cluster, on_cores
from lrh_proofs.checker.audit import audit_file
from lrh_proofs.checker.errors import BadInput, LrhError

SHAPES = [(33, d) for d in range(2, 7)]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.json")}


@pytest.fixture(scope="module")
def in_one_process(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlas")
    outcomes = list(search(Atlas(folder), SHAPES, rounds=2, seed=3, cores=1))
    assert [(o.m, o.d, o.before) for o in outcomes] == [(*shape, None) for shape in SHAPES]
    return folder


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(**options, dashboard_address="127.0.0.1:0") as started:
        yield started


def test_new_cells_get_both_sides(in_one_process):
    for m, d in SHAPES:
        new = Atlas(in_one_process).cell(m, d)
        assert cell(32, d).lower <= new.lower <= new.upper < cell(32, d).upper + 0.01


def test_a_poor_certificate_is_replaced_and_a_good_one_kept(tmp_path, monkeypatch):
    record = cell(9, 3).upper
    monkeypatch.setattr(table, "SHIPPED", tmp_path)
    atlas = Atlas()
    atlas.offer(
        "upper", 9, 3, upper_certificate(from_lines(unit_rows(np.random.default_rng(0).random((9, 3)))))
    )
    (outcome,) = search(atlas, [(9, 3)], rounds=8)
    assert outcome.before > outcome.after == Atlas().cell(9, 3).upper == pytest.approx(record, abs=1e-10)
    before = contents(tmp_path)
    (outcome,) = search(atlas, [(9, 3)], rounds=2, seed=1)
    assert outcome.before == outcome.after
    assert contents(tmp_path) == before


def test_a_killed_local_worker_changes_nothing(tmp_path, in_one_process):
    others = psutil.Process().children()
    running = search(Atlas(tmp_path), SHAPES, rounds=2, seed=3, cores=2)
    next(running)
    workers = [p for p in psutil.Process().children() if p not in others and "spawn_main" in str(p.cmdline())]
    workers[0].kill()
    assert len(list(running)) == len(SHAPES) - 1
    assert contents(tmp_path) == contents(in_one_process)


def test_workers_that_keep_dying_end_the_search():
    with pytest.raises(LrhError, match="keep dying"):
        list(on_cores(os._exit, {1: (1,), 2: (1,)}, 2))


def test_a_cluster_gives_the_same_files_though_it_loses_a_worker(tmp_path, in_one_process, cluster):
    running = search(Atlas(tmp_path), SHAPES, rounds=2, seed=3, scheduler=cluster.scheduler_address)
    next(running)
    os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert len(list(running)) == len(SHAPES) - 1
    assert contents(tmp_path) == contents(in_one_process)


def test_a_failure_on_the_cluster_is_one_line(cluster):
    with pytest.raises(LrhError, match="the cluster failed on job: ValueError"):
        list(on_cluster(int, {"job": ("x",)}, cluster.scheduler_address))


def test_a_silent_scheduler_is_bad_input(monkeypatch):
    monkeypatch.setattr("lrh_proofs.capacity.atlas.workers.PATIENCE", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(BadInput, match="no Dask scheduler answers"):
            list(on_cluster(int, {}, f"tcp://127.0.0.1:{ours.getsockname()[1]}"))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match="cluster"):
        list(on_cluster(int, {}, "unused"))


def test_killing_the_search_keeps_finished_cells_and_ends_its_workers(tmp_path):
    command = [sys.executable, "-m", "lrh_proofs", "atlas", "--search", "-m", "33", "--rounds", "4"]
    with subprocess.Popen(
        [*command, "--jobs", "2", "--dir", tmp_path], stderr=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if "α(33, 3)" in line)
        workers = psutil.Process(run.pid).children()
        run.kill()
    assert Atlas(tmp_path).cell(33, 3)
    assert json.loads((tmp_path / "index.json").read_text()) == {}
    assert all(audit_file(path).proves for path in tmp_path.glob("*/*.json"))

    def alive(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 60
    while any(map(alive, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert workers and not any(map(alive, workers))
