"""The paper's lower-bound argument, run on given matrices in exact arithmetic."""

from fractions import Fraction
from typing import cast

import networkx as nx
import numpy as np

from ..checker.errors import BadInput
from ..graphs.independent import LARGEST, maximum_independent_set
from ..graphs.table import paper_set_size
from ..graphs.turan import extremal_graph
from ..quantities import Quantity
from ..recovery.arrays import Array, Matrix, as_problem, as_tolerance
from ..recovery.digits import exact_product
from ..recovery.worst import Witness
from .bounds.impossible import least_rank
from .explanation import Breaking, Explanation, Hypothesis, RankBound, short


def rank_bound(n: int, mu: Fraction) -> RankBound:
    """The least d with binom(d+t−1, t)·(1 + (n−1)·mu^(2t)) ≥ n for every t.

    >>> rank_bound(23, Fraction(9, 22)).rank
    5
    """
    rank, t = least_rank(n, mu) if mu else (n, 1)
    return RankBound(n, mu, t, rank)


def rank_bound_on(C: Array, features: tuple[int, ...]) -> RankBound | None:
    """(★) on a principal submatrix, with each row divided by its diagonal entry."""
    if any(C[i, i] == 0 for i in features):
        return None
    ratios = (
        Fraction(max((abs(C[i, j]) for j in features if j != i), default=0), abs(C[i, i])) for i in features
    )
    return rank_bound(len(features), max(ratios))


def overloading_input(row: Array, unit: int, feature: int, interferers: tuple[int, ...], k: int) -> Breaking:
    """Switch on k interfering features. Of 2k, as in the paper, k have one sign, and the input is 0 or 1."""
    crowded = len(interferers) >= 2 * k
    pools = (
        [[j for j in interferers if sign * row[j] > 0] for sign in (1, -1)] if crowded else [[*interferers]]
    )
    choices = [sorted(pool, key=lambda j: -abs(row[j]))[:k] for pool in pools if len(pool) >= k]
    support = tuple(sorted(max(choices, key=lambda choice: sum(abs(row[choice])))))
    signs = tuple(1 if crowded or row[j] > 0 else -1 for j in support)
    error = Fraction(abs(sum(sign * row[j] for sign, j in zip(signs, support, strict=True))), unit)
    return Breaking("pigeonhole" if crowded else "signs", Witness(feature, support, signs), error)


def shape_hypotheses(m: int, d: int, k: int, eps: Fraction, forecast: RankBound | None) -> list[Hypothesis]:
    r = paper_set_size(m, k)
    mu = forecast.mu if forecast else None
    about_mu = "ε ≥ 1" if mu is None else f"μ = {short(mu)}"
    rank = forecast.rank if forecast else 0
    reach = f"d = {d}, and (★) on r = {r} features rules out " + (f"d ≤ {rank - 1}" if rank > 1 else "no d")
    return [
        Hypothesis("tolerance", "ε < 1 and μ = ε/(k(1−ε)) < 1", mu is not None and mu < 1, about_mu),
        Hypothesis("dimension", "d is too small for r features that do not interfere", d < rank, reach),
        Hypothesis(
            "theorem-1.3",
            "ε²m > 5k³",
            eps**2 * m > 5 * k**3,
            f"{short(eps**2 * m)} against {5 * k**3}",
            False,
        ),
        Hypothesis(
            "corollary-3.2",
            "1/√r < μ < 1/2",
            mu is not None and r * mu**2 > 1 > 2 * mu,
            f"{about_mu}, r = {r}",
            False,
        ),
    ]


def explain(A: Matrix, B: Matrix | None, k: int, eps: Quantity | None, time_limit: float = 20) -> Explanation:
    """Follow the proof of the lower bound from d×m matrices A and B to an input that breaks recovery.

    `time_limit` bounds the search for a maximum independent set, in seconds. The breaking input does not
    depend on it. If `breaking` is None the argument found nothing, and recovery may still fail.
    """
    A, B, k = as_problem(A, B, k)
    (d, m), tolerance = A.shape, as_tolerance(eps)
    if tolerance is None:
        raise BadInput(
            "the argument needs eps (--eps), since features interfere when they overlap by over eps/k"
        )
    if m > LARGEST:
        raise BadInput(f"the argument runs on at most {LARGEST} features, but m = {m:,}; pass fewer columns")
    eps, r = tolerance, paper_set_size(m, k)
    C, unit = exact_product(A, B)  # BᵀA = C/unit

    drift = abs(C.diagonal() - unit)
    stray = int(np.argmax(drift))
    on_diagonal = Breaking("diagonal", Witness(stray, (stray,), (1,)), Fraction(drift[stray], unit))
    gain = f"the furthest is {short(Fraction(C[stray, stray], unit))}, at feature {stray}"
    diagonal = Hypothesis(
        "diagonal", "every ⟨bᵢ, aᵢ⟩ is within ε of 1, as in (21)", on_diagonal.error < eps, gain
    )
    forecast = rank_bound(r, eps / (k * (1 - eps))) if eps < 1 else None

    interferes = abs(C) > eps * unit // k  # an integer is above a number when it is above its floor
    np.fill_diagonal(interferes, False)
    digraph = nx.from_numpy_array(interferes, create_using=nx.DiGraph, edge_attr=None)
    graph = nx.from_numpy_array(interferes | interferes.T, edge_attr=None)
    independent = maximum_independent_set(graph, time_limit)

    feature = int(np.argmax(interferes.sum(axis=1)))
    interferers = tuple(np.flatnonzero(interferes[feature]).tolist())
    breaking = None
    if len(interferers) < 2 * k and not diagonal.holds:
        breaking = on_diagonal
    elif len(interferers) >= k:
        breaking = overloading_input(C[feature], unit, feature, interferers, k)
    return Explanation(
        m=m,
        d=d,
        k=k,
        eps=eps,
        r=r,
        forecast=forecast,
        hypotheses=(diagonal, *shape_hypotheses(m, d, k, eps, forecast)),
        digraph=digraph,
        graph=graph,
        independent=independent,
        on_set=rank_bound_on(C, cast(tuple[int, ...], independent.vertices)),
        forced_edges=extremal_graph(m, independent.upper + 1).number_of_edges(),
        feature=feature,
        interferers=interferers,
        breaking=breaking,
    )
