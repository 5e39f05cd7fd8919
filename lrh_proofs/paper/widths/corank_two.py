"""m − d = 2. The kernel is m vectors in a plane, and the bounds come from their determinants."""

import json
from collections import Counter
from itertools import groupby
from typing import Any

from sympy import Le, Lt, Rational, false

from ...algebra import (
    Abs,
    Achievable,
    All,
    And,
    Claim,
    Eq,
    Exists,
    ForAll,
    Implies,
    Ind,
    Lambda,
    Nat,
    Not,
    Proof,
    Sum,
    dot,
    example,
    textbook,
    theorem,
)
from ...algebra.facts import Fact
from ...algebra.translate import to_term
from ...checker.terms import ONE, number
from ...library.sums import pigeonhole, sum_term
from ...prover.derivation import infer
from ..probes.reduction import P, close, reduction_achievable
from ..symbols import A, B, a, d, eps, f, i, j, k, l, m, r, s, t, u, v
from .atlas_cells import IMPOSSIBLE
from .kernel import X, kernel_basis, kernel_share
from .order import angular_order, arranged, det, rho, sigma, signs_keep_size, turning
from .products import MULTIPLIERS, Constraint, Product, images


def shared(u: Any, v: Any) -> Any:
    """No determinant has more than a share a of its column."""
    return All((i, j), m, Abs(det(i, j, u, v)) <= a * Sum(l, m, Abs(det(l, j, u, v))))


def spanning(u: Any, v: Any) -> Any:
    return And(Eq(dot(u, u, m), 1), Eq(dot(v, v, m), 1), Eq(dot(u, v, m), 0))


KERNEL = {"sizes": And(Nat(d, m), d + 2 <= m), "entries": close(a)}


@theorem(
    "kernel-plane",
    "Two dimensions of the kernel, as m plane vectors in angular order",
    given=KERNEL,
    shows=Exists((u, v), And(spanning(u, v), turning(u, v), shared(u, v))),
)
def kernel_plane(p: Proof) -> None:
    """The determinants with any one vector form a kernel vector."""
    found = p.obtain("a basis", [X], kernel_basis(c=2))
    order = p.obtain("sort them", [rho, sigma], angular_order(u=X(0), v=X(1)))
    new = arranged(X(0)), arranged(X(1))
    p.exhibit(*new)
    for first, second in ((0, 0), (1, 1), (0, 1)):
        entry = Lambda(j, X(first, j) * X(second, j))
        same = p.sum("", i, m, Eq(sigma(i) ** 2 * entry(rho(i)), entry(rho(i))), order[3](i))
        orthonormal = Eq(dot(new[first], new[second], m), int(first == second))
        p.have("orthonormal", orthonormal, same, order[2](entry), found[1](first, second))
    with p.show("shares", shared(*new)):
        column = Lambda(l, det(l, rho(j), X(0), X(1)))
        seen = Eq(Sum(l, m, column(l) * A(l, r)), 0)
        kernel = p.have("in the kernel", All(r, d, seen), found[0](0, r), found[0](1, r))
        share = p.use("", kernel_share(w=column, i=rho(i))[0], kernel, order[0](i))
        with p.show("signs do not matter", All(l, m, Eq(Abs(det(l, j, *new)), Abs(column(rho(l)))))) as sizes:
            p.use("", signs_keep_size(s=sigma(l), t=sigma(j), x=column(rho(l))), order[3](l), order[3](j))
        moved = order[2](Lambda(l, Abs(column(l))))
        mass = p.have(
            "", Eq(Sum(l, m, Abs(det(l, j, *new))), Sum(l, m, Abs(column(l)))), p.summed("", sizes), moved
        )
        p.qed(share, mass, sizes(i))


def size(i: Any, j: Any, P: Any = P) -> Any:
    """The symmetric matrix with a zero diagonal that agrees with P above the diagonal."""
    return Ind(i < j) * P(i, j) + Ind(j < i) * P(j, i)


def plucker(i: Any, j: Any, k: Any, l: Any, P: Any = P) -> Any:
    return Eq(P(i, j) * P(k, l) + P(i, l) * P(j, k), P(i, k) * P(j, l))


def determinants(P: Any) -> Any:
    return And(
        All((i, j), m, Implies(i <= j, P(i, j) >= 0)),
        All((i, j), m, size(i, j, P) <= a * Sum(l, m, size(l, j, P))),
        All((i, j, k, l), m, plucker(i, j, k, l, P)),
        Sum(j, m, Sum(l, m, size(l, j, P))) > 0,
    )


