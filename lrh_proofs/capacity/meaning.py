"""What a checked statement about matrices says, in words. It needs only the standard library.

A part of the statement gets words only if it has exactly one of the forms below, so a stranger's formula
that merely mentions `Recovers` gets none.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from ..checker.terms import ONE, Term, bind, make, number, variable
from ..wording import shown
from .atlas.statements import EPSILON, K, statement

# The holes of the forms. Each stands for a closed term, and all but the first three for a number.
A, B, T = variable("hole_A", 2), variable("hole_B", 2), variable("hole_t", 1)
D, M, ACTIVE, X = (variable(f"hole_{name}") for name in "dmkx")
HOLES = {A: "A", B: "B", T: "t", D: "d", M: "m", ACTIVE: "k", X: "x"}


@dataclass(frozen=True)
class Finding:
    kind: str
    parts: dict[str, Term]

    def value(self, name: str) -> Fraction:
        return Fraction(self.parts[name].value)

    def __str__(self) -> str:
        numbers = {name: shown(self.value(name)) for name in "dmkx" if name in self.parts}
        return WORDS[self.kind].format_map(numbers)


WORDS = {
    "holds": "Recovery HOLDS for these {d} × {m} matrices: at k = {k} every error is below {x}.",
    "fails": "Recovery FAILS for these {d} × {m} matrices: at k = {k} some input errs by {x} or more.",
    "error": "The worst-case error of these {d} × {m} matrices at k = {k} is {x}.",
    "thresholds": "Thresholds EXIST that classify every binary input, at k = {k}.",
    "no thresholds": "Thresholds DO NOT EXIST that classify every binary input, at k = {k}.",
    "attained": "With the probes in the certificate, this {d} × {m} matrix A errs by at most k × {x}.",
    "unbeaten": "No probes for this {d} × {m} matrix A err by less than min(1, k × {x}).",
    "possible": "POSSIBLE: some {d} × {m} matrices keep the error below {x} at k = {k}.",
    "impossible": "IMPOSSIBLE: no {d} × {m} matrices keep the error below {x} at k = {k}.",
    "neurons": "NEEDED: {m} features take at least {d} neurons, to keep the error below {x} at k = {k}.",
    "features": "AT MOST {m} features fit in {d} neurons with the error below {x} at k = {k}.",
    "sparsity": "AT MOST {k} of {m} features in {d} neurons may be active with the error below {x}.",
    "upper": "Some {d} × {m} matrices err by at most k × {x}, for every k.",
    "lower": "No {d} × {m} matrices err by less than min(1, k × {x}), for any k ≥ 1.",
}


def forms() -> Iterator[tuple[str, Term, dict[str, Term]]]:
    """Each kind, its form, and what is known of it beforehand."""

    def recovers(k: Term, eps: Term, probes: Term = B) -> Term:
        return make("Recovers", A, probes, D, M, k, eps)

    def for_all(formula: Term, *variables: Term) -> Term:
        for v in reversed(variables):
            formula = bind("forall", v, formula)
        return formula

    yield "holds", recovers(ACTIVE, X), {}
    yield "fails", make("not", recovers(ACTIVE, X)), {}
    yield "error", make("iff", recovers(ACTIVE, EPSILON), make("lt", X, EPSILON)), {}
    yield "thresholds", make("Classifies", A, B, T, D, M, ACTIVE), {}
    yield "no thresholds", make("not", make("Classifies", A, B, variable("t", 1), D, M, ACTIVE)), {}
    yield "possible", make("Achievable", D, M, ACTIVE, X), {}
    yield "impossible", make("not", make("Achievable", D, M, ACTIVE, X)), {}
    d, m = variable("d"), variable("m")
    for kind, n, case, bound in (
        ("neurons", d, [make("Achievable", d, M, ACTIVE, X)], make("ge", d, D)),
        ("features", m, [make("Achievable", D, m, ACTIVE, X)], make("le", m, M)),
        ("sparsity", K, [make("le", K, M), make("Achievable", D, M, K, X)], make("le", K, ACTIVE)),
    ):
        yield kind, for_all(make("implies", make("and", make("nat", n), *case), bound), n), {}
    yield from ((side, statement(side, M, D, X), {}) for side in ("lower", "upper"))
    # SymPy writes 0·k as 0, and 1·k as k.
    for error, known in ((make("mul", X, K), {}), (number(0), {"x": number(0)}), (K, {"x": ONE})):
        natural, probes = make("nat", K), variable("B", 2)
        above = make("and", natural, make("lt", error, EPSILON))
        yield "attained", for_all(make("implies", above, recovers(K, EPSILON)), K, EPSILON), known
        below = make("and", natural, make("ge", K, ONE), make("le", EPSILON, ONE), make("le", EPSILON, error))
        unbeaten = make("implies", below, make("not", recovers(K, EPSILON, probes)))
        yield "unbeaten", for_all(unbeaten, probes, K, EPSILON), known


def fits(form: Term, term: Term, parts: dict[str, Term]) -> bool:
    if name := HOLES.get(form):
        whole = term.op == "num" and term.value >= 0 and Fraction(term.value).denominator == 1
        fitting = whole if name in "dmk" else term.op == "num" if name == "x" else not term.free
        return fitting and parts.setdefault(name, term) is term
    same = (form.op, form.data, len(form.args)) == (term.op, term.data, len(term.args))
    return same and all(fits(*pair, parts) for pair in zip(form.args, term.args, strict=True))


@cache
def _forms() -> list[tuple[str, Term, dict[str, Term]]]:
    return list(forms())


def findings(proved: Term) -> list[Finding]:
    if proved.op == "and":
        return [finding for part in proved.args for finding in findings(part)]
    return [
        Finding(kind, parts) for kind, form, known in _forms() if fits(form, proved, parts := dict(known))
    ]
