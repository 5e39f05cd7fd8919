import subprocess
import sys


def test_an_alarm_that_lands_in_a_finaliser_prints_nothing():
    script = """
import time
from lrh_proofs.prover.clock import within

class Slow:
    def __del__(self):
        while True:
            time.sleep(0.01)

def work():
    Slow()
    while True:
        time.sleep(0.01)

print(within(0.1, work))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("None\n", "")
