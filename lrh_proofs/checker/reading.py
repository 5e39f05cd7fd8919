"""Reads a file as JSON. Nothing in it has a type until `typed` has checked it."""

import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from . import limits
from .errors import Invalid, require

Json = Mapping[str, object]  # an object as `json` parses it
T = TypeVar("T")


def read(path: Path) -> Json:
    try:
        require(path.is_file(), "reading: it is missing, or is not an ordinary file")
        with path.open("rb") as file:
            content = file.read(limits.BYTES + 1)
        limits.within(len(content), limits.BYTES, "the file is past {} bytes")
        if path.suffix == ".gz":  # `gzip` would read millions of empty members, one by one
            stream = zlib.decompressobj(wbits=31)
            content = stream.decompress(content, limits.BYTES + 1)
            limits.within(len(content), limits.BYTES, "the file unpacks past {} bytes")
            require(stream.eof and not stream.unused_data, "reading: not one whole gzip stream")
        limits.within(sum(map(content.count, b"[{,:")), limits.ITEMS, "the file has more than {} items")
        parsed = json.loads(content)
    except (OSError, ValueError, RecursionError, zlib.error) as error:
        raise Invalid(f"reading: not a whole JSON file ({error})") from None
    require(type(parsed) is dict, "reading: not a certificate")
    return fields(parsed)


def typed(value: object, kind: type[T]) -> T:
    """The type must be just this one: `true` is no integer."""
    if type(value) is not kind:
        raise Invalid(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


def items(value: object) -> list[object]:
    return typed(value, list)


def fields(value: object) -> Json:
    return typed(value, dict)


def at(earlier: Sequence[T], position: object) -> T:
    if not 0 <= (index := typed(position, int)) < len(earlier):
        raise Invalid("a reference is not to an earlier entry")
    return earlier[index]
