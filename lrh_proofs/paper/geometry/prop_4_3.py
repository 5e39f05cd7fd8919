"""Proposition 4.3: short vectors that recover are aligned with their probes and apart from each other."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.vectors import cauchy_schwarz_lengths, cosine, cosine_size, nonzero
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
NEAR, FAR = cos(u, w, d), Abs(cos(v, w, d))  # the probe w against its own vector, and against another


def apart(bound: Expression) -> dict[str, Expression]:
    """A bound on the cosine c of any two representation vectors, and of any two probes."""
    between = {"vectors": cos(A(i), A(j), d), "probes": cos(B(i), B(j), d)}
    return {name: off_diagonal(bound.subs(c, cosine), m) for name, cosine in between.items()}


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
@shows(And(nonzero(u, v, w), NEAR > OWN, NEAR <= 1, FAR * (1 - eps) < NEAR * eps))
def probe_angles(p: Proof) -> None:
    """This replaces (62). Comparing the two cosines with each other loses nothing to γ."""
    product = norm(u, d) * norm(w, d)
    p.have("w is near u", And(nonzero(u, v, w), NEAR > OWN), aligned)
    first = p.have("what w reads of u", And(NEAR * product > 1 - eps, NEAR <= 1), cosine)
    with p.show("what w reads of v", FAR * product < eps) as second:
        p.calc("≤", FAR * norm(v, d) * norm(w, d), why="u is the shorter")
        p.calc("=", Abs(dot(v, w, d)), cosine)
        p.calc("<", eps)
    p.have("their ratio", FAR * (1 - eps) < NEAR * eps, first, second)


@theorem("separated", "Two vectors that one probe tells apart", given=ONE_PROBE)
@shows(Abs(cos(u, v, d)) < IMPROVED)
def separated(p: Proof) -> None:
    """Seen from w, the vector u is nearly along it and v nearly across it."""
    p.let({x: cos(u, w, d), y: cos(v, w, d)})
    known = And(nonzero(u, v, w), OWN < x, x <= 1, Abs(y) * (1 - eps) < x * eps)
    seen = p.have("the angles with w", known, probe_angles(u=u, v=v, w=w))
    p.have("both are cosines", And(x**2 <= 1, y**2 <= 1), cosine)
    along = p.have("along w", Abs(x) * Abs(y) < eps / (1 - eps), seen)
    with p.show("across w", Sqrt((1 - x**2) * (1 - y**2)) <= Sqrt(1 - OWN**2)) as across:
        p.calc("≤", Sqrt(1 - x**2))
        p.calc("≤", Sqrt(1 - OWN**2))
    p.calc("≤", Abs(x) * Abs(y) + Sqrt((1 - x**2) * (1 - y**2)), angles(u=u, v=v, w=w)["size"])
    p.calc("<", IMPROVED, along, across)


def from_the_shorter(p: Proof, lemma: Fact, bound: Expression) -> None:
    """Apply a lemma on (u, v, w) to each pair: u is the shorter, and w its partner in the other matrix."""
    entries = p.use("one active feature", recovery_entries)
    for (name, part), (M, N) in zip(apart(bound).items(), [(A, B), (B, A)], strict=True):
        with p.show(f"two {name}", part):
            with p.case(norm(M(i), d) <= norm(M(j), d)):
                p.qed(lemma(u=M(i), v=M(j), w=N(i)), entries)
            with p.otherwise():
                p.qed(lemma(u=M(j), v=M(i), w=N(j)), entries)


@theorem("prop-4.3-improved", "Proposition 4.3 without the factor γ²", given=HYPOTHESES)
@shows(apart(Abs(c) < IMPROVED))
def prop_4_3_improved(p: Proof) -> None:
    """Look at each pair from the partner of its shorter vector."""
    from_the_shorter(p, separated, Abs(c) < IMPROVED)


PARTS = {"aligned": All(i, m, cos(A(i), B(i), d) >= OWN), **apart(c <= PRINTED)}


@theorem(
    "prop-4.3", "Proposition 4.3: bounded lengths rule out strange angles", given=HYPOTHESES, shows=PARTS
)
def prop_4_3(p: Proof) -> None:
    """The printed bounds hold for ε < 1, although (62) does not: they follow from a stronger one."""
    own = p.have("a probe reads its own feature", All(i, m, dot(A(i), B(i), d) > 1 - eps), recovery_entries)
    p.have("part (i)", PARTS["aligned"], aligned, own)
    weaker = p.have("the printed bound is the weaker", IMPROVED <= PRINTED, eq=68)
    p.have("part (ii)", PARTS["vectors"], prop_4_3_improved["vectors"], weaker)
    p.have("part (iii)", PARTS["probes"], prop_4_3_improved["probes"], weaker)


@theorem("cross-cosine", "A probe against another feature's vector", given=HYPOTHESES)
@shows(off_diagonal(Abs(cos(B(i), A(j), d)) < eps * gamma**2 / (1 - eps) ** 2, m), eq=62)
def cross_cosine(p: Proof) -> None:
    """Both lengths exceed (1 − ε)/γ, so 1 − ε enters twice, and not once as printed."""
    p.fix(i, j)
    entries, product = p.use("one active feature", recovery_entries), norm(B(i), d) * norm(A(j), d)
    p.have("the probe is long", norm(B(i), d) > (1 - eps) / gamma, aligned(u=A(i), w=B(i)), entries)
    p.have("the vector is long", norm(A(j), d) > (1 - eps) / gamma, aligned(u=A(j), w=B(j)), entries)
    long = p.have("multiply", product > (1 - eps) ** 2 / gamma**2)
    p.calc("=", Abs(dot(B(i), A(j), d)) / product, cosine_size)
    p.calc("<", eps / product, entries)
    p.calc("≤", eps * gamma**2 / (1 - eps) ** 2, long)
