"""The shape of the package: which way imports point, and what the trusted base may be."""

import ast
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

PACKAGE = Path(__file__).parents[1] / "lrh_proofs"
# Nothing imports from a later row.
LAYERS = [
    ["checker"],
    ["storage", "quantities", "wording"],
    ["prover"],
    ["algebra", "graphs", "recovery", "concepts"],
    ["library"],
    ["paper"],
    ["catalogue"],
    ["capacity", "coq"],
    ["variants"],
    ["publish"],
    ["cli"],
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imports(path, root=PACKAGE):
    """Each name that a file imports, in full. Those inside functions and for types count too."""
    package = [root.name, *path.relative_to(root).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            yield from (
                [*start, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names
            )


def import_graph(root):
    """An edge from each file to each file of the package that it imports."""
    graph = nx.DiGraph()
    for path in sorted(root.rglob("*.py")):
        for top, *name in imports(path, root):
            places = [root.joinpath(*name[:length]) for length in range(len(name), 0, -1)]
            files = [file for place in places for file in (Path(f"{place}.py"), place / "__init__.py")]
            target = next((file for file in files if file.is_file() and file != path), None)
            if top == root.name and target:
                graph.add_edge(path.relative_to(root), target.relative_to(root))
    return graph


def upward(graph):
    def level(file):
        return LEVEL[file.parts[0].removesuffix(".py")]

    return [f"{a} imports {b}" for a, b in graph.edges if a != Path("__main__.py") and level(b) > level(a)]


def cycles(graph):
    return [sorted(map(str, found)) for found in nx.strongly_connected_components(graph) if len(found) > 1]


def between_folders(graph):
    """The imports between folders that are side by side, with the files of a folder taken as one."""
    folders = nx.DiGraph()
    for a, b in graph.edges:
        shared = next(n for n, (one, other) in enumerate(zip(a.parts, b.parts, strict=False)) if one != other)
        if len(a.parts) > shared + 1 and len(b.parts) > shared + 1:
            folders.add_edge(Path(*a.parts[: shared + 1]), Path(*b.parts[: shared + 1]))
    return folders


GRAPH = import_graph(PACKAGE)


def test_imports_point_one_way():
    assert upward(GRAPH) == []


def test_no_files_import_each_other():
    assert cycles(GRAPH) == []


def test_no_folders_import_each_other():
    assert cycles(between_folders(GRAPH)) == []


def test_each_kind_of_wrong_import_is_seen(tmp_path):
    sources = {
        "library/a.py": "from ..paper.upper.b import x",
        "paper/upper/b.py": "from ..lower import c",
        "paper/lower/c.py": "def f():\n    from . import d",
        "paper/lower/d.py": "from .c import f\nfrom ..upper.e import y",
        "paper/upper/e.py": "",
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    graph = import_graph(tmp_path)
    assert upward(graph) == ["library/a.py imports paper/upper/b.py"]
    assert cycles(graph) == [["paper/lower/c.py", "paper/lower/d.py"]]
    assert ["paper/lower", "paper/upper"] in cycles(between_folders(graph))


def test_the_checker_and_the_catalogue_have_real_types():
    for path in [*(PACKAGE / "checker").glob("*.py"), *(PACKAGE / "catalogue").glob("*.py")]:
        assert not any(name[-1] == "Any" or name[1:] == ["storage", "Json"] for name in imports(path)), path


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
