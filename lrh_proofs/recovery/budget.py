"""What there is time for. A step that cannot be cut short is started only if it is expected to fit."""

import time
from functools import cached_property

import numpy as np

from ..quantities import deadline_after

TRIFLE = 2 * 10**10  # multiplications, which take well under a second and are always done


class Budget:
    def __init__(self, seconds: float) -> None:
        self.deadline = deadline_after(seconds)

    @cached_property
    def pace(self) -> float:
        """Seconds for one float32 multiplication in a matrix product, under the present load."""
        x, count, began = np.ones((512, 512), np.float32), 0, time.monotonic()
        while count < 2 or time.monotonic() - began < 0.05:
            x @ x
            count += 1
        return (time.monotonic() - began) / (count * 512**3)

    def seconds(self, work: float) -> float:
        """`work` counts float32 multiplications; one in float64 counts as two."""
        return work * self.pace if work > TRIFLE else 0.0

    def allows(self, work: float) -> bool:
        return work <= TRIFLE or time.monotonic() + self.seconds(work) < self.deadline
