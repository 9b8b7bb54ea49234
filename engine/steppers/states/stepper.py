"""The byte-a-cell stepper: its rounds, and converting between its tiles and quadtree leaves."""

from collections.abc import Iterator
from time import perf_counter
from typing import ClassVar

import numpy as np

from engine.memory import Loan, borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.nodes import (
    LEAF_SIDE,
    LEAVES_A_BATCH,
    Placed,
    distinct_places,
    pack,
    packed_in_batches,
    planes_for,
    unpack,
)
from engine.quadtree.paint import Order, blank, paint_leaves
from engine.quadtree.survey import MAX_LEAVES
from engine.rules import Rule
from engine.rules.boundary import edges_of
from engine.rules.rule import WholeGrid
from engine.steppers.sparse.kernels import CHANGED, NO_CALLEES
from engine.steppers.sparse.tile_set import MAX_SCALE, MAX_SPAN, TileSet
from engine.steppers.states import looks, windows
from engine.steppers.states.updates import updates_for
from engine.steppers.stepper import Resources, rehearse
from engine.view import Box, View

_CELLS_A_BATCH = 1 << 18
_SECONDS_A_CALL = 0.003
_FIRST_BATCH = 16
_LARGEST_SIDE = 512


class States:
    """Cells as a sparse set of byte tiles, which are as wide as the rule's reach needs."""

    remembers: ClassVar[bool] = False
    seconds_a_leaf: ClassVar[float] = 4e-6

    def __init__(self, pattern: Pattern, resources: Resources) -> None:
        self._resources = resources
        self._updates = updates_for(pattern.rule)
        self._reach, self._rule = pattern.rule.reach, pattern.rule
        self._side = side = min(max(LEAF_SIDE, 8 << self._reach.bit_length()), _LARGEST_SIDE)
        margin = windows.margin_for(self._reach)
        shape = (side + 2 * self._reach, side + 2 * margin)
        batch = max(1, _CELLS_A_BATCH // (shape[0] * shape[1]))
        self._planes = planes_for(pattern.rule.states - 1)
        # Windows and results, and what an update holds: a memo, or four bytes of sums a cell.
        self._work_bytes = 2 * batch * shape[0] * shape[1] + max(1 << 20, 4 * shape[0] * shape[1])
        self._batch = min(batch, _FIRST_BATCH)  # the tiles to visit at once
        with borrowed(self._work_bytes):
            self._windows, self._results = np.zeros((2, batch, *shape), np.uint8)
        self._cores = self._results[:, self._reach : -self._reach, margin:-margin]
        columns = np.arange(side)
        seen = np.stack([columns < self._reach, columns >= 0, columns >= side - self._reach])
        self._seen_bits = (seen * np.uint8(255)).view(np.int64)
        self._new_callees = np.empty((batch * windows.MOST_CALLEES, 3), np.int64)
        with borrowed(self._work_bytes):
            self.load(pattern)

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether a cell's next state follows from its surroundings."""
        return not isinstance(rule, WholeGrid)

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether the cells can be laid out."""
        if not States.runs(pattern.rule):
            return False
        box, most_leaves = pattern.cells.bounds, resources.memory // (2 * LEAF_SIDE**2)
        if box and pattern.rule.grid:
            box = box.union(Box(0, 0, 0, 0))
        fits = not box or max(box.width, box.height) <= MAX_SPAN
        return fits and pattern.cells.filled_leaves <= min(MAX_LEAVES, most_leaves)

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile now all that running a rule will need."""
        rehearse(States, rule)

    def load(self, pattern: Pattern) -> None:
        """Replace the cells."""
        rule, side, across = pattern.rule, self._side, self._side // LEAF_SIDE
        cells = pattern.cells or Quadtree.empty()
        leaves, left, top = cells.placed_leaves()
        with Loan() as loan:
            loan.add(160 * len(leaves.xs) + min(len(leaves.xs), LEAVES_A_BATCH) * 12 * LEAF_SIDE**2)
            xs, ys = leaves.xs // across, leaves.ys // across
            if rule.fills_empty_space and rule.grid:
                xs, ys = self._with_whole_grid(xs, ys, rule.grid.box.moved(-left, -top))
            ids, xs, ys = distinct_places(xs, ys)
            self._set = TileSet(xs, ys, side**2 // windows.WORD, self._resources, planes=0)
            squares = self._squares()
            for start in range(0, len(leaves.xs), LEAVES_A_BATCH):
                xs, ys, items = (column[start : start + LEAVES_A_BATCH] for column in leaves)
                inside = (ids[start : start + len(xs)] + 1, ys % across, xs % across)
                squares[inside] = unpack(cells.nodes.leaves[items])
        self._set.wake_all()
        # A change here is not seen across a grid's edge.
        self._interior = rule.grid and rule.grid.box.grown(-self._reach)
        self._left, self._top, self._edges = left, top, edges_of(rule.grid, left, top)
        self._generation, self._awoken = pattern.generation, False
        self._callees: list[Array] = []
        self._visiting: Iterator[bool] = iter(())

    def _with_whole_grid(self, xs: Array, ys: Array, box: Box) -> tuple[Array, Array]:
        """Add the positions of all of a grid's tiles, for a rule with birth in empty space."""
        if 2 * box.width * box.height > self._resources.memory:
            raise self._resources.out_of_memory()
        left, top, right, bottom = (edge // self._side for edge in box)
        all_ys, all_xs = np.mgrid[top : bottom + 1, left : right + 1].reshape(2, -1)
        return np.concatenate([xs, all_xs]), np.concatenate([ys, all_ys])

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained."""
        tiles, gained, deadline = self._set, 0, perf_counter() + _SECONDS_A_CALL
        while gained < most and (now := perf_counter()) < deadline:
            if next(self._visiting, False):
                continue
            if self._awoken and not tiles.state["awake"] and most - gained > 1:
                # All has period two.
                return most - (most - gained) % 2
            if len(ids := tiles.unvisited()[: self._batch]):
                self._visiting = self._visit(ids)
                next(self._visiting, False)
                # What a tile costs depends on the rule, and for a table on the cells too.
                fitting = int(len(ids) * _SECONDS_A_CALL / (perf_counter() - now + 1e-6))
                self._batch = max(1, min(fitting, 2 * self._batch, len(self._windows)))
                continue
            callees = np.concatenate(self._callees) if self._callees else NO_CALLEES
            # Ending a round may need more memory than there is, so it waits for a call of its own.
            if gained and tiles.may_grow(len(callees)):
                break
            if tiles.run(1, 0, callees):
                gained += self._awoken
                self._generation += self._awoken
                self._awoken, self._callees = True, []
        return gained

    def _visit(self, ids: Array) -> Iterator[bool]:
        """Compute some tiles, yielding True between the bands of a very large window."""
        tiles, reach, edges = self._set, self._reach, self._edges
        copy = 1 - int(tiles.state["side"])
        words = tiles.cells.reshape(2, -1, self._side, self._side // windows.WORD)
        seen, results = self._windows[: len(ids)], self._results[: len(ids)]
        windows.gather(tiles.tiles, words[1 - copy], ids, seen.view(np.int64))
        calls: list[Array] = []
        band = _CELLS_A_BATCH // seen.shape[2]
        for top in range(0, seen.shape[1] if edges.joining else 0, band):
            if top:
                yield True
            cells, callees = words[1 - copy].view(np.uint8), self._new_callees
            count = windows.fill_beyond_edges(
                edges, tiles.tiles, tiles.buckets, cells, ids, seen, (top, top + band), callees
            )
            calls += [callees[:count].copy()] if count else []
        if self._awoken:
            update = self._updates[self._generation % len(self._updates)]
            yield from update(seen, results, self._first_sites(ids)) or ()
        else:
            results[:] = seen
        if edges.joining:
            windows.clear_outside(edges, tiles.tiles, ids, self._cores)
        cores = self._cores.view(np.int64)
        windows.store(tiles.tiles, words[copy], ids, cores, self._seen_bits, reach, copy)
        for callees in calls:
            self._callees.append(callees[tiles.tiles["flags"][callees[:, 2]] & CHANGED > 0])
        tiles.state["visited"] += len(ids)

    def _first_sites(self, ids: Array) -> Array | None:
        """Return the site of each tile's top-left cell, under a rule that has several."""
        sites, side = self._rule.sites, self._side
        if sites == 1:
            return None
        tiles = self._set.tiles[ids]
        left, top = self._left % sites, self._top % sites
        first: Array = self._rule.site_of(left + tiles["x"] * side, top + tiles["y"] * side)
        return first

    def _squares(self) -> Array:
        """Return a view of the present states, by tile, leaf row, leaf column, row and column."""
        across = self._side // LEAF_SIDE
        return self._present().reshape(-1, across, LEAF_SIDE, across, LEAF_SIDE).swapaxes(2, 3)

    def _split(self, tiles: Placed, unit: int) -> Placed:
        """List the leaves of tiles, at positions that go up by `unit` from their tile's.

        Each is given as its row of three indices into `_squares`.
        """
        rows, columns = np.indices((self._side // LEAF_SIDE,) * 2).reshape(2, -1)
        indices = np.empty((len(tiles.xs), len(rows), 3), np.int64)
        indices[..., 0], indices[..., 1], indices[..., 2] = tiles.items[:, None], rows, columns
        return Placed(
            (tiles.xs[:, None] + columns * unit).reshape(-1),
            (tiles.ys[:, None] + rows * unit).reshape(-1),
            indices.reshape(-1, 3),
        )

    def _states(self, indices: Array) -> Array:
        states: Array = self._squares()[tuple(indices.T)]
        return states

    def _present(self) -> Array:
        """Return a view of the present states, by tile, row and column."""
        cells: Array = self._set.cells[self._set.state["side"]].view(np.uint8)
        return cells.reshape(-1, self._side, self._side)

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return self._set.nbytes() + self._work_bytes

    def population(self) -> int:
        """Count the cells that are not empty."""
        return self._set.population()

    def single_steps(self, most: int) -> Iterator[int]:
        """Offer none: its steps take longer than calling it."""
        return iter(())

    def draw(self, x: int, y: int, offsets: Array, state: int) -> bool:
        """Set cells in place, if they are clear of any edge and no round is in hand."""
        dx, dy, side = x - self._left, y - self._top, self._side
        if not self._awoken or max(abs(dx), abs(dy)) > MAX_SPAN:
            return False
        if self._interior and not self._interior.moved(-x, -y).holds(*offsets.T).all():
            return False
        points = np.add(offsets, (dx, dy), order="C")
        if (ids := self._set.wake_for_drawing(points, side, self._reach)) is not None:
            self._present()[ids, points[:, 1] % side, points[:, 0] % side] = state
            self._visiting = iter(())  # its window is out of date
        return ids is not None

    def snapshot(self) -> Quadtree:
        """Return a copy of the cells."""
        across, (xs, ys, ids) = self._side // LEAF_SIDE, self._set.filled()
        with Loan() as loan:
            loan.add(96 * across**2 * len(ids))
            xs, ys, indices = self._split(Placed(xs * across, ys * across, ids), 1)
            leaves = packed_in_batches(
                len(xs), self._planes, lambda some: self._states(indices[some])
            )
            return Quadtree.from_leaves(Placed(xs, ys, loan.keep(leaves)), self._left, self._top)

    def bounds(self) -> Box | None:
        """Return the smallest box around the cells."""
        if not self.population():
            return None
        box = Box(*looks.find_edges(self._set.states, self._set.tiles, self._present()))
        return box.moved(self._left, self._top)

    def render(self, view: View, order: Order = ()) -> Array:
        """Return a view's pixels."""
        if view.scale > MAX_SCALE:
            return self.snapshot().render(view, order)
        tiles, left, top = self._set, view.left - self._left, view.top - self._top
        if view.scale == 0:
            picture = blank(view)
            if max(abs(left), abs(top)) <= 4 * MAX_SPAN:
                looks.paint_cells(tiles.states, tiles.tiles, self._present(), left, top, picture)
            return picture
        seen = tiles.touching(view.box.moved(-self._left, -self._top), self._side)
        with borrowed(96 * (self._side // LEAF_SIDE) ** 2 * len(seen.xs)):
            leaves = self._split(seen, LEAF_SIDE)
            highest = 255 if order else 1  # densities need only one plane
            return paint_leaves(
                leaves, lambda some: pack(np.minimum(self._states(some), highest)), view, order
            )
