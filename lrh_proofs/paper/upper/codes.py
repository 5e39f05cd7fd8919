"""Error-correcting codes as dictionaries. That the codes exist is cited; what follows from them is proved."""

from typing import Any

from sympy import symbols

from ...algebra import (
    Abs,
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
    Power,
    Proof,
    Sum,
    assumed,
    textbook,
    theorem,
)
from ...library.analysis import power_natural, power_positive
from ...library.ranks import rank_at_most, rank_of_equal, rank_of_sum
from ...library.sums import sum_split
from ..symbols import A, B, a, b, d, eps, i, j, k, l, m, n, r, t, x
from .coins import outcomes
from .elementary import GOAL, TASK, achievable_by_construction, entries_at_most
from .incoherence import coherence_at_most, rescaled_entries

W = Matrix("W")
q, h, e, prime, size = symbols("q h e p N")


def agreements(i: Any, j: Any, n: Any = n) -> Any:
    """The number of the first n places at which words i and j have the same letter."""
    return Sum(x, n, Ind(Eq(W(i, x), W(j, x))))


def code(m: Any) -> Any:
    """m words of n letters below q, of which any two agree in at most r places."""
    return And(
        All((j, x), (m, n), Index(W(j, x), q)), All((i, j), m, Implies(Ne(i, j), agreements(i, j) <= r))
    )


@theorem(
    "one-hot",
    "Whether two letters agree, in q − 1 coordinates",
    given={"letters": And(Nat(q), Index(a, q), Index(b, q))},
    shows=Eq(
        Sum(l, q - 1, (Ind(Eq(l + 1, a)) - Ind(Eq(a, 0))) * Ind(Eq(l + 1, b))), Ind(Eq(a, b)) - Ind(Eq(a, 0))
    ),
)
def one_hot(p: Proof) -> None:
    """The letter 0 needs no coordinate: it is there when no other is."""
    term = Lambda(l, (Ind(Eq(l, a)) - Ind(Eq(a, 0))) * Ind(Eq(l, b)))
    whole = p.have("all q letters", Eq(Sum(l, q, term(l)), Ind(Eq(a, b)) - Ind(Eq(a, 0))))
    first = p.have("the letter 0", Eq(Sum(l, 1, term(l)), 0))
    p.qed(whole, first, p.use("", sum_split(f=term, m=1, n=q - 1)))


def shifted(t: Any) -> Any:
    """Agreements in the first t places, less the zeros there of word i."""
    return agreements(i, j, t) - Sum(x, t, Ind(Eq(W(i, x), 0)))


@theorem(
    "agreements-rank",
    "Counting agreements takes q − 1 dimensions for each place",
    given={"sizes": And(Nat(q, n, m), q >= 1), "letters": All((j, x), (m, n), Index(W(j, x), q))},
    shows=rank_at_most(shifted(n), n * (q - 1), m),
)
def agreements_rank(p: Proof) -> None:
    none = p.have("", rank_at_most(shifted(0), 0, m), witness=[W, W])
    with p.induction(
        "place by place", t, Implies(t <= n, rank_at_most(shifted(t), t * (q - 1), m)), base=[none]
    ) as every:
        place = Ind(Eq(W(i, t), W(j, t))) - Ind(Eq(W(i, t), 0))
        with p.show("one place", rank_at_most(place, q - 1, m)) as one:
            p.exhibit(
                Lambda((i, l), Ind(Eq(l + 1, W(i, t))) - Ind(Eq(W(i, t), 0))),
                Lambda((j, l), Ind(Eq(l + 1, W(j, t)))),
            )
            p.fix(i, j)
            p.use("", one_hot(a=W(i, t), b=W(j, t)), p["letters"](i, t), p["letters"](j, t))
        parts = {"M": Lambda((i, j), shifted(t)), "N": Lambda((i, j), place)}
        both = p.use(
            "ranks add",
            rank_of_sum(**parts, n=m, d=t * (q - 1), e=q - 1),
            one,
            p.have("", Nat(q - 1, t * (q - 1)), textbook("natural_closure")(m=t, n=q - 1)),
        )
        total, longer = Lambda((i, j), shifted(t) + place), Lambda((i, j), shifted(t + 1))
        same = p.have("", All((i, j), m, Eq(longer(i, j), total(i, j))))
        p.use("", rank_of_equal(M=total, N=longer, n=m, d=(t + 1) * (q - 1), e=(t + 1) * (q - 1)), both, same)
    p.use("", every(n))


