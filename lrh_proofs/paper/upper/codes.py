"""Error-correcting codes as dictionaries. Those modulo a prime are proved to exist, and the others cited."""

from ...algebra.prelude import *
from ...library.analysis import power_natural, power_positive
from ...library.primes import prime
from ...library.ranks import rank_at_most, rank_of_sum
from ...library.reed_solomon import POINTS, POLYNOMIALS, agreements, code, few, reed_solomon_prime
from ...library.sums import sum_split
from .elementary import GOAL, TASK, achievable_by_construction, entries_at_most
from .incoherence import WEAKER, coherence_at_most, rescaled_entries

base, size = symbols("p N")
# Agreements in the first t places, less the zeros there of word i.
shifted = define(t, agreements(i, j, t) - Sum(x, t, Ind(Eq(W(i, x), 0))))
FITS = {"points": POINTS, "shape": And(m <= POLYNOMIALS, n * (q - 1) < d), "small": k * r < 2 * n * eps}
FIELD = And(Nat(base, e), base >= 2, e >= 1, All((a, b), base, Ne(a * b, base)), Eq(q, Power(base, e)))
# The Delsarte–Goethals code DG(2h, r).
LENGTH, WORDS, COHERENCE = Power(2, 2 * h), Power(2, (2 * h - 1) * (r + 1) + 2 * h), Power(2, r) / Power(2, h)
ORDER = And(Nat(h, r), h >= 2, r < h)


@theorem("agreements-rank", "Counting agreements takes q − 1 dimensions for each place")
@given(sizes=And(Nat(q, n, m), q >= 1), letters=All((j, x), (m, n), Index(W(j, x), q)))
@shows(rank_at_most(shifted(n), n * (q - 1), m))
def agreements_rank(p: Proof) -> None:
    """Each place adds at most q − 1 to the rank. The letter 0 needs no coordinate: the others tell it."""
    none = p.have("no place", rank_at_most(shifted(0), 0, m), witness=[W, W])
    so_far = Implies(t <= n, rank_at_most(shifted(t), t * (q - 1), m))
    with p.induction("place by place", t, so_far, base=[none]):
        agree = define(l, Ind(Eq(l, W(i, t))) - Ind(Eq(W(i, t), 0)))
        p.let({M: Lambda((i, j), shifted(t)), C: Lambda((i, j), agree(W(j, t)))})
        with p.show("one place", RankAtMost(C, m, q - 1)):
            p.exhibit({U: Lambda((i, l), agree(l + 1)), V: Lambda((j, l), Ind(Eq(l + 1, W(j, t))))})
            p.fix(i, j)
            term = Lambda(l, agree(l) * Ind(Eq(l, W(j, t))))
            p.have("all q letters", Eq(Sum(l, q, term(l)), C(i, j)), p["letters"](j, t))
            p.qed(sum_split(f=term, m=1, n=q - 1))
        p.obtain("ranks add", [B, A], rank_of_sum(M=M, N=C, n=m, d=t * (q - 1), e=q - 1))
        p.exhibit(B, A)


@theorem("code-dictionary", "A code gives a dictionary whose probes centre the interference")
@given(TASK, code=And(Nat(q, n, r, size), q >= 1, n >= 1), words=code(size))
@given(shape=And(m <= size, n * (q - 1) < d), small=k * r < 2 * n * eps)
@shows(GOAL)
def code_dictionary(p: Proof) -> None:
    """Take BᵀA = (agreements − r/2)/n. Agreements are n on the diagonal and 0 to r off it."""
    width, offset = n * (q - 1), Sum(x, n, Ind(Eq(W(i, x), 0))) - r / 2
    p.let({M: Lambda((i, j), shifted(n)), C: Lambda((i, j), offset)})
    p.have("the places", And(Nat(width), RankAtMost(M, size, width)), agreements_rank(m=size))
    p.have("one constant neuron", RankAtMost(C, size, 1), witness=[Lambda((i, l), offset), Lambda((j, l), 1)])
    factors = p.obtain("factors", [P, A], rank_of_sum(M=M, N=C, n=size, d=width, e=1))
    p.let(B, Lambda(i, 1 / n * P(i)))
    with p.show("every entry", entries_at_most(r / (2 * n), A, B, width + 1, size)):
        near = p.have("centre them", Abs(agreements() - r / 2 - n * Ind(Eq(i, j))) <= r / 2, p[few(size)])
        p.qed(near, factors(i, j))
    p.qed(achievable_by_construction(B=B, e=width + 1, n=size, alpha=r / (2 * n)))


@theorem("prime-code", "Polynomials modulo a prime", given=TASK | {"prime": prime(q)} | FITS, shows=GOAL)
def prime_code(p: Proof) -> None:
    """Two polynomials of degree at most r agree at no more than r points of the projective line."""
    p.obtain("the code", [W], code(POLYNOMIALS), reed_solomon_prime)
    p.qed(code_dictionary(N=POLYNOMIALS))


@example(of=prime_code, at={d: 3661, m: 10**7, k: 10, eps: Rational(1, 4), q: 61, n: 61, r: 3})
def prime_code_example(p: Proof) -> None:
    """The cubics modulo 61 hold ten million features, ten of them active, in 3,661 neurons."""


@theorem("polynomial-code", "Polynomials over a finite field")
@given(TASK, prime_power=FIELD, **FITS)
@shows(GOAL)
def polynomial_code(p: Proof) -> None:
    """The same code serves over any finite field. That it exists is cited."""
    source = "Reed–Solomon codes, extended to length q + 1 and punctured to length n"
    reed_solomon = assumed("cited", source, Implies(And(FIELD, POINTS), Exists(W, code(POLYNOMIALS))))
    p.obtain("the code", [W], reed_solomon, p["prime power"])
    p.have("there are letters", And(Nat(q), q > 0), power_natural(m=base, n=e), power_positive(x=base, n=e))
    p.qed(code_dictionary(N=POLYNOMIALS))


@theorem("delsarte-goethals", "Kerdock and Delsarte–Goethals codes")
@given(TASK, code=ORDER, shape=And(m <= WORDS, d >= LENGTH), small=COHERENCE * (k - eps) < eps)
@shows(GOAL)
def delsarte_goethals(p: Proof) -> None:
    """One word from each opposite pair of DG(2h, r), as a vector of signs. Kerdock's code is r = 0."""
    source = "Delsarte and Goethals: the size and distance of DG(2h, r), a union of opposite pairs"
    exists = Exists(A, coherence_at_most(COHERENCE, A, LENGTH, WORDS))
    p.write(mu, COHERENCE)
    p.obtain("the code", [A], assumed("cited", source, Implies(ORDER, exists)))
    p.let(B, WEAKER[B])
    p.use("weaker probes", rescaled_entries(mu=mu, d=LENGTH, m=WORDS))
    p.qed(achievable_by_construction(B=B, e=LENGTH, n=WORDS, alpha=mu / (1 + mu)))
