"""A term as text or LaTeX. What a reader sees of a statement comes from here."""

import re
from itertools import islice
from json import JSONEncoder

from .limits import spend
from .terms import BINDERS, Term, make, number, subterms

GREEK = dict(
    zip(
        "alpha beta gamma delta epsilon eta theta kappa lambda mu nu rho sigma tau phi psi omega".split(),  # noqa: SIM905
        "αβγδεηθκλμνρστφψω",
        strict=True,
    )
)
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
    "inv": (PRODUCT, POWER, "1/{}", r"\frac{{1}}{{{}}}"),
    "sqrt": (ATOM, QUANTIFIER, "√({})", r"\sqrt{{{}}}"),
    "floor": (ATOM, QUANTIFIER, "⌊{}⌋", r"\left\lfloor {} \right\rfloor"),
    "ceil": (ATOM, QUANTIFIER, "⌈{}⌉", r"\left\lceil {} \right\rceil"),
    "binom": (ATOM, QUANTIFIER, "binom({}, {})", r"\binom{{{}}}{{{}}}"),
    "ind": (ATOM, QUANTIFIER, "[{}]", r"\left[{}\right]"),
    "abs": (ATOM, QUANTIFIER, "|{}|", r"\left|{}\right|"),
    "dot": (ATOM, QUANTIFIER, "⟨{}, {}⟩_{}", r"\left\langle {}, {}\right\rangle_{{{}}}"),
    "norm": (ATOM, QUANTIFIER, "‖{}‖_{}", r"\left\|{}\right\|_{{{}}}"),
    "cos": (ATOM, QUANTIFIER, "cos_{2}({0}, {1})", r"\cos_{{{2}}}\left({0}, {1}\right)"),
    # Binders: the variable, the range if there is one, and the body.
    "sum": (SUM, PRODUCT, "Σ({}<{}) {}", r"\sum_{{{} < {}}} {}"),
    "all": (QUANTIFIER, QUANTIFIER, "∀{}<{}: {}", r"\forall {} < {}\colon\ {}"),
    "some": (QUANTIFIER, QUANTIFIER, "∃{}<{}: {}", r"\exists {} < {}\colon\ {}"),
    "forall": (QUANTIFIER, QUANTIFIER, "∀{}: {}", r"\forall {}\colon\ {}"),
    "exists": (QUANTIFIER, QUANTIFIER, "∃{}: {}", r"\exists {}\colon\ {}"),
    "lam": (QUANTIFIER, QUANTIFIER, "({} ↦ {})", r"\left({} \mapsto {}\right)"),
}
NEEDS_DOT = re.compile(r"\{*([0-9]|\\left\|)")  # or 2·3 would read as 23, and |a|·b·|c| as |a·|b|·c|
LONGEST_TABLE = 120  # characters; a longer table is shown by its shape and hash


