"""The best probes for a given A: their error is min(1, k·α), where α is read off the kernel of A."""

from typing import Any

from sympy import Rational, false

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    ForAll,
    Iff,
    Implies,
    Ind,
    Index,
    Lambda,
    Matrix,
    Nat,
    Ne,
    Or,
    Proof,
    Recovers,
    Sum,
    Table,
    choice,
    dot,
    example,
    theorem,
)
from ...library.gordan import V, ahead, balanced, gordan
from ...library.sums import sum_split
from ..framework.closed_form import SIZES, recovers_by_entries
from ..symbols import A, B, a, d, eps, f, g, i, j, k, m, r, s, u, v, w, x, y, z
from .reduction import (
    MASS,
    close,
    in_kernel,
    kernel_bound,
    kernel_entries,
    reduction_entries,
    reduction_sparsity,
)


def alpha_below(a: Any) -> Any:
    """α(A) < a, for a > 0: no entry of a nonzero kernel vector holds a share a of its ℓ₁ norm."""
    return ForAll(w, Implies(in_kernel(w), All(i, m, Implies(Ne(w(i), 0), Abs(w(i)) < a * MASS))))


W = Matrix("W")


def cancelling(f: Any, g: Any, V: Any, W: Any, d: Any) -> Any:
    """The weights f and g, nonnegative and not all 0, make the two lists of vectors cancel."""
    return And(
        All(j, m, And(f(j) >= 0, g(j) >= 0)),
        Sum(j, m, f(j) + g(j)) > 0,
        All(r, d, Eq(Sum(j, m, f(j) * V(j, r) + g(j) * W(j, r)), 0)),
    )


@theorem(
    "gordan-pairs",
    "Gordan's alternative for two lists of vectors",
    given={"sizes": Nat(d, m)},
    shows=Or(
        Exists(v, All(j, m, And(dot(V(j), v, d) > 0, dot(W(j), v, d) > 0))),
        Exists((f, g), cancelling(f, g, V, W, d)),
    ),
)
def gordan_pairs(p: Proof) -> None:
    joined = Lambda((j, r), Ind(j < m) * V(j, r) + Ind(j >= m) * W(j - m, r))
    serves, cancels = gordan_pairs.shows.args
    with p.show("a direction", Implies(Exists(v, ahead(v, 2 * m, joined)), serves)) as first:
        found = p.obtain("for the joined list", [v], first.assumptions[0])
        p.exhibit(v)
        p.fix(j)
        p.qed(found(j), found(m + j))
    with p.show("weights", Implies(Exists(u, balanced(u, 2 * m, joined)), cancels)) as second:
        found = p.obtain("for the joined list", [u], second.assumptions[0])
        later = Lambda(j, u(m + j))
        p.exhibit(u, later)
        signs, _, zero = cancelling(u, later, V, W, d).args
        with p.show("they cancel", zero) as cancel:
            term = Lambda(j, u(j) * joined(j, r))
            one = p.sum("the first list", j, m, Eq(term(j), u(j) * V(j, r)))
            two = p.sum("the second", j, m, Eq(term(m + j), later(j) * W(j, r)))
            p.qed(one, two, sum_split(f=term, n=m), found[2](r))
        p.qed(p.have("signs", signs, found[0](j), found[0](m + j)), cancel, sum_split(f=u, n=m))
    p.qed(first, second, p.use("the alternative", gordan(V=joined, n=2 * m)))


def probe_within(v: Any) -> Any:
    return All(j, m, Abs(dot(v, A(j), d) - Ind(Eq(i, j))) < a)


