"""Two representations on separate neurons make one."""

from sympy import symbols

from ...algebra import Achievable, And, Exists, Matrix, Max, Nat, Proof, theorem
from ..framework.closed_form import level
from ..probes.reduction import SETTING, P, Q, probes_by_levels, recovery_levels
from ..symbols import A, B, alpha, c, d, eps, k, m, n
from ..upper.elementary import achievable_by_construction, entries_at_most, entries_side_by_side

e, beta = symbols("e beta")
U, V = map(Matrix, "UV")


@theorem(
    "achievable-with-room",
    "An achievable shape has matrices with room to spare",
    given={"setting": SETTING, "features": m >= 1, "achievable": Achievable(d, m, k, eps)},
    shows=Exists((A, B, alpha), And(alpha >= 0, k * alpha < eps, entries_at_most(alpha, A, B, d, m))),
)
def achievable_with_room(p: Proof) -> None:
    """The worst error is some c < ε, and flatter probes bring every entry as near to c/k as we like."""
    p.obtain("matrices that recover", [A, B], p["achievable"])
    worst = p.obtain("their worst error", [level, c], recovery_levels)
    sign = p.have("it is not negative", c >= 0, worst[1](0))
    between = (c + eps) / (2 * k)
    flat = p.obtain("flatter probes", [Q], probes_by_levels(a=between), worst, sign)
    room = p.have("room to spare", And(between >= 0, k * between < eps), worst, sign)
    p.qed(flat, room, witness=[A, Q, between])


@theorem(
    "achievable-sum",
    "d(m + n, k, ε) ≤ d(m, k, ε) + d(n, k, ε)",
    given={
        "setting": And(SETTING, Nat(e, n), m >= 1, n >= 1),
        "first": Achievable(d, m, k, eps),
        "second": Achievable(e, n, k, eps),
    },
    shows=Achievable(d + e, m + n, k, eps),
)
def achievable_sum(p: Proof) -> None:
    """Give each set of features its own neurons, so that neither disturbs the other's probes."""
    first = p.obtain("the first block", [A, B, alpha], achievable_with_room)
    second = p.obtain("the second block", [U, V, beta], achievable_with_room(d=e, m=n))
    worse = Max(alpha, beta)
    left = p.have("the first is within the worse bound", entries_at_most(worse, A, B, d, m), first)
    right = p.have("so is the second", entries_at_most(worse, U, V, e, n), second)
    both = p.obtain("side by side", [P, Q], entries_side_by_side(alpha=worse), left, right, first)
    shape = {"d": d + e, "e": d + e, "m": m + n, "n": m + n}
    p.use("they suffice", achievable_by_construction(A=P, B=Q, alpha=worse, **shape), both, first, second)
