"""A claim with other hypotheses or another conclusion."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..algebra import Claim, Expression
from ..algebra.elaborator import hypothesis
from ..algebra.facts import Statement, stated
from ..algebra.translate import to_term
from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.normal import normal
from ..checker.terms import FORMULA, Term, bind, make
from ..prover.formulas import conjuncts, joined

Several = Expression | str | Iterable[Expression | str]


@dataclass(frozen=True)
class Variant:
    claim: Claim
    given: dict[str, Term]  # these and `shows` are written with the claim's abbreviations
    shows: Term

    @cached_property
    def statement(self) -> Term:
        return self.claim.names.expanded(
            implies(hypothesis(self.given), self.shows) if self.given else self.shows
        )

    @cached_property
    def variables(self) -> list[Term]:
        return sorted(self.statement.free, key=lambda v: (v.sort, v.name))

    @cached_property
    def denial(self) -> list[Term]:
        """What must all hold of a counterexample."""
        parts = [
            *(part for formula in self.given.values() for part in conjuncts(formula)),
            make("not", self.shows),
        ]
        return [self.claim.names.expanded(part) for part in parts]

    @cached_property
    def refutation(self) -> Term:
        universal = self.statement
        for var in reversed(self.variables):
            universal = bind("forall", var, universal)
        return make("refuted", universal)


def edited(claim: Claim, shows: Statement | None = None, drop: Several = (), add: Several = ()) -> Variant:
    given, conclusion = claim.as_written
    for unwanted in _listed(drop):
        given = _without(claim, given, unwanted)
    added = {f"added {n}": _formula(to_term(formula)) for n, formula in enumerate(_listed(add), start=1)}
    return Variant(claim, given | added, conclusion if shows is None else _formula(stated(shows)[0]))


def _listed(items: Several) -> list[Expression | str]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _formula(term: Term) -> Term:
    if term.sort != FORMULA:
        raise BadInput("expected a formula, such as x > 0, and found a quantity")
    return term


def _without(claim: Claim, given: dict[str, Term], unwanted: Expression | str) -> dict[str, Term]:
    def meaning(formula: Term) -> Term:
        return normal(claim.names.expanded(formula))

    parts = {name: conjuncts(formula) for name, formula in given.items()}
    if isinstance(unwanted, str):
        if unwanted in given:
            return {name: formula for name, formula in given.items() if name != unwanted}
    elif (gone := {meaning(f) for f in conjuncts(_formula(to_term(unwanted)))}) <= {
        meaning(f) for each in parts.values() for f in each
    }:
        kept = {name: [f for f in each if meaning(f) not in gone] for name, each in parts.items()}
        return {
            name: given[name] if fs == parts[name] else joined("and", fs) for name, fs in kept.items() if fs
        }
    asked = repr(unwanted) if isinstance(unwanted, str) else claim.names.show(to_term(unwanted))
    there = "; ".join(f"{name}: {claim.names.show(formula)}" for name, formula in given.items())
    raise BadInput(f"{asked} is no hypothesis of {claim.id}. It has {there or 'none'}")
