"""The checker on ten times the usual size, the shipped certificates against its limits, and every command.

python tests/benchmarks/bench_checker.py
python tests/benchmarks/bench_checker.py OTHER     # `lrh audit` here and in the checkout OTHER, by turns
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from lrh_proofs.checker import audit, limits
from lrh_proofs.checker.batch import Batch, certificate_files

LRH = [sys.executable, "-m", "lrh_proofs"]
# What follows a rule's name: t is a term, s a step, w a word, L lines; a capital letter is a list.
RULES = {"discharge": "st", "substitute": "sTT", "witness": "stt", "logic": "tS", "arithmetic": "TL"}
RULES |= {"assume": "t", "indicator": "t", "compute": "t", "specialise": "tt", "induction": "tt"}
RULES |= {"axiom": "w", "cite": "w"}
TIMED_AUDIT = """
import os, sys, time
from lrh_proofs.cli.main import main
code = main(["audit", "-q"])
print(time.process_time(), sum(os.times()[2:4]))
sys.exit(code)
"""
AUDIT = """
import re, sys, time
from lrh_proofs.checker.audit import audit_file
from lrh_proofs.checker import audit
for row in audit.read(audit.Path(sys.argv[1])).get("steps", []):
    row[0] == "cite" and audit._auditor.resolve(row[1])
start = time.process_time()
audit_file(sys.argv[1])
print(time.process_time() - start, re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
"""


def output(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def long_proof(copies):
    """One proof after another, each on its own variables, so that nothing is shared."""
    one = audit.read(audit.claim_path("sum-delta"))
    terms, steps = [], []
    for copy in range(copies):
        t, s = len(terms), len(steps)
        for op, *rest in one["terms"]:
            kept = {"num": 1, "var": 2, "bound": 2, "sum": 2, "all": 2, "forall": 2, "lam": 2}.get(op, 0)
            terms.append([op, *rest[:kept], *(position + t for position in rest[kept:])])
        for rule, *rest in one["steps"]:
            steps.append(
                [rule, *(moved(kind, value, t, s) for kind, value in zip(RULES[rule], rest, strict=True))]
            )
        for row in terms[t:]:
            if row[0] == "var" and row[1] == "t":
                row[1] = f"t{copy}"
    return one | {"terms": terms, "steps": steps, "statement": one["statement"] + t}


def moved(kind, value, t, s):
    if kind == "L":
        return [
            [op, a + t] if op == "square" else [op, [w + t for w in a], *b] if op == "plus" else [op, a, *b]
            for op, a, *b in value
        ]
    if kind.isupper():
        return [moved(kind.lower(), v, t, s) for v in value]
    return value if kind == "w" else value + (t if kind == "t" else s)


def scaling(folder):
    print("| Certificate | Size | Seconds | Peak MB |\n|---|---|---|---|")
    for name, small, large in ("proof", 20, 200), ("matrices", 30, 300), ("Turán chain", 32, 100):
        for size in small, large:
            path = folder / f"case-{name[0]}-{size}.json"
            if name == "proof":
                path.write_text(json.dumps(long_proof(size)))
            elif name == "matrices":
                np.save(
                    folder / "A.npy",
                    np.random.default_rng(0).integers(-9, 10, (size // 10, 40)).repeat(10, axis=0),
                )
                output(
                    *LRH, "verify", folder / "A.npy", "-k", 2, "--features", "columns", "--certificate", path
                )
            else:
                output(*LRH, "turan", "-n", size, "-r", 5, "--encoding", "chain", "--certificate", path)
            seconds, memory = map(float, output(sys.executable, "-c", AUDIT, path).split())
            print(f"| {name} | {path.stat().st_size / 1e3:,.0f} kB | {seconds:.3f} | {memory / 1e3:.0f} |")


def headroom():
    used, allow = [], limits.allow
    limits.allow = lambda units: (used.append(limits.WORK - (left := allow(units))), left)[1]
    batch = Batch(certificate_files(audit.SHIPPED))
    files = [source for source, _ in batch.verdicts()]
    largest = max(len(json.dumps(batch.read(source), separators=(",", ":"))) for source in files)
    print(f"\n{len(files)} certificates: at most {largest:,} bytes unpacked and {max(used):,} units\n")


def commands(folder):
    np.save(folder / "small.npy", np.random.default_rng(0).normal(size=(8, 24)))
    np.save(folder / "large.npy", np.random.default_rng(0).normal(size=(256, 4096)).astype("float32"))
    print("| Command | Seconds | CPU seconds |\n|---|---|---|")
    for line in [
        "--help",
        "show prop-4.3",
        "check prop-4.1",
        "check",
        "check --deep prop-4.1",
        f"audit {audit.claim_path('prop-4.3')}",
        "audit",
        "bounds -m 1e6 -k 10 --eps 1/4",
        "atlas",
        "turan -n 32 -r 5 --encoding chain",
        "verify small.npy -k 3",
        "verify large.npy -k 32",
        "probes small.npy",
    ]:
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run([*LRH, *line.split()], cwd=folder, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        typed = line.replace(f"{audit.SHIPPED.parent}/", "")
        print(f"| `lrh {typed}` | {time.perf_counter() - start:.2f} | {cpu:.2f} |")


def against(other, rounds=3):
    """The main process's CPU time is the part that more cores cannot shorten."""
    checkouts = {"other": Path(other).resolve(), "this": Path(__file__).resolve().parents[2]}
    runs = {name: [] for name in checkouts}
    for _ in range(rounds):
        for name, root in checkouts.items():
            start = time.perf_counter()
            done = subprocess.run(
                [sys.executable, "-c", TIMED_AUDIT], cwd=root, capture_output=True, text=True, check=True
            )
            summary, times = done.stdout.splitlines()
            main, pool = map(float, times.split())
            runs[name].append((time.perf_counter() - start, main + pool, pool, summary.split()[0]))
    print("| Checkout | Certificates | Seconds | CPU seconds | In parallel |\n|---|---|---|---|---|")
    for name, (wall, cpu, pool, count) in ((name, min(found)) for name, found in runs.items()):
        print(f"| {name} | {count} | {wall:.1f} | {cpu:.1f} | {pool / cpu:.0%} |")
    print(
        f"\nthis is {min(runs['other'])[0] / min(runs['this'])[0]:.2f} times as fast, at the best of {rounds}"
    )


if __name__ == "__main__" and sys.argv[1:]:
    against(sys.argv[1])
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        scaling(Path(scratch))
        headroom()
        commands(Path(scratch))
