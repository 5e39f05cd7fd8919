"""Reads certificates, resolves their citations against the shipped ones, and checks them."""

import json
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from . import graphs, limits
from .errors import Invalid, require
from .proof import check_proof, typed
from .terms import shift
from .verdict import Verdict

Json = dict[str, Any]  # an object as `json` parses it
FORMAT = 1
ARCHIVE = "retired.json.gz"
_package = Path(__file__).parent.parent
# A wheel carries the certificates inside the package, and a checkout beside it.
SHIPPED = (_package if (_package / "certificates").is_dir() else _package.parent) / "certificates"


def read(path: Path) -> Any:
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
        return json.loads(content)
    except (OSError, ValueError, RecursionError, zlib.error) as error:
        raise Invalid(f"reading: not a whole JSON file ({error})") from None


@cache
def manifest() -> dict[str, dict[str, Any]]:
    """For each claim id, the hash of its statement. It only says where to look: see `resolve`."""
    path = SHIPPED / "manifest.json"
    entries: dict[str, dict[str, Any]] = read(path) if path.exists() else {}
    whole = type(entries) is dict and all(type(e) is dict and "hash" in e for e in entries.values())
    require(whole, "the manifest is damaged")
    return entries


def archived(content: object) -> dict[str, Json] | None:
    """If a file's content is an archive, its certificates by the hashes of their statements."""
    match content:
        case {"format": 1, "kind": "archive", "certificates": dict(certificates)}:
            return certificates
    return None


@cache
def archive() -> dict[str, Json]:
    """The released statements that are no longer claims. Like the manifest, it only says where to look."""
    certificates = archived(read(SHIPPED / ARCHIVE)) if (SHIPPED / ARCHIVE).exists() else {}
    if certificates is None:
        raise Invalid("the archive is damaged")
    return certificates


def claim_id(digest: str) -> str | None:
    return next((name for name, entry in manifest().items() if entry["hash"] == digest), None)


def claim_path(name: str) -> Path:
    return SHIPPED / "claims" / f"{name}.json"


def shipped(digest: str) -> Any:
    if name := claim_id(digest):
        return read(claim_path(name))
    require(digest in archive(), f"it cites {digest[:16]!a}, which is not among the shipped statements")
    return archive()[digest]


class Auditor:
    """Checks certificates, and each that they cite only once."""

    def __init__(self, find: Callable[[str], Any] = shipped) -> None:
        self.find = find
        self.cited: dict[str, Verdict | str] = {}

    def check(self, certificate: Any) -> Verdict:
        require(type(certificate) is dict and "format" in certificate, "reading: not a certificate")
        version, kind = typed(certificate["format"], int), typed(certificate.get("kind"), str)
        require(version <= FORMAT, f"reading: its format is newer than version {FORMAT}; upgrade lrh-proofs")
        require(
            version == FORMAT and (kind == "proof" or kind in graphs.KINDS), "reading: unknown format or kind"
        )
        before = limits.allow(limits.WORK)
        try:
            return (
                check_proof(certificate, self.resolve) if kind == "proof" else graphs.KINDS[kind](certificate)
            )
        except RecursionError:
            raise Invalid("reading: it is nested past the limit") from None
        finally:
            limits.allow(before)
            shift.cache_clear()  # it would keep one file's terms in memory for the next

    def resolve(self, digest: str) -> Verdict:
        if digest not in self.cited:
            self.cited[digest] = "the citations run in a circle"
            try:
                found = self.check(self.find(digest))
                require(found.digest == digest, "it proves another statement")
                self.cited[digest] = found
            except Invalid as error:
                self.cited[digest] = f"cited {claim_id(digest) or 'statement'} fails: {error}"
            except BaseException:  # an interrupted check must not pass for a circle next time
                del self.cited[digest]
                raise
        verdict = self.cited[digest]
        if isinstance(verdict, str):
            raise Invalid(verdict)
        return verdict

    def check_file(self, path: Path) -> Verdict:
        """A certificate among the shipped claims must also prove the statement pinned for its name."""
        if path.stem not in manifest() or path.resolve() != claim_path(path.stem).resolve():
            return self.check(read(path))
        digest = manifest()[path.stem]["hash"]
        require(claim_id(digest) == path.stem, "the manifest pins its statement twice")
        verdict = self.cited.get(digest)
        verdict = verdict if isinstance(verdict, Verdict) else self.check(read(path))
        require(verdict.digest == digest, "step last: the statement is not the one that the manifest pins")
        self.cited[digest] = verdict
        return verdict

    def check_archived(self, digest: str, certificate: Json) -> Verdict:
        """An archive's certificate must prove the statement that it is filed under."""
        cited = claim_id(digest) is None and archive().get(digest) == certificate  # so check it only once
        verdict = self.resolve(digest) if cited else self.check(certificate)
        require(verdict.digest == digest, "step last: the statement is not the one that it is filed under")
        return verdict


_auditor = Auditor()


def check(certificate: Any) -> Verdict:
    """The verdict on a certificate, or `Invalid` with the step and the reason."""
    return _auditor.check(certificate)


def audit_file(path: str | Path) -> Verdict:
    return _auditor.check_file(Path(path))
