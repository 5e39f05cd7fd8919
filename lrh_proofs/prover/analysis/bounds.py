"""Bounds on one atom of a goal: from the library's lemmas on exp and ln, and from the hypotheses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial, reduce
from typing import NamedTuple

import numpy as np

from ...checker.normal import normal
from ...checker.terms import ONE, ZERO, Term, make, number, replace, variable
from ..derivation import Derivation, by_logic, substitute
from ..enclosure import compared
from ..formulas import ascending, conditions, conjuncts
from ..theories import general, lemma
from .case import Case, Found, Prover, each
from .cloud import Mask, Rough
from .polynomials import atoms, coefficients, div, divided, mul, solved, sub, times

X, A, B = map(variable, "xab")
LEMMAS = {"exp": ("exp-near", "exp-below-chord"), "ln": ("log-near", "log-above-chord")}


class Law(NamedTuple):
    """One part of a lemma: under some conditions, exp(x) or ln(x) lies on one side of a term."""

    side: int  # 1 for a lower bound
    value: Term
    conditions: list[Term]
    known: Derivation


@cache
def _laws(id: str, op: str) -> list[Law]:
    shared, parts = conditions(general(id).formula)
    laws = []
    for part in conjuncts(parts):
        own, relation = conditions(part)
        low, high = ascending(relation).args
        needs = [ascending(c) for h in (*shared, *own) for c in conjuncts(h)]
        known = by_logic(make("implies", make("and", *needs), relation), general(id))
        laws.append(Law(1, low, needs, known) if high is make(op, X) else Law(-1, high, needs, known))
    return laws


@dataclass(frozen=True)
class Bound:
    side: int
    value: Callable[[], Term]
    rough: Rough
    applies: Mask
    proof: Callable[[Prover, Case, int], Found] | None = None  # without one, it follows from a hypothesis


def _instance(case: Case, law: Law, *arguments: Term) -> Bound:
    return case.remembered(
        (law.known, arguments), partial(_evaluated, case, law, dict(zip((X, A, B), arguments, strict=False)))
    )


def _evaluated(case: Case, law: Law, values: dict[Term, Term]) -> Bound:
    cloud = case.cloud.at({v: case.cloud(t) for v, t in values.items()})
    gaps = [cloud(sub(*c.args[::-1])) for c in law.conditions]
    masks = (
        ~g.is_negative & ((g.value != 0) | (c.op == "le")) for g, c in zip(gaps, law.conditions, strict=True)
    )

    def proof(prover: Prover, case: Case, depth: int) -> Found:
        needs = [replace(c, values) for c in law.conditions]
        shown = each(*(partial(prover.prove, case, c, depth) for c in needs))
        known = substitute(law.known, values)
        return by_logic(known.formula.args[1], known, *shown) if shown is not None else None

    applies = reduce(np.logical_and, masks, np.full(cloud.size, True))
    return Bound(law.side, lambda: replace(law.value, values), cloud(law.value), applies, proof)


def simple_near(x: float, within: float) -> Fraction:
    """A fraction with a small denominator."""
    return next(
        f for n in range(20) if abs((f := Fraction(x).limit_denominator(2 * 3**n)) - x) <= within or n == 19
    )


def limits(case: Case, term: Term) -> tuple[Fraction | None, Fraction | None]:
    """Simple numbers between which the term seems to stay."""
    values = case.cloud(term).value
    values = values[np.isfinite(values)]
    ends: list[Fraction | None] = []
    for sign in (-1, 1):
        most = float((sign * values).max()) if len(values) else np.inf
        near = simple_near(most, 2e-4) if abs(most) < 1e4 else None
        if near is not None and (near < most - 1e-12 or near.denominator > 100):
            near = simple_near(most + 0.02, 0.02)
        ends.append(None if near is None else sign * near)
    return ends[0], ends[1]


def by_lemmas(case: Case, term: Term, atom: Term, others: list[Term], side: int) -> Iterator[Bound]:
    """Expansions about 0 or 1, tangents at the others' arguments, a chord, and bounds where it is tight."""
    x, (near, chord) = atom.args[0], LEMMAS[atom.op]
    laws = [law for law in _laws(near, atom.op) if law.side == side]
    yield from (_instance(case, law, x, ZERO if atom.op == "exp" else ONE) for law in laws)
    for centre in (other.args[0] for other in others if other.op == atom.op and other is not atom):
        yield _instance(case, laws[0], x, centre)
    low, high = limits(case, x)
    (law,) = _laws(chord, atom.op)
    if law.side == side and low is not None and high is not None and low < high:
        yield _instance(case, law, x, number(low), number(high))
    tightest = case.tightest(term)(x).value[:1].tolist()
    for at in (at for at in tightest if 1e-3 < abs(at) < (30 if atom.op == "exp" else 1e9)):
        for centre in dict.fromkeys(number(simple_near(at, share * abs(at))) for share in (0.2, 0.02)):
            yield from (_instance(case, law, x, centre) for law in laws)


