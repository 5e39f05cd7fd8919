"""m − d = 2. The kernel is m vectors in a plane, and the bounds come from their determinants."""

import json
from fractions import Fraction

from ...algebra.prelude import *
from ...library.conditions import in_kernel
from ...library.kernels import inside, kernel_basis, orthonormal
from ...library.sorting import SIGNS, angular_order, arranged, arranges, det, in_range, keeps_sums, turning
from ...library.sums import pigeonhole, sum_term
from ..probes.reduction import close, kernel_share
from .atlas_cells import IMPOSSIBLE, small_entries
from .products import MULTIPLIERS, Constraint, Weighted, cancelled, symmetrised

KERNEL = {"sizes": And(Nat(d, m), d + 2 <= m), "entries": close(a)}
DETERMINANTS = Lambda((i, j), det(i, j))
SPANNING = And(Eq(dot(u, u, m), 1), Eq(dot(v, v, m), 1), Eq(dot(u, v, m), 0))
# No entry has more than a share a of its column.
shared = define(P, All((i, j), m, Abs(P(i, j)) <= a * Sum(l, m, Abs(P(l, j)))))
MIRRORED = Ind(i < j) * P(i, j) + Ind(j < i) * P(j, i)
size = define((i, j), MIRRORED, "p_{i}{j}", "p_{i}{j}", about="P above its diagonal, made symmetric.")
PLUCKER = Eq(P(i, j) * P(k, l) + P(i, l) * P(j, k), P(i, k) * P(j, l))
relations = define(m, All((i, j, k, l), m, PLUCKER), "Plücker's relations hold below {m}")
TOTAL = Sum(j, m, Sum(l, m, size(l, j)))
CONSTRAINTS = {
    "det": All((i, j), m, Implies(i <= j, P(i, j) >= 0)),
    "share": All((i, j), m, size(i, j) <= a * Sum(l, m, size(l, j))),
    "plucker": relations(),
    "total": TOTAL > 0,
}


@theorem("kernel-plane", "Two dimensions of the kernel, as m plane vectors in angular order")
@given(KERNEL)
@shows(Exists((u, v), And(SPANNING, turning(u, v), shared(DETERMINANTS))))
def kernel_plane(p: Proof) -> None:
    """The determinants with any one vector form a kernel vector."""
    p.obtain("a basis", [X], kernel_basis(c=2))
    p.obtain("sort its rows", [rho, sigma], arranges(X(0), X(1)), angular_order(u=X(0), v=X(1)))
    signs, moved, kernel = p[SIGNS], p[keeps_sums(rho)], p[inside(X, 2)]
    p.exhibit({u: arranged(X(0)), v: arranged(X(1))})
    p.let({P: DETERMINANTS, Y: Lambda((s, l), sigma(l) * X(s, rho(l)))})
    with p.show("they stay orthonormal", orthonormal(Y, 2)) as basis:
        entry = Lambda(j, X(s, j) * X(t, j))
        p.qed(p.sum("the signs cancel", i, m, Eq(Y(s, i) * Y(t, i), entry(rho(i))), signs(i)), moved(entry))
    p.have("in particular", SPANNING, basis(0, 0), basis(1, 1), basis(0, 1))
    with p.show("no determinant has a large share", shared(P)):
        p.let(w, Lambda(l, det(l, rho(j), X(0), X(1))))
        p.have("w is in the kernel", in_kernel(w), kernel(0, r), kernel(1, r))
        with p.show("up to signs it is column j", All(l, m, Eq(Abs(P(l, j)), Abs(w(rho(l)))))) as sizes:
            p.let(x, w(rho(l)))
            p.calc("=", Abs(sigma(l) * sigma(j) * x))
            p.calc("=", Abs(x), signs(l), signs(j))
        total = p.summed("in all", sizes)
        p.calc("≤", a * Sum(l, m, Abs(w(l))), sizes(i), kernel_share(w=w, i=rho(i)), p[in_range(rho)](i))
        p.calc("=", a * Sum(l, m, Abs(P(l, j))), total, moved(Lambda(l, Abs(w(l)))))


