"""Keeps every released statement citable, with a status no worse than it was released with.

The audit looks for a statement among the claims, and then in the archive. Claims cite only claims, and what
enters the archive cites only claims and what enters with it, so citations never run in a circle.
"""

from collections.abc import Mapping
from functools import cache

from ..algebra.sharing import citations
from ..checker import audit
from ..checker.errors import require
from ..checker.reading import Json
from ..checker.verdict import GROUNDS, Verdict
from ..storage import renew, renew_certificate

RELEASED = "released.txt"  # a line for each released statement: its hash, its grounds, and the id that it had


@cache
def released() -> dict[str, str]:
    """The grounds on which each released statement stood, by its hash."""
    rows = map(str.split, (audit.SHIPPED / RELEASED).read_text(encoding="utf-8").splitlines())
    return {digest: grounds for digest, grounds, _ in rows}


def require_no_worse(digest: str, verdict: Verdict) -> None:
    """Stored certificates inherit the status of what they cite."""
    promised = released().get(digest, GROUNDS[-1])
    require(
        GROUNDS.index(verdict.grounds) <= GROUNDS.index(promised),
        f"its statement was released as {promised}, and this proof would make it {verdict.grounds} "
        f"(it rests on {', '.join([*sorted(verdict.facts), *(a.source for a in sorted(verdict.assumed))])})",
    )


def retire(pinned: Mapping[str, str]) -> None:
    """Make way for a manifest that pins just these hashes, by id. Call it before a certificate is replaced.

    A statement that goes is archived if it was released or the archive cites it. A dropped id loses its file.
    """
    live = set(pinned.values())
    going = {entry["hash"]: id for id, entry in audit.manifest().items() if entry["hash"] not in live}
    if going:
        needed = released().keys() | {d for stored in audit.archive().values() for d in citations(stored)}
        moving = sorted(going.keys() & needed - audit.archive().keys())
        moved: dict[str, Json] = {}
        while moving:
            if (digest := moving.pop()) not in moved:
                moved[digest] = audit.read(audit.claim_path(going[digest]))
                moving += going.keys() & citations(moved[digest])
        if moved:
            _store(audit.archive() | moved, live)
    for id in audit.manifest().keys() - pinned.keys():
        audit.claim_path(id).unlink(missing_ok=True)


def prune() -> None:
    """Drop from the archive every statement that a claim proves."""
    _store(audit.archive(), {entry["hash"] for entry in audit.manifest().values()})


def release() -> None:
    """Record today's claims as released."""
    lines = (audit.SHIPPED / RELEASED).read_text(encoding="utf-8").splitlines()
    rows = {line.split()[0]: line for line in lines}
    for id, entry in audit.manifest().items():
        rows[entry["hash"]] = f"{entry['hash']} {audit.audit_file(audit.claim_path(id)).grounds} {id}"
    renew(audit.SHIPPED / RELEASED, "".join(f"{row}\n" for row in rows.values()).encode())
    released.cache_clear()


def _store(certificates: Mapping[str, Json], live: set[str]) -> None:
    kept = {digest: certificates[digest] for digest in sorted(certificates.keys() - live)}
    content = {"format": audit.FORMAT, "kind": "archive", "certificates": kept}
    renew_certificate(audit.SHIPPED / audit.ARCHIVE, content)
    audit.archive.cache_clear()
