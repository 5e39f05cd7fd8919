"""Sparsity only rescales the problem: an error below ε at sparsity k is an error below ε/k at sparsity 1."""

from ...algebra.prelude import *
from ...library.conditions import in_kernel
from ...library.selection import largest_terms, weighted_sum
from ...library.sums import largest_term, sum_cut
from ..framework.closed_form import (
    EVERY_SUPPORT, RECOVERS, SIZE, SIZES, closed_form, deviation, recovers_by_entries,
)  # fmt: skip

SETTING = And(SIZES, k >= 1, eps <= 1)
ENTRYWISE = r"\left|{{{B}}}^{{\top}} {A} - I\right| %s {a} \text{{ entrywise}}"
close = define((a, A, B, d, m), All((i, j), m, SIZE < a), "|{B}ᵀ{A} − I| < {a} entrywise", ENTRYWISE % "<")
within = define((a, B, A), All((i, j), m, SIZE <= a), "|{B}ᵀ{A} − I| ≤ {a} entrywise", ENTRYWISE % r"\le")
excess = define(
    (i, t),
    Sum(l, m, Max(Abs(deviation(i, l)) - t, 0)),
    "excess({i}, {t})",
    r"\operatorname{{excess}}({i}, {t})",
    about="How far the sizes in row i of BᵀA − I rise above the level t, in all.",
)
# Each row's level θᵢ shows that its worst error is at most c.
levelled = define(c, All(i, m, And(theta(i) >= 0, k * theta(i) + excess(i, theta(i)) <= c)))
MASS = Sum(j, m, Abs(w(j)))


@theorem("recovery-levels", "Recovery is always shown by levels")
@given(sizes=And(SIZES, m >= 1), recovers=RECOVERS)
@shows(Exists((theta, c), And(c < eps, levelled(c))))
def recovery_levels(p: Proof) -> None:
    """The level of a row of BᵀA − I is its k-th largest size, and c is the worst error itself."""
    supports = p.have("the closed form", EVERY_SUPPORT, closed_form)
    rows = All(i, m, Exists(t, And(t >= 0, k * t + excess(i, t) < eps)))
    with p.show("each row has a level", rows):
        p.obtain("its k largest sizes", [T, t], largest_terms(f=Lambda(j, SIZE)))
        p.have("they add up to less than ε", Sum(j, m, T(j) * SIZE) < eps, supports(T, i))
        p.exhibit(t)
    p.obtain("the levels", [theta], choice(rows))
    p.let(f, Lambda(i, k * theta(i) + excess(i, theta(i))))
    p.obtain("the worst row", [s], largest_term(f=f, n=m))
    p.exhibit(theta, f(s))


@theorem("cancel-spikes", "Good probes cancel the spikes of B, and so give better ones")
@given(sizes=And(SIZES, k >= 1), levels=levelled(c), probes=within(x, P), range=And(c <= 1, c <= k * x))
@shows(Exists(Q, within(c / k + c * (x - c / k), Q)))
def cancel_spikes(p: Proof) -> None:
    """Let L hold the spikes of E = BᵀA − I. Then Qᵀ = Bᵀ − LPᵀ has QᵀA − I = E − L − L(PᵀA − I)."""
    better = c / k + c * (x - c / k)
    budget = Implies(And(t >= 0, y >= 0, k * t + y <= c), t + x * y <= better)
    with p.show("a level t and an excess y allow so much", ForAll((t, y), budget)) as allowed:
        room = p.have("both are small", And(0 <= c - y, 0 <= x - c / k))
        p.calc("≤", c / k + y * (x - c / k), p["range"])
        p.calc("≤", better, room)
    p.let(E, Lambda((i, j), deviation(i, j)))
    p.let(L, Lambda((i, j), Max(E(i, j) - theta(i), 0) - Max(-E(i, j) - theta(i), 0)))
    p.exhibit({Q: Lambda((i, r), B(i, r) - Sum(l, m, L(i, l) * P(l, r)))})
    p.fix(i, j)
    leak, over = Sum(l, m, L(i, l) * deviation(l, j, B=P)), excess(i, theta(i))
    flat = p.have("without its spike an entry is within the level", Abs(E(i, j) - L(i, j)) <= theta(i))
    with p.show("the spikes leak little", Abs(leak) <= x * over) as small:
        mass = p.sum("they make up the excess", l, m, Eq(Abs(L(i, l)), Max(Abs(E(i, l)) - theta(i), 0)))
        p.calc("≤", x * Sum(l, m, Abs(L(i, l))), weighted_sum(w=L(i), T=Lambda(l, deviation(l, j, B=P))))
        p.calc("=", x * over, mass)
    p.calc("=", Abs(E(i, j) - L(i, j) - leak))
    p.calc("≤", Abs(E(i, j) - L(i, j)) + Abs(leak))
    p.calc("≤", theta(i) + x * over, flat, small)
    p.calc("≤", better, allowed(theta(i), over), p["levels"](i))


