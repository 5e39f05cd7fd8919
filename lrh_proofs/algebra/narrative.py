"""A claim in words: its statement, and numbered steps with their reasons. Every medium gets the same ones."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import sympy

from ..checker.audit import manifest
from ..checker.printer import NOTATION
from ..checker.terms import Term, make, number
from ..prover.formulas import in_range, unused
from .counterexample import failure
from .media import MARKDOWN, TEXT, Medium, capital, listing, stopped, then
from .names import Names
from .notation import Expression
from .reasons import Reason
from .step import Step, label
from .wording import Speaker

NAMELESS = ("fix", "let", "write", "take")  # their sentence says all that their name would
STOCK_NAMES = ("calculation", "case", "otherwise")
SUPPOSE = "Suppose, for a contradiction, that"
NUMBERED = re.compile(r"(?:Theorem|Lemma|Proposition|Corollary) [A\d]\.\d(?=:)")
NOUNS = {
    "step": ("step", "steps"),
    "hypothesis": ("hypothesis", "hypotheses"),
    "claim": ("", ""),
    "fact": ("", ""),
    "law": ("", ""),
    "axiom": ("the axiom", "the axioms"),
}


def statement(
    given: Mapping[str, Term],
    shows: Term,
    where: Mapping[Term, Term],
    names: Names,
    medium: Medium = TEXT,
) -> list[str]:
    """Its sentences, in the writer's notation."""
    definitions = [opened_definition(*pair) for pair in where.items()]
    context = [*given.values(), shows, *(term for pair in definitions for term in pair)]
    say = Speaker(context, names, medium, sizes=True)
    said = [stopped(then("Write", _definitions(list(where.items()), say)))] if where else []
    if given:
        named = [then(f"{medium.name(name)}:", say(formula)) for name, formula in given.items()]
        said.append(then("Assume", medium.lines(named)))
    if shows.op == "refuted":
        return [*said, then("This statement is false:", medium.lines([capital(say(shows.args[0]))]))]
    is_list = shows.op == "and" and not given and say(shows).endswith("\n")
    return [*said, stopped(capital(then("then" * bool(given) or "these hold:" * is_list, say(shows))))]


def sentence(step: Step, medium: Medium = TEXT) -> str:
    """What the step says."""
    pairs = list(zip(step.variables, step.values, strict=False))
    say, parts = _speaker(step, medium), step.written.args
    if step.kind == "take" and all(v is x for v, x in pairs):
        return f"We show that {listing(list(map(say, step.variables)))} will do"
    if step.kind in ("let", "write", "take"):
        return then("Take" if step.kind == "take" else "Let", _definitions(pairs, say))
    if step.method == "contradiction":
        return then(SUPPOSE, say(step.written))
    if step.kind in ("fix", "obtain"):
        rest, ranges = _ranges(step, say)
        said = say(make("and", *rest)) if rest else ""
        if step.kind == "obtain":
            return then("Take", ranges, "such that" * bool(said), said)
        return then(f"Fix {ranges}" + ", and assume" * bool(said) if ranges else "Assume", said)
    if step.kind == "case":
        return then("Case", say(parts[0]))
    if step.kind == "suppose":
        return then(SUPPOSE, say(make("and", *(fact.written for fact in step.assumptions))))
    if step.kind == "link":
        link = NOTATION[step.written.op][2:][medium.latex]
        return say.set(link.format(r"\cdots" if medium.latex else "…", say.bare(parts[1])))
    if step.method == "induction":
        return "The step from each number to the next"
    return Speaker([step.written], step.names, medium)(step.written)  # so its bound letters need no primes


def _speaker(step: Step, medium: Medium) -> Speaker:
    defined = [
        term for pair in zip(step.variables, step.values, strict=False) for term in opened_definition(*pair)
    ]
    context = [step.written, *step.variables, *step.values, *defined]
    context += [fact.written for fact in step.assumptions if step.kind == "suppose"]
    return Speaker(context, step.names, medium)


