"""Certificates, and all that they cite, as the files of a Coq project."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from ..catalogue.results import RESULTS
from ..checker import audit
from ..checker.batch import Source
from ..checker.errors import Invalid, require, within_part
from ..checker.graphs import KINDS
from ..checker.reading import Json, fields, read, typed
from .readable import KEYWORDS
from .theorems import Theorem, Translation
from .trees import read_rows, tree_at

THEORIES = Path(__file__).parent / "theories"
LOAD_PATH = ["-Q", "theories", "LRH", "-Q", "proofs", "Proofs", "-Q", "axioms", "Axioms"]
# The ten results, and the names of their statements in Statements.v.
STATED = {id: r.manuscript[0].lower() + re.sub(r"\W", "_", r.manuscript[1:]) for id, r in RESULTS.items()}
WITH_NAT = ("theorem_1_2", "theorem_1_3")
TAKEN = {*KEYWORDS, "Certificate"}  # no theorem can have these names
GROUP = 100


class File(NamedTuple):
    text: str
    needs: Sequence[str]  # paths of other files


def path_of(theorem: Theorem) -> str:
    return f"proofs/{theorem.name}.v"


def _is_atlas(source: Source) -> bool:
    return source.path.resolve().is_relative_to((audit.SHIPPED / "atlas").resolve())


class Project:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.theorems: list[Theorem] = []  # all, the cited ones too
        self.asked: list[Theorem] = []
        self.together: set[str] = set()  # names of those whose axioms are printed in groups
        self.graphs = 0  # certificates that are not for Coq
        self._archive = cache(lambda path: audit.archived(read(path)))
        self._names, self._begun = set[str](), set[str]()
        self._at: dict[tuple[str, str | None], Theorem] = {}
        self._sources = [*{s.place(): s for path in paths for s in self._inside(path)}.values()]
        for source in self._sources:  # those that were asked for get the first choice of names
            self._place(source)
        for source in self._sources:
            theorem = self._translated(source)
            self.asked += [theorem, *self._with_nat(theorem)]
            self.together |= {theorem.name} if _is_atlas(source) else set()

    def _inside(self, path: Path) -> Iterator[Source]:
        with suppress(Invalid):  # it will be refused with its reason
            if path.name == audit.ARCHIVE:
                shipped = path.resolve() == (audit.SHIPPED / audit.ARCHIVE).resolve()
                yield from (
                    Source(path, d) for d in self._archive(path) if not (shipped and audit.claim_id(d))
                )
                return
            if read(path).get("kind") in [*KINDS]:
                self.graphs += 1
                return
        yield Source(path)

    def _read(self, source: Source) -> Json:
        return read(source.path) if source.key is None else self._archive(source.path)[source.key]

    def _new(self, wish: str, origin: str) -> Theorem:
        stem = re.sub("[^A-Za-z0-9]+", "_", wish)[:80].strip("_")
        name = stem = stem if stem[:1].isalpha() and stem not in TAKEN else f"certificate_{stem}"
        copy = 1
        while name.lower() in self._names:  # a file system may not tell capitals apart
            copy += 1
            name = f"{stem}_{copy}"
        self._names.add(name.lower())
        self.theorems.append(Theorem(name, origin))
        return self.theorems[-1]

    def _place(self, source: Source) -> Theorem:
        if (place := source.place()) not in self._at:
            stem = source.path.name.removesuffix(".gz").removesuffix(".json")
            stem = f"atlas_{source.path.parent.name}_{stem}" if _is_atlas(source) else stem
            self._at[place] = self._new(
                stem if source.key is None else f"{stem}_{source.key[:16]}", str(source)
            )
        return self._at[place]

    def _translated(self, source: Source) -> Theorem:
        theorem = self._place(source)
        if theorem.name not in self._begun:
            self._begun.add(theorem.name)
            try:
                self._translate(theorem, self._read(source))
                filed = audit.pinned(source.path) if source.key is None else source.key
                require(
                    filed in (None, theorem.digest), "its statement is not the one that it is filed under"
                )
                # Another proof of one of the ten may have other hypotheses than Statements.v allows.
                theorem.result = STATED.get(source.path.stem, "") if filed else ""
            except Invalid as error:
                theorem.fault = str(error)
            except RecursionError:
                theorem.fault = "it is nested past the limit"
        return theorem

    def _translate(self, theorem: Theorem, certificate: Json) -> None:
        version = typed(certificate.get("format"), int)
        require(version in (1, 2) and certificate.get("kind") == "proof", "unknown format or kind")
        carried = fields(certificate.get("lemmas")) if version == 2 else {}
        lemmas: dict[str, Theorem] = {}

        def cited(digest: str) -> Theorem:
            if digest in carried and digest not in lemmas:
                lemmas[digest] = self._new(
                    f"{theorem.name}_lemma_{digest[:16]}", f"a lemma in {theorem.origin}"
                )
                try:
                    Translation(lemmas[digest], fields(carried[digest]), cited)
                except Invalid as error:
                    lemmas[digest].fault = str(error)
            lemma = lemmas.get(digest) or self._translated(self._locate(digest))
            with within_part(f"cited {lemma.name}"):
                require(not lemma.fault, lemma.fault)
                require(lemma.digest, "the citations run in a circle")
                require(lemma.digest == digest, "it proves another statement")
            return lemma

        theorem.needs |= {lemma.name: lemma for lemma in map(cited, carried)}
        Translation(theorem, certificate, cited)

    @cached_property
    def _offered(self) -> dict[str, Source]:
        """By hash, the first file that states it and does not merely cite it."""
        found: dict[str, Source] = {}
        for source in self._sources:
            with suppress(Invalid):
                certificate = self._read(source)
                digest = tree_at(read_rows(certificate.get("terms")), certificate.get("statement")).digest
                if ["cite", digest] not in typed(certificate.get("steps"), list):
                    found.setdefault(digest, source)
        return found

    def _locate(self, digest: str) -> Source:
        if id := audit.claim_id(digest):
            return Source(audit.claim_path(id))
        if digest in audit.archive():
            return Source(audit.SHIPPED / audit.ARCHIVE, digest)
        require(digest in self._offered, f"it cites {digest[:16]!a}, which is neither shipped nor given")
        return self._offered[digest]

    def _with_nat(self, theorem: Theorem) -> Iterator[Theorem]:
        if theorem.result in WITH_NAT:
            restated = self._new(f"{theorem.name}_nat", theorem.origin)
            restated.result, restated.needs = f"{theorem.result}_nat", {theorem.name: theorem}
            restated.statement, restated.code = (
                f"LRH.Statements.{restated.result}",
                "From LRH Require Naturals.",
            )
            restated.proof = (
                f"exact (Naturals.{theorem.result}_for_nat Proofs.{theorem.name}.{theorem.name})."
            )
            yield restated

    def files(self) -> dict[str, File]:
        """By path. Every theorem that was asked for prints its axioms, itself or in its group's file."""
        files = {}
        for path in sorted(THEORIES.glob("*.v")):
            text = path.read_text(encoding="utf-8")
            files[f"theories/{path.name}"] = File(text, _library_imports(text))
        alone = {t.name for t in self.asked} - self.together
        for theorem in self.theorems:
            if theorem.statement and not theorem.fault:
                text = theorem.file(print_axioms=theorem.name in alone)
                files[path_of(theorem)] = File(
                    text, [*_library_imports(text), *map(path_of, theorem.needs.values())]
                )
        return files


def _library_imports(text: str) -> list[str]:
    lines = re.findall(r"^From LRH Require (?:Import |Export )?([\w ]+)\.", text, re.MULTILINE)
    return [f"theories/{name}.v" for line in lines for name in line.split()]


def groups(theorems: Sequence[Theorem]) -> dict[str, File]:
    """Files that print the axioms of many theorems at once, which takes Coq little longer than for one."""
    files = {}
    for start in range(0, len(theorems), GROUP):
        members = theorems[start : start + GROUP]
        lines = [f"Require Proofs.{t.name}." for t in members]
        lines += ["Definition together :=", *(f"  conj Proofs.{t.name}.{t.name} (" for t in members)]
        lines += [f"  I{')' * len(members)}.", "Print Assumptions together.\n"]
        files[f"axioms/group_{start // GROUP}.v"] = File("\n".join(lines), [*map(path_of, members)])
    return files


def listing(files: Mapping[str, File]) -> str:
    """The project's _CoqProject."""
    return "\n".join([" ".join(LOAD_PATH), *files]) + "\n"
