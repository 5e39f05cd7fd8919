"""The chain beside the plain encoding, the replay beside dratify, and independent sets beside networkx.

    python tests/benchmarks/bench_graphs.py [frontier] [hundred] [replay] [sets]

Every time is CPU time on one thread, the solver's deadlines included.
"""

import gzip
import json
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from itertools import count, takewhile
from math import inf

import dratify
import numpy as np

from lrh_proofs.capacity.explain import explain
from lrh_proofs.checker import audit, limits
from lrh_proofs.checker.graphs import independent_formula
from lrh_proofs.checker.lrat import replay
from lrh_proofs.graphs import independent, sat, shipped
from lrh_proofs.graphs.export import dimacs, refutations
from lrh_proofs.graphs.turan import chain_certificate, plain_certificate, turan

CAP = 20


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def megabytes(certificate):
    return len(gzip.compress(json.dumps(certificate).encode(), 6)) / 1e6


def reach(encoding, r):
    """The largest n whose certificate is found within the cap. Only time limits either side."""
    sat.PROOF_BYTES = limits.WORK = inf
    if encoding == "chain":
        # The last link starts a second early, so that it ends within the cap.
        stop = time.process_time() + CAP - 1
        certificate, search = timed(
            chain_certificate, takewhile(lambda _: time.process_time() < stop, count(r)), r
        )
        n = certificate["links"][-1]["n"]
    else:
        try:
            for size in count(r):
                certificate, search = timed(plain_certificate, size, r, time.process_time() + CAP)
                n = size
        except sat.GaveUp:
            pass
    check = timed(audit.check, certificate)[1]
    return n, search, check, megabytes(certificate), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def frontier():
    for r in (3, 4, 5):
        found = {}
        for encoding in ("plain", "chain"):
            with ProcessPoolExecutor(1) as fresh:
                found[encoding], search, check, size, memory = fresh.submit(reach, encoding, r).result()
            times = f"search {search:.1f} s, check {check:.1f} s"
            print(f"r = {r} {encoding}: n = {found[encoding]}, {times}, {size:.1f} MB, peak {memory:.0f} MB")
        print(f"r = {r}: {found['chain'] / found['plain']:.1f} times the n")


def hundred():
    rows = []
    for r in range(2, 101):
        result, seconds = timed(turan, 100, r, "chain")
        rows.append((seconds, r, megabytes(result.certificate)))
    seconds, r, _ = max(rows)
    print(
        f"n = 100, every r: slowest {seconds:.1f} s at r = {r}, largest {max(row[2] for row in rows):.1f} MB"
    )


def replays():
    files = sorted(shipped.FOLDER.iterdir())
    print(f"auditing {len(files)} shipped files: {timed(lambda: [*map(audit.audit_file, files)])[1]:.2f} s")
    ours = theirs = proofs = 0
    for _, formula, proof in (found for file in files for found in refutations(audit.read(file))):
        lines = [line.split()[1:] for line in proof]
        drat = "".join(" ".join(words[: words.index("0") + 1]) + "\n" for words in lines)
        ours += timed(replay, formula, proof)[1]
        result, seconds = timed(dratify.check_proof, dratify.parse_dimacs("\n".join(dimacs(formula))), drat)
        assert result.ok
        theirs, proofs = theirs + seconds, proofs + 1
    print(f"{proofs} proofs: replay {ours:.2f} s, dratify {theirs:.2f} s, {theirs / ours:.1f} times")


def plain_proof(rows, size):
    """The usual encoding, with one counter over all the vertices."""
    formula = independent_formula(rows, [[v] for v in range(len(rows))], size)
    replay(formula, sat.solve(formula, time.process_time() + CAP).proof)


def networkx_size(graph):
    return independent.networkx_maximum(graph, time.process_time() + CAP)


def sets():
    for d, k, eps in [(4, 2, "9/20"), (11, 4, "1/4"), (8, 2, "9/20"), (16, 2, "9/20"), (64, 2, "9/20")]:
        A = np.random.default_rng(2024).normal(size=(d, 200))
        run, seconds = timed(explain, A / np.linalg.norm(A, axis=0), None, k, Fraction(eps))
        found = run.independent
        line = f"m = 200, d = {d}, k = {k}: size {found.lower} to {found.upper} in {seconds:.2f} s"
        for name, rival, *arguments in [
            ("usual encoding", plain_proof, found.certificate["graph"], found.lower + 1),
            ("networkx, no certificate", networkx_size, run.graph),
        ]:
            try:
                line += f"; {name} {timed(rival, *arguments)[1]:.2f} s"
            except sat.GaveUp as error:
                line += f"; {name}: {error}"
        print(line)


if __name__ == "__main__":
    parts = {"frontier": frontier, "hundred": hundred, "replay": replays, "sets": sets}
    for part in sys.argv[1:] or parts:
        parts[part]()
