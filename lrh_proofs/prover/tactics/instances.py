"""The instances of a lemma, or of a ∀, that bear on a goal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, islice
from operator import itemgetter
from typing import NamedTuple

from ...checker.normal import normal, polynomial
from ...checker.terms import DEFINITIONS, Term, make, replace, variable
from ..derivation import Derivation, by_logic, infer, substitute
from ..formulas import (
    CONNECTIVES,
    RELATIONS,
    UNIVERSAL,
    conjuncts,
    is_plain,
    numbers_in,
    opened,
    provided,
    unfolded,
)
from .matching import Values, match, match_sides, triggers

MOST_WAYS = 12  # of matching one pattern
MOST_TRIES = 400  # for one clause
MOST_INSTANCES, MOST_TIES = 24, 6  # of a ∀, and of a lemma


class Clause(NamedTuple):
    """One conclusion of a fact, with its ∀ opened at holes."""

    quantifiers: tuple[tuple[Term, Term], ...]  # each ∀ on the way, and its hole
    hypotheses: tuple[Term, ...]
    conclusion: Term


@lru_cache(2**11)
def clauses(formula: Term, depth: int = 0) -> tuple[Clause, ...]:
    if formula.op == "implies":
        inner = clauses(formula.args[1], depth)
        return tuple(Clause(q, (*conjuncts(formula.args[0]), *h), c) for q, h, c in inner)
    if formula.op == "and":
        parts = conjuncts(formula)
        plain = [part for part in parts if is_plain(part) and part.op != "implies"]
        together = [Clause((), (), make("and", *plain) if plain[1:] else plain[0])] if plain else []
        return (*together, *(c for part in parts if part not in plain for c in clauses(part, depth)))
    whole = Clause((), (), formula)
    if formula.op in UNIVERSAL:
        hole = variable(f"bound{depth}_", formula.over)
        inner = clauses(opened(formula, hole), depth + 1)
        return (whole, *(Clause(((formula, hole), *q), h, c) for q, h, c in inner))
    if formula.op in DEFINITIONS and not is_plain(formula):
        return (
            whole,
            *(c for c in clauses(unfolded(formula), depth) if c.conclusion is not unfolded(formula)),
        )
    return (whole,)


@dataclass(frozen=True, eq=False)
class Scheme:
    """A fact, and the variables of it that may take any value. Unless matched, they get their `defaults`."""

    known: Derivation
    defaults: Mapping[Term, Term] = field(default_factory=dict)

    @cached_property
    def holes(self) -> Values:
        """Each open variable under a name that no goal has."""
        return {v: variable(f"{v.name[:30]}_hole_", v.sort) for v in self.defaults}

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return clauses(replace(self.known.formula, self.holes))

    @cached_property
    def as_written(self) -> Derivation:
        return substitute(self.known, self.defaults)

    def completed(self, found: Values) -> Values:
        return {hole: self.defaults[v] for v, hole in self.holes.items()} | found

    def whole(self, values: Values) -> Derivation:
        return substitute(self.known, {v: values[hole] for v, hole in self.holes.items()})


class Instance(NamedTuple):
    scheme: Scheme
    clause: Clause
    values: Values

    @property
    def hypotheses(self) -> list[Term]:
        return [replace(h, self.values) for h in self.clause.hypotheses]

    @property
    def conclusion(self) -> Term:
        return replace(self.clause.conclusion, self.values)

    def derivation(self, shown: Sequence[Derivation], left: Sequence[Term]) -> Derivation:
        """The conclusion, with those hypotheses in front that are `left` after the `shown` ones."""
        opening = [
            infer("specialise", replace(universal, self.values), self.values[hole])
            for universal, hole in self.clause.quantifiers
        ]
        return by_logic(provided(left, self.conclusion), self.scheme.whole(self.values), *opening, *shown)


class Targets:
    """What patterns are matched against: a goal, and the facts beside it."""

    def __init__(self, aims: Sequence[Term], known: Sequence[Term], letters: frozenset[Term]) -> None:
        """`aims` are the goal, and then the equations that say what its letters stand for."""
        self.goal, self.known, self.letters = aims[0], list(known), letters
        self.terms: dict[str, dict[Term, None]] = {}
        self.inside: dict[Term, None] = {}  # the inner products in lengths and cosines
        self.in_goal = [t for aim in aims for t in self.add(aim)]

    def add(self, formula: Term) -> list[Term]:
        terms = list(numbers_in(formula))
        for t in (t for t in terms if t.op in ("norm", "cos")):
            pairs = combinations_with_replacement(t.args[:-1], 2)
            self.inside |= {make("dot", u, v, t.args[-1]): None for u, v in pairs}
        hidden = [t for t in terms if t.op in ("dot", "norm", "cos") and any(a.op == "lam" for a in t.args)]
        terms += [s for t in hidden for s in numbers_in(normal(t)) if s.op == "sum" and polynomial(s)]
        for t in terms:
            self.terms.setdefault("sum" if t.op == "dot" else t.op, {})[t] = None
        return terms

    def like(self, pattern: Term, inside: bool = True) -> list[Term]:
        if pattern.op != "dot":
            return list(self.terms.get(pattern.op, ()))
        return list(self.terms.get("sum", {}) | (self.inside if inside else {}))


Task = tuple[Term, list[Term], int]  # a pattern, what it may match, and the worth of that


def _solutions(
    tasks: Sequence[Task], holes: frozenset[Term], found: Values, goal: set[Term]
) -> Iterator[tuple[int, Values]]:
    if not tasks:
        yield 0, found
        return
    pattern, targets, worth = tasks[0]
    matches = ((t, more) for t in targets for more in match_sides(pattern, t, holes, found))
    ways = {tuple(more.items()): (t, more) for t, more in reversed(list(islice(matches, MOST_WAYS)))}
    for target, more in reversed(ways.values()):
        gain = worth * (2 if target in goal else 1)
        yield from ((gain + score, values) for score, values in _solutions(tasks[1:], holes, more, goal))
    if not any(len(more) == len(found) for _, more in ways.values()):
        yield from _solutions(tasks[1:], holes, found, goal)


def _is_distinctive(formula: Term) -> bool:
    return bool(triggers(formula)) or formula.op not in (*RELATIONS, *CONNECTIVES, "nat")


def _scored(scheme: Scheme, clause: Clause, targets: Targets) -> Iterator[tuple[int, Values]]:
    indices = {hole for _, hole in clause.quantifiers}
    holes = frozenset(scheme.holes.values()) | indices
    goal = conjuncts(targets.goal)
    tasks: list[Task] = [(part, goal, 8 * part.size) for part in conjuncts(clause.conclusion)]
    marks = sorted(triggers(clause.conclusion), key=lambda t: -len(t.free & holes))
    tasks += [(t, targets.like(t, inside=not scheme.holes), t.size) for t in marks]
    if scheme.holes:
        # A hypothesis like x > 0 matches anything, so it only places a letter that means nothing here.
        strangers = {
            hole for v, hole in scheme.holes.items() if scheme.defaults[v] is v and v not in targets.letters
        }
        tasks += [(h, targets.known, h.size) for h in clause.hypotheses if _is_distinctive(h)]
        plain = [
            h for h in clause.hypotheses if not _is_distinctive(h) and h.free & strangers and h.op != "nat"
        ]
        tasks += [(h, targets.known, 0) for h in sorted(plain, key=lambda h: -h.size)]
    tasks = [task for task in tasks if task[1] and task[0].free & holes]
    for score, found in islice(_solutions(tasks, holes, {}, set(targets.in_goal)), MOST_TRIES):
        if indices <= found.keys():
            yield score, found


def instances(scheme: Scheme, targets: Targets) -> list[Instance]:
    """Of a ∀, every instance that speaks of the targets. Of a lemma, those that say most about them."""
    found: list[tuple[int, Instance]] = []
    for clause in scheme.clauses:
        scored = {
            tuple(values.items()): score
            for score, values in sorted(_scored(scheme, clause, targets), key=itemgetter(0))
        }
        ranked = sorted(scored, key=lambda values: -scored[values])
        if ranked and scheme.holes:
            best = scored[ranked[0]]
            # A lemma on one term, such as ln x, may bear on several.
            is_local = best <= 2 * max((t.size for t in triggers(clause.conclusion)), default=0)
            ranked = [v for v in ranked if scored[v] == best or (is_local and 2 * scored[v] >= best)]
        distinct: dict[tuple[Term, ...], tuple[int, Instance]] = {}
        for values in ranked[: 2 * MOST_INSTANCES]:
            instance = Instance(scheme, clause, scheme.completed(dict(values)))
            key = tuple(normal(f) for f in (instance.conclusion, *instance.hypotheses))
            distinct.setdefault(key, (scored[values], instance))
        found += list(distinct.values())[: MOST_TIES if scheme.holes else MOST_INSTANCES]
    if scheme.holes and any(score for score, _ in found):
        found = [pair for pair in found if pair[0]]
    return [instance for _, instance in found]


def triggered(scheme: Scheme, targets: Targets) -> Iterator[Instance]:
    """Of a ∀ that nobody asked for: the instances at which a term with all its indices is a target."""
    for clause in scheme.clauses:
        indices = frozenset(hole for _, hole in clause.quantifiers)
        marks = [t for t in triggers(clause.conclusion) if indices <= t.free] if indices else []
        found = (
            values for t in marks for target in targets.like(t) for values in match(t, target, indices, {})
        )
        distinct = {frozenset(values.items()): values for values in found if indices <= values.keys()}
        yield from (Instance(scheme, clause, values) for values in islice(distinct.values(), MOST_INSTANCES))


def giving(scheme: Scheme, goal: Term) -> Iterator[Instance]:
    """Of a ∀, the instances with a conjunct that looks like the goal."""
    for clause in scheme.clauses:
        indices = frozenset(hole for _, hole in clause.quantifiers)
        for part in conjuncts(clause.conclusion):
            found = match_sides(part, goal, indices, {}) if indices else iter([{}])
            yield from (Instance(scheme, clause, v) for v in islice(found, MOST_WAYS) if indices <= v.keys())
