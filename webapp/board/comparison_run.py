"""The twin: the second board of a comparison, which replays the first's story with a difference."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine import formats
from engine.checkpoints import Checkpoints
from engine.errors import LimitError, PetriError
from engine.jobs import Job
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.replay import RecordingReplay
from engine.steppers import Resources
from engine.timeline import Timeline
from engine.versions import Version
from webapp.protocol.comparison import Comparison, Difference
from webapp.protocol.edits import ChangeRule


@dataclass(frozen=True)
class _TwinEdit:
    """An edit as the twin makes it."""

    change: Callable[[Pattern], Pattern]
    starts_afresh: bool = False
    is_drawing: bool = False
    runs_rule: bool = False
    series: int | None = None
    nbytes: int = 0

    def apply(self, pattern: Pattern) -> Pattern:
        return self.change(pattern)

    outline = apply


class Twin:
    """Follows a board. If it cannot, it has a `problem` and the board goes on alone."""

    def __init__(self, comparison: Comparison, resources: Resources) -> None:
        self.comparison = comparison
        self.problem: str | None = None
        self._difference = Difference.parse(comparison.difference)
        self._first_cells = formats.read_stored(comparison.twin) if comparison.twin else None
        self._checkpoints = Checkpoints(resources.memory // 16)
        half = replace(resources, memory=resources.memory // 2)
        self._replay = RecordingReplay(half, self._checkpoints)
        self.world = self._replay.world  # which may be behind the board's
        # By depth, one of the board's versions, and the twin's story up to that edit.
        self._counterparts: dict[int, tuple[Version, Version]] = {}
        self._followed: Version | None = None
        self._reached: int | None = None
        self._last_good: int | None = None
        self._differing: Quadtree | None = None

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        kept = [self._differing, self._first_cells and self._first_cells.cells]
        return self.world.nbytes() + self._checkpoints.nbytes + sum(c.nbytes for c in kept if c)

    def shrink(self) -> None:
        """Free its checkpoints."""
        self._checkpoints.clear()

    def is_level_with(self, board: Timeline) -> bool:
        """Say whether it is at the board's generation, with all of the board's edits."""
        return self._followed is board.latest and self._reached == board.world.generation

    def lags(self, board: Timeline) -> bool:
        """Say whether `follow` has work to do."""
        return not self.is_level_with(board) and not self._is_stuck(board, board.world.generation)

    def follow(self, board: Timeline, generation: int) -> Job[None]:
        """Go to a generation of the board's story."""
        is_there = self._followed is board.latest and self._reached == generation
        if is_there or self._is_stuck(board, generation):
            return
        self.problem = self._reached = self._last_good = self._differing = None
        self._followed = board.latest
        try:
            story = self._story_beside(board.latest)
        except PetriError as error:
            self.problem = str(error)
            return
        try:
            yield from self._replay.seek(story, generation)
        except PetriError as error:
            # An edit can fail at the very generation that was asked for.
            self.problem, self._last_good = str(error), min(self.world.generation, generation - 1)
            return
        self._reached = generation

    def differing(self, board: Timeline) -> Quadtree:
        """Return the cells whose states differ, once it is level with the board."""
        if self._differing is None:
            self._differing = board.world.snapshot().cells.unlike(self.world.snapshot().cells)
        return self._differing

    def for_link(self, board: Timeline, first: int) -> Job[Comparison]:
        """Return the comparison for a link that starts at a generation and has no edits."""
        if not self._first_cells and self._split(board.latest) >= first:
            return self.comparison
        yield from self.follow(board, first)
        if self.problem:
            return Comparison(self.comparison.difference)
        cells = Pattern(self.world.snapshot().cells, self.world.rule)
        return Comparison(self.comparison.difference, str(first), formats.compact(cells))

    def _is_stuck(self, board: Timeline, generation: int) -> bool:
        is_past_it = self._last_good is None or generation > self._last_good
        return bool(self.problem) and self._followed is board.latest and is_past_it

    def _split(self, version: Version) -> int:
        return max(version.story_begins, 0 if self._first_cells else int(self.comparison.split))

    def _story_beside(self, latest: Version) -> Version:
        """Return the twin's story: the board's up to the split, the difference, and later edits."""
        split, version, later = self._split(latest), latest, []
        while not (story := self._counterpart_of(version)):
            if version.parent and (self._first_cells or version.begins > split):
                later.append(version)
                version = version.parent
            else:
                parting = Version(_TwinEdit(self._part), split, version, self._part(version.blank))
                self._counterparts[version.depth] = version, parting
        for version in reversed(later):
            story = self._with_edit_of(version, story)
            self._counterparts[version.depth] = version, story
        return story

    def _counterpart_of(self, version: Version) -> Version | None:
        known, counterpart = self._counterparts.get(version.depth, (None, None))
        return counterpart if known is version else None

    def _with_edit_of(self, version: Version, story: Version) -> Version:
        if isinstance(version.edit, ChangeRule):
            rule = self._difference.rule_beside(version.blank.rule)
            edit = _TwinEdit(lambda pattern: pattern.under(rule))
            return Version(edit, version.begins, story, edit.apply(story.blank))
        edit = _TwinEdit(lambda pattern: _attempt(version, pattern))
        return Version(edit, version.begins, story, story.blank)

    def _part(self, pattern: Pattern) -> Pattern:
        if not self._first_cells:
            return self._difference.applied_to(pattern)
        rule = self._difference.rule_beside(pattern.rule)
        return replace(pattern, cells=self._first_cells.under(rule).cells, rule=rule)


def _attempt(version: Version, pattern: Pattern) -> Pattern:
    """Leave out an edit that the twin's rule refuses, such as a stroke in a state that it lacks."""
    try:
        return version.edit.apply(pattern)
    except LimitError:
        raise
    except PetriError:
        return pattern
