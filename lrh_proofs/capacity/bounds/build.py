"""The matrices behind an upper bound on d."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ...checker.errors import BadInput
from ...quantities import Quantity, tolerance, whole
from ...recovery import codes
from ...recovery.arrays import Array
from ..atlas import cell
from .brackets import Route, Side, neurons
from .results import Count, Part
from .sums import total


def _from_atlas(m: int, d: int) -> tuple[Array, Array]:
    found = cell(m, d)
    assert found  # the bound came from this cell
    return found.matrices()


def _block(why: Side | Count, d: int, m: int, alpha: Fraction) -> tuple[Array, Array]:
    """The first m features of a construction in d neurons."""
    parameters = {name: int(value) for name, value in why.parameters.items()}

    def polynomials() -> tuple[Array, Array]:
        return codes.polynomial_code(parameters["q"], parameters["n"], parameters["r"], m=m)

    builders: dict[str, Callable[[], tuple[Array, Array]]] = {
        "one-neuron-each": lambda: (np.eye(d, dtype=int), np.eye(d, dtype=int)),
        "one-neuron-for-all": lambda: codes.one_neuron(m),
        "two-neurons-for-all": lambda: codes.parabola(m),
        "simplices": lambda: codes.simplices(parameters["s"], d),
        "atlas-upper": lambda: _from_atlas(**parameters),
        "greedy-signs": lambda: codes.greedy_signs(m, d, alpha / (1 - alpha)),
        "thm-1.2": lambda: codes.random_signs(m, d, alpha),
        "prime-code": polynomials,
        "polynomial-code": polynomials,
        "delsarte-goethals": lambda: codes.delsarte_goethals(parameters["j"], parameters["r"], m=m),
        "achievable-sum": lambda: _side_by_side(why.parts, d, alpha),
    }
    A, B = builders[str(why.claim)]()
    return A[:, :m], B[:, :m]


def _side_by_side(parts: tuple[Part, ...], d: int, alpha: Fraction) -> tuple[Array, Array]:
    A, B = np.zeros((2, d, total(parts)), object)
    row = column = 0
    for copies, size, count in parts:
        block = _block(count, size, count.m, alpha)
        for _ in range(copies):
            place = np.s_[row : row + size, column : column + count.m]
            A[place], B[place] = block
            row, column = row + size, column + count.m
    return A, B


def build(m: Quantity, k: Quantity, eps: Quantity, route: Route = "best") -> tuple[Array, Array]:
    """Exact d×m matrices A, B with error below ε on k-sparse inputs, for d = `neurons(m, k, eps).upper`."""
    count, side = whole("m", m, 1), neurons(m, k, eps, route).above
    if side.value == 0:
        raise BadInput("with eps > 1 no neurons are needed, so there are no matrices to build")
    codes.check_size(int(side.value), count)
    return _block(side, int(side.value), count, tolerance(eps) / whole("k", k, 1))
