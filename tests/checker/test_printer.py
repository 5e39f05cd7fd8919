import random
import re
from fractions import Fraction

import pytest

from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.printer import show
from lrh_proofs.checker.terms import ONE, bind, make, number, variable

x, y, n = map(variable, "xyn")
P, Q = make("le", x, y), make("nat", n)


def test_printed_arithmetic_reads_back_with_the_same_value():
    rng = random.Random(0)

    def term(depth):
        if depth == 0:
            return number(Fraction(rng.choice([-7, -1, 1, 2, 5]), rng.choice([1, 1, 3])))
        op = rng.choice(["add", "mul", "mul", "inv", "pow"])
        first = term(rng.randrange(depth))
        if op == "inv":
            return make(op, first) if evaluate(first) else first
        return make(op, first, number(2) if op == "pow" else term(depth - 1))

    from sympy import sympify

    for _ in range(300):
        t = term(5)
        assert sympify(show(t).replace("·", "*"), {"inv": lambda a: 1 / a}) == evaluate(t), show(t)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (make("implies", make("implies", P, Q), P), "(x ≤ y → n ∈ ℕ) → x ≤ y"),
        (make("and", make("or", P, Q), P), "(x ≤ y ∨ n ∈ ℕ) ∧ x ≤ y"),
        (make("and", bind("forall", n, Q), P), "(∀n: n ∈ ℕ) ∧ x ≤ y"),
        (make("not", make("and", P, Q)), "¬(x ≤ y ∧ n ∈ ℕ)"),
        (make("and", P, bind("exists", x, P)), "x ≤ y ∧ (∃x′: x′ ≤ y)"),
        (bind("sum", x, n, make("add", x, ONE)), "Σ(x<n) (x + 1)"),
        (make("mul", bind("sum", x, n, x), y), "(Σ(x<n) x)·y"),
    ],
)
def test_scopes_are_never_ambiguous(term, text):
    assert show(term) == text


def test_long_data_is_named_by_its_hash_or_written_in_hexadecimal():
    table = make("table", data=tuple(range(100)))
    assert show(table) == f"[table of 100 numbers, {table.digest[:40]}]"
    assert int(show(number(3**10_000)), 16) == 3**10_000


def test_latex_tells_apart_what_the_logic_does():
    def absolute(t):
        return make("abs", t)

    def looks(term):
        """What is left once spacing, grouping and the sizes of brackets are gone."""
        return re.sub(r"\\left|\\right|\\,|_\{\}|[{} ]", "", show(term, latex=True))

    apart = make("mul", absolute(x), y, absolute(n))
    assert looks(apart) != looks(absolute(make("mul", x, absolute(y), n)))
    assert looks(x) != looks(variable("x_"))
    entry = make("app", variable("x", 1), ONE)
    assert looks(entry) == "x_1"
    assert looks(make("eq", variable("x_1"), entry)) == "x_1=x(1)"
    assert "x_1=x(1)" in looks(bind("exists", variable("x_1"), make("eq", variable("x_1"), entry)))


def test_a_short_table_is_written_out():
    assert show(make("table", data=((1, Fraction(-2, 3)), (0,)))) == "[[1, -2/3], [0]]"
