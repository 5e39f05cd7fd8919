"""`lrh audit` is the checker's own command, spread over the cores."""

import argparse
import gc
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

from ..checker import command
from ..checker.batch import Batch, Source
from ..checker.errors import COLLECT_AFTER, Invalid
from ..checker.verdict import Verdict
from . import audit_matrices

PARALLEL_FROM = 100  # certificates
CHUNK = 8  # certificates that a process takes at a time
MOST_PROCESSES = 8
_worker: Batch  # in a process of the pool


class ParallelBatch(Batch):
    """Checking a certificate alone needs no other's verdict, so none is checked twice. Linking stays here."""

    def verdicts(self) -> Iterator[tuple[Source, Verdict | str]]:
        processes = min(os.cpu_count() or 1, MOST_PROCESSES)
        if len(self.sources) >= PARALLEL_FROM and processes > 1:
            from concurrent.futures import ProcessPoolExecutor  # slow to import, and one file needs none

            pool = ProcessPoolExecutor(processes, initializer=_begin, initargs=(self.files,))
            try:
                attempts = pool.map(_attempt, self.sources, chunksize=CHUNK)
                self.attempts.update(zip(map(Source.place, self.sources), attempts, strict=True))
            except BrokenExecutor:
                raise Invalid("a process of the audit was killed, perhaps for lack of memory") from None
            finally:
                pool.shutdown(cancel_futures=True)
        return super().verdicts()


def _begin(files: Sequence[Path]) -> None:
    global _worker
    _worker = Batch(files)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and the parent says so
    gc.set_threshold(COLLECT_AFTER)


def _attempt(source: Source) -> Verdict | str:
    return _worker.attempt(source)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    command.add_arguments(parser)
    audit_matrices.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return audit_matrices.run(args, ParallelBatch)
