"""Audits many files at once. They may cite each other, and each is checked alone on whichever core is free."""

import gc
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from stat import S_ISDIR

from . import audit
from .audit import ARCHIVE, Auditor, allowance, archived, claim_id, claim_path, is_shipped, pinned, shipped
from .errors import COLLECT_AFTER, BadInput, Invalid, require
from .proof import statement
from .reading import Json, items, read
from .verdict import Verdict

PARALLEL_FROM, CHUNK, MOST_CORES = 100, 8, 8  # certificates; certificates to a task; processes


@dataclass(frozen=True)
class Source:
    """Where a certificate is: in a file, or under a hash in an archive."""

    path: Path
    key: str | None = None

    def __str__(self) -> str:
        return str(self.path) if self.key is None else f"{self.path}#{self.key[:16]}"


def certificate_files(path: Path) -> list[Path]:
    try:
        if not S_ISDIR(path.stat().st_mode):
            return [path]
        found = [p for pattern in ("*.json", "*.json.gz") for p in path.rglob(pattern) if not p.is_dir()]
    except (OSError, RecursionError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', 'the folders nest too deep').lower()}") from None
    if files := sorted(p for p in found if p.name not in ("manifest.json", "index.json")):
        return files
    raise BadInput(f"{path}: the folder holds no certificates (.json or .json.gz)")


class Batch(Auditor):
    def __init__(self, files: Sequence[Path]) -> None:
        super().__init__(self.certificate)
        self.files, self.archive = files, cache(lambda path: archived(read(path)))
        self.ahead: dict[Source, Verdict | str] = {}  # those checked alone so far, or why they fail

    @cached_property
    def sources(self) -> list[Source]:
        def inside(path: Path) -> list[Source]:
            with suppress(Invalid):  # as a single certificate, it will fail with its reason
                if path.name == ARCHIVE:
                    return [Source(path, digest) for digest in self.archive(path)]
            return [Source(path)]

        return [source for path in self.files for source in inside(path)]

    def read(self, source: Source) -> Json:
        return read(source.path) if source.key is None else self.archive(source.path)[source.key]

    @cached_property
    def offered(self) -> dict[str, Source]:
        """By hash, the first source that states it. One that only cites it again comes last."""
        found: list[tuple[bool, str, Source]] = []
        for source in self.sources:
            with suppress(Invalid, MemoryError), allowance():
                digest = statement(certificate := self.read(source)).digest
                found.append((["cite", digest] in items(certificate.get("steps")), digest, source))
        return {digest: source for _, digest, source in reversed(sorted(found, key=lambda row: row[0]))}

    def certificate(self, digest: str) -> Json:
        if is_shipped(digest):
            return shipped(digest)
        lacking = f"it cites {digest[:16]!a}, which is not among the shipped statements or the files given"
        require(digest in self.offered, lacking)
        return self.read(self.offered[digest])

    def found_alone(self, digest: str) -> Verdict:
        if not is_shipped(digest):
            return self.source_alone(self.offered[digest])
        name = claim_id(digest)
        return self.source_alone(
            Source(claim_path(name)) if name else Source(audit.SHIPPED / ARCHIVE, digest)
        )

    def attempt(self, source: Source) -> Verdict | str:
        """A verdict leaves its formula behind: a term belongs to one process, and may be large."""
        try:
            return replace(self.alone(self.read(source)), statement=None)
        except (Invalid, MemoryError) as error:
            return str(error) or "out of memory"

    def source_alone(self, source: Source) -> Verdict:
        if (place := _place(source)) not in self.ahead:
            self.ahead[place] = self.attempt(source)
        if isinstance(verdict := self.ahead[place], str):
            raise Invalid(verdict)
        return verdict

    def verdicts(self) -> Iterator[tuple[Source, Verdict | str]]:
        """Each source with its verdict, or with why it fails."""
        cores = min(os.cpu_count() or 1, MOST_CORES)
        if len(self.sources) >= PARALLEL_FROM and cores > 1:
            pool = ProcessPoolExecutor(cores, initializer=_begin, initargs=(self.files,))
            try:
                alone = pool.map(_attempt, self.sources, chunksize=CHUNK)
                self.ahead.update(zip(map(_place, self.sources), alone, strict=True))
            except BrokenExecutor:
                raise Invalid("a process of the audit was killed, perhaps for lack of memory") from None
            finally:
                pool.shutdown(cancel_futures=True)
        for source in self.sources:
            try:
                verdict, filed = self.source_alone(source), source.key or pinned(source.path)
                where = "it is filed under" if source.key else "the manifest pins"
                require(
                    filed in (None, verdict.digest), f"step last: the statement is not the one that {where}"
                )
                yield source, self.link(verdict)
            except Invalid as error:
                yield source, str(error)


def _place(source: Source) -> Source:
    """The same for every path to one file."""
    return replace(source, path=Path(os.path.realpath(source.path)))


_worker: Batch  # in a process of the pool


def _begin(files: Sequence[Path]) -> None:
    global _worker
    _worker = Batch(files)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and the parent says so
    gc.set_threshold(COLLECT_AFTER)


def _attempt(source: Source) -> Verdict | str:
    return _worker.attempt(source)
