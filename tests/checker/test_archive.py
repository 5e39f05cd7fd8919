"""Released statements stay citable, whatever becomes of the claims that proved them."""

import json
from pathlib import Path

import pytest

from lrh_proofs.algebra import theorem
from lrh_proofs.algebra.claims import CLAIMS
from lrh_proofs.algebra.letters import x
from lrh_proofs.catalogue import archive, checking
from lrh_proofs.checker import audit
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.proof import read_terms
from lrh_proofs.checker.terms import ZERO, make, number
from lrh_proofs.checker.verdict import GROUNDS
from lrh_proofs.cli.main import main
from lrh_proofs.storage import renew_certificate

# Permanent: a reader's stored certificate may cite any of these, so the list only grows.
RELEASED = (Path(__file__).parent / "version-1" / "statements.txt").read_text().split()[::2]


def citing(digest):
    cited = audit.shipped(digest)
    return cited | {"steps": [["cite", digest]]}


def test_a_certificate_may_cite_any_released_statement_and_its_status_is_no_worse():
    assert len(RELEASED) >= 458 and set(RELEASED) <= archive.released().keys()
    for digest, grounds in archive.released().items():
        verdict = audit.check(citing(digest))
        assert verdict.digest == digest and GROUNDS.index(verdict.grounds) <= GROUNDS.index(grounds)


def test_claims_cite_only_claims():
    for id in audit.manifest():
        steps = audit.read(audit.claim_path(id))["steps"]
        assert all(audit.claim_id(row[1]) for row in steps if row[0] == "cite"), id


def positive(n):
    """The hash of 0 < n."""
    return make("lt", ZERO, number(n)).digest


def lemma(n, *cites):
    steps = [*(["cite", positive(c)] for c in cites), ["logic", 2, list(range(len(cites)))]]
    terms = [["num", 0], ["num", n], ["lt", 0, 1]]
    return {"format": 1, "kind": "proof", "statement": 2, "terms": terms, "steps": steps}


