"""Systematic damage to proof certificates. A mutant is rejected, or what it proves is still true."""

import copy
import json
import math
import random
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import z3
from sympy import Abs, Rational, sqrt, symbols

from lrh_proofs import prove
from lrh_proofs.checker import audit, kernel
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.proof import read_terms
from lrh_proofs.checker.terms import variable

SWAPS = {
    **{"le": "lt", "lt": "le", "ge": "gt", "gt": "ge", "eq": "le", "add": "mul", "mul": "add"},
    **{"and": "or", "or": "and", "all": "some", "forall": "exists", "exists": "forall", "implies": "iff"},
    **{"assume": "compute", "times": "plus", "not": "refuted", "cited": "proved"},
}


def places(value, path=()):
    yield path, value
    if isinstance(value, list):
        for i, part in enumerate(value):
            yield from places(part, (*path, i))


def changes(value):
    if isinstance(value, list):
        yield from (value[:i] + value[i + 1 :] for i in range(len(value)))
    elif isinstance(value, int):
        yield from {value + 1, value - 1, -value, 0} - {value}
    elif value in SWAPS:
        yield SWAPS[value]
    elif "/" in value and value[-1].isdigit():
        yield from map(str, [-Fraction(value), Fraction(value) + Fraction(1, 10**9)])
    else:
        yield value[:-1] + "0"


def mutants(certificate):
    """Every number, sign, relation and reference changed, every entry dropped, and every truncation."""
    for key in "terms", "steps":
        for path, value in places(certificate[key], (key,)):
            for changed in changes(value):
                mutant = holder = dict(certificate)
                for step in path[:-1]:
                    holder[step] = holder = copy.copy(holder[step])
                holder[path[-1]] = changed
                yield mutant
        yield from (certificate | {key: certificate[key][:n]} for n in range(len(certificate[key])))
    yield from (certificate | {"statement": n} for n in range(len(certificate["terms"])))


def survivors(certificate, every=1):
    rejected, verdicts = 0, set()
    for number, mutant in enumerate(mutants(certificate)):
        try:
            if number % every == 0:
                verdicts.add(audit.check(mutant))
        except Invalid as error:
            rejected += 1
            assert "\n" not in str(error)
    assert rejected > 50
    return verdicts


def in_z3(t, side, stack=()):
    """Roots and inverses are unknown functions, of which `side` collects what is known."""
    if t.op in ("forall", "exists"):
        var = z3.FreshReal()
        return {"forall": z3.ForAll, "exists": z3.Exists}[t.op]([var], in_z3(t.args[0], side, (var, *stack)))
    a = [in_z3(part, side, stack) for part in t.args]
    if t.op in ("sqrt", "inv"):
        value = z3.Real(t.digest)
        known = z3.Implies(a[0] >= 0, z3.And(value >= 0, value * value == a[0]))
        side.append(known if t.op == "sqrt" else z3.Implies(a[0] != 0, value * a[0] == 1))
        return value
    if t.op == "pow" and (t.args[1].op != "num" or t.args[1].value not in range(33)):
        return z3.Real(t.digest)
    return {
        "max": lambda: z3.If(a[0] < a[1], a[1], a[0]),
        "num": lambda: z3.RealVal(str(t.value)),
        "var": lambda: z3.Real(t.name),
        "bound": lambda: stack[t.index],
        "add": lambda: z3.Sum([z3.RealVal(0), *a]),
        "mul": lambda: z3.Product([z3.RealVal(1), *a]),
        "pow": lambda: z3.Product([z3.RealVal(1), *[a[0]] * t.args[1].value]),
        "abs": lambda: z3.If(a[0] < 0, -a[0], a[0]),
        "eq": lambda: a[0] == a[1],
        "le": lambda: a[0] <= a[1],
        "lt": lambda: a[0] < a[1],
        "ge": lambda: a[0] >= a[1],
        "gt": lambda: a[0] > a[1],
        "not": lambda: z3.Not(a[0]),
        "refuted": lambda: z3.Not(a[0]),
        "and": lambda: z3.And(a),
        "or": lambda: z3.Or(a),
        "implies": lambda: z3.Implies(*a),
        "iff": lambda: a[0] == a[1],
    }[t.op]()


x, y = symbols("x y")
QUESTIONS = [
    (x**2 + y**2 >= 2 * x * y, []),
    (x / y < 1, [x < y, x > 0]),
    (Abs(x * y) <= Rational(1, 2), [x**2 + y**2 <= 1]),
    (sqrt(x) <= (1 + x) / 2, [x >= 0]),
    (x**2 > x, [x > 0]),
]


@pytest.mark.parametrize(("goal", "given"), QUESTIONS, ids=str)
def test_z3_confirms_whatever_a_mutant_proves(goal, given, tmp_path):
    prove(goal, given=given).save(tmp_path / "answer.json")
    for verdict in survivors(json.loads((tmp_path / "answer.json").read_text())):
        solver, side = z3.Solver(), []
        solver.add(z3.Not(in_z3(verdict.statement, side)), *side)
        assert solver.check() == z3.unsat, verdict.proves


def small_models(statement):
    rng = random.Random(0)
    for _ in range(300):
        yield {
            v: {i: rng.randint(-1, 1) for i in range(4)}
            if v.sort
            else rng.choice([0, 1, 1, 2, 2, 3, -1, Fraction(1, 2)])
            for v in sorted(statement.free, key=lambda v: (v.name, v.sort))
        }


