"""What SymPy says in its own ways, put in the project's notation: assumptions, cases, sums, powers and ∞."""

from collections.abc import Callable

import sympy
from sympy.functions.elementary.hyperbolic import HyperbolicFunction
from sympy.logic.boolalg import ITE

from ..checker.errors import BadInput
from .notation import NODES, Eq, Exp, Ind, Ln, Matrix, Nat, Ne, Not, Or, Sum, Vector

SIGNS = {
    "zero": Eq,
    "positive": sympy.Gt,
    "negative": sympy.Lt,
    "nonnegative": sympy.Ge,
    "nonpositive": sympy.Le,
}
INFINITIES = (sympy.oo, -sympy.oo)
REWRITTEN = (sympy.Piecewise, sympy.Sum, sympy.Indexed, sympy.Contains, HyperbolicFunction, ITE, *INFINITIES)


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
    """The same expression without SymPy's own cases, sums, entries, sets, cosh, or comparisons with ∞."""
    if not e.has(*REWRITTEN):
        return e
    if isinstance(e, sympy.Indexed):
        if e.rank > 2 or assumptions(sympy.Dummy(**e.base.assumptions0)):
            raise BadInput(
                f"{e.base} must have one or two indices and no SymPy assumptions: state them with All"
            )
        return (Vector, Matrix)[e.rank - 1](e.base.name)(*map(plain, e.indices))
    if isinstance(e, sympy.Contains) and hasattr(e.args[1], "as_relational"):
        return plain(e.args[1].as_relational(e.args[0]))
    if isinstance(e, HyperbolicFunction | ITE):
        return plain(e.to_nnf(simplify=False) if isinstance(e, ITE) else e.rewrite(sympy.exp))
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
    return _rebuilt(e, [plain(a) for a in e.args])


def _rebuilt(e: sympy.Basic, args: list[sympy.Basic]) -> sympy.Basic:
    if tuple(args) == e.args:
        return e
    return e.func(*args, evaluate=False) if isinstance(e, sympy.Rel | sympy.Pow) else e.func(*args)


def counters(e: sympy.Basic) -> set[sympy.Basic]:
    """What it calls natural anywhere, and its indices."""
    return {node.args[0] for node in e.atoms(*(NODES[op] for op in ("nat", "sum", "all", "some")))}


def real_powers(
    e: sympy.Basic, whole: set[sympy.Basic], is_positive: Callable[[sympy.Basic], bool]
) -> sympy.Basic:
    """With exp(a·ln x) for each power x**a that is neither whole nor a repeated square root.

    At x = 0 that has no known value. A factor [x ≠ 0 ∨ a ≤ 0] then gives 0 for a > 0 and 1 for a = 0.
    """

    def is_whole(a: sympy.Basic) -> bool:
        is_arithmetic = (
            a.is_Add
            or a.is_Mul
            or isinstance(a, NODES["add"] | NODES["mul"])
            or (a.is_Pow and not a.exp.is_negative)
        )
        is_rounded = isinstance(a, sympy.floor | sympy.ceiling | NODES["floor"] | NODES["ceil"])
        return a.is_Integer or a in whole or is_rounded or (is_arithmetic and all(map(is_whole, a.args)))

    e = _rebuilt(e, [real_powers(a, whole, is_positive) for a in e.args])
    if not e.is_Pow or is_whole(e.exp) or (e.exp.is_Rational and e.exp.q.bit_count() == 1):
        return e
    x, a = e.args
    power = Exp(NODES["mul"](a, Ln(x)))
    if is_positive(x) or (a.is_Rational and a < 0):
        return power
    return NODES["mul"](
        Ind(Ne(x, 0) if a.is_Rational else Or(Ne(x, 0), sympy.Le(a, 0, evaluate=False))), power
    )
