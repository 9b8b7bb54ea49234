"""Sharing a search's soups among a pool's workers.

Batches are added to the tally in order, however they finish. So the tally is always that of the
first so many soups, and one number says where to go on from. Only a few batches a worker are
out at a time, which bounds the memory.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from time import sleep
from typing import Any

from engine.farm.batches import Counted, Search, count_batch, prepare
from engine.farm.pools import Pool
from engine.farm.worker import WorkerLostError
from engine.soups import Tally

_POLL_SECONDS = 0.1
_BATCH_SECONDS = 0.5
_SHORTEST_BATCH_SECONDS = 0.05
_MOST_BATCHES_A_SECOND = 50  # from a large cluster, as this process has to add them all up
_UNFINISHED_A_WORKER = 2  # one to work on, and the next
_OUT_A_WORKER = 20  # with those that wait for a slow one before them
_ATTEMPTS = 3


@dataclass
class _Batch:
    numbers: range
    future: Future[Counted]
    attempts: int = 1


class _Sizer:
    """Chooses how many soups make a batch, since rules differ a thousandfold in speed."""

    def __init__(self) -> None:
        self._soups, self._seconds = 0, 0.0

    def note(self, counted: Counted) -> None:
        self._soups += counted.tally.soups
        self._seconds += counted.seconds

    def size(self, left: int, workers: int) -> int:
        if not self._seconds:
            return 1
        rate = self._soups / self._seconds
        usual = rate * max(_BATCH_SECONDS, workers / _MOST_BATCHES_A_SECOND)
        # Towards the end batches shrink, so that the workers finish together.
        share = max(left / (2 * _UNFINISHED_A_WORKER * workers), rate * _SHORTEST_BATCH_SECONDS)
        # A rate is not trusted for more soups than it was measured on.
        return max(1, int(min(usual, share, self._soups, left)))


def get_ready(pool: Pool, search: Search) -> Iterator[None]:
    """Wait until there are workers, and they have compiled. It yields several times a second."""
    while not pool.size():
        yield from _wait_for_one([])
    futures = [pool.submit(prepare, search) for _ in range(pool.size())]
    for future in futures:
        while not future.done() and pool.size():
            yield from _wait_for_one([future])
        if future.done():
            with suppress(WorkerLostError):  # its successor compiles for its first batch
                pool.result_of(future)


def share_out(pool: Pool, search: Search, tally: Tally, soups: int) -> Iterator[None]:
    """Add to a tally until it has so many soups. It yields several times a second."""
    out: deque[_Batch] = deque()
    sizer, given = _Sizer(), tally.soups
    while tally.soups < soups:
        workers = pool.size()
        unfinished = [batch.future for batch in out if not batch.future.done()]
        while (
            given < soups
            and len(unfinished) < _UNFINISHED_A_WORKER * workers
            and len(out) < _OUT_A_WORKER * workers
        ):
            numbers = range(given, given + sizer.size(soups - given, workers))
            out.append(_Batch(numbers, pool.submit(count_batch, search, numbers)))
            unfinished.append(out[-1].future)
            given = numbers.stop
        if not (out and out[0].future.done()):
            yield from _wait_for_one(unfinished)
        while out and out[0].future.done() and (counted := _take(pool, search, out[0])):
            out.popleft()
            tally.merge(counted.tally)
            sizer.note(counted)
            yield


def _take(pool: Pool, search: Search, batch: _Batch) -> Counted | None:
    """Return a finished batch's result, or send it out again if its worker was lost."""
    try:
        return pool.result_of(batch.future)
    except WorkerLostError:
        if batch.attempts == _ATTEMPTS:
            raise
    batch.attempts += 1
    batch.future = pool.submit(count_batch, search, batch.numbers)
    return None


def _wait_for_one(futures: list[Future[Any]]) -> Iterator[None]:
    if futures:
        wait(futures, _POLL_SECONDS, FIRST_COMPLETED)
    else:
        sleep(_POLL_SECONDS)
    yield
