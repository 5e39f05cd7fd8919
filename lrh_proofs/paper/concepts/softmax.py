"""What a softmax makes of directions: measurement, the embedding direction, and intervention."""

from sympy import Lt

from ...library.analysis import exp_sum, log_monotone
from .notation import *

gap = define((u, x, y), dot(u, gamma(y), d) - dot(u, gamma(x), d))  # the logit of y less the logit of x
move = define(u, dot(lam_1 - lam_0, u, d))
WEAK, STRONG = lam + a * lam_W, lam + b * lam_W  # one context, steered twice
TWO = {"sizes": And(Nat(d, n), Index(x, n), Index(y, n))}
FOUR = {"sizes": And(Nat(d, n), *(Index(token, n) for token in (y_00, y_10, y_01, y_11)))}
W_PAIRS = [(y_00, y_10, alpha_0), (y_01, y_11, alpha_1)]
Z_PAIRS = [(y_00, y_01, beta_0), (y_10, y_11, beta_1)]
REPRESENTED = FOUR | {
    "W pairs": And(*(Differ(gamma, d, *pair, gamma_W) for pair in W_PAIRS)),
    "W signs": And(alpha_0 > 0, alpha_1 > 0),
    "Z pairs": And(*(Differ(gamma, d, *pair, gamma_Z) for pair in Z_PAIRS)),
}
# The parts of the three results' conclusions.
MEASURED = [Eq(Ln(Odds()), alpha * dot(lam, gamma_W, d)), Iff(Odds() > 1, dot(lam, gamma_W, d) > 0)]
MOVED = [move(gamma_W) > 0, Eq(move(gamma_Z), 0)]
STEERED = [Odds(WEAK, x, y) < Odds(STRONG, x, y) for x, y, _ in W_PAIRS]
STEERED += [Eq(Odds(WEAK, x, y), Odds(STRONG, x, y)) for x, y, _ in Z_PAIRS]


@theorem("softmax-odds", "Odds are the exponential of a difference of logits")
@given(TWO, gap=Eq(gap(lam, x, y), c))
@shows(And(Eq(Odds(), Exp(c)), Eq(Ln(Odds()), c)))
def softmax_odds(p: Proof) -> None:
    """The two probabilities share their denominator."""
    low, high = dot(lam, gamma(x), d), dot(lam, gamma(y), d)
    weights = p.have("the numerators", Eq(Exp(high), Exp(c) * Exp(low)), exp_sum(x=low, y=c))
    scaled = p.have("the probabilities", Eq(Pr(lam, y), Exp(c) * Pr(lam, x)), weights)
    positive = p.have("they are positive", Pr(lam, x) > 0)
    p.have("divide", Eq(Odds(), Exp(c)), scaled, positive)
    p.have("take logarithms", Eq(Ln(Odds()), c), congruent(s, Ln(s), Odds(), Exp(c)))


@theorem("pair-odds", "The odds within a pair of tokens that differ along u")
@given(TWO, pair=Differ(gamma, d, x, y, alpha, u))
@shows({"odds": Eq(Odds(), Exp(alpha * dot(lam, u, d))), "logit": Eq(Ln(Odds()), alpha * dot(lam, u, d))})
def pair_odds(p: Proof) -> None:
    """Their logits differ by α⟨λ, u⟩."""
    p.sum("the logits", r, d, Eq(lam(r) * (gamma(y, r) - gamma(x, r)), alpha * lam(r) * u(r)), p["pair"])
    p.qed(softmax_odds(c=alpha * dot(lam, u, d)))


@theorem("measurement", "A concept's direction is a linear probe")
@given(TWO, pair=Differ(gamma, d, x, y, alpha, gamma_W), sign=alpha > 0)
@shows(And(*MEASURED))
def measurement(p: Proof) -> None:
    """Theorem 2.2 of Park, Choe and Veitch. The tokens x and y are Y(0) and Y(1).

    The softmax's denominator cancels in their odds, and what is left is linear in the context."""
    logit = alpha * dot(lam, gamma_W, d)
    p.have("the pair's odds", And(Eq(Odds(), Exp(logit)), Eq(Ln(Odds()), logit)), pair_odds(u=gamma_W))
    p.have("exp increases", Iff(Exp(logit) > 1, logit > 0))
    p.have("α is positive", Iff(logit > 0, dot(lam, gamma_W, d) > 0))