def _definitions(pairs: Sequence[tuple[Term, Term]], say: Speaker) -> str:
    """A vector or matrix that is given by a formula is defined by its entries, and a table by its columns."""

    def equation(var: Term, value: Term) -> str:
        if value.op == "table" and value.sort == 2:
            columns = [
                (make("app", var, number(n)), make("table", data=c)) for n, c in enumerate(value.entries)
            ]
            return then(say(var), "with the columns", say.medium.lines([equation(*pair) for pair in columns]))
        return say(var) if var is value else say.set(" = ".join(map(say.bare, opened_definition(var, value))))

    numbers = [equation(*pair) for pair in pairs if not pair[0].sort]
    others = [equation(*pair) for pair in pairs if pair[0].sort]
    if any(value.op == "table" for _, value in pairs) and pairs[1:]:
        return say.medium.lines([listing(numbers)] * bool(numbers) + others)
    return listing([equation(*pair) for pair in pairs])


def opened_definition(var: Term, value: Term) -> tuple[Term, Term]:
    while value.op == "lam" and (value.sort > 1 or value.name != "r"):
        index = unused(value.name, 0, [var, value])
        var, value = make("app", var, index), make("app", value, index)
    return var, value


def _parts(said: Term, names: Names) -> list[Term]:
    """The conjuncts, of which a notion is one."""
    is_whole = said.op != "and" or names.named(said)
    return [said] if is_whole else [part for arg in said.args for part in _parts(arg, names)]


def _ranges(step: Step, say: Speaker) -> tuple[list[Term], str]:
    """What is left of a conjunction, and the variables with the ranges taken from it, as in "i, j < m"."""
    variables, rest, limits = step.variables, _parts(step.written, step.names), dict[Term, Term]()
    for var in variables:
        bounds = (f.args[1] for f in rest if f.op == "lt" and f.args[0] is var)
        if not var.sort and make("nat", var) in rest and (limit := next(bounds, None)):
            limits[var] = limit
            rest = [f for f in rest if f not in in_range(var, limit).args]
    groups = [(list(map(say.bare, same)), limit) for limit, same in groupby(variables, limits.get)]
    ranged = (
        [f"{', '.join(letters)} < {say.bare(limit)}"] if limit else letters for letters, limit in groups
    )
    return rest, listing([say.set(text) for texts in ranged for text in texts])


def title(id: str) -> str:
    """What a claim is called where it is cited. A reader's own is called by its id."""
    if id not in manifest():
        return id
    whole = manifest()[id]["title"]
    return numbered[0] if (numbered := NUMBERED.match(whole)) else f"“{whole}”"


def _grounds(reasons: Sequence[Reason], medium: Medium) -> str:
    def cite(reason: Reason) -> str:
        if reason.kind in ("claim", "law"):
            return medium.cite("claim", reason.name, title(reason.name))
        noun = "the fact " if reason.name.isidentifier() else "the borrowed result: "
        return noun * (reason.kind == "fact") + medium.cite(reason.kind, *[reason.number or reason.name] * 2)

    groups = [(NOUNS[kind], list(map(cite, same))) for kind, same in groupby(reasons, lambda r: r.kind)]
    return "; ".join(then(nouns[len(cited) > 1], listing(cited)) for nouns, cited in groups)


def justification(step: Step, medium: Medium = TEXT) -> str:
    """Why the step holds, or for a block why it ends. Empty for a line that only names things."""
    if step.support is None:
        return ""
    if step.kind == "induction":
        return "By induction."
    grounds = _grounds([r for r in step.reasons if r not in step.support.routine], medium)
    manner = "Term by term" if step.method == "term by term" else ""
    if step.like:
        manner = f"As step {medium.cite('step', step.like.number, step.like.number)}"
    if manner:
        return f"{manner}, by {grounds}." if grounds else f"{manner}."
    return f"By {grounds or 'calculation'}."


def routine(step: Step, medium: Medium = TEXT) -> str:
    """The reasons that a paper would not give: laws, axioms, and that sizes are natural."""
    if step.support is None or step.kind == "induction":
        return ""
    reasons = [r for r in step.reasons if r in step.support.routine] + step.support.axioms
    return f"Also {_grounds(reasons, medium)}." if reasons else ""


