"""The names that a proof gives to things. They are for the reader: the checker sees what they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from dataclasses import replace as amended

from ..checker.errors import BadInput
from ..checker.terms import Term, make, replace, variable
from ..prover.formulas import tidied
from ..prover.tactics.matching import fitting, same
from .definitions import Notion
from .typeset import Named, typeset

COLUMN = variable("column_")


@dataclass(frozen=True)
class Names:
    values: Mapping[Term, Term] = field(default_factory=dict)  # by abbreviation; none mentions another
    notions: tuple[Notion, ...] = ()

    def including(self, var: Term, value: Term) -> "Names":
        if var.op != "var" or var.sort != value.sort:
            raise BadInput(
                f"{typeset(var)} cannot stand for {typeset(value)}: it is not a variable of that kind"
            )
        return amended(self, values={**self.values, var: self.expanded(value)})

    def without(self, var: Term) -> "Names":
        return amended(self, values={v: value for v, value in self.values.items() if v is not var})

    def expanded(self, written: Term) -> Term:
        return replace(written, self.values)

    def folded(self, term: Term) -> Term:
        """With the abbreviations put in. For what nobody wrote, such as the conclusion of a lemma."""
        for var, value in reversed(list(self.values.items())):
            if value.op in ("num", "var"):
                continue
            if term.op == value.op and term.free == value.free and same(term, value):
                return var
            if term.sort > 0 and term.op == "lam" and value.sort == term.sort + 1:
                found = fitting(make("app", value, COLUMN), frozenset([COLUMN]), term)
                if found is not None:
                    return make("app", var, found[COLUMN])
        return make(term.op, *map(self.folded, term.args), data=term.data) if term.args else term

    def named(self, term: Term) -> Named | None:
        return next(filter(None, (notion.named(term) for notion in self.notions)), None)

    def show(self, written: Term, latex: bool = False) -> str:
        return typeset(tidied(written), latex, variable("d"), self.named)
