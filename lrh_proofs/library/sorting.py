"""Sorting: numbers by size, and lines in the plane by angle."""

from ..algebra.prelude import *
from .sums import largest_term

in_range = define(rho, All(i, m, Index(rho(i), m)))
one_to_one = define(rho, All((i, j), m, Implies(Eq(rho(i), rho(j)), Eq(i, j))))
keeps_sums = define(rho, ForAll(g, Eq(Sum(i, m, g(rho(i))), Sum(i, m, g(i)))))
permutation = define(
    rho,
    And(in_range(rho), one_to_one(rho), keeps_sums(rho)),
    "{rho} is a permutation",
    about="It takes the naturals below m to themselves, one to one, and so changes no sum over them.",
)

swaps = define(
    (tau, s, t),
    All(
        i,
        m,
        Or(
            And(Eq(i, s), Eq(tau(i), t)), And(Eq(i, t), Eq(tau(i), s)), And(Ne(i, s), Ne(i, t), Eq(tau(i), i))
        ),
    ),
    "{tau} exchanges {s} and {t}",
    about="It fixes the other naturals below m.",
)


@theorem("transposition", "Two indices can be exchanged")
@given(sizes=And(Nat(m), Index(s, m), Index(t, m)))
@shows(Exists(tau, And(permutation(tau), swaps())))
def transposition(p: Proof) -> None:
    """What a sum gains at one of the two places, it loses at the other."""
    moved = Ind(Eq(i, s)) - Ind(Eq(i, t))
    exists = p.have("by a formula", Exists(tau, swaps()), witness=[Lambda(i, i + moved * (t - s))])
    swap = p.obtain("the exchange", [tau], exists)
    p.exhibit(tau)
    p.have("its range", in_range(tau), swap(i))
    p.have("it is one to one", one_to_one(tau), swap(i), swap(j))
    with p.show("it keeps sums", keeps_sums(tau)):
        p.sum("two terms change", i, m, Eq(g(tau(i)), g(i) + moved * (g(t) - g(s))), swap(i))


# The first few of the numbers f(ρ(i)) are the largest, in order.
falling = define((rho, x, f), All((i, j), m, Implies(And(i < x, i <= j), f(rho(j)) <= f(rho(i)))))
sorted_up_to = define(x, Exists(rho, And(permutation(rho), falling(rho, x))))


@theorem("sorting", "Finitely many numbers can be sorted", given={"size": Nat(m)}, shows=sorted_up_to(m))
def sorting(p: Proof) -> None:
    """Move the largest of the rest to the front, m times."""
    start = p.have("as they come", sorted_up_to(0), witness=[Lambda(l, l)])
    with p.induction("one more", s, Implies(s <= m, sorted_up_to(s)), base=[start]) as every:
        p.obtain("the order so far", [rho], every.hypothesis)
        p.obtain("the largest of the rest", [l], largest_term(f=Lambda(j, f(rho(s + j))), n=m - s))
        p.obtain("move it forward", [tau], transposition(t=s + l))
        swap, inside = p[swaps(t=s + l)], p[in_range(tau)]
        p.let(sigma, Lambda(i, rho(tau(i))))
        p.exhibit(sigma)
        p.have("its range", in_range(sigma), inside(i), p[in_range(rho)](tau(i)))
        distinct = p[one_to_one(tau)](i, j), p[one_to_one(rho)](tau(i), tau(j))
        p.have("it is one to one", one_to_one(sigma), inside(i), inside(j), *distinct)
        p.have(
            "it keeps sums",
            keeps_sums(sigma),
            p[keeps_sums(tau)](Lambda(j, g(rho(j)))),
            p[keeps_sums(rho)](g),
        )
        with p.show("one more is in order", falling(sigma, s + 1)):
            places = p.have("i is at most s", And(i <= s, l >= 0))
            p.use("j moves within the range", inside(j))
            p.have("and stays behind i", tau(j) >= i, p.use("where it goes", swap(j)), places)
            with p.case(i < s):
                p.qed(p.have("i stays", Eq(tau(i), i), swap(i)), p[falling(rho, s)](i, tau(j)))
            with p.otherwise():
                best = p[All(j, m - s, f(rho(s + j)) <= f(rho(s + l)))]
                p.qed(
                    p.have("i holds the largest", And(Eq(i, s), Eq(tau(i), s + l)), swap(i)), best(tau(j) - s)
                )
    p.qed(every(m))


