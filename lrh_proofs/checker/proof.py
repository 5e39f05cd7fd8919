"""Certificates of kind `proof`: a table of terms, then steps that each apply one rule of the kernel."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial

from . import kernel, limits
from .errors import Invalid, require, within_part
from .kernel import Line, Sequent
from .printer import show_statement
from .reading import Json, at, fields, items, typed
from .terms import BINDERS, REAL, Rational, Table, Term, make
from .verdict import Assumption, Verdict

NUMBER = re.compile(rf"-?[0-9]{{1,{limits.DIGITS}}}(/[1-9][0-9]{{0,{limits.DIGITS - 1}}})?")
CIRCLE = "the citations run in a circle"
Cite = Callable[[str], Sequent]  # from the hash of a statement


def _rational(value: object) -> Rational:
    limits.spend(15 if type(value) is int else 50)
    if type(value) is int:
        return limits.bounded(value)
    written = NUMBER.fullmatch(text := typed(value, str))
    require(written, f'a number is not an integer or a fraction like "3/7" of at most {limits.DIGITS} digits')
    return limits.bounded(Fraction(text))


def _table(entries: list[object], levels: int) -> Table:
    return tuple(_table(e, levels - 1) if type(e) is list and levels > 1 else _rational(e) for e in entries)


def _term(row: object, earlier: Callable[[object], Term]) -> Term:
    match items(row):
        case [str(op), *args] if op not in BINDERS and op not in ("num", "table", "var", "bound"):
            return make(op, *map(earlier, args))
        case ["num", value]:
            return make("num", data=_rational(value))
        case ["table", list(entries)]:
            return make("table", data=_table(entries, 3))
        case ["var", name, sort]:
            return make("var", data=(typed(name, str), typed(sort, int)))
        case ["bound", index, sort]:
            return make("bound", data=(at(range(limits.DEPTH), index), at(range(5), sort)))
        case [str(op), name, sort, *args] if op in BINDERS:
            return make(op, *map(earlier, args), data=(typed(name, str), typed(sort, int)))
    raise Invalid("it has the wrong form")


def read_terms(rows: object) -> list[Term]:
    terms: list[Term] = []
    earlier = partial(at, terms)
    try:
        for row in items(rows):
            terms.append(_term(row, earlier))
    except Invalid as error:
        raise Invalid(f"term {len(terms)}: {error}") from None
    return terms


def statement(certificate: Json) -> Term:
    """What a certificate says that it proves. This reads only the terms that it needs, and checks no step."""
    rows = items(certificate.get("terms"))
    read: dict[int, Term] = {}

    def term(before: int, reference: object) -> Term:
        if (position := at(range(before), reference)) not in read:
            read[position] = _term(rows[position], partial(term, position))
        return read[position]

    return _closed(term(len(rows), certificate.get("statement")))


def _closed(term: Term) -> Term:
    require(all(v.op == "var" for v in term.free), "a bound variable is outside its binder")
    limits.spend(10 + len(term.free))
    return term


class Arguments:
    """What follows the name of the rule in a step. Each method reads the next argument."""

    def __init__(self, row: list[object], terms: Sequence[Term], steps: Sequence[Sequent] = ()) -> None:
        self.unread, self._terms, self._steps = row[:0:-1], terms, steps

    def _next(self) -> object:
        require(self.unread, "the rule has the wrong number of arguments")
        return self.unread.pop()

    def _real(self, position: object) -> Term:
        require((found := _closed(at(self._terms, position))).sort == REAL, "expected a real term")
        return found

    def _line(self, row: object, earlier: range) -> Line:
        match row:
            case ["square", t]:
                return "square", self._real(t)
            case ["times", i, j]:
                return "times", at(earlier, i), at(earlier, j)
            case ["plus", list(weights), list(lines)] if len(weights) == len(lines):
                return "plus", [(self._real(w), at(earlier, i)) for w, i in zip(weights, lines, strict=True)]
        raise Invalid("a line is not a square, a product or a sum")

    def word(self) -> str:
        return typed(self._next(), str)

    def term(self) -> Term:
        return _closed(at(self._terms, self._next()))

    def terms(self) -> list[Term]:
        return [_closed(at(self._terms, position)) for position in items(self._next())]

    def step(self) -> Sequent:
        return at(self._steps, self._next())

    def steps(self) -> list[Sequent]:
        return [at(self._steps, position) for position in items(self._next())]

    def literals_and_lines(self) -> tuple[list[Term], list[Line]]:
        require(literals := self.terms(), "arithmetic needs a literal")
        rows = enumerate(items(self._next()), len(literals))
        return literals, [self._line(row, range(number)) for number, row in rows]


# One more kind of step, `cite`, takes the hash of a statement that another certificate proves.
RULES: dict[str, Callable[[Arguments], Sequent]] = {
    "assume": lambda a: kernel.assume(a.term()),
    "discharge": lambda a: kernel.discharge(a.step(), a.term()),
    "axiom": lambda a: kernel.axiom(a.word()),
    "borrow": lambda a: kernel.borrow(a.word(), a.word(), a.term()),
    "substitute": lambda a: kernel.substitute(a.step(), a.terms(), a.terms()),
    "specialise": lambda a: kernel.specialise(a.term(), a.term()),
    "witness": lambda a: kernel.witness(a.step(), a.term(), a.term()),
    "induction": lambda a: kernel.induction(a.term(), a.term()),
    "choice": lambda a: kernel.choice(a.term()),
    "indicator": lambda a: kernel.indicator(a.term()),
    "compute": lambda a: kernel.compute(a.term()),
    "logic": lambda a: kernel.logic(a.term(), a.steps()),
    "arithmetic": lambda a: kernel.arithmetic(*a.literals_and_lines()),
}


def replay(certificate: Json, cite: Cite) -> list[Sequent]:
    """Every step's sequent."""
    terms, steps = read_terms(certificate.get("terms")), list[Sequent]()
    for position, row in enumerate(items(certificate.get("steps"))):
        rule = "unread"
        try:
            require((row := items(row)) and typed(row[0], str) in (*RULES, "cite"), "there is no such rule")
            rule, arguments = typed(row[0], str), Arguments(row, terms, steps)
            steps.append(cite(arguments.word()) if rule == "cite" else RULES[rule](arguments))
            require(not arguments.unread, "the rule has the wrong number of arguments")
        except Invalid as error:
            raise Invalid(f"step {position} ({rule}): {error}") from None
    require(steps, "step 0: there are no steps")
    last = f"step {len(steps) - 1} (the last)"
    require(not steps[-1].hypotheses, f"{last}: the proof stops with hypotheses left over")
    claimed = at(terms, certificate.get("statement"))
    require(steps[-1].formula is claimed, f"{last}: it proves something other than the statement")
    return steps


