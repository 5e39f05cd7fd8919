"""How small the entries of BᵀA − I can be made with d neurons: by rank, and by volume."""

from typing import Any

from sympy import Rational

from ...algebra import (
    Abs, All, And, Binom, Eq, Implies, Lambda, Nat, Ne, Power, Proof, RankAtMost, Some, dot, textbook,
    theorem,
)  # fmt: skip
from ...library.conditions import off_diagonal
from ...library.near_identity import rank_bound_strict, rank_of_product
from ..probes.reduction import close
from ..symbols import A, B, a, d, i, j, l, m, r, t, x, y


def entry(i: Any, j: Any, B: Any = B) -> Any:
    """Entry (i, j) of BᵀA."""
    return dot(B(i), A(j), d)


# Each probe divided by its gain, and the product with those probes, whose diagonal is 1.
UNIT_GAIN = Lambda((i, r), B(i, r) / entry(i, i))
SCALED = Lambda((i, j), entry(i, j, UNIT_GAIN))
# A matrix with unit diagonal and other entries μ is, at its best scale, μ/(1 + μ) from the identity.
MU = a / (1 - a)
ENTRIES = {"sizes": Nat(d, m), "entries": close(a)}


@theorem(
    "gain-ratio",
    "A small entry over a diagonal entry near 1",
    given={"given": And(Abs(x - 1) < a, Abs(y) < a, a < 1)},
    shows=Abs(y / x) < MU,
)
def gain_ratio(p: Proof) -> None:
    gain = p.have("the gain", And(1 / x > 0, 1 / x < 1 / (1 - a)))
    p.qed(gain, p.have("above", y / x < MU, gain), p.have("below", -y / x < MU, gain))


@theorem(
    "unit-diagonal",
    "Entries within a of the identity give a unit diagonal with other entries below a/(1 − a)",
    given=ENTRIES | {"range": a < 1},
    shows=And(
        RankAtMost(SCALED, m, d), All(i, m, Eq(SCALED(i, i), 1)), off_diagonal(Abs(SCALED(i, j)) < MU, m)
    ),
)
def unit_diagonal(p: Proof) -> None:
    """Divide each probe by its gain."""
    p.use("rank", rank_of_product(B=UNIT_GAIN, n=m))
    p.have("diagonal", All(i, m, Eq(SCALED(i, i), 1)), p["entries"](i, i))
    with p.show("others", off_diagonal(Abs(SCALED(i, j)) < MU, m)):
        p.use("", gain_ratio(x=entry(i, i), y=entry(i, j)), p["entries"](i, i), p["entries"](i, j))


@theorem(
    "hadamard-entries",
    "The strict rank bound on the entries of BᵀA − I",
    given=ENTRIES | {"range": And(m >= 2, a < 1), "power": And(Nat(t), t >= 1)},
    shows=m < Binom(d + t - 1, t) * (1 + (m - 1) * Power(MU, 2 * t)),
)
def hadamard_entries(p: Proof) -> None:
    p.use("the rank bound", rank_bound_strict(D=SCALED, n=m, mu=MU), p.use("unit gain", unit_diagonal))


@theorem(
    "welch-entries",
    "Welch's bound on the entries of BᵀA − I",
    given=ENTRIES | {"range": And(m >= 2, a < 1)},
    shows=(m - d) * (1 - a) ** 2 < d * (m - 1) * a**2,
)
def welch_entries(p: Proof) -> None:
    with p.induction("one factor", t, Eq(Binom(t, 1), t)) as single:
        p.qed(textbook("pascal")(n=t, k=0))
    first = p.have("the first power", m < d * (1 + (m - 1) * MU**2), hadamard_entries(t=1), single(d))
    p.qed(first)


@theorem(
    "one-neuron",
    "One neuron cannot tell two features apart",
    given={"sizes": And(Nat(m), m >= 2), "entries": close(a, d=1)},
    shows=a > Rational(1, 2),
)
def one_neuron(p: Proof) -> None:
    p.qed(welch_entries(d=1))


@theorem(
    "volume-entries",
    "The volume bound on the entries of BᵀA − I",
    given=ENTRIES | {"range": And(a > 0, a < Rational(1, 2))},
    shows=m <= Power(1 + 2 / (1 - MU), d),
)
def volume_entries(p: Proof) -> None:
    """As the probes of unit gain see them, the columns of A lie in the unit ball, more than 1 − μ apart."""
    unit = p.use("unit gain", unit_diagonal)
    small = p.have("μ is below 1", MU < 1)
    inside = p.have("in the ball", All((i, j), m, Abs(SCALED(i, j)) <= 1), unit[1](i), unit[2](i, j), small)
    gap = Some(i, m, Abs(SCALED(i, j) - SCALED(i, l)) >= 1 - MU)
    apart = p.have("apart", All((j, l), m, Implies(Ne(j, l), gap)), unit[1](j), unit[2](j, l), witness=[j])
    volume = textbook("packing_volume")(B=UNIT_GAIN, T=Lambda(l, 1), n=m, delta=1 - MU)
    p.qed(p.use("volume", volume, inside, apart, small))
