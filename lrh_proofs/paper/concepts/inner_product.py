"""The causal inner product: it turns unembedding directions into embedding ones, and the covariance gives it.

The columns of G are the directions of m concepts. They span the space when GH = I for some H.
"""

from typing import Any

from ...algebra import (
    All,
    And,
    Eq,
    Iff,
    Implies,
    Index,
    Lambda,
    Nat,
    Ne,
    Proof,
    Sum,
    dot,
    theorem,
)
from ...library.vectors import cauchy_schwarz
from ..symbols import C, c, d, f, i, j, l, m, n, r, s, t, u, v, w, y
from .notation import G, H, Identity, K, L, M, cov, delta, form, gamma, image, lam_W, times

SPANNING = Identity(G, H, m, d)


@theorem(
    "identity-product",
    "If GH = I then GHw = w and wᵀGH = wᵀ",
    given={"sizes": And(Nat(d, m), Index(t, d)), "inverse": SPANNING},
    shows=And(Eq(image(G, times(H, w), m, t), w(t)), Eq(Sum(j, m, dot(w, G(j), d) * H(t, j)), w(t))),
)
def identity_product(p: Proof) -> None:
    p.sum("on the right", s, d, Eq(image(G, H(s), m, t) * w(s), delta(t, s) * w(s)), p["inverse"](t, s))
    p.sum("on the left", r, d, Eq(image(G, H(t), m, r) * w(r), delta(r, t) * w(r)), p["inverse"](r, t))


@theorem(
    "span-determines",
    "Vectors with the same inner products with a spanning set are equal",
    given={
        "sizes": Nat(d, m),
        "spanning": SPANNING,
        "agree": All(j, m, Eq(dot(u, G(j), d), dot(v, G(j), d))),
    },
    shows=All(r, d, Eq(u(r), v(r))),
)
def span_determines(p: Proof) -> None:
    p.fix(t)
    weighted = p.sum("weigh", j, m, Eq(dot(u - v, G(j), d) * H(t, j), 0), p["agree"](j))
    p.qed(weighted, identity_product(w=u - v)[1])


SCALE = dot(lam_W, G(i), d) / form(M, G(i), G(i), d)


@theorem(
    "unification",
    "A causal inner product maps a concept's unembedding direction to its embedding direction",
    given={
        "sizes": And(Nat(d, m), Index(i, m)),
        "spanning": SPANNING,
        "positive": form(M, G(i), G(i), d) > 0,
        "causal": All(j, m, Implies(Ne(j, i), Eq(form(M, G(j), G(i), d), 0))),
        "on target": dot(lam_W, G(i), d) > 0,
        "off target": All(j, m, Implies(Ne(j, i), Eq(dot(lam_W, G(j), d), 0))),
    },
    shows=And(SCALE > 0, All(r, d, Eq(lam_W(r), SCALE * image(M, G(i), d, r)))),
)
def unification(p: Proof) -> None:
    """Theorem 3.2 of Park, Choe and Veitch. W is concept i, and the others are separable from it."""
    riesz = Lambda(r, SCALE * image(M, G(i), d, r))
    same = All(j, m, Eq(dot(lam_W, G(j), d), dot(riesz, G(j), d)))
    agree = p.have("they agree on every concept", same, p["causal"](j), p["off target"](j))
    equal = p.use("so they are equal", span_determines(u=lam_W, v=riesz), agree)
    p.qed(equal, p.have("the scale is positive", SCALE > 0))


DUAL = All((i, j), m, Eq(dot(L(i), G(j), d), delta(i, j)))


@theorem(
    "dual-basis",
    "If G spans and LᵀG = I then LGᵀ = I",
    given={"sizes": Nat(d, m), "spanning": SPANNING, "dual": DUAL},
    shows=All((r, s), d, Eq(Sum(j, m, L(j, r) * G(j, s)), delta(r, s))),
)
def dual_basis(p: Proof) -> None:
    p.fix(t, l)
    column, basis = Lambda(r, Sum(i, m, L(i, r) * G(i, l))), Lambda(r, delta(r, l))
    with p.show("both agree on G", All(j, m, Eq(dot(column, G(j), d), dot(basis, G(j), d)))) as agree:
        p.sum("duality", i, m, Eq(dot(L(i), G(j), d) * G(i, l), delta(i, j) * G(i, l)), p["dual"](i, j))
    p.qed(span_determines(u=column, v=basis)(t), agree)


