"""What a softmax makes of directions: measurement, the embedding direction, and intervention."""

from typing import Any

from ...algebra import And, Eq, Exp, Iff, Index, Ln, Nat, Proof, congruent, dot, theorem
from ...library.analysis import exp_monotone, exp_positive, exp_sum, log_exp
from ..symbols import a, alpha, b, c, d, n, r, s, t, u, x, y
from .notation import (
    Differ,
    alpha_0,
    alpha_1,
    beta_0,
    beta_1,
    gamma,
    gamma_W,
    gamma_Z,
    lam,
    lam_0,
    lam_1,
    lam_W,
    odds,
    softmax,
    y_00,
    y_01,
    y_10,
    y_11,
)  # fmt: skip


def tokens(*ys: Any) -> Any:
    return And(Nat(d, n), *(Index(token, n) for token in ys))


def gap(context: Any, x: Any, y: Any) -> Any:
    """The logit of y less the logit of x."""
    return dot(context, gamma(y), d) - dot(context, gamma(x), d)


def P(context: Any, y: Any) -> Any:
    return softmax(gamma, context, d, n, y)


def Odds(context: Any, x: Any, y: Any) -> Any:
    return odds(gamma, context, d, n, x, y)


@theorem(
    "softmax-positive",
    "Every token has a positive probability",
    given={"sizes": tokens(y)},
    shows=P(lam, y) > 0,
)
def softmax_positive(p: Proof) -> None:
    logit = dot(lam, gamma(t), d)
    total = p.sum("the denominator", t, n, Exp(logit) > 0, exp_positive(x=logit))
    p.qed(total, exp_positive(x=dot(lam, gamma(y), d)))


@theorem(
    "softmax-odds",
    "Odds are the exponential of a difference of logits",
    given={"sizes": tokens(x, y), "gap": Eq(gap(lam, x, y), c)},
    shows=And(Eq(Odds(lam, x, y), Exp(c)), Eq(Ln(Odds(lam, x, y)), c)),
)
def softmax_odds(p: Proof) -> None:
    base = dot(lam, gamma(x), d)
    split = exp_sum(x=base, y=c), congruent(s, Exp(s), base + c, dot(lam, gamma(y), d))
    scaled = p.have("the denominator is shared", Eq(P(lam, y), Exp(c) * P(lam, x)), *split)
    ratio = p.have("divide", Eq(Odds(lam, x, y), Exp(c)), scaled, softmax_positive(y=x))
    p.qed(ratio, congruent(s, Ln(s), Odds(lam, x, y), Exp(c)), log_exp(x=c))


@theorem(
    "pair-odds",
    "The odds within a pair of tokens that differ along u",
    given={"sizes": tokens(x, y), "pair": Differ(gamma, d, x, y, alpha, u)},
    shows=And(
        Eq(Odds(lam, x, y), Exp(alpha * dot(lam, u, d))), Eq(Ln(Odds(lam, x, y)), alpha * dot(lam, u, d))
    ),
)
def pair_odds(p: Proof) -> None:
    each = Eq(lam(r) * (gamma(y, r) - gamma(x, r)), alpha * lam(r) * u(r))
    logits = p.sum("the difference of the logits", r, d, each, p["pair"])
    p.use("softmax", softmax_odds(c=alpha * dot(lam, u, d)), logits)


@theorem(
    "measurement",
    "A concept's direction is a linear probe",
    given={"sizes": tokens(x, y), "pair": Differ(gamma, d, x, y, alpha, gamma_W), "sign": alpha > 0},
    shows=And(
        Eq(Ln(Odds(lam, x, y)), alpha * dot(lam, gamma_W, d)),
        Iff(Odds(lam, x, y) > 1, dot(lam, gamma_W, d) > 0),
    ),
)
def measurement(p: Proof) -> None:
    """Theorem 2.2 of Park, Choe and Veitch. The tokens x and y are Y(0) and Y(1)."""
    logit = alpha * dot(lam, gamma_W, d)
    pair = p.use("the pair's odds", pair_odds(u=gamma_W))
    order = exp_monotone(x=0, y=logit), exp_monotone(x=logit, y=0), exp_positive[1]
    p.qed(pair, p.have("exp increases", Iff(Exp(logit) > 1, logit > 0), *order))


def odds_of_W(context: Any) -> Any:
    """P(W = 1) / P(W = 0) among the four tokens."""
    return (P(context, y_10) + P(context, y_11)) / (P(context, y_00) + P(context, y_01))


QUADRUPLE = tokens(y_00, y_10, y_01, y_11)
W_PAIRS = [(y_00, y_10, alpha_0), (y_01, y_11, alpha_1)]
Z_PAIRS = [(y_00, y_01, beta_0), (y_10, y_11, beta_1)]
REPRESENTED = {
    "W pairs": And(*(Differ(gamma, d, *pair, gamma_W) for pair in W_PAIRS)),
    "W signs": And(alpha_0 > 0, alpha_1 > 0),
    "Z pairs": And(*(Differ(gamma, d, *pair, gamma_Z) for pair in Z_PAIRS)),
}


@theorem(
    "ratio-of-sums",
    "A ratio of two sums, from three ratios of their terms",
    given={"signs": And(s > 0, t > 0, x > 0, y > 0), "ratios": And(Eq(x / s, a), Eq(t / s, b), Eq(y / x, c))},
    shows=And(Eq((x + y) / (s + t) * (1 + b), a * (1 + c)), b > 0, c > 0),
)
def ratio_of_sums(p: Proof) -> None:
    p.qed()


