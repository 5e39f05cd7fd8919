"""The paper's ten results: their numbers in both versions, and how each stands as printed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    manuscript: str
    arxiv: str
    chapter: str  # the book's page that opens with it
    as_printed: str
    added: str = ""  # hypotheses that the printed statement lacks
    errata: tuple[str, ...] = ()


RESULTS = {
    "thm-1.1": Result(
        "Theorem 1.1",
        "Theorem 1",
        "upper/compressed-sensing",
        "True with the added hypothesis. Not true as printed for k near m, a corner that the paper never "
        "uses. The paper cites it, and we prove it.",
        "k ≤ m/2",
        ("15",),
    ),
    "thm-1.2": Result(
        "Theorem 1.2",
        "Theorem 2",
        "upper/upper-bound",
        "True as printed, except at m = 1, where log m = 0.",
        "m ≥ 2",
    ),
    "thm-1.3": Result(
        "Theorem 1.3",
        "Theorem 3",
        "lower/paper-route",
        "True with the added hypotheses. Not true as printed for ε ≥ 1, and undefined at k = 1. "
        "The printed proof, with r rounded up, covers ε < k/(k + 2).",
        "k ≥ 2 and ε < 1",
        ("1", "2", "3"),
    ),
    "lemma-2.2": Result(
        "Lemma 2.2",
        "Lemma 5",
        "upper/random-matrices",
        "True as printed. The paper gives no proof. Our constant needs two columns; one alone is incoherent.",
        "m ≥ 2",
    ),
    "lemma-3.1": Result(
        "Lemma 3.1", "Lemma 7", "lower/rank-lemma", "True as printed. The paper cites it from Alon (2003)."
    ),
    "cor-3.2": Result("Corollary 3.2", "Corollary 8", "lower/rank-lemma", "True as printed."),
    "prop-4.1": Result(
        "Proposition 4.1",
        "Proposition 9",
        "geometry/strange-angles",
        "True as printed, except at m = 1, where log m = 0. The printed proof needs repair, and gives an "
        "o(1) that vanishes with k. Another construction needs no o(1): prop-4.1-exact.",
        "m ≥ 2",
        ("8", "9", "10", "10a", "10b", "10c", "10d", "11"),
    ),
    "prop-4.3": Result(
        "Proposition 4.3",
        "Proposition 11",
        "geometry/short-vectors",
        "True with the added hypothesis. Not true as printed for ε > 1, and undefined at ε = 1. The "
        "printed proof gives (i), and (ii) and (iii) with (1 − ε)² for their first denominator.",
        "ε < 1",
        ("12", "13", "14"),
    ),
    "thm-a.1": Result(
        "Theorem A.1",
        "Theorem 12",
        "thresholds/thresholds",
        "True with the added hypothesis. As printed it is undefined at k = 1, where two neurons "
        "serve every m. The printed proof needs repair, and covers only part of k < √m.",
        "k ≥ 2",
        ("4", "5", "6"),
    ),
    "cor-a.2": Result(
        "Corollary A.2",
        "Corollary 13",
        "thresholds/thresholds",
        "True with the added hypothesis, which it inherits from Theorem A.1. Its own proof is right.",
        "k ≥ 2",
        ("6", "7"),
    ),
}


HYPOTHESIS, GAP, SLIP, REMARK = "missing hypothesis", "gap in a proof", "slip", "remark"
KINDS = {
    HYPOTHESIS: "the result is false or undefined at an edge that its statement does not exclude",
    GAP: "a step does not follow, and the repair takes a further argument",
    SLIP: "a wrong sign, index, constant or rounding, which can be mended in place",
    REMARK: "no error in a result or its proof",
}


@dataclass(frozen=True)
class Erratum:
    kind: str  # one of KINDS
    where: str
    fault: str
    repair: str
    repaired_in: str  # the claim that proves the repair


ERRATA = {
    "1": Erratum(HYPOTHESIS, "Theorem 1.3", "it needs k ≥ 2 and ε < 1", "add both", "thm-1.3"),
    "2": Erratum(
        GAP,
        "(26) to (29)",
        "the upper hypothesis of Corollary 3.2 is never checked",
        "add ε < k/(k + 2), or take the short route",
        "thm-1.3",
    ),
    "3": Erratum(
        SLIP,
        "r = m/(4k + 1)",
        "r need not be a whole number",
        "round it up, and keep Turán's r − 1 in (28)",
        "thm-1.3-turan",
    ),
    "4": Erratum(
        GAP,
        "(69), (70)",
        "negative interference is left out",
        "take 1/(k − 1) for 1/k",
        "thresholds-interference",
    ),
    "5": Erratum(
        GAP,
        "(71)",
        "k < √m does not give the hypotheses of Lemma 3.1",
        "apply the rank bound to all m features",
        "thm-a.1",
    ),
    "6": Erratum(
        HYPOTHESIS, "Theorem A.1, Corollary A.2", "at k = 1 no bound grows with m", "add k ≥ 2", "thm-a.1"
    ),
    "7": Erratum(
        REMARK,
        "the summaries of Corollary A.2",
        "they leave out that the activation is monotone",
        "say so, as the corollary does",
        "cor-a.2",
    ),
    "8": Erratum(
        SLIP, "the μ after (48)", "ε/(k(1 + λ²)) is too large", "take μ = ε/(k(1 + λ)²)", "shifted-recovers"
    ),
    "9": Erratum(
        SLIP,
        "(55)",
        "the inequality is reversed",
        "the squared length is within 2λμ of 1 + λ²",
        "shifted-lengths",
    ),
    "10": Erratum(
        REMARK,
        "(59)",
        "with 2λμ for its o(1), it needs a nonnegative numerator",
        "treat both signs",
        "shifted-parallel",
    ),
    "10a": Erratum(SLIP, "(43)", "it has = for ≤", "write ≤", "shifted-entries"),
    "10b": Erratum(SLIP, "(44)", "it has < for ≤", "write ≤", "shifted-entries"),
    "10c": Erratum(SLIP, "(46)", "it has = for ≤", "write ≤", "shifted-entries"),
    "10d": Erratum(SLIP, "(57)", "the bars are stray", "drop them", "shifted-parallel"),
    "11": Erratum(
        REMARK,
        "the o(1) in (56) and (60)",
        "it vanishes with k, not with m",
        "it is at most 2δε/k",
        "prop-4.1",
    ),
    "12": Erratum(HYPOTHESIS, "Proposition 4.3", "it needs ε < 1", "add it", "prop-4.3"),
    "13": Erratum(
        GAP, "(62)", "the lengths give εγ²/(1 − ε)²", "compare the two cosines instead", "prop-4.3-improved"
    ),
    "14": Erratum(
        SLIP,
        "(64), (65) and the text after (67)",
        "(64) has probe j for probe i, and αⱼ can be negative",
        "use probe i, and bound |αⱼ|",
        "unit-angles",
    ),
    "15": Erratum(HYPOTHESIS, "Theorem 1.1", "it fails for k near m", "add k ≤ m/2", "thm-1.1"),
}
