"""A certificate's arithmetic steps in SMT-LIB, so that another solver can decide them too."""

from ..checker.errors import BadInput
from ..checker.normal import Polynomial, polynomial
from ..checker.printer import show
from ..checker.proof import read_terms
from ..checker.reading import Json, items, typed
from ..checker.terms import Rational, Term

RELATIONS = {"eq": "=", "le": "<=", "lt": "<"}


def smtlib(certificate: Json) -> str:
    """One QF_NRA query for each `arithmetic` step. A solver must answer `unsat` to all of them."""
    heading = "; Each query is one arithmetic step of the proof, and must be unsat.\n"
    return heading + "(reset)\n".join(queries(certificate))


def queries(certificate: Json) -> list[str]:
    """They hold only what each step claims, and none of its working."""
    if certificate.get("kind") != "proof":
        raise BadInput("only a certificate of kind 'proof' has arithmetic steps")
    terms = read_terms(certificate["terms"])
    return [
        f"; step {position}\n" + query([terms[typed(i, int)] for i in items(row[1])])
        for position, row in enumerate(map(items, items(certificate["steps"])))
        if row[0] == "arithmetic"
    ]


def query(literals: list[Term]) -> str:
    sides = [[polynomial(side) for side in literal.args] for literal in literals]
    atoms = dict.fromkeys(atom for pair in sides for p in pair for monomial in p for atom in monomial)
    names = {atom: f"x{i}" for i, atom in enumerate(atoms)}
    lines = [
        "(set-logic QF_NRA)",
        "(set-info :status unsat)",
        *(f"(declare-const {name} Real) ; {show(atom)}" for atom, name in names.items()),
        *(
            f"(assert ({RELATIONS[literal.op]} {_polynomial(left, names)} {_polynomial(right, names)}))"
            for literal, (left, right) in zip(literals, sides, strict=True)
        ),
        "(check-sat)",
    ]
    return "\n".join(lines) + "\n"


def _polynomial(p: Polynomial, names: dict[Term, str]) -> str:
    products = [[_number(c)] * (c != 1 or not m) + [names[atom] for atom in m] for m, c in p.items()]
    return _applied("+", [_applied("*", factors) for factors in products] or ["0.0"])


def _applied(operator: str, arguments: list[str]) -> str:
    return f"({operator} {' '.join(arguments)})" if len(arguments) > 1 else arguments[0]


def _number(x: Rational) -> str:
    size = _applied("/", [f"{abs(x.numerator)}.0"] + [f"{x.denominator}.0"] * (x.denominator != 1))
    return f"(- {size})" if x < 0 else size
