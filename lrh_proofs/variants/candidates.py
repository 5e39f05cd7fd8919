"""Values that may break a variant: stored ones, the atlas's matrices, and small ones of a few kinds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import islice, product
from random import Random

import sympy
from flint import fmpq, fmpq_mat

from ..algebra import Table
from ..algebra.claims import CLAIMS, Claim
from ..algebra.translate import to_term
from ..capacity import atlas
from ..catalogue.lookup import all_claims
from ..checker.errors import LrhError
from ..checker.evaluate import evaluate
from ..checker.terms import BINDERS, ONE, ZERO, Rational, Term, bound, make, number, replace, shift
from ..prover.formulas import is_plain
from ..prover.grounding import expanded
from ..prover.numeric import condition
from .edit import Variant

Values = dict[Term, Term]
NATURALS = [
    [0, 1, 1, 2, 2, 2],
    range(6),
    [*range(11), 17, 26, 37],
    [0, 1, 2, 3, 10, 100, 1000, 10**4, 10**6],
]  # by round
REALS = [Fraction(x) for x in (0, 1, 2, 3, 10, -1, -2)]
REALS += map(Fraction, ("1/2", "1/4", "1/3", "2/5", "9/20", "1/10", "3/4", "9/10", "-1/2", "-1/10", "1/100"))
DRAWS, POINTS = 3000, 40  # in one round: numbers drawn, and those kept
LARGEST = 6  # side of a matrix that is written out
IDENTITY = make("lam", make("lam", make("ind", make("eq", bound(1), bound(0))), data=("r", 0)), data=("j", 0))
KINDS: list[Callable[..., Rational]] = [  # of tables, by their entry at some indices
    lambda *at: int(len(set(at)) == 1),
    lambda *at: 0,
    lambda *at: 1,
    lambda *at: -int(len(set(at)) == 1),
    lambda *at: Fraction(int(len(set(at)) == 1), 10),
    lambda *at: int(at[-1] == 0),
]


@cache
def _load() -> None:
    all_claims()


def stored(claim: Claim) -> list[Claim]:
    """The examples and refutations, with those that stand nearest to the claim first."""
    _load()
    found = [c for c in CLAIMS.values() if c.at]
    return sorted(found, key=lambda c: (not c.id.startswith(claim.id), c.module != claim.module, c.id))


def candidates(variant: Variant) -> Iterator[Values]:
    """All meet the conditions that speak of numbers alone. Small ones come first."""
    numbers = [v for v in variant.variables if not v.sort]
    arrays = [v for v in variant.variables if v.sort]
    plain = [expanded(f) for f in variant.denial if is_plain(f) and f.free <= set(numbers)]
    tests = [condition(f) for f in plain if _is_elementary(f)]
    naturals = {f.args[0] for f in variant.denial if f.op == "nat"} & set(numbers)
    extents, random = _extents(expanded(variant.statement), ()), Random(0)

    def allowed(point: dict[Term, Rational]) -> bool:
        return all(test.holds(point) for test in tests)

    known = [{to_term(v): to_term(x) for v, x in c.at.items()} for c in stored(variant.claim)]
    known = [values for values in known if set(variant.variables) <= values.keys()]
    points = [
        (values, {v: values[v].value for v in numbers})
        for values in known
        if all(values[v].op == "num" for v in numbers)
    ]
    yield from ({v: values[v] for v in variant.variables} for values, point in points if allowed(point))
    for round, sizes in enumerate(NATURALS):
        pools: dict[Term, Sequence[Rational]] = {v: sizes if v in naturals else REALS for v in numbers}
        drawn = ({v: random.choice(pool) for v, pool in pools.items()} for _ in range(DRAWS))
        distinct = {tuple(point.values()): point for point in drawn if allowed(point)}
        for point in sorted(
            islice(distinct.values(), POINTS), key=lambda at: sum(map(at.__getitem__, naturals))
        ):
            fixed = {v: number(x) for v, x in point.items()}
            shapes = {v: [_size(extents.get((v, axis)), fixed) for axis in range(v.sort)] for v in arrays}
            yield from (fixed | chosen for chosen in _arrays(shapes, random))
        for (values, point), v in product(points if round == 1 else [], numbers):
            changed = (x for x in pools[v] if allowed(point | {v: x}))
            yield from ({u: values[u] for u in variant.variables} | {v: number(x)} for x in changed)


def witnesses(variables: Sequence[Term], formula: Term) -> Iterator[Values]:
    """For the ∃ variables of a formula that has no others."""
    extents = _extents(expanded(formula), ())
    shapes = {v: [_size(extents.get((v, axis)), {}) for axis in range(v.sort)] for v in variables if v.sort}
    numbers = [v for v in variables if not v.sort]
    for point in islice(product(REALS, repeat=len(numbers)), POINTS):
        fixed = {v: number(x) for v, x in zip(numbers, point, strict=True)}
        yield from (fixed | chosen for chosen in _arrays(shapes, Random(0)))


def _is_elementary(term: Term) -> bool:
    return term.op not in (*BINDERS, "app") and all(map(_is_elementary, term.args))


def _extents(term: Term, ranges: tuple[Term | None, ...]) -> dict[tuple[Term, int], Term]:
    """The range over which each axis of a vector or matrix is read. `ranges` are the enclosing binders'."""
    found: dict[tuple[Term, int], Term] = {}
    if term.op == "app" and term.args[1].op == "bound" and (limit := ranges[term.args[1].index]):
        head = term.args[0]
        while head.op == "app":
            head = head.args[0]
        found[head, head.sort - term.args[0].sort] = limit
    for n, a in enumerate(term.args):
        is_body = term.op in BINDERS and n == len(term.args) - 1
        found = _extents(a, (term.args[0] if n else None, *ranges) if is_body else ranges) | found
    return found


