"""A board and the pages that view it: commands in, the play clock, frames out.

A room is one job on the scheduler. It runs the board's jobs one at a time, and between their
slices it goes on listening and drawing. So nothing here needs a lock.
"""

# Inner functions are made for every frame, and evaluating their annotations is slow.
from __future__ import annotations

import math
from collections import deque
from contextlib import closing
from threading import Event
from typing import NamedTuple, TypeVar

from engine.clock import monotonic
from engine.errors import PetriError
from engine.jobs import Job, Progress, Wait, interleaved
from engine.sentences import tr
from webapp.board.board import Board
from webapp.board.play_clock import FRAMES_A_SECOND
from webapp.capacity import scheduler
from webapp.capacity.quotas import BoardQuota
from webapp.capacity.rate_limiter import throttled
from webapp.live.channel import Channel
from webapp.live.inbox import Inbox
from webapp.live.reports import busy_event, message_for
from webapp.live.viewer import Viewer
from webapp.protocol import commands, events, rooms
from webapp.sharing.link_store import LinkStore

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_BETWEEN_COMPILER_CHECKS = 0.02
_MOST_WAITING_COMMANDS = 1000


class _Request(NamedTuple):
    viewer: Viewer
    command: commands.BoardCommand
    nbytes: int


class Room:
    """A private board is a room with one viewer."""

    def __init__(self, quota: BoardQuota, store: LinkStore) -> None:
        self._quota = quota
        self._board = Board(quota, store)
        self._viewers: list[Viewer] = []
        self._requests: deque[_Request] = deque()
        self._request_bytes = 0
        self._next_report = 0.0
        self._is_reported_busy = False
        quota.budget.held = self._nbytes

    def serve(self, channel: Channel, compiled: Event) -> None:
        """Serve a page until it goes away, beginning once the engine is compiled."""
        inbox = Inbox(channel, self._quota.limits, self._board.shrink)
        viewer = Viewer(channel, inbox, self._board, self._quota)
        self._viewers.append(viewer)
        channel.measure_distance()
        task = scheduler.submit(self._run(compiled), self._quota.budget)
        channel.on_change = task.wake
        channel.on_message = lambda: None if viewer.has_spare_credit else task.wake()
        task.wake()
        try:
            task.result()
        finally:
            viewer.analysis.close()

    def _nbytes(self) -> int:
        viewers = sum(viewer.nbytes() for viewer in self._viewers)
        return self._board.nbytes() + viewers + self._request_bytes

    def _run(self, compiled: Event) -> Job[None]:
        """Do the room's work while any page is there."""
        with closing(self._work(compiled)) as work:
            for progress in work:
                yield progress
                if not any(viewer.channel.is_open for viewer in self._viewers):
                    return

    def _work(self, compiled: Event) -> Job[None]:
        """Do the most urgent thing, again and again."""
        if not compiled.is_set():
            self._report(events.Busy(tr("Compiling the engine"), None, None, None))
            while not compiled.is_set():
                yield Wait(_SECONDS_BETWEEN_COMPILER_CHECKS)
            self._end_report()
        while True:
            self._listen()
            until_step = self._board.clock.seconds_to_wait
            ready = [viewer for viewer in self._viewers if viewer.is_ready]
            # A new view can wait for a frame that is about to be sent anyway.
            is_step_near = until_step <= 1 / FRAMES_A_SECOND
            stale = [v for v in ready if v.board_changed or (v.view_changed and not is_step_near)]
            if self._requests and not self._requests[0].viewer.channel.is_backed_up:
                yield from self._answer(self._requests.popleft())
                yield None
            elif stale:
                yield from self._update_all(stale)
            elif ready and until_step == 0:
                yield from self._guarded(self._play_on())
                yield from self._update_all(ready)
            else:
                yield Wait(min(until_step if ready else math.inf, self._seconds_to_next_message()))

    @property
    def _has_room_for_requests(self) -> bool:
        most_bytes = self._viewers[0].channel.message_bytes
        return len(self._requests) < _MOST_WAITING_COMMANDS and self._request_bytes < most_bytes

    def _seconds_to_next_message(self) -> float:
        if not self._has_room_for_requests:
            return math.inf
        return min(viewer.inbox.seconds_to_wait for viewer in self._viewers)

    def _listen(self) -> None:
        """Take in the messages that have come."""
        for viewer in self._viewers:
            while viewer.inbox.seconds_to_wait == 0 and self._has_room_for_requests:
                command = None
                try:
                    if command := viewer.inbox.take():
                        self._take(viewer, command)
                except PetriError as error:
                    seq = getattr(error, "seq", command.seq if command else 0)
                    viewer.send(events.Error(seq, str(error)))

    def _take(self, viewer: Viewer, command: rooms.AnyCommand) -> None:
        match command:
            case commands.Credit() | commands.SetView() | commands.Watch():
                viewer.adjust(command)
            case _:
                assert isinstance(command, commands.BoardCommand)
                self._requests.append(_Request(viewer, command, command.nbytes))
                self._request_bytes += self._requests[-1].nbytes

    def _answer(self, request: _Request) -> Job[None]:
        viewer, command, nbytes = request
        self._request_bytes -= nbytes
        try:
            answer: events.Event = yield from self._board.attempt(
                lambda: self._supervised(self._board.run(command), command)
            )
        except Exception as error:  # noqa: BLE001 - a fault in one command must not end the board
            answer = events.Error(command.seq, message_for(error))
        viewer.answered = command.seq
        viewer.send(answer)
        self._note_change()

    def _play_on(self) -> Job[None]:
        try:
            yield from self._board.attempt(lambda: self._supervised(self._board.play_on(), None))
        finally:
            self._note_change()

    def _update_all(self, viewers: list[Viewer]) -> Job[None]:
        for viewer in viewers:
            if viewer.is_ready:
                yield from self._guarded(self._update(viewer), viewer)

    def _update(self, viewer: Viewer) -> Job[None]:
        if not (yield from throttled(viewer.prepare(), self._quota.book_compiling)):
            return
        viewer.analysis.update(viewer.watch, viewer.view)
        yield from self._board.attempt(viewer.show)
        if self._board.needs_base:
            yield None  # the frame goes first
            if base := self._board.make_base():
                viewer.send(events.NewBase(base))

    def _note_change(self) -> None:
        self._end_report()
        self._quota.budget.settle()
        for viewer in self._viewers:
            viewer.board_changed = True

    def _guarded(self, job: Job[None], viewer: Viewer | None = None) -> Job[None]:
        """Run work that no command asked for. If it fails, stop playing and say why."""
        try:
            yield from job
        except Exception as error:  # noqa: BLE001 - the board can go on
            if viewer:
                # One more try tells the page of the pause. After that it would fail for ever.
                viewer.board_changed, viewer.view_changed = self._board.clock.playing, False
            self._board.clock.pause()
            for told in [viewer] if viewer else self._viewers:
                told.send(events.Error(0, message_for(error)))

    def _supervised(self, job: Job[T], command: commands.BoardCommand | None) -> Job[T]:
        """Run one of the board's jobs, keeping pages alive and cutting it short if one asks."""
        self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
        share_done: float | None = None

        def between_slices(progress: Progress) -> Job[None]:
            nonlocal share_done
            share_done = progress if isinstance(progress, float) else share_done
            yield progress
            self._listen()
            if self._should_cut_short(command):
                self._board.is_cut_short = True
            elif self._board.timeline.world.generation != self._board.target:
                yield from self._show_progress(command, share_done)

        return interleaved(throttled(job, self._quota.book_compiling), between_slices)

    def _should_cut_short(self, command: commands.BoardCommand | None) -> bool:
        waiting = [request.command for request in self._requests]
        if not self._has_room_for_requests:
            # A pause could not be heard now, and a jump may never end without one.
            waiting.append(commands.Pause())
        return commands.cuts_short(waiting, command)

    def _show_progress(
        self, command: commands.BoardCommand | None, share_done: float | None
    ) -> Job[None]:
        timeline, target = self._board.timeline, self._board.target
        is_due = monotonic() > self._next_report
        if is_due:
            self._report(busy_event(command, timeline.world.generation, target, share_done))
            self._quota.budget.settle()
        has_moved = is_due and timeline.has_pattern and not isinstance(command, commands.Query)
        if has_moved:
            timeline.plot_present()
        for viewer in self._viewers:
            if viewer.is_ready and (has_moved or (command and viewer.view_changed)):
                yield from self._guarded(viewer.show(), viewer)
        if is_due:
            # Counted from after the frames, which may have been slow to draw.
            self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS

    def _report(self, busy: events.Busy) -> None:
        self._is_reported_busy = True
        for viewer in self._viewers:
            viewer.send(busy)

    def _end_report(self) -> None:
        if self._is_reported_busy:
            self._is_reported_busy = False
            for viewer in self._viewers:
                viewer.send(events.Idle())
