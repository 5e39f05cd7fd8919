"""Signs and natural numbers, inferred from the shape of a term."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...checker.normal import as_term, constant, normal, polynomial
from ...checker.terms import DEFINITIONS, MINUS_ONE, ONE, ZERO, Term, bind, instantiate, make, number
from ..derivation import Derivation, by_logic, infer
from ..formulas import in_range, joined, operands
from ..solver import name_counterexample
from ..theories import HOLE, lemma, natural_if_nonnegative
from .context import Context, below, given, restated
from .rules import interchanged, rule


class Sign(NamedTuple):
    direction: int  # 1 or −1
    strict: bool
    proof: Derivation

    def of(self, letter: str) -> str:
        return f"{letter} {'>' if self.direction > 0 else '<'}{'' if self.strict else '='} 0"


KINDS = [(1, True), (-1, True), (1, False), (-1, False)]  # the strongest first


def _formula(term: Term, direction: int, strict: bool) -> Term:
    return below(ZERO, term, strict) if direction > 0 else below(term, ZERO, strict)


def _first(
    term: Term, ask: Callable[[Term], Derivation | None], kinds: list[tuple[int, bool]]
) -> Sign | None:
    return next((Sign(*kind, found) for kind in kinds if (found := ask(_formula(term, *kind)))), None)


def sign(c: Context, term: Term, search: bool = False) -> Sign | None:
    """With `search`, the solver tries the parts that have no evident sign."""
    if strict := _first(term, c.recall, KINDS[:2]):
        return strict
    if c.is_first_try(f"sign {search}", term):
        inner = c.including(_evidence(c, term, search))
        found = _first(term, inner.linear, KINDS)
        if found and not found.strict and (nonzero := c.recall(make("not", make("eq", term, ZERO)))):
            c.keep(by_logic(_formula(term, found.direction, True), found.proof, nonzero))
        elif search and not (found and found.strict) and term.op != "mul":
            found = found or _first(term, c.search, [(1, False)])
            found = found and (_first(term, c.search, [(1, True)]) or found)
        c.keep(found.proof if found else None)
    return _first(term, c.recall, KINDS)


def positive(c: Context, term: Term, strict: bool = True, search: bool = True) -> Derivation | None:
    goal = below(ZERO, term, strict)
    for effort in (False, True)[: 1 + search]:
        found = sign(c, term, effort)
        if found and found.direction > 0 and found.strict >= strict:
            return c.linear(goal, found.proof)
    return c.linear(goal) or (c.search(goal) if search else None)


def nonzero(c: Context, term: Term) -> Derivation | None:
    goal = make("not", make("eq", term, ZERO))
    if found := c.recall(goal):
        return found
    signs = (sign(c, term, search) for search in (False, True))
    return next((by_logic(goal, s.proof) for s in signs if s and s.strict), None)


def _evidence(c: Context, term: Term, search: bool) -> Iterator[Derivation]:
    """Inequalities from which the sign of a term follows by adding them up."""
    if term.op == "add":
        yield from (s.proof for part in term.args if (s := sign(c, part)))
    elif found := _by_shape(c, term, search):
        yield found
    for _, other in c.comparisons(term):
        if other.args and (s := sign(c, other, search)):
            yield s.proof


def _by_shape(c: Context, term: Term, search: bool) -> Derivation | None:
    op, args = term.op, term.args
    if op == "mul":
        return _product(c, operands(term, "mul"), search)
    if op == "inv":
        s = sign(c, args[0], search)
        return given(rule(f"{s.of('x')} => {s.of('inv(x)')}", x=args[0]), s.proof) if s and s.strict else None
    if op == "pow":
        return _power(c, args[0], args[1], search)
    if op == "sqrt":
        s = sign(c, args[0], search)
        root = s and s.direction > 0 and rule(f"{s.of('x')} => {s.of('sqrt(x)')}", x=args[0])
        return given(root, s.proof) if s and root else None
    if op == "abs":
        s = sign(c, args[0])
        strict = s and s.strict and given(rule(f"{s.of('x')} => abs(x) > 0", x=args[0]), s.proof)
        return strict or rule("abs(x) >= 0", x=args[0])
    if op in ("max", "min"):
        signs = [s.proof for a in args if (s := sign(c, a, search))]
        return next(filter(None, (c.search(below(ZERO, term, s), *signs) for s in (True, False))), None)
    if op == "ind":
        return c.search(below(ZERO, term, False))
    if op == "exp":
        return restated(below(ZERO, term, True), c.law("exp-positive", x=args[0]))
    if op == "ln":
        return _logarithm(c, args[0], search)
    if op == "dot" and args[0] is args[1]:
        return given(c.law("sum-squares", f=args[0], n=args[2]), natural(c, args[2]))
    if op == "sum":
        return _sum(c, term)
    if op in ("binom", "floor", "ceil"):
        return natural(c, term)
    if op in DEFINITIONS and (s := sign(c, instantiate(DEFINITIONS[op], *args), search)):
        return s.proof
    return None


def _product(c: Context, factors: list[Term], search: bool) -> Derivation | None:
    if len(factors) < 2:
        return s.proof if factors and (s := sign(c, factors[0], search)) else None
    x, y = factors[0], joined("mul", factors[1:])
    if not (left := sign(c, x, search)) or not (right := sign(c, y, search)):
        return None
    both = Sign(left.direction * right.direction, left.strict and right.strict, left.proof)
    law = rule(f"{left.of('x')} and {right.of('y')} => {both.of('x*y')}", x=x, y=y)
    return given(law, left.proof, right.proof)


def _power(c: Context, base: Term, exponent: Term, search: bool) -> Derivation | None:
    n = constant(polynomial(exponent))
    if n is not None and n in range(33):
        if n % 2:
            return _product(c, [base] * int(n), search)
        half = make("pow", base, number(n // 2)) if n > 2 else base if n else ONE
        s = sign(c, half)
        strict = s and s.strict and given(rule(f"{s.of('x')} => x*x > 0", x=half), s.proof)
        return strict or rule("x*x >= 0", x=half)
    s = sign(c, base, search)
    if not s or s.direction < 0:
        return None
    law = c.law("power-positive", x=base, n=exponent) if s.strict else None
    return given(law or c.law("power-monotone", x=base, y=base, n=exponent), s.proof, natural(c, exponent))


def _logarithm(c: Context, x: Term, search: bool) -> Derivation | None:
    """ln x has the sign of x − 1."""
    at_one = c.law("log-exp", x=ZERO)
    if not at_one or not (domain := positive(c, x, search=search)):
        return None
    excess = _excess(c, x, search)
    if not excess:
        return None
    low, high = (ONE, x)[:: excess.direction]
    law = c.law("log-monotone", x=low, y=high)
    if not (
        order := restated(below(make("ln", low), make("ln", high), excess.strict), law, domain, excess.proof)
    ):
        return None
    return c.linear(_formula(make("ln", x), excess.direction, excess.strict), order, at_one)


def _excess(c: Context, x: Term, search: bool) -> Sign | None:
    """The sign of x − 1. It is seldom evident from its shape, so the solver always has a try."""
    difference = make("add", x, MINUS_ONE)
    evidence = list(_evidence(c, x, search))
    found = _first(difference, c.including(evidence).linear, KINDS)
    return found or (_first(difference, lambda goal: c.search(goal, *evidence), KINDS) if search else None)


def _sum(c: Context, term: Term) -> Derivation | None:
    limit, index = term.args[0], c.fresh(term.name, 0, term)
    if term in c.inside or not (size := natural(c, limit)):
        return None
    inner = c.assuming(in_range(index, limit))
    inner.inside |= {term}
    s = sign(inner, instantiate(term.args[1], index))
    if not s or s.direction < 0:
        return None
    terms, zeros = make("lam", term.args[1], data=term.data), bind("lam", HOLE, ZERO)
    each = below(ZERO, instantiate(term.args[1], index), False)
    if s.strict and (some := c.linear(below(ONE, limit, False)) or c.search(below(ONE, limit, False))):
        every = for_each(index, limit, s.proof)
        return given(c.law("sum-strict", f=zeros, g=terms, n=limit), size, some, every)
    weak = c.linear(each, s.proof)
    return given(
        c.law("sum-monotone", f=zeros, g=terms, n=limit), size, weak and for_each(index, limit, weak)
    )


def for_each(index: Term, limit: Term, known: Derivation) -> Derivation:
    """∀ index < limit, from a proof that assumed just that of the index."""
    universal = bind("all", index, limit, known.formula)
    return generalised(universal, index, infer("discharge", known, in_range(index, limit)))


def generalised(universal: Term, name: Term, known: Derivation) -> Derivation:
    return infer("witness", by_logic(universal, known, name_counterexample(universal, name)), universal, name)


def natural(c: Context, term: Term) -> Derivation | None:
    goal = make("nat", term)
    if (found := c.recall(goal)) or not c.is_first_try("natural", normal(term)):
        return found
    return c.keep(restated(goal, _natural(c, term)))


def _natural(c: Context, term: Term) -> Derivation | None:
    op, args = term.op, term.args
    if op in ("add", "mul") and len(args) > 1:
        x, y = args[0], joined(op, args[1:])
        if (first := natural(c, x)) and (second := natural(c, y)):
            return given(lemma("natural_closure", m=x, n=y), first, second)
    p = polynomial(term)
    atoms = list(dict.fromkeys(atom for monomial in p for atom in monomial))
    if op == "ceil" or atoms == [normal(term)]:
        return _natural_atom(c, term)
    integers = [natural(c, atom) for atom in atoms]
    if not atoms or any(x.denominator != 1 for x in p.values()):
        return None
    if not all(integers) or any(atom.op == "ind" for atom in atoms):
        return c.search(make("nat", term), *filter(None, integers))
    above = below(MINUS_ONE, term, True)
    bounded = c.including(filter(None, integers)).linear(above) or positive(c, term, strict=False)
    bounded = bounded and c.linear(above, bounded)
    if not bounded:
        return c.search(make("nat", term), *filter(None, integers))
    return restated(make("nat", as_term(p)), bounded, *integers, *natural_if_nonnegative(p))


def _natural_atom(c: Context, term: Term) -> Derivation | None:
    op, args = term.op, term.args
    if op in ("pow", "binom"):
        law = c.law("power-natural", m=args[0], n=args[1]) if op == "pow" else None
        law = law if op == "pow" else c.law("binomial-natural", n=args[0], k=args[1])
        return given(law, natural(c, args[0]), natural(c, args[1])) if law else None
    if op == "floor":
        return given(rule("x >= 0 => nat(floor(x))", x=args[0]), positive(c, args[0], strict=False))
    if op == "ceil":
        return given(rule("x >= 0 => nat(ceil(x))", x=args[0]), positive(c, args[0], strict=False))
    if op in ("ind", "max", "min"):
        return c.search(make("nat", term), *filter(None, (natural(c, a) for a in args if a.sort == 0)))
    for relation, value in c.comparisons(term):
        if relation.formula.op == "eq" and (found := natural(c, value)):
            return by_logic(make("nat", term), found, interchanged(make("nat", HOLE), relation))
    return None
