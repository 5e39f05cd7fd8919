"""What the elaborator fills in, what it records, and how it explains a failure."""

import random
import re
from fractions import Fraction

import pytest
import sympy
from sympy import Rational, symbols

from lrh_proofs import BadInput, algebra, claim
from lrh_proofs.algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    Exp,
    Implies,
    Incoherent,
    Lambda,
    Ln,
    Matrix,
    Nat,
    Ne,
    Power,
    Some,
    Sqrt,
    Sum,
    Vector,
    define,
    dot,
    theorem,
)  # fmt: skip
from lrh_proofs.algebra.failure import _failing as failing
from lrh_proofs.algebra.narrative import sentence
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.catalogue.style import faults, source_faults
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.library.vectors import cauchy_schwarz
from lrh_proofs.prover.clock import Unproved

x, y, z, i, j, n, d = symbols("x y z i j n d")
f, g, A, C = Vector("f"), Vector("g"), Matrix("A"), Matrix("C")
POSITIVE = {"signs": And(x > 0, y > 0), "size": Nat(n)}


def proved(shows, script=lambda p: None, given=POSITIVE, **more):
    found = theorem("scratch", "", given=given)(algebra.shows(shows, **more)(script))
    assert found.status.startswith("proved")
    return found


def failure(shows, script=lambda p: None, given=POSITIVE):
    with pytest.raises(Unproved) as caught:
        proved(shows, script, given)
    return str(caught.value)


@pytest.mark.parametrize(
    "goal",
    [
        Eq(Ln(x**2 * y / 2), 2 * Ln(x) + Ln(y) - Ln(2)),
        Eq(Ln(Power(x, n) * Exp(y)), n * Ln(x) + y),
        Eq(Exp(x + 2 * y), Exp(x) * Exp(y) ** 2),
        Eq(Power(x * y, n), Power(x, n) * Power(y, n)),
        Power(x, n) * Exp(z) / Sqrt(x + y) > 0,
        Ln(1 + x) < Ln(1 + x + y),
        Power(x, n) <= Power(x + y, n),
        Nat(n * (n + 1) + Power(2, n)),
        Sum(i, n, x * Abs(f(i))) >= 0,
    ],
)
def test_laws_and_signs_need_no_step(goal):
    proved(goal)


def test_random_comparisons_are_proved_only_if_they_hold_at_sample_points():
    chance = random.Random(3)

    def term(depth):
        if not depth:
            return chance.choice([x, y, x + 1, Rational(2)])
        a, b = term(depth - 1), term(depth - 1)
        return chance.choice([a + b, a * b, a / b])

    outcomes = set()
    for _ in range(25):
        side = term(2)
        goal = sympy.Le(side, side.subs(x, x + y), evaluate=False)
        try:
            proved(goal)
        except Unproved:
            outcomes.add(False)
            continue
        outcomes.add(True)
        for _ in range(10):
            point = {v: Rational(Fraction(chance.randint(1, 99), chance.randint(1, 99))) for v in (x, y)}
            assert evaluate(to_term(goal.subs(point)))
    assert outcomes == {True, False}


def test_a_lemma_is_matched_to_the_goal_and_recorded():
    def script(p):
        p.have("idle", y + 1 > 0)
        p.have("bound", dot(f, g, n) ** 2 <= dot(f, f, n) * dot(g, g, n), cauchy_schwarz, eq=7)

    steps = proved(dot(f, g, n) ** 2 <= dot(f, f, n) * dot(g, g, n), script).steps
    assert steps["(7)"] is steps["bound"] and steps["bound"].by == ["size", "cauchy-schwarz"]
    assert steps.root.by == ["bound"]


def test_a_chain():
    def script(p):
        p.calc("<", x + y)
        p.calc("<=", x + 2 * y, why="once more")

    steps = proved(x < x + 2 * y, script).steps
    assert [sentence(step) for step in steps] == ["x < x + y", "… ≤ x + 2·y"]
    assert sentence(proved(0 < x + y, lambda p: p.calc("<", x)).steps[0]) == "0 < x"


def test_cases_must_cover_everything():
    def script(last):
        def cases(p):
            with p.case(z < 0):
                pass
            with last(p):
                pass

        return cases

    assert len(proved(z**2 >= 0, script(lambda p: p.otherwise())).steps) == 2
    assert "z = 0" in failure(z**2 >= 0, script(lambda p: p.case(z > 0)))


def test_contradictions():
    def script(p):
        with p.suppose("not below", x * y <= 0):
            pass
        p.suppose_not()

    steps = proved(x * y > 0, script).steps
    assert all(sentence(step).startswith("Suppose, for a contradiction") for step in steps)