@theorem("probes-by-levels", "Cancelling spikes again and again brings every entry near c/k")
@given(sizes=And(SIZES, k >= 1), levels=levelled(c), range=And(c >= 0, c < 1, c / k < a))
@shows(Exists(Q, within(a, Q)))
def probes_by_levels(p: Proof) -> None:
    """Start from the probes 0. Until the entries are within a, each round gains at least η."""
    p.let(eta, (1 - c) * (a - c / k))
    after = define(s, Exists((Q, y), And(within(y, Q), y >= a, y <= Max(a, a + 1 - s * eta))))
    start = p.have("the probes 0", after(0), witness=[Lambda((i, r), 0), a + 1])
    with p.induction("each round", s, after(s), base=[start]) as every:
        p.obtain("the probes so far", [P, x], every.hypothesis)
        p.obtain("cancel the spikes", [Q], cancel_spikes)
        p.have("this gains η", And(eta > 0, c / k + c * (x - c / k) <= x - eta))
        p.exhibit(Q, Max(a, x - eta))
    p.let(n, Floor(1 / eta) + 1)
    p.have("n rounds are enough", And(Nat(n), n * eta >= 1))
    p.obtain("the last round", [Q, x], every(n))
    p.exhibit(Q)


@theorem("reduction-entries", "If some probes recover, then others have every entry of BᵀA − I below ε/k")
@given(setting=SETTING, recovers=RECOVERS)
@shows(Exists(P, close(eps / k, B=P)))
def reduction_entries(p: Proof) -> None:
    """The new probes are combinations of the old ones. No duality is needed to find them."""
    with p.case(m < 1, "no features"):
        p.exhibit(B)
    with p.otherwise():
        p.obtain("the levels and the worst error", [theta, c], recovery_levels)
        p.have("it is not negative", c >= 0, p[levelled(c)](0))
        p.let(a, (c + eps) / (2 * k))
        p.have("there is room", And(c / k < a, a < eps / k))
        p.obtain("cancel the spikes", [Q], probes_by_levels)
        p.exhibit(Q)


@theorem("reduction-achievable", "An achievable shape has matrices with small entries")
@given(setting=SETTING, bound=eps <= k * a, achievable=Achievable(d, m, k, eps))
@shows(Exists((A, B), close(a)))
def reduction_achievable(p: Proof) -> None:
    """Keep the vectors, and flatten the probes."""
    p.obtain("matrices that recover", [A, B], p["achievable"])
    p.obtain("flatter probes", [P], reduction_entries)
    p.exhibit(A, P)


@theorem("achievable-by-entries", "Matrices with small entries achieve their shape")
@given(sizes=And(SIZES, k >= 1), entries=close(a), bound=k * a <= eps)
@shows(Achievable(d, m, k, eps))
def achievable_by_entries(p: Proof) -> None:
    """The same matrices recover."""
    p.qed(recovers_by_entries(mu=a), witness=[A, B])


@theorem("reduction-sparsity", "d(m, k, ε) = d(m, 1, ε/k)")
@given(setting=SETTING)
@shows(Iff(Achievable(d, m, k, eps), Achievable(d, m, 1, eps / k)))
def reduction_sparsity(p: Proof) -> None:
    """Either side says that some d×m matrices have every entry of BᵀA − I below ε/k."""
    sparse, single = {"k": k, "eps": eps}, {"k": 1, "eps": eps / k}
    for name, old, new in (("from k to 1", sparse, single), ("from 1 to k", single, sparse)):
        with p.show(name, Implies(Achievable(d, m, *old.values()), Achievable(d, m, *new.values()))):
            p.obtain("small entries", [A, B], reduction_achievable(a=eps / k, **old))
            p.qed(achievable_by_entries(a=eps / k, **new))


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


@theorem("kernel-share", "Small entries of BᵀA − I leave no entry of a kernel vector a large share")
@given(sizes=And(Nat(d, m), Index(i, m)), entries=close(a), kernel=in_kernel(w))
@shows(And(Abs(w(i)) <= a * MASS, Implies(Ne(w(i), 0), Abs(w(i)) < a * MASS)))
def kernel_share(p: Proof) -> None:
    """Probe i reads 0 on w, so its deviations, weighted by w, add up to −wᵢ."""
    silent = p.sum("probe i reads 0", r, d, Eq(B(i, r) * Sum(j, m, w(j) * A(j, r)), 0), p["kernel"](r))
    p.obtain("its largest deviation", [s], largest_term(f=Lambda(j, SIZE), n=m))
    p.let(x, Abs(deviation(i, s)))
    p.calc("=", Abs(Sum(j, m, w(j) * deviation(i, j))), silent, start=Abs(w(i)))
    p.calc("≤", x * MASS, weighted_sum(T=Lambda(j, deviation(i, j))))
    p.have("that deviation is small", x < a, p["entries"](i, s))


@theorem("kernel-bound", "A kernel vector w makes all probes err by at least min(1, k·|wᵢ|/‖w‖₁)")
@given(sizes=And(Nat(d, m), Index(i, m)), kernel=in_kernel(w), weight=And(Ne(w(i), 0), a * MASS <= Abs(w(i))))
@shows(Implies(And(Nat(k), k >= 1, eps <= 1, eps <= k * a), Not(RECOVERS)))
def kernel_bound(p: Proof) -> None:
    """Recovery would give probes with entries below ε/k, and so leave wᵢ a smaller share than it has."""
    p.fix()
    p.suppose_not()
    p.obtain("flatter probes", [P], reduction_entries)
    p.calc("<", eps / k * MASS, kernel_share(B=P, a=eps / k), start=Abs(w(i)))
