"""DIMACS and LRAT files, for checkers that are not ours."""

from collections.abc import Iterator
from pathlib import Path

from ..checker import audit
from ..checker.errors import BadInput
from ..checker.graphs import KINDS, independent_formula, link_formula, plain_formula
from ..checker.lrat import Formula
from ..storage import Json, require_free, write_whole


def turan_name(n: int, r: int, plain: bool) -> str:
    return f"{'plain' if plain else 'link'}-r{r}-n{n}"


def files_of(name: str, folder: str | Path) -> list[Path]:
    return [Path(folder, f"{name}.cnf"), Path(folder, f"{name}.lrat")]


def refutations(certificate: Json) -> Iterator[tuple[str, Formula, list[str]]]:
    """A name, the formula as the checker builds it, and the proof, for each refutation in a certificate."""
    if certificate["kind"] == "turan-plain":
        n, r = certificate["n"], certificate["r"]
        yield (
            turan_name(n, r, plain=True),
            plain_formula(n, r, certificate["edges"] - 1),
            certificate["proof"],
        )
    elif certificate["kind"] == "turan-chain":
        for link in certificate["links"]:
            n, r = link["n"], certificate["r"]
            yield turan_name(n, r, plain=False), link_formula(n, r, link["degree"]), link["proof"]
    else:
        formula = independent_formula(
            certificate["graph"], certificate["cliques"], certificate["at_most"] + 1
        )
        yield "independent-set", formula, certificate["proof"]


def dimacs(formula: Formula) -> list[str]:
    header = f"p cnf {formula.variables} {len(formula.clauses)}"
    return [header, *(" ".join(map(str, [*clause, 0])) for clause in formula.clauses)]


def export(certificate: Json, folder: str | Path, force: bool = False) -> list[Path]:
    """Check the certificate, then write NAME.cnf and NAME.lrat for each refutation in it."""
    audit.check(certificate)
    if certificate["kind"] not in KINDS:
        raise BadInput(f"only these kinds of certificate hold SAT proofs: {', '.join(KINDS)}")
    files = {
        path: "\n".join([*lines, ""]).encode()
        for name, formula, proof in refutations(certificate)
        for path, lines in zip(files_of(name, folder), (dimacs(formula), proof), strict=True)
    }
    require_free(files, force=force)
    for path, content in files.items():
        write_whole(path, content, force)
    return list(files)
