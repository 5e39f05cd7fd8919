"""Work in a forked process. It starts with all that the build has imported, derived and audited so far, and
nothing that it does can reach another job or a later build."""

import os
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from multiprocessing import get_context
from typing import Generic, Self, TypeVar

from ..checker.errors import Invalid, LrhError

Result = TypeVar("Result")
FORK = get_context("fork")
CORES = min(os.cpu_count() or 1, 8)


class Job(Generic[Result]):
    """It waits for its `turn`, if it is given one. One that is `patient` yields the cores to the others."""

    def __init__(
        self,
        name: str,
        work: Callable[[], Result],
        turn: AbstractContextManager[object] | None = None,
        patient: bool = False,
    ) -> None:
        self.name, (self._answer, sender) = name, FORK.Pipe(duplex=False)

        def run() -> None:
            os.nice(5 * patient)
            try:
                with turn or nullcontext():
                    answer: tuple[Result | None, str] = work(), ""
            except LrhError as error:
                answer = None, str(error)
            except Exception:
                answer = None, f"{name}: {traceback.format_exc()}"
            except KeyboardInterrupt:  # the build itself says so
                return
            sender.send(answer)

        self._process = FORK.Process(target=run)
        self._process.start()
        sender.close()

    def result(self) -> Result:
        try:
            result, failure = self._answer.recv()
        except EOFError:
            raise Invalid(f"{self.name}: its process died") from None
        if failure:
            raise Invalid(failure)
        return result  # type: ignore[no-any-return]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.join()
        self._answer.close()
