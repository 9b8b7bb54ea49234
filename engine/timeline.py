"""A world's past, as edits plus checkpoints.

Each change happens whole or not at all: after an error, the edits are as they were. A job that is
cancelled has made its change to the edits, and leaves the world at the generation that it reached.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from threading import Lock
from weakref import WeakSet

from engine import memory
from engine.checkpoints import Checkpoints
from engine.clock import work_time
from engine.errors import LimitError, PetriError
from engine.jobs import Compiling, Job, Midway
from engine.kinds import kind_of
from engine.numbers import check_generation
from engine.pattern import Pattern
from engine.plot import Tail
from engine.replay import RecordingReplay, Replay
from engine.sentences import tr
from engine.steppers import Resources
from engine.versions import Edit, Version

_VERSION_BYTES = 1000  # besides its edit
_EDITS_BEFORE_SHORTCUT = 32
_SECONDS_AFTER_SHORTCUT = 0.1


class Timeline:
    """A world that can be edited, and taken back to any generation or edit."""

    def __init__(self, resources: Resources | None = None) -> None:
        self._resources = resources = resources or Resources()
        # An eighth is for checkpoints, and another is left for edits and frames.
        self.world_resources = replace(resources, memory=resources.memory * 3 // 4)
        self._checkpoints = Checkpoints(resources.memory // 8)
        self._replay = RecordingReplay(self.world_resources, self._checkpoints)
        self.world = self._replay.world
        self.plot = self._replay.plot
        self._asides: WeakSet[Replay] = WeakSet()
        self._asides_lock = Lock()
        self._versions: list[Version] = []
        self._undone: list[Version] = []
        # For each version, the part of the plot that undoing or redoing it brings back.
        self._tails: dict[Version, Tail] = {}
        self._edit_bytes = 0

    @property
    def has_pattern(self) -> bool:
        """Whether the world has entered any version yet."""
        return self._replay.running is not None

    @property
    def running(self) -> Version:
        """The version that the world is in."""
        if not self._replay.running:
            raise PetriError(tr("The board has no pattern yet."))
        return self._replay.running

    @property
    def latest(self) -> Version:
        """The version of the last edit that is not undone. Seeking moves through its story."""
        return self._versions[-1]

    @property
    def span(self) -> tuple[int, int]:
        """The story's first generation, and the furthest that it has reached."""
        latest = self.latest
        return latest.story_begins, max(latest.begins, self.plot.furthest, self.world.generation)

    @property
    def seconds_worked(self) -> float:
        """The time spent on what a later replay would have to do again."""
        return self._replay.seconds_worked

    @property
    def edit_bytes(self) -> int:
        """About how much memory the edits that are not undone take."""
        return self._edit_bytes - sum(_bytes_for(version.edit) for version in self._undone)

    def plot_present(self) -> None:
        """Add the present population to the plot, whose own samples are far apart in a jump."""
        self._replay.plot_present()

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        with self._asides_lock:
            asides = sum(aside.world.nbytes() for aside in self._asides) if self._asides else 0
        return self.world.nbytes() + self._checkpoints.nbytes + self._edit_bytes + asides

    def shrink(self) -> None:
        """Free all that replay can bring back."""
        self._checkpoints.clear()
        with suppress(LimitError):
            self.world.shrink()

    def aside(self) -> Replay:
        """Return a second world that can move through the stories, on any thread."""
        aside = Replay(self.world_resources, self._checkpoints)
        with self._asides_lock:
            self._asides.add(aside)
        return aside

    def fork(self) -> "Timeline":
        """Return a timeline with the same edits, at the same generation, for any thread."""
        fork = Timeline(self._resources)
        fork._versions = self._versions.copy()
        fork._checkpoints.adopt(self._checkpoints)
        fork._replay.enter(self.running, self.world.snapshot())
        return fork

    def start_of(self, version: Version) -> Job[Pattern]:
        """Return a job, for any thread, that gives the pattern just after a version's edit."""
        return self.aside().pattern_at(version, version.begins)

    def shortcut(self) -> tuple[int, list[Pattern]]:
        """Return an edit's index and patterns with which `remember` spares most of a replay.

        The edit is a few before the last if those are quick to replay, so that undo is quick too.
        """
        version, seconds = self.running, self.running.seconds
        for _ in range(_EDITS_BEFORE_SHORTCUT):
            parent = version.parent
            seconds += parent.seconds if parent else 0
            if not parent or seconds > _SECONDS_AFTER_SHORTCUT or not self._known_start(parent):
                break
            version = parent
        # A start that was loaded is in its edit already.
        start = self._known_start(version) if version.parent else None
        patterns = [start] if start else []
        if version is self.running and not (start and start.generation == self.world.generation):
            patterns.append(self.world.snapshot())
        return self._versions.index(version), patterns

    def recall(self, edits: Iterable[tuple[int, Edit]], undone: int = 0) -> Job[None]:
        """Take on earlier (generation, edit) pairs without replaying them; then `seek`."""
        for generation, edit in edits:
            running = None
            if self._versions:
                running = self.latest.at(generation).base_for(edit, generation)
            if not edit.starts_afresh and (not running or running.begins > generation):
                raise PetriError(tr("The board has an edit from before its pattern began."))
            with memory.borrowed(_bytes_for(edit)):
                after = edit.outline(running.blank if running else Pattern())
            self._add(Version(edit, generation, running, after))
            if edit.starts_afresh and after.cells:
                self._checkpoints.add(self.latest, after.confined(), seconds=1.0)
            yield Midway()
        if undone >= len(self._versions):
            raise PetriError(tr("The board has no pattern."))
        for _ in range(undone):
            self._take_back()

    def remember(self, index: int, pattern: Pattern) -> None:
        """Spare some replay: `pattern` is where the edit with an index has led."""
        versions = [*self._versions, *reversed(self._undone)]
        if index < len(versions) and pattern.generation >= versions[index].begins:
            version = versions[index]
            known = replace(version.blank, cells=pattern.cells, generation=pattern.generation)
            self._checkpoints.add(version, known, seconds=10.0)

    def edit(self, edit: Edit) -> Job[None]:
        """Change the present. Undone edits can then no longer be redone."""
        generation = self.world.generation
        base = self.running.base_for(edit, generation)
        before = None if base is self.running else (yield from self.before_edit())
        if edit.runs_rule:
            yield Compiling(self.world.rule)
        began = work_time()
        with memory.borrowed(_bytes_for(edit)):
            before = before or (base.blank if edit.starts_afresh else self.world.snapshot())
            after = edit.apply(before)
            after = kind_of(after.rule).check(after).confined()
        version = Version(edit, generation, base, after)
        self._forget_undone()
        self.plot_present()
        if edit.series is not None:
            self._checkpoints.add(base, before, seconds=10.0)  # each revision starts from it
        self._add(version)
        self._replay.begin(version, after, work_time() - began)

    @property
    def known_before_edit(self) -> Pattern | None:
        """The pattern that the running version's edit changed, if that takes no replay."""
        parent, generation = self.running.parent, self.running.begins
        known = parent and self._checkpoints.latest(parent, generation)
        return known if known and known.generation == generation else None

    def before_edit(self) -> Job[Pattern]:
        """Return the pattern that the running version's edit changed."""
        parent, generation = self.running.parent, self.running.begins
        assert parent
        return self.known_before_edit or (yield from self.aside().pattern_at(parent, generation))

    def undo(self) -> Job[None]:
        """Go back to just before the last edit."""
        if len(self._versions) < 2:
            raise PetriError(tr("There is nothing to undo."))
        made_at = self.latest.made_at
        self._take_back()
        yield from self._travel(made_at, on_error=self._bring_back)

    def redo(self) -> Job[None]:
        """Go to just after the edit that was undone last."""
        if not self._undone:
            raise PetriError(tr("There is nothing to redo."))
        self._bring_back()
        yield from self._travel(self.latest.begins, on_error=self._take_back)

    def retract(self, count: int) -> None:
        """Drop the last few edits for good, without replaying anything; then `seek`."""
        for _ in range(count):
            self._take_back()
        self._forget_undone()

    def seek(self, generation: int) -> Job[None]:
        """Go to a generation of the story, or to its beginning if that is later.

        After an error in stepping on from the present, the world stays where that happened.
        """
        if self._replay.running is self.latest and generation >= self.world.generation:
            return self._replay.seek(self.latest, check_generation(generation))
        return self._travel(generation, on_error=lambda: None)

    def _travel(self, generation: int, on_error: Callable[[], None]) -> Job[None]:
        """Go to a generation by way of checkpoints and edits, or after an error stay here."""
        running, present = self._replay.running, None
        try:
            target = max(check_generation(generation), self.latest.story_begins)
            version = self.latest.at(target)
            known = self._checkpoints.latest(version, target)
            # Going straight to a checkpoint cannot fail, and needs no memory for a way back.
            if running and not (known and known.generation == target):
                present = self.world.snapshot()
            yield from self._replay.seek(version, target)
        except Exception:
            on_error()
            if running and present:
                self._replay.enter(running, present)
            raise

    def _known_start(self, version: Version) -> Pattern | None:
        return self._checkpoints.latest(version, version.begins)

    def _add(self, version: Version) -> None:
        self._edit_bytes += _bytes_for(version.edit)
        self._tails[version] = Tail([], [(version.begins, 1)] if version.parent else [], [])
        self._versions.append(version)
        self._swap_plots(version)

    def _take_back(self) -> None:
        self._undone.append(self._versions.pop())
        self._swap_plots(self._undone[-1])

    def _bring_back(self) -> None:
        self._versions.append(self._undone.pop())
        self._swap_plots(self.latest)

    def _swap_plots(self, version: Version) -> None:
        parting = version.begins if version.parent else 0
        self._tails[version] = self.plot.swap(parting, self._tails[version])

    def _forget_undone(self) -> None:
        self._checkpoints.forget(set(self._undone))
        for version in self._undone:
            self._edit_bytes -= _bytes_for(version.edit)
            del self._tails[version]
        self._undone.clear()


def _bytes_for(edit: Edit) -> int:
    return edit.nbytes + _VERSION_BYTES
