"""Writes a project and has Coq compile it, file by file, so that one refusal stops only what rests on it."""

import re
import subprocess
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

from ..checker.errors import BadInput
from ..storage import write_whole
from .project import LOAD_PATH, File, Project, groups, listing, path_of
from .theorems import Theorem

# Those on which the standard library builds its own exp and ln.
STANDARD_AXIOMS = [
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic",
    "FunctionalExtensionality.functional_extensionality_dep",
]
VERDICTS = {
    "BadTerm": "term {} is not well formed",
    "BadStep": "step {} does not follow",
    "HypothesesLeft": "the proof stops with hypotheses left over",
    "OtherStatement": "the last step proves something other than the statement",
}


@dataclass(frozen=True)
class Outcome:
    accepted: bool | None  # None if Coq was not asked
    reason: str | None = None
    axioms: tuple[str, ...] = ()


def version() -> str:
    return subprocess.run(["coqc", "-print-version"], capture_output=True, text=True).stdout.partition(" ")[0]


def _grouped(project: Project, keep: Callable[[Theorem], object]) -> dict[str, File]:
    return groups([t for t in project.asked if t.name in project.together and keep(t)])


def _write(files: Mapping[str, File], folder: Path) -> None:
    for path, file in files.items():
        write_whole(folder / path, file.text.encode())
        (folder / path).with_suffix(".vo").unlink(missing_ok=True)  # an earlier run's verdict does not stand


def write(project: Project, folder: Path) -> dict[str, Outcome]:
    """The outcome of each theorem that was asked for, so far."""
    files = project.files() | _grouped(project, lambda t: not t.fault)
    _write(files, folder)
    for part in LOAD_PATH[1::3]:
        (folder / part).mkdir(exist_ok=True)
    write_whole(folder / "_CoqProject", listing(files).encode())
    unwritten = "it cannot be written in Coq: {}".format
    return {t.name: Outcome(False, unwritten(t.fault)) if t.fault else Outcome(None) for t in project.asked}


def _compiled(path: str, folder: Path, seconds: float | None) -> Outcome:
    command = ["coqc", "-q", "-noglob", *LOAD_PATH, path]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=seconds)
    except subprocess.TimeoutExpired:
        return Outcome(False, f"Coq did not finish within the limit of {seconds:g} s")
    if done.returncode:
        error = (
            " ".join(done.stderr.rpartition("Error:")[2].split()) or f"it ended with code {done.returncode}"
        )
        if found := re.search(rf"refused: \(?({'|'.join(VERDICTS)}) ?(\d*)", error):
            error = VERDICTS[found[1]].format(found[2])
        return Outcome(False, f"Coq refuses it: {error[:300]}")
    axioms = tuple(sorted(re.findall(r"^\S+", done.stdout.partition("Axioms:\n")[2], re.MULTILINE)))
    if foreign := [axiom for axiom in axioms if axiom not in STANDARD_AXIOMS]:
        return Outcome(False, f"it rests on {', '.join(foreign)}", axioms)
    return Outcome(True, None, axioms)


def compile_all(
    files: Mapping[str, File], folder: Path, jobs: int, seconds: float, tick: Callable[[], object]
) -> dict[str, Outcome]:
    """Compile each file after those that it needs. Any that is not among `files` is compiled already."""
    order = TopologicalSorter({path: [n for n in file.needs if n in files] for path, file in files.items()})
    order.prepare()
    outcomes: dict[str, Outcome] = {}
    running: dict[Future[Outcome], str] = {}

    def judged(path: str) -> Outcome:
        for need in files[path].needs:
            if need in files and not outcomes[need].accepted:
                return Outcome(False, f"it needs {Path(need).stem}: {outcomes[need].reason}"[:600])
        return _compiled(path, folder, None if path.startswith("theories/") else seconds)

    pool = ThreadPoolExecutor(jobs)
    try:
        while order.is_active():
            running |= {pool.submit(judged, path): path for path in order.get_ready()}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                path = running.pop(future)
                outcomes[path] = future.result()
                if path.startswith("theories/") and not outcomes[path].accepted:
                    raise BadInput(f"{folder / path}, written for Coq 8.16: {outcomes[path].reason}")
                order.done(path)
                tick()
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes


def judge(
    project: Project, folder: Path, jobs: int, seconds: float, tick: Callable[[], object]
) -> dict[str, Outcome]:
    """Coq's outcome for each theorem of a written project that has a file."""
    outcomes = compile_all(project.files(), folder, jobs, seconds, tick)
    grouped = _grouped(project, lambda t: not t.fault and outcomes[path_of(t)].accepted)
    _write(grouped, folder)
    for path, outcome in compile_all(grouped, folder, jobs, seconds, lambda: None).items():
        outcomes |= dict.fromkeys(grouped[path].needs, outcome)
    return {t.name: outcomes[path_of(t)] for t in project.asked if not t.fault}