@pytest.mark.parametrize("id", ["sum-monotone", "sum-delta", "cauchy-schwarz", "largest-term"])
def test_small_models_satisfy_whatever_a_lemmas_mutant_proves(id, meaning):
    certificate = audit.read(audit.claim_path(id))
    for verdict in survivors(certificate, every=1 + len(certificate["terms"]) // 100):
        assert all(meaning(verdict.statement, model) for model in small_models(verdict.statement)), (
            verdict.proves
        )


def test_no_mutant_sheds_an_assumption():
    certificate = audit.read(Path(__file__).parent / "version-1" / "cited.json")
    statement = audit.check(certificate).statement
    assert {v.status for v in survivors(certificate, every=3) if v.statement is statement} == {"cited"}


def test_choice_yields_a_truth_from_every_mutant_that_it_accepts(meaning):
    """In a world of three numbers, where every function can be tried."""
    rows = [["var", "n", 0], ["bound", 0, 0], ["bound", 1, 0], ["bound", 2, 0], ["var", "M", 2]]
    rows += [["app", 4, 3], ["app", 5, 2], ["add", 6, 1], ["eq", 7, 3], ["some", "j", 0, 0, 8]]
    rows += [["exists", "x", 0, 9], ["all", "i", 0, 0, 10]]
    results = set()
    for mutant in mutants({"terms": rows, "steps": []}):
        with suppress(Invalid, IndexError):
            formula = read_terms(mutant["terms"])[-1]
            if all(v.op == "var" for v in formula.free):
                results.add(kernel.choice(formula).formula)
    rng, premises = random.Random(0), []
    world = {
        ("domain", 0): range(3),
        ("domain", 1): [dict(enumerate(f)) for f in product(range(3), repeat=3)],
    }
    for result, _ in product(sorted(results, key=lambda f: f.digest), range(3)):
        model = world | dict.fromkeys(result.free, rng.randint(2, 3))
        model[variable("M", 2)] = {i: {j: rng.randint(-1, 2) for j in range(3)} for i in range(3)}
        premises.append(meaning(result.args[0], model))
        assert meaning(result.args[1], model) == premises[-1]
    assert len(results) > 10 and 0.1 < np.mean(premises) < 0.9


def readouts(A, B, d, m, k, values):
    """Every k-sparse input with entries among `values`, one a row, and what the probes read from it."""
    d, m = math.ceil(d), math.ceil(m)
    A, B = (np.array([[M.get(j, {}).get(r, 0) for j in range(m)] for r in range(d)], object) for M in (A, B))
    inputs = np.array([z for z in product(values, repeat=m) if np.count_nonzero(z) <= k], object)
    return inputs, inputs @ A.T @ B


def recovers(A, B, d, m, k, eps):
    inputs, read = readouts(A, B, d, m, k, (-1, 0, 1))
    return bool((abs(read - inputs) < eps).all())


def classifies(A, B, t, d, m, k):
    inputs, read = readouts(A, B, d, m, k, (0, 1))
    return np.array_equal(read > [t.get(i, 0) for i in range(math.ceil(m))], inputs == 1)


@cache
def achievable(d, m, k, eps):
    """Near (m, d) = (4, 3) the best packings of lines are classical, and coherence μ gives α = μ/(1 + μ)."""
    if d < min(2, m):  # one neuron leaves an error of 1/2, and none of 1
        return eps > 1 or k < (1 + d) * eps
    angles = np.pi * np.arange(m) / m
    icosahedron = [np.roll([0, sign, (1 + 5**0.5) / 2], shift) for sign in (1, -1) for shift in range(3)]
    packings = {
        (3, 5): np.array(icosahedron[:5]),
        (2, m): np.c_[np.cos(angles.astype(float)), np.sin(angles.astype(float))],
        (m - 1, m): np.eye(int(m)) - 1 / float(m),
    }
    lines = np.eye(int(m)) if d >= m else packings[d, m]
    lines /= np.linalg.norm(lines, axis=1, keepdims=True)
    mu = abs(lines @ lines.T - np.eye(int(m))).max()
    return eps > 1 or k * Fraction(mu / (1 + mu)).limit_denominator(10**6) < eps


@pytest.mark.parametrize("name", ["recovery/figure-1-k2", "atlas/upper/4-3", "atlas/lower/4-3"])
def test_numpy_confirms_whatever_a_mutant_proves_of_matrices(name, meaning):
    certificate = audit.read(audit.SHIPPED / f"{name}.json")
    assert ["compute"] in (step[:1] for step in certificate["steps"])
    judges = {"Recovers": recovers, "Classifies": classifies, "Achievable": achievable}
    verdicts = survivors(certificate, every=1 + len(certificate["terms"]) // 50)
    assert verdicts
    for verdict in verdicts:
        free = sorted(verdict.statement.free, key=lambda v: (v.name, v.sort))
        numbers = [0, Fraction(1, 1000), Fraction(1, 5), Fraction(1, 4), Fraction(26, 100), 1, 2]
        for values in product(numbers, repeat=len(free)):
            assert meaning(verdict.statement, judges | dict(zip(free, values, strict=True))), verdict.proves


def test_every_change_to_a_matrix_is_caught_or_harmless():
    """Here numpy judges in both directions: the checker refuses just those tables that break the claim."""
    certificate = audit.read(audit.SHIPPED / "recovery" / "figure-1-k2.json")
    positions = [i for i, row in enumerate(certificate["terms"]) if row[0] == "table"][:2]
    outcomes = set()
    for position, j, r, change in product(positions, range(2), range(2), (-1, 0, 1)):
        mutant = copy.deepcopy(certificate)
        mutant["terms"][position][1][j][r] += change
        A, B = (np.array(mutant["terms"][p][1]) for p in positions)
        accepted = False
        with suppress(Invalid):
            accepted = bool(audit.check(mutant))
        assert accepted == np.array_equal(B @ A.T, np.eye(2))
        outcomes.add(accepted)
    assert outcomes == {True, False}
