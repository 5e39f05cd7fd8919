"""One certificate for both ends of a bracket: a case that is possible, and a bound on all that are."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf

from ...catalogue.lookup import claim
from ...checker import limits
from ...checker.audit import Json, check
from ...checker.errors import BadInput, Invalid
from ...checker.terms import make, number, variable
from ...prover import derivation
from ...prover.derivation import Derivation, infer
from ..atlas.certificates import instance
from .brackets import Bracket
from .derive import Deriver, conclude


def _for_all(id: str, values: Mapping[str, int | Fraction], impossible: Derivation | None) -> Derivation:
    """The conclusion of a lemma that goes from the first impossible case to all that are harder."""
    lemma = instance(claim(id).derivation, values)
    _, conclusion = lemma.formula.args
    return conclude(conclusion, lemma, *filter(None, [impossible]))


def _neurons(found: Bracket, m: int, k: int, eps: Fraction) -> Iterator[Derivation]:
    derive, lower = Deriver(k, eps), int(found.lower)
    too_few = derive.obstruction(found.below, lower - 1, m) if lower else None
    yield _for_all("neurons-at-least", {"L": lower, "m": m, "k": k, "epsilon": eps}, too_few)
    yield derive.construction(found.above, int(found.upper), m)


def _features(found: Bracket, d: int, k: int, eps: Fraction) -> Iterator[Derivation]:
    derive = Deriver(k, eps)
    if found.lower == inf:
        m = variable("m")
        goal = make("implies", make("nat", m), make("Achievable", number(d), m, number(k), number(eps)))
        yield derive.by(goal, str(found.below.claim), {"d": d})
        return
    yield derive.construction(found.below, d, int(found.lower))
    if found.upper < inf:
        too_many = derive.obstruction(found.above, d, int(found.upper) + 1)
        yield _for_all("features-at-most", {"U": int(found.upper), "d": d, "k": k, "epsilon": eps}, too_many)


def _sparsity(found: Bracket, m: int, d: int, eps: Fraction) -> Iterator[Derivation]:
    lower, upper = int(found.lower), int(found.upper)
    if lower:
        yield Deriver(lower, eps).construction(found.below, d, m)
    too_many = Deriver(upper + 1, eps).obstruction(found.above, d, m) if upper < m else None
    yield _for_all("sparsity-at-most", {"U": upper, "d": d, "m": m, "epsilon": eps}, too_many)


SIDES = {"d": _neurons, "m": _features, "k": _sparsity}


def certificate(found: Bracket, first: int, second: int, eps: Fraction) -> Json:
    """A checked proof of the bracket that `neurons`, `features` or `sparsity` gave for these arguments."""
    if any(10**limits.DIGITS <= end < inf for end in (found.lower, found.upper)):
        raise BadInput(f"no certificate: the checker reads numbers of up to {limits.DIGITS:,} digits")
    try:
        sides = list(SIDES[found.name](found, first, second, eps))
        both = make("and", *(side.formula for side in sides)) if len(sides) > 1 else sides[0].formula
        check(written := derivation.certificate(infer("logic", both, sides)))
    except Invalid as error:
        raise BadInput(f"no certificate: this size is past the checker's limits ({error})") from None
    return written
