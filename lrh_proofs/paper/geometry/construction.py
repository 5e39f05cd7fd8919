"""The construction of Proposition 4.1: incoherent vectors, all shifted by the same long vector."""

from ...algebra.prelude import *
from ...library.selection import active, sparse_sum_strict
from ...library.vectors import cosine_size, lengths_between, nonzero
from ..framework.closed_form import deviation, error_expansion, error_on_support
from .formulas import DELTA, INTERFERENCE, LONGEST, OVERLAP, PROBE_COSINE, SHORTEST

a_star, b_star = Vector("a_star"), Vector("b_star")
shifted = define(u, Lambda(l, C(l) + lam * u))  # Every column of C, plus λ times one vector.
SHIFTED = {a_star: C(m), b_star: C(m + 1), A: shifted(a_star), B: shifted(b_star)}
SETTING = {"sizes": Nat(d, m), "shift": lam > 0, "incoherent": Incoherent(C, d, m + 2, mu)}
# What holds of A holds of B, so these claims shift by either of the last two columns.
EITHER = {"star": And(Index(s, m + 2), s >= m)}
SMALL = {"small": SHORTEST > 0}
PAIR_COSINE = Min(OVERLAP / LONGEST, OVERLAP / SHORTEST)
inner = define((u, v), dot(u, v, d))
CROSS_TERMS = [inner(C(i), a_star), inner(b_star, C(j)), inner(b_star, a_star)]
weighted = define((x, y, a), lam * x + lam * y + lam**2 * a)


@theorem("shifted-entries", "The construction's entries of BᵀA − I", given=SETTING)
@shows(All((i, j), m, Abs(deviation(i, j)) < INTERFERENCE), where=SHIFTED)
def shifted_entries(p: Proof) -> None:
    """The shifts add three small terms to ⟨cᵢ, cⱼ⟩. In (43) and (46) only ≤ holds, and not the printed =."""
    p.fix(i, j)
    reads, sizes = inner(B(i), A(j)), weighted(*map(Abs, CROSS_TERMS))
    small = p.have("incoherence", And(*(Abs(term) < mu for term in CROSS_TERMS)), p["incoherent"]["small"])
    bounded = p.have("the three terms", sizes <= INTERFERENCE - mu, small)
    triangle = p.have("the triangle inequality", Abs(weighted(*CROSS_TERMS)) <= sizes)
    with p.case(Eq(i, j), "a probe on its own feature"):
        p.calc("=", Abs(weighted(*CROSS_TERMS)), p["incoherent"]["unit"](i), start=Abs(reads - 1), eq=41)
        p.calc("≤", sizes, triangle, eq=42)
        p.calc("≤", INTERFERENCE - mu, bounded, eq=43)
        p.calc("<", INTERFERENCE, small, eq=44)
    with p.otherwise("a probe on another"):
        p.calc("=", Abs(inner(C(i), C(j)) + weighted(*CROSS_TERMS)), start=Abs(reads), eq=45)
        p.calc("≤", Abs(inner(C(i), C(j))) + sizes, triangle, eq=46)
        p.calc("<", INTERFERENCE, p["incoherent"]["small"](i, j), bounded, eq=47)


@theorem("shifted-recovers", "The construction recovers")
@given(SETTING, sparsity=And(Nat(k), k >= 1), small=k * INTERFERENCE <= eps)
@shows(Recovers(A, B, d, m, k, eps), where=SHIFTED)
def shifted_recovers(p: Proof) -> None:
    """The error is a sum of at most k entries of BᵀA − I, and each is below (1 + λ)²μ."""
    p.fix(z, i)
    entry = deviation(i, j)
    entries = p.have("the entries are small", All(j, m, Abs(entry) < INTERFERENCE), shifted_entries)
    p.calc("=", Abs(Sum(j, m, z(j) * entry)), error_expansion, eq=38)
    p.calc("≤", Sum(j, m, active * Abs(entry)), error_on_support, error_expansion, eq=(39, 40))
    p.calc("<", k * INTERFERENCE, sparse_sum_strict(f=Lambda(j, entry), mu=INTERFERENCE), entries, eq=48)
    p.calc("≤", eps)


@theorem("shifted-lengths", "The construction's squared lengths, from both sides")
@given(SETTING, EITHER, feature=Index(i, m))
@shows(And(SHORTEST <= inner(A(i), A(i)), inner(A(i), A(i)) <= LONGEST), where={A: shifted(C(s))})
def shifted_lengths(p: Proof) -> None:
    """Only the cross term is unknown. The paper bounds the length from above by what is its lower bound."""
    square, cross = inner(A(i), A(i)), inner(C(i), C(s))
    p.calc("=", inner(C(i), C(i)) + 2 * lam * cross + lam**2 * inner(C(s), C(s)), start=square, eq=(53, 54))
    exact = p.calc("=", 1 + 2 * lam * cross + lam**2)
    p.have("both bounds", And(SHORTEST <= square, square <= LONGEST), exact, p["incoherent"]["small"], eq=55)


