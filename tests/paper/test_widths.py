"""The atlas's lower bounds reach the values that they are named for, and never pass real matrices."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, cos, pi, prod, sin, sqrt
from random import Random

import pytest

from lrh_proofs.algebra.elaborator import hypothesis
from lrh_proofs.algebra.proof import Proof
from lrh_proofs.capacity.atlas import cells
from lrh_proofs.capacity.multipliers import TARGETS, multipliers
from lrh_proofs.checker.audit import manifest
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.terms import Term, number, replace
from lrh_proofs.paper.widths import corank_two
from lrh_proofs.paper.widths.choices import lemmas
from lrh_proofs.paper.widths.products import MULTIPLIERS, images

STORED = json.loads(MULTIPLIERS.read_text())


def applying(m, d, a):
    """The ids of the bounds whose hypotheses hold at this a."""
    found = set()
    for lemma, extra in lemmas(m, d):
        given = hypothesis(lemma.hypotheses)
        values = {"m": m, "d": d, "a": Fraction(a), **extra}
        terms = {name: x if isinstance(x, Term) else number(x) for name, x in values.items()}
        if evaluate(replace(given, {v: terms[v.name] for v in given.free})):
            found.add(lemma.id)
    return found


def alpha(mu):
    return mu / (1 + mu)


def bukh_cox(m, c):
    return c * (c + 1) / (m * ((c - 1) * sqrt(c + 2) + 2))


def levenshtein(m, d):
    return alpha(sqrt((3 * m - d * d - 2 * d) / ((d + 2) * (m - d))))


@pytest.mark.parametrize(
    ("name", "m", "d", "value"),
    [
        *(("plane", m, 2, alpha(cos(pi / m))) for m in (3, 4, 5, 17, 32, 50)),
        *(("bukh-cox", m, m - c, bukh_cox(m, c)) for m, c in ((5, 1), (6, 2), (12, 3), (31, 5), (56, 7))),
        *(("orthoplex", comb(d + 1, 2) + 1, d, alpha(1 / sqrt(d))) for d in (3, 4, 9)),
        *(("levenshtein", m, d, levenshtein(m, d)) for m, d in ((12, 4), (16, 4), (36, 6), (40, 7))),
        ("corank-two-5", 5, 3, 1 / (1 + sqrt(5))),
        ("corank-two-7", 7, 5, sin(pi / 14)),
    ],
)
def test_each_bound_applies_up_to_its_closed_form_and_no_further(name, m, d, value):
    assert f"atlas-{name}" in applying(m, d, value - 1e-11)
    assert f"atlas-{name}" not in applying(m, d, value + 1e-11)


def test_no_bound_passes_the_stored_matrices():
    for cell in cells():
        assert not applying(cell.m, cell.d, cell.upper + Fraction(1, 10**15))


def test_the_bounds_rest_on_no_textbook_fact():
    statuses = [entry["status"] for entry in manifest().values() if ".widths." in entry["module"]]
    assert set(statuses) == {"proved"}


def total(m, a, degree, products):
    """The weighted products and the power, at random numbers that need not be determinants."""
    random = Random(m)
    p = Counter({pair: random.randrange(1, 10**6) for pair in combinations(range(m), 2)})

    def value(kind, i, j, k=None, l=None):
        if kind == "share":
            return a.numerator * sum(p[n, j] + p[j, n] for n in range(m)) - a.denominator * (
                p[i, j] + p[j, i]
            )
        return p[i, j] if kind == "det" else p[i, k] * p[j, l] - p[i, j] * p[k, l] - p[i, l] * p[j, k]

    terms = (w * prod(value(*c) for c in image) for w, product in products for image in images(product, m))
    return sum(terms) + 2 * m * p.total() ** degree


@pytest.mark.parametrize("m", TARGETS)
def test_the_stored_products_cancel(m):
    stored = STORED[str(m)]
    assert (stored["degree"], stored["a"]) == TARGETS[m]
    assert all(w > 0 or product[-1][0] == "plucker" for w, product in stored["products"])
    assert total(m, Fraction(stored["a"]), stored["degree"], stored["products"]) == 0


def test_the_search_finds_weights_just_below_the_true_value_and_none_just_above():
    below = Fraction("0.309016994374")
    assert total(5, below, 2, multipliers(5, 2, below)) == 0
    assert multipliers(5, 2, Fraction("0.309016994375")) is None


def test_a_changed_weight_proves_nothing(monkeypatch):
    honest = corank_two.symmetrised

    def changed(products, count):
        (weight, product), *rest = products
        return honest([(weight + 1, product), *rest], count)

    monkeypatch.setattr(corank_two, "symmetrised", changed)
    bound = corank_two.BOUNDS[5]
    with pytest.raises(Invalid, match="does not end in a contradiction"):
        bound.script(Proof(bound.hypotheses, bound.statement.args[1]))
