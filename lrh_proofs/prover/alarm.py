"""Interrupts work that has had its CPU time, wherever it is."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")


class _Alarm(BaseException):
    """Like KeyboardInterrupt, it passes every handler on its way out."""


def _report_others(
    unraisable: "sys.UnraisableHookArgs",
    report: Callable[["sys.UnraisableHookArgs"], object] = sys.unraisablehook,
) -> None:
    """An alarm that lands in a finaliser is dropped and rung again. That is no news for the user."""
    if unraisable.exc_type is not _Alarm:
        report(unraisable)


sys.unraisablehook = _report_others


def _cpu_time() -> Callable[[], float]:
    """That of this thread, to be read from another. Where the system cannot, that of the process."""
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time


def within(seconds: float, work: Callable[[], T]) -> T | None:
    """The result of `work`, or None if it had to be interrupted after that much CPU time.

    Unlike a signal this works in any thread and on any system. Native solvers need limits of their own.
    """
    thread, lock, done = ctypes.c_ulong(threading.get_ident()), threading.Lock(), threading.Event()
    running, now = True, _cpu_time()
    end = now() + seconds

    def ring() -> None:
        wait = seconds
        while not done.wait(min(wait, threading.TIMEOUT_MAX)):
            with lock:
                if running and (wait := max(end - now(), 0)) < 0.001:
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
