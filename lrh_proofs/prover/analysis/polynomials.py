"""Terms as polynomials in their atoms: coefficients, factors and roots."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm

from flint import fmpq, fmpq_mpoly_ctx

from ...checker.normal import Polynomial, as_term, by_digest, constant, normal, polynomial
from ...checker.terms import ONE, ZERO, Rational, Term, make, number, subterms
from ..formulas import joined, negated

COMPUTED = ("add", "mul", "inv", "sqrt", "exp", "ln", "floor", "max", "pow", "ind")


def add(*terms: Term) -> Term:
    return joined("add", terms)


def mul(*terms: Term) -> Term:
    return joined("mul", terms)


def sub(a: Term, b: Term) -> Term:
    return add(a, negated(b))


def div(a: Term, b: Term) -> Term:
    return mul(a, make("inv", b))


def times(weight: Rational, term: Term) -> Term:
    return normal(mul(number(weight), term))


def value_of(term: Term) -> Rational | None:
    return constant(polynomial(term))


def atoms(term: Term) -> list[Term]:
    """Those of the polynomial itself, the largest first."""
    found = {atom for monomial in polynomial(term) for atom in monomial}
    return sorted(found, key=lambda atom: (-atom.depth, -atom.size, atom.digest))


@lru_cache(2**12)
def nested(term: Term) -> tuple[Term, ...]:
    """The atoms of a normal form at any depth, each after those inside it. Sums and entries stay shut."""
    if term.op in ("num", "forall"):
        return ()
    is_open = term.sort < 0 or term.op in COMPUTED
    inner = tuple(dict.fromkeys(t for a in term.args if is_open for t in nested(a)))
    return inner if term.sort < 0 or term.op in ("add", "mul") else (*inner, term)


def unknowns(term: Term) -> list[Term]:
    """The atoms that are not computed from others: variables, entries and sums."""
    return [atom for atom in nested(term) if atom.op not in COMPUTED]


def transcendental(term: Term) -> list[Term]:
    return [atom for atom in nested(term) if atom.op in ("exp", "ln") and atom.free]


def swapped(term: Term, old: Term, new: Term) -> Term:
    """With one closed term for another, wherever it stands."""
    done = {old: new}
    for t in subterms(term):
        if t not in done:
            is_touched = any(done[a] is not a for a in t.args)
            done[t] = make(t.op, *(done[a] for a in t.args), data=t.data) if is_touched else t
    return done[term]


def coefficients(term: Term, atom: Term) -> list[Term]:
    """Of the atom's powers, from the 0th up."""
    powers: dict[int, Polynomial] = {}
    for monomial, c in polynomial(term).items():
        powers.setdefault(monomial.count(atom), {})[tuple(a for a in monomial if a is not atom)] = c
    return [as_term(powers.get(n, {})) for n in range(max(powers, default=0) + 1)]


def at(weights: list[Term], value: Term) -> Term:
    """The polynomial with these coefficients."""
    total = ZERO
    for weight in reversed(weights):
        total = normal(add(weight, mul(value, total)))
    return total


def divided(term: Term, atom: Term) -> tuple[Term, Term]:
    """a and b with term = a + atom·b, where a lacks the atom."""
    rest, *higher = coefficients(term, atom)
    return rest, at(higher, atom)


def without_denominator(term: Term, inverse: Term) -> Term:
    """p·term, with one 1/p fewer."""
    rest, weight = divided(term, inverse)
    return normal(add(mul(inverse.args[0], rest), weight))


def numerator(term: Term) -> Term:
    inverse = next((a for a in atoms(term) if a.op == "inv"), None)
    return numerator(without_denominator(term, inverse)) if inverse else normal(term)


def common_measure(numbers: list[Rational]) -> Fraction:
    return Fraction(gcd(*(x.numerator for x in numbers)), lcm(*(x.denominator for x in numbers)))


@lru_cache(2**12)
def factors(term: Term) -> tuple[Fraction, tuple[tuple[Term, int], ...]]:
    """A number, and the irreducible factors with their multiplicities, the smallest first."""
    p, names = polynomial(term), sorted(atoms(term), key=by_digest)
    if not names:
        return Fraction(p.get((), 0)), ()
    ring = fmpq_mpoly_ctx.get(("x", len(names)))
    rows = {tuple(map(m.count, names)): fmpq(c.numerator, c.denominator) for m, c in p.items()}
    content, found = ring.from_dict(rows).factor()
    parts = [
        (as_term({_monomial(names, row): int(c.p) for row, c in f.to_dict().items()}), int(n))
        for f, n in found
    ]
    return Fraction(int(content.p), int(content.q)), tuple(
        sorted(parts, key=lambda f: (f[0].size, f[0].digest))
    )


def _monomial(names: list[Term], exponents: tuple[int, ...]) -> tuple[Term, ...]:
    return tuple(name for name, n in zip(names, exponents, strict=True) for _ in range(n))


def cofactor(term: Term, factor: Term, count: int = 1) -> Term:
    content, found = factors(term)
    return normal(mul(number(content), *(f for f, n in found for _ in range(n - count * (f is factor)))))


def quotient(top: Term, bottom: Term, sign: Callable[[Term], int] = lambda _: 1) -> Term:
    """With the common factors cancelled, and a separate inverse for each other one, turned by its sign."""
    content, found = factors(normal(bottom))
    top, inverses = times(1 / content, top), []
    for factor in (f for f, n in found for _ in range(n)):
        if factor in dict(factors(top)[1]):
            top = cofactor(top, factor)
        else:
            turn = sign(factor) or 1
            inverses.append(times(turn, make("inv", times(turn, factor))))
    return normal(mul(top, *inverses))


def solved(term: Term, atom: Term) -> Term | None:
    """The value of the atom at which the term vanishes, if its numerator is linear in it."""
    parts = coefficients(numerator(term), atom)
    if len(parts) != 2 or any(atom in subterms(part) for part in parts):
        return None
    return quotient(negated(parts[0]), parts[1])


def zeros(term: Term, var: Term) -> Iterator[Term]:
    """Values of a variable at which the term seems to vanish, found by undoing one function at a time."""
    for factor, _ in factors(numerator(term))[1]:
        inside = [atom for atom in atoms(factor) if var in atom.free]
        if len(inside) == 1 and (value := solved(factor, atom := inside[0])):
            undone = {"ln": make("exp", value), "exp": make("ln", value), "sqrt": mul(value, value)}
            plain = {("ln", ZERO): ONE, ("exp", ONE): ZERO}
            if atom is var:
                yield value
            elif atom.op in undone:
                yield from zeros(sub(atom.args[0], plain.get((atom.op, value), undone[atom.op])), var)
