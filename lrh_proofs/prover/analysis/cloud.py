"""Random points at which some formulas hold. A step that fails at one is not worth trying to prove."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ...checker.terms import Rational, Term
from ..clock import Clock
from .polynomials import solved, unknowns, value_of

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Points = dict[Term, Floats]
ROUNDING, TINY = 1e-15, 1e-300
DRAWN, KEPT = 1200, 200  # points. Each that is kept leads to two more
SIMPLE = np.array([0, 0, 1, 1, -1, 2, 0.5, -0.5, 3, 0.25])


@dataclass(frozen=True)
class Rough:
    """A value at each point, NaN where it has none, and about how far rounding may have moved it."""

    value: Floats
    error: Floats

    def __add__(self, other: "Rough") -> "Rough":
        total = self.value + other.value
        return Rough(total, self.error + other.error + ROUNDING * abs(total))

    def __mul__(self, other: "Rough") -> "Rough":
        spread = abs(self.value) * other.error + (abs(other.value) + other.error) * self.error
        product = self.value * other.value
        return Rough(product, spread + ROUNDING * abs(product) + TINY)

    def __neg__(self) -> "Rough":
        return Rough(-self.value, self.error)

    def through(self, function: Callable[[Floats], Floats]) -> "Rough":
        """For a monotone function."""
        value = function(self.value)
        spread = abs(function(self.value + self.error) - function(self.value - self.error))
        return Rough(np.where(np.isinf(value), np.nan, value), spread + ROUNDING * abs(value) + TINY)

    @property
    def is_negative(self) -> Mask:
        """Beyond doubt."""
        return self.value < -20 * self.error

    @property
    def is_positive(self) -> Mask:
        return self.value > 20 * self.error


FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "inv": np.reciprocal,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "floor": np.floor,
}


class Cloud:
    def __init__(self, points: Mapping[Term, Floats], size: int, clock: Clock) -> None:
        self.points, self.size, self.clock = dict(points), size, clock
        self.known: dict[Term, Rough] = {}

    def __call__(self, term: Term) -> Rough:
        if term not in self.known:
            self.clock.spend(10 * len(term.args) + 10)
            self.known[term] = self._value(term)
        return self.known[term]

    def _value(self, term: Term) -> Rough:
        op = term.op
        if op == "num":
            return self.constant(term.value)
        if op in ("add", "mul") and term.args:
            return reduce(Rough.__add__ if op == "add" else Rough.__mul__, map(self, term.args))
        if op in FUNCTIONS:
            return self(term.args[0]).through(FUNCTIONS[op])
        if op == "pow":
            return self(term.args[0]).through(lambda x: x ** self(term.args[1]).value)
        if op == "max":
            a, b = map(self, term.args)
            return Rough(np.maximum(a.value, b.value), np.maximum(a.error, b.error))
        if op == "ind":
            return Rough(self.where(term.args[0]).astype(float), np.zeros(self.size))
        if term not in self.points:  # no fact speaks of it
            self.points[term] = _draw(np.random.default_rng(int(term.digest[:8], 16)), self.size)
        return Rough(self.points[term], np.zeros(self.size))

    def constant(self, x: Rational | float) -> Rough:
        value = np.full(self.size, float(x) if -1e300 < x < 1e300 else np.nan)
        return Rough(value, ROUNDING * abs(value))

    def at(self, values: Mapping[Term, Rough]) -> "Cloud":
        """For the terms of a lemma, whose variables have these values."""
        other = Cloud({}, self.size, self.clock)
        other.known.update(values)
        return other

    def where(self, formula: Term, true: bool = True) -> Mask:
        """Where a normal form is clearly true, or clearly false. A quantifier counts as either."""
        if formula.op == "not":
            return self.where(formula.args[0], not true)
        if formula.op == "and":
            masks = [np.full(self.size, true), *(self.where(part, true) for part in formula.args)]
            return reduce(np.logical_and if true else np.logical_or, masks)
        if formula.op not in ("le", "nat"):
            return np.full(self.size, True)
        x = self(formula.args[-1])
        found: Mask = x.is_positive | (x.value == 0) & self.is_simple(formula)
        if formula.op == "nat":
            natural: Mask = (x.value >= 0) & (x.value == np.floor(x.value))
            return natural if true else ~natural
        return found if true else x.is_negative

    def is_simple(self, term: Term) -> Mask:
        """Where a value of 0 is no accident of rounding."""
        inputs = (self(unknown).value for unknown in unknowns(term))
        masks = ((abs(x) < 20) & (x * 64 == np.round(x * 64)) for x in inputs)
        return reduce(np.logical_and, masks, np.full(self.size, True))

    def allows(self, term: Term, strict: bool) -> bool:
        """No point refutes that the term is positive, or nonnegative."""
        x = self(term)
        return not x.is_negative.any() and not (strict and ((x.value == 0) & self.is_simple(term)).any())

    def sign(self, term: Term) -> int:
        """1 or −1 if it is never seen with the other sign, and otherwise 0."""
        x = self(term)
        return 1 if not x.is_negative.any() else -1 if not x.is_positive.any() else 0

    def only(self, mask: Mask, most: int) -> "Cloud":
        chosen = np.flatnonzero(mask)[:most]
        return Cloud({v: x[chosen] for v, x in self.points.items()}, len(chosen), self.clock)


def _draw(random: np.random.Generator, size: int) -> Floats:
    """Numbers of every scale, with many near 0 and 1."""
    signs = random.choice([1.0, 1.0, -1.0], size)
    kinds = [
        signs * random.uniform(0, 1, size),
        signs * random.uniform(0, 6, size),
        signs * 10 ** random.uniform(-3, 3, size),
        signs * 10 ** random.uniform(-10, 10, size),
        1 + signs * 10 ** random.uniform(-3, 0, size),
        random.choice(SIMPLE, size),
    ]
    chosen: Floats = np.choose(random.choice(6, size, p=[0.22, 0.2, 0.28, 0.1, 0.08, 0.12]), kinds)
    return chosen


class Region:
    """Where some normal forms hold."""

    def __init__(self, facts: Sequence[Term], clock: Clock) -> None:
        self.facts, self.clock, self.random = facts, clock, np.random.default_rng(0)
        self.unknowns = list(dict.fromkeys(found for fact in facts for found in unknowns(fact)))
        self.naturals = {fact.args[0] for fact in facts if fact.op == "nat"}

    def cloud(self, points: Points, size: int) -> Cloud:
        self.clock.check(size // 10 * len(points))
        return Cloud(
            {v: np.round(abs(x)) if v in self.naturals else x for v, x in points.items()}, size, self.clock
        )

    def contains(self, cloud: Cloud) -> Mask:
        return reduce(np.logical_and, map(cloud.where, self.facts), np.full(cloud.size, True))

    def _alone(self, unknown: Term) -> Floats:
        """Values that satisfy the facts on this unknown alone, some of them at and between its bounds."""
        own = [fact for fact in self.facts if unknowns(fact) == [unknown]]
        sides = (f.args[0] if f.op == "not" else f for f in own)
        solutions = (solved(f.args[1], unknown) for f in sides if f.op == "le")
        ends = [float(x) for s in solutions if s and (x := value_of(s)) is not None and -1e300 < x < 1e300]
        pool = [_draw(self.random, DRAWN)]
        for end in ends:
            pool += [np.full(30, end), end + max(abs(end), 1) * _draw(self.random, 150)]
            pool.append(self.random.uniform(min(ends), max(ends), 200 * (min(ends) < max(ends))))
        drawn = np.concatenate(pool)
        cloud = self.cloud({unknown: drawn}, len(drawn))
        inside = cloud.points[unknown][Region(own, self.clock).contains(cloud)]
        return self.random.choice(inside if len(inside) else drawn, DRAWN)

    def sample(self, seeds: Cloud | None) -> Cloud:
        """Draw and reject, and then walk from each point towards another, up to the boundary."""
        drawn = {unknown: self._alone(unknown) for unknown in self.unknowns}
        for a, b in zip(self.unknowns, self.unknowns[1:], strict=False):  # some start close to another
            close = drawn[a] * (
                1 + self.random.choice([0, 1, -1], DRAWN) * 10 ** self.random.uniform(-3, 0, DRAWN)
            )
            drawn[b] = np.where(self.random.random(DRAWN) < 0.1, close, drawn[b])
        if seeds:
            drawn = {v: np.concatenate([x, seeds(v).value]) for v, x in drawn.items()}
        candidates = self.cloud(drawn, DRAWN + (seeds.size if seeds else 0))
        inside = candidates.only(self.contains(candidates), KEPT)
        if not inside.size or not self.unknowns:
            return inside
        start = {v: np.resize(x, KEPT) for v, x in inside.points.items()}
        moves = self.random.random((len(start), KEPT)) < max(0.5, 1.1 / len(start))
        end = {
            v: np.where(row, self.random.permutation(drawn[v])[:KEPT], start[v])
            for v, row in zip(start, moves, strict=True)
        }

        def along(t: Floats) -> Cloud:
            return self.cloud({v: x + t * (end[v] - x) for v, x in start.items()}, KEPT)

        low, high = np.zeros(KEPT), np.ones(KEPT)
        for turn in range(12):
            middle = np.where(low > 0, (low + high) / 2, high / 2 ** min(turn, 4))
            is_inside = self.contains(along(middle))
            low, high = np.where(is_inside, middle, low), np.where(is_inside, high, middle)
        parts = [inside, along(low), along(low * self.random.random(KEPT))]
        whole = Cloud(
            {v: np.concatenate([c.points[v] for c in parts]) for v in start},
            inside.size + 2 * KEPT,
            self.clock,
        )
        return whole.only(self.contains(whole), whole.size)

    def lowest(self, cloud: Cloud, term: Term) -> Cloud:
        """Points bred from these to make the term small beside its summands, the best first."""
        names = list(dict.fromkeys([*self.unknowns, *unknowns(term)]))
        for _ in range(8 * bool(cloud.size)):
            steps = {
                v: self.random.normal(size=KEPT) * 10 ** self.random.uniform(-3, 1.5, KEPT) for v in names
            }
            parents = np.argsort(_ratio(cloud, term), kind="stable")[:20]
            old = {v: cloud(v).value[parents] for v in names}
            new = {
                v: np.resize(x, KEPT) * np.exp(steps[v] * (self.random.random(KEPT) < 0.7))
                for v, x in old.items()
            }
            cloud = self.cloud({v: np.concatenate([old[v], new[v]]) for v in names}, len(parents) + KEPT)
            cloud = cloud.only(self.contains(cloud), cloud.size)
        order = np.argsort(_ratio(cloud, term), kind="stable")
        return Cloud({v: cloud(v).value[order] for v in names}, cloud.size, self.clock)


def _ratio(cloud: Cloud, term: Term) -> Floats:
    """Points at which it cannot be told from 0 come last, since nothing is learnt there."""
    x, parts = cloud(term), term.args if term.op == "add" else [term]
    return np.where(x.is_negative | x.is_positive, x.value / sum(abs(cloud(part).value) for part in parts), 2)
