"""The inequalities of one case, as polynomial relations that are ready to be multiplied."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from ..checker.normal import Polynomial, minus, negation, nonnegative, polynomial
from ..checker.terms import ZERO, Term, make
from .ring import Packed, Relation, Rewriting, Ring, combine, exponent, multiply, primitive, times


@lru_cache(2**12)
def opposite(literal: Term) -> Term:
    """0 ≤ −p for 0 ≤ p. Every case of a search asks again."""
    return nonnegative(minus({}, polynomial(literal.args[1])))


@lru_cache(2**13)
def _restated(literal: Term) -> Term:
    """p < 0 for ¬(0 ≤ p), and 0 = p for 0 ≤ p."""
    return make("lt", negation(literal).args[1], ZERO) if literal.op == "not" else make("eq", *literal.args)


@lru_cache(2**13)
def _gap(comparison: Term) -> Polynomial:
    return minus(polynomial(comparison.args[1]), polynomial(comparison.args[0]))


def comparisons(literals: Sequence[Term]) -> list[Term]:
    """Literals in normal form as =, ≤ and <. Two opposite inequalities make an equation."""
    found, known = [], set(literals)
    for literal in literals:
        if literal.op == "not":
            found.append(_restated(literal))
        elif opposite(literal) not in known:
            found.append(literal)
        elif literal.digest < opposite(literal).digest:
            found.append(_restated(literal))
    return found


@lru_cache(1)  # the searches take a case in turn
def read(literals: tuple[Term, ...], hints: tuple[Term, ...] = ()) -> tuple[Ring, list[Relation]]:
    given = {f: _gap(f) for f in comparisons(literals)}
    ring = Ring([*given.values(), *map(polynomial, hints)])
    return ring, [Relation(f.op, ring.pack(p), ("given", f)) for f, p in given.items()]


def problems(literals: Sequence[Term], hints: Sequence[Term] = ()) -> list["Problem"]:
    """The case with its denominators cleared, if it has any, and as it is."""
    ring, relations = read(tuple(literals), tuple(hints))
    forms = [relations]
    if (cleared := clear_denominators(ring, relations)) != relations:
        forms.insert(0, cleared)
    return [Problem(ring, form, [ring.pack(polynomial(hint)) for hint in hints]) for form in forms]


def clear_denominators(ring: Ring, relations: list[Relation]) -> list[Relation]:
    """Multiply through by each denominator of known sign, outermost first, so that its inverse is gone."""
    for atom in reversed(ring.atoms):
        if atom.op != "inv" or not all(a in ring.units for m in polynomial(atom.args[0]) for a in m):
            continue
        unit, p = ring.units[atom], ring.pack(polynomial(atom.args[0]))
        defining = combine([(1, multiply(p, {unit: 1})), (-1, {0: 1})])
        equation = next((r for r in relations if r.kind == "eq" and _same_up_to_sign(r.p, defining)), None)
        sign = next((r for r in relations if r.kind == "lt" and _same_up_to_sign(r.p, p)), None)
        if equation is None or sign is None:
            continue
        rewriting = Rewriting(ring)
        rewriting.add(max(equation.p), equation)
        relations = [
            rewriting.reduce(reduce(times, [sign] * max((exponent(m, unit) for m in r.p), default=0), r))
            for r in relations
        ]
    return relations


def _same_up_to_sign(p: Packed, q: Packed) -> bool:
    return p == q or not combine([(1, p), (1, q)])


class Problem:
    """Relations made ready for products: equations become rewriting rules, and idle inequalities go."""

    def __init__(self, ring: Ring, relations: list[Relation], hints: list[Packed]) -> None:
        self.ring, self.rewriting = ring, Rewriting(ring)
        equations = sorted((r for r in relations if r.kind == "eq"), key=lambda r: len(r.p))
        while solved := next(((u, r) for r in equations for u in self._solvable(r.p)), None):
            self.rewriting.add(*solved)
            equations = [e for r in equations if (e := self.rewriting.reduce(r)).p]
        self.equations = []
        for r in sorted(equations, key=lambda r: max(r.p, default=0)):
            if (r := primitive(self.rewriting.reduce(r))).p:
                self.equations.append(r)
                if max(r.p):
                    self.rewriting.add(max(r.p), r)
        distinct: dict[frozenset[object], Relation] = {}
        for r in sorted((r for r in relations if r.kind != "eq"), key=lambda r: r.kind != "lt"):
            if (r := primitive(self.rewriting.reduce(r))).is_false or r.p.keys() - {0}:
                distinct.setdefault(frozenset(r.p.items()), r)
        self.hints = [self.rewriting.remainder(hint) for hint in hints]
        self.inequalities = sorted(self._without_idle(list(distinct.values())), key=lambda r: len(r.p))
        self.units = [
            u
            for u in ring.units.values()
            if any(exponent(m, u) for r in self.inequalities + self.equations for m in r.p)
        ]

    def _solvable(self, p: Packed) -> Iterator[int]:
        """The atoms that occur in p only as a term of their own."""
        return (
            u
            for u in reversed(self.ring.units.values())
            if u in p and not any(exponent(m, u) for m in p if m != u)
        )

    def _without_idle(self, inequalities: list[Relation]) -> list[Relation]:
        """An atom that can grow without harm to any relation satisfies all in which it occurs."""
        for u in self.ring.units.values():
            uses = [
                (r, m, c) for r in inequalities + self.equations for m, c in r.p.items() if exponent(m, u)
            ]
            if uses and all(m == u and r.kind != "eq" and c * uses[0][2] > 0 for r, m, c in uses):
                return self._without_idle([r for r in inequalities if u not in r.p])
        return inequalities
