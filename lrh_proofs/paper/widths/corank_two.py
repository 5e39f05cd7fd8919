"""m − d = 2. The kernel is m vectors in a plane, and the bounds come from their determinants."""

import json

from sympy import Add, Le, Rational

from ...algebra import (
    Abs, All, And, Claim, Eq, Exists, Expression, Fact, ForAll, Implies, Ind, Lambda, Nat, Not, Proof, Sum,
    congruent, dot, example, notion, theorem,
)  # fmt: skip
from ...algebra.translate import to_term
from ...library.sorting import SIGNS, angular_order, arranged, det, in_range, keeps_sums, rho, sigma, turning
from ...library.sums import pigeonhole, sum_term
from ...prover.derivation import by_logic
from ..probes.reduction import P, close, in_kernel, kernel_share
from ..symbols import a, alpha, d, f, i, j, k, l, m, r, s, t, u, v, w, x
from .atlas_cells import IMPOSSIBLE, small_entries
from .kernel import X, inside, kernel_basis, orthonormal
from .products import MULTIPLIERS, Weighted, cancelled, symmetrised

KERNEL = {"sizes": And(Nat(d, m), d + 2 <= m), "entries": close(a)}
DETERMINANTS = Lambda((i, j), det(i, j))
SPANNING = And(Eq(dot(u, u, m), 1), Eq(dot(v, v, m), 1), Eq(dot(u, v, m), 0))


def shared(P: Expression) -> Expression:
    """No entry has more than a share a of its column."""
    return All((i, j), m, Abs(P(i, j)) <= a * Sum(l, m, Abs(P(l, j))))


@theorem(
    "kernel-plane",
    "Two dimensions of the kernel, as m plane vectors in angular order",
    given=KERNEL,
    shows=Exists((u, v), And(SPANNING, turning(u, v), shared(DETERMINANTS))),
)
def kernel_plane(p: Proof) -> None:
    """The determinants with any one vector form a kernel vector."""
    p.obtain("a basis", [X], kernel_basis(c=2))
    p.obtain("sort its rows", [rho, sigma], angular_order(u=X(0), v=X(1)))
    signs, moved, kernel = p[SIGNS], p[keeps_sums(rho)], p[inside(X, 2)]
    p.let(u, arranged(X(0)))
    p.let(v, arranged(X(1)))
    p.let(P, DETERMINANTS)
    p.exhibit(u, v)
    with p.show("they stay orthonormal", SPANNING):
        for (first, s), (second, t) in ((u, 0), (u, 0)), ((v, 1), (v, 1)), ((u, 0), (v, 1)):
            entry = Lambda(j, X(s, j) * X(t, j))
            same = p.sum("the signs cancel", i, m, Eq(first(i) * second(i), entry(rho(i))), signs(i))
            p.have(
                "the order does not matter",
                Eq(dot(first, second, m), int(s == t)),
                same,
                moved(entry),
                p[orthonormal(X, 2)](s, t),
            )
    with p.show("no determinant has a large share", shared(P)):
        p.let(w, Lambda(l, det(l, rho(j), X(0), X(1))))
        p.have("w is in the kernel", in_kernel(w), kernel(0, r), kernel(1, r))
        with p.show("up to signs it is column j", All(l, m, Eq(Abs(P(l, j)), Abs(w(rho(l)))))) as sizes:
            p.let(x, w(rho(l)))
            p.calc("=", Abs(sigma(l) * sigma(j) * x))
            p.calc("=", Abs(x), signs(l), signs(j))
        mass = Sum(l, m, Abs(w(l)))
        total = p.summed("in all", sizes), moved(Lambda(l, Abs(w(l))))
        same = p.have("so it has the same ℓ₁ norm", Eq(Sum(l, m, Abs(P(l, j))), mass), *total)
        p.calc("≤", a * mass, sizes(i), kernel_share(w=w, i=rho(i)), p[in_range(rho)](i))
        p.qed(same, congruent(x, a * x, Sum(l, m, Abs(P(l, j))), mass))


@notion("p_{i}{j}", "p_{i}{j}")
def size(i: Expression = i, j: Expression = j) -> Expression:
    """The symmetric matrix with a zero diagonal that agrees with P above the diagonal."""
    return Ind(i < j) * P(i, j) + Ind(j < i) * P(j, i)


def plucker(i: Expression, j: Expression, k: Expression, l: Expression) -> Expression:
    return Eq(P(i, j) * P(k, l) + P(i, l) * P(j, k), P(i, k) * P(j, l))


@notion("Plücker's relations below {m}")
def relations(m: Expression = m) -> Expression:
    """PᵢⱼPₖₗ + PᵢₗPⱼₖ = PᵢₖPⱼₗ for all indices below m."""
    return All((i, j, k, l), m, plucker(i, j, k, l))


CONSTRAINTS = {
    "signs": All((i, j), m, Implies(i <= j, P(i, j) >= 0)),
    "shares": All((i, j), m, size(i, j) <= a * Sum(l, m, size(l, j))),
    "relations": relations(),
    "positive": Sum(j, m, Sum(l, m, size(l, j))) > 0,
}


