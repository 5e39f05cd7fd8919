"""A step of a proof, as a reader sees it and can put it to `prove` again."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from ..checker.terms import TRUE, Term
from .facts import Fact
from .names import Names
from .notation import Expression
from .reasons import Reason, Support
from .translate import to_sympy

# A "link" goes on with a chain. "fix", "let", "write" and "take" name things, and need no reason.
Kind = Literal["have", "link", "case", "suppose", "induction", "obtain", "fix", "let", "write", "take"]
Equations = int | Sequence[int]


def numbers(equations: Equations) -> tuple[int, ...]:
    return (equations,) if isinstance(equations, int) else tuple(equations)


def label(equations: Equations) -> str:
    return ", ".join(f"({n})" for n in numbers(equations))


class Step(Fact):
    """A named step: `goal` follows from `given`. Both are SymPy formulas, ready for `prove`."""

    hypothesis: Fact  # inside an induction, the formula at n

    def __init__(self, name: str, kind: Kind, written: Term, names: Names, equations: Equations = ()) -> None:
        self.equations = numbers(equations)  # of the paper, which this step is
        self.name, self.kind = name or label(equations), kind
        self.written, self.names = written, names
        self.parts, self.general = (), frozenset()
        self.number = ""  # such as 2.1. A step without a name has none, and is not shown
        self.children: list[Step] = []
        self.variables: list[Term] = []  # that it fixes, obtains or names
        self.values: list[Term] = []  # for those that it names
        self.assumptions: list[Fact] = []  # inside its block: what the block assumes
        self.method = ""  # what the reasons alone do not say, such as "term by term"
        self.like: Step | None = None  # the step whose argument it repeats, with `values` for `variables`
        self.support: Support | None = None  # for a block, of its end
        self.conclusion = self.term  # what the support reaches: a block's goal, once it is opened

    @property
    def term(self) -> Term:
        return self.names.expanded(self.written)

    @property
    def depth(self) -> int:
        """The number of blocks around it."""
        return self.number.count(".")

    @property
    def place(self) -> str:
        return f"step {self.number} ({self.name})" if self.number else "the conclusion"

    @cached_property
    def reasons(self) -> list[Reason]:
        return self.support.reasons(but=self.number) if self.support else []

    @property
    def by(self) -> list[str]:
        """The names of the steps and hypotheses, and the ids of the claims, that it follows from."""
        return list(dict.fromkeys(reason.name for reason in self.reasons))

    @cached_property
    def goal(self) -> Expression:
        return to_sympy(self.conclusion)

    @cached_property
    def given(self) -> list[Expression]:
        # To name a thing is to assume what is said of it.
        names_things = self.kind == "obtain" or not self.support
        premises = (
            self.support.premises(self.conclusion) if self.support and not names_things else [self.term]
        )
        return [to_sympy(premise) for premise in premises if premise is not TRUE]

    def below(self) -> Iterator["Step"]:
        """The steps of its sub-proof at every depth, in the order in which they are read."""
        for child in self.children:
            yield child
            yield from child.below()

    def __repr__(self) -> str:
        return f"{self.name}: {self.names.show(self.written)}"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.names.show(self.written, latex=True)}$"
