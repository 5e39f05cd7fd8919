"""Theorem 1.1: with basis pursuit, 60·k·ln(m/k) neurons are enough. The paper quotes it without a proof."""

from ...algebra.prelude import *
from ...library.analysis import log_bounds
from ...library.decay import FALL, THETA, log_by_powers
from ...library.dependence import neuron
from ...library.lattice import K, N, lattice_count, lists, short, size
from ...library.selection import active, sparse_sum_strict
from ...library.sign_rows import SHRINK, like_signs, sign_rows
from ...library.transfer import lattice_transfer, quadratic
from ..probes.reduction import close, kernel_share, reduction_achievable
from .elementary import one_neuron_each
from .formulas import NEEDED
from .incoherence import thm_1_2
from .pursuit import null_space, null_space_property, on_support, pursuit_recovers, pursuit_within

SIZES = {"sizes": And(Nat(d, m, k), k >= 1)}
SHARE, DRAWS = Rational("0.4001"), 6 * k + 1  # a share above 2/5 makes 6k + 1 draws enough
RATE = Rational("0.1045")  # what each row takes off the logarithm of the number of test vectors, at least
CONSTANT = 60
RATIO = 120  # of m to k. Up to it, m itself is within the bound
LOG = Ln(m / k)
square = define((u, A), Sum(r, d, neuron(u, r, A) ** 2), "‖{A}{u}‖²", r"\lVert {A} {u} \rVert^2")
keeps = define(
    (A, c, K),
    ForAll(u, Implies(short(u, K), square(u, A) >= c * d * dot(u, u, m))),
    "{A} keeps a share {c} of every whole vector of norm at most {K}",
    about="‖Au‖² ≥ c·d·‖u‖² whenever u has whole entries and ‖u‖₁ ≤ K.",
)


@theorem("short-vectors-kept", "Some rows of signs keep a share of every short whole vector")
@given(SIZES, ratio=m >= RATIO * k, rows=RATE * d >= DRAWS * LOG)
@shows(Exists(A, And(like_signs(), keeps(A, SHARE, DRAWS))))
def short_vectors_kept(p: Proof) -> None:
    """There are at most (m/k)^(6k + 1) such vectors, and each row takes a constant off the logarithm."""
    p.let(y, m / (3 * k))
    large = p.have("y is large", And(y >= Rational(RATIO, 3), Eq(m, 3 * k * y)))
    p.let(x, y / (y - 2))
    near = p.have("x is near 1", And(x >= 1, Eq(y + 2 * x, x * y), y * (x - 1) <= Rational("2.11")), large)
    p.obtain("list the test vectors", [N, U], lattice_count(K=DRAWS))
    with p.show("the list is short", Ln(N) <= DRAWS * LOG) as count:
        three = p.have("ln 3", Ln(3) >= Rational("1.06"), log_by_powers(x=3, b=Rational("1.01"), n=110))
        entries = p.have("the entries cost little", m * (x - 1) <= DRAWS * Ln(3), large, near, three)
        split = p.have("the ratio", Eq(LOG, Ln(3 * y)))
        p.calc("≤", Ln(Power(x, m) * Power(y, DRAWS)))
        p.calc("=", m * Ln(x) + DRAWS * Ln(y))
        p.calc("≤", m * (x - 1) + DRAWS * Ln(y), log_bounds)
        p.calc("≤", DRAWS * Ln(3 * y), entries)
        p.calc("=", DRAWS * LOG, split)
    with p.show("the rate", Ln(1 / SHRINK) - THETA * SHARE >= RATE) as rate:
        step = Rational("1.0001")
        gain, cost = Ln(1 / SHRINK), Ln(1 / FALL)
        p.have("what a row gains", gain >= 2608 * (1 - 1 / step), log_by_powers(x=1 / SHRINK, b=step, n=2608))
        p.have("what the share costs", cost <= 488 * (step - 1), log_by_powers(x=1 / FALL, b=step, n=488))
    p.have("there are enough rows", Ln(N) <= d * (Ln(1 / SHRINK) - THETA * SHARE), count, rate, p["rows"])
    p.obtain("the rows", [A], sign_rows(n=N, c=SHARE))
    p.exhibit(A)
    with p.show("every test vector", keeps(A, SHARE, DRAWS)):
        listed = p.obtain("its place in the list", [l], p[lists(U, N, m, DRAWS)](u))
        p.have("that column is kept", square(U(l)) >= SHARE * d * dot(U(l), U(l), m))
        p.sum("it has the same length", j, m, Eq(U(l, j) ** 2, u(j) ** 2), listed)
        with p.show("and the same image", All(r, d, Eq(neuron(U(l)) ** 2, neuron(u) ** 2))) as image:
            p.sum("entry by entry", j, m, Eq(U(l, j) * A(j, r), u(j) * A(j, r)), listed)
        p.summed("over all rows", image)


