"""The two statements that an atlas certificate can prove, for all k and ε."""

from fractions import Fraction

from ...checker import language  # noqa: F401  (loads the definition of Achievable)
from ...checker.errors import Invalid
from ...checker.terms import ONE, Term, make, number, subterms, variable

K, EPSILON = variable("k"), variable("epsilon")


def statement(side: str, m: int | Term, d: int | Term, value: Fraction | Term) -> Term:
    """Upper: every ε above k·value is achievable. Lower: no ε up to min(1, k·value) is."""
    features, neurons, bound = (x if isinstance(x, Term) else number(x) for x in (m, d, value))
    achievable = make("Achievable", neurons, features, K, EPSILON)
    natural, error = make("nat", K), make("mul", K, bound)
    if side == "upper":
        return make("implies", make("and", natural, make("lt", error, EPSILON)), achievable)
    given = natural, make("le", ONE, K), make("le", EPSILON, ONE), make("le", EPSILON, error)
    return make("implies", make("and", *given), make("not", achievable))


def bound_in(proved: Term | None, side: str, m: int, d: int) -> Fraction:
    """The bound on α(m, d) that a checked statement gives."""
    for term in subterms(proved) if proved else []:
        if term.op == "num" and statement(side, m, d, Fraction(term.value)) is proved:
            return Fraction(term.value)
    raise Invalid(f"it does not state the {side} bound of the cell m = {m}, d = {d}")
