"""Keeping a room quick to join, however long it has run: snapshots, and folding old edits."""

import math
from contextlib import suppress

from engine import formats
from engine.clock import monotonic, work_time
from engine.errors import LimitError, PetriError
from engine.jobs import Job, sleep
from webapp.capacity.quotas import BoardQuota
from webapp.rooms.background import in_background
from webapp.rooms.history import Entry
from webapp.rooms.log import RoomLog, UnknownOutcomeError
from webapp.rooms.records import Fold
from webapp.rooms.replica import Replica
from webapp.settings import MEGABYTE

_SLOW_REPLAY_SECONDS = 1.0
_WORK_PER_SNAPSHOT = 20  # work at least so many times as long as writing one takes
_SECONDS_AFTER_A_FAILED_FOLD = 2.0


class Compactor:
    """Every process has one. If two compact the same part of the log, no harm is done."""

    def __init__(self, log: RoomLog, replica: Replica, quota: BoardQuota) -> None:
        limits = quota.limits
        self._log = log
        self._replica = replica
        self._quota = quota
        self._kept_edits = limits.room_undo
        self._kept_bytes = min(limits.board_mb // 4, limits.room_mb) * MEGABYTE // 8
        self._timeline = replica.board.timeline
        self._next_by_work = _SLOW_REPLAY_SECONDS
        self._not_before = 0.0
        self._folding: Job[None] | None = None
        self._checked_revision = -1  # the history's revision when it was last found short enough

    def work(self) -> float:
        """Do what is due, and return the seconds until it wants to be called again."""
        if self._replica.is_consistent:
            timeline = self._replica.board.timeline
            is_folded = timeline is not self._timeline and self._timeline.has_pattern
            if timeline is not self._timeline:
                self._timeline, self._next_by_work = timeline, _SLOW_REPLAY_SECONDS
            is_slow = timeline.seconds_worked >= self._next_by_work
            is_due = is_slow or self._log.needs_snapshot
            if is_folded or (is_due and monotonic() >= self._not_before):
                self._save()
            if not self._folding and (entries := self._to_fold()):
                self._folding = self._fold(entries)
        if self._folding and next(self._folding, self) is self:
            self._folding = None
        return _SECONDS_AFTER_A_FAILED_FOLD if self._folding else math.inf

    def close(self) -> None:
        """Leave the room as the next process will want to find it."""
        if self._folding:
            self._folding.close()
        if self._replica.is_consistent and self._log.has_grown:
            self._save()

    def _save(self) -> None:
        began = work_time()
        try:
            self._log.save_snapshot(self._replica.replayer.make_shortcut())
        except LimitError:
            self._log.save_snapshot(None)
        rest = _WORK_PER_SNAPSHOT * (work_time() - began)
        self._not_before = monotonic() + min(rest, _SLOW_REPLAY_SECONDS)
        self._next_by_work = self._timeline.seconds_worked + max(_SLOW_REPLAY_SECONDS, rest)

    def _to_fold(self) -> list[Entry]:
        """Once there is twice as much as is kept for undo, return the entries before that part."""
        history = self._log.state.history
        if history.revision == self._checked_revision:
            return []
        entries = history.in_force()
        sizes = [entry.edit.nbytes for entry in entries[1:]]
        if len(sizes) < 2 * self._kept_edits and sum(sizes) < 2 * self._kept_bytes:
            self._checked_revision = history.revision
            return []
        kept = kept_bytes = 0
        while kept < min(self._kept_edits, len(sizes)):
            kept_bytes += sizes[-1 - kept]
            if kept_bytes > self._kept_bytes:
                break
            kept += 1
        folded = history.fold_point(len(entries) - kept)
        return folded if self._replica.replayer.begins_with(folded) else []

    def _fold(self, entries: list[Entry]) -> Job[None]:
        version = self._replica.replayer.version_after(len(entries))
        aside = self._replica.board.timeline.aside()

        def write() -> Job[str]:
            generation = max(entries[-1].generation, version.story_begins)
            return formats.compact((yield from aside.pattern_at(version, generation)))

        with suppress(PetriError, UnknownOutcomeError):
            text = yield from in_background(write(), self._quota)
            yield from self._log.commit(Fold(tuple(entry.id for entry in entries), text))
            return
        yield from sleep(_SECONDS_AFTER_A_FAILED_FOLD)
