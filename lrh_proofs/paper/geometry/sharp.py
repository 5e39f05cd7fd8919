"""The sharp forms of Proposition 4.3."""

from typing import Any

from sympy import Rational, sqrt, symbols

from ...algebra import Abs, And, Implies, Nat, Or, Proof, cos, dot, norm, theorem
from ..framework.closed_form import recovery_pairs
from ..symbols import A, B, a, b, c, d, eps, gamma, i, j, k, u, v, w, x, y, z
from .angles import angles, cosine, nonzero
from .formulas import OTHER, OWN, SHARP_FOR_ONE, SHARP_FOR_TWO, WIDEST
from .prop_4_3 import CONSTANTS, HYPOTHESES, ONE_PROBE, aligned, apart, both_orders, probe_angles

g, h = symbols("g h")
GRAM = (c - x * y) ** 2 <= (1 - x**2) * (1 - y**2)
GRAM_OF_SIZES = x**2 + y**2 - 2 * c * x * y <= 1 - c**2


@theorem(
    "gram-sizes",
    "The Gram inequality survives dropping signs",
    given={"gram": GRAM, "sign": x >= 0},
    shows=GRAM_OF_SIZES.subs({c: Abs(c), y: Abs(y)}),
)
def gram_sizes(p: Proof) -> None:
    p.qed()


@theorem(
    "sharp-angle",
    "The narrowest angle, in numbers",
    given={
        "levels": And(h > 0, h <= g, g <= 1),
        "cosines": And(x > g, y >= 0, y * g < x * h, c >= 0, c <= 1),
        "gram": GRAM_OF_SIZES,
    },
    shows=c < WIDEST.subs({x: g, y: h}),
)
def sharp_angle(p: Proof) -> None:
    """Either c < h/g, which is below the bound, or moving (x, y) to (g, h) loosens the Gram inequality."""
    room = (1 - g**2) * (1 - h**2)
    signs = p.have("room", room >= 0)
    with p.show("c below h/g", Implies(c * g < h, c < g * h + sqrt(room))) as low:
        squares = p.have("", (h * (1 - g**2)) ** 2 <= g**2 * room)
        p.qed(
            p.have(
                "", h * (1 - g**2) <= g * sqrt(room), squares, signs, hint=[h * (1 - g**2) - g * sqrt(room)]
            ),
            signs,
        )
    with p.show("c at least h/g", Implies(c * g >= h, c < g * h + sqrt(room))) as high:
        wider = p.have("", c * x - y > c * g - h)
        squares = p.have("", (c * x - y) ** 2 > (c * g - h) ** 2, wider)
        strict = p.have(
            "at (g, h)", (c - g * h) ** 2 < room, squares, p.have("", (1 - c**2) * (x**2 - g**2) >= 0)
        )
        p.qed(strict, signs, hint=[c - g * h - sqrt(room)])
    p.qed(low, high)


HALF = {"accurate": eps <= Rational(1, 2)}


@theorem(
    "separated-sharply",
    "The narrowest angle that one probe allows",
    given=ONE_PROBE | HALF,
    shows=Abs(cos(u, v, d)) < SHARP_FOR_ONE,
)
def separated_sharply(p: Proof) -> None:
    own, other, between = cos(u, w, d), cos(v, w, d), cos(u, v, d)
    probe = p.use("the probe's angles", probe_angles)
    levels = p.have("levels", And(OTHER > 0, OTHER <= OWN, OWN <= 1))
    gram = p.use("Gram", gram_sizes(x=own, y=other, c=between), p.use("", angles[0], probe), probe[3], levels)
    ratio = p.have("ratio", Abs(other) * OWN < own * OTHER, probe[5])
    p.use(
        "the bound",
        sharp_angle(x=own, y=Abs(other), c=Abs(between), g=OWN, h=OTHER),
        levels,
        gram,
        ratio,
        probe[3],
        p.use("", cosine[1], probe),
    )


@theorem(
    "prop-4.3-sharp-one",
    "The sharp bound when one feature is active",
    given=HYPOTHESES | HALF,
    shows=apart(lambda cosine: Abs(cosine) < SHARP_FOR_ONE),
)
def sharp_one(p: Proof) -> None:
    both_orders(p, separated_sharply, sharp_one.shows)


@theorem(
    "gap-bound",
    "The angle that a gap forces, in numbers",
    given={"cosines": And(g >= 0, y >= 0, x - y > g, c >= 0, c <= 1), "gram": GRAM_OF_SIZES},
    shows=c < sqrt(1 - g**2),
)
def gap_bound(p: Proof) -> None:
    gap = p.have("the gap squared", (x - y) ** 2 > g**2)
    p.qed(p.have("Gram", c**2 < 1 - g**2, gap))


@theorem(
    "gap-angle",
    "A gap between two cosines with w keeps u and v apart",
    given={
        "size": Nat(d),
        "nonzero": nonzero(u, v, w),
        "gap": And(g >= 0, cos(u, w, d) - Abs(cos(v, w, d)) > g),
    },
    shows=Abs(cos(u, v, d)) < sqrt(1 - g**2),
)
def gap_angle(p: Proof) -> None:
    own, other, between = cos(u, w, d), cos(v, w, d), cos(u, v, d)
    gram = p.use("Gram", gram_sizes(x=own, y=other, c=between), p.use("", angles[0]))
    p.use("the bound", gap_bound(x=own, y=Abs(other), c=Abs(between)), gram, p.use("", cosine[1]))


