import subprocess
import sys
import time

import pytest
from sympy.abc import a, b, c

from lrh_proofs.algebra.translate import to_term
from lrh_proofs.prover.alarm import within
from lrh_proofs.prover.clock import OPERATIONS, Clock, OutOfTime
from lrh_proofs.prover.solver import derive

CUBE = to_term(((a >= 0) & (b >= 0) & (c >= 0) & (a <= 1) & (b <= 1) & (c <= 1)) >> (a * b * c <= 1))


def printed(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.split()


def test_a_proof_needs_the_same_work_each_time_and_fails_with_less():
    derive(CUBE, [], first := Clock(30))
    derive(CUBE, [], second := Clock((first.spent + 1) / OPERATIONS))
    assert first.spent == second.spent
    with pytest.raises(OutOfTime):
        derive(CUBE, [], Clock((first.spent - 1) / OPERATIONS))


def test_the_work_of_a_share_counts_for_the_whole():
    whole = Clock(4)
    with pytest.raises(OutOfTime):
        whole.share(0.5).share(0.5).check(OPERATIONS)
    assert whole.left() == 3


def test_waiting_for_the_processor_costs_nothing():
    assert within(0.1, lambda: time.sleep(0.4) or "done") == "done"


def test_an_alarm_that_lands_in_a_finaliser_prints_nothing():
    script = """
from lrh_proofs.prover.alarm import within

class Slow:
    def __del__(self):
        while True:
            sum(range(99))

def work():
    Slow()
    while True:
        sum(range(99))

print(within(0.1, work))
"""
    assert printed(script) == ["None"]


def test_the_users_own_threads_in_highs_work_before_and_after():
    script = """
import highspy
from sympy.abc import a, b, c
from lrh_proofs import prove

for _ in range(2):
    theirs = highspy.Highs()
    theirs.setOptionValue("output_flag", False)
    theirs.setOptionValue("threads", 2)
    theirs.maximize(theirs.addVariable(0, 3))
    print(theirs.getModelStatus().name)
    print(prove(a * b * c <= 1, [f for v in (a, b, c) for f in (v >= 0, v <= 1)]).status)
"""
    assert printed(script) == ["kOptimal", "proved"] * 2
