"""A term as text or LaTeX. What a reader sees of a statement comes from here, so it is trusted.

What is printed reads back to the same term, up to the ring laws, the grouping of ∧ and ∨, and the names
of bound variables. A quotient divides by each factor in turn: a/(b·c^2) is a·inv(b)·inv(c)^2.
"""

import re
from collections.abc import Sequence
from itertools import islice
from json import JSONEncoder

from .language import THEORY
from .limits import spend
from .terms import BINDERS, FORMULA, SIGNATURES, TRUE, Term, make, number, subterms

_SPELLED = "alpha beta gamma delta epsilon eta theta kappa lambda mu nu rho sigma tau phi psi omega"
GREEK = dict(zip(_SPELLED.split(), "αβγδεηθκλμνρστφψω", strict=True))
QUANTIFIER, IMPLICATION, CONNECTIVE, RELATION, SUM, PRODUCT, POWER, ATOM = range(8)
# Operator: (how tightly it binds, how tightly its arguments must, text, LaTeX).
NOTATION = {
    "implies": (IMPLICATION, CONNECTIVE, "{} → {}", r"{} \implies {}"),
    "iff": (IMPLICATION, CONNECTIVE, "{} ↔ {}", r"{} \iff {}"),
    "not": (RELATION, ATOM, "¬{}", r"\neg {}"),
    "refuted": (QUANTIFIER, QUANTIFIER, "it is false that {}", r"\text{{it is false that }} {}"),
    "eq": (RELATION, SUM, "{} = {}", "{} = {}"),
    "ne": (RELATION, SUM, "{} ≠ {}", r"{} \ne {}"),
    "le": (RELATION, SUM, "{} ≤ {}", r"{} \le {}"),
    "lt": (RELATION, SUM, "{} < {}", "{} < {}"),
    "ge": (RELATION, SUM, "{} ≥ {}", r"{} \ge {}"),
    "gt": (RELATION, SUM, "{} > {}", "{} > {}"),
    "nat": (RELATION, SUM, "{} ∈ ℕ", r"{} \in \mathbb{{N}}"),
    "pow": (POWER, ATOM, "{}^{}", "{{{}}}^{{{}}}"),
    "sqrt": (ATOM, QUANTIFIER, "√({})", r"\sqrt{{{}}}"),
    "floor": (ATOM, QUANTIFIER, "⌊{}⌋", r"\left\lfloor {} \right\rfloor"),
    "ceil": (ATOM, QUANTIFIER, "⌈{}⌉", r"\left\lceil {} \right\rceil"),
    "binom": (ATOM, QUANTIFIER, "binom({}, {})", r"\binom{{{}}}{{{}}}"),
    "ind": (ATOM, QUANTIFIER, "[{}]", r"\left[{}\right]"),
    "abs": (ATOM, QUANTIFIER, "|{}|", r"\left|{}\right|"),
    "dot": (ATOM, QUANTIFIER, "⟨{}, {}⟩_{}", r"\left\langle {}, {}\right\rangle_{{{}}}"),
    "norm": (ATOM, QUANTIFIER, "‖{}‖_{}", r"\left\|{}\right\|_{{{}}}"),
    "cos": (ATOM, QUANTIFIER, "cos_{2}({0}, {1})", r"\cos_{{{2}}}\left({0}, {1}\right)"),
    # Binders: the variables, the range if there is one, and the body.
    "sum": (SUM, PRODUCT, "Σ({}<{}) {}", r"\sum_{{{} < {}}} {}"),
    "all": (QUANTIFIER, QUANTIFIER, "∀{} < {} in ℕ: {}", r"\forall {} \in \mathbb{{N}}_{{<{}}}\colon\ {}"),
    "some": (QUANTIFIER, QUANTIFIER, "∃{} < {} in ℕ: {}", r"\exists {} \in \mathbb{{N}}_{{<{}}}\colon\ {}"),
    "forall": (QUANTIFIER, QUANTIFIER, "∀{}: {}", r"\forall {}\colon\ {}"),
    "exists": (QUANTIFIER, QUANTIFIER, "∃{}: {}", r"\exists {}\colon\ {}"),
    "lam": (ATOM, QUANTIFIER, "({} ↦ {})", r"\left({} \mapsto {}\right)"),
}
LINKS = {"and": (" ∧ ", r" \land "), "or": (" ∨ ", r" \lor ")}
EMPTY = {"and": ("⊤", r"\top"), "or": ("⊥", r"\bot")}
# Without a dot, 2·3 would read as 23, and |a|·b·|c| as |a·|b|·c|.
NEEDS_DOT = re.compile(r"\{*([0-9]|\\mathtt\{0x|\\left\|)")
LONGEST_TABLE = 120  # characters; a longer table is shown by its shape and hash
# The positions of each predicate's sizes, which it uses only to range over the naturals below them.
SIZES = {
    name: [i for i, parameter in enumerate(entry.parameters) if parameter.name in ("d", "m", "n")]
    for name, entry in THEORY.items()
    if entry.kind == "definition" and entry.body.sort == FORMULA
}

