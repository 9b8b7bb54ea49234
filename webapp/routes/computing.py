"""Running a request's work on the scheduler, for as long as its client waits for it."""

import selectors
import socket
from collections.abc import Callable
from functools import lru_cache
from threading import Semaphore
from typing import TypeVar

from flask import request
from werkzeug.exceptions import ClientDisconnected

from engine.clock import monotonic
from engine.errors import LimitError
from engine.jobs import Job
from engine.rules import Rule
from engine.sentences import tr
from webapp.capacity import scheduler
from webapp.capacity.memory_pool import MemoryBudget
from webapp.capacity.rate_limiter import RateLimiter, throttled
from webapp.routes.services import services
from webapp.settings import MAX_COMPUTING_REQUESTS

T = TypeVar("T")

DEADLINE_SECONDS = 50.0  # proxies commonly give up at 60
_SECONDS_BETWEEN_CHECKS = 0.1

# Each waiting request holds one of the server's threads, and pages need the others.
_places = Semaphore(MAX_COMPUTING_REQUESTS)


class BusyError(LimitError):
    """Too many requests are being computed to take another."""


def compute(job: Job[T], seconds: float | None = None, *, limit_compiling: bool = True) -> T:
    """Return a job's result. Cancel it and raise if it passes a deadline or the client leaves.

    The job runs on another thread, so it cannot use `request` or `services()`.
    """
    seconds = seconds or DEADLINE_SECONDS
    deadline = monotonic() + seconds
    if limit_compiling:
        per_minute = services().settings.limits.rules_a_minute
        limiter = _compile_limiter(request.remote_addr, per_minute)
        job = throttled(job, lambda rule: _may_compile_at(rule, limiter) - monotonic())
    budget = services().quotas.new_budget()
    task = scheduler.submit(_admitted(job, budget), budget)
    try:
        while monotonic() < deadline:
            try:
                return task.result(_SECONDS_BETWEEN_CHECKS)
            except TimeoutError:
                if _client_has_left():
                    raise ClientDisconnected from None
    finally:
        task.cancel()
    raise LimitError(
        tr("That was stopped, because it took more than {seconds:g} seconds.", seconds=seconds)
    )


def in_one_slice(work: Callable[[], T]) -> Job[T]:
    """Return a job for work that cannot stop midway."""
    yield None
    return work()


def _admitted(job: Job[T], budget: MemoryBudget) -> Job[T]:
    """Hold a place and memory until a job has ended, which may be a slice after it is cancelled."""
    if not _places.acquire(blocking=False):
        raise BusyError(tr("This Petri is very busy just now. Try again in a moment."))
    try:
        return (yield from job)
    finally:
        budget.close()
        _places.release()


@lru_cache(maxsize=10_000)
def _compile_limiter(address: str | None, per_minute: int) -> RateLimiter:
    return RateLimiter(per_minute, 60)


@lru_cache(maxsize=64)
def _may_compile_at(rule: Rule, limiter: RateLimiter) -> float:
    """Book a rule's compiling. The cache makes a rule count once, however often it is used."""
    allowed_at = monotonic() + limiter.seconds_to_wait()
    limiter.use()
    return allowed_at


def _client_has_left() -> bool:
    connection = request.environ.get("werkzeug.socket") or request.environ.get("gunicorn.socket")
    if connection is None:
        return False
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        try:
            # A closed connection is readable and has no bytes.
            return bool(selector.select(0)) and not connection.recv(1, socket.MSG_PEEK)
        except OSError:
            return True