@theorem(
    "dual-diagonal",
    "If C is diagonal on the dual basis, its inverse takes each basis vector along its dual",
    given={
        "sizes": And(Nat(d, m), Index(i, m)),
        "spanning": SPANNING,
        "dual": All((l, j), m, Eq(dot(L(l), G(j), d), delta(l, j))),
        "diagonal": All(j, m, Implies(Ne(j, i), Eq(form(C, L(j), L(i), d), 0))),
        "inverse": Identity(K, C, d, d),
    },
    shows=All(r, d, Eq(L(i, r), form(C, L(i), L(i), d) * image(K, G(i), d, r))),
)
def dual_diagonal(p: Proof) -> None:
    size = form(C, L(i), L(i), d)
    with p.show("CLᵢ lies along Gᵢ", All(t, d, Eq(image(C, L(i), d, t), size * G(i, t)))) as along:
        picked = Eq(Sum(j, m, L(j, r) * G(j, t)) * image(C, L(i), d, r), delta(r, t) * image(C, L(i), d, r))
        p.sum("expand in G", r, d, picked, dual_basis(r, t))
        term = form(C, L(j), L(i), d) * G(j, t)
        p.sum("one term is left", j, m, Eq(term, delta(j, i) * term), p["diagonal"](j))
    p.fix(l)
    applied = p.sum("apply K", t, d, Eq(K(t, l) * image(C, L(i), d, t), K(t, l) * size * G(i, t)), along(t))
    p.qed(applied, identity_product(G=K, H=C, m=d, w=L(i), t=l)[0])


@theorem(
    "variance", "A variance is not negative", given={"size": And(Nat(n), n >= 1)}, shows=cov(f, f, n) >= 0
)
def variance(p: Proof) -> None:
    spread = p.have(
        "Cauchy–Schwarz", Sum(y, n, f(y)) ** 2 <= n * dot(f, f, n), cauchy_schwarz(u=f, v=Lambda(r, 1), d=n)
    )
    p.qed(spread)


def logits(context: Any) -> Any:
    return Lambda(y, dot(context, gamma(y), d))


def orthonormal(matrix: Any) -> Any:
    return All((i, j), m, Eq(form(matrix, G(i), G(j), d), delta(i, j)))


COV = Lambda((r, s), cov(Lambda(y, gamma(y, r)), Lambda(y, gamma(y, s)), n))
GRAM = Lambda((r, s), Sum(j, m, G(j, r) * G(j, s)))  # GGᵀ
ORTHONORMAL = orthonormal(M)
SAME = All((r, s), d, Eq(M(r, s), K(r, s)))
DIAGONAL = All(
    i, m, And(form(K, G(i), G(i), d) > 0, All(j, m, Implies(Ne(j, i), Eq(form(K, G(j), G(i), d), 0))))
)
UNIT = All(i, m, Eq(form(K, G(i), G(i), d), 1))


@theorem(
    "orthonormal-inverse",
    "If G is an M-orthonormal basis then M⁻¹ = GGᵀ",
    given={"sizes": Nat(d, m), "spanning": SPANNING, "orthonormal": ORTHONORMAL},
    shows=And(Identity(M, GRAM, d, d), Identity(GRAM, M, d, d)),
)
def orthonormal_inverse(p: Proof) -> None:
    with p.show("MG is dual to G", All((i, j), m, Eq(form(M, G(j), G(i), d), delta(i, j)))) as right:
        p.qed(p["orthonormal"](j, i))
    p.use("MGGᵀ = I", dual_basis(L=Lambda((j, r), image(M, G(j), d, r))), right)
    with p.show("GGᵀM = I", Identity(GRAM, M, d, d), fix=[t, l]):
        p.qed(dual_basis(L=Lambda((j, r), dot(M(r), G(j), d)))(l, t))


@theorem(
    "orthonormal-unique",
    "Only one inner product makes a given basis orthonormal",
    given={"sizes": Nat(d, m), "spanning": SPANNING, "M": ORTHONORMAL, "K": orthonormal(K)},
    shows=SAME,
)
def orthonormal_unique(p: Proof) -> None:
    p.fix(t, l)
    with p.show("MG = KG", All(i, m, Eq(image(M, G(i), d, l), image(K, G(i), d, l)))) as images:
        both = All(j, m, Eq(form(M, G(j), G(i), d), form(K, G(j), G(i), d)))
        agree = p.have("they agree on G", both, p["M"](j, i), p["K"](j, i))
        p.qed(span_determines(u=times(M, G(i)), v=times(K, G(i)))(l), agree)
    p.qed(span_determines(u=Lambda(r, M(r, l)), v=Lambda(r, K(r, l)))(t), images)


