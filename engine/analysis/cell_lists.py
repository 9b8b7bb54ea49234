"""Two-state cells as sorted lists, stepped in a way that shows which cells depend on which.

A cell is the key `y * ROW + x`, so sorting gives reading order and adding a key moves a list.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine.jobs import Job
from engine.memory import borrowed
from engine.native import Array, inline, kernel
from engine.quadtree import Quadtree
from engine.rules.neighbourhoods import CENTRE, MOORE

ROW = 1 << 32
MAX_SIDE = 1 << 29  # leaves a list room to grow
MAX_CELLS = 300_000
BYTES_A_LISTED_CELL = 64  # with the arrays that it takes to make a list, or to sort one

_BEYOND = 1 << 62
_BYTES_A_CELL_SWEPT = 200
_PLACES_A_SLICE = 50_000
_NOTHING_LIVES = np.zeros(512, np.uint8)


def keys_of(cells: Quadtree, left: int, top: int) -> Array:
    """List cells, counting from (left, top)."""
    if not cells.bounds:
        return np.zeros(0, np.int64)
    xs, ys, lengths, _ = cells.runs()
    corner = (cells.bounds.top - top) * ROW + cells.bounds.left - left
    before = np.cumsum(lengths) - lengths
    keys: Array = np.repeat(ys * ROW + xs + corner - before, lengths) + np.arange(lengths.sum())
    return keys


def states_of(cells: Quadtree) -> Array:
    """List the cells' states, in the order of their keys."""
    if not cells.bounds:
        return np.zeros(0, np.uint8)
    _, _, lengths, states = cells.runs()
    return np.repeat(states, lengths).astype(np.uint8)


def fits_a_list(cells: Quadtree) -> bool:
    """Say whether cells are few and close enough to list."""
    box = cells.bounds
    return not box or (cells.population <= MAX_CELLS and max(box.width, box.height) <= MAX_SIDE)


