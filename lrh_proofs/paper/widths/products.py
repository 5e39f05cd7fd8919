"""Products of the constraints on m ordered plane vectors, and the symmetries that act on them.

A constraint is ("det", i, j) for pᵢⱼ ≥ 0, ("share", i, j) for pᵢⱼ ≤ a·Σₗ pₗⱼ, or ("plucker", i, j, k, l) for
pᵢₖpⱼₗ = pᵢⱼpₖₗ + pᵢₗpⱼₖ. Turning or reflecting the cycle of indices takes each to another of its kind.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby, permutations
from pathlib import Path
from typing import Any

from ...algebra.prelude import *
from ...checker.kernel import Line
from ...checker.terms import ONE, make, number
from ...prover.derivation import by_logic, infer
from ...prover.formulas import ascending, conditions

Constraint = tuple[Any, ...]
Product = tuple[Constraint, ...]
Weighted = Sequence[tuple[int, Product]]
# By m: the bound a, the degree, and weighted products whose images cancel that power of Σ pᵢⱼ.
MULTIPLIERS = Path(__file__).with_name("multipliers.json")


def constraints(m: int) -> list[Constraint]:
    return [
        *(("det", *pair) for pair in combinations(range(m), 2)),
        *(("share", *pair) for pair in permutations(range(m), 2)),
        *(("plucker", *four) for four in combinations(range(m), 4)),
    ]


def images(product: Sequence[Sequence[Any]], m: int) -> Iterator[Product]:
    """The product under each of the 2m symmetries, with its factors sorted."""
    for direction in (1, -1):
        for turn in range(m):
            moved = [(kind, [(direction * i + turn) % m for i in indices]) for kind, *indices in product]
            yield tuple(sorted((kind, *(at if kind == "share" else sorted(at))) for kind, at in moved))


def symmetrised(products: Weighted, m: int) -> dict[Product, int]:
    """The weight of each product, once every symmetry has been applied."""
    weights: Counter[Product] = Counter()
    for weight, product in products:
        for image in images(product, m):
            weights[image] += weight
    return {product: weight for product, weight in weights.items() if weight}


def cancelled(
    facts: dict[Constraint, Fact], weights: dict[Product, int], m: int, degree: int, a: Fraction
) -> Fact:
    """The total is not positive, since the weighted products and 2m powers of its half add up to 0.

    Beside the constraints, `facts` has ("total",) for the sign that is refuted, and ("columns",) and each
    ("column", j) for the equations that write the sums out. It is all one `arithmetic` step, in which
    products with the same first factor share one multiplication, as in Horner's rule.
    """
    literals = {c: ascending(conditions(fact.derivation.formula)[1]) for c, fact in facts.items()}
    position = {constraint: n for n, constraint in enumerate(literals)}
    lines: list[Line] = []

    def line(parts: Line) -> int:
        lines.append(parts)
        return len(literals) + len(lines) - 1

    def add(terms: list[tuple[Product, int]]) -> int:
        summands = [(number(weight), position[p[0]]) for p, weight in terms if len(p) == 1]
        for first, group in groupby((term for term in terms if len(term[0]) > 1), lambda term: term[0][0]):
            rest = add([(p[1:], weight) for p, weight in group])
            summands.append((ONE, line(("times", position[first], rest))))
        return line(("plus", summands))

    for share in (c for c in literals if c[0] == "share"):  # written out, and with whole coefficients
        column = position["column", share[2]]
        position[share] = line(
            ("plus", [(number(a.denominator), position[share]), (number(a.numerator), column)])
        )
    sums = [c for c in literals if c[0] in ("total", "columns", "column")]
    power = half = line(("plus", [(number(Fraction(1, 2)), position[c]) for c in sums]))
    for _ in range(degree - 1):
        power = line(("times", power, half))
    line(("plus", [(number(2 * m), power), (ONE, add(sorted(weights.items())))]))
    clash = infer("arithmetic", list(literals.values()), lines)
    rest = (fact.derivation for c, fact in facts.items() if c != ("total",))
    return Fact(by_logic(make("not", literals["total",]), clash, *rest))
