"""The axioms and the facts on exp and ln, evaluated as the checker holds them, and their false mutants."""

import math
from fractions import Fraction
from itertools import product

import pytest

from lrh_proofs.checker import evaluate as evaluator
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.language import THEORY
from lrh_proofs.checker.terms import make, number, replace, subterms

NUMBERS = [0, 1, 2, 4, -1, -3, Fraction(1, 4), Fraction(-3, 2)]
VECTORS = [(0,), (3, -1, 2, 5, 7)]
SWAPS = {"le": "lt", "lt": "le", "ge": "gt", "gt": "ge", "eq": "lt", "add": "mul", "mul": "add"}
NAMES = [name for name, entry in THEORY.items() if entry.kind == "axiom" or name.startswith("exp_")]


@pytest.fixture(autouse=True)
def rounded_exponential(monkeypatch):
    """exp and ln have no exact values, so here they get floating-point ones, and = allows for rounding."""

    def logarithm(x):
        return Fraction(math.log(x)) if x > 0 else Fraction(7)

    monkeypatch.setitem(evaluator.UNARY, "exp", lambda x: Fraction(math.exp(x)))
    monkeypatch.setitem(evaluator.UNARY, "ln", logarithm)
    monkeypatch.setitem(evaluator.BINARY, "eq", lambda a, b: math.isclose(a, b, rel_tol=1e-12))
    monkeypatch.setattr(evaluator, "_code", evaluator._compile)  # no term may remember these meanings


def values(formula, parameters):
    """The formula's truth value on each instance that has one."""
    choices = [
        [make("table", data=v) for v in VECTORS] if p.sort else map(number, NUMBERS) for p in parameters
    ]
    for instance in product(*choices):
        try:
            yield evaluator.evaluate(replace(formula, dict(zip(parameters, instance, strict=True))))
        except Invalid:
            continue


def mutants(term):
    if term.op in SWAPS:
        yield make(SWAPS[term.op], *term.args)
    if term.op == "num":
        yield from (number(term.value + 1), number(term.value - 1))
    if term.op == "implies":
        yield term.args[1]
    for i, part in enumerate(term.args):
        for changed in mutants(part):
            yield make(term.op, *term.args[:i], changed, *term.args[i + 1 :], data=term.data)


@pytest.mark.parametrize("name", NAMES)
def test_it_holds_and_the_same_instances_catch_false_mutants(name):
    entry = THEORY[name]
    found = list(values(entry.body, entry.parameters))
    assert len(found) >= 2 and all(found)
    caught = [not all(values(mutant, entry.parameters)) for mutant in mutants(entry.body)]
    assert 3 * sum(caught) >= len(caught)


def test_every_entry_is_closed_and_no_fact_speaks_of_the_papers():
    papers = {"Recovers", "Achievable", "Incoherent", "Classifies", "readout", "Input"}
    for entry in THEORY.values():
        assert entry.body.free <= set(entry.parameters)
        assert entry.kind == "definition" or papers.isdisjoint(t.op for t in subterms(entry.body))
    assert sum(entry.kind == "fact" for entry in THEORY.values()) <= 15
