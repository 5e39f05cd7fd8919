"""Taking formulas apart, and putting them together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..checker.terms import (
    BINDERS,
    DEFINITIONS,
    FORMULA,
    MINUS_ONE,
    ONE,
    ZERO,
    Rational,
    Term,
    bound,
    instantiate,
    make,
    number,
    shift,
    subterms,
    variable,
)

CONNECTIVES = ("and", "or", "not", "refuted", "implies", "iff")
ORDERS = ("le", "lt", "ge", "gt")
RELATIONS = ("eq", *ORDERS)
UNIVERSAL, EXISTENTIAL = ("all", "forall"), ("some", "exists")


def unfolded(formula: Term) -> Term:
    while formula.op in DEFINITIONS:
        formula = instantiate(DEFINITIONS[formula.op], *formula.args)
    return formula


def conditions(formula: Term) -> tuple[list[Term], Term]:
    """The hypotheses in front of a formula, and what they imply."""
    hypotheses = []
    while formula.op == "implies":
        hypotheses.append(formula.args[0])
        formula = formula.args[1]
    return hypotheses, formula


def provided(hypotheses: Sequence[Term], conclusion: Term) -> Term:
    """The inverse of `conditions`."""
    for hypothesis in reversed(hypotheses):
        conclusion = make("implies", hypothesis, conclusion)
    return conclusion


def in_range(index: Term, limit: Term) -> Term:
    return make("and", make("nat", index), make("lt", index, limit))


def opened(quantified: Term, value: Term) -> Term:
    """The body of a quantifier at a value, with the range as a hypothesis of ∀ and a conjunct of ∃."""
    body = instantiate(quantified.args[-1], value)
    if quantified.op in ("all", "some"):
        return make("implies" if quantified.op == "all" else "and", in_range(value, quantified.args[0]), body)
    return body


def operands(term: Term, op: str) -> list[Term]:
    """The parts of a nested sum, product or conjunction."""
    return [part for a in term.args for part in operands(a, op)] if term.op == op else [term]


def conjuncts(formula: Term) -> list[Term]:
    return operands(formula, "and")


def joined(op: str, parts: Sequence[Term]) -> Term:
    """The inverse of `operands`."""
    return parts[0] if len(parts) == 1 else make(op, *parts) if parts else ONE if op == "mul" else ZERO


def negated(term: Term) -> Term:
    return make("mul", MINUS_ONE, term)


def scaled(term: Term) -> tuple[Rational, list[Term]]:
    """A product's number, and its other factors."""
    coefficient: Rational = 1
    others = []
    for factor in operands(term, "mul"):
        if factor.op == "num":
            coefficient *= factor.value
        else:
            others.append(factor)
    return coefficient, others


def ascending(relation: Term) -> Term:
    """≥ and > turned round."""
    turned = {"ge": "le", "gt": "lt"}.get(relation.op)
    return make(turned, *reversed(relation.args)) if turned else relation


def is_closed(term: Term) -> bool:
    """No variable in it belongs to a binder outside it."""
    return all(v.op == "var" for v in term.free)


@lru_cache(2**14)
def is_plain(formula: Term) -> bool:
    """It has no quantifier, except inside a number."""
    formula = unfolded(formula)
    return all(map(is_plain, formula.args)) if formula.op in CONNECTIVES else formula.op not in BINDERS


@lru_cache(2**12)
def numbers_in(formula: Term) -> tuple[Term, ...]:
    """Its closed real subterms, each after its own."""
    return tuple(t for t in subterms(formula) if t.sort == 0 and t.args and is_closed(t))


def unused(name: str, sort: int, beside: Iterable[Term]) -> Term:
    """A variable that is free in none of these terms."""
    taken = {v.name for term in beside for v in term.free if v.op == "var"}
    names = (name, *(f"{name}{n}" for n in range(1, len(taken) + 1)))
    return variable(next(n for n in names if n not in taken), sort)


@lru_cache(2**12)
def tidied(term: Term) -> Term:
    """The same normal form, without the litter of substitution: 0 + s, 1·x, d + 1 − 1."""
    args = [tidied(a) for a in term.args]
    if term.op == "mul":
        coefficient, factors = scaled(make("mul", *args))
        return joined("mul", [number(coefficient)] * (coefficient != 1) + factors) if coefficient else ZERO
    if term.op == "add":
        weights: dict[Term, Rational] = {}
        for summand in operands(make("add", *args), "add"):
            weight, factors = scaled(summand)
            weights[joined("mul", factors)] = weights.get(joined("mul", factors), 0) + weight
        kept = sorted((t for t in weights if weights[t]), key=lambda t: (weights[t] < 0, t is ONE))
        return joined("add", [tidied(make("mul", number(weights[t]), t)) for t in kept])
    if term.op == "pow" and args[1] is ONE:
        return args[0]
    if term.sort == FORMULA and term.op == "and" and len(args) == 1:
        return args[0]
    return make(term.op, *args, data=term.data) if args else term


def is_summable(formula: Term) -> bool:
    inner = formula.args[1] if formula.op == "all" else ZERO
    return inner.op in RELATIONS or (inner.op == "all" and is_summable(inner))


def summed(formula: Term) -> Term:
    """Σ f ≤ Σ g for ∀i < n: f ≤ g. Likewise for the other relations, and for several indices."""
    if formula.op != "all":
        return formula
    relation = summed(formula.args[1])
    return make(
        relation.op, *(make("sum", formula.args[0], side, data=formula.data) for side in relation.args)
    )


def counted(term: Term) -> Term:
    """n·c for a sum of n terms that are all c."""
    if term.op != "sum":
        return term
    body = counted(term.args[1])
    if bound(0) in body.free:
        return make("sum", term.args[0], body, data=term.data)
    return tidied(make("mul", term.args[0], shift(body, -1)))


def domain_conditions(formula: Term) -> Iterator[tuple[Term, str]]:
    """What each partial operation needs for its value to be known, and the operation in words."""
    for t in numbers_in(formula):
        x = t.args[0] if t.op in ("sum", "inv", "sqrt", "ln") else t.args[-1]
        if t.op == "inv":
            yield make("not", make("eq", x, ZERO)), "a division"
        elif t.op in ("sqrt", "ln"):
            yield (make("ge", x, ZERO), "a root") if t.op == "sqrt" else (make("gt", x, ZERO), "a logarithm")
        elif t.op in ("pow", "sum", "dot", "norm", "cos"):
            yield make("nat", x), "an exponent" if t.op == "pow" else "the range of a sum"
