"""Both sides from the atlas, whose cells hold certified bounds on the least largest entry of BᵀA − I."""

from fractions import Fraction
from functools import lru_cache

from .. import atlas
from .conditions import Numbers
from .results import Count, Setting

LARGEST = 32  # features, in the shipped atlas
# A bisection asks for the same cells again and again, and reading one hashes its certificates.
cell = lru_cache(maxsize=1024)(atlas.cell)


def atlas_block(d: int, alpha: Fraction, cap: int = LARGEST) -> Count | None:
    """The most features, up to the cap, of a cell with d neurons and entries below α."""
    for m in range(min(cap, LARGEST), d, -1):
        welch = (m - d) * (1 - float(alpha)) ** 2 <= 1.001 * d * (m - 1) * float(
            alpha
        ) ** 2  # spares reading it
        if welch and (found := cell(m, d)) and found.upper < alpha:
            return Count(m, "atlas-upper", "the atlas's matrices at m = {m}, d = {d}", {"m": m, "d": d})
    return None


def atlas_construction(at: Setting) -> Count | None:
    return atlas_block(at.d, at.alpha, at.cap)


def atlas_obstruction(at: Setting) -> Count | None:
    m = at.d + 1
    while m <= at.cap and (found := cell(m, at.d)):
        if found.lower >= at.alpha:
            return Count(m - 1, "atlas-lower", "the atlas's bound at m = {m}, d = {d}", {"m": m, "d": at.d})
        m += 1
    return None


def status(claim: str, parameters: Numbers) -> str | None:
    """The status of a cell's certificate, or None for a claim that is not the atlas's."""
    found = (
        cell(int(parameters["m"]), int(parameters["d"])) if claim in ("atlas-lower", "atlas-upper") else None
    )
    return (found.above if claim == "atlas-upper" else found.below).status if found else None
