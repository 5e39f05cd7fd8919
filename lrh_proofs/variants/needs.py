"""Which hypotheses each of the ten results needs: the outcome of dropping each in turn.

`python -m lrh_proofs.variants.needs [ID…]` finds them again, and writes certificates/needs.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..algebra import Claim
from ..algebra.display import escaped
from ..catalogue.lookup import claim as find_claim
from ..catalogue.results import RESULTS
from ..checker import audit
from ..checker.errors import BadInput, require
from ..checker.proof import read_terms
from ..checker.reading import Json, items, typed
from ..checker.terms import Term
from ..prover.formulas import conjuncts, opened
from ..storage import renew, renew_certificate
from .edit import Variant, edited

FOLDER = audit.SHIPPED / "needs"
BREAKS = "breaks.tsv"  # for each hypothesis with no verdict: the result, its place, and the step that breaks


class Need(NamedTuple):
    hypothesis: Term
    verdict: str  # "needed" and "not needed" have a certificate; "open" has none
    values: dict[Term, Term]  # the counterexample, read from its certificate
    breaks: str  # where the proof fails without it, if the verdict is open
    certificate: Path | None


class Needs(list[Need]):
    def __init__(self, claim: Claim) -> None:
        super().__init__(
            _need(claim, n, hypothesis) for n, hypothesis in enumerate(droppable(claim), start=1)
        )
        self.claim = claim

    def _rows(self, latex: bool) -> Iterator[tuple[str, str, str]]:
        def formula(*sides: Term) -> str:
            text = " = ".join(self.claim.names.show(side, latex) for side in sides)
            return f"${text}$" if latex else text

        for need in self:
            values = ", ".join(formula(v, x) for v, x in need.values.items())
            breaks = escaped(need.breaks) if latex else need.breaks
            why = {
                "needed": f"Without it the result is false at {values}.",
                "not needed": "The result is proved without it.",
                "open": f"Without it our proof breaks at {breaks}. We have no counterexample.",
            }
            yield formula(need.hypothesis), need.verdict, why[need.verdict]

    def __repr__(self) -> str:
        return "\n".join(f"{hypothesis}: {verdict}. {why}" for hypothesis, verdict, why in self._rows(False))

    def _repr_markdown_(self) -> str:
        return "\n".join(
            f"- {hypothesis}: **{verdict}**. {why}" for hypothesis, verdict, why in self._rows(True)
        )


def needs(name: str) -> Needs:
    """For one of the ten results. Each stored certificate is checked against the result as it stands."""
    claim = find_claim(name)
    if claim.id not in RESULTS:
        raise BadInput(f"only the ten results have a stored table: ask claim({claim.id!r}).vary(drop=[…])")
    return Needs(claim)


def droppable(claim: Claim) -> list[Term]:
    """Each conjunct of the hypotheses, except that a size is natural: nothing is defined without that."""
    return [
        part for formula in claim.as_written[0].values() for part in conjuncts(formula) if part.op != "nat"
    ]


def _path(claim: Claim, place: int) -> Path:
    return FOLDER / f"{claim.id}-without-{place}.json"


def _breaks() -> dict[tuple[str, int], str]:
    rows = (line.split("\t") for line in (FOLDER / BREAKS).read_text(encoding="utf-8").splitlines())
    return {(id, int(place)): where for id, place, where in rows}


def _need(claim: Claim, place: int, hypothesis: Term) -> Need:
    if (claim.id, place) in (breaks := _breaks()):
        return Need(hypothesis, "open", {}, breaks[claim.id, place], None)
    variant, path = edited(claim, drop=[hypothesis]), _path(claim, place)
    statement = audit.audit_file(path).statement
    require(statement in (variant.statement, variant.refutation), f"{path.name} is about another statement")
    if statement is variant.statement:
        return Need(hypothesis, "not needed", {}, "", path)
    return Need(hypothesis, "needed", _values(variant, audit.read(path)), "", path)


def _values(variant: Variant, certificate: Json) -> dict[Term, Term]:
    """Those at which the certificate opens the refuted ∀."""
    terms, rows = read_terms(certificate["terms"]), map(items, items(certificate["steps"]))
    opening = {terms[typed(row[1], int)]: terms[typed(row[2], int)] for row in rows if row[0] == "specialise"}
    universal, values = variant.refutation.args[0], {}
    for var in variant.variables:
        values[var] = opening[universal]
        universal = opened(universal, values[var])
    return values


def write(ids: list[str]) -> None:
    from .vary import decided  # reading the table needs no search

    breaks = {key: where for key, where in _breaks().items() if key[0] not in ids}
    for claim in map(find_claim, ids):
        for path in FOLDER.glob(f"{claim.id}-without-*.json"):
            path.unlink()
        for place, hypothesis in enumerate(droppable(claim), start=1):
            answer = decided(edited(claim, drop=[hypothesis]))
            print(claim.id, claim.names.show(hypothesis), answer.status, sep="\t", flush=True)
            if answer.certificate:
                renew_certificate(_path(claim, place), answer.certificate)
            elif step := answer.broken:
                breaks[claim.id, place] = step.place
    renew(
        FOLDER / BREAKS,
        "".join(f"{id}\t{n}\t{where}\n" for (id, n), where in sorted(breaks.items())).encode(),
    )


if __name__ == "__main__":
    write(sys.argv[1:] or list(RESULTS))
