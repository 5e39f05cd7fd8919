"""Proves true formulas that have no free variables: what a counterexample must satisfy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import product

import numpy as np
import sympy

from ..algebra import Fact, Proof, Table
from ..algebra.block import denial
from ..algebra.claims import Claim
from ..algebra.translate import to_term
from ..capacity.certify import worst_case_instance
from ..checker.errors import Invalid, LrhError
from ..checker.evaluate import evaluate
from ..checker.normal import negation, normal
from ..checker.terms import (
    DEFINITIONS,
    ONE,
    TRUE,
    ZERO,
    Rational,
    Term,
    instantiate,
    make,
    number,
    subterms,
)
from ..paper.framework.closed_form import recovery_entries
from ..prover.clock import Clock, Unproved
from ..prover.derivation import Derivation, by_logic, infer
from ..prover.enclosure import settled
from ..prover.formulas import RELATIONS, UNIVERSAL, conjuncts, in_range, opened, unfolded, unused
from ..prover.numeric import condition
from ..prover.solver import derive
from ..prover.tactics.rules import interchanged, rule
from ..prover.tactics.signs import for_each
from ..prover.theories import HOLE
from ..recovery import worst_case
from ..recovery.arrays import Array
from .candidates import witnesses

Promise = Callable[[], Derivation]  # for a formula that seems true. It may still raise `Unproved`
MOST_TERMS = 10**5  # that are evaluated for one formula
LONGEST = 40  # range that is gone through index by index
SEARCHES, SEARCH = (
    20,
    0.4,
)  # how many formulas with a ∀ over reals or vectors get the prover, and for how long


class Judge:
    """Finding that a formula seems true is quick, so proofs are built only once all of a candidate's do."""

    def __init__(self, stored: Sequence[Claim], clock: Clock) -> None:
        self.clock, self.searches = clock, SEARCHES
        self.promises: dict[Term, Promise | None] = {}
        self.stored = {part: claim for claim in reversed(stored) for part in _shown_by(claim)}

    def promise(self, goal: Term) -> Promise | None:
        if goal not in self.promises:
            self.clock.check(200 + goal.size)
            self.promises[goal] = self._promise(goal)
        return self.promises[goal]

    def _promise(self, goal: Term) -> Promise | None:
        if not is_open_ended(goal) and _terms(goal) <= MOST_TERMS:
            self.clock.spend(_terms(goal))
            with suppress(Invalid):
                return partial(infer, "compute", goal) if evaluate(goal) else None
        if claim := self.stored.get(goal):
            return partial(_from_stored, goal, claim)
        if negation(goal) in self.stored:
            return None
        core = goal.args[0] if goal.op == "not" else goal
        if core.op in RELATIONS:
            return self._comparison(goal)
        if core.op == "Recovers" and (worst := _worst_error(core)) is not None:
            return (
                partial(_by_worst_case, goal, core)
                if (worst < evaluate(core.args[5])) == (core is goal)
                else None
            )
        if goal.op == "RankAtMost":
            return self._witnessed(goal, lambda *_: _factors(goal))
        inner = _pushed(goal)
        if inner is not goal:
            return self._each(goal, [inner])
        if goal.op == "and":
            return self._each(goal, sorted(goal.args, key=is_open_ended))
        if goal.op == "or":
            return next(filter(None, (self._each(goal, [part]) for part in goal.args)), None)
        if goal.op in ("all", "some"):
            return self._ranged(goal)
        return self._witnessed(goal, witnesses) if goal.op == "exists" else self._searched(goal)

    def _each(self, goal: Term, parts: Sequence[Term], *links: Callable[[], Derivation]) -> Promise | None:
        promises = []
        for part in parts:
            if not (promise := self.promise(part)):
                return None
            promises.append(promise)
        return lambda: by_logic(goal, *(keep() for keep in (*promises, *links)))

    def _comparison(self, goal: Term) -> Promise | None:
        with suppress(Invalid):
            if _terms(goal) <= MOST_TERMS and condition(_in_numbers(goal)).holds({}):
                return lambda: derive(goal, list(settled(goal, self.clock)), self.clock.share(0.2))
        return None

    def _ranged(self, goal: Term) -> Promise | None:
        with suppress(Invalid):
            if (n := evaluate(goal.args[0])) in range(LONGEST + 1):
                indices = [number(i) for i in range(int(n))]
                if goal.op == "some":
                    return next(filter(None, (self._at(goal, [i]) for i in indices)), None)
                cases = [instantiate(goal.args[1], i) for i in indices]
                every = self._each(make("and", *cases), cases)
                return every and (lambda: _for_every_index(goal, every()))
        return None

    def _at(self, goal: Term, values: Sequence[Term]) -> Promise | None:
        inner, links = goal, []
        for value in values:
            links.append(partial(infer, "specialise", make("not", unfolded(inner)), value))
            inner = opened(unfolded(inner), value)
        return self._each(goal, [inner], *links)

    def _witnessed(
        self, goal: Term, find: Callable[[list[Term], Term], Iterator[dict[Term, Term]]]
    ) -> Promise | None:
        variables, body = _opened_exists(goal)
        return next(
            filter(None, (self._at(goal, [found[v] for v in variables]) for found in find(variables, body))),
            None,
        )

    def _searched(self, goal: Term) -> Promise | None:
        """Suppose not, name what then exists, and look at its first entries."""
        self.searches -= 1
        if self.searches < 0:
            return None
        with suppress(Unproved):
            p = Proof({}, goal, clock=Clock(SEARCH, self.clock))
            opposite = _pushed(make("not", goal))
            fact = Fact(by_logic(opposite, p.suppose_not().derivation))
            if variables := _opened_exists(opposite)[0]:
                fact = p.obtain("", variables, fact)
            p.qed(fact, *_first_entries(fact))
            found = p.finish()
            return lambda: found
        return None


