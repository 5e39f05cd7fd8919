"""Polynomial relations that remember how they were derived, in a form that is quick to multiply.

A monomial is one integer with a byte for each atom's exponent, so a product of monomials is a sum.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Literal

from ..checker.kernel import Line
from ..checker.normal import Polynomial, as_term, by_digest
from ..checker.terms import Rational, Term
from .derivation import Derivation, infer

Packed = dict[int, Rational]


def multiply(p: Packed, q: Packed) -> Packed:
    if len(p) == 1:
        ((m, a),) = p.items()
        return {m + n: b if a == 1 else a * b for n, b in q.items()}
    product: Packed = {}
    for m, a in p.items():
        for n, b in q.items():
            product[m + n] = product[m + n] + a * b if m + n in product else a * b
    return {m: c for m, c in product.items() if c}


def combine(terms: Iterable[tuple[Rational, Packed]]) -> Packed:
    total: Packed = {}
    for weight, p in terms:
        for m, c in p.items():
            term = c if weight == 1 else weight * c
            total[m] = total[m] + term if m in total else term
    return {m: c.numerator if c.denominator == 1 else c for m, c in total.items() if c}


class Ring:
    """Polynomials in a fixed list of atoms. Larger atoms come later, and so lead in the monomial order."""

    def __init__(self, polynomials: Iterable[Polynomial]) -> None:
        atoms = {atom for p in polynomials for monomial in p for atom in monomial}
        self.atoms = sorted(atoms, key=lambda atom: (atom.depth, atom.digest))
        self.units = {atom: 1 << 8 * i for i, atom in enumerate(self.atoms)}
        self.ones = sum(self.units.values())

    def pack(self, p: Polynomial) -> Packed:
        unit = self.units.__getitem__
        return {sum(map(unit, monomial)): c for monomial, c in p.items()}

    def unpack(self, p: Packed) -> Term:
        def atoms(m: int) -> Iterator[Term]:
            return (atom for atom, unit in self.units.items() for _ in range(exponent(m, unit)))

        return as_term({tuple(sorted(atoms(m), key=by_digest)): c for m, c in p.items()})

    def divides(self, m: int, n: int) -> bool:
        guards = self.ones << 7
        return ((n | guards) - m) & guards == guards

    def is_square(self, m: int) -> bool:
        return not m & self.ones


def exponent(monomial: int, unit: int) -> int:
    return monomial // unit & 255


@dataclass(eq=False, slots=True)
class Relation:
    """0 = p, 0 ≤ p or 0 < p, as `kind` is "eq", "le" or "lt"."""

    kind: str
    p: Packed
    origin: "Origin"

    @property
    def is_false(self) -> bool:
        c = self.p.get(0, 0)
        return self.p.keys() <= {0} and {"eq": c != 0, "le": c < 0, "lt": c <= 0}[self.kind]


Origin = (
    tuple[Literal["given"], Term]
    | tuple[Literal["square"], Packed]
    | tuple[Literal["times"], Relation, Relation]
    | tuple[Literal["plus"], Sequence[tuple[Packed, Relation]]]
)


def square(p: Packed) -> Relation:
    return Relation("le", multiply(p, p), ("square", p))


def times(a: Relation, b: Relation) -> Relation:
    return Relation(min(a.kind, b.kind), multiply(a.p, b.p), ("times", a, b))


def plus(summands: Sequence[tuple[Packed, Relation]]) -> Relation:
    p = combine((1, multiply(weight, r.p)) for weight, r in summands)
    return Relation(max(r.kind for _, r in summands), p, ("plus", summands))


def primitive(r: Relation) -> Relation:
    """Scaled to coprime integers, which are quicker than fractions."""
    if not r.p:
        return r
    scale = Fraction(lcm(*(c.denominator for c in r.p.values())), gcd(*(c.numerator for c in r.p.values())))
    return r if scale == 1 else plus([({0: scale}, r)])


class Rewriting:
    """Division by a list of equations, each used to rewrite one of its monomials."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.rules: list[tuple[int, Relation]] = []
        self.memo: dict[int, Packed] = {}

    def add(self, monomial: int, equation: Relation) -> None:
        self.rules.append((monomial, equation))
        self.memo.clear()

    def _step(self, m: int) -> tuple[Packed, Relation] | None:
        """A multiple of an equation that cancels the monomial m."""
        for lead, equation in self.rules:
            if self.ring.divides(lead, m):
                c = equation.p[lead]
                return {m - lead: -c if c in (1, -1) else -1 / Fraction(c)}, equation
        return None

    def remainder(self, p: Packed) -> Packed:
        if not self.rules:
            return p
        for m in p:
            if m not in self.memo:
                step = self._step(m)
                self.memo[m] = (
                    self.remainder(combine([(1, {m: 1}), (1, multiply(step[0], step[1].p))]))
                    if step
                    else {m: 1}
                )
        return combine((c, self.memo[m]) for m, c in p.items())

    def reduce(self, r: Relation) -> Relation:
        """The remainder again, with its derivation."""
        p, weights = r.p, dict[Relation, Packed]()
        while found := [(c, step) for m, c in p.items() if (step := self._step(m))]:
            p = combine([(1, p), *((c, multiply(weight, equation.p)) for c, (weight, equation) in found)])
            for c, (weight, equation) in found:
                weights[equation] = combine([(1, weights.get(equation, {})), (c, weight)])
        used = [(weight, equation) for equation, weight in weights.items() if weight]
        one: Packed = {0: 1}
        return Relation(r.kind, p, ("plus", [(one, r), *used])) if used else r


def contradiction(ring: Ring, false: Relation) -> Derivation:
    """The kernel's `arithmetic` step for a derived relation that is false."""
    order: dict[Relation, None] = {}

    def visit(r: Relation) -> None:
        if r not in order:
            if r.origin[0] == "times":
                visit(r.origin[1])
                visit(r.origin[2])
            elif r.origin[0] == "plus":
                for _, parent in r.origin[1]:
                    visit(parent)
            order[r] = None

    visit(false)
    relations = sorted(order, key=lambda r: r.origin[0] != "given")
    position = {r: i for i, r in enumerate(relations)}
    literals, lines = list[Term](), list[Line]()
    for origin in (r.origin for r in relations):
        if origin[0] == "given":
            literals.append(origin[1])
        elif origin[0] == "square":
            lines.append(("square", ring.unpack(origin[1])))
        elif origin[0] == "times":
            lines.append(("times", position[origin[1]], position[origin[2]]))
        else:
            lines.append(("plus", [(ring.unpack(weight), position[r]) for weight, r in origin[1]]))
    return infer("arithmetic", literals, lines)
