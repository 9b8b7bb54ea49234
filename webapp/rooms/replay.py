"""Keeping this process's board in step with a room's edits."""

from contextlib import suppress
from typing import NamedTuple

from engine.errors import LimitError, PetriError
from engine.jobs import Job, Midway
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.rules import Rule
from engine.steppers import Resources
from engine.timeline import Timeline
from engine.versions import Version
from webapp.board.board import Board
from webapp.live.plot_updates import common_length
from webapp.rooms.history import Entry


class Shortcut(NamedTuple):
    """What spares a new timeline the replay of a list of entries."""

    entries: list[int]  # their ids, but for the first the id of the last that it stands for
    skipped: set[int]  # those of them that were refused
    entry: int  # the one that the patterns follow from
    patterns: list[Pattern]


class _AppliedEntry(NamedTuple):
    entry: Entry
    # None if it was refused, as a stroke is in a state that a new rule lacks.
    version: Version | None


class Replayer:
    """Makes a board's timeline that of some entries, redoing as little as it can."""

    def __init__(self, board: Board, resources: Resources) -> None:
        self.shortcut: Shortcut | None = None  # for when the timeline must be built anew
        self._board = board
        self._resources = resources
        self._applied: list[_AppliedEntry] = []
        self._drawn_under: dict[int, Rule] = {}  # the rules under which strokes were accepted

    def replay(self, entries: list[Entry]) -> Job[None]:
        """Take on entries. It may be cancelled, and leaves the world at any generation."""
        if not self._applied or self._applied[0].entry is not entries[0]:
            yield from self._rebuild(entries)
        pairs = enumerate(zip(self._applied, entries, strict=False))
        differing = (index for index, (applied, entry) in pairs if applied.entry is not entry)
        alike = next(differing, min(len(self._applied), len(entries)))
        self._board.timeline.retract(sum(1 for applied in self._applied[alike:] if applied.version))
        del self._applied[alike:]
        for entry in entries[alike:]:
            self._applied.append(_AppliedEntry(entry, (yield from self._apply(entry))))
            yield None

    def begins_with(self, entries: list[Entry]) -> bool:
        """Say whether some entries are the first that it has taken."""
        return [applied.entry for applied in self._applied[: len(entries)]] == entries

    def version_after(self, count: int) -> Version:
        """Return the version that the first few entries have led to."""
        return next(
            applied.version for applied in reversed(self._applied[:count]) if applied.version
        )

    def make_shortcut(self) -> Shortcut:
        """Return a shortcut to the board as it is."""
        index, patterns = self._board.timeline.shortcut()
        ids = [_id_of(applied.entry) for applied in self._applied]
        skipped = {applied.entry.id for applied in self._applied if not applied.version}
        return Shortcut(ids, skipped, [i for i in ids if i not in skipped][index], patterns)

    def _apply(self, entry: Entry) -> Job[Version | None]:
        timeline, edit = self._board.timeline, entry.edit
        made_at = _made_at(entry, timeline)
        before = timeline.latest.at(made_at).blank
        if edit.is_drawing and self._drawn_under.get(entry.id) == before.rule:
            # It has only moved up the list, and such strokes replay in bulk.
            yield from timeline.recall([(made_at, edit)])
            return timeline.latest
        if not entry.is_start:
            yield from timeline.seek(made_at)
        try:
            if entry.is_start:
                after = edit.apply(before)
                after = kind_of(after.rule).check(after).confined()
                yield from timeline.recall([(made_at, edit)])
                timeline.remember(sum(1 for applied in self._applied if applied.version), after)
            else:
                yield from timeline.edit(edit)
        except LimitError:
            raise  # another process may have the memory, so this says nothing about the edit
        except PetriError:
            return None
        self._note_drawn(entry, timeline.latest)
        return timeline.latest

    def _note_drawn(self, entry: Entry, version: Version) -> None:
        rule = version.blank.rule
        if entry.edit.is_drawing and "cells" in kind_of(rule).capabilities:
            self._drawn_under[entry.id] = rule

    def _rebuild(self, entries: list[Entry]) -> Job[None]:
        """Start a new timeline, after a snapshot was read or the oldest edits were folded."""
        shortcut = self.shortcut or self._present_shortcut() or Shortcut([], set(), 0, [])
        # The shortcut may be from before a fold, and from before any of the last changes.
        is_folded_since = (
            tuple(shortcut.entries[1 : len(entries[0].folded)]) == entries[0].folded[1:]
        )
        skipped_ids = len(entries[0].folded) - 1 if entries[0].folded and is_folded_since else 0
        known = common_length(shortcut.entries[skipped_ids:], list(map(_id_of, entries)))
        timeline = Timeline(self._resources)
        applied: list[_AppliedEntry] = []
        self._drawn_under.clear()
        for entry in entries[: max(known, 1)]:
            if applied and entry.id in shortcut.skipped:
                applied.append(_AppliedEntry(entry, None))
                continue
            made_at = _made_at(entry, timeline) if applied else 0
            yield from timeline.recall([(made_at, entry.edit)])
            applied.append(_AppliedEntry(entry, timeline.latest))
            self._note_drawn(entry, timeline.latest)
        accepted = [_id_of(each.entry) for each in applied[:known] if each.version]
        if shortcut.entry in accepted:
            for pattern in shortcut.patterns:
                timeline.remember(accepted.index(shortcut.entry), pattern)
        # Enter it where that takes no replay, so that the board is never without a pattern.
        if shortcut.entry in accepted and shortcut.patterns:
            first = shortcut.patterns[-1].generation
        else:
            first = timeline.latest.story_begins
        for progress in timeline.seek(first):
            yield progress or Midway()
        if self._applied and entries[0].folded:
            timeline.plot.adopt(self._board.timeline.plot, timeline.latest.story_begins)
        self._board.timeline, self._applied, self.shortcut = timeline, applied, None

    def _present_shortcut(self) -> Shortcut | None:
        if not self._applied:
            return None
        # The world may still be in a version that has been retracted.
        with suppress(LimitError, ValueError):
            return self.make_shortcut()
        return None


def _id_of(entry: Entry) -> int:
    return entry.folded[-1] if entry.folded else entry.id


def _made_at(entry: Entry, timeline: Timeline) -> int:
    """A start is made on the board before it. Any entry may find that its start was refused."""
    return max(entry.left_at if entry.is_start else entry.generation, timeline.latest.story_begins)
