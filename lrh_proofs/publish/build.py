"""Builds the book from a scratch copy of its sources, so that every cell runs every time."""

import json
import os
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from ..checker.audit import SHIPPED
from ..checker.errors import BadInput, Invalid
from ..storage import copy_folder, require_free_folder
from .notebooks import failed_cells, write_notebooks

SOURCE = SHIPPED.parent / "book"
NEEDS = ["jupyter_book", "matplotlib", "pygraphviz", "sphinx-mathjax-offline"]
# Makes a page without cells a notebook too, so that it can be downloaded as one.
NOTEBOOK = """---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3, language: python}
mystnb: {execution_mode: "off"}
---
"""
# Figures are drawings, so that they stay sharp at any width.
KERNEL = {"IPKernelApp": {"log_level": "ERROR"}, "InlineBackend": {"figure_formats": ["svg"]}}
# Colours, and the names of logs that go with the scratch copy.
NOISE = re.compile(r"\x1b\[[0-9;]*m|\n.*traceback saved in.*")


def build(output: Path, source: Path = SOURCE) -> Path:
    """Returns the first page. If a cell fails or a link is broken, `output` stays as it was."""
    if missing := [name for name in NEEDS if find_spec(name) is None]:
        raise BadInput(
            f'the book needs {missing[0]}: install the extra, with pip install ".[book]" in a clone'
        )
    require_free_folder(output)
    with TemporaryDirectory() as scratch:
        pages, site = Path(scratch, "book"), Path(scratch, "html")
        shutil.copytree(source, pages, ignore=shutil.ignore_patterns("_build", ".*"))
        _prepare(pages)
        executed = Path(scratch, "jupyter_execute")
        if complaints := _run_sphinx(pages, site):
            faults = [*failed_cells(executed, source), complaints.replace(str(pages), str(source))]
            raise Invalid(NOISE.sub("", "\n\n".join(["the book did not build.", *faults])))
        _drop_idle_tags(site)
        write_notebooks(executed, pages, site / "_sources")
        shutil.copytree(SHIPPED, site / "certificates")
        (site / ".nojekyll").touch()
        copy_folder(site, output)
    return output / "index.html"


def _prepare(pages: Path) -> None:
    from .ledger import write_ledger

    if (pages / "audit" / "claims.md").exists():
        write_ledger(pages / "audit")
    for page in pages.rglob("*.md"):
        text = page.read_text(encoding="utf-8")
        if tag := re.search(r"tags\W.*(skip-execution|raises-exception)", text):
            raise Invalid(f"{page.relative_to(pages)}: a cell tagged {tag[1]} could hide a failure")
        if text.startswith(("# ", "(")):
            page.write_text(NOTEBOOK + text, encoding="utf-8")


def _drop_idle_tags(site: Path) -> None:
    """The theme preloads fonts in a way that file:// forbids, and declares a live-code service twice."""
    idle = re.compile(r'<link rel="preload" as="font"[^>]*>|<script[^\n]*(THEBE_JS_URL|sphinx-thebe\.js).*')
    for page in site.rglob("*.html"):
        page.write_text(idle.sub("", page.read_text(encoding="utf-8")), encoding="utf-8")


def _run_sphinx(pages: Path, site: Path) -> str:
    """What Sphinx complains of, if the build fails."""
    from jupyter_book.sphinx import build_sphinx

    # The pages must run in this environment's Python, each on one core.
    os.environ.update(JUPYTER_PREFER_ENV_PATH="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    # Their own profile keeps out the user's start-up files, and each kernel's notice about its port.
    profile = pages.parent / "ipython" / "profile_default"
    profile.mkdir(parents=True)
    (profile / "ipython_kernel_config.json").write_text(json.dumps(KERNEL))
    os.environ["IPYTHONDIR"] = str(profile.parent)
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as complaints:
        failure = build_sphinx(
            pages,
            site,
            noconfig=True,
            path_config=pages / "_config.yml",
            confoverrides={"external_toc_path": str(pages / "_toc.yml"), "latex_individualpages": False},
            warningiserror=True,
            keep_going=True,
            quiet=True,
            jobs=os.cpu_count(),
        )
    return (complaints.getvalue().strip() or f"Sphinx stopped: {failure!r}") if failure else ""
