"""Things that are known inside a proof, and their instances."""

from collections.abc import Mapping
from functools import cached_property

from ..checker.errors import BadInput
from ..checker.kernel import implies
from ..checker.normal import normal
from ..checker.printer import show
from ..checker.terms import Term, make, replace
from ..prover import theories
from ..prover.clock import Clock
from ..prover.derivation import Derivation, infer, substitute
from ..prover.formulas import UNIVERSAL, conditions, conjuncts, opened, provided, unfolded
from ..prover.solver import derive
from .notation import Expression, by_keyword
from .translate import to_sympy, to_term

PARTS = {"Incoherent": ("unit", "small"), "Input": ("bounded", "sparse")}

Statement = Expression | Mapping[str, Expression]  # a formula, or several with names


def stated(statement: Statement) -> tuple[Term, tuple[str, ...]]:
    """A formula, and the names of its parts."""
    if not isinstance(statement, Mapping):
        return to_term(statement), ()
    parts = [to_term(part) for part in statement.values()]
    return make("and", *parts) if len(parts) != 1 else parts[0], tuple(statement)


class Fact:
    """A derived formula. Hypotheses of an instance stay in front of it, for the step that uses it."""

    def __init__(
        self,
        derivation: Derivation,
        written: Term | None = None,
        parts: tuple[str, ...] = (),
        general: frozenset[Term] = frozenset(),
    ) -> None:
        self.derivation = derivation
        self.written = written or derivation.formula  # with the proof's abbreviations
        self.parts = parts  # the names of the conjuncts of its conclusion
        self.general = general  # the variables for which a step may choose values

    @cached_property
    def formula(self) -> Expression:
        return to_sympy(self.derivation.formula)

    def __call__(self, *values: Expression, **named: Expression) -> "Fact":
        """Keywords replace free variables, and other values instantiate ∀ from the outside in."""
        free = {v.name: v for v in self.derivation.formula.free}
        chosen = {v: to_term(x) for v, x in by_keyword(free, named).items()}
        indices = list(map(to_term, values))
        known, written = substitute(self.derivation, chosen), replace(self.written, chosen)
        for index in indices:
            universal = _conclusion(known.formula)
            if universal.op not in UNIVERSAL:
                raise BadInput(f"there is no ∀ to instantiate in {show(known.formula)}")
            instance = _concluding(known.formula, opened(universal, index))
            known = infer("logic", instance, [known, infer("specialise", universal, index)])
            written = _concluding(written, opened(_conclusion(written), index))
        fixed = frozenset(chosen).union(*(x.free for x in [*chosen.values(), *indices]))
        return Fact(known, written, () if indices else self.parts, self.general - fixed)

    def __getitem__(self, name: str | int) -> "Fact":
        """One part of the conclusion, by its name or its position."""
        names = self.parts or PARTS.get(conditions(self.written)[1].op, ())
        if isinstance(name, str) and name not in names:
            raise BadInput(f"no part is called {name!r}; there are {', '.join(names) or 'none with names'}")

        def picked(formula: Term) -> Term:
            whole = _conclusion(formula)
            if isinstance(name, int):
                return _concluding(formula, conjuncts(whole)[name])
            return _concluding(formula, whole.args[names.index(name)]) if names[1:] else formula

        known = infer("logic", picked(self.derivation.formula), [self.derivation])
        return Fact(known, picked(self.written), (), self.general & known.formula.free)

    def __repr__(self) -> str:
        return show(self.derivation.formula)


def _conclusion(formula: Term) -> Term:
    return unfolded(conditions(formula)[1])


def _concluding(formula: Term, conclusion: Term) -> Term:
    return provided(conditions(formula)[0], conclusion)


def _general(known: Derivation) -> Fact:
    return Fact(known, general=known.formula.free)


def textbook(name: str) -> Fact:
    """An axiom or a textbook fact from the checker's theory."""
    return _general(infer("axiom", name))


def assumed(kind: str, source: str, formula: Expression) -> Fact:
    """A formula taken on trust, for all values of its variables. `kind` is "argued" or "cited"."""
    return _general(infer("borrow", kind, source, to_term(formula)))


def choice(formula: Expression) -> Fact:
    """`All(i, n, Exists(x, φ))` gives one function that picks an x for every i."""
    return Fact(infer("choice", to_term(formula)))


def congruent(var: Expression, context: Expression, x: Expression, y: Expression) -> Fact:
    """If x = y, then a term or formula is the same with either of them for `var`."""
    var, context, x, y = map(to_term, (var, context, x, y))
    same = make("iff" if context.sort < 0 else "eq", replace(context, {var: x}), replace(context, {var: y}))
    goal, steps = implies(make("eq", x, y), same), list(theories.congruence(var, context, x, y))
    if normal(goal) is normal(steps[0].formula):
        return Fact(steps[0])
    return Fact(derive(goal, [], Clock(60), context=steps, sum_lemmas=False))
