"""The sharp forms of Proposition 4.3."""

from sympy import sqrt

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.vectors import cosine, cosine_size, nonzero
from ..framework.closed_form import recovery_pairs
from .angles import angles
from .formulas import OTHER, OWN, SHARP_FOR_ONE, SHARP_FOR_TWO, WIDEST
from .prop_4_3 import CONSTANTS, HYPOTHESES, ONE_PROBE, aligned, apart, from_the_shorter, probe_angles

g, h = symbols("g h")
GRAM_OF_SIZES = x**2 + y**2 - 2 * c * x * y <= 1 - c**2
SIZES = {x: cos(u, w, d), y: Abs(cos(v, w, d)), c: Abs(cos(u, v, d))}


@theorem("gram-sizes", "The Gram inequality survives dropping signs")
@given(size=Nat(d), nonzero=nonzero(u, v, w), sign=x >= 0)
@shows(And(GRAM_OF_SIZES, c <= 1), where=SIZES)
def gram_sizes(p: Proof) -> None:
    """Only the product of the three cosines has a sign, and it can only grow."""
    signed = GRAM_OF_SIZES.subs({y: cos(v, w, d), c: cos(u, v, d)})
    p.qed(p.have("with signs", signed, angles["squared"]), cosine["size"])


@theorem("sharp-angle", "The narrowest angle that two bounds on cosines allow")
@given(levels=And(h > 0, h <= g, g <= 1), cosines=And(x > g, y >= 0, y * g < x * h, c >= 0, c <= 1))
@given(gram=GRAM_OF_SIZES)
@shows(c < WIDEST.subs({x: g, y: h}))
def sharp_angle(p: Proof) -> None:
    """Either c < h/g, which is below the bound, or moving (x, y) to (g, h) loosens the Gram inequality."""
    room = (1 - g**2) * (1 - h**2)
    p.have("there is room", room >= 0)
    with p.case(c * g < h):
        squares = p.have("the squares", (h * (1 - g**2)) ** 2 <= g**2 * room)
        p.have(
            "their roots", h * (1 - g**2) <= g * sqrt(room), squares, hint=[h * (1 - g**2) - g * sqrt(room)]
        )
    with p.otherwise():
        wider = p.have("the gap is wider", c * x - y > c * g - h)
        squares = p.have("so is its square", (c * x - y) ** 2 > (c * g - h) ** 2, wider)
        longer = p.have("x is the larger", And(c**2 <= 1, g**2 <= x**2))
        p.qed(p.have("at (g, h)", (c - g * h) ** 2 < room, squares, longer), hint=[c - g * h - sqrt(room)])


HALF = {"accurate": eps <= Rational(1, 2)}


@theorem("separated-sharply", "The narrowest angle that one probe allows")
@given(ONE_PROBE, HALF)
@shows(c < SHARP_FOR_ONE, where=SIZES)
def separated_sharply(p: Proof) -> None:
    """The probe's two cosines are bounded as a ratio, which is what the Gram inequality needs."""
    levels = p.have("the levels", And(OTHER > 0, OTHER <= OWN, OWN <= 1))
    p.have("the probe's angles", And(nonzero(u, v, w), x > OWN, y * (1 - eps) < x * eps), probe_angles)
    p.have("as a ratio", y * OWN < x * OTHER)
    p.have("the Gram inequality", And(GRAM_OF_SIZES, c <= 1), gram_sizes)
    p.qed(p.use("the bound", sharp_angle(g=OWN, h=OTHER), levels))


FOR_ONE = apart(lambda cosine: Abs(cosine) < SHARP_FOR_ONE)
FOR_TWO = apart(lambda cosine: Abs(cosine) < SHARP_FOR_TWO)


@theorem("prop-4.3-sharp-one", "The sharp bound when one feature is active")
@given(HYPOTHESES, HALF)
@shows(FOR_ONE)
def sharp_one(p: Proof) -> None:
    """Look at each pair from the partner of its shorter vector."""
    from_the_shorter(p, separated_sharply, FOR_ONE)


