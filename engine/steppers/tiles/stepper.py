"""The tile stepper: generations a round, threads, and reading the cells back."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import islice
from typing import ClassVar

import numpy as np

from engine.memory import Loan, borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.paint import Order, blank, paint_leaves
from engine.quadtree.survey import MAX_LEAVES
from engine.rules import Rule
from engine.steppers.bitwise.window import SIDE
from engine.steppers.sparse import kernels
from engine.steppers.sparse.tile_set import MAX_SCALE, MAX_SPAN, TileSet, tile_bytes
from engine.steppers.stepper import Resources, rehearse
from engine.steppers.tiles import looks
from engine.steppers.tiles.layout import (
    CORE,
    HALO,
    as_tiles,
    core_rows,
    leaves_from,
    regrouped_leaves,
    set_cells,
)
from engine.steppers.tiles.visit import compile_visit
from engine.view import Box, View

VISITS_A_CALL = 4096
_TILES_MEASURED_A_CALL = 4 * VISITS_A_CALL
_FEWEST_VISITS_A_THREAD = 400
_MAX_ROUNDS_A_CALL = 1 << 60


class Tiles:
    """Cells as a sparse set of bit tiles, of which only the changing ones are computed."""

    remembers: ClassVar[bool] = False
    seconds_a_leaf: ClassVar[float] = 5e-8
    _waking_reach = HALO

    def __init__(self, pattern: Pattern, resources: Resources) -> None:
        self._layers = pattern.rule.layers
        self._planes = self._layers[0].planes
        # A rule whose layer alternates goes one generation a round.
        self._longest_stride = HALO if len(self._layers) == 1 else 1
        self._resources = resources
        self.load(pattern)

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether the rule has layers and no edges."""
        return bool(rule.layers) and not rule.grid

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether it runs the rule, and the cells can be laid out."""
        if not Tiles.runs(pattern.rule):
            return False
        box, words = pattern.cells.bounds, SIDE * pattern.rule.layers[0].planes
        most_leaves = min(MAX_LEAVES, 2 * resources.memory // tile_bytes(words))
        fits = not box or max(box.width, box.height) <= MAX_SPAN
        return fits and pattern.cells.filled_leaves <= most_leaves

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile now all that running a rule will need."""
        rehearse(Tiles, rule)

    def load(self, pattern: Pattern) -> None:
        """Replace the cells."""
        with Loan() as loan:
            layout, self._left, self._top = regrouped_leaves(pattern.cells, None, loan)
            self._set = self._new_set(layout.xs, layout.ys)
            layout.copy_to(as_tiles(self._set.cells[0]), np.arange(1, len(layout.xs) + 1))
        self._stride, self._is_waking = 0, False
        self._first_generation = pattern.generation

    def _new_set(self, xs: Array, ys: Array) -> TileSet:
        return TileSet(xs, ys, SIDE * self._planes, self._resources, self._planes)

    def _use_codes(self, generation: int) -> None:
        """Tell the kernels which visit goes with each copy of the cells."""
        state = self._set.state
        self._codes = [
            compile_visit(each.seen_from(self._left, self._top)) for each in self._layers
        ]
        for later in (0, 1):
            code = self._codes[(generation + later) % len(self._codes)]
            state["codes"][state["side"] ^ later] = code.address

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained."""
        stride = most if most <= self._longest_stride else self._stride_for(most)
        if stride != self._stride and not self._change_stride(stride):
            return 0
        rounds = most // stride
        if rounds > _MAX_ROUNDS_A_CALL:
            if not self._set.state["awake"]:
                return most - most % (2 * stride)
            rounds = _MAX_ROUNDS_A_CALL
        return stride * self._run(rounds)

    def single_steps(self, most: int) -> Iterator[int]:
        """Gain a generation for each item taken, which is its population."""
        return islice(self._set.counted_rounds(), most if self._stride == 1 else 0)

    def measure(self, most: int) -> list[list[int]]:
        """Like `advance`, but return the population and the width of each generation gained."""
        if not self.advance(1):
            return []
        tiles = self._set
        rows = np.empty((min(most, 1 + _TILES_MEASURED_A_CALL // len(tiles.tiles)), 2), np.int64)
        arrays = tiles.states, tiles.tiles, tiles.buckets, tiles.lists, tiles.cells
        count = kernels.measure(*arrays, kernels.NO_CALLEES, CORE, rows)
        measured: list[list[int]] = rows[:count].tolist()
        return measured

    def _run(self, rounds: int) -> int:
        if self._resources.threads > 1 and self._set.state["awake"] >= 2 * _FEWEST_VISITS_A_THREAD:
            self._visit_in_threads()
            return self._set.run(1, 0)
        return self._set.run(rounds, VISITS_A_CALL)

    def _visit_in_threads(self) -> None:
        """Do the next visits of this round on several cores."""
        tiles = self._set
        ids = tiles.unvisited()[: 2 * VISITS_A_CALL * self._resources.threads]
        threads = max(1, min(self._resources.threads, len(ids) // _FEWEST_VISITS_A_THREAD))
        mine, *others = np.array_split(ids, threads)
        visit = partial(kernels.visit, tiles.states, tiles.tiles, tiles.cells)
        jobs = [self._helpers.submit(visit, part) for part in others]
        try:
            visit(mine)
        finally:
            for job in jobs:
                job.result()
        tiles.state["visited"] += len(ids)

    @cached_property
    def _helpers(self) -> ThreadPoolExecutor:
        """Threads that end when this stepper is dropped."""
        return ThreadPoolExecutor(self._resources.threads - 1, "tiles")

    def _stride_for(self, generations: int) -> int:
        """Choose the generations a round. A change wakes every tile, so short runs avoid one."""
        if generations < 16 * HALO:
            for stride in (self._stride, *range(self._longest_stride, 1, -1)):
                if stride > 1 and generations % stride == 0:
                    return stride
        return self._longest_stride

    def _change_stride(self, stride: int) -> bool:
        """Wake all tiles, since sleep only shows that they repeat at the old stride.

        Says whether that is finished. If not, the next call goes on with it.
        """
        if not self._is_waking:
            self._stride, self._is_waking = 0, True
            self._set.wake_all()
            self._use_codes(0)
        if not self._run(1):
            return False
        self._is_waking = False
        # Where the codes differ the stride is always 1, so this is the first generation still.
        self._use_codes(self._first_generation)
        self._set.state["stride"] = self._stride = stride
        return True

    def draw(self, x: int, y: int, offsets: Array, state: int) -> bool:
        """Set cells in place, if no round is in hand and there are tiles to spare."""
        dx, dy = x - self._left, y - self._top
        if not self._stride or max(abs(dx), abs(dy)) > MAX_SPAN:
            return False
        points = np.add(offsets, (dx, dy), order="C")
        if (ids := self._set.wake_for_drawing(points, CORE, self._waking_reach)) is not None:
            set_cells(self._set.cells[self._set.state["side"]], ids, points, state)
        return ids is not None

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return self._set.nbytes()

    def population(self) -> int:
        """Count the cells that are not empty."""
        return self._set.population()

    def snapshot(self) -> Quadtree:
        """Return a copy of the cells."""
        leaves = leaves_from(self._set.filled(), self._set.cells[self._set.state["side"]])
        with borrowed(leaves.nbytes):
            return Quadtree.from_leaves(leaves, self._left, self._top)

    def bounds(self) -> Box | None:
        """Return the smallest box around the cells."""
        tiles, x, y = self._set, self._left, self._top
        tiles.population()
        left, top, right, bottom = looks.find_edges(tiles.states, tiles.tiles, tiles.cells)
        return Box(left + x, top + y, right + x, bottom + y) if left <= right else None

    def render(self, view: View, order: Order = ()) -> Array:
        """Return a view's pixels."""
        if view.scale > MAX_SCALE:
            return self.snapshot().render(view, order)
        tiles, left, top = self._set, view.left - self._left, view.top - self._top
        if view.scale == 0:
            picture = blank(view)
            if max(abs(left), abs(top)) <= 4 * MAX_SPAN:
                looks.paint_cells(tiles.states, tiles.tiles, tiles.cells, left, top, picture)
            return picture
        seen = tiles.touching(view.box.moved(-self._left, -self._top), CORE)
        return paint_leaves(seen, lambda ids: core_rows(tiles.contents(ids)), view, order)
