"""Enforces a search's time limit, and reports progress while it runs."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic
from typing import TypeVar

import numpy as np

from games.sheep.search.state import State, Stopped

Progress = Callable[[float], object]
Result = TypeVar("Result")
_REPORT_EVERY = 0.25


def ignoring_overflow(work: Callable[[], Result]) -> Result:
    """Run search code without the warning that NumPy gives, uncompiled, on 64-bit overflow."""
    with np.errstate(over="ignore"):
        return work()


class Clock:
    """Compiled code cannot read the time, so it runs on a thread and the caller times it."""

    def __init__(self, state: State, seconds: float, progress: Progress | None = None) -> None:
        if not seconds >= 0:
            raise ValueError(f"The time allowed must be zero seconds or more, not {seconds}.")
        self._state, self._seconds, self._progress = state, seconds, progress
        self._started = self._reported = monotonic()

    @property
    def used(self) -> float:
        """The fraction of the time limit used so far."""
        return min(1.0, (monotonic() - self._started) / self._seconds) if self._seconds else 1.0

    def run(self, work: Callable[[], Result], share: float = 1.0) -> Result | None:
        """Run `work` for this share of the remaining time. Returns None if it did not finish."""
        now = monotonic()
        deadline = now + share * (self._started + self._seconds - now)
        if deadline <= now:
            return None
        try:
            with ThreadPoolExecutor(1) as pool:
                try:
                    job = pool.submit(ignoring_overflow, work)
                    while not job.done() and (left := deadline - monotonic()) > 0:
                        wait([job], min(left, _REPORT_EVERY))
                        self._report()
                finally:
                    self._state.out_of_time = 1
            return job.result()
        except Stopped:
            return None
        finally:
            self._state.out_of_time = 0

    def finish(self) -> None:
        if self._progress:
            self._progress(1.0)

    def _report(self) -> None:
        if self._progress and monotonic() - self._reported >= _REPORT_EVERY:
            self._reported = monotonic()
            self._progress(self.used)
