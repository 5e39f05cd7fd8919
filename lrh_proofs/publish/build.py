"""Builds the book from a scratch copy of its sources. Every cell runs and every claim is audited, every time.

The pages run in forks of a process that has done the imports and the audit, and each claim is derived in only
one process, or in none if `kept` has its page.
"""

import os
import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ..checker.audit import SHIPPED
from ..checker.errors import BadInput, Invalid
from ..storage import copy_folder, require_free_folder

SOURCE = SHIPPED.parent / "book"
NEEDS = ["jupyter_book", "matplotlib", "pygraphviz", "sphinx-mathjax-offline"]


def require_extra(extra: str, modules: Iterable[str]) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise BadInput(
            f"this needs {missing[0]}: install the package again with [{extra}] after its name, "
            f'as in pip install ".[{extra}]"'
        )


def build(output: Path, source: Path = SOURCE) -> Path:
    """Returns the first page. If a proof or a cell fails, or a link is broken, `output` stays as it was."""
    require_extra("book", NEEDS)
    require_free_folder(output)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # each page has one core
    from .site import write_site

    with TemporaryDirectory() as scratch:
        try:
            write_site(source, Path(scratch, "book"), Path(scratch, "html"))
        except Invalid as error:
            fault = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).replace(str(Path(scratch, "book")), str(source))
            raise Invalid(f"the book did not build.\n\n{fault}") from None
        copy_folder(Path(scratch, "html"), output)
    return output / "index.html"