def test_a_repeated_argument_needs_its_premises_again():
    def script(p):
        first = p.have("first", x**3 + x > 0)
        p.similarly("second", first, {x: y})

    assert proved(y**3 + y > 0, script).steps["second"].like.name == "first"
    assert "cannot show y > 0" in failure(y**3 + y > 0, script, {"sign": x > 0})


def test_a_matrix_is_shown_by_its_name_and_its_parts_by_theirs():
    def script(p):
        p.let(A, Lambda(i, 2 * C(i)))
        long = p.have("long", All(i, n, Eq(dot(A(i), A(i), d), 4)), p["apart"]["unit"])
        both = p.have("both", {"long": long.formula, "sign": x > 0})
        assert both["sign"].formula == (x > 0) and p[x > 0].formula == (x > 0)
        p.exhibit(A)

    given = POSITIVE | {"apart": Incoherent(C, d, n, x)}
    steps = proved(Exists(A, All(i, n, dot(A(i), A(i), d) > 1)), script, given).steps
    assert sentence(steps["long"]) == "for all i < n: ⟨aᵢ, aᵢ⟩ = 4"


def test_abbreviations_leave_no_trace_in_the_statement():
    short = proved(z > 0, where={z: x * y})
    assert short.statement is proved(x * y > 0).statement and short.shows == (x * y > 0)


bounded = define((f, x, n), All(i, n, f(i) < x), "{f} stays below {x}")


def test_a_definition_takes_values_in_order_or_by_name_and_never_decides_an_equation():
    same = define((x, y), And(Eq(x, y), Ne(x + z, y)))
    assert same(y, x) == And(Eq(y, x), Ne(y + z, x))
    assert same(y, z=0) == And(Eq(y, y), Ne(y, y))
    assert bounded.name == "bounded"


def test_stacked_decorators_state_what_keywords_do():
    @theorem("scratch", "")
    @algebra.given(POSITIVE, small_root=z < 1)
    @algebra.given(root=Eq(z**2, x))
    @algebra.shows(z * x < x)
    def stacked(p):
        """Multiply by x."""

    given = POSITIVE | {"small root": z < 1, "root": Eq(z**2, x)}
    assert list(stacked.given) == list(given) and stacked.about == "Multiply by x."
    assert stacked.statement is theorem("scratch", "", given=given, shows=z * x < x)(no_steps).statement
    false = algebra.refutation("scratch", "")(algebra.fails(x > 0, at={x: 0})(no_steps))
    assert false.status == "refuted" and false.at == {x: 0}


def no_steps(p):
    pass


def test_a_dictionary_names_several_things():
    def script(p):
        p.let({z: x + 1, f: Lambda(i, z)})
        p.let({A: Lambda(i, f), C: Lambda(i, 2 * f)})
        p.exhibit({g: C(0)})

    steps = proved(Exists(g, g(0) > 2), script).steps
    assert [sentence(step) for step in steps] == [
        "Let z = x + 1",
        "Let f(i) = z",
        "Let aᵢ = f and cᵢ = 2f",
        "Take g = c₀",
    ]


def test_a_named_value_is_shown_by_the_letter_that_later_steps_use():
    def script(p):
        p.exhibit({f: Lambda(i, 3)})

    assert [sentence(step) for step in proved(Exists(g, g(0) > 2), script).steps] == ["Take f(i) = 3"]


def test_a_notion_is_shown_in_words_only_where_they_are_true():
    def script(p):
        p.have("wider", bounded(g, x + y))
        p.have("shorter", bounded(g, x, n - 1))

    steps = proved(x > 0, script, POSITIVE | {"small": bounded(g)}).steps
    assert [sentence(step) for step in steps] == ["g stays below x + y", "for all i < n − 1: g(i) < x"]


def test_an_obtained_thing_has_the_stated_property():
    def script(p):
        p.obtain("a root", [z], And(z >= 0, Eq(z**2, x)), p["root"])

    given = {"root": Exists(y, And(Eq(y**2, x), y >= 0))}
    assert sentence(proved(x >= 0, script, given).steps[0]).startswith("Take z such that z ≥ 0")


def test_nested_ranges_open_in_one_step():
    def script(p):
        p.obtain("a pair", [x, y], p["pair"])
        p.exhibit(y, x)

    proved(Some((i, j), n, f(i) > f(j)), script, {"pair": Some((i, j), n, f(i) < f(j))})


def test_an_induction_has_its_hypothesis():
    def script(p):
        with p.induction("every power", j, Power(2, j) >= j + 1) as every:
            p.qed(every.hypothesis)

    assert [step.number for step in proved(Power(2, n) >= n + 1, script).steps] == [
        "1",
        "1.1",
        "1.2",
        "1.2.1",
    ]