def forget():
    for cached in audit.manifest, audit.archive, archive.released:
        cached.cache_clear()


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Makes these certificates the claims of an empty project, as `lrh check --write` would."""
    monkeypatch.setattr(audit, "SHIPPED", tmp_path)
    monkeypatch.setattr(audit, "_auditor", audit.Auditor())
    (tmp_path / archive.RELEASED).touch()
    forget()

    def write(**claims):
        pinned = {id: read_terms(c["terms"])[c["statement"]].digest for id, c in claims.items()}
        archive.retire(pinned)
        for id, certificate in claims.items():
            renew_certificate(audit.claim_path(id), certificate)
        (tmp_path / "manifest.json").write_text(json.dumps({id: {"hash": d} for id, d in pinned.items()}))
        forget()

    yield write
    forget()


def status(n):
    return audit.Auditor().check(lemma(99, n)).status


def test_a_released_lemma_is_archived_and_an_unreleased_one_is_dropped(ship):
    ship(a=lemma(1), b=lemma(2, 1))
    archive.release()
    ship(a=lemma(1), b=lemma(2, 1), c=lemma(3))
    ship(a=lemma(1))
    assert list(audit.archive()) == [positive(2)] and status(2) == "proved"
    assert [path.name for path in (audit.SHIPPED / "claims").iterdir()] == ["a.json"]
    with pytest.raises(Invalid, match="not among the shipped"):
        status(3)


def test_a_statement_is_archived_when_its_id_goes_to_another(ship):
    ship(a=lemma(1))
    archive.release()
    ship(a=lemma(2))
    assert status(1) == status(2) == "proved"


def test_what_the_archive_cites_is_kept_though_it_was_never_released(ship):
    ship(a=lemma(1))
    archive.release()
    ship(a=lemma(1, 2, 3), b=lemma(2), c=lemma(3))
    ship(c=lemma(3))
    ship()
    assert len(audit.archive()) == 3 and status(1) == "proved"


@pytest.mark.parametrize("left", [{}, {"b": lemma(2)}, {"a": lemma(1)}])
def test_citations_that_were_turned_round_make_no_circle(left, ship):
    ship(a=lemma(1), b=lemma(2, 1))
    archive.release()
    ship(a=lemma(1))
    ship(a=lemma(1, 2), b=lemma(2))
    assert status(1) == status(2) == "proved"
    ship(**left)
    assert status(1) == status(2) == "proved"


def test_pruning_drops_only_what_is_a_claim_again(ship):
    ship(a=lemma(1), b=lemma(2, 1))
    archive.release()
    ship()
    ship(again=lemma(1))
    archive.prune()
    assert list(audit.archive()) == [positive(2)] and status(2) == "proved"


def test_the_audit_of_a_folder_checks_its_archive(ship, capsys):
    ship(a=lemma(1), b=lemma(2, 1), c=lemma(3, 2))
    archive.release()
    ship(a=lemma(1))
    assert main(["audit", str(audit.SHIPPED)]) == 0
    out = capsys.readouterr().out
    assert f"retired.json.gz#{positive(2)[:16]}\n    0 < 2\n" in out and "3 audited: 3 proved" in out

    for damaged, reason in (lemma(2) | {"steps": []}, "no steps"), (lemma(5), "statement"):
        content = {"format": 1, "kind": "archive", "certificates": audit.archive() | {positive(2): damaged}}
        renew_certificate(audit.SHIPPED / audit.ARCHIVE, content)
        forget()
        assert main(["audit", str(audit.SHIPPED)]) == 1
        assert [reason in line for line in capsys.readouterr().err.splitlines()] == [True, True]

    renew_certificate(audit.SHIPPED / audit.ARCHIVE, {"format": 1, "kind": "archive", "certificates": []})
    forget()
    assert main(["audit", str(audit.SHIPPED)]) == 1
    with pytest.raises(Invalid, match="archive is damaged"):
        status(2)


def test_a_copy_of_the_archive_is_judged_by_its_own_content(ship, tmp_path_factory, capsys):
    ship(a=lemma(1))
    archive.release()
    ship()
    copy = tmp_path_factory.mktemp("copy") / audit.ARCHIVE
    renew_certificate(copy, {"format": 1, "kind": "archive", "certificates": {positive(1): lemma(2)}})
    assert main(["audit", str(copy)]) == 1 and "filed under" in capsys.readouterr().err


@pytest.fixture
def claims(monkeypatch):
    """Two claims, of which the second cites the first, as the only ones that any module derives."""
    first = theorem("scratch-first", "First", shows=x * x >= 0)(lambda p: None)
    second = theorem("scratch-second", "Second", shows=x * x >= -1)(lambda p: p.use("square", first))
    monkeypatch.setattr(checking, "all_claims", lambda: [first, second])
    yield first, second
    del CLAIMS[first.id], CLAIMS[second.id]


def test_writing_one_claim_ships_what_it_cites_and_retires_what_nothing_derives(ship, claims):
    ship(old=lemma(1))
    archive.release()
    (outcome,) = checking.check([claims[1]], write=True)
    assert outcome.failure is None and list(audit.manifest()) == ["scratch-first", "scratch-second"]
    assert sorted(path.stem for path in (audit.SHIPPED / "claims").iterdir()) == list(audit.manifest())
    assert status(1) == "proved"


def test_a_released_statement_cannot_get_a_worse_proof(ship, claims):
    first = claims[0]
    checking.check([first], write=True)
    archive.release()
    worse = first.certificate["steps"]
    worse += [["axiom", "exp_sum"], ["logic", first.certificate["statement"], [len(worse) - 1, len(worse)]]]
    (outcome,) = checking.check([first], write=True)
    assert "released as proved, and this proof would make it proved-from-facts" in outcome.failure
    assert audit.Auditor().check_file(audit.claim_path(first.id)).status == "proved"


def test_a_shipped_claim_may_assume_only_what_the_checker_lists(ship, claims):
    first = claims[0]
    first.certificate["steps"].append(["borrow", "cited", "somewhere", first.certificate["statement"]])
    (outcome,) = checking.check([first], write=True)
    assert f"assumptions.txt; add: {first.statement.digest} cited somewhere" in outcome.failure
