"""The best probes for a given A: their error is min(1, k·α), where α is read off the kernel of A."""

from ...algebra.prelude import *
from ...library.conditions import in_kernel
from ...library.gordan import both_ahead, cancelling, gordan_pairs
from ..framework.closed_form import RECOVERS, SIZES, recovers_by_entries
from .reduction import MASS, close, kernel_bound, kernel_share, reduction_entries, reduction_sparsity

alpha_below = define(
    a,
    ForAll(w, Implies(in_kernel(w), All(i, m, Implies(Ne(w(i), 0), Abs(w(i)) < a * MASS)))),
    "α(A) < {a}",
    r"\alpha(A) < {a}",
    about="For a > 0: no entry of a nonzero kernel vector of A holds a share a of its ℓ₁ norm.",
)
HAS_PROBE = Exists(v, All(j, m, Abs(dot(v, A(j), d) - Ind(Eq(i, j))) < a))
TRIANGLE = Table([[1, 0], [0, 1], [-1, -1]])


@theorem("probe-by-duality", "If α(A) < a, each feature has a probe with every deviation below a")
@given(sizes=And(Nat(d, m), Index(i, m), a > 0), kernel=alpha_below(a))
@shows(HAS_PROBE)
def probe_by_duality(p: Proof) -> None:
    """One more coordinate scales the target, and makes the probe's 2m constraints homogeneous."""
    target, weights = Ind(Eq(i, j)), Exists((f, g), cancelling(d=d + 1))
    side = define(e, Lambda((j, r), e * Ind(r < d) * A(j, r) + Ind(r >= d) * (a - e * target)))
    p.let({M: side(1), N: side(-1)})
    with p.suppose("no weights cancel the constraints", weights) as none:
        p.obtain("the weights", [f, g], p[weights])
        p.let(w, Lambda(j, f(j) - g(j)))
        zero = p[All(r, d + 1, Eq(Sum(j, m, f(j) * M(j, r) + g(j) * N(j, r)), 0))]
        p.have("the old coordinates", in_kernel(w), zero(r))
        heavy = p.have("the new one", And(Eq(w(i), a * Sum(j, m, f(j) + g(j))), w(i) > 0), zero(d))
        mass = p.sum("the ℓ₁ norm of w", j, m, Abs(w(j)) <= f(j) + g(j))
        p.qed(heavy, mass, p.have("but α(A) is small", w(i) < a * MASS, p["kernel"](w, i)))
    either = p.use("Gordan's alternative", gordan_pairs(M=M, N=N, d=d + 1))
    found = p.obtain("so they have a solution", [u], both_ahead(d + 1), none, either)
    p.let(s, u(d))
    with p.show("its constraints", All(j, m, Abs(dot(u, A(j), d) - s * target) < a * s)) as constraints:
        p.sum("in M", r, d, Eq(M(j, r) * u(r), A(j, r) * u(r)))
        p.sum("in N", r, d, Eq(N(j, r) * u(r), -A(j, r) * u(r)))
        p.qed(found(j))
    scale = p.have("its scale is positive", s > 0, constraints(i))
    p.qed(constraints, scale, witness=[Lambda(r, u(r) / s)])


@theorem("kernel-duality", "α(A) is the least size to which probes can hold the entries of BᵀA − I")
@given(sizes=And(Nat(d, m), a > 0))
@shows(Iff(Exists(B, close(a)), alpha_below(a)))
def kernel_duality(p: Proof) -> None:
    """A kernel vector is the only obstacle, by Gordan's alternative for each probe in turn."""
    with p.show("probes bound the kernel", Implies(Exists(B, close(a)), alpha_below(a))):
        p.obtain("the probes", [B], p[Exists(B, close(a))])
        p.qed(kernel_share)
    with p.show("the kernel gives probes", Implies(alpha_below(a), Exists(B, close(a)))):
        p.have("each feature has one", All(i, m, HAS_PROBE), probe_by_duality)
        p.obtain("all of them", [B], choice(All(i, m, HAS_PROBE)))
        p.exhibit(B)


@theorem("reduction", "The best probes for A err by min(1, k·α(A))")
@given(sizes=And(SIZES, k >= 1), tolerance=eps > 0)
@shows(Iff(Exists(B, RECOVERS), Or(eps > 1, alpha_below(eps / k))))
def reduction(p: Proof) -> None:
    """α(A) is the largest share |wᵢ|/‖w‖₁ in the kernel of A. The sparsity only rescales the tolerance."""
    recoverable, flat = Exists(B, RECOVERS), Exists(B, close(eps / k))
    p.have("duality", Iff(flat, alpha_below(eps / k)), kernel_duality(a=eps / k))
    with p.show("recovery gives small entries", Implies(And(recoverable, eps <= 1), flat)):
        p.obtain("the probes", [B], p[recoverable])
        p.qed(reduction_entries)
    with p.show("small entries give recovery", Implies(flat, recoverable)):
        p.obtain("the probes", [B], p[flat])
        p.qed(recovers_by_entries(mu=eps / k), witness=[B])
    with p.show("the output 0 errs by 1", Implies(eps > 1, recoverable)):
        p.exhibit(Lambda((i, r), 0))


@example(of=reduction_sparsity, at={d: 9, m: 10, k: 3, eps: 1})
@example(of=reduction, at={d: 9, m: 10, k: 3, eps: 1})
def reduction_example(p: Proof) -> None:
    """Ten features in nine neurons, at k = 3 and ε = 1."""


@example(of=kernel_bound, at={d: 2, m: 3, i: 0, a: Rational(1, 3), A: TRIANGLE, w: Table([1, 1, 1])})
def kernel_bound_example(p: Proof) -> None:
    """Three vectors in the plane add up to 0, so each has a third of that kernel vector."""
