"""Given two of m, d and k, bracket the third.

Every result is stated once, as a count of features at given d, k and ε. Counts grow with d and fall with
k, so the other two questions are bisections, and the three answers cannot disagree.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Literal

from ...checker.audit import manifest
from ...checker.verdict import GROUNDS
from ...quantities import Quantity, tolerance, whole
from . import achievable, impossible, small_cases
from .conditions import Numbers
from .integers import least
from .quantities import readable
from .results import Count, Part, Setting
from .sums import side_by_side

COUNT_DIGITS = 20_000  # `features` counts up to 10 to this power
COUNT_LIMIT = 10**COUNT_DIGITS
Route = Literal["best", "proved", "paper"]  # "proved" leaves out the codes that are cited
CONSTRUCTIONS = {"best": achievable.BEST, "proved": achievable.PROVED, "paper": achievable.PAPER}


@dataclass(frozen=True)
class Side:
    """One end of a bracket, and the claim behind it. `claim` is None where nothing is claimed."""

    value: int | float  # a float only for math.inf
    claim: str | None
    reason: str
    parameters: Numbers = field(default_factory=dict)
    parts: tuple[Part, ...] = ()

    @property
    def status(self) -> str | None:
        """As recorded when the shipped certificate was checked. `lrh audit` checks it again."""
        if self.claim is None:
            return None
        own = small_cases.status(self.claim, self.parameters) or str(manifest()[self.claim]["status"])
        return max([own, *(str(_side(0, part.block).status) for part in self.parts)], key=GROUNDS.index)

    def __str__(self) -> str:
        return self.reason + (f" [{self.claim}, {self.status}]" if self.claim else "")


@dataclass(frozen=True)
class Bracket:
    below: Side
    above: Side
    name: str  # of the number that it brackets

    @property
    def lower(self) -> int | float:
        return self.below.value

    @property
    def upper(self) -> int | float:
        return self.above.value

    @property
    def span(self) -> str:
        name, lower, upper = self.name, readable(self.lower), readable(self.upper, up=True)
        if self.upper == inf:
            return f"{name} has no limit" if self.lower == inf else f"{name} ≥ {lower}"
        return f"{name} = {lower}" if lower == upper else f"{lower} ≤ {name} ≤ {upper}"

    def __repr__(self) -> str:
        if self.lower == inf:
            return f"{self.span}\n  why: {self.below}"
        return f"{self.span}\n  lower: {self.below}\n  upper: {self.above}"


def _side(value: int | float, count: Count) -> Side:
    return Side(value, count.claim, count.text, count.parameters, count.parts)


def _fitting(at: Setting, route: Route) -> Count:
    """The best construction: the first that reaches the cap, or else the one with most features."""
    results, counts = [achievable.without_limit] if at.eps > 1 else CONSTRUCTIONS[route], []
    for result in results:
        if (count := result(at)) and count.m >= at.cap:
            return count
        counts.append(count)
    if route != "paper":
        counts.append(side_by_side(at, results, counts))
    return max(filter(None, counts), key=lambda count: count.m)


def _excluding(at: Setting, route: Route) -> Count | None:
    """The best obstruction, if one keeps the count below the cap."""
    if at.eps > 1:
        return None
    counts = (result(at) for result in (impossible.PAPER if route == "paper" else impossible.BEST))
    return min((count for count in counts if count and count.m < at.cap), key=lambda c: c.m, default=None)


def neurons(m: Quantity, k: Quantity, eps: Quantity, route: Route = "best") -> Bracket:
    """The fewest neurons d from which m features, k at a time, are read linearly with error below ε.

    >>> found = neurons("1e6", 10, "1/4")
    >>> found.lower, found.upper
    (1519, 3661)
    """
    count, active, error = whole("m", m, 1), whole("k", k, 1), tolerance(eps)

    def at(d: int) -> Setting:
        return Setting(d, active, error, count)

    upper = least(lambda d: _fitting(at(d), route).m >= count, count)
    lower = least(lambda d: _excluding(at(d), route) is None, upper)
    obstruction = _excluding(at(lower - 1), route) if lower else None
    return Bracket(
        _side(lower, obstruction) if obstruction else Side(0, None, "d is never negative"),
        _side(upper, _fitting(at(upper), route)),
        "d",
    )


def features(d: Quantity, k: Quantity, eps: Quantity, route: Route = "best") -> Bracket:
    """The most features m that d neurons hold. Both sides are `math.inf` if there is no limit.

    The upper side alone is `math.inf` if no bound up to 10^COUNT_DIGITS is known.
    """
    at = Setting(whole("d", d, 0), whole("k", k, 1), tolerance(eps), COUNT_LIMIT)
    fitting = _fitting(at, route)
    if at.eps > 1 or fitting == achievable.without_limit(at):
        return Bracket(_side(inf, fitting), _side(inf, fitting), "m")
    obstruction = _excluding(at, route)
    unknown = Side(inf, None, f"no bound up to 1e{COUNT_DIGITS}, where counting stops")
    return Bracket(
        _side(min(fitting.m, at.cap), fitting),
        _side(obstruction.m, obstruction) if obstruction else unknown,
        "m",
    )


def sparsity(m: Quantity, d: Quantity, eps: Quantity, route: Route = "best") -> Bracket:
    """The most features k ≤ m that may be active at once; 0 if not even one can be read."""
    count, size, error = whole("m", m, 1), whole("d", d, 0), tolerance(eps)

    def at(k: int) -> Setting:
        return Setting(size, k, error, count)

    lower = least(lambda k: _fitting(at(k + 1), route).m < count, count)
    # The paper's route weakens again once k is large beside m, so the search climbs from below.
    top = lower
    while top < count and _excluding(at(top + 1), route) is None:
        top = min(count, top + top // 4 + 1)
    upper = least(lambda k: k >= lower and _excluding(at(k + 1), route) is not None, top)
    obstruction = _excluding(at(upper + 1), route) if upper < count else None
    return Bracket(
        _side(lower, _fitting(at(lower), route)) if lower else Side(0, None, "no construction for k = 1"),
        _side(upper, obstruction) if obstruction else Side(count, None, "there are only m features"),
        "k",
    )


def best_error(m: Quantity, d: Quantity, k: Quantity = 1) -> tuple[Fraction, Fraction]:
    """Bounds on the least worst-case error of any d×m matrices. At k = 1 that is α(m, d).

    >>> best_error(28, 7, 2)
    (Fraction(1, 2), Fraction(1, 2))
    """
    count, size, active = whole("m", m, 1), whole("d", d, 0), whole("k", k, 1)
    if size >= count or size == 0:
        return Fraction(size == 0), Fraction(size == 0)
    if found := small_cases.cell(count, size):
        return found.best_error(active)
    unit = 10 ** (3 + len(str(count)))  # α is at least 1/m, so this leaves three digits

    def at(n: int) -> Setting:
        return Setting(size, 1, Fraction(n, unit), count)

    upper = least(lambda n: n > 0 and _fitting(at(n), "best").m >= count, unit // 2)
    lower = least(lambda n: _excluding(at(n + 1), "best") is None, upper)
    return min(Fraction(1), Fraction(active * lower, unit)), min(Fraction(1), Fraction(active * upper, unit))