def _shown_by(claim: Claim) -> list[Term]:
    """What an example or a refutation shows of its values."""
    is_refutation = claim.statement.op == "refuted"
    formula = claim.statement.args[0] if is_refutation else claim.statement
    for value in claim.at.values():
        formula = opened(formula, to_term(value))
    if not is_refutation:
        return conjuncts(formula)
    given, shows = formula.args if formula.op == "implies" else (TRUE, formula)
    return [*conjuncts(given), make("not", shows)]


def _from_stored(goal: Term, claim: Claim) -> Derivation:
    support = claim.steps.root.support
    if support is None or support.found.sequent.hypotheses:
        raise Unproved("the stored proof names things of its own")
    return by_logic(goal, support.found)


@lru_cache(2**12)
def is_open_ended(formula: Term) -> bool:
    """It has a quantifier over all reals, vectors or matrices."""
    return any(
        t.op in ("forall", "exists")
        or (t.op in DEFINITIONS and t.sort < 0 and is_open_ended(DEFINITIONS[t.op]))
        for t in subterms(formula)
    )


@lru_cache(2**14)
def _terms(term: Term) -> int:
    """About how many terms its evaluation takes."""
    if term.op in DEFINITIONS:
        return _terms(instantiate(DEFINITIONS[term.op], *term.args))
    inner = 1 + sum(map(_terms, term.args))
    if term.op not in ("sum", "all", "some"):
        return inner
    with suppress(Invalid):
        return inner * (1 + abs(int(evaluate(term.args[0])))) if not term.args[0].free else 10 * inner
    return MOST_TERMS + 1


def _in_numbers(term: Term) -> Term:
    """With every part that has an exact value replaced by it."""
    if term.sort == 0:
        with suppress(Invalid):
            return number(evaluate(term))
    if term.op in DEFINITIONS:
        return _in_numbers(instantiate(DEFINITIONS[term.op], *term.args))
    if term.op in ("sum", "app"):
        raise Invalid("it has no exact value")
    return make(term.op, *map(_in_numbers, term.args))


