"""The built book in headless Chromium, at phone width: from file://, and where it matters over http too.

Run `make book` first, or name another build in LRH_SITE.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from html import unescape
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from lrh_proofs import claim
from lrh_proofs.catalogue.equations import EQUATIONS
from lrh_proofs.catalogue.results import ERRATA, RESULTS
from lrh_proofs.checker.audit import check, manifest
from lrh_proofs.checker.language import THEORY
from lrh_proofs.publish import addresses

SITE = Path(os.environ.get("LRH_SITE", Path(__file__).parents[2] / "book" / "_build" / "html")).resolve()
PAGES = sorted(path for path in SITE.rglob("*.html") if "_static" not in path.parts)
PROOFS = [path for path in PAGES if path.parent.name == "claims" and path.stem in manifest()]
CHAPTERS = [path for path in PAGES if path.stem not in ("genindex", "search") and path not in PROOFS]
NOTEBOOKS = sorted((SITE / "_sources").rglob("*.ipynb"))
INSPECT = r"""() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const words = document.querySelector("article").cloneNode(true);
  words.querySelectorAll("pre, code, script, style, .math").forEach(node => node.remove());
  const overflows = node => node.scrollWidth > node.clientWidth + 1;
  const shrunk = svg =>
    svg.checkVisibility() && svg.getBoundingClientRect().width < svg.width.baseVal.value - 1;
  return [
    ...all("article .math:not(:has(mjx-container))").map(node => "not typeset: " + node.textContent),
    ...all('[data-mjx-error], [data-mml-node="mtext"][fill="red"]')
      .map(node => "bad TeX: " + node.closest("mjx-container").textContent),
    ...(words.textContent.match(/\$[^$\n]+\$|\\[a-zA-Z]{2,}/g) || []).map(text => "raw TeX: " + text),
    ...all("article mjx-container > svg").filter(shrunk).map(svg => "shrunk: " + svg.parentNode.textContent),
    ...all("article img").filter(img => /^$|\.(svg|png)$/.test(img.alt))
      .map(img => "no alt text: " + img.src),
    ...all("html, article, .bd-article-container").filter(overflows).map(node => "too wide: " + node.tagName),
  ];
}"""

expect.set_options(timeout=60_000)


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.targets, self.ids = [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.targets += [value for name, value in attrs if name in ("href", "xlink:href", "src") and value]
        self.ids |= {value for name, value in attrs if name == "id"}


@pytest.fixture(scope="module")
def browser():
    flags = [
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.set_default_timeout(120_000)
    page.faults = []
    page.route(
        lambda url: not url.startswith(("file:", "blob:", "http://127.0.0.1:")), lambda route: route.abort()
    )
    page.on("requestfailed", lambda request: page.faults.append(f"request: {request.url}"))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    yield page
    page.close()


@pytest.fixture(scope="module", params=["disk", "http"])
def site(request):
    """The address of the book's root."""
    if request.param == "disk":
        yield SITE.as_uri()
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SITE)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def broken_links(pages):
    parsed = {path: Links(path) for path in pages}
    broken = []
    for path, links in parsed.items():
        for link in map(urlsplit, set(links.targets)):
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            found = target.exists() and (
                not link.fragment or target not in parsed or unquote(link.fragment) in parsed[target].ids
            )
            broken += [f"{path.name}: {link.geturl()}"] * (not link.scheme and not found)
    return broken


def faults(page, path):
    """What is wrong with a page once its scripts have run."""
    page.goto(path.as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    return page.faults + page.evaluate(INSPECT)


def test_no_link_is_broken():
    assert len(CHAPTERS) > 30
    assert broken_links(PAGES) == []


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: str(path.relative_to(SITE)))
def test_a_page_renders_offline_on_a_phone(path, page):
    assert faults(page, path) == []
    assert page.locator(".btn-download-notebook-button").count() == 1


@pytest.fixture
def spoiled(tmp_path):
    """The first page with something added, in a folder that otherwise mirrors the site."""
    for path in SITE.iterdir():
        if path.name != "index.html":
            (tmp_path / path.name).symlink_to(path)

    def write(html):
        text = (SITE / "index.html").read_text(encoding="utf-8")
        (tmp_path / "index.html").write_text(
            text.replace("</article>", html + "</article>"), encoding="utf-8"
        )
        return tmp_path / "index.html"

    return write


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        (r'<span class="math">\(\frac{1}\)</span>', "bad TeX"),
        (r'<span class="math">\(\nosuchmacro\)</span>', "bad TeX"),
        (r'<span class="math">\(x^{2\)</span>', "not typeset"),
        (r"<p>$\alpha$</p>", "raw TeX"),
        (
            '<img alt="dot" src="https://book.invalid/dot.png">',
            "request",
        ),  # stopped inside the browser, by `page`
        ('<img alt="dot" src="missing.png">', "request"),
        ('<p style="width: 500px">wide</p>', "too wide"),
        ('<img alt="a.svg" src="_static/neurons.svg">', "no alt text"),
        (r'<span class="math">\(x + y\)</span><style>.math svg { width: 4px }</style>', "shrunk"),
        ("<script>nosuchfunction()</script>", "nosuchfunction"),
    ],
)
def test_a_fault_in_a_page_is_noticed(html, fault, spoiled, page):
    found = faults(page, spoiled(html))
    assert found and all(fault in one for one in found)


