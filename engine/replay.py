"""Taking a world to any generation of a story, from the nearest checkpoint."""

from collections import deque
from contextlib import suppress
from itertools import islice, takewhile
from typing import cast

from engine.checkpoints import Checkpoints
from engine.clock import monotonic, work_time
from engine.errors import LimitError
from engine.jobs import Compiling, Job, Midway
from engine.pattern import Pattern
from engine.plot import Plot
from engine.rules.designs.rules import design_of
from engine.state_counts import state_populations
from engine.steppers import Resources
from engine.versions import Drawing, Version
from engine.world import World

_LARGEST_BATCH = 2000
_LAST_EDITS_WITH_CHECKPOINTS = 32
_SECONDS_BETWEEN_CHECKPOINTS = 0.03
_WORK_PER_SNAPSHOT = 10  # step at least so many times as long as a snapshot takes
_SAMPLES_A_JUMP = 256
_SECONDS_FOR_SAMPLES = 0.3
_SECONDS_FOR_A_QUICK_COUNT = 0.003


class Replay:
    """A world that moves through stories. It uses checkpoints, and leaves none."""

    def __init__(self, resources: Resources, checkpoints: Checkpoints) -> None:
        self.world = World(Pattern(), resources)
        self.running: Version | None = None  # the version that the world's cells belong to
        self._checkpoints = checkpoints

    def seek(self, latest: Version, generation: int) -> Job[None]:
        """Go to a generation of a version's story.

        Where it may be cancelled, the world has all the edits of the generation that it is at.
        """
        route = self._rewind(latest.at(generation), generation)
        while route:
            if route[0].parent:
                begins = route[0].begins
                for progress in self._run_to(begins):
                    yield Midway() if self.world.generation == begins else progress
            if route[0].edit.runs_rule:
                yield Compiling(self.world.rule)
            self._replay_edits(route)
            is_midway = route and route[0].begins == self.world.generation
            yield Midway() if is_midway else None
        yield from self._run_to(generation)

    def pattern_at(self, latest: Version, generation: int) -> Job[Pattern]:
        """Go to a generation of a version's story, and return what is there."""
        yield from self.seek(latest, generation)
        return self.world.snapshot()

    def enter(self, version: Version, pattern: Pattern) -> None:
        """Go to a pattern that a version is known to reach."""
        self.world.restore(pattern.credited_as(version.blank))
        self.running = version

    def begin(self, version: Version, start: Pattern, seconds: float) -> None:
        """Go to a version's start, which its edit took some time to make."""
        self.enter(version, start)

    def _run_to(self, target: int) -> Job[None]:
        return self.world.advance(target - self.world.generation)

    def _rewind(self, last: Version, end: int) -> deque[Version]:
        """Go to the last known point before a generation; return the versions after that point."""
        route: deque[Version] = deque()
        version: Version | None = last
        while version:
            pattern = self._checkpoints.latest(version, end)
            known = pattern.generation if pattern else version.begins
            if version is self.running and known <= self.world.generation <= end:
                break
            if pattern:
                self.enter(version, pattern)
                break
            route.appendleft(version)
            end = version.begins
            version = version.parent
        return route

    def _replay_edits(self, route: deque[Version]) -> None:
        """Take the first version off a route and begin it, with any that join it in a batch."""
        began = work_time()
        # Batches shrink towards the end, and so leave the checkpoints that undo needs first.
        most = min(len(route) // 2, _LARGEST_BATCH)
        joining = sum(1 for _ in takewhile(lambda v: v.joins_parent, islice(route, 1, most)))
        batch = [route.popleft() for _ in range(1 + joining)]
        first, last = batch[0], batch[-1]
        if not first.edit.is_drawing:
            after = first.edit.apply(self.world.snapshot() if first.parent else first.blank)
            self.begin(last, after, work_time() - began)
            return
        self.running = None  # in case drawing fails halfway
        drawing = cast(Drawing, first.edit)
        for each in drawing.combined(version.edit for version in batch) if joining else [drawing]:
            each.draw_on(self.world)
        self.running = last
        if joining or len(route) < _LAST_EDITS_WITH_CHECKPOINTS:
            self.begin(last, self.world.snapshot(), work_time() - began)


class RecordingReplay(Replay):
    """A replay that leaves checkpoints, and plots the populations that it sees."""

    def __init__(self, resources: Resources, checkpoints: Checkpoints) -> None:
        super().__init__(resources, checkpoints)
        self.plot = Plot()
        self.seconds_worked = 0.0  # on what a later replay would have to do again
        self._unsaved_seconds = 0.0
        self._snapshot_seconds = 0.0
        self._next_state_count = 0.0

    def enter(self, version: Version, pattern: Pattern) -> None:
        super().enter(version, pattern)
        self._unsaved_seconds = 0.0
        self._next_state_count = 0.0
        self.plot_present()

    def begin(self, version: Version, start: Pattern, seconds: float) -> None:
        start = start.confined()
        # Undo comes back to starts, so they count for more than the replay that they save.
        self._checkpoints.add(version, start, self._unsaved_seconds + seconds + 1.0)
        self.enter(version, start)
        if version.parent and not version.joins_parent:
            version.seconds += seconds
            self.seconds_worked += seconds

    def plot_present(self) -> None:
        """Add the present population to the plot."""
        self.plot.populations.add(self.world.generation, self.world.population)
        if design_of(self.world.rule) and monotonic() >= self._next_state_count:
            self._plot_states()

    def _plot_states(self) -> None:
        """Add each state's population. In a large world that is slow, and so done less often."""
        began = work_time()
        with suppress(LimitError):
            self.plot.states.add(self.world.generation, state_populations(self.world))
        if (seconds := work_time() - began) > _SECONDS_FOR_A_QUICK_COUNT:
            self._next_state_count = monotonic() + _WORK_PER_SNAPSHOT * seconds

    def _run_to(self, target: int) -> Job[None]:
        """Step to a generation, stopping for the plot on new ground."""
        assert self.running
        world, version = self.world, self.running
        gap = 1 << ((target - version.begins) // _SAMPLES_A_JUMP).bit_length()
        sampled_until = self.seconds_worked + _SECONDS_FOR_SAMPLES
        while world.generation < target:
            stop = min(target, max(world.generation + gap, self.plot.furthest))
            resumed = work_time()
            for progress in world.advance(stop - world.generation):
                self._account(version, work_time() - resumed)
                if world.generation == stop:
                    break
                yield progress
                resumed = work_time()
            self.plot_present()
            if world.generation < target:
                yield None
            if self.seconds_worked > sampled_until:
                # Many short steps can cost far more than one long one.
                gap = min(2 * gap, target)

    def _account(self, version: Version, seconds: float) -> None:
        """Note some stepping, and leave a checkpoint if enough has piled up."""
        version.seconds += seconds
        self.seconds_worked += seconds
        self._unsaved_seconds += seconds
        due = max(_SECONDS_BETWEEN_CHECKPOINTS, _WORK_PER_SNAPSHOT * self._snapshot_seconds)
        if self._unsaved_seconds < due:
            return
        began = work_time()
        with suppress(LimitError):  # stepping can do without checkpoints
            self._checkpoints.add(version, self.world.snapshot(), self._unsaved_seconds)
        self._snapshot_seconds = work_time() - began
        self._unsaved_seconds = 0.0
