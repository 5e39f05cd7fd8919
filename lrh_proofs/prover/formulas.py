"""Taking formulas apart."""

from ..checker.terms import DEFINITIONS, Term, instantiate, make


def unfolded(formula: Term) -> Term:
    while formula.op in DEFINITIONS:
        formula = instantiate(DEFINITIONS[formula.op], *formula.args)
    return formula


def conditions(formula: Term) -> tuple[list[Term], Term]:
    """The hypotheses in front of a formula, and what they imply."""
    hypotheses = []
    while formula.op == "implies":
        hypotheses.append(formula.args[0])
        formula = formula.args[1]
    return hypotheses, formula


def in_range(index: Term, limit: Term) -> Term:
    return make("and", make("nat", index), make("lt", index, limit))


def opened(quantified: Term, value: Term) -> Term:
    """The body of a quantifier at a value, with the range as a hypothesis of ∀ and a conjunct of ∃."""
    body = instantiate(quantified.args[-1], value)
    if quantified.op in ("all", "some"):
        return make("implies" if quantified.op == "all" else "and", in_range(value, quantified.args[0]), body)
    return body


def conjuncts(formula: Term) -> list[Term]:
    return [part for a in formula.args for part in conjuncts(a)] if formula.op == "and" else [formula]
