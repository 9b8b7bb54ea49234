"""Trying an edit before it is logged, as every process will have to make it."""

from engine.clock import work_time
from engine.errors import LimitError
from engine.jobs import Job
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.sentences import tr
from engine.timeline import Timeline
from webapp.capacity.quotas import BoardQuota
from webapp.protocol.edits import AnyEdit
from webapp.rooms.background import in_background
from webapp.rooms.records import encode
from webapp.settings import MEGABYTE

_QUICK_STROKE_BYTES = 100_000
_LONGEST_GUEST_EDIT = 0.1  # seconds of work


def validate_edit(
    edit: AnyEdit, timeline: Timeline, quota: BoardQuota, *, is_trusted: bool
) -> Job[int]:
    """Raise a PetriError if an edit fails or asks too much. Return the generation after it."""
    check_size(len(encode(edit)), quota, is_trusted=is_trusted)
    quota.check_edits(timeline.edit_bytes + edit.nbytes)
    blank = timeline.running.blank
    is_plain = edit.is_drawing and "cells" in kind_of(blank.rule).capabilities
    if is_plain and edit.nbytes <= _QUICK_STROKE_BYTES:
        edit.apply(blank)
        return timeline.world.generation
    before = blank if edit.starts_afresh else timeline.world.snapshot()
    return (yield from in_background(_try(edit, before, is_trusted), quota))


def check_size(size: int, quota: BoardQuota, *, is_trusted: bool) -> None:
    """Refuse an edit of too many bytes. Those who run the clock may bring whole files."""
    limits = quota.limits
    if is_trusted and size > limits.room_mb * MEGABYTE // 8:
        raise LimitError(
            tr(
                "A room here takes patterns of up to {megabytes:g} MB, and this is larger.",
                megabytes=limits.room_mb / 8,
            )
        )
    if not is_trusted and size > limits.room_edit_kb * 1024:
        raise LimitError(
            tr(
                "A guest's edit may take up to {kilobytes} KB, and this one is larger.",
                kilobytes=limits.room_edit_kb,
            )
        )


def _try(edit: AnyEdit, before: Pattern, is_trusted: bool) -> Job[int]:
    for _ in range(2):  # the first try may have had to compile
        yield None
        began = work_time()
        after = edit.apply(before)
        kind_of(after.rule).check(after)
        if is_trusted or work_time() - began <= _LONGEST_GUEST_EDIT:
            return after.generation
    raise LimitError(tr("That edit would hold up everyone in the room. Try it on a smaller area."))
