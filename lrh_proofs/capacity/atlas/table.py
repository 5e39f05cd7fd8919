"""Cells of the atlas, and what they say of d(m, k, ε)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ...checker import audit
from ...checker.errors import require
from ...quantities import Quantity, tolerance, whole
from ...storage import Json
from .forms import closed_form, decimal
from .statements import bound_in
from .store import Bound, Folder

if TYPE_CHECKING:
    from ...recovery.arrays import Array

SHIPPED = audit.SHIPPED / "atlas"
SETTLED = Fraction(1, 10**9)
STATUSES = ["proved", "proved-from-facts", "argued", "cited"]
# A word in the id of a cited claim, and what it stands for.
REASONS = {
    "welch": "Welch's bound",
    "power": "Hadamard powers",
    "bukh": "the bound of Bukh and Cox",
    "plane": "the bound in the plane",
    "corank": "the bound for m − d = 2",
    "orthoplex": "the orthoplex bound",
    "levenshtein": "Levenshtein's bound",
    "matrices": "explicit matrices",
}


def reason(claims: Sequence[str]) -> str:
    named = [text for word, text in REASONS.items() if any(word in claim for claim in claims)]
    return " and ".join(named or claims) or "a proof of its own"


@dataclass(frozen=True)
class Cell:
    """lower ≤ α(m, d) ≤ upper. The best worst-case error with k active features is min(1, k·α)."""

    m: int
    d: int
    below: Bound
    above: Bound

    @property
    def lower(self) -> Fraction:
        return self.below.value

    @property
    def upper(self) -> Fraction:
        return self.above.value

    @property
    def lower_reason(self) -> str:
        return reason(self.below.claims)

    @property
    def upper_reason(self) -> str:
        return reason(self.above.claims)

    @property
    def lower_certificate(self) -> Path:
        return self.below.path

    @property
    def upper_certificate(self) -> Path:
        return self.above.path

    @property
    def settled(self) -> bool:
        return self.upper - self.lower <= SETTLED

    @property
    def closed_form(self) -> str | None:
        return closed_form(self.m, self.d, self.lower, self.upper) if self.settled else None

    @property
    def status(self) -> str:
        return max(self.below.status, self.above.status, key=STATUSES.index)

    def __repr__(self) -> str:
        sides = f"{decimal(self.lower, False, 12)} ≤ α({self.m}, {self.d}) ≤ {decimal(self.upper, True, 12)}"
        at = f" at {self.closed_form}" if self.closed_form else ""
        gap = f"Open: the sides are {float(self.upper - self.lower):.2g} apart."
        return f"{sides}\n{f'Settled{at}.' if self.settled else gap}"

    def matrices(self) -> tuple["Array", "Array"]:
        """A and B behind the upper side: d×m arrays of `Fraction`s, which err by at most k·upper."""
        from .matrices import stored  # reading the table needs no numpy

        return stored(self.upper_certificate).pair()

    def best_error(self, k: Quantity) -> tuple[Fraction, Fraction]:
        """Bounds on the least worst-case error of any matrices, with k features active."""
        active = whole("k", k, 1)
        return min(Fraction(1), active * self.lower), min(Fraction(1), active * self.upper)

    def achievable(self, k: Quantity, eps: Quantity) -> bool | None:
        """Whether some matrices keep the error below ε, or None if the bounds do not decide it."""
        (lower, upper), error = self.best_error(k), tolerance(eps)
        return True if error > upper else False if error <= lower else None


class Atlas:
    """The shipped certificates, overlaid by the better ones in `folder`. New results go to `folder`."""

    def __init__(self, folder: str | Path | None = None, shipped: bool = True) -> None:
        self.folders = [
            Folder(Path(path)) for path in (SHIPPED if shipped else None, folder) if path is not None
        ]

    def bound(self, side: str, m: int, d: int) -> Bound | None:
        found = [bound for folder in self.folders if (bound := folder.bound(side, m, d))]
        return (min if side == "upper" else max)(found, key=lambda bound: bound.value, default=None)

    def cell(self, m: int, d: int) -> Cell | None:
        below, above = self.bound("lower", m, d), self.bound("upper", m, d)
        return Cell(m, d, below, above) if below and above else None

    def shapes(self) -> list[tuple[int, int]]:
        return sorted({shape for folder in self.folders for shape in folder.shapes("upper")})

    def cells(self) -> list[Cell]:
        return [found for shape in self.shapes() if (found := self.cell(*shape))]

    def offer(self, side: str, m: int, d: int, certificate: Json) -> bool:
        """Store the certificate if the checker accepts it and it beats the present one."""
        verdict = audit.check(certificate)
        value = bound_in(verdict.statement, side, m, d)
        require(not verdict.assumed, "the certificate rests on an assumption")
        old = self.bound(side, m, d)
        if old and (value >= old.value if side == "upper" else value <= old.value):
            return False
        self.folders[-1].save(side, m, d, certificate, verdict)
        return True


_shipped = cache(Atlas)


def cell(m: int, d: int) -> Cell | None:
    """A shipped cell, or None outside the table.

    >>> cell(28, 7).closed_form
    '1/4'
    """
    return _shipped().cell(m, d) if 1 <= d < m < 10**6 else None


def cells() -> list[Cell]:
    """Every shipped cell, by m and then d."""
    return Atlas().cells()


def least_dimension(row: list[Cell], k: Quantity, eps: Quantity) -> tuple[int, int]:
    """Bounds on d(m, k, ε) from cells that share their m. No d = 0 meets an ε ≤ 1, and d = m meets all."""
    if tolerance(eps) > 1:
        return 0, 0
    lower = max((c.d + 1 for c in row if c.achievable(k, eps) is False), default=1)
    return lower, min((c.d for c in row if c.achievable(k, eps)), default=row[0].m)
