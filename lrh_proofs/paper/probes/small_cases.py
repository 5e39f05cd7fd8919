"""The lemmas behind the certificates of `lrh verify` and `lrh probes`.

Their hypotheses are closed once A, B and a few vectors are tables, so the checker evaluates them. The
matrices appear as a·A and b·B, which lets the tables be integers.
"""

from ...algebra.prelude import *
from ...library.conditions import subset
from ..framework.closed_form import SIZES, bound, error, error_by_entries, error_by_levels, scaled_deviation
from .reduction import kernel_bound

cut, up, down = Vector("t"), Vector("up"), Vector("down")


@theorem("worst-case-attained", "The worst error of given matrices, from levels and one input")
@given(error_by_levels.given, witness=And(Input(w, m, k), Index(l, m), error(w, l, a * A, b * B) >= bound))
@shows(Iff(Recovers(a * A, b * B, d, m, k, eps), bound < eps))
def worst_case_attained(p: Proof) -> None:
    """The levels bound every error, and the input w reaches that bound."""
    recovers = Recovers(a * A, b * B, d, m, k, eps)
    errors = p.use("no error is larger", error_by_levels)
    with p.show("sufficient", Implies(bound < eps, recovers)):
        p.qed(errors(z, i))
    with p.show("necessary", Implies(recovers, bound < eps)):
        p.calc("≤", error(w, l, a * A, b * B))
        p.calc("<", eps, p[recovers](w, l))


reading = define((i, j), a * b * dot(B(i), A(j), d))  # Entry (i, j) of BᵀA, for the scaled matrices.
# At least any sum of `count` entries of row i off the diagonal, taken with this sign.
top = define((x, y, c), x * y + Sum(j, m, Ind(Ne(j, i)) * Max(c * reading(i, j) - y, 0)))


@theorem("thresholds-by-levels", "Thresholds that classify, in a form that can be evaluated")
@given(sizes=SIZES)
@given(
    rows=All(
        i,
        m,
        And(
            up(i) >= 0,
            down(i) >= 0,
            top(k, up(i), 1) <= cut(i),
            cut(i) < reading(i, i) - top(k - 1, down(i), -1),
        ),
    )
)
@shows(Classifies(a * A, b * B, cut, d, m, k))
def thresholds_by_levels(p: Proof) -> None:
    """Without feature i, k others raise its probe; with it, only k − 1 others can lower it."""
    p.fix(z, i)
    p.let(f, Lambda(j, reading(i, j)))
    p.let(u, Lambda(j, Ind(Ne(j, i)) * z(j)))
    binary, own, noise = p[Binary(z, m)], Ind(Eq(j, i)) * z(j), Sum(j, m, u(j) * f(j))
    reads = readout(a * A, b * B, d, m, z, i)
    count = p.sum("u holds the other active features", j, m, Eq(u(j), Ind(Ne(z(j), 0)) - own), binary)
    few = p.have("they are few", Sum(j, m, u(j)) <= k - z(i), count)
    with p.show("signal and interference", Eq(reads, z(i) * f(i) + noise)):
        p.sum("split off feature i", j, m, Eq(u(j) * f(j), z(j) * f(j) - own * f(j)))
    for name, level, sign in (("raise", up(i), 1), ("lower", down(i), -1)):
        excess = Ind(Ne(j, i)) * Max(sign * f(j) - level, 0)
        with p.show(f"how far they {name} it", sign * noise <= (k - z(i)) * level + Sum(j, m, excess)):
            each = p.sum("split at the level", j, m, sign * u(j) * f(j) <= u(j) * level + excess, binary)
            p.qed(each, few, p.have("the level is not negative", level >= 0, p["rows"](i)))
    with p.case(Eq(z(i), 0), "feature i is off"):
        p.calc("≤", top(k, up(i), 1), start=reads)
        p.calc("≤", cut(i), p["rows"](i))
    with p.case(Eq(z(i), 1), "it is on"):
        p.calc("≥", f(i) - top(k - 1, down(i), -1), start=reads)
        p.calc(">", cut(i), p["rows"](i))


@theorem("thresholds-fail", "Two inputs that no threshold tells apart")
@given(inputs=And(subset(u), subset(v), Index(i, m), Eq(u(i), 1), Eq(v(i), 0)))
@given(overlap=readout(A, B, d, m, u, i) <= readout(A, B, d, m, v, i))
@shows(Not(Classifies(A, B, cut, d, m, k)))
def thresholds_fail(p: Proof) -> None:
    """The threshold would lie below the reading on u, and not below the reading on v, which is no less."""
    classifies = p.suppose_not()
    p.have("feature i is on in u", readout(A, B, d, m, u, i) > cut(i), classifies(u, i))
    p.have("and off in v", readout(A, B, d, m, v, i) <= cut(i), classifies(v, i))


# These probes err by at most kα, whatever k is.
attained = define(
    (alpha, A, B, d, m), ForAll((k, eps), Implies(And(Nat(k), k * alpha < eps), Recovers(A, B, d, m, k, eps)))
)


def unbeaten(alpha: Expression, A: Expression, d: Expression = d, m: Expression = m) -> Expression:
    """No probes err by less than min(1, kα), whatever k is."""
    allowed = And(Nat(k), k >= 1, eps <= 1, eps <= k * alpha)
    return ForAll((B, k, eps), Implies(allowed, Not(Recovers(A, B, d, m, k, eps))))


@theorem("probes-upper", "One matrix of probes serves every sparsity")
@given(sizes=Nat(d, m), entries=All((i, j), m, Abs(scaled_deviation(i, j)) <= alpha))
@shows(attained(alpha, a * A, b * B))
def probes_upper(p: Proof) -> None:
    """The bound on the entries does not mention k."""
    p.fix(k, eps, z, i)
    errors = p.use("no error exceeds kα", error_by_entries(A=a * A, B=b * B), p["entries"])
    p.qed(errors(z, i))


@theorem("probes-lower", "One kernel vector bounds all probes")
@given(kernel_bound.given)
@shows(unbeaten(a, A))
def probes_lower(p: Proof) -> None:
    """The kernel vector mentions neither the probes nor k."""
    p.fix(B, k, eps)
    p.qed(kernel_bound)
