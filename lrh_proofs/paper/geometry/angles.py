"""Two vectors, seen from a third."""

from sympy import sqrt

from ...algebra.prelude import *
from ...library.vectors import cauchy_schwarz, nonzero
from .formulas import WIDEST

u_perp, v_perp = Vector("u_perp"), Vector("v_perp")


def seen_from(inner: Expression, first: Expression, second: Expression) -> dict[str, Expression]:
    """What the cosines of two vectors with a third allow of their own."""
    return {
        "squared": (inner - first * second) ** 2 <= (1 - first**2) * (1 - second**2),
        "size": Abs(inner) <= Abs(first) * Abs(second) + (WIDEST - x * y).subs({x: first, y: second}),
    }


@theorem("unit-angles", "Two unit vectors, seen from a third")
@given(size=Nat(d), unit=And(*(Eq(dot(e, e, d), 1) for e in (u, v, w))))
@shows(seen_from(dot(u, v, d), dot(u, w, d), dot(v, w, d)))
def unit_angles(p: Proof) -> None:
    """Split u and v along w and across it. The parts across obey Cauchy–Schwarz."""
    along_u, along_v, across = dot(u, w, d), dot(v, w, d), dot(u_perp, v_perp, d)
    room = (1 - along_u**2) * (1 - along_v**2)
    p.let(u_perp, u - along_u * w, eq=63)
    p.let(v_perp, v - along_v * w, eq=64)
    split = p.have("the inner product splits", Eq(dot(u, v, d), along_u * along_v + across), eq=65)
    with p.show("Cauchy–Schwarz across w", across**2 <= room) as squared:
        p.calc("≤", dot(u_perp, u_perp, d) * dot(v_perp, v_perp, d), cauchy_schwarz)
        p.calc("=", room)
    root = p.have("its root", Abs(across) <= sqrt(room), squared, eq=66)
    p.have("both together", seen_from(dot(u, v, d), along_u, along_v), split, squared, root, eq=67)


@theorem("angles", "Two vectors of any length, seen from a third")
@given(size=Nat(d), nonzero=nonzero(u, v, w))
@shows(seen_from(cos(u, v, d), cos(u, w, d), cos(v, w, d)))
def angles(p: Proof) -> None:
    """Scale all three to length 1. Their cosines become inner products."""
    unit = {e.name: e / norm(e, d) for e in (u, v, w)}
    p.have("unit vectors", And(*(Eq(dot(e, e, d), 1) for e in unit.values())))
    p.qed(unit_angles(**unit))
