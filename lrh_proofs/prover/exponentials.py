"""The instances of the textbook facts on exp and ln that a formula's own terms suggest."""

from collections.abc import Iterator
from itertools import permutations

from ..checker.terms import MINUS_ONE, ZERO, Term, make, subterms
from .derivation import Derivation
from .theories import lemma

MOST_COMPARED = 4  # exponents


def growth(start: Term, end: Term) -> list[Derivation]:
    """The facts by which exp(end) ≥ exp(start)·(1 + end − start)."""
    step = make("add", end, make("mul", MINUS_ONE, start))
    return [lemma("exp_sum", x=start, y=step), lemma("exp_tangent", x=step)]


def tangents(formula: Term) -> Iterator[Derivation]:
    """exp undoes each logarithm, and lies above its tangents at 0 and at the other exponents."""
    terms = [t for t in subterms(formula) if t.op in ("exp", "ln") and all(v.op == "var" for v in t.free)]
    yield from (lemma("exp_log", x=t.args[0]) for t in terms if t.op == "ln")
    exponents = list(dict.fromkeys(t.args[0] if t.op == "exp" else t for t in terms))
    yield from (lemma("exp_tangent", x=x) for x in exponents)
    if exponents:
        yield from growth(ZERO, ZERO)
        for start, end in permutations([ZERO, *exponents[:MOST_COMPARED]], 2):
            yield from growth(start, end) if start is not ZERO else []
