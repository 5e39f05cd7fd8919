"""The form that every bound takes here: at a given d, k and ε, a number of features."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .conditions import Numbers, span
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

    @property
    def numbers(self) -> Numbers:
        return {"d": self.d, "k": self.k, "epsilon": self.eps}

    def fitting(self, claim: str, reason: str, **parameters: int) -> "Count | None":
        """The most features, up to the cap if there is no most, that a construction's statement gives."""
        found = span(claim, {**self.numbers, **parameters}, self.cap)
        return found and Count(self.cap if found.most is None else found.most, claim, reason, parameters)

    def allowed(self, claim: str, reason: str, **parameters: int | Fraction) -> "Count | None":
        """One feature fewer than the least that an obstruction rules out, if that is below the cap."""
        found = span(claim, {**self.numbers, **parameters}, self.cap)
        return (
            Count(found.least - 1, claim, reason, parameters) if found and found.least <= self.cap else None
        )


@dataclass(frozen=True)
class Count:
    """What one claim says of the largest number of features: at least `m`, or at most `m`."""

    m: int
    claim: str
    reason: str  # a template that `parameters` fills in
    parameters: Numbers  # the values of the claim's other variables
    neurons: int | None = None  # that a code uses, which may be fewer than it was offered
    parts: tuple["Part", ...] = ()  # of a sum

    @property
    def text(self) -> str:
        whole = {name: n for name, n in self.parameters.items() if isinstance(n, int)}
        return self.reason.format_map(
            {name: "about " * (n >= IN_FULL) + readable(n) for name, n in whole.items()}
        )


class Part(NamedTuple):
    """So many copies of a construction, each in d neurons of its own."""

    copies: int
    d: int
    block: Count


# None where the claim does not apply.
Result = Callable[[Setting], Count | None]
