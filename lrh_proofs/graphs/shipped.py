"""The shipped Turán certificates. `python -m lrh_proofs.graphs.shipped` writes them again."""

from collections.abc import Iterator
from pathlib import Path

from ..checker import audit
from ..storage import Json, renew_certificate
from .turan import PLAIN_BY_DEFAULT, chain_certificate, plain_certificate

FOLDER = audit.SHIPPED / "turan"
CHAIN_TO = 32


def plain_path(n: int, r: int) -> Path:
    return FOLDER / f"plain-n{n:02}-r{r:02}.json.gz"


def chain_path(r: int) -> Path:
    return FOLDER / f"chain-r{r:02}.json.gz"


def certificates() -> Iterator[tuple[Path, Json]]:
    for r in range(2, CHAIN_TO + 1):
        yield chain_path(r), chain_certificate(range(r, CHAIN_TO + 1), r)
        for n in range(r, PLAIN_BY_DEFAULT + 1):
            yield plain_path(n, r), plain_certificate(n, r)


if __name__ == "__main__":
    for path, certificate in certificates():
        audit.check(certificate)
        renew_certificate(path, certificate)
