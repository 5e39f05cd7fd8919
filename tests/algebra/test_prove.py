import json
import threading

import pytest
import sympy
from sympy import Abs, Rational, Symbol, sqrt, symbols

from lrh_proofs import BadInput, claim, prove
from lrh_proofs.algebra import All, Eq, ForAll, Implies, Nat, Ne, Power, Refuted, Sum, Vector, cos, dot
from lrh_proofs.algebra import prove as module
from lrh_proofs.algebra.idioms import assumptions
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.audit import audit_file
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.terms import make, replace
from lrh_proofs.prover.alarm import within

x, y, z, d, j, k = symbols("x y z d j k")
u, v = Vector("u"), Vector("v")


def test_a_proof_is_saved_and_audits(tmp_path):
    answer = prove(x + 1 / x >= 2, given=[x > 0])
    assert answer and answer.counterexample is None and not answer.contradictory and not answer.notes
    answer.save(tmp_path / "a.json.gz")
    verdict = audit_file(tmp_path / "a.json.gz")
    assert (
        (verdict.status, verdict.proves)
        == ("proved", "x > 0 → x + 1/x ≥ 2")
        == (answer.status, answer.statement)
    )


def test_a_refutation_is_saved_and_audits(tmp_path):
    answer = prove(x + 1 / x >= 2)
    assert not answer and answer.counterexample == {x: -1}
    answer.save(tmp_path / "a.json")
    verdict = audit_file(tmp_path / "a.json")
    assert verdict.status == "refuted" and verdict.statement is to_term(Refuted(ForAll(x, x + 1 / x >= 2)))


@pytest.mark.parametrize("goal", [x**2 >= 0, x**2 > 0])
def test_no_status_without_the_checker(monkeypatch, goal):
    def reject(certificate):
        raise Invalid("rejected")

    monkeypatch.setattr(module, "check", reject)
    monkeypatch.setattr(module, "TRIES", 5)
    assert prove(goal).status == "undecided"


def test_a_wrong_proposal_is_not_a_refutation(monkeypatch):
    monkeypatch.setattr(module, "examples", lambda formula, variables: iter([{to_term(x): to_term(2)}]))
    assert prove(sqrt(x**2 + 1) > x).status == "proved"


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Eq((x**2 - 1) / (x - 1), x + 1), "denominator x - 1 may be zero"),
        (sqrt(x) >= 0, "argument x may be negative"),
        (sympy.log(x) <= x - 1, "argument x may be 0 or less"),
        (Power(2, x) > 0, "exponent x may not be natural"),
        (sympy.binomial(x, 2) >= -1, "Little is known here of binomials"),
        (Ne(x**2, 2), "No proof or rational counterexample"),
    ],
)
def test_undecided_says_why(monkeypatch, tmp_path, goal, words):
    monkeypatch.setattr(module, "TRIES", 5)
    answer = prove(goal)
    assert answer.status == "undecided" and words in answer.reason and answer.counterexample is None
    with pytest.raises(BadInput, match="no certificate"):
        answer.save(tmp_path / "a.json")
    assert not list(tmp_path.iterdir())


def test_a_proof_that_ignores_a_zero_denominator_says_so():
    assert "denominator x may be zero" in prove(1 / x**2 >= 0).notes[0]


@pytest.mark.parametrize("given", [[x > 1, x < 0], [x**2 + y**2 < 2 * x * y], [Nat(x), x > 0, x < 1]])
@pytest.mark.parametrize("goal", [x > 5, z**2 >= 0])
def test_contradictory_hypotheses_are_flagged(goal, given):
    answer = prove(goal, given=given)
    assert answer.status == "proved" and answer.contradictory and "contradictory" in repr(answer)


def test_hypotheses_with_no_rational_point_are_not_contradictory():
    answer = prove(x < 2, given=[Eq(x**2, 2)])
    assert answer.status == "proved" and not answer.contradictory


positive = Symbol("p", positive=True)


@pytest.mark.parametrize(
    ("goal", "options", "words"),
    [
        (x >= 0.5, {}, r"Rational\(1, 2\)"),
        (x**0.5 >= 0, {}, r"Rational\(1, 2\)"),
        (x == y, {}, r"Eq\(x, y\)"),
        (1 / x**2 > 0, {"given": [x != 0]}, r"Ne\(x, y\)"),
        (Implies(x == 0, x > 1), {}, "already True or False"),
        (positive > 0, {}, "SymPy turned the goal into True"),
        (x > 0, {"given": [positive < 0]}, "SymPy turned a hypothesis into False"),
        (sympy.sin(x) <= 1, {}, "sin is not supported"),
        (x <= sympy.pi, {}, "pi is not supported"),
        ("x > 0", {}, "found str"),
        (x > 0, {"given": "x > 1"}, "found str"),
        (x**2, {}, "must be a relation"),
        (x > 0, {"hint": [x > 1]}, "must be an expression"),
        (x > Symbol("x", real=True), {}, "both called 'x'"),
        (sympy.Ge(Symbol("z", imaginary=True) ** 2, x, evaluate=False), {}, "not real"),
        (ForAll(positive, positive + 1 / positive >= 2), {}, "put the condition inside"),
        (sympy.Piecewise((x, x > 0)) + y >= y, {}, "a value everywhere"),
        (x + sympy.oo * y > 0, {}, "oo is not supported"),
        (u > 0, {}, "not a well-formed formula"),
        *((x > 0, {"time_limit": t}, "time_limit") for t in (0, -1, None, "3", True, float("nan"))),
    ],
)
def test_bad_input_says_what_to_write(goal, options, words):
    with pytest.raises(BadInput, match=words):
        prove(goal, **options)


