"""Tables that the book's cells display."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import starmap

from ..algebra.display import escaped
from ..algebra.media import capital
from ..catalogue.equations import DEFINITION, EQUATIONS, FALSE, TRUE, Equation, places, printed
from ..catalogue.results import ERRATA, KINDS, RESULTS
from ..checker.audit import audit_file, claim_path
from .addresses import address
from .markup import Html, badge, claim_link, link, prose, tag


class Markdown(str):
    def _repr_markdown_(self) -> str:
        return str(self)


class Illustrated(Markdown):
    """Markdown for a notebook, with a richer form for the book."""

    html: str

    @classmethod
    def of(cls, markdown: str, html: str) -> "Illustrated":
        both = cls(markdown)
        both.html = html
        return both

    def _repr_book_(self) -> str:
        return self.html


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
    """Each erratum with its counterexample and its repair, which link back here."""
    head = ["Erratum", "What is wrong", "Repair"]
    rows, html = [], ""
    for n, e in ERRATA.items():
        name, fault = f"erratum-{n}", f"{e.where}: {e.fault}."
        rows.append(
            [f"{n}, a {e.kind}", f"{escaped(fault)} See `{name}`", f"{escaped(e.repair)}: `{e.repaired_in}`"]
        )
        cells = [
            f"<strong>{n}</strong><br>{e.kind}",
            f"{prose(fault)}<br>{link('The counterexample', address(name))}",
            f"{prose(e.repair)}.<br>{claim_link(e.repaired_in)}",
        ]
        html += tag("tr", "".join(tag("td", cell) for cell in cells), id=name)
    titles = tag("thead", tag("tr", "".join(tag("th", title) for title in head)))
    return Illustrated.of(table(head, rows), tag("table", titles + tag("tbody", html), "table errata"))


def equation_table() -> Markdown:
    """Each equation as printed, whether it is true so, and the step that is checked in its place."""
    rows = [
        [
            f"({n})",
            f"${printed()[n]}$".replace("\\|", "\\Vert ").replace("|", "\\vert "),
            escaped(f"{e.as_printed}. {e.note}"),
            ", ".join(
                f"`{id}`" for id in [*(p.claim for p in places(n)), *(f"erratum-{x}" for x in e.errata)]
            ),
        ]
        for n, e in EQUATIONS.items()
    ]
    html = tag("table", tag("tbody", "".join(starmap(_equation, EQUATIONS.items()))), "equations")
    return Illustrated.of(table(["Equation", "As printed", "So it is", "See"], rows), html)


def _equation(number: int, equation: Equation) -> str:
    kind = {DEFINITION: "neutral", TRUE: "true", FALSE: "false"}.get(equation.as_printed, "doubtful")
    standing = tag(
        "span", equation.as_printed + " as printed" * (kind in ("true", "false")), f"standing {kind}"
    )
    notes = [prose(equation.note)] + [
        f"{link(f'Erratum {n}', address(f'erratum-{n}'))}: {prose(ERRATA[n].fault)}." for n in equation.errata
    ]
    lines = [
        tag("div", f"{escape(capital(equation.what))}: {standing}", "says"),
        tag("div", Html().math(printed()[number]), "says printed"),
        tag("div", " ".join(notes), "says note") * any(notes),
    ]
    for id, step in places(number):
        where = link(f"step {step}", address(id, step)) + " of " if step else ""
        verb = "Checked" if equation.as_printed in (TRUE, DEFINITION) else "What holds is checked"
        lines.append(tag("div", f"{verb} in {where}{claim_link(id)} {badge(audited(id))}", "says why"))
        # The step is known only to the process that derives it, so the build fills it in last.
        lines.append(tag("div", f"<!--{id} shows {number}-->", "says checked"))
    if equation.used_in and not places(number):
        lines.append(tag("div", f"Used in {claim_link(equation.used_in)}.", "says why"))
    cells = tag("th", f"({number})", scope="row") + tag("td", "".join(lines))
    return tag("tr", cells, id=f"equation-{number}")