def _size(extent: Term | None, fixed: Values) -> int:
    try:
        return max(1, int(evaluate(replace(extent, fixed)))) if extent else 2
    except LrhError:
        return 2


def _table(shape: Sequence[int], entry: Callable[..., Rational]) -> Term:
    def rows(at: tuple[int, ...]) -> object:
        return (
            number(entry(*at)).value
            if len(at) == len(shape)
            else tuple(rows((*at, i)) for i in range(shape[len(at)]))
        )

    return make("table", data=rows(()))  # type: ignore[arg-type]


def _constant(sort: int, value: Term) -> Term:
    return make("lam", shift(_constant(sort - 1, value), 1), data=("r", 0)) if sort else value


def _unit(n: int, at: int) -> Rational:
    return int(at == n)


def _nearly_parallel(*at: int) -> Rational:
    return Fraction(at[0] == at[-1], 20) if at[-1] else 1


def _arrays(shapes: dict[Term, list[int]], random: Random) -> Iterator[Values]:
    pair = [v for v, shape in shapes.items() if v.sort == 2 and list(shapes.values()).count(shape) == 2][:2]
    zeros = {v: _constant(v.sort, ZERO) for v in shapes}
    if not shapes or max(map(max, shapes.values())) > LARGEST:
        yield zeros
        yield from [{v: _constant(v.sort, ONE) for v in shapes}] * bool(shapes)
        yield from [zeros | {v: IDENTITY for v in shapes if v.sort == 2}] * bool(shapes)
    else:
        vectors = [v for v in shapes if v.sort == 1]
        units = {v: _table(shapes[v], partial(_unit, n)) for n, v in enumerate(vectors)}
        for kind in KINDS:
            yield (chosen := {v: _table(shape, kind) for v, shape in shapes.items()})
            yield from [chosen | units] * bool(units)
        yield zeros  # which, unlike a table, is 0 at every real number
        entries = [Fraction(x, 2) for x in range(-2, 5)]
        for kind in [_nearly_parallel, *[lambda *_: random.choice(entries)] * 3]:
            yield (chosen := {v: _table(shape, kind) for v, shape in shapes.items()})
            yield from (chosen | {pair[1]: probes} for probes in (_duals(chosen[pair[0]]) if pair else []))
    if pair and (best := _from_atlas(*shapes[pair[0]])):
        yield zeros | dict(zip(pair, best, strict=True))


def _duals(vectors: Term) -> Iterator[Term]:
    """The probes that read these vectors exactly, if they are independent."""
    rows = fmpq_mat([[fmpq(x.p, x.q) for x in row] for row in sympy.Matrix(vectors.entries).tolist()])
    with suppress(ZeroDivisionError):
        probes = (rows * rows.transpose()).solve(rows)
        yield _table(
            (rows.nrows(), rows.ncols()), lambda j, r: Fraction(int(probes[j, r].p), int(probes[j, r].q))
        )


@cache
def _from_atlas(m: int, d: int) -> list[Term]:
    best = atlas.cell(m, d) if d < m else None
    return [to_term(Table(matrix.T)) for matrix in best.matrices()] if best else []
