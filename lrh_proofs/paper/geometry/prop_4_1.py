"""Proposition 4.1: probes can be nearly orthogonal to their features, and features nearly parallel."""

from ...algebra import (
    Abs, All, And, Eq, Exists, Expression, Implies, Incoherent, Ind, Lambda, Ln, Nat, Ne, Proof, Recovers,
    Sqrt, Vector, at, cos, dot, norm, textbook, theorem,
)  # fmt: skip
from ..framework.closed_form import deviation, recovers_by_entries
from ..symbols import A, B, C, a, b, d, delta, eps, i, j, k, l, lam, m, mu, r, u, v, x, y
from ..upper.incoherence import NEEDED
from ..upper.lemma_2_2 import incoherent_exists
from .construction import (
    PAIR_COSINE, SHIFTED, a_star, b_star, remainders, shifted_orthogonal, shifted_parallel, shifted_recovers,
)  # fmt: skip
from .formulas import DELTA, INTERFERENCE, LAMBDA, MU, PROBE_COSINE, SHORTEST, SMALLEST_MU

CONSTANTS = And(eps > 0, eps < 1, delta > 0, delta < 1)
TASK = {"sizes": And(Nat(d, m), m >= 2), "sparsity": And(Nat(k), k >= 1), "constants": CONSTANTS}
POWER = 4  # (m + 2)(m + 1) < m⁴ from m = 2 on
NEURONS = incoherent_exists.given["dimension"].rhs.subs({Ln(m * (m - 1)): POWER * Ln(m), mu: SMALLEST_MU})
SLACK = delta + 2 * delta * eps / k


def strange(d: Expression, slack: Expression) -> dict[str, Expression]:
    """Recovery, with the angles of (i), (ii) and (iii) to within `slack`."""
    return {
        "recovery": Recovers(A, B, d, m, k, eps),
        "(i)": All(i, m, Abs(cos(A(i), B(i), d)) < slack),
        "(ii)": All((i, j), m, Implies(Ne(i, j), cos(A(i), A(j), d) > 1 - slack)),
        "(iii)": All((i, j), m, Implies(Ne(i, j), cos(B(i), B(j), d) > 1 - slack)),
    }


@theorem(
    "prop-4.1",
    "Proposition 4.1: recovery allows strange angles",
    given=TASK | {"dimension": d >= NEURONS},
    shows=Exists((A, B), And(*strange(d, SLACK).values())),
)
def prop_4_1(p: Proof) -> None:
    """Shift incoherent vectors by one long vector, and their copies as probes by another."""
    parts, pairs = strange(d, SLACK), (m + 2) * (m + 1)
    p.let(lam, LAMBDA)
    p.let(mu, MU)
    shift = p.have("the shift is set by δ", And(lam > 0, Eq(delta, DELTA)))
    p.have("μ is small enough", k * INTERFERENCE <= eps)
    with p.show("μ is not too small", And(0 < SMALLEST_MU, SMALLEST_MU <= mu)) as least:
        stretch = p.have("(1 + λ)² ≤ 2(1 + λ²)", delta * (1 + lam) ** 2 <= 2, shift, hint=[lam - 1])
        p.qed(stretch)
    with p.show("there is room for m + 2 vectors", 2 * Ln(pairs) / mu**2 < d, eq=49):
        few = p.have("there are few pairs", And(1 < pairs, pairs < m**POWER))
        logs = p.have("in logarithms", And(0 < Ln(pairs), Ln(pairs) < POWER * Ln(m)), few)
        inverse = p.have("the inverse", 1 / mu <= 1 / SMALLEST_MU, least)
        p.calc("≤", 2 * Ln(pairs) / SMALLEST_MU**2, logs, inverse)
        p.calc("<", NEURONS, logs)
    p.obtain("Lemma 2.2", [C], Incoherent(C, d, m + 2, mu), incoherent_exists(m=m + 2))
    p.let(a_star, SHIFTED[a_star])
    p.let(b_star, SHIFTED[b_star])
    p.let(A, SHIFTED[A], eq=36)
    p.let(B, SHIFTED[B], eq=37)
    p.exhibit(A, B)
    p.have("A and B recover", parts["recovery"], shifted_recovers, eq=30)
    with p.show("the angles", And(parts["(i)"], parts["(ii)"], parts["(iii)"])):
        p.have("each feature's share of the error", And(Eq(INTERFERENCE, eps / k), eps / k < 1))
        own = p.have("one remainder", And(SHORTEST > 0, PROBE_COSINE < SLACK), remainders(c=eps / k))
        small = p.have("the other", PAIR_COSINE > 1 - SLACK, remainders(c=eps / k))
        p.have("part (i)", parts["(i)"], shifted_orthogonal(i), own)
        p.have("part (ii)", parts["(ii)"], shifted_parallel(i, j, s=m), small)
        p.have("part (iii)", parts["(iii)"], shifted_parallel(i, j, s=m + 1), small)


