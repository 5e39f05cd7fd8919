"""Checking the shipped arithmetic steps against Z3 deciding them, and `prove` on two corpora.

usage: python tests/benchmarks/bench_prover.py [steps] [corpora]
"""

import multiprocessing
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from runpy import run_path
from time import monotonic, process_time

from lrh_proofs.checker import kernel
from lrh_proofs.checker.audit import claim_path, manifest, read
from lrh_proofs.checker.proof import Arguments, read_terms

Z3_SECONDS = 2  # for one step
MOST_LITERALS = 30  # Z3 does not return from larger steps, whatever its time limit


def arithmetic_only(certificate):
    """The steps that Z3 gets, and just their terms. What Z3 sees as an unknown is a variable here too."""
    terms, rows, numbers = read_terms(certificate["terms"]), [], {}

    def keep(i):
        if i not in numbers:
            op, *args = row = certificate["terms"][i]
            if op in ("eq", "le", "lt", "add", "mul"):
                row = [op, *map(keep, args)]
            elif op != "num":
                row = ["var", f"x{terms[i].digest[:12]}", 0]
            rows.append(row)
            numbers[i] = len(rows) - 1
        return numbers[i]

    def line(rule, first, *rest):
        first = keep(first) if rule == "square" else list(map(keep, first)) if rule == "plus" else first
        return [rule, first, *rest]

    kept = [row for row in certificate["steps"] if row[0] == "arithmetic" and len(row[1]) <= MOST_LITERALS]
    steps = [[rule, list(map(keep, literals)), [line(*l) for l in lines]] for rule, literals, lines in kept]
    return {"kind": "proof", "terms": rows, "steps": steps}


def check(certificates):
    """Seconds to read the terms, and to check the steps."""
    reading = checking = 0
    for certificate in certificates:
        start = process_time()
        terms = read_terms(certificate["terms"])
        middle = process_time()
        for row in certificate["steps"]:
            kernel.arithmetic(*Arguments(row, terms).literals_and_lines())
        reading, checking = reading + middle - start, checking + process_time() - middle
    return reading, checking


def decide(scripts, incremental):
    import z3

    shared, times = z3.SimpleSolver(), []
    shared.set(timeout=1000 * Z3_SECONDS)
    for script in scripts:
        start = process_time()
        if incremental:
            shared.push()
            shared.add(z3.parse_smt2_string(script))
            answer = shared.check()
            shared.pop()
        else:
            solver = z3.SolverFor("QF_NRA")
            solver.set(timeout=1000 * Z3_SECONDS)
            solver.from_string(script)
            answer = solver.check()
        assert answer != z3.sat, script
        if answer == z3.unsat:  # the steps on which Z3 gives up cost it nothing
            times.append(process_time() - start)
    return sum(times), len(times)


def cold(function, *args):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def steps():
    from lrh_proofs.prover.smtlib import queries

    certificates = [arithmetic_only(read(claim_path(id))) for id in manifest()]
    scripts = [script for certificate in certificates for script in queries(certificate)]
    reading, checking = cold(check, certificates)
    print(f"{len(scripts)} arithmetic steps in {len(certificates)} claims")
    print(f"checker: {checking:.2f} s, and {reading:.2f} s to read their terms")
    for name, incremental in [("a QF_NRA solver for each", False), ("one incremental solver", True)]:
        seconds, settled = cold(decide, scripts, incremental)
        ratios = f"{seconds / checking:.1f}x, or {seconds / (checking + reading):.1f}x with the reading"
        print(f"Z3, {name}: {seconds:.2f} s, {settled} settled; {ratios}")


def corpora():
    from lrh_proofs import prove

    corpus = run_path(str(Path(__file__).parents[1] / "algebra" / "corpus.py"))
    for name in ("TRUE", "FALSE", "UNSEEN_TRUE", "UNSEEN_FALSE"):
        times, walls, right = [], [], 0
        for goal, given in corpus["read"](corpus[name]):
            start, wall = process_time(), monotonic()
            answer = prove(goal, given=given)
            times.append(process_time() - start)
            walls.append(monotonic() - wall)
            if answer.status == ("proved" if name.endswith("TRUE") else "refuted"):
                right += 1
            else:
                print(f"    {answer.status}: {answer.statement} ({answer.reason})")
        print(
            f"{name}: {right} of {len(times)}; CPU median {statistics.median(times):.3f} s, "
            f"longest {max(times):.2f} s; longest wall time {max(walls):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["steps", "corpora"]:
        {"steps": steps, "corpora": corpora}[part]()
