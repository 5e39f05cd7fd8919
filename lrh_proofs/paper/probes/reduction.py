"""Sparsity only rescales the problem: an error below ε at sparsity k is an error below ε/k at sparsity 1."""

from typing import Any

from sympy import false, symbols

from ...algebra import (
    Abs,
    Achievable,
    All,
    And,
    Eq,
    Exists,
    Floor,
    Iff,
    Implies,
    Index,
    Lambda,
    Matrix,
    Max,
    Nat,
    Ne,
    Not,
    Proof,
    Recovers,
    Some,
    Sum,
    choice,
    theorem,
)
from ...library.selection import largest_terms
from ...library.sums import largest_term, sum_term
from ..framework.closed_form import (
    EVERY_SUPPORT,
    SIZES,
    T,
    closed_form,
    deviation,
    level,
    recovers_by_entries,
)
from ..symbols import A, B, a, c, d, eps, i, j, k, l, m, r, s, t, w, x, y

P, Q = Matrix("P"), Matrix("Q")  # other probes for the same A
eta = symbols("eta")
SETTING = And(SIZES, k >= 1, eps <= 1)


def close(a: Any, A: Any = A, B: Any = B, d: Any = d, m: Any = m) -> Any:
    """Every entry of BᵀA − I is below a in size."""
    return All((i, j), m, Abs(deviation(i, j, A, B, d)) < a)


def within(a: Any, B: Any) -> Any:
    return All((i, j), m, Abs(deviation(i, j, B=B)) <= a)


def excess(i: Any, t: Any) -> Any:
    """How far the sizes in row i of BᵀA − I rise above the level t, in all."""
    return Sum(l, m, Max(Abs(deviation(i, l)) - t, 0))


def levelled(c: Any) -> Any:
    """Each row's level shows that its worst error is at most c."""
    return All(i, m, And(level(i) >= 0, k * level(i) + excess(i, level(i)) <= c))


@theorem(
    "recovery-levels",
    "Recovery is always shown by levels",
    given={"sizes": And(SIZES, m >= 1), "recovers": Recovers(A, B, d, m, k, eps)},
    shows=Exists((level, c), And(c < eps, levelled(c))),
)
def recovery_levels(p: Proof) -> None:
    """The converse of `error-by-levels`. The bound c is the worst error itself."""
    supports = p.have("closed form", EVERY_SUPPORT, closed_form)
    rows = All(i, m, Exists(t, And(t >= 0, k * t + excess(i, t) < eps)))
    with p.show("each row has a level", rows) as each:
        top = p.obtain("its k largest sizes", [T, t], largest_terms(f=Lambda(j, Abs(deviation(i, j)))))
        p.qed(p.use("their sum", supports(T, i), top), witness=[t])
    levels = p.obtain("the levels", [level], choice(rows), each)
    bound = Lambda(i, k * level(i) + excess(i, level(i)))
    worst = p.obtain("the worst row", [s], largest_term(f=bound, n=m))
    p.exhibit(level, bound(s))
    p.qed(levels(s), p.have("it bounds all", levelled(bound(s)), levels(i), worst[2](i)))


@theorem(
    "weighted-sum",
    "A weighted sum of bounded terms",
    given={"size": Nat(m), "bounded": All(l, m, Abs(T(l)) <= x)},
    shows=Abs(Sum(l, m, w(l) * T(l))) <= x * Sum(l, m, Abs(w(l))),
)
def weighted_sum(p: Proof) -> None:
    p.sum("above", l, m, w(l) * T(l) <= x * Abs(w(l)), p["bounded"])
    p.sum("below", l, m, -w(l) * T(l) <= x * Abs(w(l)), p["bounded"])


def spike(y: Any, t: Any) -> Any:
    """The part of y that lies beyond ±t."""
    return Max(y - t, 0) - Max(-y - t, 0)


@theorem(
    "spike",
    "A number splits into a part within a level and a spike beyond it",
    given={"level": t >= 0},
    shows=And(Abs(y - spike(y, t)) <= t, Eq(Abs(spike(y, t)), Max(Abs(y) - t, 0))),
)
def spike_split(p: Proof) -> None:
    p.qed()


