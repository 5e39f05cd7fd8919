"""The lemmas that the atlas instantiates: for every k, from hypotheses that the checker can evaluate."""

from ...algebra.prelude import *
from ..framework.closed_form import error_by_entries
from ..lower.entry_bounds import MU, SCALED, hadamard_entries, unit_diagonal, welch_entries
from ..probes.reduction import close, reduction_achievable, within
from .bukh_cox import FRAME, MOMENT, bukh_cox, phi
from .plane import WAVES, plane
from .squares import QUADRATICS, SHIFTS, SQUARES, largest_square, levenshtein, orthoplex, spread

NUMBERS = And(Nat(d, m), s > 0, t <= alpha * s)
POSSIBLE = Implies(And(Nat(k), k * alpha < eps), Achievable(d, m, k, eps))
# α(m, d) ≥ a, in the paper's terms.
IMPOSSIBLE = Implies(And(Nat(k), k >= 1, eps <= 1, eps <= k * a), Not(Achievable(d, m, k, eps)))
RANGE = And(Nat(d, m), d >= 1, m >= 2, a < 1)
# BᵀA is within t of sI.
near_multiple = define(B, All((i, j), m, Abs(dot(B(i), A(j), d) - s * Ind(Eq(i, j))) <= t))


@theorem("atlas-matrices", "Integer matrices bound the error for every k")
@given(numbers=NUMBERS, entries=near_multiple(B))
@shows(POSSIBLE)
def atlas_matrices(p: Proof) -> None:
    """The probes are B/s."""
    p.fix()
    p.let(c, 1 / s)
    p.exhibit(A, {P: c * B})
    scale = p.have("the scale", And(c > 0, Eq(c * s, 1), c * t <= alpha))
    p.have("the entries are small", within(alpha, P), scale, p["entries"](i, j))
    p.use("so are the errors", error_by_entries(B=P))


@theorem("atlas-matrices-equal", "With A = B, half of the entries suffice")
@given(numbers=NUMBERS, lengths=All(i, m, Abs(dot(A(i), A(i), d) - s) <= t))
@given(pairs=All(i, m, All(j, i, Abs(dot(A(i), A(j), d)) <= t)))
@shows(POSSIBLE)
def atlas_matrices_equal(p: Proof) -> None:
    """AᵀA is symmetric."""
    p.have("all entries", near_multiple(A), p["lengths"](i), p["pairs"](i, j), p["pairs"](j, i))
    p.qed(atlas_matrices(B=A))


def small_entries(p: Proof, **values: Expression) -> None:
    """Suppose that the shape is achievable. Some matrices then have every entry of BᵀA − I below a."""
    p.fix()
    p.suppose_not()
    p.obtain("small entries", [A, B], close(**values), reduction_achievable(**values))


def small_squares(p: Proof) -> None:
    """With unit gains, the other entries of BᵀA then have squares at most some x < μ²."""
    small_entries(p)
    p.let(C, SCALED)
    p.use("give the probes unit gain", unit_diagonal)
    p.obtain("the largest square", [x], largest_square(C=C, mu=MU))


@theorem("atlas-welch", "Welch's bound, for every k")
@given(range=And(Nat(d, m), m >= 2, a < 1), small=d * (m - 1) * a**2 <= (m - d) * (1 - a) ** 2)
@shows(IMPOSSIBLE)
def atlas_welch(p: Proof) -> None:
    """Recovery would give entries below a, which Welch's bound rules out."""
    small_entries(p)
    p.use("Welch's bound", welch_entries)


@theorem("atlas-powers", "The bound from Hadamard powers, for every k")
@given(range=And(Nat(d, m, t), m >= 2, t >= 1, a < 1))
@given(small=Binom(d + t - 1, t) * (1 + (m - 1) * Power(MU, 2 * t)) <= m)
@shows(IMPOSSIBLE)
def atlas_powers(p: Proof) -> None:
    """Recovery would give entries below a, which the rank of their t-th powers rules out."""
    small_entries(p)
    p.use("the rank bound", hadamard_entries)


@theorem("atlas-plane", "The bound in the plane, for every k", given=WAVES, shows=IMPOSSIBLE.xreplace({d: 2}))
def atlas_plane(p: Proof) -> None:
    """Recovery would give entries below a, which the weights F rule out."""
    small_entries(p, d=2)
    p.use("the bound in the plane", plane)


@theorem("atlas-bukh-cox", "The bound of Bukh and Cox, for every k")
@given(FRAME, small=a * MOMENT <= 2 * phi * c)
@shows(IMPOSSIBLE)
def atlas_bukh_cox(p: Proof) -> None:
    """Recovery would give entries below a, which the kernel's first moment rules out."""
    small_entries(p)
    p.use("the bound of Bukh and Cox", bukh_cox)


@theorem("atlas-orthoplex", "The orthoplex bound, for every k")
@given(range=And(RANGE, m > QUADRATICS), small=d * MU**2 <= 1)
@shows(IMPOSSIBLE)
def atlas_orthoplex(p: Proof) -> None:
    """Recovery would give a unit diagonal with other squares below 1/d."""
    small_squares(p)
    p.use("the orthoplex bound", orthoplex(C=C))


@theorem("atlas-levenshtein", "Levenshtein's bound, for every k")
@given(range=RANGE, shifts=And(SHIFTS, MU**2 <= 2 * b), small=spread(MU**2) < c * t**2)
@shows(IMPOSSIBLE)
def atlas_levenshtein(p: Proof) -> None:
    """Recovery would give a unit diagonal with other squares too small for Levenshtein's bound."""
    small_squares(p)
    p.have("all are below μ²", SQUARES.xreplace({x: MU**2}), p[SQUARES](i, j))
    p.use("Levenshtein's bound", levenshtein(C=C, x=MU**2))


@example(of=atlas_plane, at={m: 3, a: Rational(1, 3), F: Table([[0, 1, 1], [1, 0, 1], [1, 1, 0]])})
def atlas_plane_example(p: Proof) -> None:
    """Three features in the plane, at a = 1/3."""


@example(of=atlas_bukh_cox, at={m: 6, d: 4, c: 2, phi: Rational(1, 2), a: Rational(1, 4)})
def atlas_bukh_cox_example(p: Proof) -> None:
    """Six features in four neurons, at a = 1/4."""


@example(of=atlas_orthoplex, at={m: 11, d: 4, a: Rational(1, 3)})
def atlas_orthoplex_example(p: Proof) -> None:
    """Eleven features in four neurons, at a = 1/3."""


@example(of=atlas_levenshtein, at={m: 16, d: 3, c: 10, b: Rational(1, 4), t: 2, a: Rational(2, 5)})
def atlas_levenshtein_example(p: Proof) -> None:
    """Sixteen features in three neurons, at a = 2/5."""
