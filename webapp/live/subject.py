"""Background work for a page, which ends as soon as its answer would be stale."""

import logging
from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock, Semaphore
from typing import Protocol

from engine.errors import LimitError
from engine.jobs import Job, sleep
from webapp.capacity import scheduler
from webapp.capacity.quotas import BoardQuota
from webapp.live.lanes import SLOW_LANE, in_a_lane
from webapp.protocol import events

_log = logging.getLogger(__name__)

Send = Callable[[events.Event], None]


class Listener(Protocol):
    """A page's channel, or something that passes messages on to many."""

    def send_event(self, event: events.Event) -> None: ...


class Subject:
    """One thing that a page is told about, worked out again whenever its key changes."""

    def __init__(
        self, channel: Listener, quota: BoardQuota, slow_lane: Semaphore = SLOW_LANE
    ) -> None:
        self._channel = channel
        self._quota = quota
        self._slow_lane = slow_lane
        self._key: Hashable = None  # all that the answer depends on
        self._task: scheduler.Task[None] | None = None
        self._lock = Lock()

    def renew(self, key: Hashable) -> bool:
        """Say whether a key is new. If so the old work ends, and sends nothing more."""
        if key == self._key:
            return False
        with self._lock:
            self._key = key
            if self._task:
                self._task.cancel()
            self._task = None
        return True

    @property
    def is_working(self) -> bool:
        """Whether work has begun and not ended."""
        return bool(self._task and not self._task.done())

    def wake(self) -> None:
        """End the work's wait, if it is waiting."""
        if task := self._task:
            task.wake()

    def start(
        self,
        work: Callable[[Send], Job[None]],
        delay: float,
        failed: events.Event,
        *,
        ends: bool = True,
    ) -> None:
        """Begin some work in the background, unless the key changes within a delay.

        Work that never ends takes no lane, as it would keep the searches out.
        """
        budget = self._quota.new_budget()

        def send(event: events.Event) -> None:
            with self._lock:
                if self._task is task:
                    self._channel.send_event(event)

        def job() -> Job[None]:
            yield from sleep(delay)
            try:
                yield from in_a_lane(partial(work, send), self._slow_lane) if ends else work(send)
            except LimitError:
                send(failed)
            except Exception:  # noqa: BLE001 - the page must not be left waiting
                _log.exception("An analysis failed")
                send(failed)
            finally:
                budget.close()

        with self._lock:
            self._task = task = scheduler.submit(job(), budget, scheduler.Priority.BACKGROUND)