@theorem(
    "gap-of-lengths",
    "From a gap in inner products to a gap in cosines, in numbers",
    given={
        "constants": CONSTANTS,
        "lengths": And(a > 0, a <= b, a <= gamma**2),
        "gap": x * a - Abs(y * b) > 1 - eps,
    },
    shows=x - Abs(y) > OWN,
)
def gap_of_lengths(p: Proof) -> None:
    p.have("over the shorter length", (x - Abs(y)) * a > 1 - eps)


# Two features: the vectors u and v, with the probes w and z.
TWO_FEATURES = {
    "size": Nat(d),
    "constants": CONSTANTS,
    "short": And(*(norm(e, d) <= gamma for e in (u, v, w, z))),
    "gaps": And(dot(u, w, d) - Abs(dot(v, w, d)) > 1 - eps, dot(v, z, d) - Abs(dot(u, z, d)) > 1 - eps),
}


def all_nonzero(p: Proof) -> Any:
    first, second = p.use("", aligned), p.use("", aligned(u=v, w=z))
    return p.have("lengths", nonzero(u, v, w, z), first, second)


@theorem(
    "vectors-apart",
    "Two features' vectors, under both gaps",
    given=TWO_FEATURES,
    shows=Abs(cos(u, v, d)) < SHARP_FOR_TWO,
)
def vectors_apart(p: Proof) -> None:
    """Look from the probe of the shorter vector."""
    lengths, sign = all_nonzero(p), p.have("", OWN >= 0)
    for near, far, probe in (u, v, w), (v, u, z):
        with p.show("one is shorter", Implies(norm(near, d) <= norm(far, d), vectors_apart.shows)):
            short, long = norm(near, d) * norm(probe, d), norm(far, d) * norm(probe, d)
            order = p.have("", And(short > 0, short <= long, short <= gamma**2), lengths)
            products = [p.use("", cosine(u=e, v=probe)[0], lengths) for e in (near, far)]
            values = {"x": cos(near, probe, d), "y": cos(far, probe, d), "a": short, "b": long}
            gap = p.use("gap", gap_of_lengths(**values), order, *products)
            p.use("", gap_angle(u=near, v=far, w=probe, g=OWN), gap, lengths, sign)


@theorem(
    "better-reference",
    "Of two gaps that add up, one is large, in numbers",
    given={
        "constants": CONSTANTS,
        "lengths": And(a > 0, a <= gamma, b > 0, b <= gamma),
        "together": x * a + y * b > 2 * (1 - eps) / gamma,
    },
    shows=Or(x > OWN, y > OWN),
)
def better_reference(p: Proof) -> None:
    for gap, length in (x, a), (y, b):
        p.have("a small gap adds little", Implies(gap <= OWN, gap * length <= (1 - eps) / gamma))


@theorem(
    "gap-per-probe",
    "A gap divided by the probe's length, in numbers",
    given={
        "constants": CONSTANTS,
        "lengths": And(a > 0, b > 0, c > 0, c <= gamma),
        "gap": x * a * c - Abs(y * b * c) > 1 - eps,
    },
    shows=x * a - Abs(y) * b > (1 - eps) / gamma,
)
def gap_per_probe(p: Proof) -> None:
    p.have("the lengths are positive", (x * a - Abs(y) * b) * c > 1 - eps)


@theorem(
    "probes-apart",
    "Two features' probes, under both gaps",
    given=TWO_FEATURES,
    shows=Abs(cos(w, z, d)) < SHARP_FOR_TWO,
)
def probes_apart(p: Proof) -> None:
    """Divide each gap by its probe's length, add the two, and look from the better of the two vectors."""
    lengths, sign, gaps = all_nonzero(p), p.have("", OWN >= 0), []
    for own, other, probe in (u, v, w), (v, u, z):
        products = [p.use("", cosine(u=e, v=probe)[0], lengths) for e in (own, other)]
        values = {"x": cos(own, probe, d), "y": cos(other, probe, d), "a": norm(own, d), "b": norm(other, d)}
        gaps.append(
            p.use(
                "a gap, per unit of its probe", gap_per_probe(**values, c=norm(probe, d)), lengths, *products
            )
        )
    from_u, from_v = cos(u, w, d) - Abs(cos(u, z, d)), cos(v, z, d) - Abs(cos(v, w, d))
    one = p.use(
        "one is large", better_reference(x=from_u, y=from_v, a=norm(u, d), b=norm(v, d)), lengths, *gaps
    )
    p.qed(one, lengths, sign, gap_angle(u=w, v=z, w=u, g=OWN), gap_angle(u=z, v=w, w=v, g=OWN))


@theorem(
    "prop-4.3-sharp-two",
    "The sharp bound when two or more features are active",
    given=HYPOTHESES | {"sparsity": k >= 2},
    shows=apart(lambda cosine: Abs(cosine) < SHARP_FOR_TWO),
)
def sharp_two(p: Proof) -> None:
    """Two active features leave a gap of 1 − ε between what a probe reads of its own and of another."""
    pairs = p.use("two active features", recovery_pairs, p["recovers"])
    for name, lemma, part in zip(
        ["(ii)", "(iii)"], [vectors_apart, probes_apart], sharp_two.shows.args, strict=True
    ):
        with p.show(name, part):
            gaps = [
                p.have("", dot(B(s), A(s), d) - Abs(dot(B(s), A(t), d)) > 1 - eps, pairs(s, t))
                for s, t in [(i, j), (j, i)]
            ]
            p.use("", lemma(u=A(i), v=A(j), w=B(i), z=B(j)), *gaps, p["short"](i), p["short"](j))
