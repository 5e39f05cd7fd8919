"""SymPy in, proofs out: the notation, the language of proofs, and the search for certificates."""

from .claims import Claim
from .definitions import define
from .facts import Fact, assumed, choice, congruent, textbook
from .notation import (
    Abs,
    Achievable,
    All,
    And,
    Binary,
    Binom,
    Ceil,
    Classifies,
    Eq,
    Exists,
    Exp,
    Expression,
    Floor,
    ForAll,
    Iff,
    Implies,
    Incoherent,
    Ind,
    Index,
    Input,
    Lambda,
    Ln,
    Matrix,
    Max,
    Min,
    Nat,
    Ne,
    Not,
    Or,
    Power,
    RankAtMost,
    Recovers,
    Refuted,
    Some,
    Sparse,
    Sqrt,
    Sum,
    Table,
    Tensor,
    Vector,
    at,
    cos,
    defined,
    dot,
    norm,
    readout,
    unit,
)  # fmt: skip
from .proof import Proof
from .stating import example, fails, given, refutation, shows, theorem
from .step import Step

__all__ = [
    "Abs", "Achievable", "All", "And", "Binary", "Binom", "Ceil", "Claim", "Classifies", "Eq", "Exists",
    "Exp", "Expression", "Fact", "Floor", "ForAll", "Iff", "Implies", "Incoherent", "Ind", "Index", "Input",
    "Lambda", "Ln", "Matrix", "Max", "Min", "Nat", "Ne", "Not", "Or", "Power", "Proof", "RankAtMost",
    "Recovers", "Refuted", "Some", "Sparse", "Sqrt", "Step", "Sum", "Table", "Tensor", "Vector", "assumed",
    "at", "choice", "congruent", "cos", "define", "defined", "dot", "example", "fails", "given", "norm",
    "readout", "refutation", "shows", "textbook", "theorem", "unit",
]  # fmt: skip
