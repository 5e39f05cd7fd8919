"""Compares two terms of the same shape part by part, since +, ·, 1/x, √, powers, exp and ln are monotone."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ...checker.normal import constant, normal, polynomial
from ...checker.terms import ONE, ZERO, Term, make, number
from ..derivation import Derivation
from ..formulas import joined, operands, scaled
from .context import Context, below, given, restated
from .rules import rule
from .signs import natural, positive, sign

MOST_PAIRS = 16  # of summands


def ordered(c: Context, a: Term, b: Term, strict: bool, search: bool = False) -> Derivation | None:
    """a < b, or a ≤ b. With `search`, the solver tries the parts that cannot be taken further apart."""
    goal = below(a, b, strict)
    if (found := c.linear(goal)) or not c.is_first_try(f"order {search}", goal):
        return found
    for evidence in _ways(c, a, b, strict, search):
        if evidence and all(evidence) and (found := c.linear(goal, *filter(None, evidence))):
            return c.keep(found)
    return None


def _part(c: Context, a: Term, b: Term, strict: bool, search: bool) -> Derivation | None:
    return ordered(c, a, b, strict, search) or (c.search(below(a, b, strict)) if search else None)


def _strongest(c: Context, a: Term, b: Term, strict: bool, search: bool) -> Derivation | None:
    weak = _part(c, a, b, False, search)
    return (weak and strict and _part(c, a, b, True, search)) or weak


def _ways(c: Context, a: Term, b: Term, strict: bool, search: bool) -> Iterator[list[Derivation | None]]:
    """Lists of inequalities, any one of which may add up to the goal."""
    if a is ZERO or b is ZERO:
        yield [s.proof if (s := sign(c, b if a is ZERO else a, search)) else None]
    elif "add" in (a.op, b.op) and (a.op == b.op or _share_a_summand(a, b)):
        yield list(_sums(c, a, b, strict, search))
    elif {a.op, b.op} & {"mul", "inv"}:
        yield from _products(c, a, b, strict, search)
    elif a.op == b.op or ONE in (a, b):
        yield from _functions(c, a, b, strict, search)
    if a.op == "min" or b.op == "max":
        for low, high in ((x, b) for x in a.args) if a.op == "min" else ((a, y) for y in b.args):
            whole = rule(
                "min(x, y) <= x and min(x, y) <= y" if a.op == "min" else "max(x, y) >= x and max(x, y) >= y",
                **dict(zip("xy", (a if a.op == "min" else b).args, strict=True)),
            )
            yield [ordered(c, low, high, strict, search), whole]


def _share_a_summand(a: Term, b: Term) -> bool:
    return not {normal(t) for t in operands(a, "add")}.isdisjoint(map(normal, operands(b, "add")))


def _sums(c: Context, a: Term, b: Term, strict: bool, search: bool) -> Iterator[Derivation]:
    left, right = ({normal(t): t for t in operands(side, "add")} for side in (a, b))
    lows, highs = (
        [t for key, t in one.items() if key not in other] for one, other in ((left, right), (right, left))
    )
    if len(lows) == len(highs) == 1:
        yield from filter(None, [_part(c, lows[0], highs[0], strict, search)])
        return
    yield from (s.proof for t in lows + highs if t.op != "num" and (s := sign(c, t)))
    pairs = [(scaled(low), scaled(high)) for low, high in product(lows, highs)]
    for (p, xs), (q, ys) in pairs[:MOST_PAIRS]:
        if xs and ys and p * q > 0:
            x, y = (joined("mul", xs), joined("mul", ys))[:: 1 if p > 0 else -1]
            yield from filter(None, [_strongest(c, x, y, strict, False)])


def _factors(term: Term) -> list[Term]:
    """With small powers written out, so that x² shares a factor with x·y."""
    found = []
    for factor in scaled(term)[1]:
        n = constant(polynomial(factor.args[1])) if factor.op == "pow" else None
        found += (
            _factors(factor.args[0]) * int(n) if n in (2, 3, 4) and factor.args[0].op != "mul" else [factor]
        )
    return found


def _products(c: Context, a: Term, b: Term, strict: bool, search: bool) -> Iterator[list[Derivation | None]]:
    (p, _), (q, _), xs, ys = scaled(a), scaled(b), _factors(a), _factors(b)
    if p < 0 and q < 0:
        x, y = (joined("mul", [number(-n)] * (n != -1) + fs) for n, fs in ((q, ys), (p, xs)))
        yield [ordered(c, x, y, strict, search)]
        return
    if p <= 0 or q <= 0:
        yield [s.proof if (s := sign(c, side)) else None for side in (a, b)]
        return
    if p != q:
        xs, ys = [number(p)] * (p != 1) + xs, [number(q)] * (q != 1) + ys
    elif p != 1:
        yield [_part(c, joined("mul", xs), joined("mul", ys), strict, search)]
        return
    shared = Counter(map(normal, xs)) & Counter(map(normal, ys))
    if shared:
        (common, xs), (_, ys) = _split(xs, shared.copy()), _split(ys, shared)
        yield [_scale(c, joined("mul", common), joined("mul", xs), joined("mul", ys), strict, search)]
        return
    (tops, overs), (highs, unders) = (
        ([f for f in fs if f.op != "inv"], [f for f in fs if f.op == "inv"]) for fs in (xs, ys)
    )
    if not tops and not highs:
        yield [_reciprocals(c, overs, unders, strict, search)]
    elif overs or unders:
        yield [_multiply(c, (tops, highs), (overs, unders), strict, search)]
    elif xs and ys and len(xs) + len(ys) > 2:
        firsts = [(0, n) for n in range(len(ys))] + [(n, 0) for n in range(1, len(xs) * (len(ys) == 1))]
        for i, j in firsts:
            rests = xs[:i] + xs[i + 1 :], ys[:j] + ys[j + 1 :]
            yield [_multiply(c, ([xs[i]], [ys[j]]), rests, strict, False)]


def _split(factors: list[Term], wanted: Counter[Term]) -> tuple[list[Term], list[Term]]:
    taken, left = list[Term](), list[Term]()
    for factor in factors:
        (taken if wanted[normal(factor)] > 0 else left).append(factor)
        wanted[normal(factor)] -= 1
    return taken, left


def _scale(c: Context, factor: Term, x: Term, y: Term, strict: bool, search: bool) -> Derivation | None:
    s = sign(c, factor, search)
    if not s or (strict and not s.strict):
        return None
    less = "<" if strict else "<="
    order = f"x {less} y" if s.direction > 0 else f"y {less} x"
    law = rule(f"{s.of('c')} and {order} => c*x {less} c*y", c=factor, x=x, y=y)
    low, high = (x, y)[:: s.direction]
    return given(law, s.proof, _part(c, low, high, strict, search))


Pair = tuple[list[Term], list[Term]]  # factors of the smaller side, and of the larger


def _multiply(c: Context, first: Pair, second: Pair, strict: bool, search: bool) -> Derivation | None:
    """x·a ≤ y·b from x ≤ y and a ≤ b, by way of y·a or of x·b."""
    x, y, a, b = (joined("mul", factors) for factors in (*first, *second))
    if not (left := _strongest(c, x, y, strict, search)) or not (
        right := _strongest(c, a, b, strict, search)
    ):
        return None
    goal = below(make("mul", x, a), make("mul", y, b), strict)
    for on_left, on_right in ((a, y), (b, x)):
        links = [
            _scale(c, factor, *pair, sharp, search)
            for factor, pair, known in ((on_left, (x, y), left), (on_right, (a, b), right))
            for sharp in (False, True)[: 1 + (known.formula.op == "lt")]
        ]
        if found := c.linear(goal, *filter(None, links)):
            return found
    return None


def _reciprocals(c: Context, xs: list[Term], ys: list[Term], strict: bool, search: bool) -> Derivation | None:
    (x, cancels_x), (y, cancels_y) = _denominator(c, xs, search), _denominator(c, ys, search)
    if not cancels_x or not cancels_y:
        return None
    less = "<" if strict else "<="
    text = f"a*x == 1 and b*y == 1 and y > 0 and y {less} x => a {less} b"
    law = rule(text, a=joined("mul", xs), b=joined("mul", ys), x=x, y=y)
    return given(law, cancels_x, cancels_y, positive(c, y, search=search), _part(c, y, x, strict, search))


def _denominator(c: Context, inverses: list[Term], search: bool) -> tuple[Term, Derivation | None]:
    """For a product of 1/x's: the product of the x's, and that the two multiply to 1."""
    if not inverses:
        return ONE, c.recall(make("eq", ONE, ONE))
    (x,), others = inverses[0].args, joined("mul", inverses[1:])
    first = given(rule("x > 0 => inv(x)*x == 1", x=x), positive(c, x, search=search))
    if not inverses[1:]:
        return x, first
    y, rest = _denominator(c, inverses[1:], search)
    law = rule("a*x == 1 and b*y == 1 => a*b*(x*y) == 1", a=inverses[0], x=x, b=others, y=y)
    return make("mul", x, y), given(law, first, rest)


def _functions(c: Context, a: Term, b: Term, strict: bool, search: bool) -> Iterator[list[Derivation | None]]:
    less, op = "<" if strict else "<=", a.op if b is ONE else b.op
    if op not in ("sqrt", "ln", "exp", "pow", "floor") or (a.op != b.op and op not in ("sqrt", "exp", "pow")):
        return
    unit = ZERO if op == "exp" else ONE  # where the function is 1
    x, y = (unit if side is ONE else side.args[0] for side in (a, b))
    if op == "pow":
        yield from _powers(c, x, y, [side.args[1] for side in (a, b) if side is not ONE], strict, search)
        return
    if not (order := _part(c, x, y, strict, search)):
        return
    goal = below(make(op, x), make(op, y), strict)
    if op == "sqrt":
        law = rule(f"x >= 0 and x {less} y => sqrt(x) {less} sqrt(y)", x=x, y=y)
        yield [given(law, positive(c, x, False, search), order), rule("sqrt(1) == 1")]
    elif op == "ln":
        yield [restated(goal, c.law("log-monotone", x=x, y=y), positive(c, x, True, search), order)]
    elif op == "exp":
        yield [restated(goal, c.law("exp-monotone", x=x, y=y), order), c.law("exp-positive")]
    elif not strict:
        yield [
            given(rule("x >= 0 and x <= y => floor(x) <= floor(y)", x=x, y=y), positive(c, x, False), order)
        ]


def _powers(
    c: Context, x: Term, y: Term, exponents: list[Term], strict: bool, search: bool
) -> Iterator[list[Derivation | None]]:
    n = exponents[0]
    if normal(n) is not normal(exponents[-1]) or not (size := natural(c, n)):
        return
    less, value = "<" if strict else "<=", constant(polynomial(n))
    if value == 2:
        if base := positive(c, x, False, False):
            yield [
                given(
                    rule(f"x >= 0 and x {less} y => x*x {less} y*y", x=x, y=y),
                    base,
                    _part(c, x, y, strict, search),
                )
            ]
        else:
            small = _part(c, make("abs", x), y, strict, search)
            yield [given(rule(f"abs(x) {less} y => x*x {less} y*y", x=x, y=y), small)]
    elif order := _part(c, x, y, strict, search):
        law = c.law("power-strict" if strict else "power-monotone", x=x, y=y, n=n)
        some = [c.linear(below(ONE, n, False))] * strict
        ones = [given(c.law("power-of-one", n=n), size)] * (ONE in (x, y) and value is None)
        yield [given(law, size, positive(c, x, False, search), order, *some), *ones]
