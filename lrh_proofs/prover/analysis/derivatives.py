"""Derivatives with their proofs, by the library's rules."""

from collections.abc import Callable

from ...checker.normal import normal
from ...checker.terms import MINUS_ONE, ONE, ZERO, Term, bind, make, number
from ..derivation import Derivation, by_logic, infer
from ..formulas import conjuncts
from ..theories import lemma
from .polynomials import add, div, mul

RULES = {
    "exp": "derivative-exp",
    "ln": "derivative-log",
    "inv": "derivative-inverse",
    "sqrt": "derivative-root",
}


def is_smooth(term: Term, x: Term) -> bool:
    return (
        x not in term.free
        or term is x
        or (term.op in ("add", "mul", *RULES) and all(is_smooth(a, x) for a in term.args))
    )


def derivative(term: Term, x: Term) -> Term:
    """Of a normal form."""
    if x not in term.free or term is x:
        return ONE if term is x else ZERO
    slopes, args = [derivative(a, x) for a in term.args], term.args
    if term.op == "add":
        return normal(add(*slopes))
    if term.op == "mul":
        return normal(add(*(mul(*args[:n], slope, *args[n + 1 :]) for n, slope in enumerate(slopes))))
    outer = {
        "exp": term,
        "ln": make("inv", args[0]),
        "inv": mul(MINUS_ONE, term, term),
        "sqrt": div(div(ONE, number(2)), term),
    }
    return normal(mul(outer[term.op], slopes[0]))


def differentiated(term: Term, x: Term, low: Term, high: Term, floor: Callable[[Term], Term]) -> Derivation:
    """That the term has its derivative for x in [low, high], from hypotheses that are left to the caller.

    They say that each argument of ln, √ and 1/x stays above a positive number there, which `floor` chooses.
    """
    done: dict[Term, Derivation] = {}

    def functions(t: Term, value: str = "f", slope: str = "g") -> dict[str, Term]:
        return {value: bind("lam", x, t), slope: bind("lam", x, derivative(t, x))}

    def proof(t: Term) -> Derivation:
        if t not in done:
            done[t] = by_rule(t)
        return done[t]

    def by_rule(t: Term) -> Derivation:
        if x not in t.free:
            return lemma("derivative-constant", c=t, a=low, b=high)
        if t is x:
            return lemma("derivative-identity", a=low, b=high)
        if t.op in RULES:
            (inner,) = t.args
            least = {} if t.op == "exp" else {"c": floor(inner)}
            law = lemma(RULES[t.op], **functions(inner), **least, a=low, b=high)
            needs = conjuncts(law.formula.args[0])[1:]
            return by_logic(law.formula.args[1], law, proof(inner), *(infer("assume", f) for f in needs))
        fixed, moving = ([a for a in t.args if (x in a.free) == moves] for moves in (False, True))
        half = len(moving) // 2
        halves = (fixed, moving) if fixed else (moving[:half], moving[half:])
        first, second = (normal(make(t.op, *part)) for part in halves)
        name = "derivative-sum" if t.op == "add" else "derivative-product"
        law = lemma(name, **functions(first), **functions(second, "u", "v"), a=low, b=high)
        return by_logic(law.formula.args[1], law, proof(first), proof(second))

    return proof(term)
