"""Exact instances of Propositions 4.1 and 4.3."""

from fractions import Fraction

from ...algebra.prelude import *
from ..framework.closed_form import error_by_levels
from .configurations import Columns, dimension, equiangular, near_sharp, worst_of_two
from .formulas import SHARP_FOR_ONE, SHARP_FOR_TWO
from .prop_4_1 import prop_4_1_short
from .prop_4_3 import HYPOTHESES, prop_4_3

Plane = tuple[Columns, Columns]  # two vectors, and their probes


def in_plane(plane: Plane, sparsity: int, accuracy: Expression) -> dict[Expression, Expression]:
    vectors, probes = map(Table, plane)
    return {d: 2, m: 2, k: sparsity, eps: accuracy, gamma: 1, A: vectors, B: probes}


def two_features_recover(p: Proof, plane: Plane, sparsity: int, accuracy: Expression) -> None:
    """The step that A and B recover, by evaluating their worst error."""
    worst = worst_of_two(*plane, sparsity)
    levels = Table([worst * (sparsity == 1)] * 2)
    errors = error_by_levels(a=1, b=1, d=2, m=2, k=sparsity, bound=worst, level=levels)
    with p.show("A and B recover", Recovers(A, B, 2, 2, sparsity, accuracy)):
        p.qed(errors(z, i))


def approached(id: str, sparsity: int, bound: Expression) -> Claim:
    """The claim that at ε = 1/5 and γ = 1 a cosine comes within a millionth of the bound."""
    numbers = {d: 2, m: 2, k: sparsity, eps: Rational(1, 5), gamma: 1}
    near = cos(A(0), A(1), 2) > bound.subs(numbers) - Rational(1, 10**6)
    shows = Exists((A, B), And(HYPOTHESES["short"].subs(numbers), HYPOTHESES["recovers"].subs(numbers), near))

    @theorem(id, f"The sharp bound for k = {sparsity} is approached", shows=shows)
    def proof(p: Proof) -> None:
        """Two mirror-image features of length 1, with each probe as far from its feature as ε allows."""
        plane = near_sharp(Fraction(1, 5), Fraction(1), sparsity, 5e-7)
        for letter, columns in zip((A, B), plane, strict=True):
            p.exhibit({letter: Table(columns)})
        two_features_recover(p, plane, sparsity, numbers[eps])

    return proof


sharp_one_approached = approached("prop-4.3-sharp-one-approached", 1, SHARP_FOR_ONE)
sharp_two_approached = approached("prop-4.3-sharp-two-approached", 2, SHARP_FOR_TWO)
PLANE = near_sharp(Fraction(1, 4), Fraction(1), 2, 0.2)
THREE = equiangular(3, Fraction(1, 9))
ON_THREE = {d: dimension(THREE), m: 3, k: 2, eps: Rational(1, 3), delta: Rational(1, 5), lam: 3}


@example(of=prop_4_3, at=in_plane(PLANE, 2, Rational(1, 4)))
def prop_4_3_example(p: Proof) -> None:
    """Two mirror-image features of length 1 in the plane."""
    two_features_recover(p, PLANE, 2, Rational(1, 4))


@example(of=prop_4_1_short, at=ON_THREE | {C: Table(THREE)})
def prop_4_1_short_example(p: Proof) -> None:
    """Three unit vectors whose inner products are all 1/9."""
