"""Reads printed mathematics back, as a reader would see it. It shares no code with the printer.

A tree is a tuple of an operator and its parts. `meaning` gives equal values to trees that differ only by the
ring laws, the grouping of ∧ and ∨, and the names of bound variables; every other operator is left unknown.
"""

import math
import re
import unicodedata
from fractions import Fraction
from hashlib import sha256

RELATIONS = {"=": "eq", "≠": "ne", "≤": "le", "<": "lt", "≥": "ge", ">": "gt"}
FENCES = {"|": ("abs", "|"), "⌊": ("floor", "⌋"), "⌈": ("ceil", "⌉"), "[": ("ind", "]"), "(": ("paren", ")")}
PAIRS = r"""implies → iff ↔ neg ¬ ne ≠ le ≤ ge ≥ in ∈ land ∧ lor ∨ top ⊤ bot ⊥ cdot · sum Σ forall ∀ exists ∃
    colon : mapsto ↦ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ | ‖ sqrt √ frac ÷ binom ⧺
    cos cos"""
MACROS = dict(zip(PAIRS.split()[::2], PAIRS.split()[1::2], strict=True))
ROW = r"\[-?\d+(?:/\d+)?(?:, -?\d+(?:/\d+)?)*\]"
TABLE = rf"\[{ROW}(?:, {ROW})*\]|{ROW}"
WORD = r"[A-Za-zα-ω][A-Za-z0-9_]*"


def text_tokens(text):
    pattern = rf"it is false that|in ℕ|`\w+`|{TABLE}|cos(?=_)|{WORD}|\d+|\S"
    return re.findall(pattern, text)


def latex_tokens(latex):
    """What is visible: no spacing, no sizes of brackets, and no braces but those of scripts and fractions."""
    latex = re.sub(r"\\left|\\right|\\,|\\ ", " ", latex).replace(r"\mathbb{N}", "ℕ").replace("'", "′")
    pattern = rf"\\(?:text|mathsf|mathtt|operatorname)\{{[^{{}}]*\}}|\\[a-z]+|\\.|{TABLE}|\d+|\S"
    tokens, visible, due = [], [], False
    for token in re.findall(pattern, latex):
        if token == "{":
            before = tokens[-1] if tokens else ""
            visible.append("first" if before in ("÷", "⧺") else due or before in ("_", "^", "√"))
            tokens += ["{"] * bool(visible[-1])
            due = False
        elif token == "}":
            due = visible[-1] == "first"
            tokens += ["}"] * bool(visible.pop())
        elif styled := re.fullmatch(r"\\(\w+)\{(.*)\}", token):
            word = styled[2].replace("\\_", "_").strip()
            tokens.append(f"`{word}`" if styled[1] == "mathtt" else word)
        else:
            tokens.append(token if token[0] != "\\" else MACROS.get(token[1:]) or _greek(token[1:]))
    return tokens


def _greek(name):
    if name == "_":
        return "underscore"
    return unicodedata.lookup("GREEK SMALL LETTER " + name.upper().replace("LAMBDA", "LAMDA"))


def _latin(word):
    if word.isascii():
        return word
    return unicodedata.name(word[0]).split()[-1].lower().replace("lamda", "lambda") + word[1:]


