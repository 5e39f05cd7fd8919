"""From one impossible case to all that are harder. L and U are the ends of a bracket."""

from ...algebra.prelude import *
from ..probes.reduction import achievable_by_entries, achievable_monotone, reduction_achievable

L, U = symbols("L U")
POSSIBLE = Achievable(d, m, k, eps)
TASK = And(k >= 1, eps <= 1)


@theorem("neurons-at-least", "If L − 1 neurons are too few, at least L are needed")
@given(sizes=Nat(L, m, k), too_few=Or(Eq(L, 0), And(TASK, Not(Achievable(L - 1, m, k, eps)))))
@shows(ForAll(d, Implies(And(Nat(d), POSSIBLE), d >= L)))
def neurons_at_least(p: Proof) -> None:
    """More neurons never hurt."""
    p.fix(d)
    p.suppose_not()
    p.have("L − 1 is as many", And(Nat(L - 1), d <= L - 1, TASK))
    p.have("so they suffice", Achievable(L - 1, m, k, eps), achievable_monotone(d=d, m=m, e=L - 1, n=m))


@theorem("features-at-most", "If U + 1 features are too many, at most U fit")
@given(sizes=Nat(U, d, k), too_many=And(TASK, Not(Achievable(d, U + 1, k, eps))))
@shows(ForAll(m, Implies(And(Nat(m), POSSIBLE), m <= U)))
def features_at_most(p: Proof) -> None:
    """Fewer features never hurt."""
    p.fix(m)
    p.suppose_not()
    p.have("U + 1 is no more", U + 1 <= m)
    p.have("so they fit", Achievable(d, U + 1, k, eps), achievable_monotone(d=d, m=m, e=d, n=U + 1))


@theorem("sparsity-at-most", "If U + 1 active features are too many, at most U may be active")
@given(sizes=And(Nat(U, d, m), eps > 0))
@given(too_many=Or(Eq(U, m), And(eps <= 1, Not(Achievable(d, m, U + 1, eps)))))
@shows(ForAll(k, Implies(And(Nat(k), k <= m, POSSIBLE), k <= U)))
def sparsity_at_most(p: Proof) -> None:
    """Entries that are small enough for k active features are small enough for fewer."""
    p.fix(k)
    p.suppose_not()
    p.have("U + 1 is no more", And(U + 1 <= k, TASK))
    p.obtain("small entries", [A, B], reduction_achievable(a=eps / k))
    p.have("they are small enough", (U + 1) * eps / k <= eps)
    p.have("so U + 1 may be active", Achievable(d, m, U + 1, eps), achievable_by_entries(k=U + 1, a=eps / k))
