"""Decides comparisons of numbers with roots, exp or ln in them, by interval arithmetic that is proved."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import ceil, floor, isqrt, log
from typing import NamedTuple

from ..checker.errors import Invalid
from ..checker.evaluate import evaluate
from ..checker.normal import normal
from ..checker.terms import DEFINITIONS, ZERO, Term, instantiate, make, number
from .clock import Clock, Unproved
from .derivation import Derivation, by_logic, infer
from .formulas import CONNECTIVES, RELATIONS, conditions, negated
from .tactics.context import Context
from .tactics.rules import rule
from .theories import lemma, meaning

BITS = (10, 24, 60)  # of precision, for one try after another
LARGEST = 700  # exponent


class Enclosure(NamedTuple):
    term: Term
    low: Fraction
    high: Fraction
    proof: Derivation


def settled(formula: Term, clock: Clock) -> Iterator[Derivation]:
    """The truth of each comparison in a closed formula that needs enclosures, and is not a tie."""
    if formula.op in DEFINITIONS:
        yield from settled(instantiate(DEFINITIONS[formula.op], *formula.args), clock)
    elif formula.op in RELATIONS and not formula.free:
        try:
            evaluate(formula)
        except Invalid:
            yield from filter(None, [compared(formula.args[0], formula.args[1], clock)])
    elif formula.op in CONNECTIVES:
        for part in formula.args:
            yield from settled(part, clock)


def compared(a: Term, b: Term, clock: Clock) -> Derivation | None:
    """The strict order of two numbers, whichever way it goes, or that they are plainly equal."""
    for bits in BITS:
        with suppress(Unproved):
            intervals = Intervals(bits, clock)
            gap = intervals.enclose(normal(make("add", b, negated(a))))
            if gap.low == gap.high == 0:
                return intervals.follows(make("eq", a, b), gap.proof)
            if gap.low > 0 or gap.high < 0:
                sides = (a, b) if gap.low > 0 else (b, a)
                return intervals.follows(make("and", make("lt", *sides), make("le", *sides)), gap.proof)
    return None


class Intervals:
    """A rule's conditions on the ends are between rational numbers, so their normal forms settle them."""

    def __init__(self, bits: int, clock: Clock) -> None:
        self.bits, self.clock = bits, clock
        self.known: dict[Term, Enclosure] = {}

    def follows(self, goal: Term, *facts: Derivation) -> Derivation:
        self.clock.check(300 * len(facts))
        if not (found := Context(self.clock, frozenset()).linear(goal, *facts)):
            raise Unproved("the enclosure is too rough")
        return found

    def enclose(self, term: Term) -> Enclosure:
        """Of a normal form."""
        if term not in self.known:
            self.known[term] = self._enclose(term)
        return self.known[term]

    def _between(self, term: Term, ends: list[Fraction], *facts: Derivation) -> Enclosure:
        low, high = _rounded_down(min(ends), self.bits), -_rounded_down(-max(ends), self.bits)
        goal = make("and", make("le", number(low), term), make("le", term, number(high)))
        return Enclosure(term, low, high, self.follows(goal, *facts))

    def _enclose(self, term: Term) -> Enclosure:
        with suppress(Invalid):
            value = Fraction(evaluate(term))
            return Enclosure(term, value, value, infer("compute", make("eq", term, number(value))))
        if term.op == "sum":
            return self._sum(term)
        op, parts = term.op, [self.enclose(a) for a in term.args if a.sort == 0]
        if op == "add":
            return self._between(
                term,
                [sum((p.low for p in parts), Fraction()), sum((p.high for p in parts), Fraction())],
                *(p.proof for p in parts),
            )
        if op == "mul":
            return reduce(self._product, parts)
        if op == "max":
            return self._largest(*parts)
        if op not in ("exp", "ln", "sqrt", "inv", "floor"):
            raise Unproved(f"'{op}' cannot be enclosed")
        x, low, high, inside = parts[0]
        if op == "exp" and max(-low, high) < LARGEST:
            (least, below), (most, above) = self._exp_above(low), self._exp_below(high)
            laws = lemma("exp-monotone", x=number(low), y=x), lemma("exp-monotone", x=x, y=number(high))
            return self._between(
                term,
                [least, most],
                below,
                above,
                *(by_logic(law.formula.args[1].args[1], law, inside) for law in laws),
            )
        if op == "ln" and 1e-300 < low <= high < 1e300:
            return self._logarithm(parts[0])
        if op == "sqrt" and low >= 0:
            scale = 2 ** (self.bits + high.denominator.bit_length())
            ends = [Fraction(isqrt(floor(end * scale**2)) + up, scale) for up, end in enumerate((low, high))]
            return self._by_rule(
                term, ends, "0 <= a and 0 <= b and a*a <= x and x <= b*b", "sqrt(x)", parts[0]
            )
        if op == "inv" and low * high > 0:
            order = "0 < x and a*x <= 1 and 1 <= b*x" if low > 0 else "x < 0 and 1 <= a*x and b*x <= 1"
            return self._by_rule(term, [1 / high, 1 / low], order, "inv(x)", parts[0])
        if op == "floor" and floor(low) == floor(high) >= 0:
            law = rule("nat(a) and a <= x and x < a + 1 => floor(x) == a", x=x, a=number(floor(low)))
            needs = self.follows(law.formula.args[0], inside)
            return Enclosure(
                term, Fraction(floor(low)), Fraction(floor(low)), by_logic(law.formula.args[1], law, needs)
            )
        raise Unproved(f"'{op}' cannot be enclosed here")

    def _by_rule(self, term: Term, ends: list[Fraction], needs: str, value: str, x: Enclosure) -> Enclosure:
        law = rule(
            f"{needs} => a <= {value} and {value} <= b", x=x.term, a=number(ends[0]), b=number(ends[1])
        )
        return self._between(
            term, ends, by_logic(law.formula.args[1], law, self.follows(law.formula.args[0], x.proof))
        )

    def _sum(self, term: Term) -> Enclosure:
        """A short one, by taking off its last term."""
        for law in meaning(term):
            equation = conditions(law.formula)[1]
            rest = self.enclose(normal(equation.args[1]))
            return self._between(term, [rest.low, rest.high], by_logic(equation, law), rest.proof)
        raise Unproved("the sum is too long to enclose")

    def _product(self, a: Enclosure, b: Enclosure) -> Enclosure:
        """The distances to the ends are not negative, so neither are their products."""
        gaps = [
            [make("add", e.term, number(-e.low)), make("add", number(e.high), negated(e.term))]
            for e in (a, b)
        ]
        laws = [rule("0 <= x and 0 <= y => 0 <= x*y", x=x, y=y) for x in gaps[0] for y in gaps[1]]
        products = [by_logic(law.formula.args[1], law, a.proof, b.proof) for law in laws]
        corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        return self._between(make("mul", a.term, b.term), corners, a.proof, b.proof, *products)

    def _largest(self, a: Enclosure, b: Enclosure) -> Enclosure:
        ends = [max(a.low, b.low), max(a.high, b.high)]
        text = "(a <= x or a <= y) and x <= b and y <= b => a <= max(x, y) and max(x, y) <= b"
        law = rule(text, x=a.term, y=b.term, a=number(ends[0]), b=number(ends[1]))
        needs = self.follows(law.formula.args[0], a.proof, b.proof)
        return self._between(make("max", a.term, b.term), ends, by_logic(law.formula.args[1], law, needs))

    def _exp_above(self, x: Fraction) -> tuple[Fraction, Derivation]:
        """A number below exp(x): its tangent's value at x/2ⁿ, squared n times."""
        halvings = self.bits + 2 * ceil(abs(x)).bit_length() if x else 0
        y = x / 2**halvings
        least, proof = 1 + y, lemma("exp_tangent", x=number(y))
        self.clock.check(500 * halvings)
        for left in range(halvings, 0, -1):
            half, whole, before = make("exp", number(y)), make("exp", number(2 * y)), number(least)
            least = _rounded_down(least**2, self.bits + left + 2)
            text = "0 <= a and a <= x and y == x*x and b <= a*a => b <= y"
            law = rule(text, a=before, x=half, y=whole, b=number(least))
            proof = by_logic(law.formula.args[1], law, proof, lemma("exp_sum", x=number(y), y=number(y)))
            y *= 2
        return least, proof

    def _exp_below(self, x: Fraction) -> tuple[Fraction, Derivation]:
        """A number above exp(x), since exp(x)·exp(−x) = 1."""
        least, proof = self._exp_above(-x)
        text = "0 < a and a <= x and c == x*y and c == 1 and a*b == 1 => y <= b"
        inverse, value = make("exp", number(-x)), make("exp", number(x))
        law = rule(text, a=number(least), b=number(1 / least), c=make("exp", ZERO), x=inverse, y=value)
        facts = lemma("exp_sum", x=number(-x), y=number(x)), lemma("exp-positive", x=ZERO)
        return 1 / least, by_logic(law.formula.args[1], law, proof, *facts)

    def _logarithm(self, a: Enclosure) -> Enclosure:
        """Guessed in floating point, and confirmed by the exponentials of the two ends."""
        term, margin = make("ln", a.term), Fraction(0 if a.low == a.high == 1 else 4, 2 ** min(self.bits, 40))
        scale = 2 ** (self.bits + 2)
        low, high = (
            Fraction(round(log(end) * scale), scale) + side * margin
            for side, end in ((-1, a.low), (1, a.high))
        )
        undone = lemma("exp_log", x=a.term)
        same = by_logic(undone.formula.args[1], undone, self.follows(undone.formula.args[0], a.proof))
        orders = []
        for (small, large), (_, bound) in (
            ((number(low), term), self._exp_below(low)),
            ((term, number(high)), self._exp_above(high)),
        ):
            above = self.follows(make("le", make("exp", small), make("exp", large)), bound, same, a.proof)
            orders.append(by_logic(make("le", small, large), above, lemma("exp-monotone", x=large, y=small)))
        return Enclosure(term, low, high, by_logic(make("and", *(o.formula for o in orders)), *orders))


def _rounded_down(x: Fraction, bits: int) -> Fraction:
    """To that many leading binary digits."""
    unit = Fraction(2) ** (abs(x.numerator).bit_length() - x.denominator.bit_length() - bits - 2)
    return floor(x / unit) * unit
