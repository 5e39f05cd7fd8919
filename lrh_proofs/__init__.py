"""Executable, checked proofs about the linear representation hypothesis."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Loaded on first use, so that the checker runs with nothing installed.
_HOMES = {
    "prove": "algebra.prove",
    "claim": "catalogue.lookup",
    "needs": "variants.needs",
    "worst_case": "recovery",
    "exhaustive": "recovery",
    "best_probes": "recovery",
    "decide": "capacity.decision",
    "explain": "capacity.explain",
    "turan": "graphs.turan",
    "BadInput": "checker.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
