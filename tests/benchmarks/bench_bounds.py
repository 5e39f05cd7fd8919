"""How tight and how fast `lrh bounds` is. CPU time; the baseline is the rank bound evaluated as written."""

import math
import resource
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from itertools import product

from lrh_proofs.capacity.bounds import integers, neurons

GRID = list(product((10**4, 10**5, 10**6, 10**7, 10**9), (2, 4, 8, 16, 32), ("0.1", "0.25", "0.5")))
CASES = [("1e6", "10", "1/4"), ("7e30", "3", "0.37"), ("1e100", "2", "1/2"), ("1e100", "1e20", "0.013")]
COMMANDS = [
    *(f"-m {m} -k {k} --eps {eps}" for m, k, eps in CASES),
    "-m 20 -k 2 --eps 0.5",
    "-d 12288 -k 2 --eps 1/2",
    "-m 1e100 -d 1e50 --eps 1/2",
]


def rank_bound_as_written(m, k, eps):
    """For each t until μ^(2t) stops mattering, bisect for the least d."""
    mu, best, t = eps / (k - eps), 1, 0
    while m * mu ** (2 * t) > Fraction(1, 1000):
        t += 1
        needed, fails, holds = m / (1 + (m - 1) * mu ** (2 * t)), 0, 1
        while math.comb(holds + t - 1, t) <= needed:
            fails, holds = holds, 2 * holds
        while holds - fails > 1:
            d = (fails + holds) // 2
            fails, holds = (fails, d) if math.comb(d + t - 1, t) > needed else (d, holds)
        best = max(best, holds)
    return best


def timed(function, *arguments):
    times = []
    for _ in range(5):
        integers.prime_at_most.cache_clear()
        integers.any_field.cache_clear()
        start = time.process_time()
        answer = function(*arguments)
        times.append(time.process_time() - start)
    return answer, 1000 * min(times)


def command_seconds(line):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(
        [sys.executable, "-m", "lrh_proofs", "bounds", *line.split()], check=True, capture_output=True
    )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    for route in ("paper", "proved", "best"):
        gaps = [(found := neurons(*point, route)).upper / found.lower for point in GRID]
        print(
            f"{route}: upper/lower {math.prod(gaps) ** (1 / len(gaps)):.2f} (mean), {max(gaps):.1f} (worst)"
        )
    for m, k, eps in CASES:
        bracket, ours = timed(neurons, m, k, eps)
        lower, plain = timed(rank_bound_as_written, int(Fraction(m)), int(Fraction(k)), Fraction(eps))
        assert bracket.lower >= lower
        print(f"m = {m}, k = {k}, eps = {eps}: both sides {ours:.1f} ms, baseline's one side {plain:.1f} ms")
        print(f"    the lower side is {bracket.lower / lower:.2f} times the baseline's")
    for line in COMMANDS:
        print(f"lrh bounds {line}: {command_seconds(line):.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for n, line in enumerate(COMMANDS[:-1]):
            seconds = command_seconds(f"{line} --certificate {folder}/{n}.json")
            print(f"with a certificate, {line}: {seconds:.1f} s")