@theorem("kernel-is-flat", "If short whole vectors are kept, a kernel vector is spread over many entries")
@given(sizes=And(Nat(d, m, K), d >= 1, m >= 1, K >= 1), matrix=And(like_signs(), keeps()))
@given(kernel=All(r, d, Eq(neuron(v), 0)), norm=size(v) <= 1)
@shows(c * (K - 1) * dot(v, v, m) <= 1 - c)
def kernel_is_flat(p: Proof) -> None:
    """Otherwise a whole vector that stands in for Kv would lose too much of its length."""
    p.let(M, Lambda((i, j), dot(A(i), A(j), d) - c * d * Ind(Eq(i, j))))
    with p.show("the form of M", ForAll(w, Eq(quadratic(w), square(w) - c * d * dot(w, w, m)))) as form:
        p.sum("the identity's part", i, m, Eq(w(i) * dot(unit(i), w, m), w(i) ** 2))
    p.have("its diagonal", All(j, m, Eq(M(j, j), (1 - c) * d)), p[like_signs()](j))
    unseen = p.sum("A does not see v", r, d, Eq(neuron(v) ** 2, 0), p["kernel"](r))
    at_v = p.have("the form at v", Eq(quadratic(v), -c * d * dot(v, v, m)), form(v), unseen)
    p.obtain("a whole vector in place of Kv", [u], lattice_transfer(M=M, a=(1 - c) * d))
    p.calc("≤", quadratic(u), form(u), p[keeps()](u), start=0, why="u is kept")
    p.calc("≤", K * (1 - c) * d + K * (K - 1) * quadratic(v))
    p.calc("=", K * d * (1 - c - c * (K - 1) * dot(v, v, m)), at_v)


@theorem("pursuit-by-signs", "Rows of signs serve basis pursuit")
@given(SIZES, ratio=m >= RATIO * k, rows=RATE * d >= DRAWS * LOG)
@shows(Exists(A, pursuit_recovers()))
def pursuit_by_signs(p: Proof) -> None:
    """Their kernel vectors are so flat that no k entries hold half of one."""
    ratio = p.have("the ratio", And(m / k > 1, LOG > 0))
    p.have("there is a row", d > 0, p["rows"], ratio)
    p.obtain("the rows", [A], short_vectors_kept)
    p.exhibit(A)
    with p.show("the null-space property", null_space()):
        p.let(b, 1 / size(v))
        scale = p.have("the scale", And(b > 0, Eq(b * size(v), 1)))
        p.let(w, b * v)
        sizes = p.have("the entries scale", All(j, m, Eq(Abs(w(j)), b * Abs(v(j)))))
        p.have("w has norm 1", Eq(size(w), 1), p.summed("add them", sizes), scale)
        p.have("and is in the kernel", All(r, d, Eq(neuron(w), 0)), p[All(r, d, Eq(neuron(v), 0))](r))
        flat = p.use("so it is flat", kernel_is_flat(v=w, c=SHARE, K=DRAWS))
        tangent = p.have("a square", ForAll(x, x <= k * x**2 + 1 / (4 * k)), hint=[2 * k * x - 1])
        p.sum("on the support", j, m, Eq(b * active * Abs(v(j)), active * Abs(w(j))), sizes)
        below = active * Abs(w(j)) <= k * w(j) ** 2 + active / (4 * k)
        total = p.sum("entry by entry", j, m, below, tangent(w(j)), tangent(-w(j)))
        p.calc("≤", k * dot(w, w, m) + Sum(j, m, active) / (4 * k), total, start=on_support(w))
        p.calc("≤", k * dot(w, w, m) + Rational(1, 4), why="z has at most k entries")
        p.calc("<", HALF, flat)
        p.qed(p.have("under half", 2 * b * on_support(v) < b * size(v), scale), scale)
    p.qed(null_space_property)


