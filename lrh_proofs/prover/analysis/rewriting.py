"""Rewrites by the laws of exp, ln, roots and fractions, so that equal quantities get the same atoms."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...checker.normal import as_term, normal, polynomial
from ...checker.terms import ONE, ZERO, Term, make, number
from ..derivation import by_logic, infer
from ..formulas import negated
from ..tactics.context import below, given
from ..tactics.rules import interchanged, rule
from ..theories import HOLE, lemma
from .case import Case, Found, Prover, each, restored
from .polynomials import (
    add,
    atoms,
    coefficients,
    cofactor,
    common_measure,
    divided,
    factors,
    mul,
    nested,
    quotient,
    sub,
    swapped,
    times,
    value_of,
    without_denominator,
)

HIGHEST = 12  # power into which an exponential is split
PRIMES = (2, 3, 5, 7)


class Rewrite(NamedTuple):
    old: Term
    new: Term
    proof: Callable[[], Found]  # of a formula with the normal form of old = new


def root_of(atom: Term) -> tuple[int, Term] | None:
    """q and p, if the atom is the q-th root of p."""
    if atom.op == "sqrt":
        return 2, atom.args[0]
    if atom.op == "exp" and len(p := polynomial(atom.args[0])) == 1:
        ((monomial, weight),) = p.items()
        if (
            len(monomial) == 1
            and monomial[0].op == "ln"
            and weight.numerator == 1 < weight.denominator <= HIGHEST
        ):
            return weight.denominator, monomial[0].args[0]
    return None


@dataclass(frozen=True)
class Laws:
    """A law applies if the cloud allows its conditions. They are proved only once it has helped."""

    prover: Prover
    case: Case
    depth: int

    def positive(self, term: Term, strict: bool = True) -> Found:
        return self.prover.show(self.case, term, strict, self.depth)

    def equal(self, a: Term, b: Term) -> Found:
        return self.prover.prove(self.case, make("eq", a, b), 0)

    def by(self, old: Term, new: Term, *evidence: Callable[[], Found]) -> Rewrite:
        def proof() -> Found:
            found = each(*evidence)
            return self.case.having([]).context.linear(make("eq", old, new), *found) if found else None

        return Rewrite(old, normal(new), proof)

    def rewrites(self, term: Term, expand: bool) -> Iterator[Rewrite]:
        """Those that simplify, and with `expand` those that take terms apart. Inner ones come first."""
        for atom in nested(term):
            if atom.op in ("exp", "ln", "sqrt"):
                yield from self._fractions(atom.args[0])
                laws = {"exp": self._exponential, "ln": self._logarithm, "sqrt": self._root}[atom.op]
                yield from laws(atom, atom.args[0], term if expand else None)

    def _fractions(self, x: Term) -> Iterator[Rewrite]:
        for atom in atoms(x):
            if atom.op == "inv":
                bottom = atom.args[0]
                inner = next((a for a in atoms(bottom) if a.op == "inv"), None)
                top, under = (inner.args[0], without_denominator(bottom, inner)) if inner else (ONE, bottom)
                if under is not ZERO and (new := quotient(top, under, self.case.cloud.sign)) is not atom:
                    yield self._inverse(atom, new)
                rest, weight = divided(x, atom)
                exact = as_term({m: c for m, c in polynomial(weight).items() if bottom in m})
                for part in (weight, exact):
                    if bottom in dict(factors(part)[1]):
                        after = add(rest, cofactor(part, bottom), mul(atom, sub(weight, part)))
                        yield self._same(x, after)
            elif atom.op == "sqrt" and len(coefficients(x, atom)) > 2:
                yield self._same(x, reduced(x, atom))

    def _inverse(self, atom: Term, new: Term) -> Rewrite:
        law = rule("x*y == 1 => inv(x) == y", x=atom.args[0], y=new)
        return self.by(atom, new, lambda: given(law, self.equal(mul(atom.args[0], new), ONE)))

    def _same(self, old: Term, new: Term) -> Rewrite:
        return self.by(old, new, lambda: self.equal(old, new))

    def _inside(self, op: str, x: Term, y: Term) -> Found:
        equal = self.equal(x, y)
        return equal and interchanged(make(op, HOLE), equal)

    def _two_factors(self, x: Term) -> tuple[Term, Term] | None:
        """x as a product of two that seem not to be negative."""
        content, found = factors(x)
        if not found:
            small = next((Fraction(q) for q in PRIMES if content.numerator % q == 0 and content != q), None)
            first = content.numerator if content.denominator > 1 and content.numerator > 1 else small
            return (number(first), number(content / first)) if first and content > 0 else None
        if abs(content) != 1:
            return number(abs(content)), times(1 / abs(content), x)
        for factor, _ in found if len(found) > 1 or found[0][1] > 1 else []:
            if sign := self.case.cloud.sign(factor):
                return times(sign, factor), times(sign, cofactor(x, factor))
        return None

    def _fraction(self, x: Term) -> tuple[Term, Term] | None:
        """x as a quotient of two that seem positive."""
        if (c := value_of(x)) and c.denominator > 1 and c > 0:
            return number(c.numerator), number(c.denominator)
        for inverse in (a for a in atoms(x) if a.op == "inv"):
            if sign := self.case.cloud.sign(inverse):
                return times(sign, without_denominator(x, inverse)), times(sign, inverse.args[0])
        return None

    def _log_product(self, x: Term, y: Term) -> Found:
        signs = each(lambda: self.positive(x), lambda: self.positive(y))
        return given(lemma("log-product", x=x, y=y), *signs) if signs else None

    def _logarithm(self, atom: Term, x: Term, whole: Term | None) -> Iterator[Rewrite]:
        if x is ONE or x.op == "exp":
            new = ZERO if x is ONE else x.args[0]
            yield self.by(atom, new, lambda: lemma("log-exp", x=new))
        elif not whole:
            return
        elif x.op == "sqrt":
            half = times(Fraction(1, 2), make("ln", x.args[0]))
            yield self.by(
                atom, half, lambda: self._log_product(x, x), lambda: self._inside("ln", mul(x, x), x.args[0])
            )
        elif fraction := self._fraction(x):
            top, bottom = fraction
            new = sub(make("ln", top), make("ln", bottom))
            yield self.by(
                atom,
                new,
                lambda: self._log_product(x, bottom),
                lambda: self._inside("ln", mul(x, bottom), top),
            )
        elif pair := self._two_factors(x):
            yield self.by(atom, add(*(make("ln", f) for f in pair)), lambda: self._log_product(*pair))

    def _exponential(self, atom: Term, x: Term, whole: Term | None) -> Iterator[Rewrite]:
        def split(first: Term) -> Rewrite:
            rest = normal(sub(x, first))
            return self.by(
                atom, mul(make("exp", first), make("exp", rest)), lambda: lemma("exp_sum", x=first, y=rest)
            )

        if x is ZERO:
            yield self.by(atom, ONE, lambda: lemma("exp-positive", x=ZERO))
        elif x.op == "ln":
            yield self.by(
                atom, x.args[0], lambda: given(lemma("exp_log", x=x.args[0]), self.positive(x.args[0]))
            )
        for monomial, weight in sorted(polynomial(x).items(), key=lambda pair: as_term({pair[0]: 1}).digest):
            is_logarithm, size = len(monomial) == 1 and monomial[0].op == "ln", abs(Fraction(weight))
            if whole:
                weights = [polynomial(t.args[0]).get(monomial, 0) for t in nested(whole) if t.op == "exp"]
                unit = common_measure([*weights, int(is_logarithm and size <= HIGHEST)])
            elif is_logarithm and weight.denominator == 1 and size <= HIGHEST:
                unit = Fraction(1)
            else:
                continue
            step = as_term({monomial: (unit if weight > 0 else -unit) if size <= HIGHEST * unit else weight})
            if step is not x:
                yield split(step)
            elif weight < 0:
                yield self._reciprocal(atom, x)

    def _reciprocal(self, atom: Term, x: Term) -> Rewrite:
        opposite = normal(make("exp", negated(x)))
        law = rule("x*y == a and a == 1 => inv(x) == y", x=opposite, y=atom, a=make("exp", ZERO))
        facts = lemma("exp_sum", x=x, y=negated(x)), lemma("exp-positive", x=ZERO)
        return self.by(atom, make("inv", opposite), lambda: given(law, *facts))

    def _root(self, atom: Term, x: Term, whole: Term | None) -> Iterator[Rewrite]:
        content, found = factors(x)
        if (
            not found
            and content >= 0
            and all(round(n**0.5) ** 2 == n < 2**50 for n in content.as_integer_ratio())
        ):
            new = number(Fraction(*(round(n**0.5) for n in content.as_integer_ratio())))
            yield self.by(atom, new, lambda: infer("compute", make("eq", atom, new)))
            return
        square = next((f for f, n in found if n > 1 and self.case.cloud.sign(f)), None)
        if square:
            new = mul(number(self.case.cloud.sign(square)), square, make("sqrt", cofactor(x, square, 2)))
        elif whole and x.op == "exp":
            new = make("exp", times(Fraction(1, 2), x.args[0]))
        elif whole and (fraction := self._fraction(x)):
            new = mul(make("sqrt", fraction[0]), make("inv", make("sqrt", fraction[1])))
        elif whole and (pair := self._two_factors(x)):
            new = mul(*(make("sqrt", f) for f in pair))
        else:
            return
        law = rule("y >= 0 and y*y == x => sqrt(x) == y", x=x, y=new)
        yield self.by(atom, new, lambda: given(law, self.positive(new, False), self.equal(mul(new, new), x)))

    def root_power(self, atom: Term) -> Found:
        """That the q-th power of the q-th root of p is p."""
        q, radicand = root_of(atom) or (1, atom)
        if atom.op == "sqrt":
            return given(rule("x >= 0 => sqrt(x)*sqrt(x) == x", x=radicand), self.positive(radicand, False))
        power = lemma("exp-multiple", x=atom.args[0], n=number(q))
        undone = given(lemma("exp_log", x=radicand), self.positive(radicand))
        return undone and self.case.having([]).context.linear(
            make("eq", mul(*[atom] * q), radicand), by_logic(power.formula.args[1], power), undone
        )

    def applied(self, term: Term, expand: bool) -> tuple[Term, list[tuple[Term, Rewrite]]]:
        """What is left when no law applies, and each step with the term that it starts from."""
        return self.case.remembered((term, expand, self.depth), lambda: self._applied(term, expand))

    def _applied(self, term: Term, expand: bool) -> tuple[Term, list[tuple[Term, Rewrite]]]:
        steps: list[tuple[Term, Rewrite]] = []
        while rewrite := next(self.rewrites(term, expand), None):
            self.case.clock.check(300 + 20 * term.size)
            steps.append((term, rewrite))
            term = normal(swapped(term, rewrite.old, rewrite.new))
        return term, steps

    def undone(self, steps: list[tuple[Term, Rewrite]], strict: bool, found: Found) -> Found:
        """From the sign of what the steps lead to, that of the term that they start from."""
        for term, rewrite in reversed(steps):
            if not found or not (equal := rewrite.proof()):
                return None
            found = restored(
                below(ZERO, term, strict), found, by_logic(make("eq", rewrite.old, rewrite.new), equal)
            )
        return found


def reduced(term: Term, root: Term) -> Term:
    """With p for the q-th power of its q-th root, once."""
    q, radicand = root_of(root) or (1, root)
    weights = coefficients(term, root)
    powers = [
        mul(w, *[root] * (n - q), radicand) if n >= q else mul(w, *[root] * n) for n, w in enumerate(weights)
    ]
    return normal(add(*powers))
