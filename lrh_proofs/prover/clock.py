"""Limits for a search. They count work, so that every machine proves the same things, busy or not."""

from ..checker.errors import LrhError

OPERATIONS = 10**6  # in a nominal second. One is about a step of an inner loop
CASE = 2000  # operations for one case of a search, besides its arithmetic


class Unproved(LrhError):
    """The search found no proof. That does not make the goal false."""


class OutOfTime(Unproved):
    """The search was stopped before it had tried everything."""


class Clock:
    """Runs only when work is reported to it. Its nominal seconds are near a laptop's real ones.

    What is reported must depend on the question alone, and not on what a cache happens to hold.
    """

    def __init__(self, seconds: float, whole: "Clock | None" = None) -> None:
        self.seconds, self.whole, self.spent = seconds, whole, 0

    def share(self, fraction: float) -> "Clock":
        """A clock with that part of what is left. Its work counts here too."""
        return Clock(fraction * self.left(), self)

    def left(self) -> float:
        return self.seconds - self.spent / OPERATIONS

    def spend(self, operations: int) -> None:
        self.spent += operations
        if self.whole:
            self.whole.spend(operations)

    def check(self, operations: int = CASE) -> None:
        """Report work, and raise `OutOfTime` if that was too much."""
        self.spend(operations)
        if self.left() <= 0:
            raise OutOfTime("no proof was found within the limit on work")
