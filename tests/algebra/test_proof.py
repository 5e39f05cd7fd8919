"""The proof language: what each tactic shows, and what it refuses."""

from fractions import Fraction

import pytest
import sympy
from sympy import symbols

from lrh_proofs import BadInput, claim, prove
from lrh_proofs.algebra import (
    All,
    And,
    Eq,
    Exists,
    ForAll,
    Implies,
    Index,
    Nat,
    Proof,
    Sum,
    Table,
    Vector,
    assumed,
    claims,
    defined,
    refutation,
    textbook,
    theorem,
)
from lrh_proofs.algebra.translate import to_sympy, to_term
from lrh_proofs.checker.audit import check
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.normal import normal
from lrh_proofs.checker.terms import make
from lrh_proofs.prover.clock import Clock, OutOfTime, Unproved
from lrh_proofs.prover.derivation import certificate

x, y, z, i, j, n = symbols("x y z i j n")
f = Vector("f")


def start(goal, **given):
    return Proof({name: to_term(formula) for name, formula in given.items()}, to_term(goal))


def status(p):
    return check(certificate(p.finish())).status


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda p: p.exhibit(1), "no ∃ to give a value for"),
        (lambda p: p.obtain("", [y], p["h"]), "no ∃ to obtain y"),
        (lambda p: p.let(x, 1), "x is in use"),
        (lambda p: p.show("", ForAll(x, x**2 >= 0)).__enter__(), "x is in use"),
        (lambda p: p["h"](1), "no ∀ to instantiate"),
        (lambda p: p["h"](y=1), "no variable y among x"),
        (lambda p: p["other"], "no hypothesis is called 'other'"),
        (lambda p: p.summed("", p["h"]), "can be summed"),
        (lambda p: p.have("", x != 0), "Python value"),
        (lambda p: p.have("", x > 0.25), r"Rational\(1, 4\)"),
        (lambda p: Table([0.5]), "integers or fractions"),
        (lambda p: defined("exp_sum"), "no definition"),
        (lambda p: claim("prop-4.1").steps["absent"], "no step is called"),
    ],
)
def test_misuse_is_named(misuse, words):
    with pytest.raises(BadInput, match=words):
        misuse(start(x > 0, h=x > 1))


def test_a_hypothesis_cannot_be_instantiated():
    with pytest.raises(Invalid, match="not arbitrary"):
        start(x > 0, h=x > 1)["h"](x=0)


def test_an_obtained_variable_cannot_leave_its_block():
    p = start(y > 0)
    p.let(z, 1)
    with pytest.raises(BadInput, match="in use"):
        p.let(y, z)


def test_a_lemma_needs_its_hypotheses():
    with pytest.raises(Unproved, match="cannot show"):
        start(x > 0).use("", textbook("square_root"))


def test_an_induction_needs_its_base():
    with pytest.raises(Unproved, match=r"\(base\)"), start(x > 0).induction("", n, n >= 1):
        pass


def test_a_step_stops_when_its_clock_does():
    with pytest.raises(OutOfTime):
        Proof({}, to_term(x**2 >= 0), clock=Clock(0)).finish()


def test_an_assumption_shows_in_the_status():
    p = start(x > 0)
    p.qed(assumed("cited", "a source", y > 0)(y=x))
    assert status(p) == "cited"


def test_a_vacuous_quantifier_leaves_no_hypothesis():
    p = start(All((i, j), n, Eq(f(i) * f(j), f(j) * f(i))))
    assert status(p) == "proved"


def test_sums_and_witnesses():
    p = start(Exists(y, Sum(i, n, f(i)) <= y * n), size=Nat(n), each=All(i, n, f(i) <= x))
    p.qed(p.sum("", i, n, f(i) <= x, p["each"]), witness=[x])
    assert status(p) == "proved"


def test_a_steps_premises_follow_a_chain_of_hypotheses():
    step = start(x < z, first=And(x < y, Nat(i)), second=y < z, idle=n > 0).have("", x < z)
    assert step.given == [x < y, y < z]


def test_a_step_whose_facts_name_its_bound_variable_is_proved_again():
    p = start(x > 0, each=All(j, n, f(j) > 1))
    step = p.have("", All(i, n, f(i) > 0), p["each"](i))
    assert step.goal == All(i, n, f(i) > 0) and prove(step.goal, given=step.given, time_limit=300)


@pytest.mark.parametrize(
    "term",
    [
        make("mul", to_term(x), to_term(1 / x)),
        make("inv", to_term(x * y)),
        make("inv", to_term(0)),
        make("pow", to_term(sympy.sqrt(x)), to_term(2)),
        to_term(Implies(Index(i, n), Sum(j, n, f(j)) >= Table([1, Fraction(1, 2)])(i))),
    ],
)
def test_sympy_does_not_simplify_a_step(term):
    assert normal(to_term(to_sympy(term))) is normal(term)


def test_claims_need_their_own_ids_and_all_their_values(monkeypatch):
    monkeypatch.setattr(claims, "CLAIMS", {})

    def shipped(p): ...

    shipped.__module__ = "lrh_proofs.library.scratch"
    theorem("once", "", shows=x**2 >= 0)(shipped)
    with pytest.raises(BadInput, match="two claims"):
        theorem("once", "", shows=y**2 >= 0)(shipped)
    with pytest.raises(BadInput, match="no value is given for y"):
        refutation("partial", "", shows=x > y, at={x: 0})(lambda p: None)
