"""Certificates about given matrices: lemmas of `paper.small_cases`, instantiated with exact tables.

`python -m lrh_proofs.capacity.certify` writes the shipped ones to certificates/recovery.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sympy import Basic, Expr, Rational

from ..algebra import And, Classifies, Fact, Iff, Not, Proof, Recovers, Table
from ..algebra.translate import to_term
from ..checker import limits
from ..checker.audit import check
from ..checker.errors import BadInput
from ..paper.probes.small_cases import (
    attained,
    cut,
    probes_lower,
    probes_upper,
    thresholds_by_levels,
    thresholds_fail,
    unbeaten,
    worst_case_attained,
)
from ..paper.symbols import eps as any_eps
from ..prover.derivation import certificate
from ..quantities import Quantity
from ..recovery.arrays import Array, Matrix, as_matrix, as_problem, as_tolerance, fractions, integers
from ..recovery.constructions import figure_one, lines_28, simplex
from ..recovery.digits import exact_product
from ..recovery.probes import EXACT_KERNEL, BestProbes, best_probes
from ..recovery.thresholds import thresholds
from ..recovery.worst import worst_case
from ..storage import Json, renew_certificate

Values = dict[str, Expr | Table | int]  # for a lemma's variables, by name
Part = tuple[Basic, Fact | Values]  # a statement, and a lemma's instance or values
WORK = 12 * 10**7  # m²(d + 300), which keeps checking well inside the checker's own limit
READABLE = 6000  # dm², up to which the statement shows the entries themselves, with no scale
SHORT = 255  # bits of an integer on the checker's fast path
LONGEST = 3000  # bits of an entry


@dataclass(frozen=True)
class Scaled:
    """A matrix as scale·table."""

    scale: Rational
    table: Table
    cost: int  # to the checker, of one product of two entries

    @property
    def matrix(self) -> Expr:
        return self.scale * self.table


def scaled(matrix: Array) -> Scaled:
    whole, unit = integers(matrix)
    small = matrix.size * matrix.shape[1] <= READABLE
    if not small and int(abs(whole).max()).bit_length() <= SHORT and unit.bit_length() <= LONGEST:
        return Scaled(Rational(1, unit), Table(whole.T), 1)
    exact = fractions(matrix)
    bits = max(max(abs(x.numerator), x.denominator) for x in exact.flat).bit_length()
    if bits > LONGEST:
        raise BadInput(f"a certificate takes entries of at most {LONGEST:,} bits")
    return Scaled(Rational(1), Table(exact.T), 100 + (bits * bits >> 10))


def refuse_if_large(shape: tuple[int, ...], passes: int = 1, product: int = 1) -> None:
    """The checker goes over every entry of BᵀA `passes` times, in plain Python."""
    d, m = shape
    cost = passes * (product * d + 300)
    if m * m * cost > WORK or m * d > WORK // 1200:
        largest = min(int((WORK / cost) ** 0.5), WORK // 1200 // d)
        kind = "" if product == 1 else " and entries this long"
        raise BadInput(
            f"too large for a certificate: with d = {d:,}{kind}, m is at most {largest:,}, not {m:,}"
        )


def tables(A: Array, B: Array, passes: int) -> tuple[Scaled, Scaled, Values]:
    """Both matrices, and the values that they give to the lemmas' variables."""
    refuse_if_large(A.shape, passes)
    a, b = scaled(A), scaled(B)
    refuse_if_large(A.shape, passes, max(a.cost, b.cost))
    return a, b, {"A": a.table, "B": b.table, "a": a.scale, "b": b.scale, "d": A.shape[0], "m": A.shape[1]}


def proved(parts: list[Part]) -> Json:
    """The conjunction of statements, each with a lemma instance, or values for the first one's variables."""
    proof = Proof({}, to_term(And(*(statement for statement, _ in parts))))
    steps: list[Fact] = []
    for _, how in parts:
        steps.append(steps[0](**how) if isinstance(how, dict) else proof.use("", how))
    proof.qed(*steps)
    found = certificate(proof.finish())
    check(found)
    return found


def descending(rows: Array) -> Array:
    return np.sort(rows, axis=1)[:, ::-1]


