"""How many features fit in how many neurons: integer brackets, each side backed by a claim."""

from .brackets import Bracket, Side, best_error, features, neurons, sparsity

__all__ = ["Bracket", "Side", "best_error", "features", "neurons", "sparsity"]
