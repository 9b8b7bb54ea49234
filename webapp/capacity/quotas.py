"""What one process's boards and requests share, and each one's fair part of it."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock

from engine.clock import monotonic
from engine.errors import LimitError
from engine.rules import Rule
from engine.sentences import tr
from engine.steppers import Resources
from engine.view import View
from webapp.capacity.memory_pool import MemoryBudget, MemoryPool
from webapp.capacity.rate_limiter import RateLimiter
from webapp.settings import MEGABYTE, Limits

_log = logging.getLogger("petri")

_RULES_REMEMBERED = 16


class FullError(LimitError):
    """There is no room for another board."""


class Quotas:
    """Admits boards, and keeps count of their memory."""

    def __init__(self, limits: Limits, threads: int) -> None:
        self.limits = limits
        self.threads = threads
        self.boards = 0
        self._lock = Lock()
        # Half of the memory is split evenly, so that greedy boards cannot shut out modest ones.
        half = limits.total_mb * MEGABYTE // 2
        self._pool = MemoryPool(shared=half, assured=half // limits.boards)

    @contextmanager
    def for_board(self, address: str) -> Iterator["BoardQuota"]:
        """Make room for a board, or raise a FullError."""
        with self._lock:
            if self.boards >= self.limits.boards:
                _log.warning("board refused: all %d are in use", self.boards)
                raise FullError(
                    tr(
                        "This Petri is full just now. Your drawing is safe in this page, which "
                        "will go on as soon as there is room."
                    )
                )
            self.boards += 1
        _log.info("board opened: %d in use", self.boards)
        began = monotonic()
        try:
            with closing(self.new_budget()) as budget:
                yield BoardQuota(self, budget, address)
        finally:
            with self._lock:
                self.boards -= 1
            _log.info("board closed after %.0f s: %d in use", monotonic() - began, self.boards)

    def new_budget(self) -> MemoryBudget:
        """Return as much memory as a board may have. The caller must close it."""
        return MemoryBudget(self._pool, self.limits.board_mb * MEGABYTE)


class BoardQuota:
    """What one board may use."""

    def __init__(self, quotas: Quotas, budget: MemoryBudget, address: str) -> None:
        self.limits = limits = quotas.limits
        self.budget = budget
        self.new_budget = quotas.new_budget  # for work in the background
        self.address = address
        self.resources = Resources(limits.board_mb * MEGABYTE, quotas.threads)
        self._compiles = RateLimiter(limits.rules_a_minute, 60)
        self._rules: deque[Rule] = deque(maxlen=_RULES_REMEMBERED)

    def book_compiling(self, rule: Rule) -> float:
        """Count a rule if it is new here, and return the seconds to wait before compiling it."""
        if rule in self._rules:
            return 0
        self._rules.append(rule)
        wait = self._compiles.seconds_to_wait()
        self._compiles.use()
        return wait

    def check_view(self, view: View) -> None:
        """Refuse a frame that is too large."""
        if view.width * view.height > self.limits.view_megapixels * 1_000_000:
            raise LimitError(
                tr(
                    "This Petri draws at most {millions} million cells at a time. Zoom in, or "
                    "make the window smaller.",
                    millions=self.limits.view_megapixels,
                )
            )

    def check_edits(self, size: int) -> None:
        """Refuse edits of so many bytes that the board would have no room to undo or reopen."""
        if size > self.limits.board_mb * MEGABYTE // 3:
            raise LimitError(
                tr(
                    "This board's edits would take over a third of its {megabytes:,} MB of "
                    "memory. To go on, export it and open the file in a new page.",
                    megabytes=self.limits.board_mb,
                )
            )

    def check_link(self, size: int) -> None:
        """Refuse a stored link of too many bytes."""
        if size > self.limits.link_mb * MEGABYTE:
            raise LimitError(
                tr(
                    "This Petri stores links of up to {megabytes} MB, and the board is larger. "
                    "Export it as a file instead.",
                    megabytes=self.limits.link_mb,
                )
            )

    def check_export(self, size: int) -> None:
        """Refuse a file of too many bytes."""
        if size > self.limits.export_mb * MEGABYTE:
            raise LimitError(
                tr(
                    "This Petri exports files of up to {megabytes} MB, and this one is larger. "
                    "Choose a smaller area, fewer generations or the macrocell format.",
                    megabytes=self.limits.export_mb,
                )
            )
