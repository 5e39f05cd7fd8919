"""A proof in words: numbered steps, each with its reasons."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ..checker.terms import TRUE, Term, make
from ..prover.formulas import conjuncts, in_range, unused
from .display import escaped
from .reasons import Reason
from .step import Step, label

Formula = Callable[[Term], str]  # how a term is written
NAMELESS = ("fix", "let", "write", "take")  # their sentence says all that their name would
STOCK_NAMES = ("calculation", "case", "otherwise", "base", "step")
SUPPOSE = "Suppose, for a contradiction, that "
SIGNS = {"eq": "=", "lt": "<", "le": "≤", "gt": ">", "ge": "≥"}


def listing(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else "".join(items)


def sentence(step: Step, formula: Formula | None = None) -> str:
    """What the step says. The words around the formulas need no escaping."""
    formula = formula or step.names.show
    parts, pairs = step.written.args, list(zip(step.variables, step.values, strict=False))
    named = listing([formula(v) if v is x else _equation(v, x, formula) for v, x in pairs])
    if step.kind in ("let", "write", "take"):
        return f"{'Take' if step.kind == 'take' else 'Let'} {named}"
    if step.kind == "fix":
        return _opening(step, formula)
    if step.kind == "obtain":
        said, ranges = _ranges(step.variables, step.written, formula)
        return f"Take {ranges}" + (f" with {formula(make('and', *said))}" if said else "")
    if step.kind == "case":
        return f"Case {formula(parts[0])}"
    if step.kind == "suppose":
        return SUPPOSE + formula(make("and", *(fact.written for fact in step.assumptions)))
    if step.kind == "link":
        return f"… {SIGNS[step.written.op]} {formula(parts[1])}"
    if step.method == "induction":
        return "The step from each number to the next"
    return formula(step.written)


def _equation(var: Term, value: Term, formula: Formula) -> str:
    """A vector or matrix that is given by a formula is defined by its columns or entries."""
    entry, body = opened_definition(var, value)
    return f"{formula(entry)} = {formula(body)}"


def opened_definition(var: Term, value: Term) -> tuple[Term, Term]:
    while value.op == "lam" and (value.sort > 1 or value.name != "r"):
        index = unused(value.name, 0, [var, value])
        var, value = make("app", var, index), make("app", value, index)
    return var, value


def _ranges(variables: Sequence[Term], said: Term, formula: Formula) -> tuple[list[Term], str]:
    """What is left of a conjunction, and the variables with the ranges taken from it, as in "i, j < m"."""
    rest, limits = conjuncts(said), dict[Term, Term]()
    for var in variables:
        bounds = (f.args[1] for f in rest if f.op == "lt" and f.args[0] is var)
        if not var.sort and make("nat", var) in rest and (limit := next(bounds, None)):
            limits[var] = limit
            rest = [f for f in rest if f not in in_range(var, limit).args]
    groups = [(list(map(formula, same)), limit) for limit, same in groupby(variables, limits.get)]
    return rest, listing([f"{', '.join(vs)} < {formula(n)}" if n else listing(vs) for vs, n in groups])


def _opening(step: Step, formula: Formula) -> str:
    if step.method == "contradiction":
        return SUPPOSE + formula(step.written)
    said, ranges = _ranges(step.variables, step.written, formula)
    assumption = formula(make("and", *said)) if said else ""
    return f"Fix {ranges}" + f", and assume {assumption}" * bool(said) if ranges else f"Assume {assumption}"


def justification(step: Step, cite: Callable[[Reason], str] = lambda r: r.number or r.name) -> str:
    """Why the step holds, or for a block why it ends. Empty for a line that only names things."""
    if step.support is None:
        return ""
    if step.kind == "induction":
        return "By induction."
    words = {"step": "step", "hypothesis": "hypothesis", "claim": "", "fact": "", "law": "the law"}
    plural = {"step": "steps", "hypothesis": "hypotheses", "the law": "the laws", "": ""}
    groups = [
        (words[kind], [cite(r) for r in same]) for kind, same in groupby(step.reasons, lambda r: r.kind)
    ]
    grounds = "; ".join(
        f"{plural[word] if names[1:] else word} {listing(names)}".strip() for word, names in groups
    )
    manner = "Term by term" if step.method == "term by term" else ""
    if step.like:
        manner = f"As step {step.like.number}"
    if manner:
        return f"{manner}, by {grounds}." if grounds else f"{manner}."
    return f"By {grounds}." if grounds else "By calculation."


def changes(step: Step, formula: Formula | None = None) -> str:
    """The values that a one-line step gives to its ∃, or swaps in a repeated argument."""
    formula = formula or step.names.show
    if step.kind != "have" or not step.values:
        return ""
    pairs = zip(step.variables, step.values, strict=True)
    return f"With {listing([f'{formula(x)} for {formula(v)}' for v, x in pairs])}."


def heading(step: Step) -> str:
    """The step's name, unless it tells the reader nothing."""
    is_idle = step.kind in NAMELESS or step.name in (*STOCK_NAMES[:3], label(step.equations))
    return "" if is_idle or step.method == "induction" else step.name


def as_text(root: Step, width: int = 104) -> str:
    return "\n".join(_text(root, 0, width))


def _text(block: Step, indent: int, width: int) -> Iterator[str]:
    for step in block.children:
        number = f"{' ' * indent}{step.number}. "
        title = f"{heading(step)}: " * bool(heading(step))
        yield f"{number}{title}{sentence(step)}" + f"   {label(step.equations)}" * bool(step.equations)
        if step.children:
            yield from _text(step, len(number) - len(step.number) + 1, width)
        elif why := f"{changes(step)} {justification(step)}".strip():
            yield from textwrap.wrap(
                why, width, initial_indent=(pad := " " * (len(number) + 2)), subsequent_indent=pad
            )
    yield from textwrap.wrap(
        f"∎ {justification(block)}", width, initial_indent=(pad := " " * indent), subsequent_indent=pad
    )


def as_markdown(root: Step) -> str:
    return "\n".join(_markdown(root, ""))


def _markdown(block: Step, indent: str) -> Iterator[str]:
    def cite(reason: Reason) -> str:
        return escaped(reason.number or reason.name)

    for step in block.children:

        def formula(term: Term, step: Step = step) -> str:
            return rf"$\displaystyle {step.names.show(term, latex=True)}$" if term is not TRUE else ""

        title = f"*{escaped(heading(step))}*: " * bool(heading(step))
        why = "" if step.children else f"{changes(step, formula)} {justification(step, cite)}"
        number = f" **{label(step.equations)}**" * bool(step.equations)
        yield f"{indent}- **{step.number}.** {title}{sentence(step, formula)}.{number} {why}".rstrip()
        if step.children:
            yield from _markdown(step, indent + "  ")
    yield f"{indent}- ∎ {justification(block, cite)}"
