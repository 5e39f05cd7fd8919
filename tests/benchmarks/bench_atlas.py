"""The packing search beside alternating projections at equal CPU time.

python tests/benchmarks/bench_atlas.py [CELLS [SECONDS]]
"""

import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

from lrh_proofs.capacity.atlas.packings import search_lines
from lrh_proofs.capacity.atlas.packings_descent import coherence, unit_rows
from lrh_proofs.capacity.atlas.packings_known import optimal_lines
from lrh_proofs.capacity.atlas.records import compared

RECORDS = {(r.m, r.d): r.published for r in compared()}
# The cells on which the search's settings were chosen.
TUNED = {(8, 3), (12, 3), (30, 3), (27, 4), (29, 5), (8, 6), (20, 6), (29, 6), (31, 6), (20, 7), (28, 8)}
TUNED |= {(27, 9), (30, 10), (26, 11), (28, 12), (32, 12), (24, 13), (16, 14), (23, 14), (29, 14)}


def ours(m, d, seconds, rng):
    """From nothing: no neighbours, no constructions, and no knowledge of the record."""
    end, known = time.process_time() + seconds, {}
    while time.process_time() < end:
        known[m, d] = search_lines(m, d, known, 8, rng)
    return coherence(known[m, d])


def alternating_projections(m, d, seconds, rng):
    """Clip the Gram matrix to the record, which it is told, then project to rank d. Restart on a stall."""
    end, best = time.process_time() + seconds, 1.0
    while time.process_time() < end:
        x, last = unit_rows(rng.standard_normal((m, d))), 1.0
        while time.process_time() < end:
            for _ in range(100):
                gram = (x @ x.T).clip(-RECORDS[m, d], RECORDS[m, d])
                np.fill_diagonal(gram, 1)
                values, vectors = np.linalg.eigh(gram)
                x = vectors[:, -d:] * np.sqrt(values[-d:].clip(0))
            gap = coherence(x) - RECORDS[m, d]
            best = min(best, coherence(x))
            if gap > 0.99 * last or gap < 1e-8:
                break
            last = gap
    return best


def main(count=40, seconds=1.0):
    rng = np.random.default_rng(2026)
    shapes = [shape for shape in RECORDS if shape not in TUNED and optimal_lines(*shape) is None]
    gaps = []
    for index in sorted(rng.choice(len(shapes), int(count), replace=False)):
        m, d = shapes[index]
        start = time.process_time()
        found = ours(m, d, seconds, rng)
        baseline = alternating_projections(m, d, time.process_time() - start, rng)
        gaps.append((found - RECORDS[m, d], baseline - RECORDS[m, d]))
        print(f"m = {m:2}, d = {d:2}: above the record by {gaps[-1][0]:9.1e}, baseline {gaps[-1][1]:9.1e}")
    for tolerance in (1e-7, 1e-4):
        reached = (np.array(gaps) < tolerance).sum(axis=0)
        print(f"within {tolerance:.0e}, of {len(gaps)}: search {reached[0]}, baseline {reached[1]}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*map(float, sys.argv[1:]))