def test_a_statement_past_the_checkers_limits_is_refused():
    tower = x
    for _ in range(60):
        tower = sympy.Add(1, sympy.Pow(tower, -1, evaluate=False), evaluate=False)
    with pytest.raises(BadInput, match=r"limit|deeply"):
        prove(sympy.Ge(tower, 0, evaluate=False))


def test_what_sympy_rewrote_is_echoed():
    assert prove(y * (x / x) >= y - 1).statement == "y ≥ y - 1"
    assert prove(sqrt(x) ** 2 >= 0).statement == "x ≥ 0"


def test_assumptions_are_hypotheses():
    answer = prove(positive + 1 / positive >= 2)
    assert (answer.status, answer.statement, answer.notes) == ("proved", "p > 0 → p + 1/p ≥ 2", [])
    assert prove(sympy.Gt(positive, 0, evaluate=False))
    assert prove(Symbol("r", real=True) < 1).statement == "r < 1"


KINDS = "positive negative nonnegative nonpositive nonzero zero integer noninteger even odd"


@pytest.mark.parametrize(
    "declared",
    [
        *({kind: value} for kind in KINDS.split() for value in (True, False)),
        *({"integer": True, kind: True} for kind in KINDS.split()[:5]),
    ],
    ids=str,
)
def test_the_hypotheses_hold_of_just_the_numbers_that_sympy_allows(declared):
    s = Symbol("s", **declared)
    hypotheses = make("and", *map(to_term, assumptions(s)))
    for value in (Rational(n, 2) for n in range(-6, 7)):
        allowed = all(getattr(value, f"is_{kind}") == truth for kind, truth in declared.items())
        assert evaluate(replace(hypotheses, {to_term(s): to_term(value)})) == allowed


def test_a_counterexample_keeps_an_assumption_that_is_no_hypothesis():
    q = Symbol("q", prime=True)
    answer = prove(q < 4)
    assert sympy.isprime(answer.counterexample[q]) and "prime cannot be stated" in answer.notes[0]


@pytest.mark.parametrize(
    ("goal", "given"),
    [
        (sympy.log(x) <= x - 1, [x > 0]),
        (sympy.exp(x) > 0, []),
        (sympy.exp(x) >= 1 + x, []),
        (sympy.log(x) <= sympy.log(y), [x > 0, x <= y]),
        (sympy.log(1 + x) >= x / (1 + x), [x > -1]),
        (sympy.log(1 + sympy.exp(x)) >= x, []),
        (sympy.exp(-x) <= 1 - x / 2, [x >= 0, x <= 1]),
    ],
)
def test_a_proof_through_exp_or_log_lists_its_facts(goal, given):
    answer = prove(goal, given)
    assert answer and answer.status == "proved-from-facts" and "exp_tangent" in answer.notes[0]


@pytest.mark.parametrize(
    ("goal", "given"),
    [
        (x > 0, sympy.reduce_inequalities([2 * x > 3])),
        (x**2 > 1, sympy.reduce_inequalities([x**2 > 4])),
        (sympy.Piecewise((x, x > 0), (0, True)) >= 0, []),
        (Eq(sympy.Piecewise((1, x > 1), (x, x > 0), (0, True)), sympy.Max(0, sympy.Min(x, 1))), []),
        (sympy.Sum(j, (j, 1, k)) <= k**2, [Nat(k)]),
        (Eq(sympy.Sum(j, (j, 2, k + 1)), k * (k + 3) / 2), [Nat(k)]),
        (2**k > 0, [Nat(k)]),
    ],
)
def test_sympys_own_ways_of_saying_things(goal, given):
    assert prove(goal, given).status == "proved"


def test_a_comparison_that_python_dropped_is_missing_from_the_answer():
    assert repr(prove(x > 0, given=(x == -1) | (x > 1))).startswith("proved: x > 1 → x > 0")


@pytest.mark.parametrize("factor", [10, 1000, 10**8])
def test_a_generous_constant_is_refuted_before_any_long_search(factor, monkeypatch):
    monkeypatch.delattr(module.Methods, "analyse")
    goal, given = Abs(x / z) <= factor * k * y, [k >= 1, Abs(x) <= k * y, Abs(z - 1) <= y, y < 1]
    point = prove(goal, given).counterexample
    assert all(f.subs(point) for f in given) and not goal.subs(point)


NAMES = [
    "α",
    "alpha",
    r"\alpha",
    "x_1",
    "x₁",
    "x_{1}",
    "max",
    "sum",
    "hole_",
    "r0__",
    "2",
    "",
    "数",
    "a" * 99,
]


