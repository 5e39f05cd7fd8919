"""Time limits for a search."""

import ctypes
import sys
import threading
from collections.abc import Callable
from time import process_time
from typing import Any, TypeVar

from ..checker.errors import LrhError

T = TypeVar("T")


class Unproved(LrhError):
    """The search found no proof. That does not make the goal false."""


class OutOfTime(Unproved):
    """The search was stopped before it had tried everything."""


class Clock:
    """Counts CPU time by default, so that a busy machine proves the same things as an idle one."""

    def __init__(self, seconds: float, now: Callable[[], float] = process_time) -> None:
        self.seconds, self.now, self.end = seconds, now, now() + seconds

    def left(self) -> float:
        return self.end - self.now()

    def check(self) -> None:
        if self.left() <= 0:
            raise OutOfTime(f"no proof was found within {self.seconds:g} s")


class _Alarm(BaseException):
    """Like KeyboardInterrupt, it passes every handler on its way out."""


def _report_others(unraisable: Any, report: Callable[[Any], Any] = sys.unraisablehook) -> None:
    """An alarm that lands in a finaliser is dropped and rung again. That is no news for the user."""
    if unraisable.exc_type is not _Alarm:
        report(unraisable)


sys.unraisablehook = _report_others


def within(seconds: float, work: Callable[[], T]) -> T | None:
    """The result of `work`, or None if it had to be interrupted after that much wall time.

    Unlike a signal this works in any thread and on any system. Native solvers need limits of their own.
    """
    thread, lock, done = ctypes.c_ulong(threading.get_ident()), threading.Lock(), threading.Event()
    running = True

    def ring() -> None:
        wait = min(max(seconds, 0), threading.TIMEOUT_MAX)
        while not done.wait(wait):
            with lock:
                if running:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Alarm))
            wait = 0.25  # again, since Python drops an exception that arrives in a finaliser

    try:
        try:
            threading.Thread(target=ring, daemon=True).start()
            return work()
        finally:
            running = False
            with lock:  # an alarm that is under way arrives here
                done.set()
    except _Alarm:
        done.set()
        return None