class Reader:
    """`glossary` holds the names of the variables, and `operators` those of the functions."""

    def __init__(self, printed, latex, glossary, operators):
        self.tokens = [*(latex_tokens if latex else text_tokens)(printed), "end of text"]
        self.latex, self.glossary, self.operators, self.at = latex, glossary, operators, 0

    def whole(self):
        tree = self.formula()
        self.expect("end of text")
        return tree

    def peek(self):
        return self.tokens[self.at]

    def next(self):
        self.at += 1
        return self.tokens[self.at - 1]

    def take(self, *options):
        return self.next() if self.peek() in options else None

    def expect(self, *tokens):
        for token in tokens:
            assert self.take(token), f"expected {token} at {self.tokens[self.at :]}"

    def until(self, closing):
        tree = self.formula()
        self.expect(closing)
        return tree

    def listed(self, closing):
        trees = [self.formula()]
        while self.take(","):
            trees.append(self.formula())
        self.expect(closing)
        return trees

    def group(self):
        self.expect("{")
        return self.until("}")

    def formula(self):
        if self.take("it is false that"):
            return "refuted", self.formula()
        if sign := self.take("∀", "∃"):
            return self.quantified(sign)
        left = self.connected()
        arrow = self.take("→", "↔")
        return ("implies" if arrow == "→" else "iff", left, self.connected()) if arrow else left

    def quantified(self, sign):
        names, limit = [self.name(binding=True)], []
        while self.take(","):
            names.append(self.name(binding=True))
        if self.latex and self.take("∈"):
            self.expect("ℕ", "_", "{", "<")
            limit = [self.until("}")]
        elif self.take("<"):
            limit = [self.until("in ℕ")]
        self.expect(":")
        tree = self.formula()
        op = {"∀": ("forall", "all"), "∃": ("exists", "some")}[sign][len(limit)]
        for name in reversed(names):
            tree = "bind", op, name, *limit, tree
        return tree

    def connected(self):
        parts = [self.relation()]
        link = self.peek() if self.peek() in ("∧", "∨") else None
        while link and self.take(link):
            parts.append(self.relation())
        return ("and" if link == "∧" else "or", *parts) if link else parts[0]

    def relation(self):
        if self.take("¬"):
            return "not", self.primary()
        left = self.addition()
        if self.take("∈"):
            self.expect("ℕ")
            return "nat", left
        if op := RELATIONS.get(self.take(*RELATIONS)):
            return ("not", ("eq", left, self.addition())) if op == "ne" else (op, left, self.addition())
        return left

    def addition(self):
        terms = [self.summand(self.take("-"))]
        while sign := self.take("+", "-"):
            terms.append(self.summand(sign))
        return ("add", *terms) if terms[1:] else terms[0]

    def summand(self, sign=None):
        if sign == "-":
            return "add", ("mul", ("num", -1), self.summand())
        if not self.take("Σ"):
            return self.quotient()
        self.expect(*"_{" if self.latex else "(")
        name = self.name(binding=True)
        self.expect("<")
        return "bind", "sum", name, self.until("}" if self.latex else ")"), self.summand()

    def quotient(self):
        if self.take("÷"):
            above, below = self.group(), self.group()
        else:
            above = self.product()
            if not self.take("/"):
                return above
            below = self.power()
            below = below[1] if below[0] == "paren" and below[1][0] == "mul" else below
        factors = below[1:] if below[0] == "mul" else [below]
        whole = [f[0] == "pow" and f[2][0] == "num" and f[2][1] > 0 for f in factors]
        inverses = [
            ("pow", ("inv", f[1]), f[2]) if w else ("inv", f) for f, w in zip(factors, whole, strict=True)
        ]
        return "add", ("mul", above, *inverses)

    def product(self):
        """Side by side in LaTeX is a product; but digits would run on, and a bar would close."""
        factors = [self.power()]
        while self.take("·") or (self.latex and re.fullmatch(rf"[(\[⌊⌈⟨‖√⧺].*|`.*|{WORD}", self.peek())):
            factors.append(self.power())
        return ("mul", *factors) if factors[1:] else factors[0]

    def power(self):
        base = self.primary()
        return ("pow", base, self.group() if self.latex else self.primary()) if self.take("^") else base

    def size(self):
        self.expect("_")
        if self.latex:
            return self.group()
        if self.take("("):
            return self.until(")")
        return self.primary() if self.peek().isdigit() else ("name", self.name())

    def name(self, binding=False):
        """A subscript is read as an index wherever it could be one."""
        token = self.next()
        assert re.fullmatch(WORD, token.strip("`")), token
        name = _latin(token.strip("`"))
        if self.latex and self.peek() == "_" and token[0] != "`":
            end = self.tokens.index("}", self.at)
            index = "".join(self.tokens[self.at + 2 : end]).replace("underscore", "_")
            spelled = name + (index if not index.strip("_") else "_" + index)
            if binding or (spelled in self.glossary and index not in self.glossary):
                name, self.at = spelled, end + 1
        elif token[0] != "`":
            assert name.partition("_")[2] not in self.glossary, f"{name} reads as an entry"
        while self.take("′"):
            name += "′"
        return name

    def applied(self, tree):
        if self.take("("):
            indices = self.listed(")")
        elif self.latex and self.take("_"):
            self.expect("{")
            indices = self.listed("}")
        else:
            return tree
        for index in indices:
            tree = "app", tree, index
        return tree

    def is_lambda(self):
        start = self.at
        try:
            return self.next() == "(" and self.name(binding=True) and self.peek() == "↦"
        except (AssertionError, ValueError):
            return False
        finally:
            self.at = start

    def primary(self):
        if self.is_lambda():
            self.next()
            name = self.name(binding=True)
            self.expect("↦")
            return "bind", "lam", name, self.until(")")
        token = self.next()
        if token.isdigit():
            return "num", int(token)
        if re.fullmatch(TABLE, token):
            return self.applied(("table", token))
        if token in FENCES:
            return FENCES[token][0], self.until(FENCES[token][1])
        if token in ("⊤", "⊥"):
            return ("and",) if token == "⊤" else ("or",)
        if token == "√":
            return "sqrt", self.group() if self.latex else self.primary()
        if token == "⧺":
            return "binom", self.group(), self.group()
        if token == "⟨":
            return "dot", *self.listed("⟩"), self.size()
        if token == "‖":
            vector = self.primary()
            self.expect("‖")
            return "norm", vector, self.size()
        if token == "cos":
            size = self.size()
            self.expect("(")
            return "cos", *self.listed(")"), size
        if token in self.operators:
            self.expect("(")
            return token, *self.listed(")")
        self.at -= 1
        return self.applied(("name", self.name()))


