"""Binary features read through thresholds: when thresholds exist, and what they say of the kernel of A."""

from typing import Any

from sympy import Integer, Rational

from ...algebra import (
    Abs,
    All,
    And,
    Binary,
    Classifies,
    Eq,
    Exists,
    ForAll,
    Iff,
    Implies,
    Ind,
    Index,
    Lambda,
    Nat,
    Ne,
    Or,
    Proof,
    Recovers,
    Sum,
    Vector,
    choice,
    example,
    readout,
    theorem,
)
from ...library.conditions import subset
from ...library.selection import largest_terms
from ...library.sums import sum_term
from ..framework.closed_form import EVERY_SUPPORT, SIZES, T, closed_form, sparse_sum
from ..lower.entry_bounds import entry
from ..probes.duality import alpha_below, reduction
from ..probes.reduction import P
from ..symbols import A, B, c, d, eps, i, j, k, l, m, r, t, w, x, z

S, theta = Vector("S"), Vector("theta")
CLASSIFIES = {"sizes": And(SIZES, k >= 1), "thresholds": Classifies(A, B, theta, d, m, k)}
SOME_THRESHOLDS = Exists(theta, Classifies(A, B, theta, d, m, k))
HALVES = Lambda(i, Rational(1, 2))


def reading(z: Any, i: Any = i) -> Any:
    return readout(A, B, d, m, z, i)


def part(T: Any, condition: Any) -> Any:
    """The members j of T that meet the condition."""
    return Lambda(j, T(j) * Ind(condition))


@theorem(
    "subset-part",
    "Part of a small set is a small set",
    given={"size": Nat(m), "set": subset(T), "part": All(j, m, Or(Eq(S(j), 0), Eq(S(j), T(j))))},
    shows=subset(S),
)
def subset_part(p: Proof) -> None:
    p.have("a set", Binary(S, m), p["set"][0], p["part"])
    p.sum("no larger", j, m, Ind(Ne(S(j), 0)) <= Ind(Ne(T(j), 0)), p["part"](j))


def adding(T: Any, sign: int = 1) -> Any:
    """T with feature i put in, or with the sign −1 taken out."""
    return Lambda(j, T(j) + sign * Ind(Eq(j, i)))


@theorem(
    "subset-with",
    "A set with one more feature",
    given={"sizes": And(Nat(m), Index(i, m)), "set": subset(T, k - 1), "new": Eq(T(i), 0)},
    shows=subset(adding(T)),
)
def subset_with(p: Proof) -> None:
    p.have("a set", All(j, m, Or(Eq(adding(T)(j), 0), Eq(adding(T)(j), 1))), p["set"][0](j))
    p.sum("one more", j, m, Ind(Ne(adding(T)(j), 0)) <= Ind(Ne(T(j), 0)) + Ind(Eq(j, i)))


@theorem(
    "subset-without",
    "A set with one feature less",
    given={"sizes": And(Nat(m), Index(i, m)), "set": subset(T), "member": Eq(T(i), 1)},
    shows=subset(adding(T, -1), k - 1),
)
def subset_without(p: Proof) -> None:
    less = adding(T, -1)
    p.have("a set", All(j, m, Or(Eq(less(j), 0), Eq(less(j), 1))), p["set"][0](j))
    p.sum("one less", j, m, Ind(Ne(less(j), 0)) <= Ind(Ne(T(j), 0)) - Ind(Eq(j, i)))


SEPARATES = ForAll(
    (z, w), All(i, m, Implies(And(subset(z), subset(w), Eq(z(i), 1), Eq(w(i), 0)), reading(w) < reading(z)))
)


@theorem(
    "loudest-absence",
    "Among the inputs without feature i, one has the largest reading",
    given={"sizes": And(SIZES, Index(i, m))},
    shows=Exists(
        w,
        And(
            subset(w), Eq(w(i), 0), ForAll(z, Implies(And(subset(z), Eq(z(i), 0)), reading(z) <= reading(w)))
        ),
    ),
)
def loudest_absence(p: Proof) -> None:
    """It holds the k features that interfere most, or all that interfere positively."""
    others = Lambda(j, Ind(Ne(j, i)) * entry(i, j))
    top = p.obtain("the largest terms", [T, t], largest_terms(f=others))
    loudest = part(T, Ne(j, i))
    p.exhibit(loudest)
    allowed = p.use("an input", subset_part(S=loudest), top)
    with p.show(
        "none is louder", ForAll(z, Implies(And(subset(z), Eq(z(i), 0)), reading(z) <= reading(loudest)))
    ) as most:
        same = p.sum(
            "its reading", j, m, Eq(z(j) * entry(i, j), Ind(Ne(z(j), 0)) * others(j)), most.assumptions[0](j)
        )
        p.qed(same, p.use("against the level", sparse_sum(f=others)), top[3])
    p.qed(allowed, most)


