"""Long work as a job: a generator that works for a few milliseconds each time that it is resumed.

Its caller decides what runs between those slices, and cancels it by not resuming it.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple, TypeVar

from engine.clock import monotonic, work_time
from engine.memory import Loan
from engine.rules import Rule

T = TypeVar("T")

_LONGEST_COUNTED_SLICE = 0.05


class Compiling(NamedTuple):
    """Says that a job's next slice may have to compile a rule."""

    rule: Rule


class Wait(NamedTuple):
    """Says that a job has nothing to do for some seconds. It may be resumed sooner."""

    seconds: float


class Midway:
    """Says that a job is in the middle of a change, and should not be cancelled just here."""


# Between slices a job yields None, the share of its work that is done, or one of the above.
Progress = float | Compiling | Wait | Midway | None
Job = Generator[Progress, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end, and return its result."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def interleaved(job: Job[T], between_slices: Callable[[Progress], Job[None]]) -> Job[T]:
    """Run a job, and after each slice another, which is given what the first one yielded."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            yield from between_slices(progress)


def until(should_stop: Callable[[], bool], job: Job[T]) -> Job[T | None]:
    """Run a job, but cancel it and return None if `should_stop` says so after a slice."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            yield progress
            # Stopping just short of compiling would let a job with a deadline never begin.
            if not isinstance(progress, Compiling | Midway) and should_stop():
                return None


def timeout(seconds: float) -> Callable[[], bool]:
    """Return a function that says whether some seconds have passed since now."""
    deadline = monotonic() + seconds
    return lambda: monotonic() > deadline


def within(seconds: float, job: Job[T]) -> Job[T | None]:
    """Run a job, but cancel it and return None once it has taken some seconds."""
    return until(timeout(seconds), job)


def within_work(seconds: float, job: Job[T]) -> Job[T | None]:
    """Like `within`, but count only the job's own slices, so that a busy server does no less."""
    with closing(job):
        while seconds > 0:
            began = work_time()
            try:
                progress = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            # One slow slice, such as compiling a kernel, says nothing of the work that is left.
            seconds -= min(work_time() - began, _LONGEST_COUNTED_SLICE)
            yield progress
    return None


def sleep(seconds: float) -> Job[None]:
    """Do nothing for some seconds, however often the job is resumed."""
    end = monotonic() + seconds
    while (left := end - monotonic()) > 0:
        yield Wait(left)


def holding(nbytes: Callable[[], int], job: Job[T]) -> Job[T]:
    """Run a job, and count against the budget what it keeps between slices, such as a world."""
    with closing(job), Loan() as loan:
        while True:
            loan.resize(nbytes())
            try:
                progress = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            yield progress
