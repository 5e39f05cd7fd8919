"""Runs independent jobs on local processes or on a Dask cluster, and outlives a killed worker."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from ...checker.errors import BadInput, LrhError

Name = TypeVar("Name")
Result = TypeVar("Result")
Jobs = Mapping[Name, tuple[object, ...]]  # the arguments of each job, by its name
PATIENCE = 5  # seconds to wait for a scheduler
RESTARTS = 3  # in a row, with no job finished between them


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, however it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def on_cores(
    function: Callable[..., Result], jobs: Jobs[Name], cores: int | None
) -> Iterator[tuple[Name, Result]]:
    """(name, result) of each job as it finishes."""
    if cores == 1 or len(jobs) == 1:
        yield from ((name, function(*arguments)) for name, arguments in jobs.items())
        return
    left, failures = dict(jobs), 0
    while left:
        pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _follow_parent)
        others = set(multiprocessing.active_children())
        try:
            names = {pool.submit(function, *arguments): name for name, arguments in left.items()}
            for future in as_completed(names):
                if not isinstance(future.exception(), BrokenProcessPool):
                    yield names[future], future.result()
                    del left[names[future]]
                    failures = 0
        except BrokenProcessPool:
            pass  # a worker died before every job was handed in
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            pool.shutdown(cancel_futures=True)
        if (failures := failures + 1) > RESTARTS:
            raise LrhError("the search's workers keep dying, perhaps for lack of memory; try fewer --jobs")


def on_cluster(
    function: Callable[..., Result], jobs: Jobs[Name], address: str
) -> Iterator[tuple[Name, Result]]:
    """The same on a Dask cluster, whose scheduler reruns the jobs of a lost worker."""
    try:
        import distributed
    except ImportError:
        raise BadInput("--scheduler needs Dask: in the checkout, pip install '.[cluster]'") from None
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address!r}: {error}") from None
    with client:
        names = {client.submit(function, *arguments, pure=False): name for name, arguments in jobs.items()}
        for future in distributed.as_completed(names, loop=client.loop):  # type: ignore[no-untyped-call]
            try:
                result = future.result()
            except Exception as error:  # Dask passes on whatever went wrong on the other machine
                reason = f"{type(error).__name__}: {error}".splitlines()[0]
                raise LrhError(f"the cluster failed on {names[future]}: {reason}") from None
            yield names[future], result


def on_workers(
    function: Callable[..., Result], jobs: Jobs[Name], cores: int | None, scheduler: str | None
) -> Iterator[tuple[Name, Result]]:
    return on_cluster(function, jobs, scheduler) if scheduler else on_cores(function, jobs, cores)
