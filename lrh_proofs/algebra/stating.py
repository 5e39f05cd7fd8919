"""The decorators that state a claim above the function that proves it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..checker.errors import BadInput
from .claims import Claim, Script
from .facts import Statement
from .notation import And, Exists, Expression, ForAll, Implies, Refuted, Values
from .proof import Proof
from .step import Equations
from .translate import to_term

Hypotheses = Mapping[str, Expression]


@dataclass(frozen=True)
class Draft:
    """A proof, and as much of its statement as the decorators beneath have given."""

    script: Script
    given: Hypotheses = field(default_factory=dict)
    shows: Statement | None = None
    where: Values | None = None
    eq: Equations = ()
    at: Values | None = None


Stating = Callable[[Script | Draft], Draft]


def _draft(below: Script | Draft) -> Draft:
    return below if isinstance(below, Draft) else Draft(below)


def given(*groups: Hypotheses, **named: Expression) -> Stating:
    """Hypotheses, by name. In a keyword, _ stands for a space. Several of these lines add up."""

    def state(below: Script | Draft) -> Draft:
        draft, hypotheses = _draft(below), dict[str, Expression]()
        for group in (*groups, {name.replace("_", " "): f for name, f in named.items()}, draft.given):
            if not isinstance(group, Mapping):
                raise BadInput("each hypothesis needs a name, as in @given(size=Nat(n))")
            if twice := sorted(hypotheses.keys() & group.keys()):
                raise BadInput(f"two hypotheses are called {twice[0]!r}")
            hypotheses |= group
        return replace(draft, given=hypotheses)

    return state


def _concluding(conclusion: Statement, where: Values | None, eq: Equations, at: Values | None) -> Stating:
    def state(below: Script | Draft) -> Draft:
        if _draft(below).shows is not None:
            raise BadInput("a claim has one conclusion: join the parts with And, or in a dictionary")
        return replace(_draft(below), shows=conclusion, where=where, eq=eq, at=at)

    return state


def shows(conclusion: Statement, where: Values | None = None, eq: Equations = ()) -> Stating:
    """`where` gives abbreviations for the statement and the proof, and `eq` the paper's equation numbers."""
    return _concluding(conclusion, where, eq, None)


def fails(conclusion: Expression, at: Values) -> Stating:
    """The conclusion of a refuted statement, and the counterexample."""
    return _concluding(conclusion, None, (), at)


def _completed(
    below: Script | Draft, hypotheses: Hypotheses | None, conclusion: Statement | None, at: Values | None
) -> Draft:
    """The statement may also stand in the keywords of the top decorator."""
    draft = given(hypotheses or {})(below)
    return draft if conclusion is None else _concluding(conclusion, None, (), at)(draft)


def theorem(
    id: str, title: str, *, given: Hypotheses | None = None, shows: Statement | None = None
) -> Callable[[Script | Draft], Claim]:
    """The claim that the hypotheses imply the conclusion, for all values of the free variables."""

    def build(below: Script | Draft) -> Claim:
        draft = _completed(below, given, shows, None)
        if draft.shows is None or draft.at is not None:
            raise BadInput(f"the theorem {id} needs a conclusion, as in @shows(x**2 >= 0)")
        return Claim(id, title, draft.given, draft.shows, draft.script, draft.where, draft.eq)

    return build


def _at_values(script: Script, values: Values) -> Script:
    def with_values(p: Proof) -> None:
        # Numbers share a line, and so do vectors. Each matrix has its own.
        for _, group in groupby(values, lambda v: v if to_term(v).sort > 1 else to_term(v).sort):
            p.exhibit({letter: values[letter] for letter in group})
        script(p)

    with_values.__doc__, with_values.__wrapped__ = script.__doc__, script  # type: ignore[attr-defined]
    return with_values


def _require_values(formula: Expression) -> Expression:
    if missing := sorted(v.name for v in to_term(formula).free):
        raise BadInput(f"no value is given for {', '.join(missing)}")
    return formula


def refutation(
    id: str,
    title: str,
    *,
    given: Hypotheses | None = None,
    shows: Expression | None = None,
    at: Values | None = None,
) -> Callable[[Script | Draft], Claim]:
    """The claim that a statement is false. Its proof shows that the values `at` are a counterexample."""

    def build(below: Script | Draft) -> Claim:
        draft = _completed(below, given, shows, at)
        if draft.at is None:
            raise BadInput(f"the refutation {id} needs a counterexample, as in @fails(x > 0, at={{x: 0}})")
        said = Implies(And(*draft.given.values()), draft.shows) if draft.given else draft.shows
        false = _require_values(Refuted(ForAll(list(draft.at), said)))
        return Claim(id, title, {}, false, _at_values(draft.script, draft.at), at=draft.at)

    return build


def example(of: Claim, *, at: Values) -> Callable[[Script | Claim], Claim]:
    """The claim that another's hypotheses can all hold. Its proof shows that they do at the values `at`.

    Several of these lines may stand above one proof.
    """

    def build(below: Script | Claim) -> Claim:
        script = inspect.unwrap(below.script) if isinstance(below, Claim) else below
        shows = _require_values(Exists(list(at), And(*of.given.values())))
        return Claim(
            f"{of.id}-example",
            f"The hypotheses of {of.id} can be met",
            {},
            shows,
            _at_values(script, at),
            at=at,
        )

    return build
