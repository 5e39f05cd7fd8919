"""The package as a wheel, packed from the files that are running, so that the site can offer it."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .. import __version__
from ..checker.audit import SHIPPED

NAME = f"lrh_proofs-{__version__}-py3-none-any.whl"
TAGS = "Wheel-Version: 1.0\nGenerator: lrh-proofs\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> bytes:
    """Laid out as pyproject.toml says. Its requirements are those of the installed package."""
    package, installed = Path(__file__).parents[1], distribution("lrh-proofs")
    files: dict[str, bytes] = {}
    for folder, root in ("", package), ("certificates/", SHIPPED), ("book/", SHIPPED.parent / "book"):
        for path in root.rglob("*"):
            inside = path.relative_to(root)
            if path.is_file() and not any(
                part in ("__pycache__", "_build") or part[0] == "." for part in inside.parts
            ):
                files[f"lrh_proofs/{folder}{inside.as_posix()}"] = path.read_bytes()
    about = f"lrh_proofs-{__version__}.dist-info"
    metadata = (installed.read_text("METADATA") or "").replace(
        f"Version: {installed.version}\n", f"Version: {__version__}\n", 1
    )
    files |= {f"{about}/METADATA": metadata.encode(), f"{about}/WHEEL": TAGS.encode()}
    for name in "entry_points.txt", "licenses/LICENSE":
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    record = [
        f"{name},sha256={urlsafe_b64encode(sha256(content).digest()).rstrip(b'=').decode()},{len(content)}\n"
        for name, content in sorted(files.items())
    ]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    content = BytesIO()
    with ZipFile(content, "w") as packed:
        for name in sorted(files):
            packed.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()