@theorem("gap-angle", "A gap between two cosines with w keeps u and v apart")
@given(size=Nat(d), nonzero=nonzero(u, v, w), gap=And(g >= 0, x - y > g))
@shows(c < sqrt(1 - g**2), where=SIZES)
def gap_angle(p: Proof) -> None:
    """The Gram inequality leaves 1 − c² at least the square of the gap."""
    gram = p.have("the Gram inequality", And(GRAM_OF_SIZES, c <= 1), gram_sizes)
    p.calc("≤", 1 - x**2 - y**2 + 2 * c * x * y, gram, start=c**2)
    p.calc("≤", 1 - x**2 - y**2 + 2 * x * y)
    p.calc("<", 1 - g**2)


gap = define((u, v, w), dot(u, w, d) - Abs(dot(v, w, d)))
# The gap, per unit of the probe's length.
gap_in_cosines = define((u, v, w), cos(u, w, d) * norm(u, d) - Abs(cos(v, w, d)) * norm(v, d))
# Two features: the vectors u and v, with the probes w and z.
TWO_FEATURES = {
    "size": Nat(d),
    "constants": CONSTANTS,
    "short": And(*(norm(e, d) <= gamma for e in (u, v, w, z))),
    "gaps": And(gap(u, v, w) > 1 - eps, gap(v, u, z) > 1 - eps),
}


def both_gaps(p: Proof) -> list[Fact]:
    p.have("no vector vanishes", nonzero(u, v, w, z), aligned, aligned(u=v, w=z))
    steps: list[Fact] = []
    for own, other, probe in (u, v, w), (v, u, z):
        with p.show(f"the gap at {probe}", gap_in_cosines(own, other, probe) > (1 - eps) / gamma) as step:
            p.calc("=", gap(own, other, probe) / norm(probe, d), cosine_size(u=other, v=probe))
            p.calc(">", (1 - eps) / gamma)
        steps.append(step)
    return steps


@theorem("vectors-apart", "Two features' vectors, under both gaps")
@given(TWO_FEATURES)
@shows(Abs(cos(u, v, d)) < SHARP_FOR_TWO)
def vectors_apart(p: Proof) -> None:
    """Look from the probe of the shorter vector."""
    for known, (near, far, probe) in zip(both_gaps(p), [(u, v, w), (v, u, z)], strict=True):
        with p.case(norm(near, d) <= norm(far, d)):
            between = cos(near, probe, d) - Abs(cos(far, probe, d))
            scaled = p.have("over the shorter length", between * norm(near, d) > (1 - eps) / gamma, known)
            p.have("a gap in the cosines", between > OWN, scaled)
            p.qed(gap_angle(u=near, v=far, w=probe, g=OWN))


@theorem("probes-apart", "Two features' probes, under both gaps")
@given(TWO_FEATURES)
@shows(Abs(cos(w, z, d)) < SHARP_FOR_TWO)
def probes_apart(p: Proof) -> None:
    """Divide each gap by its probe's length, add the two, and look from the better of the two vectors."""
    gaps = both_gaps(p)
    p.let(x, cos(u, w, d) - Abs(cos(u, z, d)))
    p.let(y, cos(v, z, d) - Abs(cos(v, w, d)))
    total = p.have("add them", x * norm(u, d) + y * norm(v, d) > 2 * (1 - eps) / gamma, *gaps)
    with p.suppose("one is large", And(x <= OWN, y <= OWN)):
        p.qed(
            total,
            p.have("both add little", And(x * norm(u, d) <= OWN * gamma, y * norm(v, d) <= OWN * gamma)),
        )
    with p.case(x > OWN):
        p.qed(gap_angle(u=w, v=z, w=u, g=OWN))
    with p.case(y > OWN):
        p.qed(gap_angle(u=z, v=w, w=v, g=OWN))


@theorem("prop-4.3-sharp-two", "The sharp bound when two or more features are active")
@given(HYPOTHESES, sparsity=k >= 2)
@shows(FOR_TWO)
def sharp_two(p: Proof) -> None:
    """Two active features leave a gap of 1 − ε between what a probe reads of its own and of another."""
    p.have("the gaps", off_diagonal(gap(A(i), A(j), B(i)) > 1 - eps, m), recovery_pairs(i, j))
    for name, lemma in ("vectors", vectors_apart), ("probes", probes_apart):
        p.have(f"two {name}", FOR_TWO[name], lemma(u=A(i), v=A(j), w=B(i), z=B(j)))
