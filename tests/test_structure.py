"""The shape of the package: which way imports point, and what the trusted base may be."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "lrh_proofs"
LAYERS = [
    ["__version__", "checker"],
    ["storage", "quantities"],
    ["prover"],
    ["algebra", "graphs", "recovery", "concepts"],
    ["library", "paper"],
    ["catalogue"],
    ["capacity"],
    ["publish"],
    ["cli"],
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
SOURCES = [
    path for path in sorted(PACKAGE.rglob("*.py")) if not (path.parent == PACKAGE and path.name[0] == "_")
]


def imports(path):
    package = ["lrh_proofs", *path.relative_to(PACKAGE).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            yield from (
                [*start, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names
            )


def test_imports_point_one_way():
    for path in SOURCES:
        level = LEVEL[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for name in imports(path):
            assert name[0] != "lrh_proofs" or LEVEL[name[1]] <= level, f"{path} imports {'.'.join(name)}"


def test_the_trusted_base_is_small_and_plain():
    files = [*(PACKAGE / "checker").glob("*.py"), *(PACKAGE / "checker" / "theory").iterdir()]
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files) <= 2500
    for path in (PACKAGE / "checker").glob("*.py"):
        for name in imports(path):
            assert name[:2] == ["lrh_proofs", "checker"] or name[0] in sys.stdlib_module_names - {"pickle"}
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert not isinstance(node, ast.Assert), f"{path}: python -O would drop this"
            assert getattr(node, "id", None) not in ("eval", "exec", "float") or path.name == "limits.py"


@pytest.mark.parametrize(
    "arguments", [["--help"], ["audit", str(PACKAGE.parent / "certificates/claims/prop-4.3.json")]]
)
def test_help_and_audit_import_neither_sympy_nor_numpy(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "lrh_proofs", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0 and "lrh_proofs.checker" in done.stderr
    assert "sympy" not in done.stderr and "numpy" not in done.stderr


def test_the_version_is_the_changelogs_latest():
    done = subprocess.run([sys.executable, "-m", "lrh_proofs", "--version"], capture_output=True, text=True)
    assert done.stdout.split() == [
        "lrh-proofs",
        (PACKAGE.parent / "CHANGELOG.md").read_text().split("## ")[1].split()[0],
    ]
