"""Two vectors, seen from a third: how their cosines with it bound their own."""

from ...algebra.prelude import *
from ...library.vectors import cauchy_schwarz, nonzero
from .formulas import WIDEST

u_perp, v_perp = Vector("u_perp"), Vector("v_perp")
ROOM = (1 - x**2) * (1 - y**2)
# What the cosines x and y of two vectors with a third allow of their own, c.
SEEN = {"squared": (c - x * y) ** 2 <= ROOM, "size": Abs(c) <= Abs(x) * Abs(y) + WIDEST - x * y}


@theorem("unit-angles", "Two unit vectors, seen from a third")
@given(size=Nat(d), unit=And(*(Eq(dot(e, e, d), 1) for e in (u, v, w))))
@shows(SEEN, where={x: dot(u, w, d), y: dot(v, w, d), c: dot(u, v, d)})
def unit_angles(p: Proof) -> None:
    """Split u and v along w and across it. The parts across obey Cauchy–Schwarz."""
    across = dot(u_perp, v_perp, d)
    p.let(u_perp, u - x * w, eq=63)
    p.let(v_perp, v - y * w, eq=64)
    split = p.have("the inner product splits", Eq(c, x * y + across), eq=65)
    with p.show("Cauchy–Schwarz across w", across**2 <= ROOM) as squared:
        p.calc("≤", dot(u_perp, u_perp, d) * dot(v_perp, v_perp, d), cauchy_schwarz)
        p.calc("=", ROOM)
    root = p.have("its root", Abs(across) <= Sqrt(ROOM), squared, eq=66)
    p.have("both together", SEEN, split, squared, root, eq=67)


@theorem("angles", "Two vectors of any length, seen from a third")
@given(size=Nat(d), nonzero=nonzero(u, v, w))
@shows(SEEN, where={x: cos(u, w, d), y: cos(v, w, d), c: cos(u, v, d)})
def angles(p: Proof) -> None:
    """Scale all three to length 1. Their cosines become inner products."""
    unit = {e.name: e / norm(e, d) for e in (u, v, w)}
    p.have("unit vectors", And(*(Eq(dot(e, e, d), 1) for e in unit.values())))
    p.qed(unit_angles(**unit))
