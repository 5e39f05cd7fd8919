"""The claims that a reader's own Python file defines."""

import sys
import sysconfig
import traceback
from collections import Counter
from collections.abc import Sequence
from inspect import getfile, unwrap
from pathlib import Path
from types import ModuleType

from ..algebra.claims import READERS_CLAIMS, Claim
from ..checker.errors import BadInput

# Where a reader's mistake is not: this package, Python's library and what is installed.
ELSEWHERE = (str(Path(__file__).parents[1]), "<", *map(sysconfig.get_path, ["stdlib", "purelib", "platlib"]))


def one_line(error: BaseException) -> str:
    """An exception, at the last line of the reader's own code that it came through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(ELSEWHERE)]
    place = f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: " if frames else ""
    return f"{place}{type(error).__name__}: {' '.join(str(error).split())}".removesuffix(": ")


def claims_in(paths: Sequence[Path]) -> list[Claim]:
    """Each claim once, though one of the files may import another."""
    return list({(getfile(unwrap(c.script)), c.id): c for path in paths for c in _run(path)}.values())


def _run(path: Path) -> list[Claim]:
    """Run a file as an import would. It may import the files beside it, and their claims count too."""
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file")
    before, folder = len(READERS_CLAIMS), str(path.resolve().parent)
    module = ModuleType(f"<{path}>")  # a name that hides no other module
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(path.read_bytes(), module.__file__, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInput(f"{path} fails on import: {one_line(error)}") from None
    claims = READERS_CLAIMS[before:]
    if not claims:
        raise BadInput(f"{path} defines no claim; `@theorem` makes one")
    (_, id), times = Counter((c.module, c.id) for c in claims).most_common(1)[0]
    if times > 1:
        raise BadInput(f"{path}: there are two claims called {id}")
    return claims
