"""Splitting cells into objects: the smallest parts that repeat and leave each other alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine import library
from engine.analysis.apgcodes import apgcode_of
from engine.analysis.cell_lists import (
    BYTES_A_LISTED_CELL,
    ROW,
    Trace,
    fits_a_list,
    keys_of,
    point_of,
    points_of,
    states_of,
)
from engine.analysis.division import divide
from engine.jobs import Job, holding
from engine.kinds import kind_of
from engine.memory import Loan, borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE, Rule
from engine.rules.two_state import TwoState
from engine.view import Box

GLANCE = 16  # generations in which the parts of any common object show that they belong together
_LONGEST_AT_A_GLANCE = 64
_MOST_CELLS_AN_ORBIT = 20_000_000
_BYTES_AN_OBJECT = 200
_OBJECTS_A_SLICE = 500


@dataclass(eq=False)
class Orbit:
    """Cell lists for each phase of an object. The first begins with the key 0."""

    rule: Rule
    phases: tuple[Array, ...]
    dx: int
    dy: int
    apgcode: str | None = None  # its canonical code, once found, unless it is too large for one
    states: tuple[Array, ...] | None = None  # of each phase's cells, if the rule has many
    generation: int = 0  # of the first phase, if the rule acts differently by turns

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def velocity(self) -> tuple[float, float]:
        return self.dx / self.period, self.dy / self.period

    @property
    def kind(self) -> str:
        if self.dx or self.dy:
            return "spaceship"
        return "oscillator" if self.period > 1 else "still life"

    def find_apgcode(self) -> Job[str | None]:
        """Fill in `apgcode`, and return it."""
        moves = bool(self.dx or self.dy)
        if not self.apgcode:
            self.apgcode = yield from apgcode_of(
                self.phases, moves, self.rule, self.states, self.generation
            )
        return self.apgcode

    @property
    def name(self) -> str | None:
        """What it is called, if this is Life and the library knows it."""
        is_life = not self.rule.order and self.rule.on(None) == LIFE
        return library.name_for(self.apgcode) if is_life and self.apgcode else None

    def keys_after(self, generations: int) -> Array:
        """Return its cells some generations later, or earlier."""
        laps, phase = divmod(generations, self.period)
        return self.phases[phase] + laps * (self.dy * ROW + self.dx)

    @cached_property
    def envelope(self) -> Array:
        """The left, top, right and bottom of a box that moves along steadily and holds it."""
        boxes = [
            np.array([xs.min(), ys.min(), xs.max(), ys.max()])
            - np.array([self.dx, self.dy] * 2) * phase / self.period
            for phase, (xs, ys) in enumerate(map(points_of, self.phases))
        ]
        return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])


class Object(NamedTuple):
    """An orbit whose key 0 is the cell (x, y) at some generation."""

    orbit: Orbit
    x: int
    y: int
    generation: int

    def keys_at(self, generation: int, left: int, top: int) -> Array:
        """List its cells at any generation, counting from (left, top)."""
        corner = (self.y - top) * ROW + self.x - left
        return self.orbit.keys_after(generation - self.generation) + corner

    def states_at(self, generation: int) -> Array:
        """List its cells' states at any generation."""
        phase = (generation - self.generation) % self.orbit.period
        if self.orbit.states:
            return self.orbit.states[phase]
        return np.ones(len(self.orbit.phases[phase]), np.uint8)

    def cells_at(self, generation: int) -> Quadtree:
        """Return its cells at any generation."""
        laps, phase = divmod(generation - self.generation, self.orbit.period)
        cells = cells_of(self.orbit.phases[phase], self.states_at(generation))
        return cells.moved(self.x + laps * self.orbit.dx, self.y + laps * self.orbit.dy)

    def box_at(self, generation: int) -> Box:
        """Return its bounds at any generation."""
        laps, phase = divmod(generation - self.generation, self.orbit.period)
        xs, ys = points_of(self.orbit.phases[phase])
        box = Box(int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max()))
        return box.moved(self.x + laps * self.orbit.dx, self.y + laps * self.orbit.dy)


