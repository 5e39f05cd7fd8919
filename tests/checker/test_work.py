"""Work is counted wherever a short file could ask for a lot of it. `costly.py` measures the time."""

import runpy
import sys
import weakref
from fractions import Fraction
from pathlib import Path

import pytest

from lrh_proofs.checker import audit, kernel, limits, normal, terms
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.printer import show
from lrh_proofs.checker.terms import TRUE, ZERO, bind, make, number, variable

COSTLY = runpy.run_path(str(Path(__file__).with_name("costly.py")))["CERTIFICATES"]
x, r = map(variable, "xr")


def units(action):
    """The work of doing it again, when every term and normal form that it needs exists."""
    kept = action()
    before = limits.allow(10**12)
    action()
    del kept
    return 10**12 - limits.allow(before)


def atoms(n):
    return [make("floor", make("add", x, number(j))) for j in range(n)]


def wide_premise(n):
    letters = [make("not", make("nat", atom)) for atom in atoms(n)]
    known = kernel.assume(make("and", *letters))
    return lambda: kernel.logic(letters[0], [known])


def many_hypotheses(n):
    known = kernel.Sequent(TRUE, frozenset(make("nat", atom) for atom in atoms(n)))
    return lambda: kernel.discharge(known, TRUE)


def product_with_zero(n):
    p = normal.polynomial(make("add", *atoms(n)))
    return lambda: normal.times(p, {})


def wide_polynomial(n):
    p = normal.polynomial(make("add", *atoms(n)))
    return lambda: normal.as_term(p)


def overlapping_conjunctions(n):
    parts = [make("and", *(make("nat", atom) for atom in atoms(20)))] * (n // 20)
    return lambda: normal.conjunction(parts)


def printing(n):
    term = make("add", *[x] * n)
    return lambda: show(term)


def long_bound_number(n):
    B = bind("lam", x, bind("lam", r, make("ind", make("le", x, x))))
    A, z = make("table", data=((1,),)), make("table", data=(1,))
    term = make("readout", A, B, number(n), ZERO, z, make("pow", number(3), number(10_000)))
    return lambda: evaluate(term)


@pytest.mark.parametrize(
    ("build", "least"),
    [
        (wide_premise, 10),
        (many_hypotheses, 10),
        (product_with_zero, 1),
        (wide_polynomial, 10),
        (overlapping_conjunctions, 1),
        (printing, 30),
        (long_bound_number, 10_000),
    ],
)
def test_work_grows_with_what_a_step_goes_through(build, least):
    assert units(build(400)) - units(build(200)) >= 200 * least


def test_numbers_with_one_hash_do_not_share_a_slot():
    numbers = [number(j * sys.hash_info.modulus) for j in range(1, 50)]
    assert len({hash(key) for key, term in terms._terms.items() if term in numbers}) == len(numbers)


def test_a_term_in_use_is_the_same_object_after_any_sweep(monkeypatch):
    def build():
        return make("le", number(Fraction(2, 7)), terms.variable("kept"))

    kept = build()
    monkeypatch.setattr(limits, "KEPT", 0)
    assert (
        build() is kept and make("not", build()).args[0] is kept and not terms._terms.get(("and", (), None))
    )
    assert make("and") is terms.TRUE


def test_no_cache_keeps_a_files_table_past_a_sweep():
    rows = [["table", [3, 1, 4, 1, 5]], ["bound", 0, 0], ["app", 0, 1], ["num", 2], ["sum", "i", 0, 3, 2]]
    rows += [["sum", "i", 0, 3, 4], ["nat", 5]]
    table = make("table", data=(3, 1, 4, 1, 5))
    steps = [["compute", 6], ["logic", 6, [0]]]
    audit.check({"format": 1, "kind": "proof", "statement": 6, "terms": rows, "steps": steps})
    table = weakref.ref(table)
    terms.sweep()
    assert table() is None


@pytest.mark.parametrize("name", ["roots", "binomials", "bound_long_number", "pigeons", "nests_of_sums"])
def test_an_endless_computation_runs_out_of_work(name, monkeypatch):
    monkeypatch.setattr(limits, "WORK", 500_000)
    with pytest.raises(Invalid, match="units of work"):
        audit.check(COSTLY[name](500_000))
