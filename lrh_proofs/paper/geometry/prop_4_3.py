"""Proposition 4.3: short vectors that recover are aligned with their probes and apart from each other."""

from typing import Any

from sympy import sqrt

from ...algebra import Abs, All, And, Implies, Nat, Ne, Proof, Recovers, cos, dot, norm, theorem
from ...library.vectors import cauchy_schwarz_lengths
from ..framework.closed_form import recovery_entries
from ..symbols import A, B, a, b, c, d, eps, gamma, i, j, k, m, u, v, w, x, y
from .angles import angles, cosine, nonzero
from .formulas import IMPROVED, OTHER, OWN, PRINTED, WIDEST

CONSTANTS = And(eps > 0, eps < 1, gamma >= 1)
HYPOTHESES = {
    "sizes": And(Nat(d, m, k), k >= 1),
    "constants": CONSTANTS,
    "short": All(i, m, And(norm(A(i), d) <= gamma, norm(B(i), d) <= gamma)),
    "recovers": Recovers(A, B, d, m, k, eps),
}


def apart(relation: Any) -> Any:
    """A relation on the cosine of any two representation vectors, and of any two probes."""
    return And(*(All((i, j), m, Implies(Ne(i, j), relation(cos(M(i), M(j), d)))) for M in (A, B)))


@theorem(
    "aligned",
    "Equation (61): a large inner product of short vectors means a small angle",
    given={
        "size": Nat(d),
        "constants": CONSTANTS,
        "short": And(norm(u, d) <= gamma, norm(w, d) <= gamma),
        "reads": dot(u, w, d) > 1 - eps,
    },
    shows=And(nonzero(u, w), norm(u, d) * gamma > 1 - eps, norm(w, d) * gamma > 1 - eps, cos(u, w, d) > OWN),
)
def aligned(p: Proof) -> None:
    product = norm(u, d) * norm(w, d)
    large = p.have("Cauchy–Schwarz", product > 1 - eps, cauchy_schwarz_lengths(v=w))
    lengths = p.have(
        "lengths", And(nonzero(u, w), norm(u, d) * gamma > 1 - eps, norm(w, d) * gamma > 1 - eps), large
    )
    small = p.have("short", product <= gamma**2, lengths[0], lengths[1])
    p.qed(
        lengths,
        p.have("(61)", cos(u, w, d) > OWN, p.use("", cosine(v=w)[0], lengths), lengths[0], lengths[1], small),
    )


@theorem(
    "cosine-ratio",
    "Two cosines compared, in numbers",
    given={
        "constants": And(eps > 0, eps < 1),
        "lengths": And(a > 0, a <= b),
        "reads": And(x * a > 1 - eps, Abs(y * b) < eps),
    },
    shows=Abs(y) * (1 - eps) < x * eps,
)
def cosine_ratio(p: Proof) -> None:
    p.have("over the shorter length", Abs(y) * a < eps)


@theorem(
    "quotient-bound",
    "A cosine bounded by way of the lengths, in numbers",
    given={"signs": And(a > 0, b > 0, c > 0), "long": a * b > c, "small": Abs(x * a) < eps},
    shows=Abs(x) < eps * b / c,
)
def quotient_bound(p: Proof) -> None:
    p.have("multiplied out", Abs(x) * c < eps * b)


@theorem(
    "root-monotone",
    "The square root increases",
    given={"order": And(x >= 0, x <= y)},
    shows=sqrt(x) <= sqrt(y),
)
def root_monotone(p: Proof) -> None:
    p.qed()


@theorem(
    "probe-angles",
    "The angles of a probe w with its own vector u and with a longer vector v",
    given={
        "size": Nat(d),
        "constants": CONSTANTS,
        "short": And(norm(u, d) <= norm(v, d), norm(v, d) <= gamma, norm(w, d) <= gamma),
        "reads": And(dot(u, w, d) > 1 - eps, Abs(dot(v, w, d)) < eps),
    },
    shows=And(
        nonzero(u, v, w),
        cos(u, w, d) > OWN,
        cos(u, w, d) <= 1,
        Abs(cos(v, w, d)) * (1 - eps) < cos(u, w, d) * eps,
    ),
)
def probe_angles(p: Proof) -> None:
    """This replaces (62). Comparing the two cosines with each other loses nothing to γ."""
    own = p.use("(61)", aligned)
    lengths = p.have("lengths", nonzero(u, v, w), own[0], own[1])
    first, second = p.use("", cosine(v=w), lengths), p.use("", cosine(u=v, v=w), lengths)
    values = {
        "x": cos(u, w, d),
        "y": cos(v, w, d),
        "a": norm(u, d) * norm(w, d),
        "b": norm(v, d) * norm(w, d),
    }
    order = p.have("u is shorter", And(values["a"] > 0, values["a"] <= values["b"]), lengths)
    p.qed(own, lengths, first, p.use("the ratio", cosine_ratio(**values), order, first[0], second[0]))


