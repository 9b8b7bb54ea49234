"""Parts for building in Life, as plain sets of cells."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from engine import library
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.steppers import Resources
from engine.world import World

Cell = tuple[int, int]
Cells = frozenset[Cell]

_NEIGHBOURS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def part(name: str) -> Cells:
    """Return a pattern of the library."""
    return listed(library.find(name).pattern().cells)


def listed(cells: Quadtree) -> Cells:
    return frozenset((x, y) for x, y, _ in cells)


def tree(cells: Iterable[Cell]) -> Quadtree:
    return Quadtree.from_points(*np.array(sorted(cells), np.int64).reshape(-1, 2).T)


def moved(cells: Iterable[Cell], dx: int, dy: int) -> Cells:
    return frozenset((x + dx, y + dy) for x, y in cells)


def corner_of(cells: Cells) -> Cell:
    """Return the top left of their bounds."""
    return min(x for x, _ in cells), min(y for _, y in cells)


def shape_of(cells: Cells) -> Cells:
    """Return the cells with their top left at (0, 0)."""
    left, top = corner_of(cells) if cells else (0, 0)
    return moved(cells, -left, -top)


def orientations(cells: Cells) -> Iterator[Cells]:
    """Yield the eight rotations and reflections about the origin."""
    for across, down in product((1, -1), repeat=2):
        yield frozenset((across * x, down * y) for x, y in cells)
        yield frozenset((across * y, down * x) for x, y in cells)


def halo(cells: Cells) -> Cells:
    """Return the cells and all that touch them."""
    return cells | {(x + dx, y + dy) for x, y in cells for dx, dy in _NEIGHBOURS}


def copies_in(cells: Cells, shape: Cells) -> Iterator[Cell]:
    """Yield each shift that lays a shape on a part of the cells which touches no others."""
    x, y = min(shape)
    for dx, dy in sorted(moved(cells, -x, -y)):
        if all((x + dx, y + dy) in cells for x, y in shape):
            copy = moved(shape, dx, dy)
            if halo(copy) & cells == copy:
                yield dx, dy


def step(cells: Cells) -> Cells:
    """Return the next generation. For a few cells this is quicker than starting the engine."""
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in _NEIGHBOURS)
    return frozenset(
        at for at, count in counts.items() if count == 3 or (count == 2 and at in cells)
    )


def run_tree(cells: Quadtree, generations: int) -> Quadtree:
    world = World(Pattern(cells), Resources(threads=1))
    world.step(generations)
    return world.snapshot().cells


def run(cells: Cells, generations: int) -> Cells:
    return listed(run_tree(tree(cells), generations))


@cache
def _glider_phase(phase: int) -> Cells:
    return step(_glider_phase(phase - 1)) if phase else part("glider")


class Glider(NamedTuple):
    """A glider on its endless path. It is at (x, y), in its first phase, at generation `when`."""

    across: int  # 1 for right, -1 for left
    down: int
    x: int = 0
    y: int = 0
    when: int = 0

    def at(self, generation: int) -> Cells:
        laps, phase = divmod(generation - self.when, 4)
        return frozenset(
            (self.x + self.across * (x + laps), self.y + self.down * (y + laps))
            for x, y in _glider_phase(phase)
        )

    def shifted(self, dx: int, dy: int, delay: int = 0) -> "Glider":
        return self._replace(x=self.x + dx, y=self.y + dy, when=self.when + delay)


def all_at(gliders: Iterable[Glider], generation: int) -> Cells:
    return frozenset().union(*(glider.at(generation) for glider in gliders))


def meetings(first: tuple[int, int], second: tuple[int, int]) -> Iterator[tuple[Glider, Glider]]:
    """Yield every pair with these headings that first affect each other just after generation 0."""
    near = range(-9, 10)
    for phase, other_phase, x, y in product(range(4), range(4), near, near):
        pair = Glider(*first, when=-phase), Glider(*second, x, y, -other_phase)
        if not _pass_by(pair, 0) and all(_pass_by(pair, time) for time in range(-1, -24, -1)):
            yield pair


def _pass_by(pair: tuple[Glider, Glider], generation: int) -> bool:
    cells = all_at(pair, generation)
    return len(cells) == 10 and step(cells) == all_at(pair, generation + 1)
