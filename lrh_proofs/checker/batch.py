"""Audits several files, which may cite each other."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from os.path import realpath
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from . import audit
from .errors import BadInput, Invalid, require
from .proof import statement
from .reading import Json, items, read
from .verdict import Verdict


class Source(NamedTuple):
    """Where a certificate is: in a file, or under a hash in an archive."""

    path: Path
    key: str | None = None

    def __str__(self) -> str:
        return str(self.path) if self.key is None else f"{self.path}#{self.key[:16]}"

    def place(self) -> tuple[str, str | None]:
        """The same for every path to one file."""
        return realpath(self.path), self.key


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


class Batch(audit.Auditor):
    def __init__(self, files: Sequence[Path]) -> None:
        super().__init__(lambda digest: self.read(self.locate(digest)))
        self.files, self.archive = files, cache(lambda path: audit.archived(read(path)))
        self.attempts: dict[tuple[str, str | None], Verdict | str] = {}  # by place
        self.sources = [source for path in files for source in self.inside(path)]

    def inside(self, path: Path) -> list[Source]:
        with suppress(Invalid, MemoryError):  # as a single certificate, it will fail with its reason
            if path.name == audit.ARCHIVE:
                return [Source(path, digest) for digest in self.archive(path)]
        return [Source(path)]

    def read(self, source: Source) -> Json:
        return read(source.path) if source.key is None else self.archive(source.path)[source.key]

    @cached_property
    def offered(self) -> dict[str, Source]:
        """By hash, the first source that states it and does not merely cite it."""
        found: dict[str, Source] = {}
        for source in self.sources:
            with suppress(Invalid, MemoryError), audit.allowance():
                digest = statement(self.read(source)).digest
                if digest not in found or ["cite", digest] in items(self.read(found[digest]).get("steps")):
                    found[digest] = source
        return found

    def locate(self, digest: str) -> Source:
        if name := audit.claim_id(digest):
            return Source(audit.claim_path(name))
        if digest in audit.archive():
            return Source(audit.SHIPPED / audit.ARCHIVE, digest)
        lacking = f"it cites {digest[:16]!a}, which is not among the shipped statements or the files given"
        require(digest in self.offered, lacking)
        return self.offered[digest]

    def attempt(self, source: Source) -> Verdict | str:
        """The verdict on a source alone, or why it fails. The formula is let go, since it may be large."""
        try:
            return replace(self.alone(self.read(source)), statement=None)
        except (Invalid, MemoryError) as error:
            return str(error) or "out of memory"

    def source_alone(self, source: Source) -> Verdict:
        if (place := source.place()) not in self.attempts:
            self.attempts[place] = self.attempt(source)
        if isinstance(verdict := self.attempts[place], str):
            raise Invalid(verdict)
        return verdict

    def found_alone(self, digest: str) -> Verdict:
        return self.source_alone(self.locate(digest))

    def verdicts(self) -> Iterator[tuple[Source, Verdict | str]]:
        """Each source with its verdict, or with why it fails."""
        for source in self.sources:
            try:
                verdict = self.source_alone(source)
                filed = audit.pinned(source.path) if source.key is None else source.key
                which = "the manifest pins" if source.key is None else "it is filed under"
                require(filed in (None, verdict.digest), f"step last: it is not the statement that {which}")
                yield source, self.link(verdict)
            except Invalid as error:
                yield source, str(error)