@theorem(
    "improved-bound",
    "From (67) to (68), in numbers",
    given={
        "constants": CONSTANTS,
        "cosines": And(x > OWN, x <= 1, Abs(y) * (1 - eps) < x * eps),
        "(67)": Abs(c) <= Abs(x) * Abs(y) + WIDEST - x * y,
        "second": Abs(y) <= 1,
    },
    shows=Abs(c) < IMPROVED,
)
def improved_bound(p: Proof) -> None:
    positive = p.have("sign", OWN > 0)
    along = p.have(
        "along the probe", Abs(x) * Abs(y) < OTHER / OWN, p.have("", Abs(x) * Abs(y) <= Abs(y), positive)
    )
    signs = p.have("", 1 - x**2 >= 0, positive), p.have("", 1 - y**2 >= 0)
    room = p.have(
        "room across it", And((1 - x**2) * (1 - y**2) >= 0, (1 - x**2) * (1 - y**2) <= 1 - x**2), *signs
    )
    more = p.have("", 1 - x**2 <= 1 - OWN**2, positive)
    p.qed(
        along, p.use("across the probe", root_monotone(x=(1 - x**2) * (1 - y**2), y=1 - OWN**2), room, more)
    )


def both_orders(p: Proof, lemma: Any, goal: Any) -> None:
    """Apply a lemma on (u, v, w) to each pair: u is the shorter, and w its partner in the other matrix."""
    entries = p.use("(21)", recovery_entries, p["recovers"])
    for name, (M, N), part in zip(["(ii)", "(iii)"], [(A, B), (B, A)], goal.args, strict=True):
        with p.show(name, part):
            facts = [p["short"](i), p["short"](j), *(entries(s, t) for s in (i, j) for t in (i, j))]
            known = [p.use("", fact) for fact in facts]
            for s, t in (i, j), (j, i):
                with p.show("", Implies(norm(M(s), d) <= norm(M(t), d), part.args[2].args[2].args[1])):
                    p.use("", lemma(u=M(s), v=M(t), w=N(s)), *known)


ONE_PROBE = probe_angles.given


@theorem(
    "separated", "Two vectors that one probe tells apart", given=ONE_PROBE, shows=Abs(cos(u, v, d)) < IMPROVED
)
def separated(p: Proof) -> None:
    probe = p.use("the probe's angles", probe_angles)
    third = p.use("(67)", angles[1], probe)
    second = p.use("", cosine(u=v, v=w)[1], probe)
    p.use("(68)", improved_bound(x=cos(u, w, d), y=cos(v, w, d), c=cos(u, v, d)), probe, third, second)


@theorem(
    "prop-4.3-improved",
    "Proposition 4.3 without the factor γ²",
    given=HYPOTHESES,
    shows=apart(lambda cosine: Abs(cosine) < IMPROVED),
)
def prop_4_3_improved(p: Proof) -> None:
    """Look at each pair from the partner of its shorter vector."""
    both_orders(p, separated, prop_4_3_improved.shows)


ALIGNED = All(i, m, cos(A(i), B(i), d) >= OWN)
VECTORS_APART, PROBES_APART = apart(lambda cosine: cosine <= PRINTED).args


@theorem(
    "prop-4.3",
    "Proposition 4.3: bounded lengths rule out strange angles",
    given=HYPOTHESES,
    shows=And(ALIGNED, VECTORS_APART, PROBES_APART),
)
def prop_4_3(p: Proof) -> None:
    """The printed bounds hold for ε < 1, although (62) does not: they follow from a stronger one."""
    entries = p.use("(21)", recovery_entries, p["recovers"])
    with p.show("(i)", ALIGNED) as first:
        p.use("(61)", aligned(u=A(i), w=B(i)), entries(i, i), p["short"](i))
    stronger = p.use("a stronger bound", prop_4_3_improved, p["short"], p["recovers"])
    weaker = p.have("(68)", IMPROVED <= PRINTED)
    second = p.have("(ii)", VECTORS_APART, stronger[0](i, j), weaker)
    third = p.have("(iii)", PROBES_APART, stronger[1](i, j), weaker)
    p.qed(first, second, third)


@theorem(
    "cross-cosine",
    "Equation (62), repaired",
    given=HYPOTHESES,
    shows=All((i, j), m, Implies(Ne(i, j), Abs(cos(B(i), A(j), d)) < eps * gamma**2 / (1 - eps) ** 2)),
)
def cross_cosine(p: Proof) -> None:
    """Both lengths exceed (1 − ε)/γ, so 1 − ε enters twice."""
    p.fix(i, j)
    entries = p.use("(21)", recovery_entries, p["recovers"])
    probe, vector = (p.use("", aligned(u=A(s), w=B(s)), entries(s, s), p["short"](s)) for s in (i, j))
    lengths, angle = norm(B(i), d) * norm(A(j), d), cos(B(i), A(j), d)
    long = p.have(
        "lengths",
        And(lengths > 0, lengths * gamma**2 > (1 - eps) ** 2),
        probe[1],
        probe[3],
        vector[0],
        vector[2],
    )
    product = p.use("", cosine(u=B(i), v=A(j))[0], probe, vector)
    small = p.have("inner product", Abs(angle * lengths) < eps, product, entries(i, j))
    p.use("(62)", quotient_bound(x=angle, a=lengths, b=gamma**2, c=(1 - eps) ** 2), long, small)
