"""A formula in words: its outer connectives and its defined predicates. The rest is typeset.

Like the typesetter this is for reading, and is not trusted. Whatever would need brackets becomes a list.
"""

import re
from collections.abc import Sequence
from dataclasses import replace as amended
from string import Formatter

from ..checker.language import THEORY
from ..checker.printer import POWER, QUANTIFIER, SUM, flat
from ..checker.printer import Names as Bound
from ..checker.terms import FALSE, FORMULA, TRUE, Term, bound, make, variable
from ..prover.formulas import tidied
from .definitions import Notion
from .media import TEXT, Medium, Word, listing, stopped, then
from .names import Names
from .typeset import Folded, Named, Typesetter, chains, folder

TASK = "{m} features from {d} neurons, {k} at a time,"
# The first form may leave out a size only where it is the letter itself.
PREDICATES = {
    "Recovers": (
        "{A} and {B} recover {k}-sparse inputs to within {epsilon}",
        "{A} and {B} recover " + TASK + " to within {epsilon}",
    ),
    "Achievable": ("some matrices recover " + TASK + " to within {epsilon}",),
    "Classifies": (
        "{A} and {B} classify {k}-sparse 0/1 inputs by the thresholds {t}",
        "{A} and {B} classify " + TASK + " by the thresholds {t}",
    ),
    "Incoherent": ("{C} is {mu}-incoherent", "{C} is a {mu}-incoherent {d} × {m} matrix"),
    "RankAtMost": ("{M} has rank at most {d}", "the {n} × {n} matrix {M} has rank at most {d}"),
    "Input": ("{z} is a {k}-sparse input", "{z} is a {k}-sparse input of {m} features"),
    "Sparse": ("{z} is {k}-sparse", "{z} is {k}-sparse in its {m} entries"),
    "Binary": ("{z} is a 0/1 vector", "{z} is a 0/1 vector with {m} entries"),
}
UNIVERSAL, EXISTENTIAL = ("all", "forall"), ("some", "exists")
LINE = 26  # letters and numbers; a heavier conjunction is broken into lines


