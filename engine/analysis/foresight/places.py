"""Trying many moves on a board, and keeping one for each distinct outcome.

A verdict takes ten times as long as a short run. So every move gets a short run, and moves that end
alike in it share one verdict. An outcome is only ever listed with the move that was judged.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from engine.analysis.cell_lists import BYTES_A_LISTED_CELL, ROW, fits_a_list, keys_of
from engine.analysis.foresight.effects import Interest
from engine.analysis.foresight.outcomes import Foresight, Outcome
from engine.analysis.marks import unmarked
from engine.errors import LimitError, PatternError
from engine.jobs import Job, holding, within_work
from engine.memory import borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.steppers import Resources
from engine.turning import Pose, posed, with_states_posed
from engine.view import Box
from engine.world import World

Move = TypeVar("Move")

REACH = 5  # how far a move is shifted each way
_MOST_PHASES = 30
_COMMON_PERIOD = 12  # a multiple of nearly every natural object's period
_GENERATIONS_TO_REACT = 240
_GENERATIONS_A_CELL = 4  # at a glider's speed
_FARTHEST_FLIGHT = 400
_VERDICTS_A_RING = 8
_MOST_VERDICTS = 120
_MOST_REPEATED_VERDICTS = 16  # in a row, of moves that grow alike
_MOST_UNSETTLED_VERDICTS = 6
_SECONDS_A_VERDICT = 0.4
_AROUND = np.array([dy * ROW + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy])


class Place(NamedTuple, Generic[Move]):
    """A move, and what would come of it."""

    move: Move
    outcome: Outcome


class _Ending(NamedTuple):
    """How a short run ended."""

    gain: int | None  # the cells gained in each period, if that has become steady
    populations: tuple[int, int]  # at its end, and half a period before
    texture: bytes


class PlaceFinder(Generic[Move]):
    """Tries moves of any type, given a function that makes one and returns the board after it."""

    def __init__(self, foresight: Foresight, make: Callable[[Move], Pattern]) -> None:
        self.tried = 0
        self._foresight, self._make = foresight, make
        self._world = World(foresight.board, foresight.resources)
        self._found: dict[Hashable, Place[Move]] = {}
        self._seen: set[_Ending] = set()
        self._waiting: dict[_Ending, Move] = {}
        self._judged: Counter[int | None] = Counter()  # by gain
        self._repeats: Counter[int | None] = Counter()  # likewise, since the last new outcome

    @property
    def places(self) -> list[Place[Move]]:
        """One move for each outcome so far: the most useful first, and then the nearest."""
        return sorted(self._found.values(), key=lambda place: _interest_of(place.outcome))

    def search(self, rings: Sequence[Sequence[Move]]) -> Job[None]:
        """Try moves ring by ring. The first ring is the nearest, and outcomes appear as it goes."""
        return holding(self._world.nbytes, self._search(rings))

    def _search(self, rings: Sequence[Sequence[Move]]) -> Job[None]:
        stream = yield from self._foresight.stream()
        period = math.lcm(_COMMON_PERIOD, stream.period if stream else 1)
        first, total = self._make(rings[0][0]), sum(map(len, rings))
        generations = _generations_to_react(first.cells.bounds)
        for ring in rings:
            for move in ring:
                # A move may be refused, as where cells would change their shape.
                with suppress(PatternError, LimitError):
                    ending = yield from self._ending_of(self._make(move), generations, period)
                    if ending not in self._seen:
                        self._seen.add(ending)
                        self._waiting[ending] = move
                self.tried += 1
                yield self.tried / total
            yield from self._judge(_VERDICTS_A_RING, settled=True)
        yield from self._judge(_MOST_VERDICTS - self._judged.total(), settled=True)
        yield from self._judge(_MOST_UNSETTLED_VERDICTS, settled=False)

    def _ending_of(self, after: Pattern, generations: int, period: int) -> Job[_Ending]:
        world, populations = self._world, []
        world.restore(unmarked(after))
        for stride in (generations, period, period // 2, period // 2):
            yield from world.advance(stride)
            populations.append(world.population)
        first, second, between, third = populations
        if third - second != second - first:
            return _Ending(None, (third, between), b"")
        return _Ending(third - second, (third, between), _texture_of(world.snapshot().cells))

    def _judge(self, most: int, *, settled: bool) -> Job[None]:
        """Judge some waiting moves: those whose growth is the rarest, and then the tidiest."""
        for _ in range(most):
            waiting = [
                each
                for each in self._waiting
                if (each.gain is not None) == settled
                and self._repeats[each.gain] < _MOST_REPEATED_VERDICTS
            ]
            if not waiting:
                return
            ending = min(waiting, key=lambda each: (self._judged[each.gain], each.populations))
            self._judged[ending.gain] += 1
            move = self._waiting.pop(ending)
            after = self._make(move)
            if fate := (yield from within_work(_SECONDS_A_VERDICT, self._foresight.fate_of(after))):
                outcome = yield from self._foresight.outcome_of(after, fate)
                words = outcome.effect.words if outcome.effect else outcome.becomes
                # Only the words are listed, so the cells need not be held.
                outcome = outcome._replace(result=None)
                key = words or (fate.kind, fate.period, fate.dx, fate.dy)
                self._repeats[ending.gain] = (
                    self._repeats[ending.gain] + 1 if key in self._found else 0
                )
                self._found.setdefault(key, Place(move, outcome))


def _interest_of(outcome: Outcome) -> Interest:
    return outcome.effect.interest if outcome.effect else Interest.OTHER


def _generations_to_react(box: Box | None) -> int:
    flight = min(max(box.width, box.height), _FARTHEST_FLIGHT) if box else 0
    return _GENERATIONS_TO_REACT + _GENERATIONS_A_CELL * flight


def _texture_of(cells: Quadtree) -> bytes:
    """Count places by their number of neighbours, which is the same wherever objects lie."""
    box = cells.bounds
    if not (box and fits_a_list(cells)):
        return b""
    with borrowed(len(_AROUND) * BYTES_A_LISTED_CELL * cells.population):
        keys = keys_of(cells, box.left, box.top)
        # A cell counts ten for its own place, which sets live places apart from empty ones.
        near = np.concatenate([np.add.outer(keys, _AROUND).ravel(), keys.repeat(10)])
        return np.bincount(np.unique(near, return_counts=True)[1]).tobytes()


def shifts_by_ring(rule: Rule) -> list[list[tuple[int, int]]]:
    """Return the shifts within reach that keep each cell's shape and block, nearest first."""
    rings: list[list[tuple[int, int]]] = [[] for _ in range(REACH + 1)]
    steps = product(range(-REACH, REACH + 1), repeat=2)
    for across, down in sorted(steps, key=lambda step: math.hypot(*step)):
        shift = across * rule.block_side, down * rule.block_side
        if not rule.lattice.site_of(*shift):
            rings[max(abs(across), abs(down))].append(shift)
    return rings


