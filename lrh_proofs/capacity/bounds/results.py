"""The form that every bound takes here: at a given d, k and ε, a number of features."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .quantities import IN_FULL, readable


@dataclass(frozen=True)
class Setting:
    d: int
    k: int
    eps: Fraction
    cap: int  # no count past this matters, so none is computed

    @property
    def alpha(self) -> Fraction:
        """Recovery is possible exactly if every entry of BᵀA − I can be made smaller than this."""
        return self.eps / self.k

    @property
    def mu(self) -> Fraction:
        """The same threshold for a matrix with unit diagonal. Needs ε < k."""
        return self.eps / (self.k - self.eps)


@dataclass(frozen=True)
class Count:
    """What one claim says of the largest number of features: at least `m`, or at most `m`."""

    m: int
    claim: str
    reason: str  # a template that `parameters` fills in
    parameters: dict[str, int]
    neurons: int | None = None  # that a code uses, which may be fewer than it was offered
    parts: tuple["Part", ...] = ()  # of a sum

    @property
    def text(self) -> str:
        shown = {name: "about " * (n >= IN_FULL) + readable(n) for name, n in self.parameters.items()}
        return self.reason.format_map(shown)


class Part(NamedTuple):
    """So many copies of a construction, each in d neurons of its own."""

    copies: int
    d: int
    block: Count


# None where the claim does not apply.
Result = Callable[[Setting], Count | None]
