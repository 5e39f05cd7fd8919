"""The book's build against another checkout's, in one run: python tests/benchmarks/bench_book.py OTHER

This checkout is built twice: with an empty cache folder, and again with the pages that the first build kept.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory


def build(checkout, scratch, name):
    """Seconds by the clock, and of CPU."""
    folders = {
        "PYTHONPATH": str(checkout),
        "XDG_CACHE_HOME": f"{scratch}/cache",
        "XDG_STATE_HOME": f"{scratch}/state",
    }
    start, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "lrh_proofs", "book", "-o", name]
    subprocess.run(command, cwd=scratch, env=os.environ | folders, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        theirs = build(Path(sys.argv[1]).resolve(), scratch, "other")
        print(f"other: {theirs[0]:.0f} s, and {theirs[1]:.0f} s of CPU")
        for name in "first", "again":
            wall, cpu = build(Path(__file__).resolve().parents[2], scratch, name)
            print(
                f"{name}: {wall:.0f} s ({wall / theirs[0]:.2f}), {cpu:.0f} s of CPU ({cpu / theirs[1]:.2f})"
            )
