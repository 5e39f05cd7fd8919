"""Derives claims afresh, has the checker judge them, and holds the shipped certificates to the result."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from ..algebra.claims import CLAIMS, Claim, find
from ..checker.audit import SHIPPED, Auditor, audit_file, claim_id, claim_path, manifest, read
from ..checker.errors import Invalid, LrhError, require
from ..checker.verdict import Verdict
from ..storage import save_certificate, write_whole
from .lookup import claim

PARALLEL_FROM = 20  # claims


@dataclass(frozen=True)
class Outcome:
    claim: Claim
    entry: dict[str, Any]  # as in the manifest
    failure: str | None = None


def _certificate(id: str) -> dict[str, Any] | str:
    try:
        return claim(id).certificate
    except LrhError as error:
        return str(error)


def _certificates(ids: Sequence[str]) -> Iterator[dict[str, Any] | str]:
    if len(ids) < PARALLEL_FROM:
        yield from map(_certificate, ids)
        return
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        yield from pool.map(_certificate, ids)


def _entry(claim: Claim, verdict: Verdict, names: dict[str, str]) -> dict[str, Any]:
    return {
        "hash": claim.statement.digest,
        "title": claim.title,
        "module": claim.module,
        "status": verdict.status,
        "uses": sorted(names.get(digest) or claim_id(digest) or digest for digest in verdict.uses),
        "facts": sorted(verdict.facts),
    }


def _require_shipped(id: str, entry: dict[str, Any], verdict: Verdict, fresh: Any) -> None:
    advice = "; `lrh check --write` renews it"
    pinned = manifest().get(id, {})
    require(pinned.get("hash") == entry["hash"], "the shipped certificate is not for this statement" + advice)
    stored = verdict if read(claim_path(id)) == fresh else audit_file(claim_path(id))
    same = stored.status == verdict.status == pinned["status"] and sorted(stored.facts) == pinned["facts"]
    require(
        same and stored.uses == {manifest().get(u, {}).get("hash") for u in pinned["uses"]},
        "the manifest misstates what the shipped certificate rests on" + advice,
    )


def check(claims: Sequence[Claim], write: bool = False, everything: bool = False) -> list[Outcome]:
    """With `write`, store the accepted certificates and pin their statements.

    If the claims are `everything`, the manifest must pin no other.
    """
    fresh: dict[str, Any] = dict(
        zip((c.statement.digest for c in claims), _certificates([c.id for c in claims]), strict=True)
    )

    def lookup(digest: str) -> Any:
        if isinstance(fresh.get(digest), str):
            raise Invalid(fresh[digest])
        return fresh.get(digest) or find(digest)

    names = {c.statement.digest: c.id for c in CLAIMS.values()}
    auditor, outcomes = Auditor(lookup), []
    for c in claims:
        try:
            twin = next(other for other in claims if other.statement is c.statement)
            require(twin is c, f"it has the same statement as {twin.id}")
            verdict = auditor.resolve(c.statement.digest)
            entry = _entry(c, verdict, names)
            if write:
                save_certificate(claim_path(c.id), fresh[c.statement.digest])
            else:
                _require_shipped(c.id, entry, verdict, fresh[c.statement.digest])
            outcomes.append(Outcome(c, entry))
        except LrhError as error:
            outcomes.append(Outcome(c, {"status": "failed", "uses": [], "facts": []}, str(error)))
    if write:
        _pin({o.claim.id: o.entry for o in outcomes if o.failure is None})
    if everything and (stray := sorted(manifest().keys() - {c.id for c in claims})):
        raise Invalid(
            f"the manifest pins {', '.join(stray)}, which no proof derives; "
            "delete the file and run `lrh check --write`"
        )
    return outcomes


def _pin(entries: dict[str, dict[str, Any]]) -> None:
    manifest.cache_clear()
    kept = {id: entry for id, entry in (manifest() | entries).items() if claim_path(id).exists()}
    lines = [f"{json.dumps(id)}: {json.dumps(kept[id], ensure_ascii=False)}" for id in sorted(kept)]
    write_whole(SHIPPED / "manifest.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())
    manifest.cache_clear()
