"""Normal forms. Terms with the same normal form have the same value.

A real term becomes a polynomial in atoms. The normaliser knows the ring laws, the definitions, and that
finite sums are linear and commute. A formula is rewritten with `and`, `not`, `forall`, `nat` and 0 ≤ p.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import permutations
from operator import attrgetter

from . import limits, terms
from .terms import DEFINITIONS, FALSE, ONE, TRUE, ZERO, Rational, Term, bound, make, number, replace, shift

Monomial = tuple[Term, ...]  # atoms in order of digest, with repeats
Polynomial = dict[Monomial, Rational]  # no zero coefficients; never changed once built
by_digest = attrgetter("digest")
INDEX = ("i", 0)  # every binder in a normal form has the same name
MOST_COMMUTED = 5  # deeper nests of sums are not reordered


def collect(summands: Iterable[tuple[Monomial, Rational]]) -> Polynomial:
    total: Polynomial = {}
    for monomial, coefficient in summands:
        limits.spend(30 + 3 * len(monomial))
        total[monomial] = limits.bounded(total[monomial] + coefficient if monomial in total else coefficient)
    return {monomial: c for monomial, c in total.items() if c}


def plus(*summands: Polynomial) -> Polynomial:
    return collect(term for p in summands for term in p.items())


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    degree = max(map(len, p), default=0) + max(map(len, q), default=0)
    limits.within(degree, limits.DEGREE, "a polynomial's degree passes {}")
    limits.within(len(p) * len(q), limits.SIZE, "a product has more than {} terms")
    limits.spend(20 + len(p) + len(q))
    return collect((tuple(sorted(m + n, key=by_digest)), a * b) for m, a in p.items() for n, b in q.items())


def minus(p: Polynomial, q: Polynomial) -> Polynomial:
    return collect([*p.items(), *((monomial, -c) for monomial, c in q.items())])


def constant(p: Polynomial) -> Rational | None:
    return p.get((), 0) if p.keys() <= {()} else None


def is_natural(x: Rational | None) -> bool:
    return x is not None and x >= 0 and x.denominator == 1


def as_term(p: Polynomial) -> Term:
    def gather(op: str, parts: list[Term], empty: Term) -> Term:
        return make(op, *parts) if len(parts) > 1 else parts[0] if parts else empty

    limits.spend(10 * len(p))
    products = [gather("mul", [*([] if c == 1 else [number(c)]), *m], ONE) for m, c in p.items()]
    return gather("add", sorted(products, key=by_digest), ZERO)


def polynomial(term: Term) -> Polynomial:
    if term.polynomial is None:
        term.polynomial = _polynomial(term)
    return term.polynomial


def _polynomial(term: Term) -> Polynomial:
    op, args = term.op, term.args
    if op in DEFINITIONS:
        return polynomial(terms.instantiate(DEFINITIONS[op], *args))
    if op == "num":
        return collect([((), term.value)])
    if op == "add":
        return plus(*map(polynomial, args))
    if op == "mul":
        return _product(map(polynomial, args))
    if op == "sum":
        return plus(*(_sum(normal(args[0]), m, c) for m, c in polynomial(args[1]).items()))
    if op == "ind":
        condition = normal(args[0])
        if condition.op == "not":
            return minus({(): 1}, polynomial(make("ind", condition.args[0])))
        return {() if condition is TRUE else (make("ind", condition),): 1}
    if op == "inv" and (c := constant(polynomial(args[0]))):
        return collect([((), 1 / Fraction(c))])
    if op == "pow" and (n := constant(polynomial(args[1]))) is not None and n in range(33):
        return _product([polynomial(args[0])] * int(n))
    parts = [normal(a) for a in args]
    return {(make(op, *(sorted(parts, key=by_digest) if op == "max" else parts), data=term.data),): 1}


def _product(factors: Iterable[Polynomial]) -> Polynomial:
    first, *rest = [*factors] or [{(): 1}]
    return reduce(times, rest, first)


def _sum(limit: Term, monomial: Monomial, coefficient: Rational) -> Polynomial:
    """Σ of one monomial. Factors without the index move out; the sums among the rest join one nest."""
    outside = make("mul", number(coefficient), *(shift(f, -1) for f in monomial if bound(0) not in f.free))
    factors = [f for f in monomial if bound(0) in f.free]
    ranges = [limit]  # outermost first; none mentions an index of the nest
    while len(ranges) < MOST_COMMUTED:
        indices = {bound(i) for i in range(len(ranges))}
        inner = next((f for f in factors if f.op == "sum" and indices.isdisjoint(f.args[0].free)), None)
        if inner is None:
            break
        factors.remove(inner)
        inner_limit, body = inner.args
        factors = [*(shift(f, 1) for f in factors), *(body.args if body.op == "mul" else [body])]
        ranges.append(shift(inner_limit, -len(ranges)))
    orders = permutations(range(len(ranges)))
    nest = min((_nest(ranges, make("mul", *factors), order) for order in orders), key=by_digest)
    return times(polynomial(outside), {(nest,): 1})


def _nest(ranges: list[Term], body: Term, order: tuple[int, ...]) -> Term:
    """The nest of sums in which the index that was at level order[i] is at level i."""
    last = len(order) - 1
    moved = {bound(last - old): bound(last - new) for new, old in enumerate(order) if new != old}
    body = normal(replace(body, moved))
    for level in range(last, -1, -1):
        body = make("sum", normal(shift(ranges[order[level]], level)), body, data=INDEX)
    return body


def negation(formula: Term) -> Term:
    formula.negation = formula.negation or (formula.args[0] if formula.op == "not" else make("not", formula))
    return formula.negation


def conjuncts(formula: Term) -> tuple[Term, ...]:
    limits.spend(5 + len(formula.args))
    return formula.args if formula.op == "and" else (formula,)


def conjunction(formulas: Iterable[Term]) -> Term:
    parts = {part for f in formulas for part in conjuncts(f)}
    if FALSE in parts:
        return FALSE
    return parts.pop() if len(parts) == 1 else make("and", *sorted(parts, key=by_digest))


def nonnegative(p: Polynomial) -> Term:
    c = constant(p)
    return make("le", ZERO, as_term(p)) if c is None else TRUE if c >= 0 else FALSE


def normal(term: Term) -> Term:
    if term.sort > 0:  # only the head of an application: a variable or table, perhaps partly applied
        return make(term.op, *map(normal, term.args), data=term.data) if term.args else term
    if term.normal is None:
        term.normal = as_term(polynomial(term)) if term.sort == 0 else _formula(term)
    return term.normal


def _formula(formula: Term) -> Term:
    op, args = formula.op, formula.args
    if op in DEFINITIONS:
        return normal(terms.instantiate(DEFINITIONS[op], *args))
    if op in ("ge", "gt"):
        return normal(make("le" if op == "ge" else "lt", *reversed(args)))
    if op == "le":
        return nonnegative(minus(polynomial(args[1]), polynomial(args[0])))
    if op in ("lt", "eq"):
        above = normal(make("le", *reversed(args)))
        return negation(above) if op == "lt" else conjunction([normal(make("le", *args)), above])
    if op == "nat":
        c = constant(polynomial(args[0]))
        return make("nat", normal(args[0])) if c is None else TRUE if is_natural(c) else FALSE
    if op in ("all", "some"):
        in_range = make("and", make("nat", bound(0)), make("lt", bound(0), shift(args[0], 1)))
        quantifier, link = ("forall", "implies") if op == "all" else ("exists", "and")
        return normal(make(quantifier, make(link, in_range, args[1]), data=INDEX))
    parts = [normal(a) for a in args]
    if op == "forall":
        return make("forall", parts[0], data=("i", formula.over))
    if op == "exists":
        return negation(make("forall", negation(parts[0]), data=("i", formula.over)))
    if op in ("not", "refuted"):
        return negation(parts[0])
    if op == "or":
        return negation(conjunction(map(negation, parts)))
    if op == "implies":
        return negation(conjunction([parts[0], negation(parts[1])]))
    if op == "iff":
        return conjunction([normal(make("implies", *args)), normal(make("implies", *reversed(args)))])
    return conjunction(parts)
