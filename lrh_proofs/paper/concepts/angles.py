"""The link between the papers: a change of basis removes the strange angles of Proposition 4.1."""

from typing import Any

from ...algebra import (
    All,
    And,
    Eq,
    Ind,
    Index,
    Lambda,
    Nat,
    Ne,
    Proof,
    cos,
    dot,
    norm,
    theorem,
)
from ...library.vectors import length
from ..symbols import A, B, C, a, b, c, d, f, g, i, j, l, lam, m, r, s, t, u, v, x, y
from .gauge import dual, moved
from .notation import S, T, delta, image

D = d + 2
TA, SB = moved(D)


def extends(vector: Any, start: Any, first: Any, second: Any) -> Any:
    """The vector is `start`, followed by two more coordinates."""
    return And(All(r, d, Eq(vector(r), start(r))), Eq(vector(d), first), Eq(vector(d + 1), second))


def short(A: Any, B: Any, weight: Any) -> Any:
    """aᵢ = (cᵢ, λ, 0) and bᵢ = (cᵢ, 0, λ)."""
    return All(l, m, And(extends(A(l), C(l), weight, 0), extends(B(l), C(l), 0, weight)))


def entry(r: Any, first: Any, second: Any) -> Any:
    """Entry r of (1, …, 1, first, second)."""
    return Ind(r < d) + first * delta(r, d) + second * delta(r, d + 1)


def diagonal(matrix: Any, first: Any, second: Any) -> Any:
    """The matrix is diag(I, first, second)."""
    return All((l, r), D, Eq(matrix(l, r), delta(l, r) * entry(r, first, second)))


def cosines(A: Any, B: Any, weight: Any) -> Any:
    between = (dot(C(i), C(j), d) + weight**2) / (1 + weight**2)
    return And(
        Eq(dot(B(i), A(j), D), dot(C(i), C(j), d)),
        Eq(cos(A(i), B(i), D), 1 / (1 + weight**2)),
        Eq(cos(A(i), A(j), D), between),
        Eq(cos(B(i), B(j), D), between),
    )


@theorem(
    "extended-dot",
    "The inner product of two vectors with two more coordinates",
    given={"size": Nat(d), "u": extends(u, f, a, b), "v": extends(v, g, x, y)},
    shows=Eq(dot(u, v, D), dot(f, g, d) + a * x + b * y),
)
def extended_dot(p: Proof) -> None:
    p.sum("the first d coordinates", r, d, Eq(u(r) * v(r), f(r) * g(r)), p["u"][0](r), p["v"][0](r))


@theorem(
    "equal-lengths-cosine",
    "The cosine between two vectors of the same length",
    given={"given": And(Nat(d), c > 0, Eq(dot(u, u, d), c), Eq(dot(v, v, d), c), Eq(dot(u, v, d), x))},
    shows=Eq(cos(u, v, d), x / c),
)
def equal_lengths_cosine(p: Proof) -> None:
    same = p.have("the lengths are equal", Eq(norm(u, d), norm(v, d)), length, length(u=v))
    p.qed(p.have("their product", Eq(norm(u, d) * norm(v, d), c), same, length))


UNITS = And(Eq(dot(C(i), C(i), d), 1), Eq(dot(C(j), C(j), d), 1))
SIZES = And(Nat(d, m), Index(i, m), Index(j, m))


