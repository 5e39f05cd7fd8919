"""An account of every numbered equation of the manuscript, (1) to (71)."""

from typing import NamedTuple


class Account(NamedTuple):
    numbers: tuple[int, ...]
    what: str
    claim: str  # the claim that proves it, or its repair; for a definition, one that rests on it
    step: str = ""  # the step of that claim's proof; none if it is the statement itself
    errata: tuple[str, ...] = ()
    defines: bool = False


EQUATIONS = [
    Account((1, 4, 5), "a probe recovers a feature; the linear case", "closed-form", defines=True),
    Account((2, 3, 6), "linear representation", "error-expansion", defines=True),
    Account((7,), "recovery by any decoder", "thm-1.1", defines=True),
    Account((8, 11), "recovery by linear probes: Recovers", "closed-form", defines=True),
    Account((9,), "basis pursuit", "thm-1.1", defines=True),
    Account((10,), "its number of neurons", "thm-1.1", "(10)", ("15",)),
    Account((12,), "the upper bound", "thm-1.2-order"),
    Account((13,), "the lower bound", "thm-1.3", "(13)", ("1",)),
    Account(
        (14,),
        "the largest error is below ε just when each is: how Recovers is written",
        "closed-form",
        defines=True,
    ),
    Account((15, 17), "a probe's reading is linear in the input", "error-expansion"),
    Account((16,), "recovery with B = A", "thm-1.2", "(16)"),
    Account((18,), "an incoherent matrix recovers", "incoherent-recovers", "(18)"),
    Account((19,), "the dimension for μ = ε/k", "thm-1.2", "(19)"),
    Account((20,), "the lower bound, by the paper's route", "thm-1.3-turan-omega", "(13), (20)", ("1", "2")),
    Account((21,), "one active feature", "recovery-entries", "(21)"),
    Account((22,), "k other active features", "recovery-sums", "(22)"),
    Account((23,), "k features that interfere with one sign", "interference-of-one-sign", "(23)"),
    Account((24,), "Alon's rank bound", "lemma-3.1", "(24)"),
    Account((25,), "the same with scaled rows", "cor-3.2", "(25)"),
    Account((26,), "any r features hold an interfering pair", "thm-1.3-turan", "(26)", ("2", "3")),
    Account((27,), "too few neurons, for contradiction", "thm-1.3-turan", "(27)", ("2",)),
    Account((28,), "Turán's edge count", "interference-graph", "(28)", ("3",)),
    Account((29,), "the bound that follows", "thm-1.3-turan", "(29)", ("2",)),
    Account((30,), "the construction recovers", "prop-4.1", "(30)"),
    Account((31,), "recovery, as a hypothesis", "prop-4.3", defines=True),
    Account((32,), "classification by thresholds: Classifies", "thm-a.1", defines=True),
    Account((33,), "the lower bound for thresholds", "thm-a.1", "(33)", ("6",)),
    Account((34,), "classification through an activation function", "cor-a.2", defines=True),
    Account((35,), "the same bound for it", "cor-a.2", "(35)", ("6",)),
    Account((36, 37), "the shifted vectors and probes", "prop-4.1", defines=True),
    Account((38,), "the reading, term by term", "shifted-recovers", "(38)"),
    Account((39, 40), "the triangle inequality, on the support", "shifted-recovers", "(39), (40)"),
    Account((41,), "a probe on its own feature", "shifted-entries", "(41)"),
    Account((42,), "its three small terms", "shifted-entries", "(42)"),
    Account((43,), "their sizes", "shifted-entries", "(43)", ("10a",)),
    Account((44,), "their total", "shifted-entries", "(44)", ("10b",)),
    Account((45,), "a probe on another feature, with cⱼ for the second cᵢ", "shifted-entries", "(45)"),
    Account((46,), "its four small terms", "shifted-entries", "(46)", ("10c",)),
    Account((47,), "their total", "shifted-entries", "(47)"),
    Account((48,), "k such terms, and then the choice of μ", "shifted-recovers", "(48)", ("8",)),
    Account((49,), "the dimension", "prop-4.1", "(49)"),
    Account((50,), "the cosine of a vector and its probe", "shifted-orthogonal", "(50)"),
    Account((51,), "its numerator, term by term", "shifted-orthogonal", "(51)"),
    Account((52,), "its numerator, bounded", "shifted-orthogonal", "(52)", ("8",)),
    Account((53, 54), "a squared length", "shifted-lengths", "(53), (54)"),
    Account((55,), "its bound", "shifted-lengths", "(55)", ("9",)),
    Account((56,), "part (i)", "remainders", "(56)", ("11",)),
    Account((57, 58), "the cosine of two vectors", "shifted-parallel", "(57), (58)", ("10d",)),
    Account((59,), "its bound", "shifted-parallel", "(59)", ("10",)),
    Account((60,), "parts (ii) and (iii)", "remainders", "(60)", ("11",)),
    Account((61,), "a short vector lines up with its probe", "aligned", "(61)", ("12",)),
    Account((62,), "a probe against another vector", "cross-cosine", "(62)", ("13",)),
    Account((63,), "one vector, along the probe and across it", "unit-angles", "(63)"),
    Account((64,), "the other", "unit-angles", "(64)", ("14",)),
    Account((65,), "their inner product", "unit-angles", "(65)", ("14",)),
    Account((66,), "Cauchy–Schwarz across the probe", "unit-angles", "(66)"),
    Account((67,), "both together", "unit-angles", "(67)"),
    Account((68,), "parts (ii) and (iii)", "prop-4.3", "(68)", ("13",)),
    Account((69, 70), "interference that breaks a threshold", "thresholds-interference", "(70)", ("4",)),
    Account((71,), "the rank bound for thresholds", "thresholds-rank", "(71)", ("5",)),
]
