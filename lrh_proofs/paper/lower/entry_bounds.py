"""How small the entries of BᵀA − I can be made with d neurons."""

from ...algebra.prelude import *
from ...library.binomials import binomial_one
from ...library.conditions import off_diagonal
from ...library.near_identity import POWER, rank_bound_strict, rank_of_product
from ..probes.reduction import close
from .formulas import UNIT_GAIN_MU

MU = UNIT_GAIN_MU
ENTRIES = {"sizes": Nat(d, m), "entries": close(a)}
entry = define((i, j, B), dot(B(i), A(j), d))  # of BᵀA
UNIT_GAIN = Lambda((i, r), B(i, r) / entry(i, i))  # each probe divided by its gain
SCALED = Lambda((i, j), entry(i, j, UNIT_GAIN))


def near_identity(level: Expression, m: Expression = m) -> dict[str, Expression]:
    others = off_diagonal(Abs(D(i, j)) < level, m)
    return {"rank": RankAtMost(D, m, d), "diagonal": All(i, m, Eq(D(i, i), 1)), "others": others}


@theorem("unit-diagonal", "Entries within a of the identity are within a/(1 − a) at unit gain")
@given(ENTRIES, range=a < 1)
@shows(near_identity(MU), where={P: UNIT_GAIN, D: Lambda((i, j), entry(i, j, P))})
def unit_diagonal(p: Proof) -> None:
    """Divide each probe by its gain, which exceeds 1 − a."""
    p.have("D is a product", RankAtMost(D, m, d), rank_of_product(B=P, n=m))
    p.have("unit gain", near_identity(MU)["diagonal"], p["entries"](i, i))
    with p.show("small leaks", near_identity(MU)["others"]):
        p.let({x: entry(i, i), y: entry(i, j)})
        sizes = p.have("gain and leak", And(x > 1 - a, Abs(y) < a), p["entries"](i, i), p["entries"](i, j))
        p.have("their ratio", Abs(y / x) < MU, sizes)


@theorem("hadamard-entries", "The strict rank bound on the entries of BᵀA − I")
@given(ENTRIES, range=And(m >= 2, a < 1), **POWER)
@shows(m < Binom(d + t - 1, t) * (1 + (m - 1) * Power(MU, 2 * t)))
def hadamard_entries(p: Proof) -> None:
    """At unit gain BᵀA is near the identity, and still has rank at most d."""
    p.let(D, SCALED)
    p.qed(p.have("unit gain", near_identity(MU), unit_diagonal), rank_bound_strict(D=D, n=m, mu=MU))


@theorem("welch-entries", "Welch's bound on the entries of BᵀA − I")
@given(ENTRIES, range=And(m >= 2, a < 1))
@shows((m - d) * (1 - a) ** 2 < d * (m - 1) * a**2)
def welch_entries(p: Proof) -> None:
    """Take the first power, and clear the denominator."""
    p.have("the first power", m < d * (1 + (m - 1) * MU**2), hadamard_entries(t=1), binomial_one(n=d))


@theorem("one-neuron", "One neuron cannot tell two features apart")
@given(sizes=And(Nat(m), m >= 2), entries=close(a, d=1))
@shows(a > HALF)
def one_neuron(p: Proof) -> None:
    """At d = 1 Welch's bound says that (1 − a)² < a²."""
    p.qed(welch_entries(d=1))
