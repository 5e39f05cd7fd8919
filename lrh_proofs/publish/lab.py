"""A reader's own copy of the chapters, as notebooks."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from ..storage import write_whole
from .build import SOURCE
from .chapters import read_pages
from .ledger import write_ledger
from .notebooks import for_jupyter


def copy_chapters(folder: Path) -> list[Path]:
    """The pages that have cells, numbered in the book's order. A file that is there is left as it is."""
    pages = [page for page in read_pages(SOURCE) if page.code]
    paths = {}
    for number, page in enumerate(pages):
        name = page.name.replace("/", "-")
        kept = next(folder.glob(f"[0-9][0-9]-{name}.ipynb"), None)  # its number may have been another
        paths[kept or folder / f"{number:02}-{name}.ipynb"] = page
    if missing := {path: page for path, page in paths.items() if not path.exists()}:
        with TemporaryDirectory() as scratch:
            sources = Path(
                shutil.copytree(SOURCE, Path(scratch, "book"), ignore=shutil.ignore_patterns("_*"))
            )
            write_ledger(sources / "audit")
            for path, page in missing.items():
                write_whole(path, for_jupyter(page, page.notebook, sources).encode())
    return list(paths)
