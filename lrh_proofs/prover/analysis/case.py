"""What is assumed in one branch of the search, and the ways from one branch to others."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar, cast

from ...checker.normal import conjuncts, negation, normal
from ...checker.terms import TRUE, ZERO, Term, make, replace
from ..clock import Clock
from ..derivation import Derivation, by_logic, discharged, infer, substitute
from ..formulas import unused
from ..problem import opposite
from ..tactics.context import Context, below
from ..tactics.rules import LAWS, interchanged
from ..theories import HOLE
from .cloud import Cloud, Region
from .polynomials import swapped, times

T = TypeVar("T")
Found = Derivation | None
Branch = Callable[["Case"], Found]


class Inequality(NamedTuple):
    """0 < term or 0 ≤ term, for a term in normal form."""

    term: Term
    strict: bool

    @property
    def formula(self) -> Term:
        return below(ZERO, self.term, self.strict)


def inequality(literal: Term) -> Inequality | None:
    if literal.op == "not" and literal.args[0].op == "le":
        return Inequality(times(-1, literal.args[0].args[1]), True)
    return Inequality(literal.args[1], False) if literal.op == "le" else None


class Prover(Protocol):
    """The search, as its moves call it back. `depth` is how many guesses it may still make in a row."""

    def prove(self, case: "Case", goal: Term, depth: int) -> Found: ...

    def show(self, case: "Case", term: Term, strict: bool, depth: int) -> Found: ...

    def solve(self, case: "Case", goal: Term) -> Found: ...


def each(*attempts: Callable[[], Found]) -> list[Derivation] | None:
    """All their proofs. It stops at the first that fails."""
    found = []
    for attempt in attempts:
        if not (proof := attempt()):
            return None
        found.append(proof)
    return found


def concluded(goal: Term, law: Found, *attempts: Callable[[], Found]) -> Found:
    found = each(*attempts)
    return by_logic(goal, *filter(None, [law]), *found) if found is not None else None


class Case:
    """Each fact is a normal form and is assumed by itself, so a proof's hypotheses say which it used."""

    def __init__(self, facts: tuple[Term, ...], clock: Clock, parent: "Case | None" = None) -> None:
        self.facts, self.clock, self.parent = facts, clock, parent
        self._memory: dict[Hashable, object] = {}
        self.family: dict[frozenset[Term], Case] = parent.family if parent else {}

    def having(self, formulas: Iterable[Term]) -> "Case":
        facts = tuple(
            dict.fromkeys(part for f in formulas for part in conjuncts(normal(f)) if part is not TRUE)
        )
        return self.family.setdefault(frozenset(facts), Case(facts, self.clock, self))

    def assuming(self, *formulas: Term) -> "Case":
        return self.having([*self.facts, *formulas])

    def without(self, *facts: Term) -> "Case":
        return self.having(f for f in self.facts if f not in facts)

    @cached_property
    def context(self) -> Context:
        return Context(self.clock, frozenset(LAWS)).including([infer("assume", f) for f in self.facts])

    @cached_property
    def inequalities(self) -> list[Inequality]:
        return [found for fact in self.facts if (found := inequality(fact))]

    @cached_property
    def equations(self) -> list[Term]:
        """The terms that are known to be 0."""
        pairs = [(f, opposite(f)) for f in self.facts if f.op == "le" and opposite(f) in self.facts]
        return [f.args[1] for f, other in pairs if f.digest < other.digest]

    @cached_property
    def region(self) -> Region:
        """Larger than the case if it has equations, since no random point would satisfy them."""
        return Region([f for f in self.facts if f.op != "le" or opposite(f) not in self.facts], self.clock)

    @cached_property
    def cloud(self) -> Cloud:
        return self.region.sample(vars(self.parent).get("cloud") if self.parent else None)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The search comes back to a case each time that it goes deeper."""
        if key not in self._memory:
            self._memory[key] = work()
        return cast(T, self._memory[key])

    def tightest(self, term: Term) -> Cloud:
        return self.remembered(term, lambda: self.region.lowest(self.cloud, term))

    def fresh(self, name: str, *beside: Term) -> Term:
        return unused(name, 0, [*self.facts, *beside])

    def supposing(self, formula: Term, branch: Branch) -> Found:
        """What the branch shows, with the new facts that it used in front."""
        inner = self.assuming(formula)
        found = branch(inner)
        return found and discharged(found, set(inner.facts) - set(self.facts))

    def knowing(self, known: Sequence[Derivation], goal: Term, branch: Branch) -> Found:
        found = self.supposing(make("and", *(k.formula for k in known)), branch)
        return found and by_logic(goal, found, *known)

    def split(self, formula: Term, goal: Term, branch: Branch, otherwise: Branch | None = None) -> Found:
        return concluded(
            goal,
            None,
            lambda: self.supposing(formula, branch),
            lambda: self.supposing(negation(normal(formula)), otherwise or branch),
        )

    def rewritten(self, equation: Derivation, goal: Term, prove: Callable[["Case", Term], Found]) -> Found:
        """Prove the goal with the equation's right side for its left, in the goal and in every fact."""
        old, new = equation.formula.args
        touched = [f for f in self.facts if swapped(f, old, new) is not f]
        known = [carried(infer("assume", f), equation) for f in touched]
        after = swapped(goal, old, new)
        found = self.without(*touched).knowing(known, after, lambda case: prove(case, after))
        return found and restored(goal, found, equation)

    def renamed(
        self,
        atom: Term,
        value: Callable[[Term], Term],
        equation: Derivation,
        goal: Term,
        prove: Callable[["Case", Term], Found],
    ) -> Found:
        """Change the variable: the equation says x = value(atom), and a new variable stands for the atom."""
        var, new = equation.formula.args[0], self.fresh("y", goal)
        facts = [replace(f, {var: value(new)}) for f in self.facts]
        inner = self.having([*facts, below(ZERO, new, atom.op == "exp")])
        if not (found := prove(inner, replace(goal, {var: value(new)}))):
            return None
        links = [
            interchanged(replace(f, {var: HOLE}), equation) for f in (goal, *self.facts) if var in f.free
        ]
        general = substitute(discharged(found, inner.facts), {new: atom})
        sign = infer("assume", below(ZERO, atom, atom.op == "exp"))
        proof = by_logic(goal, general, sign, *links, *(infer("assume", f) for f in self.facts))
        return infer("discharge", proof, sign.formula)


def carried(known: Derivation, equation: Derivation) -> Derivation:
    """A fact with the equation's right side for its left."""
    around = swapped(known.formula, equation.formula.args[0], HOLE)
    return by_logic(replace(around, {HOLE: equation.formula.args[1]}), known, interchanged(around, equation))


def restored(goal: Term, found: Derivation, equation: Derivation) -> Derivation:
    """A goal from its proof with the equation's right side for its left."""
    return by_logic(goal, found, interchanged(swapped(goal, equation.formula.args[0], HOLE), equation))
