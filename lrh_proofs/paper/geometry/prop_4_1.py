"""Proposition 4.1: probes can be nearly orthogonal to their features, and features nearly parallel."""

from ...algebra.prelude import *
from ..framework.closed_form import deviation, recovers_by_entries
from ..upper.formulas import NEEDED
from ..upper.lemma_2_2 import incoherent_exists
from .construction import (
    PAIR_COSINE, SHIFTED, a_star, b_star, remainders, shifted_orthogonal, shifted_parallel, shifted_recovers,
)  # fmt: skip
from .formulas import DELTA, INTERFERENCE, LAMBDA, MU, PROBE_COSINE, SHORTEST, SMALLEST_MU
from .padding import D, short, short_cosines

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


@theorem("prop-4.1", "Proposition 4.1: recovery allows strange angles")
@given(TASK, dimension=d >= NEURONS)
@shows(Exists((A, B), And(*strange(d, SLACK).values())))
def prop_4_1(p: Proof) -> None:
    """Shift incoherent vectors by one long vector, and their copies as probes by another."""
    parts, pairs = strange(d, SLACK), (m + 2) * (m + 1)
    p.let({lam: LAMBDA, mu: MU})
    shift = p.have("the shift is set by δ", And(lam > 0, Eq(delta, DELTA)))
    p.have("μ is small enough", k * INTERFERENCE <= eps)
    with p.show("μ is not too small", And(0 < SMALLEST_MU, SMALLEST_MU <= mu)) as least:
        stretch = p.have("(1 + λ)² ≤ 2(1 + λ²)", delta * (1 + lam) ** 2 <= 2, shift, hint=[lam - 1])
        p.calc("≤", eps / (k * (1 + lam) ** 2), stretch, start=SMALLEST_MU)
    with p.show("there is room for m + 2 vectors", 2 * Ln(pairs) / mu**2 < d, eq=49):
        few = p.have("there are few pairs", And(1 < pairs, pairs < m**POWER))
        logs = p.have("in logarithms", And(0 < Ln(pairs), Ln(pairs) < POWER * Ln(m)), few)
        inverse = p.have("the inverse", 1 / mu <= 1 / SMALLEST_MU, least)
        square = p.have("its square", 1 / mu**2 <= 1 / SMALLEST_MU**2, inverse)
        p.calc("≤", 2 * Ln(pairs) / SMALLEST_MU**2, logs, square)
        p.calc("<", NEURONS, logs)
    p.obtain("Lemma 2.2", [C], Incoherent(C, d, m + 2, mu), incoherent_exists(m=m + 2))
    p.let({a_star: C(m), b_star: C(m + 1)})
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


# A vector of d coordinates, with two more.
padded = define((u, x, y), Lambda(r, Ind(r < d) * at(u, r) + Ind(Eq(r, d)) * x + Ind(Eq(r, d + 1)) * y))
PADDED = {A: Lambda(l, padded(C(l), lam, 0)), B: Lambda(l, padded(C(l), 0, lam))}


@theorem("prop-4.1-short", "A shorter construction, with no o(1)")
@given(sizes=And(Nat(d, m, k), k >= 1), constants=CONSTANTS, incoherent=Incoherent(C, d, m, eps / k))
@given(shift=lam**2 >= 2 / delta - 1)
@shows(strange(d + 2, delta), where=PADDED)
def prop_4_1_short(p: Proof) -> None:
    """Give the vectors and the probes one new coordinate each. BᵀA does not change, whatever δ is."""
    parts, square = strange(D, delta), 1 + lam**2
    p.have("the construction", short(A, B, lam))
    spread = p.have("the sizes", And(0 < eps / k, eps / k < 1, lam**2 > 1, 2 / square <= delta))
    with p.show("the entries are small", All((i, j), m, Abs(deviation(i, j, A, B, D)) < eps / k)):
        p.have("BᵀA = CᵀC", Eq(dot(B(i), A(j), D), dot(C(i), C(j), d)), short_cosines["BᵀA = CᵀC"])
        p.qed(p["incoherent"]["unit"](i), p["incoherent"]["small"](i, j))
    p.have("A and B recover", parts["recovery"], recovers_by_entries(d=D, mu=eps / k))
    p.have("part (i)", parts["(i)"], short_cosines(j=i)["a vector and its probe"], spread)
    for name, pair in ("(ii)", "two vectors"), ("(iii)", "two probes"):
        with p.show(f"part {name}", parts[name]):
            p.calc("=", (dot(C(i), C(j), d) + lam**2) / square, short_cosines[pair])
            top = p.have("incoherence", dot(C(i), C(j), d) > -1, p["incoherent"]["small"](i, j))
            p.calc(">", 1 - 2 / square, top)
            p.calc("≥", 1 - delta, spread)


@theorem("prop-4.1-exact", "Proposition 4.1 with no o(1), in two neurons more than Theorem 1.2")
@given(TASK, dimension=d > NEEDED)
@shows(Exists((A, B), And(*strange(d + 2, delta).values())))
def prop_4_1_exact(p: Proof) -> None:
    """So the proposition holds however its o(1) is read, and its constant need not depend on δ."""
    p.obtain("Lemma 2.2", [C], Incoherent(C, d, m, eps / k), incoherent_exists(mu=eps / k))
    p.let(lam, 2 / delta)
    p.have("the shift is long", lam**2 >= 2 / delta - 1, hint=[lam - 1])
    p.exhibit(PADDED)
    p.qed(prop_4_1_short)
