"""A process's memory, and the budgets that boards and requests draw from it."""

import logging
from collections.abc import Callable
from threading import Lock

from engine.errors import LimitError
from engine.sentences import tr
from webapp.settings import MEGABYTE

_log = logging.getLogger("petri")

_UNCHECKED_BYTES = 1 << 17  # a small frame costs less to draw than to ask for


class NoRoomError(LimitError):
    """Some work would fit its budget if its owner held less."""


class MemoryPool:
    """Each budget is assured of some bytes. What it uses beyond them comes from a shared part."""

    def __init__(self, shared: int, assured: int) -> None:
        self.unclaimed = shared
        self.assured = assured
        self.lock = Lock()


class MemoryBudget:
    """One owner's memory, as `engine.memory.Budget` describes it."""

    def __init__(self, pool: MemoryPool, limit: int) -> None:
        self.held: Callable[[], int] = lambda: 0  # the owner sets this
        self._pool = pool
        self._limit = limit
        self._borrowed = 0
        self._claimed = 0  # of the pool's shared part
        self._is_closed = False

    def available(self) -> int:
        """Return how many more bytes may be taken."""
        return max(0, min(self._limit, self._on_offer) - self.held() - self._borrowed)

    def borrow(self, nbytes: int) -> None:
        """Set some bytes aside, or raise a LimitError."""
        if self._borrowed + nbytes <= _UNCHECKED_BYTES:
            self._borrowed += nbytes
            return
        wanted = self.held() + self._borrowed + nbytes
        if wanted > self._limit:
            error = LimitError if self._borrowed + nbytes > self._limit else NoRoomError
            raise error(
                tr(
                    "That needs more than the {megabytes:,} MB of memory that this Petri gives a "
                    "board.",
                    megabytes=self._limit // MEGABYTE,
                )
            )
        with self._pool.lock:
            if wanted > self._on_offer:
                _log.warning("work stopped: memory is short")
                raise NoRoomError(
                    tr("This Petri is short of memory just now. Try again in a while.")
                )
            self._borrowed += nbytes
            self._claim(wanted)

    def repay(self, nbytes: int) -> None:
        """Give borrowed bytes back. The pool has them again at the next `settle` or `borrow`."""
        self._borrowed -= nbytes

    def settle(self) -> None:
        """Tell the pool what the owner holds now."""
        used = self.held() + self._borrowed
        with self._pool.lock:
            self._claim(used)

    def close(self) -> None:
        """Give the pool everything back."""
        self._is_closed = True
        self.held = lambda: 0
        self.settle()

    @property
    def _on_offer(self) -> int:
        return self._pool.assured + self._claimed + self._pool.unclaimed

    def _claim(self, used: int) -> None:
        claimed = 0 if self._is_closed else max(0, used - self._pool.assured)
        self._pool.unclaimed -= claimed - self._claimed
        self._claimed = claimed
