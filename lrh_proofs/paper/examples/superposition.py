"""The hypotheses of the main results can be met in real superposition, with fewer neurons than features."""

from sympy import Integer

from ...algebra.prelude import *
from ...library.logarithms import log_below_digits
from ..framework.closed_form import recovers_by_entries
from ..geometry.prop_4_1 import prop_4_1, prop_4_1_exact
from ..lower.short_route import PRINTED_CONDITION, rank_lower_bound, thm_1_3, volume_lower_bound
from ..lower.turan_route import PRINTED, theorem_1_3_turan, theorem_1_3_turan_omega, turan_route
from ..probes.duality import alpha_below, kernel_duality
from ..probes.reduction import close
from ..thresholds.criterion import HALVES, recovery_classifies, thresholds_converse, thresholds_force
from ..thresholds.thm_a_1 import ACTIVATES, MONOTONE, bias, cor_a_2, thm_a_1
from ..upper.elementary import CENTRED, CORNERS, simplex_entries, simplices
from ..upper.incoherence import thm_1_2
from ..upper.lemma_2_2 import lemma_2_2

MILLION = 10**6


@example(of=lemma_2_2, at={d: 700, m: 1000, mu: Rational(1, 4), delta: HALF})
def lemma_2_2_example(p: Proof) -> None:
    """1,000 vectors in 700 dimensions, at μ = 1/4 and δ = 1/2."""
    p.have("the logarithm", Ln(2 * 1000 * 999) <= 21, log_below_digits(x=2 * 1000 * 999, n=21))


@example(of=thm_1_2, at={m: MILLION, k: 2, eps: HALF, d: 1300})
def thm_1_2_example(p: Proof) -> None:
    """A million features in 1,300 neurons, at k = 2 and ε = 1/2."""
    p.have(
        "the logarithm", Ln(MILLION * (MILLION - 1)) <= 40, log_below_digits(x=MILLION * (MILLION - 1), n=40)
    )


@example(of=prop_4_1, at={d: 41_000, m: MILLION, k: 2, eps: HALF, delta: HALF})
def prop_4_1_example(p: Proof) -> None:
    """A million features in 41,000 neurons, at k = 2 and ε = δ = 1/2."""
    p.have("the logarithm", Ln(MILLION) <= 20, log_below_digits(x=MILLION, n=20))


@example(of=prop_4_1_exact, at={d: 1300, m: MILLION, k: 2, eps: HALF, delta: Rational(1, 100)})
def prop_4_1_exact_example(p: Proof) -> None:
    """A million features in 1,302 neurons, at k = 2, ε = 1/2 and δ = 1/100."""
    p.have(
        "the logarithm", Ln(MILLION * (MILLION - 1)) <= 40, log_below_digits(x=MILLION * (MILLION - 1), n=40)
    )


# Forty simplices, each with five features in four neurons, err by 2/5 at k = 2.
BLOCKS = {d: 160, m: 200, k: 2, eps: HALF}


def forty_simplices(p: Proof) -> None:
    p.have("forty simplices", Achievable(d, m, k, eps), simplices(n=40, s=4))


@example(of=rank_lower_bound, at=BLOCKS | {t: 2})
def rank_lower_bound_example(p: Proof) -> None:
    """200 features in 160 neurons, at k = 2 and ε = 1/2."""
    forty_simplices(p)


@example(of=volume_lower_bound, at=BLOCKS)
def volume_lower_bound_example(p: Proof) -> None:
    """200 features in 160 neurons, at k = 2 and ε = 1/2."""
    forty_simplices(p)


@example(of=thm_1_3, at=BLOCKS)
def thm_1_3_example(p: Proof) -> None:
    """200 features in 160 neurons, at k = 2 and ε = 1/2. These values meet the paper's condition too."""
    p.have("the paper's condition", PRINTED_CONDITION)
    forty_simplices(p)


NARROW = BLOCKS | {eps: Rational(9, 20)}  # at k = 2 the paper's route asks for ε < 1/2 and m > 40/ε²