@theorem(
    "scaled-delta",
    "A vector with a nonnegative multiple eᵢ is a positive multiple of eᵢ",
    given={"given": And(Nat(m), Index(i, m), c >= 0), "multiple": All(j, m, Eq(delta(i, j), c * f(j)))},
    shows=And(f(i) > 0, All(j, m, Implies(Ne(j, i), Eq(f(j), 0)))),
)
def scaled_delta(p: Proof) -> None:
    signs = p.have("at i", And(f(i) > 0, c > 0), p["multiple"](i))
    p.have("elsewhere", All(j, m, Implies(Ne(j, i), Eq(f(j), 0))), signs, p["multiple"](j))


@theorem(
    "covariance-diagonal",
    "Uncorrelated concepts are orthogonal under the inverse covariance",
    given={
        "sizes": And(Nat(d, m, n), n >= 1, Index(i, m)),
        "spanning": SPANNING,
        "dual": All((l, j), m, Eq(dot(L(l), G(j), d), delta(l, j))),
        "uncorrelated": All(j, m, Implies(Ne(j, i), Eq(cov(logits(L(j)), logits(L(i)), n), 0))),
        "inverse": Identity(K, COV, d, d),
    },
    shows=And(form(K, G(i), G(i), d) > 0, All(j, m, Implies(Ne(j, i), Eq(form(K, G(j), G(i), d), 0)))),
)
def covariance_diagonal(p: Proof) -> None:
    """Covariance is bilinear, so that of two logits is a value of the form Cov."""
    along = p.use("KGᵢ lies along Lᵢ", dual_diagonal(C=COV))
    spread = form(COV, L(i), L(i), d)
    sign = p.use("the factor is a variance", variance(f=logits(L(i))))
    with p.show("read off", All(j, m, Eq(delta(i, j), spread * form(K, G(j), G(i), d)))) as entries:
        each = Eq(L(i, r) * G(j, r), spread * G(j, r) * image(K, G(i), d, r))
        p.qed(p.sum("multiply by Gⱼ", r, d, each, along(r)), p["dual"](i, j))
    p.use("divide", scaled_delta(c=spread, f=Lambda(j, form(K, G(j), G(i), d))), entries, sign)


@theorem(
    "covariance-form",
    "The covariance of the unembedding vectors gives a causal inner product",
    given={
        "sizes": And(Nat(d, m, n), n >= 1),
        "spanning": SPANNING,
        "orthonormal": ORTHONORMAL,
        "uncorrelated": All(
            (i, j), m, Implies(Ne(i, j), Eq(cov(logits(times(M, G(i))), logits(times(M, G(j))), n), 0))
        ),
        "inverse": Identity(K, COV, d, d),
    },
    shows=And(Identity(M, GRAM, d, d), Identity(GRAM, M, d, d), DIAGONAL, Iff(UNIT, SAME)),
)
def covariance_form(p: Proof) -> None:
    """Theorem 3.4 of Park, Choe and Veitch. K is Cov⁻¹, and MGᵢ is the embedding direction of concept i."""
    inverse = p.use("M⁻¹ = GGᵀ", orthonormal_inverse)
    dual = p.have(
        "MG is dual to G", All((l, j), m, Eq(form(M, G(j), G(l), d), delta(l, j))), p["orthonormal"](j, l)
    )
    with p.show("GᵀKG is diagonal and positive", DIAGONAL) as diagonal:
        others = All(j, m, Implies(Ne(j, i), Eq(cov(logits(times(M, G(j))), logits(times(M, G(i))), n), 0)))
        apart = p.have("the other concepts are uncorrelated with i", others, p["uncorrelated"](j, i))
        p.use("column i", covariance_diagonal(L=Lambda((j, r), image(M, G(j), d, r))), dual, apart)
    with p.show(
        "if it is the identity, M = K", Implies(UNIT, All((t, l), d, Eq(M(t, l), K(t, l))))
    ) as chosen:
        both = p.have("G is K-orthonormal", orthonormal(K), diagonal(j)[1](i), chosen.assumptions[0](i))
        p.qed(orthonormal_unique(t, l), both)
    with p.show("and conversely", Implies(SAME, UNIT)) as converse:
        each = Eq(G(i, r) * M(s, r) * G(i, s), G(i, r) * K(s, r) * G(i, s))
        p.qed(p.sum("replace M by K", (r, s), d, each, converse.assumptions[0](s, r)), p["orthonormal"](i, i))
    p.qed(inverse, diagonal, chosen, converse)
