"""Basis pursuit, the non-linear decoder of Theorem 1.1. Floating point: it illustrates and proves nothing."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from ..checker.errors import BadInput
from .arrays import Array, Matrix, as_matrix, normalised


def basis_pursuit(A: Matrix, x: ArrayLike) -> Array:
    """A vector z of least ℓ1 norm with Az = x.

    >>> basis_pursuit([[1, 0, 1], [0, 1, 1]], [1, 1]).tolist()
    [0.0, 0.0, 1.0]
    """
    matrix, seen = as_matrix(A, "A"), as_matrix([list(np.ravel(x))], "x").T
    if len(seen) != len(matrix):
        raise BadInput(f"x has {len(seen)} entries, but A has {len(matrix)} rows")
    # The solver's tolerances are absolute, so each equation and then the whole of x is brought to size 1.
    rows, row_exponents = normalised(matrix.T)
    entries, exponents = normalised(seen.T)
    exponents = exponents - row_exponents
    shift = max(exponents[entries[0] != 0], default=0)
    target = np.ldexp(entries[0], exponents - shift)
    m = matrix.shape[1]
    # Presolve finds nothing in a dense problem and takes most of the time.
    found = linprog(np.ones(2 * m), A_eq=np.vstack([rows, -rows]).T, b_eq=target, options={"presolve": False})
    if not found.success:
        raise BadInput("no z has Az = x" if found.status == 2 else f"basis pursuit failed: {found.message}")
    z: Array = np.ldexp(found.x[:m] - found.x[m:], shift) + 0.0
    return z


def pursued_sparsity(A: Array, trials: int = 5, seed: int = 0) -> int:
    """A k at which basis pursuit recovers `trials` random k-sparse sign inputs, and fails at k + 1.

    Each trial switches features on in a random order. Recovery of an input implies that of its parts, so
    bisection finds where it ends. This samples inputs: the worst case can only be smaller.
    """
    random = np.random.default_rng(seed)
    d, m = A.shape
    best: int = min(d, m)
    for _ in range(trials):
        signs, turn = random.choice([-1.0, 1.0], m), random.permutation(m)
        works, fails, k = 0, best + 1, best
        while fails - works > 1:
            z = signs * (turn < k)
            works, fails = (k, fails) if np.allclose(basis_pursuit(A, A @ z), z, atol=1e-6) else (works, k)
            k = (works + fails) // 2
        best = works
    return best
