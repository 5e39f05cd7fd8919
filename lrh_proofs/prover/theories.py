"""Instances of axioms and basic lemmas that the solver adds for the terms that it meets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, combinations
from math import ceil, floor, gcd, lcm

from ..checker.audit import claim_path, read
from ..checker.errors import Invalid
from ..checker.evaluate import evaluate
from ..checker.language import THEORY
from ..checker.normal import Polynomial, as_term, constant, minus, normal, plus, polynomial
from ..checker.proof import statement
from ..checker.terms import (
    FORMULA,
    ONE,
    ZERO,
    Term,
    bind,
    instantiate,
    make,
    number,
    replace,
    subterms,
    variable,
)
from .derivation import Derivation, cite, infer, substitute
from .problem import comparisons

MOST_UNROLLED = 12  # a sum with a longer fixed range stays whole
MOST_PAIRS = 30
HOLE = variable("hole_")


def _at(known: Derivation, **values: Term) -> Derivation:
    return substitute(known, {variable(name, value.sort): value for name, value in values.items()})


def _statement(id: str) -> Term:
    """A law is a claim of the library like any other. Its shipped certificate says what it states."""
    return statement(read(claim_path(id)))


@cache
def general(name: str) -> Derivation:
    """An axiom, a fact or a law of the library."""
    return infer("axiom", name) if name in THEORY else cite(_statement(name), name)


@lru_cache(2**13)
def lemma(name: str, **values: Term) -> Derivation:
    return _at(general(name), **values)


@cache
def _inverse_sign() -> Derivation:
    """x = 0, or x·(1/x) = 1 and both have the same sign."""
    x = variable("x")
    u = make("inv", x)
    one = make("eq", make("mul", x, u), ONE)
    cases, steps = [make("eq", x, ZERO)], [general("inverse")]
    for order in (1, -1):
        sign, wrong = make("lt", *(ZERO, x)[::order]), make("le", *(u, ZERO)[::order])
        cases.append(make("and", one, sign, make("not", wrong)))
        lines = [("times", 0, 1), ("plus", [(ONE, 3), (number(-1), 2)])]
        steps.append(infer("arithmetic", [sign, wrong, one], lines))
    return infer("logic", make("or", *cases), steps)


def atoms_of(literals: Sequence[Term]) -> list[Term]:
    return list(dict.fromkeys(chain.from_iterable(map(_atoms, literals))))


@lru_cache(2**13)
def _atoms(literal: Term) -> tuple[Term, ...]:
    f = literal.args[0] if literal.op == "not" else literal
    return tuple(dict.fromkeys(chain(*polynomial(f.args[-1])))) if f.op in ("le", "nat") else ()


def decided(formula: Term) -> Iterator[Derivation]:
    """The truth values of the largest parts of a formula that can be evaluated."""
    if not formula.free:
        with suppress(Invalid):
            yield infer("compute", formula if evaluate(formula) else make("not", formula))
            return
    if formula.op in ("and", "or", "not", "refuted", "implies", "iff"):
        for part in formula.args:
            yield from decided(part)


def lengths(formula: Term) -> Iterator[Derivation]:
    """Squared lengths are not negative. Normal forms hide that, once the vector is a sum."""
    for t in subterms(formula):
        if t.op in ("norm", "cos") or (t.op == "dot" and t.args[0] is t.args[1]):
            for vector in t.args[:-1]:
                if all(v.op == "var" for v in vector.free | t.args[-1].free):
                    yield lemma("sum-squares", f=vector, n=t.args[-1])


def meaning(atom: Term) -> Iterator[Derivation]:
    """What an atom's operator says about it."""
    op, args = atom.op, atom.args
    if not atom.free:
        with suppress(Invalid):
            yield infer("compute", make("eq", atom, number(evaluate(atom))))
            return
    if op == "inv":
        yield _at(_inverse_sign(), x=args[0])
    elif op in ("sqrt", "floor"):
        yield lemma("square_root" if op == "sqrt" else "integer_part", x=args[0])
    elif op == "max":
        yield lemma("maximum", x=args[0], y=args[1])
    elif op == "ind":
        yield infer("indicator", args[0])
    elif op == "pow" and _has_predecessor(args[1]):
        yield lemma("power_step", x=args[0], n=_predecessor(args[1]))
    elif op == "sum":
        for index, limit, body in _as_single_sums(atom):
            if limit is ZERO:
                yield lemma("sum_empty", f=bind("lam", index, body))
            elif _has_predecessor(limit):
                yield lemma("sum_step", f=bind("lam", index, body), n=_predecessor(limit))