@theorem(
    "cancel-spikes",
    "Good probes cancel the spikes of B, and so give better ones",
    given={
        "sizes": And(SIZES, k >= 1),
        "levels": levelled(c),
        "probes": within(x, P),
        "range": And(c <= 1, c <= k * x),
    },
    shows=Exists(Q, within(c / k + c * (x - c / k), Q)),
)
def cancel_spikes(p: Proof) -> None:
    """Write BᵀA − I = L + S, where L holds the spikes. Then Qᵀ = Bᵀ − LPᵀ has QᵀA − I = S − L(PᵀA − I)."""
    L = Lambda((i, l), spike(deviation(i, l), level(i)))
    better = Lambda((i, r), B(i, r) - Sum(l, m, L(i, l) * P(l, r)))
    p.exhibit(better)
    p.fix(i, j)
    row = p.use("row i", p["levels"](i))
    flat, leak = deviation(i, j) - L(i, j), Sum(l, m, L(i, l) * deviation(l, j, B=P))
    split = p.have("the new deviation", Eq(deviation(i, j, B=better), flat - leak))
    low = p.use("S is within the level", spike_split(y=deviation(i, j), t=level(i))[0], row)
    sizes = spike_split(y=deviation(i, l), t=level(i))[1]
    mass = p.sum(
        "L is the excess", l, m, Eq(Abs(L(i, l)), Max(Abs(deviation(i, l)) - level(i), 0)), sizes, row
    )
    column = p.have("column j", All(l, m, Abs(deviation(l, j, B=P)) <= x), p["probes"](l, j))
    small = p.use("the leak", weighted_sum(w=L(i), T=Lambda(l, deviation(l, j, B=P))), column)
    spare = p.sum("the excess is not negative", l, m, Max(Abs(deviation(i, l)) - level(i), 0) >= 0)
    total = p.use("contraction", contraction(t=level(i), y=excess(i, level(i))), row, spare)
    p.qed(split, low, mass, small, total)


@theorem(
    "spike-contraction",
    "The arithmetic of one round of cancelling",
    given={"given": And(k >= 1, t >= 0, y >= 0, k * t + y <= c, c <= 1, c <= k * x)},
    shows=t + x * y <= c / k + c * (x - c / k),
)
def contraction(p: Proof) -> None:
    floor = p.have("the fixed point", And(c / k >= 0, c / k <= x, y * c / k <= y / k, t + y / k <= c / k))
    p.qed(floor, p.have("the rest shrinks", y * (x - c / k) <= c * (x - c / k), floor))


@theorem(
    "probes-by-levels",
    "Cancelling spikes again and again brings every entry near c/k",
    given={"sizes": And(SIZES, k >= 1), "levels": levelled(c), "range": And(c >= 0, c < 1, c / k < a)},
    shows=Exists(Q, within(a, Q)),
)
def probes_by_levels(p: Proof) -> None:
    """Start from the probes 0. Until the entries are within a, each round gains at least η."""
    p.let(eta, (1 - c) * (a - c / k))
    gain = p.have("the gain", eta > 0)

    def after(rounds: Any) -> Any:
        return Exists((Q, y), And(within(y, Q), y >= a, y <= Max(a, a + 1 - rounds * eta)))

    start = p.have("no probes", after(0), witness=[Lambda((i, r), 0), a + 1])
    with p.induction("each round", s, after(s), base=[start]) as every:
        so_far = p.obtain("so far", [P, x], every.assumptions[1])
        better = p.obtain("cancel the spikes", [Q], cancel_spikes, p["levels"], so_far)
        p.exhibit(Q, Max(a, x - eta))
        shrinks = p.have("it gains η", c / k + c * (x - c / k) <= x - eta)
        p.qed(gain, p.have("the new probes", within(Max(a, x - eta), Q), better(i, j), shrinks))
    rounds = Floor(1 / eta) + 1
    enough = p.have("enough rounds", And(Nat(rounds), rounds * eta >= 1), gain)
    last = p.obtain("the last round", [P, x], every(rounds), enough)
    p.qed(p.have("within a", within(a, P), last[0](i, j), enough), witness=[P])


@theorem(
    "reduction-entries",
    "If some probes recover, then others have every entry of BᵀA − I below ε/k",
    given={"setting": SETTING, "recovers": Recovers(A, B, d, m, k, eps)},
    shows=Exists(P, close(eps / k, B=P)),
)
def reduction_entries(p: Proof) -> None:
    """The new probes are combinations of the old ones. No duality is needed to find them."""
    with p.show("with features", Implies(m >= 1, Exists(P, close(eps / k, B=P)))) as some:
        levels = p.obtain("levels", [level, c], recovery_levels)
        sign = p.have("the worst error is not negative", c >= 0, levels[1](0))
        between = (c + eps) / (2 * k)
        found = p.obtain("flatter probes", [Q], probes_by_levels(a=between), levels, sign)
        p.qed(p.have("below ε/k", close(eps / k, B=Q), found(i, j)), witness=[Q])
    p.qed(some, p.have("without", Implies(m < 1, Exists(P, close(eps / k, B=P))), witness=[B]))


