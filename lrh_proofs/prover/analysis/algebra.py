"""The last step of a branch, where exp, ln and sums are mere letters."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

from ...checker.normal import normal
from ...checker.terms import ZERO, Term, number, subterms, variable
from ..clock import Clock, Unproved
from ..derivation import by_logic, discharged, infer, substitute
from ..formulas import is_plain
from ..solver import Effort, derive
from ..tactics.context import below
from ..theories import lemma
from .bounds import limits
from .case import Case, Found, Inequality, Prover, each
from .intervals import pieces
from .polynomials import atoms, coefficients, nested, solved, sub, swapped, value_of

BUDGETS = {Effort.QUICK: 0.1, Effort.THOROUGH: 0.4}  # nominal seconds for one run of the solver
ALGEBRAIC = ("var", "inv", "sqrt", "floor", "max", "ind")


def by_algebra(case: Case, goal: Term, effort: Effort) -> Found:
    """From the facts that speak of the goal's letters, and then of their neighbours too."""
    letters: dict[Term, Term] = {}

    def lettered(formula: Term) -> Term:
        for atom in [a for a in reversed(nested(formula)) if a.op not in ALGEBRAIC]:
            formula = swapped(formula, atom, letters.setdefault(atom, variable(f"atom{len(letters)}_")))
        return formula

    wanted = lettered(normal(goal))
    known = {lettered(fact): infer("assume", fact) for fact in case.facts if is_plain(fact)}
    for atom in (a for a in letters if a.op == "exp"):
        known[below(ZERO, letters[atom], True)] = lemma("exp-positive", x=atom.args[0])
    near = wanted.free.union(*(f.free for f in known if f.free & wanted.free or not wanted.free))
    choices = [[f for f in known if f.free <= free] for free in (wanted.free, near)]
    for facts in choices[len(choices[0]) == len(choices[1]) or effort is not Effort.QUICK :]:
        with suppress(Unproved):
            premises, clock = [infer("assume", f) for f in facts], Clock(BUDGETS[effort], case.clock)
            found = discharged(derive(wanted, premises, clock, sum_lemmas=False, effort=effort), facts)
            values = {v: atom for atom, v in letters.items() if v in found.formula.free}
            return by_logic(
                goal, substitute(found, values), *(known[f] for f in facts if f in subterms(found.formula))
            )
    return None


def in_one_atom(prover: Prover, case: Case, goal: Inequality) -> Found:
    """A polynomial in one atom, between the ends that the facts state, or else those that are seen."""
    atom, *others = atoms(goal.term)
    weights = [value_of(w) or 0 for w in coefficients(goal.term, atom)]
    if others or len(weights) < 3:
        return None
    stated = [
        (case.cloud.sign(sub(atom, x)), value_of(x)) for f in case.inequalities if (x := solved(f.term, atom))
    ]
    stated += [(1, 0)] * (atom.op == "exp")
    lows, highs = ([Fraction(x) for s, x in stated if s == side and x is not None] for side in (1, -1))
    for low, high in dict.fromkeys([(max(lows, default=None), min(highs, default=None)), limits(case, atom)]):
        if found := pieces(goal.term, weights, atom, low, high, case.clock):
            gaps = [sub(*(atom, number(x))[::side]) for side, x in ((1, low), (-1, high)) if x is not None]
            if (inside := each(*(partial(prover.show, case, gap, False, 1) for gap in gaps))) is not None:
                return case.context.linear(
                    goal.formula, by_logic(below(ZERO, goal.term, True), *found, *inside)
                )
    return None
