"""A refutation worked out in numbers: which comparison fails, its two sides, and the vectors in it.

The certificate is what refutes. This is computed beside it, so that a reader can repeat it by hand.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product, takewhile

import sympy

from ..checker.audit import allowance
from ..checker.errors import Invalid
from ..checker.evaluate import evaluate
from ..checker.terms import DEFINITIONS, Term, instantiate, make, number, subterms, variable
from ..prover.formulas import RELATIONS, unfolded, unused
from .names import Names
from .notation import Expression
from .step import Step

LONGEST = 64  # entries in a vector, or terms in a sum: more are no use by hand
SEARCHED = 6  # entries of a vector of signs that is looked for
OPERATIONS = {
    **{"add": sympy.Add, "mul": sympy.Mul, "inv": lambda x: 1 / x, "pow": sympy.Pow, "max": sympy.Max},
    **{"sqrt": sympy.sqrt, "floor": sympy.floor, "exp": sympy.exp, "ln": sympy.log},
}
COMPARISONS = {"eq": sympy.Eq, "le": sympy.Le, "lt": sympy.Lt, "ge": sympy.Ge, "gt": sympy.Gt}


@dataclass(frozen=True)
class Failure:
    at: list[tuple[Term, Term]]  # the values of the conclusion's own variables
    comparison: Term  # as written, with those values put in
    sides: list[Expression]  # exact
    vectors: list[tuple[Term, list[Expression]]]  # those in it that are not given entry by entry
    names: Names


class Unknown(Exception):
    """It is too large to work out, or it speaks of infinitely many cases."""


def failure(root: Step) -> Failure | None:
    """For a proof that opens by giving values to a refuted ∀. None if no comparison is found to fail."""
    takes = list(takewhile(lambda step: step.kind == "take", root.children))
    if root.written.op != "refuted" or not takes:
        return None
    body = root.written.args[0]
    for letter in (letter for step in takes for letter in step.variables):
        if body.op != "forall":
            return None
        body = instantiate(body.args[0], letter)
    conclusion = body.args[1] if body.op == "implies" else body
    names = takes[-1].names
    for step in root.children:  # an input that the proof names is the one to show
        if step.kind == "write" and step.values[0].op == "table" and step.values[0].sort == 1:
            names = names.including(step.variables[0], step.values[0])
    with allowance():
        try:
            at, comparison, names = next(_failing(conclusion, names, []))
            compared = comparison.args[0] if comparison.op == "not" else comparison
            sides = [value(names.expanded(side)) for side in compared.args]
            return Failure(at, comparison, sides, list(_vectors(comparison, names)), names)
        except (StopIteration, Unknown, Invalid):
            return None


def value(term: Term) -> Expression:
    try:
        return sympy.Rational(evaluate(term))
    except Invalid:
        if term.op in DEFINITIONS:
            return value(instantiate(DEFINITIONS[term.op], *term.args))
        if term.op == "sum":
            return sympy.Add(*(value(instantiate(term.args[1], i)) for i in _below(term.args[0])))
        if term.op not in OPERATIONS or term.free:
            raise Unknown from None
    result = OPERATIONS[term.op](*map(value, term.args))
    if not result.is_real:
        raise Unknown
    return result


def _below(limit: Term) -> list[Term]:
    if (count := int(sympy.ceiling(value(limit)))) > LONGEST:
        raise Unknown
    return list(map(number, range(count)))


def _holds(formula: Term) -> bool | None:
    try:
        return bool(evaluate(formula))
    except Invalid:
        if formula.op == "and":
            parts = list(map(_holds, formula.args))
            return False if False in parts else None if None in parts else True
        if formula.op not in COMPARISONS:
            return None
    decided = COMPARISONS[formula.op](*map(value, formula.args))
    return bool(decided) if decided in (sympy.true, sympy.false) else None


def _failing(
    formula: Term, names: Names, at: list[tuple[Term, Term]]
) -> Iterator[tuple[list[tuple[Term, Term]], Term, Names]]:
    """Comparisons that are false, each of which makes the formula false."""
    formula = unfolded(formula)
    op, args = formula.op, formula.args
    if op in (*RELATIONS, "nat") or (op == "not" and args[0].op == "eq"):
        if _holds(names.expanded(formula)) is False:
            yield at, formula, names
    elif op == "and":
        for part in args:
            yield from _failing(part, names, at)
    elif op == "implies" and _holds(names.expanded(args[0])):
        yield from _failing(args[1], names, at)
    elif op == "iff":
        for one, other in args, args[::-1]:
            yield from _failing(make("implies", one, other), names, at)
    elif op == "all":
        for index in _below(names.expanded(args[0])):
            yield from _failing(instantiate(args[1], index), names, [*at, (variable(formula.name), index)])
    elif op == "forall" and formula.over == 1:  # over inputs: try those of signs, the sparsest first
        if (named := variable(formula.name, 1)) in names.values:
            yield from _failing(instantiate(args[0], named), names, [*at, (named, names.values[named])])
        letter = unused(formula.name, 1, [formula, *names.values])
        body = instantiate(args[0], letter)
        sizes = [t.args[1] for t in subterms(body) if t.op in ("Input", "Binary") and t.args[0] is letter]
        if not sizes or not 0 < (size := len(_below(names.expanded(sizes[0])))) <= SEARCHED:
            raise Unknown
        for signs in sorted(product((1, -1, 0), repeat=size), key=lambda signs: -signs.count(0)):
            vector = make("table", data=signs)
            yield from _failing(body, names.including(letter, vector), [*at, (letter, vector)])


def _vectors(comparison: Term, names: Names) -> Iterator[tuple[Term, list[Expression]]]:
    found: dict[Term, Term] = {}
    for term in subterms(comparison):
        if term.op in ("dot", "norm", "cos"):
            found |= dict.fromkeys(term.args[:-1], term.args[-1])
        elif term.op == "readout":
            A, B, d, m, _, i = term.args
            found |= dict.fromkeys(
                [make("app", B, i), *(make("app", A, j) for j in _below(names.expanded(m)))], d
            )
    for vector, size in found.items():
        spelled = names.expanded(vector)
        if not spelled.free and "table" not in (spelled.op, *(a.op for a in spelled.args[:1])):
            yield vector, [value(make("app", spelled, r)) for r in _below(names.expanded(size))]
