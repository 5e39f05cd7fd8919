"""Decides comparisons of numbers with roots, exp or ln in them, by interval arithmetic that is proved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import ceil, floor, isqrt, log

from ..checker.errors import Invalid
from ..checker.evaluate import evaluate
from ..checker.kernel import implies
from ..checker.terms import DEFINITIONS, ZERO, Term, instantiate, make, number, variable
from .clock import Clock, Unproved
from .derivation import Derivation, infer, substitute
from .exponentials import growth
from .solver import derive
from .theories import lemma

X, Y = variable("x"), variable("y")


@dataclass(frozen=True)
class Enclosure:
    term: Term
    low: Fraction
    high: Fraction
    proof: Derivation

    def of(self, var: Term) -> Term:
        return _between(self.low, var, self.high)


def _between(low: Fraction, term: Term, high: Fraction) -> Term:
    return make("and", make("le", number(low), term), make("le", term, number(high)))


def settled(formula: Term, clock: Clock) -> Iterator[Derivation]:
    """The truth of each comparison in a closed formula that needs enclosures, and is not a tie."""
    if formula.op in DEFINITIONS:
        yield from settled(instantiate(DEFINITIONS[formula.op], *formula.args), clock)
    elif formula.op in ("eq", "le", "lt", "ge", "gt") and not formula.free:
        with suppress(Invalid):
            evaluate(formula)
            return
        for digits in (2, 5, 15):
            with suppress(Unproved):
                intervals = Intervals(10**digits, clock)
                a, b = map(intervals.enclose, formula.args)
                if a.high < b.low or b.high < a.low:
                    a, b = (a, b) if a.high < b.low else (b, a)
                    less = make("and", make("lt", X, Y), make("le", X, Y))
                    yield intervals.conclude(less, a, b)
                    return
    elif formula.op in ("and", "or", "not", "implies", "iff"):
        for part in formula.args:
            yield from settled(part, clock)


class Intervals:
    def __init__(self, scale: int, clock: Clock) -> None:
        self.scale, self.clock = scale, clock
        self.known: dict[Term, Enclosure] = {}

    def enclose(self, term: Term) -> Enclosure:
        if term not in self.known:
            self.known[term] = self._enclose(term)
        return self.known[term]

    def _enclose(self, term: Term) -> Enclosure:
        op, args = term.op, term.args
        with suppress(Invalid):
            value = Fraction(evaluate(term))
            return Enclosure(term, value, value, infer("compute", _between(value, term, value)))
        if op in DEFINITIONS:
            return self.enclose(instantiate(DEFINITIONS[op], *args))
        if op == "pow" and args[1].op == "num" and args[1].value in range(1, 33):
            op, args = "mul", args[:1] * int(args[1].value)
        if op in ("add", "mul", "max"):
            return reduce(lambda a, b: self._binary(op, a, b), map(self.enclose, args))
        if op in ("sqrt", "inv", "floor", "exp", "ln"):
            a = self.enclose(args[0])
            if op == "exp" and max(-a.low, a.high) < 100:
                return self._exponential(a)
            if op == "ln" and 1e-30 < a.low <= a.high < 1e30:
                return self._logarithm(a)
            if op == "sqrt" and a.low >= 0:
                low, high = (isqrt(floor(x * self.scale**2)) for x in (a.low, a.high))
                return self._step(op, [Fraction(low, self.scale), Fraction(high + 1, self.scale)], a)
            if op == "inv" and a.low * a.high > 0:
                return self._step(op, [1 / a.low, 1 / a.high], a)
            if op == "floor":
                return self._step(op, [Fraction(floor(a.low)), Fraction(floor(a.high))], a)
        raise Unproved(f"'{op}' cannot be enclosed here")

    def _binary(self, op: str, a: Enclosure, b: Enclosure) -> Enclosure:
        corners = [(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return self._step(op, [{"add": x + y, "mul": x * y, "max": max(x, y)}[op] for x, y in corners], a, b)

    def _exponential(self, a: Enclosure) -> Enclosure:
        """Near 0 it lies between 1 + x and 1/(1 − x). Elsewhere it is the square of exp(x/2)."""
        if max(-a.low, a.high) ** 2 * self.scale <= 1:
            facts = [*growth(X, ZERO), *growth(ZERO, ZERO), lemma("exp_tangent", x=X)]
            return self._step("exp", [1 + a.low, 1 / (1 - a.high)], a, facts=facts)
        half, term = make("mul", number(Fraction(1, 2)), a.term), make("exp", a.term)
        root = self.enclose(make("exp", half))
        square = self._binary("mul", root, root)
        facts = [square.proof, lemma("exp_sum", x=half, y=half)]
        proof = derive(square.of(term), facts, self.clock)
        return Enclosure(term, square.low, square.high, proof)

    def _logarithm(self, a: Enclosure) -> Enclosure:
        """Guessed in floating point, and confirmed by the exponentials of the two ends."""
        margin = 3 * (1 + max(-log(a.low), log(a.high))) / isqrt(self.scale)
        ends = [
            Fraction(round(x * self.scale), self.scale) for x in (log(a.low) - margin, log(a.high) + margin)
        ]
        low, high = map(number, ends)
        facts = [lemma("exp_log", x=X), *growth(make("ln", X), low), *growth(high, make("ln", X))]
        facts += [self.enclose(make("exp", end)).proof for end in (low, high)]
        return self._step("ln", ends, a, facts=facts)

    def _step(
        self, op: str, extremes: list[Fraction], *parts: Enclosure, facts: Sequence[Derivation] = ()
    ) -> Enclosure:
        low = Fraction(floor(min(extremes) * self.scale), self.scale)
        high = Fraction(ceil(max(extremes) * self.scale), self.scale)
        proof = self.conclude(_between(low, make(op, *(X, Y)[: len(parts)]), high), *parts, facts=facts)
        return Enclosure(make(op, *(part.term for part in parts)), low, high, proof)

    def conclude(self, formula: Term, *parts: Enclosure, facts: Sequence[Derivation] = ()) -> Derivation:
        """A formula in X and Y, at the enclosed terms. It is shown for variables, where it is small."""
        named = dict(zip((X, Y), parts, strict=False))
        general = derive(
            implies(make("and", *(a.of(v) for v, a in named.items())), formula), facts, self.clock
        )
        special = substitute(general, {v: a.term for v, a in named.items()})
        return infer("logic", special.formula.args[1], [special, *(a.proof for a in parts)])