def _has_predecessor(n: Term) -> bool:
    return 1 <= polynomial(n).get((), 0) <= MOST_UNROLLED


def _predecessor(n: Term) -> Term:
    return as_term(minus(polynomial(n), {(): 1}))


def _open_nest(atom: Term) -> tuple[dict[Term, Term], Term]:
    """The indices of a nest of sums, with their ranges, and its body."""
    ranges: dict[Term, Term] = {}
    while atom.op == "sum" and atom.args[0].free.isdisjoint(ranges):
        index = variable(f"index{len(ranges)}_")
        ranges[index], atom = atom.args[0], instantiate(atom.args[1], index)
    return ranges, atom


def _others(ranges: dict[Term, Term], index: Term, body: Term) -> Term:
    for other, limit in ranges.items():
        body = body if other is index else bind("sum", other, limit, body)
    return body


def _as_single_sums(atom: Term) -> Iterator[tuple[Term, Term, Term]]:
    ranges, body = _open_nest(atom)
    return ((index, limit, _others(ranges, index, body)) for index, limit in ranges.items())


def sum_meaning(atom: Term) -> Iterator[Derivation]:
    """Counting, sums of squares, and sums in which [i = t] picks out one term."""
    if atom.op != "sum":
        return
    ranges, body = _open_nest(atom)
    factors = list(body.args if body.op == "mul" else [body])
    if body is ONE:
        yield lemma("sum-count", n=atom.args[0])
    elif len(ranges) == 1 and factors[::2] == factors[1::2]:
        yield lemma("sum-squares", n=atom.args[0], f=bind("lam", *ranges, make("mul", *factors[::2])))
    for factor in factors:
        condition = normal(factor.args[0]) if factor.op == "ind" else None
        if condition is None or condition.op != "and" or any(f.op != "le" for f in condition.args):
            continue
        equations = comparisons(condition.args)
        for index, value in _solutions(equations[0]) if len(equations) == 1 else []:
            if index in ranges and value.free.isdisjoint(ranges):
                rest = list(factors)
                rest.remove(factor)
                f = bind("lam", index, _others(ranges, index, make("mul", *rest)))
                yield lemma("sum-delta", f=f, n=ranges[index], t=value)


def sum_sign(atom: Term) -> Iterator[Derivation]:
    """A sum of indicators or absolute values is not negative. The solver shows that for each term."""
    if atom.op == "sum":
        body = _open_nest(atom)[1]
        if all(f.op in ("ind", "max") for f in (body.args if body.op == "mul" else [body])):
            terms = make("lam", atom.args[1], data=atom.data)
            yield lemma("sum-monotone", f=bind("lam", HOLE, ZERO), g=terms, n=atom.args[0])


def _solutions(equation: Term) -> Iterator[tuple[Term, Term]]:
    """The variables for which an equation 0 = p can be solved, with their values."""
    p = polynomial(equation.args[1]) if equation.op == "eq" else {}
    for monomial, c in p.items():
        if len(monomial) == 1 and monomial[0].op == "var":
            value = as_term({m: -Fraction(a) / c for m, a in p.items() if m != monomial})
            if monomial[0] not in value.free:
                yield monomial[0], value


def congruence(var: Term, context: Term, x: Term, y: Term) -> Iterator[Derivation]:
    """If x = y, then a term or formula is the same with either of them for `var`."""
    is_formula = context.sort == FORMULA
    yield lemma("congruence", f=bind("lam", var, make("ind", context) if is_formula else context), x=x, y=y)
    if is_formula:
        yield from (infer("indicator", replace(context, {var: value})) for value in (x, y))


def replacements(literals: Sequence[Term], equations: Sequence[Term]) -> Iterator[Derivation]:
    """Where a variable is known to equal something, put that for it inside the atoms."""
    contexts = [a for a in atoms_of(literals) if a.args]
    contexts += [f.args[0] for f in literals if f.op == "not" and f.args[0].op != "le"]
    for equation in equations:
        solutions = list(_solutions(equation))
        # Between two variables one direction is enough.
        for var, value in solutions[:1] if solutions and solutions[0][1].op == "var" else solutions:
            for context in contexts:
                if var in context.free:
                    yield from congruence(var, context, var, value)


