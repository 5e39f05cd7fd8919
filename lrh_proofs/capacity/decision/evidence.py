"""What a reader can hold: the matrices behind a yes, and a certificate for either verdict."""

from fractions import Fraction

import numpy as np

from ...checker.audit import Json, check
from ...checker.errors import BadInput, Invalid, require
from ...checker.terms import make
from ...prover import derivation
from ...recovery import codes, worst_case
from ...recovery.arrays import Array, integers, rounded
from ..atlas.certificates import obstruction, upper_derivation
from ..atlas.matrices import Matrices
from ..bounds import Side
from ..bounds.build import build
from ..bounds.derive import Deriver

CHECKED = 10**11  # m²d, up to which matrices are handed over: their error is computed first
WRITTEN_OUT = 500  # m and d, up to which a certificate holds the matrices


def shortened(matrix: Array, bits: int) -> Array:
    """Floats with so many binary digits after the largest entry's first."""
    shift = bits - int(np.frexp(abs(matrix).max())[1])
    return np.asarray(np.ldexp(np.rint(np.ldexp(matrix, shift)), -shift))


def matrices(m: int, d: int, k: int, eps: Fraction, found: Array | None) -> tuple[Array, Array]:
    """Short binary numbers if they meet ε, so that every format stores them exactly."""
    codes.check_size(d, m)
    if m * m * d > CHECKED:
        raise BadInput(
            f"matrices are handed over up to m²d = {CHECKED:.0e}, since their error is computed first"
        )
    if eps > 1:
        return np.zeros((d, m)), np.zeros((d, m))
    if found is not None:
        return found, found
    # Neurons to spare stay 0.
    A, B = (np.vstack([M, np.zeros((d - len(M), m), int)]) for M in build(m, k, eps))
    floats = rounded(A), rounded(B)
    for bits in (12, 24, 53):
        P, Q = (shortened(M, bits) for M in floats)
        if worst_case(P, Q, 1, eps / k).holds:
            return P, Q
    require(worst_case(A, B, k, eps).holds, "the construction misses its own bound")
    return A, B


def certificate(m: int, d: int, k: int, eps: Fraction, by: Side, possible: bool, found: Array | None) -> Json:
    """A yes holds its matrices if they are small enough. Otherwise the claim behind the side is cited."""
    derive, there = Deriver(k, eps), int(by.value) - (not possible)
    goal = derive.achievable(d, m)
    pair = matrices(m, d, k, eps, found) if possible and eps <= 1 and max(m, d) <= WRITTEN_OUT else None
    try:
        if eps > 1:
            proof = derive.construction(by, d, m)
        elif pair and pair[1].dtype != object:
            (a, a_unit), (b, b_unit) = (integers(M.T) for M in pair)
            proof = derive.from_cell(goal, upper_derivation(Matrices(a, b), a_unit * b_unit))
        elif possible:
            proof = derive.moved(derive.construction(by, there, m), d, m)
        elif m <= WRITTEN_OUT and 0 < d < m and (lemma := obstruction(m, d, eps / k)):
            proof = derive.from_cell(make("not", goal), lemma[1])
        else:
            proof = derive.moved(derive.obstruction(by, there, m), d, m)
        check(written := derivation.certificate(proof))
    except Invalid as error:
        raise BadInput(f"no certificate: the checker cannot evaluate {by.claim} here ({error})") from None
    return written
