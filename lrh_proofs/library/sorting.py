"""Sorting: numbers by size, and lines in the plane by angle."""

from ..algebra.prelude import *
from .sums import largest_term

in_range = define(rho, All(i, m, Index(rho(i), m)))
one_to_one = define(rho, All((i, j), m, Implies(Eq(rho(i), rho(j)), Eq(i, j))))
keeps_sums = define(rho, ForAll(g, Eq(Sum(i, m, g(rho(i))), Sum(i, m, g(i)))))
permutation = define(rho, And(in_range(), one_to_one(), keeps_sums()), "{rho} is a permutation")
takes = define((s, t), And(Eq(i, s), Eq(tau(i), t)))
SWAPS = All(i, m, Or(takes(s, t), takes(t, s), And(Ne(i, s), Ne(i, t), Eq(tau(i), i))))
swaps = define((tau, s, t), SWAPS, "{tau} exchanges {s} and {t}")
# The first few of the numbers f(ρ(i)) are the largest, in order.
falling = define((rho, x, f), All((i, j), m, Implies(And(i < x, i <= j), f(rho(j)) <= f(rho(i)))))
sorted_up_to = define(x, Exists(rho, And(permutation(rho), falling(rho, x))))


@theorem("transposition", "Two indices can be exchanged")
@given(sizes=And(Nat(m), Index(s, m), Index(t, m)))
@shows(Exists(tau, And(permutation(tau), swaps())))
def transposition(p: Proof) -> None:
    """What a sum gains at one of the two places, it loses at the other."""
    moved = Ind(Eq(i, s)) - Ind(Eq(i, t))
    exists = p.have("by a formula", Exists(tau, swaps()), witness=[Lambda(i, i + moved * (t - s))])
    swap = p.obtain("the exchange", [tau], exists)
    p.exhibit(tau)
    with p.show("it keeps sums", keeps_sums(tau)):
        p.sum("two terms change", i, m, Eq(g(tau(i)), g(i) + moved * (g(t) - g(s))), swap(i))


@theorem("sorting", "Finitely many numbers can be sorted", given={"size": Nat(m)}, shows=sorted_up_to(m))
def sorting(p: Proof) -> None:
    """Move the largest of the rest to the front, m times."""
    start = p.have("as they come", sorted_up_to(0), witness=[Lambda(l, l)])
    with p.induction("one more", s, Implies(s <= m, sorted_up_to(s)), base=[start]) as every:
        p.obtain("the order so far", [rho], every.hypothesis)
        p.obtain("the largest of the rest", [l], largest_term(f=Lambda(j, f(rho(s + j))), n=m - s))
        p.obtain("move it forward", [tau], transposition(t=s + l))
        swap, inside = p[swaps(t=s + l)], p[in_range(tau)]
        p.exhibit({sigma: Lambda(i, rho(tau(i)))})
        distinct = p[one_to_one(tau)](i, j), p[one_to_one(rho)](tau(i), tau(j))
        p.have("it is one to one", one_to_one(sigma), inside(i), inside(j), *distinct)
        p.have("it keeps sums", keeps_sums(sigma), p[keeps_sums(tau)](Lambda(j, g(rho(j)))))
        with p.show("one more is in order", falling(sigma, s + 1)):
            p.have("j stays behind i", And(i <= s, Index(tau(j), m), tau(j) >= i), inside(j), swap(j))
            with p.case(i < s):
                p.have("i stays", Eq(tau(i), i), swap(i))
            with p.otherwise():
                p.have("i holds the largest", takes(s, s + l), swap(i))
                p.qed(p[All(j, m - s, f(rho(s + j)) <= f(rho(s + l)))](tau(j) - s))


@theorem("largest-entry", "A matrix has a largest entry")
@given(size=And(Nat(m), m >= 1))
@shows(Exists((s, t), And(Index(s, m), Index(t, m), All((i, j), m, C(i, j) <= C(s, t)))))
def largest_entry(p: Proof) -> None:
    """Take the largest of the rows' largest entries."""
    rows = All(i, m, Exists(t, And(Index(t, m), All(j, m, C(i, j) <= C(i, t)))))
    with p.show("each row has one", rows):
        p.obtain("its largest", [l], largest_term(f=C(i), n=m))
        p.exhibit(l)
    best = p.obtain("their places", [g], choice(rows))
    top = p.obtain("the largest of those", [l], largest_term(f=Lambda(i, C(i, g(i))), n=m))
    p.qed(best, top, witness=[l, g(l)])


det = define((i, j, u, v), u(i) * v(j) - v(i) * u(j))  # Of the plane vectors (uᵢ, vᵢ) and (uⱼ, vⱼ).
turning = define((u, v), All((i, j), m, Implies(i <= j, det() >= 0)), "({u}, {v}) is in angular order")
arranged = define(u, Lambda(l, sigma(l) * u(rho(l))))  # The entries of u in the order ρ, with the signs σ.
SIGNS = All(i, m, Or(Eq(sigma(i), 1), Eq(sigma(i), -1)))
ARRANGES = And(permutation(rho), SIGNS, turning(arranged(u), arranged(v)))
arranges = define((u, v), ARRANGES, "({u}, {v}) is in angular order after the permutation ρ and the signs σ")


@theorem("angular-order", "Up to their signs, vectors in the plane can be sorted by angle")
@given(size=Nat(m))
@shows(Exists((rho, sigma), arranges()))
def angular_order(p: Proof) -> None:
    """Flip each vector into the upper half-plane. There x/(|x| + y) falls as the angle grows."""
    falls = Implies(And(y >= 0, b >= 0, a / (Abs(a) + b) <= x / (Abs(x) + y)), x * b - y * a >= 0)
    measure = p.have("that ratio measures the angle", ForAll((x, y, a, b), falls))
    p.let({g: Lambda(j, 2 * Ind(v(j) >= 0) - 1), w: Lambda(j, g(j) * u(j)), z: Lambda(j, g(j) * v(j))})
    p.let(f, Lambda(j, w(j) / (Abs(w(j)) + z(j))))
    above = p.have("(w, z) lies above the axis", ForAll(t, z(t) >= 0))
    p.obtain("sort by f", [rho], And(permutation(), falling(rho, m)), sorting(f=f))
    p.exhibit(rho, {sigma: Lambda(l, g(rho(l)))})
    with p.show("the vectors turn", turning(arranged(u), arranged(v))):
        p.qed(measure(w(rho(i)), z(rho(i)), w(rho(j)), z(rho(j))), above, p[falling(rho, m)](i, j))
