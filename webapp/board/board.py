"""A timeline with its play clock, and what each command does to them. It knows no socket."""

import base64
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, assert_never

from engine import formats
from engine.clock import work_time
from engine.construction import run_alone
from engine.errors import LimitError, PetriError
from engine.jobs import Job, timeout, until, within
from engine.kinds import kind_of
from engine.sentences import tr
from engine.timeline import Timeline
from engine.view import Box
from webapp.board import exporting, spacetime
from webapp.board.comparison_run import Twin
from webapp.board.play_clock import FRAMES_A_SECOND, PlayClock
from webapp.capacity.memory_pool import NoRoomError
from webapp.capacity.quotas import BoardQuota
from webapp.protocol import commands
from webapp.protocol.events import Done
from webapp.protocol.fields import edges
from webapp.sharing.link_store import LinkStore

T = TypeVar("T")

_SLOW_REPLAY_SECONDS = 0.5
_WORK_PER_BASE = 20  # work at least so many times as long as writing a base takes
_LONGEST_DOUBLED_STRIDE = 2**32
_SECONDS_A_PLAYED_STEP = 2 / FRAMES_A_SECOND
# The board stands still while it works out layers for the space-time view.
_SECONDS_FOR_LAYERS_WHILE_PAUSED = 2.0
_SECONDS_FOR_LAYERS_WHILE_PLAYING = 0.2


