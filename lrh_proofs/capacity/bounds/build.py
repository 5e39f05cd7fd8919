"""The matrices behind an upper bound on d."""

from collections.abc import Callable

import numpy as np

from ...checker.errors import BadInput
from ...quantities import Quantity, tolerance, whole
from ...recovery import codes
from ...recovery.arrays import Array
from ..atlas import cell
from .brackets import Route, neurons


def _from_atlas(m: int, d: int) -> tuple[Array, Array]:
    found = cell(m, d)
    assert found  # the bound came from this cell
    return found.matrices()


def build(m: Quantity, k: Quantity, eps: Quantity, route: Route = "best") -> tuple[Array, Array]:
    """Exact d×m matrices A, B with error below ε on k-sparse inputs, for d = `neurons(m, k, eps).upper`."""
    count, alpha = whole("m", m, 1), tolerance(eps) / whole("k", k, 1)
    side = neurons(m, k, eps, route).above
    d, parameters = int(side.value), side.parameters
    if d == 0:
        raise BadInput("with eps > 1 no neurons are needed, so there are no matrices to build")
    codes.check_size(d, count)
    builders: dict[str, Callable[[], tuple[Array, Array]]] = {
        "one-neuron-each": lambda: (np.eye(d, dtype=int), np.eye(d, dtype=int)),
        "one-neuron-for-all": lambda: codes.one_neuron(count),
        "two-neurons-for-all": lambda: codes.parabola(count),
        "simplices": lambda: codes.simplices(parameters["s"], d),
        "atlas-upper": lambda: _from_atlas(**parameters),
        "greedy-signs": lambda: codes.greedy_signs(count, d, alpha / (1 - alpha)),
        "thm-1.2": lambda: codes.random_signs(count, d, alpha),
        "polynomial-code": lambda: codes.polynomial_code(**parameters, m=count),
        "delsarte-goethals": lambda: codes.delsarte_goethals(**parameters, m=count),
    }
    A, B = builders[str(side.claim)]()
    return A[:, :count], B[:, :count]
