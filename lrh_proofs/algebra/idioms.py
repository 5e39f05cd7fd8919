"""What SymPy says in its own ways, put in the project's notation: assumptions, cases, sums and ∞."""

import sympy

from ..checker.errors import BadInput
from .notation import Eq, Ind, Nat, Ne, Not, Or, Sum

SIGNS = {
    "zero": Eq,
    "positive": sympy.Gt,
    "negative": sympy.Lt,
    "nonnegative": sympy.Ge,
    "nonpositive": sympy.Le,
}
INFINITIES = (sympy.oo, -sympy.oo)


def assumptions(symbol: sympy.Symbol) -> list[sympy.Basic]:
    """Its sign, wholeness and parity, as hypotheses."""
    if symbol.is_real is False:
        raise BadInput(f"the symbol {symbol.name!r} is declared not real, and prove knows only real numbers")
    # A twin without assumptions, since SymPy would turn each hypothesis into True.
    x, real = sympy.Dummy(), sympy.Dummy(**symbol.assumptions0 | {"real": True})

    def whole(value: sympy.Expr) -> sympy.Basic:
        return Nat(value) if real.is_nonnegative else Or(Nat(value), Nat(-value))

    found = [relation(x, 0) for name, relation in SIGNS.items() if getattr(real, f"is_{name}")][:1]
    if not found and real.is_nonzero:
        found = [Ne(x, 0)]
    if real.is_integer or real.is_noninteger is False:
        found = [whole(x), *(sign for sign in found if sign != (x >= 0))]
    elif real.is_integer is False:
        found.append(Not(whole(x)))
    for parity, half in ((real.is_even, x / 2), (real.is_odd, (x - 1) / 2)):
        if parity:
            found.append(whole(half))
        elif parity is False and real.is_integer is None:
            found.append(Not(whole(half)))
    with sympy.evaluate(False):
        return [formula.xreplace({x: symbol}) for formula in found]


def plain(e: sympy.Basic) -> sympy.Basic:
    """The same expression without `Piecewise`, SymPy's `Sum`, or a comparison with ∞."""
    if not e.has(sympy.Piecewise, sympy.Sum, *INFINITIES):
        return e
    if isinstance(e, sympy.Piecewise):
        *cases, (value, last) = e.args
        if last is not sympy.true:
            raise BadInput("a Piecewise must have a value everywhere: end it with (value, True)")
        value = plain(value)
        for then, when in reversed(cases):
            value = Ind(plain(when)) * plain(then) + (1 - Ind(plain(when))) * value
        return value
    if isinstance(e, sympy.Sum):
        total = plain(e.function)
        for j, first, last in e.limits:
            total = Sum(j, plain(last - first + 1), total.xreplace({j: j + plain(first)}))
        return total
    if isinstance(e, sympy.Rel) and any(side in INFINITIES for side in e.args):
        return e.func(*(side if side in INFINITIES else 0 for side in e.args))
    if isinstance(e, sympy.Rel):
        return e.func(*map(plain, e.args), evaluate=False)
    return e.func(*map(plain, e.args)) if e.args else e
