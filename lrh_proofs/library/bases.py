"""Spanning sets and dual bases. The columns of G span the space when GH = I for some H."""

from ..algebra.prelude import *

image, form, Identity = map(defined, ["image", "form", "Identity"])
S, T = map(Matrix, "ST")
delta = define((x, y), Ind(Eq(x, y)))
times = define((M, u, d), Lambda(r, image(M, u, d, r)))  # The vector Mv.
product = define((M, N, d), Lambda(j, times(M, N(j), d)))
others = define(x, All(j, m, Implies(Ne(j, i), x)))  # x holds for all j but i.
inverse = define((M, N), Identity(M, N, d, d), "{M}{N} = I")
DUAL_PAIR = All((r, l), d, Eq(dot(S(r), T(l), d), delta(r, l)))
dual = define((S, T, d), DUAL_PAIR, "{S}ᵀ{T} = I", r"{S}^{{\top}} {T} = I")
orthonormal = define(M, All((i, j), m, Eq(form(M, G(i), G(j), d), delta(i, j))), "G is {M}-orthonormal")
SPANNING = {"spanning": Identity(G, H, m, d)}
DUAL = {"dual": All((l, j), m, Eq(dot(L(l), G(j), d), delta(l, j)))}
GRAM = Lambda((r, s), Sum(j, m, G(j, r) * G(j, s)))  # GGᵀ
SAME = All((r, s), d, Eq(M(r, s), K(r, s)))


@theorem("dual-pairing", "T⁻ᵀu and Tv have the same inner product as u and v")
@given(size=Nat(d), inverse=dual())
@shows(Eq(dot(times(S, u), times(T, v), d), dot(u, v, d)))
def dual_pairing(p: Proof) -> None:
    """Move S to the other side, where it cancels T."""
    p.sum("SᵀT = I", (t, l), d, Eq(u(t) * dot(S(t), T(l), d) * v(l), u(t) * delta(t, l) * v(l)), p["inverse"])
    p.sum("only the diagonal is left", t, d, Eq(Sum(l, d, u(t) * delta(t, l) * v(l)), u(t) * v(t)))


@theorem("span-determines", "Vectors with the same inner products with a spanning set are equal")
@given(sizes=Nat(d, m), **SPANNING, agree=All(j, m, Eq(dot(u, G(j), d), dot(v, G(j), d))))
@shows(All(r, d, Eq(u(r), v(r))))
def span_determines(p: Proof) -> None:
    """Their difference w has wᵀG = 0, so wᵀ = wᵀGH = 0."""
    p.fix(t)
    p.let(w, u - v)
    p.sum("wᵀGH = 0", j, m, Eq(dot(w, G(j), d) * H(t, j), 0), p["agree"](j))
    p.sum("GH = I", r, d, Eq(image(G, H(t), m, r) * w(r), delta(r, t) * w(r)), p["spanning"](r, t))


@theorem("dual-basis", "If G spans and LᵀG = I then LGᵀ = I")
@given(sizes=Nat(d, m), **SPANNING, **DUAL)
@shows(All((r, s), d, Eq(Sum(j, m, L(j, r) * G(j, s)), delta(r, s))))
def dual_basis(p: Proof) -> None:
    """Each column of LGᵀ has the same inner products with G as that column of I."""
    p.fix(t, l)
    p.let(u, Lambda(r, Sum(i, m, L(i, r) * G(i, l))))
    with p.show("both agree on G", All(j, m, Eq(dot(u, G(j), d), dot(unit(l), G(j), d)))):
        p.sum("duality", i, m, Eq(dot(L(i), G(j), d) * G(i, l), delta(i, j) * G(i, l)), p["dual"](i, j))
    p.qed(span_determines(u=u, v=unit(l))(t))


@theorem("dual-diagonal", "If C is diagonal on the dual basis, C⁻¹ takes each vector along its dual")
@given(sizes=And(Nat(d, m), Index(i, m)), **SPANNING, **DUAL, diagonal=others(Eq(form(C, L(j), L(i), d), 0)))
@given(inverse=inverse(K, C))
@shows(All(r, d, Eq(L(i, r), form(C, L(i), L(i), d) * image(K, G(i), d, r))))
def dual_diagonal(p: Proof) -> None:
    """Expanded in the basis G, the vector CLᵢ has one term. Apply K to it."""
    size, term = form(C, L(i), L(i), d), form(C, L(j), L(i), d) * G(j, t)
    p.let(u, times(C, L(i)))
    with p.show("it lies along gᵢ", All(t, d, Eq(u(t), size * G(i, t)))) as along:
        p.sum("LGᵀ = I", r, d, Eq(Sum(j, m, L(j, r) * G(j, t)) * u(r), delta(r, t) * u(r)), dual_basis(r, t))
        p.sum("one term is left", j, m, Eq(term, delta(j, i) * term), p["diagonal"](j))
    p.fix(l)
    p.sum("apply K", t, d, Eq(K(t, l) * u(t), K(t, l) * size * G(i, t)), along(t))
    p.sum("KC = I", s, d, Eq(image(K, C(s), d, l) * L(i, s), delta(l, s) * L(i, s)), p["inverse"](l, s))


@theorem("orthonormal-inverse", "If G is an M-orthonormal basis then M⁻¹ = GGᵀ")
@given(sizes=Nat(d, m), **SPANNING, orthonormal=orthonormal(M))
@shows(And(inverse(M, N), inverse(N, M)), where={N: GRAM})
def orthonormal_inverse(p: Proof) -> None:
    """Both MG and MᵀG are dual to G."""
    p.have("MGGᵀ = I", inverse(M, N), dual_basis(L=product(M, G)))
    p.have("GGᵀM = I", inverse(N, M), dual_basis(L=Lambda((j, r), dot(M(r), G(j), d))))


@theorem("orthonormal-unique", "Only one inner product makes a given basis orthonormal")
@given(sizes=Nat(d, m), **SPANNING, M=orthonormal(M), K=orthonormal(K))
@shows(SAME)
def orthonormal_unique(p: Proof) -> None:
    """GᵀMG = GᵀKG, and G cancels on either side because it spans."""
    p.fix(t, l)
    with p.show("MG = KG", All(i, m, Eq(image(M, G(i), d, l), image(K, G(i), d, l)))):
        p.have("they agree on G", All(j, m, Eq(form(M, G(j), G(i), d), form(K, G(j), G(i), d))))
        p.qed(span_determines(u=times(M, G(i)), v=times(K, G(i)))(l))
    p.qed(span_determines(u=Lambda(r, M(r, l)), v=Lambda(r, K(r, l)))(t))