class Board:
    """Its methods return jobs, of which one runs at a time."""

    def __init__(self, quota: BoardQuota, store: LinkStore) -> None:
        self.timeline = Timeline(quota.resources)
        self.clock = PlayClock()
        self.twin: Twin | None = None
        self.target: int | None = None  # the generation that the job in hand is heading for
        self.is_cut_short = False  # set this to have that job end as soon as it can
        self._quota = quota
        self._links = store
        self._store = store.guarded(quota.check_link, quota.address)
        self._replaced: Timeline | None = None  # kept until a restore has succeeded
        self._next_base = _SLOW_REPLAY_SECONDS
        self._played_from = 0
        self._play = commands.Play()  # the last such command

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return sum(part.nbytes() for part in (self.timeline, self.twin, self._replaced) if part)

    def shrink(self) -> None:
        """Free all that replay can bring back."""
        self.timeline.shrink()
        if self.twin:
            self.twin.shrink()

    def attempt(self, start: Callable[[], Job[T]]) -> Job[T]:
        """Run a job, and if memory is short, free what can be freed and run it once more."""
        try:
            return (yield from start())
        except NoRoomError:
            pass  # leaving the handler frees what the failed job held
        self.shrink()
        return (yield from start())

    def fork(self, quota: BoardQuota) -> "Board":
        """Return a board that is as this one is now, and can be worked on apart from it."""
        fork = Board(quota, self._links)
        fork.timeline = self.timeline.fork()
        fork.twin = Twin(self.twin.comparison, quota.resources) if self.twin else None
        fork.clock.mirror(self.clock.playing, self.clock.step)
        return fork

    def run(self, command: commands.BoardCommand) -> Job[Done]:
        """Carry a command out whole, or raise and leave the edits as they were."""
        needs_pattern = not isinstance(command, commands.Restore | commands.SetSpeed)
        if needs_pattern and not self.timeline.has_pattern:
            raise PetriError(tr("The board has no pattern yet."))
        self.target, self.is_cut_short = None, False
        done = Done(command.seq, str(self.timeline.world.generation), None)
        if isinstance(command, commands.Edit):
            self._quota.check_edits(self.timeline.edit_bytes + command.edit.nbytes)
            yield from self.timeline.edit(command.edit)
            if command.edit.starts_afresh:
                self.clock.pause()
        elif isinstance(command, commands.Setting):
            self._set(command)
        elif isinstance(command, commands.Query):
            yield from self._answer(command, done)
        else:
            job = self._travel(command)
            self.clock.pause()
            yield from self._stoppable(job)
            done.generation = str(self.timeline.world.generation)
        done.bounds = edges(self.timeline.world.bounds)
        return done

    def play_on(self) -> Job[None]:
        """Advance by one frame's generations, or by as many as a frame's time allows."""
        world = self.timeline.world
        first = world.generation
        self.target, self.is_cut_short = self._next_target(first), False
        is_late = timeout(_SECONDS_A_PLAYED_STEP)

        def should_stop() -> bool:
            return self.is_cut_short or (world.generation > first and is_late())

        may_end = "ending" in kind_of(world.rule).capabilities
        job = self.step_until_end(self.target) if may_end else self.seek(self.target)
        yield from until(should_stop, job)
        self.clock.stepped(world.generation, completed=world.generation == self.target)
        if self._play.stop and first < world.generation == int(self._play.stop):
            self.clock.pause()

    def _next_target(self, now: int) -> int:
        """A step on, but not past a stop; or the start of a loop, in place of its end."""
        target, stop, loop = now + self.clock.step, self._play.stop, self._play.loop
        if stop and now < int(stop):
            target = min(target, int(stop))
        if loop and now < int(loop[0]) <= target and str(target) != stop:
            self.clock.forget_rate()
            self._played_from = max(int(loop[1]), self.timeline.span[0])
            return self._played_from
        return target

    @property
    def needs_base(self) -> bool:
        """Whether replaying it has grown slow since the last base."""
        return self.timeline.seconds_worked >= self._next_base

    def make_base(self) -> commands.Base | None:
        """Return a shortcut for restoring the board, if there is memory to write one."""
        began, base = work_time(), None
        with suppress(LimitError):
            entry, patterns = self.timeline.shortcut()
            base = commands.Base(entry, list(map(formats.compact, patterns)))
        wait = max(_SLOW_REPLAY_SECONDS, _WORK_PER_BASE * (work_time() - began))
        self._next_base = self.timeline.seconds_worked + wait
        return base

    def _stoppable(self, job: Job[T]) -> Job[T | None]:
        return until(lambda: self.is_cut_short, job)

    def _set(self, command: commands.Setting) -> None:
        match command:
            case commands.Play():
                self._play = command
                if not self.clock.playing:
                    self._played_from = self.timeline.world.generation
                self.clock.play()
            case commands.SetSpeed(speed=speed):
                self.clock.set_speed(speed)
            case commands.Compare(comparison=comparison):
                self.twin = Twin(comparison, self._quota.resources) if comparison else None
            case commands.Cancel():
                pass  # its arrival has cut the work short already
            case _:
                assert_never(command)

    def _travel(self, command: commands.Travel) -> Job[None]:
        timeline = self.timeline
        match command:
            case commands.Restore():
                return self._restore(command)
            case commands.Undo():
                return timeline.undo()
            case commands.Redo():
                return timeline.redo()
            case commands.Pause():
                self.target = timeline.world.generation
                if self.clock.playing and command.generation is not None:
                    earliest = max(self._played_from, timeline.running.begins)
                    self.target = min(self.target, max(earliest, int(command.generation)))
            case commands.Step():
                self.target = timeline.world.generation + 1
            case commands.StepBack():
                self.target = timeline.world.generation - 1
            case commands.Seek():
                self.target = int(command.generation)
            case commands.Reset():
                self.target = timeline.running.begins
            case _:
                assert_never(command)
        return self.seek(self.target)

    def _answer(self, command: commands.Query, done: Done) -> Job[None]:
        timeline = self.timeline
        match command:
            case commands.Share():
                job = exporting.link(timeline, command, self.twin, self._store)
                done.path = (yield from self._required(job)) or None
            case commands.Write():
                done.text = yield from self._required(exporting.pattern_file(timeline, command))
                self._quota.check_export(len(done.text))
            case commands.Assess():
                done.text = yield from self._required(exporting.assessment(timeline, command))
            case commands.Export():
                data = yield from self._stoppable(exporting.picture(timeline, command))
                self._quota.check_export(len(data or b""))
                done.data = None if data is None else base64.b64encode(data).decode()
            case commands.Measure():
                done.found = edges((yield from self._measure(command)))
            case commands.Past():
                done.layers = yield from self._layers(command)
            case _:
                assert_never(command)

    def _measure(self, command: commands.Measure) -> Job[Box | None]:
        world = self.timeline.world
        if not command.area:
            return world.bounds
        if command.advanced:
            return (yield from run_alone(world.snapshot(), command.area.box)).bounds
        return world.snapshot().cells.cropped(command.area.box).bounds

    def _required(self, job: Job[str]) -> Job[str]:
        text = yield from self._stoppable(job)
        if text is None:
            raise PetriError(tr("That was cancelled."))
        return text

    def _layers(self, command: commands.Past) -> Job[list[str]]:
        view = spacetime.view_of(command.area.box)
        playing = self.clock.playing
        seconds = _SECONDS_FOR_LAYERS_WHILE_PLAYING if playing else _SECONDS_FOR_LAYERS_WHILE_PAUSED
        job = within(seconds, spacetime.earlier_layers(self.timeline, view, command.count - 1))
        earlier = (yield from self._stoppable(job)) or []
        return spacetime.encoded([*earlier, spacetime.layer_of(self.timeline.world, view)])

    def _restore(self, command: commands.Restore) -> Job[None]:
        self._replaced, self.timeline = self.timeline, Timeline(self._quota.resources)
        self.target = int(command.generation)
        try:
            entries = ((int(entry.generation), entry.edit) for entry in command.entries)
            yield from self.timeline.recall(entries, command.undone)
            if base := command.base:
                for text in base.patterns:
                    self.timeline.remember(base.entry, formats.read_stored(text))
            self._next_base = _SLOW_REPLAY_SECONDS
            yield from self.timeline.seek(self.target)
        except Exception:
            self.timeline = self._replaced
            raise
        finally:
            self._replaced = None

    def seek(self, target: int) -> Job[None]:
        """Go to a generation, with the second board if that is level."""
        if self.twin and self.twin.is_level_with(self.timeline):
            return self._seek_in_lockstep(self.twin, target)
        return self.timeline.seek(target)

    def _seek_in_lockstep(self, twin: Twin, target: int) -> Job[None]:
        """Take both boards on in growing strides, so that neither is far ahead when they stop."""
        stride, stop = 1, None
        while stop != target:
            stop = min(target, self.timeline.world.generation + stride)
            yield from twin.follow(self.timeline, max(stop, self.timeline.span[0]))
            yield from self.timeline.seek(stop)
            yield None
            stride *= 2 if stride < _LONGEST_DOUBLED_STRIDE else stride

    def step_until_end(self, target: int) -> Job[None]:
        """Go a generation at a time, so as to pause at the very one at which a model ends."""
        world = self.timeline.world
        while not kind_of(world.rule).ending(world):
            if world.generation == target:
                return
            yield from self.timeline.seek(world.generation + 1)
            yield None
        self.clock.pause()
