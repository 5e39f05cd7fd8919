"""A progress bar on stderr that appears only when a job outlasts a second."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

DELAY = 1.0


@contextmanager
def progress_bar(shown: bool, total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each amount of finished work."""
    due, done, bar = time.monotonic() + DELAY, 0, None
    with ExitStack() as stack:

        def advance(amount: int) -> None:
            nonlocal done, bar
            done += amount
            if bar is not None:
                bar.update(amount)
            elif shown and time.monotonic() >= due:
                from tqdm import tqdm  # slower to import than a small job is to run

                bar = tqdm(total=total, initial=done, unit=f" {unit}", unit_scale=True, leave=False)
                stack.enter_context(bar)

        yield advance