class Speaker(Typesetter):
    """Says any parts of the `context`, with one spelling of their letters.

    With `sizes`, a predicate names all its sizes, as a statement should.
    """

    def __init__(self, context: Sequence[Term], names: Names, medium: Medium, sizes: bool = False) -> None:
        self.medium, self.known, self.sizes = medium, names, sizes
        self.notions: dict[str, Notion] = {}  # by their templates
        self.fold = folder(self._named)
        # As one term. Only its letters matter, so a vector is taken at a coordinate.
        parts = [self.fold(tidied(as_formula(t))) for t in context]
        super().__init__(make("and", *parts), medium.latex, variable("d"))

    def _named(self, term: Term) -> Named | None:
        for notion in self.known.notions:
            if named := notion.named(term):
                self.notions[named.text] = notion
                opening, closing = self.medium.symbol(notion, "\0").partition("\0")[::2]
                doubled = [part.replace("{", "{{").replace("}", "}}") for part in (opening, closing)]
                return amended(named, latex=named.latex.join(doubled))
        return None

    def call(self, op: str, texts: list[str]) -> tuple[int, str]:
        strength, text = super().call(op, texts)
        head, is_defined = rf"\operatorname{{{op}}}", op in THEORY and op != "min"
        return strength, text.replace(head, self.medium.symbol(op, head), 1) if is_defined else text

    def __call__(self, term: Term) -> str:
        return self._say(self.fold(tidied(term)), ())

    def bare(self, term: Term) -> str:
        """Typeset, and not yet set as mathematics."""
        return self.whole(self.fold(tidied(term)))

    def set(self, formula: str) -> str:
        return self.medium.math(self.finished(formula))

    def each(self, formula: Term) -> list[str]:
        """The conjuncts of a formula."""
        return self._conjuncts(flat(self.fold(tidied(formula)), "and"), ())

    def _say(self, t: Term, names: Bound) -> str:
        op, args = t.op, t.args
        if op == "implies" and args[0] is TRUE:
            return self._say(args[1], names)
        if t is FALSE:
            return "a contradiction"
        if op == "and" and (parts := flat(t, op)):
            said = self._conjuncts(parts, names)
            return listing(said) if self._fits(t) or not said[1:] else self.medium.lines(said)
        if op == "or" and args:
            said = [self._say(part, names) for part in flat(t, op)]
            return (
                listing(said, "or") if self._fits(t) else then("one of these holds:", self.medium.lines(said))
            )
        if op in (*UNIVERSAL, *EXISTENTIAL):
            return self._quantified(t, names)
        if (
            op == "refuted"
            or (op == "not" and self._is_worded(args[0]))
            or (op, args[1:]) == ("implies", (FALSE,))
        ):
            return then("it is false that", self._enclosed(args[0], names, last=True))
        if op == "implies":
            return then("if", stopped(self._enclosed(args[0], names), ","), "then", self._say(args[1], names))
        if op == "iff":
            return then(
                self._enclosed(args[0], names), "if and only if", self._enclosed(args[1], names, True)
            )
        if self._is_worded(t):
            return self._predicate(t, names)
        return self.set((self.products(t, names) or self.form(t, names))[1])

    def _is_worded(self, t: Term) -> bool:
        if isinstance(t, Folded):
            return t.sort == FORMULA and self.notions[t.named.text].is_worded
        return t.op in (*PREDICATES, *UNIVERSAL, *EXISTENTIAL)

    def _fits(self, t: Term) -> bool:
        """Whether a conjunction or a disjunction is short, with no part that could swallow the next."""
        parts = flat(t, t.op)
        return not any(map(_is_compound, parts)) and sum(map(self._weight, parts)) <= LINE

    def _weight(self, t: Term) -> int:
        return sum(map(self._weight, t.args)) + 8 * self._is_worded(t) if t.args else 1

    def _enclosed(self, t: Term, names: Bound, last: bool = False) -> str:
        """A formula whose end must be plain to see."""
        said = self._say(t, names)
        is_list = t.op == "and" and not self._fits(t) and len(flat(t, "and")) > 1
        is_clear = t.op in (*UNIVERSAL, *EXISTENTIAL) if last else t.op in ("and", "or") and self._fits(t)
        return said if is_list or is_clear or not _is_compound(t) else self.medium.lines([said])

    def _conjuncts(self, parts: list[Term], names: Bound) -> list[str]:
        naturals = [f for f in parts if f.op == "nat"]
        said = [self.set(self.conjunction(naturals, names)[1])] if naturals else []
        for group in chains([f for f in parts if f.op != "nat"]):
            said.append(
                self._say(group, names) if isinstance(group, Term) else self.set(self.chain(group, names))
            )
        return said

    def _quantified(self, t: Term, names: Bound) -> str:
        limit = [self.part(a, SUM, names) for a in t.args[:-1]]
        inside, body = (self.fresh(t.name, names), *names), t.args[-1]
        while body.op == t.op and limit == [self.part(a, SUM, inside) for a in body.args[:-1]]:
            inside, body = (self.fresh(body.name, inside), *inside), body.args[-1]
        letters = inside[: len(inside) - len(names)][::-1]
        ranged = " < ".join([", ".join(letters), *limit])
        if t.op in EXISTENTIAL:
            return then(
                "there are" if letters[1:] else "there is",
                self.set(ranged),
                "such that",
                self._say(body, inside),
            )
        condition = body.args[0] if body.op == "implies" and body.args[1] is not FALSE else TRUE
        if condition is make("nat", bound(0)) and not letters[1:] and not limit:
            ranged, condition, body = self.part(condition, QUANTIFIER, inside), TRUE, body.args[1]
        opening = then("for all", self.set(ranged))
        if condition is not TRUE and (
            self._fits(condition) if condition.op == "and" else not _is_compound(condition)
        ):
            link = "such that" if any(map(self._is_worded, flat(condition, "and"))) else "with"
            opening, body = then(opening, link, self._say(condition, inside)), body.args[1]
        return then(opening + ":", self._say(body, inside))

    def _predicate(self, t: Term, names: Bound) -> str:
        if isinstance(t, Folded):
            values = {str(n): a for n, a in enumerate(t.args)}
            return self.medium.defined(self.notions[t.named.text], self._filled(t.named.text, values, names))
        letters = THEORY[t.op].parameters
        values = {letter.name: a for letter, a in zip(letters, t.args, strict=True)}
        if any(_is_fractional(values[size]) for size in "dmn" if size in values):
            return self.set(
                self.form(t, names)[1]
            )  # such a size counts as its ceiling, which words would hide
        short, full = PREDICATES[t.op][0], PREDICATES[t.op][-1]
        is_usual = all(f"{{{v.name}}}" in short or values[v.name] is v for v in letters)
        return self.medium.defined(
            t.op, self._filled(short if is_usual and not self.sizes else full, values, names)
        )

    def _filled(self, template: str, values: dict[str, Term], names: Bound) -> str:
        pieces = list(Formatter().parse(template))
        said = ""
        for (literal, key, _, _), after in zip(pieces, [*(p[0] for p in pieces[1:]), ""], strict=True):
            said += self.medium.words(literal)
            if key:
                is_tight = re.match(r"[^ ,)\]]| ×", after) or re.search(r"[^ (\[]$|× $", literal)
                product = template.endswith("rank at most {d}") and self.products(values[key], names)
                said += self.set(
                    product[1] if product else self.part(values[key], POWER if is_tight else SUM, names)
                )
        return said


def meaning(word: Word, names: Names, medium: Medium = TEXT) -> tuple[str, str]:
    """A defined word at its own letters, and what it stands for."""
    if isinstance(word, Notion):
        named, body = word.meaning, word.meaning
        outer, inner = Names(notions=(word,)), Names(notions=tuple(n for n in names.notions if n is not word))
    else:
        named, body, outer, inner = make(word, *THEORY[word].parameters), THEORY[word].body, Names(), Names()
    return Speaker([named], outer, medium, sizes=True)(named), Speaker([body], inner, medium, sizes=True)(
        body
    )


def _is_compound(t: Term) -> bool:
    negates = t.op == "not" and t is not FALSE and t.args[0].op not in ("eq", "nat")
    return negates or t.op in ("and", "or", "implies", "iff", "refuted", *UNIVERSAL, *EXISTENTIAL)


def _is_fractional(size: Term) -> bool:
    if size.op in ("floor", "ceil", "binom"):
        return False
    return (
        size.op in ("inv", "sqrt", "ln", "exp")
        or (size.op == "num" and size.value.denominator != 1)
        or any(map(_is_fractional, size.args))
    )


def as_formula(t: Term) -> Term:
    while t.sort > 0:
        t = make("app", t, variable("coordinate"))
    return t if t.sort == FORMULA else make("eq", t, t)