def cells_of(keys: Array, states: Array) -> Quadtree:
    """Return listed cells as a quadtree."""
    cells = Quadtree.empty()
    for state in np.unique(states).tolist():
        cells = cells.pasted(Quadtree.from_points(*points_of(keys[states == state]), state))
    return cells


def batches(objects: Sequence[Object]) -> Iterator[Sequence[Object]]:
    """Yield as many objects at a time as one slice of a job can go through."""
    return (objects[at : at + _OBJECTS_A_SLICE] for at in range(0, len(objects), _OBJECTS_A_SLICE))


def consists_of(objects: Sequence[Object], pattern: Pattern) -> Job[bool]:
    """Say whether a pattern's cells are just those that the objects have at its generation."""
    _, x, y, _ = objects[0]
    with borrowed(BYTES_A_LISTED_CELL * pattern.cells.population):
        parts = []
        for batch in batches(objects):
            parts.append(np.concatenate([each.keys_at(pattern.generation, x, y) for each in batch]))
            yield None
        keys = np.concatenate(parts)
        if objects[0].orbit.states:
            states = np.concatenate([each.states_at(pattern.generation) for each in objects])
            if not np.array_equal(states[np.argsort(keys)], states_of(pattern.cells)):
                return False
        keys.sort()
        yield None
        return np.array_equal(keys_of(pattern.cells, x, y), keys)


class Split(NamedTuple):
    """A pattern at a generation, as objects and the cells that do not repeat by themselves."""

    generation: int
    objects: list[Object]
    rest: Quadtree
    quiet: int  # for so many generations before, the parts have left each other alone
    unsettled: Iterable[Quadtree] = ()  # the rest again, part by part; it can be read once


def can_split(rule: Rule) -> bool:
    """Say whether a rule has two states, the nearest neighbours and a still background."""
    is_plane = isinstance(rule, TwoState) and "objects" in kind_of(rule).capabilities
    return is_plane and rule.cycle == 1 and not rule.fills_empty_space


