"""Storing matrices with no rounding, in the format of the file's suffix."""

import io
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path

import numpy as np

from ...checker.errors import BadInput
from ...storage import write_whole
from ..arrays import Array, fractions, rounded

SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": " "}


def holds_fractions(path: Path, count: int = 1) -> bool:
    """Whether any rational can be stored there. Refuses a format that cannot hold `count` matrices."""
    suffixes = [".npy"] * (count == 1) + [".npz", ".safetensors", *SEPARATORS]
    if path.suffix.lower() not in suffixes:
        to_hold = " to hold both A and B" * (count > 1)
        raise BadInput(f"{path} must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}{to_hold}")
    return path.suffix.lower() in SEPARATORS


def text_rows(matrix: Array, labels: str | None) -> Iterator[list[str]]:
    """Whole numbers get a point, so that none looks like a label."""
    header, index = labels in ("header", "both"), labels in ("index", "both")
    if header:
        yield ["index"] * index + list(map(str, range(matrix.shape[1])))
    exact = (map(Decimal, row) for row in matrix.tolist()) if matrix.dtype.kind == "f" else fractions(matrix)
    for number, row in enumerate(exact):
        yield [str(number)] * index + [x + ".0" * x.lstrip("-").isdigit() for x in map(str, row)]


def binary(matrix: Array, path: Path) -> Array:
    if matrix.dtype != object:
        return np.ascontiguousarray(matrix)
    floats = np.ascontiguousarray(rounded(matrix))
    if not (floats.astype(object) == matrix).all():
        raise BadInput(f"{path} would round these entries; choose .csv, .tsv or .txt")
    return floats


def write_matrices(
    path: str | Path, matrices: Mapping[str, Array], labels: str | None = None, force: bool = False
) -> None:
    """A text gets the `labels` that it will be read with, and titles if it holds more than one matrix."""
    path = Path(path)
    buffer, suffix = io.BytesIO(), path.suffix.lower()
    if holds_fractions(path, len(matrices)):
        for name, matrix in matrices.items():
            rows = [[f"# {name}"]] * (len(matrices) > 1) + list(text_rows(matrix, labels))
            buffer.write("".join(SEPARATORS[suffix].join(row) + "\n" for row in rows).encode())
    else:
        tensors = {name: binary(matrix, path) for name, matrix in matrices.items()}
        if suffix == ".safetensors":
            from safetensors.numpy import save

            buffer.write(save(tensors))
        elif suffix == ".npz":
            np.savez(buffer, allow_pickle=False, **tensors)
        else:
            np.save(buffer, next(iter(tensors.values())), allow_pickle=False)
    write_whole(path, buffer.getvalue(), force)