@theorem(
    "kernel-determinants",
    "Small entries of BᵀA − I give numbers with linear constraints and Plücker's relations",
    given=KERNEL,
    shows=Exists(P, determinants(P)),
)
def kernel_determinants(p: Proof) -> None:
    found = p.obtain("the vectors", [u, v], kernel_plane)
    matrix = Lambda((i, j), det(i, j))
    p.exhibit(matrix)
    _, shares, relations, positive = determinants(matrix).args
    with p.show("sizes", All((i, j), m, Eq(size(i, j, matrix), Abs(det(i, j))))) as sizes:
        diagonal = p.have("", Implies(Eq(i, j), Eq(det(i, j), 0)))
        p.qed(diagonal, found[3](i, j), found[3](j, i))
    with p.show("shares", shares) as small:
        mass = p.sum("", l, m, Eq(size(l, j, matrix), Abs(det(l, j))), sizes(l, j))
        p.qed(mass, sizes(i, j), found[4](i, j))
    area = p.have("Lagrange's identity", Sum((i, j), m, det(i, j) ** 2) > 0, found[0], found[1], found[2])
    with p.show("not all 0", Implies(Not(positive), false)) as nonzero:
        p.obtain("", [s], pigeonhole(f=Lambda(j, Sum(i, m, det(i, j) ** 2)), g=Lambda(j, 0), n=m), area)
        p.obtain("", [t], pigeonhole(f=Lambda(i, det(i, s) ** 2), g=Lambda(j, 0), n=m))
        mass = Lambda(j, Sum(l, m, Abs(det(l, j))))
        p.use("", sum_term(f=Lambda(l, Abs(det(l, s))), n=m))
        p.use("", sum_term(f=mass, n=m, t=s), p.have("", All(j, m, mass(j) >= 0)))
        p.summed("", sizes)
        p.have("", Abs(det(t, s)) > 0)
    p.qed(small, nonzero, p.have("Plücker's relations", relations))


def _cancel(
    literals: dict[Constraint, Any], total: Any, weights: Counter[Product], degree: int, copies: int
) -> Fact:
    """One `arithmetic` step: the weighted products and a power of the positive total add up to 0.

    Products with the same first factor share one multiplication, as in Horner's rule.
    """
    position = {constraint: n for n, constraint in enumerate(literals)}
    lines: list[tuple[Any, ...]] = []

    def line(*parts: Any) -> int:
        lines.append(parts)
        return len(literals) + len(lines)

    def add(terms: list[tuple[Product, int]]) -> int:
        summands = [(number(weight), position[p[0]]) for p, weight in terms if len(p) == 1]
        for first, group in groupby((term for term in terms if len(term[0]) > 1), lambda term: term[0][0]):
            rest = add([(p[1:], weight) for p, weight in group])
            summands.append((ONE, line("times", position[first], rest)))
        return line("plus", summands)

    power = len(literals)
    for _ in range(degree - 1):
        power = line("times", power, len(literals))
    line("plus", [(number(copies), power), (ONE, add(sorted(term for term in weights.items() if term[1])))])
    return Fact(infer("arithmetic", [to_term(f) for f in (*literals.values(), total)], lines))


def unrolled(p: Proof, count: int) -> Fact:
    """A sum of so many terms, written out."""
    with p.show("", ForAll(f, Eq(Sum(l, count, f(l)), sum(map(f, range(count)))))) as every:
        so_far = textbook("sum_empty")
        for n in range(count):
            longer = Eq(Sum(l, n + 1, f(l)), sum(map(f, range(n + 1))))
            so_far = p.have("", longer, so_far, p.use("", textbook("sum_step")(n=n)))
    return every


def contradiction(p: Proof, found: Fact, most: Any, count: int, degree: int, products: list[Any]) -> Fact:
    """Write out the constraints of `kernel-determinants` that the products use, and add the products up."""
    signs, shares, relations, positive = (found[n] for n in range(4))
    indices, unroll = [Rational(n) for n in range(count)], unrolled(p, count)
    columns = [sum(P(*sorted((l, j))) for l in indices if l != j) for j in indices]
    sums = [p.use("", unroll(Lambda(l, size(l, j)))) for j in indices]
    whole = p.use("", unroll(Lambda(j, Sum(l, count, size(l, j)))))
    total = Lt(0, sum(columns) / 2)
    facts: list[Fact] = [p.have("their total", total, positive, whole, *sums)]
    weights: Counter[Product] = Counter()
    for weight, product in products:
        for image in images(product, count):
            weights[image] += weight
    literals = {}
    for constraint in sorted({factor for product in weights for factor in product}):
        kind, *at = constraint
        if kind == "share":
            literals[constraint] = most.q * P(*sorted(at)) <= most.p * columns[at[1]]
            facts.append(p.have("", literals[constraint], shares(*at), sums[at[1]]))
        else:
            literals[constraint] = Le(0, P(*at)) if kind == "det" else plucker(*at)
            facts.append((signs if kind == "det" else relations)(*at))
    clash = _cancel(literals, total, weights, degree, 2 * count)
    return Fact(infer("logic", to_term(false), [fact.derivation for fact in (clash, *facts)]))


def _bound(count: int, bound: str, degree: int, products: list[Any]) -> Claim:
    most = Rational(bound)

    @theorem(
        f"atlas-corank-two-{count}",
        f"A lower bound for {count} features in {count - 2} neurons, for every k",
        given={"small": a <= most},
        shows=IMPOSSIBLE.xreplace({m: count, d: count - 2}),
    )
    def corank_two(p: Proof) -> None:
        """Products of the constraints, with weights from a linear program, add up to 0 < 0."""
        p.fix()
        values = {"m": count, "d": count - 2, "a": most}
        with p.show("suppose it is achievable", Implies(Achievable(count - 2, count, k, eps), false)):
            p.obtain("small entries", [A, B], reduction_achievable(**values))
            found = p.obtain("the determinants", [P], kernel_determinants(**values))
            p.qed(contradiction(p, found, most, count, degree, products))

    return corank_two


BOUNDS = {
    int(count): _bound(int(count), found["a"], found["degree"], found["products"])
    for count, found in json.loads(MULTIPLIERS.read_text()).items()
}


@example(of=BOUNDS[5], at={a: Rational(3, 10)})
def corank_two_example(p: Proof) -> None:
    p.qed()
