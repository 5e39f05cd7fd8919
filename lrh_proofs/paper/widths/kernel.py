"""The kernel of a d×m matrix as m vectors in m − d dimensions."""

from itertools import product
from typing import Any

from sympy import false

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    Implies,
    Ind,
    Index,
    Lambda,
    Matrix,
    Nat,
    Ne,
    Proof,
    Sum,
    choice,
    dot,
    norm,
    theorem,
    unit,
)
from ...library.dependence import columns_dependent
from ...library.sums import sum_term
from ..probes.reduction import MASS, close, in_kernel, kernel_share
from ..symbols import A, a, c, d, f, i, j, l, m, n, r, s, t, u, v, w, x

U, X = Matrix("U"), Matrix("X")


@theorem(
    "direction",
    "Every vector is its length times a unit vector",
    given={"size": And(Nat(n), n >= 1)},
    shows=Exists(u, And(Eq(dot(u, u, n), 1), All(r, n, Eq(v(r), norm(v, n) * u(r))))),
)
def direction(p: Proof) -> None:
    square, length = dot(v, v, n), norm(v, n)
    with p.show("the vector 0", Implies(square <= 0, direction.shows)) as zero:
        p.exhibit(unit(0))
        with p.show("", All(r, n, Eq(v(r), length * unit(0)(r)))) as same:
            p.qed(p.use("", sum_term(f=Lambda(l, v(l) ** 2), t=r)), p.have("", Eq(length, 0)))
        p.qed(same)
    with p.show("any other", Implies(square > 0, direction.shows)) as other:
        p.let(x, 1 / length)
        scale = p.have("", And(Eq(x * length, 1), Eq(length**2, square)))
        p.exhibit(x * v)
        p.qed(
            p.have("", Eq(x**2 * square, 1), scale), p.have("", All(r, n, Eq(v(r), length * x * v(r))), scale)
        )
    p.qed(zero, other)


def basis(X: Any, c: Any) -> Any:
    """X(0), …, X(c − 1) are orthonormal and lie in the kernel of A."""
    return And(All(s, c, in_kernel(X(s))), All((s, t), c, Eq(dot(X(s), X(t), m), Ind(Eq(s, t)))))


@theorem(
    "kernel-normal",
    "Fewer than m − d vectors leave a unit kernel vector orthogonal to them",
    given={"sizes": And(Nat(d, m, n), d + n < m)},
    shows=Exists(u, And(Eq(dot(u, u, m), 1), in_kernel(u), All(s, n, Eq(dot(u, X(s), m), 0)))),
)
def kernel_normal(p: Proof) -> None:
    """Put the vectors below A as further rows."""
    taller = Lambda((j, r), Ind(r < d) * A(j, r) + Ind(r >= d) * X(r - d, j))
    found = p.obtain("a dependence", [w, l], columns_dependent(A=taller, d=d + n)(Lambda(j, 1)))
    positive = p.have("it is not 0", dot(w, w, m) > 0, sum_term(f=Lambda(j, w(j) ** 2), n=m, t=l))
    p.let(x, 1 / norm(w, m))
    p.exhibit(x * w)
    p.qed(
        p.have("unit length", Eq(x**2 * dot(w, w, m), 1), positive),
        p.have("in the kernel", in_kernel(Lambda(j, x * w(j))), found[4](r)),
        p.have("orthogonal", All(s, n, Eq(x * dot(w, X(s), m), 0)), found[4](d + s)),
    )


@theorem(
    "kernel-basis",
    "The kernel holds m − d orthonormal vectors",
    given={"sizes": And(Nat(d, m, c), d + c <= m)},
    shows=Exists(X, basis(X, c)),
)
def kernel_basis(p: Proof) -> None:
    start = p.have("none", Exists(X, basis(X, 0)), witness=[A])
    with p.induction("one more", n, Implies(n <= c, Exists(X, basis(X, n))), base=[start]) as every:
        old = p.obtain("so far", [X], every.assumptions[1])
        new = p.obtain("the next", [u], kernel_normal)
        longer = Lambda((s, j), Ind(s < n) * X(s, j) + Ind(s >= n) * u(j))
        p.exhibit(longer)
        inside, orthonormal = basis(longer, n + 1).args
        p.have("in the kernel", inside, old[0](s, r), new[1](r))
        with p.show("orthonormal", orthonormal):
            for early, late in product((s < n, s >= n), (t < n, t >= n)):
                p.have(
                    "",
                    Implies(And(early, late), Eq(dot(longer(s), longer(t), m), Ind(Eq(s, t)))),
                    old[1](s, t),
                    new[2](s),
                    new[2](t),
                )
    p.use("c of them", every(c))


UNITS = All(j, m, And(f(j) >= 0, Eq(dot(U(j), U(j), c), 1)))
ISOTROPIC = All((s, t), c, Eq(Sum(j, m, f(j) ** 2 * U(j, s) * U(j, t)), Ind(Eq(s, t))))
SPANNED = All(s, c, in_kernel(Lambda(j, f(j) * U(j, s))))


@theorem(
    "kernel-frame",
    "The kernel as m lengths and m directions, in isotropic position",
    given={"sizes": And(Nat(d, m, c), c >= 1, d + c <= m)},
    shows=Exists((f, U), And(UNITS, ISOTROPIC, SPANNED)),
)
def kernel_frame(p: Proof) -> None:
    """Feature j has the vector f(j)·U(j), whose coordinates are its entries in an orthonormal basis."""
    found = p.obtain("a basis", [X], kernel_basis)
    vector = Lambda((j, r), X(r, j))
    length = Lambda(j, norm(vector(j), c))
    polar = All(j, m, direction.shows.xreplace({v: vector(j), n: c}))
    with p.show("each has a direction", polar) as each:
        p.use("", direction(v=vector(j), n=c))
    chosen = p.obtain("the directions", [U], choice(polar), each)
    p.exhibit(length, U)
    units, isotropic, spanned = (part.xreplace({f: length}) for part in (UNITS, ISOTROPIC, SPANNED))
    p.have("unit vectors", units, chosen(j)[0])
    with p.show("isotropic", isotropic):
        same = Eq(length(j) ** 2 * U(j, s) * U(j, t), X(s, j) * X(t, j))
        p.qed(p.sum("", j, m, same, chosen(j)[1](s), chosen(j)[1](t)), found[1](s, t))
    with p.show("in the kernel", spanned):
        same = Eq(length(j) * U(j, s) * A(j, r), X(s, j) * A(j, r))
        p.qed(p.sum("", j, m, same, chosen(j)[1](s)), found[0](s, r))