def why(step: Step, medium: Medium = TEXT) -> str:
    """The values that a one-line step gives to its ∃ or swaps in a repeated argument, and its reasons."""
    if step.kind != "have" or not step.values:
        return justification(step, medium)
    say, pairs = _speaker(step, medium), zip(step.variables, step.values, strict=True)
    values = listing([f"{say(x)} for {say(v)}" for v, x in pairs if v is not x])
    return then(f"With {values}." * bool(values), justification(step, medium))


def headed(step: Step, medium: Medium = TEXT) -> str:
    """The sentence after the step's name, unless that tells the reader nothing."""
    is_idle = step.kind in NAMELESS or step.name in (*STOCK_NAMES, label(step.equations))
    if is_idle or step.method == "induction" or (step.kind == "suppose" and step.name.startswith("suppose")):
        return stopped(capital(sentence(step, medium)))
    said = re.sub(r"^(Take|Case|Suppose)\b", lambda word: word[0].lower(), sentence(step, medium))
    return stopped(then(f"{medium.name(capital(step.name))}:", said))


def worked(root: Step, medium: Medium = TEXT) -> list[str]:
    """For a refutation: the comparison that fails and its two sides, in sentences."""
    if not (found := failure(root)):
        return []
    context = [found.comparison, *(t for pair in found.at for t in pair), *(v for v, _ in found.vectors)]
    say = Speaker(context, found.names, medium)

    def exactly(value: Expression, rounded: bool = True) -> str:
        text = sympy.latex(value, ln_notation=True) if medium.latex else str(value).replace("log", "ln")
        decimal = (
            f"{float(value):.6g}" if rounded and not value.is_Integer and 1e-4 < abs(value) < 1e6 else ""
        )
        sign = (
            " = " if decimal and sympy.Rational(decimal) == value else r" \approx " if medium.latex else " ≈ "
        )
        return f"{text}{sign}{decimal}" if decimal else str(text)

    def entries(values: list[Expression]) -> str:
        return say.listed(
            [str(value) if value.is_Rational else exactly(value, rounded=False) for value in values]
        )

    at = listing([say.set(f"{say.bare(v)} = {say.bare(x)}") for v, x in found.at])
    said = [stopped(capital(then(f"at {at}" * bool(at), "the statement says that", say(found.comparison))))]
    if found.vectors:
        said += [
            then("Here", medium.lines([say.set(f"{say.bare(v)} = {entries(x)}") for v, x in found.vectors]))
        ]
    sides = [say.set(exactly(side)) for side in found.sides]
    if not sides[1:]:
        return [*said, f"But it is {sides[0]}."]
    return [*said, f"But the left side is {sides[0]}, and the right side is {sides[1]}."]


def as_text(root: Step, everything: bool = False, width: int = 104) -> str:
    """With `everything`, the routine reasons too."""
    return "\n".join(_text(root, "", everything, width))


def _text(block: Step, indent: str, everything: bool, width: int) -> Iterator[str]:
    def reasons(step: Step, text: str, pad: str) -> list[str]:
        text = then(text, routine(step) * everything)
        return textwrap.wrap(text, width, initial_indent=pad, subsequent_indent=pad, break_on_hyphens=False)

    for step in block.children:
        first, *rest = headed(step).rstrip().split("\n")
        number = f"{indent}{step.number}. "
        yield number + first + f"   {label(step.equations)}" * bool(step.equations)
        yield from (" " * len(number) + line for line in rest)
        if step.children:
            yield from _text(step, indent + "   ", everything, width)
        else:
            yield from reasons(step, why(step), " " * (len(number) + 2))
    yield from reasons(block, f"∎ {justification(block)}", indent)


def as_markdown(block: Step) -> str:
    def quiet(step: Step) -> str:
        return f"<small>{text}</small>" if (text := routine(step, MARKDOWN)) else ""

    def item(step: Step) -> str:
        said = then(
            f"**{step.number}.**",
            headed(step, MARKDOWN),
            f"**{label(step.equations)}**" * bool(step.equations),
        )
        return said + as_markdown(step) if step.children else then(said, why(step, MARKDOWN), quiet(step))

    return MARKDOWN.lines(
        [*map(item, block.children), then("∎", justification(block, MARKDOWN), quiet(block))]
    )
