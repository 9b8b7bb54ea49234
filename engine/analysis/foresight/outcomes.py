"""What becomes of a board after a move: its verdict, the move's effect, and the cells by then."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engine.analysis.cell_lists import BYTES_A_LISTED_CELL
from engine.analysis.fate import Fate
from engine.analysis.foresight.effects import Effect, Runs, Stream, effect_of
from engine.analysis.marks import unmarked
from engine.analysis.search import find_fate
from engine.errors import LimitError
from engine.jobs import Job, holding, within_work
from engine.memory import borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import tr
from engine.steppers import Resources
from engine.world import World

_GENERATIONS_TO_FIND_A_GUN = 4000
_GENERATIONS_TO_PART = 32  # after settling, so that ships are seen to have left
_GENERATIONS_OF_THE_UNSETTLED = 1000
_LONGEST_PERIOD_MATCHED = 2000
_MOST_CELLS_COMPARED = 50_000
_BYTES_A_COMPARED_CELL = 3 * BYTES_A_LISTED_CELL
# Without the move, the board may take far longer to follow than with it.
_SECONDS_FOR_THE_BOARD_ALONE = 1.0


class Outcome(NamedTuple):
    fate: Fate
    effect: Effect | None  # if there are plain words for it
    result: Pattern | None  # the board once its fate has shown, unless that is left to chance

    @property
    def becomes(self) -> str | None:
        """What a board settles into, if that is one still life or oscillator as a whole."""
        orbits = {found.orbit for found in self.fate.objects}
        if self.fate.kind != "settles" or not orbits or any(o.dx or o.dy for o in orbits):
            return None
        period = math.lcm(*(orbit.period for orbit in orbits))
        if period == 1:
            return tr("Becomes a still life")
        return tr("Becomes an oscillator, period {period:,}", period=period)


class Foresight:
    """Judges moves on one board."""

    def __init__(self, board: Pattern, generations: int, resources: Resources) -> None:
        self.board = board
        self.resources = resources
        self._generations = generations
        self._stream: Stream | None = None
        self._knows_stream = False

    def stream(self) -> Job[Stream | None]:
        """Return what the board sends out if it is a gun. It is worked out once."""
        if not self._knows_stream and 0 < self.board.cells.population <= _MOST_CELLS_COMPARED:
            generations = min(self._generations, _GENERATIONS_TO_FIND_A_GUN)
            search = find_fate(self.board, generations, self.resources, statistics=False)
            fate = yield from within_work(_SECONDS_FOR_THE_BOARD_ALONE, search)
            self._stream = Stream.of(fate) if fate else None
            self._knows_stream = True
        return self._stream

    def a_generation_later(self) -> Job["Foresight"]:
        """Return the judge of moves on the board's next generation."""
        world = World(self.board, self.resources)
        yield from holding(world.nbytes, world.advance(1))
        return Foresight(world.snapshot(), self._generations, self.resources)

    def fate_of(self, after: Pattern) -> Job[Fate]:
        """Return the verdict on the board as a move leaves it."""
        return find_fate(after, self._generations, self.resources, statistics=False)

    def outcome_of(self, after: Pattern, piece: Quadtree, fate: Fate) -> Job[Outcome]:
        """Describe a move that has put some cells down, and whose verdict is known."""
        outcome = Outcome(fate, None, None)
        if fate.by_chance:
            return outcome
        after = unmarked(after)
        together = World(after, self.resources)
        with suppress(LimitError):  # the verdict stands without the rest
            generations = _generations_to_show(fate, after.generation)
            yield from holding(together.nbytes, together.advance(generations))
            outcome = outcome._replace(result=together.snapshot())
            if self.board.cells and fate.kind not in ("grows", "unknown"):
                stream = yield from self.stream()
                comparing = self._effect_of(after, piece, together, fate, stream)
                effect = yield from within_work(_SECONDS_FOR_THE_BOARD_ALONE, comparing)
                outcome = outcome._replace(effect=effect)
        return outcome

    def _effect_of(
        self, after: Pattern, piece: Quadtree, together: World, fate: Fate, stream: Stream | None
    ) -> Job[Effect | None]:
        board = unmarked(self.board)
        # A paste mode may have left only some of the piece.
        added = replace(after, cells=after.cells.erased(after.cells.erased(piece)))
        runs = Runs(together, World(board, self.resources), World(added, self.resources))

        def nbytes() -> int:
            return sum(world.nbytes() for world in runs)

        for world in (runs.board, runs.added):
            yield from holding(nbytes, world.advance(together.generation - world.generation))
        populations = [world.population for world in runs]
        if max(populations) > _MOST_CELLS_COMPARED:
            return None
        with borrowed(_BYTES_A_COMPARED_CELL * sum(populations)):
            effect = yield from holding(nbytes, effect_of(runs, fate, stream))
        # A move that only takes cells away has put nothing there to miss, or to vanish.
        is_idle = not added.cells and together.snapshot().cells == runs.board.snapshot().cells
        return None if is_idle else effect


def _generations_to_show(fate: Fate, start: int) -> int:
    """Return when to picture a fate: once it holds, with what oscillates in its present phase."""
    if fate.kind in ("grows", "unknown"):
        return min(fate.searched, _GENERATIONS_OF_THE_UNSETTLED)
    if fate.kind in ("gun", "puffer"):
        least = fate.searched
    else:
        settled = start if fate.settles_at is None else fate.settles_at
        least = settled - start + _GENERATIONS_TO_PART
    period = math.lcm(fate.period or 1, *{found.orbit.period for found in fate.objects})
    return math.ceil(least / period) * period if period <= _LONGEST_PERIOD_MATCHED else least
