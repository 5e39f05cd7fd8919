"""Constructions that need no randomness and no algebra: the edges of the problem, and simplices."""

from typing import Any

from sympy import Rational, symbols

from ...algebra import (
    Abs,
    Achievable,
    All,
    And,
    Eq,
    Exists,
    Implies,
    Ind,
    Index,
    Lambda,
    Matrix,
    Nat,
    Ne,
    Or,
    Proof,
    Sum,
    dot,
    textbook,
    theorem,
)
from ...library.sums import sum_split
from ..framework.closed_form import SIZES, deviation
from ..framework.monotonicity import entries_monotone
from ..probes.reduction import P, Q, achievable_by_entries, close
from ..symbols import A, B, a, alpha, b, d, eps, i, j, k, m, n, r, s, t, x, z

e = symbols("e")
U, V = map(Matrix, "UV")
TASK = {"sizes": And(SIZES, k >= 1)}
GOAL = Achievable(d, m, k, eps)


def entries_at_most(alpha: Any, A: Any, B: Any, d: Any, m: Any) -> Any:
    return All((i, j), m, Abs(deviation(i, j, A, B, d)) <= alpha)


@theorem(
    "achievable-by-construction",
    "A construction serves every shape with more neurons or fewer features",
    given=TASK
    | {
        "shape": And(Nat(e, n), e <= d, m <= n),
        "entries": entries_at_most(alpha, A, B, e, n),
        "small": k * alpha < eps,
    },
    shows=GOAL,
)
def achievable_by_construction(p: Proof) -> None:
    entries = p.have("below ε/k", close(eps / k, d=e, m=n), p["entries"](i, j), p.have("", alpha < eps / k))
    p.obtain("in the new shape", [P, Q], entries_monotone(a=eps / k, d=e, e=d, m=n, n=m), entries)
    p.use("they suffice", achievable_by_entries(A=P, B=Q, a=eps / k))


@theorem(
    "no-neurons",
    "The output 0 meets every ε above 1",
    given={"sizes": SIZES, "tolerance": eps > 1},
    shows=GOAL,
)
def no_neurons(p: Proof) -> None:
    zero = Lambda((j, r), 0)
    p.exhibit(zero, zero)
    p.qed(p.fix(z, i)[0][0](i))


IDENTITY = Lambda((j, r), Ind(Eq(r, j)))


@theorem(
    "one-neuron-each", "d(m, k, ε) ≤ m", given=TASK | {"tolerance": eps > 0, "dimension": m <= d}, shows=GOAL
)
def one_neuron_each(p: Proof) -> None:
    exact = p.have("A = B = I", entries_at_most(0, IDENTITY, IDENTITY, m, m))
    p.use("", achievable_by_construction(A=IDENTITY, B=IDENTITY, e=m, n=m, alpha=0), exact)


@theorem(
    "one-neuron-for-all",
    "One neuron holds any number of features if ε > k/2",
    given=TASK | {"tolerance": 2 * eps > k, "dimension": d >= 1},
    shows=GOAL,
)
def one_neuron_for_all(p: Proof) -> None:
    half = Rational(1, 2)
    ones, halves = Lambda((j, r), 1), Lambda((j, r), half)
    entries = p.have("every entry of BᵀA is 1/2", entries_at_most(half, ones, halves, 1, m))
    p.use("", achievable_by_construction(A=ones, B=halves, e=1, n=m, alpha=half), entries)


@theorem(
    "parabola-entries",
    "Points of a parabola, probed by their normals",
    given={
        "features": And(Nat(m), Index(i, m), Index(j, m)),
        "gap": Eq(2 * m**2 * a, 1),
        "scale": Eq((m**2 + i**2) * b, 1),
    },
    shows=Abs((1 + a) / 2 * b * (2 * i * j + m**2 - j**2) - Ind(Eq(i, j))) < Rational(1, 2),
)
def parabola_entries(p: Proof) -> None:
    p.let(x, (i - j) ** 2 * b)
    drop = p.have("the drop from 1", Eq(b * (2 * i * j + m**2 - j**2), 1 - x))
    signs = p.have("", And(a > 0, a < 1, b > 0), p.have("", m**2 >= 1, p.have("", m >= 1)), hint=[i])
    apart = p.have("", Implies(Ne(i, j), (i - j) ** 2 >= 1), p.have("", Or(Eq(i, j), i - j >= 1, j - i >= 1)))
    scale = p.have("", a <= b, signs, p.have("", 2 * m**2 * b >= 1, signs, p.have("", i**2 <= m**2)))
    least = p.have("distinct features drop by a", Implies(Ne(i, j), x >= a), apart, scale, signs)
    most = p.have("and none drops below 0", x <= 1, signs, p.have("", (i - j) ** 2 <= m**2 + i**2))
    entry = p.have("", Abs((1 + a) / 2 * (1 - x) - Ind(Eq(i, j))) < Rational(1, 2), least, most, signs)
    p.qed(entry, p.have("", Eq((1 + a) * b * (2 * i * j + m**2 - j**2), (1 + a) * (1 - x)), drop))


