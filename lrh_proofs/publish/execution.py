"""Runs a page's cells in this process, with IPython. A kernel would import and derive everything again."""

import io
import os
from collections.abc import Callable, Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from copy import deepcopy
from tempfile import TemporaryDirectory
from typing import cast

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import BaseFormatter, DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config

from .figures import described
from .notebooks import ALT, BOOK

Bundle = dict[str, object]
_outputs: list[NotebookNode] = []  # of the cell that is running


class _Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        if text and not (_outputs and _outputs[-1].output_type == "stream"):
            _outputs.append(NotebookNode(output_type="stream", name="stdout", text=""))
        if text:
            _outputs[-1].text += text
        return len(text)


class _Displayed(DisplayPublisher):
    def publish(self, data: Bundle, metadata: Bundle | None = None, *_: object, **__: object) -> None:
        _outputs.append(new_output("display_data", data, metadata=metadata or {}))


class _Returned(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Bundle, md_dict: Bundle | None = None) -> None:
        _outputs.append(
            new_output(
                "execute_result", format_dict, metadata=md_dict or {}, execution_count=self.prompt_count
            )
        )


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def _showtraceback(self, etype: type, evalue: BaseException, stb: list[str]) -> None:
        _outputs.append(new_output("error", ename=etype.__name__, evalue=str(evalue), traceback=stb))


def executed(notebook: NotebookNode, forms: Mapping[type, Callable[..., str | None]]) -> NotebookNode:
    """With outputs, up to the first cell that raises. `forms` gives the book's HTML for some types.

    It takes over the process, so call it in one of its own.
    """
    notebook = deepcopy(notebook)
    # Figures are drawings, so that they stay sharp at any width.
    config = Config(HistoryManager={"enabled": False}, InlineBackend={"figure_formats": ["svg"]})
    with TemporaryDirectory() as home, TemporaryDirectory() as folder, chdir(folder):
        os.environ["IPYTHONDIR"] = home  # keeps out the user's start-up files
        shell: InteractiveShell = _Shell.instance(
            config=config, displayhook_class=_Returned, display_pub_class=_Displayed
        )
        shell.enable_matplotlib("inline")
        formatters = cast(DisplayFormatter, shell.display_formatter)
        for mime, method, printers in (BOOK, "_repr_book_", forms), (ALT, "_repr_alt_", {Figure: described}):
            formatter = BaseFormatter(parent=formatters, print_method=method)
            for kind, printer in printers.items():
                formatter.for_type(kind, printer)
            formatters.formatters[mime] = formatter
        formatters.active_types = formatters.format_types
        for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), start=1):
            with redirect_stdout(_Printed()), redirect_stderr(io.StringIO()):
                shell.run_cell(cell.source, store_history=True)
            cell.outputs, cell.execution_count, _outputs[:] = list(_outputs), count, []
            if any(output.output_type == "error" for output in cell.outputs):
                break
    return notebook
