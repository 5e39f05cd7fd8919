"""The change of basis that no output can see, and how it removes the strange angles of Proposition 4.1."""

from ...algebra.prelude import *
from ...library.analysis import exp_sum
from ...library.bases import S, T, delta, dual, dual_pairing, image, product, times
from ..geometry.padding import CONSTRUCTION, D, cosines, extends, short, short_cosines
from .notation import Pr, gamma, lam, softmax

weight, beta, lam_prime = symbols("lambda"), Vector("beta"), Vector("lambda_prime")
A_prime, B_prime, gamma_prime = map(Matrix, ["A_prime", "B_prime", "gamma_prime"])
MOVED, MOVED_PADDED = ({A_prime: product(T, A, size), B_prime: product(S, B, size)} for size in (d, D))
MOVED |= {gamma_prime: Lambda((t, r), image(T, gamma(t), d, r) + beta(r)), lam_prime: times(S, lam)}
same_readings = define(z, All(i, m, Eq(readout(A_prime, B_prime, d, m, z, i), readout(A, B, d, m, z, i))))
OLD, NEW = Recovers(A, B, d, m, k, eps), Recovers(A_prime, B_prime, d, m, k, eps)
SAME_TOKENS = All(y, n, Eq(softmax(gamma_prime, lam_prime, d, n, y), Pr()))
entry = define((r, x, y), Ind(r < d) + x * delta(r, d) + y * delta(r, d + 1))  # of (1, …, 1, x, y)
diagonal = define((M, x, y), All((l, r), D, Eq(M(l, r), delta(l, r) * entry(r, x, y))))  # M = diag(I, x, y)
SQUEEZED, ANGLES = short(A_prime, B_prime, s * weight), cosines(A_prime, B_prime, s * weight)


@theorem("gauge", "A change of basis that no output of either paper can see")
@given(sizes=Nat(d, m, n), inverse=dual())
@shows(And(same_readings(z), Iff(NEW, OLD), SAME_TOKENS), where=MOVED)
def gauge(p: Proof) -> None:
    """S is T⁻ᵀ. Features and tokens move by T, probes and contexts by S, and β shifts every token."""
    pairing = dual_pairing(u=B(i), v=Lambda(r, Sum(j, m, u(j) * A(j, r))))
    readings = p.have("the readings are the same", ForAll(u, same_readings(u)), pairing)
    for name, one, other in ("recovery is kept", OLD, NEW), ("and is not gained", NEW, OLD):
        with p.show(name, Implies(one, other), fix=[u, i]):
            p.qed(p[one](u, i), readings(u, i))
    with p.show("the probabilities are the same", SAME_TOKENS):
        before, after = dot(lam, gamma(t), d), dot(lam_prime, gamma_prime(t), d)
        p.let(c, dot(lam_prime, beta, d))
        with p.show("all weights are scaled alike", All(t, n, Eq(Exp(after), Exp(c) * Exp(before)))) as each:
            p.have("the logit moves by c", Eq(after, before + c), dual_pairing(u=lam, v=gamma(t)))
            p.qed(exp_sum(x=before, y=c))
        total = p.summed("so is their sum", each)
        positive = p.sum("which is positive", t, n, Exp(before) > 0)
        p.qed(each(y), total, positive)
    p.qed(readings(z))


@theorem("diagonal-image", "diag(I, x, y) scales the last two coordinates")
@given(size=Nat(d), diagonal=diagonal(T, x, y), u=extends(u, f, a, b))
@shows(extends(v, f, x * a, y * b), where={v: times(T, u, D)})
def diagonal_image(p: Proof) -> None:
    """Each row of the matrix has one entry."""
    with p.show("each coordinate is scaled", All(t, D, Eq(v(t), entry(t) * u(t)))) as scaled:
        p.sum(
            "one term is left", l, D, Eq(T(l, t) * u(l), delta(l, t) * entry(t) * u(l)), p["diagonal"](l, t)
        )
    p.have("the first d stay", All(r, d, Eq(v(r), f(r))), scaled(r))
    p.have("the last two", And(Eq(v(d), x * a), Eq(v(d + 1), y * b)), scaled(d), scaled(d + 1))


@theorem("gauge-angles", "A change of basis turns λ into sλ, and so removes the strange angles")
@given(CONSTRUCTION, s=Ne(s, 0), T=diagonal(T, s, 1 / s), S=diagonal(S, 1 / s, s))
@shows(And(dual(d=D), SQUEEZED, And(*ANGLES.values())), where=MOVED_PADDED)
def gauge_angles(p: Proof) -> None:
    """As s → 0 the cosines tend to 1, ⟨cᵢ, cⱼ⟩ and ⟨cᵢ, cⱼ⟩, while BᵀA stays CᵀC."""
    with p.show("S = T⁻ᵀ", dual(d=D)):
        left, row = entry(r, 1 / s, s), delta(r, t) * entry(t, 1 / s, s)
        total = p.sum("one term is left", t, D, Eq(S(r, t) * T(l, t), row * T(l, t)), p["S"](r, t))
        term = p.have("that term", Eq(dot(S(r), T(l), D), left * T(l, r)), total)
        cancel = p.have("the diagonals cancel", Eq(left * entry(r, s, 1 / s), 1))
        p.qed(term, cancel, p["T"](l, r))
    with p.show("λ becomes sλ", SQUEEZED):
        vector = diagonal_image(T=T, x=s, y=1 / s, u=A(l), f=C(l), a=weight, b=0)
        probe = diagonal_image(T=S, x=1 / s, y=s, u=B(l), f=C(l), a=0, b=weight)
        p.have("a vector", extends(A_prime(l), C(l), s * weight, 0), vector, p["construction"](l))
        p.have("a probe", extends(B_prime(l), C(l), 0, s * weight), probe, p["construction"](l))
    p.have("the angles", ANGLES, short_cosines(A=A_prime, B=B_prime, lam=s * weight))