@theorem(
    "short-cosines",
    "The angles of the short construction",
    given={"sizes": SIZES, "construction": short(A, B, lam), "unit vectors": UNITS},
    shows=cosines(A, B, lam),
)
def short_cosines(p: Proof) -> None:
    tails = {A: (lam, 0), B: (0, lam)}

    def product(U: Any, one: Any, V: Any, other: Any) -> Any:
        values = dict(zip("abxy", tails[U] + tails[V], strict=True))
        lemma = extended_dot(u=U(one), v=V(other), f=C(one), g=C(other), **values)
        return p.use("", lemma, p["construction"](one), p["construction"](other))

    def cosine(name: str, U: Any, one: Any, V: Any, other: Any, inner: Any) -> Any:
        products = product(U, one, U, one), product(V, other, V, other), product(U, one, V, other)
        return p.use(name, equal_lengths_cosine(u=U(one), v=V(other), d=D, c=1 + lam**2, x=inner), *products)

    shared = dot(C(i), C(j), d) + lam**2
    parts = (
        cosine("(i)", A, i, B, i, 1),
        cosine("(ii)", A, i, A, j, shared),
        cosine("(iii)", B, i, B, j, shared),
    )
    p.qed(product(B, i, A, j), *parts)


@theorem(
    "diagonal-image",
    "diag(I, x, y) scales the last two coordinates",
    given={"size": Nat(d), "diagonal": diagonal(T, x, y), "u": extends(u, f, a, b)},
    shows=extends(Lambda(t, image(T, u, D, t)), f, x * a, y * b),
)
def diagonal_image(p: Proof) -> None:
    factor = entry(t, x, y)
    with p.show("each coordinate is scaled", All(t, D, Eq(image(T, u, D, t), factor * u(t)))) as scaled:
        p.sum("one term is left", l, D, Eq(T(l, t) * u(l), delta(l, t) * factor * u(l)), p["diagonal"](l, t))
    first = p.have("the first d stay", All(r, d, Eq(image(T, u, D, r), f(r))), scaled(r), p["u"][0](r))
    last = And(Eq(image(T, u, D, d), x * a), Eq(image(T, u, D, d + 1), y * b))
    p.qed(first, p.have("the last two", last, scaled(d), scaled(d + 1)))


SQUEEZE = {"s": Ne(s, 0), "T": diagonal(T, s, 1 / s), "S": diagonal(S, 1 / s, s)}


@theorem(
    "squeeze-dual",
    "diag(I, 1/s, s) is the inverse transpose of diag(I, s, 1/s)",
    given={"size": Nat(d), **SQUEEZE},
    shows=dual(D),
)
def squeeze_dual(p: Proof) -> None:
    p.fix(i, j)
    left, right = entry(i, 1 / s, s), entry(i, s, 1 / s)
    each = Eq(S(i, t) * T(j, t), delta(i, t) * entry(t, 1 / s, s) * T(j, t))
    total = p.sum("only one term is not zero", t, D, each, p["S"](i, t))
    term = p.have("that term", Eq(dot(S(i), T(j), D), left * T(j, i)), total)
    cancel = p.have("the diagonals cancel", Eq(left * right, 1))
    p.qed(term, cancel, p["T"](j, i))


@theorem(
    "gauge-angles",
    "A change of basis turns λ into sλ, and so removes the strange angles",
    given={"sizes": SIZES, "construction": short(A, B, lam), "unit vectors": UNITS, **SQUEEZE},
    shows=And(dual(D), short(TA, SB, s * lam), cosines(TA, SB, s * lam)),
)
def gauge_angles(p: Proof) -> None:
    """As s → 0 the cosines tend to 1, ⟨cᵢ, cⱼ⟩ and ⟨cᵢ, cⱼ⟩, while BᵀA stays CᵀC."""
    inverse = p.use("S = T⁻ᵀ", squeeze_dual)
    with p.show("λ becomes sλ", short(TA, SB, s * lam)) as scaled:
        column = p.use("", p["construction"](l))
        p.use("Taᵢ", diagonal_image(x=s, y=1 / s, u=A(l), f=C(l), a=lam, b=0), column)
        p.use("Sbᵢ", diagonal_image(T=S, x=1 / s, y=s, u=B(l), f=C(l), a=0, b=lam), column)
    p.qed(inverse, scaled, p.use("the new angles", short_cosines(A=TA, B=SB, lam=s * lam), scaled))
