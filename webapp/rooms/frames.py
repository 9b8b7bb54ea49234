"""Sending a room's board to the pages that look at it."""

import math
from collections.abc import Collection
from contextlib import closing

from msgspec.structs import replace

from engine.clock import monotonic, work_time
from engine.jobs import Job
from webapp.board.board import Board
from webapp.capacity.quotas import BoardQuota
from webapp.capacity.rate_limiter import throttled
from webapp.live.reports import busy_event, message_for
from webapp.live.viewer import Moment
from webapp.protocol import events
from webapp.rooms.client import Client
from webapp.rooms.fates import SharedFates

_SECONDS_BETWEEN_REPORTS = 0.2


class FrameSender:
    """Nothing waits for a page: one that is slow, or costly to draw for, skips frames."""

    def __init__(self, board: Board, clients: Collection[Client], quota: BoardQuota) -> None:
        self._board = board
        self._clients = clients
        self._quota = quota
        self._fates = SharedFates(board, quota)
        self._shown: tuple[object, ...] = ()
        self._next_report = 0.0
        self._is_reported_busy = False

    def begin_work(self) -> None:
        """Note that the board is about to be worked on."""
        self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS

    def report(self, *, is_consistent: bool) -> Job[None]:
        """Between the slices of that work, say how it stands if it is slow."""
        if monotonic() < self._next_report:
            return
        board, timeline = self._board, self._board.timeline
        target = board.target if is_consistent and not board.clock.playing else None
        self._is_reported_busy = True
        self.send_all(busy_event(None, timeline.world.generation, target, None))
        if target is not None:
            timeline.plot_present()
            yield from self.show()
        self.begin_work()

    def end_work(self) -> None:
        """Note that the work is over."""
        if self._is_reported_busy:
            self._is_reported_busy = False
            self.send_all(events.Idle())

    def send_all(self, event: events.Event) -> None:
        """Send an event about the board."""
        for client in self._clients:
            if client.is_looking and not client.channel.is_backed_up:
                client.send(event)

    def show(self) -> Job[float]:
        """Send the frames that are due. Return the seconds until one that was put off is."""
        board, wait = self._board, math.inf
        timeline, playing = board.timeline, board.clock.playing
        shown = timeline.running, timeline.latest, timeline.world.generation, playing, board.twin
        has_changed, self._shown = shown != self._shown, shown
        moment = Moment()
        self._fates.update()
        for client in list(self._clients):
            viewer = client.viewer
            viewer.board_changed |= has_changed
            is_held = playing and client.held_at is not None
            if not (viewer.view_changed or (viewer.board_changed and not is_held)):
                continue
            if not (client.is_looking and viewer.is_ready):
                continue
            if not (rest := client.frame_time.seconds_to_wait()):
                yield from self._update(client, moment)
                yield None
                is_owed = viewer.view_changed or (viewer.board_changed and not is_held)
                rest = 0 if is_owed and viewer.is_ready else math.inf
            wait = min(wait, rest)
        return wait

    def forget(self, client: Client) -> None:
        """Note that a page no longer looks at the board."""
        self._fates.watch(client, None)

    def _update(self, client: Client, moment: Moment) -> Job[None]:
        """Send a frame, at the cost of the page's time."""
        pages, began = len(self._clients), work_time()
        try:
            with closing(self._show(client, moment)) as job:
                for progress in job:
                    client.frame_time.use(work_time() - began, pages)
                    yield progress
                    began = work_time()
        except Exception as error:  # noqa: BLE001 - the other pages go on
            client.viewer.board_changed = client.viewer.view_changed = False
            client.tell(events.Error(0, message_for(error)))
        client.frame_time.use(work_time() - began, pages)

    def _show(self, client: Client, moment: Moment) -> Job[None]:
        viewer = client.viewer
        if (yield from throttled(viewer.prepare(), self._quota.book_compiling)):
            self._fates.watch(client, viewer.watch.fate)
            viewer.analysis.update(replace(viewer.watch, fate=None), viewer.view)
            yield from viewer.show(moment)
