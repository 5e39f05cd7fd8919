"""Each rule accepts what it should, and each side condition stops the fallacy that it is there for."""

import random
from fractions import Fraction
from itertools import product

import pytest

from lrh_proofs.checker import kernel
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.printer import show
from lrh_proofs.checker.terms import FALSE, ONE, ZERO, bind, bound, make, number, replace, variable

x, y, c, f = variable("x"), variable("y"), variable("c"), variable("f", 1)
POSITIVE = make("lt", ZERO, x)
ALL_POSITIVE = bind("forall", x, POSITIVE)
C_POSITIVE = make("lt", ZERO, c)


def test_logic_agrees_with_truth_tables():
    rng = random.Random(0)
    letters = [variable(name) for name in "pqrst"]

    def formula(depth):
        if depth == 0:
            return make("le", ONE, rng.choice(letters))
        op = rng.choice(["not", "and", "or", "or", "implies", "implies", "iff"])
        return make(op, *(formula(rng.randint(0, depth - 1)) for _ in range(1 if op == "not" else 2)))

    valid = 0
    for _ in range(400):
        goal, premises = formula(3), [formula(3) for _ in range(3)]
        claim = make("implies", make("and", *premises), goal)
        if all(
            evaluate(replace(claim, dict(zip(letters, row, strict=True))))
            for row in product([ZERO, ONE], repeat=5)
        ):
            valid += 1
            assert kernel.logic(goal, [kernel.assume(p) for p in premises]).hypotheses == set(premises)
        else:
            with pytest.raises(Invalid, match="does not follow"):
                kernel.logic(goal, [kernel.assume(p) for p in premises])
    assert 50 < valid < 350


def test_hypotheses_facts_and_assumptions_are_inherited():
    premises = [
        kernel.assume(POSITIVE),
        kernel.axiom("exp_sum"),
        kernel.borrow("cited", "somewhere", C_POSITIVE),
    ]
    known = kernel.logic(POSITIVE, premises)
    for later in known, kernel.discharge(known, C_POSITIVE), kernel.substitute(known, [y], [ONE]):
        assert later.hypotheses == {POSITIVE}
        assert later.rests_on == premises[1].rests_on | premises[2].rests_on
        assert len(later.rests_on) == 2
    assert not kernel.axiom("inverse").rests_on


def henkin(*others):
    """0 < c and its hypothesis give ∀x 0 < x."""
    return kernel.logic(ALL_POSITIVE, [kernel.assume(kernel.implies(C_POSITIVE, ALL_POSITIVE)), *others])


def test_induction_and_choice_state_what_they_should():
    assert show(kernel.induction(POSITIVE, x).formula) == (
        "0 < 0 ∧ (∀x′: x′ ∈ ℕ ∧ 0 < x′ → 0 < x′ + 1) ∧ x ∈ ℕ → 0 < x"
    )
    each = bind("all", y, c, bind("exists", x, make("lt", y, x)))
    assert show(kernel.choice(each).formula) == "(∀y < c in ℕ: ∃x: y < x) → (∃x: ∀y < c in ℕ: y < x(y))"


def contradiction(first, second, weight=ONE):
    return kernel.arithmetic(
        [make(first, ZERO, x), make(second, x, ZERO)], [("plus", [(weight, 0), (ONE, 1)])]
    )


def test_arithmetic_tracks_strictness():
    assert show(contradiction("lt", "le").formula) == "¬(0 < x ∧ x ≤ 0)"
    assert show(contradiction("eq", "lt").formula) == "¬(0 = x ∧ x < 0)"


def compute(op, *args):
    return kernel.compute(make("le", make(op, *map(number, args)), number(10)))