def test_symbols_of_any_name_stay_distinct():
    letters = [*map(Symbol, NAMES), sympy.Dummy("alpha")]
    answer = prove(letters[0] > 0, given=[Eq(s, i) for i, s in enumerate(letters)])
    assert answer.counterexample == {s: i for i, s in enumerate(letters)}


def test_a_name_stays_text():
    answer = prove(Symbol("<b>$x$</b> ≥ 0 ∨ y") ** 2 >= 0)
    assert answer.statement == "`b_x_b_0_y`^2 ≥ 0"
    assert "<b>" not in answer._repr_markdown_() and r"\$x\$" in answer._repr_markdown_()
    assert answer._repr_latex_().count("$") == 2 and "proved" in answer._repr_latex_()


@pytest.mark.parametrize("given", [x > 1, (x > 1,), {"big": x > 1}, {x > 1}, iter([x > 1])])
def test_given_may_be_any_collection(given):
    assert prove(x > 0, given=given).statement == "x > 1 → x > 0"


@pytest.mark.parametrize(
    ("goal", "given", "point"),
    [
        ((x - Rational(13, 71)) ** 2 > 0, [], {x: Rational(13, 71)}),
        (k**2 < 1000 * k + 1, [Nat(k)], {k: 1001}),
        (sqrt(x) + sqrt(y) > Rational(3147, 1000), [Eq(x, 2), Eq(y, 3)], {x: 2, y: 3}),
        (sqrt(x) * sqrt(y) > 4, [Eq(x, 2), Eq(y, 8)], {x: 2, y: 8}),
        (1 / (1 + sqrt(x)) > Abs(sqrt(x) - 2) ** 3 + 1, [Eq(x, 3)], {x: 3}),
        (ForAll(x, x * y >= 0), [Eq(y, 1)], {y: 1, x: -1}),
        (sympy.Gt(sqrt(2), Rational(3, 2), evaluate=False), [], {}),
    ],
)
def test_counterexamples(goal, given, point):
    assert prove(goal, given=given).counterexample == point


@pytest.mark.parametrize(
    ("goal", "given"),
    [
        (sympy.exp(x) >= 1 + 2 * x, []),
        (sympy.log(x) > 0, [x > 0]),
        (d >= 50 * sympy.log(k), [k >= 2, d >= 32 * sympy.log(k)]),
    ],
)
def test_a_refutation_through_exp_or_log_lists_its_facts(goal, given):
    answer = prove(goal, given=given)
    assert goal.subs(answer.counterexample) is sympy.false and "exp_tangent" in answer.notes[0]
    assert all(hypothesis.subs(answer.counterexample) is sympy.true for hypothesis in given)


def test_a_defined_variable_may_be_irrational():
    assert to_term(prove(y < 1, given=[Eq(y, sqrt(x)), Eq(x, 3)]).counterexample[y]) is to_term(sqrt(3))


def test_inner_products_are_refuted_by_real_vectors_only(monkeypatch):
    monkeypatch.setattr(module, "TRIES", 5)
    answer = prove(cos(u, v, d) ** 2 >= Rational(1, 2), given=[Nat(d), dot(u, v, d) > 0])
    a, b = (sympy.Matrix(answer.counterexample[w].term.entries) for w in (u, v))
    assert a.dot(b) > 0 and 2 * a.dot(b) ** 2 < a.dot(a) * b.dot(b)
    # False of three unrelated numbers, but true of inner products.
    assert prove(dot(u, v, d) ** 2 <= dot(u, u, d) * dot(v, v, d), given=[Nat(d)]).status == "proved"


def test_a_bound_on_each_term_is_summed():
    assert prove(Sum(j, d, u(j)) <= d * x, given=[Nat(d), All(j, d, u(j) <= x)])


@pytest.mark.parametrize(
    ("id", "name"),
    [
        ("prop-4.1", "μ is small enough"),
        ("prop-4.1", "the shift is set by δ"),
        ("prop-4.1", "(49)"),
        ("sum-triangle", "above"),
    ],
)
def test_a_step_is_proved_again(id, name):
    step = claim(id).steps[name]
    assert prove(step.goal, given=step.given).status == "proved"


def test_the_same_question_gets_the_same_certificate():
    first, second = (prove(x**4 + y**4 + 8 >= 8 * x * y).certificate for _ in range(2))
    assert first and json.dumps(first) == json.dumps(second)


def test_running_out_of_time_is_undecided_and_leaves_the_prover_usable():
    answer = prove((x + y + z + d + k + 1) ** 24 >= x * y * z - 1 - (x * y * z) ** 2, time_limit=0.05)
    assert answer.status == "undecided" and "time limit" in answer.reason
    assert prove(x**2 >= 0)


def test_work_that_never_looks_at_the_clock_is_stopped_in_any_thread():
    def endless():
        while True:
            sum(range(99))

    results = [within(0.01, endless), within(60, lambda: 7)]
    thread = threading.Thread(target=lambda: results.append(within(0.01, endless)))
    thread.start()
    thread.join()
    assert results == [None, 7, None]