@theorem(
    "thresholds-separate",
    "Thresholds exist if each probe reads more with its feature than without",
    given={"sizes": SIZES},
    shows=Iff(SOME_THRESHOLDS, SEPARATES),
)
def thresholds_separate(p: Proof) -> None:
    """The threshold is the largest reading without the feature."""
    with p.show("necessary", Implies(SOME_THRESHOLDS, SEPARATES)) as necessary:
        found = p.obtain("thresholds", [theta], necessary.assumptions[0])
        p.qed(found(z, i), found(w, i))
    with p.show("sufficient", Implies(SEPARATES, SOME_THRESHOLDS)) as sufficient:
        works = ForAll(z, Implies(subset(z), Iff(reading(z) > x, Eq(z(i), 1))))
        rows = All(i, m, Exists(x, works))
        with p.show("each probe has a threshold", rows) as each:
            loudest = p.obtain("the loudest absence", [w], loudest_absence)
            p.exhibit(reading(w))
            binary, _ = p.fix(z)
            p.qed(binary(i), loudest[3](z), sufficient.assumptions[0](z, w, i))
        chosen = p.obtain("all of them", [theta], choice(rows), each)
        p.exhibit(theta)
        p.fix(z, i)
        p.qed(chosen(i, z))
    p.qed(necessary, sufficient)


def interference(T: Any) -> Any:
    return Sum(j, m, T(j) * entry(i, j))


CRITERION = ForAll(
    (S, T),
    All(
        i,
        m,
        Implies(
            And(subset(S), subset(T, k - 1), Eq(S(i), 0), Eq(T(i), 0)),
            interference(S) - interference(T) < entry(i, i),
        ),
    ),
)


@theorem(
    "threshold-criterion",
    "When thresholds exist, in closed form",
    given={"sizes": SIZES},
    shows=Iff(SOME_THRESHOLDS, CRITERION),
)
def threshold_criterion(p: Proof) -> None:
    """In each row of BᵀA, the k largest positive and k − 1 largest negative sizes stay below the diagonal."""
    with p.show("necessary", Implies(SEPARATES, CRITERION)) as necessary:
        p.qed(necessary.assumptions[0](adding(T), S, i), p.use("put feature i in", subset_with))
    with p.show("sufficient", Implies(CRITERION, SEPARATES)) as sufficient:
        p.qed(
            sufficient.assumptions[0](w, adding(z, -1), i), p.use("take feature i out", subset_without(T=z))
        )
    p.qed(necessary, sufficient, p.use("separation", thresholds_separate))


@theorem(
    "thresholds-gain",
    "A threshold lies between 0 and its probe's gain",
    given=CLASSIFIES | {"feature": Index(i, m)},
    shows=And(theta(i) >= 0, theta(i) < entry(i, i)),
)
def thresholds_gain(p: Proof) -> None:
    nothing = Lambda(j, 0)
    off = p.use("no feature", p["thresholds"](nothing, i))
    alone = p.use("", subset_with(T=nothing))
    p.qed(off, p.use("feature i alone", p["thresholds"](adding(nothing), i), alone))


@theorem(
    "thresholds-interference",
    "Equations (69) and (70), repaired: k − 1 other features interfere by less than the gain",
    given=CLASSIFIES | {"support": subset(T), "feature": And(Index(i, m), Eq(T(i), 1))},
    shows=Sum(j, m, T(j) * Abs(entry(i, j))) - entry(i, i) < entry(i, i),
)
def thresholds_interference(p: Proof) -> None:
    """Those that interfere positively must not fire the probe, and the rest must not silence it."""
    loud = part(T, And(Ne(j, i), entry(i, j) > 0))
    quiet = Lambda(j, T(j) - loud(j))
    absent = p.use("(70)", p["thresholds"](loud, i), p.use("", subset_part(S=loud)))
    present = p.use("the negative part", p["thresholds"](quiet, i), p.use("", subset_part(S=quiet)))
    sizes = Eq(T(j) * Abs(entry(i, j)), (loud(j) - quiet(j) + 2 * Ind(Eq(j, i))) * entry(i, j))
    p.qed(absent, present, p.sum("add the sizes", j, m, sizes, p.use("the gain", thresholds_gain)))


