"""The search for exp, ln, powers and sums, and its parts against SymPy and mpmath."""

import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
import sympy
from sympy import Rational, exp, log, sqrt, symbols

from lrh_proofs import BadInput, claim, prove
from lrh_proofs.algebra import Binom, Eq, Nat, Proof, assumed, textbook, theorem
from lrh_proofs.algebra.text import parse
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.audit import audit_file, check
from lrh_proofs.checker.normal import normal
from lrh_proofs.checker.terms import ONE, make
from lrh_proofs.prover.analysis.derivatives import derivative, differentiated
from lrh_proofs.prover.analysis.intervals import pieces
from lrh_proofs.prover.analysis.search import analyse
from lrh_proofs.prover.clock import Clock, Unproved
from lrh_proofs.prover.derivation import certificate, discharged, infer
from lrh_proofs.prover.enclosure import compared
from lrh_proofs.prover.numeric import function

x, y, a, j, n = symbols("x y a j n")
TEXT = Path(__file__).with_name("theory.txt").read_text(encoding="utf-8")
TRUE, FALSE = ([q for q in part.splitlines() if q[0] != "#"] for part in TEXT.split("\nfalse\n"))


def ask(line):
    given, goal = line.split("|")
    return prove(parse(goal), [parse(part) for part in given.split(";") if part.strip()], time_limit=60)


@pytest.mark.parametrize("line", TRUE[:18] + TRUE[18::4])
def test_true_inequalities_are_proved(line):
    answer = ask(line)
    assert answer and not answer.contradictory, answer


@pytest.mark.parametrize("line", FALSE[::2])
def test_false_ones_are_refuted(line):
    assert ask(line).status == "refuted"


def test_a_counterexample_may_need_five_entries():
    assert ask(FALSE[0]).counterexample[n] == 5


def random_function(rng, depth):
    """Smooth for x > 0."""
    if not depth:
        return rng.choice([x, x, x + 1, Rational(rng.randint(1, 5), 2) * x, sympy.Integer(rng.randint(1, 3))])
    f, g = (random_function(rng, depth - 1) for _ in range(2))
    return rng.choice([f + g, f * g, f / g, exp(-f), log(1 + f), sqrt(f)])


@pytest.mark.parametrize("seed", range(15))
def test_derivatives_agree_with_sympy_and_their_proofs_check(seed):
    f, var = random_function(random.Random(seed), 3) + x, to_term(x)
    term = normal(to_term(f))
    assert function(derivative(term, var))({var: 0.7}) == pytest.approx(float(f.diff(x).subs(x, 0.7)))
    assert check(certificate(discharged(differentiated(term, var, ONE, to_term(y), lambda _: to_term(a)))))


@pytest.mark.parametrize("seed", range(25))
def test_enclosures_order_numbers_as_mpmath_does(seed):
    rng = random.Random(seed)
    value = (random_function(rng, 3) - log(x) * exp(x)).subs(x, Rational(rng.randint(1, 40), 7))
    side = rng.choice([1, -1])
    near = Rational(str((value + side * abs(value) / 10 ** rng.randint(1, 9)).evalf(15)))
    verdict = check(certificate(compared(to_term(value), to_term(near), Clock(60))))
    assert verdict.statement.args[0] is make("lt", *(to_term(value), to_term(near))[::side])


@pytest.mark.parametrize("seed", range(30))
def test_a_polynomial_is_shown_positive_just_if_it_has_no_root_in_the_range(seed):
    rng = random.Random(seed)
    weights = [rng.randint(1, 9), *(rng.randint(-5, 5) for _ in range(3)), rng.randint(1, 3)]
    low, high = rng.choice([None, Fraction(-1)]), rng.choice([None, Fraction(3, 2)])
    p = sympy.Poly(weights[::-1], x)
    found = pieces(to_term(p.as_expr()), weights, to_term(x), low, high, Clock(60))
    assert bool(found) == (p.count_roots(low, high) == 0)


