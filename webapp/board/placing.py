"""A stamp or a carry that is only being considered: what it would do, and others like it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import structs

from engine import formats
from engine.analysis.foresight.effects import Interest
from engine.analysis.foresight.lanes import Lane, lanes_of
from engine.analysis.foresight.outcomes import Foresight
from engine.analysis.foresight.places import (
    Place,
    PlaceFinder,
    poses_of,
    shifts_by_ring,
    variants_of,
)
from engine.errors import LimitError, RuleError
from engine.jobs import Job
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.rules import Rule
from engine.sentences import tr
from engine.steppers import Resources
from engine.timeline import Timeline
from engine.versions import Version
from webapp.protocol.edits import Carry, Stamp
from webapp.protocol.fields import Area
from webapp.protocol.foresight import Placing

RESOURCES = Resources(memory=64 << 20, threads=1)
MOST_CELLS_PLACED = 2000


class Scene:
    """The board that some floating cells would be put down on, and what is known of it.

    It is made on the board's thread. Its jobs can then run on any, while the board goes on.
    """

    def __init__(self, timeline: Timeline, edit: Placing, generations: int) -> None:
        self.key = Scene.key_of(timeline, edit, generations)
        self.generation = timeline.world.generation
        base, self._lifted, self._generations = self.key
        self._before = timeline.world.snapshot() if base is timeline.running else None
        self._replay: Callable[[], Job[Pattern]] = lambda: timeline.aside().pattern_at(
            base, self.generation
        )
        self._foresight: Foresight | None = None
        self._lanes: list[Lane] | None = None

    @staticmethod
    def key_of(
        timeline: Timeline, edit: Placing, generations: int
    ) -> tuple[Version, Area | None, int]:
        """Return all that a scene depends on, but for its generation."""
        base = timeline.running.base_for(edit, timeline.world.generation)
        return base, edit.area if isinstance(edit, Carry) else None, generations

    def before(self) -> Job[Pattern]:
        """Return the pattern that the edit would change."""
        self._before = self._before or (yield from self._replay())
        return self._before

    def foresight(self) -> Job[Foresight]:
        """Return the judge of moves on the cells that stay where they are."""
        if not self._foresight:
            board = yield from self.before()
            if self._lifted:
                board = replace(board, cells=board.cells.cleared(self._lifted.box))
            self._foresight = Foresight(board, self._generations, RESOURCES)
        return self._foresight

    def lanes(self) -> Job[list[Lane]]:
        """Return the lanes of the cells that stay."""
        if self._lanes is None:
            self._lanes = yield from lanes_of((yield from self.foresight()).board, RESOURCES)
        return self._lanes


class PlaceSearch:
    """Looks for the distinct outcomes of the edits that are near one."""

    def __init__(self, scene: Scene, edit: Placing) -> None:
        self.total = 0  # edits to try
        self._scene, self._edit = scene, edit
        self._finders: dict[int, PlaceFinder[Placing]] = {}  # by generation

    @property
    def tried(self) -> int:
        return sum(finder.tried for finder in self._finders.values())

    @property
    def places(self) -> list[tuple[int, Place[Placing]]]:
        """Each place so far with its generation, the most useful first."""
        found = [
            (generation, place)
            for generation, finder in self._finders.items()
            for place in finder.places
            if generation == self._scene.generation or place.interest == Interest.TOOL
        ]
        return sorted(found, key=lambda each: each[1].interest)

    def run(self) -> Job[None]:
        """Search, reporting a share of the work now and then."""
        before, foresight = (yield from self._scene.before()), (yield from self._scene.foresight())
        rings = yield from edits_near(before, self._edit)
        yield from self._search(before, foresight, rings)
        # Between the ships of a dense stream, an eater may fit only at every other generation.
        # A selection cannot wait for that, as a step puts it down.
        has_tool = any(place.interest == Interest.TOOL for _, place in self.places)
        if not has_tool and isinstance(self._edit, Stamp) and (yield from foresight.stream()):
            later = yield from foresight.a_generation_later()
            yield from self._search(later.board, later, rings)

    def _search(
        self, before: Pattern, foresight: Foresight, rings: list[list[Placing]]
    ) -> Job[None]:
        finder = PlaceFinder(foresight, partial(made, before), partial(piece_of, before))
        self._finders[before.generation] = finder
        self.total += sum(map(len, rings))
        return finder.search(rings)


def made(before: Pattern, edit: Placing) -> Pattern:
    """Return the pattern after an edit, just as a timeline would have it."""
    after = edit.apply(before)
    return kind_of(after.rule).check(after).confined()


def position_of(edit: Placing) -> tuple[int, int]:
    """Return the two numbers that a nudge changes."""
    x, y = (edit.left, edit.top) if isinstance(edit, Stamp) else (edit.dx, edit.dy)
    return int(x), int(y)


def piece_of(before: Pattern, edit: Placing) -> Pattern:
    """Return the floating cells alone, where they lie."""
    if isinstance(edit, Carry):
        return replace(before, cells=edit.layers(before).carried)
    stamp = formats.read_stored(edit.text)
    stamp = replace(stamp, cells=stamp.cells.moved_to(*position_of(edit)))
    return replace(before, cells=stamp.under(before.rule).cells)


def edits_near(before: Pattern, edit: Placing) -> Job[list[list[Placing]]]:
    """Return an edit in every position, pose and phase within reach, in rings around it."""
    if piece_of(before, edit).cells.population > MOST_CELLS_PLACED:
        raise LimitError(tr("A place is sought for at most {n:,} cells.", n=MOST_CELLS_PLACED))
    variants: list[Placing] = []
    if isinstance(edit, Stamp):
        variants += yield from _stamps_like(edit, before.rule)
    else:
        variants += yield from _carries_like(edit, before)
    return [
        [_shifted(variant, *shift) for shift in ring for variant in variants]
        for ring in shifts_by_ring(before.rule)
    ]


def _shifted(edit: Placing, dx: int, dy: int) -> Placing:
    x, y = position_of(edit)
    if isinstance(edit, Stamp):
        return structs.replace(edit, left=str(x + dx), top=str(y + dy))
    return structs.replace(edit, dx=str(x + dx), dy=str(y + dy))


def _carries_like(edit: Carry, before: Pattern) -> Job[list[Carry]]:
    """A selection has no phases: its cells are the board's own."""
    carries: dict[bytes, Carry] = {}
    for pose in (edit.pose, *poses_of(before.rule)):
        carry = structs.replace(edit, pose=pose)
        carries.setdefault(carry.layers(before).carried.shape, carry)
        yield None
    return list(carries.values())


def _stamps_like(edit: Stamp, board_rule: Rule) -> Job[list[Placing]]:
    stored, rule = formats.read_stored(edit.text), None
    with suppress(RuleError):  # some rules need their grid
        rule = board_rule.unordered.on(None)
    if not (rule and (box := stored.cells.bounds) and (piece := stored.under(rule)).cells):
        return [edit]
    # It stays a pattern of its own rule, if that has the same states.
    keeps_rule = piece.cells is stored.cells and stored.rule.states == rule.states
    written = stored if keeps_rule and not stored.rule.grid else piece
    stamps = []
    for cells in (yield from variants_of(piece, RESOURCES)):
        assert cells.bounds
        stamp = structs.replace(edit, text=formats.compact(replace(written, cells=cells)))
        stamps.append(_shifted(stamp, cells.bounds.left - box.left, cells.bounds.top - box.top))
        yield None
    return stamps
