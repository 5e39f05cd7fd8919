"""The atlas: certified bounds on α(m, d), the least error per active feature of m features in d dimensions.

Reading it needs only the standard library. `search`, `confirm` and `heatmap` are imported by name.
"""

from .table import Atlas, Cell, cell, cells, least_dimension, reason

__all__ = ["Atlas", "Cell", "cell", "cells", "least_dimension", "reason"]
