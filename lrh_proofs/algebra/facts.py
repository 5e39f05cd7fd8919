"""Things that are known inside a proof, and their instances."""

from functools import cached_property
from typing import Any

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.normal import normal
from ..checker.printer import show
from ..checker.terms import Term, make, replace
from ..prover import theories
from ..prover.clock import Clock
from ..prover.derivation import Derivation, infer, substitute
from ..prover.formulas import conditions, conjuncts, opened, unfolded
from ..prover.solver import derive
from .translate import to_sympy, to_term

KEYWORDS = {"lam": "lambda", "eps": "epsilon"}


class Fact:
    """A derived formula. Hypotheses of an instance stay in front of it, for the step that uses it."""

    derivation: Derivation

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation

    @cached_property
    def formula(self) -> Any:
        return to_sympy(self.derivation.formula)

    def __call__(self, *values: Any, **named: Any) -> "Fact":
        """Keywords replace free variables, and other values instantiate ∀ from the outside in."""
        known = self.derivation
        free = {v.name: v for v in known.formula.free}
        renamed = {name if name in free else KEYWORDS.get(name, name): value for name, value in named.items()}
        if unknown := renamed.keys() - free.keys():
            raise BadInput(f"no variable {', '.join(sorted(unknown))} among {', '.join(sorted(free))}")
        known = substitute(known, {free[name]: to_term(value) for name, value in renamed.items()})
        for value in map(to_term, values):
            hypotheses, universal = conditions(known.formula)
            if (universal := unfolded(universal)).op not in ("all", "forall"):
                raise BadInput(f"there is no ∀ to instantiate in {show(known.formula)}")
            known = _under(hypotheses, opened(universal, value), known, infer("specialise", universal, value))
        return Fact(known)

    def __getitem__(self, position: int) -> "Fact":
        """One conjunct of the conclusion."""
        hypotheses, conclusion = conditions(self.derivation.formula)
        return Fact(_under(hypotheses, conjuncts(unfolded(conclusion))[position], self.derivation))

    def __repr__(self) -> str:
        return show(self.derivation.formula)


def _under(hypotheses: list[Term], conclusion: Term, *premises: Derivation) -> Derivation:
    for hypothesis in reversed(hypotheses):
        conclusion = implies(hypothesis, conclusion)
    return infer("logic", conclusion, list(premises))


def textbook(name: str) -> Fact:
    """An axiom or a textbook fact from the checker's theory."""
    return Fact(infer("axiom", name))


def assumed(kind: str, source: str, formula: Any) -> Fact:
    """A formula taken on trust, for all values of its variables. `kind` is "argued" or "cited"."""
    return Fact(infer("borrow", kind, source, to_term(formula)))


def choice(formula: Any) -> Fact:
    """`All(i, n, Exists(x, φ))` gives one function that picks an x for every i."""
    return Fact(infer("choice", to_term(formula)))


def congruent(var: Any, context: Any, x: Any, y: Any) -> Fact:
    """If x = y, then a term or formula is the same with either of them for `var`."""
    var, context, x, y = map(to_term, (var, context, x, y))
    same = make("iff" if context.sort < 0 else "eq", replace(context, {var: x}), replace(context, {var: y}))
    goal, steps = implies(make("eq", x, y), same), list(theories.congruence(var, context, x, y))
    if normal(goal) is normal(steps[0].formula):
        return Fact(steps[0])
    return Fact(derive(goal, [], Clock(60), context=steps, sum_lemmas=False))
