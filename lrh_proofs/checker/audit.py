"""Finds the certificates that a certificate cites, and checks them all.

A certificate is first checked alone, with the statements that it cites taken on trust. Then it is linked:
each of those is proved in the same way, and passes on its facts and assumptions.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NotRequired, TypedDict, cast

from . import graphs, limits
from .errors import Invalid, require, within_part
from .proof import CIRCLE, check_proof, statement
from .reading import Json as Json
from .reading import fields, typed
from .reading import read as read
from .terms import Term
from .verdict import Verdict

FORMAT, NEWEST = 1, 2  # a proof needs the second version only to carry lemmas
ARCHIVE = "retired.json.gz"
_package = Path(__file__).parent.parent
# A wheel carries the certificates inside the package, and a checkout beside it.
SHIPPED = (_package if (_package / "certificates").is_dir() else _package.parent) / "certificates"


class Pin(TypedDict):
    """What the manifest says of a claim. The checker reads only the hash."""

    hash: str
    title: str
    module: str
    status: str
    uses: list[str]
    facts: list[str]
    equations: NotRequired[dict[str, str]]  # the paper's numbers, each with the number of its step


@cache
def manifest() -> dict[str, Pin]:
    """For each claim id, the hash of its statement. It only says where to look: see `resolve`."""
    path = SHIPPED / "manifest.json"
    with within_part("the manifest is damaged"):
        entries = read(path) if path.exists() else {}
        for entry in entries.values():
            typed(fields(entry).get("hash"), str)
    return cast(dict[str, Pin], entries)


def archived(content: Json) -> dict[str, Json]:
    """An archive's certificates, by the hashes of their statements."""
    with within_part("the archive is damaged"):
        require((content.get("format"), content.get("kind")) == (1, "archive"), "unknown format or kind")
        return {digest: fields(one) for digest, one in fields(content.get("certificates")).items()}


@cache
def archive() -> dict[str, Json]:
    """The released statements that are no longer claims. Like the manifest, it only says where to look."""
    return archived(read(SHIPPED / ARCHIVE)) if (SHIPPED / ARCHIVE).exists() else {}


def claim_id(digest: str) -> str | None:
    return next((name for name, entry in manifest().items() if entry["hash"] == digest), None)


def claim_path(name: str) -> Path:
    return SHIPPED / "claims" / f"{name}.json"


def shipped(digest: str) -> Json:
    if name := claim_id(digest):
        return read(claim_path(name))
    require(digest in archive(), f"it cites {digest[:16]!a}, which is not among the shipped statements")
    return archive()[digest]


def pinned(path: Path) -> str | None:
    """If a file is a shipped claim's, the hash of the statement that it must prove."""
    if path.stem not in manifest() or path.resolve() != claim_path(path.stem).resolve():
        return None
    digest = manifest()[path.stem]["hash"]
    require(claim_id(digest) == path.stem, "the manifest pins its statement twice")
    return digest


@contextmanager
def allowance() -> Iterator[None]:
    """The work that one certificate may take."""
    before = limits.allow(limits.WORK)
    try:
        yield
    except RecursionError:
        raise Invalid("reading: it is nested past the limit") from None
    finally:
        limits.allow(before)


def _cited(digest: str) -> str:
    return f"cited {claim_id(digest) or 'statement'} fails"


class Auditor:
    """Checks certificates, and each that they cite only once. `find` gives a certificate for a hash."""

    def __init__(self, find: Callable[[str], Json] = shipped) -> None:
        self.find = find
        self.statements: dict[str, Term] = {}
        self.cited: dict[str, Verdict | str] = {}  # or why it fails

    def check(self, certificate: Json) -> Verdict:
        return self.link(self.alone(certificate))

    def alone(self, certificate: Json) -> Verdict:
        require(type(certificate) is dict and "format" in certificate, "reading: not a certificate")
        version, kind = typed(certificate["format"], int), typed(certificate.get("kind"), str)
        require(version <= NEWEST, f"reading: its format is newer than version {NEWEST}; upgrade lrh-proofs")
        known = version >= 1 if kind == "proof" else version == 1 and kind in graphs.KINDS
        require(known, "reading: unknown format or kind")
        with allowance():
            if kind == "proof":
                return check_proof(certificate, self.stated)
            return graphs.KINDS[kind](certificate)

    def stated(self, digest: str) -> Term:
        """The statement with this hash, whether or not it is proved."""
        if digest not in self.statements:
            with within_part(_cited(digest)), allowance():
                found = statement(self.find(digest))
                require(found.digest == digest, "it proves another statement")
            self.statements[digest] = found
        return self.statements[digest]

    def link(self, alone: Verdict) -> Verdict:
        try:
            lemmas = {digest: self.resolve(digest) for digest in sorted(alone.cites)}
        except RecursionError:
            raise Invalid("its citations are nested past the limit") from None
        used = [lemmas[digest] for digest in alone.uses]
        facts = alone.facts.union(*(lemma.facts for lemma in used))
        return replace(alone, facts=facts, assumed=alone.assumed.union(*(lemma.assumed for lemma in used)))

    def found_alone(self, digest: str) -> Verdict:
        return self.alone(self.find(digest))

    def resolve(self, digest: str) -> Verdict:
        """The verdict on the statement with this hash. While it is being linked, to cite it is a circle."""
        if digest not in self.cited:
            self.cited[digest] = CIRCLE
            try:
                found = self.found_alone(digest)
                require(found.digest == digest, "it proves another statement")
                self.cited[digest] = self.link(found)
            except Invalid as error:
                self.cited[digest] = CIRCLE if str(error) == CIRCLE else f"{_cited(digest)}: {error}"
            except BaseException:  # an interrupted check must not pass for a circle next time
                del self.cited[digest]
                raise
        verdict = self.cited[digest]
        if isinstance(verdict, str):
            raise Invalid(verdict)
        return verdict

    def check_file(self, path: Path) -> Verdict:
        """A certificate among the shipped claims must also prove the statement pinned for its name."""
        if (digest := pinned(path)) is None:
            return self.check(read(path))
        verdict = self.cited.get(digest)
        verdict = verdict if isinstance(verdict, Verdict) else self.check(read(path))
        require(verdict.digest == digest, "step last: the statement is not the one that the manifest pins")
        self.cited[digest] = verdict
        return verdict


_auditor = Auditor()


def check(certificate: Json) -> Verdict:
    """The verdict on a certificate, or `Invalid` with the step and the reason."""
    return _auditor.check(certificate)


def audit_file(path: str | Path) -> Verdict:
    return _auditor.check_file(Path(path))