def _pushed(formula: Term) -> Term:
    """With its outermost definition, → or ¬ taken one level in. Only and, or and the quantifiers stay."""
    op, args = formula.op, formula.args
    if op in DEFINITIONS:
        return unfolded(formula)
    if op == "implies":
        return make("or", make("not", args[0]), args[1])
    if op == "iff":
        return make("and", make("implies", *args), make("implies", *args[::-1]))
    if op not in ("not", "refuted"):
        return formula
    inner = args[0] if args[0].op in ("not", "refuted") else _pushed(args[0])
    if inner.op in ("not", "refuted"):
        return inner.args[0]
    if inner.op in ("and", "or"):
        return make("or" if inner.op == "and" else "and", *(denial(a) for a in inner.args))
    if not (dual := {"all": "some", "some": "all", "forall": "exists", "exists": "forall"}.get(inner.op)):
        return make("not", inner)
    *limit, body = inner.args
    opposite = _pushed(make("not", body)) if body.op == inner.op else denial(body)
    return make(dual, *limit, opposite, data=inner.data)


def _opened_exists(formula: Term) -> tuple[list[Term], Term]:
    variables: list[Term] = []
    while (inner := unfolded(formula)).op == "exists":
        variables.append(unused(inner.name, inner.over, [inner, *variables]))
        formula = opened(inner, variables[-1])
    return variables, formula


def _first_entries(fact: Fact) -> Iterator[Fact]:
    for part in conjuncts(fact.derivation.formula):
        if part.op == "Recovers":
            names = ("A", "B", "d", "m", "k", "eps")
            yield recovery_entries(ZERO, ZERO, **dict(zip(names, part.args, strict=True)))
        for universal in (f for f in conjuncts(unfolded(part)) if f.op == "all"):
            known = Fact(by_logic(universal, fact.derivation))(ZERO)
            yield known(ONE) if universal.args[1].op in UNIVERSAL else known


def _for_every_index(goal: Term, cases: Derivation) -> Derivation:
    """An index below n + 1 is below n or is n."""
    index = unused("index", 0, [goal])
    limit, within = number(evaluate(goal.args[0])), infer("assume", in_range(index, goal.args[0]))
    if normal(limit) is not normal(goal.args[0]):
        raise Unproved("the range is not written as a number")
    links = [rule("nat(x) => x >= 0", x=index)]
    for n in map(number, range(int(limit.value))):
        links.append(rule("nat(x) and nat(y) and x < y + 1 => x < y or x == y", x=index, y=n))
        same = interchanged(instantiate(goal.args[1], HOLE), infer("assume", make("eq", index, n)))
        links.append(infer("discharge", same, make("eq", index, n)))
    each = by_logic(instantiate(goal.args[1], index), within, cases, *links)
    return by_logic(goal, for_each(index, goal.args[0], each))


def _entries(matrix: Term, columns: Term, rows: Term) -> Array:
    shape = [evaluate(n) for n in (rows, columns)]
    if any(n not in range(1, LONGEST + 1) for n in shape):
        raise Invalid("it is empty, or too large to write out")
    places = product(*(map(number, range(int(n))) for n in shape))
    return np.array([evaluate(make("app", make("app", matrix, j), r)) for r, j in places], object).reshape(
        [int(n) for n in shape]
    )


def _worst_error(recovers: Term) -> Rational | None:
    A, B, d, m, k, _ = recovers.args
    with suppress(LrhError):
        return worst_case(_entries(A, m, d), _entries(B, m, d), int(evaluate(k))).upper
    return None


def _by_worst_case(goal: Term, recovers: Term) -> Derivation:
    A, B, d, m, k, eps = recovers.args
    values = {"A": A, "B": B, "a": 1, "b": 1, "d": d, "m": m, "eps": eps}
    p = Proof({}, goal)
    p.qed(p.use("", worst_case_instance(_entries(A, m, d), _entries(B, m, d), int(evaluate(k)), values)[1]))
    return p.finish()


def _factors(goal: Term) -> Iterator[dict[Term, Term]]:
    """The two factors of a matrix, through as few dimensions as it has."""
    M, n, d = goal.args
    with suppress(Invalid):
        right, left = sympy.Matrix(_entries(M, n, n)).rank_decomposition()
        if left.rows <= evaluate(d):
            tables = [factor.tolist() if left.rows else [[0]] for factor in (left.T, right)]
            yield dict(zip(_opened_exists(goal)[0], (to_term(Table(t)) for t in tables), strict=True))
