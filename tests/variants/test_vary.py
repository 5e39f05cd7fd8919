"""Changing a claim: each verdict has a certificate, and no variant is called false without one."""

from fractions import Fraction

import numpy as np
import pytest
from sympy import Rational

from lrh_proofs import BadInput, claim, needs
from lrh_proofs.algebra import Abs, All, And, Exists, Nat, Sum, theorem
from lrh_proofs.catalogue.results import RESULTS
from lrh_proofs.checker.audit import audit_file
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.paper.lower.formulas import ALON
from lrh_proofs.paper.symbols import A, B, d, eps, gamma, j, k, m, mu, x, y, z
from lrh_proofs.variants import needs as stored
from lrh_proofs.variants.edit import edited
from lrh_proofs.variants.replay import replayed


def audited(answer, tmp_path):
    answer.save(tmp_path / "variant.json")
    return audit_file(tmp_path / "variant.json")


def test_a_weaker_constant_is_proved(tmp_path):
    answer = claim("lemma-3.1").vary(shows=d >= ALON / 2)
    assert answer and answer.broken is None and audited(answer, tmp_path).statement is answer.term


def test_an_absurd_constant_is_refuted(tmp_path):
    answer = claim("lemma-3.1").vary(shows=d >= 1600 * ALON)
    assert answer.status == audited(answer, tmp_path).status == "refuted" and answer.broken is not None


@pytest.mark.parametrize("drop", [eps < 1, "short"])
def test_proposition_4_3_needs_its_hypotheses(drop, tmp_path):
    """The counterexample is recomputed with numpy."""
    answer = claim("prop-4.3").vary(drop=[drop])
    assert answer.status == audited(answer, tmp_path).status == "refuted"
    at = answer.counterexample
    a, b = (np.array(at[M].term.entries, dtype=float) for M in (A, B))
    tolerance, length = float(at[eps]), float(at[gamma])
    deviations = np.sort(abs(b @ a.T - np.eye(len(a))), axis=1)
    assert deviations[:, -int(at[k]) :].sum(axis=1).max() < tolerance
    a, b = (M / np.linalg.norm(M, axis=1, keepdims=True) for M in (a, b))
    widest = tolerance * length**2 / (1 - tolerance) + np.sqrt(1 - (1 - tolerance) ** 2 / length**4)
    between = max((M @ M.T)[np.triu_indices(len(M), 1)].max(initial=-np.inf) for M in (a, b))
    assert (a * b).sum(axis=1).min() < (1 - tolerance) / length**2 or between > widest


@theorem(
    "own-squares",
    "Small entries have a small sum of squares",
    given={"size": Nat(m), "idle": x > 1, "small": All(j, m, Abs(z(j)) <= mu)},
    shows=Sum(j, m, z(j) ** 2) <= m * mu**2,
)
def squares(p):
    p.sum("each term", j, m, z(j) ** 2 <= mu**2, p["small"](j))


def test_a_proof_is_replayed_without_an_idle_hypothesis():
    answer = squares.vary(drop="idle")
    assert answer.status == "proved" and "goes through" in answer.reason


def test_a_readers_own_claim_is_carried_in_the_certificate(tmp_path):
    answer = squares.vary(shows=Sum(j, m, z(j) ** 2) <= m * mu**2 + y, add=[y > 0])
    assert audited(answer, tmp_path).status == "proved" and answer.certificate["lemmas"]


def test_a_dropped_hypothesis_breaks_the_step_that_uses_it():
    answer = squares.vary(drop=["small"])
    assert answer.status == "refuted" and answer.broken.name == "each term"


def test_a_weaker_existence_keeps_the_witness():
    @theorem("own-between", "", given={"order": x < y}, shows=Exists(mu, And(x < mu, mu < y)))
    def between(p):
        p.exhibit((x + y) / 2)

    assert "follows from" in between.vary(shows=Exists(mu, And(x - 1 < mu, mu < y))).reason


def test_a_true_variant_with_a_broken_proof_is_not_called_false():
    """With k = 0 the only input is 0, so the theorem still holds."""
    answer = claim("thm-1.2").vary(drop=[k >= 1])
    assert answer.status == "undecided" and answer.certificate is None
    assert answer.broken.place in answer.reason and "does not make the variant false" in repr(answer)


def test_without_neurons_nothing_is_recovered():
    answer = claim("thm-1.2").vary(drop=["dimension"], add=[Nat(d)])
    assert answer.status == "refuted" and answer.counterexample[d] == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"drop": ["absent"]}, "'absent' is no hypothesis of own-squares. It has size: "),
        ({"drop": [x > Rational(1, 2)]}, "x > 1/2 is no hypothesis"),
        ({"shows": x + 1}, "expected a formula"),
        ({"add": [x > Fraction(1, 2) * 0.5]}, "not exact"),
    ],
)
def test_a_bad_change_is_named(change, words):
    with pytest.raises(BadInput, match=words):
        squares.vary(**change)


@pytest.mark.parametrize("id", RESULTS)
def test_the_stored_table_is_about_the_result_and_its_proof_as_they_stand(id):
    table = needs(id)
    assert len(repr(table).splitlines()) == len(table) > 0
    for need in (need for need in table if need.verdict == "open"):
        assert replayed(edited(claim(id), drop=[need.hypothesis])).step.place == need.breaks


def test_the_table_refuses_what_it_does_not_hold(monkeypatch):
    with pytest.raises(BadInput, match="only the ten results"):
        needs("sum-count")
    other = next(need.certificate for need in needs("prop-4.3") if need.certificate)
    monkeypatch.setattr(stored, "_path", lambda *_: other)
    with pytest.raises(Invalid, match="about another statement"):
        needs("lemma-3.1")
