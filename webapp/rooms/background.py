"""Doing one member's slow work in a task of its own, so that the room does not wait for it."""

from typing import TypeVar

from engine.jobs import Job, Wait
from webapp.capacity import scheduler
from webapp.capacity.quotas import BoardQuota
from webapp.capacity.rate_limiter import throttled

T = TypeVar("T")

_SECONDS_BETWEEN_CHECKS = 0.2


def in_background(job: Job[T], quota: BoardQuota) -> Job[T]:
    """Run a job with memory of its own, and wait for it. It must not change the room."""
    waiter, budget = scheduler.CURRENT_TASK.get(), quota.new_budget()
    job = throttled(job, quota.book_compiling)
    task = scheduler.submit(job, budget, scheduler.Priority.BACKGROUND)
    if waiter:
        task.add_done_callback(lambda _: waiter.wake())
    try:
        while not task.done():
            yield Wait(_SECONDS_BETWEEN_CHECKS)
    finally:
        task.cancel()
        budget.close()
    return task.result()
