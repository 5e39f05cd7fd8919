"""Derives claims afresh, has the checker judge them, and holds the shipped certificates to the result."""

import gc
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..algebra.claims import CLAIMS, Claim, find
from ..checker import audit
from ..checker.audit import Auditor, Pin, audit_file, claim_id, claim_path, manifest, read
from ..checker.errors import Invalid, LrhError, require
from ..checker.reading import Json
from ..checker.verdict import Verdict
from ..storage import renew, renew_certificate
from .archive import require_no_worse, retire
from .equations import tied
from .lookup import all_claims, claim
from .scripts import one_line

PARALLEL_FROM = 20  # claims


@dataclass(frozen=True)
class Outcome:
    claim: Claim
    entry: Pin  # as in the manifest
    verdict: Verdict | None = None
    failure: str | None = None


def _failed(claim: Claim, failure: str) -> Outcome:
    entry = Pin(hash="", title=claim.title, module=claim.module, status="failed", uses=[], facts=[])
    return Outcome(claim, entry, failure=failure)


class Derived(NamedTuple):
    certificate: Json | str  # or why there is none
    equations: dict[str, str]  # that its steps are
    alone: Verdict | None  # the checker's, before its citations are followed


class Linker(Auditor):
    """Takes the verdicts that the processes have reached on single certificates."""

    def __init__(self, find: Callable[[str], Json], derived: Mapping[str, Derived]) -> None:
        super().__init__(find)
        self.derived = derived

    def found_alone(self, digest: str) -> Verdict:
        return (self.derived[digest].alone if digest in self.derived else None) or super().found_alone(digest)


_judge = Auditor(find)


def _derive(id: str) -> Derived:
    try:
        found = claim(id)
        certificate = found.certificate
    except LrhError as error:
        return Derived(str(error), {}, None)
    with suppress(Invalid):  # linking checks it again, and gives the reason
        return Derived(certificate, tied(found), replace(_judge.alone(certificate), statement=None))
    return Derived(certificate, tied(found), None)


def _derivations(ids: Sequence[str]) -> Iterator[Derived]:
    if len(ids) < PARALLEL_FROM:
        yield from map(_derive, ids)
        return
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4), initializer=gc.freeze) as pool:
        yield from pool.map(_derive, ids, chunksize=4)


def _entry(claim: Claim, verdict: Verdict, names: dict[str, str], equations: dict[str, str]) -> Pin:
    entry: Pin = {
        "hash": claim.statement.digest,
        "title": claim.title,
        "module": claim.module,
        "status": verdict.status,
        "uses": sorted(names.get(digest) or claim_id(digest) or digest for digest in verdict.uses),
        "facts": sorted(verdict.facts),
    }
    if equations:
        entry["equations"] = equations
    return entry


def _require_shipped(id: str, entry: Pin, verdict: Verdict, fresh: object) -> None:
    advice = "; `lrh check --write` renews it"
    pins = {name: pin["hash"] for name, pin in manifest().items()}
    require(pins.get(id) == entry["hash"], "the shipped certificate is not for this statement" + advice)
    pinned, stored = manifest()[id], verdict if read(claim_path(id)) == fresh else audit_file(claim_path(id))
    same = stored.status == verdict.status == pinned["status"] and sorted(stored.facts) == pinned["facts"]
    require(
        same and stored.uses == set(map(pins.get, pinned["uses"])),
        "the manifest misstates what the shipped certificate rests on" + advice,
    )
    require(
        pinned.get("equations") == entry.get("equations"),
        "the manifest misstates which of the paper's equations its steps are" + advice,
    )


def _require_own_assumptions(verdict: Verdict) -> None:
    for a in sorted(verdict.assumed):
        line = f"{a.hash} {a.kind} {a.source}"
        require(not a.foreign, f"its assumption is not listed in checker/theory/assumptions.txt; add: {line}")


def check_own(claims: Sequence[Claim]) -> Iterator[Outcome]:
    """A reader's claims, which nothing shipped has to match."""
    names: dict[str, str] = {}
    for c in claims:
        try:
            names[c.statement.digest] = c.id
            yield Outcome(c, _entry(c, c.verdict, names, tied(c)), c.verdict)
        except LrhError as error:
            yield _failed(c, str(error))
        except Exception as error:  # a proof is the reader's own program
            yield _failed(c, one_line(error))


def check(claims: Sequence[Claim], write: bool = False, everything: bool = False) -> list[Outcome]:
    """With `write`, store the accepted certificates and pin their statements, with those of the claims
    that they cite and that are not yet shipped, and retire every id that no module derives.

    If the claims are `everything`, the manifest must pin no other.
    """
    derived = dict(zip(claims, _derivations([c.id for c in claims]), strict=True))
    fresh = {c.statement.digest: found.certificate for c, found in derived.items()}

    def lookup(digest: str) -> Json:
        found: Json | str = fresh.get(digest) or find(digest)
        if isinstance(found, str):
            raise Invalid(found)
        return found

    def pin(c: Claim) -> Pin:
        return _entry(
            c, auditor.resolve(c.statement.digest), names, derived[c].equations if c in derived else tied(c)
        )

    names = {c.statement.digest: c.id for c in CLAIMS.values()}
    auditor, outcomes = Linker(lookup, {c.statement.digest: found for c, found in derived.items()}), []
    for c in claims:
        try:
            twin = next(other for other in claims if other.statement is c.statement)
            require(twin is c, f"it has the same statement as {twin.id}")
            verdict = auditor.resolve(c.statement.digest)
            entry = pin(c)
            require_no_worse(c.statement.digest, verdict)
            _require_own_assumptions(verdict)
            if not write:
                _require_shipped(c.id, entry, verdict, fresh[c.statement.digest])
            outcomes.append(Outcome(c, entry, verdict))
        except LrhError as error:
            outcomes.append(_failed(c, str(error)))
    if write:
        accepted = [o.claim for o in outcomes if o.failure is None]
        for c in accepted:  # which grows, since a claim may cite only what is pinned
            unshipped = (
                d for d in auditor.resolve(c.statement.digest).uses if d in names and not claim_id(d)
            )
            accepted += [CLAIMS[names[d]] for d in unshipped if CLAIMS[names[d]] not in accepted]
        entries = {c.id: pin(c) for c in accepted}
        _ship(entries, {id: lookup(entry["hash"]) for id, entry in entries.items()})
    if everything and (stray := sorted(manifest().keys() - {c.id for c in claims})):
        raise Invalid(
            f"the manifest pins {', '.join(stray)}, which no proof derives; `lrh check --write` retires it"
        )
    return outcomes


def _ship(entries: dict[str, Pin], certificates: dict[str, Json]) -> None:
    modules = {c.id: c.module for c in all_claims()}
    kept = {
        id: entry | {"module": modules[id]} for id, entry in manifest().items() if id in modules
    } | entries
    retire({id: entry["hash"] for id, entry in kept.items()})
    for id, certificate in certificates.items():
        renew_certificate(claim_path(id), certificate)
    lines = [f"{json.dumps(id)}: {json.dumps(kept[id], ensure_ascii=False)}" for id in sorted(kept)]
    renew(audit.SHIPPED / "manifest.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())
    manifest.cache_clear()
