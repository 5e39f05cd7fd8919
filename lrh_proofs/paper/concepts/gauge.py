"""The change of basis that no output of either paper can see, and the angles that it can change."""

from typing import Any

from ...algebra import (
    All,
    And,
    Eq,
    Exp,
    Iff,
    Implies,
    Index,
    Lambda,
    Nat,
    Proof,
    Recovers,
    Sum,
    Vector,
    congruent,
    dot,
    readout,
    theorem,
)  # fmt: skip
from ...library.analysis import exp_positive, exp_sum
from ..symbols import A, B, c, d, eps, f, g, i, j, k, l, m, n, r, s, t, u, v, y, z
from .notation import S, T, delta, gamma, image, lam, softmax, times

beta = Vector("beta")


def dual(size: Any) -> Any:
    """SᵀT = I, that is, S = T⁻ᵀ."""
    return All((r, l), size, Eq(dot(S(r), T(l), size), delta(r, l)))


def moved(size: Any) -> tuple[Any, Any]:
    """TA and SB."""
    return Lambda((j, r), image(T, A(j), size, r)), Lambda((j, r), image(S, B(j), size, r))


TA, SB = moved(d)


@theorem(
    "dual-pairing",
    "T⁻ᵀu and Tv have the same inner product as u and v",
    given={"size": Nat(d), "inverse": dual(d)},
    shows=Eq(dot(times(S, u), times(T, v), d), dot(u, v, d)),
)
def dual_pairing(p: Proof) -> None:
    with p.show("each row", All(t, d, Eq(u(t) * dot(S(t), times(T, v), d), u(t) * v(t)))) as rows:
        p.sum("SᵀT = I", l, d, Eq(dot(S(t), T(l), d) * v(l), delta(t, l) * v(l)), p["inverse"](t, l))
    p.summed("add the rows", rows)


@theorem(
    "softmax-shift",
    "Adding a constant to every logit changes no probability",
    given={"sizes": And(Nat(n), Index(y, n)), "shifted": All(t, n, Eq(g(t), f(t) + c))},
    shows=Eq(Exp(g(y)) / Sum(t, n, Exp(g(t))), Exp(f(y)) / Sum(t, n, Exp(f(t)))),
)
def softmax_shift(p: Proof) -> None:
    split = p["shifted"](t), exp_sum(x=f(t), y=c), congruent(s, Exp(s), g(t), f(t) + c)
    each = p.have("each weight is scaled", All(t, n, Eq(Exp(g(t)), Exp(c) * Exp(f(t)))), *split)
    total = p.summed("so is their sum", each)
    positive = p.sum("which is positive", t, n, Exp(f(t)) > 0, exp_positive(x=f(t)))
    p.qed(each(y), total, positive, exp_positive(x=c)[0])


SHIFTED = Lambda((t, r), image(T, gamma(t), d, r) + beta(r))
READOUTS = All(i, m, Eq(readout(TA, SB, d, m, z, i), readout(A, B, d, m, z, i)))


@theorem(
    "gauge-readout",
    "A → TA, B → T⁻ᵀB changes no probe's reading",
    given={"size": Nat(d), "inverse": dual(d)},
    shows=Eq(readout(TA, SB, d, m, z, i), readout(A, B, d, m, z, i)),
)
def gauge_readout(p: Proof) -> None:
    p.use("pair bᵢ with Az", dual_pairing(u=B(i), v=Lambda(r, Sum(j, m, z(j) * A(j, r)))))


@theorem(
    "gauge",
    "A change of basis that no output of either paper can see",
    given={"sizes": Nat(d, m, n), "inverse": dual(d)},
    shows=And(
        READOUTS,
        Iff(Recovers(TA, SB, d, m, k, eps), Recovers(A, B, d, m, k, eps)),
        All(y, n, Eq(softmax(SHIFTED, times(S, lam), d, n, y), softmax(gamma, lam, d, n, y))),
    ),
)
def gauge(p: Proof) -> None:
    """S is T⁻ᵀ. Features and tokens move by T, probes and contexts by S, and β shifts every token."""
    readings = p.have("the readings are the same", READOUTS, gauge_readout)
    old, new = Recovers(A, B, d, m, k, eps), Recovers(TA, SB, d, m, k, eps)
    with p.show("recovery is kept", Implies(old, new), fix=[u, i]) as kept:
        p.qed(kept.assumptions[0](u, i), gauge_readout(z=u))
    with p.show("and is not gained", Implies(new, old), fix=[u, i]) as gained:
        p.qed(gained.assumptions[0](u, i), gauge_readout(z=u))

    context, offset = times(S, lam), dot(times(S, lam), beta, d)
    before, after = Lambda(t, dot(lam, gamma(t), d)), Lambda(t, dot(context, SHIFTED(t), d))
    shift = All(t, n, Eq(after(t), before(t) + offset))
    logits = p.have("all logits move together", shift, dual_pairing(u=lam, v=gamma(t)))
    same = All(y, n, Eq(softmax(SHIFTED, context, d, n, y), softmax(gamma, lam, d, n, y)))
    tokens = p.have("so no probability does", same, logits, softmax_shift(f=before, g=after, c=offset))
    p.qed(readings, kept, gained, tokens)
