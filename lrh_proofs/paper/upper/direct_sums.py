"""Two representations on separate neurons make one."""

from ...algebra.prelude import *
from ..probes.reduction import SETTING, levelled, probes_by_levels, recovery_levels
from .elementary import achievable_by_construction, entries_at_most, entries_side_by_side, one_neuron_each


@theorem("achievable-with-room", "An achievable shape has matrices with room to spare")
@given(setting=SETTING, features=m >= 1, achievable=Achievable(d, m, k, eps))
@shows(Exists((A, B, alpha), And(alpha >= 0, k * alpha < eps, entries_at_most(alpha, A, B, d, m))))
def achievable_with_room(p: Proof) -> None:
    """The worst error is some c < ε, and flatter probes bring every entry as near to c/k as we like."""
    p.obtain("matrices that recover", [A, B], p["achievable"])
    p.obtain("their worst error", [theta, c], recovery_levels)
    p.have("it is not negative", c >= 0, p[levelled(c)](0))
    p.let(alpha, (c + eps) / (2 * k))
    p.obtain("flatter probes", [Q], probes_by_levels(a=alpha))
    p.qed(witness=[A, Q, alpha])


@theorem("achievable-sum", "d(m + n, k, ε) ≤ d(m, k, ε) + d(n, k, ε)")
@given(setting=And(SETTING, Nat(e, n), m >= 1, n >= 1), first=Achievable(d, m, k, eps))
@given(second=Achievable(e, n, k, eps))
@shows(Achievable(d + e, m + n, k, eps))
def achievable_sum(p: Proof) -> None:
    """Give each set of features its own neurons, so that neither disturbs the other's probes."""
    p.obtain("the first block", [A, B, alpha], achievable_with_room(d=d, m=m))
    p.obtain("the second block", [U, V, beta], achievable_with_room(d=e, m=n))
    p.let(gamma, Max(alpha, beta))
    p.have("both are within γ", And(entries_at_most(gamma, A, B, d, m), entries_at_most(gamma, U, V, e, n)))
    p.obtain("side by side", [P, Q], entries_side_by_side(alpha=gamma))
    p.qed(achievable_by_construction(A=P, B=Q, alpha=gamma, d=d + e, e=d + e, m=m + n, n=m + n))


@theorem("achievable-extend", "d(m + 1, k, ε) ≤ d(m, k, ε) + 1")
@given(setting=SETTING, tolerance=eps > 0, achievable=Achievable(d, m, k, eps))
@shows(Achievable(d + 1, m + 1, k, eps))
def achievable_extend(p: Proof) -> None:
    """Give the new feature a neuron of its own."""
    with p.case(m < 1, "it is the only one"):
        p.qed(one_neuron_each(d=d + 1, m=m + 1))
    with p.otherwise():
        p.use("one feature in one neuron", one_neuron_each(d=1, m=1))
        p.qed(achievable_sum(e=1, n=1))
