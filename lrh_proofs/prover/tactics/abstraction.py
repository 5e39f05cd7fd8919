"""Proves a step "in numbers": each cosine, length or sum becomes a letter, so that its insides are idle."""

from collections.abc import Callable, Sequence

from ...checker.normal import normal
from ...checker.terms import BINDERS, DEFINITIONS, Term, make, variable
from ..derivation import Derivation, by_logic, discharged, infer, substitute
from ..formulas import is_closed, unfolded

Search = Callable[[Term, list[Derivation], list[Term]], Derivation]  # from a goal, premises and hints
KEPT = ("abs", "min", "ceil")  # definitions that are mere arithmetic


class Letters:
    def __init__(self) -> None:
        self.of: dict[Term, Term] = {}  # by normal form
        self.values: dict[Term, Term] = {}
        self.is_simpler = False

    def hide(self, term: Term) -> Term:
        if term.op in DEFINITIONS and term.sort < 0:
            return self.hide(unfolded(term))
        if term.sort == 0 and is_closed(term) and (term.op == "sum" or term.op in DEFINITIONS.keys() - KEPT):
            whole = normal(term)
            if whole not in self.of:
                self.of[whole] = variable(f"number{len(self.of)}_")
                self.values[self.of[whole]] = term
                self.is_simpler |= whole.op != "sum"
            return self.of[whole]
        if not term.args or term.op in BINDERS:
            return term
        return make(term.op, *map(self.hide, term.args))


def in_numbers(
    goal: Term, premises: Sequence[Derivation], hints: Sequence[Term], search: Search
) -> Derivation | None:
    """None if there is nothing to hide."""
    letters = Letters()
    plain, sources = letters.hide(goal), {letters.hide(p.formula): p for p in premises}
    if not letters.is_simpler:
        return None
    found = search(plain, [infer("assume", f) for f in sources], [letters.hide(h) for h in hints])
    used = [p for f, p in sources.items() if f in found.sequent.hypotheses]
    general = discharged(found)
    values = {v: t for v, t in letters.values.items() if v in general.formula.free}
    return by_logic(goal, substitute(general, values), *used)
