"""Both judges on systematically damaged certificates. One session of Coq runs `check` on them all.

MUTANTS=N in the environment tries up to N of each certificate's mutants.
"""

import os
import random
import re
import runpy
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from lrh_proofs.checker import audit
from lrh_proofs.checker.errors import Invalid, require
from lrh_proofs.checker.proof import RULES
from lrh_proofs.coq import running
from lrh_proofs.coq.project import LOAD_PATH, Project
from lrh_proofs.coq.theorems import Theorem, Translation

mutants = runpy.run_path(str(Path(__file__).parents[2] / "checker" / "test_mutation.py"))["mutants"]
MOST = int(os.environ.get("MUTANTS", 100))
EVERY_RULE = [*RULES, "cite"]


@pytest.fixture(scope="module")
def originals():
    """For each rule, the shortest claim that uses it; and a certificate with a table."""
    paths = sorted(map(audit.claim_path, audit.manifest()), key=lambda p: (p.stat().st_size, p))
    found = {"table": audit.SHIPPED / "atlas" / "upper" / "4-3.json"}
    for path in paths:
        found = {step[0]: path for step in audit.read(path)["steps"]} | found
    return found


@pytest.fixture(scope="module")
def compiled(originals, tmp_path_factory):
    folder, project = tmp_path_factory.mktemp("coq"), Project([*originals.values()])
    running.write(project, folder)
    outcomes = running.judge(project, folder, os.cpu_count(), 600, lambda: None)
    assert all(outcome.accepted for outcome in outcomes.values())
    return folder, {t.digest: t for t in project.theorems}


def by_coq(certificates, folder, lemmas):
    """The positions of those that reach Coq, and of those that it accepts."""

    def cited(digest):
        require(digest in lemmas, "there is no such statement")
        return lemmas[digest]

    lines = ["From LRH Require Readable.", *(f"Require Proofs.{t.name}." for t in lemmas.values())]
    written = set()
    for i, certificate in enumerate(certificates):
        with suppress(Invalid):
            data = Translation(Theorem(f"M{i}", ""), certificate, cited).data()
            lines += [
                f"Module M{i}.",
                *data,
                f"Eval vm_compute in ({i}, check terms steps givens statement).",
            ]
            lines += [f"End M{i}."]
            written.add(i)
    command = ["coqtop", "-q", *LOAD_PATH]  # unlike coqc, it goes on after a table that has no type
    done = subprocess.run(command, cwd=folder, input="\n".join(lines) + "\n", capture_output=True, text=True)
    assert done.returncode == 0
    return written, {int(i) for i in re.findall(r"= \((\d+), Accepted\)", done.stdout)}


def by_us(certificate):
    with suppress(Invalid):
        return bool(audit.check(certificate))
    return False


@pytest.mark.parametrize("rule", [*EVERY_RULE, "table"])
def test_both_judges_give_the_same_verdict(rule, originals, compiled):
    original = audit.read(originals[rule])
    damaged = [*mutants(original)]
    certificates = [original, *random.Random(rule).sample(damaged, min(MOST, len(damaged)))]
    ours = {i for i, certificate in enumerate(certificates) if by_us(certificate)}
    written, theirs = by_coq(certificates, *compiled)
    counts = [len(found) - 1 for found in (certificates, written, ours)]
    print("\n{}: {} mutants, {} reach Coq, {} valid".format(originals[rule].name, *counts))
    assert [certificates[i] for i in ours ^ theirs] == []
    assert 0 in theirs and len(written - theirs) > len(certificates) / 4


X, ZERO = ["var", "x", 0], ["num", 0]
# True statements, whose proofs break only a condition that normal forms do not see.
SPELLING = [
    ([X, ZERO, ["le", 1, 0], ["ge", 0, 1], ["implies", 3, 2]], [["assume", 2], ["discharge", 0, 3]]),
    ([X, ["le", 0, 0], ["ge", 0, 0]], [["logic", 1, []]]),
    ([X, ZERO, ["le", 1, 1], ["le", 0, 0], ["or", 2, 3]], [["compute", 4]]),
    (
        [X, ZERO, ["le", 0, 0], ["implies", 2, 2]],
        [["assume", 2], ["substitute", 0, [0], [0]], ["discharge", 1, 2]],
    ),
    ([X, ["lt", 0, 0], ["and", 1], ["and", 2], ["not", 3]], [["arithmetic", [2], []]]),
    ([X, ["bound", 0, 0], ["forall", "y", 0, 3], ["le", 0, 0]], [["logic", 3, []]]),
    (
        [X, ["bound", 0, 0], ["le", 1, 1], ["forall", "y", 0, 2], ["le", 0, 0]],
        [["logic", 4, []], ["witness", 0, 3, 0]],
    ),
    ([X, ["bound", 0, 0], ["le", 1, 1], ["le", 0, 0]], [["logic", 2, []], ["logic", 3, []]]),
]


def test_coq_also_refuses_what_is_sound_but_not_in_the_format(compiled):
    certificates = [
        {"format": 1, "kind": "proof", "terms": terms, "steps": steps, "statement": len(terms) - 1}
        for terms, steps in SPELLING
    ]
    assert not any(map(by_us, certificates))
    assert by_coq(certificates, *compiled) == (set(range(len(SPELLING))), set())
