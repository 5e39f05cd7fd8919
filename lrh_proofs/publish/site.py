"""The order of the build's work. The proofs that no page looks into are derived beside the rest."""

import ast
import gc
import gzip
import os
import re
import shutil
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from functools import partial
from importlib import import_module
from io import StringIO
from pathlib import Path

from nbformat import NotebookNode

from ..algebra.claims import Claim, Source, Steps
from ..catalogue.lookup import all_claims
from ..checker.audit import SHIPPED, audit_file, claim_id, claim_path, manifest
from ..checker.errors import Invalid, require
from . import claim_pages, kept, ledger, notebooks, proofs, search, standalone, wheel
from .addresses import WORDS, rooted
from .chapters import Page, homes, read_pages
from .claim_pages import Written
from .jobs import CORES, FORK, Job


def write_site(source: Path, folder: Path, site: Path) -> None:
    """`folder` takes the scratch copy of `source`."""
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("_build", ".*"))
    pages = read_pages(folder)
    opened = Counter(id for page in pages for id in page.opened)
    is_whole = any(page.name == WORDS for page in pages)  # a book without that page has none for claims
    gc.set_threshold(100_000)
    claims = {claim.id: claim for claim in all_claims()} if is_whole else {}
    for id, claim in claims.items():
        require(
            claim_id(claim.statement.digest) == id,
            f"{id} is not shipped as it stands: run `lrh check --write`",
        )
    key = kept.key() if is_whole else ""
    written = kept.recalled(key)
    is_kept = bool(written)
    with ExitStack() as running:

        def derive(ids: Iterable[str]) -> list[Job[dict[str, Written]]]:
            shares = [[claims[id] for id in ids][n::CORES] for n in range(CORES)]
            works = (partial(_written, share) for share in shares if share)
            return [running.enter_context(Job("the proofs", work, patient=True)) for work in works]

        deriving = derive([id for id in claims if id not in opened and id not in written])
        _progress(f"Running {len(pages)} pages, a dot for each ")
        _warm_up(pages, claims.values())
        written |= _written([claims[id] for id in claims if opened[id] > 1 and id not in written])
        gc.freeze()  # so that a fork's collector leaves the shared memory alone
        turn, runs = FORK.Semaphore(CORES), {}
        for page in sorted((page for page in pages if page.code), key=lambda page: -len("".join(page.code))):
            own = [claims[id] for id in page.opened & claims.keys() - written.keys()]
            runs[page.name] = running.enter_context(Job(page.name, partial(_run, page, own, claims), turn))
        if is_whole:
            ledger.write_ledger(folder / "audit")
        executed, faults = {}, list[str]()
        for page in pages:
            executed[page.name], derived = runs[page.name].result() if page.code else (page.notebook, {})
            written |= derived
            faults += notebooks.failed_cells(executed[page.name], source / f"{page.name}.md")
            _progress("." * (not page.code))
        _progress("\n")
        if faults:
            raise Invalid("\n\n".join(faults))
        deriving += derive([id for id in claims if id in opened and id not in written])
        for page in pages:
            (folder / f"{page.name}.md").write_text(
                notebooks.for_sphinx(page, executed[page.name]), encoding="utf-8"
            )
        sphinx = running.enter_context(Job("Sphinx", partial(_run_sphinx, folder, site)))
        packed = {standalone.NAME: standalone.standalone(), wheel.NAME: wheel.wheel()} if is_whole else {}
        sphinx.result()
        for job in deriving:
            written |= job.result()
    if is_whole and not is_kept:
        kept.keep(key, written)
    for page in pages:
        notebooks.write_downloads(page, executed[page.name], folder, site / "_sources")
    (site / "_static" / "names.js").write_text(search.index(pages, list(ledger.notions())), encoding="utf-8")
    if is_whole:
        shutil.copytree(SHIPPED, site / "certificates")
        claim_pages.write_pages(site, written, homes(pages))
        claim_pages.write_parts(site, ledger.definitions())
    for name, content in {**packed, ".nojekyll": b""}.items():
        (site / name).write_bytes(content)
    for path in [
        *site.glob("_sources/**/*.*"),
        *site.glob("certificates/*/**/*.json"),
        *map(site.joinpath, packed),
    ]:
        write_twin(path)


def write_twin(path: Path) -> None:
    """From a disk, a browser shows a file and will not save it. book.js saves it from this script."""
    content = b64encode(gzip.compress(path.read_bytes(), compresslevel=1, mtime=0)).decode()
    path.with_name(f"{path.name}.js").write_text(claim_pages.loadable(content), encoding="utf-8")


def _written(claims: Iterable[Claim]) -> dict[str, Written]:
    return {claim.id: claim_pages.written(claim) for claim in claims}


def _warm_up(pages: list[Page], claims: Iterable[Claim]) -> None:
    """Do once what every page would. A cell that asks for a status gets that of the shipped certificate,
    and the build fails if the fresh one differs."""
    for claim in claims:
        claim.verdict, pin = audit_file(claim_path(claim.id)), manifest()[claim.id]
        is_right = (claim.verdict.status, sorted(claim.verdict.facts)) == (pin["status"], pin["facts"])
        require(is_right, f"the manifest misstates {claim.id}: run `lrh check --write`")
    import_module(f"{__package__}.execution")
    for node in (node for page in pages for node in page.syntax()):
        if isinstance(node, ast.Import | ast.ImportFrom):
            with suppress(Exception):  # the cell fails in its turn, and is named
                exec(ast.unparse(node), {})


def _run(page: Page, own: list[Claim], claims: dict[str, Claim]) -> tuple[NotebookNode, dict[str, Written]]:
    """The page with its outputs, and the pages of those of its `own` claims that its cells derived."""
    from .execution import executed

    def statement(claim: Claim) -> str | None:
        return proofs.lemma(claim) if claims.get(claim.id) is claim else None

    def proof(steps: Steps) -> str | None:
        return next((proofs.proof(c) for c in claims.values() if c.is_derived and c.steps is steps), None)

    def python(source: Source) -> str | None:
        return claim_pages.python(source.claim) if claims.get(source.claim.id) is source.claim else None

    notebook = executed(page.notebook, {Claim: statement, Steps: proof, Source: python})
    _progress(".")
    return notebook, _written([claim for claim in own if claim.is_derived])


def _run_sphinx(folder: Path, site: Path) -> None:
    from jupyter_book.sphinx import build_sphinx

    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as complaints:
        failure = build_sphinx(
            folder,
            site,
            noconfig=True,
            path_config=folder / "_config.yml",
            confoverrides={"external_toc_path": str(folder / "_toc.yml"), "latex_individualpages": False},
            warningiserror=True,
            keep_going=True,
            quiet=True,
        )
    if failure:
        raise Invalid(complaints.getvalue().strip() or f"Sphinx stopped: {failure!r}")
    # The theme preloads fonts in a way that file:// forbids, and declares a live-code service twice.
    idle = re.compile(r'<link rel="preload" as="font"[^>]*>|<script[^\n]*(THEBE_JS_URL|sphinx-thebe\.js).*')
    for page in site.rglob("*.html"):
        text = idle.sub("", page.read_text(encoding="utf-8"))
        page.write_text(rooted(text, page.relative_to(site).as_posix()), encoding="utf-8")


def _progress(text: str) -> None:
    os.write(2, text.encode())