@theorem(
    "marginal-odds",
    "The odds of one concept, with the other summed out",
    given={
        "sizes": QUADRUPLE,
        "odds": And(Eq(Odds(lam, y_00, y_10), a), Eq(Odds(lam, y_00, y_01), b), Eq(Odds(lam, y_10, y_11), c)),
    },
    shows=And(Eq(odds_of_W(lam) * (1 + b), a * (1 + c)), b > 0, c > 0),
)
def marginal_odds(p: Proof) -> None:
    sums = ratio_of_sums(s=P(lam, y_00), t=P(lam, y_01), x=P(lam, y_10), y=P(lam, y_11))
    p.use("add up", sums, *(softmax_positive(y=token) for token in (y_00, y_10, y_01, y_11)))


@theorem(
    "common-factor",
    "A shared positive factor keeps an order",
    given={"given": And(b > 0, c > 0, Eq(x * (1 + b), s * (1 + c)), Eq(y * (1 + b), t * (1 + c)), x < y)},
    shows=s < t,
)
def common_factor(p: Proof) -> None:
    p.qed(p.have("scale", x * (1 + b) < y * (1 + b)))


@theorem(
    "embedding-direction",
    "A move that changes only W is positive on W's direction and zero on Z's",
    given={
        "sizes": QUADRUPLE,
        **REPRESENTED,
        "Z signs": And(beta_0 > 0, beta_1 > 0),
        "W rises": odds_of_W(lam_1) > odds_of_W(lam_0),
        "Z stays": And(*(Eq(Odds(lam_1, x, y), Odds(lam_0, x, y)) for x, y, _ in Z_PAIRS)),
    },
    shows=And(dot(lam_1 - lam_0, gamma_W, d) > 0, Eq(dot(lam_1 - lam_0, gamma_Z, d), 0)),
)
def embedding_direction(p: Proof) -> None:
    """Lemma 2.4 of Park, Choe and Veitch, on one quadruple of tokens. λ₁ − λ₀ is the embedding direction."""
    before, after = Odds(lam_0, y_00, y_01), Odds(lam_1, y_00, y_01)
    z_logits = [pair_odds(lam=at, x=y_00, y=y_01, alpha=beta_0, u=gamma_Z)[1] for at in (lam_0, lam_1)]
    unseen = p.have("Z", Eq(dot(lam_1 - lam_0, gamma_Z, d), 0), *z_logits, congruent(s, Ln(s), before, after))

    low, high = Odds(lam_0, y_00, y_10), Odds(lam_1, y_00, y_10)
    shared = {"b": before, "c": Odds(lam_0, y_10, y_11)}
    first = p.use("sum Z out, before", marginal_odds(lam=lam_0, a=low, **shared))
    second = p.use("sum Z out, after", marginal_odds(lam=lam_1, a=high, **shared))
    cancel = common_factor(x=odds_of_W(lam_0), y=odds_of_W(lam_1), s=low, t=high, **shared)
    rises = p.use("so one pair's odds rise too", cancel, first, second)
    w_odds = [pair_odds(lam=at, x=y_00, y=y_10, alpha=alpha_0, u=gamma_W)[0] for at in (lam_0, lam_1)]
    order = exp_monotone(x=alpha_0 * dot(lam_1, gamma_W, d), y=alpha_0 * dot(lam_0, gamma_W, d))
    p.qed(unseen, p.have("W", dot(lam_1 - lam_0, gamma_W, d) > 0, rises, *w_odds, order))


def steered(strength: Any) -> Any:
    return lam + strength * lam_W


@theorem(
    "intervention",
    "Steering raises the odds of W and leaves those of Z",
    given={
        "sizes": QUADRUPLE,
        **REPRESENTED,
        "on target": dot(lam_W, gamma_W, d) > 0,
        "off target": Eq(dot(lam_W, gamma_Z, d), 0),
        "further": a < b,
    },
    shows=And(
        *(Odds(steered(a), x, y) < Odds(steered(b), x, y) for x, y, _ in W_PAIRS),
        *(Eq(Odds(steered(a), x, y), Odds(steered(b), x, y)) for x, y, _ in Z_PAIRS),
    ),
)
def intervention(p: Proof) -> None:
    """Theorem 2.5 of Park, Choe and Veitch. The strengths a < b are any two values of their c."""
    for z, (one, other, scale) in enumerate(W_PAIRS):
        low, high = (scale * dot(steered(c), gamma_W, d) for c in (a, b))
        logits = p.have(f"the logit of W at Z = {z}", low < high)
        pair = (pair_odds(lam=steered(c), x=one, y=other, alpha=scale, u=gamma_W)[0] for c in (a, b))
        rises = Odds(steered(a), one, other) < Odds(steered(b), one, other)
        p.have(f"W rises at Z = {z}", rises, logits, *pair, exp_monotone(x=low, y=high))
    for w, (one, other, scale) in enumerate(Z_PAIRS):
        low, high = (scale * dot(steered(c), gamma_Z, d) for c in (a, b))
        pair = (pair_odds(lam=steered(c), x=one, y=other, alpha=scale, u=gamma_Z)[0] for c in (a, b))
        stays = Eq(Odds(steered(a), one, other), Odds(steered(b), one, other))
        p.have(f"Z stays at W = {w}", stays, *pair, congruent(s, Exp(s), low, high))
