"""The checker as one file, which plain Python runs: `python lrh-audit.pyz CERTIFICATE`."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..checker import audit

NAME = "lrh-audit.pyz"
# The checker reads its theory and the certificates as ordinary files. Unpacking them keeps its source the
# very one that the book describes, with no second way to read a file.
LAUNCHER = '''"""Unpacks the checker and the shipped claims into a temporary folder, and runs it there."""

import os
import sys
import tempfile
import zipfile

if sys.version_info < (3, 11):
    sys.stderr.write("lrh: the checker needs Python 3.11 or later\\n")
    sys.exit(2)

with tempfile.TemporaryDirectory(prefix="lrh-") as folder:
    with zipfile.ZipFile(os.path.dirname(__file__)) as packed:
        packed.extractall(folder)
    sys.path.insert(0, folder)
    from lrh_proofs.checker.__main__ import main

    sys.exit(main("python " + os.path.basename(sys.argv[0])))
'''


def standalone() -> bytes:
    """A zip application with the checker and every statement that a certificate may cite.

    The same sources give the same bytes.
    """
    package = Path(audit.__file__).parents[1]
    sources = [package / "__init__.py", *package.glob("checker/*.py"), *package.glob("checker/theory/*.txt")]
    citable = [audit.SHIPPED / "manifest.json", audit.SHIPPED / audit.ARCHIVE]
    citable += map(audit.claim_path, audit.manifest())
    files = {"__main__.py": LAUNCHER.encode()}
    for folder, root, paths in ("lrh_proofs", package, sources), ("certificates", audit.SHIPPED, citable):
        files |= {f"{folder}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}
    content = BytesIO()
    content.write(b"#!/usr/bin/env python3\n")
    with ZipFile(content, "w") as packed:
        for name in sorted(files):
            packed.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()
