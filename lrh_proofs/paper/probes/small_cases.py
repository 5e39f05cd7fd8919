"""The lemmas behind the certificates of `lrh verify` and `lrh probes`.

Their hypotheses are closed once A, B and a few vectors are tables, so the checker evaluates them. The
matrices appear as a·A and b·B, which lets the tables be integers.
"""

from ...algebra.prelude import *
from ...library.conditions import subset
from ..framework.closed_form import (
    RECOVERS, SIZES, bound, error, error_by_entries, error_by_levels, scaled_deviation,
)  # fmt: skip
from .reduction import kernel_bound

cut, up, down = Vector("t"), Vector("up"), Vector("down")
reading = define((i, j), a * b * dot(B(i), A(j), d))  # Entry (i, j) of BᵀA, for the scaled matrices.
# At least any sum of x entries of row i off the diagonal, taken with the sign c. Any level y ≥ 0 serves.
top = define((x, y, c), x * y + Sum(j, m, Ind(Ne(j, i)) * Max(c * reading(i, j) - y, 0)))
HIGHEST_OFF, LOWEST_ON = top(k, up(i), 1), reading(i, i) - top(k - 1, down(i), -1)
# Whatever k is, these probes err by at most kα, and no probes err by less than min(1, kα).
attained = define((alpha, A, B, d, m), ForAll((k, eps), Implies(And(Nat(k), k * alpha < eps), RECOVERS)))
BELOW = And(Nat(k), k >= 1, eps <= 1, eps <= k * alpha)
unbeaten = define((alpha, A, d, m), ForAll((B, k, eps), Implies(BELOW, Not(RECOVERS))))


@theorem("worst-case-attained", "The worst error of given matrices, from levels and one input")
@given(error_by_levels.given, witness=And(Input(w, m, k), Index(l, m), error(w, l, a * A, b * B) >= bound))
@shows(Iff(Recovers(a * A, b * B, d, m, k, eps), bound < eps))
def worst_case_attained(p: Proof) -> None:
    """The levels bound every error, and the input w reaches that bound."""
    recovers = Recovers(a * A, b * B, d, m, k, eps)
    p.use("no error is larger", error_by_levels)
    p.have("sufficient", Implies(bound < eps, recovers))
    with p.show("necessary", Implies(recovers, bound < eps)):
        p.have("the error on w", error(w, l, a * A, b * B) < eps, p[recovers](w, l))


@theorem("thresholds-by-levels", "Thresholds that classify, in a form that can be evaluated")
@given(sizes=SIZES, rows=All(i, m, And(up(i) >= 0, down(i) >= 0, HIGHEST_OFF <= cut(i), cut(i) < LOWEST_ON)))
@shows(Classifies(a * A, b * B, cut, d, m, k))
def thresholds_by_levels(p: Proof) -> None:
    """Without feature i, k others raise its probe; with it, only k − 1 others can lower it."""
    p.fix(z, i)
    p.let({f: Lambda(j, reading(i, j)), u: Lambda(j, Ind(Ne(j, i)) * z(j))})
    binary, noise, reads = p[Binary(z, m)], Sum(j, m, u(j) * f(j)), readout(a * A, b * B, d, m, z, i)
    p.sum("u holds the other features", j, m, Eq(u(j), Ind(Ne(z(j), 0)) - Ind(Eq(j, i)) * z(j)), binary)
    few = p.have("they are few", Sum(j, m, u(j)) <= k - z(i))
    p.have("signal and interference", Eq(reads, z(i) * f(i) + noise))
    for name, level, sign in (("raise", up(i), 1), ("lower", down(i), -1)):
        excess = Ind(Ne(j, i)) * Max(sign * f(j) - level, 0)
        with p.show(f"how far they {name} it", sign * noise <= top(k - z(i), level, sign)):
            each = p.sum("split at the level", j, m, sign * u(j) * f(j) <= u(j) * level + excess, binary)
            p.qed(each, few, p["rows"](i))
    with p.case(Eq(z(i), 0), "feature i is off"):
        p.have("the reading is low", reads <= HIGHEST_OFF)
    with p.case(Eq(z(i), 1), "it is on"):
        p.have("the reading is high", reads >= LOWEST_ON)


@theorem("thresholds-fail", "Two inputs that no threshold tells apart")
@given(inputs=And(subset(u), subset(v), Index(i, m), Eq(u(i), 1), Eq(v(i), 0)))
@given(overlap=readout(A, B, d, m, u, i) <= readout(A, B, d, m, v, i))
@shows(Not(Classifies(A, B, cut, d, m, k)))
def thresholds_fail(p: Proof) -> None:
    """The threshold would lie below the reading on u, and not below the reading on v, which is no less."""
    classifies = p.suppose_not()
    p.have("feature i is on in u", readout(A, B, d, m, u, i) > cut(i), classifies(u, i))
    p.have("and off in v", readout(A, B, d, m, v, i) <= cut(i), classifies(v, i))


@theorem("probes-upper", "One matrix of probes serves every sparsity")
@given(sizes=Nat(d, m), entries=All((i, j), m, Abs(scaled_deviation(i, j)) <= alpha))
@shows(attained(alpha, a * A, b * B))
def probes_upper(p: Proof) -> None:
    """The bound on the entries does not mention k."""
    p.fix(k, eps)
    p.use("no error exceeds kα", error_by_entries(A=a * A, B=b * B), p["entries"])


@theorem("probes-lower", "One kernel vector bounds all probes", given=kernel_bound.given, shows=unbeaten(a))
def probes_lower(p: Proof) -> None:
    """The kernel vector mentions neither the probes nor k."""
    p.qed(kernel_bound)