Names = tuple[str, ...]  # how the bound variables in scope are written, innermost first
Form = tuple[int, str]  # how tightly a text binds, and the text


def show(term: Term, latex: bool = False) -> str:
    return Printer(term, latex).part(term)


def show_statement(formula: Term) -> str:
    return StatementPrinter(formula, latex=False).part(formula)


def show_assumption(formula: Term) -> str:
    """An assumption is taken for all values of its variables, whatever they are in the statement."""
    printer = StatementPrinter(formula, latex=False)
    return f"∀{', '.join(printer.free.values())}: " * bool(formula.free) + printer.part(formula)


class Printer:
    """Prints the parts of one term. Another notation overrides `form`, and leaves the rest to this one."""

    notation = NOTATION

    def __init__(self, term: Term, latex: bool) -> None:
        self.latex = latex
        self.used = {t.name for t in subterms(term) if t.op == "var" or t.op in BINDERS}
        self.stems = {re.split("[0-9_]", name)[0] for name in self.used}
        # Beside a variable named x_1, the entry x(1) must not be written with a subscript.
        self.indexed = {self.spell(name.partition("_")[0]) for name in self.used if "_" in name}
        self.free: dict[Term, str] = {}
        self.taken: set[str] = set()
        for v in sorted((v for v in term.free if v.op == "var"), key=lambda v: (v.name, v.sort)):
            self.free[v] = self.fresh(v.name, ())
            self.taken.add(self.free[v])

    def spell(self, name: str) -> str:
        """A name, quoted if it could pass for an operator, as cos_d, or for an entry, as x_i beside i."""
        base, mark, index = name.partition("_")
        words = re.findall("[A-Za-z]+", index)
        if base in SIGNATURES or any(word in self.stems or self.stems.issuperset(word) for word in words):
            return rf"\mathtt{{{_escape(name)}}}" if self.latex else f"`{name}`"
        if not self.latex:
            return GREEK.get(base, base) + mark + index
        base = f"\\{base} " if base in GREEK else rf"\mathsf{{{base}}}" if len(base) > 1 else base
        return f"{base}_{{{_escape(index if index.strip('_') else mark + index)}}}" if mark else base

    def fresh(self, name: str, names: Names) -> str:
        """A name with enough primes to tell it from every other in scope."""
        text = self.spell(name)
        while text in self.taken or text in names:
            spend(len(names))
            text = f"{{{text}}}'" if self.latex else text + "′"
        return text

    def part(self, t: Term, least: int = QUANTIFIER, names: Names = ()) -> str:
        """A term, in brackets unless it binds at least this tightly."""
        strength, text = self.form(t, names)
        spend(30 + 5 * len(text))
        return text if strength >= least else rf"\left({text}\right)" if self.latex else f"({text})"

    def form(self, t: Term, names: Names) -> Form:
        op, args = t.op, t.args
        if op in ("var", "bound"):
            return ATOM, self.free[t] if op == "var" else names[t.index]
        if op == "table":
            return ATOM, _table(t, self.latex)
        if is_numeral(t):
            return ATOM, _digits(int(t.value), self.latex)
        if op in ("num", "mul") or (op == "inv" and self.divisor(t)):
            return self.product(flat(t, "mul"), names)
        if op == "add":
            return self.addition(args, names)
        if op == "not" and args[0] is TRUE:
            return ATOM, EMPTY["or"][self.latex]
        if op in LINKS:
            parts = [self.part(a, RELATION, names) for a in flat(t, op)]
            return (CONNECTIVE, LINKS[op][self.latex].join(parts)) if parts else (ATOM, EMPTY[op][self.latex])
        if op == "app":
            return self.application(*applied(t), names)
        if op in BINDERS:
            return self.binder(t, names)
        if op == "not" and args[0].op == "eq":
            op, args = "ne", args[0].args
        if op not in self.notation:
            return self.call(op, [self.part(a, QUANTIFIER, names) for a in args])
        strength, least, *templates = self.notation[op]
        texts = [self.part(a, least, names) for a in args]
        if op in ("dot", "norm", "cos") and not self.latex and not re.fullmatch(r"[^\W_]+′*", texts[-1]):
            texts[-1] = f"({texts[-1]})"
        return strength, templates[self.latex].format(*texts)

    def call(self, op: str, texts: list[str]) -> Form:
        return ATOM, (rf"\operatorname{{{op}}}" if self.latex else op) + f"({', '.join(texts)})"

    def application(self, function: Term, indices: Sequence[Term], names: Names) -> Form:
        head, listed = self.part(function, ATOM, names), ", ".join(self.part(i, SUM, names) for i in indices)
        plain = "_" not in head and head not in self.indexed and not any(i.args for i in indices)
        return ATOM, f"{{{head}}}_{{{listed}}}" if self.latex and plain else f"{head}({listed})"

    def binder(self, t: Term, names: Names) -> Form:
        """A run of one quantifier over one range is written once."""
        strength, least, *templates = self.notation[t.op]
        limit = [self.part(a, SUM, names) for a in t.args[:-1]]
        inside, body = (self.fresh(t.name, names), *names), t.args[-1]
        while strength == QUANTIFIER and body.op == t.op:
            if limit != [self.part(a, SUM, inside) for a in body.args[:-1]]:
                break
            body, inside = body.args[-1], (self.fresh(body.name, inside), *inside)
        variables = ", ".join(reversed(inside[: len(inside) - len(names)]))
        text = self.part(body, SUM if t.op == body.op == "sum" else least, inside)
        return strength, templates[self.latex].format(variables, *limit, text)

    def addition(self, terms: Sequence[Term], names: Names) -> Form:
        first, *rest = [self.part(t, SUM, names) for t in terms] or ["0"]
        return SUM, first + "".join(f" - {s[1:]}" if s[0] == "-" else f" + {s}" for s in rest)

    def divisor(self, factor: Term) -> Term | None:
        """What a factor is written as below the line, if it belongs there."""
        if factor.op == "inv":
            (x,) = factor.args  # below the line, a product or a power would be inverted factor by factor
            return None if x.op == "mul" or _whole_power(x) or (x.op, len(x.args)) == ("add", 1) else x
        if _whole_power(factor) and factor.args[0].op == "inv":
            return make("pow", factor.args[0].args[0], factor.args[1])
        return None

    def product(self, factors: Sequence[Term], names: Names) -> Form:
        negative, above, below = False, list[Term](), list[Term]()
        for f in factors:
            if f.op == "num":
                negative ^= f.value < 0
                above += [number(abs(f.value.numerator))] * (abs(f.value.numerator) != 1)
                below += [number(f.value.denominator)] * (f.value.denominator != 1)
            elif divisor := self.divisor(f):
                below += flat(divisor, "mul")
            else:
                above.append(f)

        def joined(ts: list[Term]) -> str:
            least = SUM if self.latex and below and len(ts) == 1 else POWER
            first, *rest = [self.part(t, least, names) for t in ts] or ["1"]
            if not self.latex:
                return "·".join([first, *rest])
            for before, text in zip(ts, rest, strict=False):
                called = before.op in ("var", "bound", "app") and text.lstrip("{").startswith(r"\left(")
                first += (r" \cdot " if called or NEEDS_DOT.match(text) else r"\,") + text
            return first

        text = joined(above)
        if below and self.latex:
            text = rf"\frac{{{text}}}{{{joined(below)}}}"
        elif below:
            text += f"/{joined(below)}" if len(below) == 1 else f"/({joined(below)})"
        return (SUM, "-" + text) if negative else (PRODUCT, text)


