"""What is printed beside `proved` is what was proved."""

import json
import random
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from lrh_proofs.checker import audit, printer
from lrh_proofs.checker.printer import show, show_statement
from lrh_proofs.checker.terms import (
    FORMULA,
    ONE,
    SIGNATURES,
    VARIADIC,
    ZERO,
    bind,
    make,
    number,
    subterms,
    variable,
)
from lrh_proofs.cli.main import main

readback = runpy.run_path(str(Path(__file__).with_name("readback.py")))
HOSTILE = """x x x i i d x_i x_1 x_ x__ x_d x1 xi i_x cos_d cos_2 exp_x abs_ sum_i alpha alpha_i alpha_1
    lambda pi in it is table N e add lam ne top a_b_c Recovers_1""".split()  # noqa: SIM905
OPERATORS = {op: sorts for op, sorts in SIGNATURES.items() if op not in printer.BINDERS}
NUMBERS = [0, 1, 1, 2, 2, 3, 23, -1, -1, -2, Fraction(1, 3), Fraction(-2, 3)]
TABLES = {1: [(1,), (2, Fraction(-1, 2))], 2: [((1,),), ((0, 1), (3,))]}


def random_term(rng, names, sort, depth):
    def part(sort):
        return random_term(rng, names, sort, rng.randint(max(0, depth - 2), max(0, depth - 1)))

    def binder(op, over, *sorts):
        return bind(op, variable(rng.choice(names), over), *map(part, sorts))

    if depth == 0 and sort == FORMULA:
        return make(rng.choice(["eq", "lt"]), part(0), part(0))
    if depth == 0 or (sort > 0 and rng.random() < 0.5):
        if rng.random() < 0.7:
            return variable(rng.choice(names), sort)
        return make("table", data=rng.choice(TABLES[sort])) if sort else number(rng.choice(NUMBERS))
    if sort > 0:
        return (
            make("app", part(2), part(0)) if sort == 1 and rng.random() < 0.5 else binder("lam", 0, sort - 1)
        )
    kind = rng.random()
    if kind < 0.35:
        op = rng.choice([op for op in VARIADIC if VARIADIC[op] == sort])
        return make(op, *(part(sort) for _ in range(rng.choice([0, 1, 2, 2, 2, 3]))))
    if kind < 0.55 and sort == FORMULA:
        op = rng.choice(["forall", "exists", "all", "some"])
        return binder(op, 0, 0, sort) if op in ("all", "some") else binder(op, rng.randrange(3), sort)
    if kind < 0.55:
        return binder("sum", 0, 0, 0) if kind < 0.42 else make("app", part(1), part(0))
    if kind < 0.75 and sort == 0:
        return make("inv", part(0)) if kind < 0.67 else make("pow", part(0), number(rng.choice(NUMBERS)))
    op = rng.choice([op for op, (_, result) in OPERATORS.items() if result == sort])
    return make(op, *map(part, OPERATORS[op][0]))


def reads_back(term, latex):
    glossary = {t.name for t in subterms(term) if t.op == "var" or t.op in printer.BINDERS}
    # Variables of one name take primes in the order of their sorts.
    free = {v: v.name + "′" * sum(w.name == v.name and w.sort < v.sort for w in term.free) for v in term.free}
    try:
        read = readback["Reader"](show(term, latex), latex, glossary, OPERATORS).whole()
    except AssertionError:
        return False
    return readback["meaning"](read) == readback["meaning"](readback["tree_of"](term, free))


def random_terms(count):
    rng = random.Random(0)
    for _ in range(count):
        yield random_term(rng, rng.sample(HOSTILE, 5), rng.choice([FORMULA, 0]), rng.randint(1, 5))


@pytest.mark.parametrize("latex", [False, True])
def test_random_terms_with_hostile_names_read_back(latex):
    wrong = [show(term, latex) for term in random_terms(4000) if not reads_back(term, latex)]
    assert sorted(wrong, key=len)[:8] == []


@pytest.mark.parametrize("latex", [False, True])
@pytest.mark.parametrize("op", ["implies", "pow", "sum", "not"])
def test_reading_back_notices_missing_brackets(op, latex, monkeypatch):
    strength, _, *templates = printer.NOTATION[op]
    monkeypatch.setitem(printer.NOTATION, op, (strength, printer.QUANTIFIER, *templates))
    assert not all(reads_back(term, latex) for term in random_terms(4000))


x, n, d, i, epsilon, x_i = map(variable, ["x", "n", "d", "i", "epsilon", "x_i"])
u, v = variable("u", 1), variable("v", 1)


def test_a_variable_cannot_pass_for_the_cosine():
    impostor = make("app", make("app", variable("cos_d", 2), x), n)
    assert show(bind("exists", d, make("eq", impostor, ONE))) == "∃d: `cos_d`(x, n) = 1"
    assert show(impostor, latex=True).startswith(r"\mathtt{cos\_d}")
    assert show(make("cos", u, v, d)) == "cos_d(u, v)"


def test_a_variable_cannot_pass_for_an_entry():
    assert show(bind("sum", i, n, x_i)) == "Σ(i<n) `x_i`"
    assert show(bind("sum", i, n, x_i), latex=True) == r"\sum_{i < n} \mathtt{x\_i}"
    assert show(x_i) == "x_i"


