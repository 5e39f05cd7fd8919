"""The search for a Positivstellensatz certificate: products of hypotheses and squares that cancel."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce, wraps
from itertools import combinations, combinations_with_replacement, islice, product

from ..checker.terms import ONE, ZERO, Term, make
from .clock import Clock, OutOfTime
from .cone import cancellation
from .derivation import Derivation
from .problem import Problem, problems, read
from .ring import (
    Packed,
    Relation,
    Rewriting,
    Ring,
    contradiction,
    multiply,
    plus,
    square,
    times,
)

Product = tuple[Relation, ...]
Refuter = Callable[[Sequence[Term], Clock], Derivation | None]
LONGEST = 30  # seconds of counted work on one case
MOST_PRODUCTS = 12_000
POSITIVE_ONE = Relation("lt", {0: 1}, ("given", make("lt", ZERO, ONE)))


def _remembered(refute: Refuter) -> Refuter:
    """Searches meet a case again. It is charged as before, so that no verdict depends on the memory."""

    @lru_cache(2**13)
    def once(literals: tuple[Term, ...]) -> tuple[Derivation | None, int]:
        clock = Clock(LONGEST)
        with suppress(OutOfTime):
            return refute(literals, clock), clock.spent
        return None, clock.spent

    @wraps(refute)
    def charged(literals: Sequence[Term], clock: Clock) -> Derivation | None:
        conflict, work = once(tuple(literals))
        clock.check(work)
        return conflict

    return charged


@_remembered
def refute_linear(literals: Sequence[Term], clock: Clock) -> Derivation | None:
    """Treats every monomial as an unknown of its own."""
    ring, relations = read(tuple(literals))
    false = combination([(r,) for r in relations], Rewriting(ring), clock)
    return contradiction(ring, false) if false else None


@_remembered
def refute_by_factors(literals: Sequence[Term], clock: Clock) -> Derivation | None:
    """Multiplies just the pairs that yield a monomial of the problem, for short and general conflicts."""
    ring, relations = read(tuple(literals))
    having: dict[int, list[Relation]] = {}
    for r in relations:
        for m in r.p:
            having.setdefault(m, []).append(r)
    pairs: dict[Product, None] = {}
    clock.check(len(having) * len(ring.units) // 2)
    for m, unit in product(having, ring.units.values()):
        if m != unit and ring.divides(unit, m):
            for a, b in ((unit, m - unit), (m - unit, unit)):
                for r in having.get(a, []):
                    if r.kind == "eq":
                        pairs[plus([({b: 1}, r)]),] = None
                    elif a == unit:
                        pairs.update(((r, s), None) for s in having.get(b, []) if s.kind != "eq")
    if not pairs:
        return None
    false = combination(
        [*((r,) for r in relations), *islice(pairs, MOST_PRODUCTS // 20)], Rewriting(ring), clock
    )
    return contradiction(ring, false) if false else None


def refute_nonlinear(
    literals: Sequence[Term], hints: Sequence[Term], clock: Clock, degrees: Sequence[int]
) -> Derivation | None:
    for degree, problem in product(degrees, problems(literals, hints)):
        if false := combination(_products(problem, degree), problem.rewriting, clock, squares=True):
            return contradiction(problem.ring, false)
    return None


def _products(problem: Problem, degree: int) -> list[Product]:
    """Products of up to `degree` factors, where a square counts as two and a hint as one."""
    hinted = [square(hint) for hint in problem.hints if hint]
    factors = problem.inequalities + hinted
    squares = [square({u: 1}) for u in problem.units]
    if len(problem.units) <= 8:
        squares += [
            square({u: 1, v: sign}) for u, v in combinations([0, *problem.units], 2) for sign in (1, -1)
        ]
    multipliers = [
        {sum(us): 1} for n in range(min(degree, 3)) for us in combinations_with_replacement(problem.units, n)
    ]

    def generate() -> Iterator[Product]:
        yield from ((plus([(dict(m), e)]),) for e in problem.equations for m in multipliers)
        for n in range(1, degree + 1):
            yield from combinations_with_replacement(factors, n)
            if n > 2:
                yield from ((s, *fs) for fs in combinations_with_replacement(factors, n - 2) for s in squares)

    return list(islice(generate(), MOST_PRODUCTS))


def combination(
    products: list[Product], rewriting: Rewriting, clock: Clock, squares: bool = False
) -> Relation | None:
    """A false relation that is a nonnegative combination of the products, after rewriting."""
    expanded: dict[Product, Packed] = {(): {0: 1}}

    def expand(factors: Product) -> Packed:
        if factors not in expanded:
            p, q = expand(factors[:-1]), factors[-1].p
            clock.check(10 + len(p) * len(q) // 2)
            expanded[factors] = multiply(p, q)
        return expanded[factors]

    options = [(1, factors) for factors in [(POSITIVE_ONE,), *products]]
    columns = [rewriting.remainder(expand(factors)) for _, factors in options]
    if squares:
        extra = _squares(rewriting.ring, sorted({m for column in columns for m in column}))
        options += [(1, (s,)) for s in extra]
        columns += [rewriting.remainder(s.p) for s in extra]
    for j, (_, factors) in enumerate(list(options)):
        if factors[0].kind == "eq":
            options.append((-1, factors))
            columns.append({m: -c for m, c in columns[j].items()})
    strict = [all(r.kind == "lt" for r in factors) for _, factors in options]
    if not (weights := cancellation(columns, strict, clock)):
        return None
    return rewriting.reduce(
        plus([({0: options[j][0] * w}, reduce(times, options[j][1])) for j, w in weights.items()])
    )


def _squares(ring: Ring, monomials: list[int]) -> list[Relation]:
    """The squares of monomials and binomials that bring in no monomial but these."""
    present, roots = set(monomials), [m // 2 for m in monomials if ring.is_square(m)]
    pairs = islice(((a, b) for a, b in combinations(roots, 2) if a + b in present), MOST_PRODUCTS // 4)
    return [
        *(square({a: 1}) for a in roots if a),
        *(square({a: 1, b: sign}) for a, b in pairs for sign in (1, -1)),
    ]
