"""The manuscript's numbered equations, (1) to (71): what each is, and how it stands as printed.

Where an equation is proved is not written here. A step or a claim says so itself, with `eq=`, and
`lrh check --write` records that in the manifest.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..algebra.claims import Claim
from ..checker.audit import manifest

DEFINITION, TRUE, EDGE = "a definition", "true", "true with an added hypothesis"
GAP, FALSE = "not shown by the printed argument", "false"


class Equation(NamedTuple):
    what: str
    as_printed: str = TRUE
    errata: tuple[str, ...] = ()
    note: str = ""  # what the errata do not say
    used_in: str = ""  # for a definition, a claim that rests on it


class Place(NamedTuple):
    claim: str
    step: str  # its number; empty if the equation is the statement itself


def _defines(what: str, used_in: str) -> Equation:
    return Equation(what, DEFINITION, used_in=used_in)


EQUATIONS = {
    1: _defines("a probe recovers a feature", "closed-form"),
    2: _defines("linear representation", "error-expansion"),
    3: _defines("the same, with a matrix", "error-expansion"),
    4: _defines("a linear probe recovers a feature", "closed-form"),
    5: _defines("linear probes recover every feature", "closed-form"),
    6: _defines("the activations of an input", "error-expansion"),
    7: _defines("recovery by any decoder", "thm-1.1"),
    8: _defines("recovery by linear probes", "closed-form"),
    9: _defines("basis pursuit", "thm-1.1"),
    10: Equation("the neurons that basis pursuit needs", EDGE, ("15",)),
    11: _defines("recovery by linear probes, which defines d(m, k, ε)", "closed-form"),
    12: Equation("the upper bound", EDGE, note="It needs m ≥ 2."),
    13: Equation("the lower bound", EDGE, ("1",)),
    14: _defines("the largest error is below ε just when each is", "closed-form"),
    15: Equation("a probe's reading is linear in the input"),
    16: Equation("recovery with B = A"),
    17: Equation("the reading when B = A"),
    18: Equation("an incoherent matrix recovers"),
    19: Equation("the dimension for μ = ε/k", EDGE, note="It needs m ≥ 2."),
    20: Equation("the lower bound, by the paper's route", EDGE, ("1", "2")),
    21: Equation("one active feature"),
    22: Equation("k other active features"),
    23: Equation("k features that interfere with one sign"),
    24: Equation("Alon's rank bound"),
    25: Equation("the same with scaled rows"),
    26: Equation("any r features hold an interfering pair", GAP, ("2", "3")),
    27: Equation("too few neurons, for contradiction", GAP, ("2",)),
    28: Equation("Turán's edge count", EDGE, ("3",)),
    29: Equation("the bound that follows", GAP, ("2",)),
    30: Equation("the construction recovers", TRUE, ("8",), "But not with the printed μ."),
    31: _defines("recovery, as a hypothesis", "prop-4.3"),
    32: _defines("classification by thresholds", "thm-a.1"),
    33: Equation("the lower bound for thresholds", EDGE, ("6",)),
    34: _defines("classification through an activation function", "cor-a.2"),
    35: Equation("the same bound for it", EDGE, ("6",)),
    36: _defines("the shifted vectors", "prop-4.1"),
    37: _defines("the shifted probes", "prop-4.1"),
    38: Equation("the reading, term by term"),
    39: Equation("the triangle inequality, on the support"),
    40: Equation("inputs are at most 1 in size"),
    41: Equation("a probe on its own feature"),
    42: Equation("its three small terms"),
    43: Equation("their sizes", FALSE, ("10a",)),
    44: Equation("their total", FALSE, ("10b",)),
    45: Equation("a probe on another feature", FALSE, note="A typo: the second cᵢ should be cⱼ."),
    46: Equation("its four small terms", FALSE, ("10c",)),
    47: Equation("their total"),
    48: Equation("k such terms", TRUE, ("8",), "The μ that is chosen after it is wrong."),
    49: Equation("the dimension", EDGE, note="It needs m ≥ 2."),
    50: Equation("the cosine of a vector and its probe"),
    51: Equation("its numerator, term by term"),
    52: Equation("its numerator, bounded", TRUE, ("8",), "It puts in the printed μ."),
    53: Equation("a squared length"),
    54: Equation("the same, term by term"),
    55: Equation("its bound", FALSE, ("9",)),
    56: Equation("part (i)", TRUE, ("11",), "Its o(1) vanishes with k."),
    57: Equation("the cosine of two vectors", FALSE, ("10d",)),
    58: Equation("the same, term by term"),
    59: Equation("its bound", EDGE, ("10",)),
    60: Equation("parts (ii) and (iii)", TRUE, ("11",), "Its o(1) vanishes with k."),
    61: Equation("a short vector lines up with its probe", EDGE, ("12",)),
    62: Equation("a probe against another vector", FALSE, ("13",)),
    63: Equation("one vector, along the probe and across it"),
    64: Equation("the other", FALSE, ("14",)),
    65: Equation("their inner product", FALSE, ("14",), "It is true once (64) is mended."),
    66: Equation("Cauchy–Schwarz across the probe"),
    67: Equation("both together"),
    68: Equation("parts (ii) and (iii)", GAP, ("12", "13"), "It is true for ε < 1."),
    69: Equation("interference that should break a threshold", GAP, ("4",)),
    70: Equation("k such features break it", FALSE, ("4",)),
    71: Equation("the rank bound for thresholds", GAP, ("5",)),
}


@cache
def printed() -> dict[int, str]:
    """Each equation in LaTeX, as the manuscript has it."""
    lines = Path(__file__).with_name("printed.txt").read_text(encoding="utf-8").splitlines()
    return {int(n): tex for n, _, tex in (line.partition(" ") for line in lines if line[0] != "#")}


def tied(claim: Claim) -> dict[str, str]:
    """The equations that a claim or its steps say they are, with those steps' numbers: as in the manifest."""

    def ties() -> Iterator[tuple[int, str]]:
        yield from ((n, step.number) for step in claim.steps for n in step.equations)
        yield from ((n, "") for n in claim.equations)

    return {str(n): step for n, step in sorted(dict(ties()).items())}


def places(number: int) -> list[Place]:
    """Where the shipped proofs show an equation, or its repair. It derives nothing."""
    ties = ((id, entry.get("equations", {})) for id, entry in manifest().items())
    return [Place(id, steps[str(number)]) for id, steps in ties if str(number) in steps]
