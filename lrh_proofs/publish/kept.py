"""The claims' pages of the last build, kept in the user's cache folder so that the next need not derive them.

Deriving is deterministic, so they are reused only under a key that covers all that it reads: each file of the
package, the shipped claims, and the versions of Python and of everything installed.
"""

import json
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path

from platformdirs import user_cache_path

from ..checker.audit import SHIPPED
from ..checker.errors import BadInput
from ..storage import renew
from .claim_pages import Written

PACKAGE = Path(__file__).parents[1]


def _path() -> Path:
    return user_cache_path("lrh-proofs", appauthor=False) / "proofs.json"


def key() -> str:
    digest = sha256(
        repr([sys.version, sorted((d.name or "", d.version or "") for d in distributions())]).encode()
    )
    for root in PACKAGE, SHIPPED:
        for path in sorted(root.rglob("*")):
            inside = path.relative_to(root)
            if path.is_file() and "__pycache__" not in inside.parts and inside.parts[0] != "book":
                digest.update(f"{inside}\0{sha256(path.read_bytes()).hexdigest()}".encode())
    return digest.hexdigest()


def recalled(wanted: str) -> dict[str, Written]:
    """Nothing, if the file is missing, damaged or for another key."""
    with suppress(OSError):
        seal, _, content = _path().read_bytes().partition(b"\n")
        if seal == _seal(wanted, content):
            return {id: Written(*fields) for id, fields in json.loads(content).items()}
    return {}


def keep(began: str, claims: dict[str, Written]) -> None:
    """`began` is the key from before they were derived. If a file has changed since, they are not kept."""
    if key() == began:
        content = json.dumps(claims).encode()
        with suppress(BadInput):  # with no cache, the next build derives them again
            renew(_path(), _seal(began, content) + b"\n" + content)


def _seal(key: str, content: bytes) -> bytes:
    return sha256(key.encode() + content).hexdigest().encode()
