"""Limiting how often something happens."""

# `throttled` makes a function for every frame, and evaluating its annotations is slow.
from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from engine.clock import monotonic
from engine.jobs import Compiling, Job, Progress, interleaved, sleep
from engine.rules import Rule

T = TypeVar("T")


class RateLimiter:
    """So many uses in so many seconds, which may all come at once."""

    def __init__(self, uses: int, seconds: float) -> None:
        self._seconds = seconds
        self._interval = seconds / uses
        self._paid_until = 0.0

    def seconds_to_wait(self) -> float:
        """Return how long it is until another use is allowed."""
        return max(0.0, self._paid_until + self._interval - self._seconds - monotonic())

    def use(self, uses: float = 1) -> None:
        """Count a use, or several."""
        self._paid_until = max(self._paid_until, monotonic()) + uses * self._interval


def throttled(job: Job[T], seconds_to_wait: Callable[[Rule], float]) -> Job[T]:
    """Run a job, but make it wait before it compiles each rule."""

    def between_slices(progress: Progress) -> Job[None]:
        if isinstance(progress, Compiling):
            yield from sleep(seconds_to_wait(progress.rule))
        yield progress

    return interleaved(job, between_slices)
