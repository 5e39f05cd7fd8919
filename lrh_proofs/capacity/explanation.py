"""The record of a run of the lower-bound argument, and how it reads in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Context
from fractions import Fraction

import networkx as nx

from ..graphs.independent import IndependentSet
from ..recovery.worst import Witness

LISTED = 12


@dataclass(frozen=True)
class RankBound:
    """By (★) at power t, an n×n matrix with unit diagonal and the rest at most mu has at least this rank."""

    n: int
    mu: Fraction
    t: int
    rank: int


@dataclass(frozen=True)
class Hypothesis:
    name: str
    statement: str
    holds: bool
    found: str
    needed: bool = True  # False if only the printed proof asks for it, and (★) does without


@dataclass(frozen=True)
class Breaking:
    """A k-sparse input that errs by at least ε, and the step of the argument that gave it."""

    step: str  # "pigeonhole", "diagonal" or "signs"
    witness: Witness
    error: Fraction


@dataclass(frozen=True)
class Explanation:
    m: int
    d: int
    k: int
    eps: Fraction
    r: int  # ⌈m/(4k + 1)⌉
    forecast: RankBound | None  # on any r features that do not interfere; None for ε ≥ 1
    hypotheses: tuple[Hypothesis, ...]
    digraph: nx.DiGraph = field(repr=False)  # i → j when |C[i, j]| > ε/k
    graph: nx.Graph = field(repr=False)
    independent: IndependentSet
    on_set: RankBound | None  # on the set that was found; None if one of its gains is 0
    forced_edges: int  # by Turán's theorem, from `independent.upper`
    feature: int  # the row with the most interference
    interferers: tuple[int, ...]
    breaking: Breaking | None

    @property
    def failed(self) -> list[str]:
        """The names of the needed hypotheses that fail. If there are none, the shape forces the failure."""
        return [
            hypothesis.name for hypothesis in self.hypotheses if hypothesis.needed and not hypothesis.holds
        ]

    def __repr__(self) -> str:
        return "\n".join(narrate(self))


def short(number: Fraction) -> str:
    """Exact if that is brief, and otherwise to four digits, at any magnitude."""
    if max(abs(number.numerator), number.denominator) < 10**4:
        return str(number)
    return f"about {Context(prec=4).divide(number.numerator, number.denominator):g}"


def narrate(run: Explanation) -> Iterator[str]:
    found, bound = run.independent, run.on_set
    yield f"The lower-bound argument at m = {run.m}, d = {run.d}, k = {run.k}, ε = {short(run.eps)}"
    for needed, title in ((True, "1. Hypotheses"), (False, "   Only the printed proof needs these:")):
        yield title
        for h in run.hypotheses:
            if h.needed == needed:
                yield f"   {'holds' if h.holds else 'FAILS' if needed else 'fails'}  {h.statement}: {h.found}"
    edges = run.graph.number_of_edges()
    yield f"2. Pairs that interfere by more than ε/k = {short(run.eps / run.k)}: {edges:,}."
    if found.is_maximum:
        second = "networkx agrees" if found.cross_checked else "networkx did not finish"
        yield f"3. The largest independent set has size {found.lower} ({found.verdict.status}; {second})."
    else:
        size = f"between {found.lower} and {found.upper}"
        yield f"3. The search hit its limit. The size of the largest independent set is {size}."
    more = ", …" if found.lower > LISTED else ""
    yield f"   Features that do not interfere: {', '.join(map(str, found.vertices[:LISTED]))}{more}"
    if bound:
        yield f"4. On them μ is {short(bound.mu)}, so (★) at t = {bound.t} needs d ≥ {bound.rank}."
    else:
        yield "4. The rank bound (★) does not apply to them: one has ⟨bᵢ, aᵢ⟩ = 0."
    yield (
        f"5. By Turán's theorem, no independent set of size {found.upper + 1} means at least "
        f"{run.forced_edges:,} pairs, and {-(-run.forced_edges // run.m)} in some row."
    )
    crowd = len(run.interferers)
    yield f"   The fullest row is feature {run.feature}, with {crowd}. The paper needs 2k = {2 * run.k}."
    if run.breaking is None:
        yield "6. No row has k interfering features, so the argument finds no input. It cannot show success."
    else:
        yield from ending(run.breaking, run.failed)


def ending(breaking: Breaking, failed: list[str]) -> Iterator[str]:
    witness = breaking.witness
    terms = " ".join(f"{'+−'[s < 0]} e{j}" for s, j in zip(witness.signs, witness.support, strict=True))
    z = terms.removeprefix("+ ")
    yield f"6. The input z = {z} misleads feature {witness.feature} by {short(breaking.error)}."
    if breaking.step == "diagonal":
        yield "   Recovery fails already at (21), before any interference."
    elif breaking.step == "signs":
        yield "   The paper's 2k is not reached, but k features are enough when the input has signs."
    elif failed:
        yield f"   These matrices fail, though the argument did not force it. Unmet: {', '.join(failed)}."
    else:
        yield "   Every needed hypothesis holds: no matrices of this shape recover."
