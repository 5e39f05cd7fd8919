"""Between SymPy expressions and the checker's terms."""

from fractions import Fraction
from functools import lru_cache

import sympy

from ..checker.errors import BadInput, Invalid
from ..checker.normal import normal
from ..checker.printer import show
from ..checker.terms import BINDERS, FALSE, ONE, TRUE, Term, bind, instantiate, make, number, variable
from .notation import NODES, Expression, Matrix, Node, Table, Tensor, Vector

OPERATORS = {
    sympy.Eq: "eq",
    sympy.Le: "le",
    sympy.Lt: "lt",
    sympy.Ge: "ge",
    sympy.Gt: "gt",
    sympy.And: "and",
    sympy.Or: "or",
    sympy.Not: "not",
    sympy.Implies: "implies",
    sympy.Equivalent: "iff",
    sympy.Abs: "abs",
    sympy.floor: "floor",
    sympy.ceiling: "ceil",
    sympy.exp: "exp",
    sympy.log: "ln",
    sympy.binomial: "binom",
}
RELATIONS = {op: kind for kind, op in OPERATORS.items() if issubclass(kind, sympy.Rel)}


Names = frozenset[tuple[sympy.Symbol, str]]  # symbols that the checker knows by another name


def to_term(expression: Expression, names: Names = frozenset()) -> Term:
    if isinstance(expression, Term):
        return expression
    if isinstance(expression, bool):
        raise BadInput(
            f"found the Python value {expression}: write Eq(x, y) for x == y and Ne(x, y) for x != y"
        )
    try:
        return _to_term(sympy.sympify(expression, strict=True), names)
    except sympy.SympifyError:
        raise BadInput(
            f"expected a SymPy expression such as x**2 >= 0, found {type(expression).__name__}"
        ) from None
    except Invalid as error:
        raise BadInput(f"not a well-formed formula: {error}") from None


@lru_cache(2**14)
def _to_term(e: Expression, names: Names) -> Term:
    if e.is_Symbol:
        return variable(dict(names).get(e, e.name), getattr(e, "sort", 0))
    if e.is_Rational:
        return number(Fraction(e.p, e.q))
    if e.is_Float:
        exact = sympy.nsimplify(e, rational=True)
        raise BadInput(f"the float {float(e)} is not exact: write Rational({exact.p}, {exact.q})")
    if isinstance(e, Table):
        return e.term
    if e is sympy.true or e is sympy.false:
        return TRUE if e else FALSE
    if e is sympy.E:
        return make("exp", ONE)
    if e.is_Add:
        # Subtracted terms go last, as people write them.
        terms = sorted(e.args, key=lambda t: (t.as_coeff_Mul()[0].is_negative is True, t.is_Number))
        return _pointwise("add", [_to_term(t, names) for t in terms])
    if e.is_Mul:
        return _pointwise("mul", [_to_term(f, names) for f in sorted(e.args, key=lambda f: not f.is_Number)])
    if e.is_Pow:
        return _power(e, names)
    args = [_to_term(a, names) for a in e.args]
    if isinstance(e, Node):
        return bind(e.op, *args) if e.op in BINDERS else make(e.op, *args)
    if isinstance(e, sympy.Ne):
        return make("not", make("eq", *args))
    if isinstance(e, sympy.Max | sympy.Min):
        while len(args) > 1:
            args[-2:] = [make(type(e).__name__.lower(), *args[-2:])]
        return args[0]
    if type(e) in OPERATORS:
        return make(OPERATORS[type(e)], *args)
    raise BadInput(
        f"{e.func.__name__ if e.args else e} is not supported: use + - * /, whole powers, sqrt, Abs, Max "
        "and Min, or put a new symbol in its place and list what is known of it in given=[...]"
    )


def _pointwise(op: str, args: list[Term]) -> Term:
    """Arithmetic on vectors acts entry by entry."""
    if all(a.sort <= 0 for a in args):
        return make(op, *args)
    index = variable(f"r{max(a.sort for a in args)}_")
    entries = [make("app", a, index) if a.sort > 0 else a for a in args]
    return make("lam", *bind("lam", index, _pointwise(op, entries)).args, data=("r", 0))


def _power(e: Expression, names: Names) -> Term:
    base, exponent = _to_term(e.base, names), e.exp
    while exponent.is_Rational and exponent.q % 2 == 0:
        base, exponent = make("sqrt", base), 2 * exponent
    if exponent.is_Rational and exponent.q != 1:
        raise BadInput(
            f"the power {e} is not supported: put a new symbol y in its place, "
            f"given Eq(y**{e.exp.q}, {e.base**e.exp.p})"
        )
    if exponent.could_extract_minus_sign():
        if not exponent.is_Integer:
            return make("inv", make("pow", base, _to_term(-exponent, names)))
        base, exponent = make("inv", base), -exponent
    power = base if exponent == 1 else make("pow", base, _to_term(exponent, names))
    return make("mul", power) if base.op == "inv" and power is not base else power


def to_sympy(term: Term) -> Expression:
    op = term.op
    if op == "var":
        return (sympy.Symbol, Vector, Matrix, Tensor)[term.sort](term.name)
    if op == "num":
        return sympy.Rational(term.value)
    if op == "table":
        return Table(term)
    if op in BINDERS:
        var = variable(term.name, term.over)
        while any(v.name == var.name for v in term.free):
            var = variable(var.name + "_", var.sort)
        return NODES[op](*map(to_sympy, [var, *term.args[:-1], instantiate(term.args[-1], var)]))
    args = [to_sympy(a) for a in term.args]
    if op in RELATIONS:
        return RELATIONS[op](*args, evaluate=False)
    if op == "add":
        return sympy.Add(*args)
    if op in ("mul", "inv") or (op == "pow" and args[1].is_Integer):
        usual = sympy.Mul(*args) if op == "mul" else sympy.Pow(args[0], -1 if op == "inv" else args[1])
        # SymPy cancels x/x and splits 1/(x·y), which would change what a step says.
        if not usual.has(sympy.zoo, sympy.nan) and normal(to_term(usual)) is normal(term):
            return usual
    return NODES[op](*args)


# SymPy prints this project's notation through the checker's printer.
for _kind in (Node, Table):
    _kind._sympystr = lambda self, printer: show(to_term(self))
    _kind._latex = lambda self, printer: show(to_term(self), latex=True)
