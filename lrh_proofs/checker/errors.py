"""The project's exceptions, and how a command ends on one."""

import gc
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

COLLECT_AFTER = 3_000_000  # new objects; terms are many and live long, so collections only cost time


class LrhError(Exception):
    """The root of every error that this package raises on purpose."""


class BadInput(LrhError, ValueError):
    """A request that cannot be understood or is past a stated limit. Commands exit with 2."""


class Invalid(LrhError):
    """A certificate or proof that does not check. Commands exit with 1."""


def require(condition: object, reason: str) -> None:
    """Stands in for `assert`, which `python -O` removes."""
    if not condition:
        raise Invalid(reason)


@contextmanager
def within_part(part: str) -> Iterator[None]:
    """Say where a check failed."""
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{part}: {error}") from None


def printable(text: object) -> str:
    """Text from a file or its name must not steer the terminal or start a new line."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def exit_code(command: Callable[[], int]) -> int:
    """Run a command, with one line in place of a traceback."""
    gc.set_threshold(COLLECT_AFTER)
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):  # not every terminal can write ∀
            sys.stdout.reconfigure(errors="backslashreplace")
        code = command()
        sys.stdout.flush()
        return code
    except LrhError as error:
        print(f"lrh: {printable(error)}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    except KeyboardInterrupt:
        print("lrh: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