@theorem("largest-entry", "A matrix has a largest entry")
@given(size=And(Nat(m), m >= 1))
@shows(Exists((s, t), And(Index(s, m), Index(t, m), All((i, j), m, C(i, j) <= C(s, t)))))
def largest_entry(p: Proof) -> None:
    """Take the largest of the rows' largest entries."""
    rows = All(i, m, Exists(t, And(Index(t, m), All(j, m, C(i, j) <= C(i, t)))))
    with p.show("each row has one", rows):
        p.qed(p.obtain("its largest", [l], largest_term(f=C(i), n=m)), witness=[l])
    best = p.obtain("their places", [g], choice(rows))
    top = p.obtain("the largest of those", [l], largest_term(f=Lambda(i, C(i, g(i))), n=m))
    bound = p.have("it bounds all", All((i, j), m, C(i, j) <= C(l, g(l))), best, top)
    p.qed(bound, best(l), witness=[l, g(l)])


# The determinant of the plane vectors (uᵢ, vᵢ) and (uⱼ, vⱼ).
det = define((i, j, u, v), u(i) * v(j) - v(i) * u(j))
turning = define(
    (u, v),
    All((i, j), m, Implies(i <= j, det(i, j, u, v) >= 0)),
    "({u}, {v}) is in angular order",
    about="The vectors (uᵢ, vᵢ) turn anticlockwise, through at most half a turn.",
)
arranged = define(u, Lambda(l, sigma(l) * u(rho(l))))  # The entries of u in the order ρ, with the signs σ.
SIGNS = All(i, m, Or(Eq(sigma(i), 1), Eq(sigma(i), -1)))
arranges = define(
    (u, v),
    And(permutation(rho), SIGNS, turning(arranged(u), arranged(v))),
    "({u}, {v}) is in angular order after the permutation ρ and the signs σ",
    about="The vectors σ(i)·(u(ρ(i)), v(ρ(i))) turn anticlockwise, through at most half a turn.",
)


@theorem("angular-order", "Up to their signs, vectors in the plane can be sorted by angle")
@given(size=Nat(m))
@shows(Exists((rho, sigma), arranges()))
def angular_order(p: Proof) -> None:
    """Flip each vector into the upper half-plane. There x/(|x| + y) falls as the angle grows."""
    falls = Implies(And(y >= 0, b >= 0, a / (Abs(a) + b) <= x / (Abs(x) + y)), x * b - y * a >= 0)
    with p.show("that ratio measures the angle", ForAll((x, y, a, b), falls)) as measure:
        first, second = Abs(x) + y, Abs(a) + b
        p.qed(p.have("clear the denominators", Implies(And(first > 0, second > 0), a * first <= x * second)))
    p.let(g, Lambda(j, 2 * Ind(v(j) >= 0) - 1))
    p.let(w, Lambda(j, g(j) * u(j)))
    p.let(z, Lambda(j, g(j) * v(j)))
    p.let(f, Lambda(j, w(j) / (Abs(w(j)) + z(j))))
    above = p.have("(w, z) lies above the axis", ForAll(t, z(t) >= 0))
    p.obtain("sort by f", [rho], And(permutation(), falling(rho, m)), sorting(f=f))
    p.let(sigma, Lambda(l, g(rho(l))))
    p.exhibit(rho, sigma)
    p.have("these are signs", SIGNS)
    with p.show("the vectors turn", turning(arranged(u), arranged(v))):
        order = p.have("f falls", f(rho(j)) <= f(rho(i)), p[falling(rho, m)](i, j))
        p.qed(measure(w(rho(i)), z(rho(i)), w(rho(j)), z(rho(j))), order, above(rho(i)), above(rho(j)))
