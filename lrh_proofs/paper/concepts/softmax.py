"""What a softmax makes of directions: measurement, the embedding direction, and intervention."""

from sympy import Lt

from ...algebra.prelude import *
from ...library.analysis import exp_sum, log_monotone
from .notation import (
    Differ, alpha_0, alpha_1, beta_0, beta_1, gamma, gamma_W, gamma_Z, lam, lam_0, lam_1, lam_W, odds,
    softmax, y_00, y_01, y_10, y_11,
)  # fmt: skip


def tokens(*ys: Expression) -> Expression:
    return And(Nat(d, n), *(Index(token, n) for token in ys))


gap = define((u, x, y), dot(u, gamma(y), d) - dot(u, gamma(x), d))  # The logit of y less the logit of x.
Pr = define((lam, y), softmax(gamma, lam, d, n, y), "P({y} | {lam})", r"P({y} \mid {lam})")
Odds = define(
    (lam, x, y),
    odds(gamma, lam, d, n, x, y),
    "odds({y} : {x} | {lam})",
    r"\operatorname{{odds}}({y} : {x} \mid {lam})",
    about="The odds of token y against token x.",
)
odds_of_W = define(
    lam,
    (Pr(lam, y_10) + Pr(lam, y_11)) / (Pr(lam, y_00) + Pr(lam, y_01)),
    "odds(W | {lam})",
    r"\operatorname{{odds}}(W \mid {lam})",
    about="P(W = 1) / P(W = 0) among the four tokens.",
)


@theorem("softmax-positive", "Every token has a positive probability")
@given(sizes=tokens(y))
@shows(Pr() > 0)
def softmax_positive(p: Proof) -> None:
    """It is one exponential over a sum of them."""
    p.sum("the denominator", t, n, Exp(dot(lam, gamma(t), d)) > 0)


@theorem("softmax-odds", "Odds are the exponential of a difference of logits")
@given(sizes=tokens(x, y), gap=Eq(gap(lam, x, y), c))
@shows(And(Eq(Odds(), Exp(c)), Eq(Ln(Odds()), c)))
def softmax_odds(p: Proof) -> None:
    """The two probabilities share their denominator."""
    weights = p.have(
        "the numerators",
        Eq(Exp(dot(lam, gamma(y), d)), Exp(c) * Exp(dot(lam, gamma(x), d))),
        exp_sum(x=dot(lam, gamma(x), d), y=c),
    )
    scaled = p.have("the probabilities", Eq(Pr(lam, y), Exp(c) * Pr(lam, x)), weights)
    p.have("divide", Eq(Odds(), Exp(c)), scaled, softmax_positive(y=x))
    p.have("take logarithms", Eq(Ln(Odds()), c), congruent(s, Ln(s), Odds(), Exp(c)))


@theorem("pair-odds", "The odds within a pair of tokens that differ along u")
@given(sizes=tokens(x, y), pair=Differ(gamma, d, x, y, alpha, u))
@shows({"odds": Eq(Odds(), Exp(alpha * dot(lam, u, d))), "logit": Eq(Ln(Odds()), alpha * dot(lam, u, d))})
def pair_odds(p: Proof) -> None:
    """Their logits differ by α⟨λ, u⟩."""
    p.sum("the logits", r, d, Eq(lam(r) * (gamma(y, r) - gamma(x, r)), alpha * lam(r) * u(r)), p["pair"])
    p.qed(softmax_odds(c=alpha * dot(lam, u, d)))


@theorem("measurement", "A concept's direction is a linear probe")
@given(sizes=tokens(x, y), pair=Differ(gamma, d, x, y, alpha, gamma_W), sign=alpha > 0)
@shows(And(Eq(Ln(Odds()), alpha * dot(lam, gamma_W, d)), Iff(Odds() > 1, dot(lam, gamma_W, d) > 0)))
def measurement(p: Proof) -> None:
    """Theorem 2.2 of Park, Choe and Veitch. The tokens x and y are Y(0) and Y(1).

    The softmax's denominator cancels in their odds, and what is left is linear in the context.
    """
    logit = alpha * dot(lam, gamma_W, d)
    p.have("the pair's odds", And(Eq(Odds(), Exp(logit)), Eq(Ln(Odds()), logit)), pair_odds(u=gamma_W))
    p.have("exp increases", Iff(Exp(logit) > 1, logit > 0))
    p.have("α is positive", Iff(logit > 0, dot(lam, gamma_W, d) > 0))


QUADRUPLE = {"sizes": tokens(y_00, y_10, y_01, y_11)}
W_PAIRS = [(y_00, y_10, alpha_0), (y_01, y_11, alpha_1)]
Z_PAIRS = [(y_00, y_01, beta_0), (y_10, y_11, beta_1)]
REPRESENTED = QUADRUPLE | {
    "W pairs": And(*(Differ(gamma, d, *pair, gamma_W) for pair in W_PAIRS)),
    "W signs": And(alpha_0 > 0, alpha_1 > 0),
    "Z pairs": And(*(Differ(gamma, d, *pair, gamma_Z) for pair in Z_PAIRS)),
}


