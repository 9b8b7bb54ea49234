"""This process's board for a room: it follows the log's edits, and goes where the clock is."""

import math
from collections.abc import Callable

from engine.clock import monotonic
from engine.jobs import Job, timeout, until
from engine.kinds import kind_of
from webapp.board.board import Board
from webapp.board.comparison_run import Twin
from webapp.board.play_clock import FRAMES_A_SECOND
from webapp.capacity.quotas import BoardQuota
from webapp.live.reports import message_for
from webapp.rooms.clock_control import ClockController
from webapp.rooms.log import RoomLog
from webapp.rooms.replay import Replayer

_SECONDS_A_PLAYED_STEP = 2 / FRAMES_A_SECOND
_SECONDS_BEFORE_STARTING_OVER = 0.1  # so that a stream of edits cannot keep it from arriving
_SECONDS_BETWEEN_RETRIES = 1.0


class Replica:
    """`run` is the only job that changes the board."""

    def __init__(
        self, board: Board, log: RoomLog, quota: BoardQuota, now: Callable[[], float]
    ) -> None:
        self.board = board
        self.replayer = Replayer(board, quota.resources)
        self.applied_seq = 0  # the board has the edits of the log up to here
        self.reached_seq = 0  # and up to here, it has also been where the clock said
        self.error: str | None = None  # why the last run failed
        self._log = log
        self._resources = quota.resources
        self._now = now
        self._clock_controller = ClockController(log)
        self._replayed: tuple[object, int] | None = None  # a history and its revision
        self._run_seq = 0  # the place in the log that the run in hand is about
        self._is_replaying = False
        self._moves = -1
        self._furthest = 0  # the furthest generation shown since the clock was last moved
        self._target: int | None = None  # of the last run that ended
        self._retry_at = 0.0

    @property
    def is_consistent(self) -> bool:
        """Whether the world is whole, with the edits that it last took on."""
        timeline = self.board.timeline
        if self._is_replaying or not timeline.has_pattern:
            return False
        return timeline.running is timeline.latest.at(timeline.world.generation)

    @property
    def is_jumping(self) -> bool:
        """Whether a paused board is on its way to another generation."""
        clock = self._log.state.clock
        return not clock.playing and self.board.timeline.world.generation != clock.generation

    def seconds_to_wait(self) -> float:
        """Return the time until `run` has something to do."""
        state, now = self._log.state, self._now()
        if self.error and state.seq == self._run_seq:
            return max(0, self._retry_at - monotonic())
        if state.seq != self.reached_seq:
            return 0
        if not state.clock.playing:
            return math.inf
        if max(state.clock.at(now), self._furthest) != self._target:
            return 0
        return min(state.clock.seconds_to_next(now), _SECONDS_BETWEEN_RETRIES)

    def run(self) -> Job[None]:
        """Catch up with the log and the clock, or get as near as a frame's time allows."""
        self._run_seq, self._target = self._log.state.seq, None
        try:
            yield from until(self._stop_condition(), self.board.attempt(self._catch_up))
            self.error = None
        except Exception as error:  # noqa: BLE001 - the room goes on, and may undo the cause
            self.error = message_for(error)
            self._retry_at = monotonic() + _SECONDS_BETWEEN_RETRIES
            if self.is_consistent:
                self._clock_controller.halt(self.board.timeline.world.generation, self._now())
        if self.is_consistent and self.board.clock.playing:
            generation = self.board.timeline.world.generation
            self._furthest = max(self._furthest, generation)
            self.board.clock.stepped(generation, completed=False)
        self.note_progress()

    def note_progress(self) -> None:
        """Note how far a run has come, between its slices or after it."""
        if self.error or self.is_consistent:
            self.applied_seq = self._run_seq

    def keep_time(self, *, is_running: bool) -> None:
        """Renew or correct the room's clock, if that is due."""
        is_current = self.applied_seq == self._log.state.seq and not is_running
        world = self.board.timeline.world
        self._clock_controller.review(
            world, self._now(), is_consistent=is_current and self.is_consistent
        )

    def _stop_condition(self) -> Callable[[], bool]:
        state = self._log.state
        revisions = state.history.revision, state.clock.revision
        is_late, is_slow = timeout(_SECONDS_A_PLAYED_STEP), timeout(_SECONDS_BEFORE_STARTING_OVER)

        def should_stop() -> bool:
            latest = self._log.state
            if is_slow() and (latest.history.revision, latest.clock.revision) != revisions:
                return True
            has_moved_on = self.board.timeline.world.generation > self._furthest
            return self.board.clock.playing and is_late() and has_moved_on and self.is_consistent

        return should_stop

    def _catch_up(self) -> Job[None]:
        state = self._log.state
        history, clock = state.history, state.clock
        self._run_seq = state.seq
        if clock.moves != self._moves:
            self._moves, self._furthest = clock.moves, 0
            self.board.clock.forget_rate()
        # A board that is ahead of a clock that has been slowed waits for it.
        target = max(clock.at(self._now()), self._furthest if clock.playing else 0)
        self.board.target = target
        self.board.clock.mirror(clock.playing, clock.step)
        comparison = history.start.comparison
        if (
            not self._replayed
            or self._replayed[0] is not history
            or self._replayed[1] != history.revision
        ):
            replayed, self._replayed, self._is_replaying = (history, history.revision), None, True
            entries = history.in_force()
            self.replayer.shortcut = self._log.take_shortcut() or self.replayer.shortcut
            yield from self.replayer.replay(entries)
            self._replayed, self._is_replaying = replayed, False
        if comparison != (self.board.twin and self.board.twin.comparison):
            self.board.twin = Twin(comparison, self._resources) if comparison else None
        yield from self._go_to(target)
        self._target, self.reached_seq = target, self._run_seq

    def _go_to(self, target: int) -> Job[None]:
        board = self.board
        may_end = "ending" in kind_of(board.timeline.latest.blank.rule).capabilities
        if not (may_end and board.clock.playing):
            yield from board.seek(target)
            return
        yield from board.seek(min(target, board.timeline.world.generation))
        yield from board.step_until_end(max(target, board.timeline.world.generation))
