"""The formats: from a path to named tensors, each loaded when it is asked for."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from tokenize import TokenError
from typing import Any

import numpy as np

from ...checker.errors import BadInput
from ..arrays import Array
from .text import parse_text

TEXT_BYTES = 2**27
PIPE_BYTES = 2**30
WEIGHTS = ("sae_weights.safetensors", "sae.safetensors", "params.safetensors", "params.npz")
PICKLE = "it is a pickle, which can run code and is never loaded; export the tensors to .safetensors or .npz"


@dataclass(frozen=True)
class Container:
    path: Path
    tensors: list[str]  # a bare matrix has the name ""
    load: Callable[[str], Array]
    labels: dict[str, dict[str, list[str]]] | None = None  # of a text: by tensor, then by axis
    notes: list[str] = field(default_factory=list)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Whatever goes wrong with a file becomes one line that names it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path}: it is not UTF-8 text, .npy, .npz or .safetensors; save it as one") from None
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror or error}") from None
    except (
        ValueError,
        EOFError,
        RuntimeError,
        SyntaxError,
        TokenError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        cause = PICKLE if "object" in str(error).lower() else f"it is truncated or damaged ({error})"
        raise BadInput(f"{path}: {' '.join(cause.split())}") from None


def weights_in(folder: Path) -> Path:
    found = [folder / name for name in WEIGHTS if (folder / name).exists()]
    if len(found) != 1:
        raise BadInput(f"a directory must hold exactly one of {', '.join(WEIGHTS)}; name the file")
    return found[0]


def spooled(pipe: Path, stack: ExitStack) -> Path:
    """A pipe can be read only once, so it is copied to a file."""
    copy = Path(stack.enter_context(TemporaryDirectory()), "pipe")
    with pipe.open("rb") as source, copy.open("wb") as target:
        while block := source.read(2**20):
            target.write(block)
            if target.tell() > PIPE_BYTES:
                raise BadInput(f"a pipe is limited to {PIPE_BYTES // 2**20:,} MB; name a file")
    return copy


def safetensors_in(path: Path) -> tuple[list[str], Callable[[str], Array]]:
    import ml_dtypes  # noqa: F401  (it teaches numpy bfloat16)
    from safetensors import SafetensorError, safe_open

    try:
        opened: Any = safe_open(path, framework="numpy")  # its methods have no annotations
    except SafetensorError as error:
        raise ValueError(error) from None

    def tensor(name: str) -> Array:
        if (kind := opened.get_slice(name).get_dtype()).startswith(("F8_", "F6_", "F4")):
            raise BadInput(f"{name} has type {kind}; save it with 16 bits or more")
        return np.asarray(opened.get_tensor(name))

    return list(opened.keys()), cache(tensor)


def open_container(path: Path, labels: str | None, stack: ExitStack) -> Container:
    """The tensors can be loaded until `stack` is closed."""
    if path.is_dir():
        path = weights_in(path)
    source, suffix = path if path.is_file() else spooled(path, stack), path.suffix.lower()
    file = stack.enter_context(source.open("rb"))
    start = file.read(9)
    file.seek(0)
    if not start:
        raise BadInput("it is empty")
    if suffix == ".safetensors" or start[5:] == b"\0\0\0{":
        return Container(path, *safetensors_in(source))
    if start.startswith(b"\x93NUMPY"):
        array = np.load(source, mmap_mode="r")
        if array.offset + array.nbytes < os.path.getsize(source):
            raise BadInput("it holds more after its first array; save each in a file of its own, or use .npz")
        return Container(path, [""], lambda _: array)
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        archive = np.load(file)
        if any(name.endswith(".pkl") for name in archive.files):
            raise BadInput(PICKLE)
        if "[Content_Types].xml" in archive.files or "mimetype" in archive.files:
            raise BadInput("it is a spreadsheet; save it as CSV")
        return Container(path, archive.files, cache(lambda name: np.asarray(archive[name])))
    if start.startswith(b"\x80") or suffix in (".pt", ".pth", ".pkl", ".ckpt"):
        raise BadInput(PICKLE)
    if suffix in (".npy", ".npz"):
        raise ValueError("it does not begin as a numpy file does")
    if os.path.getsize(source) > TEXT_BYTES:
        raise BadInput(f"text is limited to {TEXT_BYTES // 2**20} MB; save the matrix as .npy")
    notes: list[str] = []
    tables = parse_text(source.read_text(encoding="utf-8-sig"), labels, notes)
    names = {name: table.names for name, table in tables.items()}
    return Container(path, list(tables), lambda name: tables[name].entries, names, notes)
