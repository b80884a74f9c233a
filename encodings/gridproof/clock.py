"""The deadline of one question, and word of how it is going."""

import math
import time
from collections.abc import Callable

from gridproof.errors import OutOfTime, PuzzleError

Progress = Callable[[str], None]
"""Told the stage of the work, when it changes and several times a second."""


class Clock:
    """Counts wall time from its creation. Long loops call `check`."""

    def __init__(self, timeout: float | None = None, progress: Progress | None = None) -> None:
        if timeout is not None and not timeout >= 0:
            raise PuzzleError(f"the timeout must be 0 or more seconds, not {timeout}")
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._progress = progress
        self._stage = ""
        self._next_report = math.inf

    @property
    def remaining(self) -> float:
        return self._deadline - time.monotonic()

    def check(self) -> None:
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime
        if now >= self._next_report:
            self.report(self._stage)

    def report(self, stage: str) -> None:
        if self._progress:
            self._stage, self._next_report = stage, time.monotonic() + 0.1
            self._progress(stage)