def poses_of(rule: Rule) -> list[Pose]:
    """Return the ways in which cells can be laid, the upright one first."""
    turns = rule.lattice.flat.turns
    if turns == 1 or rule.block_side > 1:
        return [Pose()]
    return [Pose(steps, mirrored) for mirrored in (False, True) for steps in range(turns)]


def variants_of(piece: Pattern, resources: Resources) -> Job[list[Quadtree]]:
    """Return a piece in each of its poses and phases that differ, all about the same place."""
    variants: dict[bytes, Quadtree] = {}
    for cells in (yield from _phases_of(piece, resources)):
        for variant in _posed_copies(cells, piece.rule):
            variants.setdefault(variant.shape, variant)
            yield None
    return list(variants.values())


def _posed_copies(cells: Quadtree, rule: Rule) -> Iterator[Quadtree]:
    assert cells.bounds
    for pose in poses_of(rule):
        yield with_states_posed(posed(cells, rule.lattice.flat, cells.bounds, pose), rule, pose)


def _phases_of(piece: Pattern, resources: Resources) -> Job[list[Quadtree]]:
    """Return all of a piece's phases if it soon repeats, and else only the present one."""
    rule, phases = piece.rule, [piece.cells]
    if rule.cycle != 1 or rule.fills_empty_space or rule.block_side > 1:
        return phases
    world = World(piece, resources)
    while len(phases) <= _MOST_PHASES and world.population:
        yield from holding(world.nbytes, world.advance(1))
        cells = world.snapshot().cells
        if cells.shape == piece.cells.shape:
            return phases
        phases.append(cells)
    return phases[:1]