@theorem(
    "probe-by-duality",
    "If α(A) < a, each feature has a probe with every deviation below a",
    given={"sizes": And(Nat(d, m), Index(i, m), a > 0), "kernel": alpha_below(a)},
    shows=Exists(v, probe_within(v)),
)
def probe_by_duality(p: Proof) -> None:
    """One more coordinate scales the target, and makes the probe's 2m constraints homogeneous."""
    above, below = (
        Lambda((j, r), sign * Ind(r < d) * A(j, r) + Ind(r >= d) * (a - sign * Ind(Eq(i, j))))
        for sign in (1, -1)
    )
    either = gordan_pairs(V=above, W=below, d=d + 1)
    serves, cancels = (side.xreplace({V: above, W: below, d: d + 1}) for side in gordan_pairs.shows.args)
    with p.show("a solution is a probe", Implies(serves, Exists(v, probe_within(v)))) as solved:
        found = p.obtain("the solution", [u], solved.assumptions[0])
        gap = Lambda(j, dot(u, A(j), d) - u(d) * Ind(Eq(i, j)))
        with p.show("its constraints", All(j, m, Abs(gap(j)) < a * u(d))) as constraints:
            rows = [
                p.sum("", r, d, Eq(side(j, r) * u(r), sign * A(j, r) * u(r)))
                for side, sign in ((above, 1), (below, -1))
            ]
            p.qed(*rows, found(j))
        scale = p.have("its scale", u(d) > 0, constraints(i))
        p.exhibit(Lambda(r, u(r) / u(d)))
        p.fix(j)
        p.qed(p.use("divide", divided(x=dot(u, A(j), d), y=Ind(Eq(i, j)), s=u(d)), scale, constraints(j)))
    with p.show("weights would be a kernel vector", Implies(cancels, false)) as blocked:
        found = p.obtain("the weights", [f, g], blocked.assumptions[0])
        net = Lambda(j, f(j) - g(j))
        with p.show("in the kernel", in_kernel(net)) as kernel:
            each = Eq(f(j) * above(j, r) + g(j) * below(j, r), net(j) * A(j, r))
            p.qed(p.sum("", j, m, each), found[2](r))
        last = Eq(f(j) * above(j, d) + g(j) * below(j, d), a * (f(j) + g(j)) - Ind(Eq(i, j)) * net(j))
        heavy = p.have(
            "heavy at i", Eq(net(i), a * Sum(j, m, f(j) + g(j))), p.sum("", j, m, last), found[2](d)
        )
        mass = p.sum("its norm", j, m, Abs(net(j)) <= f(j) + g(j), found[0](j))
        positive = p.have("", net(i) > 0, heavy)
        p.qed(heavy, mass, positive, p.use("but α is small", p["kernel"](net, i), kernel, positive))
    p.qed(solved, blocked, p.use("the alternative", either))


@theorem(
    "divided",
    "Dividing a bound by a scale",
    given={"given": And(s > 0, Abs(x - s * y) < a * s)},
    shows=Abs(x / s - y) < a,
)
def divided(p: Proof) -> None:
    p.qed(p.have("above", x / s - y < a), p.have("below", y - x / s < a))


@theorem(
    "kernel-duality",
    "α(A) is the least size to which probes can hold the entries of BᵀA − I",
    given={"sizes": And(Nat(d, m), a > 0)},
    shows=Iff(Exists(B, close(a)), alpha_below(a)),
)
def kernel_duality(p: Proof) -> None:
    with p.show("probes bound the kernel", Implies(Exists(B, close(a)), alpha_below(a))) as necessary:
        small = p.obtain("the probes", [B], necessary.assumptions[0])
        with p.show("otherwise", Implies(a * MASS <= Abs(w(i)), false)):
            p.obtain("a large entry", [j], kernel_entries)
            p.qed(small(i, j))
    with p.show("the kernel gives probes", Implies(alpha_below(a), Exists(B, close(a)))) as sufficient:
        rows = All(i, m, Exists(v, probe_within(v)))
        with p.show("each feature has one", rows) as each:
            p.use("", probe_by_duality)
        p.qed(p.obtain("all of them", [B], choice(rows), each), witness=[B])
    p.qed(necessary, sufficient)


@theorem(
    "reduction",
    "The best probes for A err by min(1, k·α(A))",
    given={"sizes": And(SIZES, k >= 1), "tolerance": eps > 0},
    shows=Iff(Exists(B, Recovers(A, B, d, m, k, eps)), Or(eps > 1, alpha_below(eps / k))),
)
def reduction(p: Proof) -> None:
    """α(A) is the largest share |wᵢ|/‖w‖₁ in the kernel of A. The sparsity only rescales the tolerance."""
    recoverable = Exists(B, Recovers(A, B, d, m, k, eps))
    flat = Exists(B, close(eps / k))
    with p.show("recovery gives small entries", Implies(And(recoverable, eps <= 1), flat)) as necessary:
        p.obtain("probes", [B], necessary.assumptions[0])
        p.use("cancel their spikes", reduction_entries)
    with p.show("small entries give recovery", Implies(flat, recoverable)) as sufficient:
        p.obtain("probes", [B], sufficient.assumptions[0])
        p.qed(p.use("they recover", recovers_by_entries(mu=eps / k)), witness=[B])
    with p.show("the output 0 errs by 1", Implies(eps > 1, recoverable)) as trivial:
        p.exhibit(Lambda((i, r), 0))
        (allowed, *_) = p.fix(z, i)
        p.qed(allowed[0](i))
    p.qed(necessary, sufficient, trivial, p.use("duality", kernel_duality(a=eps / k)))


@example(of=reduction_sparsity, at={d: 9, m: 10, k: 3, eps: 1})
def reduction_sparsity_example(p: Proof) -> None:
    p.qed()


@example(of=reduction, at={d: 9, m: 10, k: 3, eps: 1})
def reduction_example(p: Proof) -> None:
    p.qed()


@example(
    of=kernel_bound,
    at={d: 2, m: 3, i: 0, a: Rational(1, 3), A: Table([[1, 0], [0, 1], [-1, -1]]), w: Table([1, 1, 1])},
)
def kernel_bound_example(p: Proof) -> None:
    p.qed()
