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
_MOST_REPEATED_VERDICTS = 16  # in a row, of moves on one course
_MOST_UNSETTLED_VERDICTS = 6
_SECONDS_A_VERDICT = 0.4
_AROUND = np.array([dy * ROW + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy])


class Place(NamedTuple, Generic[Move]):
    """A move, and what would come of it."""

    move: Move
    outcome: Outcome

    @property
    def interest(self) -> Interest:
        return self.outcome.effect.interest if self.outcome.effect else Interest.OTHER


class _Course(NamedTuple):
    """How a short run was going when it ended."""

    gain: int | None  # the cells gained in each period, if that has become steady
    pulses: bool  # whether something with a long period, such as a gun, still runs


class _Ending(NamedTuple):
    """What tells the end of one short run from another's, wherever their objects lie."""

    course: _Course
    populations: tuple[int, ...]
    texture: bytes


class PlaceFinder(Generic[Move]):
    """Tries moves of any type. `make` gives the board after one, and `piece_of` its own cells."""

    def __init__(
        self,
        foresight: Foresight,
        make: Callable[[Move], Pattern],
        piece_of: Callable[[Move], Pattern],
    ) -> None:
        self.tried = 0
        self._foresight, self._make, self._piece_of = foresight, make, piece_of
        self._world = World(foresight.board, foresight.resources)
        self._found: dict[Hashable, Place[Move]] = {}
        self._seen: set[_Ending] = set()
        self._waiting: dict[_Ending, Move] = {}
        self._verdicts: Counter[_Course] = Counter()
        self._repeats: Counter[_Course] = Counter()  # verdicts since the last new outcome

    @property
    def places(self) -> list[Place[Move]]:
        """One move for each outcome so far: the most useful first, and then the nearest."""
        return sorted(self._found.values(), key=lambda place: place.interest)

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
            yield from self._judge_some(_VERDICTS_A_RING, settled=True)
        yield from self._judge_some(_MOST_VERDICTS - self._verdicts.total(), settled=True)
        yield from self._judge_some(_MOST_UNSETTLED_VERDICTS, settled=False)

    def _ending_of(self, after: Pattern, generations: int, period: int) -> Job[_Ending]:
        world, populations = self._world, []
        world.restore(unmarked(after))
        half = period // 2
        for stride in (generations, period, half, half, _COMMON_PERIOD, _COMMON_PERIOD):
            yield from world.advance(stride)
            populations.append(world.population)
        first, second, _, third, *last = populations
        gain = third - second if third - second == second - first else None
        course = _Course(gain, pulses=last != [third, third])
        texture = b"" if gain is None else _texture_of(world.snapshot().cells)
        return _Ending(course, tuple(populations), texture)

    def _judge_some(self, most: int, *, settled: bool) -> Job[None]:
        """Judge waiting moves: those whose course is the least known, and then the tidiest."""
        for _ in range(most):
            waiting = [
                ending
                for ending in self._waiting
                if (ending.course.gain is not None) == settled
                and self._repeats[ending.course] < _MOST_REPEATED_VERDICTS
            ]
            if not waiting:
                return
            ending = min(waiting, key=lambda each: (self._verdicts[each.course], each.populations))
            self._verdicts[ending.course] += 1
            self._repeats[ending.course] += 1
            if (yield from self._is_new(self._waiting.pop(ending))):
                del self._repeats[ending.course]

    def _is_new(self, move: Move) -> Job[bool]:
        """Judge a move, and keep it if no other has had its outcome."""
        foresight, after = self._foresight, self._make(move)
        fate = yield from within_work(_SECONDS_A_VERDICT, foresight.fate_of(after))
        if not fate or fate.kind == "unknown":
            return False
        outcome = yield from foresight.outcome_of(after, self._piece_of(move).cells, fate)
        words = outcome.effect.words if outcome.effect else outcome.becomes
        key = words or (fate.kind, fate.period, fate.dx, fate.dy)
        if key in self._found:
            return False
        self._found[key] = Place(move, outcome._replace(result=None))
        return True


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
