"""The kernel of a d×m matrix as m vectors in m − d dimensions."""

from ..algebra.prelude import *
from .conditions import in_kernel
from .dependence import columns_dependent
from .sums import sum_term

polar = define(v, Exists(u, And(Eq(dot(u, u, c), 1), All(r, c, Eq(v(r), norm(v, c) * u(r))))))
inside = define((X, c), All(s, c, in_kernel(X(s))))  # X(0), …, X(c − 1) lie in the kernel of A.
orthonormal = define((X, c), All((s, t), c, Eq(dot(X(s), X(t), m), Ind(Eq(s, t)))))
has_basis = define(c, Exists(X, And(inside(X, c), orthonormal(X, c))))
NORMAL = All(s, n, Eq(dot(u, X(s), m), 0))
UNITS = All(j, m, And(f(j) >= 0, Eq(dot(U(j), U(j), c), 1)))
ISOTROPIC = All((s, t), c, Eq(Sum(j, m, f(j) ** 2 * U(j, s) * U(j, t)), Ind(Eq(s, t))))
SPANNED = All(s, c, in_kernel(Lambda(j, f(j) * U(j, s))))


@theorem("kernel-normal", "Fewer than m − d vectors leave a unit kernel vector orthogonal to them")
@given(sizes=And(Nat(d, m, n), d + n < m))
@shows(Exists(u, And(Eq(dot(u, u, m), 1), in_kernel(u), NORMAL)))
def kernel_normal(p: Proof) -> None:
    """Put the vectors below A as further rows. Its columns are still dependent."""
    p.let(C, Lambda((j, r), Ind(r < d) * A(j, r) + Ind(r >= d) * X(r - d, j)))
    p.obtain("a dependence", [w, l], columns_dependent(A=C, d=d + n)(Lambda(j, 1)))
    rows = p[in_kernel(w, A=C, d=d + n)]
    p.have("it is not 0", dot(w, w, m) > 0, sum_term(f=Lambda(j, w(j) ** 2), n=m, t=l))
    p.let(x, 1 / norm(w, m))
    p.exhibit({u: x * w})
    p.have("by the old rows", in_kernel(u), rows(r))
    p.have("by the new ones", NORMAL, rows(d + s))


@theorem("kernel-basis", "The kernel holds m − d orthonormal vectors")
@given(sizes=And(Nat(d, m, c), d + c <= m))
@shows(has_basis(c))
def kernel_basis(p: Proof) -> None:
    """Choose them one at a time, each orthogonal to those before."""
    start = p.have("none", has_basis(0), witness=[A])
    with p.induction("one more", n, Implies(n <= c, has_basis(n)), base=[start]) as every:
        p.obtain("those so far", [X], every.hypothesis)
        p.obtain("the next", [u], kernel_normal)
        p.exhibit({Y: Lambda((s, j), Ind(s < n) * X(s, j) + Ind(s >= n) * u(j))})
        p.have("all are in the kernel", inside(Y, n + 1), p[inside(X, n)](s, r), p[in_kernel(u)](r))
        with p.show("and orthonormal", orthonormal(Y, n + 1)):
            for pair in And(s < n, t < n), And(s < n, t >= n), And(s >= n, t < n), And(s >= n, t >= n):
                with p.case(pair):
                    p.qed(p[orthonormal(X, n)](s, t), p[NORMAL](s), p[NORMAL](t))


@theorem("kernel-frame", "The kernel as m lengths and m directions, in isotropic position")
@given(sizes=And(Nat(d, m, c), c >= 1, d + c <= m))
@shows(Exists((f, U), And(UNITS, ISOTROPIC, SPANNED)))
def kernel_frame(p: Proof) -> None:
    """Feature j has the vector f(j)·U(j), whose coordinates are its entries in an orthonormal basis."""
    p.obtain("a basis", [X], kernel_basis)
    p.let({Y: Lambda((j, r), X(r, j)), f: Lambda(j, norm(Y(j), c))})
    with p.show("each has a direction", All(j, m, polar(Y(j)))) as each:
        with p.case(dot(Y(j), Y(j), c) <= 0, "any serves for the vector 0"):
            p.exhibit(Lambda(r, unit(0)(r)))
            p.have("no entry", All(r, c, Eq(Y(j, r), 0)), sum_term(f=Lambda(l, Y(j, l) ** 2), t=r, n=c))
        with p.otherwise("divide by the length"):
            p.exhibit(Lambda(r, Y(j, r) / f(j)))
    chosen = p.obtain("the directions", [U], choice(each.formula))
    p.exhibit(f, U)
    entry = p.have("they give the basis back", All(s, c, All(j, m, Eq(f(j) * U(j, s), X(s, j)))), chosen)
    with p.show("they are isotropic", ISOTROPIC):
        p.sum("as X is", j, m, Eq(f(j) ** 2 * U(j, s) * U(j, t), X(s, j) * X(t, j)), entry(s, j), entry(t, j))
    with p.show("they span a part of the kernel", SPANNED):
        p.sum("as X does", j, m, Eq(f(j) * U(j, s) * A(j, r), X(s, j) * A(j, r)), entry(s, j))