@theorem("marginal-odds", "The odds of one concept, with the other summed out")
@given(QUADRUPLE)
@given(odds=And(Eq(Odds(lam, y_00, y_10), a), Eq(Odds(lam, y_00, y_01), b), Eq(Odds(lam, y_10, y_11), c)))
@shows(Eq(odds_of_W(), a * (1 + c) / (1 + b)))
def marginal_odds(p: Proof) -> None:
    """Each of the four probabilities is a multiple of the first."""
    first = Pr(lam, y_00)
    p.have("the ratios are positive", And(first > 0, b > 0), softmax_positive)
    for name, one, other, ratio in (
        ("W on", y_00, y_10, a),
        ("Z on", y_00, y_01, b),
        ("both on", y_10, y_11, c),
    ):
        p.have(name, Eq(Pr(lam, other), ratio * Pr(lam, one)), p[Eq(Odds(lam, one, other), ratio)])
    above = p.have("the numerator", Eq(Pr(lam, y_10) + Pr(lam, y_11), a * (1 + c) * first))
    below = p.have("the denominator", Eq(Pr(lam, y_00) + Pr(lam, y_01), (1 + b) * first))
    p.qed(above, below)


@theorem("embedding-direction", "A move that changes only W is positive on W's direction and zero on Z's")
@given(REPRESENTED, Z_signs=And(beta_0 > 0, beta_1 > 0), W_rises=odds_of_W(lam_1) > odds_of_W(lam_0))
@given(Z_stays=And(*(Eq(Odds(lam_1, x, y), Odds(lam_0, x, y)) for x, y, _ in Z_PAIRS)))
@shows(And(dot(lam_1 - lam_0, gamma_W, d) > 0, Eq(dot(lam_1 - lam_0, gamma_Z, d), 0)))
def embedding_direction(p: Proof) -> None:
    """Lemma 2.4 of Park, Choe and Veitch, on one quadruple of tokens. λ₁ − λ₀ is the embedding direction.

    While the odds of Z stay, those of W are a fixed multiple of one pair's.
    """
    contexts = {"before": lam_0, "after": lam_1}
    with p.show("the move is zero on Z", Eq(dot(lam_1 - lam_0, gamma_Z, d), 0)):
        before, after = (Odds(at, y_00, y_01) for at in contexts.values())
        pair = pair_odds(x=y_00, y=y_01, alpha=beta_0, u=gamma_Z)["logit"]
        p.calc("=", Ln(before), pair(lam=lam_0), start=beta_0 * dot(lam_0, gamma_Z, d))
        p.calc("=", Ln(after), congruent(s, Ln(s), before, after))
        p.calc("=", beta_0 * dot(lam_1, gamma_Z, d), pair(lam=lam_1))
        p.qed(p.have("β₀ cancels", Eq(beta_0 * dot(lam_1 - lam_0, gamma_Z, d), 0)))
    low, high = (Odds(at, y_00, y_10) for at in contexts.values())
    with p.show("one pair's odds rise", low < high):
        p.let(b, Odds(lam_0, y_00, y_01))
        p.let(c, Odds(lam_0, y_10, y_11))
        factor = (1 + c) / (1 + b)
        sign = p.have("the factor is positive", factor > 0)
        for name, at in contexts.items():
            pair = Odds(at, y_00, y_10)
            p.have(
                f"sum Z out, {name}",
                Eq(odds_of_W(at), pair * factor),
                marginal_odds(lam=at, a=pair, b=b, c=c),
            )
        p.qed(sign, p.have("subtract", (high - low) * factor > 0))
    with p.show("the move is positive on W", dot(lam_1 - lam_0, gamma_W, d) > 0):
        pair = pair_odds(x=y_00, y=y_10, alpha=alpha_0, u=gamma_W)
        p.calc("=", Ln(low), pair(lam=lam_0), start=alpha_0 * dot(lam_0, gamma_W, d))
        p.calc("<", Ln(high), log_monotone(x=low, y=high), pair(lam=lam_0)["odds"])
        p.calc("=", alpha_0 * dot(lam_1, gamma_W, d), pair(lam=lam_1))
        p.qed(p.have("α₀ cancels", alpha_0 * dot(lam_1 - lam_0, gamma_W, d) > 0))


steered = define(x, lam + x * lam_W)


@theorem("intervention", "Steering raises the odds of W and leaves those of Z")
@given(REPRESENTED, on_target=dot(lam_W, gamma_W, d) > 0, off_target=Eq(dot(lam_W, gamma_Z, d), 0))
@given(further=a < b)
@shows(
    And(
        *(Odds(steered(a), x, y) < Odds(steered(b), x, y) for x, y, _ in W_PAIRS),
        *(Eq(Odds(steered(a), x, y), Odds(steered(b), x, y)) for x, y, _ in Z_PAIRS),
    )
)
def intervention(p: Proof) -> None:
    """Theorem 2.5 of Park, Choe and Veitch. The strengths a < b are any two values of their c.

    Steering adds to each pair's logit a multiple of what λ_W reads on the pair's direction.
    """
    concepts = ("W rises at Z", Lt, "<", gamma_W, W_PAIRS), ("Z stays at W", Eq, "=", gamma_Z, Z_PAIRS)
    for name, relation, sign, direction, pairs in concepts:
        for value, (one, other, scale) in enumerate(pairs):
            before, after = (Odds(steered(c), one, other) for c in (a, b))
            low, high = (scale * dot(steered(c), direction, d) for c in (a, b))
            with p.show(f"{name} = {value}", relation(before, after)):
                p.have("the logits", relation(low, high))
                p.calc(
                    "=", Exp(low), pair_odds(lam=steered(a), x=one, y=other, alpha=scale, u=direction)["odds"]
                )
                p.calc(sign, Exp(high))
                p.calc(
                    "=", after, pair_odds(lam=steered(b), x=one, y=other, alpha=scale, u=direction)["odds"]
                )
