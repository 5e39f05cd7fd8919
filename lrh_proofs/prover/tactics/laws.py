"""What the laws of ln, exp, powers, roots and fractions say of the terms in a step."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import gcd, lcm

from ...checker.normal import as_term, constant, minus, normal, polynomial
from ...checker.terms import DEFINITIONS, MINUS_ONE, ONE, ZERO, Term, instantiate, make, number, subterms
from ..derivation import Derivation
from ..formulas import RELATIONS, ascending, conjuncts, is_closed, joined, numbers_in, operands, scaled
from ..theories import HOLE, lemma
from .context import Context, given, restated
from .equality import equations
from .order import ordered
from .rules import interchanged, rule
from .signs import natural, nonzero, positive, sign

Laws = Iterator[Derivation | None]  # None where a side condition could not be shown
SIGNED = ("sqrt", "ln", "exp", "norm", "binom")
OPAQUE = ("dot", "norm", "cos", "abs", "min", "ceil", "readout")  # definitions with laws of their own
MOST_PAIRS = 21


def terms_of(formulas: Sequence[Term]) -> list[Term]:
    found = list(dict.fromkeys(t for f in formulas for t in numbers_in(f)))
    for t in found:
        if t.op in DEFINITIONS and t.op not in OPAQUE:
            found += [s for s in numbers_in(instantiate(DEFINITIONS[t.op], *t.args)) if s not in found]
    return found


def laws(c: Context, formulas: Sequence[Term]) -> list[Derivation]:
    terms = terms_of(formulas)
    found = [*_domains(c, formulas, terms), *(law for t in terms for law in _of(c, t, terms))]
    return list({normal(law.formula): law for law in found if law}.values())


def _domains(c: Context, formulas: Sequence[Term], terms: list[Term]) -> Laws:
    """Signs and naturals, where they matter."""
    whole = [t for f in formulas for t in subterms(f) if t.args and is_closed(t.args[0])]
    counts = any(t.op in ("nat", "floor", "ceil") for t in whole)
    yield from (natural(c, t.args[0]) for t in whole if t.op in ("nat", "sum", "all", "some"))
    for t in terms:
        if t.op in ("dot", "norm", "cos"):
            yield natural(c, t.args[-1])
        is_power = t.op == "pow" and constant(polynomial(t.args[1])) is None
        if is_power:
            yield natural(c, t.args[1])
        if counts and (is_power or t.op == "binom"):
            yield natural(c, t)
        signs = [sign(c, t.args[0], search=True)] if t.op in ("inv", "sqrt") else []
        signs += [sign(c, t)] if t.op in SIGNED or is_power else []
        if t.op == "mul" and len(factors := scaled(t)[1]) > 1:
            signs += [sign(c, factor) for factor in factors if factor.op in ("var", "add", "sum")]
        yield from (s.proof for s in signs if s)


def _of(c: Context, t: Term, terms: list[Term]) -> Laws:
    if (
        t.op in ("pow", "ln", "exp", "binom")
        and (known := equations(c).get(t.args[0]))
        and known[0].op == "num"
    ):
        yield interchanged(make(t.op, HOLE, *t.args[1:]), known[1])
        yield from _of(c, make(t.op, known[0], *t.args[1:]), terms)
    elif t.op == "ln":
        yield from _logarithm(c, t.args[0])
    elif t.op == "exp":
        yield from _exponential(c, t.args[0])
    elif t.op == "pow" and constant(polynomial(t.args[1])) is None:
        yield from _power(
            c, t.args[0], t.args[1], [s.args[1] for s in terms if s.op == "pow" and s.args[0] is t.args[0]]
        )
    elif t.op == "inv":
        yield from _inverse(c, t.args[0])
    elif t.op == "abs":
        yield from _size(c, t.args[0])
    elif t.op == "norm" and normal(square := make("dot", t.args[0], *t.args)) in map(normal, terms):
        yield given(rule("x >= 0 => sqrt(x)*sqrt(x) == x", x=square), positive(c, square, False, False))


def _halves(term: Term) -> tuple[Term, Term] | None:
    """A term as a product of two, if it is written as one or has a whole number to take out."""
    if term.op == "mul" and len(factors := operands(term, "mul")) > 1:
        return factors[0], joined("mul", factors[1:])
    if term.op == "pow" and (n := constant(polynomial(term.args[1]))) in (2, 3, 4) and n:
        return term.args[0], joined("mul", [term.args[0]] * (int(n) - 1))
    if term.op == "add" and len(p := polynomial(term)) > 1:
        content = Fraction(gcd(*(x.numerator for x in p.values())), lcm(*(x.denominator for x in p.values())))
        if content != 1:
            return number(content), as_term({m: x / content for m, x in p.items()})
    return None


def _single(term: Term) -> Term:
    return _single(term.args[0]) if term.op in ("mul", "add") and len(term.args) == 1 else term


def _logarithm(c: Context, x: Term) -> Laws:
    """ln x as a sum of multiples of the logarithms of its factors."""
    x = _single(x)
    if x.op == "num":
        yield from _logarithm_of_number(c, Fraction(x.value))
    elif x.op == "exp":
        yield c.law("log-exp", x=x.args[0])
    elif x.op in ("inv", "sqrt", "pow"):
        base, size = x.args[0], [natural(c, n) for n in x.args[1:]]
        if x.op == "sqrt":
            yield from _same_logarithm(c, make("mul", x, x), base, positive(c, base))
            yield given(c.law("log-product", x=x, y=x), positive(c, x))
        else:
            law = c.law("log-inverse", x=base) if x.op == "inv" else c.law("log-power", x=base, n=x.args[1])
            yield given(law, positive(c, base), *size)
        yield from _logarithm(c, base)
    elif halves := _halves(x):
        yield given(c.law("log-product", x=halves[0], y=halves[1]), *(positive(c, h) for h in halves))
        yield from (law for half in halves for law in _logarithm(c, half))


def _same_logarithm(c: Context, square: Term, base: Term, domain: Derivation | None) -> Laws:
    root = given(rule("x > 0 => sqrt(x)*sqrt(x) == x", x=base), domain)
    yield given(rule("x == y => ln(x) == ln(y)", x=square, y=base), root)


def _logarithm_of_number(c: Context, x: Fraction) -> Laws:
    if x == 1:
        yield c.law("log-exp", x=ZERO)
    elif x > 0 and x.numerator == 1:
        yield given(c.law("log-inverse", x=number(1 / x)), positive(c, number(1 / x)))
        yield from _logarithm_of_number(c, 1 / x)
    elif x > 0 and (
        part := next((q for q in (x.numerator, 2, 3, 5) if q != x and x.numerator % q == 0), None)
    ):
        yield given(c.law("log-product", x=number(part), y=number(x / part)), positive(c, ONE))
        yield from (law for factor in (Fraction(part), x / part) for law in _logarithm_of_number(c, factor))


def _exponential(c: Context, x: Term) -> Laws:
    """exp x as a product over the summands of x."""
    if "exp-positive" not in c.laws:
        return
    yield c.law("exp-positive", x=x)
    p = polynomial(x)
    if not p:
        return
    (monomial, weight), *others = p.items()
    if others or weight in (2, 3, 4):
        first = as_term({monomial: weight if others else 1})
        rest = as_term(minus(p, polynomial(first)))
        yield lemma("exp_sum", x=first, y=rest)
        yield from (law for part in {first: 0, rest: 0} for law in _exponential(c, part))
    elif weight < 0:
        opposite = as_term({monomial: -weight})
        yield lemma("exp_sum", x=x, y=opposite)
        yield from _exponential(c, opposite)
    elif (atom := normal(x)).op == "ln":
        inner = x.args[0] if x.op == "ln" else atom.args[0]
        yield given(lemma("exp_log", x=inner), positive(c, inner))


def _power(c: Context, x: Term, n: Term, exponents: list[Term]) -> Laws:
    if not (size := natural(c, n)):
        return
    if x is ONE:
        yield given(c.law("power-of-one", n=n), size)
    elif x.op == "mul" and (halves := _halves(x)):
        yield given(c.law("power-product", x=halves[0], y=halves[1], n=n), size)
        yield from (law for half in halves for law in _power(c, half, n, []))
    p = polynomial(n)
    firsts = [e for e in exponents if normal(e) is not normal(n)]
    rests = [as_term(minus(p, polynomial(e))) for e in firsts]
    varying = [polynomial(e).keys() - {()} for e in exponents]
    splits = [
        (e, r) for e, r in zip(firsts, rests, strict=True) if polynomial(r).keys() - {()} in [set(), *varying]
    ]
    if all(w > 0 and w.denominator == 1 for w in p.values()) and sum(w for m, w in p.items() if m) in (2, 3):
        first = as_term({next(m for m in p if m): 1})
        splits.append((first, as_term(minus(p, polynomial(first)))))
    for first, rest in splits:
        if law := given(c.law("power-sum", x=x, m=first, n=rest), natural(c, first), natural(c, rest)):
            yield law
            if constant(polynomial(rest)) is None:
                yield from (s.proof for e in (first, rest) if (s := sign(c, make("pow", x, e))))
                yield from _power(c, x, rest, [])


def _inverse(c: Context, x: Term) -> Laws:
    x = _single(x)
    if x.op == "inv":
        yield given(rule("x != 0 => inv(inv(x)) == x", x=x.args[0]), nonzero(c, x.args[0]))
    elif x.op != "add" and (halves := _halves(x)):
        law = rule("x != 0 and y != 0 => inv(x*y) == inv(x)*inv(y)", x=halves[0], y=halves[1])
        yield given(law, *(nonzero(c, half) for half in halves))
        yield from (law for half in halves if half.op != "num" for law in _inverse(c, half))


def _size(c: Context, x: Term) -> Laws:
    x = _single(x)
    if x.op == "pow" and constant(polynomial(x.args[1])) is None:
        yield given(c.law("power-size", x=x.args[0], n=x.args[1]), natural(c, x.args[1]))
    elif x.op == "mul" and len(factors := scaled(x)[1]) > 1:
        signed = [f for f in factors if (s := sign(c, f)) and s.direction > 0]
        others = [number(scaled(x)[0]), *(f for f in factors if f not in signed)]
        if signed:
            first = joined("mul", signed)
            law = rule("x >= 0 => abs(x*y) == x*abs(y)", x=first, y=joined("mul", others))
            yield given(law, positive(c, first, False, False))
        else:
            yield rule("abs(x*y) == abs(x)*abs(y)", x=factors[0], y=joined("mul", [others[0], *factors[1:]]))


def monotone(c: Context, formulas: Sequence[Term]) -> list[Derivation]:
    """The order of any two logarithms, exponentials, roots or like powers whose arguments can be compared."""
    terms = terms_of(formulas)
    found = [s.proof for t in terms if t.op == "ln" and (s := sign(c, t, search=True))]
    terms = [t for t in terms if t.op in ("ln", "exp", "sqrt") or (t.op == "pow" and t.args[1].op != "num")]
    pairs = [(a, b) for a, b in combinations(terms, 2) if a.op == b.op and a.args[1:] == b.args[1:]]
    for a, b in (pairs + [(t, ONE) for t in terms if t.op in ("exp", "pow")])[:MOST_PAIRS]:
        for low, high in (a, b), (b, a):
            if weak := ordered(c, low, high, False, search=True):
                found.append(ordered(c, low, high, True, search=True) or weak)
                break
    return found


def logarithms(c: Context, formulas: Sequence[Term]) -> list[Derivation]:
    """A relation between positive numbers holds just when it holds between their logarithms."""
    found: list[Derivation | None] = []
    for relation in (ascending(part) for f in formulas for part in conjuncts(f) if part.op in RELATIONS):
        x, y = relation.args
        if ZERO in (x, y) or MINUS_ONE in (x, y) or any(_has_bare_logarithm(side) for side in (x, y)):
            continue
        domains = [positive(c, x, search=False), positive(c, y, search=False)]
        if all(domains) and "log-power" in c.laws:
            both = [lemma("log-monotone", x=x, y=y), lemma("log-monotone", x=y, y=x)]
            same = make("iff", relation, make(relation.op, make("ln", x), make("ln", y)))
            found += [restated(same, *both, *domains), *_logarithm(c, x), *_logarithm(c, y)]
    return list({normal(law.formula): law for law in found if law}.values())


def _has_bare_logarithm(side: Term) -> bool:
    return any(atom.op == "ln" for monomial in polynomial(side) for atom in monomial)