@theorem(
    "faint-probe",
    "A probe that classifies, scaled down far enough, errs by less than 1 on each support",
    given=CLASSIFIES
    | {
        "support": subset(T),
        "feature": Index(i, m),
        "scale": And(c > 0, c * Sum(j, m, Abs(entry(i, j))) < 1),
    },
    shows=Sum(j, m, T(j) * Abs(c * entry(i, j) - Ind(Eq(i, j)))) < 1,
)
def faint_probe(p: Proof) -> None:
    """With its feature off, the probe is too faint to err by 1. With it on, the gain beats the noise."""
    gain = p.use("the gain", thresholds_gain)
    term = p.use("", sum_term(f=Lambda(j, Abs(entry(i, j))), n=m, t=i))
    short = p.have("it falls short of 1", And(c * entry(i, i) > 0, c * entry(i, i) < 1), gain, term)
    size = c * Abs(entry(i, j)) + Ind(Eq(j, i)) * (1 - 2 * c * entry(i, i))
    each = p.have("each deviation", All(j, m, Eq(Abs(c * entry(i, j) - Ind(Eq(i, j))), size)), short)
    total = p.sum("the error", j, m, Eq(T(j) * Abs(c * entry(i, j) - Ind(Eq(i, j))), T(j) * size), each(j))
    off = p.sum("feature off", j, m, T(j) * Abs(entry(i, j)) <= Abs(entry(i, j)), p["support"][0](j))
    p.qed(total, off, thresholds_interference, p["support"][0](i))


@theorem(
    "thresholds-recover",
    "If some probes classify, others recover with an error below 1",
    given=CLASSIFIES,
    shows=Exists(P, Recovers(A, P, d, m, k, 1)),
)
def thresholds_recover(p: Proof) -> None:
    scale = Lambda(i, 1 / (1 + Sum(l, m, Abs(entry(i, l)))))
    faint = Lambda((i, r), scale(i) * B(i, r))
    with p.show("every support", EVERY_SUPPORT.xreplace({B: faint, eps: Integer(1)})) as supports:
        p.use("a faint probe", faint_probe(c=scale(i)), p.sum("", l, m, Abs(entry(i, l)) >= 0))
    p.qed(supports, p.use("closed form", closed_form(B=faint, eps=1)), witness=[faint])


@theorem("thresholds-force", "Thresholds force α(A) < 1/k", given=CLASSIFIES, shows=alpha_below(1 / k))
def thresholds_force(p: Proof) -> None:
    p.obtain("probes with an error below 1", [P], thresholds_recover)
    p.qed(
        p.have("", Exists(B, Recovers(A, B, d, m, k, 1)), witness=[P]),
        p.use("the reduction", reduction(eps=1)),
    )


@theorem(
    "recovery-classifies",
    "An error below 1/2 classifies, with every threshold at 1/2",
    given={"sizes": SIZES, "tolerance": eps <= Rational(1, 2), "recovers": Recovers(A, B, d, m, k, eps)},
    shows=Classifies(A, B, HALVES, d, m, k),
)
def recovery_classifies(p: Proof) -> None:
    binary, *_ = p.fix(z, i)
    p.qed(p.use("the error", p["recovers"](z, i), binary), binary(i))


@theorem(
    "thresholds-converse",
    "α(A) < 1/(2k) gives thresholds",
    given={"sizes": And(SIZES, k >= 1), "kernel": alpha_below(1 / k / 2)},
    shows=Exists(B, Classifies(A, B, HALVES, d, m, k)),
)
def thresholds_converse(p: Proof) -> None:
    half = Rational(1, 2)
    exists = p.have("the reduction", Exists(B, Recovers(A, B, d, m, k, half)), reduction(eps=half))
    p.obtain("probes with an error below 1/2", [B], exists)
    p.qed(p.use("they classify", recovery_classifies(eps=half)), witness=[B])


@example(of=threshold_criterion, at={d: 20, m: 20, k: 3})
def threshold_criterion_example(p: Proof) -> None:
    p.qed()
