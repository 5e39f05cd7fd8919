"""Coverage-guided fuzzing of the checker's readers. Anything but `Invalid` is a crash.

pip install atheris && python tests/checker/fuzz.py -max_total_time=120
"""

import gzip
import json
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lrh_proofs"]):
    from lrh_proofs.checker import audit, graphs, kernel, limits, printer, proof, terms
    from lrh_proofs.checker.errors import Invalid

REACHED = Counter()  # calls of each rule, each kind about graphs, and the LRAT replay
SCRATCH = Path(tempfile.mkdtemp())
WORDS = [
    *proof.RULES,
    "cite",
    *terms.SIGNATURES,
    *terms.VARIADIC,
    "app",
    "lam",
    "table",
    "num",
    "var",
    "bound",
    "1/2",
    "",
    "d",
]
ODDITIES = [None, True, 0.5, -1, 0, 1, 2, 3, 10**30, [], {}, [[]], [[1, 2], [3]], "1 0 0", "\ud800"]


def counted(name, function):
    def call(*args):
        REACHED[name] += 1
        return function(*args)

    return call


def seeds():
    """The shortest shipped certificates that use each rule, some about matrices, and one of each kind."""
    claims = sorted((audit.SHIPPED / "claims").iterdir(), key=lambda path: path.stat().st_size)
    rules = {path: {step[0] for step in audit.read(path)["steps"]} for path in claims}
    for rule in [*proof.RULES, "cite"]:
        yield from [path for path in claims if rule in rules[path]][:3]
    yield from (audit.SHIPPED / "recovery").glob("figure-1-*")
    yield from (audit.SHIPPED / "atlas").glob("*/4-3.json")
    yield from Path(__file__).parent.glob("*/*.json*")


def check(data):
    """A JSON text never starts with gzip's first byte, so both kinds of file share one corpus."""
    path = SCRATCH / ("case.json.gz" if data[:1] == b"\x1f" else "case.json")
    path.write_bytes(data)
    with suppress(Invalid):
        verdict = audit.audit_file(path)
        REACHED["accepted"] += 1
        if verdict.statement:
            printer.show(verdict.statement, latex=True)
    REACHED["runs"] += 1
    if REACHED["runs"] % 5000 == 0:
        print(dict(REACHED.most_common()), flush=True)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []:
        yield value, key
        yield from slots(value[key])


def mutate(data, most, seed):
    """Mostly change one value and keep the JSON whole, or little would get past the reader."""
    rng = random.Random(seed)
    with suppress(ValueError, IndexError, RecursionError):
        content = json.loads(data)
        places = list(slots(content))
        holder, key = rng.choice(places)
        other, position = rng.choice(places)
        old = holder[key]
        changed = (
            atheris.Mutate(old.encode(), len(old) + 8).decode("latin-1")
            if isinstance(old, str)
            else rng.randrange(40)
        )
        if type(old) is int and rng.random() < 0.5:  # a neighbouring row is the likeliest to fit
            changed = old + rng.choice([-2, -1, 1, 2])
        holder[key] = rng.choice([changed, changed, rng.choice(WORDS), rng.choice(ODDITIES), other[position]])
        if rng.random() < 0.9:
            return json.dumps(content, separators=(",", ":")).encode()[:most]
    return atheris.Mutate(data, most)


if __name__ == "__main__":
    corpus = SCRATCH / "corpus"
    corpus.mkdir()
    for number, path in enumerate(set(seeds())):
        audit.audit_file(path)  # what it cites is checked once, under the full limit
        (corpus / str(number)).write_text(json.dumps(audit.read(path), separators=(",", ":")))
    (corpus / "packed").write_bytes(gzip.compress((corpus / "0").read_bytes()))
    limits.WORK = 2_000_000
    for rule in proof.RULES:
        setattr(kernel, rule, counted(rule, getattr(kernel, rule)))
    audit.Auditor.resolve = counted("cite", audit.Auditor.resolve)
    graphs.replay = counted("LRAT", graphs.replay)
    graphs.KINDS.update({kind: counted(kind, function) for kind, function in graphs.KINDS.items()})
    atheris.Setup(
        [*sys.argv, "-max_len=20000", f"-artifact_prefix={SCRATCH}/", str(corpus)],
        check,
        custom_mutator=mutate,
    )
    atheris.Fuzz()
