"""The search with a sum of squares as the multiplier of each product of hypotheses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import combinations_with_replacement, islice

from ..checker.normal import negation
from ..checker.terms import Term
from .arithmetic import POSITIVE_ONE, Product, combination
from .clock import Clock
from .cone import cancellation
from .derivation import Derivation
from .gram import Block, useful_squares
from .problem import Problem, opposite, problems
from .ring import Packed, Relation, contradiction, exponent, multiply, plus, square

MOST_PRODUCTS = 400
WIDEST_BLOCK = 40  # monomials
MOST_ENTRIES = 5000  # of all the Gram matrices together


def refute_by_squares(literals: Sequence[Term], clock: Clock, degrees: Sequence[int]) -> Derivation | None:
    """If that fails for the case itself, it may rule out the part where its inequalities are strict."""
    loose = {f: negation(opposite(f)) for f in literals if f.op == "le" and opposite(f) not in literals}
    cases = [literals, list(dict.fromkeys(loose.get(f, f) for f in literals))][: 1 + bool(loose)]
    searches = [Multipliers(problems(case)[0], clock) for case in cases]
    for degree in degrees:
        for search in searches:
            problem = search.problem
            if found := useful_squares(search.blocks(degree), problem.rewriting, clock):
                products = [b.factors if p == {0: 1} else (*b.factors, square(p)) for b, p in found]
                if false := combination(list(dict.fromkeys(products)), problem.rewriting, clock):
                    return contradiction(problem.ring, false)
    return None


class Multipliers:
    def __init__(self, problem: Problem, clock: Clock) -> None:
        self.problem, self.clock = problem, clock
        self.degree = cache(lambda m: sum(exponent(m, u) for u in problem.ring.units.values()))
        self.generators = _independent(problem, problem.inequalities, clock)
        self.positive = [r for r in self.generators if r.kind == "lt"]
        if any(r.kind != "lt" for r in self.generators):
            self.positive = [r for r in problem.inequalities if r.kind == "lt"]
        relations = [*self.generators, *problem.equations]
        self.homogeneous = all(len(set(map(self.degree, r.p))) == 1 for r in relations)
        self.parities: list[int] = []  # a basis, modulo 2, of the exponents that occur
        for m in (m for r in relations for m in r.p):
            self.parities += filter(None, [self.parity(m)])

    def parity(self, monomial: int) -> int:
        """Monomials that differ in this change sign differently under a symmetry, and need not be mixed."""
        return reduce(lambda v, b: min(v, v ^ b), self.parities, monomial & self.problem.ring.ones)

    def products(self, factors: list[Relation], room: int, repeats: bool) -> Iterator[tuple[Product, int]]:
        """Each product of at most that degree, with the degree that it leaves."""
        level: list[tuple[Product, int, int]] = [((), room, 0)]
        while level:
            yield from ((chosen or (POSITIVE_ONE,), left) for chosen, left, _ in level)
            level = [
                ((*chosen, factors[i]), left - degree, i + (not repeats))
                for chosen, left, start in level
                for i in range(start, len(factors))
                if 0 < (degree := max(map(self.degree, factors[i].p), default=0)) <= left
            ]

    def monomials(self, degree: int, left: int) -> Iterator[int]:
        """Those whose `degree`-th power fits in the degree that is left, and that no equation rewrites."""
        for n in range(left // degree + 1):
            if degree * n == left or not self.homogeneous:
                for m in map(sum, combinations_with_replacement(self.problem.units, n)):
                    if self.problem.rewriting.remainder({m: 1}) == {m: 1}:
                        yield m

    def blocks(self, degree: int) -> list[Block]:
        """None at all if they would be too large."""

        def block(factors: Product, monomials: list[int], strict: bool = False) -> Block:
            return Block(
                factors, reduce(multiply, (r.p for r in factors)), [{m: 1} for m in monomials], strict
            )

        blocks = [
            block(factors, [0], strict=True)
            for factors, left in islice(self.products(self.positive, degree, True), MOST_PRODUCTS)
            if left == 0 or not self.homogeneous
        ]
        for factors, left in islice(self.products(self.generators, degree, False), MOST_PRODUCTS):
            classes: dict[int, list[int]] = {}
            for m in islice(self.monomials(2, left), 10 * WIDEST_BLOCK):
                classes.setdefault(self.parity(m), []).append(m)
            blocks += [block(factors, monomials) for monomials in classes.values()]
        if sum(len(b.basis) ** 2 for b in blocks) > 12 * MOST_ENTRIES:
            return []
        for e in self.problem.equations[1:]:  # rewriting alone may miss what several equations imply
            for m in islice(self.monomials(1, degree - max(map(self.degree, e.p))), MOST_PRODUCTS):
                if self.problem.rewriting.remainder(multiply({m: 1}, e.p)):
                    blocks += [block((plus([({m: sign}, e)]),), [0]) for sign in (1, -1)]
        blocks = self.pruned(blocks)
        sizes = [len(b.basis) for b in blocks]
        fits = max(sizes, default=0) <= WIDEST_BLOCK and sum(n * (n + 1) // 2 for n in sizes) <= MOST_ENTRIES
        return blocks if fits else []

    def pruned(self, blocks: list[Block]) -> list[Block]:
        """Without the monomials whose squares nothing could cancel."""
        entries = [b.entries(self.problem.rewriting) for b in blocks]
        while True:
            self.clock.check(sum(2 + 2 * len(p) for block in entries for p in block.values()))
            signs = {
                (m, sign)
                for block in entries
                for (i, j), p in block.items()
                for m, c in p.items()
                for sign in ([c > 0] if i == j else [True, False])
            }
            idle = [
                {
                    i
                    for (i, j), p in block.items()
                    if i == j and any((m, c < 0) not in signs for m, c in p.items())
                }
                for block in entries
            ]
            if not any(idle):
                break
            entries = [
                {at: p for at, p in block.items() if gone.isdisjoint(at)}
                for block, gone in zip(entries, idle, strict=True)
            ]
        kept = (
            replace(b, basis=[b.basis[i] for i, j in block if i == j])
            for b, block in zip(blocks, entries, strict=True)
        )
        return [b for b in kept if b.basis]


def _independent(problem: Problem, inequalities: list[Relation], clock: Clock) -> list[Relation]:
    """Without those that plainly follow from the others, such as a + b ≥ 0 from a ≥ 0 and b ≥ 0."""
    signed = sum(u for u in problem.units if any(r.p == {u: 1} for r in inequalities))
    kept = list(inequalities)
    for r in reversed(inequalities):
        plain: list[Packed] = [{m: 1} for m in r.p if not m & problem.ring.ones & ~signed]
        others = [s.p for s in kept if s is not r] + [p for p in plain if not (p == r.p and signed & max(p))]
        if cancellation([{m: -c for m, c in r.p.items()}, *others], [True] + [False] * len(others), clock):
            kept.remove(r)
    return kept