def padded(vector: Expression, first: Expression, second: Expression) -> Expression:
    """A vector of d coordinates, with two more."""
    return Lambda(r, Ind(r < d) * at(vector, r) + Ind(Eq(r, d)) * first + Ind(Eq(r, d + 1)) * second)


u_hat, v_hat = Vector("u_hat"), Vector("v_hat")


@theorem(
    "padded-product",
    "Inner products with two more coordinates",
    given={"size": Nat(d)},
    where={u_hat: padded(u, a, b), v_hat: padded(v, x, y)},
    shows=Eq(dot(u_hat, v_hat, d + 2), dot(u, v, d) + a * x + b * y),
)
def padded_product(p: Proof) -> None:
    """Split the last two terms off the sum."""
    product = Lambda(r, u_hat(r) * v_hat(r))
    old = p.sum("the old coordinates", r, d, Eq(product(r), u(r) * v(r)))
    new = p.have("the new ones", And(Eq(product(d), a * x), Eq(product(d + 1), b * y)))
    p.qed(old, new, *(textbook("sum_step")(f=product, n=d + n) for n in (0, 1)))


PADDED = {A: Lambda(l, padded(C(l), lam, 0)), B: Lambda(l, padded(C(l), 0, lam))}


@theorem(
    "prop-4.1-short",
    "A shorter construction, with no o(1)",
    given={
        "sizes": And(Nat(d, m, k), k >= 1),
        "constants": CONSTANTS,
        "incoherent": Incoherent(C, d, m, eps / k),
        "shift": lam**2 >= 2 / delta - 1,
    },
    where=PADDED,
    shows=strange(d + 2, delta),
)
def prop_4_1_short(p: Proof) -> None:
    """Give the vectors and the probes one new coordinate each. BᵀA does not change, whatever δ is."""
    parts, tails, square = strange(d + 2, delta), {A: (lam, 0), B: (0, lam)}, 1 + lam**2
    for name, M, N in ("BᵀA = CᵀC", B, A), ("two vectors", A, A), ("two probes", B, B):
        value = dot(C(i), C(j), d) + lam**2 * int(M == N)
        ends = dict(zip("abxy", tails[M] + tails[N], strict=True))
        p.have(
            name, All((i, j), m, Eq(dot(M(i), N(j), d + 2), value)), padded_product(u=C(i), v=C(j), **ends)
        )
    spread = p.have("the sizes", And(0 < eps / k, eps / k < 1, lam**2 > 1, 2 / square <= delta))
    p.have(
        "the entries are small", All((i, j), m, Abs(deviation(i, j, A, B, d + 2)) < eps / k), p["incoherent"]
    )
    p.have("A and B recover", parts["recovery"], recovers_by_entries(d=d + 2, mu=eps / k))
    with p.show(
        "all have the same length", All(i, m, And(*(Eq(norm(M(i), d + 2), Sqrt(square)) for M in tails)))
    ):
        p.qed(p.have("their squares", And(*(Eq(dot(M(i), M(i), d + 2), square) for M in tails))))
    with p.show("part (i)", parts["(i)"]):
        p.have("the cosine", Eq(cos(A(i), B(i), d + 2), 1 / square))
    for name in "(ii)", "(iii)":
        with p.show(f"part {name}", parts[name]):
            p.calc("=", (dot(C(i), C(j), d) + lam**2) / square)
            p.calc(">", (lam**2 - 1) / square, spread)
            p.calc("≥", 1 - delta, spread)


@theorem(
    "prop-4.1-exact",
    "Proposition 4.1 with no o(1), in two neurons more than Theorem 1.2",
    given=TASK | {"dimension": d > NEEDED},
    shows=Exists((A, B), And(*strange(d + 2, delta).values())),
)
def prop_4_1_exact(p: Proof) -> None:
    """So the proposition holds however its o(1) is read, and its constant need not depend on δ."""
    p.obtain("Lemma 2.2", [C], Incoherent(C, d, m, eps / k), incoherent_exists(mu=eps / k))
    p.let(lam, 2 / delta)
    p.have("the shift is long", lam**2 >= 2 / delta - 1, hint=[lam - 1])
    p.let(A, PADDED[A])
    p.let(B, PADDED[B])
    p.exhibit(A, B)
    p.qed(prop_4_1_short)
