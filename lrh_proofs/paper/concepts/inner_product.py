"""The causal inner product: it turns unembedding directions into embedding ones, and the covariance gives it.

The columns of G are the directions of m concepts. They span the space when GH = I for some H.
"""

from ...algebra.prelude import *
from ...library.bases import (
    GRAM, SAME, SPANNING, delta, dual_diagonal, form, image, inverse, orthonormal, orthonormal_inverse,
    orthonormal_unique, others, product, span_determines, times,
)  # fmt: skip
from ...library.vectors import cauchy_schwarz
from .notation import cov, gamma, lam_W

SCALE = dot(lam_W, G(i), d) / form(M, G(i), G(i), d)
logits = define(u, Lambda(y, dot(u, gamma(y), d)))
COV = Lambda((r, s), cov(Lambda(y, gamma(y, r)), Lambda(y, gamma(y, s)), n))
COLUMN = And(form(K, G(i), G(i), d) > 0, others(Eq(form(K, G(j), G(i), d), 0)))
UNIT = All(i, m, Eq(form(K, G(i), G(i), d), 1))
UNCORRELATED = Eq(cov(logits(times(M, G(i))), logits(times(M, G(j))), n), 0)


@theorem("unification", "A causal inner product maps a concept's unembedding direction to its embedding one")
@given(sizes=And(Nat(d, m), Index(i, m)), **SPANNING, positive=form(M, G(i), G(i), d) > 0)
@given(causal=others(Eq(form(M, G(j), G(i), d), 0)), on_target=dot(lam_W, G(i), d) > 0)
@given(off_target=others(Eq(dot(lam_W, G(j), d), 0)))
@shows(And(SCALE > 0, All(r, d, Eq(lam_W(r), SCALE * image(M, G(i), d, r)))))
def unification(p: Proof) -> None:
    """Theorem 3.2 of Park, Choe and Veitch. W is concept i, and the others are separable from it.

    Both λ_W and Mgᵢ vanish on the other concepts, so one is a multiple of the other."""
    p.let(v, Lambda(r, SCALE * image(M, G(i), d, r)))
    p.have("the scale is positive", SCALE > 0)
    with p.show("they agree on every concept", All(j, m, Eq(dot(lam_W, G(j), d), dot(v, G(j), d)))):
        p.qed(p["causal"](j), p["off target"](j))
    p.have("so they are equal", All(r, d, Eq(lam_W(r), v(r))), span_determines(u=lam_W, v=v))


@theorem("covariance-form", "The covariance of the unembedding vectors gives a causal inner product")
@given(sizes=And(Nat(d, m, n), n >= 1), **SPANNING, orthonormal=orthonormal(M))
@given(uncorrelated=All((i, j), m, Implies(Ne(i, j), UNCORRELATED)), inverse=inverse(K, C))
@shows(And(inverse(M, N), inverse(N, M), All(i, m, COLUMN), Iff(UNIT, SAME)), where={C: COV, N: GRAM})
def covariance_form(p: Proof) -> None:
    """Theorem 3.4 of Park, Choe and Veitch. K is Cov⁻¹, and Mgᵢ is the embedding direction of concept i.

    The covariance is diagonal on those directions, so its inverse is diagonal on their dual basis G."""
    p.have("M⁻¹ = GGᵀ", And(inverse(M, N), inverse(N, M)), orthonormal_inverse)
    p.let(L, product(M, G))
    with p.show("GᵀKG is diagonal and positive", All(i, m, COLUMN)) as diagonal:
        p.let({f: logits(L(i)), c: form(C, L(i), L(i), d)})
        p.have("a variance", And(Eq(c, cov(f, f, n)), c >= 0), cauchy_schwarz(u=f, v=Lambda(r, 1), d=n))
        p.have("no correlation", others(Eq(form(C, L(j), L(i), d), 0)), p["uncorrelated"](j, i))
        along = p.use("Kgᵢ lies along Lᵢ", dual_diagonal)
        with p.show("read off column i", All(j, m, Eq(c * form(K, G(j), G(i), d), delta(i, j)))) as entries:
            p.sum("multiply by gⱼ", r, d, Eq(L(i, r) * G(j, r), c * G(j, r) * image(K, G(i), d, r)), along(r))
            p.qed(p["orthonormal"](j, i))
        signs = p.have("on the diagonal", And(form(K, G(i), G(i), d) > 0, c > 0), entries(i))
        p.have("off it", others(Eq(form(K, G(j), G(i), d), 0)), signs, entries(j))
    p.have("if it is the identity, K serves", Implies(UNIT, orthonormal(K)), diagonal(j))
    with p.show("and so it is M", Implies(orthonormal(K), SAME), fix=[t, l]):
        p.qed(orthonormal_unique(t, l, M=M, K=K, G=G, H=H, d=d, m=m))
    with p.show("and conversely", Implies(SAME, UNIT)):
        weight = G(i, r) * G(i, s)
        p.sum("replace M by K", (r, s), d, Eq(weight * M(s, r), weight * K(s, r)), p[SAME](s, r))
        p.qed(p["orthonormal"](i, i))
