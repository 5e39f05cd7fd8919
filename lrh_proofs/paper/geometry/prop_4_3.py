"""Proposition 4.3: short vectors that recover are aligned with their probes and apart from each other."""

from collections.abc import Callable

from sympy import sqrt

from ...algebra.prelude import *
from ...library.vectors import cauchy_schwarz_lengths, cosine, nonzero
from ..framework.closed_form import recovery_entries
from .angles import angles
from .formulas import IMPROVED, OWN, PRINTED

CONSTANTS = And(eps > 0, eps < 1, gamma >= 1)
HYPOTHESES = {
    "sizes": And(Nat(d, m, k), k >= 1),
    "constants": CONSTANTS,
    "short": All(i, m, And(norm(A(i), d) <= gamma, norm(B(i), d) <= gamma)),
    "recovers": Recovers(A, B, d, m, k, eps),
}
ONE_PROBE = {
    "size": Nat(d),
    "constants": CONSTANTS,
    "short": And(norm(u, d) <= norm(v, d), norm(v, d) <= gamma, norm(w, d) <= gamma),
    "reads": And(dot(u, w, d) > 1 - eps, Abs(dot(v, w, d)) < eps),
}


def apart(relation: Callable[[Expression], Expression]) -> dict[str, Expression]:
    """A relation on the cosine of any two representation vectors, and of any two probes."""
    matrices = {"vectors": A, "probes": B}
    return {
        name: All((i, j), m, Implies(Ne(i, j), relation(cos(M(i), M(j), d)))) for name, M in matrices.items()
    }


@theorem("aligned", "A large inner product of short vectors means a small angle")
@given(size=Nat(d), constants=CONSTANTS, short=And(norm(u, d) <= gamma, norm(w, d) <= gamma))
@given(reads=dot(u, w, d) > 1 - eps)
@shows(And(nonzero(u, w), norm(u, d) * gamma > 1 - eps, norm(w, d) * gamma > 1 - eps, cos(u, w, d) > OWN))
def aligned(p: Proof) -> None:
    """The lengths multiply to more than 1 − ε, by Cauchy–Schwarz, and to at most γ²."""
    product = norm(u, d) * norm(w, d)
    large = p.have("Cauchy–Schwarz", product > 1 - eps, cauchy_schwarz_lengths)
    p.have("neither is too short", And(nonzero(u, w), *(norm(e, d) * gamma > 1 - eps for e in (u, w))), large)
    p.calc(">", (1 - eps) / product, start=cos(u, w, d))
    p.calc("≥", OWN, eq=61)


@theorem("probe-angles", "The angles of a probe w with its own vector u and with a longer vector v")
@given(ONE_PROBE)
@shows(
    {
        "lengths": nonzero(u, v, w),
        "own": cos(u, w, d) > OWN,
        "at most 1": cos(u, w, d) <= 1,
        "ratio": Abs(cos(v, w, d)) * (1 - eps) < cos(u, w, d) * eps,
    }
)
def probe_angles(p: Proof) -> None:
    """This replaces (62). Comparing the two cosines with each other loses nothing to γ."""
    own, other, product = cos(u, w, d), Abs(cos(v, w, d)), norm(u, d) * norm(w, d)
    p.have("w is near u", And(nonzero(u, v, w), own > OWN), aligned)
    first = p.have("what w reads of u", And(own * product > 1 - eps, own <= 1), cosine)
    with p.show("what w reads of v", other * product < eps) as second:
        p.calc("≤", other * norm(v, d) * norm(w, d), why="u is the shorter")
        p.calc("=", Abs(dot(v, w, d)), cosine)
        p.calc("<", eps)
    p.have("their ratio", other * (1 - eps) < own * eps, first, second)


