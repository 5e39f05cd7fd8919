"""Equations (63) to (67): two vectors, seen from a third."""

from typing import Any

from sympy import sqrt

from ...algebra import Abs, And, Eq, Nat, Proof, cos, dot, norm, theorem
from ...library.vectors import cauchy_schwarz, cauchy_schwarz_lengths
from ..symbols import d, u, v, w, x, y
from .formulas import WIDEST


def nonzero(*vectors: Any) -> Any:
    return And(*(norm(vector, d) > 0 for vector in vectors))


@theorem(
    "cosine",
    "A cosine is an inner product over the lengths",
    given={"size": Nat(d), "nonzero": nonzero(u, v)},
    shows=And(Eq(cos(u, v, d) * norm(u, d) * norm(v, d), dot(u, v, d)), Abs(cos(u, v, d)) <= 1),
)
def cosine(p: Proof) -> None:
    product = p.have("multiply out", Eq(cos(u, v, d) * norm(u, d) * norm(v, d), dot(u, v, d)))
    p.qed(product, cauchy_schwarz_lengths)


@theorem("root-bound", "A bound on a square", given={"square": x**2 <= y}, shows=Abs(x) <= sqrt(y))
def root_bound(p: Proof) -> None:
    p.qed()


def seen_from(inner: Any, first: Any, second: Any) -> Any:
    """What the cosines of two vectors with a third allow of their own: as a square, and as (67)."""
    return And(
        (inner - first * second) ** 2 <= (1 - first**2) * (1 - second**2),
        Abs(inner) <= Abs(first) * Abs(second) + (WIDEST - x * y).subs({x: first, y: second}),
    )


@theorem(
    "unit-angles",
    "Equations (63) to (67), with one reference vector and signs allowed",
    given={"size": Nat(d), "unit": And(*(Eq(dot(e, e, d), 1) for e in (u, v, w)))},
    shows=seen_from(dot(u, v, d), dot(u, w, d), dot(v, w, d)),
)
def unit_angles(p: Proof) -> None:
    """Split u and v along w and across it. The parts across obey Cauchy–Schwarz."""
    along_u, along_v = dot(u, w, d), dot(v, w, d)
    across_u, across_v = u - along_u * w, v - along_v * w
    across, room = dot(across_u, across_v, d), (1 - along_u**2) * (1 - along_v**2)
    p.have("(63)", Eq(dot(across_u, w, d), 0))
    p.have("(64)", Eq(dot(across_v, w, d), 0))
    split = p.have("(65)", Eq(dot(u, v, d), along_u * along_v + across))
    lengths = p.have("lengths across", Eq(dot(across_u, across_u, d) * dot(across_v, across_v, d), room))
    squared = p.have("Cauchy–Schwarz", across**2 <= room, cauchy_schwarz(u=across_u, v=across_v), lengths)
    root = p.use("(66)", root_bound(x=across, y=room), squared)
    p.qed(split, squared, p.have("(67)", seen_from(dot(u, v, d), along_u, along_v).args[1], split, root))


@theorem(
    "angles",
    "Equation (67) for vectors of any length",
    given={"size": Nat(d), "nonzero": nonzero(u, v, w)},
    shows=seen_from(cos(u, v, d), cos(u, w, d), cos(v, w, d)),
)
def angles(p: Proof) -> None:
    unit = {name: e / norm(e, d) for name, e in {"u": u, "v": v, "w": w}.items()}
    scaled = [p.have(f"{name} scaled", Eq(dot(e, e, d), 1)) for name, e in unit.items()]
    p.qed(p.use("", unit_angles(**unit), *scaled))
