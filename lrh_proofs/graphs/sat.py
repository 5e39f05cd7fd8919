"""CaDiCaL under a deadline, with its proof cut down to the lines that the refutation uses."""

import os
import tempfile
import time
from dataclasses import dataclass
from itertools import count, filterfalse

import pysolvers
from pysat.solvers import Cadical195

from ..checker.errors import BadInput, LrhError
from ..checker.lrat import Formula

# The last three make the proofs about a quarter shorter.
OPTIONS = {"lrat": 1, "binary": 0, "stabilize": 0, "phase": 0, "chrono": 0}
# CaDiCaL cannot be interrupted, so it runs this many conflicts between looks at the clock.
CONFLICTS = 2000
# A longer proof could be past the checker's limits on file size and work.
PROOF_BYTES = 56 * 2**20


class GaveUp(LrhError):
    """The solver reached its limit on time or on the length of the proof."""


@dataclass(frozen=True)
class Answer:
    """The variables that are true in a model, or else an LRAT proof that there is none."""

    model: frozenset[int] | None = None
    proof: list[str] | None = None


def deadline_after(seconds: float) -> float:
    """In CPU time, so that a busy machine reaches the same verdict."""
    if not seconds >= 0:
        raise BadInput(f"the time limit must be a number of seconds, at least 0, not {seconds}")
    return time.thread_time() + seconds


def solve(formula: Formula, deadline: float = float("inf")) -> Answer:
    """Decide the formula, or raise `GaveUp` once `time.thread_time()` passes the deadline."""
    if [] in formula.clauses:
        return Answer(proof=[f"{len(formula.clauses) + 1} 0 {formula.clauses.index([]) + 1} 0"])
    with Cadical195() as solver:
        solver.configure(OPTIONS)
        # python-sat's own `with_proof` starts the trace before the format can be chosen.
        trace = solver.prfile = tempfile.TemporaryFile()  # noqa: SIM115 (the solver closes it)
        stream = pysolvers.cadical195_tracepr(solver.cadical, trace)
        for clause in formula.clauses:
            pysolvers.cadical195_add_cl(solver.cadical, clause)
        solver.status = 0
        while solver.status == 0:
            if time.thread_time() > deadline:
                raise GaveUp("the solver ran out of time")
            if os.fstat(trace.fileno()).st_size > PROOF_BYTES:
                raise GaveUp("the proof grew too long to check")
            solver.conf_budget(CONFLICTS)
            # The last argument leaves Ctrl-C to Python; python-sat's handler would jump out of C++.
            solver.status = pysolvers.cadical195_solve_lim(solver.cadical, [], 0)
        if solver.status > 0:
            return Answer(model=frozenset(literal for literal in solver.get_model() if literal > 0))
        pysolvers.flushpr(stream)
        trace.seek(0)
        derived = dict(line.split(b" ", 1) for line in trace if b"d" not in line)
    return Answer(proof=core(derived, len(formula.clauses)))


def core(derived: dict[bytes, bytes], inputs: int) -> list[str]:
    """Keep what the last clause depends on, and number the clauses as LRAT does."""
    # CaDiCaL derives clauses while it loads, so the inputs have the numbers that are left over.
    names = filterfalse(derived.__contains__, (b"%d" % number for number in count(1)))
    renamed = {name: str(number) for number, name in zip(range(1, inputs + 1), names, strict=False)}
    needed, kept = {next(reversed(derived))}, []
    for name in reversed(derived):
        if name in needed:
            words = derived[name].split()
            end = words.index(b"0") + 1
            needed.update(words[end:-1])
            kept.append((name, b" ".join(words[:end]).decode(), b" ".join(words[end:-1])))
    proof = []
    for number, (name, clause, hints) in enumerate(reversed(kept), inputs + 1):
        renamed[name] = str(number)
        proof.append(f"{number} {clause} {' '.join(map(renamed.__getitem__, hints.split()))} 0")
    return proof
