"""The short construction, in two more dimensions: aᵢ = (cᵢ, λ, 0) and bᵢ = (cᵢ, 0, λ)."""

from ...algebra.prelude import *
from ...library.vectors import equal_lengths_cosine

D = d + 2
EXTENDS = And(All(r, d, Eq(u(r), f(r))), Eq(u(d), a), Eq(u(d + 1), b))
extends = define((u, f, a, b), EXTENDS, "{u} = ({f}, {a}, {b})")
short = define((A, B, x), All(l, m, And(extends(A(l), C(l), x, 0), extends(B(l), C(l), 0, x))))
CONSTRUCTION = {
    "sizes": And(Nat(d, m), Index(i, m), Index(j, m)),
    "construction": short(A, B, lam),
    "unit vectors": And(Eq(dot(C(i), C(i), d), 1), Eq(dot(C(j), C(j), d), 1)),
}


def cosines(A: Expression, B: Expression, weight: Expression) -> dict[str, Expression]:
    between = (dot(C(i), C(j), d) + weight**2) / (1 + weight**2)
    return {
        "BᵀA = CᵀC": Eq(dot(B(i), A(j), D), dot(C(i), C(j), d)),
        "a vector and its probe": Eq(cos(A(i), B(i), D), 1 / (1 + weight**2)),
        "two vectors": Eq(cos(A(i), A(j), D), between),
        "two probes": Eq(cos(B(i), B(j), D), between),
    }


@theorem("extended-dot", "The inner product of two vectors with two more coordinates")
@given(size=Nat(d), u=extends(u, f, a, b), v=extends(v, g, x, y))
@shows(Eq(dot(u, v, D), dot(f, g, d) + a * x + b * y))
def extended_dot(p: Proof) -> None:
    """Split the last two terms off the sum."""
    p.sum("the first d coordinates", r, d, Eq(u(r) * v(r), f(r) * g(r)))


@theorem("short-cosines", "The angles of the short construction", given=CONSTRUCTION)
@shows(cosines(A, B, lam))
def short_cosines(p: Proof) -> None:
    """The new coordinates add λ² between two vectors or two probes, and nothing between one of each."""
    tails, columns = {A: (lam, 0), B: (0, lam)}, [p["construction"](s), p["construction"](t)]
    for M, N in (B, A), (A, A), (B, B):
        (a, b), (x, y) = tails[M], tails[N]
        entry = Eq(dot(M(s), N(t), D), dot(C(s), C(t), d) + a * x + b * y)
        p.have(f"{M}ᵀ{N}", All((s, t), m, entry), extended_dot(f=C(s), g=C(t), a=a, b=b, x=x, y=y), *columns)
    p.have("the squared lengths", And(*(Eq(dot(M(s), M(s), D), 1 + lam**2) for M in (A, B) for s in (i, j))))
    p.have("the cosines", cosines(A, B, lam), equal_lengths_cosine(d=D, c=1 + lam**2))
