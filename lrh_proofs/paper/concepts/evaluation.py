"""Proves a claim about odds at given values. The checker cannot evaluate exp, but knows that it increases."""

from itertools import pairwise

from ...algebra.notation import Values
from ...algebra.translate import to_term
from ...checker.evaluate import evaluate
from .notation import *
from .softmax import STRONG, WEAK, gap, marginal_odds, softmax_odds

NAMED = {lam: "in the context", WEAK: "steered by a", STRONG: "steered by b", lam_0: "before", lam_1: "after"}
MARGINAL = [(y_00, y_10), (y_00, y_01), (y_10, y_11)]  # the pairs whose odds give those of W
PAIRS = [(x, y), *MARGINAL, (y_01, y_11)]
MODEL = {letter.name: letter for letter in (y_00, y_10, y_01, y_11, gamma, d, n)}


def logits(formula: Expression, at: Values) -> dict[tuple[Expression, ...], Expression]:
    """For each context and pair of tokens on whose odds the formula depends: the logarithm of those odds."""
    keys = [(w, *pair) for w in NAMED for pair in PAIRS if formula.has(Odds(w, *pair))]
    keys += [(w, *pair) for w in NAMED for pair in MARGINAL if formula.has(odds_of_W(w))]
    return {key: Rational(evaluate(to_term(gap(*key).xreplace(at)))) for key in keys}


def holds(comparison: Expression, at: Values) -> bool:
    """To choose what to refute. Powers of 2 are ordered as those of e are, and can be evaluated."""
    for key, logit in logits(comparison, at).items():
        comparison = comparison.xreplace({Ln(Odds(*key)): logit, Odds(*key): 2**logit})
    return bool(evaluate(to_term(comparison.xreplace(at))))


def name_odds(p: Proof, formula: Expression, at: Values) -> None:
    """The steps that give each odds in the formula as the exponential of a number, and order those."""
    found = logits(formula, at)
    for (w, one, other), logit in found.items():
        odds, lemma = Odds(w, one, other), softmax_odds(lam=w, x=one, y=other, c=logit)
        p.have(f"the odds {NAMED[w]}", Eq(odds, Exp(logit)), lemma)
        if formula.has(Ln(odds)):
            p.have("their logarithm", Eq(Ln(odds), logit), lemma)
    for w in (w for w in NAMED if formula.has(odds_of_W(w))):
        a, b, c = (Exp(found[w, *pair]) for pair in MARGINAL)
        lemma = marginal_odds(**MODEL, lam=w, a=a, b=b, c=c)
        p.have(f"sum Z out, {NAMED[w]}", Eq(odds_of_W(w), a * (1 + c) / (1 + b)), lemma)
    if found:
        order = (Exp(low) < Exp(high) for low, high in pairwise(sorted({0, *found.values()})))
        p.have("exp increases", And(Eq(Exp(0), 1), *order))
