"""The process that searches for all of a server process's pages, one request at a time.

A thread would hold the interpreter's lock while it compiled, which takes seconds, and so stall
every board. The process has a low priority, and is there only while it is wanted.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from threading import Lock, Timer

from engine.clock import monotonic
from engine.errors import LimitError
from engine.farm.worker import Worker
from engine.sentences import tr, tr_plural
from webapp.capacity.rate_limiter import RateLimiter
from webapp.discovery.finding import discover
from webapp.protocol.api import Discoveries, DiscoverRequest
from webapp.settings import MEGABYTE, Limits

_MOST_WAITING = 48
_ROUND_SECONDS = 0.5  # shared among those who are waiting
_SHORTEST_SECONDS = 0.05
_STUCK_SECONDS = 300
_IDLE_SECONDS = 120
_ADDRESSES_REMEMBERED = 10_000


class SearchService:
    """Queues requests, and holds each address to some minutes of searching an hour."""

    def __init__(self, limits: Limits) -> None:
        self._nbytes = limits.board_mb * MEGABYTE
        minutes_an_hour = limits.discover_minutes
        # The one process has no more than an hour in an hour to give.
        self.minutes_an_hour = minutes_an_hour if minutes_an_hour < 60 else None
        self._limiter = lru_cache(_ADDRESSES_REMEMBERED)(
            lambda address: RateLimiter(60 * minutes_an_hour, 3600)
        )
        self._worker = Worker(gives_way=True)
        self._thread = ThreadPoolExecutor(1, "discover")
        self._lock = Lock()
        self._waiting = 0
        self._timer: Timer | None = None

    def submit(self, request: DiscoverRequest, address: str) -> Future[Discoveries]:
        """Queue a request, or raise a LimitError."""
        with self._lock:
            if self._waiting >= _MOST_WAITING:
                raise LimitError(tr("Many people are searching just now. Try again in a moment."))
            if self.minutes_an_hour and self._limiter(address).seconds_to_wait():
                raise LimitError(
                    tr_plural(
                        "This address has had its {n} minute of searching for the hour. "
                        "Go on later, or run “petri census” on your own computer.",
                        "This address has had its {n} minutes of searching for the hour. "
                        "Go on later, or run “petri census” on your own computer.",
                        self.minutes_an_hour,
                    )
                )
            self._waiting += 1
        future = self._thread.submit(self._answer, request, address)
        future.add_done_callback(self._leave)
        return future

    def _leave(self, _: Future[Discoveries]) -> None:
        with self._lock:
            self._waiting -= 1

    def _answer(self, request: DiscoverRequest, address: str) -> Discoveries:
        self._end_process_in(_STUCK_SECONDS)
        began = monotonic()
        try:
            seconds = max(_SHORTEST_SECONDS, _ROUND_SECONDS / self._waiting)
            return self._worker.call(discover, request, seconds, self._nbytes)
        finally:
            with self._lock:
                self._limiter(address).use(monotonic() - began)
            self._end_process_in(_IDLE_SECONDS)

    def _end_process_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = Timer(seconds, self._end_process)
        self._timer.daemon = True
        self._timer.start()

    def _end_process(self) -> None:
        self._worker.kill()
        self._thread.submit(self._worker.close)