class Splitter:
    """Splits patterns of one rule, remembering the shapes that it has followed."""

    def __init__(self, rule: Rule) -> None:
        assert isinstance(rule, TwoState)
        self._rule, self._table = rule, rule.stored_tables[0]
        self._orbits: dict[tuple[bytes, int], Orbit | None] = {}
        self._parts: dict[Orbit, list[tuple[Orbit, int]]] = {}
        self._orbit_bytes = 0
        self._most_objects = 0

    def nbytes(self) -> int:
        """Return about how much memory its shapes and its largest split take."""
        return self._orbit_bytes + _BYTES_AN_OBJECT * self._most_objects

    def split(
        self, pattern: Pattern, generations: int, longest: int, within: Box | None = None
    ) -> Job[Split | None]:
        """Watch the infinite plane for a while, then find the objects up to a period.

        Given a box, it leaves out every part whose first cell is outside that.
        """
        box = pattern.cells.bounds
        if not (box and fits_a_list(pattern.cells)):
            return None
        with borrowed(BYTES_A_LISTED_CELL * pattern.cells.population):
            trace = Trace(keys_of(pattern.cells, box.left, box.top), self._table)
            yield None
            quiet = yield from trace.run(generations)
            if quiet is None:
                return None
            generation, objects, rest = pattern.generation + generations, [], [trace.keys[:0]]
            for count, keys in enumerate((yield from trace.groups()), 1):
                x, y = point_of(keys[0])
                if within and not within.overlap(Box.at(box.left + x, box.top + y, 1, 1)):
                    continue
                if orbit := (yield from self.orbit_of(keys - keys[0], longest)):
                    for part, key in (yield from self._parts_of(orbit)):
                        x, y = point_of(keys[0] + key)
                        objects.append(Object(part, box.left + x, box.top + y, generation))
                    self._most_objects = max(self._most_objects, len(objects))
                else:
                    rest.append(keys)
                if count % _OBJECTS_A_SLICE == 0:
                    yield None
            others = Quadtree.from_points(*points_of(np.concatenate(rest)))
        parts = (Quadtree.from_points(*points_of(ks)).moved(box.left, box.top) for ks in rest[1:])
        return Split(generation, objects, others.moved(box.left, box.top), quiet, parts)

    def objects_of(self, whole: Orbit) -> Job[list[Orbit]]:
        """Return the objects in cells that repeat together, or none if some do not alone."""
        trace = Trace(whole.phases[0], self._table)
        while (quiet := (yield from trace.run(whole.period))) != whole.period:
            if quiet is None:
                return []
        objects = []
        for keys in (yield from trace.groups()):
            is_all = len(keys) == len(trace.keys)
            orbit = whole if is_all else (yield from self.orbit_of(keys - keys[0], whole.period))
            if not orbit:
                return []
            objects += [part for part, _ in (yield from self._parts_of(orbit))]
        return objects

    def _parts_of(self, orbit: Orbit) -> Job[list[tuple[Orbit, int]]]:
        """Divide a group as far as it goes. Return each part with the key of its first cell."""
        if orbit not in self._parts:
            parts: list[tuple[Orbit, int]] = []
            for keys in (yield from divide(orbit.phases, self._rule)):
                group = yield from self.orbit_of(keys - keys[0], orbit.period)
                if not group:  # it swells too much to be followed by itself
                    parts = []
                    break
                parts += [(part, keys[0] + key) for part, key in (yield from self._parts_of(group))]
            self._parts[orbit] = parts or [(orbit, 0)]
            self._orbit_bytes += _BYTES_AN_OBJECT
        return self._parts[orbit]

    def orbit_of(self, keys: Array, longest: int) -> Job[Orbit | None]:
        """Return the orbit of a list that begins with the key 0, if it repeats within a period."""
        shape = keys.tobytes(), longest
        if shape not in self._orbits:
            orbit = self._orbits[shape] = yield from self._follow(keys, longest)
            arrays = (keys, *(orbit.phases if orbit else ()))
            self._orbit_bytes += sum(_BYTES_AN_OBJECT + array.nbytes for array in arrays)
            yield None
        return self._orbits[shape]

    def _follow(self, keys: Array, longest: int) -> Job[Orbit | None]:
        trace, cells = Trace(keys, self._table), 0
        phases: list[Array] = []
        with Loan() as loan:
            while len(phases) < longest and 0 < len(trace.keys) < 20 * len(keys) + 200:
                phases.append(loan.keep(trace.keys))
                cells += len(trace.keys)
                if cells > _MOST_CELLS_AN_ORBIT:
                    break
                yield from trace.step()
                now = trace.keys
                if len(now) == len(keys) and np.array_equal(now - now[0], keys):
                    return Orbit(self._rule, tuple(phases), *point_of(now[0]))
                yield None
        return None


def objects_in(pattern: Pattern) -> Job[list[Object]]:
    """Return the objects that a pattern has now, and that nothing disturbs for a short while."""
    box = pattern.cells.bounds
    if not (box and can_split(pattern.rule)):
        return []
    splitter = Splitter(pattern.rule)
    split = yield from holding(
        splitter.nbytes, splitter.split(pattern, GLANCE, _LONGEST_AT_A_GLANCE)
    )
    if not split:
        return []
    with borrowed(splitter.nbytes() + 2 * BYTES_A_LISTED_CELL * pattern.cells.population):
        present = set(keys_of(pattern.cells, box.left, box.top).tolist())
        objects = []
        for batch in batches(split.objects):
            yield None
            for found in batch:
                keys = found.keys_at(pattern.generation, box.left, box.top).tolist()
                if present.issuperset(keys) and is_clear_of_edges(found, pattern.rule):
                    yield from found.orbit.find_apgcode()
                    objects.append(found)
    return objects


def is_clear_of_edges(found: Object, rule: Rule) -> bool:
    """Say whether an object is too far inside its grid, if any, for the edges to matter."""
    if not rule.grid:
        return True
    grid = rule.grid.box.moved(-found.x, -found.y)
    left, top, right, bottom = found.orbit.envelope.tolist()
    return bool(grid.left < left and grid.top < top and right < grid.right and bottom < grid.bottom)