@pytest.mark.parametrize("target", ["missing.html", "#missing"])
def test_a_broken_link_is_noticed(target, spoiled):
    assert broken_links([spoiled(f'<a href="{target}">link</a>')]) == [f"index.html: {target}"]


def test_no_page_gives_away_the_machine_that_built_it():
    for path in CHAPTERS + PROOFS + NOTEBOOKS:
        text = path.read_text(encoding="utf-8")
        assert str(Path(__file__).parents[2]) + "/" not in text and "/tmp/" not in text, path


def certificate(link):
    return json.loads(Path(unquote(urlsplit(link.evaluate("a => a.href")).path)).read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["status", "foundations"])
def test_a_click_on_a_graph_leads_to_the_claim_and_on_to_its_certificate(name, page):
    page.goto((SITE / "audit" / f"{name}.html").as_uri())
    page.locator(".dependency-graph a").filter(has=page.get_by_text("prop-4.3", exact=True)).first.click()
    page.wait_for_url("**/prop-4.3.html")
    assert (
        check(certificate(page.locator("a[href$='claims/prop-4.3.json']"))).statement
        is claim("prop-4.3").statement
    )


def test_a_click_on_the_atlas_shows_the_cell_and_its_certificates(page):
    page.goto((SITE / "atlas" / "map.html").as_uri())
    atlas = page.locator("#atlas-map")
    atlas.locator("rect[data-m='16'][data-d='6']").click()
    expect(atlas.locator(".detail")).to_contain_text("α(16, 6)")
    # α is exactly 1/4 there, and the guarantee is strict.
    expect(atlas.locator(".answer")).to_contain_text("impossible")
    atlas.locator("[name=eps]").fill("0.51")
    expect(atlas.locator(".answer")).to_contain_text("achievable")
    lower, upper = (check(certificate(link)).proves for link in atlas.locator(".detail a[href$=json]").all())
    assert "¬Achievable(6, 16" in lower and "→ Achievable(6, 16" in upper
    assert page.faults == []


def test_the_menu_opens_on_a_phone(page):
    page.goto((SITE / "index.html").as_uri())
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-sidebar-primary a[href='errata/errata.html']").click()
    page.wait_for_url("**/errata.html")


def test_search_needs_no_server(page):
    page.goto((SITE / "search.html").as_uri() + "?q=Kerdock")
    page.locator("#search-results a[href^='beyond/bounds.html']").first.click()
    page.wait_for_url("**/beyond/bounds.html*")
    assert page.faults == []


def test_no_downloaded_notebook_holds_what_only_the_book_understands():
    assert len(NOTEBOOKS) == len(CHAPTERS)
    for path in NOTEBOOKS:
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "markdown":
                assert not re.search(r"(```|:::)\{|\]\((?!http)[^)]*\.md|\{(doc|ref)\}`", cell["source"]), (
                    path
                )