@theorem("shifted-orthogonal", "The construction's vectors against their probes", given=SETTING | SMALL)
@shows(All(i, m, Abs(cos(A(i), B(i), d)) <= PROBE_COSINE), where=SHIFTED)
def shifted_orthogonal(p: Proof) -> None:
    """The inner product stays near 1, while the shifts make both vectors long."""
    p.fix(i)
    lengths, terms = norm(A(i), d) * norm(B(i), d), [term.subs(j, i) for term in CROSS_TERMS]
    both = shifted_lengths(s=m), shifted_lengths(s=m + 1), lengths_between(a=SHORTEST, b=LONGEST)
    p.have("both are long", And(nonzero(A(i), B(i)), SHORTEST <= lengths), *both)
    small = p.have("incoherence", And(*(Abs(term) < mu for term in terms)), p["incoherent"]["small"])
    p.calc("=", Abs(inner(A(i), B(i))) / lengths, cosine_size, eq=50)
    with p.show("the numerator", Abs(inner(A(i), B(i))) <= PROBE_COSINE * SHORTEST) as top:
        p.calc("≤", 1 + weighted(*map(Abs, terms)), p["incoherent"]["unit"](i), eq=51)
        p.calc("≤", 1 + weighted(mu, mu, mu), small, eq=52)
    p.calc("≤", PROBE_COSINE, top)


@theorem("shifted-parallel", "Two of the construction's vectors with the same shift")
@given(SETTING, SMALL, EITHER)
@shows(All((i, j), m, Implies(Ne(i, j), cos(A(i), A(j), d) >= PAIR_COSINE)), where={A: shifted(C(s))})
def shifted_parallel(p: Proof) -> None:
    """The common shift dominates the inner product. If that is negative it needs the smallest denominator."""
    p.fix(i, j)
    lengths, terms = norm(A(i), d) * norm(A(j), d), [inner(C(i), C(s)), inner(C(s), C(j)), inner(C(s), C(s))]
    both = shifted_lengths, shifted_lengths(i=j), lengths_between(a=SHORTEST, b=LONGEST)
    between = p.have("the lengths", And(nonzero(A(i), A(j)), SHORTEST <= lengths, lengths <= LONGEST), *both)
    with p.show("the numerator", inner(A(i), A(j)) >= OVERLAP) as top:
        p.calc("=", inner(C(i), C(j)) + weighted(*terms), eq=(57, 58))
        p.calc("≥", OVERLAP, p["incoherent"])
    p.calc("≥", OVERLAP / lengths, top)
    with p.show("the denominator", OVERLAP / lengths >= PAIR_COSINE, eq=59):
        with p.case(OVERLAP >= 0):
            p.calc("≥", OVERLAP / LONGEST, between)
        with p.otherwise():
            p.calc("≥", OVERLAP / SHORTEST, between)


REMAINDERS = {
    "lengths": SHORTEST > 0,
    "probe": PROBE_COSINE < delta + 2 * delta * c,
    "pair": OVERLAP / LONGEST > 1 - delta - 2 * delta * c,
    "negative": OVERLAP / SHORTEST > 1 - delta - 2 * delta * c,
}


@theorem("remainders", "Each o(1) of Proposition 4.1 is at most 2δε/k")
@given(constants=And(lam > 0, mu > 0, c < 1), delta=Eq(delta, DELTA), mu=Eq(INTERFERENCE, c))
@shows(REMAINDERS)
def remainders(p: Proof) -> None:
    """Here c stands for ε/k. With the denominators cleared, each bound is a polynomial inequality in λ."""
    p.have("μ is below 1", mu < 1, p["mu"])
    positive = p.have("the lengths do not vanish", SHORTEST > 0, hint=[lam - 1])
    square = p.have("a square", 6 * lam < 2 + 2 * lam + 3 * lam**2)
    cubic = p.have("a cubic", 2 * lam * (1 + 2 * c) < ((1 + lam) ** 2 + 1) / DELTA, square)
    p.have("a vector and its probe", REMAINDERS["probe"], positive, cubic, eq=56)
    p.have("two vectors", REMAINDERS["pair"], eq=60)
    quartic = p.have(
        "a quartic", 4 * c * lam < (lam**2 + (1 + lam) ** 2) / DELTA + 2 * lam**3, hint=[lam - 1]
    )
    p.have("two vectors, if the numerator is negative", REMAINDERS["negative"], positive, quartic)