def points_of(keys: Array) -> tuple[Array, Array]:
    """Return the xs and the ys."""
    ys = (keys + ROW // 2) // ROW
    return keys - ys * ROW, ys


def point_of(key: int) -> tuple[int, int]:
    """Return the x and the y."""
    y = (int(key) + ROW // 2) // ROW
    return int(key) - y * ROW, y


class Trace:
    """Running cells, in groups that merge whenever they touch or change each other's future."""

    def __init__(self, keys: Array, table: int, *, islands_by: int = 0) -> None:
        """With a neighbourhood as `islands_by`, groups merge only at a live cell that sees both."""
        self.keys = keys
        self.labels = np.arange(len(keys))  # a cell of the first generation in each cell's group
        self._islands_by = islands_by
        self._parents = np.arange(len(keys))
        self._outcomes = _outcomes_of(table)

    def step(self) -> Job[bool]:
        """Advance a generation, and say whether any groups merged."""
        self.keys, self.labels, merges = yield from self._sweep(self._outcomes)
        return merges > 0

    def run(self, generations: int) -> Job[int | None]:
        """Return for how many generations nothing has merged, or None if the cells explode."""
        # Cells that touch are joined first, or half of an object could seem to disturb another.
        yield from self._sweep(_NOTHING_LIVES)
        quiet, most = 0, 4 * len(self.keys) + 10_000
        for _ in range(generations):
            quiet = 0 if (yield from self.step()) else quiet + 1
            if len(self.keys) > most:
                return None
            yield None
        return quiet

    def roots_of(self, labels: Array) -> Job[Array]:
        """Return a label for each of some, which is the same for those that have merged."""
        while not np.array_equal(parents := self._parents[labels], labels):
            labels = parents
            yield None
        return labels

    def join_with_start(self) -> None:
        """Once the cells have come back, merge each with the one that began in its place."""
        _join_with_indices(self._parents, self.labels)

    def groups(self) -> Job[Iterator[Array]]:
        """Return the keys of each group."""
        roots = yield from self.roots_of(self.labels)
        order = np.argsort(roots, kind="stable")
        yield None
        keys, starts = self.keys[order], np.flatnonzero(np.diff(roots[order], prepend=-1))
        return (keys[start:end] for start, end in pairwise([*starts.tolist(), len(keys)]))

    def _sweep(self, outcomes: Array) -> Job[tuple[Array, Array, int]]:
        with borrowed(_BYTES_A_CELL_SWEPT * len(self.keys)):
            following = np.empty((2, 9 * len(self.keys)), np.int64)
            scratch = np.zeros(12, np.int64)
            arrays = outcomes, self.keys, self.labels, self._parents, scratch, following
            place, count, merges = _sweep(*arrays, self._islands_by, -_BEYOND, 0, 0)
            while place != _BEYOND:
                yield None
                place, count, merges = _sweep(*arrays, self._islands_by, place, count, merges)
            return following[0, :count].copy(), following[1, :count].copy(), merges


@lru_cache(maxsize=32)
def _outcomes_of(table: int) -> Array:
    return np.array([table >> cells & 1 for cells in range(512)], np.uint8)


@inline
def _root(parents: Array, label: int) -> int:
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label


@kernel
def _join_with_indices(parents: Array, labels: Array) -> None:
    for index in range(len(labels)):
        parents[_root(parents, index)] = _root(parents, labels[index])


@inline
def _prevents_birth(outcomes: Array, alive: int, roots: Array) -> bool:
    """Say whether one of the groups in a neighbourhood would give birth by itself."""
    for bit in range(9):
        alone = 0
        for other in range(9):
            alone |= (roots[other] == roots[bit]) << other
        if alive >> bit & 1 and outcomes[alone & alive]:
            return True
    return False


@inline
def _skip_to(keys: Array, cursors: Array, place: int) -> int:
    """Pass the cells that no later place can see; return the first place that sees another."""
    nearest = _BEYOND
    for row in range(3):
        offset = (row - 1) * ROW
        while cursors[row] < len(keys) and keys[cursors[row]] < place + offset:
            cursors[row] += 1
        if cursors[row] < len(keys):
            nearest = min(nearest, keys[cursors[row]] - offset - 1)
    return nearest


@kernel
def _sweep(
    outcomes: Array,
    keys: Array,
    labels: Array,
    parents: Array,
    scratch: Array,
    following: Array,
    islands_by: int,
    place: int,
    count: int,
    merges: int,
) -> tuple[int, int, int]:
    """Visit the next places that are near a cell, in reading order.

    Return the last place visited, or _BEYOND at the end, and the cells and merges so far.
    """
    cursors, roots = scratch[:3], scratch[3:]  # a cursor for the rows above, level and below
    seen = (islands_by or MOORE) | CENTRE
    for _ in range(_PLACES_A_SLICE):
        nearest = _skip_to(keys, cursors, place)
        if nearest == _BEYOND:
            return _BEYOND, count, merges
        place = max(place + 1, nearest)
        alive, root, is_mixed = 0, -1, False
        for row in range(3):
            for cell in range(cursors[row], min(cursors[row] + 3, len(keys))):
                column = keys[cell] - place - (row - 1) * ROW + 1
                bit = 8 - 3 * row - column
                if column < 3 and seen >> bit & 1:
                    roots[bit] = _root(parents, labels[cell])
                    is_mixed |= root >= 0 and root != roots[bit]
                    alive, root = alive | 1 << bit, roots[bit]
        is_busy = alive & CENTRE or outcomes[alive]
        if is_mixed and (is_busy or (not islands_by and _prevents_birth(outcomes, alive, roots))):
            merges += 1
            for bit in range(9):
                if alive >> bit & 1:
                    parents[roots[bit]] = root
        if outcomes[alive]:
            following[0, count], following[1, count] = place, root
            count += 1
    return place, count, merges
