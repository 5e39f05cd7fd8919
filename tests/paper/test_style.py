"""Every shipped proof can be read, and every retired id has a successor."""

import inspect
import re
import sys
from pathlib import Path

import pytest

from lrh_proofs.catalogue.archive import RELEASED
from lrh_proofs.catalogue.lookup import all_claims, claim
from lrh_proofs.catalogue.report import rests_on
from lrh_proofs.catalogue.results import RESULTS
from lrh_proofs.catalogue.style import faults, source_faults
from lrh_proofs.checker.audit import SHIPPED, manifest

MODULES = sorted({entry["module"] for entry in manifest().values()})
ROWS = [line.split() for line in (SHIPPED / RELEASED).read_text().splitlines()]


@pytest.mark.parametrize("module", MODULES)
def test_a_module_of_proofs_has_no_fault_of_style(module):
    found = [f"{c.id}: {fault}" for c in all_claims() if c.module == module for fault in faults(c)]
    assert found + list(source_faults(inspect.getsource(sys.modules[module]))) == []


@pytest.mark.parametrize(("id", "most"), [("prop-4.3", 7), ("prop-4.1", 25), ("thm-1.3", 22)])
def test_a_result_rests_on_few_claims_outside_the_library(id, most):
    assert len([name for name in rests_on(id) if ".paper." in manifest()[name]["module"]]) <= most


@pytest.mark.parametrize("id", sorted(RESULTS.keys() - {"thm-1.1"}))
def test_a_result_keeps_its_released_statement(id):
    assert [claim(id).statement.digest, id] in [[digest, name] for digest, _, name in ROWS]


def test_the_changelog_says_what_replaces_each_retired_id():
    text = (Path(__file__).parents[2] / "CHANGELOG.md").read_text().partition("### Retired ids")[2]
    rows = [
        [re.findall(r"`([^`]+)`", cell) for cell in row] for row in re.findall(r"(?m)^\|(.*)\|(.*)\|$", text)
    ]
    retired = {name for old, _ in rows for name in old}
    assert {id for _, _, id in ROWS} - manifest().keys() == retired
    assert {
        name for _, new in rows for name in new if re.fullmatch(r"[\w.]+(-[\w.]+)+", name)
    } <= manifest().keys()