@theorem(
    "code-dictionary",
    "A code gives a dictionary whose probes centre the interference",
    given=TASK
    | {
        "code": And(Nat(q, n, r, size), q >= 1, n >= 1),
        "words": code(size),
        "shape": And(m <= size, n * (q - 1) < d),
        "small": k * r < 2 * n * eps,
    },
    shows=GOAL,
)
def code_dictionary(p: Proof) -> None:
    """Take BᵀA = (agreements − r/2)/n. Agreements are n on the diagonal and 0 to r off it."""
    width, zeros = n * (q - 1), Sum(x, n, Ind(Eq(W(i, x), 0)))
    whole = p.have("", Nat(width), p.have("", Nat(q - 1)), textbook("natural_closure")(m=q - 1))
    places = p.use("the places", agreements_rank(m=size), p["words"][0])
    constant = p.have(
        "one constant neuron",
        rank_at_most(zeros - r / 2, 1, size),
        witness=[Lambda((i, l), zeros - r / 2), Lambda((j, l), 1)],
    )
    parts = {"M": Lambda((i, j), shifted(n)), "N": Lambda((i, j), zeros - r / 2)}
    factors = p.obtain("factors", [B, A], rank_of_sum(**parts, n=size, d=width, e=1), places, constant, whole)
    with p.show("every entry", entries_at_most(r / (2 * n), A, 1 / n * B, width + 1, size)) as entries:
        own = p.have("", Implies(Eq(i, j), Eq(agreements(i, j), n)))
        near = p.have(
            "", Abs(agreements(i, j) - r / 2 - n * Ind(Eq(i, j))) <= r / 2, own, p["words"][1](i, j)
        )
        p.qed(near, p.use("", factors(i, j)))
    small = p.have("", k * r / (2 * n) < eps)
    p.use(
        "",
        achievable_by_construction(B=1 / n * B, e=width + 1, n=size, alpha=r / (2 * n)),
        entries,
        whole,
        small,
    )


FIELD = And(Nat(prime, e), prime >= 2, e >= 1, All((a, b), prime, Ne(a * b, prime)), Eq(q, Power(prime, e)))
POLYNOMIALS = Power(q, r + 1)
POINTS = And(Nat(n, r), r < n, n <= q + 1)


@theorem(
    "polynomial-code",
    "Polynomials over a finite field",
    given=TASK
    | {
        "prime power": FIELD,
        "points": POINTS,
        "shape": And(m <= POLYNOMIALS, n * (q - 1) < d),
        "small": k * r < 2 * n * eps,
    },
    shows=GOAL,
)
def polynomial_code(p: Proof) -> None:
    """Two polynomials of degree at most r agree at no more than r points of the projective line."""
    source = "Reed–Solomon codes, extended to length q + 1 and punctured to length n"
    reed_solomon = assumed("cited", source, Implies(And(FIELD, POINTS), Exists(W, code(POLYNOMIALS))))
    found = p.obtain("the code", [W], reed_solomon, p["prime power"])
    order = p.have("", And(Nat(q), q > 0), power_natural(m=prime, n=e), power_positive(x=prime, n=e))
    p.use(
        "its dictionary",
        code_dictionary(N=POLYNOMIALS),
        found,
        order,
        p.use("", power_natural(m=q, n=r + 1), order),
    )


LENGTH, WORDS, COHERENCE = Power(2, 2 * h), Power(2, (2 * h - 1) * (r + 1) + 2 * h), Power(2, r) / Power(2, h)
ORDER = And(Nat(h, r), h >= 2, r < h)


@theorem(
    "delsarte-goethals",
    "Kerdock and Delsarte–Goethals codes",
    given=TASK | {"code": ORDER, "shape": And(m <= WORDS, d >= LENGTH), "small": COHERENCE * (k - eps) < eps},
    shows=GOAL,
)
def delsarte_goethals(p: Proof) -> None:
    """One word from each opposite pair of DG(2h, r), as a vector of signs. Kerdock's code is r = 0."""
    source = "Delsarte and Goethals: the size and distance of DG(2h, r), a union of opposite pairs"
    vectors = assumed(
        "cited", source, Implies(ORDER, Exists(A, coherence_at_most(COHERENCE, d=LENGTH, m=WORDS)))
    )
    exponent = (2 * h - 1) * (r + 1) + 2 * h
    whole = p.have(
        "", Nat(exponent), p.have("", Nat(2 * h - 1)), textbook("natural_closure")(m=2 * h - 1, n=r + 1)
    )
    sizes = p.use("", outcomes(n=exponent), whole), p.use("", outcomes(n=2 * h))
    sign = p.have("", COHERENCE > 0, outcomes(n=r)[1], outcomes(n=h)[1])
    found = p.obtain("the code", [A], vectors)
    entries = p.use("rescale", rescaled_entries(mu=COHERENCE, d=LENGTH, m=WORDS), found, sign, *sizes)
    alpha = COHERENCE / (1 + COHERENCE)
    small = p.have("the budget", k * alpha < eps, sign)
    p.use(
        "",
        achievable_by_construction(B=1 / (1 + COHERENCE) * A, e=LENGTH, n=WORDS, alpha=alpha),
        entries,
        small,
        *sizes,
    )