@theorem("marginal-odds", "The odds of one concept, with the other summed out", given=FOUR)
@given(odds=And(Eq(Odds(lam, y_00, y_10), a), Eq(Odds(lam, y_00, y_01), b), Eq(Odds(lam, y_10, y_11), c)))
@shows(Eq(odds_of_W(), a * (1 + c) / (1 + b)))
def marginal_odds(p: Proof) -> None:
    """Each of the four probabilities is a multiple of the first."""
    first = Pr(lam, y_00)
    p.have("the ratios are positive", And(first > 0, b > 0))
    for name, x, y, ratio in ("W on", y_00, y_10, a), ("Z on", y_00, y_01, b), ("both on", y_10, y_11, c):
        p.have(name, Eq(Pr(lam, y), ratio * Pr(lam, x)), p[Eq(Odds(lam, x, y), ratio)])
    p.have("add them", And(Eq(W_ON, a * (1 + c) * first), Eq(W_OFF, (1 + b) * first)))


@theorem("embedding-direction", "A move that changes only W is positive on W's direction and zero on Z's")
@given(REPRESENTED, Z_signs=And(beta_0 > 0, beta_1 > 0), W_rises=odds_of_W(lam_1) > odds_of_W(lam_0))
@given(Z_stays=And(*(Eq(Odds(lam_1, x, y), Odds(lam_0, x, y)) for x, y, _ in Z_PAIRS)))
@shows(And(*MOVED))
def embedding_direction(p: Proof) -> None:
    """Lemma 2.4 of Park, Choe and Veitch, on one quadruple of tokens. λ₁ − λ₀ is the embedding direction.

    While the odds of Z stay, those of W are a fixed multiple of one pair's."""
    with p.show("the move is zero on Z", Eq(move(gamma_Z), 0)):
        logit = pair_odds(x=y_00, y=y_01, alpha=beta_0, u=gamma_Z)["logit"]
        before, after = Odds(lam_0, y_00, y_01), Odds(lam_1, y_00, y_01)
        p.have("one pair's logit stays", Eq(Ln(before), Ln(after)), congruent(s, Ln(s), before, after))
        p.have("subtract", Eq(beta_0 * move(gamma_Z), 0), logit(lam=lam_0), logit(lam=lam_1))
    p.let({b: Odds(lam_0, y_00, y_01), c: Odds(lam_0, y_10, y_11)})
    factor, low, high = (1 + c) / (1 + b), Odds(lam_0, y_00, y_10), Odds(lam_1, y_00, y_10)
    sign = p.have("the factor is positive", factor > 0)
    for name, w, a in ("before", lam_0, low), ("after", lam_1, high):
        p.have(f"sum Z out, {name}", Eq(odds_of_W(w), a * factor), marginal_odds(lam=w, a=a, b=b, c=c))
    with p.show("the move is positive on W", move(gamma_W) > 0):
        pair = pair_odds(x=y_00, y=y_10, alpha=alpha_0, u=gamma_W)
        gain = p.have("the gain", (high - low) * factor > 0)
        p.have("one pair's odds rise", And(0 < low, low < high), gain, sign, pair(lam=lam_0)["odds"])
        p.have("so does its logit", Ln(low) < Ln(high), log_monotone(x=low, y=high))
        p.have("subtract", alpha_0 * move(gamma_W) > 0, pair(lam=lam_0), pair(lam=lam_1))


@theorem("intervention", "Steering raises the odds of W and leaves those of Z")
@given(REPRESENTED, on_target=dot(lam_W, gamma_W, d) > 0, off_target=Eq(dot(lam_W, gamma_Z, d), 0))
@given(further=a < b)
@shows(And(*STEERED))
def intervention(p: Proof) -> None:
    """Theorem 2.5 of Park, Choe and Veitch. The strengths a < b are any two values of their c.

    Steering adds to each pair's logit a multiple of what λ_W reads on the pair's direction."""
    concepts = ("W rises at Z", Lt, gamma_W, W_PAIRS), ("Z stays at W", Eq, gamma_Z, Z_PAIRS)
    for name, relation, direction, pairs in concepts:
        for value, (x, y, scale) in enumerate(pairs):
            low, high = scale * dot(WEAK, direction, d), scale * dot(STRONG, direction, d)
            odds = pair_odds(x=x, y=y, alpha=scale, u=direction)["odds"]
            with p.show(f"{name} = {value}", relation(Odds(WEAK, x, y), Odds(STRONG, x, y))):
                p.have("the logits", relation(low, high))
                p.have("their exponentials", relation(Exp(low), Exp(high)))
                p.qed(odds(lam=WEAK), odds(lam=STRONG))