@theorem(
    "kernel-determinants",
    "Small entries of BᵀA − I give numbers with linear constraints and Plücker's relations",
    given=KERNEL,
    shows=Exists(P, And(*CONSTRAINTS.values())),
)
def kernel_determinants(p: Proof) -> None:
    """P holds the determinants of the kernel's plane vectors. In angular order their signs are known."""
    p.obtain("the vectors", [u, v], kernel_plane)
    p.let(P, DETERMINANTS)
    p.exhibit(P)
    order = p[turning(u, v)]
    with p.show("p holds their sizes", All((i, j), m, Eq(size(i, j), Abs(P(i, j))))) as sizes:
        p.qed(p.have("the diagonal", Implies(Eq(i, j), Eq(P(i, j), 0))), order(i, j), order(j, i))
    with p.show("the shares", CONSTRAINTS["shares"]):
        mass = p.sum("column j", l, m, Eq(size(l, j), Abs(P(l, j))), sizes(l, j))
        p.qed(mass, sizes(i, j), p[shared(P)](i, j))
    p.have("determinants are related", relations())
    with p.show("not all are 0", CONSTRAINTS["positive"]):
        p.have("Lagrange's identity", Sum((j, i), m, P(i, j) ** 2) > 0, p[SPANNING])
        p.obtain("a column", [s], pigeonhole(f=Lambda(j, Sum(i, m, P(i, j) ** 2)), g=Lambda(j, 0), n=m))
        p.obtain("an entry", [t], pigeonhole(f=Lambda(i, P(i, s) ** 2), g=Lambda(j, 0), n=m))
        p.calc("<", Abs(P(t, s)))
        p.calc("≤", Sum(l, m, Abs(P(l, s))), sum_term(f=Lambda(l, Abs(P(l, s))), n=m))
        p.calc("≤", Sum((j, l), m, Abs(P(l, j))), sum_term(f=Lambda(j, Sum(l, m, Abs(P(l, j)))), n=m, t=s))
        p.summed("these are the sizes", sizes)


def _bound(count: int, bound: str, degree: int, products: Weighted) -> Claim:
    most, indices = Rational(bound), [Rational(n) for n in range(count)]

    @theorem(
        f"atlas-corank-two-{count}",
        f"A lower bound for {count} features in {count - 2} neurons, for every k",
        given={"small": a <= most},
        shows=IMPOSSIBLE.xreplace({m: count, d: count - 2}),
    )
    def corank_two(p: Proof) -> None:
        """Products of the constraints, with weights from a linear program, add up to minus a power of Σp."""
        p.write(alpha, most)
        small_entries(p, m=count, d=count - 2, a=alpha)
        p.obtain("the constraints", [P], kernel_determinants(m=count, d=count - 2, a=alpha))
        known = {name: p[part.xreplace({m: count, a: alpha})] for name, part in CONSTRAINTS.items()}
        unrolled = p.have("a sum, written out", ForAll(f, Eq(Sum(l, count, f(l)), sum(map(f, indices)))))
        each = unrolled(Lambda(l, size(l, j)))
        written = Add(*(size(l, j) for l in indices), evaluate=False)
        shares = p.have(
            "each share", All((i, j), count, size(i, j) <= alpha * written), known["shares"](i, j), each
        )
        total = p.sum("the total", j, count, Eq(Sum(l, count, size(l, j)), written), each)
        whole, sums = (
            Sum(j, count, written),
            [sum(P(*sorted((l, j))) for l in indices if l != j) for j in indices],
        )
        weights = symmetrised(products, count)
        literals, facts = {}, [unrolled(Lambda(j, written)), congruent(x, x > 0, whole, sum(sums))]
        for constraint in sorted({factor for product in weights for factor in product}):
            match constraint:
                case ("share", row, place):
                    literals[constraint] = P(*sorted((row, place))) <= most * sums[place]
                    facts.append(shares(row, place))
                case ("det", *pair):
                    literals[constraint] = Le(0, P(*pair))
                    facts.append(known["signs"](*pair))
                case (_, *four):
                    literals[constraint] = plucker(*four)
                    facts.append(known["relations"](*four))
        clash = cancelled(literals, sum(sums) > 0, weights, degree, 2 * count, most.q)
        added = Fact(by_logic(to_term(Not(whole > 0)), clash, *(fact.derivation for fact in facts)))
        p.qed(
            total,
            p.have(f"add up {len(weights):,} products of up to {degree} constraints", whole <= 0, added),
        )

    return corank_two


BOUNDS = {
    int(count): _bound(int(count), found["a"], found["degree"], found["products"])
    for count, found in json.loads(MULTIPLIERS.read_text()).items()
}


@example(of=BOUNDS[min(BOUNDS)], at={a: Rational(3, 10)})
def corank_two_example(p: Proof) -> None:
    """Five features in three neurons, at a = 3/10."""
