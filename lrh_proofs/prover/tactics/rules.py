"""Small rules of arithmetic. The solver proves each once, and every certificate that uses one carries it."""

import ast
from functools import cache, lru_cache

from ...checker.language import _term
from ...checker.terms import FORMULA, Term, make, replace, variable
from ..clock import Clock
from ..derivation import Derivation, by_logic, substitute
from ..solver import derive
from ..theories import HOLE, congruence

LETTERS = {name: variable(name) for name in "abcxy"}

# The claims of the library that are applied unasked. The proof of each may use those before it.
LAWS = (
    *("sum-monotone", "sum-strict", "sum-count", "sum-squares", "sum-delta"),
    *("power-positive", "power-monotone", "power-strict", "power-product", "power-sum", "power-of-one"),
    *("power-size", "power-natural", "binomial-natural"),
    *("exp-positive", "exp-monotone", "log-exp", "log-monotone", "log-product", "log-inverse", "log-power"),
)


def laws_before(id: str) -> frozenset[str]:
    return frozenset(LAWS[: LAWS.index(id)] if id in LAWS else LAWS)


@cache
def _proved(text: str) -> Derivation:
    given, _, shows = text.rpartition(" => ")
    formula = ast.parse(f"implies({given}, {shows})" if given else shows, mode="eval").body
    return derive(_term(formula, LETTERS), [], Clock(10), sum_lemmas=False)


@lru_cache(2**13)
def rule(text: str, **values: Term) -> Derivation:
    """An instance of a rule such as "x > 0 and y > 0 => x*y > 0"."""
    return substitute(_proved(text), {LETTERS[name]: value for name, value in values.items()})


def interchanged(around: Term, equal: Derivation) -> Derivation:
    """From x = y: a term or formula is the same with either of them in its hole."""
    steps, sides = list(congruence(HOLE, around, *equal.formula.args)), equal.formula.args
    a, b = (replace(around, {HOLE: side}) for side in sides)
    if around.sort != FORMULA:
        return by_logic(make("eq", a, b), equal, *steps)
    unlike = rule(
        "a == b => not (a == 1 and b == 0 or a == 0 and b == 1)", a=make("ind", a), b=make("ind", b)
    )
    return by_logic(make("iff", a, b), equal, unlike, *steps)