def _known(case: Case, side: int, value: Term, known: Callable[[], Found] | None = None) -> Bound:
    proof = (lambda *_: known()) if known else None
    return Bound(side, lambda: value, case.cloud(value), np.full(case.cloud.size, True), proof)


def by_ratios(case: Case, atom: Term, others: list[Term], side: int) -> Iterator[Bound]:
    """One real power against another with the same exponent: xᵖ is on one side of yᵖ·x/y."""
    powers = {a: split for a in others if (split := _as_power(a))}
    for other, (base, exponent) in powers.items() if atom in powers else ():
        if other is not atom and exponent is powers[atom][1]:
            value = div(mul(other, powers[atom][0]), base)
            gap = times(side, sub(atom, value))
            yield Bound(
                side,
                partial(normal, value),
                case.cloud(value),
                ~case.cloud(gap).is_negative,
                partial(_by_search, gap),
            )


def _by_search(gap: Term, prover: Prover, case: Case, depth: int) -> Found:
    return prover.show(case, gap, False, depth)


def _as_power(atom: Term) -> tuple[Term, Term] | None:
    logs = [a for a in atoms(atom.args[0]) if a.op == "ln"] if atom.op == "exp" else []
    rest, exponent = divided(atom.args[0], logs[0]) if len(logs) == 1 else (ONE, ONE)
    return (logs[0].args[0], exponent) if rest is ZERO else None


def by_digits(case: Case, atom: Term, side: int) -> Iterator[Bound]:
    """For a number such as ln 2: its first few digits."""
    x = float(case.cloud(atom).value[0])
    for digits in (1, 2, 4, 8) if np.isfinite(x) else ():
        value = number(simple_near(x - side * (step := max(abs(x), 1e-30) * 10.0**-digits), step / 2))
        low, high = (value, atom)[::side]
        yield _known(case, side, value, partial(compared, low, high, case.clock))


def by_sign(case: Case, atom: Term, side: int) -> Iterator[Bound]:
    if atom.op == "exp" and side > 0:
        yield _known(case, 1, ZERO, lambda: lemma("exp-positive", x=atom.args[0]))


def by_hypotheses(case: Case, atom: Term) -> Iterator[Bound]:
    for fact in case.inequalities:
        if (value := solved(fact.term, atom)) and (side := case.cloud.sign(sub(atom, value))):
            yield _known(case, side, value)


def holds_with(case: Case, term: Term, atom: Term, bound: Bound) -> Mask:
    """Where the bound applies, and the goal stays true with it in the atom's place."""
    weights = [case.cloud(w) for w in coefficients(term, atom)]
    after = reduce(lambda total, weight: total * bound.rough + weight, reversed(weights))
    return bound.applies & ~after.is_negative


def threshold(case: Case, term: Term, good: Mask) -> tuple[int, Term] | None:
    """A condition term ≤ c or term ≥ c under which all points are good, and how many points meet it."""
    values, best = case.cloud(term).value, None
    for sign in (1, -1):
        bad = (sign * values)[~good & np.isfinite(values)]
        inside = np.unique((sign * values)[sign * values < bad.min()]) if len(bad) else bad
        if len(inside) > case.cloud.size / 12 and abs(edge := float(inside[-1])) < 1e12:
            room = min(edge - float(inside[len(inside) // 2]), max(abs(edge), 0.5)) / 4
            cut = simple_near(edge - room, room)
            if best is None or len(inside) > best[0]:
                best = len(inside), make("le", *(term, number(sign * cut))[::sign])
    return best
