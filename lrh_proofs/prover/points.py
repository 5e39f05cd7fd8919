"""Looks for a simple rational point that satisfies a condition, one coordinate at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, pairwise, product
from random import Random

from ..checker.terms import Term, subterms
from .numeric import UNDEFINED, Condition, Number, Point, condition, function, simplest_between

SMALL = [
    Fraction(text)
    for text in "0 1 -1 2 1/2 -2 -1/2 3 1/3 1/4 4 2/3 3/2 3/4 -3 -1/3 3/5 4/5 5 1/5 1/10 10 9 1/9 -3/4 -3/2 "  # noqa: SIM905
    "9/10 -4/5 -3/5 -10 -1/10 1/100 100 99/100 -100 1/1000 1000 1/1000000 1000000".split()
]
# A bound with a generous constant fails only where the variables differ by orders of magnitude.
EXTREME = [sign * Fraction(10) ** e for e in (-9, -5, 0, 5, 9) for sign in (1, 1, -1)]
_SCALES = sorted({*(2 ** (e / 2) for e in range(-8, 9)), *(10.0**e for e in (-12, -6, -3, -2, 2, 3, 6, 12))})
GRID = [*(-x for x in reversed(_SCALES)), 0.0, *_SCALES]
Proposals = Callable[[Term], Iterable[Number]]


def height(x: Number) -> float:
    """How hard a number is to read."""
    return 1e9 if isinstance(x, float) else min(abs(x.numerator) + x.denominator, 10**300) + (x < 0) / 2


def roundings(x: float) -> list[Fraction]:
    return list(dict.fromkeys(Fraction(x).limit_denominator(10**digits) for digits in range(13)))


class Constraints:
    """A formula without sums or vectors, as a list of conditions that must all hold."""

    def __init__(self, formula: Term) -> None:
        self.whole = whole = condition(formula)
        self.parts = whole.parts if whole.kind == "and" else (whole,)
        self.variables = [t for t in subterms(formula) if t.op == "var" and t.sort == 0]
        self.equations = [c for c in self.parts if c.kind == "eq"]
        self.definitions = {
            var: value
            for c in self.equations
            for var, value in (c.sides[::-1], c.sides)
            if var.op == "var" and var not in value.free
        }
        self.naturals = {c.sides[0] for c in self.parts if c.kind == "nat"}
        self.possible = all(c.holds({}) for c in self.parts if not c.free)

    def guess(self, random: Random, pool: Sequence[Fraction], irrational: bool) -> dict[Term, Number] | None:
        """One try, in a random order, with numbers from the pool wherever they fit."""
        order = random.sample(self.variables, len(self.variables))
        order.sort(key=lambda v: v not in self.naturals)
        if random.random() < 0.7:
            order.sort(key=lambda v: v in self.definitions)
        return self.build(order, lambda v: random.sample(pool, min(len(pool), 8)), irrational)

    def build(
        self, order: Sequence[Term], proposals: Proposals, irrational: bool = False
    ) -> dict[Term, Number] | None:
        """Give each variable the first value that breaks nothing. Equations go first once they can.

        With `irrational`, a variable that an equation defines may get a float.
        """
        point: dict[Term, Number] = {}
        while len(point) < len(order):
            forced = (rest for c in self.equations if len(rest := c.free - point.keys()) == 1)
            (var,) = next(forced, None) or [next(v for v in order if v not in point)]
            due = [c for c in self.parts if c.free - point.keys() == {var}]
            defined = []
            if var in self.definitions and self.definitions[var].free <= point.keys():
                with suppress(*UNDEFINED):
                    defined = [function(self.definitions[var])(point)]
                if not defined or (isinstance(defined[0], float) and not irrational):
                    return None
            for value in defined or chain(proposals(var), self._boundaries(var, due, dict(point))):
                point[var] = value
                if all(c.holds(point) for c in due):
                    break
            else:
                return None
        return point

    def _boundaries(self, var: Term, due: Sequence[Condition], point: Point) -> Iterator[Fraction]:
        """Where some comparison changes its truth, and the simplest number in each stretch between."""
        comparisons = [c for c in due if c.kind == "eq"][:1] or [
            c for part in due for c in part.comparisons() if var in c.free
        ]
        roots = sorted({root for c in comparisons for root in _roots(c.gap, var, point)})
        if roots:
            ends = [roots[0] - 2 - abs(roots[0]), *roots, roots[-1] + 2 + abs(roots[-1])]
            # A root is only known roughly, so keep clear of it.
            between = (simplest_between(a + (b - a) / 999, b - (b - a) / 999) for a, b in pairwise(ends))
            whole = (Fraction(root // 1 + 1) for root in roots if var in self.naturals)
            yield from sorted([*roots, *between, *whole], key=height)

    def simplified(self, point: dict[Term, Number]) -> dict[Term, Number]:
        """Move each coordinate to a simpler number, as long as the whole point gets simpler."""
        # The variable that goes last makes up for the move. Trying each is only worth it for an ugly point.
        ugly = len(point) <= 8 and any(isinstance(x, Fraction) and height(x) > 30 for x in point.values())
        for last, var in product([None, *self.variables * ugly, None], self.variables):
            order = sorted(self.variables, key=lambda v: (v is not var, v is last, v in self.definitions))
            for value in _simpler(point[var]):
                wanted = {v: [] if isinstance(x, float) else [x] for v, x in (point | {var: value}).items()}
                moved = self.build(order, wanted.__getitem__, irrational=True)
                if moved and sum(map(height, moved.values())) < sum(map(height, point.values())):
                    point = moved
                    break
        return point


def _simpler(x: Number) -> list[Fraction]:
    """Small numbers, and this one with fewer digits."""
    shorter = [Fraction(x).limit_denominator(b * 10**n) for n in range(6) for b in (1, 2, 5)]
    shorter += [Fraction(round(Fraction(x) / 10**n)) for n in range(1, 12)]
    shorter += [Fraction(x) * 10**n for n in range(1, 9)]
    return sorted((y for y in dict.fromkeys(SMALL[:14] + shorter) if height(y) < height(x)), key=height)


def _roots(gap: Term, var: Term, point: Point) -> list[Fraction]:
    """Zeros of a term in one variable: exact if it is linear, and otherwise rounded."""
    exact, rough = function(gap), function(gap, False)
    with suppress(*UNDEFINED):
        a, b, c = (exact({**point, var: Fraction(x)}) for x in (1, 2, 7))
        if not isinstance(a + b + c, float) and c - a == 6 * (b - a) != 0:
            return [1 - Fraction(a) / Fraction(b - a)]
    floats: dict[Term, float] = {}

    def sign(x: float) -> int | None:
        floats[var] = x
        try:
            y = rough(floats)
        except UNDEFINED:
            return None
        return int(y > 0) - int(y < 0)

    try:
        floats.update((v, float(x)) for v, x in point.items())
    except OverflowError:
        return []
    roots = []
    for (low, before), (high, after) in pairwise((x, sign(x)) for x in GRID):
        if before != after:
            for _ in range(60 if before != 0 != after else 0):
                middle = (low + high) / 2
                low, high = (middle, high) if sign(middle) == before else (low, middle)
            x = low if before == 0 else high
            roots.append(next((r for r in roundings(x) if abs(r - x) <= 1e-13 * abs(x)), Fraction(x)))
    return roots
