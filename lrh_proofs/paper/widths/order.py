"""Sorting: numbers by size, and lines in the plane by angle."""

from typing import Any

from ...algebra import (
    Abs,
    All,
    And,
    Eq,
    Exists,
    ForAll,
    Implies,
    Ind,
    Index,
    Lambda,
    Nat,
    Ne,
    Or,
    Proof,
    Sum,
    Vector,
    theorem,
)
from ...library.sums import largest_term
from ..symbols import a, b, f, g, i, j, l, m, s, t, u, v, x, y

rho, sigma, tau = map(Vector, ["rho", "sigma", "tau"])


def keeps_sums(rho: Any) -> Any:
    return ForAll(g, Eq(Sum(i, m, g(rho(i))), Sum(i, m, g(i))))


def permutation(rho: Any) -> Any:
    """ρ permutes the naturals below m."""
    return And(
        All(i, m, Index(rho(i), m)), All((i, j), m, Implies(Eq(rho(i), rho(j)), Eq(i, j))), keeps_sums(rho)
    )


def swapped(tau: Any) -> Any:
    others = And(Ne(i, s), Ne(i, t), Eq(tau(i), i))
    return All(i, m, Or(And(Eq(i, s), Eq(tau(i), t)), And(Eq(i, t), Eq(tau(i), s)), others))


@theorem(
    "transposition",
    "Two indices can be exchanged",
    given={"sizes": And(Nat(m), Index(s, m), Index(t, m))},
    shows=Exists(tau, And(permutation(tau), swapped(tau))),
)
def transposition(p: Proof) -> None:
    formula = Lambda(i, i + (Ind(Eq(i, s)) - Ind(Eq(i, t))) * (t - s))
    exists = p.have("", Exists(tau, swapped(tau)), p.have("", swapped(formula)), witness=[formula])
    swap = p.obtain("the exchange", [tau], exists)
    p.exhibit(tau)
    inside, injective, sums = permutation(tau).args
    with p.show("it keeps sums", sums) as same:
        p.sum("", i, m, Eq(g(tau(i)), g(i) + (Ind(Eq(i, s)) - Ind(Eq(i, t))) * (g(t) - g(s))), swap(i))
    p.qed(same, p.have("its range", inside, swap(i)), p.have("one to one", injective, swap(i), swap(j)))


def falling(rho: Any, length: Any) -> Any:
    """The first few of the numbers f(ρ(i)) are the largest, in order."""
    return All((i, j), m, Implies(And(i < length, i <= j), f(rho(j)) <= f(rho(i))))


def sorted_up_to(length: Any) -> Any:
    return Exists(rho, And(permutation(rho), falling(rho, length)))


@theorem("sorting", "Finitely many numbers can be sorted", given={"size": Nat(m)}, shows=sorted_up_to(m))
def sorting(p: Proof) -> None:
    """Move the largest of the rest to the front, m times."""
    start = p.have("as they come", sorted_up_to(0), witness=[Lambda(l, l)])
    with p.induction("one more", s, Implies(s <= m, sorted_up_to(s)), base=[start]) as every:
        old = p.obtain("so far", [rho], every.assumptions[1])
        best = p.obtain("the largest of the rest", [l], largest_term(f=Lambda(j, f(rho(s + j))), n=m - s))
        swap = p.obtain("move it forward", [tau], transposition(t=s + l))
        new = Lambda(i, rho(tau(i)))
        p.exhibit(new)
        inside, injective, sums = permutation(new).args
        p.have("its range", inside, swap[0](i), old[0](tau(i)))
        p.have("one to one", injective, swap[0](i), swap[0](j), swap[1](i, j), old[1](tau(i), tau(j)))
        p.have("it keeps sums", sums, swap[2](Lambda(j, g(rho(j)))), old[2](g))
        with p.show("in order", falling(new, s + 1)):
            settled = p.have("", And(i <= s, l >= 0))
            moved = p.use("", swap[0](j)), p.have("", tau(j) >= i, p.use("", swap[3](j)), settled)
            early = p.have("", Implies(i < s, Eq(tau(i), i)), swap[3](i))
            last = p.have("", Implies(i >= s, And(Eq(i, s), Eq(tau(i), s + l))), swap[3](i), settled)
            goal = f(new(j)) <= f(new(i))
            p.qed(
                p.have("", Implies(i < s, goal), *moved, early, old[3](i, tau(j))),
                p.have("", Implies(i >= s, goal), *moved, last, best[2](tau(j) - s)),
            )
    p.use("all of them", every(m))


@theorem(
    "half-plane-order",
    "In the upper half-plane, x/(|x| + y) falls as the angle grows",
    given={"given": And(y >= 0, b >= 0, a / (Abs(a) + b) <= x / (Abs(x) + y))},
    shows=x * b - y * a >= 0,
)
def half_plane_order(p: Proof) -> None:
    first, second = Abs(x) + y, Abs(a) + b
    cleared = p.have("cleared", Implies(And(first > 0, second > 0), a * first <= x * second))
    p.qed(cleared)


def det(i: Any, j: Any, u: Any = u, v: Any = v) -> Any:
    """The determinant of the plane vectors (uᵢ, vᵢ) and (uⱼ, vⱼ)."""
    return u(i) * v(j) - v(i) * u(j)


def turning(u: Any, v: Any) -> Any:
    """The vectors (uᵢ, vᵢ) turn anticlockwise, through at most half a turn."""
    return All((i, j), m, Implies(i <= j, det(i, j, u, v) >= 0))


def arranged(u: Any) -> Any:
    """The entries of u in the order ρ, with the signs σ."""
    return Lambda(l, sigma(l) * u(rho(l)))


@theorem(
    "angular-order",
    "Up to their signs, vectors in the plane can be sorted by angle",
    given={"size": Nat(m)},
    shows=Exists(
        (rho, sigma),
        And(
            permutation(rho),
            All(i, m, Or(Eq(sigma(i), 1), Eq(sigma(i), -1))),
            turning(arranged(u), arranged(v)),
        ),
    ),
)
def angular_order(p: Proof) -> None:
    """Flip each vector into the upper half-plane."""
    sign = Lambda(j, 2 * Ind(v(j) >= 0) - 1)
    across, up = Lambda(j, sign(j) * u(j)), Lambda(j, sign(j) * v(j))
    order = p.obtain("sort them", [rho], sorting(f=Lambda(j, across(j) / (Abs(across(j)) + up(j)))))
    p.exhibit(rho, Lambda(l, sign(rho(l))))
    signs = p.have("signs", All(i, m, Or(Eq(sign(rho(i)), 1), Eq(sign(rho(i)), -1))))
    above = p.have("above the axis", ForAll(t, up(t) >= 0))
    with p.show("they turn", turning(Lambda(l, across(rho(l))), Lambda(l, up(rho(l))))) as turn:
        pair = half_plane_order(x=across(rho(i)), y=up(rho(i)), a=across(rho(j)), b=up(rho(j)))
        p.use("", pair, order[3](i, j), above(rho(i)), above(rho(j)))
    p.qed(signs, turn)


@theorem(
    "signs-keep-size",
    "Signs do not change a size",
    given={"signs": And(Or(Eq(s, 1), Eq(s, -1)), Or(Eq(t, 1), Eq(t, -1)))},
    shows=Eq(Abs(s * t * x), Abs(x)),
)
def signs_keep_size(p: Proof) -> None:
    p.qed()
