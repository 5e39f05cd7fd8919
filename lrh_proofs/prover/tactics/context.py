"""What is known at one point of a proof, and the quick ways to ask it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache

from ...checker.normal import conjuncts as normal_conjuncts
from ...checker.normal import negation, normal, polynomial
from ...checker.terms import FALSE, TRUE, Term, make
from ..arithmetic import refute_linear
from ..clock import Clock, Unproved
from ..derivation import Derivation, by_logic, infer
from ..formulas import RELATIONS, conjuncts, is_closed, is_plain, unused
from ..solver import Effort, derive
from ..theories import lemma

SIDE_CONDITION = 0.03  # nominal seconds for a search that nobody asked for
TRANSPARENT = ("inv", "sqrt", "max", "floor", "ind")  # the solver knows these through their arguments


@lru_cache(2**13)
def parts(known: Derivation) -> tuple[Derivation, ...]:
    """Each conjunct by itself."""
    return tuple(by_logic(part, known) for part in conjuncts(known.formula) if normal(part) is not TRUE)


@lru_cache(2**13)
def _literals(part: Derivation) -> tuple[tuple[Term, Derivation], ...]:
    found = [(f, part) for f in normal_conjuncts(normal(part.formula))]
    for natural in [f for f, _ in found if f.op == "nat"]:
        sign = lemma("natural_sign", n=natural.args[0])
        found.append((normal(sign.formula.args[1]), by_logic(sign.formula.args[1], sign, part)))
    return tuple(found)


@lru_cache(2**14)
def _monomials(literal: Term) -> frozenset[tuple[Term, ...]]:
    inner = literal.args[0] if literal.op == "not" else literal
    return frozenset(polynomial(inner.args[1]).keys() - {()}) if inner.op == "le" else frozenset()


@lru_cache(2**14)
def quantities(term: Term) -> frozenset[Term]:
    """The unknowns of a normal form, by which to tell whether two formulas speak of the same things."""
    inner = frozenset[Term]().union(*map(quantities, term.args))
    is_unknown = term.sort == 0 and term.op not in ("num", "add", "mul", *TRANSPARENT) and is_closed(term)
    return inner | {term} if is_unknown else inner


def about(formulas: Iterable[Term]) -> frozenset[Term]:
    return frozenset[Term]().union(*(quantities(normal(f)) for f in formulas))


class Context:
    """Never changed, except to remember what it has shown. `including` makes a larger one."""

    def __init__(self, clock: Clock, laws: frozenset[str]) -> None:
        self.clock, self.laws = clock, laws
        self.parts: list[Derivation] = []  # conjuncts, as they were written
        self.literals: dict[Term, Derivation] = {}  # the conjuncts of their normal forms
        self.shown: dict[Term, Derivation] = {}
        self.failed: set[tuple[str, Term]] = set()
        self.inside: frozenset[Term] = frozenset()  # the sums whose terms are being looked at

    @property
    def knows_sums(self) -> bool:
        return "sum-delta" in self.laws

    def afresh(self, clock: Clock) -> "Context":
        """The same knowledge, with no memory of what was tried."""
        other = copy(self)
        other.clock, other.shown, other.failed = clock, {}, set()
        return other

    def including(self, facts: Iterable[Derivation]) -> "Context":
        facts = list(facts)
        new = [part for fact in facts for part in parts(fact)]
        new = [part for part in new if any(f not in self.literals for f, _ in _literals(part))]
        if not new and all(
            fact.rule != "assume" for fact in facts
        ):  # what rests on an assumption stays inside
            return self
        larger = copy(self)
        larger.parts, larger.shown, larger.failed = self.parts + new, dict(self.shown), set()
        larger.literals = dict(self.literals)
        for part in new:
            for literal, source in _literals(part):
                larger.literals.setdefault(literal, source)
        return larger

    def fresh(self, name: str, sort: int, *beside: Term) -> Term:
        return unused(name, sort, [*beside, *(part.formula for part in self.parts)])

    def keep(self, found: Derivation | None) -> Derivation | None:
        if found:
            self.shown[normal(found.formula)] = found
        return found

    def is_first_try(self, method: str, goal: Term) -> bool:
        """False if the method has failed on this goal, or is at work on it."""
        before = len(self.failed)
        self.failed.add((method, goal))
        return len(self.failed) > before

    def recall(self, goal: Term) -> Derivation | None:
        whole = normal(goal)
        if whole in self.shown:
            return by_logic(goal, self.shown[whole])
        sources = [self.literals.get(f) or self.shown.get(f) for f in normal_conjuncts(whole)]
        return by_logic(goal, *filter(None, sources)) if all(sources) else None

    def linear(self, goal: Term, *also: Derivation) -> Derivation | None:
        """By adding up known inequalities, with every monomial as an unknown of its own."""
        if also:
            return self.including(also).linear(goal)
        if (found := self.recall(goal)) or not self.is_first_try("linear", whole := normal(goal)):
            return found
        if whole.op == "and":
            each = [self.linear(part) for part in whole.args]
            return self.keep(by_logic(goal, *filter(None, each))) if all(each) else None
        if whole.op == "not" and whole.args[0].op == "and":
            options = (self.linear(negation(part)) for part in whole.args[0].args)
            return self.keep(by_logic(goal, found)) if (found := next(filter(None, options), None)) else None
        return self.keep(self._refute(goal, negation(whole)))

    def _refute(self, goal: Term, denial: Term) -> Derivation | None:
        rest = [f for f in self.literals if _monomials(f)]
        reached, linked = set(_monomials(denial)), list[Term]()
        if denial is TRUE:  # the goal is a contradiction
            linked = rest
        elif not reached:
            return by_logic(goal, self.literals[FALSE]) if FALSE in self.literals else None
        while near := [f for f in rest if not reached.isdisjoint(_monomials(f))]:
            linked += near
            reached.update(*map(_monomials, near))
            rest = [f for f in rest if f not in near]
        if not linked or not (
            conflict := refute_linear(linked + [denial] * (denial is not TRUE), self.clock)
        ):
            return None
        used = [f for literal in conflict.formula.args[0].args for f in normal_conjuncts(normal(literal))]
        return by_logic(goal, conflict, *(self.literals[f] for f in used if f in self.literals))

    def relevant(self, formulas: Sequence[Term], wide: bool) -> list[Derivation]:
        """The plain parts that speak only of these formulas' unknowns or, if `wide`, of their neighbours."""
        plain = [(part, quantities(normal(part.formula))) for part in self.parts if is_plain(part.formula)]
        unknowns = about(formulas)
        if wide:
            unknowns = unknowns.union(*(q for _, q in plain if q & unknowns))
        return [part for part, q in plain if q <= unknowns]

    def search(self, goal: Term, *also: Derivation) -> Derivation | None:
        """A short run of the solver, for a side condition."""
        if (found := self.recall(goal)) or not self.is_first_try("search", normal(goal)):
            return found
        found, work = _searched(goal, also, tuple(self.relevant([goal], wide=True)), self.knows_sums)
        self.clock.spend(work)
        return self.keep(found)

    def comparisons(self, side: Term) -> list[tuple[Derivation, Term]]:
        """The known relations that have this term for one side, with the other."""
        related = [part for part in self.parts if part.formula.op in RELATIONS]
        return [(r, r.formula.args[1 - n]) for r in related for n in (0, 1) if r.formula.args[n] is side]

    def law(self, name: str, **values: Term) -> Derivation | None:
        """An instance of a claim of the library, unless this proof comes before it."""
        return lemma(name, **values) if name in self.laws else None

    def assuming(self, formula: Term) -> "Context":
        return self.including([infer("assume", formula)])


@lru_cache(2**10)
def _searched(
    goal: Term, premises: tuple[Derivation, ...], near: tuple[Derivation, ...], sum_lemmas: bool
) -> tuple[Derivation | None, int]:
    """Each step of a proof asks for the same signs again. It is charged the work all the same."""
    clock = Clock(SIDE_CONDITION)
    with suppress(Unproved):
        return derive(goal, premises, clock, near, (), sum_lemmas, Effort.QUICK), clock.spent
    return None, clock.spent


def given(rule: Derivation | None, *premises: Derivation | None) -> Derivation | None:
    """The conclusion of H → C, from premises that give H by logic, unless one of them is missing."""
    if rule is None or not all(premises):
        return None
    return by_logic(rule.formula.args[1], rule, *filter(None, premises))


def restated(goal: Term, *premises: Derivation | None) -> Derivation | None:
    return by_logic(goal, *filter(None, premises)) if all(premises) else None


@lru_cache(2**14)  # which keeps the term, and so its normal form
def below(small: Term, large: Term, strict: bool) -> Term:
    return make("lt" if strict else "le", small, large)
