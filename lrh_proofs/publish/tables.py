"""Tables that the book's cells display."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from ..algebra.display import escaped
from ..catalogue.equations import EQUATIONS, Equation, places
from ..catalogue.results import ERRATA, KINDS, RESULTS
from ..checker.audit import audit_file, claim_path


class Markdown(str):
    def _repr_markdown_(self) -> str:
        return str(self)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> Markdown:
    return Markdown(
        "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [head, ["---"] * len(head), *rows])
    )


def audited(id: str) -> str:
    """The checker's verdict on a claim's shipped certificate."""
    return audit_file(claim_path(id)).status


def status_table() -> Markdown:
    """The ten results under both numberings."""
    rows = [
        [f"`{id}`", r.manuscript, r.arxiv, f"**{audited(id)}**", escaped(r.added) or "none"]
        for id, r in RESULTS.items()
    ]
    return table(["Claim", "Manuscript", "arXiv v1", "Status", "Hypotheses added"], rows)


def errata_classes() -> Markdown:
    numbers = {kind: [n for n, e in ERRATA.items() if e.kind == kind] for kind in KINDS}
    rows = [[kind, KINDS[kind], len(found), ", ".join(found)] for kind, found in numbers.items()]
    return table(["Class", "Meaning", "Count", "Errata"], rows)


def errata_table() -> Markdown:
    rows = [
        [
            f"`erratum-{n}` **{audited(f'erratum-{n}')}**",
            e.kind,
            escaped(f"{e.where}: {e.fault}"),
            f"{escaped(e.repair)}: `{e.repaired_in}`",
        ]
        for n, e in ERRATA.items()
    ]
    return table(["Erratum", "Class", "What is wrong", "Repair"], rows)


def equation_table() -> Markdown:
    def row(number: int, equation: Equation) -> list[str]:
        claims = [place.claim for place in places(number)] or [equation.used_in]
        errata = [f"erratum-{n}" for n in equation.errata]
        ids = ", ".join(f"`{id}`" for id in claims + errata if id)
        return [f"({number})", escaped(equation.what), equation.as_printed, ids]

    return table(["Equation", "What it is", "As printed", "See"], starmap(row, EQUATIONS.items()))
