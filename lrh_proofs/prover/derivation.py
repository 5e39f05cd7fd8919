"""Derivations as they are built, and their form in a certificate.

Nearly every node calls the kernel when it is made, so that a mistake shows where it happens. That is only a
convenience: a claim's status comes from the checker's replay of the written certificate.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..checker import kernel
from ..checker.audit import FORMAT
from ..checker.kernel import Sequent
from ..checker.terms import Term
from ..storage import Json

# What a rule takes: terms, premises, names, positions, and the lists and lines made of them.
Argument: TypeAlias = "Term | Derivation | str | int | Sequence[Argument]"


@dataclass(eq=False, slots=True)
class Derivation:
    rule: str
    arguments: tuple[Argument, ...]
    sequent: Sequent
    label: str = ""  # the id of a cited claim

    @property
    def formula(self) -> Term:
        return self.sequent.formula

    def premises(self) -> Iterator["Derivation"]:
        for argument in self.arguments:
            yield from (
                a for a in (argument if isinstance(argument, list) else [argument]) if type(a) is Derivation
            )


def infer(rule: str, *arguments: Argument) -> Derivation:
    return Derivation(rule, arguments, getattr(kernel, rule)(*map(_for_kernel, arguments)))


def _for_kernel(value: Argument) -> object:
    if type(value) is list:
        return [v.sequent if type(v) is Derivation else v for v in value]
    return value.sequent if type(value) is Derivation else value


def by_logic(goal: Term, *premises: Derivation) -> Derivation:
    """Left for the replay to check, since a search throws most of these away."""
    if len(premises) == 1 and premises[0].formula is goal:
        return premises[0]
    distinct = list(dict.fromkeys(premises))
    hypotheses = frozenset[Term]().union(*[p.sequent.hypotheses for p in distinct])
    return Derivation("logic", (goal, distinct), Sequent(goal, hypotheses))


def cite(statement: Term, id: str = "") -> Derivation:
    return Derivation("cite", (statement.digest,), Sequent(statement), id)


def substitute(known: Derivation, values: Mapping[Term, Term]) -> Derivation:
    changed = {v: t for v, t in values.items() if v is not t}
    return infer("substitute", known, list(changed), list(changed.values())) if changed else known


def in_order(roots: Iterable[Derivation], leaves: Container[Derivation] = ()) -> list[Derivation]:
    """Every node that the roots need, each after its premises. What `leaves` rest on is left out."""
    done: dict[Derivation, None] = {}
    stack = list(roots)[::-1]
    while stack:
        missing = [] if stack[-1] in leaves else [p for p in stack[-1].premises() if p not in done]
        if missing:
            stack += reversed(missing)
        else:
            done[stack.pop()] = None
    return list(done)


def cut(root: Derivation, leaves: Container[Derivation]) -> Derivation:
    """The same argument with the leaves as hypotheses in front of its formula, and none in scope."""
    rebuilt: dict[Derivation, Derivation] = {}

    def renewed(value: Argument) -> Argument:
        if isinstance(value, list):
            return [renewed(v) for v in value]
        return rebuilt.get(value, value) if isinstance(value, Derivation) else value

    for node in in_order([root], leaves):
        if node in leaves:
            rebuilt[node] = infer("assume", node.formula)
        elif any(p in rebuilt for p in node.premises()):
            rebuilt[node] = infer(node.rule, *map(renewed, node.arguments))
    return discharged(rebuilt.get(root, root))


def discharged(known: Derivation, among: Container[Term] | None = None) -> Derivation:
    """With its hypotheses in front of its formula: all of them, or those among some."""
    for hypothesis in sorted(known.sequent.hypotheses, key=lambda h: h.digest):
        if among is not None and hypothesis not in among:
            continue
        known = infer("discharge", known, hypothesis)
    return known


def certificate(theorem: Derivation, also: Iterable[Derivation] = ()) -> Json:
    """The certificate of `theorem`. The steps in `also` are checked with it, needed or not."""
    terms: dict[Term, int] = {}
    term_rows: list[list[object]] = []
    steps: dict[Derivation, int] = {}
    step_rows: dict[str, tuple[int, list[object]]] = {}

    def plain(value: object) -> object:
        return (
            [plain(v) for v in value]
            if isinstance(value, tuple)
            else value
            if isinstance(value, int)
            else str(value)
        )

    def encode(value: object) -> object:
        if isinstance(value, Term):
            if value not in terms:
                data: Sequence[object] = [] if value.data is None else [value.data]
                if isinstance(value.data, tuple) and value.op != "table":  # a name or an index, and a sort
                    data = value.data
                term_rows.append([value.op, *map(plain, data), *map(encode, value.args)])
                terms[value] = len(terms)
            return terms[value]
        if isinstance(value, tuple) and value[0] == "plus":
            return ["plus", *map(encode, map(list, zip(*value[1], strict=True)))]
        if isinstance(value, list | tuple):
            return [encode(v) for v in value]
        return steps[value] if isinstance(value, Derivation) else value

    for node in in_order([*also, theorem]):
        row = [node.rule, *map(encode, node.arguments)]
        steps[node] = step_rows.setdefault(repr(row), (len(step_rows), row))[0]
    rows, statement = [row for _, row in step_rows.values()], encode(theorem.formula)
    if steps[theorem] != len(rows) - 1:
        rows.append(["logic", statement, [steps[theorem]]])
    return {"format": FORMAT, "kind": "proof", "statement": statement, "terms": term_rows, "steps": rows}
