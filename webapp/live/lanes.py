"""Bounding how many searches run at once, and so the memory that they take together.

A search begins in the quick lane and, if it lasts, moves to the slow one. So long searches never
keep a short one waiting. Searches for places have a slow lane of their own, and so keep no verdict
waiting either.
"""

from collections.abc import Callable
from contextlib import closing
from threading import Semaphore
from typing import TypeVar

from engine.clock import work_time
from engine.jobs import Job, Wait

T = TypeVar("T")

QUICK_SECONDS = 0.5  # of work
_POLL_SECONDS = 0.1
_quick_lane = Semaphore(2)
SLOW_LANE = Semaphore(2)
LANE_FOR_PLACES = Semaphore(2)


def in_a_lane(start: Callable[[], Job[T]], slow_lane: Semaphore = SLOW_LANE) -> Job[T]:
    """Run a job when there is room. If it lasts and the slow lane is full, start it over later."""
    lane: Semaphore | None = None
    try:
        lane = yield from _enter(_quick_lane)
        worked = 0.0
        with closing(start()) as job:
            while worked < QUICK_SECONDS:
                began = work_time()
                try:
                    progress = next(job)
                except StopIteration as end:
                    result: T = end.value
                    return result
                worked += work_time() - began
                yield progress
            _quick_lane.release()
            lane = slow_lane if slow_lane.acquire(blocking=False) else None
            if lane:
                return (yield from job)
        lane = yield from _enter(slow_lane)
        return (yield from start())
    finally:
        if lane:
            lane.release()


def _enter(lane: Semaphore) -> Job[Semaphore]:
    while not lane.acquire(blocking=False):
        yield Wait(_POLL_SECONDS)
    return lane