@theorem("separated", "Two vectors that one probe tells apart")
@given(ONE_PROBE)
@shows(Abs(cos(u, v, d)) < IMPROVED)
def separated(p: Proof) -> None:
    """Seen from w, the vector u is nearly along it and v nearly across it."""
    p.let(x, cos(u, w, d))
    p.let(y, cos(v, w, d))
    seen = p.have(
        "the angles with w",
        And(nonzero(u, v, w), OWN < x, x <= 1, Abs(y) * (1 - eps) < x * eps),
        probe_angles,
    )
    p.have("both are cosines", And(x**2 <= 1, y**2 <= 1), cosine)
    along = p.have("along w", Abs(x) * Abs(y) < eps / (1 - eps), seen)
    with p.show("across w", sqrt((1 - x**2) * (1 - y**2)) <= sqrt(1 - OWN**2)) as across:
        p.calc("≤", sqrt(1 - x**2))
        p.calc("≤", sqrt(1 - OWN**2))
    p.calc("≤", Abs(x) * Abs(y) + sqrt((1 - x**2) * (1 - y**2)), angles["size"])
    p.calc("<", IMPROVED, along, across)


def from_the_shorter(p: Proof, lemma: Fact, parts: dict[str, Expression]) -> None:
    """Apply a lemma on (u, v, w) to each pair: u is the shorter, and w its partner in the other matrix."""
    entries = p.use("one active feature", recovery_entries)
    for (name, part), (M, N) in zip(parts.items(), [(A, B), (B, A)], strict=True):
        with p.show(f"two {name}", part):
            with p.case(norm(M(i), d) <= norm(M(j), d)):
                p.qed(lemma(u=M(i), v=M(j), w=N(i)), entries)
            with p.otherwise():
                p.qed(lemma(u=M(j), v=M(i), w=N(j)), entries)


IMPROVED_PARTS = apart(lambda cosine: Abs(cosine) < IMPROVED)


@theorem("prop-4.3-improved", "Proposition 4.3 without the factor γ²", given=HYPOTHESES, shows=IMPROVED_PARTS)
def prop_4_3_improved(p: Proof) -> None:
    """Look at each pair from the partner of its shorter vector."""
    from_the_shorter(p, separated, IMPROVED_PARTS)


PARTS = {"aligned": All(i, m, cos(A(i), B(i), d) >= OWN), **apart(lambda cosine: cosine <= PRINTED)}


@theorem("prop-4.3", "Proposition 4.3: bounded lengths rule out strange angles")
@given(HYPOTHESES)
@shows(PARTS)
def prop_4_3(p: Proof) -> None:
    """The printed bounds hold for ε < 1, although (62) does not: they follow from a stronger one."""
    own = p.have(
        "each probe reads its own feature", All(i, m, dot(A(i), B(i), d) > 1 - eps), recovery_entries
    )
    p.have("part (i)", PARTS["aligned"], aligned, own)
    weaker = p.have("the printed bound is the weaker", IMPROVED <= PRINTED, eq=68)
    p.have("part (ii)", PARTS["vectors"], prop_4_3_improved, weaker)
    p.have("part (iii)", PARTS["probes"], prop_4_3_improved, weaker)


@theorem("cross-cosine", "A probe against another feature's vector")
@given(HYPOTHESES)
@shows(All((i, j), m, Implies(Ne(i, j), Abs(cos(B(i), A(j), d)) < eps * gamma**2 / (1 - eps) ** 2)), eq=62)
def cross_cosine(p: Proof) -> None:
    """Both lengths exceed (1 − ε)/γ, so 1 − ε enters twice, and not once as printed."""
    p.fix(i, j)
    entries, product = p.use("one active feature", recovery_entries), norm(B(i), d) * norm(A(j), d)
    p.have("the probe is long", norm(B(i), d) > (1 - eps) / gamma, aligned(u=A(i), w=B(i)), entries)
    p.have("the vector is long", norm(A(j), d) > (1 - eps) / gamma, aligned(u=A(j), w=B(j)), entries)
    p.calc("=", Abs(dot(B(i), A(j), d)) / product)
    p.calc("<", eps / product, entries)
    p.calc("≤", eps * gamma**2 / (1 - eps) ** 2)
