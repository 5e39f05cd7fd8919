"""Inner products in any dimension."""

from ..algebra import Abs, And, Eq, Nat, Proof, dot, norm, theorem
from .symbols import d, r, s, u, v


@theorem(
    "cauchy-schwarz",
    "The Cauchy–Schwarz inequality",
    given={"size": Nat(d)},
    shows=dot(u, v, d) ** 2 <= dot(u, u, d) * dot(v, v, d),
)
def cauchy_schwarz(p: Proof) -> None:
    """By Lagrange's identity."""
    p.sum("Lagrange", (r, s), d, (u(r) * v(s) - u(s) * v(r)) ** 2 >= 0, hint=[u(r) * v(s) - u(s) * v(r)])


@theorem(
    "length",
    "A length is the root of a square",
    given={"size": Nat(d)},
    shows=And(norm(u, d) >= 0, Eq(norm(u, d) ** 2, dot(u, u, d))),
)
def length(p: Proof) -> None:
    p.qed()


@theorem(
    "cauchy-schwarz-lengths",
    "An inner product is at most the product of the lengths",
    given={"size": Nat(d)},
    shows=Abs(dot(u, v, d)) <= norm(u, d) * norm(v, d),
)
def cauchy_schwarz_lengths(p: Proof) -> None:
    product = norm(u, d) * norm(v, d)
    squared = p.have("squared", dot(u, v, d) ** 2 <= product**2, cauchy_schwarz)
    p.qed(squared, p.have("sign", product >= 0), hint=[dot(u, v, d) - product, dot(u, v, d) + product])
