"""The lemmas that the atlas instantiates. The checker can evaluate their hypotheses."""

from sympy import false

from ...algebra import (
    Abs,
    Achievable,
    All,
    And,
    Binom,
    Eq,
    Implies,
    Ind,
    Nat,
    Not,
    Power,
    Proof,
    Recovers,
    congruent,
    dot,
    theorem,
)
from ...algebra.facts import Fact
from ..framework.closed_form import deviation, error_by_entries
from ..lower.entry_bounds import MU, hadamard_entries, welch_entries
from ..probes.reduction import reduction_achievable
from ..symbols import A, B, a, alpha, c, d, eps, i, j, k, m, s, t, x, z


@theorem(
    "atlas-matrices",
    "Integer matrices bound the error for every k",
    given={
        "numbers": And(Nat(d, m), s > 0, t <= alpha * s),
        "entries": All((i, j), m, Abs(dot(B(i), A(j), d) - s * Ind(Eq(i, j))) <= t),
    },
    shows=Implies(And(Nat(k), k * alpha < eps), Achievable(d, m, k, eps)),
)
def atlas_matrices(p: Proof) -> None:
    """The probes are B/s."""
    p.fix()
    p.let(c, 1 / s)
    scale = p.have("the scale", And(c > 0, Eq(c * s, 1), c * t <= alpha))
    with p.show("entries", All((i, j), m, Abs(deviation(i, j, B=c * B)) <= alpha)) as entries:
        p.qed(scale, p["entries"](i, j))
    errors = p.use("errors", error_by_entries(B=c * B), entries)
    with p.show("recovery", Recovers(A, c * B, d, m, k, eps)) as recovery:
        p.qed(errors(z, i))
    p.qed(recovery, witness=[A, c * B])


@theorem(
    "atlas-matrices-equal",
    "With A = B, half of the entries suffice",
    given={
        "numbers": atlas_matrices.given["numbers"],
        "lengths": All(i, m, Abs(dot(A(i), A(i), d) - s) <= t),
        "pairs": All(i, m, All(j, i, Abs(dot(A(i), A(j), d)) <= t)),
    },
    shows=atlas_matrices.shows,
)
def atlas_matrices_equal(p: Proof) -> None:
    with p.show("entries", All((i, j), m, Abs(dot(A(i), A(j), d) - s * Ind(Eq(i, j))) <= t)) as entries:
        same = congruent(x, dot(A(i), A(x), d), i, j)
        p.qed(p["lengths"](i), p["pairs"](i, j), p["pairs"](j, i), same)
    p.qed(atlas_matrices(B=A), entries)


# α(m, d) ≥ a, in the paper's terms.
IMPOSSIBLE = Implies(And(Nat(k), k >= 1, eps <= 1, eps <= k * a), Not(Achievable(d, m, k, eps)))


def by_entries(p: Proof, bound: Fact) -> None:
    """Recovery would give matrices with every entry of BᵀA − I below a, which the bound rules out."""
    p.fix()
    with p.show("suppose it is achievable", Implies(Achievable(d, m, k, eps), false)):
        small = p.obtain("small entries", [A, B], reduction_achievable)
        p.qed(p.use("the bound", bound, small))


@theorem(
    "atlas-welch",
    "Welch's bound, for every k",
    given={"range": And(Nat(d, m), m >= 2, a < 1), "small": d * (m - 1) * a**2 <= (m - d) * (1 - a) ** 2},
    shows=IMPOSSIBLE,
)
def atlas_welch(p: Proof) -> None:
    by_entries(p, welch_entries)


@theorem(
    "atlas-powers",
    "The bound from Hadamard powers, for every k",
    given={
        "range": And(Nat(d, m, t), m >= 2, t >= 1, a < 1),
        "small": Binom(d + t - 1, t) * (1 + (m - 1) * Power(MU, 2 * t)) <= m,
    },
    shows=IMPOSSIBLE,
)
def atlas_powers(p: Proof) -> None:
    by_entries(p, hadamard_entries)
