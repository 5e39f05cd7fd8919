"""Derives a goal from premises. A SAT solver picks a case, and arithmetic or a new instance rules it out."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from itertools import chain

from pysat.solvers import Minisat22

from ..checker.kernel import implies, instance
from ..checker.normal import negation, normal
from ..checker.terms import Term, make, subterms, variable
from . import theories
from .arithmetic import refute_by_factors, refute_linear, refute_nonlinear
from .clock import Clock, Unproved
from .derivation import Derivation, infer
from .formulas import is_closed
from .problem import comparisons

MOST_INSTANCES = 250
MOST_GENERATIONS = 3  # of witnesses that depend on witnesses


class Effort(Enum):
    """The nonlinear stages that each case gets, with their degrees."""

    QUICK = (("products", (1, 2)),)
    # For claims, whose certificates should not depend on the rounding in a semidefinite solver.
    USUAL = (*QUICK, ("products", (3, 4)))
    THOROUGH = (
        *QUICK,
        ("squares", (2, 3, 4)),
        ("products", (3,)),
        ("squares", (5, 6)),
        ("products", (4,)),
        ("squares", (7, 8, 10, 12)),
    )


def derive(
    goal: Term,
    premises: Sequence[Derivation],
    clock: Clock,
    context: Sequence[Derivation] = (),
    hints: Sequence[Term] = (),
    sum_lemmas: bool = True,
    effort: Effort = Effort.USUAL,
) -> Derivation:
    """`context` holds further premises, whose quantifiers are left closed. Raises `Unproved`."""
    with Minisat22() as sat:
        return Search(sat, goal, clock, hints, sum_lemmas, effort).run(premises, context)


def name_counterexample(universal: Term, name: Term) -> Derivation:
    """Assume that `name` breaks the formula if anything does. The rule `witness` drops this later."""
    return infer("assume", implies(instance(universal, name), universal))


class Search:
    def __init__(
        self,
        sat: Minisat22,
        goal: Term,
        clock: Clock,
        hints: Sequence[Term],
        sum_lemmas: bool,
        effort: Effort,
    ) -> None:
        self.effort = effort
        self.sat, self.goal, self.clock, self.hints, self.sum_lemmas = sat, goal, clock, hints, sum_lemmas
        self.numbers: dict[object, int] = {}  # SAT variables, of formulas and of the premises' selectors
        self.premises: dict[int, Derivation] = {}
        self.roots: dict[Term, bool] = {}  # the formulas that a case must satisfy; True opens quantifiers
        self.done: set[object] = set()
        self.witnesses: dict[Term, Term] = {}
        self.generation: dict[Term, int] = {}
        self.arguments: dict[tuple[Term, int], dict[Term, None]] = {}  # where each function is applied
        self.instances = 0

    def run(self, premises: Sequence[Derivation], context: Sequence[Derivation]) -> Derivation:
        denial = normal(make("not", self.goal))
        self.sat.add_clause([self.encode(denial)])
        self.require(denial, True)
        self.add(premises)
        self.add(context, opened=False)
        for formula in [self.goal, *(p.formula for p in premises)]:
            self.add(theories.decided(formula), opened=False)
            if self.sum_lemmas:
                self.add(theories.lengths(formula))
        while self.sat.solve(assumptions=list(self.premises)):
            self.clock.check()
            self.rule_out(*self.case())
        theorem = infer("logic", self.goal, [self.premises[s] for s in self.core()])
        for universal, name in reversed(self.witnesses.items()):
            if name_counterexample(universal, name).formula in theorem.sequent.hypotheses:
                theorem = infer("witness", theorem, universal, name)
        return theorem

    def core(self) -> list[int]:
        """A minimal set of premises, since the checker's case analysis grows with each idle one."""
        needed, undecided = list[int](), sorted(self.sat.get_core() or [])
        while undecided:
            last = undecided.pop()
            if self.sat.solve(assumptions=needed + undecided):
                needed.append(last)
        return sorted(needed)

    def encode(self, formula: Term) -> int:
        if formula.op == "not":
            return -self.encode(formula.args[0])
        if formula not in self.numbers:
            self.numbers[formula] = number = len(self.numbers) + 1
            if formula.op == "and":
                parts = [self.encode(part) for part in formula.args]
                self.sat.append_formula([[number, *(-p for p in parts)], *([-number, p] for p in parts)])
        return self.numbers[formula]

    def require(self, formula: Term, opened: bool) -> None:
        self.roots[formula] = opened or self.roots.get(formula, False)
        for position, argument in _applications(formula) if opened else []:
            self.arguments.setdefault(position, {})[argument] = None

    def add(self, derivations: Iterable[Derivation], opened: bool = True, relevant: bool = True) -> bool:
        """Whether anything was new."""
        before = len(self.premises)
        for derivation in derivations:
            formula = normal(derivation.formula)
            if ("premise", formula) not in self.numbers:
                self.numbers["premise", formula] = selector = len(self.numbers) + 1
                self.premises[selector] = derivation
                self.sat.add_clause([-selector, self.encode(formula)])
                if relevant:
                    self.require(formula, opened)
        return len(self.premises) > before

    def case(self) -> tuple[list[Term], list[Term]]:
        """Literals of the SAT model that make every root true, and the quantifiers among them to open."""
        model = set(self.sat.get_model())
        chosen: dict[Term, None] = {}
        quantifiers: dict[Term, None] = {}
        choices: list[tuple[list[Term], bool]] = []

        def take(formula: Term, opened: bool) -> None:
            chosen[formula] = None
            inner = negation(formula) if formula.op == "not" else formula
            if inner.op == "forall" and opened:
                quantifiers[formula] = None
            elif formula.op == "and":
                for part in formula.args:
                    take(part, opened)
            elif inner.op == "and":
                choices.append(([negation(p) for p in inner.args if -self.encode(p) in model], opened))

        for root, opened in self.roots.items():
            take(root, opened)
        for options, opened in choices:
            take(next((f for f in options if f in chosen), options[0]), opened)
        return [f for f in chosen if (f.args[0] if f.op == "not" else f).op != "and"], list(quantifiers)

    def fresh(self, tag: str, items: Iterable[Term]) -> list[Term]:
        new = [item for item in items if (tag, item) not in self.done]
        self.done.update((tag, item) for item in new)
        return new

    def rule_out(self, literals: list[Term], quantifiers: list[Term]) -> None:
        """Add something that this case does not know yet, the cheapest first."""
        atoms = theories.atoms_of(literals)
        inequalities = [f for f in literals if (f.args[0] if f.op == "not" else f).op == "le"]
        naturals = [f.args[0] for f in literals if f.op == "nat"]
        if self.add(theories.lemma("natural_sign", n=n) for n in self.fresh("sign", naturals)):
            return
        if conflict := refute_linear(inequalities, self.clock):
            self.add([conflict], relevant=False)
            return
        sums = atoms if self.sum_lemmas else []

        def meanings() -> Iterator[Iterable[Derivation]]:
            yield self.counterexamples(quantifiers)
            yield self.instantiations(quantifiers, naturals)
            yield chain(
                *map(theories.meaning, self.fresh("meaning", atoms)),
                *map(theories.sum_meaning, self.fresh("sum", sums)),
            )

        def consequences() -> Iterator[Iterable[Derivation]]:
            if len(self.premises) < 4 * MOST_INSTANCES:
                equations = [f for f in comparisons(inequalities) if f.op == "eq"]
                yield theories.replacements(literals, equations)
                yield chain.from_iterable(theories.integrality(f, naturals, equations) for f in literals)
                yield chain.from_iterable(map(theories.sum_sign, self.fresh("sum sign", sums)))

        if any(map(self.add, meanings())):
            return
        if conflict := refute_by_factors(inequalities, self.clock):
            self.add([conflict], relevant=False)
            return
        if any(map(self.add, consequences())):
            return
        for method, degrees in self.effort.value:
            if method == "squares":
                from .squares import refute_by_squares  # its libraries are slow to load

                # Its conflict may have made inequalities strict. The next case must then say which is tight.
                if conflict := refute_by_squares(inequalities, self.clock, degrees):
                    self.add([conflict], opened=False)
                    return
            elif conflict := refute_nonlinear(inequalities, self.hints, self.clock, degrees):
                self.add([conflict], relevant=False)
                return
            if self.add(theories.equal_arguments(atoms)):
                return
        raise Unproved("no proof was found")

    def age(self, term: Term) -> int:
        return max((self.generation.get(v, 0) for v in term.free), default=0)

    def counterexamples(self, quantifiers: list[Term]) -> Iterator[Derivation]:
        for universal in (f.args[0] for f in quantifiers if f.op == "not"):
            if universal not in self.witnesses and self.age(universal) < MOST_GENERATIONS:
                name = self.witnesses[universal] = variable(f"w_{universal.digest[:6]}", universal.over)
                self.generation[name] = self.age(universal) + 1
                yield name_counterexample(universal, name)

    def instantiations(self, quantifiers: list[Term], naturals: list[Term]) -> list[Derivation]:
        """Try a variable at the arguments that its functions have elsewhere, or failing that at any index."""
        found = []
        for universal in (f for f in quantifiers if f.op == "forall"):
            sort, positions = universal.over, _positions(universal)
            values = [value for position in positions for value in self.arguments.get(position, [])]
            fallback = [w for w in self.witnesses.values() if w.sort == sort] + naturals * (
                sort == 0 and not positions
            )
            for value in values or fallback:
                if (
                    (universal, value) not in self.done
                    and self.instances < MOST_INSTANCES
                    and value.depth < 6
                ):
                    self.done.add((universal, value))
                    self.instances += 1
                    found.append(infer("specialise", universal, value))
        return found


@lru_cache(2**13)
def _applications(formula: Term) -> list[tuple[tuple[Term, int], Term]]:
    return [(_position(t), t.args[1]) for t in subterms(formula) if t.op == "app" and is_closed(t.args[1])]


@lru_cache(2**10)
def _positions(universal: Term) -> list[tuple[Term, int]]:
    """Where the bound variable is an argument."""
    hole = variable("hole_", universal.over)
    return [_position(t) for t in subterms(instance(universal, hole)) if t.op == "app" and t.args[1] is hole]


def _position(application: Term) -> tuple[Term, int]:
    head = application
    while head.op == "app":
        head = head.args[0]
    return head, application.sort
