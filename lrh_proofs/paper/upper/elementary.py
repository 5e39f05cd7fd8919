"""Constructions that need no randomness and no algebra: the edges of the problem, and simplices."""

from ...algebra.prelude import *
from ...library.sums import sum_split
from ..framework.closed_form import SIZES, deviation
from ..probes.reduction import achievable_by_entries, close, entries_monotone, within

TASK, GOAL = {"sizes": And(SIZES, k >= 1)}, Achievable(d, m, k, eps)
IDENTITY = Lambda((j, r), Ind(Eq(r, j)))
CORNERS, CENTRED = Lambda((j, r), Ind(Eq(r, j)) - Ind(Eq(j, s))), Lambda((i, r), Ind(Eq(r, i)) - 1 / (s + 1))
entries_at_most = define(
    (alpha, A, B, d, m), within(alpha), "{A} and {B} hold {m} features in {d} neurons to within {alpha}"
)
# The block-diagonal matrix of a d×m matrix and another.
beside = define((M, N), Ind(j < m) * Ind(r < d) * M(j, r) + Ind(j >= m) * Ind(r >= d) * N(j - m, r - d))


@theorem("achievable-by-construction", "A construction also serves more neurons or fewer features")
@given(TASK, shape=And(Nat(e, n), e <= d, m <= n), entries=entries_at_most(d=e, m=n), small=k * alpha < eps)
@shows(GOAL)
def achievable_by_construction(p: Proof) -> None:
    """Its entries are below ε/k, and stay so in the new shape."""
    p.have("the budget", alpha < eps / k)
    p.obtain("in the new shape", [P, Q], entries_monotone(a=eps / k, d=e, e=d, m=n, n=m))
    p.qed(achievable_by_entries(A=P, B=Q, a=eps / k))


@theorem("no-neurons", "The output 0 meets every ε above 1")
@given(sizes=SIZES, tolerance=eps > 1)
@shows(GOAL)
def no_neurons(p: Proof) -> None:
    """No feature is larger than 1."""
    p.exhibit(Lambda((j, r), 0), Lambda((j, r), 0))


@theorem("one-neuron-each", "d(m, k, ε) ≤ m")
@given(TASK, tolerance=eps > 0, dimension=m <= d)
@shows(GOAL)
def one_neuron_each(p: Proof) -> None:
    """The identity matrix reads every feature exactly."""
    p.let(A, IDENTITY)
    p.have("AᵀA = I", entries_at_most(0, A, A, m, m))
    p.qed(achievable_by_construction(B=A, e=m, n=m, alpha=0))


@theorem("one-neuron-for-all", "One neuron holds any number of features if ε > k/2")
@given(TASK, tolerance=2 * eps > k, dimension=d >= 1)
@shows(GOAL)
def one_neuron_for_all(p: Proof) -> None:
    """Every probe reads half of every feature."""
    p.let({A: Lambda((j, r), 1), B: Lambda((j, r), HALF)})
    p.have("every entry of BᵀA is 1/2", entries_at_most(HALF, d=1))
    p.qed(achievable_by_construction(e=1, n=m, alpha=HALF))


@theorem("two-neurons-for-all", "Two neurons hold any number of features if ε ≥ k/2")
@given(TASK, tolerance=2 * eps >= k, dimension=d >= 2)
@shows(GOAL)
def two_neurons_for_all(p: Proof) -> None:
    """Points of a parabola, probed by their normals: each probe reads its own point highest."""
    p.let({a: 1 / (2 * m**2), A: Lambda((j, r), (1 - r) * j + r * (m**2 - j**2))})
    p.let(B, Lambda((i, r), (1 + a) / 2 / (m**2 + i**2) * ((1 - r) * 2 * i + r)))
    with p.show("every entry", close(HALF, d=2)) as entries:
        p.let(x, (i - j) ** 2 / (m**2 + i**2))
        gap = p.have("the gap", And(0 < a, a < 1, a <= 1 / (m**2 + i**2)))
        entry = p.have("the reading drops by x", Eq(dot(B(i), A(j), 2), (1 + a) * (1 - x) / 2))
        with p.case(Eq(i, j), "a probe on its own feature"):
            p.qed(entry, gap, p.have("no drop", Eq(x, 0)))
        with p.otherwise("a probe on another"):
            step = p.have("they are a whole step apart", And(1 <= (i - j) ** 2, (i - j) ** 2 <= m**2 + i**2))
            p.qed(entry, gap, p.have("the drop", And(a <= x, x <= 1), step, gap))
    p.obtain("in d dimensions", [P, Q], entries_monotone(a=HALF, d=2, e=d, n=m), entries)
    p.qed(achievable_by_entries(A=P, B=Q, a=HALF))


