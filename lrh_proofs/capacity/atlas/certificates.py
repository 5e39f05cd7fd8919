"""Certificates of single cells: cite a lemma, put in the numbers, and have its hypotheses evaluated."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import comb

import numpy as np

from ...algebra.claims import Claim
from ...checker.evaluate import evaluate
from ...checker.kernel import Sequent
from ...checker.terms import Term, make, number
from ...paper.widths import atlas_cells, choices
from ...prover.derivation import Derivation, certificate, infer, substitute
from ...storage import Json
from .matrices import PLACES, Matrices
from .statements import statement

Values = Mapping[str, Term | int | Fraction]  # for a lemma's variables, by name


def instance(known: Derivation, values: Values) -> Derivation:
    terms = {name: value if isinstance(value, Term) else number(value) for name, value in values.items()}
    variables = sorted((v for v in known.formula.free if v.name in terms), key=lambda v: v.name)
    return substitute(known, {v: terms[v.name] for v in variables})


def _applied(lemma: Claim, values: Values, goal: Term) -> Derivation:
    known = instance(lemma.derivation, values)
    hypothesis = known.formula.args[0]
    # The checker evaluates it when it replays the certificate; doing so here too would double the time.
    evaluated = Derivation("compute", (hypothesis,), Sequent(hypothesis))
    return infer("logic", goal, [known, evaluated])


def _applies(lemma: Claim, values: Values) -> bool:
    return bool(evaluate(instance(lemma.derivation, values).formula.args[0]))


def upper_derivation(matrices: Matrices, scale: int | None = None) -> Derivation:
    """The probes are the table B over `scale`, by default the one that suits the tables best."""
    m, d = matrices.a.shape
    if scale is None:
        (scale, slack), bound = matrices.fit, matrices.bound
    else:
        slack = np.abs(matrices.product() - scale * np.eye(m, dtype=object)).max()
        bound = Fraction(slack, scale)
    A, B = (make("table", data=tuple(map(tuple, side))) for side in (matrices.a, matrices.b))
    values = {"A": A, "B": B, "m": m, "d": d, "s": scale, "t": slack, "alpha": bound}
    lemma = atlas_cells.atlas_matrices_equal if A is B else atlas_cells.atlas_matrices
    return _applied(lemma, values, statement("upper", m, d, bound))


def upper_certificate(matrices: Matrices) -> Json:
    return certificate(upper_derivation(matrices))


def _lemmas(m: int, d: int) -> Iterator[tuple[Claim, Values]]:
    """The lower bounds worth trying on a cell. Of two that tie, the first is kept."""
    yield atlas_cells.atlas_welch, {}
    yield from ((atlas_cells.atlas_powers, {"t": t}) for t in range(2, m) if d > 2 and comb(d + t - 1, t) < m)
    yield from choices.lemmas(m, d)


def _largest(lemma: Claim, values: Values, floor: Fraction) -> Fraction:
    """The largest a above `floor` at which the lemma applies: a short fraction, or else a decimal."""

    def applies(a: Fraction) -> bool:
        return _applies(lemma, {**values, "a": a})

    unit = 10**PLACES
    low, high = int(floor * unit) + 1, unit // 2 + 1
    if low >= high or not applies(Fraction(low, unit)):
        return floor
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if applies(Fraction(middle, unit)) else (low, middle)
    short = Fraction(low, unit).limit_denominator(10**4)
    return short if short > Fraction(low, unit) and applies(short) else Fraction(low, unit)


def lower_certificate(m: int, d: int) -> Json:
    """The strongest of the proved bounds on α(m, d)."""
    best = Fraction(0)
    for lemma, extra in _lemmas(m, d):
        values = {"m": m, "d": d, **extra}
        if (value := _largest(lemma, values, best)) > best:
            best, chosen = value, (lemma, {**values, "a": value})
    return certificate(_applied(*chosen, statement("lower", m, d, best)))


def obstruction(m: int, d: int, alpha: Fraction) -> tuple[Claim, Derivation] | None:
    """A lemma that shows α(m, d) ≥ alpha, and the lower statement derived from it. Needs 1 ≤ d < m."""
    for lemma, extra in _lemmas(m, d) if alpha < 1 else ():
        if _applies(lemma, values := {"m": m, "d": d, **extra, "a": alpha}):
            return lemma, _applied(lemma, values, statement("lower", m, d, alpha))
    return None
