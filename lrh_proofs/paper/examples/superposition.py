"""The hypotheses of the main results can be met in real superposition, with fewer neurons than features."""

from ...algebra.prelude import *
from ...library.logarithms import log_below_digits
from ..framework.closed_form import recovers_by_entries
from ..geometry.prop_4_1 import prop_4_1, prop_4_1_exact
from ..lower.short_route import rank_lower_bound, thm_1_3, volume_lower_bound
from ..lower.turan_route import PRINTED, theorem_1_3_turan, theorem_1_3_turan_omega, turan_route
from ..probes.duality import alpha_below, kernel_duality
from ..probes.reduction import close
from ..thresholds.criterion import HALVES, recovery_classifies, thresholds_converse, thresholds_force
from ..thresholds.thm_a_1 import ACTIVATES, bias, cor_a_2, thm_a_1
from ..upper.elementary import CENTRED, CORNERS, simplex_entries, simplices
from ..upper.incoherence import thm_1_2
from ..upper.lemma_2_2 import lemma_2_2

MILLION = 10**6
PAIRS, TASK = MILLION * (MILLION - 1), {m: MILLION, k: 2, eps: HALF}
# Forty simplices, each with five features in four neurons, err by 2/5 at k = 2.
BLOCKS = {d: 160, m: 200, k: 2, eps: HALF}
NARROW = {k: 2, eps: Rational(9, 20)}  # at k = 2 the paper's route asks for ε < 1/2 and m > 40/ε²
SIMPLEX = {d: s, m: s + 1, A: CORNERS, B: CENTRED}
LARGE, TEN = ({letter: value.subs(s, neurons) for letter, value in SIMPLEX.items()} for neurons in (199, 9))
SHAPE = {d: 9, m: 10, k: 3, A: TEN[A]}


@example(of=lemma_2_2, at={d: 700, m: 1000, mu: Rational(1, 4), delta: HALF})
def lemma_2_2_example(p: Proof) -> None:
    """1,000 vectors in 700 dimensions, at μ = 1/4 and δ = 1/2."""
    p.have("the logarithm", Ln(2 * 1000 * 999) <= 21, log_below_digits(x=2 * 1000 * 999, n=21))


@example(of=thm_1_2, at=TASK | {d: 1300})
@example(of=prop_4_1_exact, at={d: 1300} | TASK | {delta: Rational(1, 100)})
def million_features(p: Proof) -> None:
    """A million features with d = 1,300, at k = 2 and ε = 1/2."""
    p.have("the logarithm", Ln(PAIRS) <= 40, log_below_digits(x=PAIRS, n=40))


@example(of=prop_4_1, at={d: 41_000} | TASK | {delta: HALF})
def prop_4_1_example(p: Proof) -> None:
    """A million features in 41,000 neurons, at k = 2 and ε = δ = 1/2."""
    p.have("the logarithm", Ln(MILLION) <= 20, log_below_digits(x=MILLION, n=20))


@example(of=rank_lower_bound, at=BLOCKS | {t: 2})
@example(of=volume_lower_bound, at=BLOCKS)
@example(of=thm_1_3, at=BLOCKS)
@example(of=theorem_1_3_turan_omega, at=BLOCKS | NARROW)
def forty_simplices(p: Proof) -> None:
    """200 features in 160 neurons, at k = 2. These values meet the paper's condition on m too."""
    p.have("the paper's condition", PRINTED["enough features"])
    p.have("forty simplices", Achievable(d, m, k, eps), simplices(n=40, s=4))


@theorem("simplex-recovers", "s + 1 features in s neurons err by k/(s + 1)")
@given(sizes=And(Nat(s, k), k >= 1), error=k < eps * (s + 1))
@shows(Recovers(A, B, s, s + 1, k, eps), where={A: CORNERS, B: CENTRED})
def simplex_recovers(p: Proof) -> None:
    """Every entry of BᵀA − I has the size 1/(s + 1)."""
    p.have("that is within the budget", close(eps / k, A, B, s, s + 1), simplex_entries(i, j))
    p.qed(recovers_by_entries(A=A, B=B, d=s, m=s + 1, mu=eps / k))


@example(of=theorem_1_3_turan, at=LARGE | NARROW)
@example(of=turan_route, at=LARGE | NARROW | {t: 1})
def large_simplex(p: Proof) -> None:
    """A simplex of 200 features, at k = 2 and ε = 9/20."""
    p.have("the paper's condition", PRINTED["enough features"])
    p.have("a simplex", Recovers(A, B, d, m, k, eps), simplex_recovers(s=199))


@example(of=thm_a_1, at=TEN | {k: 3, theta: HALVES})
@example(of=thresholds_force, at=TEN | {k: 3, theta: HALVES})
def ten_classified(p: Proof) -> None:
    """A simplex of ten features, at k = 3, with every threshold 1/2."""
    p.have("a simplex", Recovers(A, B, d, m, k, HALF), simplex_recovers(s=9, eps=HALF))
    p.have("it classifies", Classifies(A, B, theta, d, m, k), recovery_classifies(B=B, eps=HALF))


@example(of=cor_a_2, at=SHAPE | {W: TEN[B], bias: Lambda(i, -HALF), sigma: Lambda(x, Max(x, 0))})
def cor_a_2_example(p: Proof) -> None:
    """A simplex of ten features, at k = 3, with σ = ReLU and every bias −1/2."""
    p.let(theta, HALVES)
    p.have("a simplex", Recovers(A, W, d, m, k, HALF), simplex_recovers(s=9, eps=HALF))
    fires = p.have("it classifies", Classifies(A, W, theta, d, m, k), recovery_classifies(B=W, eps=HALF))
    with p.show("so ReLU activates on the right inputs", ACTIVATES):
        p.qed(fires(z, i))


@example(of=thresholds_converse, at=SHAPE)
def thresholds_converse_example(p: Proof) -> None:
    """A simplex of ten features, at k = 3."""
    p.let(B, TEN[B])
    flat = p.have("small entries", Exists(B, close(1 / k / 2)), witness=[B])
    p.have("so no kernel vector is heavy", alpha_below(1 / k / 2), flat, kernel_duality(a=1 / k / 2))
