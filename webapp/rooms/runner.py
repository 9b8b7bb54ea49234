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
from webapp.rooms.follower import Follower
from webapp.rooms.ledger import Ledger
from webapp.rooms.pacer import Pacer

_SECONDS_A_PLAYED_STEP = 2 / FRAMES_A_SECOND
_SECONDS_BEFORE_STARTING_OVER = 0.1  # so that a stream of edits cannot keep it from arriving
_SECONDS_BETWEEN_RETRIES = 1.0


class Runner:
    """`run` is the only job that changes the board."""

    def __init__(
        self, board: Board, ledger: Ledger, quota: BoardQuota, now: Callable[[], float]
    ) -> None:
        self.board = board
        self.follower = Follower(board, quota.resources)
        self.applied = 0  # the board has the edits of the log up to here
        self.arrived = 0  # and up to here, it has also been where the clock said
        self.trouble: str | None = None  # why the last run failed
        self._ledger = ledger
        self._resources = quota.resources
        self._now = now
        self._pacer = Pacer(ledger)
        self._followed: tuple[object, int] | None = None  # a story and its revision
        self._following = 0  # the place in the log that the run in hand is about
        self._is_following = False
        self._moves = -1
        self._reached = 0  # the furthest generation shown since the clock was last moved
        self._target: int | None = None  # of the last run that ended
        self._retry_at = 0.0

    @property
    def is_level(self) -> bool:
        """Whether the world is whole, with the edits that it last took on."""
        timeline = self.board.timeline
        if self._is_following or not timeline.has_pattern:
            return False
        return timeline.running is timeline.latest.at(timeline.world.generation)

    @property
    def is_jumping(self) -> bool:
        """Whether a paused board is on its way to another generation."""
        clock = self._ledger.state.clock
        return not clock.playing and self.board.timeline.world.generation != clock.generation

    def seconds_to_wait(self) -> float:
        """Return the time until `run` has something to do."""
        state, now = self._ledger.state, self._now()
        if self.trouble and state.seq == self._following:
            return max(0, self._retry_at - monotonic())
        if state.seq != self.arrived:
            return 0
        if not state.clock.playing:
            return math.inf
        if max(state.clock.at(now), self._reached) != self._target:
            return 0
        return min(state.clock.seconds_to_next(now), _SECONDS_BETWEEN_RETRIES)

    def run(self) -> Job[None]:
        """Catch up with the log and the clock, or get as near as a frame's time allows."""
        self._following, self._target = self._ledger.state.seq, None
        try:
            yield from until(self._stopper(), self.board.attempt(self._catch_up))
            self.trouble = None
        except Exception as error:  # noqa: BLE001 - the room goes on, and may undo the cause
            self.trouble = message_for(error)
            self._retry_at = monotonic() + _SECONDS_BETWEEN_RETRIES
            if self.is_level:
                self._pacer.halt(self.board.timeline.world.generation, self._now())
        if self.is_level and self.board.clock.playing:
            generation = self.board.timeline.world.generation
            self._reached = max(self._reached, generation)
            self.board.clock.stepped(generation, completed=False)
        self.note_progress()

    def note_progress(self) -> None:
        """Note how far a run has come, between its slices or after it."""
        if self.trouble or self.is_level:
            self.applied = self._following

    def keep_time(self, *, is_running: bool) -> None:
        """Renew or correct the room's clock, if that is due."""
        is_current = self.applied == self._ledger.state.seq and not is_running
        world = self.board.timeline.world
        self._pacer.review(world, self._now(), is_level=is_current and self.is_level)

    def _stopper(self) -> Callable[[], bool]:
        state = self._ledger.state
        revisions = state.story.revision, state.clock.revision
        is_late, is_slow = timeout(_SECONDS_A_PLAYED_STEP), timeout(_SECONDS_BEFORE_STARTING_OVER)

        def should_stop() -> bool:
            latest = self._ledger.state
            if is_slow() and (latest.story.revision, latest.clock.revision) != revisions:
                return True
            has_moved_on = self.board.timeline.world.generation > self._reached
            return self.board.clock.playing and is_late() and has_moved_on and self.is_level

        return should_stop

    def _catch_up(self) -> Job[None]:
        state = self._ledger.state
        story, clock = state.story, state.clock
        self._following = state.seq
        if clock.moves != self._moves:
            self._moves, self._reached = clock.moves, 0
            self.board.clock.forget_rate()
        # A board that is ahead of a clock that has been slowed waits for it.
        target = max(clock.at(self._now()), self._reached if clock.playing else 0)
        self.board.target = target
        self.board.clock.mirror(clock.playing, clock.step)
        comparison = story.start.comparison
        if (
            not self._followed
            or self._followed[0] is not story
            or self._followed[1] != story.revision
        ):
            followed, self._followed, self._is_following = (story, story.revision), None, True
            entries = story.in_force()
            self.follower.shortcut = self._ledger.take_shortcut() or self.follower.shortcut
            yield from self.follower.follow(entries)
            self._followed, self._is_following = followed, False
        if comparison != (self.board.twin and self.board.twin.comparison):
            self.board.twin = Twin(comparison, self._resources) if comparison else None
        yield from self._go_to(target)
        self._target, self.arrived = target, self._following

    def _go_to(self, target: int) -> Job[None]:
        board = self.board
        may_end = "ending" in kind_of(board.timeline.latest.blank.rule).capabilities
        if not (may_end and board.clock.playing):
            yield from board.seek(target)
            return
        yield from board.seek(min(target, board.timeline.world.generation))
        yield from board.step_until_end(max(target, board.timeline.world.generation))