@example(of=theorem_1_3_turan_omega, at=NARROW)
def theorem_1_3_turan_omega_example(p: Proof) -> None:
    """200 features in 160 neurons, at k = 2 and ε = 9/20."""
    p.have("enough features", PRINTED["enough features"])
    forty_simplices(p)


@theorem("simplex-recovers", "s + 1 features in s neurons err by k/(s + 1)")
@given(sizes=And(Nat(s, k), k >= 1), error=k < eps * (s + 1))
@shows(Recovers(A, B, s, s + 1, k, eps), where={A: CORNERS, B: CENTRED})
def simplex_recovers(p: Proof) -> None:
    """Every entry of BᵀA − I has the size 1/(s + 1)."""
    budget = p.have("the budget", 1 / (s + 1) < eps / k)
    p.have("every entry is within it", close(eps / k, A, B, s, s + 1), simplex_entries(i, j), budget)
    p.qed(recovers_by_entries(A=A, B=B, d=s, m=s + 1, mu=eps / k))


def simplex(neurons: int) -> dict[Expression, Expression]:
    size = {s: Integer(neurons)}
    return {d: size[s], m: size[s] + 1, A: CORNERS.xreplace(size), B: CENTRED.xreplace(size)}


LARGE = simplex(199) | {k: 2, eps: NARROW[eps]}


@example(of=theorem_1_3_turan, at=LARGE)
def theorem_1_3_turan_example(p: Proof) -> None:
    """A simplex of 200 features, at k = 2 and ε = 9/20."""
    p.have("enough features", PRINTED["enough features"])
    p.have("a simplex", Recovers(A, B, d, m, k, eps), simplex_recovers(s=199))


@example(of=turan_route, at=LARGE | {t: 1})
def turan_route_example(p: Proof) -> None:
    """A simplex of 200 features, at k = 2 and ε = 9/20."""
    p.have("a simplex", Recovers(A, B, d, m, k, eps), simplex_recovers(s=199))


TEN = simplex(9) | {k: Integer(3)}


def ten_classify(p: Proof, probes: Expression = B) -> Fact:
    p.have("a simplex", Recovers(A, probes, d, m, k, HALF), simplex_recovers(s=9, eps=HALF))
    return p.have(
        "it classifies", Classifies(A, probes, theta, d, m, k), recovery_classifies(B=probes, eps=HALF)
    )


@example(of=thm_a_1, at=TEN | {theta: HALVES})
def thm_a_1_example(p: Proof) -> None:
    """A simplex of ten features, at k = 3, with every threshold 1/2."""
    ten_classify(p)


@example(of=thresholds_force, at=TEN | {theta: HALVES})
def thresholds_force_example(p: Proof) -> None:
    """A simplex of ten features, at k = 3, with every threshold 1/2."""
    ten_classify(p)


SHAPE = {symbol: TEN[symbol] for symbol in (d, m, k, A)}
RELU = SHAPE | {W: TEN[B], bias: Lambda(i, -HALF), sigma: Lambda(x, Max(x, 0))}


@example(of=cor_a_2, at=RELU)
def cor_a_2_example(p: Proof) -> None:
    """A simplex of ten features, at k = 3, with σ = ReLU and every bias −1/2."""
    p.let(theta, HALVES)
    classifies = ten_classify(p, W)
    p.have("ReLU is monotone", MONOTONE)
    with p.show("it activates on the right inputs", ACTIVATES):
        p.qed(classifies(z, i))


@example(of=thresholds_converse, at=SHAPE)
def thresholds_converse_example(p: Proof) -> None:
    """A simplex of ten features, at k = 3."""
    p.let(B, TEN[B])
    flat = p.have("small entries", Exists(B, close(1 / k / 2)), witness=[B])
    duality = p.use("duality", kernel_duality(a=1 / k / 2))
    p.have("so no kernel vector is heavy", alpha_below(1 / k / 2), flat, duality)
