"""The four figures. Each function draws results from `experiments.run` on an empty matplotlib figure."""

import io
import warnings
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..storage import require_free, write_whole
from . import FIGURE_FILES
from .experiments import MIN_PAIRS, Results

_WIDTH = 6.4
_LABEL = 28  # characters of a concept's name


def pair_differences(results: Results, figure: Figure) -> None:
    rows = [row for row in results["concepts"] if row["auc"] is not None]
    if not rows:
        return _absent(figure, f"No concept has {MIN_PAIRS} usable pairs.")
    (axes,) = _panels(figure, 1, 1.5 + 0.22 * len(rows))
    axes.axvspan(*results["controls"]["random_range"], color="0.85", label="98% of random pairs")
    heights = [height for height, row in enumerate(rows) for _ in row["projections"]]
    values = [value for row in rows for value in row["projections"]]
    axes.plot(values, heights, ".", alpha=0.6, label="a held-out pair")
    axes.set_yticks(range(len(rows)), _labels([row["name"] for row in rows]), parse_math=False)
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel="projection on the concept's direction")
    figure.legend(loc="outside upper center", ncols=2)


def heat_maps(results: Results, figure: Figure) -> None:
    names = _labels(results["heatmap"]["names"])
    if not names:
        return _absent(figure, f"No concept has {MIN_PAIRS} usable pairs.")
    numbered, places = [f"{name}  {i}" for i, name in enumerate(names)], range(len(names))
    panels = _panels(figure, 2, 10.5, stacked=True)
    for axes, kind in zip(panels, ("euclidean", "causal"), strict=True):
        image = axes.imshow(results["heatmap"][kind], vmin=0, vmax=1, cmap="Blues")
        axes.set_yticks(places, numbered, fontsize=min(9, 260 / len(names)), parse_math=False)
        axes.set_xticks(places[:: 1 + len(names) // 12])
        mean = results["cosine"][kind]
        axes.set_title(kind.capitalize() + ("" if mean is None else f": {mean:.3f} between families"))
    figure.colorbar(image, ax=panels, location="bottom", shrink=0.6, pad=0.02, label="size of the cosine")


def probe(results: Results, figure: Figure) -> None:
    scores = results["probe"]["scores"]
    if not scores:
        return _absent(figure, "Too few of the probes' words are single tokens.")
    for axes, (name, by_language) in zip(_panels(figure, len(scores), 3), scores.items(), strict=True):
        bins = np.histogram_bin_edges(np.concatenate(list(by_language.values())), 16)
        for language, values in by_language.items():
            axes.hist(values, bins.tolist(), alpha=0.6, label=f"{language} contexts")
        area = results["probe"]["off_target_auc"].get(name, results["probe"]["auc"])
        axes.set(title=f"{name}: AUC {area:.2f}", xlabel=r"$\lambda(x)^\top\bar\gamma$", ylabel="contexts")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=2)


def steering(results: Results, figure: Figure) -> None:
    found = results["steering"]
    if found is None:
        return _absent(figure, "Too few of the steering words are single tokens.")
    (axes,) = _panels(figure, 1, 5)
    starts = np.array(found["starts"])
    for index, (name, move) in enumerate(found["moves"].items()):
        arrows = np.broadcast_to(move, starts.shape)
        axes.quiver(
            *starts.T,
            *arrows.T,
            color=f"C{index}",
            label=name,
            angles="xy",
            scale_units="xy",
            scale=1,
            width=0.004,
        )
        axes.update_datalim(starts + arrows)
    axes.plot(*starts.T, "k.")
    axes.set(xlabel="log P(queen) / P(king)", ylabel="log P(King) / P(king)")
    axes.set_aspect("equal", adjustable="datalim")
    title = f"each context, steered with c = {found['c']} along"
    figure.legend(loc="outside upper center", ncols=3, title=title)


FIGURES = dict(zip(FIGURE_FILES, (pair_differences, heat_maps, probe, steering), strict=True))


def write_figures(results: Results, folder: Path, force: bool = False) -> None:
    require_free([folder / name for name in FIGURES], force=force)
    for name, draw in FIGURES.items():
        figure, content = Figure(), io.BytesIO()
        draw(results, figure)
        with warnings.catch_warnings():
            # A name in a script that the font lacks is drawn as boxes; the table and the JSON have it whole.
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure.savefig(content, format="png", dpi=150, bbox_inches="tight")
        write_whole(folder / name, content.getvalue(), force)


def _panels(figure: Figure, count: int, height: float, stacked: bool = False) -> list[Axes]:
    figure.set_size_inches(_WIDTH, height)
    figure.set_layout_engine("constrained")
    return list(figure.subplots(*((count, 1) if stacked else (1, count)), squeeze=False).flat)


def _labels(names: list[str]) -> list[str]:
    return [name if len(name) <= _LABEL else name[: _LABEL - 1] + "…" for name in names]


def _absent(figure: Figure, reason: str) -> None:
    figure.set_size_inches(_WIDTH, 1)
    figure.text(0.5, 0.5, reason, ha="center", va="center")
