"""Writing files: whole or not at all, and never over a file of the user's.

A name or a format cannot tell who wrote a file. So each write leaves a receipt in the user's state folder: a
hash of the writer and the content, under a hash of the path. A file is replaced only if it matches.
"""

import errno
import gzip
import hashlib
import json
import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from .checker.errors import BadInput

Json = dict[str, Any]  # a document that the project builds, or has had checked; the checker assumes no types
LONGEST_NAME = 255  # bytes, on every common file system
_writer = ContextVar("writer", default=("Python", False))


@contextmanager
def writing_as(command: str, force: bool) -> Iterator[None]:
    """Files written inside are this command's own. With `force` it may replace any."""
    token = _writer.set((command, force))
    try:
        yield
    finally:
        _writer.reset(token)


def require_free(
    outputs: Iterable[str | Path], inputs: Iterable[str | Path] = (), force: bool = False
) -> None:
    """Refuse now whatever `write_whole` would refuse after the work. Not even force replaces an input."""
    taken = set(map(os.path.realpath, inputs))
    for path in map(Path, outputs):
        with _explained(path):
            if os.path.realpath(path) in taken:
                raise BadInput(f"cannot write {path}: it is already an input or an output of this command")
            taken.add(os.path.realpath(path))
            _require_free(path, force)


def require_free_folder(folder: Path) -> None:
    """For output whose names are not known yet: the folder is new, empty, or as this writer left it."""
    with _explained(folder):
        files = [path for path in folder.rglob("*") if path.is_file()]
        written = [path for path in files if _receipt(path).exists()]
        if files and not written and not _writer.get()[1]:
            raise BadInput(f"{folder} holds other files; name a new or an empty folder, or pass --force")
    require_free(written or [folder / ".lrh"])


def write_whole(path: str | Path, content: bytes, force: bool = False) -> None:
    """Write a file at a path that the user chose."""
    path = Path(path)
    require_free([path], force=force)
    renew(path, content)
    with suppress(OSError):  # with no receipt, the next write asks for force
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(_seal(hashlib.sha256(content).digest()))


def renew(path: Path, content: bytes) -> None:
    """Write with no questions asked: for the project's own data. Follows links, and keeps the mode."""
    with _explained(path):
        if _is_stream(path):
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".lrh-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def copy_folder(source: Path, target: Path) -> None:
    """Write every file of `source` under `target`, or refuse before the first."""
    files = {target / path.relative_to(source): path for path in sorted(source.rglob("*")) if path.is_file()}
    require_free(files)
    for copy, original in files.items():
        write_whole(copy, original.read_bytes())


def certificate_bytes(path: str | Path, certificate: Mapping[str, object]) -> bytes:
    """JSON, compressed if the name ends in `.gz`. Equal content gives equal bytes."""
    content = json.dumps(certificate, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"
    return gzip.compress(content, mtime=0) if str(path).endswith(".gz") else content


def save_certificate(path: str | Path, certificate: Mapping[str, object], force: bool = False) -> None:
    write_whole(path, certificate_bytes(path, certificate), force)


def renew_certificate(path: Path, certificate: Mapping[str, object]) -> None:
    renew(path, certificate_bytes(path, certificate))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


def _require_free(path: Path, force: bool) -> None:
    if any(len(os.fsencode(part)) > LONGEST_NAME for part in path.parts):
        raise OSError(errno.ENAMETOOLONG, os.strerror(errno.ENAMETOOLONG))
    if _is_stream(path):
        return
    if path.is_dir():
        raise BadInput(f"cannot write {path}: it is a folder")
    folder = next(parent for parent in Path(os.path.realpath(path)).parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInput(f"cannot write {path}: {folder} is not a folder that you can write to")
    try:
        status = path.stat()
    except FileNotFoundError:
        return
    writer, forced = _writer.get()
    if force or forced:
        return
    if not status.st_mode & stat.S_IWUSR:
        cause = "it is read-only"
    elif status.st_size and not _is_own(path):  # an empty file, as from mktemp, holds nothing to lose
        cause = f"it exists, and is not known to be as {writer} left it"
    else:
        return
    option = "force=True" if writer == "Python" else "--force"
    raise BadInput(f"will not replace {path}: {cause}; choose another name, or pass {option}")


def _is_stream(path: Path) -> bool:
    """A pipe or a device such as /dev/null is written to, and never replaced."""
    return path.is_fifo() or path.is_char_device()


def _is_own(path: Path) -> bool:
    try:
        receipt = _receipt(path).read_bytes()
        with path.open("rb") as file:
            return receipt == _seal(hashlib.file_digest(file, "sha256").digest())
    except OSError:
        return False


def _receipt(path: Path) -> Path:
    from platformdirs import user_state_path  # `lrh audit` writes nothing, and starts without it

    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    return user_state_path("lrh-proofs", appauthor=False) / "receipts" / name


def _seal(digest: bytes) -> bytes:
    return hashlib.sha256(_writer.get()[0].encode() + digest).hexdigest().encode()
