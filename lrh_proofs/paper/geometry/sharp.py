"""The sharp forms of Proposition 4.3."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.vectors import cosine, cosine_size, nonzero
from ..framework.closed_form import recovery_pairs
from .angles import angles
from .formulas import OTHER, OWN, SHARP_FOR_ONE, SHARP_FOR_TWO, WIDEST
from .prop_4_3 import (
    CONSTANTS, FAR, HYPOTHESES, NEAR, ONE_PROBE, aligned, apart, from_the_shorter, probe_angles,
)  # fmt: skip

g, h = symbols("g h")
GRAM_OF_SIZES = x**2 + y**2 - 2 * c * x * y <= 1 - c**2
SIZES = {x: NEAR, y: FAR, c: Abs(cos(u, v, d))}
ACCURATE = {"accurate": eps <= HALF}
gap = define((u, v, w), dot(u, w, d) - Abs(dot(v, w, d)))  # what w reads of u, beyond what it reads of v
cosine_gap = define((u, v, w), cos(u, w, d) - Abs(cos(v, w, d)))
separate = define((u, v), Abs(cos(u, v, d)) < SHARP_FOR_TWO)


@theorem("gram-sizes", "The Gram inequality survives dropping signs")
@given(size=Nat(d), nonzero=nonzero(u, v, w), sign=x >= 0)
@shows(And(GRAM_OF_SIZES, c <= 1), where=SIZES)
def gram_sizes(p: Proof) -> None:
    """Only the product of the three cosines has a sign, and it can only grow."""
    signed = p.have("with signs", GRAM_OF_SIZES.subs({y: cos(v, w, d), c: cos(u, v, d)}), angles["squared"])
    p.qed(signed, cosine["size"])


@theorem("sharp-angle", "The narrowest angle that two bounds on cosines allow")
@given(levels=And(h > 0, h <= g, g <= 1), cosines=And(x > g, y >= 0, y * g < x * h, c >= 0, c <= 1))
@given(gram=GRAM_OF_SIZES)
@shows(c < WIDEST.subs({x: g, y: h}))
def sharp_angle(p: Proof) -> None:
    """Either c < h/g, which is below the bound, or moving (x, y) to (g, h) loosens the Gram inequality."""
    room, side = (1 - g**2) * (1 - h**2), h * (1 - g**2)
    with p.case(c * g < h):
        squares = p.have("the squares", side**2 <= g**2 * room)
        p.have("their roots", side <= g * Sqrt(room), squares, hint=[side - g * Sqrt(room)])
    with p.otherwise():
        wider = p.have("the gap is wider", c * x - y > c * g - h)
        squares = p.have("so is its square", (c * x - y) ** 2 > (c * g - h) ** 2, wider)
        longer = p.have("x is the larger", And(c**2 <= 1, g**2 <= x**2))
        p.have("at (g, h)", (c - g * h) ** 2 < room, squares, longer)


@theorem("separated-sharply", "The narrowest angle that one probe allows", given=ONE_PROBE | ACCURATE)
@shows(c < SHARP_FOR_ONE, where=SIZES)
def separated_sharply(p: Proof) -> None:
    """The probe's two cosines are bounded as a ratio, which is what the Gram inequality needs."""
    p.have("the probe's angles", And(nonzero(u, v, w), x > OWN, y * OWN < x * OTHER), probe_angles)
    p.have("the Gram inequality", And(GRAM_OF_SIZES, c <= 1), gram_sizes)
    p.qed(sharp_angle(g=OWN, h=OTHER))


@theorem("prop-4.3-sharp-one", "The sharp bound when one feature is active", given=HYPOTHESES | ACCURATE)
@shows(apart(Abs(c) < SHARP_FOR_ONE))
def sharp_one(p: Proof) -> None:
    """Look at each pair from the partner of its shorter vector."""
    from_the_shorter(p, separated_sharply, Abs(c) < SHARP_FOR_ONE)


@theorem("gap-angle", "A gap between two cosines with w keeps u and v apart")
@given(size=Nat(d), nonzero=nonzero(u, v, w), gap=And(g >= 0, x - y > g))
@shows(c < Sqrt(1 - g**2), where=SIZES)
def gap_angle(p: Proof) -> None:
    """The Gram inequality leaves 1 − c² at least the square of the gap."""
    gram = p.have("the Gram inequality", And(GRAM_OF_SIZES, c <= 1), gram_sizes)
    p.calc("≤", 1 - x**2 - y**2 + 2 * c * x * y, gram, start=c**2)
    p.calc("≤", 1 - x**2 - y**2 + 2 * x * y)
    p.calc("<", 1 - g**2)


@theorem("two-apart", "Two vectors u and v, and their probes w and z, under both gaps")
@given(size=Nat(d), constants=CONSTANTS, short=And(*(norm(e, d) <= gamma for e in (u, v, w, z))))
@given(gaps=And(gap(u, v, w) > 1 - eps, gap(v, u, z) > 1 - eps))
@shows({"vectors": separate(u, v), "probes": separate(w, z)})
def two_apart(p: Proof) -> None:
    """Look at the vectors from the probe of the shorter, and at the probes from the better of the vectors."""
    U, V, least, mirror = norm(u, d), norm(v, d), (1 - eps) / gamma, {u: v, v: u, w: z}
    p.have("no vector vanishes", nonzero(u, v, w, z), aligned, aligned(u=v, w=z))
    with p.show("the gap at w", cos(u, w, d) * U - Abs(cos(v, w, d)) * V > least) as first:
        p.calc("=", gap(u, v, w) / norm(w, d), cosine_size(u=v, v=w))
        p.calc(">", least)
    second = p.similarly("the gap at z", first, mirror)
    with p.show("if u is the shorter", Implies(U <= V, separate(u, v))) as shorter:
        scaled = p.have("over its length", cosine_gap(u, v, w) * U > least, first)
        p.have("a gap in the cosines", cosine_gap(u, v, w) > OWN, scaled)
        p.qed(gap_angle(u=u, v=v, w=w, g=OWN))
    p.similarly("if v is", shorter, mirror)
    p.have("the vectors", separate(u, v))
    p.let({x: cosine_gap(w, z, u), y: cosine_gap(z, w, v)})
    total = p.have("add the two gaps", x * U + y * V > 2 * least, first, second)
    with p.suppose("one is large", And(x <= OWN, y <= OWN)):
        p.have("both add little", And(x * U <= least, y * V <= least), total)
    with p.show("the probes", separate(w, z)):
        with p.case(x > OWN):
            p.qed(gap_angle(u=w, v=z, w=u, g=OWN))
        with p.case(y > OWN):
            p.qed(gap_angle(u=z, v=w, w=v, g=OWN))


@theorem("prop-4.3-sharp-two", "The sharp bound when two or more features are active")
@given(HYPOTHESES, sparsity=k >= 2)
@shows(apart(Abs(c) < SHARP_FOR_TWO))
def sharp_two(p: Proof) -> None:
    """Two active features leave a gap of 1 − ε between what a probe reads of its own and of another."""
    p.have("the gaps", off_diagonal(gap(A(i), A(j), B(i)) > 1 - eps, m), recovery_pairs(i, j))
    for name, part in apart(Abs(c) < SHARP_FOR_TWO).items():
        p.have(f"two {name}", part, two_apart(u=A(i), v=A(j), w=B(i), z=B(j))[name])
