"""Matrix files as people have them. All that a file holds is used, or known not to matter, or refused."""

from .numbers import parse_number
from .pair import Pair, read_pair
from .writing import holds_fractions, write_matrices

__all__ = ["Pair", "holds_fractions", "parse_number", "read_pair", "write_matrices"]
