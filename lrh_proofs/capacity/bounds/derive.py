"""The derivation behind one side of a bracket: cite its claim, put in the numbers, evaluate the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from ...algebra import Table
from ...algebra.translate import to_term
from ...catalogue.lookup import claim
from ...checker import limits
from ...checker.evaluate import evaluate
from ...checker.terms import Term, make, number
from ...paper.bounds.evaluable import GROWTH
from ...prover.derivation import Derivation, infer
from ..atlas import cell
from ..atlas.certificates import Values, instance, obstruction, upper_derivation
from ..atlas.matrices import stored
from .brackets import Side
from .integers import GUARD_BITS
from .results import Count


def atoms(formula: Term) -> Iterator[Term]:
    if formula.op in ("implies", "and", "or", "not"):
        for part in formula.args:
            yield from atoms(part)
    elif formula.op not in ("Achievable", "forall") and not formula.free:
        yield formula


def conclude(goal: Term, lemma: Derivation, *known: Derivation) -> Derivation:
    """The goal by logic, once all that the lemma says of numbers is evaluated."""
    before = limits.allow(limits.WORK // 10)  # so that a number too large for the checker is refused soon
    try:
        values = [infer("compute", x if evaluate(x) else make("not", x)) for x in atoms(lemma.formula)]
    finally:
        limits.allow(before)
    return infer("logic", goal, [lemma, *values, *known])


def squarings(x: Fraction, target: int) -> Values:
    """A table for `exp-by-squaring` that ends above the target, which must be below exp(x)."""
    for precision in range(32, 2 * GUARD_BITS, 32):
        n = precision + 2 * int(x).bit_length()
        unit = 1 << 2 * n
        table = [unit + int(x * unit) // 2**n]
        for _ in range(n):
            table.append(table[-1] ** 2 // unit)
        if table[-1] > target * unit:
            break
    return {"n": n, "f": Table([Fraction(entry, unit) for entry in table]).term}


@dataclass(frozen=True)
class Deriver:
    """Derives Achievable(d, m, k, ε), or its negation, at one k and ε."""

    k: int
    eps: Fraction

    def achievable(self, d: int, m: int) -> Term:
        return make("Achievable", number(d), number(m), number(self.k), number(self.eps))

    def by(self, goal: Term, id: str, values: Values, *known: Derivation) -> Derivation:
        return conclude(
            goal, instance(claim(id).derivation, {"k": self.k, "epsilon": self.eps, **values}), *known
        )

    def from_cell(self, goal: Term, bound: Derivation) -> Derivation:
        """From a bound of the atlas's kind, which holds for all k and ε."""
        return conclude(goal, instance(bound, {"k": self.k, "epsilon": self.eps}))

    def moved(self, known: Derivation, d: int, m: int) -> Derivation:
        """What is possible stays so with more neurons or fewer features, and the other way round."""
        denied = known.formula.op == "not"
        there = tuple(x.value for x in (known.formula.args[0] if denied else known.formula).args[:2])
        if there == (d, m):
            return known
        goal = make("not", self.achievable(d, m)) if denied else self.achievable(d, m)
        values = dict(zip("dmen", (d, m, *there) if denied else (*there, d, m), strict=True))
        return self.by(goal, "achievable-monotone", values, known)

    def beside(self, left: Derivation, right: Derivation) -> Derivation:
        d, m, e, n = (int(x.value) for known in (left, right) for x in known.formula.args[:2])
        values = {"d": d, "m": m, "e": e, "n": n}
        return self.by(self.achievable(d + e, m + n), "achievable-sum", values, left, right)

    def copies(self, known: Derivation, count: int) -> Derivation:
        total = known
        for digit in f"{count:b}"[1:]:
            total = self.beside(total, total)
            total = self.beside(total, known) if digit == "1" else total
        return total

    def construction(self, why: Side | Count, d: int, m: int) -> Derivation:
        """m features fit in d neurons."""
        if why.parts:
            blocks = [self.copies(self.construction(p.block, p.d, p.block.m), p.copies) for p in why.parts]
            while len(blocks) > 1:
                blocks.append(self.beside(blocks.pop(), blocks.pop()))
            return self.moved(blocks[0], d, m)
        if why.claim == "atlas-upper":
            found = cell(int(why.parameters["m"]), int(why.parameters["d"]))
            assert found
            bound = upper_derivation(stored(found.upper_certificate))
            return self.moved(self.from_cell(self.achievable(found.d, found.m), bound), d, m)
        if why.claim == "greedy-signs":
            exponent = evaluate(to_term(GROWTH.subs({"d": d, "k": self.k, "epsilon": self.eps})))
            table = squarings(Fraction(exponent), 2 * m)
            return self.by(self.achievable(d, m), "greedy-signs-squared", {"d": d, "m": m, **table})
        return self.by(self.achievable(d, m), str(why.claim), {"d": d, "m": m, **why.parameters})

    def obstruction(self, why: Side | Count, d: int, m: int) -> Derivation:
        """m features do not fit in d neurons."""
        if why.claim == "atlas-lower":
            n, e = int(why.parameters["m"]), int(why.parameters["d"])
            found = obstruction(n, e, self.eps / self.k)
            assert found  # each of the atlas's lower bounds holds for every smaller number too
            return self.moved(self.from_cell(make("not", self.achievable(e, n)), found[1]), d, m)
        return self.by(make("not", self.achievable(d, m)), str(why.claim), {"d": d, "m": m, **why.parameters})
