"""Bit tiles on a finite grid: all of them, every generation, with a ring of copies around."""

from collections.abc import Iterator

import numpy as np

from engine.memory import Loan
from engine.native import Array, kernel
from engine.pattern import Pattern
from engine.rules import Rule
from engine.rules.boundary import WALLED, edges_of, find_sources
from engine.steppers.bitwise.window import SIDE
from engine.steppers.sparse import kernels
from engine.steppers.sparse.tile_set import tile_bytes
from engine.steppers.stepper import Resources, rehearse
from engine.steppers.tiles.layout import CORE, CORE_WORDS, HALO, as_tiles, regrouped_leaves
from engine.steppers.tiles.stepper import VISITS_A_CALL, Tiles

_MOST_TILES = 1 << 15
# A larger grid is laid out whole only if it is not nearly empty.
_FEW_TILES = 512
_TILES_A_FILLED_LEAF = 16
_BYTES_AN_EDGE_CELL = 256  # while the ring is worked out


class BoundedTiles(Tiles):
    """A rule with layers, on a finite grid that is small enough to lay out whole."""

    _waking_reach = 0  # no tile sleeps

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether the rule has layers and a grid, and leaves empty space empty."""
        return bool(rule.layers and rule.grid) and not rule.fills_empty_space

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether it runs the rule, and the grid is worth laying out."""
        rule, grid = pattern.rule, pattern.rule.grid
        if not (grid and BoundedTiles.runs(rule)):
            return False
        count = _tiles_for(grid.box.width) * _tiles_for(grid.box.height)
        worthwhile = _FEW_TILES + _TILES_A_FILLED_LEAF * pattern.cells.filled_leaves
        affordable = resources.memory // tile_bytes(SIDE * rule.layers[0].planes)
        return count < min(_MOST_TILES // rule.layers[0].planes, worthwhile, affordable)

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile now all that running a rule will need."""
        rehearse(BoundedTiles, rule)

    def load(self, pattern: Pattern) -> None:
        """Replace the cells."""
        grid = pattern.rule.grid
        assert grid
        box = grid.box
        left, top = box.left - 1, box.top - 1
        rows, columns = _tiles_for(box.height), _tiles_for(box.width)
        ys, xs = np.indices((rows, columns)).reshape(2, -1)
        with Loan() as loan:
            layout, _, _ = regrouped_leaves(pattern.cells, (left, top), loan)
            loan.add(_BYTES_AN_EDGE_CELL * self._planes * 2 * (box.width + box.height))
            self._set = self._new_set(xs, ys)
            layout.copy_to(as_tiles(self._set.cells[0]), 1 + layout.ys * columns + layout.xs)
        self._left, self._top, self._ids = left, top, np.arange(1, len(xs) + 1, dtype=np.int32)
        self._set.state["stride"] = self._stride = 1
        self._use_codes(pattern.generation)

        def places(xs: Array, ys: Array) -> list[Array]:
            """Return the word, counted through all tiles, and the bit of each cell's planes."""
            tile = 1 + ys // CORE * columns + xs // CORE
            planes = tile * self._planes + np.arange(self._planes)[:, None]
            words = planes * SIDE + CORE_WORDS[ys % CORE]
            return [words.reshape(-1), np.tile(xs % CORE + HALO, self._planes)]

        edges, ring = edges_of(grid, left, top), _ring(box.width, box.height, 0)
        sources = ring.copy()
        find_sources(edges, *sources)
        copies = np.stack([*places(*ring), *places(*sources)], axis=1)
        self._copies = copies[:0] if edges.joining == WALLED else copies
        # Cells beyond the edge are born in the ring, and just outside it.
        spill = np.hstack([ring, _ring(box.width, box.height, 1)])
        laid_out = (spill >= 0).all(axis=0) & (spill[0] < columns * CORE) & (spill[1] < rows * CORE)
        self._spill = np.stack(places(*spill[:, laid_out]), axis=1)

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained."""
        tiles = self._set
        generations = min(most, 1 + VISITS_A_CALL // (len(self._ids) + 16))
        words, side = tiles.cells.reshape(2, -1), int(tiles.state["side"])
        for _ in range(generations):
            _copy_cells(words[side], self._copies)
            kernels.visit(tiles.states, tiles.tiles, tiles.cells, self._ids)
            tiles.state["side"] = side = 1 - side
            _clear_cells(words[side], self._spill)
        return generations

    def single_steps(self, most: int) -> Iterator[int]:
        """Offer none: its steps take longer than calling it."""
        return iter(())

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return self._set.nbytes() + self._copies.nbytes + self._spill.nbytes


def _tiles_for(side: int) -> int:
    return -(-(side + 2) // CORE)


def _ring(width: int, height: int, gap: int) -> Array:
    """Return the xs and ys of the cells that go round a grid at (1, 1), leaving a gap."""
    xs, ys = np.arange(-gap, width + 2 + gap), np.arange(-gap, height + 2 + gap)
    sides = [(xs, ys[0]), (xs, ys[-1]), (xs[0], ys), (xs[-1], ys)]
    return np.hstack([np.broadcast_arrays(*side) for side in sides]).astype(np.int64)


@kernel
def _copy_cells(words: Array, copies: Array) -> None:
    """Rows are (word, bit) of an empty cell, then of the cell to copy to it."""
    for row in range(len(copies)):
        words[copies[row, 0]] |= (words[copies[row, 2]] >> copies[row, 3] & 1) << copies[row, 1]


@kernel
def _clear_cells(words: Array, cells: Array) -> None:
    for row in range(len(cells)):
        words[cells[row, 0]] &= ~(1 << cells[row, 1])
