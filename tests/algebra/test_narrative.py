"""What a reader is told: formulas in words, reasons, and counterexamples worked out."""

import re
from fractions import Fraction

import pytest
from sympy import Rational

from lrh_proofs import claim
from lrh_proofs.algebra import (
    All,
    And,
    Exists,
    Iff,
    Implies,
    Incoherent,
    Nat,
    Ne,
    Not,
    Or,
    Recovers,
    Some,
    Table,
    dot,
    refutation,
    theorem,
)  # fmt: skip
from lrh_proofs.algebra.counterexample import failure
from lrh_proofs.algebra.letters import A, B, C, d, i, j, k, m, u, x, y
from lrh_proofs.algebra.media import MARKDOWN, TEXT
from lrh_proofs.algebra.names import Names
from lrh_proofs.algebra.narrative import as_text
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.algebra.wording import PREDICATES, Speaker
from lrh_proofs.checker.language import THEORY
from lrh_proofs.paper.symbols import eps, mu


def said(formula, medium=TEXT, sizes=False):
    return Speaker([to_term(formula)], Names(), medium, sizes)(to_term(formula))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        (And(x > 0, y > 1), "x > 0 and y > 1"),
        (All((i, j), m, Implies(Ne(i, j), u(i) < u(j))), "for all i, j < m with i ≠ j: uᵢ < uⱼ"),
        (Exists(x, x > y), "there is x such that x > y"),
        (Incoherent(C, d, m, mu), "C is μ-incoherent"),
        (Incoherent(C, d, m + 2, 1 / k), "C is a (1/k)-incoherent d × (m + 2) matrix"),
        (Incoherent(C, d, m / 2, mu), "Incoherent(C, d, m/2, μ)"),
        (Not(Recovers(A, B, d, m, k, eps)), "it is false that A and B recover k-sparse inputs to within ε"),
    ],
)
def test_a_formula_in_words(formula, words):
    assert said(formula) == words


def test_formulas_that_differ_only_in_their_brackets_are_said_differently():
    p, q, r = u(i) > 0, x > 0, y > 0
    formulas = [
        And(All(i, m, p), q),
        All(i, m, And(p, q)),
        Implies(Some(i, m, p), q),
        Some(i, m, Implies(p, q)),
    ]
    for outer in And, Or, Implies, Iff:
        for inner in And, Or, Implies, Iff:
            formulas += [outer(inner(p, q), r), outer(p, inner(q, r))] * (outer != inner or outer is Implies)
        formulas += [Not(outer(q, r)), outer(Not(All(i, m, p)), r), Not(All(i, m, outer(p, r)))]
    assert len(set(map(said, formulas))) == len(formulas)


def test_the_full_form_of_a_predicate_names_every_argument():
    for name, forms in PREDICATES.items():
        assert set(re.findall(r"\{(\w+)\}", forms[-1])) == {v.name for v in THEORY[name].parameters}


def test_routine_reasons_are_given_on_request():
    @theorem("routine", "A bound", given={"size": Nat(m), "small": x < 1}, shows=x < m + 1)
    def bounded(p):
        p.have("add", x < m + 1)

    assert "By hypothesis small." in repr(bounded.steps) and "size" not in repr(bounded.steps)
    assert "Also hypothesis size; the axiom natural_sign." in as_text(bounded.steps.root, everything=True)


def test_a_lemma_is_cited_by_its_title_in_every_medium():
    steps = claim("prop-4.1").steps
    for shown in " ".join(repr(steps).split()), steps._repr_markdown_():
        assert f"“{claim('shifted-recovers').title}”" in shown


def test_a_notebook_keeps_the_checkers_printing_beside_the_words():
    words, faithful = claim("prop-4.1")._repr_markdown_().split("<details>")
    assert "recover $" in words and "Recovers" not in words and r"\operatorname{Recovers}" in faithful
    assert said(Incoherent(C, d, m, mu), MARKDOWN) == r"$\displaystyle C$ is $\displaystyle \mu$-incoherent"


def test_a_counterexample_shows_its_values_and_both_sides():
    @refutation(
        "not-short", "Long", shows=All(i, 2, dot(A(i), A(i), 2) < x), at={A: Table([[0, 1], [2, 1]]), x: 3}
    )
    def long(p):
        pass

    shown = repr(long.steps)
    assert "a₁ = (2, 1)" in shown and "At i = 1" in shown
    assert "the left side is 5, and the right side is 3" in shown


def test_equation_55_can_be_recomputed_from_what_is_shown():
    found = failure(claim("erratum-9").steps.root)
    ((_, vector),) = found.vectors
    assert found.sides == [sum(entry**2 for entry in vector), Rational(11, 6)]
    assert found.sides[0] == Fraction(1348, 625)


def test_an_input_is_found_that_recovery_fails_on():
    error, tolerance = failure(claim("erratum-8").steps.root).sides
    assert error > tolerance == Rational(1, 3)
