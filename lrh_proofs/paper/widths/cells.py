"""These bounds as the atlas instantiates them: for every k, from hypotheses that can be evaluated."""

from sympy import Rational, false

from ...algebra import Achievable, And, Implies, Nat, Proof, Table, example, theorem
from ..lower.entry_bounds import MU, SCALED, unit_diagonal
from ..probes.reduction import close, reduction_achievable
from ..symbols import A, B, C, a, b, c, d, eps, i, j, k, m, t, x
from .atlas_cells import IMPOSSIBLE, by_entries
from .bukh_cox import FRAME, MOMENT, bukh_cox, phi
from .plane import WAVES, F, plane
from .squares import QUADRATICS, SHIFTS, SQUARES, largest_square, levenshtein, orthoplex, spread

RANGE = And(Nat(d, m), d >= 1, m >= 2, a < 1)


@theorem("atlas-plane", "The bound in the plane, for every k", given=WAVES, shows=IMPOSSIBLE.xreplace({d: 2}))
def atlas_plane(p: Proof) -> None:
    p.fix()
    with p.show("suppose it is achievable", Implies(Achievable(2, m, k, eps), false)):
        p.qed(p.obtain("small entries", [A, B], reduction_achievable(d=2)), p.use("the bound", plane))


@theorem(
    "atlas-bukh-cox",
    "The bound of Bukh and Cox, for every k",
    given=FRAME | {"small": a * MOMENT <= 2 * phi * c},
    shows=IMPOSSIBLE,
)
def atlas_bukh_cox(p: Proof) -> None:
    by_entries(p, bukh_cox)


@theorem(
    "orthoplex-entries",
    "The orthoplex bound on the entries of BᵀA − I",
    given={"range": And(RANGE, m > QUADRATICS), "entries": close(a)},
    shows=d * MU**2 > 1,
)
def orthoplex_entries(p: Proof) -> None:
    unit = p.use("unit gain", unit_diagonal)
    largest = p.obtain("the largest square", [x], largest_square(C=SCALED, mu=MU), unit[2])
    p.qed(p.use("the bound", orthoplex(C=SCALED), unit), largest[1])


@theorem(
    "atlas-orthoplex",
    "The orthoplex bound, for every k",
    given={"range": And(RANGE, m > QUADRATICS), "small": d * MU**2 <= 1},
    shows=IMPOSSIBLE,
)
def atlas_orthoplex(p: Proof) -> None:
    by_entries(p, orthoplex_entries)


SHIFTED = {"range": RANGE, "shifts": And(SHIFTS, MU**2 <= 2 * b)}


@theorem(
    "levenshtein-entries",
    "Levenshtein's bound on the entries of BᵀA − I",
    given=SHIFTED | {"entries": close(a)},
    shows=c * t**2 <= spread(MU**2),
)
def levenshtein_entries(p: Proof) -> None:
    unit = p.use("unit gain", unit_diagonal)
    largest = p.obtain("the largest square", [x], largest_square(C=SCALED, mu=MU), unit[2])
    squares = p.have("", SQUARES.xreplace({C: SCALED, x: MU**2}), largest[2](i, j), largest[1])
    p.use("the bound", levenshtein(C=SCALED, x=MU**2), unit, squares)


@theorem(
    "atlas-levenshtein",
    "Levenshtein's bound, for every k",
    given=SHIFTED | {"small": spread(MU**2) < c * t**2},
    shows=IMPOSSIBLE,
)
def atlas_levenshtein(p: Proof) -> None:
    by_entries(p, levenshtein_entries)


@example(of=atlas_plane, at={m: 3, a: Rational(1, 3), F: Table([[0, 1, 1], [1, 0, 1], [1, 1, 0]])})
def atlas_plane_example(p: Proof) -> None:
    p.qed()


@example(of=atlas_bukh_cox, at={m: 6, d: 4, c: 2, phi: Rational(1, 2), a: Rational(1, 4)})
def atlas_bukh_cox_example(p: Proof) -> None:
    p.qed()


@example(of=atlas_orthoplex, at={m: 11, d: 4, a: Rational(1, 3)})
def atlas_orthoplex_example(p: Proof) -> None:
    p.qed()


@example(of=atlas_levenshtein, at={m: 16, d: 3, c: 10, b: Rational(1, 4), t: 2, a: Rational(2, 5)})
def atlas_levenshtein_example(p: Proof) -> None:
    p.qed()
