"""Can d neurons hold m features, k at a time, to within ε? Each verdict comes with its evidence."""

from .verdicts import Decision, decide, narrowed

__all__ = ["Decision", "decide", "narrowed"]
