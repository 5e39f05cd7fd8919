"""The executed pages: which cells failed, and a form of each that opens alone in Jupyter."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

# What only the book understands.
REWRITES = [
    (
        r"^(`{3,})\{admonition\} ([^\n]*)\n:class: dropdown\n(.*?)^\1$",
        r"<details><summary>\2</summary>\n\n\3\n</details>",
    ),
    (r"^(`{3,})\{admonition\} ([^\n]*)\n(.*?)^\1$", r"**\2**\n\n\3"),
    (r"^(`{3,}|:{3,})\{(?:raw|div)\}[^\n]*\n(.*?)^\1$", r"\2"),
    (r"^\([\w-]+\)=\n", ""),
    # The other pages are not there, so a link to one becomes its text.
    (r"\[([^\[\]]+)\]\((?:[\w./-]+\.md)?(?:#[\w-]+)?\)", r"\1"),
    (r"\{(?:doc|ref)\}`([^`<]*?)(?: <[^>]*>)?`", r"\1"),
    (r' xlink:href="\.\./[^"]*"', ""),
]


def portable(markdown: str, folder: Path) -> str:
    """`folder` holds the page, and so is where its includes are looked for."""
    markdown = re.sub(
        r"(?m)^```\{include\} (\S+)\n```$",
        lambda found: (folder / found[1]).read_text(encoding="utf-8"),
        markdown,
    )
    for pattern, replacement in REWRITES:
        markdown = re.sub(pattern, replacement, markdown, flags=re.MULTILINE | re.DOTALL)
    return markdown


def failed_cells(executed: Path, source: Path) -> Iterator[str]:
    """For each cell that raised: its page and line, the exception, the cell, and the traceback."""
    for path in sorted(executed.rglob("*.ipynb")):
        notebook = json.loads(path.read_text(encoding="utf-8"))
        page = source / path.relative_to(executed).with_suffix(".md")
        for cell, line in zip(notebook["cells"], notebook["metadata"]["source_map"], strict=True):
            for error in (out for out in cell.get("outputs", []) if out["output_type"] == "error"):
                code = "".join(f"    {text}" for text in cell["source"])
                heading = f"{page}:{line}: this cell raised {error['ename']}"
                yield "\n".join([heading, code, *error["traceback"][2:]])


def write_notebooks(executed: Path, pages: Path, downloads: Path) -> None:
    for path in executed.rglob("*.ipynb"):
        name = path.relative_to(executed)
        notebook = json.loads(path.read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = portable("".join(cell["source"]), pages / name.parent)
            elif "hide-cell" in cell["metadata"].get("tags", []):
                cell["metadata"]["jupyter"] = {"source_hidden": True, "outputs_hidden": True}
        (downloads / name).write_text(json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8")