@theorem(
    "two-neurons-for-all",
    "Two neurons hold any number of features if ε ≥ k/2",
    given=TASK | {"tolerance": 2 * eps >= k, "dimension": d >= 2},
    shows=GOAL,
)
def two_neurons_for_all(p: Proof) -> None:
    gap, scale, half = 1 / (2 * m**2), 1 / (m**2 + i**2), Rational(1, 2)
    points = Lambda((j, r), (1 - r) * j + r * (m**2 - j**2))
    normals = Lambda((i, r), (1 + gap) / 2 * scale * ((1 - r) * 2 * i + r))
    with p.show("below 1/2", close(half, points, normals, 2)) as entries:
        size = p.have("", And(m > 0, m**2 + i**2 > 0), hint=[i])
        p.use("", parabola_entries(a=gap, b=scale), size)
    p.obtain("in d dimensions", [P, Q], entries_monotone(A=points, B=normals, a=half, d=2, e=d, n=m), entries)
    p.use("they suffice", achievable_by_entries(A=P, B=Q, a=half))


def beside(first: Any, second: Any) -> Any:
    """The block-diagonal matrix of a d×m matrix and another."""
    return Lambda(
        (j, r), Ind(j < m) * Ind(r < d) * first(j, r) + Ind(j >= m) * Ind(r >= d) * second(j - m, r - d)
    )


@theorem(
    "entries-side-by-side",
    "Two constructions on separate neurons",
    given={
        "sizes": And(Nat(d, m, e, n), alpha >= 0),
        "first": entries_at_most(alpha, A, B, d, m),
        "second": entries_at_most(alpha, U, V, e, n),
    },
    shows=Exists((P, Q), entries_at_most(alpha, P, Q, d + e, m + n)),
)
def entries_side_by_side(p: Proof) -> None:
    p.exhibit(beside(A, U), beside(B, V))
    p.fix(i, j)
    term = Lambda(r, beside(B, V)(i, r) * beside(A, U)(j, r))
    first = p.sum("the first block", r, d, Eq(term(r), Ind(i < m) * Ind(j < m) * B(i, r) * A(j, r)))
    second = p.sum(
        "the second block", r, e, Eq(term(d + r), Ind(i >= m) * Ind(j >= m) * V(i - m, r) * U(j - m, r))
    )
    blocks = Ind(i < m) * Ind(j < m) * dot(B(i), A(j), d) + Ind(i >= m) * Ind(j >= m) * dot(
        V(i - m), U(j - m), e
    )
    entry = p.have(
        "the entry", Eq(Sum(r, d + e, term(r)), blocks), first, second, p.use("", sum_split(f=term, m=d, n=e))
    )
    late = p.have(
        "",
        Implies(And(i >= m, j >= m), Abs(deviation(i - m, j - m, U, V, e)) <= alpha),
        p["second"](i - m, j - m),
    )
    p.qed(entry, p["first"](i, j), late)


CORNERS = Lambda((j, r), Ind(Eq(r, j)) - Ind(Eq(j, s)))
CENTRED = Lambda((i, r), Ind(Eq(r, i)) - 1 / (s + 1))


@theorem(
    "simplex-entries",
    "s + 1 features that sum to zero",
    given={"size": Nat(s)},
    shows=entries_at_most(1 / (s + 1), CORNERS, CENTRED, s, s + 1),
)
def simplex_entries(p: Proof) -> None:
    p.fix(i, j)
    p.have("every entry", Eq(deviation(i, j, CORNERS, CENTRED, s), -1 / (s + 1)))


@theorem(
    "simplices",
    "Simplices side by side",
    given=TASK | {"blocks": And(Nat(n, s), n * s <= d, m <= d + n), "small": k < eps * (s + 1)},
    shows=GOAL,
)
def simplices(p: Proof) -> None:
    """Each block of s neurons holds s + 1 features, and each neuron left over holds one."""
    rest, size = d - n * s, 1 / (s + 1)
    p.obtain("", [], p.have("", And(Nat(rest), size > 0)))

    def blocks(t: Any) -> Any:
        return Exists((A, B), entries_at_most(size, A, B, rest + t * s, rest + t * s + t))

    none = p.have("the neurons left over", blocks(0), witness=[IDENTITY, IDENTITY])
    with p.induction("block by block", t, blocks(t), base=[none]) as every:
        so_far = p.obtain("so far", [U, V], every.assumptions[1])
        p.obtain(
            "",
            [],
            p.have(
                "",
                Nat(rest + t * s),
                textbook("natural_closure")(m=t, n=s),
                textbook("natural_closure")(m=rest, n=t * s),
            ),
        )
        p.obtain("", [], p.use("", textbook("natural_closure")(m=rest + t * s, n=t)[0]))
        shapes = {"d": rest + t * s, "m": rest + t * s + t, "e": s, "n": s + 1}
        p.use(
            "one more",
            entries_side_by_side(A=U, B=V, U=CORNERS, V=CENTRED, alpha=size, **shapes),
            so_far,
            p.use("", simplex_entries),
        )
    p.obtain("all blocks", [A, B], every(n))
    p.use("", achievable_by_construction(e=d, n=d + n, alpha=size))