class StatementPrinter(Printer):
    """For a whole statement. A size that it does not make natural is shown rounded up, as it is meant:
    a matrix with d = 1/100 columns has the one column 0."""

    naturals: frozenset[str] = frozenset()

    def form(self, t: Term, names: Names) -> Form:
        if t.op in SIZES:
            texts = [self.part(a, QUANTIFIER, names) for a in t.args]
            for i in SIZES[t.op]:
                texts[i] = texts[i] if self.whole(t.args[i], names) else f"⌈{texts[i]}⌉"
            return self.call(t.op, texts)
        if t.op not in ("and", "implies"):
            return super().form(t, names)
        outside, given = self.naturals, flat(t if t.op == "and" else t.args[0], "and")
        spend(len(outside) + len(given))
        variables = [f.args[0] for f in given if f.op == "nat" and f.args[0].op in ("var", "bound")]
        self.naturals = outside.union(self.form(v, names)[1] for v in variables)
        form = super().form(t, names)
        self.naturals = outside
        return form

    def whole(self, t: Term, names: Names) -> bool:
        if t.op in ("var", "bound"):
            return self.form(t, names)[1] in self.naturals
        if t.op in ("add", "mul", "max", "min", "abs") or _whole_power(t):
            return all(self.whole(a, names) for a in t.args)
        return t.op in ("floor", "ceil") or (t.op == "num" and t.value.denominator == 1)


