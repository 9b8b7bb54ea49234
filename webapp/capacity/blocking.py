"""Letting a job make a call that blocks, such as one to the database, while other jobs go on."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from engine.jobs import Job, Wait
from webapp.capacity.scheduler import CURRENT_TASK

P = ParamSpec("P")
T = TypeVar("T")

_THREADS = 16
_SECONDS_BETWEEN_CHECKS = 1.0  # the task is woken as soon as the call ends

# Its threads start on first use, so each forked worker has its own.
_pool = ThreadPoolExecutor(_THREADS, "blocking")


def off_thread(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Job[T]:
    """Make a call on another thread, and wait. Once begun, it ends even if the job is cancelled."""
    task = CURRENT_TASK.get()
    if task is None:  # the job is not on the scheduler, so nothing else is held up
        return call(*args, **kwargs)
    future = _pool.submit(call, *args, **kwargs)
    future.add_done_callback(lambda _: task.wake())
    try:
        while not future.done():
            yield Wait(_SECONDS_BETWEEN_CHECKS)
    finally:
        future.cancel()
    return future.result()