def test_a_bounded_variable_is_said_to_be_natural():
    term = bind("all", epsilon, ONE, make("eq", epsilon, ZERO))
    assert show(term) == "∀ε < 1 in ℕ: ε = 0" and r"\in \mathbb{N}_{<1}" in show(term, latex=True)


def test_the_power_of_an_inverse_is_not_the_inverse_of_a_power():
    term = make("mul", number(2), make("pow", make("inv", x), n))
    assert show(term) == "2·(1/x)^n" and show(make("inv", make("pow", x, n))) == "1/x^n"
    assert show(term, latex=True) == r"2\,{\left(\frac{1}{x}\right)}^{n}"


def test_a_product_is_no_mixed_number():
    third = make("inv", number(3))
    assert show(make("mul", number(2), third), latex=True) == r"\frac{2}{3}"
    assert show(make("mul", number(2), make("add", third)), latex=True) == r"2\,\left(\frac{1}{3}\right)"
    nested = make("mul", number(2), make("inv", make("mul", number(3), ONE)))
    assert r"2\,\frac" not in show(nested, latex=True)


def test_a_size_that_may_not_be_natural_is_shown_rounded_up():
    one = make("table", data=((1,),))
    assert (
        show_statement(make("RankAtMost", one, ONE, number(Fraction(1, 100))))
        == "RankAtMost([[1]], 1, ⌈1/100⌉)"
    )
    rank, natural = make("RankAtMost", one, ONE, d), make("nat", d)
    assert show_statement(make("implies", natural, rank)) == "d ∈ ℕ → RankAtMost([[1]], 1, d)"
    assert show_statement(make("or", natural, rank)) == "d ∈ ℕ ∨ RankAtMost([[1]], 1, ⌈d⌉)"
    assert "⌈d′⌉" in show_statement(make("implies", natural, make("and", natural, bind("forall", d, rank))))


@pytest.fixture
def audited(tmp_path, capsys):
    def run(terms, steps, *options):
        content = {"format": 1, "kind": "proof", "statement": len(terms) - 1, "terms": terms, "steps": steps}
        (tmp_path / "c.json").write_text(json.dumps(content))
        return main(["audit", str(tmp_path / "c.json"), *options]), *capsys.readouterr()

    return run


def test_an_assumption_shows_that_it_is_for_all_values(audited):
    terms = [
        ["var", "x", 0],
        ["num", 0],
        ["gt", 0, 1],
        ["num", -100],
        ["add", 0, 3],
        ["num", 100],
        ["gt", 0, 5],
    ]
    steps = [["borrow", "cited", "x is positive", 2], ["substitute", 0, [0], [4]], ["logic", 6, [1]]]
    assert "    x > 100\n    assuming (cited: x is positive) ∀x: x > 0\n" in audited(terms, steps)[1]


def test_a_refutation_says_that_it_rests_on_a_fact(audited):
    terms = [["var", "x", 0], ["exp", 0], ["num", 1], ["add", 2, 0], ["lt", 1, 3], ["refuted", 4]]
    steps = [["axiom", "exp_tangent"], ["logic", 5, [0]]]
    code, out, _ = audited(terms, steps)
    assert code == 0 and out.startswith("refuted-from-facts  ") and "from the facts exp_tangent" in out
    assert audited(terms, steps, "-q")[1] == "1 audited: 1 refuted-from-facts\n"
    (entry,) = json.loads(audited(terms, steps, "--json")[1])["certificates"]
    assert (entry["status"], entry["grounds"]) == ("refuted", "proved-from-facts")


ABSURD = [["num", 0], ["num", 1], ["eq", 0, 1]], [["borrow", "cited", "folklore", 2]]


@pytest.mark.parametrize("options", [[], ["-q"], ["--json"], ["--allow", "0" * 32]])
def test_a_foreign_assumption_gives_exit_1_and_is_named(options, audited):
    code, _, err = audited(*ABSURD, *options)
    assert (code, err.count("\n")) == (1, 1) and "(cited: folklore) 0 = 1" in err


def test_a_file_with_a_foreign_assumption_is_valid_and_the_reader_may_allow_it(audited):
    _, out, err = audited(*ABSURD, "--json")
    (entry,) = json.loads(out)["certificates"]
    assert (entry["valid"], entry["status"], entry["assumed"][0]["foreign"]) == (True, "cited", True)
    advised = err[err.index("--allow") :].split()[:2]
    assert audited(*ABSURD, *advised)[::2] == audited(*ABSURD, "--allow-assumptions")[::2] == (0, "")
    assert audited(*ABSURD, "--allow", "")[0] == 2


def test_an_assumption_is_the_projects_own_by_its_formula_and_not_by_its_source(audited):
    shipped = audit.read(audit.claim_path("polynomial-code"))
    _, kind, source, formula = next(row for row in shipped["steps"] if row[0] == "borrow")
    terms = shipped["terms"][: formula + 1]
    assert audited(terms, [["borrow", kind, "in other words", formula]])[0] == 0
    assert audited(terms, [["borrow", "argued", source, formula]])[0] == 1
    assert audited(ABSURD[0], [["borrow", kind, source, 2]])[0] == 1
