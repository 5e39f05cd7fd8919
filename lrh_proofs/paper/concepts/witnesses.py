"""For each claim, values that meet its hypotheses; and for each hypothesis, a counterexample without it.

The model is `royals()`: king, queen, roi and reine in the plane, with the two concepts at 45°.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import sympy

from ...algebra.claims import Script
from ...algebra.prelude import *
from ...algebra.translate import to_term
from ...checker.evaluate import evaluate
from ...checker.printer import show
from ...checker.terms import Rational
from ...concepts.softmax import Softmax, royals
from ...library.bases import S, T
from .gauge import beta, gauge, gauge_angles, weight
from .inner_product import covariance_form, unification
from .notation import (
    alpha_0, alpha_1, beta_0, beta_1, gamma, gamma_W, gamma_Z, lam, lam_0, lam_1, lam_W, y_00, y_01, y_10,
    y_11,
)  # fmt: skip
from .softmax import (
    Odds, embedding_direction, gap, intervention, marginal_odds, measurement, odds_of_W, softmax_odds,
    steered,
)  # fmt: skip

Values = Mapping[Expression, object]  # a number, a vector as a list, or a matrix as a list of its columns


@dataclass(frozen=True)
class Counterexample:
    dropped: str  # the name of a hypothesis
    story: str
    changes: Values  # from the claim's example
    claim: Claim


EXAMPLES: dict[str, Values] = {}
COUNTEREXAMPLES: dict[str, list[Counterexample]] = {}


def vocabulary(model: Softmax) -> Values:
    return {
        d: model.dimension,
        n: len(model.vectors),
        gamma: [list(vector) for vector in model.vectors.values()],
    }


def with_inverse_covariance(model: Softmax) -> Values:
    return {**vocabulary(model), K: model.covariance().inv().tolist()}


def exact(values: Values) -> dict[Expression, Expression]:
    return {
        name: Table(value) if isinstance(value, list) else sympy.S(value) for name, value in values.items()
    }


PAIRS = [(y_00, y_10), (y_00, y_01), (y_10, y_11), (y_01, y_11)]
CONTEXTS = {
    measurement: {"in the context": lam},
    embedding_direction: {"before": lam_0, "after": lam_1},
    intervention: {"steered by a": steered(a), "steered by b": steered(b)},
}


def by_evaluation(claim: Claim, at: Mapping[Expression, Expression], idea: str) -> Script:
    """The checker cannot evaluate exp. So name each odds as the exponential of a number, and order those."""

    def script(p: Proof) -> None:
        contexts = CONTEXTS.get(claim, {}) if at.keys() & {lam, lam_0} else {}
        logits, letters = set[Rational]([0]), {v.name: v for v in (y_00, y_10, y_01, y_11, gamma, d, n)}
        for name, context in contexts.items():
            pairs = [(x, y)] if claim is measurement else PAIRS
            gaps = [evaluate(to_term(gap(context, *pair).xreplace(at))) for pair in pairs]
            logits.update(gaps)
            for (one, other), logit in zip(pairs, gaps, strict=True):
                lemma = softmax_odds(lam=context, x=one, y=other, c=logit)
                p.have(f"the odds {name}", Eq(Odds(context, one, other), Exp(logit)), lemma)
                if claim is measurement:
                    p.have("their logarithm", Eq(Ln(Odds(context, one, other)), logit), lemma)
            if claim is embedding_direction:
                first, second, third, _ = map(Exp, gaps)
                lemma = marginal_odds(**letters, lam=context, a=first, b=second, c=third)
                p.have("sum Z out", Eq(odds_of_W(context), first * (1 + third) / (1 + second)), lemma)
        if contexts:
            order = (Exp(low) < Exp(high) for low, high in pairwise(sorted(logits)))
            p.have("exp increases", And(Eq(Exp(0), 1), *order))

    script.__doc__ = idea
    return script


def witness(claim: Claim, values: Values, without: Mapping[str, tuple[str, Values]]) -> None:
    EXAMPLES[claim.id], COUNTEREXAMPLES[claim.id] = values, []
    needed = set().union(*(formula.free_symbols for formula in claim.given.values()))
    at = exact({name: values[name] for name in values if name in needed})
    example(claim, at=at)(by_evaluation(claim, at, "Two concepts in the plane meet every hypothesis."))
    for dropped, (story, changes) in without.items():
        at = exact({**values, **changes})
        refuted = refutation(
            f"{claim.id}-without-{dropped.lower().replace(' ', '-')}",
            f"Without its hypothesis '{dropped}', {claim.id} is false",
            given={name: formula for name, formula in claim.given.items() if name != dropped},
            shows=claim.shows,
            at=at,
        )(by_evaluation(claim, at, story))
        COUNTEREXAMPLES[claim.id].append(Counterexample(dropped, story, changes, refuted))


def what_fails(id: str) -> str:
    """For each hypothesis of a claim: the checker's verdict without it, and the values that show why."""
    lines = []
    for found in COUNTEREXAMPLES[id]:
        changes = ", ".join(
            f"{show(to_term(name))} = {value}"
            for name, value in found.changes.items()
            if value != EXAMPLES[id][name]
        )
        lines += [f"without '{found.dropped}': {found.claim.status}", f"    {found.story}", f"    {changes}"]
    return "\n".join(lines)