def is_numeral(term: Term) -> bool:
    return term.op == "num" and term.value >= 0 and term.value.denominator == 1


def _whole_power(term: Term) -> bool:
    return term.op == "pow" and is_numeral(term.args[1]) and term.args[1].value > 0


def applied(term: Term) -> tuple[Term, list[Term]]:
    """A(j, r) as A and [j, r]."""
    indices: list[Term] = []
    while term.op == "app":
        term, indices = term.args[0], [term.args[1], *indices]
    return term, indices


def flat(term: Term, op: str) -> list[Term]:
    return [part for a in term.args for part in flat(a, op)] if term.op == op else [term]


def _escape(name: str) -> str:
    return name.replace("_", r"\_")


def _digits(n: int, latex: bool) -> str:
    # Python refuses to write longer integers in decimal.
    return str(n) if n.bit_length() < 14_000 else rf"\mathtt{{{n:#x}}}" if latex else hex(n)


def _table(table: Term, latex: bool) -> str:
    pieces = JSONEncoder(default=str).iterencode(table.entries)  # lazily, since only a short table is shown
    text = "".join(islice(pieces, LONGEST_TABLE + 1)).replace('"', "")
    spend(100 + 2 * len(text))
    if len(text) > LONGEST_TABLE:
        size = f"{len(table.entries)} {'columns' if table.sort > 1 else 'numbers'}"
        text = f"table of {size}, {table.digest[:40]}"
        text = rf"[\text{{{text}}}]" if latex else f"[{text}]"
    return text