@theorem("kernel-determinants", "Small entries of BᵀA − I give linear constraints and Plücker's relations")
@given(KERNEL)
@shows(Exists(P, And(*CONSTRAINTS.values())))
def kernel_determinants(p: Proof) -> None:
    """P holds the determinants of the kernel's plane vectors. In angular order their signs are known."""
    p.obtain("the vectors", [u, v], kernel_plane)
    p.exhibit({P: DETERMINANTS})
    sizes = p.have("their sizes", All((i, j), m, Eq(size(i, j), Abs(P(i, j)))), p[turning(u, v)])
    with p.show("the shares", CONSTRAINTS["share"]):
        mass = p.sum("column j", l, m, Eq(size(l, j), Abs(P(l, j))), sizes(l, j))
        p.qed(mass, sizes(i, j), p[shared(P)](i, j))
    p.have("determinants are related", relations())
    with p.show("not all are 0", TOTAL > 0):
        p.have("Lagrange's identity", Sum((j, i), m, P(i, j) ** 2) > 0, p[SPANNING])
        p.obtain("a column", [s], pigeonhole(f=Lambda(j, Sum(i, m, P(i, j) ** 2)), g=Lambda(j, 0), n=m))
        p.obtain("an entry", [t], pigeonhole(f=Lambda(i, P(i, s) ** 2), g=Lambda(j, 0), n=m))
        p.calc("<", Sum(l, m, Abs(P(l, s))), sum_term(f=Lambda(l, Abs(P(l, s))), n=m, t=t))
        p.calc("≤", Sum((j, l), m, Abs(P(l, j))), sum_term(f=Lambda(j, Sum(l, m, Abs(P(l, j)))), n=m, t=s))
        p.summed("these are the sizes", sizes)


def _bound(count: int, bound: str, degree: int, products: Weighted) -> Claim:
    most = Rational(bound)

    @theorem(f"atlas-corank-two-{count}", f"A bound for {count} features in {count - 2} neurons, for every k")
    @given(small=a <= most)
    @shows(IMPOSSIBLE.xreplace({m: count, d: count - 2}))
    def corank_two(p: Proof) -> None:
        """Products of the constraints, with weights from a linear program, add up to minus a power of Σp."""
        p.write(alpha, most)
        small_entries(p, m=count, d=count - 2, a=alpha)
        p.obtain("the constraints", [P], kernel_determinants(m=count, d=count - 2, a=alpha))
        known = {name: p[part.xreplace({m: count, a: alpha})] for name, part in CONSTRAINTS.items()}
        unrolled = p.have("a sum, written out", ForAll(f, Eq(Sum(l, count, f(l)), sum(map(f, range(count))))))
        columns = Lambda(j, Sum(l, count, size(l, j)))
        facts: dict[Constraint, Fact] = {("total",): known["total"], ("columns",): unrolled(columns)}
        facts |= {("column", n): unrolled(Lambda(l, size(l, n))) for n in range(count)}
        weights = symmetrised(products, count)
        facts |= {(kind, *at): known[kind](*at) for kind, *at in sorted(set().union(*weights))}
        total = cancelled(facts, weights, count, degree, Fraction(bound))
        name = f"add up {len(weights):,} weighted products of up to {degree} constraints"
        p.have(name, TOTAL.xreplace({m: count}) <= 0, total)

    return corank_two


BOUNDS = {
    int(count): _bound(int(count), found["a"], found["degree"], found["products"])
    for count, found in json.loads(MULTIPLIERS.read_text()).items()
}


@example(of=BOUNDS[min(BOUNDS)], at={a: Rational(3, 10)})
def corank_two_example(p: Proof) -> None:
    """Five features in three neurons, at a = 3/10."""
