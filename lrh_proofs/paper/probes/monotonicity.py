"""Fewer features or more neurons never hurt, and one more neuron holds one more feature."""

from ...algebra.prelude import *
from ...library.sums import sum_cut
from ..framework.closed_form import deviation
from .reduction import SETTING, achievable_by_entries, close, reduction_achievable


@theorem("entries-monotone", "Small entries survive dropping features and adding neurons")
@given(sizes=And(Nat(d, e, m, n), d <= e, n <= m), entries=close(a))
@shows(Exists((A, B), close(a, d=e, m=n)))
def entries_monotone(p: Proof) -> None:
    """The probes ignore the new neurons."""
    p.let(P, Lambda((i, r), Ind(r < d) * B(i, r)))
    p.exhibit(A, P)
    p.fix(i, j)
    p.calc("=", Abs(deviation(i, j)), sum_cut(f=Lambda(r, B(i, r) * A(j, r))))
    p.calc("<", a, p["entries"](i, j))


@theorem("achievable-monotone", "d(m, k, ε) grows with m, and more neurons never hurt")
@given(setting=SETTING, sizes=And(Nat(e, n), d <= e, n <= m), achievable=Achievable(d, m, k, eps))
@shows(Achievable(e, n, k, eps))
def achievable_monotone(p: Proof) -> None:
    """A shape is achievable just when it has matrices with small entries, and those survive the change."""
    p.obtain("small entries", [A, B], reduction_achievable(a=eps / k))
    p.obtain("in the new shape", [P, Q], entries_monotone(a=eps / k))
    p.qed(achievable_by_entries(A=P, B=Q, d=e, m=n, a=eps / k))


@theorem("achievable-extend", "d(m + 1, k, ε) ≤ d(m, k, ε) + 1")
@given(setting=SETTING, tolerance=eps > 0, achievable=Achievable(d, m, k, eps))
@shows(Achievable(d + 1, m + 1, k, eps))
def achievable_extend(p: Proof) -> None:
    """Give the new feature a neuron of its own: border both matrices with 0s, and a 1 in the corner."""
    small = p.obtain("small entries", [A, B], reduction_achievable(a=eps / k))
    for new, M in (P, A), (Q, B):
        p.let(new, Lambda((j, r), Ind(j < m) * Ind(r < d) * M(j, r) + Ind(Eq(j, m)) * Ind(Eq(r, d))))
    with p.show("they stay small", close(eps / k, P, Q, d + 1, m + 1)):
        old, corner = Ind(i < m) * Ind(j < m), Ind(Eq(i, m)) * Ind(Eq(j, m))
        rows = p.sum("the old neurons", r, d, Eq(Q(i, r) * P(j, r), old * B(i, r) * A(j, r)))
        last = p.have("the new neuron", Eq(Q(i, d) * P(j, d), corner))
        target = p.have("the identity", Eq(Ind(Eq(i, j)), old * Ind(Eq(i, j)) + corner))
        split = textbook("sum_step")(f=Lambda(r, Q(i, r) * P(j, r)), n=d)
        entry = p.have(
            "the entry", Eq(deviation(i, j, P, Q, d + 1), old * deviation(i, j)), rows, last, target, split
        )
        with p.case(And(i < m, j < m), "two old features"):
            p.qed(entry, small(i, j), p.have("both count", Eq(old, 1)))
        with p.otherwise():
            p.qed(entry, p.have("the entry vanishes", Eq(old, 0)))
    p.qed(achievable_by_entries(A=P, B=Q, d=d + 1, m=m + 1, a=eps / k))