def test_no_markdown_download_has_an_include_left():
    pages = sorted((SITE / "_sources").rglob("*.md"))
    assert len(pages) == len(CHAPTERS)
    assert [path for path in pages if "{include}" in path.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize("id", [*RESULTS, *(f"erratum-{n}" for n in ERRATA)])
def test_a_proof_renders_offline_on_a_phone(id, page):
    assert faults(page, SITE / addresses.address(id)) == []


def test_every_formula_of_every_proof_is_good_tex(page):
    assert {path.stem for path in PROOFS} == set(manifest())
    faults(page, PROOFS[0])
    texts = [path.read_text(encoding="utf-8") for path in PROOFS]
    formulas = {unescape(tex) for text in texts for tex in re.findall(r'"math">\\\((.*?)\\\)</span>', text)}
    bad = "all => all.filter(tex => /merror|mathcolor=.red/.test(MathJax.tex2mml(tex)))"
    assert page.evaluate(bad, [*formulas, r"\frac{1}"]) == [r"\frac{1}"]


def test_a_reader_goes_from_the_first_page_down_to_an_axiom_and_back(site, page):
    page.goto(f"{site}/index.html")
    page.get_by_role("link", name="Theorem 1.3", exact=True).click()
    result = page.locator(".result:target")
    expect(result).to_contain_text("Theorem 1.3 in the manuscript, Theorem 3 on arXiv")
    expect(result).to_be_in_viewport()
    result.get_by_text("Open the checked proof").click()
    panel = result.locator(".panel").first
    for _ in range(30):  # each lemma opens inside the last
        expect(panel.locator(".steps").first).to_be_visible()
        while (more := panel.locator("button.more")).count():
            more.first.click()
        if (axioms := panel.locator("[data-opens^=axiom]")).count():
            break
        panel.locator("a.lemma").first.click()
        panel = panel.locator(".panel").first
    axioms.first.click()
    expect(panel.locator(".panel")).to_contain_text("The axiom")
    depth = page.locator(".panel").count()
    panel.locator(".panel a").first.click()
    page.wait_for_url("**/trust.html#axiom-*")
    page.go_back()
    expect(page.locator(".panel")).to_have_count(depth)
    assert page.faults == []


def test_a_word_a_step_and_a_hypothesis_open_where_they_stand(site, page):
    page.goto(f"{site}/{addresses.address('prop-4.1')}")
    page.locator(".statement a.word").first.click()
    expect(page.locator(".statement .panel")).to_contain_text("Equation (11)")
    page.locator(".statement .panel > .close").click()
    expect(page.locator(".panel")).to_have_count(0)
    for cited in "[data-step]", "[data-hypothesis]":
        link = page.locator(f".why > {cited}").first
        link.click()
        expect(page.locator(".panel")).to_contain_text(link.inner_text())
        expect(page.locator(".panel mjx-container").first).to_be_visible()
        link.click()
        expect(page.locator(".panel")).to_have_count(0)


def test_an_equation_number_leads_to_the_equation_its_counterexample_and_its_repair(site, page):
    page.goto(f"{site}/geometry/strange-angles.html")
    page.get_by_role("link", name="(55)", exact=True).first.click()
    row = page.locator("tr:target")
    expect(row).to_contain_text("false as printed")
    expect(row.locator(".checked mjx-container").first).to_be_in_viewport()
    row.get_by_role("link", name="Erratum 9").click()
    expect(page.locator(".worked")).to_contain_text(
        re.compile("left side is.*1348.*625.*right side is.*11.*6")
    )
    page.locator("p", has_text="Repair:").get_by_role("link").last.click()
    page.get_by_role("link", name="erratum 9", exact=True).click()
    page.wait_for_url("**/erratum-9.html")


def saved(page, link, folder):
    with page.expect_download() as download:
        link.click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


@pytest.mark.parametrize(
    ("address", "part"),
    [(addresses.address("thm-1.3"), "article"), ("atlas/map.html#m=16&d=6", ".detail section")],
)
def test_the_command_beside_a_certificate_works_on_the_saved_files(address, part, site, page, tmp_path):
    page.goto(f"{site}/{address}")
    part = page.locator(part).first
    for ending in "json", "pyz":
        saved(page, part.locator(f"a[href$={ending}]"), tmp_path)
    _, *arguments = part.get_by_text("python lrh-audit.pyz").inner_text().split()
    done = subprocess.run(
        [sys.executable, "-I", "-S", *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0 and done.stdout.startswith("proved"), done.stderr


def test_the_notebook_button_saves_a_notebook(site, page, tmp_path):
    page.goto(f"{site}/lower/rank-lemma.html")
    page.get_by_label("Download this page").click()
    path = saved(page, page.locator(".btn-download-notebook-button"), tmp_path)
    assert path.name == "lower-rank-lemma.ipynb"
    assert path.read_bytes() == (SITE / "_sources" / "lower" / "rank-lemma.ipynb").read_bytes()


def test_every_name_comes_first_in_a_search_for_it(page):
    expected = {name: addresses.defined(name) for name, entry in THEORY.items() if entry.kind == "definition"}
    expected |= {id: addresses.address(id) for id in manifest()}
    expected |= {f"({n})": addresses.equation(n) for n in EQUATIONS}
    for id, result in RESULTS.items():
        names = result.manuscript, result.arxiv, result.manuscript.split()[1], result.arxiv.lower()
        expected |= dict.fromkeys(names, addresses.opening(id))
    page.goto((SITE / "search.html").as_uri())
    first = """queries => queries.map(query => {
      const [page, , anchor] = Search._performSearch(...Search._parseQuery(query)).pop();
      return `${page}.html${anchor}`;
    })"""
    assert dict(zip(expected, page.evaluate(first, list(expected)), strict=True)) == expected


@pytest.mark.parametrize(
    ("query", "place"),
    [("4.3", "short-vectors.html#prop-4-3"), ("(55)", "#equation-55"), ("Turan", "lower/turan.html")],
)
def test_a_search_from_the_foot_of_a_long_page(query, place, site, page):
    page.set_viewport_size({"width": 1400, "height": 800})
    page.goto(f"{site}/reference/certificates.html")
    page.keyboard.press("End")
    control = page.locator(".bd-sidebar-primary .search-button-field")
    expect(control).to_be_in_viewport(ratio=1)
    control.click()
    page.keyboard.type(f"{query}\n")
    page.locator("#search-results a").first.click()
    page.wait_for_url(f"**/*{place}" if "/" not in place else f"**/{place}")


def test_a_downloaded_notebook_runs_in_an_empty_folder(tmp_path):
    """The build has run each page's cells in an empty folder. This runs the file that a reader gets."""
    shutil.copy(SITE / "_sources" / "geometry" / "strange-angles.ipynb", tmp_path)
    jupyter = Path(sys.executable).with_name("jupyter-execute")
    subprocess.run([jupyter, "strange-angles.ipynb"], cwd=tmp_path, check=True)