def tree_of(term, free, depth=0):
    """A term as a tree. `free` gives the name that each free variable should be read as."""
    if term.op in ("var", "bound"):
        return "name", free[term] if term.op == "var" else depth - 1 - term.index
    if term.op == "num":
        return "num", term.value
    if term.op == "table":
        return "table", _written(term.entries)
    if term.data:
        limit = [tree_of(a, free, depth) for a in term.args[:-1]]
        return "bind", term.op, depth, *limit, tree_of(term.args[-1], free, depth + 1)
    return term.op, *(tree_of(a, free, depth) for a in term.args)


def _written(entries):
    return f"[{', '.join(map(_written, entries))}]" if isinstance(entries, tuple) else str(entries)


class Unknown(Fraction):
    """The value of a term that is no constant."""


def _unknown(*parts):
    return Unknown(int(sha256(" ".join(map(str, parts)).encode()).hexdigest()[:10], 16))


def _flat(tree, op):
    if tree[0] == "paren":
        return _flat(tree[1], op)
    if tree[0] in {"and", "or"} - {op} and len(alone := _flat(tree, tree[0])) == 1:
        return _flat(alone[0], op)
    return [leaf for part in tree[1:] for leaf in _flat(part, op)] if tree[0] == op else [tree]


def meaning(tree, scope=()):
    op, *parts = tree
    if op == "num":
        return Fraction(parts[0])
    if op == "name":
        levels = [level for level, name in enumerate(scope) if name == parts[0]]
        return _unknown("bound", levels[-1]) if levels else _unknown(*tree)
    if op == "table":
        return _unknown(*tree)
    if op == "bind":
        binder, name, *limit, body = parts
        return _unknown(binder, *(meaning(t, scope) for t in limit), meaning(body, (*scope, name)))
    if op in ("and", "or"):
        unit = _unknown(op)
        values = [v for v in (meaning(part, scope) for part in _flat(tree, op)) if v != unit]
        return values[0] if len(values) == 1 else _unknown(op, *values)
    values = [meaning(part, scope) for part in parts]
    kind = Unknown if any(type(v) is Unknown for v in values) else Fraction
    if op == "not" and values[0] == _unknown("and"):
        return _unknown("or")
    if op in ("paren", "add"):
        return kind(sum(values))
    if op == "mul":
        return kind(math.prod(values))
    if op == "inv" and kind is Fraction and values[0]:
        return 1 / values[0]
    if op == "pow" and type(values[1]) is Fraction and values[1] in range(9):
        return kind(values[0] ** int(values[1]))
    return _unknown(op, *values)
