"""Takes logic, equations and functions defined by cases out of the way, until one inequality is left."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice

from ...checker.errors import Invalid
from ...checker.evaluate import evaluate
from ...checker.normal import negation, normal
from ...checker.terms import MINUS_ONE, ONE, ZERO, Term, instantiate, make, number
from ..derivation import Derivation, by_logic, infer
from ..formulas import conditions, negated, unused
from ..problem import opposite
from ..tactics.context import below, given, restated
from ..tactics.rules import rule
from ..tactics.signs import generalised, natural
from ..theories import lemma, meaning
from .case import Branch, Case, Found, Prover, concluded, inequality
from .polynomials import nested, solved, transcendental, unknowns
from .termwise import termwise


def _options(formula: Term) -> list[Term]:
    """Those of a disjunction in normal form."""
    is_choice = formula.op == "not" and formula.args[0].op == "and"
    return [negation(part) for part in formula.args[0].args] if is_choice else []


def opened(prover: Prover, case: Case, goal: Term, depth: int) -> Found:
    """`goal` is a normal form."""
    again = partial(prover.prove, goal=goal, depth=depth)
    if choice := next((fact for fact in case.facts if _options(fact)), None):
        rest, options = case.without(choice), _options(choice)
        branches = (partial(_unless_false, rest, option, again) for option in options)
        return concluded(goal, infer("assume", choice), *branches)
    if goal.op == "and":
        return concluded(goal, None, *(partial(prover.prove, case, part, depth) for part in goal.args))
    if goal.op == "forall":
        name = unused("t", goal.over, [goal, *case.facts])
        found = prover.prove(case, instantiate(goal.args[0], name), depth)
        return found and generalised(goal, name, found)
    if options := _options(goal):
        return next(filter(None, _one_of(prover, case, goal, options, depth)), None)
    relation = inequality(goal)
    if relation and case.equations and (found := termwise(prover, case, relation, depth)):
        return found
    if definition := next(_definitions(prover, case), None):
        rest, equation = definition
        return rest.rewritten(equation, goal, partial(prover.prove, depth=depth))
    if bound := next(_whole_bound(prover, case), None):
        return case.knowing([bound], goal, again)
    inside = dict.fromkeys(atom for formula in (*case.facts, goal) for atom in nested(formula))
    for atom in sorted(inside, key=lambda atom: atom.size):
        for outcome in Removal(prover, case, goal, depth).of(atom):
            return outcome
    if not case.cloud.size or not relation:
        return prover.solve(case, goal) or _impossible(prover, case, goal, depth)
    return prover.show(case, *relation, depth)


def _unless_false(case: Case, option: Term, branch: Branch) -> Found:
    return case.context.linear(negation(option)) or case.supposing(option, branch)


def _one_of(prover: Prover, case: Case, goal: Term, options: list[Term], depth: int) -> Iterator[Found]:
    """One option, where the others fail. The longest is the likeliest to be the conclusion."""
    for option in sorted(
        options, key=lambda f: (not transcendental(f), f.op == "not" and f.args[0].op == "nat", -f.size)
    )[:2]:
        others = make("and", *(negation(f) for f in options if f is not option))
        found = case.supposing(others, partial(prover.prove, goal=option, depth=depth))
        yield found and by_logic(goal, found)


def _impossible(prover: Prover, case: Case, goal: Term, depth: int) -> Found:
    """No point was found, so one of the latest facts may contradict the others."""
    for fact in [] if case.cloud.size else [f for f in reversed(case.facts) if inequality(f)][:2]:
        if case.without(fact).cloud.size and (
            found := prover.prove(case.without(fact), negation(fact), depth)
        ):
            return by_logic(goal, found, infer("assume", fact))
    return None


def _definitions(prover: Prover, case: Case) -> Iterator[tuple[Case, Derivation]]:
    """An unknown's value by an equation, or the one value that it is seen to have, and the other facts."""
    offers = []
    for zero in case.equations:
        rest = case.without(make("le", ZERO, zero), opposite(make("le", ZERO, zero)))
        offers += [(rest, atom, value) for atom in unknowns(zero) if (value := solved(zero, atom))]
    offers.sort(
        key=lambda offer: (
            offer[1].op == "var" and any(a.op != "var" for a in unknowns(offer[2])),
            offer[2].size,
        )
    )
    for rest, atom, value in offers:
        if equation := prover.solve(case, make("eq", atom, value)):
            yield rest, equation
    for atom in case.region.unknowns if case.cloud.size else []:
        values = case.cloud(atom).value
        if values.min() == values.max() and (
            equation := prover.solve(
                case, make("eq", atom, number(Fraction(values[0]).limit_denominator(1000)))
            )
        ):
            yield case, equation