def test_a_false_step_gets_values_that_break_it():
    message = failure(x > 0, lambda p: p.have("bold", x * y > x))
    assert message.startswith("scratch: step 1 (bold): cannot show x·y > x. It is false at")
    values = {name: Fraction(value) for name, value in re.findall(r"(\w) = ([\d/]+)", message)}
    assert values["x"] > 0 and 0 < values["y"] <= 1


def test_rounding_is_no_counterexample():
    true = Eq(Ln(Sqrt(x + 1) * Sqrt(x + 2) / Sqrt(x**2 + 3 * x + 2)), 0)
    assert failing(to_term(true), [to_term(x > 0)]) is None
    assert failing(to_term(Eq(Ln(x + 1), 0)), [to_term(x > 0)])


@pytest.mark.parametrize(
    ("goal", "facts", "words"),
    [
        (Eq(Ln(z * x), Ln(z) + Ln(x)), [], "z > 0, which a logarithm needs"),
        (Power(x, z) > 0, [], "z ∈ ℕ, which an exponent needs"),
        (dot(f, g, d) ** 2 <= dot(f, f, d) * dot(g, g, d), [cauchy_schwarz], "cauchy-schwarz needs d ∈ ℕ"),
        (Rational(2) < 1, [], "SymPy reduced it to False"),
    ],
)
def test_a_failure_names_what_is_missing(goal, facts, words):
    assert words in failure(x > 0, lambda p: p.have("step", goal, *facts))


def test_a_step_that_sympy_has_decided_is_pointed_out():
    with pytest.warns(UserWarning, match="SymPy reduced step empty to True"):
        found = proved(x > 0, lambda p: p.have("empty", Rational(1) < 2))
    assert {"no docstring gives its idea", "step 1 (empty) says nothing"} <= set(faults(found))


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda p: p.calc("~", y), "a chain's signs"),
        (lambda p: p.calc("<", y), "where the chain begins"),
        (lambda p: p.otherwise().__enter__(), "needs a case before it"),
        (lambda p: p[z > 0], "not among the facts at hand"),
        (lambda p: p["signs"]["first"], "no part is called 'first'"),
        (lambda p: p.write(A, x), "not a variable of that kind"),
        (lambda p: p.similarly("again", p.have("sign", x > 0), {z: y}), "can be swapped"),
        (lambda p: define(x, x < 1, "{y} is small"), "no variable y"),
        (lambda p: define(x + 1, x < 1), "which are letters"),
        (lambda p: bounded(f, x, n, y), "too many"),
        (lambda p: algebra.given(x > 0)(no_steps), "needs a name"),
        (lambda p: algebra.given(POSITIVE, size=Nat(d))(no_steps), "two hypotheses are called 'size'"),
        (lambda p: algebra.shows(x > 0)(algebra.shows(y > 0)(no_steps)), "one conclusion"),
        (lambda p: theorem("scratch", "")(no_steps), "needs a conclusion"),
        (lambda p: algebra.refutation("scratch", "", shows=x > 0)(no_steps), "needs a counterexample"),
    ],
)
def test_misuse_is_named(misuse, words):
    with pytest.raises(BadInput, match=words):
        proved(Implies(Ne(x, y), x > 0), misuse)


def test_the_style_check_sees_each_fault():
    source = 'def f(p: Any):\n    p.have("", goal.args, lemma[1])'
    assert len(list(source_faults(source))) == 4
    long = proved(x > 0, lambda p: p.have("(3)", sum(Exp(k * x) for k in range(1, 20)) > 0))
    assert re.search("characters.*an equation number", " ".join(faults(long)))
    assert not list(faults(claim("prop-4.1")))


def test_examples_share_a_proof_and_each_is_checked_at_its_own_values():
    first, second = (theorem(id, "", given=POSITIVE, shows=x + y > 0)(lambda p: None) for id in "pq")

    @algebra.example(of=first, at={x: -1, y: 1, n: 0})
    def wrong(p):
        """Any positive numbers."""
        p.have("signs", x * y > 0)

    right = algebra.example(of=second, at={x: 2, y: 3, n: 0})(wrong)
    assert (right.id, right.about, right.status) == ("q-example", "Any positive numbers.", "proved")
    with pytest.raises(Unproved):
        _ = wrong.status


def test_to_suppose_a_refutation_false_is_to_suppose_its_statement():
    def script(p):
        p.obtain("a root", [x], p.suppose_not())

    assert algebra.refutation("scratch", "", shows=Exists(x, x**2 < 0), at={})(script).status == "refuted"