@pytest.mark.parametrize("seed", range(25))
def test_what_the_search_returns_is_a_proof_of_a_true_goal(seed):
    """It may give up, but must raise nothing else: `prove` would hide a malformed step."""
    rng = random.Random(seed)
    gap = random_function(rng, 2) - random_function(rng, 2) + exp(-x) / 3
    goal = to_term(sympy.Ge(gap, 0, evaluate=False))
    with suppress(Unproved):
        found = analyse(goal, [infer("assume", to_term(x > 0))], Clock(0.5))
        assert found.formula is goal and check(certificate(discharged(found)))
        assert all(gap.subs(x, Rational(k, 8) ** 3).evalf() > -1e-12 for k in range(1, 30))


def test_a_real_power_has_its_usual_value_at_zero():
    for exponent, value in (Rational(1, 3), 0), (a, 0), (y, 1):
        assert prove(Eq(x**exponent, value), [Eq(x, 0), a > 0, Eq(y, 0)])
    assert prove(x**a >= 0, [Eq(x, 0), a < 0], time_limit=2).notes[-1].startswith("The logarithm's argument")
    assert prove(x ** Rational(1, 3) <= 0, [x < 0], time_limit=2).status == "undecided"


def test_a_real_power_is_shown_as_it_was_read():
    answer = prove(x**a > 0, [x > 0])
    assert answer.statement == "x > 0 → exp(a·ln(x)) > 0" and "real power" in answer.notes[0]
    assert prove(x**n > 0, [x > 0, Nat(n)]).status == "proved"


def test_entries_sets_and_solutions_as_sympy_writes_them():
    u = sympy.IndexedBase("u")
    assert prove(sympy.Sum(u[j], (j, 1, n)) ** 2 <= n * sympy.Sum(u[j] ** 2, (j, 1, n)), [Nat(n)])
    assert prove(x**2 < 5, sympy.Contains(x, sympy.solveset(x**2 <= 4, x, sympy.Reals)))
    assert prove(Eq(x * y, 2), sympy.solve([x + y - 3, x - y - 1]))
    assert prove(sympy.cosh(x) >= 1)
    with pytest.raises(BadInput, match="state them with All"):
        prove(sympy.Ge(sympy.IndexedBase("w", positive=True)[j], x))


def test_using_takes_claims_facts_and_instances():
    for lemma in claim("log-bounds"), claim("log-bounds")(x=y), [textbook("exp_log"), claim("log-bounds")]:
        answer = prove(log(y) <= y - 1, [y > 0], using=lemma)
        assert ["cite", claim("log-bounds").statement.digest] in answer.certificate["steps"]


def test_what_is_used_shows_in_the_status():
    trust = assumed("cited", "a table", sympy.binomial(n, 2) >= 0)
    answer = prove(sympy.binomial(j, 2) + exp(x) > x, using=[trust])
    assert answer.status == "cited" and not answer and "a table" in answer.notes[-1]


def test_a_readers_own_lemma_is_carried(tmp_path):
    @theorem("my-binomial", "Mine", given={"size": Nat(n)}, shows=Eq(Binom(n, 0), 1))
    def mine(p: Proof) -> None:
        p.qed(textbook("pascal")(k=0))

    prove(Binom(j, 0) < 2, [Nat(j)], using=mine).save(tmp_path / "a.json")
    assert mine.statement.digest in (tmp_path / "a.json").read_text()
    assert audit_file(tmp_path / "a.json").status == "proved"


@pytest.mark.parametrize(
    ("using", "words"), [([x > 0], "hypotheses go in given"), ("log-bounds", "not a str")]
)
def test_using_refuses_anything_else(using, words):
    with pytest.raises(BadInput, match=words):
        prove(x**2 >= 0, using=using)


def test_a_step_that_rests_on_its_proofs_hypotheses_cannot_be_used():
    with pytest.raises(BadInput, match="inside its own proof"):
        prove(x**2 >= 0, using=claim("derivative-slope").steps["the step"])
