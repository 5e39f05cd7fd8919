"""The steps of a proof in the paper's notation: aᵢ, BᵀA, #{j < m : φ}, u − x·w.

This is for reading, and is not trusted. It leaves out what the checker's printer spells out: that indices
are natural, the sizes in a product of matrices, and the difference between 1/(x·y) and (1/x)·(1/y).
Indices keep their order: M(i, j) is Mᵢⱼ. Column A(j) is aⱼ, and its coordinate A(j, r) is aⱼ(r).
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from ..checker.printer import (
    ATOM,
    CONNECTIVE,
    LINKS,
    NOTATION,
    POWER,
    PRODUCT,
    QUANTIFIER,
    RELATION,
    SUM,
    Form,
    Names,
    Printer,
    applied,
    flat,
    is_numeral,
)
from ..checker.terms import (
    BINDERS,
    DEFINITIONS,
    FALSE,
    MINUS_ONE,
    ONE,
    TRUE,
    ZERO,
    Rational,
    Table,
    Term,
    bound,
    instantiate,
    make,
    number,
    subterms,
)
from ..prover.formulas import scaled

__all__ = ["ATOM", "CONNECTIVE", "POWER", "PRODUCT", "QUANTIFIER", "RELATION", "SUM", "Named", "typeset"]

SUBSCRIPTS = dict(zip("0123456789+-aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
SUPERSCRIPTS = dict(
    zip("0123456789+-abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)
)
FUNCTIONS = {"f", "g", "h", "phi", "pi", "psi", "rho", "sigma", "tau"}  # written f(i), and never fᵢ
COLUMNS = set("ABCGHPQUVWXY")  # their columns take the small letter; the other letters are indices or sizes
HYPHEN = "\u2011"  # stands for a hyphen in a word until each "-" has become a minus sign
MEASURES = {
    "dot": ("⟨{}⟩{}", r"\left\langle {}\right\rangle{}"),
    "norm": ("‖{}‖{}", r"\left\|{}\right\|{}"),
    "cos": ("cos{1}({0})", r"\cos{1}\left({0}\right)"),
}
SUBSCRIPTED = re.compile(r"_(?:\{\d+\})+")  # in the template of a named term
ACCENTS = {  # by the ending of a name, as in u_hat
    "star": ("{}*", "{}^{{*}}"),
    "perp": ("{}⊥", r"{}^{{\perp}}"),
    "prime": ("{}′", "{{{}}}'"),
    "hat": ("{}\u0302", r"\hat{{{}}}"),
    "bar": ("{}\u0304", r"\bar{{{}}}"),
    "tilde": ("{}\u0303", r"\tilde{{{}}}"),
}
REVERSED = {"gt": "lt", "ge": "le"}
LONGEST_VECTOR = 64  # entries; a longer table is shown by its size and hash
UNWRITTEN = ""  # the name of the coordinate in vector arithmetic, where u stands for u(r)

Link = tuple[Term, str, Term]  # a comparison


@dataclass(frozen=True)
class Named:
    r"""How to write a term that has a name.

    `text` and `latex` are templates for `str.format`, so LaTeX's own braces are doubled. {0}, {1}, … are the
    `arguments`, each typeset in its turn. `precedence` says how tightly the whole binds, from QUANTIFIER up
    through CONNECTIVE, RELATION, SUM, PRODUCT and POWER to ATOM. An argument is put in brackets unless it
    binds as tightly as its entry in `least` asks. That is ATOM by default; QUANTIFIER never brackets.
    Arguments that follow an underscore, as in _{0}{1}, make one subscript.

    >>> from lrh_proofs.algebra import Incoherent
    >>> from lrh_proofs.algebra.translate import to_term
    >>> from lrh_proofs.algebra.letters import C, d, k, m
    >>> def names(t):
    ...     if t.op == "Incoherent":
    ...         templates = "{0} is {1}-incoherent", r"{0} \text{{ is }} {1}\text{{-incoherent}}"
    ...         return Named(*templates, RELATION, (t.args[0], t.args[3]))
    >>> typeset(to_term(Incoherent(C, d, m, 1 / k)), names=names)
    'C is (1/k)-incoherent'
    """

    text: str
    latex: str
    precedence: int = ATOM
    arguments: Sequence[Term] = ()
    least: Sequence[int] = ()


Naming = Callable[[Term], Term | Named | None]


def typeset(
    term: Term, latex: bool = False, dimension: Term | None = None, names: Naming | None = None
) -> str:
    """Inner products, lengths and cosines in `dimension` dimensions lose their subscript.

    `names` is tried on every subterm, outermost first. It returns None to leave the subterm, or what to write
    in its place: a `Named`, or a term of the same sort, such as a variable or A(i). It is then tried on the
    parts of that, but never again on the subterm itself. Under a binder a subterm has loose `bound`
    variables, and what is returned may use them as they are. Binders are renamed to avoid its variables.

    >>> from lrh_proofs.algebra import dot
    >>> from lrh_proofs.algebra.translate import to_term
    >>> from lrh_proofs.algebra.letters import A, B, d, i, j
    >>> typeset(to_term(dot(B(i), A(j), d) ** 2 < 1), dimension=to_term(d))
    '⟨bᵢ, aⱼ⟩² < 1'
    """
    fold = folder(names or (lambda _: None))
    term, dimension = fold(term), dimension and fold(dimension)
    typesetter = Typesetter(term, latex, dimension)
    return typesetter.finished(typesetter.whole(term))


class Folded(Term):
    """A named subterm. It is for printing only: no notation looks inside it, and no rule ever sees it."""

    def __init__(self, term: Term, named: Named, args: tuple[Term, ...]) -> None:
        self.op, self.args, self.data, self.named = "named", args, None, named
        self.sort, self.size, self.depth, self.digest = (
            term.sort,
            term.size,
            term.depth,
            f"named {term.digest}",
        )
        self.free = frozenset().union(*(a.free for a in args))


def folder(names: Naming) -> Callable[[Term], Term]:
    folded: dict[Term, Term] = {}
    entered: set[Term] = set()

    def fold(t: Term) -> Term:
        if t not in folded:
            found = None if t in entered else names(t)
            entered.add(t)
            if isinstance(found, Named):
                folded[t] = Folded(t, found, tuple(map(fold, found.arguments)))
            else:
                new = found or t
                if new.op == "readout" and "lam" in (new.args[0].op, new.args[1].op):  # no letters for BᵀAz
                    new = instantiate(DEFINITIONS[new.op], *new.args)
                folded[t] = make(new.op, *map(fold, new.args), data=new.data) if new.args else new
        return folded[t]

    return fold


class Typesetter(Printer):
    notation = NOTATION | {
        "all": (QUANTIFIER, QUANTIFIER, "∀{} < {}: {}", r"\forall {} < {}\colon\ {}"),
        "some": (QUANTIFIER, QUANTIFIER, "∃{} < {}: {}", r"\exists {} < {}\colon\ {}"),
    }

    def __init__(self, term: Term, latex: bool, dimension: Term | None) -> None:
        self.dimension = dimension
        super().__init__(term, latex)
        parts, names = subterms(term), [name.partition("_") for name in self.used]
        self.indexed = {self.spell(base) for base, _, index in names if index not in ("", *ACCENTS)}
        # The letters whose subscripts already mean something: entries of a vector, or names such as a₁.
        self.subscripted = self.indexed | {
            t.name for t in parts if (t.op == "var" and t.sort) or (t.op in BINDERS and t.over)
        }
        columns = [a for t in parts if t.op != "app" for a in t.args if a.op == "app" and a.sort == 1]
        self.by_columns = {"A", "B"} | {a.args[0].name for a in columns if a.args[0].op == "var"}

    def choose(self, text: str, latex: str, *parts: str) -> str:
        return (latex if self.latex else text).format(*parts)

    def spell(self, name: str) -> str:
        base, _, index = name.partition("_")
        if index in ACCENTS:
            return normalize("NFC", self.choose(*ACCENTS[index], super().spell(base)))
        if index.isdigit():
            return super().spell(base) + self.below([index])
        return super().spell(name if index else base)

    def below(self, indices: Sequence[str]) -> str:
        """A subscript."""
        short = all(len(index) == 1 for index in indices)
        if self.latex:
            return f"_{{{('' if short and not ''.join(indices).isdigit() else ', ').join(indices)}}}"
        small = [_written_in(SUBSCRIPTS, index) for index in indices]
        if all(small):
            return ("" if short and not "".join(indices).isdigit() else ",").join(small)
        return f"_{indices[0]}" if re.fullmatch(r"\w′*", ",".join(indices)) else f"_({', '.join(indices)})"

    def entry(self, head: str, indices: Sequence[Term], names: Names) -> Form:
        subscript = self.below([self.part(i, SUM, names) for i in indices])
        return ATOM, self.choose("{}{}", "{{{}}}{}", head, subscript)

    def finished(self, text: str) -> str:
        return text if self.latex else text.replace("-", "−").replace(HYPHEN, "-")

    def whole(self, t: Term) -> str:
        return (self.products(t, ()) or self.form(t, ()))[1]

    def form(self, t: Term, names: Names) -> Form:
        op, args = t.op, t.args
        if isinstance(t, Folded):
            least = [*t.named.least, *[ATOM] * len(args)]
            texts = [self.part(a, strength, names) for a, strength in zip(args, least, strict=False)]

            def lowered(run: re.Match[str]) -> str:
                indices = [self.part(args[int(n)], SUM, names) for n in re.findall(r"\d+", run[0])]
                texts.append(self.below(indices))
                return f"{{{len(texts) - 1}}}"

            template = t.named.latex if self.latex else t.named.text.replace("-", HYPHEN)
            return t.named.precedence, SUBSCRIPTED.sub(lowered, template).format(*texts)
        if op == "table" and t.sort == 1 and len(t.entries) <= LONGEST_VECTOR:
            return ATOM, self.table(t.entries)
        if t is FALSE or (op == "or" and not args):
            return ATOM, self.choose("contradiction", r"\text{{contradiction}}")
        if op == "implies" and args[0] is TRUE:
            return self.form(args[1], names)
        if op == "implies" and args[1] is FALSE:
            return self.form(make("not" if args[0].op in ("eq", "nat") else "refuted", args[0]), names)
        if op == "not" and args[0].op == "nat":
            return RELATION, self.choose(
                "{} ∉ ℕ", r"{} \notin \mathbb{{N}}", self.part(args[0].args[0], SUM, names)
            )
        if op == "and" and flat(t, op):
            return self.conjunction(flat(t, op), names)
        if op == "add":
            terms = _gathered(flat(t, op))
            if _is_vector(t, names):  # cᵢ + λa*, as the paper has it
                terms.sort(key=lambda term: term.op == "mul")
            return self.form(terms[0], names) if len(terms) == 1 else self.addition(terms, names)
        if op == "mul" and len(factors := [f for f in flat(t, op) if f is not ONE]) == 1:
            return self.product(factors, names) if self.divisor(factors[0]) else self.form(factors[0], names)
        if op == "mul":
            return self.multiplication(flat(t, op), names)
        if op == "pow" and not self.latex:
            base, exponent = self.part(args[0], ATOM, names), self.form(args[1], names)
            raised = _written_in(SUPERSCRIPTS, exponent[1])
            return POWER, base + (
                raised or "^" + ("{}" if exponent[0] == ATOM else "({})").format(exponent[1])
            )
        if op == "pow" and re.fullmatch(r"\{[^_^']*\}_\{[^{}]*\}", entry := self.part(args[0], ATOM, names)):
            return POWER, f"{entry}^{{{self.part(args[1], QUANTIFIER, names)}}}"  # above the subscript
        if op == "sqrt" and not self.latex and (args[0].op in ("var", "bound") or is_numeral(args[0])):
            return POWER, "√" + self.part(args[0], ATOM, names)
        if op == "sum" and args[1].op == "ind" and not _is_vector(t, names):
            index = self.fresh(t.name, names)
            parts = (
                index,
                self.part(args[0], SUM, names),
                self.part(args[1].args[0], QUANTIFIER, (index, *names)),
            )
            return ATOM, self.choose("#{{{} < {} : {}}}", r"\#\left\{{{} < {} : {}\right\}}", *parts)
        return self.linear_algebra(t, names) or super().form(t, names)

    def multiplication(self, factors: list[Term], names: Names) -> Form:
        """With scalars before vectors, and with the sign of −x − y outside its brackets."""
        factors = [part for factor in factors for part in _signed(factor)]
        strength, text = self.product(sorted(factors, key=lambda f: _is_vector(f, names)), names)
        if self.latex or not any(_is_vector(f, names) for f in factors):
            return strength, text
        return strength, re.sub(r"^(-?(?:[0-9]+|[α-ω]))·(?=[a-zA-Z][^a-z·]*$)", r"\1", text)

    def call(self, op: str, texts: list[str]) -> Form:
        if self.latex and re.search(r"\\(frac|sum|binom)", inside := ", ".join(texts)):
            return ATOM, rf"\operatorname{{{op}}}\!\left({inside}\right)"
        return super().call(op, texts)

    def divisor(self, factor: Term) -> Term | None:
        return factor.args[0] if factor.op == "inv" else super().divisor(factor)

    def conjunction(self, formulas: list[Term], names: Names) -> Form:
        """The naturals are declared together, and comparisons that share a side are chained."""
        naturals = dict.fromkeys(self.part(f.args[0], SUM, names) for f in formulas if f.op == "nat")
        groups = chains([f for f in formulas if f.op != "nat"])
        if not naturals and len(groups) == 1 and isinstance(groups[0], Term):
            return self.form(groups[0], names)
        texts = [NOTATION["nat"][2:][self.latex].format(", ".join(naturals))] if naturals else []
        texts += [
            self.part(g, RELATION, names) if isinstance(g, Term) else self.chain(g, names) for g in groups
        ]
        return CONNECTIVE, LINKS["and"][self.latex].join(texts)

    def chain(self, links: list[Link], names: Names) -> str:
        text = self.part(links[0][0], SUM, names)
        for _, relation, right in links:
            text = NOTATION[relation][2:][self.latex].format(text, self.part(right, SUM, names))
        return text

    def listed(self, entries: Sequence[str]) -> str:
        """A vector, entry by entry. Its brackets do not stretch, so that a line can break inside them."""
        return f"({', '.join(entries)})"

    def table(self, entries: Table) -> str:
        def one(x: Rational | Table) -> str:
            return self.table(x) if isinstance(x, tuple) else str(x)

        return self.listed(list(map(one, entries)))

    def application(self, function: Term, indices: Sequence[Term], names: Names) -> Form:
        indices = [i for i in indices if not _unwritten(i, names)]
        head = self.part(function, ATOM, names)
        if not indices:
            return ATOM, head
        if function.op == "table":
            return self.entry(head, indices, names)
        called = function.sort == 1 and (head in map(self.spell, FUNCTIONS) or not _simple(indices[0]))
        if (
            called
            or head in self.indexed
            or head[-1] in SUBSCRIPTS.values()
            or re.search(r"_[^)]*$|^[^(]*_", head)
        ):
            return ATOM, f"{head}({', '.join(self.part(i, SUM, names) for i in indices)})"
        column = head.lower() if head in COLUMNS and head.lower() not in self.subscripted else head
        if function.sort != 2 or (indices[1:] and head not in self.by_columns):
            return self.entry(head, indices, names)
        coordinate = "".join(f"({self.part(r, SUM, names)})" for r in indices[1:])
        return ATOM, self.entry(column, indices[:1], names)[1] + coordinate

    def linear_algebra(self, t: Term, names: Names) -> Form | None:
        def factors(*terms: Term) -> list[str]:
            return [self.part(term, ATOM, names) for term in terms]

        def coordinate(vector: str, r: Term) -> Form:
            if _unwritten(r, names):
                return POWER, vector
            return self.entry(self.choose("({})", r"\left({}\right)", vector), [r], names)

        match t.op, t.args:
            case ("dot" | "norm" | "cos", (*vectors, size)):
                listed = ", ".join(self.part(v, QUANTIFIER, names) for v in vectors)
                written = self.part(size, SUM, names)
                is_usual = self.dimension and (size is self.dimension or (size.op, written) == ("bound", "d"))
                subscript = "" if is_usual else self.below([written])
                return ATOM, self.choose(*MEASURES[t.op], listed, subscript)
            case ("readout", (A, B, _, _, z, i)):
                return coordinate(self.choose("{}ᵀ{}{}", r"{{{}}}^{{\top}} {} {}", *factors(B, A, z)), i)
            case ("image", (M, v, _, r)):
                return coordinate(self.choose("{}{}", "{} {}", *factors(M, v)), r)
            case ("form", (M, u, v, _)):
                return POWER, self.choose("{}ᵀ{}{}", r"{{{}}}^{{\top}} {} {}", *factors(u, M, v))
            case ("ind", (condition,)) if condition.op == "eq":
                for r, i in condition.args, condition.args[::-1]:
                    if _unwritten(r, names):
                        return self.entry(
                            self.choose("𝐞" if "e" in self.subscripted else "e", r"\mathbf{{e}}"), [i], names
                        )
            case ("RankAtMost", (M, *sizes)) if product := self.products(M, names):
                return self.call(t.op, [product[1], *(self.part(n, SUM, names) for n in sizes)])
            case ("lam", _):
                return self.family(t, names)
        return None

    def family(self, t: Term, names: Names) -> Form:
        """A λ-term: arithmetic on vectors or matrices if it is that, or else its entries in brackets."""
        body, depth = t.args[0], 1
        while body.op == "lam":
            body, depth = body.args[0], depth + 1
        coordinates = [bound(i) for i in reversed(range(depth))]
        if body is ZERO or _linear(body, coordinates):
            return self.form(body, (UNWRITTEN,) * depth + names)
        inside, body = (self.fresh(t.name, names), *names), t.args[0]
        while body.op == "lam" and not _linear(body.args[0], [bound(0)]):
            inside, body = (self.fresh(body.name, inside), *inside), body.args[0]
        indices = inside[: len(inside) - len(names)][::-1]
        brackets = ("[{}]{}", r"\left[{}\right]{}") if indices[1:] else ("({}){}", r"\left({}\right){}")
        return ATOM, self.choose(*brackets, self.part(body, QUANTIFIER, inside), self.below(indices))

    def products(self, t: Term, names: Names) -> Form | None:
        """The matrix of the ⟨bᵢ, aⱼ⟩ as BᵀA. Its first index is the row, so this is not for a matrix that is
        about to be taken by columns."""
        if t.op != "lam" or t.args[0].op != "lam" or (body := t.args[0].args[0]).op != "dot":
            return None
        *vectors, size = body.args
        coordinates = [bound(1), bound(0)]
        for v, i in zip(vectors, coordinates, strict=True):
            if (
                v.op != "app"
                or v.args[1] is not i
                or not (v.args[0].free | size.free).isdisjoint(coordinates)
            ):
                return None
        B, A = (self.part(v.args[0], ATOM, (UNWRITTEN,) * 2 + names) for v in vectors)
        return POWER, self.choose("{}ᵀ{}", r"{{{}}}^{{\top}} {}", B, A)


def _written_in(alphabet: dict[str, str], text: str) -> str:
    """A text in raised or lowered letters, or nothing if one is lacking or it has a word."""
    letters = text.replace(" ", "")
    fits = set(letters) <= alphabet.keys() and not re.search("[a-z]{2}", text)
    return "".join(map(alphabet.__getitem__, letters)) if fits else ""


def _unwritten(term: Term, names: Names) -> bool:
    return term.op == "bound" and names[term.index] == UNWRITTEN


def _is_vector(term: Term, names: Names) -> bool:
    return any(_unwritten(v, names) for v in term.free)


def _simple(index: Term) -> bool:
    """Whether it is fit to be a subscript."""
    return all(t.op in ("var", "bound", "num") for t in flat(index, "add"))


def _linear(t: Term, coordinates: list[Term]) -> bool:
    """Whether t is the entry at these coordinates of a linear combination of vectors, or of matrices."""

    def constant(*terms: Term) -> bool:
        return all(term.free.isdisjoint(coordinates) for term in terms)

    if t.op == "add":
        return bool(t.args) and all(_linear(a, coordinates) for a in t.args)
    if t.op == "mul":
        varying = [a for a in t.args if not constant(a)]
        return len(varying) == 1 and _linear(varying[0], coordinates)
    if t.op == "sum":
        return constant(t.args[0]) and _linear(t.args[1], [bound(r.index + 1) for r in coordinates])
    if t.op == "ind" and t.args[0].op == "eq":
        left, right = t.args[0].args
        return ([left] == coordinates and constant(right)) or ([right] == coordinates and constant(left))
    if t.op in ("image", "readout"):
        return [t.args[-1]] == coordinates and constant(*t.args[:-1])
    function, indices = applied(t)
    return indices[-len(coordinates) :] == coordinates and constant(function, *indices[: -len(coordinates)])


def _signed(factor: Term) -> list[Term]:
    terms = [scaled(term) for term in flat(factor, "add")]
    if factor.op != "add" or not terms or any(weight >= 0 for weight, _ in terms):
        return [factor]
    return [MINUS_ONE, make("add", *(make("mul", number(-weight), *others) for weight, others in terms))]


def _gathered(terms: list[Term]) -> list[Term]:
    """Substitution leaves sums such as 0 + s and m + 1 + 1. Sums of numbers alone are left as they are."""
    numbers, others = [t for t in terms if t.op == "num"], [t for t in terms if t.op != "num"]
    if others and len(numbers) > 1:
        terms = [*others, number(sum(t.value for t in numbers))]
    return [t for t in terms if t is not ZERO] or [ZERO]


def chains(formulas: list[Term]) -> list[Term | list[Link]]:
    """Join neighbours such as ε > 0 and ε < 1, through anything but a number."""

    def rising(f: Term) -> list[Link]:
        if f.op in REVERSED:
            return [(f.args[1], REVERSED[f.op], f.args[0])]
        return [(f.args[0], f.op, f.args[1])] if f.op in ("lt", "le", "eq") else []

    def meet(first: list[Link], second: list[Link]) -> bool:
        return bool(first and second) and first[-1][2] is second[0][0] and second[0][0].op != "num"

    groups: list[Term | list[Link]] = []
    for f in formulas:
        last = [] if not groups else rising(groups[-1]) if isinstance(groups[-1], Term) else groups[-1]
        if meet(last, rising(f)):
            groups[-1] = last + rising(f)
        elif meet(rising(f), last):
            groups[-1] = rising(f) + last
        else:
            groups.append(f)
    return groups