ROYALS = vocabulary(royals())
QUADRUPLE = {
    **ROYALS, y_00: 0, y_10: 1, y_01: 2, y_11: 3, gamma_W: [1, 0], gamma_Z: [1, 1],
    alpha_0: 1, alpha_1: 1, beta_0: 1, beta_1: 1,
}  # fmt: skip
BACKWARDS = {gamma_W: [-1, 0], alpha_0: -1, alpha_1: -1}
BASIS = {d: 2, m: 2, G: [[1, 0], [1, 1]], H: [[1, 0], [-1, 1]], M: [[1, -1], [-1, 2]]}
EUCLIDEAN = [[1, 0], [0, 1]]

witness(
    measurement,
    {**ROYALS, x: 0, y: 1, alpha: 1, gamma_W: [1, 0], lam: [1, 2]},
    {
        "pair": ("The pair is king and roi, which do not differ along male⇒female.", {y: 2}),
        "sign": ("The direction points from female to male.", {gamma_W: [-1, 0], alpha: -1}),
    },
)
witness(
    embedding_direction,
    {**QUADRUPLE, lam_0: [0, 0], lam_1: [1, -1]},
    {
        "W pairs": ("W's pairs do not differ along the direction given for W.", {gamma_W: [0, 1]}),
        "W signs": ("W's direction points from female to male.", BACKWARDS),
        "Z pairs": ("Z's pairs do not differ along the direction given for Z.", {gamma_Z: [0, 1]}),
        "Z signs": (
            "Each French word has its English word's vector, so no move changes the odds of Z.",
            {**vocabulary(royals(roi=(0, 0), reine=(1, 0))), beta_0: 0, beta_1: 0, lam_1: [1, 0]},
        ),
        "W rises": ("The move favours the male words.", {lam_1: [-1, 1]}),
        "Z stays": ("The move favours the female words, but the French ones too.", {lam_1: [1, 0]}),
    },
)
witness(
    intervention,
    {**QUADRUPLE, lam: [0, 1], lam_W: [1, -1], a: 1, b: 2},
    {
        "W pairs": (
            "The female words lie the other way from the male ones.",
            vocabulary(royals(queen=(-1, 0), reine=(0, 1))),
        ),
        "W signs": ("Both of W's directions point from female to male.", {**BACKWARDS, lam_W: [-1, 1]}),
        "Z pairs": (
            "reine is so far out that queen⇒reine is not parallel to king⇒roi.",
            {**vocabulary(royals(reine=(3, 1))), alpha_1: 2},
        ),
        "on target": ("The steering vector is reversed.", {lam_W: [-1, 1]}),
        "off target": ("Steering along γ_W itself also makes the output French.", {lam_W: [1, 0]}),
        "further": ("The second strength is the smaller.", {a: 3}),
    },
)
witness(
    unification,
    {**BASIS, i: 0, lam_W: [1, -1]},
    {
        "spanning": ("With no second concept, nothing fixes the rest of λ_W.", {m: 1, lam_W: [1, 0]}),
        "positive": ("M is negative definite.", {M: [[-1, 1], [1, -2]]}),
        "causal": ("M is Euclidean, and so sees the concepts at 45°.", {M: EUCLIDEAN}),
        "on target": ("λ_W is reversed.", {lam_W: [-1, 1]}),
        "off target": ("λ_W also moves the second concept.", {lam_W: [1, 0]}),
    },
)
witness(
    covariance_form,
    {**BASIS, **with_inverse_covariance(royals())},
    {
        "spanning": ("With one concept in the plane, GGᵀ has no inverse.", {m: 1}),
        "orthonormal": ("The concepts are orthogonal under M, but not of length 1.", {M: [[2, -2], [-2, 4]]}),
        "uncorrelated": (
            "A fifth word, both male and English, makes gender and language correlated.",
            with_inverse_covariance(royals(prince=(0, 0))),
        ),
        "inverse": ("K is Euclidean, and not the inverse covariance.", {K: EUCLIDEAN}),
    },
)
SHEAR = [[1, 0], [-1, 1]]
witness(
    gauge,
    {
        **ROYALS, m: 2, T: SHEAR, S: [[1, 1], [0, 1]], A: EUCLIDEAN, B: EUCLIDEAN, z: [0, 1], k: 1, eps: 1,
        lam: [1, 2], beta: [3, 4],
    },
    {"inverse": ("The probes move by T, as the representations do.", {S: SHEAR})},
)  # fmt: skip
witness(
    gauge_angles,
    {
        d: 2, m: 2, i: 0, j: 1, weight: 3, s: HALF, C: EUCLIDEAN,
        A: [[1, 0, 3, 0], [0, 1, 3, 0]], B: [[1, 0, 0, 3], [0, 1, 0, 3]],
        T: sympy.diag(1, 1, HALF, 2).tolist(), S: sympy.diag(1, 1, 2, HALF).tolist(),
    },
    {},
)  # fmt: skip
