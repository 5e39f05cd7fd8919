"""Fewer features or more neurons never hurt."""

from ...algebra.prelude import *
from ...library.sums import sum_cut
from ..framework.closed_form import deviation
from .reduction import SETTING, achievable_by_entries, close, reduction_achievable


@theorem("entries-monotone", "Small entries survive dropping features and adding neurons")
@given(sizes=And(Nat(d, e, m, n), d <= e, n <= m), entries=close(a))
@shows(Exists((A, B), close(a, d=e, m=n)))
def entries_monotone(p: Proof) -> None:
    """The probes ignore the new neurons."""
    p.exhibit(A, {P: Lambda((i, r), Ind(r < d) * B(i, r))})
    p.fix(i, j)
    p.calc("=", Abs(deviation(i, j)), sum_cut(f=Lambda(r, B(i, r) * A(j, r))))


@theorem("achievable-monotone", "d(m, k, ε) grows with m, and more neurons never hurt")
@given(setting=SETTING, sizes=And(Nat(e, n), d <= e, n <= m), achievable=Achievable(d, m, k, eps))
@shows(Achievable(e, n, k, eps))
def achievable_monotone(p: Proof) -> None:
    """A shape is achievable just when it has matrices with small entries, and those survive the change."""
    p.obtain("small entries", [A, B], reduction_achievable(a=eps / k))
    p.obtain("in the new shape", [P, Q], entries_monotone(a=eps / k))
    p.qed(achievable_by_entries(A=P, B=Q, d=e, m=n, a=eps / k))
