"""The gap between the bounds on d just past the atlas, without and with the search.

python tests/benchmarks/bench_search.py [SECONDS]
"""

import sys
import time
from itertools import product
from statistics import geometric_mean

from lrh_proofs.capacity.bounds import neurons
from lrh_proofs.capacity.decision import narrowed

CASES = list(product((40, 64, 100, 200, 400), ((2, "1/2"), (3, "1/2"), (2, "1/4"), (4, "2/5"))))


def main(seconds=3.0):
    gaps = []
    for m, (k, eps) in CASES:
        plain, found = neurons(m, k, eps), narrowed(m, k, eps, seconds).neurons
        gaps.append((plain.upper / plain.lower, found.upper / found.lower))
        print(
            f"m = {m:3}, k = {k}, ε = {eps}: {plain.lower} to {plain.upper}; {found.lower} to {found.upper}"
        )
    print(
        "geometric mean of upper/lower: {:.3f}; searched, {:.3f}".format(
            *map(geometric_mean, zip(*gaps, strict=True))
        )
    )


if __name__ == "__main__":
    time.monotonic = time.process_time  # so that the limit is in CPU seconds, whatever the load
    main(*map(float, sys.argv[1:]))
