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
_NOWHERE = -1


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
        self._furthest = _NOWHERE  # the furthest generation shown since the clock was last moved
        self._target: int | None = None  # of the last run that ended
        self._ran_at = self._retry_at = 0.0

    @property
    def is_consistent(self) -> bool:
        """Whether the world is whole, with the edits that it last took on."""
        timeline = self.board.timeline
        if self._is_replaying or not timeline.has_pattern:
            return False
        return timeline.running is timeline.latest.at(timeline.world.generation)

    @property
    def generation(self) -> int:
        """The generation that pages are shown. During a replay the world is behind it."""
        return max(self.board.timeline.world.generation, self._furthest)

    @property
    def has_arrived(self) -> bool:
        """Whether the board has been shown since the clock was last moved."""
        return self._furthest != _NOWHERE

    @property
    def is_jumping(self) -> bool:
        """Whether a paused board is on its way to a generation that it has not shown yet."""
        clock = self._log.state.clock
        return not clock.playing and self.generation != clock.generation

    def seconds_to_wait(self, batch_seconds: float) -> float:
        """Return the time until `run` has something to do.

        New records wait until `batch_seconds` after the last run, or for the clock's next step.
        """
        seq = self._log.state.seq
        if self.error and seq == self._run_seq:
            return max(0, self._retry_at - monotonic())
        if seq == self.reached_seq:
            return self._seconds_to_step()
        if self._target is None:  # the last run was cut short
            return 0
        return min(max(0, self._ran_at + batch_seconds - monotonic()), self._seconds_to_step())

    def _seconds_to_step(self) -> float:
        clock, now = self._log.state.clock, self._now()
        if not clock.playing:
            return math.inf
        if max(clock.at(now), self._furthest) != self._target:
            return 0
        return min(clock.seconds_to_next(now), _SECONDS_BETWEEN_RETRIES)

    def run(self) -> Job[None]:
        """Catch up with the log and the clock, or get as near as a frame's time allows."""
        self._run_seq, self._target = self._log.state.seq, None
        self._ran_at = monotonic()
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
            self._moves, self._furthest = clock.moves, _NOWHERE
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
        self._furthest = max(self._furthest, self.board.timeline.world.generation)

    def _go_to(self, target: int) -> Job[None]:
        board = self.board
        may_end = "ending" in kind_of(board.timeline.latest.blank.rule).capabilities
        if not (may_end and board.clock.playing):
            yield from board.seek(target)
            return
        yield from board.seek(min(target, board.timeline.world.generation))
        yield from board.step_until_end(max(target, board.timeline.world.generation))