def _whole_bound(prover: Prover, case: Case) -> Iterator[Derivation]:
    """A natural number above 0 is at least 1, and so on."""
    for n in (fact.args[0] for fact in case.facts if fact.op == "nat" and case.cloud.size):
        least = case.cloud(n).value.min()
        if 1 <= least <= 100 and not case.context.linear(bound := below(number(int(least)), n, False)):
            yield from filter(None, [prover.solve(case, bound)])


@dataclass(frozen=True)
class Removal:
    """Proofs that first get rid of an atom. A method yields nothing if it does not apply."""

    prover: Prover
    case: Case
    goal: Term
    depth: int

    def of(self, atom: Term) -> Iterator[Found]:
        if not atom.free:
            yield from self._number(atom)
        methods = {
            "max": self._larger,
            "ind": self._indicator,
            "sum": self._sum,
            "pow": self._power,
            "ln": self._logarithm,
        }
        yield from methods[atom.op](atom) if atom.op in methods else ()

    def _rewriting(self, atom: Term, value: Term, *facts: Found) -> Found:
        equation = restated(make("eq", atom, value), *facts)
        return equation and self.case.rewritten(
            equation, self.goal, partial(self.prover.prove, depth=self.depth)
        )

    def _split(self, condition: Term) -> Found:
        return self.case.split(
            condition, self.goal, partial(self.prover.prove, goal=self.goal, depth=self.depth)
        )

    def _either(self, atom: Term, law: Derivation, *options: tuple[Term, Term]) -> Iterator[Found]:
        """An option is a condition and the atom's value under it. One of the two conditions holds."""
        case = self.case
        for condition, value in options:
            if known := case.context.linear(condition):
                yield self._rewriting(atom, value, law, known)
        for condition, value in options:
            is_seen = case.cloud.size and not case.cloud.where(normal(condition), False).any()
            if is_seen and (known := self.prover.prove(case, condition, self.depth)):
                yield self._rewriting(atom, value, law, known)
        yield self._split(options[0][0])

    def _number(self, atom: Term) -> Iterator[Found]:
        try:
            value = number(evaluate(atom))
        except Invalid:
            return
        yield self._rewriting(atom, value, infer("compute", make("eq", atom, value)))

    def _larger(self, atom: Term) -> Iterator[Found]:
        x, y = atom.args
        law = rule("(y > x or max(x, y) == x) and (x > y or max(x, y) == y)", x=x, y=y)
        return self._either(atom, law, (below(y, x, False), x), (below(x, y, False), y))

    def _indicator(self, atom: Term) -> Iterator[Found]:
        (condition,) = atom.args
        return self._either(
            atom, infer("indicator", condition), (condition, ONE), (negation(condition), ZERO)
        )

    def _sum(self, atom: Term) -> Iterator[Found]:
        """Its last term stands apart, or it has none. Not if hypotheses speak of all its terms."""
        for law in islice(meaning(atom), not any(fact.op == "forall" for fact in self.case.facts)):
            needs, equation = conditions(law.formula)
            sizes = [natural(self.case.context, need.args[0]) for need in needs]
            if all(sizes) and normal(equation.args[0]) is atom:
                yield self._rewriting(atom, equation.args[1], law, *sizes)

    def _power(self, atom: Term) -> Iterator[Found]:
        """It becomes an exponential, once its base is positive."""
        (x, n), recall = atom.args, self.case.context.recall

        def by_law(name: str, *facts: Found, **values: Term) -> Found:
            law = given(lemma(name, n=n, **values), size, *facts)
            return law and self._rewriting(atom, law.formula.args[1], law)

        if not (size := natural(self.case.context, n)):
            return
        if x is ZERO:
            yield by_law("power-of-zero")
        elif recall(below(ZERO, x, True)) or (
            self.case.cloud.allows(x, True) and not recall(below(x, ZERO, False))
        ):
            yield by_law("power-as-exp", self.prover.show(self.case, x, True, self.depth), x=x)
        elif not recall(below(x, ZERO, True)):
            yield self._split(below(*(x, ZERO)[:: 1 if recall(below(x, ZERO, False)) else -1], True))
        elif not n.free:
            yield by_law("power-product", x=MINUS_ONE, y=negated(x))

    def _logarithm(self, atom: Term) -> Iterator[Found]:
        """Where its argument is 0, a factor may be 0 too."""
        (x,), cloud = atom.args, self.case.cloud
        if (
            x.free
            and cloud.allows(x, False)
            and not cloud.allows(x, True)
            and not self.case.context.recall(below(x, ZERO, False))
        ):
            yield self._split(below(ZERO, x, True))
