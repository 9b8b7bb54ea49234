"""Splitting cells into objects under rules of many states, a long reach or a changing background.

A world does the stepping, so any rule will do. It cannot say which cells depend on which, so
cells belong together whenever they come close enough to share a neighbour.
"""

from functools import reduce
from itertools import pairwise

import numpy as np

from engine.analysis.cell_lists import ROW, fits_a_list, keys_of, point_of, states_of
from engine.analysis.objects import Object, Orbit, Split, cells_of
from engine.jobs import Job
from engine.kinds import kind_of
from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.rules.generations import Generations
from engine.rules.history import History
from engine.rules.lattices import SQUARE
from engine.rules.life_super import Super
from engine.rules.trees import TreeRule
from engine.steppers import Resources
from engine.view import Box
from engine.world import World

MOST_CELLS_TO_SPLIT = 20_000
_MOST_CELLS_WATCHED = 1_000_000
_BYTES_A_CELL = 600  # with its pairs of near cells
_BYTES_A_SHAPE = 200

Start = tuple[int, int, int]  # an x, a y and a generation, as far as the rule can tell them apart


def can_split_states(rule: Rule) -> bool:
    """Say whether a rule has many states, the nearest neighbours and a still background."""
    # Such a rule is followed as it is only for its walls, which are no objects.
    if isinstance(rule, History | Super) or rule.order or rule.states == 2:
        return False
    is_local = isinstance(rule, TreeRule) or bool(rule.source)
    is_flat = isinstance(rule, Generations) or rule.lattice == SQUARE
    is_plain = rule.reach == rule.sites == rule.cycle == 1 and not rule.fills_empty_space
    return is_local and is_flat and is_plain and "objects" in kind_of(rule).capabilities


class StateSplitter:
    """Does for many states what a `Splitter` does for two.

    It gives up at the first part that does not repeat, unless it `keeps_rest`.
    """

    def __init__(self, rule: Rule, resources: Resources, *, keeps_rest: bool = False) -> None:
        self._rule, self._unbounded, self._keeps_rest = rule, rule.on(None), keeps_rest
        self._world = World(Pattern(rule=self._unbounded), resources)
        self._orbits: dict[tuple[bytes, bytes, int, Start], Orbit | None] = {}
        self._orbit_bytes = 0

    def nbytes(self) -> int:
        """Return about how much memory its world and its shapes take."""
        return self._world.nbytes() + self._orbit_bytes

    def split(
        self, pattern: Pattern, generations: int, longest: int, within: Box | None = None
    ) -> Job[Split | None]:
        """Watch the infinite plane for a while, then find the objects up to a period."""
        box, population = pattern.cells.bounds, pattern.cells.population
        most = min(MOST_CELLS_TO_SPLIT, _MOST_CELLS_WATCHED // generations, 4 * population + 100)
        if not (box and fits_a_list(pattern.cells)) or population > most:
            return None
        self._world.restore(Pattern(pattern.cells, self._unbounded, pattern.generation))
        reach, sites, cycle = self._rule.reach, self._rule.sites, self._rule.cycle or 1
        with borrowed(_BYTES_A_CELL * reach * most):
            keys = keys_of(pattern.cells, box.left, box.top)
            labels, quiet = _joined(keys, np.arange(len(keys)), 2 * reach), 0
            for _ in range(generations):
                yield from self._world.advance(1)
                if not 0 < self._world.population <= most:
                    return None
                following = keys_of(self._world.snapshot().cells, box.left, box.top)
                inherited = np.zeros(len(following), np.int64)
                for dy in range(-reach, reach + 1):
                    children, parents, _ = _near(following + dy * ROW, keys, reach)
                    inherited[children] = labels[parents]
                keys, labels = following, _joined(following, inherited, 2 * reach)
                quiet = quiet + 1 if np.array_equal(labels, inherited) else 0
            generation, order = self._world.generation, np.argsort(labels, kind="stable")
            keys, states = keys[order], states_of(self._world.snapshot().cells)[order]
            starts = np.flatnonzero(np.diff(labels[order], prepend=-1)).tolist()
            objects, rest = [], []
            for start, end in pairwise([*starts, len(keys)]):
                x, y = point_of(keys[start])
                if within and not within.overlap(Box.at(box.left + x, box.top + y, 1, 1)):
                    continue
                shape = keys[start:end] - keys[start], states[start:end]
                x, y = box.left + x, box.top + y
                place = x % sites, y % sites, generation % cycle
                if orbit := (yield from self._orbit(*shape, longest, place)):
                    objects.append(Object(orbit, x, y, generation))
                elif self._keeps_rest:
                    rest.append(cells_of(*shape).moved(x, y))
                else:
                    return None
        others = reduce(Quadtree.pasted, rest, Quadtree.empty())
        return Split(generation, objects, others, quiet, rest)

    def _orbit(self, keys: Array, states: Array, longest: int, start: Start) -> Job[Orbit | None]:
        shape = keys.tobytes(), states.tobytes(), longest, start
        if shape not in self._orbits:
            orbit = self._orbits[shape] = yield from self._follow(keys, states, longest, start)
            arrays = (keys, *(orbit.phases if orbit else ()))
            self._orbit_bytes += sum(_BYTES_A_SHAPE + 2 * array.nbytes for array in arrays)
        return self._orbits[shape]

    def _follow(self, keys: Array, states: Array, longest: int, start: Start) -> Job[Orbit | None]:
        (x, y, generation), rule = start, self._unbounded
        self._world.restore(Pattern(cells_of(keys, states).moved(x, y), rule, generation))
        phases, phase_states = [keys], [states]
        for _ in range(min(longest, _MOST_CELLS_WATCHED // len(keys))):
            yield from self._world.advance(1)
            if not 0 < self._world.population < 4 * len(keys) + 200:
                break
            cells = self._world.snapshot().cells
            now, now_states = keys_of(cells, x, y), states_of(cells)
            if np.array_equal(now - now[0], keys) and np.array_equal(now_states, states):
                dx, dy = point_of(now[0])
                if len(phases) % (rule.cycle or 1) == 0 and rule.allows_shift(dx, dy):
                    return Orbit(
                        self._rule, tuple(phases), dx, dy, None, tuple(phase_states), generation
                    )
            phases.append(now)
            phase_states.append(now_states)
        return None


def _near(wanted: Array, keys: Array, distance: int) -> tuple[Array, Array, Array]:
    """Return the indices of the wanted keys that have listed ones near them in their row.

    With them come the indices of the first and the last of those in the sorted list.
    """
    firsts = np.searchsorted(keys, wanted - distance)
    lasts = np.searchsorted(keys, wanted + distance, "right") - 1
    found = np.flatnonzero(firsts <= lasts)
    return found, firsts[found], lasts[found]


def _joined(keys: Array, labels: Array, distance: int) -> Array:
    """Give all cells that are linked by near ones, or by a label, the least of their labels."""
    beside = np.flatnonzero(np.diff(keys) <= distance)
    pairs = [(beside, beside + 1)]
    for dy in range(1, distance + 1):
        # Those between the first and the last are near one of them.
        cells, firsts, lasts = _near(keys + dy * ROW, keys, distance)
        pairs += [(cells, firsts), (cells, lasts)]
    first, second = (np.concatenate(side) for side in zip(*pairs, strict=True))
    while not np.array_equal(ones := labels[first], others := labels[second]):
        roots = np.arange(labels.max() + 1)
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(deeper := roots[roots], roots):
            roots = deeper
        labels = roots[labels]
    return labels