@theorem("pursuit-by-probes", "Where linear probes err by less than 1/2, basis pursuit is exact")
@given(SIZES, features=m >= 1, achievable=Achievable(d, m, k, HALF))
@shows(Exists(A, pursuit_recovers()))
def pursuit_by_probes(p: Proof) -> None:
    """No single entry of a kernel vector then holds a share 1/(2k) of it."""
    share = 1 / (2 * k)
    p.obtain("small entries", [A, B], close(share), reduction_achievable(a=share, eps=HALF))
    p.exhibit(A)
    with p.show("the null-space property", null_space()):
        p.write(mu, share * size(v))
        with p.show("each entry", All(i, m, Abs(v(i)) < mu)) as each:
            p.use("probe i reads 0", kernel_share(w=v, a=share))
        p.have("k entries", on_support(v) < k * mu, sparse_sum_strict(f=v, mu=mu), each)
    p.qed(null_space_property)


@theorem("thm-1.1", "Theorem 1.1: compressed sensing")
@given(sizes=And(Nat(m, k), k >= 1), sparse_enough=2 * k <= m)
@shows(pursuit_within(CONSTANT * k * LOG))
def thm_1_1(p: Proof) -> None:
    """Random rows of signs leave only flat vectors in the kernel. Small cases need only linear probes."""
    bound = CONSTANT * k * LOG
    ratio = p.have("the ratio", m / k >= 2)
    half = p.have("its logarithm", LOG >= HALF, ratio, log_bounds(x=m / k))
    p.let(d, Floor(bound), eq=10)
    p.have("the number of neurons", And(Nat(d), d <= bound, d > bound - 1), half)
    with p.show("they are enough", Exists(A, pursuit_recovers())) as enough:
        with p.case(m < RATIO * k, "few features"):
            with p.show("a neuron for each", m <= bound):
                with p.case(m < 16 * k):
                    p.qed(half)
                with p.otherwise():
                    two = p.have("ln 2", Ln(2) >= HALF, log_bounds(x=2))
                    more = p.have("a larger logarithm", LOG >= Ln(16), p.have("a larger ratio", m / k >= 16))
                    p.qed(p.have("at least 2", LOG >= 2, two, more))
            p.have("linear probes serve", Achievable(d, m, k, HALF), one_neuron_each(eps=HALF))
            p.qed(pursuit_by_probes)
        with p.otherwise("many features"):
            powers = log_by_powers(x=RATIO, b=Rational("1.04"), n=120)
            least = p.have("ln 120", Ln(RATIO) >= Rational("4.6"), powers)
            more = p.have("a larger logarithm", And(m / k >= RATIO, LOG >= Ln(RATIO)))
            large = p.have("it is large", LOG >= Rational("4.6"), least, more)
            with p.case(k <= 3, "few of them active"):
                powers = log_by_powers(x=3, b=Rational("1.0111"), n=100)
                three = p.have("ln 3", Ln(3) <= Rational("1.11"), powers)
                small = p.have("ln k and ln(m − 1)", And(0 <= Ln(k), Ln(k) <= Ln(3), Ln(m - 1) <= Ln(m)))
                pairs = p.have("the pairs", Ln(m * (m - 1)) <= Rational("2.485") * LOG, small, three, large)
                p.calc("≤", 8 * k**2 * Rational("2.485") * LOG, pairs, start=NEEDED.subs(eps, HALF))
                p.calc("≤", 24 * k * Rational("2.485") * LOG, large)
                p.calc("<", d, large)
                p.obtain("Theorem 1.2", [B], Recovers(B, B, d, m, k, HALF), thm_1_2(eps=HALF))
                p.have("linear probes serve", Achievable(d, m, k, HALF), witness=[B, B])
                p.qed(pursuit_by_probes)
            with p.otherwise("four or more active"):
                product = p.have("the product", And(k >= 4, k * LOG >= 4 * LOG, k * LOG >= 18), large)
                p.have("there are enough rows", RATE * d >= DRAWS * LOG, large, product)
                p.qed(pursuit_by_signs)
    p.obtain("the matrix", [A], enough)
    p.exhibit(d, A)


@example(of=thm_1_1, at={m: 10**6, k: 10})
def thm_1_1_example(p: Proof) -> None:
    """Ten active features among a million."""
