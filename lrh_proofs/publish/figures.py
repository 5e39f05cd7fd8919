"""A figure in words, for a reader who cannot see it. They come from its own titles, axes and legends."""

import re

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..algebra.media import listing
from ..checker.printer import GREEK

SYMBOLS = GREEK | {"varepsilon": "ε", "langle": "⟨", "rangle": "⟩", "top": "T ", "le": "≤ ", "ge": "≥ "}
SYMBOLS |= {name: f"{name} " for name in ("cos", "ln", "log", "exp", "min", "max")} | {"sqrt": "√"}


def described(figure: Figure) -> str:
    panels = [text for axes in figure.axes if axes.get_label() != "<colorbar>" and (text := _panel(axes))]
    legends = [text.get_text() for legend in figure.legends for text in legend.get_texts()]
    parts = [figure.get_suptitle(), *panels, f"It shows {listing(legends)}" * bool(legends)]
    text = re.sub(r"\\([a-zA-Z]+) ?", lambda name: SYMBOLS.get(name[1], ""), ". ".join(filter(None, parts)))
    return " ".join(re.sub(r"[$\\{}]", "", text).split()) + "."


def _panel(axes: Axes) -> str:
    kind = "A heat map" if axes.images else "A bar chart" if axes.containers else "A plot"
    title, x, y = axes.get_title() or axes.get_title("left"), axes.get_xlabel(), axes.get_ylabel()
    legend = axes.get_legend()
    texts = (text.get_text() for text in (legend.get_texts() if legend else axes.texts[:8]))
    labels = [text for text in texts if text and not text.isdigit()]
    quantities = f" of {y} against {x}" if x and y else f" of {x or y}" if x or y else ""
    return (
        kind
        + quantities
        + f", titled “{title}”" * bool(title)
        + f", showing {listing(labels)}" * bool(labels)
    )