def equal_arguments(atoms: Sequence[Term]) -> Iterator[Derivation]:
    """Two atoms with the same head are equal if their arguments are."""

    def spine(t: Term) -> tuple[str | Term, list[Term]]:
        if t.op != "app":
            return (t.op, list(t.args)) if t.args else (t, [])
        head, args = spine(t.args[0])
        return head, [*args, t.args[1]]

    def build(head: str | Term, args: list[Term]) -> Term:
        if isinstance(head, str):
            return make(head, *args)
        return make("app", build(head, args[:-1]), args[-1]) if args else head

    spines = [spine(a) for a in atoms if a.op in ("app", "sqrt", "floor", "exp", "ln", "pow", "binom")]
    pairs = [(head, xs, ys) for (head, xs), (other, ys) in combinations(spines, 2) if head == other]
    for head, xs, ys in pairs[:MOST_PAIRS]:
        if not any(constant(minus(polynomial(x), polynomial(y))) for x, y in zip(xs, ys, strict=True)):
            for k, (x, y) in enumerate(zip(xs, ys, strict=True)):
                if x is not y:
                    yield from congruence(HOLE, build(head, [*ys[:k], HOLE, *xs[k + 1 :]]), x, y)


def _closure(p: Polynomial) -> Iterator[Derivation]:
    """A polynomial with natural coefficients is natural where its atoms are."""
    total = None
    for monomial, c in p.items():
        term, *factors = [number(c), *monomial] if c != 1 or not monomial else monomial
        for atom in monomial:
            if atom.op == "ind":
                for value in (ZERO, ONE):
                    yield from congruence(HOLE, make("nat", HOLE), value, atom)
        for factor in factors:
            yield lemma("natural_closure", m=term, n=factor)
            term = make("mul", term, factor)
        if total is not None:
            yield lemma("natural_closure", m=total, n=term)
        total = term if total is None else make("add", total, term)


def natural_if_nonnegative(p: Polynomial) -> Iterator[Derivation]:
    """For p with integer coefficients in natural atoms: if p > −1 then p is natural."""
    shifted = plus(p, {(): 1})
    above = {m: c for m, c in shifted.items() if c > 0}
    below = minus(above, shifted)
    yield from _closure(above)
    yield from _closure(below)
    yield lemma("natural_gap", m=as_term(below), n=as_term(above))


def integrality(literal: Term, naturals: Sequence[Term], equations: Sequence[Term]) -> Iterator[Derivation]:
    """What follows for one literal from the terms that are known to be natural."""
    formula = literal.args[0] if literal.op == "not" else literal
    if formula.op not in ("le", "nat") or literal.op == "nat":
        return
    p = polynomial(formula.args[-1])

    def is_integral(q: Polynomial) -> bool:
        return all(atom in naturals or atom.op == "ind" for monomial in q for atom in monomial)

    integral = is_integral(p)
    if formula.op == "nat":
        if integral and all(c.denominator == 1 for c in p.values()):
            yield from _closure(p) if min(p.values()) > 0 else natural_if_nonnegative(p)
        else:
            equal = (combine(p, polynomial(e.args[1])) for e in equations for combine in (plus, minus))
            for natural in [as_term(q) for q in equal if is_integral(q)]:
                yield from congruence(HOLE, make("nat", HOLE), natural, formula.args[0])
    elif integral and any(atom.op != "ind" for monomial in p for atom in monomial):
        # The literal says q ≥ least or q > least, for q with coprime integer coefficients.
        varying = [c for m, c in p.items() if m]
        scale = Fraction(lcm(*(c.denominator for c in varying)), gcd(*(c.numerator for c in varying)))
        scale *= -1 if literal.op == "not" else 1
        least = -scale * p.get((), 0)
        rounded = floor(least) + 1 if literal.op == "not" else ceil(least)
        if rounded > least:
            yield from natural_if_nonnegative(plus({m: scale * c for m, c in p.items() if m}, {(): -rounded}))