def check_proof(certificate: Json, stated: Callable[[str], Term]) -> Verdict:
    """Check a proof and the lemmas that it carries. Any other statement that it cites is taken from `stated`,
    on trust: the verdict stands only once each in its `cites` is proved."""
    lemmas = fields(certificate.get("lemmas")) if certificate.get("format") == 2 else {}
    begun, cites = set[str](), set[str]()

    @cache
    def cite(digest: str) -> Sequent:
        if digest not in lemmas:
            cites.add(digest)
            return Sequent(stated(digest), rests_on=frozenset([stated(digest)]))
        require(digest not in begun, CIRCLE)
        begun.add(digest)
        with within_part(f"the carried lemma {digest[:16]!a} fails"):
            lemma = replay(fields(lemmas[digest]), cite)[-1]
            require(lemma.formula.digest == digest, "it proves another statement")
        return lemma

    for digest in lemmas:
        cite(digest)
    theorem = replay(certificate, cite)[-1]
    return Verdict(
        proves=show_statement(theorem.formula),
        assumed=frozenset(a for a in theorem.rests_on if isinstance(a, Assumption)),
        facts=frozenset(name for name in theorem.rests_on if isinstance(name, str)),
        uses=frozenset(t.digest for t in theorem.rests_on if isinstance(t, Term)),
        cites=frozenset(cites),
        statement=theorem.formula,
        digest=theorem.formula.digest,
        refutes=theorem.formula.op == "refuted",
    )