@theorem(
    "reduction-achievable",
    "An achievable shape has matrices with small entries",
    given={"setting": SETTING, "bound": eps <= k * a, "achievable": Achievable(d, m, k, eps)},
    shows=Exists((A, B), close(a)),
)
def reduction_achievable(p: Proof) -> None:
    p.obtain("matrices", [A, B], p["achievable"])
    found = p.obtain("flatter probes", [P], reduction_entries)
    p.qed(p.have("below a", close(a, B=P), found(i, j), p.have("", eps / k <= a)), witness=[A, P])


@theorem(
    "achievable-by-entries",
    "Matrices with small entries achieve their shape",
    given={"sizes": And(SIZES, k >= 1), "entries": close(a), "bound": k * a <= eps},
    shows=Achievable(d, m, k, eps),
)
def achievable_by_entries(p: Proof) -> None:
    p.qed(p.use("they recover", recovers_by_entries(mu=a)), witness=[A, B])


@theorem(
    "reduction-sparsity",
    "d(m, k, ε) = d(m, 1, ε/k)",
    given={"setting": SETTING},
    shows=Iff(Achievable(d, m, k, eps), Achievable(d, m, 1, eps / k)),
)
def reduction_sparsity(p: Proof) -> None:
    """Either side says that some d×m matrices have every entry of BᵀA − I below ε/k."""
    sparse, single = {"k": k, "eps": eps}, {"k": 1, "eps": eps / k}
    for name, old, new in (("from k to 1", sparse, single), ("from 1 to k", single, sparse)):
        with p.show(name, Implies(Achievable(d, m, *old.values()), Achievable(d, m, *new.values()))):
            p.obtain("small entries", [A, B], reduction_achievable(a=eps / k, **old))
            p.use("they suffice", achievable_by_entries(a=eps / k, **new))


def in_kernel(w: Any) -> Any:
    """Aw = 0."""
    return All(r, d, Eq(Sum(j, m, w(j) * A(j, r)), 0))


MASS = Sum(j, m, Abs(w(j)))
KERNEL_VECTOR = {
    "sizes": And(Nat(d, m), Index(i, m)),
    "kernel": in_kernel(w),
    "weight": And(Ne(w(i), 0), a * MASS <= Abs(w(i))),
}


@theorem(
    "kernel-entries",
    "A kernel vector of A forces a large entry in BᵀA − I",
    given=KERNEL_VECTOR,
    shows=Some(j, m, Abs(deviation(i, j)) >= a),
)
def kernel_entries(p: Proof) -> None:
    """Probe i reads 0 on w, so its deviations, weighted by w, add up to −wᵢ."""
    silent = p.sum("the probe reads 0", r, d, Eq(B(i, r) * Sum(j, m, w(j) * A(j, r)), 0), p["kernel"](r))
    cancel = p.have("the deviations", Eq(Sum(j, m, w(j) * deviation(i, j)), -w(i)), silent)
    largest = p.obtain("the largest", [s], largest_term(f=Lambda(j, Abs(deviation(i, j))), n=m))
    bound = p.use("weigh them", weighted_sum(T=Lambda(j, deviation(i, j)), x=Abs(deviation(i, s))), largest)
    mass = p.use("w is not 0", sum_term(f=Lambda(j, Abs(w(j))), n=m, t=i))
    p.qed(cancel, bound, mass, witness=[s])


@theorem(
    "kernel-bound",
    "A kernel vector w makes all probes err by at least min(1, k·|wᵢ|/‖w‖₁)",
    given=KERNEL_VECTOR,
    shows=Implies(And(Nat(k), k >= 1, eps <= 1, eps <= k * a), Not(Recovers(A, B, d, m, k, eps))),
)
def kernel_bound(p: Proof) -> None:
    p.fix()
    with p.show("otherwise", Implies(Recovers(A, B, d, m, k, eps), false)):
        flat = p.obtain("flatter probes", [P], reduction_entries)
        p.obtain("a large entry", [j], kernel_entries(B=P))
        p.qed(flat(i, j), p.have("", eps / k <= a))