def show(term: Term, latex: bool = False) -> str:
    taken = {_name(v.name, latex) for v in term.free}
    # Beside a variable named x_1, the entry x(1) must not be written with a subscript.
    named = [t.name for t in subterms(term) if t.op == "var" or t.op in BINDERS] if latex else []
    indexed = {_name(name.partition("_")[0], latex) for name in named if "_" in name}

    def part(t: Term, least: int, names: tuple[str, ...]) -> str:
        strength, text = form(t, names)
        spend(30 + 5 * len(text))
        return text if strength >= least else rf"\left({text}\right)" if latex else f"({text})"

    def form(t: Term, names: tuple[str, ...]) -> tuple[int, str]:
        op, args = t.op, t.args
        if op in ("var", "bound"):
            return ATOM, _name(t.name, latex) if op == "var" else names[t.index]
        if op == "table":
            return ATOM, _table(t, latex)
        if op == "num" and t.value >= 0 and t.value.denominator == 1:
            return ATOM, _digits(int(t.value), latex)
        if op in ("num", "mul"):
            return product(_flat(t, "mul"), names)
        if op == "add":
            terms = [part(a, SUM, names) for a in args] or ["0"]
            return SUM, terms[0] + "".join(f" - {s[1:]}" if s[0] == "-" else f" + {s}" for s in terms[1:])
        if op in ("and", "or"):
            link = {"and": (" ∧ ", r" \land "), "or": (" ∨ ", r" \lor ")}[op][latex]
            empty = {"and": ("⊤", r"\top"), "or": ("⊥", r"\bot")}[op][latex]
            return CONNECTIVE, link.join(part(a, RELATION, names) for a in _flat(t, op)) or empty
        if op == "app":
            indices: list[Term] = []
            while t.op == "app":
                t, indices = t.args[0], [t.args[1], *indices]
            head, listed = part(t, ATOM, names), ", ".join(part(i, SUM, names) for i in indices)
            subscript = latex and "_" not in head and head not in indexed and not any(i.args for i in indices)
            return ATOM, f"{{{head}}}_{{{listed}}}" if subscript else f"{head}({listed})"
        if op == "not" and args[0].op == "eq":
            op, args = "ne", args[0].args
        if op not in NOTATION:
            name = rf"\operatorname{{{_escape(op)}}}" if latex else op
            return ATOM, f"{name}({', '.join(part(a, QUANTIFIER, names) for a in args)})"
        strength, least, *templates = NOTATION[op]
        if op in BINDERS:
            name = _name(t.name, latex)
            while name in taken or name in names:
                spend(len(names))
                name = f"{{{name}}}'" if latex else name + "′"
            least = SUM if op == args[-1].op == "sum" else least
            texts = [name, *(part(a, SUM, names) for a in args[:-1]), part(args[-1], least, (name, *names))]
        else:
            texts = [part(a, least, names) for a in args]
            if op in ("dot", "norm", "cos") and not latex:
                texts[-1] = part(args[-1], ATOM, names)
        return ATOM if op == "lam" else strength, templates[latex].format(*texts)

    def product(factors: list[Term], names: tuple[str, ...]) -> tuple[int, str]:
        negative, above, below = False, [], []
        for f in factors:
            if f.op == "num":
                negative ^= f.value < 0
                above += [number(abs(f.value.numerator))] * (abs(f.value.numerator) != 1)
                below += [number(f.value.denominator)] * (f.value.denominator != 1)
            elif f.op == "inv":
                below.append(f.args[0])
            elif f.op == "pow" and f.args[0].op == "inv":
                below.append(make("pow", f.args[0].args[0], f.args[1]))
            else:
                above.append(f)

        def joined(ts: list[Term]) -> str:
            least = SUM if latex and below and len(ts) == 1 else PRODUCT
            first, *rest = [part(t, least, names) for t in ts] or ["1"]
            if not latex:
                return "·".join([first, *rest])
            return first + "".join((r" \cdot " if NEEDS_DOT.match(s) else r"\,") + s for s in rest)

        text = joined(above)
        if below and latex:
            text = rf"\frac{{{text}}}{{{joined(below)}}}"
        elif below:
            text += f"/{part(below[0], POWER, names)}" if len(below) == 1 else f"/({joined(below)})"
        return (SUM, "-" + text) if negative else (PRODUCT, text)

    return part(term, QUANTIFIER, ())


def _flat(term: Term, op: str) -> list[Term]:
    return [part for a in term.args for part in _flat(a, op)] if term.op == op else [term]


def _escape(name: str) -> str:
    return name.replace("_", r"\_")


def _name(name: str, latex: bool) -> str:
    base, mark, index = name.partition("_")
    if not latex:
        return GREEK.get(base, base) + mark + index
    base = f"\\{base} " if base in GREEK else rf"\mathit{{{base}}}" if len(base) > 1 else base
    return f"{base}_{{{_escape(index or mark)}}}" if mark else base


def _digits(n: int, latex: bool) -> str:
    # Python refuses to write longer integers in decimal.
    return str(n) if n.bit_length() < 14_000 else rf"\mathtt{{{n:#x}}}" if latex else hex(n)


def _table(table: Term, latex: bool) -> str:
    pieces = JSONEncoder(default=str).iterencode(table.entries)  # lazily, since only a short table is shown
    text = "".join(islice(pieces, LONGEST_TABLE + 1)).replace('"', "")
    spend(100 + 2 * len(text))
    if len(text) > LONGEST_TABLE:
        text = (
            f"table of {len(table.entries)} {'columns' if table.sort > 1 else 'numbers'}, {table.digest[:40]}"
        )
        text = rf"[\text{{{text}}}]" if latex else f"[{text}]"
    return text
