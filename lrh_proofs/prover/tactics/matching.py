"""Finds the values at which a pattern is a given term, up to the order of sums and products."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from ...checker.normal import normal
from ...checker.terms import DEFINITIONS, Term, bind, instantiate, make, number, replace, variable
from ..formulas import RELATIONS, ascending, is_closed, joined, negated, operands, scaled, tidied

Values = dict[Term, Term]
SYMMETRIC = ("eq", "iff", "max", "min", "dot", "cos")  # in their first two arguments


def same(a: Term, b: Term) -> bool:
    if a.sort > 0 and a is not b and a.sort == b.sort:
        index = variable(f"same{a.sort}_")
        return same(make("app", a, index), make("app", b, index))
    return a is b or (a.sort == b.sort and normal(a) is normal(b))


def match(pattern: Term, target: Term, holes: frozenset[Term], found: Values) -> Iterator[Values]:
    """Each way to extend `found`. It is a guess: the kernel checks the instance that it leads to."""
    if pattern.sort != target.sort:
        return
    pattern = replace(pattern, {v: found[v] for v in pattern.free if v in found and v in holes})
    # A value may mention a letter that is also a hole, so callers keep holes apart from all other variables.
    if holes.isdisjoint(pattern.free):
        if same(pattern, target):
            yield found
    elif (indices := _flexible(pattern, holes)) is not None:
        if value := _function_of(indices, target):
            yield found | {_head(pattern): value}
    elif pattern.op in ("add", "mul"):
        yield from _operands(
            pattern.op, operands(pattern, pattern.op), operands(target, pattern.op), holes, found
        )
    else:
        pattern, target = _aligned(ascending(pattern), ascending(target))
        if pattern.op == target.op and len(pattern.args) == len(target.args):
            yield from match_all(pattern.args, target.args, holes, found)
            if pattern.op in SYMMETRIC:
                yield from match_all(pattern.args, (*target.args[1::-1], *target.args[2:]), holes, found)


def match_all(
    patterns: Sequence[Term], targets: Sequence[Term], holes: frozenset[Term], found: Values
) -> Iterator[Values]:
    pairs = sorted(zip(patterns, targets, strict=True), key=lambda pair: _is_vague(pair[0], holes))
    if not pairs:
        yield found
        return
    rest = [[pair[side] for pair in pairs[1:]] for side in (0, 1)]
    for more in match(*pairs[0], holes, found):
        yield from match_all(rest[0], rest[1], holes, more)


def match_sides(pattern: Term, goal: Term, holes: frozenset[Term], found: Values) -> Iterator[Values]:
    """As `match`, but any relation may stand for another: < serves for ≤, and = for either."""
    if pattern.op in RELATIONS and goal.op in RELATIONS:
        pattern, goal = ascending(pattern), ascending(goal)
        for sides in [goal.args, goal.args[::-1]][: 1 + ("eq" in (pattern.op, goal.op))]:
            yield from match_all(pattern.args, sides, holes, found)
    else:
        yield from match(pattern, goal, holes, found)


def _aligned(pattern: Term, target: Term) -> tuple[Term, Term]:
    """An inner product is also a sum, and a vector is the list of its entries."""
    if pattern.op == "sum" and target.op in DEFINITIONS:
        return pattern, instantiate(DEFINITIONS[target.op], *target.args)
    if pattern.op == "dot" and target.op == "sum":
        return instantiate(DEFINITIONS["dot"], *pattern.args), target
    return pattern, target


def _is_vague(pattern: Term, holes: frozenset[Term]) -> bool:
    """Arithmetic can be matched in many ways, so it waits until other parts have fixed its variables."""
    return pattern.op in ("add", "mul", "lam") and not holes.isdisjoint(pattern.free)


def _head(term: Term) -> Term:
    return _head(term.args[0]) if term.op == "app" else term


def _flexible(pattern: Term, holes: frozenset[Term]) -> list[Term] | None:
    """If the pattern is a hole at distinct bound variables, such as f(i) under Σ, those variables."""
    indices: list[Term] = []
    while pattern.op == "app":
        pattern, indices = pattern.args[0], [pattern.args[1], *indices]
    is_plain = all(i.op == "bound" for i in indices) and len(set(indices)) == len(indices)
    return indices if pattern in holes and is_plain else None


def _function_of(indices: list[Term], value: Term) -> Term | None:
    names = [variable(f"index{n}_") for n in range(len(indices))]
    value = replace(value, dict(zip(indices, names, strict=True)))
    if not is_closed(value):
        return None
    for name, letter in reversed(list(zip(names, "ijlr"[-len(names) - 2 :], strict=False))):
        if value.op == "app" and value.args[1] is name and name not in value.args[0].free:
            value = value.args[0]
        else:
            value = make("lam", *bind("lam", name, value).args, data=(letter, 0))
    return value


def _operands(
    op: str, patterns: list[Term], targets: list[Term], holes: frozenset[Term], found: Values
) -> Iterator[Values]:
    patterns = [replace(p, {v: found[v] for v in p.free if v in found}) for p in patterns]
    patterns = [part for p in patterns for part in operands(p, op)]
    first, *rest = sorted(
        patterns, key=lambda p: (not holes.isdisjoint(p.free), _flexible(p, holes) is not None)
    )
    if not rest:
        yield from match(first, tidied(joined(op, targets)), holes, found)
        return
    is_known = holes.isdisjoint(first.free)
    for n, target in enumerate(targets):
        others = targets[:n] + targets[n + 1 :]
        for more in match(first, target, holes, found) if others or is_known else []:
            yield from _operands(op, rest, others, holes, more)
            if is_known:
                return
    if is_known and op == "add" and (first.op == "num" or len(rest) == 1):
        yield from _operands(op, rest, [*targets, negated(first)], holes, found)
    elif is_known and op == "mul" and first.op == "num" and first.value:
        coefficient, factors = scaled(joined(op, targets))
        quotient = Fraction(coefficient) / first.value
        if quotient > 0 or (len(rest) == 1 and rest[0] in holes):
            yield from _operands(op, rest, [number(quotient)] * (quotient != 1) + factors, holes, found)


@lru_cache(2**12)
def triggers(pattern: Term) -> tuple[Term, ...]:
    """The subterms by which a formula is recognised: ⟨u, v⟩, ln x, f(i), but not mere arithmetic."""
    inner = tuple(dict.fromkeys(t for a in pattern.args for t in triggers(a)))
    if pattern.sort != 0 or not pattern.args or pattern.op in ("add", "mul", "inv"):
        return inner
    is_weak = pattern.op in ("abs", "max", "min", "ind", "sqrt", "floor", "ceil")
    if pattern.op == "pow" and pattern.args[1].op == "num":
        return inner
    return inner if (is_weak and inner) or not is_closed(pattern) else (pattern,)


def fitting(pattern: Term, holes: frozenset[Term], term: Term) -> Values | None:
    """Values for all the holes at which the pattern is this term, which may stand under binders."""
    loose = {v: variable(f"loose{v.index}_", v.sort) for v in term.free if v.op == "bound"}
    target, back = replace(term, loose), {name: v for v, name in loose.items()}
    for found in match(pattern, target, holes, {}):
        if holes <= found.keys() and same(replace(pattern, found), target):
            return {hole: replace(value, back) for hole, value in found.items()}
    return None