LE, LT = (make(op, ZERO, x) for op in ("le", "lt"))
MINUS = number(-1)
FALLACIES = {
    "generalising a hypothesis": (
        lambda: kernel.witness(henkin(kernel.assume(C_POSITIVE)), ALL_POSITIVE, c),
        "not arbitrary",
    ),
    "a witness in the conclusion": (
        lambda: kernel.witness(kernel.assume(kernel.implies(C_POSITIVE, ALL_POSITIVE)), ALL_POSITIVE, c),
        "not arbitrary",
    ),
    "a witness in its own formula": (
        lambda: kernel.witness(kernel.axiom("inverse"), bind("forall", x, make("lt", c, x)), c),
        "not arbitrary",
    ),
    "a number as a witness": (
        lambda: kernel.witness(kernel.axiom("inverse"), ALL_POSITIVE, ONE),
        "expected a variable",
    ),
    "substituting under a hypothesis": (
        lambda: kernel.substitute(kernel.assume(POSITIVE), [x], [ZERO]),
        "not arbitrary",
    ),
    "substituting for a number": (
        lambda: kernel.substitute(kernel.axiom("inverse"), [ONE], [ZERO]),
        "expected a variable",
    ),
    "a vector for a number": (lambda: kernel.substitute(kernel.axiom("inverse"), [x], [f]), "wrong sort"),
    "specialising ∃": (lambda: kernel.specialise(bind("exists", x, POSITIVE), ZERO), "universal"),
    "specialising at the wrong sort": (lambda: kernel.specialise(ALL_POSITIVE, f), "wrong sort"),
    "induction on a vector": (lambda: kernel.induction(POSITIVE, f), "real variable"),
    "choice from ∀": (lambda: kernel.choice(ALL_POSITIVE), "expected ∀i < n ∃x"),
    "a definition as an axiom": (lambda: kernel.axiom("Recovers"), "no axiom or fact"),
    "a new fact": (lambda: kernel.axiom("riemann"), "no axiom or fact"),
    "borrowing as proved": (lambda: kernel.borrow("proved", "", FALSE), "either"),
    "a source that steers the terminal": (lambda: kernel.borrow("cited", "\x1b[2J", FALSE), "printable"),
    "assuming a number": (lambda: kernel.assume(x), "expected a formula"),
    "0 < 0 from ≤": (lambda: contradiction("le", "le"), "does not end in a contradiction"),
    "0 < 0 from =": (lambda: contradiction("eq", "eq"), "does not end in a contradiction"),
    "a negative weight": (
        lambda: kernel.arithmetic([LT], [("plus", [(MINUS, 0), (ONE, 0)])]),
        "positive number",
    ),
    "a zero weight": (lambda: kernel.arithmetic([LT], [("plus", [(ZERO, 0)])]), "positive number"),
    "a weight of unknown sign": (lambda: contradiction("lt", "le", y), "positive number"),
    "a strict square": (lambda: kernel.arithmetic([LE], [("square", ZERO)]), "does not end"),
    "a strict product with zero": (
        lambda: kernel.arithmetic([LT, make("le", ZERO, ZERO)], [("times", 0, 1)]),
        "does not end",
    ),
    "an empty sum": (lambda: kernel.arithmetic([LT], [("plus", [])]), "does not end"),
    "an unknown line": (lambda: kernel.arithmetic([LT], [("divide", 0)]), "not a square"),
    "a literal that is no comparison": (lambda: kernel.arithmetic([make("nat", x)], []), "not =, ≤ or <"),
    "computing a falsehood": (lambda: kernel.compute(make("lt", ONE, ONE)), "evaluates to false"),
    "computing a number": (lambda: kernel.compute(ONE), "evaluates to false"),
    "computing with a variable": (lambda: kernel.compute(LE), "free variable"),
    "computing over the reals": (lambda: kernel.compute(ALL_POSITIVE), "cannot be evaluated"),
    "1/0": (lambda: compute("inv", 0), "division by zero"),
    "√−4": (lambda: compute("sqrt", -4), "not rational"),
    "√2": (lambda: compute("sqrt", 2), "not rational"),
    "ln 1": (lambda: compute("ln", 1), "cannot be evaluated"),
    "a fractional power": (lambda: compute("pow", 4, Fraction(1, 2)), "not a natural number"),
    "a fractional binomial": (lambda: compute("binom", Fraction(1, 2), 1), "natural numbers"),
    "a formula as a number": (lambda: make("add", POSITIVE), "not an operator"),
    "a number applied": (lambda: make("app", x, x), "not an operator"),
    "a bound variable at two sorts": (
        lambda: make("forall", make("nat", make("app", bound(0, 1), x)), data=("z", 0)),
        "wrong sort",
    ),
    "a sum over vectors": (lambda: make("sum", ONE, ONE, data=("z", 1)), "bad sort"),
    "a variable that prints as a definition": (lambda: variable("Recovers", 1), "cannot be the name"),
    "a variable that prints as a formula": (lambda: variable("x) ∧ (y"), "cannot be the name"),
    "a ragged table": (lambda: make("table", data=(1, (2,))), "mixes numbers"),
}


@pytest.mark.parametrize("name", FALLACIES)
def test_fallacy_is_refused(name):
    attempt, reason = FALLACIES[name]
    with pytest.raises(Invalid, match=reason):
        attempt()
