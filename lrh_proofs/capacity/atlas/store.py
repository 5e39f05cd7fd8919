"""A folder of atlas certificates, `lower/M-D.json` and `upper/M-D.json`, with a memo of their verdicts.

An entry of `index.json` is sealed with a hash of itself, its certificate and the claims that this cites.
A certificate with no matching entry is audited on the spot, so a stale or damaged index costs only time.
"""

import json
import re
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

from ...checker import audit
from ...checker.errors import Invalid
from ...checker.verdict import Verdict
from ...storage import Json, renew, renew_certificate, require_free
from .statements import bound_in


@dataclass(frozen=True)
class Bound:
    value: Fraction
    status: str
    claims: tuple[str, ...]  # those that the certificate cites
    path: Path


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            found = dict(audit.read(path / "index.json"))
        except Invalid:
            found = None
        # A folder may come from another machine, so its index is known by its content.
        self.is_index = isinstance(found, dict) and all(
            re.fullmatch(r"(lower|upper)/\d+-\d+", name) and isinstance(entry, list)
            for name, entry in found.items()
        )
        self.index: Json = found if found and self.is_index else {}

    def file(self, side: str, m: int, d: int) -> Path:
        return self.path / side / f"{m}-{d}.json"

    def shapes(self, side: str) -> set[tuple[int, int]]:
        names = (
            re.fullmatch(r"([1-9][0-9]*)-([1-9][0-9]*)", p.stem) for p in self.path.glob(f"{side}/*.json")
        )
        return {(int(name[1]), int(name[2])) for name in names if name and int(name[2]) < int(name[1])}

    def bound(self, side: str, m: int, d: int) -> Bound | None:
        path, name = self.file(side, m, d), f"{side}/{m}-{d}"
        try:
            content = path.read_bytes()
            match self.index.get(name):
                case [value, status, [*claims], seal] if seal == _seal(
                    name, (value, status, claims), content
                ):
                    return Bound(Fraction(value), status, tuple(claims), path)
            return self._note(side, m, d, audit.audit_file(path), content)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (Invalid, OSError) as error:
            raise Invalid(f"{path}: {error}") from None

    def save(self, side: str, m: int, d: int, certificate: Json, verdict: Verdict) -> None:
        """A file at this path has been audited as a weaker bound for the same cell."""
        renew_certificate(path := self.file(side, m, d), certificate)
        self._note(side, m, d, verdict, path.read_bytes())

    def save_index(self) -> None:
        lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(self.index.items()))
        if not self.is_index:
            require_free([self.path / "index.json"])
        self.is_index = True
        renew(self.path / "index.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())

    def _note(self, side: str, m: int, d: int, verdict: Verdict, content: bytes) -> Bound:
        value, name = bound_in(verdict.statement, side, m, d), f"{side}/{m}-{d}"
        claims = sorted(filter(None, map(audit.claim_id, verdict.uses)))
        entry = (str(value), verdict.status, claims)
        self.index[name] = [*entry, _seal(name, entry, content)]
        return Bound(value, verdict.status, tuple(claims), self.file(side, m, d))


def _seal(name: str, entry: tuple[str, str, list[str]], content: bytes) -> str:
    pins = map(audit.manifest().get, entry[2])
    cited = [pin and pin.get(key) for pin in pins for key in ("hash", "status")]
    return sha256(json.dumps([name, entry, cited]).encode() + content).hexdigest()[:24]
