"""Each value that a chapter suggests after "change me" gives an answer, to the end of the page."""

import re
from pathlib import Path

import pytest

from lrh_proofs.publish.build import SOURCE
from lrh_proofs.publish.chapters import Page, read_pages
from lrh_proofs.publish.execution import executed
from lrh_proofs.publish.jobs import Job
from lrh_proofs.publish.notebooks import failed_cells

PAGES = {page.name: page for page in read_pages(SOURCE)}
# The page, what its marked line says, and what the comment suggests in its place.
SUGGESTIONS = [
    ("upper/compressed-sensing", "1, 1, 1, 0, 0", "0, 1, 0, 0, -1"),
    ("concepts/causal-inner-product", "royals()", "royals(prince=(0, 0))"),
    ("concepts/causal-inner-product", "royals()", "royals(reine=(3, 2))"),
    ("beyond/reduction", "default_rng(1)", "default_rng(2)"),
    ("beyond/reduction", "(10, 12)", "(6, 9)"),
    ("lower/run-the-proof", "d=2, m=24", "d=3, m=30"),
    ("lower/paper-route", "1000", "200"),
    ("lower/paper-route", "1000", "5000"),
    ("lower/short-route", "= k**2", "= k**2 * (1 - eps / 2) ** 2"),
    ("lower/rank-lemma", "1, 5", "1, 2"),
    ("atlas/sign-matrices", "3, 8", "5, 4"),
    ("thresholds/thresholds", "2, 5", "1, 2"),
    ("thresholds/thresholds", "2, 5", "-1, 5"),
]


def test_every_suggestion_is_tried():
    suggesting = {name for name, page in PAGES.items() if re.search("# change me[:,]", "\n".join(page.code))}
    assert suggesting == {name for name, _, _ in SUGGESTIONS}


@pytest.mark.parametrize(("name", "old", "new"), SUGGESTIONS)
def test_a_suggestion_gives_an_answer(name, old, new):
    text, count = re.subn(f"{re.escape(old)}(?=.*# change me[:,])", new, PAGES[name].text)
    assert count == 1
    with Job(name, lambda: executed(Page(name, text).notebook, {})) as job:
        assert list(failed_cells(job.result(), Path(name))) == []
