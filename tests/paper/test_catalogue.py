"""The paper as a whole: its ten results, its errata and its numbered equations."""

from collections import Counter
from pathlib import Path

import pytest

from lrh_proofs import BadInput, claim, prove
from lrh_proofs.algebra import Nat, theorem
from lrh_proofs.algebra.claims import CLAIMS
from lrh_proofs.catalogue import checking
from lrh_proofs.catalogue.equations import DEFINITION, EQUATIONS, TRUE, places, printed
from lrh_proofs.catalogue.report import report, rests_on
from lrh_proofs.catalogue.results import ERRATA, KINDS, RESULTS
from lrh_proofs.checker.audit import audit_file, claim_path, manifest
from lrh_proofs.paper.symbols import n


def status(id):
    verdict = audit_file(claim_path(id))
    assert verdict.statement is claim(id).statement
    return verdict.status


def test_no_result_borrows_anything():
    statuses = {id: status(id) for id in RESULTS}
    assert statuses["prop-4.3"] == "proved"
    assert len(statuses) == 10 and set(statuses.values()) <= {"proved", "proved-from-facts"}


@pytest.mark.parametrize("id", RESULTS)
def test_no_result_is_vacuous(id):
    assert status(f"{id}-example") in ("proved", "proved-from-facts")


def test_every_erratum_is_refuted_and_has_a_repair():
    assert set(ERRATA) == {n for r in RESULTS.values() for n in r.errata}
    assert {f"erratum-{n}" for n in ERRATA} == {id for id in manifest() if id.startswith("erratum-")}
    for number, erratum in ERRATA.items():
        assert status(f"erratum-{number}") == "refuted"
        assert status(erratum.repaired_in) != "refuted"


def test_the_readme_counts_the_errata_by_class():
    counts = Counter(erratum.kind for erratum in ERRATA.values())
    readme = " ".join((Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").split())
    words = "{} missing hypotheses, {} gaps in proofs, {} slips and {} remarks"
    assert counts.keys() == KINDS.keys() and words.format(*map(counts.get, KINDS)) in readme


def test_every_equation_is_a_definition_or_is_shown_by_exactly_one_step():
    assert list(EQUATIONS) == list(printed()) == list(range(1, 72))
    assert {n: places(n) for n, e in EQUATIONS.items() if not e.used_in and len(places(n)) != 1} == {}
    assert {int(n) for entry in manifest().values() for n in entry.get("equations", {})} <= EQUATIONS.keys()


def test_what_an_equation_refers_to_exists():
    for equation in EQUATIONS.values():
        assert (equation.as_printed == DEFINITION) == (equation.used_in in manifest())
        assert all(manifest()[f"erratum-{n}"]["status"] == "refuted" for n in equation.errata)
        assert equation.as_printed in (DEFINITION, TRUE) or equation.errata or equation.note


def test_an_equation_is_found_at_the_step_that_says_so():
    ((id, number),) = places(49)
    assert (id, number) == ("prop-4.1", claim("prop-4.1").steps["(49)"].number)


@pytest.mark.parametrize("lie", [{}, {"62": "99"}, {"1": ""}])
def test_the_manifest_cannot_misplace_an_equation(lie, monkeypatch):
    id = places(62)[0].claim
    monkeypatch.setitem(manifest(), id, manifest()[id] | {"equations": lie})
    assert "which of the paper's equations" in checking.check([claim(id)])[0].failure


def test_the_two_routes_to_theorem_1_3_differ():
    assert {"turan-theorem", "cor-3.2"} <= set(rests_on("thm-1.3-turan"))
    assert "turan-theorem" not in rests_on("thm-1.3") and "rank-bound" in rests_on("thm-1.3")


@pytest.mark.parametrize(
    "name", ["prop-4.3", "Proposition 4.3", "Prop. 4.3", "4.3", "prop-11", "Proposition 11", " prop11 ", "11"]
)
def test_either_numbering_finds_a_claim(name):
    assert claim(name).id == "prop-4.3"


def test_other_names():
    assert [claim(name).id for name in ("Theorem A.1", "Cor 13", "E8", "Lemma 7")] == [
        "thm-a.1",
        "cor-a.2",
        "erratum-8",
        "lemma-3.1",
    ]
    with pytest.raises(BadInput, match=r"the nearest are .*prop-4\.3"):
        claim("prop-4.2")
    with pytest.raises(BadInput, match="the steps are"):
        claim("prop-4.3").steps["(99)"]


@pytest.fixture
def scratch_claim(monkeypatch):
    """Puts another statement or proof under the id of a shipped claim, for one test."""

    def build(shows, script=lambda p: None):
        claim("sum-count")
        monkeypatch.delitem(CLAIMS, "sum-count")
        return theorem("sum-count", "changed", given={"given": Nat(n)}, shows=shows)(script)

    return build


def test_a_changed_statement_outdates_its_certificate(scratch_claim):
    (outcome,) = checking.check([scratch_claim(n + 1 > 0)])
    assert "the shipped certificate is not for this statement" in outcome.failure


def test_a_false_claim_fails(scratch_claim):
    (outcome,) = checking.check([scratch_claim(n > 0)])
    assert outcome.entry["status"] == "failed" and "cannot show n > 0" in outcome.failure


@pytest.mark.parametrize("lie", [{"status": "cited"}, {"facts": ["exp_sum"]}, {"uses": []}])
def test_the_manifest_cannot_misstate_a_claim(lie, monkeypatch):
    monkeypatch.setitem(manifest(), "sum-triangle", manifest()["sum-triangle"] | lie)
    assert "misstates" in checking.check([claim("sum-triangle")])[0].failure


def test_the_manifest_pins_nothing_that_is_not_derived():
    with pytest.raises(checking.Invalid, match="which no proof derives"):
        checking.check([claim("sum-count")], everything=True)


def test_the_report_of_an_erratum_names_its_repair():
    assert report(claim("erratum-8"))["about"].endswith("The repair is proved in shifted-recovers.")
    assert "The repair is proved" not in report(claim("prop-4.3"))["about"]


@pytest.mark.parametrize("id", ["prop-4.1", "prop-4.3", "short-route", "sharp-angle", "sum-count"])
def test_no_step_is_refuted_from_what_it_was_given(id):
    """These have steps of every kind: named numbers and objects, blocks, and induction."""
    answers = {step.name: prove(step.goal, given=step.given, time_limit=1).status for step in claim(id).steps}
    assert answers and "refuted" not in answers.values(), answers
