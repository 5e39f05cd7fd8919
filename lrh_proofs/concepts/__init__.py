"""Concepts and the causal inner product (Park, Choe and Veitch, arXiv 2311.03658), on real and toy models."""

import json
from pathlib import Path

from ..storage import Json

DATA = Path(__file__).parent / "data"
DEFAULT_MODEL = "EleutherAI/pythia-70m"
FIGURE_FILES = ("pairs.png", "cosines.png", "probe.png", "steering.png")


def stored_results() -> Json:
    """What `lrh concepts` wrote for the default model. Reading it needs neither torch nor a download."""
    results: Json = json.loads((DATA / "results.json").read_text(encoding="utf-8"))
    return results
