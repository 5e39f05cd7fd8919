"""Tables that the book's cells display."""

from collections.abc import Iterable, Sequence

from ..algebra.display import escaped
from ..catalogue.equations import EQUATIONS, Account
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
    def row(account: Account) -> list[str]:
        errata = ", ".join(f"`erratum-{n}`" for n in account.errata)
        standing = (
            "a definition, used in"
            if account.defines
            else f"**{audited(account.claim)}**" + ", as repaired," * bool(errata) + " in"
        )
        return [
            ", ".join(f"({n})" for n in account.numbers),
            escaped(account.what),
            f"{standing} `{account.claim}`" + f"; see {errata}" * bool(errata),
        ]

    return table(["Equation", "What it is", "Standing"], map(row, EQUATIONS))
