import shutil
from fractions import Fraction
from pathlib import Path
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect, sync_playwright

from lrh_proofs.capacity.atlas import cell, cells
from lrh_proofs.capacity.atlas.heatmap import heat_map
from lrh_proofs.checker.audit import SHIPPED, audit_file

WORDS = {True: "achievable", False: "impossible", None: "open"}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (site / "certificates").symlink_to(SHIPPED)
    (site / "atlas").mkdir()
    (site / "atlas/map.html").write_text(
        f'<!doctype html><meta charset="utf-8">{heat_map()}', encoding="utf-8"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, errors = browser.new_page(viewport={"width": 360, "height": 740}), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((site / "atlas/map.html").as_uri())
        yield page
        assert not errors


def ask(page, k, eps):
    page.fill("[name=k]", k)
    page.fill("[name=eps]", eps)


@pytest.mark.parametrize(
    ("k", "eps"), [("2", "1/2"), ("3", ".3"), ("1", "25e-2"), ("40", "1"), ("40", "1.01")]
)
def test_every_verdict_agrees_with_python(page, k, eps):
    ask(page, k, eps)
    shown = page.eval_on_selector_all("rect[data-m]", "all => all.map(r => r.dataset.verdict)")
    assert shown == [WORDS[c.achievable(int(k), Fraction(eps))] for c in cells() if c.m <= 32]


def test_a_click_shows_the_evidence(page):
    ask(page, "2", "0.51")
    page.click('rect[data-m="16"][data-d="6"]')
    text = page.inner_text(".detail")
    assert "0.250000000 ≤ α(16, 6) ≤ 0.250000000" in text
    assert "The fewest neurons for 16 features: 6." in text
    assert cell(16, 6).lower_reason in text
    assert "python lrh-audit.pyz atlas-upper-16-6.json" in text
    links = page.eval_on_selector_all(".detail a[href$=json]", "all => all.map(a => a.href)")
    assert [audit_file(Path(urlparse(link).path)).proves in text for link in links] == [True, True]
    page.press("svg", "ArrowUp")
    assert "α(16, 7)" in page.inner_text(".detail")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(("k", "eps"), [("0", "1"), ("1.5", "1"), ("1", "0"), ("1", "1/0"), ("1", "<b>")])
def test_bad_input_hides_the_stale_answer(page, k, eps):
    ask(page, k, eps)
    assert "must be" in page.inner_text(".problem")
    assert page.is_hidden(".detail")


@pytest.mark.parametrize(("k", "best"), [("1", "0.25"), ("3", "0.75"), ("5", "1")])
def test_an_address_gives_the_cell_and_its_best_error(page, k, best):
    page.goto(f"{page.url.partition('#')[0]}#m=16&d=6&k={k}&eps=1%2F2")
    expect(page.locator(".best")).to_have_text(f"With k = {k}, the best worst-case error is {best}.")


def test_after_back_the_evidence_is_that_of_the_boxes(page):
    ask(page, "2", "1/2")
    page.click('rect[data-m="12"][data-d="4"]')
    page.goto("about:blank")
    page.go_back()
    assert (page.input_value("[name=m]"), page.input_value("[name=d]")) == ("12", "4")
    assert "α(12, 4)" in page.inner_text(".detail")


def test_colours_follow_the_view_and_the_theme(page):
    ask(page, "2", "1/2")
    fills = set()
    for view in ("error", "gap", "verdict"):
        page.select_option("[name=view]", view)
        fills.add(page.get_attribute('rect[data-m="20"][data-d="9"]', "fill"))
    papers = set()
    for theme in ("dark", "light"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        papers.add(page.eval_on_selector("#atlas-map", "map => getComputedStyle(map).backgroundColor"))
    assert (len(fills), len(papers)) == (3, 2)