def threshold_part(A: Array, B: Array, k: int, values: Values, pair: tuple[Expr, Expr]) -> Part:
    (d, m), found = A.shape, thresholds(A, B, k)
    if not found.holds:
        u, v = (Table([int(j in active) for j in range(m)]) for active in (found.present, found.absent))
        instance = thresholds_fail(A=pair[0], B=pair[1], d=d, m=m, k=k, u=u, v=v, i=found.feature)
        return Not(Classifies(*pair, cut, d, m, k)), instance
    C, unit = exact_product(A, B)
    np.fill_diagonal(C, 0)
    raised, lowered = (descending(np.maximum(sign * C, 0))[:, :k] for sign in (1, -1))
    t, up, down = (Table(fractions(x, unit)) for x in (raised.sum(axis=1), raised[:, -1], lowered[:, -1]))
    return Classifies(*pair, t, d, m, k), thresholds_by_levels(**values, k=k, t=t, up=up, down=down)


def worst_case_instance(A: Array, B: Array, k: int, values: Values) -> tuple[Rational, Fact]:
    """The worst error, and the lemma by which A and B recover for just those ε above it."""
    m, worst = A.shape[1], worst_case(fractions(A), fractions(B), k)
    C, unit = exact_product(A, B)
    levels = descending(abs(C - unit * np.eye(m, dtype=object)))[:, k - 1]
    bound = Rational(worst.upper)
    reached = {
        "level": Table(fractions(levels, unit)),
        "w": Table(worst.witness.vector(m)),
        "l": worst.witness.feature,
    }
    return bound, worst_case_attained(**values, **reached, k=k, bound=bound)


def certify_worst_case(
    A: Matrix, B: Matrix | None, k: int, eps: Quantity | None = None, threshold: bool = False
) -> Json:
    """Proves that A and B recover at sparsity k for exactly those ε above their worst error.

    With `eps` it also states the verdict for that ε, and with `threshold` whether thresholds exist.
    """
    A, B, k = as_problem(A, B, k)
    (d, m), tolerance = A.shape, as_tolerance(eps)
    a, b, values = tables(A, B, 3 if threshold else 1)
    pair, (bound, instance) = (a.matrix, b.matrix), worst_case_instance(A, B, k, values)
    parts: list[Part] = [(Iff(Recovers(*pair, d, m, k, any_eps), bound < any_eps), instance)]
    if tolerance is not None:
        recovers = Recovers(*pair, d, m, k, Rational(tolerance))
        parts.append(
            (recovers if bound < Rational(tolerance) else Not(recovers), {"eps": Rational(tolerance)})
        )
    if threshold:
        parts.append(threshold_part(A, B, k, values, pair))
    return proved(parts)


def refuse_large_probes(A: Array) -> None:
    """Decided before the search. A kernel vector's entries are d×d determinants, and must be written out."""
    refuse_if_large(A.shape)
    d, m = A.shape
    bits = int(abs(integers(A)[0]).max()).bit_length() + d.bit_length() // 2
    length = d * bits * (d < m)
    if d > EXACT_KERNEL or length > 3 * limits.DIGITS or m * d * (length**2 >> 14) > WORK // 2:
        raise BadInput(
            f"too large for a certificate: the kernel vector of a {d} × {m} matrix with entries of {bits} "
            "bits takes too long to check; try fewer dimensions or shorter entries"
        )


def certify_probes(A: Matrix, found: BestProbes) -> Json:
    """Proves that the probes found err by at most k·upper, and that none err by less than min(1, k·lower)."""
    A = as_matrix(A, "A")
    refuse_large_probes(A)
    a, b, values = tables(A, found.probes, 1)
    (d, m), lower, upper = A.shape, Rational(found.lower), Rational(found.upper)
    parts: list[Part] = [(attained(upper, a.matrix, b.matrix, d, m), probes_upper(**values, alpha=upper))]
    if found.kernel is not None:
        peak = int(abs(found.kernel).argmax())
        instance = probes_lower(A=a.matrix, d=d, m=m, w=Table(found.kernel), i=peak, a=lower)
        parts.append((unbeaten(lower, a.matrix, d, m), instance))
    return proved(parts)


def small_cases() -> Iterator[tuple[str, Json]]:
    """The certificates that are shipped, by name."""
    pairs = {"figure-1": figure_one(), "simplex-4": simplex(4), "lines-28": lines_28()}
    for name, (A, B) in pairs.items():
        for k in range(1, min(3, A.shape[1]) + 1):
            yield f"{name}-k{k}", certify_worst_case(A, B, k, threshold=True)
        yield f"{name}-probes", certify_probes(A, best_probes(A))


if __name__ == "__main__":
    for name, content in small_cases():
        renew_certificate(Path("certificates", "recovery", f"{name}.json"), content)