@theorem("entries-side-by-side", "Two constructions on separate neurons")
@given(sizes=And(Nat(d, m, e, n), alpha >= 0), first=entries_at_most())
@given(second=entries_at_most(alpha, U, V, e, n))
@shows(Exists((P, Q), entries_at_most(alpha, P, Q, d + e, m + n)))
def entries_side_by_side(p: Proof) -> None:
    """In block-diagonal matrices, features of different blocks do not interfere."""
    p.exhibit({P: Lambda((j, r), beside(A, U)), Q: Lambda((j, r), beside(B, V))})
    p.fix(i, j)
    term, early, late = Lambda(r, Q(i, r) * P(j, r)), Ind(i < m) * Ind(j < m), Ind(i >= m) * Ind(j >= m)
    p.sum("the first block", r, d, Eq(term(r), early * B(i, r) * A(j, r)))
    p.sum("the second block", r, e, Eq(term(d + r), late * V(i - m, r) * U(j - m, r)))
    blocks = early * dot(B(i), A(j), d) + late * dot(V(i - m), U(j - m), e)
    entry = p.have("the entry", Eq(dot(Q(i), P(j), d + e), blocks), sum_split(f=term, m=d, n=e))
    with p.case(And(i < m, j < m), "both in the first block"):
        p.qed(p["first"](i, j), entry)
    with p.case(And(i >= m, j >= m), "both in the second"):
        p.qed(p["second"](i - m, j - m), entry)
    with p.otherwise("one in each"):
        p.have("they do not meet", And(Eq(early, 0), Eq(late, 0), Ne(i, j)))


@theorem("simplex-entries", "s + 1 features that sum to zero")
@given(size=Nat(s))
@shows(entries_at_most(1 / (s + 1), U, V, s, s + 1), where={U: CORNERS, V: CENTRED})
def simplex_entries(p: Proof) -> None:
    """The last feature is minus the sum of the others, and each probe is centred."""
    p.fix(i, j)
    p.have("every entry", Eq(deviation(i, j, U, V, s), -1 / (s + 1)))


@theorem("simplices", "Simplices side by side")
@given(TASK, blocks=And(Nat(n, s), n * s <= d, m <= d + n), small=k < eps * (s + 1))
@shows(GOAL)
def simplices(p: Proof) -> None:
    """Each block of s neurons holds s + 1 features, and each neuron left over holds one."""
    rest, size = d - n * s, 1 / (s + 1)
    blocks = Exists((A, B), entries_at_most(size, A, B, rest + t * s, rest + t * s + t))
    none = p.have("the neurons left over", blocks.subs(t, 0), witness=[IDENTITY, IDENTITY])
    with p.induction("block by block", t, blocks, base=[none]) as every:
        p.obtain("so far", [A, B], every.hypothesis)
        p.let({U: CORNERS, V: CENTRED})
        p.have("one more simplex", entries_at_most(size, U, V, s, s + 1), simplex_entries)
        p.qed(entries_side_by_side(alpha=size, d=rest + t * s, m=rest + t * s + t, e=s, n=s + 1))
    p.obtain("all blocks", [A, B], every(n))
    p.qed(achievable_by_construction(e=d, n=d + n, alpha=size))
